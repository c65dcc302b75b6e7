"""An open campaign in the window: the sidebar, the page in view, and the wizards under way."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QMessageBox, QSizePolicy, QStackedWidget, QWidget

from tor_desktop.campaign.session import Session
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import FileProblem, Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.sheet.building import menu_of
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import (
    CHRONICLE,
    Command,
    Go,
    Print,
    Reading,
    SeeAsPlayer,
    SendOrders,
    SetEditing,
    SetOption,
    ShowTab,
    Start,
)
from tor_desktop.sheet.forms import forms_in, renewed
from tor_desktop.sheet.pages import Page
from tor_desktop.store.backups import Occasion
from tor_desktop.ui.campaign_host import CampaignHost
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.drafts import Draft
from tor_desktop.ui.file_watch import FileWatch
from tor_desktop.ui.focus import FocusGuide
from tor_desktop.ui.keyboard import holds_focus, stops_in
from tor_desktop.ui.open_wizards import OpenWizards
from tor_desktop.ui.pages.page import PageView
from tor_desktop.ui.sheet_viewer import SheetViewer
from tor_desktop.ui.sidebar import ADD_HERO, RULES, SEND_ORDERS, Sidebar, page_sections
from tor_desktop.ui.status import StatusBar
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.user.preferences import Preferences
from tor_desktop.views.lands.links import LANDS, newest_lore
from tor_desktop.views.players_view import sieve_for
from tor_desktop.views.sieve import Sieve

if TYPE_CHECKING:
    from tor_desktop.ui.file_commands import FileCommands
    from tor_desktop.ui.pages.chronicle import ChronicleView
    from tor_desktop.ui.pages.rules import RulesView

_EDITING = "Editing: nothing has a price here, and each change is marked as a correction in the hero's History."


class Workspace(QWidget):
    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences, status: StatusBar, guide: FocusGuide) -> None:
        # In the window from the first: to be moved there later, every widget of the page is styled again.
        super().__init__(status.window())
        self.session = session
        self.preferences = preferences
        self.status = status
        self._guide = guide
        # Takes up the form or wizard that has just been cancelled.
        self.cancelled: Callable[[], object] | None = None
        self.sheets = SheetViewer(session)
        self._closeup = Closeup()
        self.host = CampaignHost(self, self)
        self._sidebar = Sidebar(self._picked)
        self._stack = QStackedWidget()
        self._open_wizards = OpenWizards(session, self.host, self._stack)
        self._open_wizards.cancelled.connect(
            lambda title, draft: self.offer_to_resume(title, partial(self._open, draft))
        )
        self._open_wizards.chosen.connect(self._move_on)
        self._open_wizards.redrawn.connect(self.guide_focus)
        self._open_wizards.closed.connect(self._leave_wizard)
        self.wizards = self._open_wizards.views
        # By "hero", or by the key of a company page; made when first needed.
        self._pages: dict[str, PageView] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._sidebar)
        row.addWidget(self._stack, 1)
        row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._sidebar.fit(status.window().width())
        # A player starts on their sheet, which says what is waiting.
        waiting = [entry.key for entry in session.edition.pages(session.game) if entry.badge and not self.sieve]
        self._beneath = next(iter([*waiting, *(hero.id for hero in session.game.heroes)]), "")
        self.key = next(iter(self.wizards), self._beneath)
        self.watch = FileWatch(self, session, status)
        self.watch.changed_elsewhere.connect(self._take_up_others_changes)
        self.watch.reached_again.connect(self.redraw)
        self.watch.copy_wanted.connect(self._save_copy)
        self.redraw()

    def minimumSizeHint(self) -> QSize:
        """What does not fit flows or scrolls."""
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sidebar.fit(self.width())

    @cached_property
    def files(self) -> "FileCommands":
        from tor_desktop.ui.file_commands import FileCommands

        return FileCommands(self, self.session, self.host, self.commit, self.status.tell)

    def shut(self) -> None:
        self.watch.stop()
        self.session.back_up(Occasion.PLAY)
        self.session.close()

    @property
    def sieve(self) -> Sieve | None:
        return sieve_for(self.session.game.company)

    @property
    def hero(self) -> Hero | None:
        """The one in view, or whose wizard is."""
        key = self.wizards[self.key].wizard.hero_id if self.key in self.wizards else self.key
        return self.session.game.state.heroes.get(key)

    def page_titles(self) -> dict[str, str]:
        """Of the company's pages, by key, in the sidebar's order."""
        return {page.key: page.text for pages in page_sections(self.session).values() for page in pages}

    def things_by_name(self) -> list[Button]:
        """The holdings, places and the like that the company's pages hold."""
        game = self.session.game
        return [each for entry in self.session.edition.pages(game) if entry.contents for each in entry.contents(game)]

    @property
    def in_view(self) -> QWidget:
        return self._stack.currentWidget()

    def side_of(self, widget: QWidget) -> QWidget:
        """The sidebar or the page, whichever holds it; else the whole window."""
        return next((side for side in (self._sidebar, self._stack) if side.isAncestorOf(widget)), self.window())

    def guide_focus(self) -> None:
        self._guide.follow_change(self.in_view, self._harmless_place)

    def _harmless_place(self) -> QWidget:
        if self.key in self.wizards:
            return self.wizards[self.key].starting_place()
        return (isinstance(self.in_view, PageView) and self.in_view.tab_button()) or self._sidebar.current_button()

    def other_side(self) -> QWidget:
        """Where the focus goes from the sidebar to the page, or back."""
        if holds_focus(self._sidebar):
            return next(stops_in(self.in_view), self.in_view)
        return self._sidebar.current_button()

    def turn_tab(self, step: int) -> None:
        if view := self.in_view if isinstance(self.in_view, PageView) else self.in_view.findChild(PageView):
            view.turn_tab(step)

    def waiting_choices(self) -> list[tuple[str, Action]]:
        unfinished = (view for view in self.wizards.values() if not view.is_finishing)
        return [(view.title, choice) for view in unfinished for choice in view.wizard.basket.values()]

    def finish_typing(self) -> bool:
        hosts = (self.host, *(view.host for view in self.wizards.values()))
        return all(host.finish_typing() for host in hosts)

    def unsaved(self) -> str:
        """Says what would be lost by closing now, if anything."""
        if not self.finish_typing():
            return "What you typed could not be stored; copy it somewhere safe."
        if self._open_wizards.keep() or not (waiting := self._open_wizards.with_choices()):
            return ""
        if self.key != waiting[0]:
            self.go(waiting[0])
        return f"“{self.wizards[waiting[0]].title}” has not been finished, and could not be kept for next time."

    def complain(self, refusal: Refusal) -> None:
        self.status.tell(refusal.message, bad=True)
        if isinstance(refusal, FileProblem) and not self.findChild(QMessageBox):
            show_message(self, "That was not saved", refusal.message)

    def commit(self, write: Callable[[], list[Line]]) -> None:
        """Raises the refusal, if there is one."""
        before = self.session.game.state
        known = set(before.heroes)
        lines = write()
        if self.key == LANDS and (added := newest_lore(before, self.session.game.state)):
            self._closeup = replace(self._closeup, entry=added)
        self.sheets.clear_lines_of_those_who_rolled(before)
        self.sheets.clear_lines_of_what_is_over(before)
        self.cancelled = None
        if lines:
            self.status.tell(" ".join(line.text for line in lines), "Undo", self.undo)
        newcomers = [key for key in self.session.game.state.heroes if key not in known]
        self._beneath = next(iter(newcomers), self._beneath)
        self.key = self.key if self.key in self.wizards else self._beneath
        self.redraw()

    def undo(self) -> None:
        self._travel(self.session.undo, "Undone", "Redo", self.redo)

    def offer_to_resume(self, title: str, take_up: Callable[[], object]) -> None:
        self.cancelled = take_up
        self.status.tell(f"Cancelled “{title}”.", "Resume", self.resume)
        self.changed.emit()

    def resume(self) -> None:
        take_up = self.cancelled
        self.cancelled = None
        if take_up:
            # The link that was clicked will soon say Undo.
            self.in_view.setFocus()
            self.status.tell("")
            take_up()
            self.changed.emit()

    def undo_latest(self) -> None:
        """That may be a Cancel or a wizard's last choice, neither of which is a step."""
        view = self.wizards.get(self.key)
        if self.cancelled:
            self.resume()
        elif view and view.take_back():
            self.status.tell("The last choice was taken back.", "Redo", self.redo_latest)
        elif view and not view.has_seen_steps:
            self.status.tell("No choice is left to take back. Leave the wizard to undo earlier steps.")
        else:
            self.undo()

    def redo_latest(self) -> None:
        view = self.wizards.get(self.key)
        if view and view.choose_again():
            self.status.tell("The choice was made again.")
        else:
            self.redo()

    def redo(self) -> None:
        self._travel(self.session.redo, "Redone", "Undo", self.undo)

    def _travel(self, move: Callable[..., str], done: str, back: str, go_back: Callable[[], None]) -> None:
        self.cancelled = None
        try:
            if self.finish_typing():
                self.status.tell(f"{done}: {move(as_seen=True)}", back, go_back)
        except Refusal as refusal:
            self.complain(refusal)
        self.redraw()

    def _save_copy(self) -> None:
        self.files.run(self.files.save_copy)

    def _take_up_others_changes(self) -> None:
        self.cancelled = None
        self.redraw()
        self._renew_open_forms()

    def _renew_open_forms(self) -> None:
        from tor_desktop.ui.dialogs.form import FormDialog

        game = self.session.game
        edition = self.session.edition
        views: Iterable[PageView] = self._stack.findChildren(PageView)
        dialogs: Iterable[FormDialog] = self.findChildren(FormDialog)
        pages = tuple(view.page for view in views if view.isVisible())
        menus = (edition.company_menu(game), edition.hero_menu(game, self.hero) if self.hero else ())
        for dialog in dialogs:
            if form := renewed(dialog.form, forms_in((pages, menus))):
                dialog.renew(form)

    def go(self, key: str, closeup: Closeup | None = None) -> None:
        if self.finish_typing():
            self.key = key
            self._closeup = self._closeup if key in self.wizards else closeup or Closeup()
            self._beneath = self._beneath if key in self.wizards else key
            self.redraw()
            if closeup and closeup.tab and isinstance(self.in_view, PageView):
                self.in_view.pick_tab(closeup.tab)
            announce(self, self._sidebar.current_title())

    def _picked(self, key: str, button: QWidget) -> None:
        if key == ADD_HERO:
            self.host.run(menu_of(self.session.edition.ways_to_join(self.session.game)), button)
        elif key == SEND_ORDERS:
            self.follow(SendOrders())
        else:
            self.go(key)

    def follow(self, command: Command) -> None:
        match command:
            case Go():
                self.go(command.page, command.closeup)
            case Reading():
                self._chronicle.reading = command
                self.go(CHRONICLE)
            case ShowTab() if isinstance(self.in_view, PageView):
                self.in_view.pick_tab(command.tab)
            case Start():
                self._open(Draft(command.wizard, command.hero, command.tab, dict(command.choices)))
            case Print():
                self.files.run(partial(self._print, command))
            case SeeAsPlayer():
                self.sheets.sees_as_player = command.on
                self.redraw()
            case SetEditing():
                self.sheets.editing = command.on
                self.status.tell(_EDITING if command.on else "")
                self.redraw()
            case SetOption():
                self.sheets.set_option(command.field)
                self.redraw()
            case _:
                self.files.follow(command)

    def _print(self, command: Print) -> None:
        from tor_desktop.ui.dialogs.export import ExportDialog

        earlier = self.session.chronicle.as_it_was(command.year) if command.year else None
        if earlier and command.hero and command.hero not in earlier.state.heroes:
            raise Refusal(f"{self.session.game.hero(command.hero).name} had not joined by the end of {command.year}.")
        ExportDialog(self, self.session, self.preferences, command, earlier).open()

    def _open(self, draft: Draft) -> None:
        key = self._open_wizards.open(draft)
        self.go(key)
        self.wizards[key].open_tab(draft.tab)
        self.wizards[key].setFocus()

    def _move_on(self) -> None:
        """After a choice in a wizard, a complaint or an offer to resume is out of date."""
        self.cancelled = None
        self.status.clear_unless(self.undo)

    def _leave_wizard(self) -> None:
        self._move_on()
        self.redraw()
        # Left to Qt, focus would go to Undo, where one more Enter would take the step back.
        self.in_view.setFocus()

    def redraw(self) -> None:
        try:
            self._draw()
        except FileProblem as problem:
            # Pages read the chronicle, and with no backup nothing stands in for its file.
            self.watch.tell_of_loss(problem.message)

    def _draw(self) -> None:
        game = self.session.game
        edition = self.session.edition
        self._open_wizards.drop_impossible()
        builders = [entry.key for entry in edition.pages(game)]
        places = (*self.wizards, *game.state.heroes, *builders, CHRONICLE, RULES)
        self.key = next(key for key in (self.key, self._beneath, *builders) if key in places)
        self.sheets.look_at(self.key)
        shown: QWidget
        if self.key in self.wizards:
            shown = self.wizards[self.key]
            self.wizards[self.key].catch_up()
        elif self.key in (CHRONICLE, RULES):
            shown = view = self._chronicle if self.key == CHRONICLE else self._rules
            view.refresh()
        else:
            shown = page = self._page_view(self.key if self.key in builders else "hero")
            page.show_page(self._page_at(page, page.tab))
        had_focus = shown is not self.in_view and holds_focus(self._stack)
        self._stack.setCurrentWidget(shown)
        if had_focus:
            # Qt would pick the new page's first control, where the next key would press or type.
            shown.setFocus()
        self._sidebar.show_campaign(self.session, self.key, {key: view.title for key, view in self.wizards.items()})
        self.guide_focus()
        self.changed.emit()

    def _page_at(self, view: PageView, tab: int) -> Page:
        """The page in view. Some build a tab only when it is wanted."""
        game = self.session.game
        if entry := next((each for each in self.session.edition.pages(game) if each.key == self.key), None):
            closeup = replace(self._closeup, in_view=tab, options=tuple(self.sheets.options.values()))
            return self.host.judged(entry.page(game, closeup))
        return self.sheets.page(view.key_of_tab(tab))

    def _page_view(self, name: str) -> PageView:
        if name not in self._pages:
            self._pages[name] = PageView(self.host)
            self._pages[name].tab_picked.connect(partial(self._pick_tab, self._pages[name]))
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def _pick_tab(self, view: PageView, tab: int) -> None:
        if view.page and self.finish_typing():
            try:
                is_built = view.page.tabs[tab].bands and view is not self._pages.get("hero")
                page = view.page if is_built else self._page_at(view, tab)
            except FileProblem as problem:
                self.watch.tell_of_loss(problem.message)
                page, tab = view.page, view.tab
            view.show_page(page, tab)
            self.guide_focus()
        elif view.page:
            view.show_page(view.page)
            self.guide_focus()

    @cached_property
    def _rules(self) -> "RulesView":
        from tor_desktop.ui.pages.rules import RulesView

        self._stack.addWidget(view := RulesView(self.session, self.host, lambda: self.files))
        return view

    @cached_property
    def _chronicle(self) -> "ChronicleView":
        from tor_desktop.ui.pages.chronicle import ChronicleView

        self._stack.addWidget(view := ChronicleView(self.session, self.host))
        return view
