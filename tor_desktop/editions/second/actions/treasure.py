"""Hoards and their magical finds, the Loremaster's list of things to be found, curses, and things that heroes make."""

from typing import Annotated, Self

from msgspec.structs import replace

from tor_desktop.editions.second import entries, finds, gear
from tor_desktop.editions.second.actions.belongings import find_gear
from tor_desktop.editions.second.crafting import enchantments_for, unfit_banes
from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.power_tables import Making, Power
from tor_desktop.editions.second.state import Artefact, Find, Gear, HeldCurse, Hero, SecondGame
from tor_desktop.editions.second.tables import Attribute, FindKind, Tables
from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.adventurers.awards import Splitting
from tor_desktop.rules.adventurers.belongings import store_item
from tor_desktop.rules.adventurers.condition import news_of
from tor_desktop.rules.dice import (
    EYE,
    FEAT_SIDES,
    GANDALF,
    SUCCESS_SIDES,
    TypedFace,
    dice_counted,
    face_name,
    read_face,
)
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find, find_key, numbered
from tor_desktop.rules.play.rolling import Pip
from tor_desktop.rules.play.scene import row_for
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import SHORT_LIST, Label, Name, Names, Remark, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import capitalised, counted, listed


def _put_find(game: SecondGame, new: Find, old: Find | None = None) -> Find:
    others = swapped(game.company.finds, old)
    name = numbered(new.name, others)
    new = replace(
        new, gear=new.gear and replace(new.gear, name=name), artefact=new.artefact and replace(new.artefact, name=name)
    )
    game.change_company(finds=swapped(game.company.finds, old, new) if old else (*others, new))
    return new


class SplitHoard(Splitting, tag="split-hoard"):
    """Share Treasure evenly, the remainder to the purse. A `hoard` given by size is rolled, or takes `rolls`.

    Its size also gives Feat dice (`find_rolls`): each Gandalf or Eye is a find, of a kind by a d6 (`kind_rolls`).
    """

    find_rolls: Annotated[tuple[TypedFace, ...], SHORT_LIST] = ()
    kind_rolls: Annotated[tuple[Pip, ...], SHORT_LIST] = ()

    def spelt_out(self, before: SharedGame, after: SharedGame) -> Self:
        return replace(super().spelt_out(before, after), find_rolls=(), kind_rolls=())

    def apply(self, game: SecondGame) -> None:
        self.split(game)
        hoard = self.hoard and game.tables.hoards[find_key(self.hoard, game.tables.hoards, "hoard")]
        count = hoard.find_dice if hoard else 0
        if self.find_rolls and len(self.find_rolls) != count:
            raise Refusal(f"That hoard takes {dice_counted(count, 'Feat')} for its finds, not {len(self.find_rolls)}.")
        if count and (faces := tuple(map(read_face, self.find_rolls)) or game.roll(count, FEAT_SIDES)):
            self._search(game, faces)

    def _search(self, game: SecondGame, faces: tuple[int, ...]) -> None:
        lucky = [face for face in faces if face in (EYE, GANDALF)]
        if self.kind_rolls and len(self.kind_rolls) != len(lucky):
            raise Refusal(f"That is {counted(len(lucky), 'find')}, with one d6 each, not {len(self.kind_rolls)}.")
        game.say(f"Searched for magic ({listed(map(face_name, faces))}): {counted(len(lucky), 'find')}.")
        rolls = self.kind_rolls or game.roll(len(lucky), SUCCESS_SIDES)
        for face, roll in zip(lucky, rolls, strict=False):
            _turn_up(game, game.tables.treasure.finds[row_for(game.tables.treasure.finds, roll)], tempts=face == EYE)


