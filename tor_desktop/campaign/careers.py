"""A hero's own past, read from the chronicle: for their pages, and for their player's copy."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, groupby

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.revert.actions import TAKINGS_BACK, Amend
from tor_desktop.campaign.secrecy import public_record
from tor_desktop.campaign.story.kinds import ENDINGS, JOURNAL_KINDS
from tor_desktop.campaign.story.last_evenings import TOLD_UNDER, end_of_the_last_evening
from tor_desktop.campaign.story.late_endings import late_endings
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.career import GROWTH, Career, Event, Happening, Nature
from tor_desktop.rules.game import DICE_SENT, THROW, WOUNDING, WRITING
from tor_desktop.rules.phases.actions import BeginPhase, EndPhase
from tor_desktop.rules.state import COMPANY, Phase
from tor_desktop.rules.words import uncapitalised
from tor_desktop.store import story_rows
from tor_desktop.store.hero_history import OwnEntry
from tor_desktop.store.history import Shift, entries_in_sight

# The latest steps are looked for among so many acts.
_ACTS_LOOKED_AT = 150
_MOST_HAPPENINGS = 8
_LANDMARKS = {BeginPhase.order_name(): Nature.PHASE_BEGUN, EndPhase.order_name(): Nature.PHASE_ENDED}
# What a player's copy is told of the company's story: its journal, and how each scene ended.
_OF_THE_COMPANY = (*JOURNAL_KINDS, *ENDINGS)
# Before the name of a currency, it makes a figure of what amendments have added to a sentence's gain.
# Being a figure, that goes into a player's copy with its sentence, and no ledger reads it.
_RESTATED = "restated "


def corrections_of(edition: str) -> set[str]:
    """The kinds of sentence that tell of writing on a sheet by hand."""
    return {name for name, kind in actions_of(edition).items() if kind.edits_the_sheet}


def _own_shifts(entry: OwnEntry, hero: str) -> list[Shift]:
    return [shift for shift in msgspec.json.decode(entry.figures, type=list[Shift]) if shift.owner == hero]


def _since_joining(entries: Iterable[OwnEntry]) -> Iterator[OwnEntry]:
    """Of each landmark only the first sentence, since the others may tell of anyone."""
    marked = set[int]()
    for entry in dropwhile(lambda each: not each.heroes, entries):
        if entry.heroes or entry.act not in marked:
            yield entry
        if not entry.heroes:
            marked.add(entry.act)


def _with_amendments(chronicle: Chronicle, hero: str, entries: Iterable[OwnEntry]) -> Iterator[OwnEntry]:
    """Those of an act go on its first sentence about the hero."""
    by_act: dict[int, Counter[str]] = {}
    for amendment in chronicle.amendments_of_figures():
        for each in chronicle.stored(amendment).restated:
            if each.owner == hero:
                by_act.setdefault(each.act, Counter())[each.currency] += each.amount
    for entry in entries:
        if entry.heroes and (amounts := by_act.pop(entry.act, None)):
            added = (Shift(hero, _RESTATED + currency, 0, amount) for currency, amount in amounts.items())
            yield entry._replace(figures=msgspec.json.encode([*msgspec.json.decode(entry.figures), *added]).decode())
        else:
            yield entry


def _cancelling(chronicle: Chronicle) -> Callable[[OwnEntry], bool]:
    """Tells whether a sentence is of something that has been taken back, or of the taking back of it."""
    taken_back = chronicle.taken_back()
    amendments = {each.act for each in chronicle.amendments()}

    def cancels_out(entry: OwnEntry) -> bool:
        if entry.kind == Amend.order_name() and not (entry.act in amendments or chronicle.is_carried(entry.step)):
            return True
        return entry.kind in TAKINGS_BACK or taken_back.covers(entry.step, entry.act)

    return cancels_out


def _standing(chronicle: Chronicle, hero: str, entries: Iterable[OwnEntry]) -> list[OwnEntry]:
    """Those that players may read, without what has been taken back or the taking back of it."""
    cancels_out = _cancelling(chronicle)
    standing = (entry for entry in entries if not (entry.secret or cancels_out(entry)))
    return list(_with_amendments(chronicle, hero, _since_joining(standing)))


def _less(shift: Shift, amount: int) -> Shift:
    """No balance goes below 0."""
    amount = min(amount, shift.before, shift.after)
    return shift._replace(before=shift.before - amount, after=shift.after - amount)


def _as_if_never_taken(chronicle: Chronicle, hero: str, entries: Iterable[OwnEntry]) -> Iterator[OwnEntry]:
    """Between a step and its revert, the balances are as they would have been with neither."""
    taken_back = chronicle.taken_back()
    cancels_out = _cancelling(chronicle)
    currencies = EDITIONS[chronicle.edition].hooks.currencies
    moved = Counter[str]()
    last_revert = 0
    for entry in entries:
        if entry.step > last_revert:
            # What a waiver let stand is the hero's from here on.
            moved.clear()
        if cancels_out(entry):
            last_revert = max(last_revert, taken_back.by(entry.step, entry.act))
            own = _own_shifts(entry, hero)
            moved.update({each.field: each.after - each.before for each in own if each.field in currencies})
        elif moved:
            shifts = msgspec.json.decode(entry.figures, type=list[Shift])
            shifts = [_less(each, moved[each.field]) if each.field in moved else each for each in shifts]
            yield entry._replace(figures=msgspec.json.encode(shifts).decode())
        else:
            yield entry


def _with_ends_in_their_places(chronicle: Chronicle, entries: Iterable[OwnEntry]) -> list[OwnEntry]:
    """A copy may not have a scene's beginning. So one that was ended late has its end where that would be."""
    with chronicle.reading() as file:
        beginnings = {each.end.act: each.beginning for each in late_endings(file, entries_in_sight(file))}

    def in_its_place(entry: OwnEntry) -> OwnEntry:
        beginning = beginnings.get(entry.act)
        if beginning is None or entry.kind not in ENDINGS or msgspec.json.decode(entry.figures):
            return entry
        return entry._replace(step=beginning.step, time=beginning.time, year=beginning.year)

    return sorted(map(in_its_place, entries), key=lambda entry: entry.step)


