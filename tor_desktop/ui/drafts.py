"""The choices of unfinished wizards. They are no part of the campaign yet, so they wait on this computer."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec
import platformdirs
from msgspec.structs import replace

from tor_desktop import APP_NAME
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.files import write_whole
from tor_desktop.rules.action import Action
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.migrations import upgraded_order
from tor_desktop.store.schema import FORMAT_VERSION
from tor_desktop.views import board


class Draft(msgspec.Struct, frozen=True):
    wizard: str
    hero: str
    tab: str
    # Each slot's action; in the file, its order.
    basket: dict[str, Any]


class _Stored(msgspec.Struct):
    format: int
    drafts: list[Draft]


def _with_one_wizard_for_a_phase(drafts: list[Draft]) -> list[Draft]:
    """Format 1 had a wizard for advancement, beside that for the rest of a phase."""
    joined: dict[tuple[str, str], Draft] = {}
    for old in drafts:
        draft = replace(old, wizard=board.WIZARD, tab=parts.ADVANCEMENT) if old.wizard == parts.ADVANCEMENT else old
        earlier = joined.get((draft.wizard, draft.hero), draft)
        joined[draft.wizard, draft.hero] = replace(draft, basket=earlier.basket | draft.basket)
    return list(joined.values())


class Drafts:
    def __init__(self, session: Session) -> None:
        # Copies of a campaign share its id, and a new campaign may take an old one's place.
        name = hashlib.sha256(bytes(session.path.resolve()) + session.game.company.id.encode()).hexdigest()[:24]
        self._path = platformdirs.user_data_path(APP_NAME, appauthor=False) / "drafts" / f"{name}.json"
        self._edition = session.edition.id
        self._kept: list[Draft] = []

    def load(self) -> list[Draft]:
        try:
            content = msgspec.json.decode(self._path.read_bytes(), type=_Stored | list[Draft])
            # Format 1 stored a bare list.
            stored = content if isinstance(content, _Stored) else _Stored(1, content)
            drafts = [replace(draft, basket=self._actions(draft, stored.format)) for draft in stored.drafts]
            self._kept = _with_one_wizard_for_a_phase(drafts) if stored.format == 1 else drafts
        except (OSError, ValueError, LookupError, Refusal):
            self._kept = []
        return self._kept

    def _actions(self, draft: Draft, version: int) -> dict[str, Action]:
        orders = msgspec.convert(draft.basket, dict[str, dict[str, Any]])
        rules = self._edition
        return {slot: read_order(rules, upgraded_order(version, rules, order)) for slot, order in orders.items()}

    def keep(self, drafts: Sequence[Draft]) -> bool:
        """Returns whether they are stored."""
        if drafts == self._kept:
            return True
        try:
            if drafts:
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_whole(self._path, msgspec.json.encode(_Stored(FORMAT_VERSION, list(drafts))))
            else:
                self._path.unlink(missing_ok=True)
        except OSError:
            return False
        self._kept = list(drafts)
        return True
