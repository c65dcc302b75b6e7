"""A new campaign: its name, year, rules and file."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QWidget

from tor_desktop.campaign.documents import create_campaign
from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.rule_data import Option, manifest_of
from tor_desktop.campaign.session import SUFFIX
from tor_desktop.editions.registry import DEFAULT_EDITION, EDITIONS
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.user.preferences import documents_folder
from tor_desktop.views.company import explained_options


def _key(kind: str, edition: str) -> str:
    """Each rule set has its own list of modules, and of settings."""
    return f"{kind}.{edition}"


def _listed(options: Mapping[str, Option]) -> dict[str, Option]:
    return {key: option for key, option in options.items() if not option.question}


def _outright_questions() -> list[Field]:
    return [
        Field(f"{edition}.{key}", asked.label, "choice", "", (("", asked.off), (key, asked.on)))
        for edition in EDITIONS
        for key, option in manifest_of(edition).settings.items()
        if (asked := option.question)
    ]


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, on_created: Callable[[Path], object]) -> None:
        super().__init__(parent, "A new campaign", "Create", "House rules and settings can be changed later.", 1080)
        self._on_created = on_created
        self._folder = documents_folder()
        manifests = {edition: manifest_of(edition) for edition in EDITIONS}
        fields = (
            Field("name", "Company", value="The Company"),
            Field("rules", "Rules", "choice", DEFAULT_EDITION, options_of(manifests)),
            Field("year", "Year", "number"),
        )
        self._basics = self.add_group("The campaign", (*fields, *_outright_questions()), 4)
        self._basics.addRow(PushButton("Keep it in another folder…", self._browse))
        self._headings: dict[str, QFormLayout] = {}
        for title, kind, weight in (("House rules", "modules", 5), ("Settings", "settings", 3)):
            options = (
                (edition, each.usual_modules, explained_options(_listed(getattr(each, kind))))
                for edition, each in manifests.items()
            )
            rows = self.add_group(
                title,
                (Field(_key(kind, edition), "", "several", on, offered) for edition, on, offered in options),
                weight,
            )
            self._headings[kind] = rows
        self.editors["name"].edited.connect(self._say_where)
        self.editors["rules"].edited.connect(self._show_edition)
        self._show_edition()

    def _show_edition(self) -> None:
        chosen = self.answers()["rules"]
        self.editors["year"].set_value(manifest_of(chosen).first_year)
        for kind, rows in self._headings.items():
            for edition in EDITIONS:
                self.editors[_key(kind, edition)].widget.setHidden(edition != chosen)
            rows.setRowVisible(0, bool(getattr(manifest_of(chosen), kind)))
        for field in _outright_questions():
            self._basics.setRowVisible(self.editors[field.key].widget, field.key.startswith(f"{chosen}."))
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
        answers = self.answers()
        path = self._path()
        edition = answers["rules"]
        switched_on = [*answers[_key("modules", edition)], *answers[_key("settings", edition)]]
        switched_on += [
            answers[each.key]
            for each in _outright_questions()
            if each.key.startswith(f"{edition}.") and answers[each.key]
        ]
        create = partial(create_campaign, name=answers["name"], year=answers["year"], switched_on=switched_on)
        if self.attempt(partial(create, path, edition)):
            self._on_created(path)
