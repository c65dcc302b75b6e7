"""What a figure such as Endurance would be, had the sheet come back before the worksheet that has changed it."""

from collections.abc import Sequence

from msgspec import json

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import BY_A_CLICK, play
from tor_desktop.campaign.revert.plan import withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.sheet_figures import Move
from tor_desktop.exchange.since_printing import figure_held
from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.history import StoredAct


def with_the_sheet_first(session: Session, hero: str, move: Move, acts: Sequence[StoredAct]) -> int | None:
    """The worksheet's `acts`, latest first, are taken back and made again on a fork. None if the rules refuse that."""
    game = session.game.fork()
    key = move.place.key

    def run(action: Action) -> None:
        play(game, [action], BY_A_CLICK, session.chronicle.changes)

    try:
        for act in acts:
            run(withdrawal_of(game, session.chronicle, act))
        typed = session.edition.order_from_the_sheet(game.hero(hero), key, move.typed.total)
        run(read_order(session.edition.id, {**typed, "hero": hero}))
        if figure_held(game, hero, key) != move.typed.total:
            return None
        for act in reversed(acts):
            run(read_order(session.edition.id, json.decode(act.order)))
    except Refusal:
        return None
    return figure_held(game, hero, key)
