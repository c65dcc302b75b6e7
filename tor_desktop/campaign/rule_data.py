"""The rule data in force: an edition's files, its modules and settings, and the campaign's own changes."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import msgspec

from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Named, Record
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Company
from tor_desktop.rules.tables import BaseTables

RESOURCES = files("tor_desktop.resources")


class Option(Named):
    default: bool = False
    files: tuple[str, ...] = ()
    changes: dict[str, Any] = {}


class Sample(Record):
    name: str
    first_year: int


class Manifest(Record):
    name: str
    sample: Sample
    first_year: int
    files: tuple[str, ...]
    modules: dict[str, Option] = {}
    settings: dict[str, Option] = {}

    @property
    def usual_modules(self) -> list[str]:
        return [key for key, module in self.modules.items() if module.default]


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(RESOURCES.joinpath(f"rules/{name}").read_text(encoding="utf-8"))


@cache
def manifest_of(edition: str) -> Manifest:
    return msgspec.convert(_read(f"{edition}/edition.toml"), Manifest)


def find_edition(typed: str) -> str:
    return find_key(typed, {key: Named(name=key) for key in EDITIONS}, "rule set")


def _merged(lower: dict[str, Any], upper: dict[str, Any]) -> dict[str, Any]:
    def layered(key: str, value: object) -> object:
        return _merged(lower[key], value) if isinstance(value, dict) and isinstance(lower.get(key), dict) else value

    return lower | {key: layered(key, value) for key, value in upper.items()}


@lru_cache(maxsize=32)
def _tables(edition: str, switched_on: tuple[str, ...], house_rules: bytes) -> BaseTables:
    manifest = manifest_of(edition)
    offered = {"modules": manifest.modules, "settings": manifest.settings}
    layers = [_read(name) for name in manifest.files]
    for key, option in (manifest.modules | manifest.settings).items():
        if key in switched_on:
            layers += [*map(_read, option.files), option.changes]
    data = {
        kind: {key: {"name": o.name, "note": o.note} for key, o in table.items()} for kind, table in offered.items()
    }
    for layer in (*layers, msgspec.json.decode(house_rules)):
        data = _merged(data, layer)
    try:
        return msgspec.convert(data, EDITIONS[edition].tables_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"The campaign's own rule data is wrong: {error}.") from error


def tables_for(company: Company) -> BaseTables:
    return _tables(company.rules, company.modules + company.settings, msgspec.json.encode(company.house_rules))
