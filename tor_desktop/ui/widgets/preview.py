"""Pages of a PDF, one at a time."""

from collections.abc import Callable, Sequence
from contextlib import closing

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.ui.background import Job
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.painting import box, painter_for
from tor_desktop.ui.widgets.text import Label, Wording

_PAGE_WIDTH = 350
_PAGE_HEIGHT = 460
# On a small screen the page shrinks, and leaves this much for the rest of its dialog.
_AROUND_THE_PAGE = 180
# Drawn larger than it is shown, so that small print stays smooth.
_OVERSAMPLING = 2


class _Sheet(QWidget):
    image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF((self.width() - size.width()) / 2, 0, size.width(), size.height())
        with painter_for(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self.image)
            box(painter, area, None, colour("edge"), 0)


class Preview(QWidget):
    """Only the paper in view is laid out, so a long book previews as quickly as a sheet."""

    def __init__(self, dialog_height: int) -> None:
        super().__init__()
        self.sheet = _Sheet()
        self.caption = Label()
        height = min(px(_PAGE_HEIGHT), dialog_height - px(_AROUND_THE_PAGE))
        self.sheet.setFixedSize(_PAGE_WIDTH * height // _PAGE_HEIGHT, height)
        self._makers: Sequence[Callable[[Callable[[float], None]], tuple[str, bytes]]] = ()
        self._paper = self._page = self._pages = 0
        self._title = ""
        self._data = b""
        self._job: Job | None = None
        self._back = PushButton("‹", lambda: self._turn(-1), "small")
        self._on = PushButton("›", lambda: self._turn(1), "small")
        self._back.setAccessibleName("Previous page")
        self._on.setAccessibleName("Next page")
        row = QHBoxLayout()
        column = QVBoxLayout(self)
        for part, stretch in ((self._back, 0), (self.caption, 1), (self._on, 0)):
            row.addWidget(part, stretch)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.sheet)
        column.addLayout(row)

    def show_papers(self, makers: Sequence[Callable[[Callable[[float], None]], tuple[str, bytes]]]) -> None:
        """Each makes the title and PDF of one paper."""
        self._makers = makers
        self._load(0, 0)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _say(self, text: str) -> None:
        self.caption.say(Wording(text, "small", align="centre"))

    def _load(self, paper: int, page: int) -> None:
        self.stop()
        self._paper = paper
        self._page = page
        self._back.setEnabled(False)
        self._on.setEnabled(False)
        self._say("Laying out…" if self._makers else "Nothing is chosen")
        if self._makers:
            self._job = Job(self, self._makers[paper], self._loaded)
        else:
            self.sheet.image = QImage()
            self.sheet.update()

    def _loaded(self, made: tuple[str, bytes]) -> None:
        self._title, self._data = made
        self._draw()

    def _turn(self, step: int) -> None:
        if 0 <= self._page + step < self._pages:
            self._page += step
            self._draw()
        else:
            self._load(self._paper + step, 0 if step > 0 else -1)

    def _draw(self) -> None:
        import pypdfium2

        with closing(pypdfium2.PdfDocument(self._data)) as document:
            # Or else the fields of a fillable page would be left empty.
            document.init_forms()
            self._pages = len(document)
            self._page %= self._pages
            page = document[self._page]
            scale = self.sheet.height() * _OVERSAMPLING * self.devicePixelRatioF() / page.get_height()
            bitmap = page.render(scale=scale, prefer_bgrx=True)
            image = QImage(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGB32)
            self.sheet.image = image.scaledToHeight(
                bitmap.height // _OVERSAMPLING, Qt.TransformationMode.SmoothTransformation
            )
        self.sheet.update()
        self._say(f"{self._title[:30]}, page {self._page + 1} · part {self._paper + 1} of {len(self._makers)}")
        self._back.setEnabled(bool(self._paper or self._page))
        self._on.setEnabled(self._paper < len(self._makers) - 1 or self._page < self._pages - 1)
