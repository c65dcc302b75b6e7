"""Short ways to build cells. What is allowed, and why not, is learnt by dry-running the action."""

from collections.abc import Collection, Container, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.cells import Button, Cell, Chip, Stack, Text, TextStyle, Tip
from tor_desktop.sheet.cells import Style as Style
from tor_desktop.sheet.commands import Ask, Command, CopyText, Do, Menu
from tor_desktop.sheet.forms import Field, Form, options_of
from tor_desktop.sheet.pages import Card, Column, Row

SEPARATOR = Button("", None)
_LONGEST_NAME = 24
_LONGEST_NAME_OF_A_COLUMN = 14


def why_not(game: BaseGame, *actions: Action) -> str:
    refusal = game.refusal_of(*actions)
    return refusal.message if refusal else ""


def offer(game: BaseGame, label: str, action: Action, style: Style = "link", slot: str = "", **more: Any) -> Button:
    return Button(label, Do((action,), slot), why_not(game, action), style, **more)


def menu_item(label: str, action: Action) -> Button:
    """It is dry-run only as its menu opens, since a sheet has dozens and is built anew at each click."""
    return Button(label, Do((action,)))


def asking(label: str, form: Form, style: Style = "link", slot: str = "", **more: Any) -> Button:
    return Button(label, Ask(form, slot), style=style, **more)


def menu_of(offers: Iterable[Button]) -> Menu:
    return Menu(tuple((each.label, each.command, each.refusal) for each in offers))


def menu(label: str, offers: Iterable[Button], style: Style = "plain", **more: Any) -> Button:
    return Button(label, menu_of(offers), style=style, **more)


def note(text: str) -> Row:
    return (Text(text, "muted"),)


def heading(text: str) -> Row:
    return (Text(text, "heading"),)


def captioned(first: Cell, *captions: str, attention: bool = False) -> Stack:
    return Stack((first, *(Text(caption, "small") for caption in captions if caption)), attention)


def saying(*lines: str, title: str = "") -> Tip | None:
    said = tuple(filter(None, lines))
    return Tip(title, lines=said) if said or title else None


def name_text(
    name: str, style: TextStyle = "body", command: Command | None = None, longest: int = _LONGEST_NAME
) -> Text:
    """A long name is cut short, and is whole in the tooltip and for screen readers."""
    short = shortened(name, longest)
    if short == name:
        return Text(name, style, command=command)
    return Text(short, style, saying(name), command, name=name)


def name_column(name: str, weight: int) -> Column:
    short = shortened(name, _LONGEST_NAME_OF_A_COLUMN)
    return Column(short, weight, whole_title="" if short == name else name)


def explanation(figure: Explained, *lines: str) -> Tip:
    return Tip(f"{figure.name} {figure.total}", figure.lines(), lines)


def figure_text(figure: Explained, command: Command | None, shown: str = "{}", style: TextStyle = "body") -> Text:
    tip = replace(explanation(figure), hint="Click to adjust." if command else "")
    return Text(shown.format(figure.total), style, tip, command, name=f"{figure.name} {figure.total}")


def condition_chip(condition: Condition, now: Collection[Condition], tip: Tip | None = None) -> Chip:
    return Chip(condition.label, condition in now, tip)


def card(title: str, rows: Iterable[Row], *aside: Cell, empty: str = "", **more: Any) -> Card:
    """`empty` says what to do next when there are no rows."""
    return Card(title, tuple(rows) or ((note(empty),) if empty else ()), aside, **more)


def heroes_field(game: BaseGame, label: str = "Heroes", only: str = "") -> Field:
    heroes = {hero.id: hero for hero in game.state.heroes.values() if hero.status == "active" or hero.id == only}
    return Field("heroes", label, "several", (only,) if only else tuple(heroes), options_of(heroes))


def hero_field(
    game: BaseGame,
    key: str,
    label: str,
    value: str = "",
    but: str = "",
    none: str = "",
    among: Container[str] | None = None,
) -> Field:
    present = (hero for hero in game.heroes if among is None or hero.id in among)
    options = options_of({hero.id: hero for hero in present if hero.id != but}, none)
    return Field(key, label, "choice", value or next((key for key, _ in options), ""), options)


def forum_offers(hero: str = "") -> tuple[Button, ...]:
    return Button("As BBCode", CopyText("bbcode", hero)), Button("As Markdown", CopyText("markdown", hero))


def in_bands(cards: Iterable[Card], across: int = 3) -> tuple[tuple[Card, ...], ...]:
    """A short last band is filled with untitled empty cards, which keep the space and draw nothing."""
    cards = list(cards)
    cards += [Card("")] * (-len(cards) % across)
    return tuple(tuple(cards[start : start + across]) for start in range(0, len(cards), across))


def changed_rows(old: Mapping[str, str], new: Mapping[str, str]) -> list[Row]:
    """Of figures by their labels: those that differ, before and after."""
    return [
        (Text(label), Text(old.get(label) or "none", "muted"), Text(new.get(label) or "none", "strong"))
        for label in {**old, **new}
        if old.get(label) != new.get(label)
    ]
