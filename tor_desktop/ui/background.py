"""Long work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY_MS = 25
# One at a time: reportlab's fonts are not safe to share between threads.
_WORKER = ThreadPoolExecutor(1)


class Cancelled(Exception):
    pass


class Job(QObject):
    """`work` is handed a function to report its progress to, which stops it if the job was cancelled."""

    def __init__(
        self,
        parent: QObject,
        work: Callable[[Callable[[float], None]], Any],
        done: Callable[[Any], object],
        advanced: Callable[[float], object] | None = None,
    ) -> None:
        super().__init__(parent)
        self._done = done
        self._advanced = advanced
        self._share = 0.0
        self._cancelled = False
        self._future: Future[Any] = _WORKER.submit(work, self._report)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        self._timer.start(_LOOK_EVERY_MS)

    def _report(self, share: float) -> None:
        if self._cancelled:
            raise Cancelled
        self._share = share

    def cancel(self) -> None:
        self._cancelled = True
        self._future.cancel()
        self._timer.stop()

    def _look(self) -> None:
        if self._future.done():
            self._timer.stop()
            self._done(self._future.result())
        elif self._advanced:
            self._advanced(self._share)
