"""Reading a campaign's past."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import groupby

import msgspec
from msgspec import UNSET

from tor_desktop.campaign.documents import edition_of, game_of, patch
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Phase
from tor_desktop.store import history
from tor_desktop.store.changes import read_changes
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.schema import COMPANY, DOCUMENTS


class Chronicle:
    def __init__(self, file: CampaignFile, reading: Callable[[], AbstractContextManager[None]]) -> None:
        self._file, self._reading = file, reading

    def entries(
        self, *, hero: str = "", year: int = 0, words: str = "", limit: int | None = None
    ) -> list[history.ChronicleEntry]:
        with self._reading():
            return history.entries(self._file, hero=hero, year=year, words=words, limit=limit)

    def annals(self, last_year: int) -> list[tuple[int, str]]:
        """Each notable sentence after its year. What a phase does to everyone is not told again hero by hero."""
        with self._reading():
            notable = history.notable_entries(self._file, last_year)
        told = []
        for _, (first, *rest) in groupby(notable, lambda entry: entry.act):
            is_for_all = first.in_a_phase and not first.heroes
            told += [first, *(each for each in rest if not (is_for_all and each.heroes))]
        return [(each.year, each.text) for each in told]

    def years(self) -> list[int]:
        with self._reading():
            return history.years(self._file)

    def phases(self) -> list[Phase]:
        with self._reading():
            return [msgspec.json.decode(text, type=Phase) for text in self._file.documents("phases")]

    def acts(self, *, from_step: int = 0, mentioning: str = "") -> list[history.StoredAct]:
        with self._reading():
            return history.acts(self._file, from_step=from_step, mentioning=mentioning)

    def reverts(self) -> dict[int, int]:
        """For each step that stands reverted, the step that did it."""
        with self._reading():
            found = history.reverts(self._file)
        standing: dict[int, int] = {}
        # A revert that was itself reverted no longer counts.
        for step, by in sorted(found.items(), reverse=True):
            if by not in standing:
                standing[step] = by
        return standing

    def as_it_was(self, year: int) -> AnyGame:
        """The campaign as that year left it: all that came later is played back, in memory."""
        with self._reading():
            if (later := history.first_step_after(self._file, year)) is None:
                raise Refusal(f"The chronicle has nothing from {year} or before.")
            stored = ((table, msgspec.json.decode(text)) for table in DOCUMENTS for text in self._file.documents(table))
            documents = {(table, COMPANY if table == COMPANY else each["id"]): each for table, each in stored}
            for act in reversed(history.acts(self._file, from_step=later)):
                patch(documents, read_changes(act.changes), forwards=False, fetch=lambda *_: None)
            present = [
                (table, msgspec.json.encode(each)) for (table, _), each in documents.items() if each is not UNSET
            ]
            return game_of(edition_of(self._file), lambda wanted: (text for table, text in present if table == wanted))
