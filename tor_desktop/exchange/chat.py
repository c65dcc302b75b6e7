"""A hero in plain text, short enough for one message in a chat."""

from collections.abc import Iterator

from tor_desktop.exchange.file_kinds import SIGNATURE
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.composed import (
    Box,
    Composed,
    Entry,
    Figures,
    Heading,
    Line,
    Masthead,
    Medallion,
    Panel,
    Prose,
    Strip,
    Tick,
    Tills,
)

LONGEST = 1_990
_SHORTEST_LINE = 30
_BETWEEN = " · "


def _spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def _part(part: Box | Tick | str) -> str:
    if isinstance(part, Box):
        return "" if part.value is None else f"{part.label} {part.value}"
    return part.label if isinstance(part, Tick) and part.on else ""


def _rank(line: Entry | Heading) -> str:
    return f"{line.rank.filled}{'*' if line.starred else ''}" if line.rank else ""


def _entry(line: Entry) -> str:
    """Nothing for a rank of 0, nor for a fact that is not filled in."""
    is_worth_telling = line.rank.filled if line.rank else line.look != "fact"
    if not (line.value or is_worth_telling):
        return ""
    is_an_aside = line.value and line.look == "plain"
    label = f"{line.label}:" if line.look == "fact" else line.label
    return _spaced(label, _rank(line), f"({line.value})" if is_an_aside else line.value)


def _items(line: Line, titles: tuple[str, ...]) -> Iterator[str]:
    """What a line adds to the list of its section. `titles` are those of the columns of figures."""
    match line:
        case Entry():
            yield _entry(line)
        case Figures() if line.name:
            figures = (f"{title} {each}" for title, each in zip(titles, line.figures, strict=False) if each)
            yield f"{line.name} ({', '.join(filter(None, (*figures, line.remark)))})"
        case Prose() if line.in_brief:
            yield line.brief or line.lead.removesuffix(".")
        case Strip():
            yield from map(_part, line.parts)
        case Tills():
            yield from map(_part, line.boxes)


def _title(line: Heading | Medallion) -> str:
    if isinstance(line, Medallion):
        return _spaced(line.title, line.figure, line.caption, line.remark and f"({line.remark})")
    return _spaced(line.title, line.figure, _rank(line))


def _has_a_figure(head: Heading | Medallion | None) -> bool:
    if isinstance(head, Heading):
        return bool(head.figure or head.rank)
    return head is not None


def _sections(panel: Panel) -> Iterator[str]:
    sections: list[tuple[Heading | Medallion | None, list[str]]] = [(None, [])]
    titles: tuple[str, ...] = ()
    for line in panel.lines:
        if isinstance(line, Masthead):
            yield from filter(None, (line.name, line.who, line.traits))
        elif isinstance(line, Heading | Medallion):
            sections.append((line, []))
        elif isinstance(line, Figures) and line.is_head:
            titles = line.figures
        else:
            sections[-1][1].extend(filter(None, _items(line, titles)))
    for head, items in sections:
        if items or _has_a_figure(head):
            yield ": ".join(filter(None, (_title(head) if head else "", _BETWEEN.join(items))))


def _cut(line: str, longest: int) -> str:
    """Cuts a line short: after a whole item of its list, if there is room for one."""
    whole = line[: longest - 1].rpartition(_BETWEEN)[0]
    return f"{whole}{_BETWEEN}…" if whole and len(line) > longest else shortened(line, longest)


def chat_text(sheet: Composed) -> str:
    """The sheet in brief. The longest lines are cut short until it fits."""
    lines = [line for tier in sheet.tiers for panel in tier.panels if panel.in_brief for line in _sections(panel)]
    room = LONGEST - len(SIGNATURE) - 2
    longest = room
    while len(text := "\n".join(_cut(line, longest) for line in lines)) > room and longest > _SHORTEST_LINE:
        longest -= max(1, longest // 20)
    return f"{shortened(text, room)}\n{SIGNATURE}\n"
