"""Joining two sets of changes to one plain value."""

from typing import Any

from msgspec import UNSET


def _merged_lists(base: list[Any], theirs: list[Any], ours: list[Any]) -> list[Any]:
    if len(base) == len(ours) <= len(theirs):
        return [*map(merged, base, theirs, ours), *theirs[len(base) :]]
    return [each for each in ours if each in theirs or each not in base] + [each for each in theirs if each not in base]


def merged(base: Any, theirs: Any, ours: Any) -> Any:
    """Both have come from the base. Numbers move by both differences; where nothing else will do, theirs stands."""
    values = (base, theirs, ours)
    if ours == base:
        return theirs
    if theirs == base:
        return ours
    if all(type(each) is int for each in values):
        return theirs + ours - base
    if all(isinstance(each, dict) for each in values):
        joined = {key: merged(*(each.get(key, UNSET) for each in values)) for key in theirs | ours}
        return {key: each for key, each in joined.items() if each is not UNSET}
    if all(isinstance(each, list) for each in values):
        return _merged_lists(*values)
    return theirs
