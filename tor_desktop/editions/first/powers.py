"""The powers that a hero of the first edition has."""

from collections.abc import Iterator

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Reward, Tables
from tor_desktop.rules.company.reminders import undertakings_in_force
from tor_desktop.rules.names import fold, row
from tor_desktop.rules.play.fight import SharedEffect
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.held import HeldPower, Source
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.state import WarGear

_MAIN_FIGURES = {"armour": "protection", "headgear": "protection_bonus", "shields": "parry"}


def _is_a_spare(tables: Tables, hero: Hero, item: WarGear) -> bool:
    tags = gear.type_of(tables, item).tags
    return any(
        tag in tags and item not in gear.worn(tables, hero, tag, figure) for tag, figure in _MAIN_FIGURES.items()
    )


def own_powers(tables: Tables, hero: Hero) -> Iterator[HeldPower[Power]]:
    """Those of the blessing, virtues and gear. A spare coat or shield gives nothing."""
    for blessing in traits.blessings_of(tables, hero):
        yield from Source("blessing", blessing, hero).holding(blessing.powers)
    for held in hero.virtues:
        virtue = traits.virtue_of(tables, held)
        source = Source(held.id or fold(virtue.name), virtue, hero, choices=(held.choice, *held.lessons))
        yield from source.holding(virtue.powers)
    for item in hero.gear:
        if not item.dropped:
            yield from _of_an_item(tables, hero, item)


def _of_an_item(tables: Tables, hero: Hero, item: WarGear) -> Iterator[HeldPower[Power]]:
    for place, key in enumerate(item.rewards):
        reward = row(tables.rewards, key, Reward)
        if not reward.powers or _is_a_spare(tables, hero, item):
            continue
        tags = gear.type_of(tables, item).tags
        choices = (RollKind.PROTECTION,) if "armour" in tags else ()
        # A reward that is there twice works twice, so it needs an id of its own.
        earlier = item.rewards[:place].count(key)
        source_id = f"{key}-{earlier + 1}" if earlier else key
        yield from Source(source_id, reward, hero, item, "weapon" in tags, choices).holding(reward.powers)


def has_a_hand_for_the_shield(game: FirstGame, hero: Hero) -> bool:
    fight = game.company.play.fight
    fighter = fight and fight.fighters.get(hero.id)
    return not (fighter and fighter.has(SharedEffect.BOTH_HANDS))


def _guards_by_a_shield(tables: Tables, held: HeldPower[Power]) -> bool:
    item = held.source.item
    is_a_shield = isinstance(item, WarGear) and "shields" in gear.type_of(tables, item).tags
    return is_a_shield and held.power.moment == "defence"


def powers_of(game: FirstGame, hero: Hero) -> Iterator[HeldPower[Power]]:
    """With those of undertakings that still last."""
    is_shielded = has_a_hand_for_the_shield(game, hero)
    for held in own_powers(game.tables, hero):
        if is_shielded or not _guards_by_a_shield(game.tables, held):
            yield held
    for key, undertaking in undertakings_in_force(game, game.tables.undertakings, hero.id).items():
        yield from Source(key, undertaking, hero).holding(undertaking.powers)


def usable_traits(game: FirstGame, hero: Hero) -> tuple[str, ...]:
    """With any that a power lends."""
    powers: InForce[Power] = standing_powers(game, hero)
    return (*traits.invocable(hero), *powers.values(lambda power: power.allows.trait))
