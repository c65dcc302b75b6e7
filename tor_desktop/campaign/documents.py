"""A campaign's state as the documents that its file holds, and back."""

import uuid
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import to_builtins

from tor_desktop.campaign.parsing import read
from tor_desktop.campaign.rule_data import manifest_of, tables_for
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.game import BaseGame, Game
from tor_desktop.rules.state import COMPANY, ENTITY_KINDS, TABLES, Campaign, records_in
from tor_desktop.sheet.edition import BaseEdition
from tor_desktop.store.errors import file_problem
from tor_desktop.store.file import CampaignFile, create_file
from tor_desktop.store.hero_history import Carried, add_carried


class _Heading(msgspec.Struct):
    rules: str


def new_id() -> str:
    return str(uuid.uuid4())


def edition_of(file: CampaignFile) -> BaseEdition:
    rules = msgspec.json.decode(next(iter(file.documents(COMPANY)), ""), type=_Heading).rules
    if rules not in EDITIONS:
        raise file_problem(file.path, f"uses the rules “{rules}”, which need a newer tor-desktop")
    return EDITIONS[rules]


def record_types(edition: BaseEdition) -> dict[str, type[Any]]:
    """By table."""
    return {COMPANY: edition.company_type, **ENTITY_KINDS, "heroes": edition.hero_type}


def game_of(edition: BaseEdition, texts: Callable[[str], Iterable[str | bytes]]) -> BaseGame:
    """`texts` gives the JSON of each record of a table."""
    records = {
        table: [msgspec.json.decode(text, type=kind) for text in texts(table)]
        for table, kind in record_types(edition).items()
    }
    return game_with(edition, records)


def game_with(edition: BaseEdition, records: dict[str, list[Any]]) -> BaseGame:
    """`records` are by table."""
    company = records.pop(COMPANY)[0]
    tables = {
        table: {each.id: each for each in sorted(rows, key=lambda each: each.number)} for table, rows in records.items()
    }
    return Game(Campaign(company=company, **tables), tables_for, edition.hooks, new_id)


def create_campaign(
    path: Path, edition: str, *, name: str, year: object, switched_on: Sequence[str], solo: bool = False
) -> None:
    manifest = manifest_of(edition)
    fields = {"id": new_id(), "name": name, "rules": edition, "year": manifest.first_year if year is None else year}
    fields["solo"] = solo
    fields["modules"] = [key for key in manifest.modules if key in switched_on]
    fields["settings"] = [key for key in manifest.settings if key in switched_on]
    create_from(path, Campaign(company=read(fields, EDITIONS[edition].company_type)))


def create_from(path: Path, state: Campaign[Any, Any], carried: Carried | None = None) -> None:
    records = {(table, key): each for table in TABLES for key, each in records_in(state, table).items()}
    documents = {place: to_builtins(record) for place, record in records.items()}
    create_file(path, documents, partial(add_carried, carried=carried) if carried else None)
