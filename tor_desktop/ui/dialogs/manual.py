"""The manual, read from the program's own files."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QWidget

from tor_desktop.rules.names import fold

FOLDER = Path(str(files("tor_desktop.docs")))
_FIRST = ("players-guide", "loremasters-guide", "at-the-table", "first-edition", "battle-game", "rules", "house-rules")
_PICTURE_WIDTH = 780


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource:
            return None
        picture, ratio = QImage(str(FOLDER / QUrl(name).path())), self.devicePixelRatio()
        picture = picture.scaledToWidth(round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _headings(self) -> Iterator[QTextBlock]:
        blocks = map(self.document().findBlockByNumber, range(self.document().blockCount()))
        return (block for block in blocks if block.blockFormat().headingLevel())

    def show_page(self, markdown: str) -> None:
        self.setMarkdown(markdown)
        spaced = QTextBlockFormat()
        spaced.setTopMargin(20)
        spaced.setBottomMargin(6)
        for block in self._headings():
            QTextCursor(block).mergeBlockFormat(spaced)

    def show_heading(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        for block in self._headings():
            if fold(block.text()) == fold(anchor):
                self.moveCursor(QTextCursor.MoveOperation.End)
                self.setTextCursor(QTextCursor(block))


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Manual")
        self.resize(1100, 700)
        paths = sorted(FOLDER.glob("*.md"), key=lambda path: ((*_FIRST, path.stem).index(path.stem), path.stem))
        self._pages = {path.name: path.read_text(encoding="utf-8") for path in paths}
        self._contents, self._reader = QListWidget(), _Reader()
        self._contents.setAccessibleName("Contents")
        self._contents.setFixedWidth(220)
        self._contents.setSpacing(3)
        self._contents.setWordWrap(True)
        self._contents.addItems([text.partition("\n")[0].removeprefix("# ") for text in self._pages.values()])
        self._contents.currentRowChanged.connect(lambda row: self._reader.show_page(list(self._pages.values())[row]))
        self._reader.setAccessibleName("Page")
        self._reader.setOpenLinks(False)
        self._reader.document().setDocumentMargin(18)
        self._reader.anchorClicked.connect(self._follow)
        row = QHBoxLayout(self)
        row.addWidget(self._contents)
        row.addWidget(self._reader, 1)
        self._contents.setCurrentRow(0)

    def _follow(self, link: QUrl) -> None:
        if link.path() in self._pages:
            self._contents.setCurrentRow(list(self._pages).index(link.path()))
        self._reader.show_heading(link.fragment())
