"""The last step: who the hero is, how they look, and what is still to do."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.company.shields import arms_of_hero
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import asking, card
from tor_desktop.sheet.cells import Across, Text, Tile, Wrap
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.creation.pieces import MEDIUM_TILE, labelled_card, lines
from tor_desktop.views.adventurers.creation.steps import LAST_STEP, SLOT, Step, StepWizard
from tor_desktop.views.adventurers.creation.wizard import AnyWizard
from tor_desktop.views.emblems import arms_fields, hero_emblem

_TRAITS = ("features", "specialities")


def looks_card(wizard: StepWizard[Any], hero: Adventurer) -> Card:
    game = wizard.before
    arms = arms_of_hero(game.tables, hero)
    shield = form("A shield", wizard.choices, *arms_fields(game.tables, arms, "arms."))
    portrait = form("A portrait", wizard.choices, Field("portrait", "Portrait", "picture", hero.portrait))
    emblem = hero_emblem(game.tables, hero, "huge", Ask(portrait if hero.portrait else shield, SLOT))
    ways = (
        asking("Shield…", shield, "plain", SLOT, icon="shield-half-full"),
        asking("Portrait…", portrait, "plain", SLOT, icon="image"),
    )
    rows: list[Row] = [(Across((emblem,), "centre"),), (Across(ways, "centre"),)]
    if alike := listed(each.name for each in game.heroes if arms_of_hero(game.tables, each) == arms):
        rows.append((Text(f"It is the same shield as that of {alike}.", "small", align="centre"),))
    return card("", rows)


def _who_card(wizard: AnyWizard, more: Sequence[Field]) -> Card:
    choices = wizard.choices
    builder = wizard.builder
    youngest, oldest = builder.usual_ages
    names = tuple(
        wizard.option(name, f"Name: {name}", name == choices.name, name=name) for name in builder.free_names()
    )
    stages = {"Young": youngest, "Grown": (youngest + oldest) // 2, "Seasoned": oldest}
    ages = (
        wizard.option(f"{label}, {age}", f"Age: {label}", age == choices.age, age=age) for label, age in stages.items()
    )
    others = (Field("player", "Player", value=choices.player), *more)
    rows: list[Row] = [
        (Text("Name"), wizard.input(Field("name", "Name", value=choices.name))),
        *([(Text("Ideas", "muted"), Wrap(names))] if names else []),
        (Text("Age"), Wrap((wizard.input(Field("age", "Age", "number", choices.age or None)), *ages))),
        *([(None, Text(remark, "warning"))] if (remark := builder.unusual_age()) else []),
        *((Text(field.label), wizard.explained_input(field)) for field in others),
    ]
    return replace(labelled_card("Who they are", rows), span=2)


def _trait_line(wizard: StepWizard[Any], name: str) -> str:
    return next((each.note for each in wizard.before.tables.trait_lines.values() if each.name == name), "")


def _trait_tile(wizard: AnyWizard, question: Question, key: str) -> Tile:
    return wizard.tile(question, key, (Text(key, "strong"), *lines("small", _trait_line(wizard, key))))


def _bands(wizard: AnyWizard, more: Sequence[Field]) -> Iterator[Band]:
    hero = wizard.builder.hero
    yield _who_card(wizard, more), looks_card(wizard, hero)
    if not wizard.has_culture:
        yield wizard.culture_first()
        return
    for field in _TRAITS:
        yield from wizard.tiles(field, MEDIUM_TILE, partial(_trait_tile, wizard))
    yield wizard.reader.skills_band(hero)
    yield wizard.reader.gear_band(hero)


def _side(wizard: AnyWizard) -> list[Card]:
    builder = wizard.builder
    review = wizard.review_card(*builder.left_behind())
    return [review, *wizard.hero_so_far()]


def naming_step(wizard: AnyWizard, *more: Field) -> Step:
    choices = wizard.choices
    blank = [what for what, given in (("name", choices.name), ("age", choices.age)) if not given]
    return Step(
        LAST_STEP,
        "Name",
        f"Meet {choices.name}" if choices.name else "Who are they?",
        "A name, a face and a nature, and they are ready for the road.",
        partial(_bands, wizard, more),
        partial(_side, wizard),
        [*blank, *wizard.owed(*_TRAITS)],
        f"{choices.name}, aged {choices.age}",
    )
