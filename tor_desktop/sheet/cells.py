"""The pieces that pages are made of. On paper the commands are left out."""

from collections.abc import Mapping
from typing import Literal

from tor_desktop.rules.action import Action
from tor_desktop.rules.lands.mapping import PaintHexes
from tor_desktop.rules.lands.records import Atlas, Spot
from tor_desktop.rules.lands.tables import LandRules
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.sheet.commands import Command
from tor_desktop.sheet.forms import Field, View, require_fields_of
from tor_desktop.sheet.tracks import Road, Track

TextStyle = Literal[
    "body",
    "strong",
    "muted",
    "small",
    "heading",
    "column",
    "name",
    "big",
    "link",
    "warning",
    "point",
    "tile",
    "story",
    "title",
]
Style = Literal["plain", "primary", "link", "quiet", "small", "pick"]
Tint = Literal["", "bad", "poor", "good", "best"]
Mark = Literal["", "star", "done"]
Size = Literal["small", "medium", "large", "huge"]
Align = Literal["left", "centre", "right"]


class Tip(View):
    title: str = ""
    rows: tuple[tuple[str, str], ...] = ()
    lines: tuple[str, ...] = ()
    # What a click does.
    hint: str = ""


class Text(View):
    text: str
    style: TextStyle = "body"
    tip: Tip | None = None
    command: Command | None = None
    mark: Mark = ""
    align: Align | None = None
    # For screen readers, where the text alone does not say what it is.
    name: str = ""
    # A figure in words, such as "none", for which a blank sheet leaves a gap.
    is_figure: bool = False


class Words(View):
    """A stretch of prose that is all in one style."""

    text: str
    is_strong: bool = False
    is_emphatic: bool = False
    command: Command | None = None


class Paragraph(View):
    """Running text. A group's `own_words` are in italics, and what is emphatic in them stands upright."""

    words: tuple[Words, ...]
    own_words: bool = True

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.words)


class Button(View):
    """A button. One with a refusal is greyed; it still takes a click, which leads to the overrule."""

    label: str
    command: Command | None
    refusal: str = ""
    style: Style = "plain"
    chosen: bool = False
    tip: Tip | None = None
    # What it is called apart from its row, for screen readers: "Raise Scan", where the label is a price.
    name: str = ""
    # By its name among the Material Design Icons. A link has none.
    icon: str = ""
    # It takes the whole width of its place.
    is_wide: bool = False


class Input(View):
    """A field on the page itself; its action is taken when typing ends. With none, it is an option of a quick roll."""

    field: Field
    action: Action | None
    style: Literal["body", "big", "boxed"] = "body"
    slot: str = ""
    at_once: bool = False
    tip: Tip | None = None
    # What stands in its place where it may not be used, if not just its value.
    instead: "Cell | None" = None
    # What Enter goes on to do.
    then: Command | None = None

    def __post_init__(self) -> None:
        if self.action:
            require_fields_of(self.action, [self.field.key])


class Pips(View):
    rank: int
    pending: int = 0
    tip: Tip | None = None
    most: int = HIGHEST_RANK
    # For the pointer alone, so a cell beside it must offer the same.
    command: Command | None = None


class Meter(View):
    name: str
    value: int
    most: int
    mark: int = 0
    # For one that compares, and does not warn.
    shade: str = ""


class Chip(View):
    text: str
    on: bool
    tip: Tip | None = None
    command: Command | None = None
    # For screen readers, where the text alone does not say what it is.
    name: str = ""


class Die(View):
    face: int
    kept: bool = True
    is_small: bool = False
    tint: Tint = ""


class Tray(View):
    """The dice of one roll."""

    feat: tuple[Die, ...] = ()
    pips: tuple[Die, ...] = ()


class Gleams(View):
    """A Ring."""

    name: str
    lit: int
    most: int


class Bar(View):
    """A year of a holding: Treasure won or lost, or the face that brought fortune or disaster."""

    label: str
    amount: int
    face: int
    story: str


class Chart(View):
    bars: tuple[Bar, ...]


class Curve(View):
    """Each point is a year and an amount."""

    points: tuple[tuple[int, float], ...]
    label: str = ""
    tone: Literal["green", "gold"] = "green"
    is_dashed: bool = False


class Graph(View):
    """Amounts over the years. `told` says the same in words."""

    told: str
    curves: tuple[Curve, ...]
    # For each year, the lowest and highest amount of a range that is shaded.
    shaded: tuple[tuple[int, float, float], ...] = ()


class Spark(View):
    """One figure over the years, as a small line with no scales. Those of one card share their bounds."""

    told: str
    # Each is how far across and how far up, from 0 to 1.
    points: tuple[tuple[float, float], ...]
    shade: str


