"""The step in which a calling and the favoured skills are chosen."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tor_desktop.rules.adventurers import companions
from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.cells import Across, Cell, Icon, Pips, Text, Tile
from tor_desktop.sheet.pages import Band
from tor_desktop.views.adventurers.creation.cultures import is_or_are
from tor_desktop.views.adventurers.creation.pieces import LARGE_TILE, SMALL_TILE, from_to, gallery, lines, named
from tor_desktop.views.adventurers.creation.steps import Step
from tor_desktop.views.adventurers.creation.wizard import AnyWizard

_ICONS = {
    "captain": "flag-variant",
    "leader": "flag-variant",
    "champion": "sword-cross",
    "slayer": "sword-cross",
    "messenger": "bugle",
    "wanderer": "compass-rose",
    "scholar": "book-open-variant",
    "treasure-hunter": "treasure-chest",
    "warden": "shield-moon",
}
_FAVOURING = ("culture_skill", "calling_skills", "heritage")


def _calling_tile(wizard: AnyWizard, question: Question, key: str) -> Tile:
    game = wizard.before
    calling = game.tables.callings[key]
    hero = wizard.builder.hero
    skills = (
        ability_name(game.tables, skill) + (f"\u00a0{hero.skills.get(skill, 0)}" if hero.culture else "")
        for skill in calling.skills
    )
    cells: list[Cell] = [
        named(Icon(_ICONS.get(key, "star-four-points"), "medium"), calling.name, calling.blurb),
        *lines("point", ", ".join(skills)),
        *lines("small", ": ".join(filter(None, (calling.feature, calling.feature_note)))),
        *lines("small", calling.shadow_path and f"Shadow path: {calling.shadow_path}"),
    ]
    fellows = companions.of_calling(game, key)
    if fellows:
        foot = [Text(f"{is_or_are(fellows)} of this calling", "small")]
    else:
        foot = [Text("New to the company", "small", mark="done")] if game.heroes else []
    return wizard.tile(question, key, cells, foot)


def _skill_tile(wizard: AnyWizard, question: Question, key: str) -> Tile:
    """For a skill that would become favoured."""
    hero = wizard.builder.hero
    reader = wizard.reader
    cells = [Text(question.among[key].name, "strong", mark="star" if key in question.chosen else "")]
    foot: list[Across | Text] = [Across((Pips(wizard.builder.rank(key)),))]
    if reader.has_attributes(hero):
        plain = reader.odds(replace(hero, favoured=()), key)
        favoured = reader.odds(replace(hero, favoured=(key,)), key)
        foot.append(Text(f"Succeeds {from_to(plain, favoured)}", "small"))
    return wizard.tile(question, key, cells, foot)


def _bands(wizard: AnyWizard) -> Iterator[Band]:
    for question in wizard.questions("calling"):
        yield (gallery("", (_calling_tile(wizard, question, key) for key in question.options), LARGE_TILE),)
    yield wizard.buttons("speciality")
    if wizard.builder.hero.culture:
        for field in _FAVOURING:
            yield from wizard.tiles(field, SMALL_TILE, partial(_skill_tile, wizard))
    yield wizard.reader.skills_band(wizard.builder.hero)


def calling_step(wizard: AnyWizard) -> Step:
    favoured = listed(wizard.answers(*_FAVOURING))
    return Step(
        "calling",
        "Calling",
        "What calls them to the road?",
        "A calling brings favoured skills, a feature, and a path into Shadow.",
        partial(_bands, wizard),
        wizard.hero_so_far,
        wizard.owed("calling", *_FAVOURING, "speciality"),
        favoured and dotted(*wizard.answers("calling"), f"favours {favoured}"),
    )
