"""Widgets that flow into lines, by the width that there is.

It is no QLayout, since PySide6 keeps the wrapper of a layout's item after Qt has freed it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class Place(NamedTuple):
    """A widget that `needs` so much width, and takes a `share` of the line, or with none just that width."""

    widget: QWidget
    needs: int
    share: int = 0


Line = list[Place]


def height_at(widget: QWidget, width: int) -> int:
    wanted = widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
    return min(max(wanted, widget.minimumHeight()), widget.maximumHeight())


def natural_width(widget: QWidget) -> int:
    return min(max(widget.sizeHint().width(), widget.minimumWidth()), widget.maximumWidth())


def broken(places: Sequence[Place], width: int, gap: int) -> list[Line]:
    """As many to a line as fit."""
    lines: list[Line] = []
    taken = 0
    for place in places:
        if not lines or taken + gap + place.needs > width:
            lines.append([])
            taken = -gap
        lines[-1].append(place)
        taken += gap + place.needs
    return lines


def balanced(places: Sequence[Place], width: int, gap: int) -> list[Line]:
    """In as few lines, but so that four do not become three and one."""
    lines = broken(places, width, gap)
    while len(lines) > 1:
        widest = max(
            sum(place.needs + gap for place in line) - gap for line in lines if len(line) > 1 or line is lines[0]
        )
        tighter = broken(places, min(widest, width) - 1, gap)
        if len(tighter) > len(lines) or tighter == lines:
            break
        lines = tighter
    return lines


def widths_of(line: Line, width: int, gap: int) -> list[int]:
    """By their shares, but none less than it needs."""
    fixed = {number: min(place.needs, width) for number, place in enumerate(line) if not place.share}
    while True:
        room = width - gap * (len(line) - 1) - sum(fixed.values())
        sharing = {number: place for number, place in enumerate(line) if number not in fixed}
        shares = sum(place.share for place in sharing.values())
        short = {number: place.needs for number, place in sharing.items() if room * place.share < place.needs * shares}
        if not short or len(short) == len(sharing):
            break
        fixed |= short
    found = dict(fixed)
    for number, place in sharing.items():
        found[number] = room * place.share // shares
        room -= found[number]
        shares -= place.share
    return [found[number] for number in range(len(line))]


class Flow(QWidget):
    """A subclass says which `lines` there are at a width."""

    gap = 0
    line_gap = 0
    # Whether the widgets of a line are all made as high as it, and whether the last line takes the height that is left.
    levels = True
    fills = False

    def __init__(self) -> None:
        super().__init__()
        self._heights: dict[int, int] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def indent(self, spare: int) -> int:
        """Where a line begins that leaves so much of the width."""
        return 0

    def _areas(self, width: int, height: int) -> Iterator[tuple[QWidget, QRect]]:
        top = 0
        lines = self.lines(width)
        for line in lines:
            widths = widths_of(line, width, self.gap)
            heights = [height_at(place.widget, own) for place, own in zip(line, widths, strict=True)]
            tallest = max(*heights, height - top if self.fills and line is lines[-1] else 0)
            left = self.indent(width - sum(widths) - self.gap * (len(line) - 1))
            for place, own_width, own_height in zip(line, widths, heights, strict=True):
                used = tallest if self.levels else own_height
                yield place.widget, QRect(left, top + (tallest - used) // 2, own_width, used)
                left += own_width + self.gap
            top += tallest + self.line_gap

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((area.bottom() + 1 for _, area in self._areas(width, 0)), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(self.width()))

    def reflow(self) -> None:
        """After any change to what it holds."""
        self._heights = {}
        self.updateGeometry()
        self.arrange()

    def arrange(self) -> None:
        if self.isVisible():
            for widget, area in list(self._areas(self.width(), self.height())):
                widget.setGeometry(area)

    def adopt(self, widget: QWidget) -> None:
        widget.setParent(self)
        # Until the flow is shown itself there is no need, and to show a widget lays it out.
        if widget.isHidden():
            widget.show()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.reflow()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.reflow()


class Run(Flow):
    """Its widgets run on like words, each as wide as it likes; or with a `column` width, stand in equal columns."""

    def __init__(self, gap: int, line_gap: int, *, column: int = 0, side: float = 0, share: int = 0) -> None:
        """`side` is 0 for lines that keep to the left, a half for the middle and 1 for the right.

        With a `share` they stretch to fill each line.
        """
        super().__init__()
        self._widgets: list[QWidget] = []
        self.gap = gap
        self.line_gap = line_gap
        self.levels = bool(column)
        self.is_a_grid = False
        self.most_across = 0
        self._column = column
        self._side = side
        self._share = share

    def hold(self, widgets: list[QWidget]) -> None:
        """One that changes its size tells of that itself."""
        if widgets != self._widgets:
            self._widgets = widgets
            self.reflow()

    def _shown(self) -> list[QWidget]:
        return [each for each in self._widgets if not each.isHidden()]

    def lines(self, width: int) -> list[Line]:
        widgets = self._shown()
        if not (self._column and widgets):
            places = [Place(each, natural_width(each), self._share) for each in widgets]
            return (balanced if self._share else broken)(places, width, self.gap)
        least = max(self._column, self.minimumSizeHint().width())
        most = max(1, (width + self.gap) // (least + self.gap))
        most = min(most, self.most_across or most)
        # The fewest columns that take no more lines, so that the last line is as full as can be.
        across = -(-len(widgets) // -(-len(widgets) // most))
        across = most if self.is_a_grid else max(across, most // 2)
        each_gets = (width + self.gap) // across - self.gap
        places = [Place(each, each_gets) for each in widgets]
        return [places[start : start + across] for start in range(0, len(places), across)]

    def indent(self, spare: int) -> int:
        return round(max(0, spare) * self._side)

    def sizeHint(self) -> QSize:
        widths = [self._column or natural_width(each) for each in self._shown()]
        width = max(0, sum(widths) + self.gap * (len(widths) - 1))
        return QSize(width, self.heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return QSize(
            max((max(each.minimumSizeHint().width(), each.minimumWidth()) for each in self._shown()), default=0), 0
        )


class Sharing(Flow):
    """Widgets side by side, as far as their needs allow. A hidden one takes no room."""

    def __init__(self, gap: int, line_gap: int, *, levels: bool) -> None:
        super().__init__()
        self.gap = gap
        self.line_gap = line_gap
        self.levels = levels
        self._parts: list[tuple[QWidget, int, int, int]] = []

    def add(self, widget: QWidget, share: int = 0, least: int = 0, most: int = 0) -> None:
        """It needs the width that it likes; or with a `share`, that width held between `least` and `most`."""
        self._parts.append((widget, share, least, most))
        self.adopt(widget)

    def places(self) -> list[Place]:
        places = []
        for widget, share, least, most in (each for each in self._parts if not each[0].isHidden()):
            liked = natural_width(widget)
            needs = max(least, min(liked, most), widget.minimumSizeHint().width()) if share else liked
            places.append(Place(widget, needs, share))
        return places

    def lines(self, width: int) -> list[Line]:
        return broken([place for place in self.places() if place.needs], width, self.gap)

    def arrange(self) -> None:
        # One that has been emptied is in no line, and would be left lying over its neighbour.
        for place in self.places() if self.isVisible() else ():
            if not place.needs:
                place.widget.resize(0, 0)
        super().arrange()

    def one_line_takes(self) -> int:
        return sum(place.needs + self.gap for place in self.places()) - self.gap
