"""A hero's page in the window."""

from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.second import figures, standing
from tor_desktop.editions.second.actions.awards import Award, stowed_treasure
from tor_desktop.editions.second.actions.corrections import EditHero
from tor_desktop.editions.second.actions.health import GainFatigue, wound_state
from tor_desktop.editions.second.actions.shadow import SpendHope
from tor_desktop.editions.second.state import TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.views import play, rolls, story_cards
from tor_desktop.editions.second.views.ability_cards import attribute_card, gear_card, odds, proficiency_card
from tor_desktop.editions.second.views.hero_forms import sitting_form
from tor_desktop.editions.second.views.in_words import described, taint_rows, treasure_places
from tor_desktop.editions.second.views.item_forms import standing_form
from tor_desktop.editions.second.views.planning import ways_to_plan
from tor_desktop.editions.second.views.powers import power_ways
from tor_desktop.editions.second.views.skirmish import fighting, special_damage_offers
from tor_desktop.editions.second.views.steps import STEPS
from tor_desktop.rules.adventurers.condition import RegainHope
from tor_desktop.rules.holdings import status
from tor_desktop.rules.terms import Condition, labels_of
from tor_desktop.rules.words import counted, dotted, spoken
from tor_desktop.sheet.building import SEPARATOR, asking, card, condition_chip, menu, offer, saying
from tor_desktop.sheet.cells import Across, Button, Chip, Meter, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.edition import SidebarSummary
from tor_desktop.sheet.pages import Band, Card, Page, Row
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.adventurers.cards import (
    belongings_card,
    counter,
    defence_stats,
    endurance_card,
    hero_offers,
    holdings_card,
    number,
    stats_card,
    threshold,
)
from tor_desktop.views.adventurers.forms import award_form
from tor_desktop.views.adventurers.hero_page import HeroCards, Playing, sheet_page
from tor_desktop.views.adventurers.story import ties_card
from tor_desktop.views.play.powers import powers_card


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


def sidebar_summary(game: SecondGame, hero: Hero) -> SidebarSummary:
    condition = next(iter(labels_of(figures.conditions(game.tables, hero))), "")
    return SidebarSummary(endurance_meter(game, hero), condition, hope_meter(game, hero))


def _endurance_card(game: SecondGame, hero: Hero, edit: EditHero) -> Card:
    now = figures.conditions(game.tables, hero)
    load = threshold(hero, figures.load(game.tables, hero), Condition.WEARY, "Load {}", now)
    tire = offer(game, "+1", GainFatigue(hero=hero.id), name="Gain 1 Fatigue")
    fatigue = Across((Text("Fatigue", "muted"), number(hero, edit, "fatigue", "Fatigue"), tire))
    return endurance_card(game, hero, edit, endurance_meter(game, hero), (load, fatigue))


def _hope_card(game: SecondGame, hero: Hero, edit: EditHero) -> Card:
    buttons = counter(game, hero, edit, "hope", ("Spend", SpendHope(hero=hero.id)), RegainHope(hero=hero.id))
    now = figures.conditions(game.tables, hero)
    score = threshold(hero, figures.shadow_score(game.tables, hero), Condition.MISERABLE, "{}", now)
    shadow = Across(
        tuple(
            cell
            for key in ("shadow", "scars")
            for cell in (Text(spoken(key), "muted"), number(hero, edit, key, spoken(key)))
        )
    )
    lead = play.fellowship_offer(game, hero)
    return card("Hope", [(hope_meter(game, hero),), (score, shadow), *taint_rows(game, hero)], *buttons, lead=lead)


def _harm_chips(game: SecondGame, hero: Hero) -> list[Chip]:
    now = figures.conditions(game.tables, hero)
    ways = play.wound_menu(game, hero)
    days = f", {counted(hero.wound.days, 'day')}" if hero.wound and hero.wound.days else ""
    state = saying(wound_state(hero.wound) if hero.wound else "Click when the hero is wounded.")
    wound = Chip("Dying" if Condition.DYING in now else f"Wounded{days}", bool(hero.wound), state, ways)
    shown_elsewhere = (Condition.WEARY, Condition.MISERABLE, Condition.WOUNDED, Condition.DYING)
    others = [Chip(each.label, True, None, ways) for each in now if each not in shown_elsewhere]
    return [wound, *others[:1]]


def _harm_chip(game: SecondGame, hero: Hero) -> Chip:
    wound, *_ = _harm_chips(game, hero)
    if hero.poison and not hero.wound:
        return replace(wound, text=Condition.POISONED.label, on=True, tip=None)
    return replace(wound, text=(Condition.DYING if hero.is_dying else Condition.WOUNDED).label)


def _conditions(game: SecondGame, hero: Hero) -> list[Chip]:
    now = figures.conditions(game.tables, hero)
    meanings = {
        Condition.WEARY: "While Endurance is at or under Load, Success dice showing 1 to 3 count nothing.",
        Condition.MISERABLE: "While Shadow is at or over Hope, the Eye fails a roll.",
    }
    chips = [condition_chip(each, now, saying(meaning)) for each, meaning in meanings.items()]
    return [*chips, *_harm_chips(game, hero)]


