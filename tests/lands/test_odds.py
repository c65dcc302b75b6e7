"""The odds of a holding, against counting every throw."""

from fractions import Fraction
from itertools import product

import pytest

from tests.lands.company import gain_an_inn
from tor_desktop.rules.holdings.odds import Footing, odds_of, years_ahead

WORST_TO_BEST = ["eye", *range(1, 11), "gandalf"]
RATINGS = range(3, 10)


def kept_faces(dice):
    return [max(throw, key=WORST_TO_BEST.index) for throw in product(WORST_TO_BEST, repeat=dice)]


def earnings(rating, face):
    return 0 if face in ("eye", "gandalf") else max(0, face - rating)


def earned_over(faces, rating, *, is_tended):
    total = 0
    for face in faces:
        total += earnings(rating, face)
        if face == "gandalf":
            rating = max(3, rating - 1)
        if face == "eye" and not is_tended:
            rating = min(9, rating + 1)
    return total


def footing_of(table, **fields):
    gain_an_inn(table, **fields)
    (holding,) = table.session.game.state.holdings.values()
    return Footing.of(table.session.game.tables.holdings, holding)


def test_the_odds_of_a_year_are_those_of_all_its_throws(either):
    footing = footing_of(either)
    for rating, dice in product(RATINGS, (1, 2)):
        faces = kept_faces(dice)
        earned = [earnings(rating, face) for face in faces]
        counts = len(faces) - earned.count(0), faces.count("eye"), faces.count("gandalf"), sum(earned)
        odds = odds_of(footing, rating, dice)
        assert [odds.profit, odds.disaster, odds.fortune, odds.mean] == [Fraction(n, len(faces)) for n in counts]


@pytest.mark.parametrize(("dice", "years"), [(1, 3), (2, 2)])
def test_the_outlook_is_that_of_all_its_futures(second, dice, years):
    footing = footing_of(second)
    is_tended = dice == 2
    for rating in RATINGS:
        prospects = years_ahead(footing, rating, dice, is_tended=is_tended, years=years)
        assert len(prospects) == years
        for span, prospect in enumerate(prospects, 1):
            futures = product(kept_faces(dice), repeat=span)
            totals = sorted(earned_over(faces, rating, is_tended=is_tended) for faces in futures)
            tenth = len(totals) // 10
            assert prospect == (Fraction(sum(totals), len(totals)), totals[tenth], totals[-tenth - 1])


def test_a_holding_that_yields_nothing_has_only_its_fortunes(second):
    footing = footing_of(second, yields_wealth=False)
    assert odds_of(footing, 6, 1) == (0, Fraction(1, 12), Fraction(1, 12), 0)
    assert years_ahead(footing, 6, 1, is_tended=False) == [(0, 0, 0)] * 10
