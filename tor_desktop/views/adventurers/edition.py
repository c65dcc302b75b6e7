"""What every edition of adventurers registers alike."""

from collections.abc import Callable
from typing import Any

from tor_desktop.sheet.deferred import deferred
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.views import board, holdings
from tor_desktop.views.adventurers.cards import ADVANCEMENT, CREATION

SHARED_ACTIONS = tuple(f"tor_desktop.rules.{package}" for package in ("adventurers", "phases", "holdings", "company"))
PLAY_ACTIONS = ("tor_desktop.rules.play", "tor_desktop.rules.rings")


def wizards_of(views: str) -> dict[str, Callable[[Any, str], Wizard]]:
    """`views` is the edition's package of them."""
    return {
        ADVANCEMENT: deferred(f"{views}.advancement", "AdvancementWizard"),
        board.WIZARD: deferred(f"{views}.phase", "PhaseWizard"),
        CREATION: deferred(f"{views}.creation", "CreationWizard"),
        holdings.WIZARD: holdings.UpkeepWizard,
    }
