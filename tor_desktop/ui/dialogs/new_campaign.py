"""A new campaign: its name, year, rules and file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tor_desktop.campaign.preferences import documents_folder
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.campaign.session import SUFFIX, create_campaign
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange.files import safe_file_name, unused_path
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.company import explained_options
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.buttons import Button


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, on_created: Callable[[Path], object]) -> None:
        super().__init__(parent, "A new campaign", "Create", "The rules can be changed later, under Company.", 900)
        self._on_created, self._folder = on_created, documents_folder()
        manifest = manifest_of(DEFAULT_EDITION)
        usual = [key for key, module in manifest.modules.items() if module.default]
        name, year = Field("name", "Company", value="The Company"), Field("year", "Year", "number", manifest.first_year)
        self.add_group(manifest.name, (name, year)).addRow(Button("Keep it in another folder…", self._browse))
        self.add_group("House rules", [Field("modules", "", "several", usual, explained_options(manifest.modules))])
        self.add_group("Settings", [Field("settings", "", "several", (), explained_options(manifest.settings))])
        self.editors["name"].edited.connect(self._say_where)
        self._say_where()

    def _path(self) -> Path:
        return unused_path(self._folder / f"{safe_file_name(str(self.answers()['name']))}{SUFFIX}")

    def _say_where(self) -> None:
        self.tell(f"It will be kept in {self._path()}", "muted")

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Where to keep the campaign", str(self._folder)):
            self._folder = Path(folder)
            self._say_where()

    def confirm(self) -> None:
        answers, path = self.answers(), self._path()
        try:
            switched_on = [*answers["modules"], *answers["settings"]]
            create_campaign(path, DEFAULT_EDITION, name=answers["name"], year=answers["year"], switched_on=switched_on)
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
            return
        self.accept()
        self._on_created(path)