def _with_last_evenings_marked(chronicle: Chronicle, entries: Iterable[OwnEntry]) -> Iterator[OwnEntry]:
    """So that a copy tells them under the same year as the campaign does."""
    taken_back = chronicle.taken_back()
    with chronicle.reading() as file:
        within = entries_in_sight(file)
        told_under = {
            (each.act, each.kind): year
            for year in story_rows.years(file, within)
            for each in end_of_the_last_evening(file, year, within, taken_back)
        }
    for entry in entries:
        if year := told_under.pop((entry.act, entry.kind), None):
            figures = [*msgspec.json.decode(entry.figures), Shift(COMPANY, TOLD_UNDER, year, year)]
            yield entry._replace(figures=msgspec.json.encode(figures).decode())
        else:
            yield entry


def to_carry(chronicle: Chronicle, hero: str) -> list[OwnEntry]:
    """With no figure and no id of anyone else, but for the number of a session and the year that it is told under."""

    def figures(entry: OwnEntry) -> str:
        sessions = [shift for shift in _own_shifts(entry, COMPANY) if shift.field == "sittings"]
        return msgspec.json.encode(_own_shifts(entry, hero) + sessions).decode()

    entries = _as_if_never_taken(chronicle, hero, chronicle.entries_about(hero, (*_LANDMARKS, *_OF_THE_COMPANY)))
    standing = _standing(chronicle, hero, entries)
    own = (entry._replace(heroes=entry.heroes and hero, figures=figures(entry)) for entry in standing)
    return _with_ends_in_their_places(chronicle, _with_last_evenings_marked(chronicle, own))


def own_phases(chronicle: Chronicle, hero: str) -> list[Phase]:
    return [phase for phase in chronicle.phases() if hero in phase.parts]


def career_of(chronicle: Chronicle, edition: str, hero: str) -> Career:
    natures = dict.fromkeys(corrections_of(edition), Nature.CORRECTION)
    natures |= {name: Nature.INCOME for name, kind in actions_of(edition).items() if kind.is_income}
    events = []
    figures = (*EDITIONS[edition].hooks.currencies, *GROWTH)
    for entry in _standing(chronicle, hero, chronicle.career_entries(hero, _LANDMARKS, [*natures, WOUNDING], figures)):
        nature = natures.get(entry.kind, Nature.EVENT) if entry.heroes else _LANDMARKS[entry.kind]
        own = _own_shifts(entry, hero)
        shifts = {each.field: (each.before, each.after) for each in own if not each.field.startswith(_RESTATED)}
        restated = {each.field.removeprefix(_RESTATED): each.after for each in own if each.field not in shifts}
        is_news = entry.kind == WOUNDING or (entry.notable and entry.kind not in (THROW, WRITING, DICE_SENT))
        is_told = nature is not Nature.EVENT or is_news
        if is_told or shifts or restated:
            events.append(Event(entry.step, entry.year, entry.text if is_told else "", nature, shifts, restated))
    phases = (replace(phase, parts={hero: phase.parts[hero]}) for phase in own_phases(chronicle, hero))
    return Career(events, [public_record(edition, phase) for phase in phases])


def _happening(entries: list[OwnEntry]) -> Happening:
    rolls = [entry for entry in entries if entry.kind == THROW]
    others = [entry for entry in entries if entry.kind != THROW]
    gists = [entry.gist for entry in (*rolls, *others) if entry.gist]
    return Happening(
        ", ".join((*gists[:1], *map(uncapitalised, gists[1:]))),
        tuple(entry.text for entry in others),
        tuple(entry.text for entry in rolls),
    )


def happenings_of(chronicle: Chronicle, hero: str) -> list[Happening]:
    """The last few, newest first."""
    entries = chronicle.latest_about(hero, _ACTS_LOOKED_AT)
    told = (entry for entry in entries if not entry.secret and entry.kind != WRITING)
    steps = [list(of_a_step) for _, of_a_step in groupby(told, lambda entry: entry.step)]
    return list(map(_happening, reversed(steps[-_MOST_HAPPENINGS:])))
