"""The creation wizard, for a new hero or an heir."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.second import mounts, traits
from tor_desktop.editions.second.actions.creation import AddCulture, CreateHero
from tor_desktop.editions.second.hero_builder import Choices, HeroBuilder, as_heirloom
from tor_desktop.editions.second.state import MOUNTS, Artefact, Gear, Mount, SecondGame
from tor_desktop.editions.second.tables import Culture
from tor_desktop.editions.second.views.creation_gear import gear_bands, unfilled_items
from tor_desktop.editions.second.views.hero_forms import short_culture_form
from tor_desktop.editions.second.views.summary import HeroSummary
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.game import Line
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.names import matches
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Button, Divider, Text, Tile, Wrap
from tor_desktop.sheet.commands import Ask, Shuffle
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Band
from tor_desktop.views.adventurers.creation.callings import calling_step
from tor_desktop.views.adventurers.creation.cultures import FolkFacts, culture_step
from tor_desktop.views.adventurers.creation.gear import gear_step
from tor_desktop.views.adventurers.creation.gifts import follow_up_band, gift_tile
from tor_desktop.views.adventurers.creation.naming import naming_step
from tor_desktop.views.adventurers.creation.pieces import (
    LARGE_TILE,
    MEDIUM_TILE,
    from_to,
    gallery,
    lines,
    named,
    rating_explained,
)
from tor_desktop.views.adventurers.creation.skills import skills_step
from tor_desktop.views.adventurers.creation.steps import SLOT, Step
from tor_desktop.views.adventurers.creation.wizard import FOLLOW_UPS, BuilderWizard, cleared
from tor_desktop.views.emblems import shield

ATTRIBUTES = "attributes"
_PROFICIENCIES = ("major_proficiency", "minor_proficiency")
_BEQUESTS = ("heirlooms", "mounts", "holdings")


def unlisted_cultures(game: SecondGame, *, in_brief: bool = False) -> Iterator[Tile]:
    """Those whose figures do not ship. Each leads to the form for them."""
    tables = game.tables
    for key, culture in tables.mounts.other_cultures.items():
        if not matches(culture.name, tables.cultures):
            arms = tables.heraldry.completed(culture.arms, Arms(), key)
            if in_brief:
                top = named(shield(tables, arms, "small"), f"{culture.name}…", style="strong")
            else:
                top = named(shield(tables, arms, "medium"), f"{culture.name}…", culture.blurb)
            foot = lines("small", "" if in_brief else "Click to type in their figures from your book, just once.")
            yield Tile(f"Culture: {culture.name}", (top,), Ask(short_culture_form(game, culture), at_once=True), foot)


def added_culture(game: SecondGame, taken: Iterable[Action]) -> str:
    names = (action.name for action in taken if isinstance(action, AddCulture))
    return next((key for name in names for key in matches(name, game.tables.cultures)), "")


class CreationWizard(BuilderWizard[SecondGame, HeroBuilder]):
    def fresh(self) -> Action:
        return CreateHero(heir_of=self.hero_id)

    def follow(self, choices: Choices, dice: Dice | None = None) -> HeroBuilder:
        return HeroBuilder(self.before, choices, dice)

    @property
    def reader(self) -> HeroSummary:
        return HeroSummary(self.before)

    def title(self) -> str:
        return f"The heir of {self.builder.forebear.name}" if self.builder.forebear else super().title()

    def try_out(self, slot: str, action: Action) -> list[Line]:
        return self.before.fork().run(action) if isinstance(action, AddCulture) else super().try_out(slot, action)

    def follow_up(self, taken: Iterable[Action]) -> None:
        if culture := added_culture(self.before, taken):
            self.put(SLOT, replace(self.choices, culture=culture))

    def shuffle(self, what: str, dice: Dice) -> None:
        if what == ATTRIBUTES:
            self.put(SLOT, replace(self.choices, attribute_set=dice.roll(len(self.builder.culture.attribute_sets))))
        else:
            super().shuffle(what, dice)

    def steps(self) -> list[Step]:
        tables = self.before.tables
        facts = {key: self._facts(culture) for key, culture in tables.cultures.items()}
        fighting = {"Combat proficiencies": tables.proficiencies}
        is_mounted = self.builder.hero.mounts and self.builder.culture.starting_mount
        mount = [Field("mount_name", "Mount", value=self.choices.mount_name, hint="Its name")] if is_mounted else []
        return [
            culture_step(self, facts, "attribute_set", unlisted_cultures(self.before)),
            self._attributes_step(),
            calling_step(self),
            skills_step(self, _PROFICIENCIES, lambda: [self.buttons(*_PROFICIENCIES)], fighting),
            gear_step(self, partial(gear_bands, self), unfilled_items(self)),
            self._gifts_step(),
            *([self._inheritance_step()] if self.questions(*_BEQUESTS) else []),
            naming_step(self, *mount),
        ]

    def _facts(self, culture: Culture) -> FolkFacts:
        tables = self.before.tables
        mount = tables.mounts.types.get(culture.starting_mount) if self.before.uses(MOUNTS) else None
        living = tables.living.get(culture.standard_of_living)
        means = dotted(living.name if living else "", f"Starting mount: {mount.name}" if mount else "")
        lists = {
            "Weapons": [ability_name(tables, key) for key in culture.proficiency_options],
            "Virtues to grow into": [tables.virtues[key].name for key in culture.virtues],
        }
        return FolkFacts(culture.attribute_sets, traits.cultural_traits(culture), means, lists)

    def _set_tile(self, question: Question, key: str) -> Tile:
        hero = self.hero_with(question, key)
        cells = (Text(f"On a roll of {key}", "column", align="centre"), self.reader.scores(hero), Divider())
        return self.tile(question, key, cells, [self.reader.vitals_in_a_line(hero)])

    def _bonus_tile(self, question: Question, key: str) -> Tile:
        before = self.follow(cleared(self.choices, question.field)).hero
        after = self.hero_with(question, key)
        title = f"{question.among[key].name} {from_to(getattr(before, key), getattr(after, key))}"
        return self.tile(question, key, [Text(title, "tile")], lines("small", *self.reader.changes(before, after)))

    def _attribute_bands(self) -> Iterator[Band]:
        for question in self.questions("attribute_set"):
            roll = Button("Roll a die for it", Shuffle(ATTRIBUTES), icon="dice-6")
            tiles = (self._set_tile(question, key) for key in question.options)
            yield (gallery(self.builder.culture.name, tiles, LARGE_TILE, roll),)
        if self.choices.attribute_set:
            yield from self.tiles("bonus_attribute", MEDIUM_TILE, self._bonus_tile)
        yield self.reader.skills_band(self.builder.hero)

    def _attributes_step(self) -> Step:
        hero = self.builder.hero
        scores = listed(f"{each.name} {getattr(hero, key)}" for key, each in self.before.tables.attributes.items())
        return Step(
            ATTRIBUTES,
            "Attributes",
            "What are they made of?",
            "A higher attribute gives a lower target number (TN), and so easier rolls.",
            self.once_cultured(self._attribute_bands),
            self.hero_so_far,
            self.owed("attribute_set", "bonus_attribute"),
            scores if self.choices.attribute_set else "",
        )

    def _gift_bands(self) -> Iterator[Band]:
        for field in ("virtue", "reward"):
            bare = self.follow(cleared(self.choices, field))
            yield from self.tiles(field, LARGE_TILE, partial(gift_tile, self, bare=bare))
            yield follow_up_band(self, field)
        if not self.questions("reward"):
            way = Wrap((self.way_to(next(step for step in self.steps() if step.key == "gear")),))
            yield (card("Reward", [note("A reward betters a piece of war gear, so choose that first."), (way,)]),)

    def _gifts_step(self) -> Step:
        return Step(
            "gifts",
            "Virtue and reward",
            "What sets them apart?",
            "Every hero starts with one virtue, and with one reward on a piece of war gear.",
            self.once_cultured(self._gift_bands),
            self.hero_so_far,
            self.owed("virtue", *FOLLOW_UPS["virtue"], "reward", *FOLLOW_UPS["reward"]),
            listed(self.answers("virtue", "reward")) if self.choices.reward else "",
        )

    def _about_bequest(self, thing: object) -> str:
        tables = self.before.tables
        match thing:
            case Gear():
                item = as_heirloom(thing)
                assert isinstance(item, Gear)
                return dotted(*self.reader.reward_names(item), self.reader.gear_figures(item, self.builder.hero))
            case Artefact() if thing.known:
                return f"Blesses {listed(ability_name(tables, key) for key in thing.skills)}"
            case Mount():
                return mounts.type_of(tables, thing).name
            case Holding():
                return rating_explained(thing.rating)
        return ""

    def _bequest_tile(self, question: Question, key: str) -> Tile:
        thing = question.among[key]
        return self.tile(question, key, [Text(thing.name, "tile")], lines("point", self._about_bequest(thing)))

    def _inheritance_bands(self) -> list[Band]:
        return [band for field in _BEQUESTS for band in self.tiles(field, MEDIUM_TILE, self._bequest_tile)]

    def _inheritance_step(self) -> Step:
        return Step(
            "inheritance",
            "Inheritance",
            "What is handed down?",
            "What the heir does not take stays on the old hero's sheet.",
            self._inheritance_bands,
            self.hero_so_far,
            settled=listed(self.answers(*_BEQUESTS)),
        )
