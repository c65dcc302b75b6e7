"""Pages as a player gets them: with nothing to press that is the Loremaster's, and no place for a secret."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.rules.action import SECRET_FIELDS, Action, Authority
from tor_desktop.sheet.cells import Across, Button, Card, Cell, Chip, Emblem, Input, Page, Stack, Text, Tile, Wrap
from tor_desktop.sheet.commands import Ask, Command, Do, ImportHeroes, Menu, SeeAsPlayer, Start, TakeOrders
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.text import cell_text
from tor_desktop.views.adventurers.cards import CREATION, VETERAN


def _is_a_players(action: Action) -> bool:
    return action.authority() in (Authority.CHOICE, Authority.SHEET)


def players_form(form: Form) -> Form:
    groups = (
        replace(group, fields=tuple(field for field in group.fields if field.key not in SECRET_FIELDS))
        for group in form.groups
    )
    return replace(form, groups=tuple(groups), others=tuple(way for way in form.others if _is_a_players(way[1])))


def players_menu(menu: Menu) -> Menu:
    """No separator is left at either end, or beside another."""
    items: list[tuple[str, Command | None, str]] = []
    for label, command, refusal in menu.items:
        if kept := _command(command):
            items.append((label, kept, refusal))
        elif not label and items and items[-1][0]:
            items.append((label, None, ""))
    return Menu(tuple(items[:-1] if items and not items[-1][0] else items))


def _command(command: Command | None) -> Command | None:
    match command:
        case Do():
            return command if all(map(_is_a_players, command.actions)) else None
        case Ask():
            return replace(command, form=players_form(command.form)) if _is_a_players(command.form.action) else None
        case Menu():
            menu = players_menu(command)
            return menu if menu.items else None
        case Start():
            return None if command.wizard in (CREATION, VETERAN) else command
        case TakeOrders() | ImportHeroes():
            return None
    return command


def _cells(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(filter(None, map(_cell, cells)))


def _cell(cell: Cell | None) -> Cell | None:
    match cell:
        case Button() | Tile() if cell.command:
            command = _command(cell.command)
            return replace(cell, command=command) if command else None
        case Text() | Chip() if cell.command:
            command = _command(cell.command)
            tip = cell.tip if command or not cell.tip else replace(cell.tip, hint="")
            return replace(cell, command=command, tip=tip)
        case Emblem():
            return replace(cell, command=_command(cell.command))
        case Input() if not _is_a_players(cell.action):
            return Text(dict(cell.field.options).get(cell.field.value) or cell_text(cell), "strong")
        case Across() | Stack() | Wrap():
            return replace(cell, cells=_cells(cell.cells))
    return cell


def _card(card: Card) -> Card:
    rows = (tuple(map(_cell, row)) for row in card.rows)
    return replace(card, rows=tuple(row for row in rows if any(row)), aside=_cells(card.aside), lead=_cell(card.lead))


def _cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(_card(card) for card in cards if not card.secret)


def players_page(page: Page) -> Page:
    tabs = (replace(tab, bands=tuple(filter(None, map(_cards, tab.bands)))) for tab in page.tabs)
    return replace(
        page,
        subtitle=_cell(page.subtitle) or Text(""),
        tabs=tuple(tab for tab in tabs if tab.bands),
        corner=_cells(page.corner),
        side=_cards(page.side),
        foot=page.foot and _card(page.foot),
    )


def seen_by_the_loremaster(page: Page) -> Page:
    """A sheet of the public game as its player will see it, under a line that says so."""
    remark = Text("This is the sheet as its player sees it, without your secrets.", "strong")
    banner = Card("", ((remark, Button("Back to my own view", SeeAsPlayer(on=False), style="small")),))
    seen = players_page(page)
    return replace(seen, tabs=tuple(replace(tab, bands=((banner,), *tab.bands)) for tab in seen.tabs))
