"""Measuring and drawing each kind of line of a composed page."""

from typing import NamedTuple, assert_never

from tor_desktop.pdf.emblems import draw_icon, likeness
from tor_desktop.pdf.gauges import medallion, strip, tills, track
from tor_desktop.pdf.ink import BODY, BOLD, CAPS, ITALIC, SERIF, Ink
from tor_desktop.pdf.lettering import Lettering, Run, fitted
from tor_desktop.pdf.pen import BASELINE, PIP, ROW, TICK, Laid, Pen
from tor_desktop.rules.words import listed
from tor_desktop.sheet.composed import (
    Choice,
    Entry,
    Figures,
    Heading,
    Line,
    Masthead,
    Medallion,
    Prose,
    Strip,
    Tick,
    Tills,
    Track,
)
from tor_desktop.sheet.forms import Field

_LIKENESS = 82
_NAME_GAP = 33
_STAR = 12
_NARROW = 155
_NARROW_PIP = 9.8
_ICON = 26
_FIGURE = 38
_LEAST_BLANK = 110
_MOST_OPTIONS_NAMED = 4
_LONGEST_OPTIONS = 50


def _ruled_height(*texts: Lettering) -> float:
    """The height of a ruled row with those texts. Each further line of text adds to it."""
    return ROW + max(each.height - each.leading for each in texts)


def _name_and_titles(ink: Ink, line: Masthead, width: float, size: float) -> Laid:
    texts = (
        fitted(ink, Run(line.name, SERIF, size), width, 15),
        Lettering(ink, [Run(line.who, ITALIC, 12.5)], width),
        Lettering(ink, [Run(line.traits, BODY, 10.5)], width),
    )

    def draw(pen: Pen) -> None:
        top = 0.0
        for each in texts:
            each.draw(pen.canvas, 0, top - each.size * 0.92)
            top -= each.height + 1

    return Laid(sum(each.height for each in texts) + 4, draw)


def _gaps_for_a_name(ink: Ink, line: Masthead, width: float) -> Laid:
    def draw(pen: Pen) -> None:
        for number, gap in enumerate(("Name", *line.gaps)):
            y = -_NAME_GAP - number * ROW
            Lettering(ink, [Run(gap, tone="soft")]).draw(pen.canvas, 0, y + ROW - BASELINE)
            pen.rule(0, width, y)

    return Laid(_NAME_GAP + ROW * len(line.gaps), draw)


def _masthead(ink: Ink, line: Masthead, width: float) -> Laid:
    picture = line.emblem and likeness(ink, line.emblem, line.name, _LIKENESS)
    across, down = picture.wrap(width, width) if picture else (0, 0)
    left = across + 14 if picture else 0
    if line.name:
        words = _name_and_titles(ink, line, width - left, 34 if picture else 26)
    else:
        words = _gaps_for_a_name(ink, line, width - left)
    height = max(down, words.height)

    def draw(pen: Pen) -> None:
        if picture:
            picture.drawOn(pen.canvas, 0, -(height + down) / 2)
        pen.canvas.translate(left, (words.height - height) / 2 if line.name else 0)
        words.draw(pen)

    return Laid(height, draw)


def _heading(ink: Ink, line: Heading, width: float) -> Laid:
    figure = fitted(ink, Run(line.figure, SERIF, 14), width * 0.65, 8)
    aside = fitted(ink, Run(line.aside, SERIF, 14), width / 3, 8)
    end = width - (line.rank.most * PIP if line.rank else aside.width)
    title = fitted(ink, Run(line.title, CAPS, 12.5, "accent"), end - figure.width - 20, 9.5)
    start = title.width + 5 + (_STAR if line.starred else 0)

    def draw(pen: Pen) -> None:
        title.draw(pen.canvas, 0, -13)
        figure.draw(pen.canvas, start, -13)
        aside.draw(pen.canvas, width, -13, "right")
        if line.starred:
            pen.star(title.width + 7, -9.5, filled=True)
        pen.stroke(ink.accent, 0.7)
        pen.canvas.line(start + (figure.width + 5 if line.figure else 0), -9.5, end - (5 if end < width else 0), -9.5)
        if line.rank:
            pen.pips(line.rank, width, -9.5, line.title)

    return Laid(_ruled_height(title, figure, aside) + 1, draw)


def _entry(ink: Ink, line: Entry, width: float) -> Laid:
    label_run = Run(line.label, BOLD if line.starred or line.look == "strong" else BODY, 10.5)
    value_run = Run(line.value, tone="soft")
    if line.look == "fact":
        label_run = Run(line.label, tone="soft")
        value_run = Run(line.value)
    elif line.look == "strong":
        value_run = Run(line.value, SERIF, 12)
    step = PIP if width > _NARROW else _NARROW_PIP
    right = width - (line.rank.most * step + 3 if line.rank else 0)
    room = right - (2 if line.rank else 6) - (0 if line.starred is False else _STAR)
    # The shorter of the two keeps its line, and the other wraps.
    value = Lettering(ink, [value_run], max(room / 2.2, room - Lettering(ink, [label_run]).width))
    # A lone word shrinks before it breaks.
    label = fitted(ink, label_run, room - value.width, label_run.size if " " in line.label else 7)
    height = _ruled_height(label, value)

    def draw(pen: Pen) -> None:
        label.draw(pen.canvas, 0, -BASELINE)
        value.draw(pen.canvas, right, -BASELINE, "right")
        if line.starred is not False:
            pen.star(label.width + 7 if line.starred else right - 8, -8.5, filled=bool(line.starred))
        if line.rank:
            pen.pips(line.rank, width, -8.5, line.label, step)
        pen.rule(0, width, -height)

    return Laid(height, draw)


