"""How long work tells how far it has got."""

from collections.abc import Callable

# It is given the share that is done, from 0 to 1, and may raise to stop the work.
Progress = Callable[[float], None]


def no_progress(share: float) -> None:
    pass
