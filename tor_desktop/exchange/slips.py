"""The slip: a hidden field of a fillable page, which says whose it is and what was printed on it."""

import json
from collections.abc import Iterator
from typing import Annotated, Any
from uuid import uuid4

from msgspec import Meta, to_builtins

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Count, Label, Name, Record
from tor_desktop.rules.state import Hero
from tor_desktop.sheet.composed import Box, Choice, Composed, Entry, Heading, Rank, Strip, Tick, Tills
from tor_desktop.sheet.forms import Field
from tor_desktop.store.schema import FORMAT_VERSION

_MOST_CHOICES = 2_000
# What holds a figure on a sheet.
Fillable = Box | Tick | Rank


class Gap(Record):
    """What was left to be written beside a choice. `key` is the field of its order."""

    key: Name
    kind: Name
    label: str = ""
    required: bool = False
    # By their ids, the words that stand for them.
    options: dict[str, str] = {}


class Offer(Record):
    """A choice of a worksheet."""

    label: str
    order: dict[str, Any]
    gaps: dict[str, Gap] = {}
    paid: dict[Name, Count] = {}
    reaches: dict[Name, Count] = {}


class Slip(Record):
    version: int
    # Of this printing.
    id: Annotated[str, Meta(min_length=1, max_length=32)]
    campaign: Label
    rules: Name
    hero: Name
    name: Name
    # The hero's latest, by which it is known what has happened to them since.
    stamp: Label = ""
    # For a sheet: what stood in each field.
    printed: dict[str, int | None] = {}
    # For a worksheet: the number of the phase that it is for, and its choices by their keys.
    phase: Count | None = None
    offers: Annotated[dict[str, Offer], Meta(max_length=_MOST_CHOICES)] = {}


def fields_of(sheet: Composed) -> Iterator[tuple[str, Fillable]]:
    """The figures that can be typed over, each with its label."""
    for line in sheet.lines():
        match line:
            case Strip() | Tills():
                inner = line.parts if isinstance(line, Strip) else line.boxes
                yield from ((each.label, each) for each in inner if not isinstance(each, str) and each.key)
            case Entry() | Heading() if line.rank and line.rank.key:
                yield line.label if isinstance(line, Entry) else line.title, line.rank


def value_of(field: Fillable) -> int | None:
    if isinstance(field, Box):
        return field.value
    return int(field.on) if isinstance(field, Tick) else field.filled


def _gap(blank: Field) -> Gap:
    return Gap(key=blank.key, kind=blank.kind, label=blank.label, required=blank.required, options=dict(blank.options))


def _offer(choice: Choice) -> Offer:
    return Offer(
        label=choice.label,
        order=to_builtins(choice.order),
        gaps={choice.key_of(each): _gap(each) for each in choice.blanks},
        paid=dict([choice.pays] if choice.pays else []),
        reaches=dict([choice.reaches] if choice.reaches else []),
    )


def _phase_in_view(game: BaseGame, hero: Hero) -> int:
    """The number of the phase that the hero is in, or else of the next."""
    begun = parts.phases_begun(game)
    return begun if parts.phase_of(game, hero) else begun + 1


def slip_for(game: BaseGame, hero: Hero, paper: Composed) -> str:
    """The slip for a fillable page. It is in ASCII, which no program can spoil."""
    printed = {field.key: value_of(field) for _, field in fields_of(paper)}
    slip = Slip(
        version=FORMAT_VERSION,
        id=uuid4().hex,
        campaign=game.company.id,
        rules=game.company.rules,
        hero=hero.id,
        name=hero.name,
        stamp=hero.stamps[-1] if hero.stamps else "",
        printed=printed,
        phase=None if printed else _phase_in_view(game, hero),
        offers={line.key: _offer(line) for line in paper.lines() if isinstance(line, Choice)},
    )
    return json.dumps(to_builtins(slip), separators=(",", ":"))
