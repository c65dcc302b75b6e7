"""The main window: the welcome page, or one open campaign."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow

from tor_desktop import APP_NAME
from tor_desktop.campaign.restore import may_be_restored
from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.refusal import FileProblem, Refusal
from tor_desktop.store.file import is_of_an_older_format
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.dropping import dropped_files
from tor_desktop.ui.focus import FocusGuide
from tor_desktop.ui.keyboard import (
    ARROWS,
    ENTER_KEYS,
    next_stop,
    note_keyboard,
    scroll_by_key,
    stop_towards,
    takes_focus,
)
from tor_desktop.ui.menus import Menus
from tor_desktop.ui.pages.welcome import Ways, WelcomePage
from tor_desktop.ui.status import StatusBar
from tor_desktop.ui.theme import apply_theme, scale
from tor_desktop.ui.widgets.cell_view import discard
from tor_desktop.ui.workspace import Workspace
from tor_desktop.user.preferences import Preferences, Theme, documents_folder

if TYPE_CHECKING:
    from tor_desktop.ui.players_start import PlayersStart

_USUAL_SIZE = QSize(1366, 768)
_SMALLEST_SIZE = QSize(600, 360)
# It cannot be measured until the window is shown.
_TITLE_BAR = 20
# With the focus on no control, these bring it to one and do nothing else.
_ASKING_FOR_FOCUS = (*ARROWS, *ENTER_KEYS, Qt.Key.Key_Space)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, dice: Dice | None = None) -> None:
        apply_theme(preferences.theme, preferences.text_size)
        super().__init__()
        self.preferences = preferences
        self._dice = dice
        self.workspace: Workspace | None = None
        self._warned_of = ""
        self.status = StatusBar()
        self.guide = FocusGuide(self)
        self.setStatusBar(self.status)
        self._menus = Menus(self, self)
        self.setAcceptDrops(True)
        self._keep_large_enough()
        self.resize(_USUAL_SIZE)
        self.restoreGeometry(preferences.geometry)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _keep_large_enough(self) -> None:
        """For the size of its text, as far as the screen allows."""
        self.setMinimumSize((_SMALLEST_SIZE * scale()).boundedTo(self.screen().availableSize() * 0.9))

    def show_on_screen(self) -> None:
        """On a small screen the usual size would put the status bar, and its Undo, out of sight."""
        room = self.screen().availableSize()
        if room.width() < self.width() or room.height() < self.height() + _TITLE_BAR:
            self.showMaximized()
        else:
            self.show()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if stop := next_stop(self, forwards=forwards):
            self.guide.lead_to(stop)
        return stop is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the control with the focus had no use for."""
        workspace = self.workspace
        focused = self.focusWidget()
        if workspace and event.key() in _ASKING_FOR_FOCUS and not (focused and takes_focus(focused)):
            note_keyboard(self)
            workspace.guide_focus()
        elif event.key() in ARROWS and focused:
            within = workspace.side_of(focused) if workspace else self
            if stop := stop_towards(within, focused, Qt.Key(event.key())):
                self.guide.lead_to(stop)
        elif workspace and event.matches(QKeySequence.StandardKey.Undo):
            workspace.undo_latest()
        elif workspace and event.matches(QKeySequence.StandardKey.Redo):
            workspace.redo_latest()
        elif not (workspace and scroll_by_key(workspace.in_view, event)):
            super().keyPressEvent(event)

    def start(self, path: Path | None) -> None:
        """On that campaign, else the last one, else the welcome page. A bad file never stops the start."""
        path = path or next(map(Path, self.preferences.recent), None)
        if path:
            self.open_campaign(path)
        else:
            self._welcome()

    def _welcome(self, problem: str = "") -> None:
        ways = Ways(self.make_hero, self.bring_hero, self.new_campaign, self.browse, self.open_sample)
        self.setCentralWidget(WelcomePage(ways, self.preferences.recent, self.open_campaign, problem))
        self.status.tell("")
        self.status.set_state("")
        self._retitle()

    def _retitle(self) -> None:
        name = self.workspace.session.game.company.name if self.workspace else ""
        # Qt reads [*] in a title as the place for its mark of unsaved changes.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {APP_NAME}" if name else APP_NAME)
        self._menus.update()

    def _report(self, refusal: Refusal, path: Path | None = None) -> None:
        if path and isinstance(refusal, FileProblem) and refusal.backup_helps and may_be_restored(path):
            self.offer_backups(path, refusal.message)
        elif self.workspace:
            show_message(self, "The campaign was not opened", refusal.message)
        if not self.workspace:
            self._welcome(refusal.message)

    def offer_backups(self, path: Path | None, problem: str = "") -> None:
        from tor_desktop.ui.dialogs.restore import RestoreDialog

        dialog = RestoreDialog(self, path, self.open_campaign)
        if problem:
            dialog.tell(problem, "warning")
        dialog.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        """Taken up once the drop is over, so that the program it came from is not kept waiting."""
        for path in dropped_files(event):
            QTimer.singleShot(0, self, partial(self._take_file, path))

    def _take_file(self, path: Path) -> None:
        from tor_desktop.exchange.file_kinds import FileKind, reader_for
        from tor_desktop.exchange.files import start_of
        from tor_desktop.exchange.newer_copy import is_another_copy_of

        try:
            # A campaign that is too damaged to be told by its content still has backups to offer.
            kind = FileKind.CAMPAIGN if path.suffix.lower() == SUFFIX else reader_for(start_of(path))
            if kind is FileKind.CAMPAIGN and not (self.workspace and is_another_copy_of(self.workspace.session, path)):
                self.open_campaign(path)
            elif self.workspace:
                files = self.workspace.files
                files.run(partial(files.take_in, path, kind))
            elif kind is FileKind.HERO:
                self._players_start.bring_file(path)
            elif kind is FileKind.RULES:
                self._players_start.make_hero(path)
            else:
                self._welcome(f"Open a campaign first, for {path.name} to go into.")
        except Refusal as refusal:
            show_message(self, "That was not done", refusal.message)

    @cached_property
    def _players_start(self) -> "PlayersStart":
        from tor_desktop.ui.players_start import PlayersStart

        return PlayersStart(self, self._opened)

    def _opened(self, path: Path) -> Workspace | None:
        self.open_campaign(path)
        return self.workspace if self.workspace and self.workspace.session.path == path else None

    def make_hero(self) -> None:
        self._players_start.make_hero()

    def bring_hero(self) -> None:
        self._players_start.bring_hero()

    def new_campaign(self) -> None:
        from tor_desktop.ui.dialogs.new_campaign import NewCampaignDialog

        NewCampaignDialog(self, self.open_campaign).open()

    def browse(self) -> None:
        kinds = f"Campaigns (*{SUFFIX});;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Open a campaign", str(documents_folder()), kinds)[0]:
            self.open_campaign(Path(name))

    def open_sample(self, edition: str = DEFAULT_EDITION) -> None:
        from tor_desktop.exchange.sample import create_sample

        try:
            self.open_campaign(create_sample(documents_folder(), edition))
        except Refusal as refusal:
            self._report(refusal)

    def open_campaign(self, path: Path) -> None:
        if not is_of_an_older_format(path):
            self._open(path)
            return
        from tor_desktop.ui.dialogs.upgrade import UpgradeDialog

        if not self.workspace:
            self._welcome()
        dialog = UpgradeDialog(self, path, partial(self._open, path))
        # At the start, the window is shown first.
        QTimer.singleShot(0, dialog, dialog.open)

    def _open(self, path: Path, news: str = "") -> None:
        try:
            session = Session(path, self._dice)
        except Refusal as refusal:
            self._report(refusal, path)
            return
        if not self._leave_campaign():
            session.close()
            return
        session.refresh()
        with session.backing_up():
            self._show(session)
        self.preferences.remember(path)
        self.preferences.save()
        self.status.tell(session.backup_problem or news or f"Opened {path}", bad=bool(session.backup_problem))
        self.status.set_state("Saved")
        self._retitle()

    def _show(self, session: Session, page: str = "") -> None:
        self.workspace = Workspace(session, self.preferences, self.status, self.guide)
        self.workspace.changed.connect(self._retitle)
        self.workspace.changed.connect(self._forget_warning)
        self.setCentralWidget(self.workspace)
        if page:
            self.workspace.go(page)
        self.workspace.in_view.setFocus()

    def _leave_campaign(self) -> bool:
        """Work that is not stored holds the user back once."""
        if self.workspace:
            if (unsaved := self.workspace.unsaved()) and unsaved != self._warned_of:
                self._warned_of = unsaved
                self.status.tell(f"{unsaved} Close again to leave without it.", bad=True)
                return False
            self.workspace.host.typing.clear()
            self.workspace.shut()
        self.workspace = None
        self._warned_of = ""
        return True

    def _forget_warning(self) -> None:
        self._warned_of = ""

    def close_campaign(self) -> None:
        if self._leave_campaign():
            self._welcome()

    def set_theme(self, theme: Theme) -> None:
        self.preferences.theme = theme
        self.preferences.save()
        self._apply_theme()

    def _apply_theme(self) -> None:
        apply_theme(self.preferences.theme, self.preferences.text_size)

    def set_text_size(self, percent: int) -> None:
        """Every widget is built anew. Wizards are taken up again from their drafts."""
        old = self.workspace
        if old and (unsaved := old.unsaved()):
            self.status.tell(unsaved, bad=True)
            return
        if percent != self.preferences.text_size:
            self.preferences.text_size = percent
            self.preferences.save()
            # First, so that what is about to go is not styled again.
            self._discard_the_view()
            self._apply_theme()
            self.status.fit()
            self._keep_large_enough()
            if old:
                self._show(old.session, old.key)
            else:
                self._welcome()
        self.status.tell(f"The text is at {percent}%.")

    def _discard_the_view(self) -> None:
        if self.workspace:
            self.workspace.watch.stop()
        discard(self.takeCentralWidget())

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._leave_campaign())
        self.preferences.geometry = bytes(self.saveGeometry().data())
        self.preferences.save()
