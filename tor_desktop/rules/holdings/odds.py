"""What each face of the Feat die brings a holding, and its exact chances over the years."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from tor_desktop.rules.dice import EYE, FEAT_SIDES, GANDALF, worth
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.tables import HoldingRules

YEARS_AHEAD = 10
# The likely range leaves out so much at each end.
UNLIKELY = Fraction(1, 10)
# From the worst to the best.
FACES = tuple(sorted(range(1, FEAT_SIDES + 1), key=worth))

Fortune = Literal["disaster", "lean", "even", "profit", "fortune"]


class Footing(NamedTuple):
    """The figures that a holding's chances follow from, but for its rating."""

    yields_wealth: bool
    best_rating: int
    worst_rating: int
    good_fortune_step: int
    disaster_step: int

    @classmethod
    def of(cls, rules: HoldingRules, holding: Holding) -> "Footing":
        steps = rules.good_fortune_step, rules.disaster_step
        return cls(holding.yields_wealth, rules.best_rating, rules.worst_rating, *steps)

    def earnings(self, rating: int, face: int) -> int:
        return max(0, face - rating) if self.yields_wealth and face not in (EYE, GANDALF) else 0

    def improved(self, rating: int) -> int:
        return min(rating, max(self.best_rating, rating - self.good_fortune_step))

    def neglected(self, rating: int) -> int:
        """The rating after a disaster that is not tended. One that can get no worse is taken to be spared."""
        worse = rating + self.disaster_step
        return worse if worse <= self.worst_rating else rating


def fortune_of(rules: HoldingRules, face: int, earned: int) -> Fortune:
    if face in (EYE, GANDALF):
        return "disaster" if face == EYE else "fortune"
    if earned:
        return "profit"
    return "lean" if face <= rules.highest_lean_roll else "even"


def _ways_to_keep(dice: int) -> dict[int, int]:
    """For each face: in how many throws of so many dice it is the best."""
    return {face: place**dice - (place - 1) ** dice for place, face in enumerate(FACES, 1)}


class Odds(NamedTuple):
    """Of one year."""

    profit: Fraction
    disaster: Fraction
    fortune: Fraction
    mean: Fraction


def odds_of(footing: Footing, rating: int, dice: int) -> Odds:
    chances = {face: Fraction(ways, FEAT_SIDES**dice) for face, ways in _ways_to_keep(dice).items()}
    earned = {face: footing.earnings(rating, face) for face in FACES}
    return Odds(
        profit=sum((chances[face] for face in FACES if earned[face]), Fraction()),
        disaster=chances[EYE],
        fortune=chances[GANDALF],
        mean=sum((chances[face] * earned[face] for face in FACES), Fraction()),
    )


class Prospect(NamedTuple):
    """Of all the Treasure earned from now until some year: its mean, and its likely range."""

    mean: Fraction
    low: int
    high: int


def _prospect(futures: Counter[tuple[int, int]]) -> Prospect:
    totals = Counter[int]()
    for (_, total), ways in futures.items():
        totals[total] += ways
    everything = totals.total()
    ordered = sorted(totals)
    so_far = list(accumulate(totals[total] for total in ordered))
    low, high = (ordered[bisect_left(so_far, share * everything)] for share in (UNLIKELY, 1 - UNLIKELY))
    return Prospect(Fraction(sum(total * ways for total, ways in totals.items()), everything), low, high)


@lru_cache(maxsize=64)
def years_ahead(
    footing: Footing, rating: int, dice: int, *, is_tended: bool, years: int = YEARS_AHEAD
) -> list[Prospect]:
    """For each of the coming years. A disaster worsens a holding that is not tended, and no shortfall is named."""
    faces = _ways_to_keep(dice)

    def outcomes(now: int) -> Counter[tuple[int, int]]:
        after = {GANDALF: footing.improved(now), EYE: now if is_tended else footing.neglected(now)}
        found = Counter[tuple[int, int]]()
        for face, ways in faces.items():
            found[after.get(face, now), footing.earnings(now, face)] += ways
        return found

    # By rating and Treasure earned: in how many ways it comes about.
    futures = Counter({(rating, 0): 1})
    prospects = []
    for _ in range(years):
        steps = {now: outcomes(now).items() for now in {now for now, _ in futures}}
        earlier, futures = futures, Counter()
        for (now, total), ways in earlier.items():
            for (then, earned), more in steps[now]:
                futures[then, total + earned] += ways * more
        prospects.append(_prospect(futures))
    return prospects
