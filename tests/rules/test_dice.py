from fractions import Fraction
from itertools import product

import pytest

from tor_desktop.rules.dice import EYE, GANDALF, best, chance, percent, read_face
from tor_desktop.rules.refusal import Refusal

WORST_TO_BEST = [EYE, *range(1, 11), GANDALF]


def by_enumeration(dice, target, favoured, ill_favoured, weary, miserable):
    wins = rolls = 0
    for first, second, *pips in product(WORST_TO_BEST, WORST_TO_BEST, *[range(1, 7)] * dice):
        worse, better = sorted((first, second), key=WORST_TO_BEST.index)
        face = first if favoured == ill_favoured else better if favoured else worse
        total = (0 if face == EYE else face) + sum(pip for pip in pips if pip > 3 or not weary)
        wins += face == GANDALF or (total >= target and not (miserable and face == EYE))
        rolls += 1
    return Fraction(wins, rolls)


@pytest.mark.parametrize(("dice", "target"), [(0, 10), (1, 15), (2, 11), (3, 14)])
def test_chances_equal_those_of_trying_every_roll(dice, target):
    for flags in product((False, True), repeat=4):
        named = dict(zip(("favoured", "ill_favoured", "weary", "miserable"), flags, strict=True))
        assert chance(dice, target, **named) == by_enumeration(dice, target, *flags)


def test_a_roll_that_can_fail_is_never_shown_as_certain():
    assert [percent(Fraction(n, 10_000)) for n in (5_000, 833, 9_999, 10_000)] == ["50%", "8.3%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("typed", "face"), [(1, 1), ("10", 10), ("Eye", EYE), (11, EYE), ("GANDALF", GANDALF), (" g ", GANDALF)]
)
def test_faces_are_read_as_typed(typed, face):
    assert read_face(typed) == face


@pytest.mark.parametrize("typed", [0, 13, -1, "-1", "1.0", "1,2", "", "six"])
def test_a_face_that_the_die_lacks_is_refused(typed):
    with pytest.raises(Refusal, match="Feat die cannot show"):
        read_face(typed)


def test_the_eye_is_the_worst_face_and_gandalf_the_best():
    assert (best([EYE, 1]), best([10, GANDALF])) == (1, GANDALF)
