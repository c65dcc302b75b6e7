"""A second window, for a television or a shared call. It is only ever given the game as players know it."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.refusal import FileProblem, Refusal
from tor_desktop.sheet.cells import Map
from tor_desktop.sheet.pages import Page
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.pages.bands import Bands
from tor_desktop.ui.pages.page import PageView
from tor_desktop.ui.theme import px, role_of
from tor_desktop.views.players_screen import News, Subject, news_of, screen_page

_USUAL_SIZE = QSize(1280, 720)
_SMALLEST_SIZE = QSize(320, 180)
# A page is laid out at least this large, and then magnified to fill the window.
_LEAST_PAGE = QSize(880, 440)
# One that does not fit is laid out larger by this much, again and again.
_GROWTH = 1.07
_MOST_GROWTHS = 30
# A map needs the room more than its words need the size.
_GROWTHS_FOR_A_MAP = 6
_MARGIN = 14


def _is_a_map(page: Page) -> bool:
    return any(isinstance(row[0], Map) for band in page.tabs[0].bands for card in band for row in card.rows)


class _Nobody:
    """Nothing on the screen can be pressed, so there is nothing to tell."""

    sieve = None

    def complain(self, refusal: Refusal) -> None: ...

    def offer_to_resume(self, title: str, take_up: Callable[[], object]) -> None: ...


class _Onlooker(PageHost):
    def __init__(self, screen: "PlayersScreen") -> None:
        super().__init__(screen, _Nobody())
        self._screen = screen

    def map_picture(self) -> bytes:
        return self._screen.map_picture()


class PlayersScreen(QGraphicsView):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Players' screen")
        self.setAccessibleName("Players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setInteractive(False)
        self.viewport().setBackgroundRole(role_of("page"))
        self.setMinimumSize(_SMALLEST_SIZE)
        self.resize(_USUAL_SIZE)
        self._shown: tuple[Session, BaseGame] | None = None
        self._growths = 0
        self._least_growths = 0
        self._scene = QGraphicsScene(self)
        self.setScene(self._scene)
        self._look_again = QTimer(self)
        self._look_again.setSingleShot(True)
        self._look_again.timeout.connect(self._grow_if_need_be)
        self.build_anew()

    def build_anew(self) -> None:
        """For a new size of text. Widgets keep the lengths that they were built with."""
        self._scene.clear()
        self.view = PageView(_Onlooker(self))
        self._proxy = self._scene.addWidget(self.view)
        for area in self._areas():
            area.verticalScrollBar().rangeChanged.connect(self._changed)
            area.horizontalScrollBar().rangeChanged.connect(self._changed)

    def _areas(self) -> Iterable[Bands]:
        return self.view.findChildren(Bands)

    def show_game(self, session: Session, subject: Subject, in_view: str) -> None:
        public = public_game(session.game)
        self._shown = session, public
        news = News()
        with suppress(FileProblem):
            news = news_of(session.game)
        page = screen_page(session.edition, public, subject, in_view, news)
        old = self.view.page
        if page == old:
            return
        # Within one scene it never grows back, so that it stays calm.
        if old is None or (old.title, _is_a_map(old)) != (page.title, _is_a_map(page)):
            self._least_growths = _GROWTHS_FOR_A_MAP if _is_a_map(page) else 0
            self._growths = self._least_growths
            self._fit()
        self.view.show_page(page)
        self._changed()

    def map_picture(self) -> bytes:
        if self._shown:
            session, public = self._shown
            with suppress(FileProblem):
                return session.map_picture(public.state)
        return b""

    def _fit(self) -> None:
        least = min(self.width() / px(_LEAST_PAGE.width()), self.height() / px(_LEAST_PAGE.height()))
        times = least / _GROWTH**self._growths
        margin = px(_MARGIN)
        width = self.width() / times
        height = self.height() / times
        self._proxy.setGeometry(margin, margin, width - 2 * margin, height - 2 * margin)
        self.setSceneRect(0, 0, width, height)
        self.setTransform(QTransform.fromScale(times, times))

    def _changed(self) -> None:
        self._look_again.start()

    def _grow_if_need_be(self) -> None:
        """Nobody can scroll it, so all must be in sight."""
        shown = [area for area in self._areas() if not area.isHidden()]
        is_cut_off = any(area.verticalScrollBar().maximum() or area.horizontalScrollBar().maximum() for area in shown)
        if is_cut_off and self._growths < _MOST_GROWTHS:
            self._growths += 1
            self._fit()
            self._changed()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._growths = self._least_growths
        self._fit()
        self._changed()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.toggle_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
