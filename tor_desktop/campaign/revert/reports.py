"""A phase that is over, without the steps that have since been taken back. Its record stays as it was written."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.revert.reversal import added_and_removed
from tor_desktop.rules.ledger import OTHER, unaccounted
from tor_desktop.rules.state import Deed, Part, Phase
from tor_desktop.store.changes import Change, patched, plain, value_at

_DEEDS = "deeds"
_OPENING = "opening"
# What a report tells of a phase or of a part, besides deeds and balances.
_CIRCUMSTANCES = ("place", "duration", "days", "at_home", "is_apart", "sits_out", "passed")


class StoredTakingBack(msgspec.Struct):
    """The field of a `TakeBack` that is read back."""

    of_past_phases: tuple[Change, ...] = ()


def shows_in_a_report(change: Change) -> bool:
    field = change.path[2:3] if change.path[:1] == ("parts",) else change.path[:1]
    return any(each in (_DEEDS, _OPENING, *_CIRCUMSTANCES) for each in field)


def _place_of(deed: dict[str, Any], deeds: list[dict[str, Any]]) -> int | None:
    """An amendment may have given it other figures since."""
    if deed in deeds:
        return deeds.index(deed)
    alike = (
        place for place, each in enumerate(deeds) if all(each[key] == deed[key] for key in ("step", "key", "text"))
    )
    return next(alike, None)


def _earlier_deeds(now: list[dict[str, Any]], change: Change) -> list[dict[str, Any]]:
    added, removed = added_and_removed(change.before, change.after)
    deeds = list(now)
    gap = len(deeds)
    for deed in added:
        if (place := _place_of(deed, deeds)) is not None:
            del deeds[place]
            gap = place
    return deeds[:gap] + removed + deeds[gap:]


def _take_back(document: dict[str, Any], change: Change) -> None:
    now = value_at(document, change.path)
    if change.path[-1] == _DEEDS:
        patched(document, change.path, _earlier_deeds(now, change))
    elif _OPENING in change.path:
        patched(document, change.path, now + change.before - change.after)
    elif now == change.after:
        patched(document, change.path, change.before)


def _rebalanced(was: Part, part: Part) -> Part:
    """One that would show a debt keeps its figures, with a remark that does not say what the step was."""
    old_gaps = unaccounted(was)
    closing = {key: part.closing[key] - gap + old_gaps[key] for key, gap in unaccounted(part).items()}
    if all(each >= 0 for each in (*part.opening.values(), *closing.values())):
        return replace(part, closing=closing)
    remark = Deed(step=OTHER, key=OTHER, text="A step has since been taken back, and is still counted here")
    return was if remark in was.deeds else replace(was, deeds=(*was.deeds, remark))


def _without(phase: Phase, changes: Sequence[Change]) -> Phase:
    document = plain(phase)
    for change in changes:
        # A hero who has been removed has no part any more.
        if change.path[0] != "parts" or change.path[1] in phase.parts:
            _take_back(document, change)
    earlier = msgspec.convert(document, Phase)
    return replace(earlier, parts={key: _rebalanced(phase.parts[key], part) for key, part in earlier.parts.items()})


def without_what_was_taken_back(phase: Phase, takings: Iterable[Sequence[Change]]) -> Phase:
    """The oldest revert or withdrawal comes first."""
    for changes in takings:
        if own := [change for change in changes if change.key == phase.id]:
            phase = _without(phase, own)
    return phase
