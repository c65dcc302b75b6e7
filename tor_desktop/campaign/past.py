"""The campaign as it used to be."""

from typing import Any

import msgspec
from msgspec import UNSET

from tor_desktop.campaign.documents import edition_of, game_of, record_types
from tor_desktop.campaign.orders import actions_of
from tor_desktop.rules.game import BaseGame, LastAct
from tor_desktop.rules.state import COMPANY, TABLES
from tor_desktop.store import history
from tor_desktop.store.changes import Change, Documents, Place, patch, read_changes
from tor_desktop.store.file import CampaignFile


class Past:
    """It starts as the present, and is wound back act by act, in memory."""

    def __init__(self, file: CampaignFile) -> None:
        self._edition = edition_of(file)
        self._types = record_types(self._edition)
        self._documents: Documents = {}
        for table in TABLES:
            for document in map(msgspec.json.decode, file.documents(table)):
                self._documents[table, COMPANY if table == COMPANY else document["id"]] = document

    def wind_back(self, changes: list[Change]) -> None:
        patch(self._documents, changes, forwards=False, fetch=lambda place: UNSET)

    def record(self, place: Place) -> Any:
        """UNSET if it was not there."""
        document = self._documents.get(place, UNSET)
        if document is UNSET:
            return UNSET
        return msgspec.json.decode(msgspec.json.encode(document), type=self._types[place[0]])

    def game(self) -> BaseGame:
        present = [(table, each) for (table, _), each in self._documents.items() if each is not UNSET]
        return game_of(
            self._edition, lambda wanted: (msgspec.json.encode(each) for table, each in present if table == wanted)
        )


def last_act(file: CampaignFile, edition: str) -> LastAct | None:
    """None if it was no order, such as a revert."""
    step = history.next_step(file, undone=False)
    acts = history.acts(file, from_step=step.id) if step else []
    if not acts or not (kind := actions_of(edition).get(msgspec.json.decode(acts[-1].order)["do"])):
        return None
    past = Past(file)
    past.wind_back(read_changes(acts[-1].changes))
    return LastAct(msgspec.json.decode(acts[-1].order, type=kind), past.game().state)
