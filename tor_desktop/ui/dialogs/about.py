"""Who made what."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tor_desktop import APP_NAME, VERSION
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.pages.welcome import ABOUT
from tor_desktop.ui.widgets.text import Label

_CREDITS = {
    "Rules": (
        "The house rules for mounts, Treasure and councils are SirGalrim's, and the idea of sample useful items is "
        "Aiden Harrison's. Holdings follow the first edition, by way of Vladim's summary, and Rings the Duraz Faltha "
        "house rules."
    ),
    "Letters and icons": (
        "The fonts are Alegreya, by Huerta Tipográfica, under the SIL Open Font License. The icons are the Material "
        "Design Icons, by Pictogrammers, under the Apache License 2.0."
    ),
    "The window": (
        f"It is made with Qt {qVersion()} and PySide6, by The Qt Company, under the GNU Lesser General Public License, "
        "version 3. Their source is at qt.io. A download of tor-desktop has the licences of all its parts in its "
        "licences folder."
    ),
}


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, f"{APP_NAME} {VERSION}", "Close", ABOUT, 600)
        column = QVBoxLayout()
        for heading, credit in _CREDITS.items():
            column.addWidget(Label(heading, "heading"))
            column.addWidget(Label(credit))
        self.add_part(column)
        self.cancel.hide()

    def can_be_dropped(self) -> bool:
        return True

    def confirm(self) -> None:
        self.accept()
