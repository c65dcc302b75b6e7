"""What the window's commands on files share: asking for a file, and committing what was worked out from it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.playing import Delivery
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.hero_file import ATTACHMENT_SUFFIX
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.ui.host import PageHost

Commit = Callable[[Callable[[], list[Line]]], None]
AnyDesk = TypeVar("AnyDesk", bound="Desk")


class Desk:
    def __init__(
        self, owner: QWidget, session: Session, host: PageHost, commit: Commit, tell: Callable[[str], None]
    ) -> None:
        self._owner = owner
        self._session = session
        self._host = host
        self._commit = commit
        self._tell = tell

    def _another(self, kind: type[AnyDesk]) -> AnyDesk:
        """Other commands on the same campaign."""
        return kind(self._owner, self._session, self._host, self._commit, self._tell)

    def _ask_to_open(self, title: str, kinds: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(
            self._owner, title, str(self._session.path.parent), f"{kinds};;All files (*)"
        )
        return Path(name) if name else None

    def _save(self, name: str, suffix: str, write: Callable[[Path], object]) -> None:
        suggested = unused_path(self._session.path.with_name(f"{safe_file_name(name)}{suffix}"))
        chosen, _ = QFileDialog.getSaveFileName(self._owner, "Save", str(suggested), f"*{suggested.suffix}")
        if chosen:
            write(Path(chosen))
            self._tell(f"Wrote {chosen}")

    def _save_data(self, name: str, kind: FileKind, data: bytes) -> None:
        suffix = ATTACHMENT_SUFFIX if kind is FileKind.HERO else kind.endings[0]
        self._save(name, suffix, lambda path: write_file(path, data, kind))

    def _committing(
        self, news_in: Callable[[list[Line]], list[Line]] = list
    ) -> Callable[[Sequence[Action], Delivery], None]:
        """For actions that are worked out from the campaign as it is now. They are refused if it changes meanwhile.

        `news_in` picks the lines for the status line.
        """
        state = self._session.game.state

        def commit(actions: Sequence[Action], delivery: Delivery) -> None:
            if self._session.game.state != state:
                raise Refusal("Another program has changed the campaign meanwhile. Close this, and look again.")
            self._commit(lambda: news_in(self._session.commit(actions, delivery, as_seen=True)))

        return commit

    def copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self._tell("Copied; paste it in your post.")
