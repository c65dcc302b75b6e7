"""A hero's own history, and their growth over the years."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from tor_desktop.rules.adventurers.copying import culture_and_calling
from tor_desktop.rules.career import GROWTH, Career, Event, Nature
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.plans.pace import earned_in
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import dotted, spoken, sums_of
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Across, Button, Meter, Stack, Text
from tor_desktop.sheet.commands import Go, Reading
from tor_desktop.sheet.pages import Band, Card, Column, Paper, Row
from tor_desktop.views.adventurers.story import printed_story
from tor_desktop.views.chronicle.journal import journal_card
from tor_desktop.views.emblems import hero_emblem

KEY = "history"
_MOST_IN_THE_WINDOW = 60
_GROWING = (parts.ADVANCEMENT, parts.SPEND, parts.UNDERTAKING)
_FIGURES = (*GROWTH, "treasure")


def _at_the_end_of(year: int, hero: Adventurer, events: Sequence[Event], field: str) -> int:
    """What it was before the first change of a later year."""
    later = (event.shifts[field][0] for event in events if event.year > year and field in event.shifts)
    return next(later, getattr(hero, field))


def _earned_by_year(game: SharedGame, hero: Adventurer, career: Career, year: int) -> Counter[str]:
    """Of points, whatever brought them."""
    earned = earned_in(game, (event for event in career.events if event.year == year))
    for phase in (phase for phase in career.phases if phase.year == year):
        for deed in (deed for deed in phase.parts[hero.id].deeds if deed.step == parts.RECOVERY):
            earned.update(deed.gained)
    del earned["treasure"]
    return earned


def _growth_in(year: int, hero: Adventurer, career: Career) -> str:
    deeds = (deed for phase in career.phases if phase.year == year for deed in phase.parts[hero.id].deeds)
    return dotted(*(deed.text for deed in deeds if deed.step in _GROWING))


def growth_card(game: SharedGame, hero: Adventurer, career: Career) -> Card:
    years = sorted({*(event.year for event in career.events), game.company.year})
    earned = {year: _earned_by_year(game, hero, career, year) for year in years}
    so_far = dict(zip(years, accumulate(each.total() for each in earned.values()), strict=True))
    shade = hero_emblem(game.tables, hero).shade
    rows: list[Row] = []
    for year in reversed(years):
        points = Meter(f"Points earned up to {year}", so_far[year], max(1, *so_far.values()), shade=shade)
        rows.append(
            (
                Text(str(year), "strong"),
                Text(_growth_in(year, hero, career) or "–", "body" if _growth_in(year, hero, career) else "muted"),
                Stack((Text(sums_of(earned[year]) if earned[year].total() else "none", "small"), points)),
                *(Text(str(_at_the_end_of(year, hero, career.events, field))) for field in _FIGURES),
            )
        )
    figures = (Column(spoken(field), 0, "centre") for field in _FIGURES)
    columns = (Column("Year"), Column("What was gained", 5), Column("Points earned", 3), *figures)
    return card("Over the years", rows, Text("as each year left them", "muted"), columns=columns, ruled=True)


def _event_row(event: Event) -> Row:
    if event.nature is Nature.CORRECTION:
        return (Across((Text("Correction:", "warning"), Text(event.text))),)
    is_a_landmark = event.nature in (Nature.PHASE_BEGUN, Nature.PHASE_ENDED)
    return (Text(event.text, "strong" if is_a_landmark else "body"),)


def _year_cards(events: Iterable[Event]) -> list[Card]:
    by_year: dict[int, list[Event]] = {}
    for event in events:
        by_year.setdefault(event.year, []).append(event)
    return [card(str(year), map(_event_row, told)) for year, told in sorted(by_year.items())]


def history_bands(game: SharedGame, hero: Adventurer, career: Career) -> tuple[Band, ...]:
    """The latest year comes first."""
    told = [event for event in career.events if event.text]
    shown = told[-_MOST_IN_THE_WINDOW:]
    rest = "Earlier years, and every roll and scratch," if shown != told else "Every roll and scratch, and all else,"
    more = (
        Text(f"{rest} can be found in the Chronicle.", "muted"),
        Button("Open the Chronicle", Reading(hero=hero.id), style="link"),
    )
    ledger = Button("Ledger", Reading("ledgers", hero=hero.id), style="link", name=f"Ledger of {hero.name}")
    growth = growth_card(game, hero, career)
    journal = journal_card(game, Go(hero.id), hero.name, hero.id)
    years = ((each,) for each in reversed(_year_cards(shown)))
    return (replace(growth, aside=(*growth.aside, ledger)),), (journal,), *years, (card("", [more]),)


def history_paper(game: SharedGame, hero: Adventurer, career: Career) -> Paper:
    cards = [
        *printed_story(hero),
        growth_card(game, hero, career),
        *_year_cards(each for each in career.events if each.text),
    ]
    return Paper(
        f"The story of {hero.name}",
        culture_and_calling(game.tables, hero),
        (tuple((each,) for each in cards),),
        hero_emblem(game.tables, hero),
    )
