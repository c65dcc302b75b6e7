"""Draw the pictures of the README and the docs from the sample company.

.venv/bin/python packaging/screenshots.py
"""

import os
import tempfile
from contextlib import closing
from pathlib import Path

import pypdfium2
from PySide6.QtWidgets import QApplication

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.sample import create_sample, sample_actions
from tor_desktop.pdf.document import render
from tor_desktop.sheet.commands import Shuffle, Start
from tor_desktop.ui.window import MainWindow
from tor_desktop.user.preferences import Preferences
from tor_desktop.views import board
from tor_desktop.views.adventurers.creation.wizard import SURPRISE

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
# Far enough into Yule to show steps both done and waiting.
ACTIONS_OF_YULE = 14


def save(window: MainWindow, name: str) -> None:
    for _ in range(6):
        QApplication.processEvents()
    window.grab().save(str(PICTURES / f"{name}.png"))


def save_printed_sheet(session: Session) -> None:
    game = session.game
    printed = render([session.edition.hero_paper(game, game.heroes[0])], game.company, "a4", "parchment")
    with closing(pypdfium2.PdfDocument(printed.data)) as document:
        document[0].render(scale=1.25).to_pil().save(PICTURES / "printed-sheet.png")


def main(scratch: Path) -> None:
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=str(scratch), XDG_DATA_HOME=str(scratch))
    application = QApplication([])
    window = MainWindow(Preferences(theme="light"))
    window.start(create_sample(scratch))
    window.show()
    workspace = window.workspace
    assert workspace
    window.status.tell("")
    save(window, "hero-sheet")
    save_printed_sheet(workspace.session)
    workspace.go("overview")
    save(window, "overview")
    workspace.follow(Start("creation"))
    wizard = workspace.wizards[workspace.key]
    wizard.host.follow(Shuffle(SURPRISE))
    wizard.go_to(0)
    save(window, "new-hero")
    wizard.cancelled.emit()
    for action in sample_actions(workspace.session.edition.id, "years-end")[:ACTIONS_OF_YULE]:
        workspace.host.take([action])
    workspace.go(board.KEY)
    save(window, "years-end")
    workspace.follow(Start("advancement", workspace.session.game.heroes[-1].id))
    window.status.tell("")
    save(window, "advancement")
    window.close()
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
