"""War gear and useful items for a new hero."""

from collections.abc import Iterator

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.hero_builder import HeroBuilder
from tor_desktop.editions.second.state import SecondGame, UsefulItem
from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.words import capitalised, counted
from tor_desktop.sheet.building import asking, card, menu, note
from tor_desktop.sheet.cells import Band, Card, Cell, Row, Text, Wrap
from tor_desktop.sheet.forms import Field, form, options_of
from tor_desktop.views.adventurers.creation.gear import gear_band, gear_tile
from tor_desktop.views.adventurers.creation.pieces import from_to, odds
from tor_desktop.views.adventurers.creation.steps import SLOT
from tor_desktop.views.adventurers.creation.wizard import BuilderWizard

Creation = BuilderWizard[SecondGame, HeroBuilder]

_IDEAS_SHOWN = 6


def _heading(wizard: Creation, question: Question) -> tuple[str, str]:
    """A title, and for weapons what is rolled for them."""
    tables = wizard.before.tables
    hero = wizard.builder.hero
    kind = next(iter(question.among.values()))
    if "weapon" not in kind.tags:
        return capitalised(question.title), ""
    if kind.proficiency not in tables.proficiencies:
        return "Brawling", f"rolls {figures.brawling(tables, hero).total}d · take one, or none"
    name = tables.proficiencies[kind.proficiency].name
    rank = wizard.builder.rank(kind.proficiency)
    return name, f"rolls {rank}d · take one" if rank else "no rank"


def _order(wizard: Creation, question: Question) -> tuple[bool, int, bool]:
    """The hero's best weapons come first, and those that they have not learnt last."""
    kind = next(iter(question.among.values()))
    return not question.options, -wizard.builder.hero.proficiencies.get(kind.proficiency, 0), "weapon" in kind.tags


def _room_for_items(wizard: Creation) -> int:
    hero = wizard.builder.hero
    return figures.useful_item_slots(wizard.before.tables, hero).total - len(hero.useful_items)


def unfilled_items(wizard: Creation) -> str:
    room = _room_for_items(wizard)
    return f"There is room for {counted(room, 'more useful item')}." if room > 0 and wizard.builder.hero.culture else ""


def _help_from(wizard: Creation, skill: str) -> str:
    if not skill:
        return ""
    rank = wizard.builder.rank(skill)
    without, aided = (odds(wizard.reader.chance(wizard.builder.hero, skill, each)) for each in (rank, rank + 1))
    return f"{wizard.before.tables.skills[skill].name} {from_to(without, aided)}"


def _more_items(wizard: Creation) -> list[Row]:
    tables = wizard.before.tables
    items = wizard.builder.hero.useful_items
    helped = {item.skill for item in items}

    def adding(name: str, skill: str) -> tuple[UsefulItem, ...]:
        return *items, UsefulItem(name=name, skill=skill)

    skills = [key for key, skill in tables.skills.items() if skill.items and key not in helped]
    best = sorted(skills, key=lambda key: -wizard.builder.rank(key))[:_IDEAS_SHOWN]
    ideas: list[Cell] = []
    for key in best:
        name = tables.skills[key].items[0]
        label = f"{name} ({tables.skills[key].name})"
        ideas.append(wizard.setting(label, "pick", f"Useful item: {name}", useful_items=adding(name, key)))
    others = (
        menu(skill.name, (wizard.setting(name, useful_items=adding(name, key)) for name in skill.items))
        for key, skill in tables.skills.items()
        if skill.items
    )
    fields = (
        Field(f"useful_items.{len(items)}.name", "Item"),
        Field(
            f"useful_items.{len(items)}.skill", "Helps with", "choice", "", options_of(tables.skills, "No skill yet")
        ),
    )
    own = form("A useful item", replace(wizard.choices, useful_items=adding("", "")), *fields)
    ideas += [menu("More ideas…", others), asking("Your own…", own, "plain", SLOT)]
    return [note("Each adds a die to one skill, outside combat. These suit your best skills."), (Wrap(tuple(ideas)),)]


def _items_card(wizard: Creation) -> Card:
    items = wizard.builder.hero.useful_items
    room = _room_for_items(wizard)
    rows: list[Row] = [
        (
            Text(item.name, "strong"),
            Text(_help_from(wizard, item.skill), "muted"),
            wizard.setting("Remove", "link", f"Remove {item.name}", useful_items=items[:place] + items[place + 1 :]),
        )
        for place, item in enumerate(items)
    ]
    count = Text(f"{len(items)} of {len(items) + room}", "muted")
    offers = _more_items(wizard) if room > 0 else []
    return card("Useful items", [*offers, *rows], count, empty="This Standard of Living brings none.")


def gear_bands(wizard: Creation) -> Iterator[Band]:
    asked = sorted(
        (each for each in wizard.builder.questions if each.field == "gear"), key=lambda each: _order(wizard, each)
    )

    def band(question: Question) -> Band:
        title, remark = _heading(wizard, question)
        return gear_band(question, title, (gear_tile(wizard, question, key) for key in question.among), remark)

    yield from (band(each) for each in asked if each.options)
    yield (_items_card(wizard),)
    yield from (band(each) for each in asked if not each.options)
