"""Cells that show how far a scene has come. Each has it `told` in words as well."""

from typing import Literal

from tor_desktop.sheet.forms import View

# A success that is won, one beyond those that are needed, and one that is still to win; a failure;
# and a share of time or patience that is left, or gone.
Token = Literal["won", "spare", "open", "lost", "left", "gone"]


class Track(View):
    told: str
    tokens: tuple[Token, ...]
    is_small: bool = False


class Milestone(View):
    """`went_well` is None while it is still to be faced."""

    at: int
    went_well: bool | None


class Road(View):
    """A journey of so many hexes or days, and where the company is `at`."""

    told: str
    length: int
    at: int
    start: str
    end: str
    milestones: tuple[Milestone, ...] = ()
