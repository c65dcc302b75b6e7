"""What every edition of adventurers registers alike."""

from tor_desktop.sheet import board, holdings
from tor_desktop.sheet.adventurers.cards import ADVANCEMENT, CREATION
from tor_desktop.sheet.wizard import Wizard

SHARED_ACTIONS = tuple(f"tor_desktop.rules.{package}" for package in ("adventurers", "phases", "holdings", "company"))
PLAY_ACTIONS = ("tor_desktop.rules.play", "tor_desktop.rules.rings")


def wizards_of(advancement: type[Wizard], phase: type[Wizard], creation: type[Wizard]) -> dict[str, type[Wizard]]:
    return {ADVANCEMENT: advancement, board.WIZARD: phase, holdings.WIZARD: holdings.UpkeepWizard, CREATION: creation}
