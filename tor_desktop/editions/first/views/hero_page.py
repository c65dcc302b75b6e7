"""A hero's page in the window."""

from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.first import figures
from tor_desktop.editions.first.actions.advancement import Award
from tor_desktop.editions.first.actions.health import GainFatigue, SpendHope
from tor_desktop.editions.first.actions.sheet import EditHero
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.editions.first.views import cards, play, rolls
from tor_desktop.editions.first.views.forms import identity_form
from tor_desktop.editions.first.views.planning import ways_to_plan
from tor_desktop.editions.first.views.powers import power_ways
from tor_desktop.editions.first.views.skirmish import fighting
from tor_desktop.editions.first.views.steps import STEPS
from tor_desktop.rules.adventurers.condition import RegainHope
from tor_desktop.rules.holdings import status
from tor_desktop.rules.terms import Condition, labels_of
from tor_desktop.sheet.building import SEPARATOR, asking, card, condition_chip, menu, menu_of, offer, saying
from tor_desktop.sheet.cells import Across, Button, Chip, Meter, Text
from tor_desktop.sheet.edition import SidebarSummary
from tor_desktop.sheet.pages import Card, Page, Row
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.adventurers.cards import (
    belongings_card,
    counter,
    defence_stats,
    derived,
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
    endurance, hope = meters(game, hero)
    return SidebarSummary(endurance, next(iter(labels_of(figures.conditions(game, hero))), ""), hope)


def _harm_chips(game: FirstGame, hero: Hero) -> list[Chip]:
    wound = "Treated" if hero.wound == "treated" else "Wounded"
    if Condition.DYING in figures.conditions(game, hero):
        wound = "Dying"
    return [
        Chip(
            wound,
            hero.wound != "none",
            saying("A wound is gone once a rest leaves Endurance full."),
            play.wound_menu(game, hero),
        ),
        *([Chip(Condition.POISONED.label, True, None, play.wound_menu(game, hero))] if hero.poison else []),
    ]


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
    return [
        Chip("Weary", Condition.WEARY in now, weary, toggle),
        condition_chip(
            Condition.MISERABLE,
            now,
            saying("While Hope is at or under Shadow, an Eye brings madness.", _ON_THE_ROAD),
        ),
        *_harm_chips(game, hero),
    ]


def _endurance_card(game: FirstGame, hero: Hero, edit: EditHero) -> Card:
    now = figures.conditions(game, hero)
    fatigue = threshold(hero, figures.fatigue(game.tables, hero), Condition.WEARY, "Fatigue {}", now)
    tire = offer(game, "+1", GainFatigue(hero=hero.id), name="Gain 1 travel Fatigue")
    travel = Across((Text("Travel", "muted"), number(hero, edit, "travel_fatigue", "Travel Fatigue"), tire))
    return endurance_card(game, hero, edit, meters(game, hero)[0], (fatigue, travel))


def _hope_card(game: FirstGame, hero: Hero, edit: EditHero) -> Card:
    total = threshold(hero, figures.total_shadow(hero), Condition.MISERABLE, "{}", figures.conditions(game, hero))
    shadow = Across(
        (
            *(Text("Shadow", "muted"), number(hero, edit, "shadow", "Temporary Shadow")),
            *(Text("Permanent", "muted"), number(hero, edit, "permanent_shadow", "Permanent Shadow")),
        )
    )
    buttons = counter(game, hero, edit, "hope", ("Spend", SpendHope(hero=hero.id)), RegainHope(hero=hero.id))
    return card("Hope", [(meters(game, hero)[1],), (total, shadow)], *buttons, lead=play.fellowship_offer(game, hero))


def _defence_card(game: FirstGame, hero: Hero, edit: EditHero) -> Card:
    found = figures.all_figures(game.tables, hero)
    stats = defence_stats(hero, found)
    stats["Damage"] = [derived(hero, found["damage"], style="big")]
    if found["ranged_damage"].total != found["damage"].total:
        stats["Damage"].append(derived(hero, found["ranged_damage"], "/{}", "muted"))
    for key, each in game.tables.stature.items():
        stats[each.name] = [number(hero, edit, key, each.name, big=True, tip=cards.odds(game, hero, key))]
    return stats_card(stats, _chips(game, hero))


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
    return card("To spend", rows, asking("Award…", award_form(game, Award(), hero.id)), span=3)


def _playing(game: FirstGame, hero: Hero) -> Playing:
    against = {"valour": "Fear", "wisdom": "Corruption"}
    harms = _harm_chips(game, hero)
    session = [SEPARATOR, play.sitting_offer(game)] if game.company.solo else []
    return Playing(
        fighting=fighting(game, hero),
        harm=next((chip for chip in harms if chip.on), harms[0]),
        statures={key: (against[key], rolls.ability_form(game, hero, key, tests=False)) for key in game.tables.stature},
        shadow=play.shadow_menu(game, hero),
        rests=[*play.rest_offers(game, hero), *session],
        treasure=play.treasure_menu(game, hero),
        waiting=rolls.waiting_on_the_sheet(game, hero),
    )


def hero_page(game: FirstGame, hero: Hero, viewing: Viewing) -> Page:
    edit = EditHero(hero=hero.id)
    skills = tuple(cards.attribute_cards(game, hero))
    marks = cards.marks_card(game, hero)
    estate = [holdings_card(game, hero)] if game.uses(status.MODULE) else []
    purses = (cards.weapon_skills_card(game, hero, span=3), _purse_card(game, hero, edit))
    story = (
        (ties_card(game, hero), replace(cards.virtues_card(game, hero, in_full=True), span=2)),
        (cards.station_card(game, hero), belongings_card(game, hero)),
    )
    own = HeroCards(
        who=cards.described(game, hero),
        particulars=identity_form(game, hero),
        steps=STEPS,
        endurance=_endurance_card(game, hero, edit),
        hope=_hope_card(game, hero, edit),
        defence=partial(_defence_card, game, hero, edit),
        skills=(*skills, marks) if viewing.editing else skills,
        gear=cards.gear_card(game, hero, span=6),
        beside_gear=purses if viewing.editing else (marks, *purses),
        lowest=(cards.traits_card(game, hero), cards.virtues_card(game, hero), *estate),
        powers=tuple(powers_card(game, hero, power_ways(game, hero))),
        story=story,
        playing=partial(_playing, game, hero),
        ways_to_plan=partial(ways_to_plan, game, hero),
    )
    return sheet_page(game, hero, own, viewing)


def hero_menu(game: FirstGame, hero: Hero) -> tuple[Button, ...]:
    return hero_offers(
        game,
        hero,
        identity_form(game, hero),
        award_form(game, Award(), hero.id),
        menu("Rest", play.rest_offers(game, hero)),
        Button("Wounds", play.wound_menu(game, hero)),
        Button("Shadow", play.shadow_menu(game, hero)),
        replace(play.fellowship_offer(game, hero), label="Fellowship"),
        Button("Treasure", play.treasure_menu(game, hero)),
        *([Button("Courage", play.courage_menu(game, hero))] if game.uses(COURAGE) else []),
    )
