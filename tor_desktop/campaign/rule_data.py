"""The rule data in force: an edition's files, its modules and settings, and the campaign's own changes."""

from functools import cache, lru_cache, reduce
from importlib.resources import files
from typing import Any

import msgspec
import tomli
from msgspec.structs import replace

from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.heraldry import Heraldry
from tor_desktop.rules.names import Shelf, find_key
from tor_desktop.rules.record import Named, Record
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Company
from tor_desktop.rules.tables import BaseTables

RESOURCES = files("tor_desktop.resources")
# In a layer, this stands for a row that is struck out.
REMOVED = {"removed": True}

Layer = dict[str, Any]


class Question(Record):
    """How a new campaign asks for a setting outright."""

    label: str
    off: str
    on: str


class Option(Named):
    default: bool = False
    question: Question | None = None
    files: tuple[str, ...] = ()
    changes: dict[str, Any] = {}


class Sample(Record):
    name: str
    first_year: int


class Subject(Named):
    """Tables that stand together on the front of the Rules page. Those that a rule set lacks are passed over."""

    icon: str
    tables: tuple[str, ...]


class Guide(Record):
    """What the types of the tables do not tell. Places are dotted paths, in which * stands for anything."""

    # The tables whose rows a group can add and remove. Rule logic counts on the rows of the others.
    open: tuple[str, ...] = ()
    # Figures that are in no source.
    own: tuple[str, ...] = ()
    # Fields that came with a shared table, and mean nothing in this rule set.
    unused: tuple[str, ...] = ()
    # Numbers that are faces of the Feat die.
    feat_faces: tuple[str, ...] = ()
    # For a table that is only in force with a module, that module.
    modules: dict[str, str] = {}
    # For a place that holds ids, the tables that they are from.
    refers: dict[str, tuple[str, ...]] = {}
    # For a place that holds one of a few words, those words. They add to any ids.
    words: dict[str, tuple[str, ...]] = {}
    # What a field is called: by "owner.key", the owner being its record or table, or else its section; or else by its
    # key. A word that it may hold goes by "key.word".
    labels: dict[str, str] = {}
    # For a table, the figures of a row that it shows as columns, if not the most used.
    columns: dict[str, tuple[str, ...]] = {}
    # For a table, the figures of a row that is added from nothing.
    starts: dict[str, dict[str, Any]] = {}
    # For a table, fields of a row of which one must hold something.
    needs: dict[str, tuple[str, ...]] = {}
    # For a table, the field that opens a row to heroes whose culture does not list it.
    for_anyone: dict[str, str] = {}
    # The least and the most for the numbers at a place. The first that fits counts.
    limits: dict[str, tuple[int | float, int | float]] = {}
    # Lists that go from lowest to highest, and sets of places that do.
    rising: tuple[str, ...] = ()
    ordered: tuple[tuple[str, ...], ...] = ()
    # Figures that their row's note speaks of.
    described: tuple[str, ...] = ()
    subjects: dict[str, Subject] = {}
    # Tables that few groups will want, which the front page only mentions.
    tucked_away: tuple[str, ...] = ()
    # Tables that the window keeps on a page of their own, so that the front page leaves them out.
    kept_elsewhere: tuple[str, ...] = ()
    # Tables whose rows have too little in common for columns, and are each told whole.
    told_whole: tuple[str, ...] = ()


class Manifest(Record):
    name: str
    # A line by which a player knows it. Only those with one are offered to a player who makes a hero.
    blurb: str = ""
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
    # The standard library's parser, compiled: twice as quick, and every start waits for it.
    return tomli.loads(RESOURCES.joinpath(f"rules/{name}").read_text(encoding="utf-8"))


@cache
def manifest_of(edition: str) -> Manifest:
    return msgspec.convert(_read(f"{edition}/edition.toml"), Manifest)


@cache
def guide_of(edition: str) -> Guide:
    return msgspec.convert(merged(_read("guide.toml"), _read(f"{edition}/guide.toml")), Guide)


