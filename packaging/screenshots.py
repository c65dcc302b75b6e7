"""Draw the pictures of the README and the docs from the sample company.

.venv/bin/python packaging/screenshots.py
"""

import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

import pypdfium2
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.sample import create_sample, sample_actions
from tor_desktop.pdf.document import render
from tor_desktop.rules.phases import parts
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Reading, ShowTab, Shuffle, Start
from tor_desktop.ui.window import MainWindow
from tor_desktop.user.preferences import Preferences
from tor_desktop.views import board
from tor_desktop.views.adventurers import plan
from tor_desktop.views.adventurers.creation.wizard import SURPRISE
from tor_desktop.views.lands.links import HOLDINGS, LANDS

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
# Far enough into Yule to show steps both done and waiting.
ACTIONS_OF_YULE = 14
_UNTIL_THE_PAGE_IS_WHOLE_MS = 500
AN_ATTACK = (
    {"do": "take-stance", "stance": "Open"},
    {"do": "strike", "weapon": "Great axe", "parry": 1, "roll": 8, "pips": [6, 4, 3]},
)
A_FIGHT: tuple[dict[str, object], ...] = (
    {"do": "begin-fight", "name": "Ambush at the ford"},
    {"do": "add-foes", "adversary": "Toll-reaver"},
    {"do": "add-foes", "adversary": "Ditch goblin", "count": 5},
    {"do": "set-stance", "hero": "Náin", "stance": "Forward"},
    {"do": "set-stance", "hero": "Rosamund", "stance": "Defensive"},
    {"do": "next-round", "pair_off": True},
    {"do": "attack", "hero": "Náin", "target": "Toll-reaver", "roll": "8 5 4 4"},
)
A_PLAN = (
    {"do": "add-to-plan", "virtue": "Hardiness"},
    {"do": "add-to-plan", "skill": "Axes"},
    {"do": "add-to-plan", "skill": "Awareness"},
)


def save(window: MainWindow, name: str) -> None:
    QTest.qWait(_UNTIL_THE_PAGE_IS_WHOLE_MS)
    window.grab().save(str(PICTURES / f"{name}.png"))


def save_after(window: MainWindow, name: str, orders: Iterable[Mapping[str, object]]) -> None:
    """The orders are for the first hero, and are undone afterwards."""
    workspace = window.workspace
    assert workspace
    session = workspace.session
    hero = session.game.heroes[0].id
    workspace.host.take([read_order(session.edition.id, {"hero": hero, **order}) for order in orders])
    window.status.tell("")
    save(window, name)
    workspace.undo_latest()
    window.status.tell("")


def save_fight(window: MainWindow) -> None:
    """Early in its first round. It is undone afterwards."""
    workspace = window.workspace
    assert workspace
    session = workspace.session
    for order in A_FIGHT:
        workspace.host.take([read_order(session.edition.id, order)])
    window.status.tell("")
    save(window, "fight")
    for _ in A_FIGHT:
        workspace.undo()
    window.status.tell("")


def save_printed_sheet(session: Session) -> None:
    game = public_game(session.game)
    printed = render([session.edition.hero_sheet(game, game.heroes[0])], game.company, "a4", "parchment")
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
    save_after(window, "hero-sheet", AN_ATTACK)
    workspace.follow(ShowTab(plan.KEY))
    save_after(window, "plan", A_PLAN)
    save_printed_sheet(workspace.session)
    workspace.go("fight")
    save_fight(window)
    workspace.go("overview")
    save(window, "overview")
    game = workspace.session.game
    workspace.go(HOLDINGS, Closeup(next(iter(game.state.holdings))))
    save(window, "holding")
    start, _, end, *_ = (place.pin for place in game.state.places.values() if place.pin)
    workspace.go(LANDS, Closeup(tool="route", via=(start, end)))
    save(window, "lands")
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
    workspace.follow(Start(board.WIZARD, workspace.session.game.heroes[-1].id, parts.ADVANCEMENT))
    window.status.tell("")
    save(window, "advancement")
    workspace.wizards[workspace.key].cancelled.emit()
    workspace.follow(Reading())
    window.status.tell("")
    save(window, "chronicle")
    window.close()
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
