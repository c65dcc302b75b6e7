"""The page of the Loremaster's edition that gathers what the other pages leave out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tor_desktop.rules.explained import Adjustment, Explained
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.rings.actions import MODULE as RINGS
from tor_desktop.rules.state import LORE_TABLES, Adventurer, Hero, records_in
from tor_desktop.rules.words import capitalised, counted, dotted, signed, spoken
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.pages import Column, Paper, Row
from tor_desktop.views.lands.paper import links_in_words

_COLUMNS = (Column(weight=2), Column(weight=5))
# The name of a thing, and what there is to know of it.
_Secret = tuple[str, str]


def _adjustments(adjustments: Iterable[Adjustment], figures: Iterable[Explained], item: str = "") -> Iterator[_Secret]:
    names: Mapping[str, str] = {figure.key: figure.name for figure in figures}
    for each in (each for each in adjustments if each.secret):
        figure = names.get(each.figure, spoken(each.figure))
        yield each.label, dotted(item, f"{figure} {signed(each.amount)}")


def _of_a_hero(game: BaseGame, hero: Hero) -> Iterator[_Secret]:
    """The Loremaster's notes are never printed."""
    yield from game.hooks.secrets_of_items(game, hero).items()
    if isinstance(hero, Adventurer):
        yield from _adjustments(hero.adjustments, game.hooks.figures(game, hero).values())
    for _, item, figures in game.hooks.item_figures(game, hero):
        yield from _adjustments(item.adjustments, figures.values(), item.name)


def _rings(game: BaseGame) -> Iterator[_Secret]:
    for ring in game.company.play.rings if game.uses(RINGS) else ():
        yield ring.name, dotted(counted(ring.gleams, "Gleam"), ring.effect)


def _lore(game: BaseGame) -> Iterator[_Secret]:
    for table in LORE_TABLES:
        for each in (each for each in records_in(game.state, table).values() if each.secret):
            yield each.name, "\n".join(filter(None, (links_in_words(of_adventurers(game), each), each.note)))


def _rows(secrets: Iterable[_Secret]) -> list[Row]:
    return [(Text(name, "muted"), Text(capitalised(text))) for name, text in secrets]


def secrets_paper(game: BaseGame, secret_annals: Sequence[tuple[int, str]]) -> Paper | None:
    """None if there are no secrets."""
    company = game.company
    sections: list[tuple[str, Iterable[_Secret]]] = [
        *((hero.name, _of_a_hero(game, hero)) for hero in game.state.heroes.values()),
        ("The company", _adjustments(company.adjustments, game.hooks.company_figures(game).values())),
        *((title, things.items()) for title, things in game.hooks.secret_lists(game).items()),
        ("Rings", _rings(game)),
        ("Secret reminders", ((each.name, each.note) for each in company.reminders if each.secret)),
        ("Secret places, people and loose ends", _lore(game)),
        ("Prepared scenes", ((each.name, each.kind) for each in company.prepared)),
        ("Left out of the annals", ((str(year), text) for year, text in secret_annals)),
    ]
    cards = (card(title, _rows(secrets), columns=_COLUMNS, ruled=True) for title, secrets in sections)
    bands = tuple((each,) for each in cards if each.rows)
    return Paper("Secrets", "For the Loremaster only", (bands,)) if bands else None
