"""The campaign as it used to be."""

from typing import Any

import msgspec
from msgspec import UNSET

from tor_desktop.campaign.documents import edition_of, game_with, record_types
from tor_desktop.campaign.orders import actions_of
from tor_desktop.rules.game import BaseGame, LastAct
from tor_desktop.rules.state import COMPANY, TABLES
from tor_desktop.store import history
from tor_desktop.store.changes import Change, Documents, Place, patch, plain, read_changes, value_at
from tor_desktop.store.file import CampaignFile


class Past:
    """It starts as the present, and is wound back or on, act by act, in memory."""

    def __init__(self, file: CampaignFile) -> None:
        self._edition = edition_of(file)
        self._types = record_types(self._edition)
        self._documents: Documents = {}
        # Those of the documents that have been read as records, and have not changed since.
        self._records: dict[Place, Any] = {}
        for table in TABLES:
            for document in map(msgspec.json.decode, file.documents(table)):
                self._documents[table, COMPANY if table == COMPANY else document["id"]] = document

    def wind_back(self, changes: list[Change]) -> None:
        self._wind(changes, forwards=False)

    def wind_on(self, changes: list[Change]) -> None:
        self._wind(changes, forwards=True)

    def _wind(self, changes: list[Change], *, forwards: bool) -> None:
        patch(self._documents, changes, forwards=forwards, fetch=lambda place: UNSET)
        for change in changes:
            self._records.pop(change.place, None)

    def value(self, place: Place, field: str) -> Any:
        """A plain copy of one field of a record, or UNSET."""
        return plain(value_at(self._documents.get(place, UNSET), (field,)))

    def record(self, place: Place) -> Any:
        """UNSET if it was not there."""
        document = self._documents.get(place, UNSET)
        if document is UNSET:
            return UNSET
        if place not in self._records:
            self._records[place] = msgspec.json.decode(msgspec.json.encode(document), type=self._types[place[0]])
        return self._records[place]

    def game(self) -> BaseGame:
        by_table: dict[str, list[Any]] = {table: [] for table in TABLES}
        for place in self._documents:
            if (record := self.record(place)) is not UNSET:
                by_table[place[0]].append(record)
        return game_with(self._edition, by_table)


def last_act(file: CampaignFile, edition: str) -> LastAct | None:
    """None if it was no order, such as a revert."""
    step = history.next_step(file, undone=False)
    acts = history.acts(file, from_step=step.id) if step else []
    if not acts or not (kind := actions_of(edition).get(msgspec.json.decode(acts[-1].order)["do"])):
        return None
    past = Past(file)
    past.wind_back(read_changes(acts[-1].changes))
    return LastAct(msgspec.json.decode(acts[-1].order, type=kind), past.game().state)
