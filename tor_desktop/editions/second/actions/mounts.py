"""Buying, granting and losing mounts."""

from typing import Literal

from msgspec.structs import replace

from tor_desktop.editions.second import mounts
from tor_desktop.editions.second.actions.spending import record_spend, require_spend
from tor_desktop.editions.second.entries import MountEntry, read_mount
from tor_desktop.editions.second.state import MOUNTS, Hero, Mount, SecondGame
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.lands.folk import is_sold_at
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.names import find, find_key, numbered
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import Label, Name, Names, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import sums_of


class MountAction(HeroAction):
    module = MOUNTS


def _at_hand(game: SecondGame, hero: Hero, name: str) -> Mount:
    mount = find(name, hero.mounts, f"mount of {hero.name}'s")
    if mount.lost:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has lost {mount.name}.")
    return mount


class AcquireMount(MountAction, tag="acquire-mount"):
    """Buy a mount: at full price, for the difference in an `exchange`, or at half price for one fallen in battle."""

    type: Name
    name: Label = ""
    exchange: Name | None = None
    for_sale: bool = True

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        type_id = find_key(self.type, tables.mounts.types, "type of mount")
        kind = tables.mounts.types[type_id]
        traded = _at_hand(game, hero, self.exchange) if self.exchange else None
        fallen = None if traded else mounts.replaceable(game, hero, type_id)
        kept = swapped(hero.mounts, traded or fallen)
        mount = read_mount(tables, MountEntry(type=type_id, name=self.name or None), kept)
        require_spend(game, hero, "acquire a mount")
        game.require(
            kind.price is not None, Kind.NOT_ALLOWED, f"{hero.name} cannot buy a {kind.name}: it is only ever granted."
        )
        here = place_of(game, hero)
        is_sold = is_sold_at(game, type_id, here)
        game.require(self.for_sale, Kind.NOT_ALLOWED, f"No {kind.name} is for sale where {hero.name} is.")
        game.require(is_sold is not False, Kind.NOT_ALLOWED, f"No {kind.name} is for sale at {here}.")
        if traded:
            terms = f" for {traded.name}"
        elif fallen:
            terms = f" in place of {fallen.name}"
        else:
            terms = ""
        paid = funds.pay(game, hero, f"{kind.name}{terms}", treasure=mounts.price_of(game, hero, type_id, traded))
        planned = next((plan for plan in hero.plans if (plan.kind, plan.thing) == ("mount", type_id)), None)
        game.change(hero, mounts=(*kept, mount), plans=swapped(hero.plans, planned))
        record_spend(game, hero, f"{kind.name}{terms}", paid, self.name, is_local=bool(is_sold))
        named = f" called {mount.name}" if self.name else ""
        if traded:
            how = f", giving {traded.name} in exchange"
        elif fallen:
            how = f", half price after {fallen.name} fell"
        else:
            how = ""
        game.say(f"{hero.name} acquired the {kind.name}{named} for {sums_of(paid)}{how}.", hero)


class SetMount(MountAction, tag="set-mount"):
    """The Loremaster grants a mount, or corrects the one named in `replaces`, which is then at hand."""

    type: Name
    name: Label = ""
    underfed: bool = False
    # Qualities beyond those of its type.
    trained: Names = ()
    replaces: Name | None = None
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.mounts, f"mount of {hero.name}'s") if self.replaces else None
        entry = MountEntry(type=self.type, name=self.name or None, underfed=self.underfed, trained=self.trained)
        new = read_mount(game.tables, entry, swapped(hero.mounts, old))
        if old:
            new = replace(new, led=old.led, adjustments=old.adjustments, granted_after=old.granted_after)
            new = replace(new, treasure=min(old.treasure, mounts.capacity(game.tables, new, led=True).total))
        else:
            new = replace(new, granted_after=parts.phases_ended(game))
        if new != old:
            game.change(hero, mounts=swapped(hero.mounts, old, new) if old else (*hero.mounts, new))
            trained = [game.tables.mounts.qualities[key].name for key in new.trained]
            facts = (mounts.type_of(game.tables, new).name, *trained, *(["underfed"] if new.underfed else []))
            described = f"{new.name} ({', '.join(facts)})"
            game.say(
                f"{hero.name}'s {old.name} is now {described}." if old else f"{hero.name} has a mount: {described}.",
                hero,
            )


class LoseMount(MountAction, tag="lose-mount"):
    """A mount strays, and is back for free next phase; or falls `in_battle`, and can be replaced at half price."""

    mount: Name
    in_battle: bool = False
    # What becomes of any that it bore.
    treasure: Literal["stowed", "carried", "lost"] = "stowed"

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        mount = _at_hand(game, hero, self.mount)
        lost = replace(
            mount, lost="fallen" if self.in_battle else "strayed", lost_after=parts.phases_begun(game), treasure=0
        )
        game.change(hero, mounts=swapped(hero.mounts, mount, lost))
        sequel = (
            " in battle; another of its type costs half in a later phase"
            if self.in_battle
            else "; it will be back next phase"
        )
        if self.treasure == "lost":
            game.change(hero, treasure=hero.treasure - mount.treasure)
        elif self.treasure == "carried":
            game.change(hero, carried_treasure=hero.carried_treasure + mount.treasure)
        burden = f" The {mount.treasure} Treasure that it bore is {self.treasure}." if mount.treasure else ""
        game.say(f"{hero.name} lost {mount.name}{sequel}.{burden}", hero)


class RemoveMount(MountAction, tag="remove-mount"):
    """Strike a mount from the sheet for good, or hand it `to` a companion."""

    mount: Name
    to: Name | None = None

    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        mount = find(self.mount, hero.mounts, f"mount of {hero.name}'s")
        game.change(hero, mounts=swapped(hero.mounts, mount))
        if self.to is None:
            game.say(f"{hero.name} no longer has {mount.name}.", hero)
            return
        taker = game.hero(self.to)
        if taker.id == hero.id:
            raise Refusal(f"{hero.name} already has {mount.name}.")
        given = replace(
            _at_hand(game, hero, mount.name),
            name=numbered(mount.name, taker.mounts),
            treasure=0,
            granted_after=parts.phases_ended(game),
        )
        game.change(taker, mounts=(*taker.mounts, given))
        game.say(f"{hero.name} gave {mount.name} to {taker.name}.", hero, taker)