@cache
def heraldry() -> Heraldry:
    """As it ships, for where no campaign is open."""
    return msgspec.convert(_read("heraldry.toml")["heraldry"], Heraldry)


def find_edition(typed: str) -> str:
    return find_key(typed, {key: Named(name=key) for key in EDITIONS}, "rule set")


def merged(lower: Layer, upper: Layer) -> Layer:
    result = dict(lower)
    for key, value in upper.items():
        if value == REMOVED:
            result.pop(key, None)
        elif isinstance(value, dict):
            result[key] = merged(lower[key] if isinstance(lower.get(key), dict) else {}, value)
        else:
            result[key] = value
    return result


def layers_of(edition: str, switched_on: tuple[str, ...]) -> list[tuple[str, Layer]]:
    """Each after the name of the rule set, module or setting that it comes with."""
    manifest = manifest_of(edition)
    layers = [(manifest.name, _read(name)) for name in manifest.files]
    for key, option in (manifest.modules | manifest.settings).items():
        if key in switched_on:
            layers += [(option.name, layer) for layer in (*map(_read, option.files), option.changes)]
    return layers


def with_every_module(company: Company) -> Company:
    return replace(company, modules=tuple(manifest_of(company.rules).modules))


@lru_cache(maxsize=32)
def _shipped(edition: str, switched_on: tuple[str, ...]) -> Layer:
    manifest = manifest_of(edition)
    offered = {"modules": manifest.modules, "settings": manifest.settings}
    data = {
        kind: {key: {"name": o.name, "note": o.note} for key, o in table.items()} for kind, table in offered.items()
    }
    return reduce(merged, (layer for _, layer in layers_of(edition, switched_on)), data)


def _holds_rows(value: object) -> bool:
    return isinstance(value, dict) and ("name" in value or any(map(_holds_rows, value.values())))


def _awake(own: Layer, in_force: Layer, possible: Layer, *, top: bool = False) -> Layer:
    """Changes to what a module brings wait while it is off."""
    kept = {}
    for key, value in own.items():
        if key not in in_force and isinstance(possible.get(key), dict) and (top or _holds_rows(possible[key])):
            continue
        deeper = all(isinstance(each, dict) for each in (value, in_force.get(key), possible.get(key)))
        kept[key] = _awake(value, in_force[key], possible[key]) if deeper else value
    return kept


def _data(edition: str, switched_on: tuple[str, ...], own: Layer) -> Layer:
    in_force = _shipped(edition, switched_on)
    if not own:
        return in_force
    return merged(in_force, _awake(own, in_force, _shipped(edition, tuple(manifest_of(edition).modules)), top=True))


def data_for(company: Company) -> Layer:
    """As written: what is left to its default is not in it."""
    return _data(company.rules, company.modules + company.settings, company.house_rules)


def _shelved(offered: Any, with_kept: Any, kept: Layer) -> Any:
    if isinstance(offered, dict):
        return Shelf(offered, {key: with_kept[key] for key in kept})
    return replace(
        offered, **{key: _shelved(getattr(offered, key), getattr(with_kept, key), kept[key]) for key in kept}
    )


@lru_cache(maxsize=32)
def _tables(edition: str, switched_on: tuple[str, ...], own_layers: bytes) -> BaseTables:
    house_rules, kept = msgspec.json.decode(own_layers)
    data = _data(edition, switched_on, house_rules)
    shape = EDITIONS[edition].tables_type
    try:
        tables: BaseTables = msgspec.convert(data, shape)
        return _shelved(tables, msgspec.convert(merged(data, kept), shape), kept) if kept else tables
    except msgspec.ValidationError as error:
        raise Refusal(f"The campaign's own rule data is wrong: {error}.") from error


def tables_for(company: Company) -> BaseTables:
    own_layers = msgspec.json.encode((company.house_rules, company.kept_rows))
    return _tables(company.rules, company.modules + company.settings, own_layers)
