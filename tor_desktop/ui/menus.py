"""The menu bar. The menus about heroes and the company are the edition's, and are filled as they open."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, get_args

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMainWindow, QMenu, QPlainTextEdit, QTextEdit, QWidget

from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.state import Company, Hero
from tor_desktop.sheet.building import SEPARATOR, menu_of
from tor_desktop.sheet.commands import (
    Command,
    Go,
    Print,
    SeeAsPlayer,
    SendOrders,
    TakeNewerCopy,
    TakeOrders,
    WriteCopies,
)
from tor_desktop.ui.focus import FocusGuide
from tor_desktop.ui.keyboard import note_keyboard
from tor_desktop.ui.menu_items import Key, MenuRole, add_item, add_submenu, keep_in_sight
from tor_desktop.ui.screen_menu import ScreenMenu
from tor_desktop.ui.widgets.plain import unmarked
from tor_desktop.ui.workspace import Workspace
from tor_desktop.user.preferences import TEXT_SIZES, USUAL_TEXT_SIZE, Preferences, Theme

if TYPE_CHECKING:
    from tor_desktop.ui.file_commands import FileCommands

IS_A_MAC = sys.platform == "darwin"
_LONGEST_UNDO_LABEL = 60
_PAGE_SHORTCUTS = 9
_MOST_PAGES = 12
_NOTHING_HERE = "Nothing to do here"
# Qt's own key for the previous tab never fires under X11, and its Ctrl is a Mac's Command.
_CONTROL = "Meta" if IS_A_MAC else "Ctrl"


def _in_the_text_box(edit: Callable[[QLineEdit | QPlainTextEdit | QTextEdit], None]) -> None:
    box = QApplication.focusWidget()
    if isinstance(box, QComboBox):
        box = box.lineEdit()
    if isinstance(box, QLineEdit | QPlainTextEdit | QTextEdit):
        edit(box)


def _add_clipboard_items(menu: QMenu) -> None:
    """On macOS the system's file dialogs take these keys only through such items, which Qt knows by their text."""
    by_text = MenuRole.TextHeuristicRole
    add_item(menu, "Cu&t", partial(_in_the_text_box, lambda box: box.cut()), Key.Cut, by_text)
    add_item(menu, "&Copy", partial(_in_the_text_box, lambda box: box.copy()), Key.Copy, by_text)
    add_item(menu, "&Paste", partial(_in_the_text_box, lambda box: box.paste()), Key.Paste, by_text)
    add_item(menu, "Select &all", partial(_in_the_text_box, lambda box: box.selectAll()), Key.SelectAll, by_text)


class WindowCommands(Protocol):
    """What the menus ask of the main window."""

    preferences: Preferences
    workspace: Workspace | None
    guide: FocusGuide

    def make_hero(self) -> None: ...

    def new_campaign(self) -> None: ...

    def browse(self) -> None: ...

    def open_campaign(self, path: Path) -> None: ...

    def open_sample(self, edition: str) -> None: ...

    def offer_backups(self, path: Path | None) -> None: ...

    def close_campaign(self) -> None: ...

    def set_theme(self, theme: Theme) -> None: ...

    def set_text_size(self, percent: int) -> None: ...


