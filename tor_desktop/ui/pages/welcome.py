"""The first page: begin as a player or a Loremaster, open a file, or look at the sample."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from tor_desktop.campaign.rule_data import heraldry
from tor_desktop.sheet.cells import Icon
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.describing import describe
from tor_desktop.ui.widgets.emblems import IconDrawing, paint_shield
from tor_desktop.ui.widgets.flow import Run
from tor_desktop.ui.widgets.painting import drawing_area, drawing_on
from tor_desktop.ui.widgets.text import Label, Link, Wording
from tor_desktop.ui.widgets.tile import TileButton

ABOUT = (
    "tor-desktop is an unofficial fan tool for The One Ring roleplaying game. It is not made or endorsed by the "
    "game's publishers or by the holders of the rights to Middle-earth, and you need the book to play."
)
_WIDEST = 940
# A colour and a charge for each of the shields that hang beside the ring, from left to right.
_SHIELDS = (
    ("teal", "sail-boat"),
    ("green", "smoking-pipe"),
    ("blue", "anvil"),
    ("red", "bow-arrow"),
    ("forest", "leaf"),
    ("gold", "glass-mug-variant"),
)
# An icon, a heading and a line.
_WHAT_IT_DOES = (
    ("shield-account", "Heroes", "Make one step by step, or copy in a veteran. Every figure says where it comes from."),
    ("dice-d12", "At the table", "Rolls, councils, journeys and fights, with each virtue counted in."),
    ("campfire", "Between adventures", "Fellowship phases, advancement and holdings, for one hero or for all."),
    ("printer", "Nothing is lost", "Every step is saved as you take it, and can be undone. Sheets print to PDF."),
)


class Ways(NamedTuple):
    make_hero: Callable[[], object]
    bring_hero: Callable[[], object]
    new: Callable[[], object]
    open: Callable[[], object]
    sample: Callable[[], object]


class _Banner(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        middle = drawing_area(self).center()
        half = len(_SHIELDS) // 2
        with drawing_on(self) as painter:
            for place, (tint, charge) in enumerate(_SHIELDS):
                away = place - half + (place >= half)
                height = 62 - 7 * abs(away)
                across = middle.x() + away * 58 + (18 if away > 0 else -18)
                area = QRectF(across - height / 2, middle.y() - height / 2 + 3, height, height)
                paint_shield(painter, area, heraldry().colours[tint].shade, charge)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for radius, width in ((33, 7), (25, 1)):
                painter.setPen(QPen(colour("gold"), width))
                painter.drawEllipse(QPointF(middle), radius, radius)


def _centred(text: str, style: str) -> Label:
    label = Label()
    label.say(Wording(text, style, align="centre"))
    return label


def _icon(icon: Icon) -> QWidget:
    drawing = IconDrawing()
    drawing.show_cell(icon)
    return drawing


def _way(icon: str, name: str, line: str, go: Callable[[], object]) -> QWidget:
    tile = TileButton()
    tile.setAccessibleName(name)
    describe(tile, line)
    tile.clicked.connect(lambda: go())
    tile.column.setContentsMargins(px(14), px(14), px(14), px(12))
    tile.column.addWidget(_icon(Icon(icon, "large")), 0, Qt.AlignmentFlag.AlignHCenter)
    tile.column.addSpacing(px(4))
    tile.column.addWidget(_centred(name, "name"))
    tile.column.addWidget(_centred(line, "muted"))
    tile.column.addStretch()
    return tile


def _feature(icon: str, name: str, line: str) -> QWidget:
    feature = QWidget()
    words = QVBoxLayout()
    words.setSpacing(0)
    words.addWidget(Label(name, "strong"))
    words.addWidget(Label(line, "small"))
    words.addStretch()
    row = QHBoxLayout(feature)
    row.setContentsMargins(0, 0, 0, 0)
    row.addWidget(_icon(Icon(icon)), 0, Qt.AlignmentFlag.AlignTop)
    row.addLayout(words, 1)
    return feature


def _recent(path: Path, open_it: Callable[[Path], object]) -> QWidget:
    entry = QWidget()
    link = Link(path.stem)
    link.clicked.connect(partial(open_it, path))
    column = QVBoxLayout(entry)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    column.addWidget(link)
    column.addWidget(Label(str(path.parent), "small"))
    column.addStretch()
    return entry


def _in_columns(widgets: list[QWidget], least: int) -> Run:
    run = Run(px(12), px(8), column=px(least))
    for widget in widgets:
        run.adopt(widget)
    run.hold(widgets)
    return run


class WelcomePage(QScrollArea):
    def __init__(self, ways: Ways, recent: list[str], open_recent: Callable[[Path], object], problem: str) -> None:
        super().__init__()
        banner = _Banner()
        banner.setFixedHeight(px(84))
        tiles = [
            _way(
                "shield-plus", "Make a hero", "Step by step, or by surprise. Then play from the sheet.", ways.make_hero
            ),
            _way(
                "file-import",
                "Bring my hero",
                "From your Loremaster, from another tool, or from paper.",
                ways.bring_hero,
            ),
            _way("account-group", "Run a company", "For a Loremaster: every hero, and the whole table.", ways.new),
        ]
        links = Run(px(22), px(4), side=0.5)
        other_ways = {Link("Open a campaign…"): ways.open, Link("Try the sample company"): ways.sample}
        for link, go in other_ways.items():
            link.clicked.connect(lambda _=False, go=go: go())
            links.adopt(link)
        links.hold(list(other_ways))
        centre = QWidget()
        centre.setMaximumWidth(px(_WIDEST))
        column = QVBoxLayout(centre)
        column.addStretch(2)
        column.addWidget(banner)
        column.addWidget(_centred("tor-desktop", "title"))
        column.addWidget(_centred("Heroes, Fellowship phases and holdings for The One Ring", "muted"))
        column.addSpacing(px(10))
        column.addWidget(_in_columns(tiles, 180))
        column.addSpacing(px(4))
        column.addWidget(links)
        column.addWidget(_centred(problem, "warning"))
        if recent:
            column.addWidget(Label("Recent campaigns", "heading"))
            column.addWidget(_in_columns([_recent(Path(each), open_recent) for each in recent], 280))
        else:
            column.addWidget(_in_columns([_feature(*each) for each in _WHAT_IT_DOES], 200))
        column.addStretch(3)
        column.addWidget(_centred(ABOUT, "small"))
        page = QWidget()
        QHBoxLayout(page).addWidget(centre)
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