def _turn_up(game: SecondGame, kind: FindKind, *, tempts: bool) -> None:
    """The first of that kind on the Loremaster's list, or else one by chance."""
    tables = game.tables
    waiting = next(
        (each for each in game.company.finds if not each.found and finds.kind_of(tables, each) == kind), None
    )
    dice = None if waiting else game.dice_for_choosing()
    if not (find := waiting or (dice and finds.drawn_find(tables, dice, kind))):
        game.say(f"{kind.name}: the dice will say which.")
        return
    find = _put_find(game, replace(find, found=True, greed=kind.greed if tempts else 0), waiting)
    what = find.name if find.name.startswith(kind.name) else f"{find.name} ({kind.name.lower()})"
    temptation = f" Whoever takes it faces {find.greed} Shadow from Greed." if find.greed else ""
    game.say(f"Found: {what}.{temptation}")
    game.say(f"{find.name}: {finds.secrets_of(tables, find.item)}.", secret=True)


class SetFind(Action, tag="set-find"):
    """Put an item on the Loremaster's secret list of things to be found, or write anew the one that it `replaces`.

    It blesses `skills`; or it is famous gear of some `type`, with `qualities` in the order in which they wake.
    """

    name: Name
    skills: Names = ()
    type: Name | None = None
    qualities: Names = ()
    banes: Names = ()
    curse: Label = ""
    attribute: Attribute | None = None
    note: Remark = ""
    replaces: Name | None = None

    def apply(self, game: SecondGame) -> None:
        tables = game.tables
        old = find(self.replaces, game.company.finds, "find") if self.replaces else None
        if bool(self.skills) == bool(self.type):
            raise Refusal("Give either the skills that it blesses, or its type of war gear.")
        curse = entries.read_curse(tables, HeldCurse(id=self.curse, attribute=self.attribute))
        if self.type:
            entry = entries.GearEntry(
                name=self.name,
                type=self.type,
                rewards=self.qualities[:1],
                dormant=self.qualities[1:],
                banes=self.banes,
                famous=True,
                note=self.note,
            )
            new = Find(gear=replace(entries.read_gear(game, entry, ()), curse=curse))
        else:
            skills = entries.read_skills(tables, self.skills)
            new = Find(artefact=Artefact(name=self.name, skills=skills, known=False, note=self.note, curse=curse))
        new = _put_find(game, replace(new, found=old.found, greed=old.greed) if old else new, old)
        game.say(
            f"{'Found' if new.found else 'To be found'}: {new.name}. {capitalised(finds.secrets_of(tables, new.item))}."
        )


class RemoveFind(Action, tag="remove-find"):
    """Strike an item from the list of finds."""

    name: Name

    def apply(self, game: SecondGame) -> None:
        old = find(self.name, game.company.finds, "find")
        game.change_company(finds=swapped(game.company.finds, old))
        game.say(f"{old.name} is off the list of finds.")


def _hand_over(game: SecondGame, hero: Hero, item: Gear | Artefact) -> str:
    if isinstance(item, Gear):
        entries.require_wieldable(game, hero, item)
    return store_item(game, hero, "gear" if isinstance(item, Gear) else "artefacts", item)


class TakeFind(Attempt, tag="take-find"):
    """A hero takes a `find` onto their sheet. One that was found on an Eye calls for a Shadow test against Greed."""

    find: Name

    kinds = (RollKind.SHADOW_TEST,)
    notable = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        taken = find(self.find, game.company.finds, "find")
        game.change_company(finds=swapped(game.company.finds, taken))
        game.say(f"{hero.name} took {_hand_over(game, hero, taken.item)}.", hero)
        if taken.greed and (throw := self.test_against(game, game.tables.treasure.greed_source)):
            self.resist_shadow(game, throw, taken.greed)


class SetCurse(Action, tag="set-curse"):
    """Lay a `curse` on a hero's `item`, or with none lift it. Until it is `awake` it is a secret, and does nothing."""

    hero: Name
    item: Name
    curse: Label = ""
    attribute: Attribute | None = None
    awake: bool = False

    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        item = find(self.item, hero.cursable, f"war gear or artefact of {hero.name}'s")
        curse = entries.read_curse(game.tables, HeldCurse(id=self.curse, attribute=self.attribute, awake=self.awake))
        if curse == item.curse:
            return
        store_item(game, hero, "gear" if isinstance(item, Gear) else "artefacts", replace(item, curse=curse), item)
        whose = f"{hero.name}'s {item.name}"
        if item.curse and item.curse.awake and not (curse and curse.awake):
            game.say(f"The curse on {whose} troubles them no more.{news_of(game, hero)}", hero)
        if curse and curse.awake:
            named = game.tables.curses[curse.id]
            game.say(f"{whose} is cursed: {named.name}. {named.note}{news_of(game, hero)}", hero)
        else:
            sleeping = f"a curse that has not woken: {game.tables.curses[curse.id].name}" if curse else "no curse"
            game.say(f"{whose} bears {sleeping}.", hero, secret=True)


