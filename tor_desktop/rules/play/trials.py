"""Trying an action with no dice, to learn whether the rules allow it and what it would roll."""

from typing import NamedTuple, TypeVar

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame, Game
from tor_desktop.rules.play.records import Pool
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import C, H
from tor_desktop.rules.tables import BaseTables

TablesT = TypeVar("TablesT", bound=BaseTables)


class Outlook(NamedTuple):
    """The first roll that an action would make, or else why it would be refused."""

    pool: Pool | None
    refusal: str = ""


def tried(game: Game[H, C, TablesT], action: Action) -> Game[H, C, TablesT]:
    """A what-if with no dice, which owes nothing to any overrule. Raises the refusal, if there is one."""
    trial = game.with_state(game.state)
    trial.last_act = game.last_act
    action.apply(trial)
    return trial


def is_allowed(game: BaseGame, action: Action) -> bool:
    try:
        tried(game, action)
    except Refusal:
        return False
    return True


def outlook(game: BaseGame, action: Action) -> Outlook:
    def work_out() -> Outlook:
        try:
            return Outlook(next(iter(tried(game, action).foreseen), None))
        except Refusal as refusal:
            return Outlook(None, refusal.message)

    return game.remembered((outlook, repr(action)), work_out)
