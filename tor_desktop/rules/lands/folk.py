"""Who lives where, and so who is at home there."""

from collections.abc import Iterable, Mapping

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.records import Place, called
from tor_desktop.rules.names import LIKELY_MISSPELT, fold, matches, nearest, with_held
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import quoted


def usual_folk(cultures: Mapping[str, Named], others: Mapping[str, Named], typed: str) -> str:
    """A culture's id, or else another folk's usual name. It is the same for every name of one folk."""
    for key in matches(typed, with_held(cultures, typed)):
        return key
    return next((others[key].name for key in matches(typed, others)), typed)


def folk_id(game: SharedGame, typed: str) -> str:
    return usual_folk(game.tables.cultures, game.hooks.other_folk(game), typed)


def folk_name(tables: SharedTables, folk: str) -> str:
    return tables.cultures[folk].name if folk in with_held(tables.cultures, folk) else folk


def each_once(game: SharedGame, folk: Iterable[str]) -> list[str]:
    by_fold: dict[str, str] = {}
    for each in (folk_id(game, each) for each in folk):
        by_fold.setdefault(fold(each), each)
    return list(by_fold.values())


def folk_in_play(game: SharedGame) -> list[str]:
    """The heroes' own, those they have Standing with, and those who live at any place."""
    own = (hero.culture for hero in game.heroes)
    met = (folk for hero in game.heroes for folk in game.hooks.folk_met(game, hero))
    settled = (folk for place in game.state.places.values() for folk in place.folk)
    return each_once(game, dict.fromkeys((*own, *met, *settled)))


def is_known_to(game: SharedGame, hero: Adventurer, folk: str) -> bool:
    """Whether they are the hero's own, or the hero has some Standing with them."""
    return fold(folk) in (fold(folk_id(game, each)) for each in (hero.culture, *game.hooks.folk_met(game, hero)))


def read_folk(game: SharedGame, typed: Iterable[str]) -> tuple[str, ...]:
    others = (each.name for each in game.hooks.other_folk(game).values())
    known = [folk_name(game.tables, each) for each in (*game.tables.cultures, *others, *folk_in_play(game))]
    folk = each_once(game, typed)
    for name in (folk_name(game.tables, each) for each in folk):
        if fold(name) not in map(fold, known) and (close := nearest(name, known, LIKELY_MISSPELT)):
            game.require(False, Kind.NOT_ALLOWED, f"No folk is called {quoted(name)}. Did you mean {close[0]}?")
    return tuple(folk)


def is_wild(game: SharedGame, place: Place) -> bool:
    kind = game.tables.lands.kinds.get(place.kind)
    return bool(kind and kind.is_wild)


def lives_at(game: SharedGame, folk: str, place_name: str) -> bool | None:
    """None if the campaign does not know who lives there."""
    place = called(place_name, game.state.places)
    if place is None or not (place.folk or is_wild(game, place)):
        return None
    return fold(folk_id(game, folk)) in {fold(folk_id(game, each)) for each in place.folk}


def is_sold_at(game: SharedGame, mount: str, place_name: str) -> bool | None:
    """None if the campaign does not know its stables."""
    place = called(place_name, game.state.places)
    if place is None or not (place.stables or place.no_stables or is_wild(game, place)):
        return None
    return mount in place.stables and not place.no_stables


def is_at_home(game: SharedGame, hero: Adventurer, place_name: str) -> bool:
    """They are, unless it is known that they are not."""
    if place_name and fold(place_name) == fold(hero.home):
        return True
    return lives_at(game, hero.culture, place_name) is not False