class CraftItem(HeroAction, tag="craft-item"):
    """Use a `power` that brings an item: an artefact with a `name` that blesses a `skill`, or an enchanted `quality`.

    The quality goes on an `item` of the hero's, or on a new weapon of some `type` with plain `rewards` to wake.
    One that depends on a bane needs the `banes` of its make.
    """

    power: Name
    name: Label = ""
    skill: Name | None = None
    quality: Name | None = None
    item: Name | None = None
    type: Name | None = None
    rewards: Names = ()
    banes: Names = ()

    usual_authority = Authority.CHOICE
    notable = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        held: HeldPower[Power] = using.find_power(game, hero, self.power, "use")
        if not (making := held.power.gives.making):
            raise Refusal(f"{held.name} brings no item.")
        if bool(self.skill) == bool(self.quality):
            raise Refusal("Give either the skill that an artefact blesses, or an enchanted quality.")
        using.require_usable(game, hero, held, Situation())
        using.pay(game, hero, held)
        hero = game.hero(hero.id)
        if self.skill:
            item = Artefact(name=self.name or held.name, skills=entries.read_skills(game.tables, (self.skill,)))
            game.say(
                f"{hero.name} has {_hand_over(game, hero, item)}, which {finds.secrets_of(game.tables, item)}.", hero
            )
        else:
            self._enchant(game, hero, making)
        promised = (each for each in game.company.reminders if (each.hero, each.name) != (hero.id, held.source.name))
        game.change_company(reminders=tuple(promised))

    def _entry(self, tables: Tables, quality: str, old: Gear | None) -> entries.GearEntry:
        if old:
            return entries.GearEntry(
                name=self.name or old.name,
                type=old.type,
                rewards=(*old.rewards, quality),
                dormant=old.dormant,
                banes=self.banes or old.banes,
            )
        key = find_key(self.type or "", tables.gear, "war gear")
        name = self.name or tables.gear[key].name
        return entries.GearEntry(name=name, type=key, rewards=(quality,), dormant=self.rewards, banes=self.banes)

    def _enchant(self, game: SecondGame, hero: Hero, making: Making) -> None:
        tables = game.tables
        quality = find_key(self.quality or "", enchantments_for(tables, making), "enchanted quality of that make")
        if not (self.type if making.new else self.item):
            raise Refusal("Give the type of the weapon." if making.new else "Give the item that is enchanted.")
        old = None if making.new else find_gear(hero, self.item or "")
        too_many = f"It can have {making.plain_qualities} plain qualities besides."
        is_plain = not any(tables.rewards[find_key(each, tables.rewards, "reward")].makes for each in self.rewards)
        game.require(is_plain and len(self.rewards) <= making.plain_qualities, Kind.NOT_ALLOWED, too_many)
        new = entries.read_gear(game, self._entry(tables, quality, old), (), old)
        is_fitting = set(making.on) & set(gear.type_of(tables, new).tags)
        game.require(is_fitting, Kind.NOT_ALLOWED, f"{new.name} is not the sort of thing that it can be worked into.")
        # Banes that an item had before are the Loremaster's doing.
        if not (old and old.banes and old.banes == new.banes):
            problem = unfit_banes(tables, making, new, quality)
            game.require(not problem, Kind.NOT_ALLOWED, problem)
        if old:
            store_item(
                game, hero, "gear", replace(old, name=new.name, rewards=new.rewards, banes=new.banes, famous=True), old
            )
        else:
            _hand_over(game, hero, new)
        game.say(f"{hero.name}'s {new.name} bears {tables.rewards[quality].name}.", hero)
