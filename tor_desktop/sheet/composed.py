"""The vocabulary of pages that are composed for paper: sheets, worksheets, aids and cards.

A `key` names the field that stands in that place on a fillable page.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil
from typing import Literal

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.sheet.cells import Emblem
from tor_desktop.sheet.forms import Field, View
from tor_desktop.sheet.pages import Paper

# The name of the hidden field that holds a slip begins so.
SLIP = "tor-desktop-"
# The key of the lines on which a hero's notes are written.
NOTES = "notes"
# The same on a worksheet, which may share a PDF with the sheet.
PHASE_NOTES = "phase_notes"
# The keys of the lines under those lists.
BELONGINGS = "belongings"
WAR_GEAR = "war_gear"


class Masthead(View):
    """With no `name`, it has a line to write one on, and one for each of the `gaps`."""

    name: str
    who: str = ""
    traits: str = ""
    emblem: Emblem | None = None
    gaps: tuple[str, ...] = ()


class Medallion(View):
    """The figure that is looked for most, in a ring."""

    figure: str
    caption: str
    title: str
    remark: str = ""


class Rank(View):
    """So many pips."""

    filled: int
    most: int = HIGHEST_RANK
    key: str = ""


class Heading(View):
    """Its `figure` follows the title. What is `aside` stands at the far end, as a rank does."""

    title: str
    figure: str = ""
    aside: str = ""
    rank: Rank | None = None
    starred: bool = False
    # A card of page two has all that stands under it, so none of that need run on.
    is_overleaf_too: bool = False


class Entry(View):
    """One ruled line. Where `starred` is None, it has a star to be inked in."""

    label: str
    value: str = ""
    rank: Rank | None = None
    starred: bool | None = False
    look: Literal["plain", "fact", "strong"] = "plain"


class Track(View):
    """A numbered box for each point. Those up to `danger` are shaded, and the one for `now` is ringed."""

    most: int
    danger: int = 0
    now: int | None = None
    tone: Literal["green", "gold", "accent"] = "green"


class Box(View):
    """A figure that changes, with room for a pencil."""

    label: str
    value: int | None = None
    key: str = ""


class Tick(View):
    label: str
    on: bool = False
    key: str = ""


class Strip(View):
    """Boxes, ticks and remarks, which run on like words."""

    parts: tuple[Box | Tick | str, ...]


class Tills(View):
    """Large boxes side by side, each with its label beneath."""

    boxes: tuple[Box, ...]


class Figures(View):
    """A row of a table. With `is_head`, it has the titles of the columns."""

    name: str
    figures: tuple[str, ...]
    remark: str = ""
    is_head: bool = False


class Prose(View):
    """Words that wrap, after a `lead` in bold. The `aside` has a line of its own."""

    lead: str
    text: str = ""
    aside: str = ""
    icon: str = ""
    # Its lead belongs in a short summary of the page.
    in_brief: bool = True
    # What the summary has in place of the lead, if that says too little.
    brief: str = ""


class Choice(View):
    """Something to tick, and the order that it stands for. Each of the `blanks` fills in a field of that."""

    label: str
    order: Action
    price: str = ""
    remark: str = ""
    blanks: tuple[Field, ...] = ()
    # What it was printed as costing, and the rank that it was to bring: each a key and an amount.
    pays: tuple[str, int] | None = None
    reaches: tuple[str, int] | None = None
    key: str = ""

    def key_of(self, blank: Field) -> str:
        return f"{self.key}_{blank.key}"


Line = Masthead | Medallion | Heading | Entry | Track | Strip | Tills | Figures | Prose | Choice


class Panel(View):
    """Lines, one under another. `span` is its share of the width."""

    lines: tuple[Line, ...]
    span: int = 1
    # What does not fit the page may go overleaf.
    runs_on: bool = False
    # Any room under its lines is ruled, and it has at least `spare` such lines.
    is_ruled: bool = False
    spare: int = 0
    # Of the first ruled line. The others are numbered.
    key: str = ""
    # It belongs in a short summary of the page.
    in_brief: bool = True


class Tier(View):
    """Panels side by side. Tiers share the room that a page has left by how much each `grows`."""

    panels: tuple[Panel, ...]
    grows: int = 0
    # The more it has of this, the sooner its lists go overleaf.
    yields: int = 1
    has_a_rule_below: bool = False
    # It heads the next, and stands close to it.
    is_a_heading: bool = False
    # It has only lines to write on, and gives way to what play needs.
    is_spare: bool = False


class Composed(Paper):
    """A page that is filled from edge to edge. Its leaves follow only if something runs over, or it `has_more`."""

    tiers: tuple[Tier, ...] = ()
    has_more: bool = False
    # With this it is fillable: whose it is, and all that its reader must be told when it comes back.
    slip: tuple[str, str] | None = None

    def lines(self) -> Iterator[Line]:
        return (line for tier in self.tiers for panel in tier.panels for line in panel.lines)


class TableCard(View):
    """A card to cut out."""

    title: str
    kind: str
    icon: str
    lines: tuple[Line, ...]
    owner: str = ""


class Deck(Paper):
    cards: tuple[TableCard, ...] = ()


class Cover(Paper):
    """The first paper of a book. Each of its `chapters` is a title, and the number of papers in it."""

    edition: str = ""
    shields: tuple[tuple[str, Emblem], ...] = ()
    chapters: tuple[tuple[str, int], ...] = ()


class Narrative(Paper):
    """Its cards are set as running prose, with their titles as headings."""


def pip_key(rank: Rank, place: int) -> str:
    return f"{rank.key}_{place}"


def entry_key(table: str, entry: str) -> str:
    """The key for an entry of one of the hero's tables. A dot would make a tree of fields."""
    return f"{table}/{entry}"


def is_for_a_pencil(line: Line) -> bool:
    return line == Entry("") or (isinstance(line, Figures) and not (line.name or line.is_head))


def in_columns(lines: Sequence[Line], across: int) -> Tier:
    depth = ceil(len(lines) / across)
    return Tier(tuple(Panel(tuple(lines[n * depth : (n + 1) * depth]), runs_on=True) for n in range(across)))


def keyed(tiers: Iterable[Tier]) -> tuple[Tier, ...]:
    """The same tiers, with a key for each choice."""
    numbers = count(1)

    def with_keys(panel: Panel) -> Panel:
        lines = (
            replace(each, key=f"choice_{next(numbers)}") if isinstance(each, Choice) else each for each in panel.lines
        )
        return replace(panel, lines=tuple(lines))

    return tuple(replace(tier, panels=tuple(map(with_keys, tier.panels))) for tier in tiers)
