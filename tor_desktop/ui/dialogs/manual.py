"""The manual, read from the program's own files."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QWidget

from tor_desktop.rules.names import fold
from tor_desktop.rules.play.fight import Fight
from tor_desktop.sheet.commands import CHRONICLE
from tor_desktop.ui.sidebar import RULES
from tor_desktop.ui.theme import px
from tor_desktop.ui.workspace import Workspace
from tor_desktop.views.lands.links import HOLDINGS, LANDS

FOLDER = Path(str(files("tor_desktop.docs")))
# Those that are not named follow.
_ORDER = (
    *(
        "first-hero",
        "first-years-end",
        "players-guide",
        "loremasters-guide",
        "lands",
        "chronicle",
        "at-the-table",
        "fights",
        "printing",
        "virtues",
        "first-edition",
        "battle-game",
        "rules",
        "house-rules",
    ),
    *("files", "importing", "install", "command-line", "changelog"),
)
_PICTURE_WIDTH = 760
_CODE_PIXELS = 13


def page_about(workspace: Workspace | None) -> str:
    """The manual's page for what is in view."""
    if workspace is None or (workspace.sieve and workspace.key != RULES):
        return "players-guide.md"
    entries = workspace.session.edition.pages(workspace.session.game)
    pages = {each.key: "at-the-table.md" if each.at_table else "loremasters-guide.md" for each in entries}
    pages[Fight.kind] = "fights.md"
    return (pages | {HOLDINGS: "lands.md", LANDS: "lands.md", CHRONICLE: "chronicle.md", RULES: "house-rules.md"}).get(
        workspace.key, "players-guide.md"
    )


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource:
            return None
        picture = QImage(str(FOLDER / QUrl(name).path()))
        ratio = self.devicePixelRatio()
        picture = picture.scaledToWidth(round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def show_page(self, markdown: str) -> None:
        """Qt leaves no room between paragraphs, sets code too large, and lets it run off the side."""
        self.setMarkdown(markdown)
        for block in self._blocks():
            cursor = QTextCursor(block)
            shape = block.blockFormat()
            if not (shape.nonBreakableLines() or cursor.currentTable()):
                margin = 4 if block.textList() else 10
                shape.setTopMargin(20 if shape.headingLevel() else margin)
                shape.setBottomMargin(4 if block.textList() else 8)
            shape.setNonBreakableLines(False)
            cursor.setBlockFormat(shape)
            self._shrink_code(block)

    def _shrink_code(self, block: QTextBlock) -> None:
        small = QTextCharFormat()
        cursor = QTextCursor(block)
        small.setProperty(QTextCharFormat.Property.FontPixelSize, _CODE_PIXELS)
        for span in block.textFormats():
            if span.format.fontFamilies() and span.format.font().family() != self.font().family():  # type: ignore[attr-defined]
                cursor.setPosition(block.position() + span.start)  # type: ignore[attr-defined]
                cursor.setPosition(cursor.position() + span.length, QTextCursor.MoveMode.KeepAnchor)  # type: ignore[attr-defined]
                cursor.mergeCharFormat(small)

    def show_heading(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        for block in self._blocks():
            if block.blockFormat().headingLevel() and fold(block.text()) == fold(anchor):
                self.moveCursor(QTextCursor.MoveOperation.End)
                self.setTextCursor(QTextCursor(block))


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Manual")
        self.resize(QSize(px(1100), px(700)).boundedTo(parent.size() * 0.95))
        paths = sorted(FOLDER.glob("*.md"), key=lambda path: ((*_ORDER, path.stem).index(path.stem), path.stem))
        self._pages = {path.name: path.read_text(encoding="utf-8") for path in paths}
        self._contents = QListWidget()
        self._reader = _Reader()
        self._contents.setAccessibleName("Contents")
        self._contents.setFixedWidth(min(px(220), self.width() // 4))
        self._contents.setSpacing(3)
        self._contents.setWordWrap(True)
        self._contents.addItems([text.partition("\n")[0].removeprefix("# ") for text in self._pages.values()])
        self._contents.currentRowChanged.connect(lambda row: self._reader.show_page(list(self._pages.values())[row]))
        self._reader.setAccessibleName("Page")
        self._reader.setOpenLinks(False)
        self._reader.document().setDocumentMargin(18)
        self._reader.anchorClicked.connect(self.turn_to)
        row = QHBoxLayout(self)
        row.addWidget(self._contents)
        row.addWidget(self._reader, 1)
        self._reader.setFocus()

    def turn_to(self, link: QUrl) -> None:
        if link.path() in self._pages:
            self._contents.setCurrentRow(list(self._pages).index(link.path()))
        self._reader.show_heading(link.fragment())
