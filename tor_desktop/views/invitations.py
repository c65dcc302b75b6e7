"""What an empty page shows: the things that can be done there, and how it goes."""

from collections.abc import Iterable

from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Across, Button, Cell, Icon, Size, Stack, Text, Tile, Wrap
from tor_desktop.sheet.commands import ImportHeroes
from tor_desktop.sheet.pages import Card

_TILE_WIDTH = 250
_STEP_WIDTH = 170
# What a step is called, and a line about it.
Step = tuple[str, str]


def way(offer: Button, icon: str, line: str, size: Size = "large") -> Tile:
    """The offer as a tile. One that is refused says why in place of its `line`."""
    words = Stack((Text(offer.label, "name"), Text(offer.refusal or line, "muted")))
    return Tile(offer.name or offer.label, (Across((Icon(icon, size), words)),), offer.command, refusal=offer.refusal)


def tiles_card(tiles: Iterable[Cell], least: int = _TILE_WIDTH) -> Card:
    return Card("", ((Wrap(tuple(tiles), least),),), bare=True)


def steps_card(title: str, *steps: Step) -> Card:
    cells = (
        Stack((Across((Icon(f"numeric-{number}-circle"), Text(name, "strong"))), Text(line, "muted")))
        for number, (name, line) in enumerate(steps, 1)
    )
    return card(title, [(Wrap(tuple(cells), _STEP_WIDTH, is_a_table=True),)])


def import_tile(line: str) -> Tile:
    return way(Button("Import a hero…", ImportHeroes()), "file-import", line)
