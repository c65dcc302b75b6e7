"""Gear, artefacts, useful items and virtues coming and going in the story."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries, figures, gear, traits
from tor_desktop.editions.second.actions.base import HeroAction, swapped
from tor_desktop.editions.second.state import Artefact, Gear, HeldVirtue, Hero, Names, SecondGame, UsefulItem
from tor_desktop.editions.second.tables import Attribute, Effects, Trait
from tor_desktop.rules.names import find, fold, numbered, unknown
from tor_desktop.rules.record import Count, Label, Name, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, listed

Belonging = Gear | Artefact | UsefulItem
_FIELDS = {Gear: "gear", Artefact: "artefacts", UsefulItem: "useful_items"}


def find_gear(hero: Hero, name: str) -> Gear:
    return find(name, hero.gear, f"war gear of {hero.name}'s")


def belongings_of(hero: Hero) -> list[Belonging]:
    return [*hero.gear, *hero.artefacts, *hero.useful_items]


def _find_belonging(hero: Hero, name: str) -> Belonging:
    return find(name, belongings_of(hero), f"item of {hero.name}'s")


def _store(game: SecondGame, hero: Hero, old: Belonging | None, new: Belonging) -> str:
    """Put a new item in the place of an old one, or else last. Returns the name that it goes by."""
    field = _FIELDS[type(new)]
    new = replace(new, name=numbered(new.name, (each for each in belongings_of(hero) if each is not old)))
    game.change(hero, **{field: swapped(getattr(hero, field), old, new) if old else (*getattr(hero, field), new)})
    return new.name


def remove_belonging(game: SecondGame, hero: Hero, item: Belonging) -> None:
    field = _FIELDS[type(item)]
    game.change(hero, **{field: swapped(getattr(hero, field), item)})


def add_useful_item(game: SecondGame, hero: Hero, item: UsefulItem, old: UsefulItem | None = None) -> str:
    slots = figures.useful_item_slots(game.tables, hero).total
    message = f"{hero.name} has room for {counted(slots, 'useful item')}, and has {len(hero.useful_items)}."
    game.require(old or len(hero.useful_items) < slots, Kind.NOT_ALLOWED, message)
    return _store(game, hero, old, item)


class SetGear(HeroAction):
    """Add a piece of war gear, or write one anew by naming it in `replaces`. Any figure given replaces its type's."""

    type: Name
    name: Label = ""
    replaces: Name | None = None
    rewards: Names = ()
    dormant: Names = ()
    famous: bool = False
    damage: Count | None = None
    injury: Count | None = None
    protection: Count | None = None
    parry: Count | None = None
    load: Count | None = None
    note: Remark = ""

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find_gear(hero, self.replaces) if self.replaces else None
        same = ("rewards", "dormant", "famous", "damage", "injury", "protection", "parry", "load", "note")
        entry = entries.GearEntry(
            name=self.name or self.type,
            type=self.type if self.name else None,
            dropped=bool(old and old.dropped),
            adjustments=old.adjustments if old else (),
            **{field: getattr(self, field) for field in same},
        )
        new = entries.read_gear(game, entry, ())
        if new == old:
            return
        if not old or old.type != new.type:
            entries.require_wieldable(game, hero, new)
        name = _store(game, hero, old, new)
        rewards = f" ({', '.join(gear.reward_names(game.tables, new.rewards))})" if new.rewards else ""
        game.say(
            f"{hero.name}'s {old.name} is now: {name}{rewards}."
            if old
            else f"{hero.name} has new gear: {name}{rewards}.",
            hero,
        )


class SetUsefulItem(HeroAction):
    """Add a useful item, or swap it for the one named in `replaces`."""

    name: Name
    skill: Label = ""
    replaces: Name | None = None

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.useful_items, f"useful item of {hero.name}'s") if self.replaces else None
        item = entries.read_useful_item(game.tables, UsefulItem(name=self.name, skill=self.skill), ())
        if item != old:
            name = add_useful_item(game, hero, item, old)
            use = f", for {traits.ability_name(game.tables, item.skill)}" if item.skill else ""
            game.say(f"{hero.name} has a useful item{f' in place of {old.name}' if old else ''}: {name}{use}.", hero)


