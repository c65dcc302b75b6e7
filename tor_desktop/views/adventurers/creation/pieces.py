"""Small arrangements of cells that several steps use."""

from collections.abc import Iterable
from fractions import Fraction

from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Across, Cell, Stack, Text, TextStyle, Wrap
from tor_desktop.sheet.pages import Card, Column, Row

# The least widths of tiles, in pixels.
LARGE_TILE = 250
MEDIUM_TILE = 185
SMALL_TILE = 140
_FIGURE = 70
# In a line. A wider window then gives their figures room.
_MOST_MEDIUM_TILES = 4


def lines(style: TextStyle, *texts: str) -> tuple[Text, ...]:
    """Of those that are not empty."""
    return tuple(Text(text, style) for text in texts if text)


def named(picture: Cell, name: str, *captions: str, style: TextStyle = "tile") -> Across:
    return Across((picture, Stack((Text(name, style), *lines("small", *captions)))))


def figure(value: object, *captions: str, style: TextStyle = "name") -> Stack:
    below = (Text(caption, "small", align="centre") for caption in captions)
    return Stack((Text(str(value), style, align="centre"), *below))


def strip(cells: Iterable[Cell]) -> Wrap:
    """A few figures side by side."""
    return Wrap(tuple(cells), _FIGURE)


def gallery(title: str, tiles: Iterable[Cell], least: int, *aside: Cell, lead: Cell | None = None) -> Card:
    """Smaller tiles keep to a grid, since several sets of them stand one above another."""
    most = _MOST_MEDIUM_TILES if least == MEDIUM_TILE else 0
    grid = Wrap(tuple(tiles), least, is_a_grid=least < LARGE_TILE, most_across=most)
    return card(title, [(grid,)], *aside, bare=True, lead=lead)


def labelled_card(title: str, rows: Iterable[Row], *aside: Cell) -> Card:
    """Each label stays near its field."""
    return card(title, rows, *aside, columns=(Column(), Column(weight=1)), ruled=True)


def odds(chance: Fraction) -> str:
    """A roll that can fail is never shown as certain."""
    return f"{min(round(chance * 100), 100 if chance == 1 else 99)}%"


def rating_explained(rating: int) -> str:
    return f"Rating {rating}: its yearly roll must beat that, so lower is better"


def from_to(before: object, after: object) -> str:
    return str(before) if before == after else f"{before}\u00a0→\u00a0{after}"
