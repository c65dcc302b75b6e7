"""Copying in a hero of the first edition."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.actions.sheet import AddHero, GearEntry
from tor_desktop.editions.first.hero_builder import weapon_set_name
from tor_desktop.editions.first.state import COURAGE, FirstGame, HeldVirtue
from tor_desktop.editions.first.tables import Culture, Trait, WeaponSet
from tor_desktop.editions.first.views.forms import open_virtues
from tor_desktop.editions.first.views.summary import HeroSummary
from tor_desktop.rules.action import Action
from tor_desktop.rules.record import swapped
from tor_desktop.sheet.building import captioned, menu
from tor_desktop.sheet.cells import Across, Button, Cell, Text, Tile, Wrap
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.sheet.pages import Band, Row
from tor_desktop.views.adventurers.creation.copying import BLANK, CopyingWizard
from tor_desktop.views.adventurers.creation.copying_lists import virtue_bands, virtue_offer
from tor_desktop.views.adventurers.creation.copying_steps import copying_steps, fields_card, words_card
from tor_desktop.views.adventurers.creation.pieces import labelled_card
from tor_desktop.views.adventurers.creation.steps import Step

_WOUNDS = (("none", "None"), ("untreated", "Untreated"), ("treated", "Treated"))


def _written(held: HeldVirtue) -> str:
    choices = ", ".join(filter(None, (held.choice, *held.lessons)))
    return f"{held.id} ({choices})" if choices else held.id


def _as_typed(virtues: Sequence[HeldVirtue]) -> dict[str, Any]:
    """The fields of add-hero that give a hero these virtues of the rule data."""
    return {
        "virtues": tuple(map(_written, virtues)),
        "talents": tuple(_written(each) for each in virtues if each.talent),
    }


class VeteranWizard(CopyingWizard[FirstGame]):
    def fresh(self) -> Action:
        return AddHero(name=BLANK, culture=BLANK, valour=1, wisdom=1)

    @property
    def reader(self) -> HeroSummary:
        return HeroSummary(self.before)

    @property
    def culture(self) -> Culture:
        return traits.culture_of(self.before.tables, self.hero)

    def steps(self) -> list[Step]:
        return copying_steps(self)

    def with_culture(self, key: str) -> dict[str, Any]:
        if key == self.choices.culture:
            return {}
        old = self.culture.favoured_options if self.has_culture else ()
        options = self.before.tables.cultures[key].favoured_options
        favoured = self._favouring(old, options if len(options) == 1 else ())
        return super().with_culture(key) | {"background": "", "blessing": "", "favoured": favoured}

    def _favouring(self, old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
        kept = (key for key in self.choices.favoured if key not in old)
        return tuple(dict.fromkeys(filter(None, (*kept, *new))))

    def _weapon_set(self, weapons: WeaponSet) -> Button:
        tables = self.before.tables
        label = weapon_set_name(tables, weapons)
        favoured = self._favouring(list(tables.weapon_skills), weapons.favoured)
        is_chosen = self.choices.weapon_skills == weapons.ranks
        return self.option(label, f"Weapon skills: {label}", is_chosen, weapon_skills=weapons.ranks, favoured=favoured)

    def attribute_bands(self) -> Iterator[Band]:
        tables = self.before.tables
        choices = self.choices
        backgrounds = traits.backgrounds_of(tables, self.culture)
        old = [backgrounds[choices.background].skill] if choices.background in backgrounds else []
        buttons = tuple(
            self.option(
                each.name,
                f"Background: {each.name}",
                key == choices.background,
                background=key,
                favoured=self._favouring(old, [each.skill]),
                **dict(zip(tables.attributes, each.attributes, strict=True)),
            )
            for key, each in backgrounds.items()
        )
        rows: list[Row] = [(Text("Background", "muted"), Wrap(buttons))] if buttons else []
        if sets := tuple(map(self._weapon_set, self.culture.weapon_sets)):
            rows.append((Text("Began with", "muted"), Wrap(sets)))
        if len(self.culture.blessings) > 1:
            names = {key: tables.blessings[key].name for key in self.culture.blessings}
            held = choices.blessing or self.culture.blessings[0]
            ways = (self.option(name, f"Blessing: {name}", key == held, blessing=key) for key, name in names.items())
            rows.append((Text("Blessing", "muted"), Wrap(tuple(ways))))
        yield (labelled_card("", rows),) if rows else ()

    def beside_attribute(self, attribute: str) -> tuple[Cell, ...]:
        name = self.before.tables.attributes[attribute].name
        bonus = self.choices.favoured_bonus.get(attribute, 0)
        amounts = sorted({0, bonus, *self.before.tables.creation.favoured_bonuses})
        ways = (
            self.setting(f"+{each}", favoured_bonus=self.choices.favoured_bonus | {attribute: each}) for each in amounts
        )
        return (menu(f"Favoured +{bonus}…", ways, "link", name=f"Favoured {name}"),)

    def unfilled_ranks(self) -> list[str]:
        has_bonuses = any(self.choices.favoured_bonus.values())
        return super().unfilled_ranks() + ([] if has_bonuses else ["No attribute has its favoured bonus yet."])

    def gear_entry(self, type_id: str) -> GearEntry:
        return GearEntry(name=self.before.tables.gear[type_id].name, type=type_id)

    def gear_groups(self) -> Mapping[str, Iterable[str]]:
        kinds = self.before.tables.gear
        weapons = [key for key, kind in kinds.items() if "weapon" in kind.tags]
        return {"Weapons": weapons, "The rest": [key for key in kinds if key not in weapons]}

    def rewards_for(self, place: int) -> Iterable[str]:
        tables = self.before.tables
        usual = (key for key, each in tables.rewards.items() if each.quality or key in self.culture.rewards)
        return [key for key in usual if not gear.misfit(tables, self.hero.gear[place], key)]

    def gear_fields(self, place: int) -> Iterable[Field]:
        tables = self.before.tables
        entry = self.choices.gear[place]
        rewards = {key: each for key, each in tables.rewards.items() if gear.suits(tables, each, entry.type)}
        kind = gear.type_of(tables, self.hero.gear[place])
        own = (key for key in gear.FIGURE_NAMES if getattr(kind, key) or key == "encumbrance")
        return (
            Field("rewards", "Rewards", "ordered", entry.rewards, options_of(rewards)),
            *(
                Field(f"figures.{key}", f"Its own {gear.FIGURE_NAMES[key]}", "number", entry.figures.get(key))
                for key in own
            ),
        )

    def _virtue_offer(self, key: str, held: list[HeldVirtue]) -> Tile:
        tables = self.before.tables
        virtue = tables.virtues[key]
        if virtue.choice:
            ways = (
                self.setting(each.name, **_as_typed([*held, HeldVirtue(id=key, choice=choice)]))
                for choice, each in traits.choices_for(tables, self.hero, key).items()
            )
            button = menu(f"{virtue.name}…", ways, "small")
        else:
            button = self.setting(virtue.name, "small", **_as_typed([*held, HeldVirtue(id=key)]))
        return virtue_offer(button, virtue, is_spent=not virtue.mastery and any(each.id == key for each in held))

    def _virtue_row(self, virtue: HeldVirtue, held: list[HeldVirtue]) -> Row:
        tables = self.before.tables
        title = traits.virtue_title(tables, virtue)
        known = tables.virtues[virtue.id]

        def instead(label: str, *new: HeldVirtue) -> Button:
            return self.setting(label, **_as_typed(swapped(held, virtue, *new)))

        unlearnt = (each for each in known.lessons if each not in (virtue.choice, *virtue.lessons))
        more = [instead(f"Has learnt {each}", replace(virtue, lessons=(*virtue.lessons, each))) for each in unlearnt]
        origin = "Earned by Wisdom" if virtue.talent else "Gained as a talent, not by Wisdom"
        more.append(instead(origin, replace(virtue, talent=not virtue.talent)))
        ways = (
            menu("More…", more, "link", name=f"More on {title}"),
            replace(instead("Remove"), name=f"Remove {title}"),
        )
        return captioned(Text(title, "strong"), known.note, "A talent." if virtue.talent else ""), Across(ways)

    def virtue_bands(self) -> Iterable[Band]:
        held = [each for each in self.hero.virtues if not each.own]
        offers = (self._virtue_offer(key, held) for key in open_virtues(self.before.tables, self.hero))
        return virtue_bands(self, offers, (self._virtue_row(each, held) for each in held), Trait(name=""))

    def known_features(self) -> Iterable[str]:
        backgrounds = traits.backgrounds_of(self.before.tables, self.culture)
        if background := backgrounds.get(self.choices.background):
            return background.features
        return sorted({feature for each in backgrounds.values() for feature in each.features})

    def trait_cards(self) -> Band:
        return (words_card(self, "Specialities", "specialities", "Speciality", self.culture.specialities),)

    def wealth_bands(self) -> Iterator[Band]:
        fields = (
            Field("standing", "Standing", "rank", self.choices.standing),
            Field("titles", "Titles", "words", self.choices.titles, hint="With commas between"),
        )
        yield (fields_card(self, "Standing", fields),)

    def condition_fields(self) -> Iterable[Field]:
        return (
            self.number("permanent_shadow", "Permanent Shadow"),
            self.number("travel_fatigue", "Fatigue", "from travel alone"),
            Field("wound", "Wound", "choice", self.choices.wound, _WOUNDS),
        )

    def condition_rows(self) -> list[Row]:
        weary = self.choices.weary
        poisoned = bool(self.choices.poison)
        toggles = (
            self.option("Weary", "Weary", weary, weary=not weary),
            self.option("Poisoned", "Poisoned", poisoned, poison=None if poisoned else "moderate"),
        )
        return [(Text("Conditions"), Wrap(toggles))]

    def points_fields(self) -> Iterable[Field]:
        return (
            self.number("experience", "Experience", "unspent"),
            self.number("total_experience", "Total Experience"),
            self.number("advancement_points", "Advancement points"),
            *([self.number("courage", "Courage")] if self.before.uses(COURAGE) else []),
            *(
                Field(f"marks.{key}", group.name, "number", self.choices.marks.get(key, 0), hint="marks")
                for key, group in self.before.tables.groups.items()
            ),
        )
