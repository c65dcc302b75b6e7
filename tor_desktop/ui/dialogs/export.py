"""Choosing what to print, with a preview, and writing the PDFs."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QProgressBar, QVBoxLayout, QWidget

from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.print_job import (
    BOOK,
    HAS_SECRETS,
    PLAYERS_BOOK,
    Audience,
    PrintJob,
    last_years_end,
    parts_of,
    print_job,
)
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases.parts import phase_name
from tor_desktop.rules.progress import Progress
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.sheet.commands import Print
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.sheet.pages import Paper
from tor_desktop.ui.background import Job
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.preview import Preview
from tor_desktop.user.preferences import Look, PaperSize, Preferences, paper_for

_STEPS_OF_PROGRESS = 1_000
_FOR_PLAYERS = "For the players, with no secrets"
_WARNING_OF_SECRETS = f"{HAS_SECRETS} To leave them out, tick “{_FOR_PLAYERS}”."


def _rendered(
    job: PrintJob, makers: Sequence[Callable[[], Paper]], size: PaperSize, look: Look, progress: Progress
) -> Any:
    from tor_desktop.pdf.document import render

    papers = []
    for make in makers:
        progress(0)
        papers.append(make())
    return papers[0].title, render(papers, job.game.company, size, look, progress)


class ExportDialog(Dialog):
    """With an earlier `game`, it shows and prints the campaign as it was."""

    def __init__(
        self, parent: QWidget, session: Session, preferences: Preferences, wanted: Print, game: BaseGame | None = None
    ) -> None:
        super().__init__(parent, f"As {wanted.year} left it" if game else "Print to PDF", "Save PDF…", width=960)
        self.session = session
        self.preferences = preferences
        self._game = game or session.game
        phases = list(game.state.phases.values()) if game else session.chronicle.phases()
        self._phases = {phase.id: phase for phase in reversed(phases)}
        self._year = wanted.year
        self._holding = wanted.holding
        self._job: Job | None = None
        self._last_read: PrintJob | None = None
        self._written: Path | None = None
        reported = (
            last_years_end(phases) if wanted.parts in (BOOK, PLAYERS_BOOK) else next(iter(self._phases.values()), None)
        )
        reports = tuple((key, f"{phase_name(self._game, phase)}, {phase.year}") for key, phase in self._phases.items())
        paper = preferences.paper or paper_for(QLocale.territoryToCode(QLocale().territory()))
        is_a_players = self._game.company.is_a_players
        offered = {key: name for key, name in parts_of(self._game).items() if not (is_a_players and key == "overview")}
        for_whom = (
            Field("for_players", _FOR_PLAYERS, "toggle", wanted.parts == PLAYERS_BOOK),
            Field("each", "One PDF for each player", "toggle", False),
        )
        what = (
            Field("parts", "", "several", wanted.parts, tuple(offered.items())),
            Field("phase", "Report of", "choice", reported.id if reported else "", reports or (("", "No phase yet"),)),
            Field("paper", "Paper", "choice", paper, (("a4", "A4"), ("letter", "Letter"))),
            Field("look", "Style", "choice", preferences.look, (("plain", "Ink-saving"), ("parchment", "Parchment"))),
            *(() if is_a_players else for_whom),
            *([] if game else [Field("fillable", "Fillable sheets and worksheets", "toggle", wanted.fillable)]),
        )
        parts, *how = what
        self.add_group("Parts", [parts], 3)
        heroes = options_of(self._game.state.heroes)
        chosen = (wanted.hero,) if wanted.hero else tuple(hero.id for hero in self._game.heroes)
        rows = self.add_group("Heroes", [Field("heroes", "", "several", chosen, heroes), *how], 3)
        rows.addRow(PushButton("Choose the players' book", partial(self._tick_book, PLAYERS_BOOK)))
        if not is_a_players:
            rows.addRow(PushButton("Choose the Loremaster's book", partial(self._tick_book, BOOK)))
        self.preview = Preview(self.room().height())
        self._bar = QProgressBar()
        beside = QVBoxLayout()
        beside.addWidget(self.preview, 0, Qt.AlignmentFlag.AlignTop)
        self.add_part(beside, 0)
        self._bar.setRange(0, _STEPS_OF_PROGRESS)
        self._open = PushButton("Open to print", self._open_written)
        self.buttons.insertWidget(0, self._bar, 3)
        self.buttons.insertWidget(self.buttons.count() - 1, self._open)
        self._bar.hide()
        self._open.hide()
        for editor in self.editors.values():
            editor.edited.connect(self._show_preview)
        self._show_preview()

    def _tick_book(self, parts: Sequence[str]) -> None:
        self.editors["parts"].set_value(parts)
        if "for_players" in self.editors:
            self.editors["for_players"].set_value(parts == PLAYERS_BOOK)
        self.editors["heroes"].set_value([hero.id for hero in self._game.heroes])
        self._show_preview()

    def _audience(self, heroes: Sequence[Hero]) -> Audience:
        only_some = bool(heroes) and any(hero not in heroes for hero in self._game.heroes)
        if only_some or self._game.company.is_a_players:
            return Audience.ONE_PLAYER
        return Audience.COMPANY if self.answers().get("for_players") else Audience.LOREMASTER

    def _print_job(self) -> PrintJob:
        answers = self.answers()
        heroes = [self._game.hero(key) for key in answers["heroes"]]
        phase = self._phases.get(answers["phase"])
        audience = self._audience(heroes)
        parts = answers["parts"]
        job = self._last_read
        # To read the story of a book takes a while, and the other answers leave it as it is.
        if not job or (job.heroes, job.parts, job.audience) != (heroes, parts, audience):
            job = self._last_read = print_job(
                self.session, heroes, parts, None, self._game, self._year, audience=audience
            )
        holding = self._holding if list(parts) == ["ledgers"] else ""
        return dataclasses.replace(job, phase=phase, holding=holding, fillable=answers.get("fillable", False))

    def _show_preview(self) -> None:
        job = self._print_job()
        answers = self.answers()

        def one_paper(make: Callable[[], Paper], progress: Progress) -> tuple[str, bytes]:
            title, printed = _rendered(job, [make], answers["paper"], answers["look"], progress)
            return title, printed.data

        shares = job.for_each_player().values() if answers.get("each") else [job]
        makers = [make for share in shares for make in share.makers()]
        self.ok.setEnabled(bool(makers) and self._job is None)
        self.tell(_WARNING_OF_SECRETS if any(share.has_secrets for share in shares) else "", "warning")
        self.preview.show_papers([partial(one_paper, make) for make in makers])

    def _targets(self, job: PrintJob) -> dict[Path, PrintJob]:
        folder = self.session.path.parent
        if self.answers().get("each"):
            chosen = QFileDialog.getExistingDirectory(self, "Where to put the PDFs", str(folder))
            # No dialog has asked about overwriting these.
            return {
                unused_path(Path(chosen) / f"{name}.pdf"): share
                for name, share in job.for_each_player().items()
                if chosen
            }
        title = job.heroes[0].name if len(job.heroes) == 1 else job.game.company.name
        chosen, _ = QFileDialog.getSaveFileName(
            self, "Save PDF", str(folder / f"{safe_file_name(title)}.pdf"), "PDF (*.pdf)"
        )
        return {Path(chosen): job} if chosen else {}

    def confirm(self) -> None:
        if not (targets := self._targets(self._print_job())):
            return
        size = self.preferences.paper = self.answers()["paper"]
        look = self.preferences.look = self.answers()["look"]
        self.preferences.save()

        def work(progress: Progress) -> dict[Path, Any]:
            def advance(number: int, share: float) -> None:
                progress((number + share) / len(targets))

            shares = enumerate(targets.items())
            return {
                path: _rendered(each, each.makers(), size, look, partial(advance, n))[1] for n, (path, each) in shares
            }

        self._set_job(Job(self, work, self._write, lambda share: self._bar.setValue(round(share * _STEPS_OF_PROGRESS))))

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self._bar.setValue(0)
        self._bar.setHidden(job is None)
        self.ok.setEnabled(job is None)
        self.cancel.label("Cancel" if job or not self._written else "Close")

    def _write(self, made: dict[Path, Any]) -> None:
        """Nothing is written until all is laid out, so cancelling leaves no file half made."""
        try:
            for path, printed in made.items():
                write_file(path, printed.data, FileKind.PDF)
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
        else:
            first, *more = made
            self._written = first.parent if more else first
            self._open.show()
            warnings = " ".join(dict.fromkeys(printed.warning for printed in made.values())).strip()
            self.tell(
                f"Wrote {f'{len(made)} PDFs in ' if more else ''}{self._written}. {warnings}",
                "warning" if warnings else "body",
            )
        self._set_job(None)

    def _open_written(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._written)))

    def reject(self) -> None:
        """The first Cancel stops work under way; the next closes."""
        if self._job:
            self._job.cancel()
            self._set_job(None)
            self.tell("Stopped; nothing was written.", "muted")
        else:
            self.preview.stop()
            super().reject()
