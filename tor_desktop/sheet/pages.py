"""How cells are put together: in cards, bands and tabs, for the window or for paper."""

from tor_desktop.sheet.cells import Align, Blank, Cell, Emblem, Text, Tip
from tor_desktop.sheet.forms import View

Row = tuple[Cell | None, ...]


class Column(View):
    """Columns share spare width by `weight`; one of weight 0 is as wide as it needs."""

    title: str = ""
    weight: int = 0
    align: Align = "left"
    # For a title that is cut short.
    whole_title: str = ""

    def head(self) -> Text:
        tip = Tip(lines=(self.whole_title,)) if self.whole_title else None
        return Text(self.title, "column", tip, name=self.whole_title)


class Card(View):
    """`span` is its share of the band's width. A row of one cell runs across all columns."""

    title: str
    rows: tuple[Row, ...] = ()
    aside: tuple[Cell, ...] = ()
    columns: tuple[Column, ...] = ()
    span: int = 1
    ruled: bool = False
    lead: Cell | None = None
    # It is left off a player's pages.
    secret: bool = False
    # For one that other code must tell from the rest.
    key: str = ""
    # It has no frame, as for tiles that are cards themselves.
    bare: bool = False
    # It says what a card of another tab says, so it is left out while the two stand side by side.
    repeats: bool = False
    # Its columns may come close together, so that one more card fits beside it.
    is_tight: bool = False

    def all_columns(self) -> tuple[Column, ...]:
        """Unless given: one that stretches, and the rest to the right."""
        count = max(map(len, self.rows), default=1)
        return self.columns or (Column(weight=1), *(Column(align="right") for _ in range(count - 1)))

    def heads(self) -> list[Row]:
        """The row of column titles, if there are any and more than a remark stands under them."""
        filled = any(len(row) > 1 or isinstance(row[0], Blank) for row in self.rows)
        titled = filled and any(column.title for column in self.columns)
        return [tuple(column.head() for column in self.columns)] if titled else []


Band = tuple[Card, ...]


class Tab(View):
    """A `key` is for one that a wizard can be asked to open at."""

    title: str
    bands: tuple[Band, ...]
    key: str = ""
    # In a wide window it is shown beside the first tab, but for so many of its last bands, which go beneath that.
    beside: bool = False
    beneath: int = 0
    # For a step of a wizard: what it asks, in place of the page's title and subtitle; what stays beside it; how it
    # stands, for the foot of the page; and whether all that it asks is answered.
    question: str = ""
    remark: str = ""
    side: tuple[Card, ...] = ()
    standing: str = ""
    is_done: bool = False
    # Cards that have a place of their own, which never moves or grows: beside the page, or under a narrow one.
    dock: tuple[Card, ...] = ()
    has_a_tall_dock: bool = False
    # Then, in a narrow window, its side scrolls with it and takes none of that height.
    needs_the_height: bool = False


def _without_repeats(bands: tuple[Band, ...]) -> tuple[Band, ...]:
    kept = (tuple(card for card in band if not card.repeats) for band in bands)
    return tuple(band for band in kept if band)


def side_by_side(first: Tab, other: Tab) -> tuple[tuple[Band, ...], tuple[Band, ...]]:
    """The bands of a wide page, and those that stand beside them."""
    cut = len(other.bands) - other.beneath
    return _without_repeats((*first.bands, *other.bands[cut:])), _without_repeats(other.bands[:cut])


class Page(View):
    title: str
    subtitle: Cell
    tabs: tuple[Tab, ...]
    corner: tuple[Cell, ...] = ()
    # Stays beside every tab.
    side: tuple[Card, ...] = ()
    emblem: Emblem | None = None
    # False where its own cells lead from tab to tab.
    lists_tabs: bool = True


class Paper(View):
    """Each of the `leaves` starts on a new page."""

    title: str
    subtitle: str
    leaves: tuple[tuple[Band, ...], ...]
    emblem: Emblem | None = None
    # A file to carry along: its name and its content.
    attachment: tuple[str, bytes] | None = None
    # Each leaf shrinks to one page, as long as it stays legible.
    fitted: bool = False
