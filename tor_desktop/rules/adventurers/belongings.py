"""Things that are dropped, handed on or struck from a sheet."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import HeroAction
from tor_desktop.rules.adventurers.condition import news_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find, fold, numbered, unknown
from tor_desktop.rules.record import Name, Record, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Item, WarGear


def _fields_by_item(game: SharedGame, hero: Adventurer) -> list[tuple[Any, str]]:
    return [(item, field) for field in game.hooks.item_fields for item in getattr(hero, field)]


def _find(game: SharedGame, hero: Adventurer, name: str) -> tuple[Any, str]:
    owned = _fields_by_item(game, hero)
    item = find(name, (item for item, _ in owned), f"item of {hero.name}'s")
    return next(each for each in owned if each[0] is item)


def store_item(game: SharedGame, hero: Adventurer, field: str, new: Any, old: object = None) -> str:
    """Put a new item in the place of an old one, or else last. Returns the name that it goes by."""
    new = replace(new, name=numbered(new.name, (item for item, _ in _fields_by_item(game, hero) if item is not old)))
    game.change(hero, **{field: swapped(getattr(hero, field), old, new) if old else (*getattr(hero, field), new)})
    return str(new.name)


def _remove(game: SharedGame, hero: Adventurer, item: object, field: str) -> None:
    game.change(hero, **{field: swapped(getattr(hero, field), item)})


class RemoveItem(HeroAction, tag="remove-item"):
    """Strike a piece of gear, or any other item, from the sheet."""

    item: Name

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        item, field = _find(game, hero, self.item)
        _remove(game, hero, item, field)
        game.say(f"{hero.name} no longer has {item.name}.", hero)


class DropItem(HeroAction, tag="drop-item"):
    """Drop something that weighs, which then no longer helps. `dropped = false` takes it up again."""

    item: Name
    dropped: bool = True

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        item, field = _find(game, hero, self.item)
        if not isinstance(item, Item):
            raise Refusal(f"{item.name} weighs nothing; remove it or give it away instead.")
        if item.dropped == self.dropped:
            game.impossible(
                Kind.ALREADY_DONE, f"{hero.name}'s {item.name} is {'already' if self.dropped else 'not'} dropped."
            )
        game.hooks.before_shedding(game, hero)
        store_item(game, hero, field, replace(item, dropped=self.dropped), item)
        game.say(f"{hero.name} {'dropped' if self.dropped else 'took up'} {item.name}.{news_of(game, hero)}", hero)


class GiveItem(HeroAction, tag="give-item"):
    """Hand gear, with its rewards, or any other item to a companion."""

    item: Name
    to: Name

    def apply(self, game: SharedGame) -> None:
        giver = game.hero(self.hero)
        taker = game.hero(self.to)
        item, field = _find(game, giver, self.item)
        if giver is taker:
            raise Refusal(f"{giver.name} already has {item.name}.")
        game.hooks.require_can_take(game, taker, item)
        game.hooks.before_shedding(game, giver)
        _remove(game, giver, item, field)
        store_item(game, taker, field, replace(item, dropped=False) if isinstance(item, Item) else item)
        game.say(f"{giver.name} gave {item.name} to {taker.name}.", giver, taker)


def write_gear(game: SharedGame, hero: Adventurer, new: WarGear, old: WarGear | None, rewards: Iterable[str]) -> None:
    """A rewritten item stays dropped if it was, and keeps its adjustments."""
    new = replace(new, dropped=old.dropped, adjustments=old.adjustments) if old else new
    if new != old:
        name = store_item(game, hero, "gear", new, old)
        borne = ", ".join(rewards)
        start = f"{hero.name}'s {old.name} is now" if old else f"{hero.name} has new gear"
        game.say(f"{start}: {name}{f' ({borne})' if borne else ''}.", hero)


def write_virtue(game: SharedGame, hero: Adventurer, held: Record, title: str) -> None:
    game.change(hero, virtues=(*hero.virtues, held))
    game.say(f"{hero.name} has the virtue {title}.", hero)


class RemoveVirtue(HeroAction, tag="remove-virtue"):
    """Strike a virtue from the sheet: the last of that name, unless its choices follow it in brackets."""

    virtue: Name

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        titles = [game.hooks.virtue_title(game, held) for held in hero.virtues]
        for names in (titles, [game.hooks.virtue_name(game, held) for held in hero.virtues]):
            if places := [place for place, name in enumerate(names) if fold(name) == fold(self.virtue)]:
                game.change(hero, virtues=hero.virtues[: places[-1]] + hero.virtues[places[-1] + 1 :])
                game.say(f"{hero.name} no longer has the virtue {titles[places[-1]]}.", hero)
                return
        raise unknown(self.virtue, titles, f"virtue of {hero.name}'s")
