"""What the second edition's powers cost and give, and what they are measured by."""

from collections.abc import Iterator

from tor_desktop.editions.second import figures, gear, standing
from tor_desktop.editions.second.actions.shadow import gain_shadow
from tor_desktop.editions.second.play.fight import CombatEffect, Fight
from tor_desktop.editions.second.play.records import Council, Journey
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Gear, Hero, SecondGame, Wound
from tor_desktop.rules.adventurers.condition import differences
from tor_desktop.rules.play.fight import affect
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.matching import Applied
from tor_desktop.rules.powers.situation import by_kindred


def facts_of(game: SecondGame, hero: Hero) -> Iterator[str]:
    if council := Council.of(game):
        yield Fact.IN_COUNCIL
        if council.folk:
            yield from by_kindred(game, "audience", standing.folk_key(game, hero, council.folk))
    if (journey := Journey.of(game)) and journey.arrived and hero.id in journey.heroes:
        yield Fact.ARRIVED


def measure(game: SecondGame, hero: Hero, name: str, item: Gear | None) -> int:
    tables = game.tables
    shield = gear.best_worn(tables, hero, "shield", "parry")
    match name:
        case "load":
            return figures.load(tables, hero).total
        case "shadow":
            return figures.shadow_score(tables, hero).total
        case "shield-parry":
            return figures.shield(tables, hero).total
        case "item" | "shield":
            weighed = item if name == "item" else shield
            return gear.gear_figure(tables, hero, weighed, "load").total if weighed else 0
        case "damage-rating":
            return hero.strength
        case "favoured-heart":
            return hero.heart
    return int(getattr(hero, name))


def pay(game: SecondGame, hero: Hero, held: HeldPower[Power], times: int) -> None:
    if shadow := held.power.cost.shadow * times:
        gain_shadow(game, hero, shadow, f"the price of {held.name}", draws_the_eye=not Fight.of(game))


def _shed_fatigue(game: SecondGame, hero: Hero, amount: int) -> list[str]:
    fatigue = max(0, hero.fatigue - amount)
    if journey := Journey.of(game):
        Journey.change(game, fatigue=added(journey.fatigue, hero.id, fatigue - hero.fatigue))
    return differences(hero, game.change(hero, fatigue=fatigue), "fatigue")


def give(game: SecondGame, hero: Hero, applied: Applied[Power]) -> list[str]:
    gifts = applied.power.gives
    told = []
    if gifts.fatigue_shed:
        told += _shed_fatigue(game, hero, applied.scaled(gifts.fatigue_shed))
    if gifts.saves_life and hero.wound and hero.wound.dying:
        wound = Wound(severity="grievous", days=hero.wound.days + game.tables.recovery.days_added_by_dying)
        game.change(hero, wound=wound if hero.is_wounded else None, endurance=max(1, hero.endurance))
        told.append("they live")
    if gifts.inspires_next_round and (fight := Fight.of(game)) and hero.id in fight.fighters:
        affect(game, hero.id, CombatEffect.INSPIRED, fight.round + 1, 1)
        told.append("Inspired in the next round")
    return told
