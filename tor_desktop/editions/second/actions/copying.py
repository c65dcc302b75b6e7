"""Copying in a hero from an existing sheet."""

from typing import Annotated

from msgspec.structs import replace

from tor_desktop.editions.second import entries, figures, mounts, standing, traits
from tor_desktop.editions.second.automatic import living_by_threshold
from tor_desktop.editions.second.entries import GearEntry, MountEntry, Ranks
from tor_desktop.editions.second.state import (
    MOUNTS,
    TREASURE_SPENDING,
    Artefact,
    Gear,
    Heir,
    HeldVirtue,
    Hero,
    Names,
    SecondGame,
    UsefulItem,
    Wound,
)
from tor_desktop.editions.second.tables import Attribute, Rank, Score, Trait
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.members import next_hero_number, require_hero_name
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.holdings.ownership import HoldingEntry, copy_in_holding
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Prose
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Status
from tor_desktop.rules.words import dotted

_AS_TYPED = (
    *("name", "player", "status", "age", "strength", "heart", "wits", "valour", "wisdom", "features", "flaws"),
    *("shadow", "scars", "fatigue", "wound", "skill_points", "adventure_points", "treasure", "carried_treasure"),
    *("heir", "adjustments", "notes"),
)


def require_within_limits(game: SecondGame, hero: Hero, *typed: str) -> None:
    """Of the fields that were typed, none may pass the maximum that the rest of the sheet gives it."""
    most_hope = figures.max_hope(game.tables, hero).total
    laden = hero.pack_treasure + sum(mount.treasure for mount in hero.mounts)
    limits = {
        "endurance": ("Endurance", figures.max_endurance(game.tables, hero).total, "the maximum is"),
        "hope": ("Hope", most_hope, "the maximum is"),
        "shadow": ("Shadow", max(0, most_hope - hero.scars), "maximum Hope leaves room for"),
        "scars": ("scars", max(0, most_hope - hero.shadow), "maximum Hope leaves room for"),
        "carried_treasure": ("Treasure carried", hero.treasure - laden, "the Treasure at hand is"),
    }
    for field in typed:
        if field in limits and getattr(hero, field) > limits[field][1]:
            label, most, why = limits[field]
            raise Refusal(f"{hero.name} cannot have {getattr(hero, field)} {label}: {why} {most}.")