def _figures(ink: Ink, line: Figures, width: float) -> Laid:
    first = width * 0.26
    step = min(_FIGURE if width < 450 else _FIGURE + 8, (width - first) / max(1, len(line.figures)))
    last = first + step * len(line.figures) + 4
    if line.is_head:
        name_look = figure_look = remark_look = Run("", CAPS, 8.5, "soft")
    else:
        name_look = Run("", BOLD, 10.5)
        figure_look = Run("", size=10.5)
        remark_look = Run("", size=9.5)
    name = Lettering(ink, [name_look._replace(text=line.name)], first - 3)
    figures = [fitted(ink, figure_look._replace(text=each), step - 2, 6.5) for each in line.figures]
    remark = Lettering(ink, [remark_look._replace(text=line.remark)], width - last)
    rise = 4 if line.is_head else 0
    height = _ruled_height(name, remark, *figures) - rise

    def draw(pen: Pen) -> None:
        name.draw(pen.canvas, 0, rise - BASELINE)
        for place, figure in enumerate(figures):
            figure.draw(pen.canvas, first + (place + 0.5) * step, rise - BASELINE, "centre")
        remark.draw(pen.canvas, last, rise - BASELINE)
        pen.rule(0, width, -height)

    return Laid(height, draw)


def _prose(ink: Ink, line: Prose, width: float) -> Laid:
    left = _ICON if line.icon else 0
    lead = f"{line.lead} " if line.lead and not line.text.startswith(",") else line.lead
    text = Lettering(ink, [Run(lead, BOLD), Run(line.text)], width - left)
    aside = Lettering(ink, [Run(line.aside, size=9.5, tone="soft")], width - left)

    def draw(pen: Pen) -> None:
        if line.icon:
            pen.canvas.setFillColor(ink.accent)
            draw_icon(pen.canvas, line.icon, 10, -13, 20)
        text.draw(pen.canvas, left, -10)
        aside.draw(pen.canvas, left, -10 - text.height)

    return Laid(max(left, text.height + aside.height + 2.5), draw)


class _Blank(NamedTuple):
    """Where a gap of a choice lies. Row 0 is that of the choice itself."""

    row: int
    left: float
    right: float


def _blanks_beneath(labels: list[Lettering], left: float, width: float) -> list[_Blank]:
    """Short ones go two to a row."""
    half = (width - left) / 2
    across = 2 if len(labels) > 1 and all(each.width + _LEAST_BLANK / 2 < half for each in labels) else 1
    step = (width - left) / across
    places = (divmod(number, across) for number in range(len(labels)))
    return [_Blank(row + 1, left + column * step, left + (column + 1) * step) for row, column in places]


def _prompt(blank: Field) -> str:
    """Its label, and its options too if they are few and short, since paper has no drop-down list."""
    options = listed((label.partition(",")[0] for _, label in blank.options), "or")
    is_short = len(blank.options) <= _MOST_OPTIONS_NAMED and len(options) <= _LONGEST_OPTIONS
    return f"{blank.label}: {options}" if is_short and blank.kind == "choice" else blank.label


def _choice(ink: Ink, line: Choice, width: float) -> Laid:
    left = TICK + 5
    price = fitted(ink, Run(line.price, BOLD), width / 3, 8)
    runs = [Run(f"{line.label} ", size=10.5), Run(line.remark and f"· {line.remark}", size=9, tone="soft")]
    text = Lettering(ink, runs, width - left - price.width - 6)
    room = width - left - _LEAST_BLANK / 2
    labels = [fitted(ink, Run(_prompt(each), size=9, tone="soft"), room, 4) for each in line.blanks]
    places = _blanks_beneath(labels, left, width)
    above = _ruled_height(text, price)
    beside = _Blank(0, left + text.width + 8, width - price.width)
    if len(labels) == len(text.lines) == 1 and labels[0].width + _LEAST_BLANK * 0.6 < beside.right - beside.left:
        places = [beside]
    height = above + ROW * max((place.row for place in places), default=0)

    def draw(pen: Pen) -> None:
        pen.tick(Tick(line.label, key=line.key), 0.5, -BASELINE - 1.5)
        text.draw(pen.canvas, left, -BASELINE)
        price.draw(pen.canvas, width, -BASELINE, "right")
        for blank, label, (row, start, end) in zip(line.blanks, labels, places, strict=True):
            y = -above - ROW * row
            label.draw(pen.canvas, start, y + 4.5)
            options = [name for _, name in blank.options if blank.kind in ("choice", "suggest")]
            pen.writing_line(start + label.width + 3, end - 4, y + 2, line.key_of(blank), blank.label, *options)
        pen.rule(0, width, -height)

    return Laid(height, draw)


def laid(ink: Ink, line: Line, width: float) -> Laid:
    match line:
        case Masthead():
            return _masthead(ink, line, width)
        case Medallion():
            return medallion(ink, line, width)
        case Heading():
            return _heading(ink, line, width)
        case Entry():
            return _entry(ink, line, width)
        case Track():
            return track(ink, line, width)
        case Strip():
            return strip(ink, line, width)
        case Tills():
            return tills(ink, line, width)
        case Figures():
            return _figures(ink, line, width)
        case Prose():
            return _prose(ink, line, width)
        case Choice():
            return _choice(ink, line, width)
        case _:
            assert_never(line)