class Pin(View):
    at: Spot
    name: str
    shade: str
    charge: str
    command: Command | None = None
    # The company is there.
    is_here: bool = False
    is_chosen: bool = False
    # It is given the point that the pin is dragged to.
    moving: Command | None = None


class Trail(View):
    via: tuple[Spot, ...]
    # It is the one in hand, and no mere kept route.
    is_bold: bool = False


class Map(View):
    """`on_click` is given the point that was clicked, and `on_stroke` the hexes that were dragged over."""

    atlas: Atlas
    rules: LandRules
    pins: tuple[Pin, ...] = ()
    trails: tuple[Trail, ...] = ()
    on_click: Command | None = None
    on_stroke: PaintHexes | None = None
    # For paper. The window reads it from the file, once it is in view.
    picture: bytes = b""


class Blank(View):
    """Room for a pencil: a box, or so many ruled lines."""

    lines: int = 0


class Icon(View):
    """By its name among the Material Design Icons. It only adorns, so the words beside it must say all."""

    icon: str
    size: Size = "small"


class Badge(View):
    """An icon on a disc. A card joins those of its first column with a line."""

    icon: str
    tone: Literal["accent", "gold", "green", "sidebar", "edge"]


class Emblem(View):
    """A portrait, or else a shield of that `shade` with an icon for its `charge`."""

    shade: str
    charge: str
    name: str
    size: Size = "small"
    portrait: bytes = b""
    command: Command | None = None


class Divider(View):
    """A line across a card."""


class Across(View):
    cells: "tuple[Cell, ...]"
    align: Align | None = None
    # The first cell takes all the room that the others leave.
    is_spread: bool = False


class Stack(View):
    """`attention` tints a cell that waits for someone."""

    cells: "tuple[Cell, ...]"
    attention: bool = False


class Wrap(View):
    """Cells in as many equal columns as fit, each at least so many pixels wide. With 0 they run on like words."""

    cells: "tuple[Cell, ...]"
    least: int = 0
    # They are the cells of a folded row, and stand well apart.
    is_a_table: bool = False
    # The columns are as many as fit, however few the cells, so that they line up with those of another.
    is_a_grid: bool = False
    # A limit to the columns, if not 0.
    most_across: int = 0
    # They are small, and stand close together.
    is_close: bool = False


class Tile(View):
    """A large button that shows what it does. Its `cells` stand one above another, and take no clicks of their own.

    Its `foot` lines up with that of the tile beside it.
    """

    name: str
    cells: "tuple[Cell, ...]"
    command: Command | None
    foot: "tuple[Cell, ...]" = ()
    chosen: bool = False
    refusal: str = ""
    tip: Tip | None = None
    # It opens the form that its page is for, so the focus is led to it.
    leads: bool = False
    # One of many on a full page, with narrow margins.
    is_compact: bool = False


class Token(View):
    """A hero or a foe on the board of a fight. With no `command` it is only looked at."""

    key: str
    name: str
    # Only a hero has one.
    emblem: Emblem | None = None
    meter: Meter | None = None
    # Its Hate or Resolve.
    drive: Meter | None = None
    states: tuple[str, ...] = ()
    chips: tuple[Chip, ...] = ()
    # An "echo" stands for a foe that has its place beside another hero.
    look: Literal["ready", "acting", "aimed-at", "done", "out", "echo"] = "ready"
    tip: Tip | None = None
    command: Command | None = None
    menu: Command | None = None
    # What it does to drop it on a lane or a token, by the key of that; and the keys one step up and one step down.
    moves: Mapping[str, Command] = {}
    steps: tuple[str, str] = ("", "")


class Pairing(View):
    hero: Token | None
    foes: tuple[Token, ...] = ()


class Lane(View):
    key: str
    title: str
    remark: str = ""
    pairings: tuple[Pairing, ...] = ()


class Board(View):
    lanes: tuple[Lane, ...]
    # Nobody faces anybody yet, so the heroes of a lane stand abreast.
    is_apart: bool = False

    @property
    def tokens(self) -> list[Token]:
        pairings = (pairing for lane in self.lanes for pairing in lane.pairings)
        return [token for pairing in pairings for token in (pairing.hero, *pairing.foes) if token]


Drawing = Pips | Meter | Die | Tray | Gleams | Chart | Graph | Spark | Icon | Badge | Emblem | Divider
Cell = (
    Road
    | Track
    | Text
    | Paragraph
    | Button
    | Input
    | Chip
    | Blank
    | Drawing
    | Map
    | Across
    | Stack
    | Wrap
    | Tile
    | Board
)
# Paper leaves these out.
ForTheWindow = Road | Track | Button | Meter | Tray | Gleams | Spark | Icon | Badge | Emblem | Divider | Tile | Board