class SetArtefact(HeroAction):
    """Add a marvellous artefact (one skill) or a wondrous item (two), or write anew the one named in `replaces`."""

    name: Name
    skills: Names = ()
    known: bool = True
    note: Remark = ""
    replaces: Name | None = None

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.artefacts, f"artefact of {hero.name}'s") if self.replaces else None
        typed = Artefact(
            name=self.name, skills=self.skills, known=self.known, note=self.note, dropped=bool(old and old.dropped)
        )
        item = entries.read_artefact(game.tables, typed, ())
        if item != old:
            name = _store(game, hero, old, item)
            skills = listed(traits.ability_name(game.tables, skill) for skill in item.skills)
            blessing = f"blessing {skills}" if item.known and skills else "its blessings unknown"
            game.say(f"{hero.name} has {name}, {blessing}.", hero)


class RemoveItem(HeroAction):
    """Strike a piece of gear, an artefact or a useful item from the sheet."""

    item: Name

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        item = _find_belonging(hero, self.item)
        remove_belonging(game, hero, item)
        game.say(f"{hero.name} no longer has {item.name}.", hero)


class DropItem(HeroAction):
    """Drop gear or an artefact, which then neither weighs nor helps. `dropped = false` takes it up again."""

    item: Name
    dropped: bool = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        item = _find_belonging(hero, self.item)
        if isinstance(item, UsefulItem):
            raise Refusal(f"{item.name} weighs nothing; remove it or give it away instead.")
        if item.dropped == self.dropped:
            game.impossible(
                Kind.ALREADY_DONE, f"{hero.name}'s {item.name} is {'already' if self.dropped else 'not'} dropped."
            )
        _store(game, hero, item, replace(item, dropped=self.dropped))
        load = figures.load(game.tables, game.hero(hero.id)).total
        game.say(f"{hero.name} {'dropped' if self.dropped else 'took up'} {item.name}; Load is {load}.", hero)


def hand_over(game: SecondGame, giver: Hero, taker: Hero, item: Belonging) -> None:
    remove_belonging(game, giver, item)
    if isinstance(item, UsefulItem):
        add_useful_item(game, taker, item)
        return
    if isinstance(item, Gear):
        entries.require_wieldable(game, taker, item)
    _store(game, taker, None, replace(item, dropped=False))


class GiveItem(HeroAction):
    """Hand gear, with its rewards, or any other item to a companion."""

    item: Name
    to: Name

    def apply(self, game: SecondGame) -> None:
        giver, taker = game.hero(self.hero), game.hero(self.to)
        item = _find_belonging(giver, self.item)
        if giver is taker:
            raise Refusal(f"{giver.name} already has {item.name}.")
        hand_over(game, giver, taker, item)
        game.say(f"{giver.name} gave {item.name} to {taker.name}.", giver, taker)


class AddVirtue(HeroAction):
    """Write a virtue on the sheet, without a rank of Wisdom."""

    virtue: Name
    attribute: Attribute | None = None
    skills: Names = ()

    def apply(self, game: SecondGame) -> None:
        _add_virtue(
            game, game.hero(self.hero), entries.read_virtue(game.tables, self.virtue, self.attribute, self.skills)
        )


class AddOwnVirtue(HeroAction):
    """Write a virtue of the group's own on the sheet, with any of the effects that the rule data can have."""

    name: Name
    note: Remark = ""
    effects: Effects = Effects()

    def apply(self, game: SecondGame) -> None:
        own = Trait(name=self.name, note=self.note, effects=self.effects)
        _add_virtue(game, game.hero(self.hero), HeldVirtue(id="", own=own))


def _add_virtue(game: SecondGame, hero: Hero, held: HeldVirtue) -> None:
    game.change(hero, virtues=(*hero.virtues, held))
    game.say(f"{hero.name} has the virtue {traits.virtue_title(game.tables, held)}.", hero)


class RemoveVirtue(HeroAction):
    """Strike a virtue from the sheet: the last of that name, unless its choices are given too, as "Prowess (Wits)"."""

    virtue: Name

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        titles = [traits.virtue_title(tables, held) for held in hero.virtues]
        for names in (titles, [traits.virtue_of(tables, held).name for held in hero.virtues]):
            if places := [place for place, name in enumerate(names) if fold(name) == fold(self.virtue)]:
                game.change(hero, virtues=hero.virtues[: places[-1]] + hero.virtues[places[-1] + 1 :])
                game.say(f"{hero.name} no longer has the virtue {titles[places[-1]]}.", hero)
                return
        raise unknown(self.virtue, titles, f"virtue of {hero.name}'s")