class AddHero(Action):
    """Copy in an existing hero, with no creation budget. Takes a hero of `show --json`; derived numbers are derived."""

    name: Name
    culture: Name
    calling: Label = ""
    player: Label = ""
    status: Status = "active"
    age: Count = 0
    standard_of_living: Name | None = None
    strength: Score = 0
    heart: Score = 0
    wits: Score = 0
    valour: Rank = 0
    wisdom: Rank = 0
    skills: Ranks = {}
    proficiencies: Ranks = {}
    favoured: Names = ()
    features: Names = ()
    flaws: Names = ()
    virtues: Names = ()
    prowess: Annotated[tuple[Attribute, ...], SHORT_LIST] = ()
    virtue_skills: Annotated[dict[Name, Names], SHORT_LIST] = {}
    own_virtues: Annotated[tuple[Trait, ...], SHORT_LIST] = ()
    gear: Annotated[tuple[Name | GearEntry, ...], SHORT_LIST] = ()
    useful_items: Annotated[tuple[UsefulItem, ...], SHORT_LIST] = ()
    artefacts: Annotated[tuple[Artefact, ...], SHORT_LIST] = ()
    mounts: Annotated[tuple[MountEntry, ...], SHORT_LIST] = ()
    holdings: Annotated[tuple[HoldingEntry, ...], SHORT_LIST] = ()
    endurance: Count | None = None
    hope: Count | None = None
    shadow: Count = 0
    scars: Count = 0
    fatigue: Count = 0
    wound: Wound | None = None
    skill_points: Count = 0
    adventure_points: Count = 0
    treasure: Count = 0
    carried_treasure: Count = 0
    standing: Annotated[dict[Name, Name], SHORT_LIST] = {}
    standing_bought: Annotated[dict[Name, Count], SHORT_LIST] = {}
    heir: Heir | None = None
    adjustments: Adjustments = ()
    notes: Prose = ""
    # Derived; accepted so that a shown hero can be copied in, and reported where they differ.
    max_endurance: Count | None = None
    max_hope: Count | None = None
    parry: Count | None = None
    strength_tn: Count | None = None
    heart_tn: Count | None = None
    wits_tn: Count | None = None
    load: Count | None = None
    useful_item_slots: Count | None = None
    weary: bool | None = None
    miserable: bool | None = None

    def apply(self, game: SecondGame) -> None:
        tables = game.tables
        require_hero_name(game, self.name)
        hero = self._with_standing(game, self._with_belongings(game, self._bare(game)))
        derived = figures.all_figures(tables, hero)
        for adjustment in hero.adjustments:
            if adjustment.figure not in derived:
                raise Refusal(f"An adjustment's figure is one of {', '.join(derived)}, not {adjustment.figure}.")
        endurance = derived["max_endurance"].total if self.endurance is None else self.endurance
        hero = replace(hero, endurance=endurance, hope=derived["max_hope"].total if self.hope is None else self.hope)
        require_within_limits(game, hero, "endurance", "hope", "shadow", "scars", "carried_treasure")
        game.put(hero)
        for holding in self.holdings:
            copy_in_holding(game, hero, holding)
        who = dotted(traits.culture_of(tables, hero).name, traits.calling_of(tables, hero).name if hero.calling else "")
        game.say(f"{hero.name} joined the company ({who}).", hero)
        for key, figure in derived.items():
            if getattr(self, key, None) not in (None, figure.total):
                game.say(f"{hero.name}'s {figure.name} is {figure.total} by the rules, not {getattr(self, key)}.", hero)
        join_open_phase(game, hero)

    def _bare(self, game: SecondGame) -> Hero:
        tables = game.tables
        culture = entries.read_culture(tables, self.culture)
        living = self.standard_of_living or tables.cultures[culture].standard_of_living
        hero = Hero(
            id=game.new_id(),
            number=next_hero_number(game),
            culture=culture,
            calling=self.calling and find_key(self.calling, tables.callings, "calling"),
            standard_of_living=find_key(living, tables.living, "Standard of Living"),
            skills=entries.read_ranks(tables, self.skills, "skills"),
            proficiencies=entries.read_ranks(tables, self.proficiencies, "proficiencies"),
            virtues=self._virtues(game),
            **{field: getattr(self, field) for field in _AS_TYPED},
        )
        by_virtues = traits.favoured_by_virtues(tables, hero)
        hero = replace(
            hero, favoured=tuple(f for f in entries.read_favoured(tables, self.favoured) if f not in by_virtues)
        )
        if self.standard_of_living is None and not game.uses(TREASURE_SPENDING):
            return replace(hero, standard_of_living=living_by_threshold(tables, hero))
        return hero

    def _virtues(self, game: SecondGame) -> tuple[HeldVirtue, ...]:
        tables, attributes, held = game.tables, list(self.prowess), []
        chosen = {find_key(name, tables.virtues, "virtue"): list(skills) for name, skills in self.virtue_skills.items()}
        for key in (find_key(name, tables.virtues, "virtue") for name in self.virtues):
            virtue = tables.virtues[key]
            if virtue.effects.chosen_target_number and not attributes:
                raise Refusal(
                    f"{self.name}: “prowess” must name an attribute for each time that {virtue.name} is held."
                )
            attribute = attributes.pop(0) if virtue.effects.chosen_target_number else None
            skills = chosen.get(key, [])
            held.append(entries.read_virtue(tables, key, attribute, tuple(skills[: virtue.skill_choices])))
            del skills[: virtue.skill_choices]
        if attributes or any(chosen.values()):
            raise Refusal(f"{self.name}: “prowess” or “virtue_skills” has more choices than “virtues” has use for.")
        return (*held, *(HeldVirtue(id="", own=own) for own in self.own_virtues))

    def _with_belongings(self, game: SecondGame, hero: Hero) -> Hero:
        tables = game.tables
        for typed in self.gear:
            entry = GearEntry(name=typed) if isinstance(typed, str) else typed
            hero = replace(hero, gear=(*hero.gear, entries.read_gear(game, entry, hero.gear)))
        for item in self.useful_items:
            kept = hero.useful_items
            hero = replace(hero, useful_items=(*kept, entries.read_useful_item(tables, item, kept)))
        for artefact in self.artefacts:
            beside: tuple[Artefact | Gear, ...] = (*hero.artefacts, *hero.gear)
            hero = replace(hero, artefacts=(*hero.artefacts, entries.read_artefact(tables, artefact, beside)))
        if self.mounts and not game.uses(MOUNTS):
            raise Refusal(f"{self.name} has mounts, but this campaign does not use the {MOUNTS} module.")
        for mount in self.mounts:
            hero = replace(hero, mounts=(*hero.mounts, entries.read_mount(tables, mount, hero.mounts)))
        if sum(mount.treasure for mount in mounts.stabled(game, hero)) > hero.treasure:
            raise Refusal(f"{self.name}'s mounts carry more than the {hero.treasure} Treasure that {self.name} has.")
        return hero

    def _with_standing(self, game: SecondGame, hero: Hero) -> Hero:
        for typed, level in self.standing.items():
            level_id = find_key(level, game.tables.standing.levels, "level of Standing")
            hero = replace(hero, standing=hero.standing | {standing.folk_key(game, hero, typed): level_id})
        for typed, steps in self.standing_bought.items():
            folk = standing.folk_key(game, hero, typed)
            levels = hero.standing | {folk: standing.level_id(game.tables, hero, folk)}
            hero = replace(hero, standing=levels, standing_bought=hero.standing_bought | {folk: steps})
        return hero
