"""Gear, artefacts, useful items and virtues coming and going in the story."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries, figures, gear, traits
from tor_desktop.editions.second.state import Artefact, Gear, HeldVirtue, Hero, SecondGame, UsefulItem
from tor_desktop.editions.second.tables import Attribute, Effects, Trait
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.belongings import store_item, write_gear, write_virtue
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.names import find
from tor_desktop.rules.record import Count, Label, Name, Names, Remark
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import counted, listed


def find_gear(hero: Hero, name: str) -> Gear:
    return find(name, hero.gear, f"war gear of {hero.name}'s")


def require_room_for_item(game: SecondGame, hero: Hero) -> None:
    slots = figures.useful_item_slots(game.tables, hero).total
    message = f"{hero.name} has room for {counted(slots, 'useful item')}, and has {len(hero.useful_items)}."
    game.require(len(hero.useful_items) < slots, Kind.NOT_ALLOWED, message)


def add_useful_item(game: SecondGame, hero: Hero, item: UsefulItem, old: UsefulItem | None = None) -> str:
    if old is None:
        require_room_for_item(game, hero)
    return store_item(game, hero, "useful_items", item, old)


class SetGear(HeroAction, tag="set-gear"):
    """Add a piece of war gear, or write one anew by naming it in `replaces`. Any figure given replaces its type's."""

    type: Name
    name: Label = ""
    replaces: Name | None = None
    rewards: Names = ()
    dormant: Names = ()
    famous: bool = False
    banes: Names = ()
    damage: Count | None = None
    injury: Count | None = None
    protection: Count | None = None
    parry: Count | None = None
    load: Count | None = None
    note: Remark = ""

    edits_the_sheet = True

    def authority(self) -> Authority:
        return Authority.GRANT if self.famous or self.dormant else Authority.SHEET

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find_gear(hero, self.replaces) if self.replaces else None
        same = ("rewards", "dormant", "famous", "banes", "damage", "injury", "protection", "parry", "load", "note")
        entry = entries.GearEntry(
            name=self.name or self.type,
            type=self.type if self.name else None,
            **{field: getattr(self, field) for field in same},
        )
        new = replace(entries.read_gear(game, entry, (), old), curse=old.curse if old else None)
        if not old or old.type != new.type:
            entries.require_wieldable(game, hero, new)
        write_gear(game, hero, new, old, gear.reward_names(game.tables, new.rewards))


class SetUsefulItem(HeroAction, tag="set-useful-item"):
    """Add a useful item, or swap it for the one named in `replaces`."""

    name: Name
    skill: Label = ""
    replaces: Name | None = None

    usual_authority = Authority.CHOICE
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.useful_items, f"useful item of {hero.name}'s") if self.replaces else None
        item = entries.read_useful_item(game.tables, UsefulItem(name=self.name, skill=self.skill), ())
        if item != old:
            name = add_useful_item(game, hero, item, old)
            use = f", for {ability_name(game.tables, item.skill)}" if item.skill else ""
            game.say(f"{hero.name} has a useful item{f' in place of {old.name}' if old else ''}: {name}{use}.", hero)


class SetArtefact(HeroAction, tag="set-artefact"):
    """Add a marvellous artefact (one skill) or a wondrous item (two), or write anew the one named in `replaces`."""

    name: Name
    skills: Names = ()
    known: bool = True
    note: Remark = ""
    replaces: Name | None = None
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.artefacts, f"artefact of {hero.name}'s") if self.replaces else None
        typed = Artefact(
            name=self.name, skills=self.skills, known=self.known, note=self.note, dropped=bool(old and old.dropped)
        )
        item = replace(entries.read_artefact(game.tables, typed, ()), curse=old.curse if old else None)
        if item != old:
            name = store_item(game, hero, "artefacts", item, old)
            skills = listed(ability_name(game.tables, skill) for skill in item.skills)
            blessing = f"blessing {skills}" if item.known and skills else "its blessings unknown"
            game.say(f"{hero.name} has {name}, {blessing}.", hero, topics=(item.topic(),))


class AddVirtue(HeroAction, tag="add-virtue"):
    """Write a virtue on the sheet, without a rank of Wisdom."""

    virtue: Name
    attribute: Attribute | None = None
    skills: Names = ()
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        held = entries.read_virtue(game.tables, self.virtue, self.attribute, self.skills)
        entries.require_virtue_fits(game, hero, held)
        write_virtue(game, hero, held, traits.virtue_title(game.tables, held))


class AddOwnVirtue(HeroAction, tag="add-own-virtue"):
    """Write a virtue of the group's own on the sheet, with any of the effects that the rule data can have."""

    name: Name
    note: Remark = ""
    effects: Effects = Effects()
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: SecondGame) -> None:
        own = Trait(name=self.name, note=self.note, effects=self.effects)
        write_virtue(game, game.hero(self.hero), HeldVirtue(id="", own=own), self.name)
