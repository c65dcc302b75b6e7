"""Leaving out of a page, a menu or a form whatever may not be used there. What it showed stays in view."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tor_desktop.rules.action import SECRET_FIELDS, Action
from tor_desktop.sheet.cells import Across, Button, Cell, Chip, Emblem, Input, Pips, Stack, Text, Tile, Wrap
from tor_desktop.sheet.commands import Ask, Command, Do, Menu
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.pages import Card, Page, Tab
from tor_desktop.sheet.text import cell_text


class Sieve:
    """A subclass says what passes."""

    # Whether cards and fields that are for secrets go too.
    hides_secrets = False

    def allows(self, action: Action, keys: Collection[str] = ()) -> bool:
        """`keys` are the fields that are still to be filled in."""
        return True

    def allows_other(self, command: Command) -> bool:
        """For one that is not an action, a form or a menu."""
        return True

    def form(self, form: Form) -> Form:
        others = tuple(way for way in form.others if self.allows(way[1]))
        if not self.hides_secrets:
            return form if others == form.others else replace(form, others=others)
        groups = (
            replace(group, fields=tuple(field for field in group.fields if field.key not in SECRET_FIELDS))
            for group in form.groups
        )
        return replace(form, groups=tuple(groups), others=others)

    def menu(self, menu: Menu) -> Menu:
        """No separator is left at either end, or beside another."""
        items: list[tuple[str, Command | None, str]] = []
        for label, command, refusal in menu.items:
            if kept := self._command(command):
                items.append((label, kept, refusal))
            elif not label and items and items[-1][0]:
                items.append((label, None, ""))
        return Menu(tuple(items[:-1] if items and not items[-1][0] else items))

    def _command(self, command: Command | None) -> Command | None:
        match command:
            case None:
                return None
            case Do():
                return command if all(map(self.allows, command.actions)) else None
            case Ask():
                is_allowed = self.allows(command.form.action, command.form.fields)
                return replace(command, form=self.form(command.form)) if is_allowed else None
            case Menu():
                menu = self.menu(command)
                return menu if menu.items else None
        return command if self.allows_other(command) else None

    def _cells(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(filter(None, map(self._cell, cells)))

    def _cell(self, cell: Cell | None) -> Cell | None:
        match cell:
            case Button() | Tile() if cell.command:
                command = self._command(cell.command)
                return replace(cell, command=command) if command else None
            case Text() | Chip() | Pips() if cell.command:
                command = self._command(cell.command)
                tip = cell.tip if command or not cell.tip else replace(cell.tip, hint="")
                return replace(cell, command=command, tip=tip)
            case Emblem():
                return replace(cell, command=self._command(cell.command))
            case Input() if cell.action and not self.allows(cell.action, [cell.field.key]):
                return cell.instead or _as_text(cell)
            case Across() | Stack() | Wrap():
                return replace(cell, cells=self._cells(cell.cells))
        return cell

    def _card(self, card: Card) -> Card:
        rows = (tuple(map(self._cell, row)) for row in card.rows)
        kept = tuple(row for row in rows if any(row))
        return replace(card, rows=kept, aside=self._cells(card.aside), lead=self._cell(card.lead))

    def _cards(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(self._card(card) for card in cards if not (card.secret and self.hides_secrets))

    def _tab(self, tab: Tab) -> Tab:
        return replace(
            tab,
            bands=tuple(filter(None, map(self._cards, tab.bands))),
            dock=self._cards(tab.dock),
            side=self._cards(tab.side),
        )

    def page(self, page: Page) -> Page:
        """A tab goes only if all that it had has gone. One that is not in view may have come empty."""
        tabs = ((tab, self._tab(tab)) for tab in page.tabs)
        return replace(
            page,
            subtitle=self._cell(page.subtitle) or Text(""),
            tabs=tuple(kept for tab, kept in tabs if kept.bands or not tab.bands),
            corner=self._cells(page.corner),
            side=self._cards(page.side),
        )


def _as_text(cell: Input) -> Text:
    field = cell.field
    text = dict(field.options).get(field.value) or cell_text(cell)
    return Text(text, "big" if cell.style == "big" else "strong", cell.tip, name=f"{field.label} {text}")
