"""Which of a hero's weapons can be used just now, and how often."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from tor_desktop.rules.adventurers.belongings import DropItem
from tor_desktop.rules.names import find, fold, with_held
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.play.melee import is_rearward
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer, WarGear

Held = TypeVar("Held", bound=WarGear)


def dropped_weapons(game: FightGame, hero: Adventurer) -> list[WarGear]:
    kinds = with_held(game.tables.gear, *(item.type for item in hero.gear))
    return [item for item in hero.gear if item.dropped and item.type in kinds and "weapon" in kinds[item.type].tags]


def weapon_named(game: FightGame, hero: Adventurer, name: str, held: Iterable[Held]) -> Held:
    for item in dropped_weapons(game, hero):
        if fold(item.name) == fold(name):
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s {item.name} was thrown or dropped; take it up first.")
    return find(name, held, f"weapon of {hero.name}'s")


def let_fly(game: FightGame, hero: Adventurer, item: WarGear) -> None:
    """A weapon that is thrown counts as dropped until it is taken up, or the fight is over."""
    DropItem(hero=hero.id, item=item.name).apply(game)
    gear = (replace(each, lost="thrown") if each.name == item.name else each for each in game.hero(hero.id).gear)
    game.change(hero, gear=tuple(gear))


def attacks_allowed(game: FightGame, hero: Adventurer, weapon: WarGear, *, bow: bool) -> int:
    """Only a bow is quick enough for more than one volley."""
    fight = Fight.need(game)
    if fight.round:
        return 1
    more = standing_powers(game, hero, Situation(weapon=weapon)).total(lambda power: power.allows.volleys)
    return fight.volleys + more if bow else min(1, fight.volleys)


def is_at_a_distance(game: FightGame, hero: Adventurer) -> bool:
    return not Fight.need(game).round or is_rearward(game, Fight.fighter_of(game, hero))


def require_range(game: FightGame, hero: Adventurer, weapon: str, *, close: bool, ranged: bool) -> bool:
    """Returns whether the attack is a ranged one."""
    shoots = is_at_a_distance(game, hero)
    where = "at a distance" if shoots else "at close quarters"
    game.require(ranged if shoots else close, Kind.NOT_ALLOWED, f"{weapon} is no use {where}.")
    return shoots
