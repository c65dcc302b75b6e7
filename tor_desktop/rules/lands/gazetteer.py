"""All the places and people that a campaign knows.

A name in any field is enough to make one. It has a record only once something has been written of it.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.records import MOST_OF_A_KIND, AnyLore, LooseEnd, Lore, Memory, Person, Place, called
from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero, records_in, table_of
from tor_desktop.rules.words import spoken

# The number of one that has no record yet. Its id is its name.
_UNWRITTEN = 0


class Mention(NamedTuple):
    name: str
    # Why players know of it, if it stands on something of theirs.
    known_as: str = ""
    is_secret: bool = False


def places_that_players_know(game: SharedGame) -> Iterator[Mention]:
    for name, role in game.hooks.havens(game).items():
        yield Mention(name, f"it is the company's {role.lower()}")
    yield Mention(game.company.place, "the company is there")
    for holding in game.state.holdings.values():
        yield Mention(holding.place, f"{holding.name} stands there")
    for hero in game.state.heroes.values():
        yield Mention(hero.home, f"it is {hero.name}'s home")
    if phase := parts.latest_phase(game):
        for name in (phase.place, *(part.place for part in phase.parts.values())):
            yield Mention(name, "a phase was spent there")
    for scene in scenes_under_way(game):
        yield Mention(scene.destination, "the company is on its way there")
        if scene.last_played:
            yield Mention(scene.last_played.place, f"the {scene.noun} there has not been ended")


def people_whom_players_know(game: SharedGame) -> Iterator[Mention]:
    for name in game.hooks.patrons(game):
        yield Mention(name, "they are the company's patron")
    for holding in game.state.holdings.values():
        yield Mention(holding.steward, f"they are the steward of {holding.name}")
    for scene in scenes_under_way(game):
        yield Mention(scene.audience, "the company is meeting them")


def _with_the_unwritten(
    written: Mapping[str, AnyLore], mentions: Iterable[Mention], kind: type[AnyLore]
) -> dict[str, AnyLore]:
    """Those with a record, and those that are only named. One that only secrets name is a secret too."""
    by_fold = {fold(each.name): each for each in written.values()}
    for mention in sorted((each for each in mentions if each.name), key=lambda each: each.is_secret):
        if fold(mention.name) not in by_fold:
            unwritten = kind(id=mention.name, number=_UNWRITTEN, name=mention.name, secret=mention.is_secret)
            by_fold[fold(mention.name)] = unwritten
    return {by_fold[name].id: by_fold[name] for name in sorted(by_fold)}


def places_of(game: SharedGame) -> dict[str, Place]:
    """By id, in the order of their names."""

    def gather() -> dict[str, Place]:
        linked: list[Person | LooseEnd] = [*game.state.people.values(), *game.state.loose_ends.values()]
        mentions = (*places_that_players_know(game), *(Mention(each.place, "", each.secret) for each in linked))
        return _with_the_unwritten(game.state.places, mentions, Place)

    return game.remembered(places_of, gather)


def people_of(game: SharedGame) -> dict[str, Person]:
    """By id: the patrons, and then the others in the order of their names."""

    def gather() -> dict[str, Person]:
        linked = (Mention(each.person, "", each.secret) for each in game.state.loose_ends.values())
        people = _with_the_unwritten(game.state.people, (*people_whom_players_know(game), *linked), Person)
        patrons = (called(name, people) for name in game.hooks.patrons(game))
        return {each.id: each for each in patrons if each} | people

    return game.remembered(people_of, gather)


def find_place(game: SharedGame, name: str) -> Place:
    return places_of(game)[find_key(name, places_of(game), "place")]


def find_person(game: SharedGame, name: str) -> Person:
    return people_of(game)[find_key(name, people_of(game), "person")]


def spelt_as_known(typed: str, written: Mapping[str, Lore]) -> str:
    known = called(typed, written)
    return known.name if known else typed


def is_written(entry: Lore) -> bool:
    return entry.number != _UNWRITTEN


def write_down(game: SharedGame, entry: AnyLore) -> AnyLore:
    """Gives it a record, if it has none."""
    if is_written(entry):
        return entry
    others = records_in(game.state, table_of(entry)).values()
    if len(others) >= MOST_OF_A_KIND:
        raise Refusal(f"A campaign holds at most {MOST_OF_A_KIND} {spoken(table_of(entry)).lower()}.")
    return game.put(replace(entry, id=game.new_id(), number=max((each.number for each in others), default=0) + 1))


def record_of(game: SharedGame, name: str, kind: type[AnyLore], written: Mapping[str, AnyLore]) -> AnyLore:
    """That of the name, which is made if there is none."""
    return called(name, written) or write_down(game, kind(id=name, number=_UNWRITTEN, name=name))


def _with_memory(memories: tuple[Memory, ...], new: Memory) -> tuple[Memory, ...]:
    """One that is written down late goes before those of later years."""
    return tuple(sorted((*memories, new), key=lambda each: each.year))


def remember_at(game: SharedGame, place_name: str, text: str, year: int) -> None:
    if place_name:
        place = record_of(game, place_name, Place, game.state.places)
        game.change(place, memories=_with_memory(place.memories, Memory(year=year, text=text)))


def remember_with(game: SharedGame, person_name: str, text: str, year: int | None = None) -> None:
    if person_name:
        person = record_of(game, person_name, Person, game.state.people)
        memory = Memory(year=year or game.company.year, text=text)
        game.change(person, memories=_with_memory(person.memories, memory))


def tell_of(game: SharedGame, entry: Lore, text: str, *heroes: Hero) -> None:
    game.say(text, *heroes, secret=entry.secret, topics=(entry.topic(),))
