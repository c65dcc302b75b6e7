"""Running text, with emphasis and with links within it."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel

from tor_desktop.sheet.cells import Paragraph, Words
from tor_desktop.sheet.commands import Command, Menu
from tor_desktop.ui.keyboard import ENTER_KEYS
from tor_desktop.ui.theme import colour, font, px
from tor_desktop.ui.widgets.painting import focus_ring, painter_for

_LINE_BREAK = "\u2028"
_WIDEST_HINT = 520
_NARROWEST = 90
_AIR = 2


def _length(text: str) -> int:
    """Qt counts in units of 16 bits."""
    return len(text.encode("utf-16-le")) // 2


class ParagraphLabel(QLabel):
    """The keyboard reaches its links through a menu."""

    commanded = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self._paragraph = Paragraph(())
        self._heights: dict[int, int] = {}

    def show_cell(self, paragraph: Paragraph) -> None:
        self._paragraph = paragraph
        self._heights.clear()
        self.setText(paragraph.text)
        self.setAccessibleName(paragraph.text)
        self.setAccessibleDescription("Enter lists its links." if self._links() else "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self._links() else Qt.FocusPolicy.NoFocus)
        self.updateGeometry()
        self.update()

    def _links(self) -> dict[Command, str]:
        return {each.command: each.text for each in self._paragraph.words if each.command}

    def _stretches(self) -> Iterator[tuple[range, Words]]:
        start = 0
        for words in self._paragraph.words:
            yield range(start, start := start + _length(words.text)), words

    def _format_of(self, stretch: range, words: Words) -> Any:
        lettering = font("tile" if words.is_strong else "prose")
        style = QTextCharFormat()
        style.setFont(lettering)
        style.setFontItalic(not words.is_strong and words.is_emphatic != self._paragraph.own_words)
        style.setFontUnderline(words.command is not None)
        style.setForeground(colour("link" if words.command else "ink"))
        # The stubs lack its fields.
        made: Any = QTextLayout.FormatRange()
        made.start = stretch.start
        made.length = len(stretch)
        made.format = style
        return made

    def _laid_out(self, width: int) -> QTextLayout:
        layout = QTextLayout(self._paragraph.text.replace("\n", _LINE_BREAK), font("prose"))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats([self._format_of(*each) for each in self._stretches()])
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            # Italics lean out over the end of a line.
            line.setLineWidth(width - px(2 * _AIR))
            line.setPosition(QPointF(px(_AIR) / 2, top))
            top += line.height()
        layout.endLayout()
        return layout

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = round(self._laid_out(width).boundingRect().height()) + px(_AIR)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(px(_WIDEST_HINT), self.heightForWidth(px(_WIDEST_HINT)))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(_NARROWEST), px(20))

    def link_at(self, point: QPointF) -> Command | None:
        layout = self._laid_out(self.width())
        lines = (layout.lineAt(number) for number in range(layout.lineCount()))
        if line := next((each for each in lines if each.naturalTextRect().contains(point)), None):
            place = line.xToCursor(point.x(), line.CursorPosition.CursorOnCharacter)
            return next((words.command for stretch, words in self._stretches() if place in stretch), None)
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_a_link = self._links() and self.link_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_on_a_link else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (command := self.link_at(event.position())):
            self.commanded.emit(command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self.commanded.emit(Menu(tuple((text, command, "") for command, text in self._links().items())))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_for(self) as painter:
            self._laid_out(self.width()).draw(painter, QPointF())
            focus_ring(painter, self)
