"""War gear and useful items for a new hero."""

from collections.abc import Iterator

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.hero_builder import HeroBuilder
from tor_desktop.editions.second.state import SecondGame, UsefulItem
from tor_desktop.rules.adventurers.interview import Question
from tor_desktop.rules.words import capitalised, counted
from tor_desktop.sheet.building import asking, card, menu, note
from tor_desktop.sheet.cells import Button, Cell, Text, Wrap
from tor_desktop.sheet.forms import Field, form, options_of
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.creation.gear import gear_band, gear_tile
from tor_desktop.views.adventurers.creation.pieces import from_to, odds
from tor_desktop.views.adventurers.creation.steps import SLOT
from tor_desktop.views.adventurers.creation.wizard import BuilderWizard

Creation = BuilderWizard[SecondGame, HeroBuilder]

_IDEAS_SHOWN = 6
# So few that they share a line.
_EXTRAS = frozenset({"helm", "shield"})


def _heading(wizard: Creation, question: Question) -> tuple[str, str]:
    """A title, and for weapons what is rolled for them."""
    tables = wizard.before.tables
    kind = next(iter(question.among.values()))
    if "weapon" not in kind.tags:
        return capitalised(question.title), ""
    if kind.proficiency not in tables.proficiencies:
        return "Brawling", "to be picked up in play"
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
    ranks = (rank, rank + wizard.before.tables.rolls.item_dice)
    without, aided = (odds(wizard.reader.chance(wizard.builder.hero, skill, each)) for each in ranks)
    return f"{wizard.before.tables.skills[skill].name} {from_to(without, aided)}"


def _idea(wizard: Creation, skill: str) -> Button:
    """The first for that skill. A second click puts it back."""
    ability = wizard.before.tables.skills[skill]
    items = wizard.builder.hero.useful_items
    idea = UsefulItem(name=ability.items[0], skill=skill)
    others = tuple(item for item in items if item != idea)
    label = f"{idea.name} ({ability.name})"
    is_chosen = idea in items
    then = others if is_chosen else (*items, idea)
    button = wizard.option(label, f"Useful item: {idea.name}", is_chosen, useful_items=then)
    return button if is_chosen else _if_there_is_room(wizard, button)


def _if_there_is_room(wizard: Creation, button: Button) -> Button:
    if _room_for_items(wizard) > 0:
        return button
    return replace(button, command=None, refusal="There is no room for another useful item.")


def _offers(wizard: Creation) -> list[Row]:
    tables = wizard.before.tables
    items = wizard.builder.hero.useful_items

    def adding(name: str, skill: str) -> tuple[UsefulItem, ...]:
        return *items, UsefulItem(name=name, skill=skill)

    skills = {key: skill for key, skill in tables.skills.items() if skill.items}
    best = sorted(skills, key=lambda key: -wizard.builder.rank(key))[:_IDEAS_SHOWN]
    others = (
        menu(skill.name, (wizard.setting(name, useful_items=adding(name, key)) for name in skill.items))
        for key, skill in skills.items()
    )
    helps = options_of(tables.skills, "No skill yet")
    fields = (
        Field(f"useful_items.{len(items)}.name", "Item"),
        Field(f"useful_items.{len(items)}.skill", "Helps with", "choice", "", helps),
    )
    own = form("A useful item", replace(wizard.choices, useful_items=adding("", "")), *fields)
    more = (menu("More ideas…", others), asking("Your own…", own, "plain", SLOT))
    buttons = (*(_idea(wizard, key) for key in best), *(_if_there_is_room(wizard, each) for each in more))
    return [note("Each helps with one skill, outside combat. These suit your best skills."), (Wrap(buttons),)]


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
    offers = _offers(wizard) if items or room else []
    return card("Useful items", [*offers, *rows], count, empty="This Standard of Living brings none.")


def _tiles(wizard: Creation, *questions: Question) -> list[Cell]:
    return [gear_tile(wizard, question, key) for question in questions for key in question.among]


def _band(wizard: Creation, question: Question) -> Band:
    title, remark = _heading(wizard, question)
    return gear_band(question, title, _tiles(wizard, question), remark)


def gear_bands(wizard: Creation) -> Iterator[Band]:
    questions = (each for each in wizard.builder.questions if each.field == "gear")
    asked = sorted(questions, key=lambda each: _order(wizard, each))
    extras = [each for each in asked if _EXTRAS.intersection(next(iter(each.among.values())).tags)]
    others = [each for each in asked if each not in extras]
    yield from (_band(wizard, each) for each in others if each.options)
    if extras:
        yield gear_band(extras[0], "Helm and shield", _tiles(wizard, *extras), "up to 1 of each")
    yield (_items_card(wizard),)
    yield from (_band(wizard, each) for each in others if not each.options)