class Menus:
    def __init__(self, frame: QMainWindow, window: WindowCommands) -> None:
        self._frame = frame
        self._window = window
        bar = frame.menuBar()
        file = bar.addMenu("&File")
        add_item(file, "&Make a hero of my own…", window.make_hero)
        add_item(file, "&New campaign…", window.new_campaign, Key.New)
        add_item(file, "&Open…", window.browse, Key.Open)
        self._recent = add_submenu(file, "Open &recent")
        self._fill_recent()
        self._recent.aboutToShow.connect(self._fill_recent)
        samples = add_submenu(file, "Open a &sample company")
        for edition in EDITIONS:
            add_item(samples, manifest_of(edition).name, partial(window.open_sample, edition))
        file.addSeparator()
        self._need_campaign = [
            add_item(file, "&Print to PDF…", self._with(self._print), Key.Print),
            add_item(file, "Company &book…", self._with(self._print_book)),
            add_item(file, "Company book for the p&layers…", self._with(partial(self._print_book, for_players=True))),
        ]
        self._add_exchanges(file)
        self._need_campaign += [
            add_item(file, "Export the chronicle as CSV…", self._file_command(lambda files: files.export_chronicle())),
            add_item(
                file, "Export the ledgers as CSV…", self._file_command(lambda files: files.chronicle.save_ledgers())
            ),
            file.addSeparator(),
            add_item(file, "Save a cop&y…", self._file_command(lambda files: files.save_copy()), Key.SaveAs),
        ]
        add_item(file, "Restore a backup…", self._offer_backups)
        self._need_campaign.append(add_item(file, "&Close campaign", window.close_campaign, Key.Close))
        file.addSeparator()
        add_item(file, "&Quit", frame.close, "Ctrl+Q", MenuRole.QuitRole)
        edit = bar.addMenu("&Edit")
        self._undo = add_item(edit, "&Undo", self._with(Workspace.undo_latest), Key.Undo)
        self._redo = add_item(edit, "&Redo", self._with(Workspace.redo_latest), Key.Redo)
        self._resume = add_item(edit, "Re&sume what was cancelled", self._with(Workspace.resume))
        edit.addSeparator()
        _add_clipboard_items(edit)
        for title, fill in (("He&ro", self._fill_hero), ("&Company", self._fill_company)):
            menu = bar.addMenu(title)
            menu.aboutToShow.connect(self._with(partial(fill, menu)))
            keep_in_sight(menu, _NOTHING_HERE)
            self._need_campaign.append(menu.menuAction())
        self._add_view_menu(bar.addMenu("&View"))
        if IS_A_MAC:
            self._add_window_menu(bar.addMenu("Window"))
        helps = bar.addMenu("&Help")
        # Qt's own key for help on a Mac is Command-?, which the system keeps for its search of the menus.
        add_item(helps, "&Manual", self._show_manual, "F1")
        add_item(helps, "&About", self._show_credits, role=MenuRole.AboutRole)

    def _add_exchanges(self, file: QMenu) -> None:
        self._not_in_a_copy = [
            add_item(file, "&Import a hero…", self._file_command(lambda files: files.import_heroes())),
            add_item(file, "Import pasted te&xt…", self._file_command(lambda files: files.paste_heroes())),
        ]
        self._for_a_loremaster = [
            add_item(file, "&Write the players' copies…", partial(self._run, WriteCopies())),
            add_item(file, "&Take in orders…", partial(self._run, TakeOrders())),
        ]
        self._in_a_copy = [
            add_item(file, "Send my orders…", partial(self._run, SendOrders())),
            add_item(file, "Take in a newer copy…", partial(self._run, TakeNewerCopy())),
        ]
        self._need_campaign += [*self._not_in_a_copy, *self._for_a_loremaster, *self._in_a_copy]

    def _add_view_menu(self, view: QMenu) -> None:
        self._go_to = add_item(view, "&Go to anything…", self._offer_everything, "Ctrl+K")
        self._pages = [
            add_item(view, "", self._with(partial(self._go, n)), f"Ctrl+{n + 1}" if n < _PAGE_SHORTCUTS else "")
            for n in range(_MOST_PAGES)
        ]
        self._need_campaign += [
            add_item(view, "&Next hero", self._with(partial(self._step_hero, 1)), "Ctrl+PgDown"),
            add_item(view, "&Previous hero", self._with(partial(self._step_hero, -1)), "Ctrl+PgUp"),
            add_item(view, "Next &tab", self._with(partial(self._turn_tab, 1)), f"{_CONTROL}+Tab"),
            add_item(view, "Previous t&ab", self._with(partial(self._turn_tab, -1)), f"{_CONTROL}+Shift+Tab"),
            add_item(view, "Side&bar or page", self._with(self._change_sides), "F6"),
        ]
        self.players_screen = ScreenMenu(self._frame, view, lambda: self._window.workspace)
        view.addSeparator()
        larger = add_item(view, "Larger text", partial(self._step_text_size, 1), Key.ZoomIn)
        # On most keyboards the plus sign needs Shift.
        larger.setShortcuts(
            list({each.toString(): each for each in (*larger.shortcuts(), QKeySequence("Ctrl+="))}.values())
        )
        add_item(view, "Smaller text", partial(self._step_text_size, -1), Key.ZoomOut)
        add_item(view, "Text of the usual size", partial(self._window.set_text_size, USUAL_TEXT_SIZE), "Ctrl+0")
        view.addSeparator()
        themes = QActionGroup(view)
        for theme, label in zip(get_args(Theme), ("As the &system", "&Light", "&Dark"), strict=True):
            action = themes.addAction(add_item(view, label, partial(self._window.set_theme, theme)))
            action.setCheckable(True)
            action.setChecked(theme == self._window.preferences.theme)

    def _step_text_size(self, step: int) -> None:
        now = self._window.preferences.text_size
        beyond = [size for size in TEXT_SIZES[::step] if (size - now) * step > 0]
        self._window.set_text_size(next(iter(beyond), now))

    def _add_window_menu(self, menu: QMenu) -> None:
        """On a Mac, Command-M works only through such an item."""
        add_item(menu, "Minimise", lambda: self._front_window().showMinimized(), "Ctrl+M")
        add_item(menu, "Zoom", self._zoom)

    def _front_window(self) -> QWidget:
        """The manual is a window of its own. A form goes with the main one."""
        front = QApplication.activeWindow()
        return front if front and not front.isModal() else self._frame

    def _zoom(self) -> None:
        window = self._front_window()
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowMaximized)

    def _turn_tab(self, step: int, workspace: Workspace) -> None:
        note_keyboard(self._frame)
        workspace.turn_tab(step)

    def _change_sides(self, workspace: Workspace) -> None:
        self._window.guide.lead_to(workspace.other_side())

    def _offer_everything(self) -> None:
        from tor_desktop.ui.dialogs.go_to import Destination, GoToDialog, menu_destinations, page_destinations

        workspace = self._window.workspace
        if workspace and not workspace.finish_typing():
            return
        note_keyboard(self._frame)
        heroes = workspace.session.game.state.heroes if workspace else {}
        places = [Destination(hero.name, partial(self._run, Go(key))) for key, hero in heroes.items()]
        wizards = workspace.wizards if workspace else {}
        places += [Destination(view.title, partial(self._run, Go(key))) for key, view in wizards.items()]
        things = workspace.things_by_name() if workspace else []
        places += [
            Destination(each.label, partial(self._run, each.command), (each.name,)) for each in things if each.command
        ]
        offered = (each for each in menu_destinations(self._frame.menuBar()) if each.go != self._go_to.trigger)
        here = page_destinations(workspace.in_view, self._window.guide) if workspace else ()
        GoToDialog(self._frame, [*places, *offered, *here]).open()

    def _show_credits(self) -> None:
        from tor_desktop.ui.dialogs.about import AboutDialog

        AboutDialog(self._frame).open()

    def _show_manual(self) -> None:
        from tor_desktop.ui.dialogs.manual import Manual, page_about

        manual = self._frame.findChild(Manual) or Manual(self._frame)
        manual.show()
        manual.turn_to(QUrl(page_about(self._window.workspace)))
        manual.activateWindow()

    def _with(self, use: Callable[[Workspace], object]) -> Callable[[], object]:
        return lambda: self._window.workspace and use(self._window.workspace)

    def _file_command(self, command: "Callable[[FileCommands], None]") -> Callable[[], object]:
        return self._with(lambda workspace: workspace.files.run(partial(command, workspace.files)))

    def _run(self, command: Command) -> None:
        if workspace := self._window.workspace:
            workspace.host.run(command, workspace)

    def _print(self, workspace: Workspace) -> None:
        self._run(Print(workspace.hero.id if workspace.hero else ""))

    def _print_book(self, workspace: Workspace, *, for_players: bool = False) -> None:
        from tor_desktop.exchange.print_job import BOOK, PLAYERS_BOOK

        self._run(Print(parts=PLAYERS_BOOK if for_players or workspace.sieve else BOOK))

    def _offer_backups(self) -> None:
        workspace = self._window.workspace
        self._window.offer_backups(workspace.session.path if workspace else None)

    def _go(self, place: int, workspace: Workspace) -> None:
        note_keyboard(self._frame)
        self._run(Go(list(workspace.page_titles())[place]))

    def _step_hero(self, step: int, workspace: Workspace) -> None:
        if keys := [hero.id for hero in workspace.session.game.heroes]:
            self._run(Go(keys[(keys.index(workspace.key) + step) % len(keys) if workspace.key in keys else 0]))

    def _fill_recent(self) -> None:
        self._recent.clear()
        for name in self._window.preferences.recent:
            add_item(self._recent, unmarked(name), partial(self._window.open_campaign, Path(name)))
        keep_in_sight(self._recent, "None yet")

    def _fill_hero(self, menu: QMenu, workspace: Workspace) -> None:
        game = workspace.session.game
        edition = workspace.session.edition
        hero = workspace.hero
        offers = (*edition.ways_to_join(game), *((SEPARATOR, *edition.hero_menu(game, hero)) if hero else ()))
        menu.clear()
        workspace.host.fill_menu(menu, menu_of(offers))
        if hero:
            menu.addSeparator()
            add_item(menu, "Export as a hero file…", self._file_command(lambda files: files.export_hero(hero)))
            add_item(menu, "Fillable sheet…", partial(self._run, Print(hero.id, fillable=True)))
            add_item(menu, "Fillable worksheet…", partial(self._run, Print(hero.id, ("worksheets",), fillable=True)))
            chat = add_submenu(menu, "For a chat")
            add_item(chat, "Copy as plain text", self._file_command(lambda files: files.copy_in_brief(hero)))
            add_item(chat, "Copy as a picture", self._file_command(lambda files: files.copy_picture(hero)))
            add_item(chat, "Save as a picture…", self._file_command(lambda files: files.save_picture(hero)))
        if hero and not workspace.sieve:
            add_item(menu, "Export the player's copy…", self._file_command(lambda files: files.post.write_copy(hero)))
            seeing = add_item(menu, "See the sheet as its player will", partial(self._see_as_player, workspace, hero))
            seeing.setCheckable(True)
            seeing.setChecked(workspace.sheets.sees_as_player)
        keep_in_sight(menu, _NOTHING_HERE)

    def _see_as_player(self, workspace: Workspace, hero: Hero) -> None:
        self._run(Go(hero.id))
        self._run(SeeAsPlayer(on=not workspace.sheets.sees_as_player))

    def _fill_company(self, menu: QMenu, workspace: Workspace) -> None:
        menu.clear()
        workspace.host.fill_menu(menu, menu_of(workspace.session.edition.company_menu(workspace.session.game)))
        keep_in_sight(menu, _NOTHING_HERE)

    def _show_exchanges(self, company: Company | None) -> None:
        is_a_copy = bool(company and company.copy)
        for actions, is_shown in (
            (self._not_in_a_copy, not is_a_copy),
            (self._for_a_loremaster, not (company and company.is_a_players)),
            (self._in_a_copy, is_a_copy),
        ):
            for action in actions:
                action.setVisible(is_shown)

    def update(self) -> None:
        workspace = self._window.workspace
        self.players_screen.update()
        for action in self._need_campaign:
            action.setEnabled(workspace is not None)
        self._show_exchanges(workspace.session.game.company if workspace else None)
        steps = (workspace.session.to_undo, workspace.session.to_redo) if workspace else (None, None)
        for action, verb, step in zip((self._undo, self._redo), ("&Undo", "&Redo"), steps, strict=True):
            summary = " ".join(step.summary[: _LONGEST_UNDO_LABEL + 1].split()) if step else ""
            shortened = summary if len(summary) < _LONGEST_UNDO_LABEL else f"{summary[:_LONGEST_UNDO_LABEL]}…"
            action.setText(f"{verb}: {unmarked(shortened)}" if step else verb)
            action.setEnabled(step is not None)
        self._resume.setEnabled(bool(workspace and workspace.cancelled))
        if workspace and (workspace.cancelled or workspace.key in workspace.wizards):
            self._undo.setText("&Undo")
            self._undo.setEnabled(True)
        if workspace and workspace.key in workspace.wizards:
            self._redo.setEnabled(True)
        names = list(workspace.page_titles().values()) if workspace else []
        for place, action in enumerate(self._pages):
            action.setVisible(place < len(names))
            action.setText(names[place] if place < len(names) else "")
