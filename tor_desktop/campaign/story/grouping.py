"""Folding the acts of a year into passages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tor_desktop.campaign.story.kinds import (
    BEGINNINGS,
    EASILY_LEFT_OPEN,
    ENDINGS,
    MOVING_ON,
    NEWS_OF_A_PHASE,
    OWN_STEPS,
    SORTS,
)
from tor_desktop.rules.story import Sort, Span
from tor_desktop.store.story_rows import StoryEntry

# The sentences of one act that are of one kind.
Said = Sequence[StoryEntry]
# These may happen in the midst of a council. Any other passage shows that the company has turned from it.
_ASIDES = (Sort.JOURNAL, Sort.AWARD, Sort.PAYMENT, Sort.JOINING, Sort.HOLDING, Sort.LOOSE_END, Sort.RULES)


@dataclass
class Group:
    """The makings of a passage."""

    sort: Sort
    spans: list[Span] = field(default_factory=list)
    # Those of its acts that the story tells of: the first opens it.
    told: list[Said] = field(default_factory=list)
    ending: Said | None = None
    # What the next session has of it, if it was left open. That tells its opening again.
    sequel: "Group | None" = None

    @property
    def opening(self) -> StoryEntry:
        return (self.told[0] if self.told else self.ending or ())[0]

    @property
    def last(self) -> int:
        return self.spans[-1].last

    @property
    def goes_on(self) -> bool:
        """Whether a later session has any step of it."""
        later = self.sequel
        while later and not later.spans:
            later = later.sequel
        return later is not None

    def continued(self) -> "Group":
        self.sequel = Group(self.sort, told=self.told[:1])
        return self.sequel

    def take(self, span: Span) -> None:
        if span.first > span.last:
            return
        if self.spans and self.last + 1 == span.first:
            span = Span(self.spans.pop().first, span.last)
        self.spans.append(span)


class _Grouper:
    """A step belongs to the innermost passage that is open, and with none open to its session's small steps.

    A council or the like gets a step only if it is seen to go on afterwards, before the company turns to anything else.
    """

    def __init__(self, year: Span) -> None:
        self._next = year.first
        self._open: list[Group] = []
        self._small_steps = Group(Sort.SMALL_STEPS)
        # The steps that wait to see whether it does, and whether the company has turned away since its last own step.
        self._in_doubt: list[Span] = []
        self._has_turned_away = False
        self.groups: list[Group] = []

    @property
    def _is_in_doubt(self) -> bool:
        return bool(self._open) and self._open[-1].sort in EASILY_LEFT_OPEN

    @property
    def _surely_open(self) -> Group:
        return next((each for each in reversed(self._open) if each.sort not in EASILY_LEFT_OPEN), self._small_steps)

    def pass_on_to(self, entry: int) -> None:
        steps = Span(self._next, entry - 1)
        if self._is_in_doubt:
            self._in_doubt.append(steps)
        else:
            self._surely_open.take(steps)
        self._next = max(self._next, entry)

    def _settle_doubts_for(self, group: Group) -> None:
        for steps in self._in_doubt:
            group.take(steps)
        self._in_doubt = []

    def _turn_away(self) -> None:
        self._settle_doubts_for(self._surely_open)
        self._has_turned_away = True

    def close_the_session(self) -> None:
        self._turn_away()
        if self._small_steps.spans:
            self.groups.append(self._small_steps)
        self._small_steps = Group(Sort.SMALL_STEPS)
        self._open = [each.continued() for each in self._open]
        self.groups += self._open

    def _opened(self, sort: Sort) -> Group | None:
        return next((each for each in self._open if each.sort is sort), None)

    def _close(self, sort: Sort) -> None:
        self._open = [each for each in self._open if each.sort is not sort]

    def _new(self, sort: Sort) -> Group:
        self.groups.append(Group(sort))
        return self.groups[-1]

    def _group_for(self, kind: str) -> Group | None:
        sort = SORTS[kind]
        if kind in BEGINNINGS:
            # One that never ended gives way to the next of its sort.
            self._close(sort)
            if sort is Sort.PHASE:
                # A scene that was left open must not swallow all that comes after.
                self._open.clear()
            self._open.append(self._new(sort))
            return self._open[-1]
        if kind in ENDINGS:
            group = self._opened(sort)
            self._close(sort)
            # A player's copy has only the ends of scenes. The end of a year says a few words in the next.
            return group or (None if sort is Sort.PHASE else self._new(sort))
        if sort is Sort.QUIET_YEAR:
            self._close(Sort.PHASE)
        if sort in NEWS_OF_A_PHASE and (phase := self._opened(Sort.PHASE)):
            return phase
        if sort is Sort.WOUND and self._surely_open.sort not in (Sort.PHASE, Sort.SMALL_STEPS):
            return self._surely_open
        if sort is Sort.JOINING and self.groups and self.groups[-1].sort is sort:
            return self.groups[-1]
        return self._new(sort)

    def _add_own_step(self, said: Said) -> None:
        if self._is_in_doubt and (scene := self._opened(OWN_STEPS[said[0].kind])):
            self.pass_on_to(said[-1].id + 1)
            self._settle_doubts_for(scene)
            self._has_turned_away = False

    def _settle_doubts_before(self, kind: str) -> None:
        is_its_end = self._is_in_doubt and ENDINGS.get(kind) is self._open[-1].sort
        if is_its_end and not self._has_turned_away:
            self._settle_doubts_for(self._open[-1])
        if SORTS.get(kind) not in _ASIDES:
            self._turn_away()
        if BEGINNINGS.get(kind) in EASILY_LEFT_OPEN:
            self._has_turned_away = False

    def add(self, said: Said) -> None:
        first = said[0]
        if first.kind in OWN_STEPS:
            self._add_own_step(said)
            return
        self.pass_on_to(first.id)
        self._settle_doubts_before(first.kind)
        if first.kind in MOVING_ON:
            return
        if SORTS[first.kind] is Sort.SESSION_END:
            self.close_the_session()
        if group := self._group_for(first.kind):
            group.take(Span(first.id, said[-1].id))
            self._next = max(self._next, said[-1].id + 1)
            if first.kind in ENDINGS:
                group.ending = said
            else:
                group.told.append(said)


def grouped(landmarks: Iterable[StoryEntry], year: Span) -> list[Group]:
    """In the order in which they ended. One that spans sessions has a group in each.

    `landmarks` are the year's sentences that the story knows the kind of.
    """
    grouper = _Grouper(year)
    by_act: dict[tuple[int, str], list[StoryEntry]] = {}
    for entry in landmarks:
        by_act.setdefault((entry.act, entry.kind), []).append(entry)
    for said in by_act.values():
        grouper.add(said)
    grouper.pass_on_to(year.last + 1)
    grouper.close_the_session()
    return sorted((group for group in grouper.groups if group.spans), key=lambda group: group.last)
