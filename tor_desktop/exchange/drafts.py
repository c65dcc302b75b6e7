"""The choices of unfinished wizards. They are no part of the campaign yet, so they wait on this computer."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec
import platformdirs

from tor_desktop import APP_NAME
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.files import write_file
from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal


class Draft(msgspec.Struct, frozen=True):
    wizard: str
    hero: str
    tab: str
    # Each slot's action; in the file, its order.
    basket: dict[str, Any]


class Drafts:
    def __init__(self, session: Session) -> None:
        # Copies of a campaign share its id, and a new campaign may take an old one's place.
        name = hashlib.sha256(bytes(session.path.resolve()) + session.game.company.id.encode()).hexdigest()[:24]
        self._path = platformdirs.user_data_path(APP_NAME, appauthor=False) / "drafts" / f"{name}.json"
        self._edition, self._kept = session.edition.id, list[Draft]()

    def load(self) -> list[Draft]:
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=list[Draft])
            self._kept = [msgspec.structs.replace(draft, basket=self._actions(draft)) for draft in stored]
        except (OSError, ValueError, Refusal):
            self._kept = []
        return self._kept

    def _actions(self, draft: Draft) -> dict[str, Action]:
        orders = msgspec.convert(draft.basket, dict[str, dict[str, Any]])
        return {slot: read_order(self._edition, order) for slot, order in orders.items()}

    def keep(self, drafts: Sequence[Draft]) -> bool:
        """Returns whether they are stored."""
        if drafts == self._kept:
            return True
        try:
            if drafts:
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_file(self._path, msgspec.json.encode(drafts))
            else:
                self._path.unlink(missing_ok=True)
        except (OSError, Refusal):
            return False
        self._kept = list(drafts)
        return True
