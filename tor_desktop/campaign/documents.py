"""A campaign's state as the documents that its file holds, and back."""

import uuid
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET, to_builtins

from tor_desktop.campaign.parsing import plain, read
from tor_desktop.campaign.rule_data import manifest_of, tables_for
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.game import AnyGame, Game
from tor_desktop.rules.state import Campaign, Holding, Phase
from tor_desktop.sheet.edition import Edition
from tor_desktop.store.changes import Change, patched, records_in
from tor_desktop.store.errors import file_problem
from tor_desktop.store.file import CampaignFile, create_file
from tor_desktop.store.schema import COMPANY, DOCUMENTS

# By table and key. One that is UNSET is not there.
Documents = dict[tuple[str, str], Any]


class _Heading(msgspec.Struct):
    rules: str


def new_id() -> str:
    return str(uuid.uuid4())


def edition_of(file: CampaignFile) -> Edition:
    rules = msgspec.json.decode(next(iter(file.documents(COMPANY)), ""), type=_Heading).rules
    if rules not in EDITIONS:
        raise file_problem(file.path, f"uses the rules “{rules}”, which need a newer tor-desktop")
    return EDITIONS[rules]


def record_types(edition: Edition) -> dict[str, type[Any]]:
    return {COMPANY: edition.company_type, "heroes": edition.hero_type, "holdings": Holding, "phases": Phase}


def game_of(edition: Edition, texts: Callable[[str], Iterable[str | bytes]]) -> AnyGame:
    """`texts` gives the JSON of each record of a table."""
    records = {
        table: [msgspec.json.decode(text, type=kind) for text in texts(table)]
        for table, kind in record_types(edition).items()
    }
    company = records.pop(COMPANY)[0]
    tables = {
        table: {each.id: each for each in sorted(rows, key=lambda each: each.number)} for table, rows in records.items()
    }
    return Game(Campaign(company=company, **tables), tables_for, edition.hooks, new_id)


def documents_of(state: Campaign[Any, Any]) -> Documents:
    return {(table, key): to_builtins(each) for table in DOCUMENTS for key, each in records_in(state, table).items()}


def patch(
    documents: Documents, changes: list[Change], *, forwards: bool, fetch: Callable[[str, str], str | None]
) -> None:
    """Plays the changes, or plays them back. A document not yet among them is fetched."""
    for change in changes if forwards else reversed(changes):
        place = (change.table, change.key)
        if place not in documents:
            documents[place] = msgspec.json.decode(stored) if (stored := fetch(*place)) else UNSET
        value = change.after if forwards else change.before
        # A copy, so that later patches cannot reach into the change's own copy.
        own = value if value is UNSET else plain(value)
        documents[place] = patched(documents[place], change.path, own)


def write_changes(file: CampaignFile, changes: list[Change], *, forwards: bool) -> None:
    documents: Documents = {}
    patch(documents, changes, forwards=forwards, fetch=file.document)
    for (table, key), document in documents.items():
        if document is UNSET:
            file.delete_document(table, key)
        else:
            file.put_document(table, key, document)
    file.mark_written()


def create_campaign(path: Path, edition: str, *, name: str, year: object, switched_on: Sequence[str]) -> None:
    manifest = manifest_of(edition)
    fields = {"id": new_id(), "name": name, "rules": edition, "year": manifest.first_year if year is None else year}
    fields["modules"] = [key for key in manifest.modules if key in switched_on]
    fields["settings"] = [key for key in manifest.settings if key in switched_on]
    create_from(path, Campaign(company=read(fields, EDITIONS[edition].company_type)))


def create_from(path: Path, state: Campaign[Any, Any]) -> None:
    create_file(path, documents_of(state))
