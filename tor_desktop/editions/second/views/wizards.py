"""The wizards by their keys. Each is imported when it is first opened."""

from typing import Any

from tor_desktop.editions.second.state import SecondGame
from tor_desktop.sheet.edition import WizardMaker
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.views import board, holdings
from tor_desktop.views.adventurers.cards import CREATION, VETERAN
from tor_desktop.views.upkeep_wizard import UpkeepWizard


def _phase(game: SecondGame, hero: str) -> Wizard[Any]:
    from tor_desktop.editions.second.views.phase import PhaseWizard

    return PhaseWizard(game, hero)


def _creation(game: SecondGame, hero: str) -> Wizard[Any]:
    from tor_desktop.editions.second.views.creation import CreationWizard

    return CreationWizard(game, hero)


def _veteran(game: SecondGame, hero: str) -> Wizard[Any]:
    from tor_desktop.editions.second.views.veteran import VeteranWizard

    return VeteranWizard(game, hero)


WIZARDS: dict[str, WizardMaker] = {
    board.WIZARD: _phase,
    CREATION: _creation,
    VETERAN: _veteran,
    holdings.WIZARD: UpkeepWizard,
}
