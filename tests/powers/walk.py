"""Playing the same few moves with a row of the rules and without it.

A table of cases is keyed by the row's id. Each case is the moves, what they come to without the row, and with it.
"""

import pytest


def each_case(cases):
    """Parameters for a test of `key`, `play`, `without` and `with_it`."""
    every = [
        pytest.param(key, *case, id=f"{key}-{number}")
        for key, own in cases.items()
        for number, case in enumerate(own, start=1)
    ]
    return pytest.mark.parametrize(("key", "play", "without", "with_it"), every)


def assert_changes(play, stages, without, with_it):
    """`stages` are one that lacks the row and one that has it."""
    assert without != with_it
    assert [play(stage) for stage in stages] == [without, with_it]
