"""The first page: begin, open, or look at the sample."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.sheet.shapes import diamond
from tor_desktop.ui.theme import colour
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.painting import painter_for, polygon
from tor_desktop.ui.widgets.text import Label, Link, Wording

ABOUT = (
    "tor-desktop is an unofficial fan tool for The One Ring roleplaying game. It is not made or endorsed by the "
    "game's publishers or by the holders of the rights to Middle-earth, and you need the book to play."
)
CREDITS = (
    "The house rules for mounts, Treasure and councils are SirGalrim's, and the idea of sample useful items is Aiden "
    "Harrison's. Holdings follow the first edition, by way of Vladim's summary, and Rings the Duraz Faltha house "
    "rules. The fonts are Alegreya, by Huerta Tipográfica, under the SIL Open Font License."
)


class _Emblem(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        middle = QPointF(self.width() / 2, self.height() / 2)
        with painter_for(self) as painter:
            for side in (-1, 1):
                painter.setPen(colour("edge"))
                painter.drawLine(middle + QPointF(side * 76, 0), middle + QPointF(side * 240, 0))
                polygon(painter, diamond(middle.x() + side * 58, middle.y(), 6), colour("link"), colour("link"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for radius, width in ((33, 7), (25, 1)):
                painter.setPen(QPen(colour("gold"), width))
                painter.drawEllipse(middle, radius, radius)


def _centred(text: str, style: str) -> Label:
    label = Label()
    label.say(Wording(text, style, align="centre"))
    return label


class WelcomePage(QWidget):
    def __init__(
        self,
        ways: Mapping[str, Callable[[], object]],
        recent: list[str],
        open_recent: Callable[[Path], object],
        problem: str,
    ) -> None:
        super().__init__()
        centre = QWidget()
        emblem = _Emblem()
        centre.setFixedWidth(640)
        emblem.setFixedHeight(84)
        column = QVBoxLayout(centre)
        buttons = QHBoxLayout()
        column.addStretch(2)
        for part in (
            emblem,
            _centred("tor-desktop", "title"),
            _centred("Heroes, Fellowship phases and holdings for The One Ring", "muted"),
        ):
            column.addWidget(part)
        for place, (label, way) in enumerate(ways.items()):
            buttons.addWidget(PushButton(label, way, "plain" if place else "primary"))
        column.addSpacing(14)
        column.addLayout(buttons)
        column.addWidget(_centred(problem, "warning"))
        if recent:
            column.addWidget(Label("Recent campaigns", "heading"))
        for path in map(Path, recent):
            link = Link(path.stem)
            row = QHBoxLayout()
            link.clicked.connect(partial(open_recent, path))
            row.addWidget(link)
            row.addWidget(Label(str(path.parent), "small"), 1)
            column.addLayout(row)
        column.addStretch(3)
        column.addWidget(_centred(ABOUT, "small"))
        QHBoxLayout(self).addWidget(centre)
