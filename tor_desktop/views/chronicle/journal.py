"""Journal entries: their forms, their words with links to what they name, and their place on other pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.company.calendar import date_of
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.holdings import status
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.records import Lore
from tor_desktop.rules.names import fold
from tor_desktop.rules.story import Passage
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import dotted, shortened
from tor_desktop.sheet.building import asking, card, hero_field
from tor_desktop.sheet.cells import Button, Paragraph, Stack, Text, Words
from tor_desktop.sheet.commands import Command, Go, Reading
from tor_desktop.sheet.emphasis import HOW_TO_EMPHASISE, with_emphasis
from tor_desktop.sheet.forms import Field, Form, form, secret_field
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.views.lands.links import home_tab, to_entry, to_holding

_WORD = re.compile(r"[^\W_]+")
_MOST_ON_A_PAGE = 4
_LONGEST_ON_A_PAGE = 400
_Key = tuple[str, ...]


def journal_fields(text: str = "", day: str = "", *, secret: bool = False) -> tuple[Field, ...]:
    return (
        Field("text", "What happened", "notes", text),
        Field("day", "Day", value=day, hint="In any words: “12 September”, “the first snow”."),
        replace(secret_field(), value=secret),
    )


JOURNAL_NOTE = f"Names of heroes, holdings, places and people become links. {HOW_TO_EMPHASISE}"


def journal_form(game: BaseGame, hero: str = "") -> Form:
    text, day, secret = journal_fields(day=date_of(of_adventurers(game)) if game.company.day else "")
    about = hero_field(game, "hero", "About", hero, none="The whole company")
    title = f"Journal, {game.company.year}"
    return form(title, WriteJournal(text=""), text, day, about, secret, verb="Write", note=JOURNAL_NOTE)


def _key(name: str) -> _Key:
    return tuple(map(fold, _WORD.findall(name)))


def _short_forms(name: str) -> list[str]:
    """“The Green Kettle” is also “Green Kettle”, and “Oswald, the Reeve” is also “Oswald”."""
    return [short for short in (name.removeprefix("The "), name.partition(",")[0]) if short != name]


def _first_names(game: BaseGame) -> dict[str, str]:
    """By hero, for those whom it tells apart."""
    firsts = {key: hero.name.split()[0] for key, hero in game.state.heroes.items()}
    counts = Counter(firsts.values())
    return {key: first for key, first in firsts.items() if counts[first] == 1 and first != "The"}


class _Named(NamedTuple):
    name: str
    way: Go


def _everything_named(game: BaseGame) -> list[_Named]:
    found = [_Named(hero.name, Go(key)) for key, hero in game.state.heroes.items()]
    if isinstance(game.tables, SharedTables):
        lands = of_adventurers(game)
        holdings = game.state.holdings.values() if game.uses(status.MODULE) else ()
        found += (_Named(each.name, to_holding(each)) for each in holdings)
        lore: list[Lore] = [*places_of(lands).values(), *people_of(lands).values()]
        found += (_Named(each.name, to_entry(each, home_tab(each))) for each in lore)
    return found


class Links:
    """Finds in a text the names that the campaign knows, whatever their accents. The longest name wins."""

    def __init__(self, game: BaseGame) -> None:
        whole = _everything_named(game)
        short = [_Named(name, each.way) for each in whole for name in _short_forms(each.name)]
        short += (_Named(name, Go(key)) for key, name in _first_names(game).items())
        # A whole name comes before another's short form, and a hero's before any other.
        self._known = {_key(each.name): each for each in reversed((*whole, *short))}
        self._lengths = sorted({len(key) for key in self._known if key}, reverse=True)

    def names_of(self, way: Go) -> list[str]:
        return [each.name for each in self._known.values() if _is_the_same(each.way, way)]

    def _match(self, words: list[re.Match[str]], start: int) -> tuple[int, Go] | None:
        """A name of one word needs its capital, so that a dale is not Dale."""
        for length in self._lengths:
            taken = words[start : start + length]
            known = self._known.get(tuple(fold(word[0]) for word in taken))
            if known and (len(taken) > 1 or taken[0][0][0].isupper() or not known.name[0].isupper()):
                return len(taken), known.way
        return None

    def within(self, stretch: Words) -> Iterator[Words]:
        words = list(_WORD.finditer(stretch.text))
        told = place = 0
        while place < len(words):
            length, way = self._match(words, place) or (1, None)
            if way:
                start, end = words[place].start(), words[place + length - 1].end()
                yield replace(stretch, text=stretch.text[told:start])
                yield replace(stretch, text=stretch.text[start:end], command=way)
                told = end
            place += length
        yield replace(stretch, text=stretch.text[told:])


def _is_the_same(one: Command | None, other: Go) -> bool:
    return isinstance(one, Go) and (one.page, one.closeup.entry) == (other.page, other.closeup.entry)


def links_of(game: BaseGame) -> Links:
    return game.remembered(Links, lambda: Links(game))


def linked(game: BaseGame, text: str, longest: int | None = None) -> Paragraph:
    links = links_of(game)
    words = [each for stretch in with_emphasis(text) for each in links.within(stretch) if each.text]
    return Paragraph(tuple(_cut_short(words, longest) if longest else words))


def _cut_short(words: Iterable[Words], room: int) -> Iterator[Words]:
    for each in words:
        if len(each.text) > room:
            yield replace(each, text=shortened(each.text, max(2, room)))
            return
        room -= len(each.text)
        yield each


def _entry_row(game: BaseGame, entry: Passage) -> Row:
    to_it = Reading(year=entry.year)
    title = Text(
        dotted(str(entry.year), entry.headline), "small", command=to_it, name=f"Read {entry.year} in the Chronicle"
    )
    return (Stack((title, linked(game, entry.tale, _LONGEST_ON_A_PAGE))),)


def journal_rows(game: BaseGame, way: Go, hero: str = "") -> list[Row]:
    """The latest entries that link to a page, or are about its hero."""
    names = links_of(game).names_of(way)

    def belongs(entry: Passage) -> bool:
        return hero in entry.heroes or any(_is_the_same(each.command, way) for each in linked(game, entry.tale).words)

    candidates = reversed(game.story.journal(names, hero)) if names or hero else ()
    entries = list(islice(filter(belongs, candidates), _MOST_ON_A_PAGE + 1))
    rows = [_entry_row(game, each) for each in entries[:_MOST_ON_A_PAGE]]
    if entries[_MOST_ON_A_PAGE:]:
        earlier = Reading("steps", words=min(names, key=len, default=""))
        rows.append((Button("Earlier entries", earlier, style="link"),))
    return rows


def journal_card(game: BaseGame, way: Go, name: str, hero: str = "") -> Card:
    writing = asking("Write…", journal_form(game, hero), name=f"Write in the journal of {name}")
    return card(
        "In the journal", journal_rows(game, way, hero), writing, empty=f"Entries that name {name} are shown here."
    )
