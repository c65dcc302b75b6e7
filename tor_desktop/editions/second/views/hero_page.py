"""A hero's page in the window."""

from tor_desktop.editions.second import figures, standing, traits
from tor_desktop.editions.second.actions.awards import stowed_treasure
from tor_desktop.editions.second.actions.corrections import EditHero
from tor_desktop.editions.second.actions.health import GainFatigue, LoseEndurance, RegainEndurance, wound_state
from tor_desktop.editions.second.actions.shadow import RegainHope, SpendHope
from tor_desktop.editions.second.state import TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.views import play, story_cards
from tor_desktop.editions.second.views.ability_cards import (
    attribute_card,
    derived,
    gear_card,
    number,
    odds,
    proficiency_card,
)
from tor_desktop.editions.second.views.hero_forms import award_form, particulars_form
from tor_desktop.editions.second.views.item_forms import standing_form
from tor_desktop.rules.action import Action
from tor_desktop.rules.holdings import status
from tor_desktop.rules.words import dotted
from tor_desktop.sheet import board
from tor_desktop.sheet.cells import (
    Across,
    Card,
    Cell,
    Chip,
    Column,
    Input,
    Meter,
    Offer,
    Page,
    Row,
    Stack,
    Tab,
    Text,
    Tip,
)
from tor_desktop.sheet.commands import Ask, Print, Start
from tor_desktop.sheet.company import status_offers
from tor_desktop.sheet.edition import Glance
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.offers import SEPARATOR, asking, card, menu, offer, saying

ADVANCEMENT = "advancement"


def who_is(game: SecondGame, hero: Hero) -> str:
    tables, culture = game.tables, traits.culture_of(game.tables, hero)
    return dotted(
        culture.member or culture.name if hero.culture else "",
        hero.calling and traits.calling_of(tables, hero).name,
        f"age {hero.age}" if hero.age else "",
        traits.living_of(tables, hero).name if hero.culture else "",
        hero.player and f"played by {hero.player}",
        "" if hero.status == "active" else hero.status,
    )


def endurance_meter(game: SecondGame, hero: Hero) -> Meter:
    return Meter(
        "Endurance",
        hero.endurance,
        figures.max_endurance(game.tables, hero).total,
        figures.load(game.tables, hero).total,
    )


def hope_meter(game: SecondGame, hero: Hero) -> Meter:
    return Meter(
        "Hope", hero.hope, figures.max_hope(game.tables, hero).total, figures.shadow_score(game.tables, hero).total
    )


def glance(game: SecondGame, hero: Hero) -> Glance:
    return Glance(endurance_meter(game, hero), next(iter(figures.conditions(game.tables, hero)), ""))


def _step(game: SecondGame, sign: str, name: str, action: Action) -> Offer:
    return offer(game, sign, action, "small", name=name, tip=saying(name))


def _endurance_card(game: SecondGame, hero: Hero) -> Card:
    tables = game.tables
    counter = (
        _step(game, "−", "Lose 1 Endurance", LoseEndurance(hero=hero.id)),
        number(hero, "endurance", "Endurance", big=True),
        derived(hero, figures.max_endurance(tables, hero), "/ {}", "muted"),
        _step(game, "+", "Regain 1 Endurance", RegainEndurance(hero=hero.id)),
    )
    load = derived(hero, figures.load(tables, hero), "Weary at Load {}", "muted")
    tire = offer(game, "+1", GainFatigue(hero=hero.id), name="Gain 1 Fatigue")
    fatigue = Across((Text("Fatigue", "muted"), number(hero, "fatigue", "Fatigue"), tire))
    return card(
        "Endurance",
        [(endurance_meter(game, hero),), (load, fatigue)],
        *counter,
        lead=asking("Hit…", play.harm_form(hero)),
    )


def _hope_card(game: SecondGame, hero: Hero) -> Card:
    tables = game.tables
    counter = (
        _step(game, "−", "Spend 1 Hope", SpendHope(hero=hero.id)),
        number(hero, "hope", "Hope", big=True),
        derived(hero, figures.max_hope(tables, hero), "/ {}", "muted"),
        _step(game, "+", "Regain 1 Hope", RegainHope(hero=hero.id)),
    )
    score = derived(hero, figures.shadow_score(tables, hero), "Miserable at {}", "muted")
    shadow = Across(
        (
            Text("Shadow", "muted"),
            number(hero, "shadow", "Shadow"),
            Text("Scars", "muted"),
            number(hero, "scars", "Scars"),
        )
    )
    lead = Offer("Shadow…", play.shadow_menu(game, hero), style="link")
    return card("Hope", [(hope_meter(game, hero),), (score, shadow)], *counter, lead=lead)


def _conditions(game: SecondGame, hero: Hero) -> Across:
    now = figures.conditions(game.tables, hero)
    meanings = {
        "Weary": "While Endurance is at or under Load, Success dice showing 1 to 3 count nothing.",
        "Miserable": "While Shadow is at or over Hope, the Eye fails a roll.",
    }
    chips = [Chip(name, name in now, saying(meaning)) for name, meaning in meanings.items()]
    days = f" {hero.wound.days}d" if hero.wound and hero.wound.days else ""
    state = saying(wound_state(hero.wound) if hero.wound else "Click when the hero is wounded.")
    chips.append(
        Chip("Dying" if "Dying" in now else f"Wounded{days}", bool(hero.wound), state, play.wound_menu(game, hero))
    )
    chips += [Chip(name, True) for name in now if name not in (*meanings, "Wounded", "Dying")][:1]
    return Across(tuple(chips), "centre")


