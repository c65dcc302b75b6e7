"""A hero's page in the window."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures
from tor_desktop.editions.first.actions.advancement import Award
from tor_desktop.editions.first.actions.health import GainFatigue, SpendHope
from tor_desktop.editions.first.actions.sheet import EditHero
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.editions.first.views import cards, play, rolls
from tor_desktop.editions.first.views.forms import identity_form
from tor_desktop.editions.first.views.powers import loss_cancellers, power_ways
from tor_desktop.rules.adventurers.condition import RegainHope
from tor_desktop.rules.holdings import status
from tor_desktop.rules.terms import Condition, labels_of
from tor_desktop.sheet.building import card, condition_chip, menu, menu_of, offer, saying
from tor_desktop.sheet.cells import Across, Band, Button, Card, Chip, Meter, Page, Row, Text
from tor_desktop.sheet.edition import SidebarSummary
from tor_desktop.sheet.forms import Field
from tor_desktop.views.adventurers.cards import (
    belongings_card,
    counter,
    defence_stats,
    derived,
    endurance_card,
    focus_text,
    hero_buttons,
    hero_offers,
    holdings_card,
    notes_band,
    number,
    plans_card,
    sheet_page,
    stats_card,
)
from tor_desktop.views.adventurers.forms import award_form
from tor_desktop.views.emblems import likeness_card
from tor_desktop.views.play.powers import powers_card, use_label
from tor_desktop.views.play.rolls import among, heros_roll

_ON_THE_ROAD = "A hazard can also bring it, until the journey ends."


def meters(game: FirstGame, hero: Hero) -> tuple[Meter, Meter]:
    tables = game.tables
    return (
        Meter(
            "Endurance", hero.endurance, figures.max_endurance(tables, hero).total, figures.fatigue(tables, hero).total
        ),
        Meter("Hope", hero.hope, figures.max_hope(tables, hero).total, figures.total_shadow(hero).total),
    )


def sidebar_summary(game: FirstGame, hero: Hero) -> SidebarSummary:
    return SidebarSummary(meters(game, hero)[0], next(iter(labels_of(figures.conditions(game, hero))), ""))


def _chips(game: FirstGame, hero: Hero) -> list[Chip]:
    now = figures.conditions(game, hero)
    weary = saying(
        "From when Endurance falls to Fatigue, until a night leaves it higher. Dice showing 1 to 3 count nothing.",
        _ON_THE_ROAD,
    )
    toggle = menu_of(
        [
            offer(
                game, "Correct: not Weary" if hero.weary else "Make Weary", EditHero(hero=hero.id, weary=not hero.weary)
            )
        ]
    )
    wound = "Wound treated" if hero.wound == "treated" else "Wounded"
    if Condition.DYING in now:
        wound = "Dying"
    return [
        Chip("Weary", Condition.WEARY in now, weary, toggle),
        condition_chip(
            Condition.MISERABLE,
            now,
            saying("While Hope is at or under Shadow, an Eye brings madness.", _ON_THE_ROAD),
        ),
        Chip(
            wound,
            hero.wound != "none",
            saying("A wound is gone once a rest leaves Endurance full."),
            play.wound_menu(game, hero),
        ),
        *([Chip(Condition.POISONED.label, True, None, play.wound_menu(game, hero))] if hero.poison else []),
    ]


def _shrugging(game: FirstGame, hero: Hero) -> list[Field]:
    powers = {held.key: use_label(game, held) for held in loss_cancellers(game, hero)}
    return [among("power", "Cancel it by", {"": "Nothing"} | powers)] if powers else []


def _state_band(game: FirstGame, hero: Hero, edit: EditHero) -> Band:
    found = figures.all_figures(game.tables, hero)
    endurance, hope = meters(game, hero)
    tire = offer(game, "+1", GainFatigue(hero=hero.id), name="Gain 1 travel Fatigue")
    travel = Across((Text("Travel", "muted"), number(hero, edit, "travel_fatigue", "Travel Fatigue"), tire))
    shadow = Across(
        (
            *(Text("Shadow", "muted"), number(hero, edit, "shadow", "Temporary Shadow")),
            *(Text("Permanent", "muted"), number(hero, edit, "permanent_shadow", "Permanent Shadow")),
        )
    )
    buttons = counter(game, hero, edit, "hope", ("Spend", SpendHope(hero=hero.id)), RegainHope(hero=hero.id))
    hope_rows = [(hope,), (derived(hero, found["total_shadow"], "Miserable at {}", "muted"), shadow)]
    stats = defence_stats(hero, found)
    ranged = (
        [derived(hero, found["ranged_damage"], "/{}", "muted")]
        if found["ranged_damage"].total != found["damage"].total
        else []
    )
    stats["Damage"] = [derived(hero, found["damage"], style="big"), *ranged]
    for key, each in game.tables.stature.items():
        stats[each.name] = [number(hero, edit, key, each.name, big=True, tip=cards.odds(game, hero, key))]
    return (
        endurance_card(
            game,
            hero,
            edit,
            endurance,
            (derived(hero, found["fatigue"], "Weary at Fatigue {}", "muted"), travel),
            *_shrugging(game, hero),
        ),
        card("Hope", hope_rows, *buttons, lead=Button("Shadow…", play.shadow_menu(game, hero), style="link")),
        stats_card(
            stats,
            _chips(game, hero),
            {each.name: rolls.ability_form(game, hero, key) for key, each in game.tables.stature.items()},
        ),
    )


def _purse_card(game: FirstGame, hero: Hero, edit: EditHero) -> Card:
    lifetime = Across(
        (
            number(hero, edit, "experience", "Experience"),
            Text("of", "muted"),
            number(hero, edit, "total_experience", "Lifetime Experience"),
        )
    )
    move = Button("Move…", play.treasure_menu(game, hero), style="link", name="Move Treasure")
    rows: list[Row] = [
        (Text("Experience"), lifetime),
        (Text("Advancement points"), number(hero, edit, "advancement_points", "Advancement points")),
        (Text("Treasure"), number(hero, edit, "treasure", "Treasure")),
        (Text(f"{hero.carried_treasure} of it carried", "muted"), move),
        (Text("Standing"), number(hero, edit, "standing", "Standing")),
    ]
    if game.uses(COURAGE):
        rows.append(
            (Button("Courage…", play.courage_menu(game, hero), style="link"), number(hero, edit, "courage", "Courage"))
        )
    return card("To spend", rows, span=3)


def hero_page(game: FirstGame, hero: Hero) -> Page:
    edit = EditHero(hero=hero.id)
    sheet = (
        _state_band(game, hero, edit),
        (*cards.attribute_cards(game, hero), cards.marks_card(game, hero)),
        (
            cards.gear_card(game, hero, span=6),
            cards.weapon_skills_card(game, hero, span=3),
            _purse_card(game, hero, edit),
        ),
        (
            cards.traits_card(game, hero),
            cards.virtues_card(game, hero),
            *([holdings_card(game, hero)] if game.uses(status.MODULE) else []),
        ),
        tuple(powers_card(game, hero, power_ways(game, hero))),
    )
    standing = {f"Standing {hero.standing + 1}": price for price in game.tables.standing.prices[hero.standing :][:1]}
    story = (
        (likeness_card(game.tables, hero, edit), replace(cards.virtues_card(game, hero, in_full=True), span=3)),
        (
            cards.station_card(game, hero),
            plans_card(game, hero, standing),
            card("Fellowship focus", [(focus_text(game, hero),)]),
        ),
        (belongings_card(game, hero),),
        notes_band(hero, edit),
    )
    buttons = hero_buttons(hero, play.rest_offers(game, hero), award_form(game, Award(), hero.id))
    page = sheet_page(
        game, hero, cards.described(game, hero), identity_form(game, hero), tuple(filter(None, sheet)), story, buttons
    )
    return replace(page, foot=heros_roll(game, hero, rolls.waiting(game, hero)))


def hero_menu(game: FirstGame, hero: Hero) -> tuple[Button, ...]:
    return hero_offers(
        game,
        hero,
        identity_form(game, hero),
        award_form(game, Award(), hero.id),
        menu("Rest", play.rest_offers(game, hero)),
        Button("Wounds", play.wound_menu(game, hero)),
        Button("Hope and Shadow", play.shadow_menu(game, hero)),
        Button("Treasure", play.treasure_menu(game, hero)),
        *([Button("Courage", play.courage_menu(game, hero))] if game.uses(COURAGE) else []),
    )
