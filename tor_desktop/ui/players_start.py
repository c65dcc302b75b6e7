"""From the welcome page to a player's own file, with a hero on the way into it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.exchange.file_kinds import FileKind, kind_of
from tor_desktop.exchange.files import start_of
from tor_desktop.exchange.importing import edition_of_heroes
from tor_desktop.sheet.commands import Start
from tor_desktop.ui.dialogs import players_start as dialogs
from tor_desktop.ui.dialogs.decision import paste_dialog
from tor_desktop.ui.file_commands import FileCommands
from tor_desktop.ui.workspace import Workspace
from tor_desktop.user.preferences import documents_folder
from tor_desktop.views.adventurers.cards import CREATION, VETERAN

_KINDS = "Heroes (*.json *.pdf *.txt *.tor);;All files (*)"


class PlayersStart:
    """`open_campaign` shows a file, and returns its workspace unless that failed."""

    def __init__(self, window: QWidget, open_campaign: Callable[[Path], Workspace | None]) -> None:
        self._window = window
        self._open_campaign = open_campaign

    def _ask_for_rules(self, title: str, edition: str, go_on: Callable[[Workspace], object]) -> dialogs.RulesDialog:
        def opened(path: Path) -> None:
            if workspace := self._open_campaign(path):
                go_on(workspace)

        dialog = dialogs.RulesDialog(self._window, title, edition, opened)
        dialog.open()
        return dialog

    def make_hero(self, rules_file: Path | None = None) -> None:
        dialog = self._ask_for_rules("Make a hero", "", lambda workspace: workspace.follow(Start(CREATION)))
        if rules_file:
            dialog.use_rules(rules_file)

    def bring_hero(self) -> None:
        dialogs.SourceDialog(self._window, self._bring_from).open()

    def _bring_from(self, source: str) -> None:
        if source == dialogs.PAPER:
            self._ask_for_rules("Bring my hero", "", lambda workspace: workspace.follow(Start(VETERAN)))
        elif source == dialogs.TEXT:
            paste_dialog(self._window, self._bring_text).open()
        elif name := QFileDialog.getOpenFileName(self._window, "Your hero", str(documents_folder()), _KINDS)[0]:
            self.bring_file(Path(name))

    def bring_file(self, path: Path) -> None:
        """Raises a refusal before anything is made, if it holds no hero."""
        if kind_of(start_of(path)) is FileKind.CAMPAIGN:
            self._open_campaign(path)
        else:
            self._bring(edition_of_heroes(path), lambda files: files.import_heroes(path))

    def _bring_text(self, text: str) -> None:
        self._bring(edition_of_heroes(text.encode(errors="replace")), lambda files: files.import_pasted(text))

    def _bring(self, edition: str, take_in: Callable[[FileCommands], None]) -> None:
        title = f"Bring my hero: {manifest_of(edition).name.lower()}"
        self._ask_for_rules(title, edition, lambda workspace: workspace.files.run(partial(take_in, workspace.files)))
