"""The rate at which a hero is awarded points and Treasure."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from tor_desktop.rules.career import Career, Event, Nature
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases.parts import MARKS, open_phase
from tor_desktop.rules.record import MOST_PHASES_OF_A_YEAR
from tor_desktop.rules.state import Adventurer, Pace, Part, Phase

Source = Literal["set", "past", "usual"]


class Prospects(NamedTuple):
    pace: Pace
    source: Source
    # How many adventures it is the average of.
    adventures: int
    # What the adventure under way has brought already.
    so_far: Mapping[str, int]
    phases_this_year: int


def earned_in(game: SharedGame, events: Iterable[Event]) -> Counter[str]:
    earned = Counter[str]()
    for event in (each for each in events if each.nature is Nature.INCOME):
        earned.update({currency: max(0, event.gain(currency)) for currency in game.hooks.currencies})
    return earned


def earned_by_marks(parts: Iterable[Part]) -> Counter[str]:
    """What is earned on an adventure, but becomes points only as the next phase begins."""
    earned = Counter[str]()
    for deed in (deed for part in parts for deed in part.deeds if deed.key == MARKS):
        earned.update(deed.gained)
    return earned


def _phases_a_year(game: SharedGame, phases: Sequence[Phase]) -> int:
    """Of the years that have been played to their end."""
    ended = {phase.year for phase in phases if phase.years_end}
    if not ended:
        return max(game.tables.phases.usual_in_a_year, len(phases))
    return round(sum(phase.year in ended for phase in phases) / len(ended))


def prospects_of(game: SharedGame, hero: Adventurer, career: Career) -> Prospects:
    endings = [place + 1 for place, event in enumerate(career.events) if event.nature is Nature.PHASE_ENDED]
    boundary = len(career.events) if open_phase(game) else max(endings, default=0)
    earned = earned_in(game, career.events[:boundary])
    earned += earned_by_marks(phase.parts[hero.id] for phase in career.phases)
    adventures = len(career.phases)
    phases = min(MOST_PHASES_OF_A_YEAR, _phases_a_year(game, career.phases))
    source: Source
    if hero.pace:
        pace, source = hero.pace, "set"
    elif earned and adventures:
        average = {currency: round(earned[currency] / adventures) for currency in game.hooks.currencies}
        pace, source = Pace(awards=average, phases=phases), "past"
    else:
        pace, source = Pace(awards=game.tables.phases.usual_awards, phases=phases), "usual"
    this_year = sum(phase.year == game.company.year for phase in career.phases)
    return Prospects(pace, source, adventures, earned_in(game, career.events[boundary:]), this_year)
