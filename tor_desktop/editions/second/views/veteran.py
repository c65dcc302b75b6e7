"""Copying in a hero of the second edition."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.second import figures, gear, standing, traits
from tor_desktop.editions.second.actions.copying import AddHero
from tor_desktop.editions.second.actions.creation import AddCulture
from tor_desktop.editions.second.entries import GearEntry, MountEntry
from tor_desktop.editions.second.finds import possible_banes
from tor_desktop.editions.second.state import (
    MOUNTS,
    OWN_FIGURES,
    Artefact,
    Gear,
    HeldVirtue,
    SecondGame,
    UsefulItem,
    Wound,
)
from tor_desktop.editions.second.tables import Trait
from tor_desktop.editions.second.views.creation import added_culture, unlisted_cultures
from tor_desktop.editions.second.views.summary import HeroSummary
from tor_desktop.editions.second.views.veteran_cards import curses_band, heir_card
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.game import Line
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import asking, captioned, card, menu
from tor_desktop.sheet.cells import Across, Button, Cell, Text, Tile, Wrap
from tor_desktop.sheet.forms import Field, form, options_of
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.creation.copying import BLANK, CopyingWizard
from tor_desktop.views.adventurers.creation.copying_lists import list_card, virtue_bands, virtue_offer
from tor_desktop.views.adventurers.creation.copying_steps import copying_steps
from tor_desktop.views.adventurers.creation.pieces import labelled_card
from tor_desktop.views.adventurers.creation.steps import SLOT, Step


def _as_typed(virtues: Sequence[HeldVirtue]) -> dict[str, Any]:
    """The fields of add-hero that give a hero these virtues of the rule data."""
    skills: dict[str, tuple[str, ...]] = {}
    for held in virtues:
        skills[held.id] = (*skills.get(held.id, ()), *held.skills)
    return {
        "virtues": tuple(held.id for held in virtues),
        "prowess": tuple(held.attribute for held in virtues if held.attribute),
        "virtue_skills": {key: chosen for key, chosen in skills.items() if chosen},
    }


class VeteranWizard(CopyingWizard[SecondGame]):
    limited = (*CopyingWizard.limited, "scars")

    def fresh(self) -> Action:
        return AddHero(name=BLANK, culture=BLANK, valour=1, wisdom=1)

    @property
    def reader(self) -> HeroSummary:
        return HeroSummary(self.before)

    def steps(self) -> list[Step]:
        return copying_steps(self)

    def other_cultures(self) -> Iterable[Cell]:
        return unlisted_cultures(self.before, in_brief=True)

    def try_out(self, slot: str, action: Action) -> list[Line]:
        return self.before.fork().run(action) if isinstance(action, AddCulture) else super().try_out(slot, action)

    def follow_up(self, taken: Iterable[Action]) -> None:
        if culture := added_culture(self.before, taken):
            self.put(SLOT, replace(self.choices, **self.with_culture(culture)))

    def attribute_bands(self) -> Iterator[Band]:
        attributes = self.before.tables.attributes
        now = tuple(getattr(self.choices, key) for key in attributes)
        buttons = []
        for scores in traits.culture_of(self.before.tables, self.hero).attribute_sets:
            label = " / ".join(map(str, scores))
            fields = dict(zip(map(str, attributes), scores, strict=True))
            buttons.append(self.option(label, f"Attributes: {label}", scores == now, **fields))
        yield (card("", [(Wrap((Text("The culture's attributes", "muted"), *buttons)),)]),) if buttons else ()

    def beside_attribute(self, attribute: str) -> tuple[Cell, ...]:
        is_typed = getattr(self.choices, attribute)
        return (Text(self.reader.beside_attribute(self.hero, attribute) if is_typed else "", "strong"),)

    def gear_entry(self, type_id: str) -> GearEntry:
        return GearEntry(name=self.before.tables.gear[type_id].name, type=type_id)

    def gear_groups(self) -> Mapping[str, Iterable[str]]:
        tables = self.before.tables
        groups: dict[str, list[str]] = {}
        for key, kind in tables.gear.items():
            if "weapon" not in kind.tags:
                title = "Defences"
            elif "ranged" in kind.tags:
                title = "Missiles"
            else:
                title = "Weapons"
            groups.setdefault(title, []).append(key)
        return groups

    def rewards_for(self, place: int) -> Iterable[str]:
        tables = self.before.tables
        item = self.hero.gear[place]
        plain = (key for key, reward in tables.rewards.items() if not reward.makes)
        return [key for key in plain if not gear.misfit(tables, item, key, item.rewards)]

    def _quality_fields(self, entry: GearEntry, item: Gear) -> tuple[Field, ...]:
        tables = self.before.tables
        fitting = options_of(
            {key: each for key, each in tables.rewards.items() if not gear.misfit(tables, item, key, ())}
        )
        return (
            Field("rewards", "Qualities awake" if item.famous else "Rewards", "ordered", entry.rewards, fitting),
            Field("dormant", "Qualities still to wake", "ordered", entry.dormant, fitting),
            Field("banes", "Bane of", "ordered", entry.banes, options_of(possible_banes(tables))),
        )

    def gear_fields(self, place: int) -> Iterable[Field]:
        entry = self.choices.gear[place]
        item = self.hero.gear[place]
        kind = gear.type_of(self.before.tables, item)
        own = (key for key in OWN_FIGURES if getattr(kind, key) or key == "load")
        return (
            *self._quality_fields(entry, item),
            *(Field(key, f"Its own {gear.FIGURE_NAMES[key]}", "number", getattr(entry, key)) for key in own),
        )

    def _famous_offer(self, type_id: str) -> Button:
        kind = self.before.tables.gear[type_id].name
        blank = GearEntry(name="", type=type_id, famous=True)
        qualities = self._quality_fields(blank, Gear(name=kind, type=type_id, famous=True))
        fields = (Field("name", "Name", required=True), *qualities)
        return self.entry_button(kind, "gear", len(self.choices.gear), blank, fields, f"A famous {kind.lower()}")

    def special_gear(self) -> tuple[Button, ...]:
        """The kind comes first, so that only the qualities that fit it are offered."""
        return (menu("Add a famous item…", map(self._famous_offer, self.before.tables.gear), "link"),)

    def item_bands(self) -> Iterator[Band]:
        tables = self.before.tables

        def item_fields(item: UsefulItem) -> tuple[Field, ...]:
            skills = options_of(tables.skills, "No skill yet")
            return Field("name", "Item", value=item.name), Field("skill", "Helps with", "choice", item.skill, skills)

        def artefact_fields(item: Artefact) -> tuple[Field, ...]:
            blesses = Field("skills", "Blesses", "ordered", item.skills, options_of(tables.skills))
            return Field("name", "Name", value=item.name), blesses, Field("note", "Note", value=item.note)

        def helps(item: UsefulItem) -> tuple[str, str]:
            return item.name, item.skill and ability_name(tables, item.skill)

        def blesses(item: Artefact) -> tuple[str, str]:
            return item.name, listed(ability_name(tables, key) for key in item.skills)

        yield (
            list_card(self, "useful_items", ("Useful items", "an item"), UsefulItem(name=""), item_fields, helps),
            list_card(self, "artefacts", ("Artefacts", "an artefact"), Artefact(name=""), artefact_fields, blesses),
        )
        yield curses_band(self)

    def _virtue_offer(self, key: str, held: list[HeldVirtue]) -> Tile:
        tables = self.before.tables
        virtue = tables.virtues[key]
        more = _as_typed([*held, HeldVirtue(id=key)])
        if virtue.effects.chosen_target_number:
            ways = (
                self.setting(each.name, **_as_typed([*held, HeldVirtue(id=key, attribute=attribute)]))
                for attribute, each in tables.attributes.items()
            )
            button = menu(f"{virtue.name}…", ways, "small")
        elif virtue.skill_choices:
            earlier = more["virtue_skills"].get(key, ())
            skills = Field(f"virtue_skills.{key}", "Skills", "several", earlier, options_of(tables.skills))
            asked = form(virtue.name, replace(self.choices, **more), skills, verb="Add", note=virtue.note)
            button = asking(f"{virtue.name}…", asked, "small", SLOT)
        else:
            button = self.setting(virtue.name, "small", **more)
        return virtue_offer(button, virtue, is_spent=not virtue.ordinary and any(each.id == key for each in held))

    def virtue_bands(self) -> Iterable[Band]:
        tables = self.before.tables
        held = [each for each in self.hero.virtues if not each.own]
        cultural = traits.culture_of(tables, self.hero).virtues
        offers = (
            self._virtue_offer(key, held) for key, each in tables.virtues.items() if each.ordinary or key in cultural
        )
        rows: list[Row] = []
        for place, each in enumerate(held):
            title = traits.virtue_title(tables, each)
            removal = self.setting("Remove", "link", f"Remove {title}", **_as_typed(held[:place] + held[place + 1 :]))
            rows.append((captioned(Text(title, "strong"), traits.virtue_of(tables, each).note), Across((removal,))))
        return virtue_bands(self, offers, rows, Trait(name=""))

    def known_features(self) -> Iterable[str]:
        tables = self.before.tables
        return traits.culture_of(tables, self.hero).features or tables.features

    def _mounts_card(self) -> Card:
        rules = self.before.tables.mounts
        trainable = {key: each for key, each in rules.qualities.items() if each.can_be_trained}

        def fields(mount: MountEntry) -> tuple[Field, ...]:
            return (
                Field("type", "Kind", "choice", mount.type, options_of(rules.types)),
                Field("name", "Name", value=mount.name or "", hint="If it has one"),
                Field("trained", "Trained to be", "several", mount.trained, options_of(trainable)),
            )

        def about(mount: MountEntry) -> tuple[str, str]:
            kind = rules.types[mount.type].name if mount.type in rules.types else mount.type
            return (mount.name, kind) if mount.name else (kind, "")

        usual = traits.culture_of(self.before.tables, self.hero).starting_mount or next(iter(rules.types), "")
        return list_card(self, "mounts", ("Mounts", "a mount"), MountEntry(type=usual), fields, about)

    def _standing_card(self) -> Card:
        tables = self.before.tables
        hero = self.hero
        levels = options_of(tables.standing.levels)
        rows: list[Row] = [(Text("Title"), self.input(Field("title", "Title", value=self.choices.title)))]
        for folk in standing.folk_of(tables, hero):
            name = folk_name(tables, folk)
            level = Field(
                f"standing.{folk}", f"Standing with {name}", "choice", standing.level_id(tables, hero, folk), levels
            )
            rows.append((Text(name), self.input(level)))
        others = (
            self.setting(each.name, standing=self.choices.standing | {key: tables.standing.other_folk})
            for key, each in tables.cultures.items()
            if key not in standing.folk_of(tables, hero)
        )
        return labelled_card("Standing", rows, menu("Add a folk…", others, "link"))

    def wealth_bands(self) -> Iterator[Band]:
        mounts = [self._mounts_card()] if self.before.uses(MOUNTS) else []
        yield self._standing_card(), *mounts, heir_card(self)

    def shadow_hint(self) -> str:
        taint = figures.shadow_from_curses(self.before.tables, self.hero)
        return f"without the {taint} that a curse adds" if taint else ""

    def condition_fields(self) -> Iterable[Field]:
        return self.number("scars", "Scars", "of the Shadow"), self.number("fatigue", "Fatigue", "from travel")

    def condition_rows(self) -> list[Row]:
        wound = self.choices.wound
        toggle = self.option("Wounded", "Wounded", bool(wound), wound=None if wound else Wound())
        cells: list[Cell] = [toggle]
        if wound:
            cells.append(self.explained_input(Field("wound.days", "Days", "number", wound.days, hint="days to mend")))
        return [(Text("Wound"), Across(tuple(cells))), self._poison_row()]

    def _poison_row(self) -> Row:
        buttons = []
        for grade, harm in self.before.tables.harm_grades.items():
            is_chosen = grade == self.choices.poison
            buttons.append(self.option(harm.name, f"Poison: {grade}", is_chosen, poison=None if is_chosen else grade))
        return Text("Poison"), Wrap(tuple(buttons))

    def points_fields(self) -> Iterable[Field]:
        return (
            self.number("skill_points", "Skill points", "unspent"),
            self.number("adventure_points", "Adventure points", "unspent"),
            self.number("total_skill_points", "Skill points ever", "if known"),
            self.number("total_adventure_points", "Adventure points ever", "if known"),
        )
