"""Choosing what to print, and writing the PDF."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from tor_desktop.campaign.preferences import PaperSize, Preferences
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.files import safe_file_name, write_pdf
from tor_desktop.rules.phases.parts import phase_name
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.cells import Paper
from tor_desktop.sheet.commands import Print
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.offers import heroes_field
from tor_desktop.ui.dialogs.base import Dialog, show_message

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


def usual_paper() -> PaperSize:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "a4"


class PrintDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, preferences: Preferences, wanted: Print, tell: Callable[[str], None]
    ) -> None:
        super().__init__(parent, "Print to PDF", "Save PDF…")
        self.session, self.preferences, self._tell_window = session, preferences, tell
        game, self._phases = session.game, {phase.id: phase for phase in reversed(session.phases())}
        reports = tuple((key, f"{phase_name(game, phase)}, {phase.year}") for key, phase in self._phases.items())
        fields = (
            heroes_field(game, "Sheets of", wanted.hero),
            Field(
                "report",
                "Report of",
                "choice",
                reports[0][0] if wanted.report and reports else "",
                (("", "No phase"), *reports),
            ),
            Field("paper", "Paper", "choice", preferences.paper or usual_paper(), (("a4", "A4"), ("letter", "Letter"))),
            Field("open", "Open it afterwards, to print", "toggle", True),
        )
        self.add_group("", fields)
        if wanted.report:
            self.editors["heroes"].set_value(())

    def _papers(self) -> list[Paper]:
        game, edition, answers = self.session.game, self.session.edition, self.answers()
        report = [edition.phase_report(game, self._phases[answers["report"]])] if answers["report"] else []
        return report + [edition.hero_paper(game, game.hero(key)) for key in answers["heroes"]]

    def confirm(self) -> None:
        from tor_desktop.pdf.document import render

        if not (papers := self._papers()):
            self.tell("Choose a hero or a report to print.", "warning")
            return
        title = papers[0].title if len(papers) == 1 else self.session.game.company.name
        suggested = self.session.path.with_name(f"{safe_file_name(title)}.pdf")
        name, _ = QFileDialog.getSaveFileName(self, "Save PDF", str(suggested), "PDF (*.pdf)")
        if not name:
            return
        self.preferences.paper = size = self.answers()["paper"]
        self.preferences.save()
        printed = render(papers, self.session.game.company, size)
        try:
            write_pdf(Path(name), printed.data)
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
            return
        self._tell_window(f"Wrote {name}")
        if self.answers()["open"]:
            QDesktopServices.openUrl(QUrl.fromLocalFile(name))
        self.accept()
        if printed.warning:
            show_message(self.parentWidget(), "Not everything could be printed", printed.warning)
