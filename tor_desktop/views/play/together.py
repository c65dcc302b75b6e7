"""The page on which the company rolls together, with a line for each hero."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.records import CompanyRoll
from tor_desktop.rules.play.together import Calling, EndCompanyRoll, still_to_roll, terms_of
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.building import asking, captioned, card, heroes_field, name_text, offer
from tor_desktop.sheet.cells import Across, Button, Cell, Stack, Text, Wrap
from tor_desktop.sheet.commands import Do, Start
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row, Tab
from tor_desktop.views.adventurers.cards import CREATION
from tor_desktop.views.emblems import hero_emblem
from tor_desktop.views.invitations import steps_card, tiles_card, way
from tor_desktop.views.play.roll_lines import (
    HOW_TO_TYPE,
    OWN_DICE,
    Options,
    RollLine,
    SetOnLines,
    for_all_button,
    hero_cell,
    result_cell,
    set_on,
    with_lines,
)
from tor_desktop.views.play.rolls import choice, only_tab, play_page, tray_of

KEY = "together"
TITLE = "Roll together"
_SKILL_WIDTH = 92
_COLUMNS = (Column("Hero", 3), Column("Result", 4), OWN_DICE, Column(weight=3, align="right"))


@dataclass(frozen=True)
class TogetherViews:
    """An edition's side of the page."""

    calling: type[Calling]
    # A row for each kind of test: its name, what is rolled, and its ways.
    tests: Sequence[tuple[str, str, Sequence[Button]]]
    # For the form that calls for a test, besides who rolls it and how hard it is.
    test_fields: Sequence[Field]
    answer_form: Callable[[CompanyRoll, Any], Form]
    for_all: Callable[[SetOnLines], Action]
    waiting: Sequence[Button]
    # By hero: the ways to settle a roll that is held. And what lets them all stand.
    settling: Mapping[str, Sequence[Button]]
    letting_stand: Action | None = None


def calling_button(label: str, name: str, action: Calling) -> Button:
    return Button(label, Do((action,)), style="small", name=name)


def _on_the_roll(game: SharedGame, call: CompanyRoll | None) -> list[Adventurer]:
    return [hero for hero in game.state.heroes.values() if hero.id in call.heroes] if call else game.heroes


def _state(hero: Adventurer) -> str:
    return f"Hope {hero.hope}, Shadow {hero.shadow}"


def _row(game: SharedGame, views: TogetherViews, hero: Adventurer, line: RollLine | None) -> Row:
    call = game.company.play.called
    name = hero_cell(game, hero, _state(hero))
    if line:
        return name, Text("Still to roll", "muted"), *line.cells("Roll")
    if not (answer := call and call.answers.get(hero.id)):
        return name, Text("Cannot roll" if call else "", "muted"), None, None
    ways = views.settling.get(hero.id)
    return name, result_cell(answer), Across((tray_of(answer.throw),)), Wrap(tuple(ways)) if ways else None


def _lines_card(game: SharedGame, views: TogetherViews, options: Options) -> Card:
    call = game.company.play.called
    lines = {
        hero.id: RollLine(game, hero, views.answer_form(call, hero), options) for hero in still_to_roll(game) if call
    }
    rows = [_row(game, views, hero, lines.get(hero.id)) for hero in _on_the_roll(game, call)]
    if not call:
        advice = Text("Pick a test or a skill below.", "muted")
        return card("Who rolls", [row[:1] for row in rows], advice, ruled=True)
    rolling: Cell = Text("Everyone has rolled.", "muted")
    if lines:
        label = "Roll for the rest" if call.answers else "Roll for all"
        rolling = for_all_button(label, views.for_all(set_on(list(lines.values()))))
    if views.settling and views.letting_stand:
        rows.append((Across((offer(game, "Let them all stand", views.letting_stand, "plain"),), "right"),))
    if lines:
        rows.append(HOW_TO_TYPE)
    lead = Text(terms_of(call), "strong")
    columns = (*_COLUMNS[:2], replace(OWN_DICE, title="Own dice" if lines else "Dice"), _COLUMNS[3])
    return card(call.name, rows, rolling, columns=columns, ruled=True, lead=lead)


