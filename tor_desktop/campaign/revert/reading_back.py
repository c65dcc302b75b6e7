"""Reading from the chronicle what there is to take back of some old acts."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.past import Past
from tor_desktop.campaign.revert.reports import shows_in_a_report
from tor_desktop.campaign.revert.reversal import Reversal, is_live, is_still_open
from tor_desktop.rules.explained import maximum_of
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Phase
from tor_desktop.store.changes import Change, FieldPath, Place, changes_to, read_changes
from tor_desktop.store.history import StoredAct

# A hero's record, and the path to one of their figures.
_Figure = tuple[Place, FieldPath]
# Stamps only ever go forward, a secret stays one when its thing is gone, and what players have read stays known.
_NEVER_TAKEN_BACK = (("stamps",), ("secret_topics",), ("revealed_rows",))


class ToTakeBack(NamedTuple):
    reversals: list[Reversal]
    # Those of their changes that only the reports of past phases can follow.
    of_past_phases: tuple[Change, ...]


def _mending(game: BaseGame, change: Change) -> int:
    """The way in which that figure mends: 1 for up, -1 for down, and 0 if it is not one that does."""
    if change.table != "heroes" or not (type(change.before) is type(change.after) is int):
        return 0
    if change.path[0] in game.hooks.gauges:
        return 1
    return -1 if change.path[0] in game.hooks.burdens else 0


def _left_to_mend(game: BaseGame, past: Past, change: Change) -> int:
    """Just after the change."""
    if _mending(game, change) < 0:
        return int(change.after)
    most = maximum_of(game.hooks.figures(game, past.record(change.place)), change.path[0]).total
    return int(max(0, most - change.after))


def _whole_changes(past: Past, stored: list[Change]) -> list[Change]:
    """Winds the past back over them."""
    after = {change.place: past.record(change.place) for change in stored}
    past.wind_back(stored)
    changes = (change for place in after for change in changes_to(place, past.record(place), after[place]))
    return [change for change in changes if change.path not in _NEVER_TAKEN_BACK]


def _brought_forward(game: BaseGame, past: Past, phases: list[Phase], changes: list[Change]) -> Iterator[Change]:
    """What an act's gains and payments did to the openings of later parts. The past is just after that act."""
    moved = [each for each in changes if each.table == "heroes" and each.path and each.path[0] in game.hooks.currencies]
    for phase in phases if moved else ():
        then = past.record(("phases", phase.id))
        for change in (each for each in moved if each.key in phase.parts):
            is_later = then is UNSET or change.key not in then.parts
            # A late player's opening has to go on agreeing with what they may still spend.
            is_late = not phase.is_open and is_still_open(phase, change.key)
            if is_later and not is_late:
                yield replace(change, table="phases", key=phase.id, path=("parts", change.key, "opening", *change.path))


def _of_past_phases(phases: list[Phase], reversals: list[Reversal]) -> tuple[Change, ...]:
    by_id = {phase.id: phase for phase in phases}
    changes = (change for reversal in reversals for change in reversal.changes if change.table == "phases")
    return tuple(each for each in changes if shows_in_a_report(each) and not is_live(by_id[each.key], each))


def _without_what_has_healed(game: BaseGame, reversals: list[Reversal], least_left: dict[_Figure, int]) -> None:
    """Of a loss, no more comes back than has stayed unmended ever since."""
    losses = Counter[_Figure]()
    earliest: dict[_Figure, tuple[list[Change], int]] = {}
    for reversal in reversals:
        for index, change in enumerate(reversal.changes):
            if way := _mending(game, change):
                losses[change.place, change.path] += way * (change.before - change.after)
                earliest[change.place, change.path] = reversal.changes, index
    for figure, loss in losses.items():
        healed = max(0, loss - least_left.get(figure, loss))
        changes, index = earliest[figure]
        change = changes[index]
        changes[index] = replace(change, before=change.before - _mending(game, change) * healed)


def reversals_of(game: BaseGame, chronicle: Chronicle, acts: list[StoredAct]) -> ToTakeBack:
    """The acts are of one step, oldest first. Their reversals come the other way round, after their amendments'."""
    wanted = {act.id for act in acts}
    wanted |= {each.act for each in chronicle.amendments() if each.amends in wanted}
    stored = (change for act in acts for change in read_changes(act.changes))
    mendable = {(change.place, change.path) for change in stored if _mending(game, change)}
    taken_back = chronicle.taken_back()
    phases = chronicle.phases_as_written()
    past, later_first = chronicle.rewind(from_step=acts[0].step)
    reversals: list[Reversal] = []
    least_left: dict[_Figure, int] = {}
    for act in takewhile(lambda each: each.id >= acts[0].id, later_first):
        changes = read_changes(act.changes)
        if act.id in wanted:
            takes_back = act.takes_back or act.is_an_amendment
            openings = list(_brought_forward(game, past, phases, changes))
            whole = [*_whole_changes(past, changes), *openings]
            reversals.append(Reversal(step=act.step, changes=whole, was_a_revert=takes_back))
            continue
        stands = not (act.takes_back or taken_back.covers(act.step, act.id))
        if stands:
            for change in changes:
                figure = (change.place, change.path)
                if figure in mendable and _mending(game, change) * (change.after - change.before) > 0:
                    left = _left_to_mend(game, past, change)
                    least_left[figure] = min(left, least_left.get(figure, left))
        past.wind_back(changes)
    _without_what_has_healed(game, reversals, least_left)
    return ToTakeBack(reversals, _of_past_phases(phases, reversals))
