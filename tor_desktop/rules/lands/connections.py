"""What is at a place, and what a person has to do with. Each list is sorted out once for a whole page."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.status import standing_holdings
from tor_desktop.rules.lands.gazetteer import people_of
from tor_desktop.rules.lands.loose_ends import all_ends
from tor_desktop.rules.lands.records import LooseEnd, Lore, Person, Place
from tor_desktop.rules.names import fold

Linked = TypeVar("Linked")


def _naming(
    game: SharedGame, entry: Lore, among: Callable[[SharedGame], Iterable[Linked]], field: str
) -> Sequence[Linked]:
    """Those that have the entry's name in that field."""

    def by_name() -> dict[str, list[Linked]]:
        found = defaultdict(list)
        for each in among(game):
            found[fold(getattr(each, field))].append(each)
        return found

    return game.remembered((among, field), by_name).get(fold(entry.name), ())


def _everyone(game: SharedGame) -> Iterable[Person]:
    return people_of(game).values()


def holdings_at(game: SharedGame, place: Place) -> Sequence[Holding]:
    return _naming(game, place, standing_holdings, "place")


def people_at(game: SharedGame, place: Place) -> Sequence[Person]:
    return _naming(game, place, _everyone, "place")


def ends_at(game: SharedGame, place: Place) -> Sequence[LooseEnd]:
    return _naming(game, place, all_ends, "place")


def stewardships(game: SharedGame, person: Person) -> Sequence[Holding]:
    return _naming(game, person, standing_holdings, "steward")


def ends_with(game: SharedGame, person: Person) -> Sequence[LooseEnd]:
    return _naming(game, person, all_ends, "person")
