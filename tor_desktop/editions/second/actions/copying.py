"""Copying in a hero from an existing sheet."""

from typing import Annotated

from msgspec.structs import replace

from tor_desktop.editions.second import entries, figures, mounts, standing
from tor_desktop.editions.second.automatic import living_by_threshold
from tor_desktop.editions.second.entries import GearEntry, MountEntry
from tor_desktop.editions.second.state import (
    AS_TYPED,
    MOUNTS,
    SPENT,
    TREASURE_SPENDING,
    Artefact,
    Gear,
    Heir,
    HeldVirtue,
    Hero,
    SecondGame,
    UsefulItem,
    Wound,
)
from tor_desktop.editions.second.tables import Attribute, Trait
from tor_desktop.rules.adventurers.copying import Copy
from tor_desktop.rules.adventurers.corrections import require_within, usual_limits
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Names, Ranks, Score
from tor_desktop.rules.refusal import Refusal


def require_within_limits(game: SecondGame, hero: Hero, *typed: str) -> None:
    most_hope = figures.max_hope(game.tables, hero).total
    limits = usual_limits(game, hero, hero.pack_treasure + sum(mount.treasure for mount in hero.mounts))
    limits["shadow"] = ("Shadow", max(0, most_hope - hero.scars), "maximum Hope leaves room for")
    limits["scars"] = ("scars", max(0, most_hope - hero.shadow), "maximum Hope leaves room for")
    require_within(hero, typed, limits)


class AddHero(Copy, tag="add-hero"):
    """Copy in an existing hero, with no creation budget. Takes a hero of `show --json`; derived numbers are derived."""

    strength: Score = 0
    heart: Score = 0
    wits: Score = 0
    proficiencies: Ranks = {}
    prowess: Annotated[tuple[Attribute, ...], SHORT_LIST] = ()
    virtue_skills: Annotated[dict[Name, Names], SHORT_LIST] = {}
    own_virtues: Annotated[tuple[Trait, ...], SHORT_LIST] = ()
    gear: Annotated[tuple[Name | GearEntry, ...], SHORT_LIST] = ()
    useful_items: Annotated[tuple[UsefulItem, ...], SHORT_LIST] = ()
    artefacts: Annotated[tuple[Artefact, ...], SHORT_LIST] = ()
    mounts: Annotated[tuple[MountEntry, ...], SHORT_LIST] = ()
    scars: Count = 0
    fatigue: Count = 0
    wound: Wound | None = None
    skill_points: Count = 0
    adventure_points: Count = 0
    # Of a lifetime, spent or not.
    total_skill_points: Count = 0
    total_adventure_points: Count = 0
    title: Label = ""
    standing: Annotated[dict[Name, Name], SHORT_LIST] = {}
    standing_bought: Annotated[dict[Name, Count], SHORT_LIST] = {}
    heir: Heir | None = None
    # Derived; accepted so that a shown hero can be copied in, and reported where they differ.
    strength_tn: Count | None = None
    heart_tn: Count | None = None
    wits_tn: Count | None = None
    load: Count | None = None
    useful_item_slots: Count | None = None
    weary: bool | None = None

    def apply(self, game: SecondGame) -> None:
        hero = self._with_standing(game, self._with_belongings(game, self._bare(game)))
        if hero.heir:
            entries.require_possible_reserve(game, hero.heir.reserve)
        self.seat(game, hero)
        require_within_limits(game, game.hero(hero.id), "endurance", "hope", "shadow", "scars", "carried_treasure")
        join_open_phase(game, hero)

    def _bare(self, game: SecondGame) -> Hero:
        tables = game.tables
        culture = entries.read_culture(tables, self.culture)
        fields = self.stored_fields(game, tables.cultures[culture].standard_of_living, *AS_TYPED, "heir")
        fields |= {
            field: max(0, getattr(self, f"total_{points}") - getattr(self, points)) for points, field in SPENT.items()
        }
        hero = Hero(culture=culture, virtues=self._virtues(game), **fields)
        if self.standard_of_living is None and not game.uses(TREASURE_SPENDING):
            return replace(hero, standard_of_living=living_by_threshold(tables, hero))
        return hero

    def _virtues(self, game: SecondGame) -> tuple[HeldVirtue, ...]:
        tables = game.tables
        attributes = list(self.prowess)
        held = []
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
