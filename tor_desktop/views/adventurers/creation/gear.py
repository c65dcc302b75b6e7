"""The step in which war gear is compared."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from tor_desktop.rules.adventurers import arming
from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Cell, Text, Tile
from tor_desktop.sheet.pages import Band
from tor_desktop.views.adventurers.creation.pieces import MEDIUM_TILE, gallery, lines
from tor_desktop.views.adventurers.creation.steps import Step
from tor_desktop.views.adventurers.creation.wizard import AnyWizard, how_many


def _weight(wizard: AnyWizard, question: Question, key: str) -> Text:
    """What the hero would bear in all."""
    reader = wizard.reader
    hero = wizard.hero_with(question, key)
    found = reader.figures(hero)
    burden = found[reader.burden]
    endurance = found["max_endurance"].total
    if not reader.has_attributes(hero):
        return Text(f"{burden.name} {burden.total} in all", "small")
    if burden.total >= endurance:
        return Text(f"Weary at once: {burden.total} of {endurance}", "warning")
    return Text(f"{burden.name} in all: {burden.total} of {endurance}", "small")


def _warning(wizard: AnyWizard, question: Question, key: str) -> str:
    builder = wizard.builder
    if key in question.chosen and all(item.type != key for item in builder.hero.gear):
        return "Your reward takes its place"
    if builder.use_of(key) == "shield" and arming.leaves_no_arm_for_a_shield(builder.uses_on(builder.hero)):
        return "Your weapons need both hands"
    return ""


def gear_tile(wizard: AnyWizard, question: Question, key: str, *remarks: str) -> Tile:
    kind = question.among[key]
    figures = wizard.reader.gear_figures(wizard.reader.plain_item(key), wizard.builder.hero)
    blurb = lines("small", kind.blurb or capitalised(kind.note))
    if key not in question.options:
        refusal = wizard.builder.why_not(key)
        greyed = wizard.tile(question, key, (Text(kind.name, "muted"), *blurb), lines("small", figures, refusal))
        return replace(greyed, command=None, refusal=refusal)
    cells = (Text(kind.name, "tile"), *blurb)
    foot = (*lines("point", figures), *lines("small", *remarks), _weight(wizard, question, key))
    return wizard.tile(question, key, cells, (*lines("warning", _warning(wizard, question, key)), *foot))


def gear_band(question: Question, title: str, tiles: Iterable[Cell], remark: str = "") -> Band:
    lead = Text(remark, "muted") if remark else how_many(question)
    return (gallery(title, tiles, MEDIUM_TILE, lead=lead),)


def _company_band(wizard: AnyWizard) -> Band:
    gaps = arming.company_lacks([wizard.builder.uses_on(hero) for hero in wizard.before.heroes])
    return (card("", [note(gaps[0])], bare=True),) if gaps else ()


def _amiss(wizard: AnyWizard) -> str:
    uses = wizard.builder.uses_on(wizard.builder.hero)
    if not wizard.has_culture:
        return ""
    if not arming.is_armed(uses):
        return "No weapon is chosen."
    if "shield" in uses and arming.leaves_no_arm_for_a_shield(uses):
        return "The shield cannot be used with any of these weapons."
    return ""


def gear_step(wizard: AnyWizard, bands: Callable[[], Iterator[Band]], spare: str = "") -> Step:
    hero = wizard.builder.hero
    burden = wizard.reader.figures(hero)[wizard.reader.burden].name
    return Step(
        "gear",
        "Gear",
        "What do they carry?",
        f"It is free, but it weighs: they are Weary once Endurance falls to {burden}.",
        wizard.once_cultured(lambda: [_company_band(wizard), *bands()]),
        wizard.hero_so_far,
        ["war gear"] if hero.culture and not hero.gear and wizard.builder.needs_gear else [],
        listed(item.name for item in hero.gear),
        " ".join(filter(None, (_amiss(wizard), spare))),
    )
