"""The heroes of one file, as they wait to be brought in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.comparison import Comparison, compare
from tor_desktop.exchange.import_hero import UPDATE, ImportHero, Way, already_here
from tor_desktop.importers.findings import Finding, Match
from tor_desktop.rules.adventurers.copying import culture_and_calling
from tor_desktop.rules.adventurers.own_cultures import put_cultures
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.explained import maximum_of
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import dotted, spoken, sum_of


@dataclass(frozen=True)
class Question:
    """A hero whose culture cannot be told. `own_name` is that of the culture that could be made for them."""

    hero: str
    why: str
    own_name: str


def _merged_notes(here: str, arriving: str) -> str:
    """Lines that were written here stay, unless the file has the same line, or a new one under the same heading."""
    headings = {line.partition(": ")[0] for line in arriving.splitlines()}
    staying = (line for line in here.splitlines() if line.partition(": ")[0] not in headings)
    return "\n".join((arriving, *staying)).strip()


@dataclass(frozen=True)
class Arrival:
    action: ImportHero
    findings: Sequence[Finding] = ()
    # Fields of the hero that the file has no place for.
    lacks: tuple[str, ...] = ()
    # Lists of which it may have no place for some entries.
    partly_lacks: tuple[str, ...] = ()
    matches: Sequence[Match] = ()

    @property
    def hero(self) -> Any:
        return self.action.arrival

    def _kept_of(self, old: Any) -> dict[str, Any]:
        """What the other tool could not have known."""
        kept = {field: getattr(old, field) for field in self.lacks}
        kept["notes"] = _merged_notes(old.notes, self.hero.notes)
        for field in self.partly_lacks:
            arriving = getattr(self.hero, field)
            names = {fold(item.name) for item in arriving}
            kept[field] = (*arriving, *(item for item in getattr(old, field) if fold(item.name) not in names))
        # The tool's figures may already allow for a secret adjustment, which stays and must not count twice.
        secret = {(each.figure, each.amount) for each in old.adjustments if each.secret}
        kept["adjustments"] = tuple(each for each in self.hero.adjustments if (each.figure, each.amount) not in secret)
        return kept

    def taken(self, game: BaseGame, way: Way | None) -> ImportHero:
        old = already_here(game, self.hero) if way == UPDATE else None
        kept = self._kept_of(old) if old and self.lacks else {}
        return replace(self.action, arrival=replace(self.hero, **kept), if_here=way)

    def comparison(self, session: Session) -> Comparison | None:
        return compare(session, self.taken(session.game, UPDATE), (*self.lacks, *self.partly_lacks))

    def report(self, game: BaseGame) -> list[tuple[str, str]]:
        """The hero as they would be, and then each thing that did not come over as it was."""
        trial = of_adventurers(game).fork()
        hero = self.hero
        if self.action.cultures:
            put_cultures(trial, self.action.cultures)
        found = trial.hooks.figures(trial, hero)
        figures = dotted(
            *(f"{spoken(key)} {getattr(hero, key)} of {maximum_of(found, key).total}" for key in POINTS),
            f"Parry {found['parry'].total}",
            *(f"{each.name} {getattr(hero, key)}" for key, each in trial.tables.stature.items()),
        )
        purse = dotted(*(sum_of(getattr(hero, each), each) for each in reversed(trial.hooks.currencies)))
        return [
            ("Arrives as", f"{culture_and_calling(trial.tables, hero)}\n{figures}\n{purse}"),
            *((each.topic, each.text) for each in self.findings),
        ]


@dataclass(frozen=True)
class Batch:
    """Nothing is brought in while there are `questions`."""

    arrivals: Sequence[Arrival]
    # The other tool that they come from, if any.
    tool: str = ""
    questions: Sequence[Question] = ()
    remark: str = ""

    @property
    def matches(self) -> dict[str, Match]:
        """By key, so that a name which several heroes have is asked about once."""
        return {match.key: match for each in self.arrivals for match in each.matches}

    def comparisons(self, session: Session) -> list[Comparison | None]:
        """For each arrival, with the hero who is already here, if any."""
        return [each.comparison(session) for each in self.arrivals]

    def actions(self, game: BaseGame, way: Way | None) -> list[ImportHero]:
        return [each.taken(game, way) for each in self.arrivals]