def _defence_card(game: SecondGame, hero: Hero) -> Card:
    tables = game.tables

    def labelled(label: str, *cells: Cell) -> Stack:
        return Stack((Across(cells, "centre"), Text(label, align="centre")))

    shield, bonus = figures.shield(tables, hero), figures.protection_bonus(tables, hero)
    parry = [
        derived(hero, figures.parry(tables, hero), style="big"),
        *([derived(hero, shield, "+{}", "muted")] if shield.total else []),
    ]
    armour = [
        derived(hero, figures.protection(tables, hero), "{}d", "big"),
        *([derived(hero, bonus, "+{}", "muted")] if bonus.total else []),
    ]
    stature = (
        labelled(each.name, number(hero, key, each.name, big=True, tip=odds(game, hero, key)))
        for key, each in tables.stature.items()
    )
    stats = (labelled("Parry", *parry), labelled("Armour", *armour), *stature)
    return card("", [stats, (_conditions(game, hero),)], columns=(Column(weight=1, align="centre"),) * len(stats))


def treasure_places(hero: Hero) -> Tip:
    places = [
        ("Stowed", stowed_treasure(hero)),
        ("Carried", hero.carried_treasure),
        ("On the mount", hero.pack_treasure),
    ]
    places += [(f"On {mount.name}", mount.treasure) for mount in hero.mounts]
    return Tip(f"Treasure {hero.treasure}", tuple((place, str(amount)) for place, amount in places if amount))


def _purse_card(game: SecondGame, hero: Hero) -> Card:
    laden = hero.treasure - stowed_treasure(hero) - hero.carried_treasure
    places = dotted(f"{hero.carried_treasure} carried", f"{laden} laden" if laden else "")
    rows: list[Row] = [
        (Text("Skill points"), number(hero, "skill_points", "Skill points")),
        (Text("Adventure points"), number(hero, "adventure_points", "Adventure points")),
        (Text("Treasure"), number(hero, "treasure", "Treasure", tip=treasure_places(hero))),
        (
            Text(places, "muted", treasure_places(hero)),
            Offer("Move…", play.treasure_menu(game, hero), style="link", name="Move Treasure"),
        ),
    ]
    if game.uses(TREASURE_SPENDING):
        level = standing.level_of(game.tables, hero, hero.culture).name
        rows.append((Text("Standing at home"), Text(level, command=Ask(standing_form(game, hero, hero.culture)))))
    return card("To spend", rows, span=3)


def _notes_card(hero: Hero, title: str, key: str, *aside: Cell) -> Card:
    return card(title, [(Input(Field(key, title, "notes", getattr(hero, key)), EditHero(hero=hero.id)),)], *aside)


def hero_page(game: SecondGame, hero: Hero) -> Page:
    lowest = [story_cards.virtues_card(game, hero), story_cards.mounts_and_items_card(game, hero)]
    lowest += [story_cards.holdings_card(game, hero)] if game.uses(status.MODULE) else []
    succession = ((story_cards.heir_card(game, hero),),) if hero.status != "active" and hero.heir else ()
    sheet = (
        *succession,
        (_endurance_card(game, hero), _hope_card(game, hero), _defence_card(game, hero)),
        tuple(attribute_card(game, hero, attribute) for attribute in game.tables.attributes),
        (gear_card(game, hero, span=6), proficiency_card(game, hero, span=3), _purse_card(game, hero)),
        tuple(lowest),
    )
    ties = [story_cards.standing_card(game, hero)] if game.uses(TREASURE_SPENDING) else []
    focus = card("Fellowship focus", [(story_cards.focus_text(game, hero),)])
    story = (
        (*ties, story_cards.heir_card(game, hero), story_cards.plans_card(game, hero), focus),
        (
            _notes_card(hero, "Notes", "notes"),
            _notes_card(hero, "The Loremaster's notes", "loremaster_notes", Text("never printed", "muted")),
        ),
        (
            story_cards.virtues_card(game, hero, in_full=True, span=2),
            card("Mounts", story_cards.mount_rows(game, hero, in_full=True), empty="None."),
        ),
    )
    buttons = (
        menu("Rest", play.rest_offers(game, hero)),
        asking("Award…", award_form(game, hero.id), "plain"),
        Offer("Advance…", Start(ADVANCEMENT, hero.id)),
        Offer("Print…", Print(hero.id), style="primary"),
    )
    subtitle = Text(who_is(game, hero), "muted", saying("Click to edit."), Ask(particulars_form(game, hero)))
    return Page(hero.name, subtitle, (Tab("Sheet", sheet), Tab("Story", story)), buttons, portrait=hero.portrait)


def hero_menu(game: SecondGame, hero: Hero) -> tuple[Offer, ...]:
    return (
        asking("Name, culture and portrait…", particulars_form(game, hero)),
        asking("Award…", award_form(game, hero.id)),
        Offer("Advance…", Start(ADVANCEMENT, hero.id)),
        Offer("Fellowship phase…", Start(board.WIZARD, hero.id)),
        SEPARATOR,
        menu("Rest", play.rest_offers(game, hero)),
        Offer("Wounds", play.wound_menu(game, hero)),
        Offer("Hope and Shadow", play.shadow_menu(game, hero)),
        Offer("Treasure", play.treasure_menu(game, hero)),
        SEPARATOR,
        *status_offers(game, hero),
    )
