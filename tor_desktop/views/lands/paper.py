"""The lands and their folk, for printing."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.lands.connections import ends_at, ends_with, holdings_at, people_at
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.loose_ends import open_ends
from tor_desktop.rules.lands.records import LooseEnd, Lore, Memory, Person, Place
from tor_desktop.rules.words import dotted, listed, stopped
from tor_desktop.sheet.building import captioned, card, note
from tor_desktop.sheet.cells import Chip, Map, Stack, Text
from tor_desktop.sheet.pages import Column, Paper, Row
from tor_desktop.views.calendar import where_and_when
from tor_desktop.views.lands.forms import LOOSE_END_KINDS
from tor_desktop.views.lands.links import LANDS_TITLE
from tor_desktop.views.lands.lists import concerns, standing_cards
from tor_desktop.views.lands.map_tab import pins_of, trails_of
from tor_desktop.views.lands.rows import (
    disaster_in_words,
    due_text,
    folk_in_words,
    person_in_brief,
    place_in_brief,
    stables_in_words,
    troubled_holdings,
)

_COLUMNS = (Column(weight=2), Column(weight=5))


def _row(entry: Lore, brief: str, *lines: str) -> Row:
    told = (Text(line) for line in (entry.note, *lines) if line)
    return captioned(Text(entry.name, "strong"), brief), Stack((*told,) or (Text(""),))


def _remembered(memories: Iterable[Memory]) -> str:
    return " ".join(f"{each.year}: {stopped(each.text)}" for each in memories)


def _in_sentences(facts: Mapping[str, str]) -> str:
    return " ".join(stopped(f"{label} {names}") for label, names in facts.items() if names)


def _still_open(ends: Iterable[LooseEnd]) -> str:
    return listed(each.name for each in ends if not each.resolved_in)


def _of_a_place(game: SharedGame, place: Place) -> str:
    facts = {
        "Home of": folk_in_words(game, place),
        "Holdings:": listed(each.name for each in holdings_at(game, place)),
        "Stables:": stables_in_words(game, place),
        "People:": listed(each.name for each in people_at(game, place)),
        "Loose ends:": _still_open(ends_at(game, place)),
    }
    return _in_sentences(facts)


def _of_a_person(game: SharedGame, person: Person) -> str:
    return _in_sentences({"Loose ends:": _still_open(ends_with(game, person))})


def _of_a_loose_end(game: SharedGame, end: LooseEnd) -> str:
    return dotted(LOOSE_END_KINDS[end.kind][0], concerns(game, end), due_text(game, end).text)


def links_in_words(game: SharedGame, entry: Lore) -> str:
    """What or where it is, and what else it has to do with."""
    if isinstance(entry, Place):
        return dotted(place_in_brief(game, replace(entry, secret=False)), _of_a_place(game, entry))
    if isinstance(entry, Person):
        brief = person_in_brief(game, replace(entry, secret=False))
        return dotted(entry.place and f"At {entry.place}", brief, _of_a_person(game, entry))
    assert isinstance(entry, LooseEnd)
    return _of_a_loose_end(game, entry)


def _place_row(game: SharedGame, place: Place) -> Row:
    return _row(place, place_in_brief(game, place), _of_a_place(game, place), _remembered(place.memories))


def _person_row(game: SharedGame, person: Person) -> Row:
    brief = dotted(person.place, person_in_brief(game, person))
    return _row(person, brief, _of_a_person(game, person), _remembered(person.memories))


def _loose_end_row(game: SharedGame, end: LooseEnd) -> Row:
    about = dotted("Secret" if end.secret else "", _of_a_loose_end(game, end))
    lines = (Text(line, "small") for line in (about, end.note, end.outcome) if line)
    return (Stack((Chip(end.name, bool(end.resolved_in)), *lines)),)


def lands_paper(game: SharedGame, picture: bytes) -> Paper:
    atlas = atlas_of(game.state)
    pins = tuple(replace(pin, name=f"{pin.name} (secret)") if place.secret else pin for place, pin in pins_of(game))
    shown = Map(atlas, game.tables.lands, pins, tuple(trails_of(game)), picture=picture)
    scale = Text(f"A hex is {game.tables.lands.miles_a_hex} miles.", "small")
    people = (_person_row(game, each) for each in people_of(game).values())
    tied_up = (each for each in game.state.loose_ends.values() if each.resolved_in)
    ends: list[Row] = [(Chip(disaster_in_words(each), on=False),) for each in troubled_holdings(game)]
    ends += [_loose_end_row(game, each) for each in (*open_ends(game), *tied_up)]
    cards = (
        card("The map", [(shown,)] if pins or atlas.hexes or picture else [], scale),
        card("Places", (_place_row(game, each) for each in places_of(game).values()), columns=_COLUMNS, ruled=True),
        card("People", people, columns=_COLUMNS, ruled=True),
        card("Loose ends", ends, ruled=True),
        *standing_cards(game),
    )
    bands = tuple((each,) for each in cards if each.rows) or ((card("So far", [note("Nothing is written yet.")]),),)
    return Paper(LANDS_TITLE, dotted(game.company.name, where_and_when(game)), (bands,))