def _defence_card(game: SecondGame, hero: Hero, edit: EditHero) -> Card:
    stats = defence_stats(hero, figures.all_figures(game.tables, hero))
    for key, each in game.tables.stature.items():
        stats[each.name] = [number(hero, edit, key, each.name, big=True, tip=odds(game, hero, key))]
    return stats_card(stats, _conditions(game, hero))


def _purse_card(game: SecondGame, hero: Hero) -> Card:
    laden = hero.treasure - stowed_treasure(hero) - hero.carried_treasure
    places = dotted(f"{hero.carried_treasure} carried", f"{laden} laden" if laden else "")
    rows: list[Row] = [
        (Text("Skill points"), number(hero, EditHero(hero=hero.id), "skill_points", "Skill points")),
        (Text("Adventure points"), number(hero, EditHero(hero=hero.id), "adventure_points", "Adventure points")),
        (Text("Treasure"), number(hero, EditHero(hero=hero.id), "treasure", "Treasure", tip=treasure_places(hero))),
        (
            Text(places, "muted", treasure_places(hero)),
            Button("Move…", play.treasure_menu(game, hero), style="link", name="Move Treasure"),
        ),
    ]
    if game.uses(TREASURE_SPENDING):
        level = standing.level_of(game.tables, hero, hero.culture).name
        rows.append((Text("Standing at home"), Text(level, command=Ask(standing_form(game, hero, hero.culture)))))
    return card("To spend", rows, asking("Award…", award_form(game, Award(), hero.id)), span=3)


def _playing(game: SecondGame, hero: Hero) -> Playing:
    tables = game.tables

    def resisted_by(ability: str) -> str:
        return ", ".join(each.name for each in tables.shadow_sources.values() if each.test == ability)

    ending = [SEPARATOR, asking("End the session…", sitting_form(game))] if game.company.solo else []
    return Playing(
        fighting=fighting(game, hero),
        harm=_harm_chip(game, hero),
        statures={key: (resisted_by(key), rolls.ability_form(game, hero, key, tests=False)) for key in tables.stature},
        shadow=play.shadow_menu(game, hero),
        rests=[*play.rest_offers(game, hero), *ending],
        treasure=play.treasure_menu(game, hero),
        waiting=[*special_damage_offers(game, hero), *rolls.waiting(game, hero)],
    )


def _story(game: SecondGame, hero: Hero) -> list[Band]:
    standing_card = [story_cards.standing_card(game, hero)] if game.uses(TREASURE_SPENDING) else []
    herd = card("Mounts", story_cards.mount_rows(game, hero, in_full=True), empty="None.", repeats=True)
    return [
        (ties_card(game, hero), story_cards.virtues_card(game, hero, in_full=True, span=2)),
        (*standing_card, story_cards.heir_card(game, hero), story_cards.career_card(game, hero)),
        (belongings_card(game, hero), herd),
    ]


def hero_page(game: SecondGame, hero: Hero, viewing: Viewing) -> Page:
    edit = EditHero(hero=hero.id)
    lowest = [story_cards.virtues_card(game, hero), story_cards.mounts_and_items_card(game, hero)]
    if game.uses(status.MODULE):
        lowest.append(holdings_card(game, hero))
    cards = HeroCards(
        who=described(game, hero),
        particulars=story_cards.identity_form(game, hero),
        steps=STEPS,
        endurance=_endurance_card(game, hero, edit),
        hope=_hope_card(game, hero, edit),
        defence=partial(_defence_card, game, hero, edit),
        skills=tuple(attribute_card(game, hero, attribute) for attribute in game.tables.attributes),
        gear=gear_card(game, hero, span=6),
        beside_gear=(proficiency_card(game, hero, span=3), _purse_card(game, hero)),
        lowest=tuple(lowest),
        powers=tuple(powers_card(game, hero, power_ways(game, hero))),
        story=_story(game, hero),
        playing=partial(_playing, game, hero),
        ways_to_plan=partial(ways_to_plan, game, hero),
        urgent=(story_cards.heir_card(game, hero),) if hero.status != "active" and hero.heir else (),
    )
    return sheet_page(game, hero, cards, viewing)


def hero_menu(game: SecondGame, hero: Hero) -> tuple[Button, ...]:
    return hero_offers(
        game,
        hero,
        story_cards.identity_form(game, hero),
        award_form(game, Award(), hero.id),
        menu("Rest", play.rest_offers(game, hero)),
        Button("Wounds and harm", play.wound_menu(game, hero)),
        Button("Shadow", play.shadow_menu(game, hero)),
        replace(play.fellowship_offer(game, hero), label="Fellowship"),
        Button("Treasure", play.treasure_menu(game, hero)),
    )
