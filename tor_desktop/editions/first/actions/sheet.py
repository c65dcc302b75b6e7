"""Copying in a hero, and writing on the sheet directly."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from tor_desktop.editions.first import gear, traits, virtues
from tor_desktop.editions.first.state import AS_TYPED, FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.tables import Effects, Tables, Trait, Wound
from tor_desktop.editions.first.virtues import require_wieldable
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.belongings import write_gear, write_virtue
from tor_desktop.rules.adventurers.copying import Copy
from tor_desktop.rules.adventurers.corrections import Correction, require_within, usual_limits
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.names import find, find_key, numbered, with_held
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Named, Names, Rank, Ranks, Record, Remark, Score
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import WarGear

Bonuses = Annotated[dict[Name, Score], SHORT_LIST]
Figures = Annotated[dict[Name, Count], SHORT_LIST]


class GearEntry(Record):
    """`type` is needed for an item with a name of its own. `figures` replace those of the type."""

    name: Name
    type: Name | None = None
    rewards: Names = ()
    dropped: bool = False
    figures: Figures = {}
    note: Remark = ""
    adjustments: Adjustments = ()


def _read_gear(game: FirstGame, entry: GearEntry, beside: tuple[WarGear, ...], old: WarGear | None = None) -> WarGear:
    tables = game.tables
    held = (old.type, *old.rewards) if old else ()
    type_id = find_key(entry.type or entry.name, with_held(tables.gear, *held), "war gear")
    names = {key: Named(name=name) for key, name in gear.FIGURE_NAMES.items()}
    item = WarGear(
        name=numbered(entry.name if entry.type else tables.gear[type_id].name, beside),
        type=type_id,
        dropped=entry.dropped,
        own={find_key(name, names, "figure of gear"): value for name, value in entry.figures.items()},
        note=entry.note,
        adjustments=entry.adjustments,
    )
    for key in (find_key(reward, with_held(tables.rewards, *held), "reward") for reward in entry.rewards):
        problem = gear.misfit(tables, item, key)
        game.require(not problem, Kind.NOT_ALLOWED, problem)
        item = replace(item, rewards=(*item.rewards, key))
    return item


def _read_bonuses(tables: Tables, typed: dict[str, int]) -> dict[str, int]:
    return {find_key(name, tables.attributes, "attribute"): bonus for name, bonus in typed.items()}


def _read_marks(tables: Tables, typed: dict[str, int]) -> dict[str, int]:
    if max(typed.values(), default=0) > len(tables.marks.needs):
        raise Refusal(f"A skill group holds at most {len(tables.marks.needs)} marks.")
    return {find_key(name, tables.groups, "skill group"): count for name, count in typed.items()}


class AddHero(Copy, tag="add-hero"):
    """Copy in an existing hero, with no creation budget. A virtue's choice goes in brackets: "Gifted (Body)"."""

    background: Label = ""
    blessing: Label = ""
    body: Score = 0
    heart: Score = 0
    wits: Score = 0
    favoured_bonus: Bonuses = {}
    weapon_skills: Ranks = {}
    specialities: Names = ()
    talents: Names = ()
    own_virtues: Annotated[tuple[Trait, ...], SHORT_LIST] = ()
    gear: Annotated[tuple[Name | GearEntry, ...], SHORT_LIST] = ()
    experience: Count = 0
    total_experience: Count = 0
    advancement_points: Count = 0
    marks: Figures = {}
    permanent_shadow: Count = 0
    travel_fatigue: Count = 0
    weary: bool = False
    wound: Wound = "none"
    standing: Rank = 0
    titles: Names = ()
    honoured_by: Names = ()
    marked_skills: Names = ()
    courage: Count = 0
    # Derived.
    fatigue: Count | None = None

    def apply(self, game: FirstGame) -> None:
        tables = game.tables
        key = find_key(self.culture, tables.cultures, "culture")
        culture = tables.cultures[key]
        owned = tuple[WarGear, ...]()
        for typed in self.gear:
            owned += (_read_gear(game, GearEntry(name=typed) if isinstance(typed, str) else typed, owned),)
        hero = Hero(
            culture=key,
            background=self.background
            and find_key(self.background, traits.backgrounds_of(tables, culture), "background"),
            blessing=self.blessing
            and find_key(self.blessing, {each: tables.blessings[each] for each in culture.blessings}, "blessing"),
            favoured_bonus=_read_bonuses(tables, self.favoured_bonus),
            marks=_read_marks(tables, self.marks),
            honoured_by=keys_of(self.honoured_by, tables.cultures, "culture"),
            virtues=self._virtues(tables),
            gear=owned,
            **self.stored_fields(game, culture.standard_of_living, *AS_TYPED, "weary"),
        )
        self.seat(game, hero)
        require_within(game.hero(hero.id), ("endurance", "hope", "carried_treasure"), usual_limits(game, hero))
        join_open_phase(game, hero)

    def _virtues(self, tables: Tables) -> tuple[HeldVirtue, ...]:
        """`talents` names those of the virtues that were gained by Exercise your Talent."""
        held = [virtues.read_virtue(tables, typed) for typed in self.virtues]
        for talent in (virtues.read_virtue(tables, typed) for typed in self.talents):
            if talent not in held:
                raise Refusal(f"{self.name}'s talent {traits.virtue_title(tables, talent)} is not among their virtues.")
            held[len(held) - 1 - held[::-1].index(talent)] = replace(talent, talent=True)
        return (*held, *(HeldVirtue(id="", own=own) for own in self.own_virtues))


