"""The creation wizard of the first edition."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.first import gear, suiting, traits
from tor_desktop.editions.first.actions.creation import CreateHero
from tor_desktop.editions.first.hero_builder import Choices, HeroBuilder
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.editions.first.tables import Culture
from tor_desktop.editions.first.views.summary import HeroSummary
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.record import Named
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.sheet.cells import Across, Divider, Pips, Text, Tile
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Band
from tor_desktop.views.adventurers.creation.callings import calling_step
from tor_desktop.views.adventurers.creation.cultures import FolkFacts, culture_step
from tor_desktop.views.adventurers.creation.gear import gear_band, gear_step, gear_tile
from tor_desktop.views.adventurers.creation.gifts import follow_up_band, gift_tile
from tor_desktop.views.adventurers.creation.naming import naming_step
from tor_desktop.views.adventurers.creation.pieces import LARGE_TILE, figure, gallery, lines, strip
from tor_desktop.views.adventurers.creation.skills import skills_step
from tor_desktop.views.adventurers.creation.steps import Step
from tor_desktop.views.adventurers.creation.wizard import FOLLOW_UPS, BuilderWizard, cleared

_FAVOURED_ATTRIBUTES = ("best_attribute", "second_attribute")
# The gift that comes with each, if it starts as the higher.
_GIFTS = {"valour": "reward", "wisdom": "virtue"}


class CreationWizard(BuilderWizard[FirstGame, HeroBuilder]):
    def fresh(self) -> Action:
        return CreateHero()

    def follow(self, choices: Choices, dice: Dice | None = None) -> HeroBuilder:
        return HeroBuilder(self.before, choices, dice)

    @property
    def reader(self) -> HeroSummary:
        return HeroSummary(self.before)

    def steps(self) -> list[Step]:
        builder = self.builder
        tables = self.before.tables
        facts = {key: self._facts(culture) for key, culture in tables.cultures.items()}
        held = [key for key in tables.weapon_skills if builder.free_ranks[key]]
        new = [key for key in tables.weapon_skills if key not in held and builder.experience_prices(key)]
        fighting = {"Weapon skills": [*held, *new] if held else []}
        training = partial(self.tiles, "weapon_set", LARGE_TILE, self._weapons_tile)
        hint = "Experience from a hero who has left play"
        return [
            culture_step(self, facts, "background"),
            self._background_step(),
            calling_step(self),
            skills_step(self, ["weapon_set"], training, fighting),
            gear_step(self, self._gear_bands),
            self._gift_step(),
            naming_step(self, Field("heritage", "Heritage", "number", self.choices.heritage or None, hint=hint)),
        ]

    def _facts(self, culture: Culture) -> FolkFacts:
        tables = self.before.tables
        scores = [each.attributes for each in traits.backgrounds_of(tables, culture).values()]
        found: list[Named] = [tables.blessings[key] for key in culture.blessings]
        if too_large := listed((tables.gear[key].name.lower() for key in culture.forbidden_gear), "or"):
            found.append(Named(name="Short of stature", note=f"No {too_large}."))
        living = tables.living.get(culture.standard_of_living)
        weapons = (key for each in culture.weapon_sets for key, rank in each.ranks.items() if rank > 1)
        lists = {
            "Weapons": [ability_name(tables, key) for key in dict.fromkeys(weapons)],
            "Virtues to grow into": [tables.virtues[key].name for key in culture.virtues],
            "Rewards to win": [tables.rewards[key].name for key in culture.rewards],
        }
        return FolkFacts(scores, found, living.name if living else "", lists)

    def _background_tile(self, question: Question, key: str) -> Tile:
        tables = self.before.tables
        background = question.among[key]
        hero = self.hero_with(question, key)
        scores = strip(figure(getattr(hero, each), attribute.name) for each, attribute in tables.attributes.items())
        skill = f"Favours {ability_name(tables, background.skill)}, at rank {hero.skills.get(background.skill, 0)}"
        cells = (Text(background.name, "tile"), Text(skill, "point"), Text(", ".join(background.features), "small"))
        return self.tile(question, key, cells, (Divider(), scores, self.reader.vitals_in_a_line(hero)))

    def _blessing_tile(self, question: Question, key: str) -> Tile:
        blessing = question.among[key]
        return self.tile(question, key, (Text(blessing.name, "tile"), *lines("small", blessing.note)))

    def _background_bands(self) -> Iterator[Band]:
        for question in self.questions("background"):
            yield (gallery("", (self._background_tile(question, key) for key in question.options), LARGE_TILE),)
        yield self.buttons(*_FAVOURED_ATTRIBUTES)
        yield from self.tiles("blessing", LARGE_TILE, self._blessing_tile)
        yield self.reader.skills_band(self.builder.hero)

    def _background_step(self) -> Step:
        return Step(
            "background",
            "Background",
            "How did they grow up?",
            "A background gives attributes, a favoured skill, and features to pick from.",
            self.once_cultured(self._background_bands),
            self.hero_so_far,
            self.owed("background", *_FAVOURED_ATTRIBUTES, "blessing"),
            listed(self.answers("background")),
        )

    def _weapons_tile(self, question: Question, key: str) -> Tile:
        tables = self.before.tables
        weapons = self.builder.culture.weapon_sets[int(key) - 1]
        rows = (
            Across((Pips(rank), Text(ability_name(tables, each), mark="star" if each in weapons.favoured else "")))
            for each, rank in weapons.ranks.items()
        )
        is_broad = any(traits.is_cultural(tables, each) for each in weapons.ranks)
        foot = lines("small", "A skill in brackets covers every weapon of its kind." if is_broad else "")
        return self.tile(question, key, rows, foot)

    def _weapon_bands(self, question: Question) -> tuple[Band, Band]:
        """Those that the hero has learnt, best first, and the rest."""
        ranks = {key: gear.weapon_rank(self.before.tables, self.builder.hero, key) for key in question.among}
        learnt = sorted(filter(ranks.get, ranks), key=lambda key: -ranks[key])
        known = [gear_tile(self, question, key, f"Rolls {ranks[key]}d") for key in learnt]
        others = [gear_tile(self, question, key) for key in ranks if key not in learnt]
        return (
            gear_band(question, "Weapons they have learnt", known) if known else (),
            gear_band(question, "Other weapons", others, "only the Feat die is rolled") if others else (),
        )

    def _gear_bands(self) -> Iterator[Band]:
        weapons, *worn = (each for each in self.builder.questions if each.field == "gear")
        learnt, others = self._weapon_bands(weapons)
        yield learnt
        for question in worn:
            tiles = (gear_tile(self, question, key) for key in question.among)
            yield gear_band(question, capitalised(question.title), tiles)
        yield others

    def _gift_warning(self, field: str, key: str) -> str:
        tables = self.before.tables
        is_idle = field == "virtue" and not suiting.is_of_use(tables, self.builder.hero, tables.virtues[key])
        return "No use with this gear" if is_idle else ""

    def _gift_bands(self) -> Iterator[Band]:
        """Both sorts are shown, since to pick one is to pick which of Valour and Wisdom is the higher."""
        tables = self.before.tables
        for higher, field in _GIFTS.items():
            bare = self.follow(replace(cleared(self.choices, *_GIFTS.values()), higher=higher))
            question = next(each for each in bare.questions if each.field == field)
            tiles = [gift_tile(self, question, key, bare, self._gift_warning(field, key)) for key in question.options]
            lead = Text(f"{tables.stature[higher].name} starts at {tables.creation.higher_stature}", "muted")
            yield (gallery(f"A {question.title}", tiles, LARGE_TILE, lead=lead),) if tiles else ()
            yield follow_up_band(self, field)

    def _gift_step(self) -> Step:
        is_open = self.owed("higher", *_GIFTS.values())
        return Step(
            "gifts",
            "Reward or virtue",
            "What sets them apart?",
            "Take one of these: a reward for more Valour, or a virtue for more Wisdom.",
            self.once_cultured(self._gift_bands),
            self.hero_so_far,
            ["reward or virtue"] if is_open else self.owed(*FOLLOW_UPS["reward"], *FOLLOW_UPS["virtue"]),
            listed(self.answers(*_GIFTS.values())),
        )