def _calling_form(game: SharedGame, views: TogetherViews, title: str, own: Iterable[Field]) -> Form:
    return form(
        title,
        views.calling(),
        *own,
        heroes_field(game, "Who rolls"),
        Field("tn", "Target number", "number", hint="The usual"),
        Field("modifier", "More or fewer dice", "number", hint="Such as 1 or -2."),
        verb="Call for it",
    )


def _calling_band(game: SharedGame, views: TogetherViews) -> Band:
    skills = game.tables.skills
    rows: list[Row] = [
        (Stack((Text(name, "strong"), Text(rolled, "small"))), Across(tuple(ways)))
        for name, rolled, ways in views.tests
    ]
    other_test = asking("Another…", _calling_form(game, views, "A test", views.test_fields), name="Another test…")
    any_skill = _calling_form(game, views, "A roll for the company", [choice("skill", "Skill", skills)])
    picks = (
        Button(each.name, Do((views.calling(skill=key),)), style="link", name=f"Everyone rolls {each.name}")
        for key, each in skills.items()
    )
    return (
        card("A test, for so much Shadow", rows, other_test, span=4),
        card(
            "A skill",
            [(Wrap(tuple(picks), _SKILL_WIDTH, is_close=True),)],
            asking("For some, or at another TN…", any_skill),
            span=5,
        ),
    )


def _invitation() -> list[Band]:
    begin = way(Button("Make a hero", Start(CREATION)), "account-plus", "The company has no heroes yet.")
    steps = steps_card(
        "How it goes",
        ("Call for it", "Pick a Shadow test or a skill."),
        ("Set the lines", "Each hero can spend Hope, or type their own dice."),
        ("Roll for all", "One click rolls, and any Shadow is applied."),
    )
    return [(tiles_card((begin,)),), (steps,)]


def together_page(game: SharedGame, views: TogetherViews, options: Options) -> Page:
    has_anyone = game.heroes or game.company.play.called
    bands = [(_lines_card(game, views, options),), _calling_band(game, views)] if has_anyone else _invitation()
    advice = "One roll for the whole company. Each hero can spend Hope, or type their own dice."
    ending = [offer(game, "Put it away", EndCompanyRoll(), "plain")] if game.company.play.called else []
    return play_page(game, TITLE, advice, only_tab(*bands), ending, views.waiting)


def _is_open(game: SharedGame) -> bool:
    """Whether the company's roll still waits for anyone's dice or word."""
    call = game.company.play.called
    return bool(call and (call.held or still_to_roll(game)))


def _for_players(game: SharedGame) -> Page | None:
    """The company's roll, until something else happens at the table."""
    play = game.company.play
    if not (call := play.called):
        return None
    is_fresh = any(each.throw.is_the_same_as(throw) for each in call.answers.values() for throw in play.latest.throws)
    if not (is_fresh or _is_open(game)):
        return None
    rows: list[Row] = []
    for hero in _on_the_roll(game, call):
        answer = call.answers.get(hero.id)
        dice = (
            (Across((tray_of(answer.throw),)), result_cell(answer))
            if answer
            else (Text("Still to roll", "muted"), None)
        )
        name = captioned(name_text(hero.name, "name"), _state(hero))
        rows.append((Across((hero_emblem(game.tables, hero, "medium"), name)), *dice))
    table = card("", rows, columns=(Column(weight=1),) * 3, ruled=True)
    return Page(call.name, Text(terms_of(call), "muted"), (Tab("", ((table,),)),))


def together_entry(game: SharedGame, build: Callable[[Any, Options], Page]) -> PageEntry:
    entry = PageEntry(KEY, TITLE, "dice-multiple", lambda game: build(game, {}), "waiting" if _is_open(game) else "")
    return with_lines(replace(entry, for_players=_for_players), build)
