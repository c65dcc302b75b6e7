"""The wizards that have been begun and not finished. They outlast a restart."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from tor_desktop.campaign.session import Session
from tor_desktop.ui.drafts import Draft, Drafts
from tor_desktop.ui.host import PageHost

if TYPE_CHECKING:
    from tor_desktop.ui.pages.wizard import WizardView


class OpenWizards(QObject):
    """A hero has at most one wizard of each kind."""

    redrawn = Signal()
    chosen = Signal()
    closed = Signal()
    # With its title and its draft, if it had any choices.
    cancelled = Signal(str, object)

    def __init__(self, session: Session, host: PageHost, stack: QStackedWidget) -> None:
        super().__init__(stack)
        self._session = session
        self._host = host
        self._stack = stack
        self.views: dict[str, WizardView] = {}
        self._kinds: dict[str, str] = {}
        self._drafts = Drafts(session)
        for draft in self._drafts.load():
            if draft.wizard in session.edition.wizards() and draft.hero in ("", *session.game.state.heroes):
                self.open(draft)

    def open(self, draft: Draft) -> str:
        """Returns the key of its view. One that was left for another page is taken up as it is."""
        from tor_desktop.ui.pages.wizard import WizardView

        key = f"{draft.wizard} {draft.hero}"
        if key not in self.views:
            wizard = self._session.edition.wizards()[draft.wizard](self._session.game, draft.hero)
            if draft.basket:
                wizard.resume(draft.basket)
            view = WizardView(wizard, self._session, self._host, self._stack)
            view.open_tab(draft.tab)
            view.closed.connect(partial(self._close, key))
            view.cancelled.connect(partial(self._cancel, key))
            view.redrawn.connect(self.keep)
            view.redrawn.connect(self.redrawn)
            view.chosen.connect(self.chosen)
            self.views[key] = view
            self._kinds[key] = draft.wizard
            self._stack.addWidget(view)
        return key

    def _draft_of(self, key: str) -> Draft:
        view = self.views[key]
        return Draft(self._kinds[key], view.wizard.hero_id, view.tab_key, dict(view.wizard.basket))

    def with_choices(self) -> list[str]:
        return [key for key, view in self.views.items() if view.wizard.has_choices()]

    def keep(self) -> bool:
        """Returns whether every choice is stored."""
        return self._drafts.keep([self._draft_of(key) for key in self.with_choices()])

    def drop_impossible(self) -> None:
        for key in [key for key, view in self.views.items() if not view.wizard.is_possible(self._session.game)]:
            self._discard(key)

    def _cancel(self, key: str) -> None:
        view = self.views[key]
        draft = self._draft_of(key)
        self._close(key)
        if view.wizard.has_choices():
            self.cancelled.emit(view.title, draft)

    def _close(self, key: str) -> None:
        self._discard(key)
        self.closed.emit()

    def _discard(self, key: str) -> None:
        view = self.views.pop(key)
        view.host.typing.clear()
        self._stack.removeWidget(view)
        view.deleteLater()
        self.keep()
