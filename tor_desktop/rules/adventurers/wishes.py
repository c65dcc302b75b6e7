"""What the maker of a hero has asked for, as against what fits just now and what chance has filled in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from tor_desktop.rules.adventurers.interview import Answers, Chosen, Interview

# A new draw goes round the player's own choices by keeping more and more of the last: first nothing, then these.
_KEPT_IN_TURN = (
    (),
    ("culture",),
    ("culture", "calling", "background", "weapon_set", "major_proficiency", "minor_proficiency", "gear"),
)
_TRIES = 6


def wished_after(wished: Chosen, interview: Interview[Chosen], changed: Chosen) -> Chosen:
    """`interview` has the wishes that fit, and `changed` is those after a click. The others wait, unless replaced."""
    fitting = asdict(interview.choices)
    edits = {field: value for field, value in asdict(changed).items() if value != fitting[field]}
    for field in edits:
        asked = [each for each in interview.questions if each.field == field]
        if asked and isinstance(edits[field], tuple):
            passed_over = {*fitting[field], *edits[field], *(key for each in asked for key in each.options)}
            edits[field] += tuple(key for key in getattr(wished, field) if key not in passed_over)
    return replace(wished, **edits)


class Draw(NamedTuple):
    """The choices before and after chance filled them in."""

    own: Answers
    result: Answers

    def taken_out_of(self, choices: Chosen) -> Chosen:
        """Whatever has been changed since is the player's own, and stays."""
        fields: dict[str, Any] = {}
        for field, value in asdict(choices).items():
            own = getattr(self.own, field)
            drawn = getattr(self.result, field)
            if value == drawn:
                fields[field] = own
            elif isinstance(value, tuple):
                fields[field] = tuple(each for each in value if each in own or each not in drawn)
        return replace(choices, **fields)


def starts_for_a_draw(own: Chosen, latest: Chosen) -> Iterable[Chosen]:
    """To be tried in order, until a draw fits all the player's own choices."""
    for fields in _KEPT_IN_TURN:
        kept = {field: value for field, value in asdict(latest).items() if field in fields}
        yield from [replace(own, **kept)] * _TRIES