class EditHero(Correction, tag="edit-hero"):
    """Correct any field of a sheet. Tables change only the entries named; lists are replaced whole."""

    background: Label | None = None
    blessing: Label | None = None
    body: Score | None = None
    heart: Score | None = None
    wits: Score | None = None
    favoured_bonus: Bonuses = {}
    weapon_skills: Ranks = {}
    specialities: Names | None = None
    experience: Count | None = None
    total_experience: Count | None = None
    advancement_points: Count | None = None
    marks: Figures = {}
    marked_skills: Names | None = None
    permanent_shadow: Count | None = None
    travel_fatigue: Count | None = None
    weary: bool | None = None
    wound: Wound | None = None
    standing: Rank | None = None
    titles: Names | None = None
    honoured_by: Names | None = None
    courage: Count | None = None

    def apply(self, game: FirstGame) -> None:
        tables = game.tables
        old = game.hero(self.hero)
        cultures = with_held(tables.cultures, old.culture)
        culture = cultures.get(find_key(self.culture, cultures, "culture") if self.culture else old.culture)
        listed_in: dict[str, Mapping[str, Named]] = {
            "background": traits.backgrounds_of(tables, culture) if culture else {},
            "blessing": {key: tables.blessings[key] for key in culture.blessings} if culture else {},
        }
        entries = {
            "favoured_bonus": _read_bonuses(tables, self.favoured_bonus),
            "marks": _read_marks(tables, self.marks),
        }
        givers = self.honoured_by and keys_of(self.honoured_by, cultures, "culture")
        fields = replace(self, honoured_by=givers).write(game, listed_in, entries)
        hero = game.hero(old.id)
        require_within(hero, fields, usual_limits(game, hero))
        if self.weary is False and hero.endurance <= (fatigue := game.hooks.figures(game, hero)["fatigue"].total):
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is Weary while Endurance is at or under Fatigue {fatigue}.")


class SetGear(HeroAction, tag="set-gear"):
    """Add a piece of gear, or write one anew by naming it in `replaces`. `figures` replace those of its type."""

    type: Name
    name: Label = ""
    replaces: Name | None = None
    rewards: Names = ()
    figures: Figures = {}
    note: Remark = ""

    edits_the_sheet = True

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        old = find(self.replaces, hero.gear, f"gear of {hero.name}'s") if self.replaces else None
        entry = GearEntry(
            name=self.name or self.type,
            type=self.type if self.name else None,
            rewards=self.rewards,
            figures=self.figures,
        )
        new = replace(_read_gear(game, entry, (), old), note=self.note)
        if not old or old.type != new.type:
            require_wieldable(game, hero, new)
        write_gear(game, hero, new, old, (reward.name for reward in gear.rewards_on(game.tables, new)))


class AddVirtue(HeroAction, tag="add-virtue"):
    """Write a virtue on the sheet, without a rank of Wisdom or anything that comes with earning it."""

    virtue: Name
    choice: Label = ""
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        held = virtues.read_virtue(game.tables, self.virtue, self.choice)
        problem = virtues.virtue_misfit(game.tables, hero, held)
        game.require(not problem, Kind.NOT_ALLOWED, problem)
        write_virtue(game, hero, held, traits.virtue_title(game.tables, held))


class AddOwnVirtue(HeroAction, tag="add-own-virtue"):
    """Write a virtue of the group's own on the sheet, with any of the effects that the rule data can have."""

    name: Name
    note: Remark = ""
    effects: Effects = Effects()
    usual_authority = Authority.GRANT
    edits_the_sheet = True

    def apply(self, game: FirstGame) -> None:
        held = HeldVirtue(id="", own=Trait(name=self.name, note=self.note, effects=self.effects))
        write_virtue(game, game.hero(self.hero), held, self.name)
