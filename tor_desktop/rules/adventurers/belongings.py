"""Things that are dropped, handed on or struck from a sheet."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.condition import news_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find, fold, numbered, unknown
from tor_desktop.rules.record import Count, Name, Positive, Record, Remark, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Belonging, Item, WarGear
from tor_desktop.rules.words import stopped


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


Carried = TypeVar("Carried", bound=Item)


def _in_hand(item: Carried) -> Carried:
    return replace(item, dropped=False, lost=None) if isinstance(item, WarGear) else replace(item, dropped=False)


def take_back_gear(game: SharedGame, hero: Adventurer, lost: str) -> list[str]:
    """Returns the names of what was lost in that way."""
    game.change(hero, gear=tuple(_in_hand(item) if item.lost == lost else item for item in hero.gear))
    return [item.name for item in hero.gear if item.lost == lost]


def make_good_lost_gear(game: SharedGame, hero: Adventurer) -> list[str]:
    """What a fight has cost is replaced at the next settlement, for nothing. Returns a phrase for each."""
    names = take_back_gear(game, hero, "thrown") + take_back_gear(game, game.hero(hero.id), "broken")
    return [f"{name} is replaced" for name in names]


class RemoveItem(HeroAction, tag="remove-item"):
    """Strike a piece of gear, or any other item, from the sheet."""

    item: Name

    edits_the_sheet = True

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
        store_item(game, hero, field, replace(_in_hand(item), dropped=self.dropped), item)
        game.say(f"{hero.name} {'dropped' if self.dropped else 'took up'} {item.name}.{news_of(game, hero)}", hero)


class GiveItem(HeroAction, tag="give-item"):
    """Hand gear, with its rewards, or any other item to a companion."""

    item: Name
    to: Name
    # Of a belonging, if not all.
    quantity: Positive | None = None

    def apply(self, game: SharedGame) -> None:
        giver = game.hero(self.hero)
        taker = game.hero(self.to)
        item, field = _find(game, giver, self.item)
        if giver is taker:
            raise Refusal(f"{giver.name} already has {item.name}.")
        if isinstance(item, Belonging):
            self._share(game, giver, taker, item)
            return
        game.hooks.require_can_take(game, taker, item)
        game.hooks.before_shedding(game, giver)
        _remove(game, giver, item, field)
        store_item(game, taker, field, _in_hand(item) if isinstance(item, Item) else item)
        game.say(f"{giver.name} gave {item.name} to {taker.name}.", giver, taker)

    def _share(self, game: SharedGame, giver: Adventurer, taker: Adventurer, item: Belonging) -> None:
        count = self.quantity or item.quantity
        if count > item.quantity:
            raise Refusal(f"{giver.name} has {item.quantity} of {item.name}, not {count}.")
        left = [replace(item, quantity=item.quantity - count)] if count < item.quantity else []
        game.change(giver, belongings=swapped(giver.belongings, item, *left))
        same = next((each for each in taker.belongings if fold(each.name) == fold(item.name)), None)
        store_item(
            game, taker, "belongings", replace(same or item, quantity=count + (same.quantity if same else 0)), same
        )
        what = f"{item.name} × {count}" if count > 1 else item.name
        game.say(f"{giver.name} gave {what} to {taker.name}.", giver, taker)


class SetBelonging(HeroAction, tag="set-belonging"):
    """Write a plain thing on the sheet, or say how many of it there are now. At a `quantity` of 0 it is gone."""

    name: Name
    quantity: Count = 1
    note: Remark | None = None
    replaces: Name | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        old = next((each for each in hero.belongings if fold(each.name) == fold(self.name)), None)
        if self.replaces or not self.quantity:
            old = find(self.replaces or self.name, hero.belongings, f"belonging of {hero.name}'s")
        if old and not self.quantity:
            RemoveItem(hero=hero.id, item=old.name).apply(game)
            return
        note = old.note if old and self.note is None else self.note or ""
        new = Belonging(name=self.name, quantity=self.quantity, note=note)
        if new != old:
            name = store_item(game, hero, "belongings", new, old)
            game.say(f"{hero.name} has {name}{f' × {self.quantity}' if self.quantity > 1 else ''}.", hero)


def write_gear(game: SharedGame, hero: Adventurer, new: WarGear, old: WarGear | None, rewards: Iterable[str]) -> None:
    """A rewritten item stays dropped if it was, and keeps its adjustments."""
    new = replace(new, dropped=old.dropped, lost=old.lost, adjustments=old.adjustments) if old else new
    if new != old:
        name = store_item(game, hero, "gear", new, old)
        borne = ", ".join(rewards)
        start = f"{hero.name}'s {old.name} is now" if old else f"{hero.name} has new gear"
        game.say(f"{start}: {name}{f' ({borne})' if borne else ''}.", hero)


def write_virtue(game: SharedGame, hero: Adventurer, held: Record, title: str) -> None:
    game.change(hero, virtues=(*hero.virtues, held))
    game.say(stopped(f"{hero.name} has the virtue {title}"), hero)


class RemoveVirtue(HeroAction, tag="remove-virtue"):
    """Strike a virtue from the sheet: the last of that name, unless its choices follow it in brackets."""

    virtue: Name

    edits_the_sheet = True

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        titles = [game.hooks.virtue_title(game, held) for held in hero.virtues]
        for names in (titles, [game.hooks.virtue_name(game, held) for held in hero.virtues]):
            if places := [place for place, name in enumerate(names) if fold(name) == fold(self.virtue)]:
                game.change(hero, virtues=hero.virtues[: places[-1]] + hero.virtues[places[-1] + 1 :])
                game.say(stopped(f"{hero.name} no longer has the virtue {titles[places[-1]]}"), hero)
                return
        raise unknown(self.virtue, titles, f"virtue of {hero.name}'s")
