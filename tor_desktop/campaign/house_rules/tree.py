"""Rule data as a tree that knows its types: tables of rows, records of fields, and figures at the tips."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import NODEFAULT, inspect

from tor_desktop.campaign.parsing import shape_of
from tor_desktop.rules.names import fold, matches, unknown
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.tables import BaseTables
from tor_desktop.rules.words import spoken
from tor_desktop.store.changes import plain

# They list what can be switched on, and are no figures.
SWITCHES = ("modules", "settings")


def _default_of(field: inspect.Field) -> object:
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return default if default is NODEFAULT else plain(default)


@dataclass(frozen=True)
class RuleNode:
    """One that is not there has the value None."""

    path: tuple[str, ...]
    declared: inspect.Type
    value: Any
    parent: "RuleNode | None" = None
    field: inspect.Field | None = None
    labels: Mapping[str, str] | None = None

    @property
    def key(self) -> str:
        return self.path[-1]

    @property
    def place(self) -> str:
        return ".".join(self.path)

    @property
    def is_optional(self) -> bool:
        return isinstance(self.declared, inspect.UnionType) and self.declared.includes_none

    @property
    def shape(self) -> inspect.Type:
        if self.is_optional and isinstance(self.declared, inspect.UnionType):
            return next(each for each in self.declared.types if not isinstance(each, inspect.NoneType))
        return self.declared

    @property
    def entry_shape(self) -> inspect.Type | None:
        """Of each entry, if it has entries that are told apart by key or by number."""
        shape = self.shape
        if isinstance(shape, inspect.VarTupleType) and isinstance(shape.item_type, inspect.StructType):
            return shape.item_type
        return shape.value_type if isinstance(shape, inspect.DictType) else None

    @property
    def is_table(self) -> bool:
        return isinstance(self.entry_shape, inspect.StructType)

    @property
    def is_series(self) -> bool:
        return self.is_table and isinstance(self.shape, inspect.VarTupleType)

    @property
    def is_figure(self) -> bool:
        return self.entry_shape is None and not isinstance(self.shape, inspect.StructType)

    @property
    def is_row(self) -> bool:
        return bool(self.parent and self.parent.is_table)

    @property
    def is_within_a_row(self) -> bool:
        return bool(self.parent and (self.parent.is_row or self.parent.is_within_a_row))

    @property
    def default(self) -> object:
        return _default_of(self.field) if self.field else NODEFAULT

    @property
    def is_unset(self) -> bool:
        """Of the many things that a row could say, it says nothing of this."""
        return self.value == self.default and self.is_within_a_row

    @property
    def entries(self) -> dict[str, Any]:
        if isinstance(self.value, list):
            return {str(number): each for number, each in enumerate(self.value, 1)}
        return self.value or {}

    @property
    def name(self) -> str:
        if self.is_row and self.value and self.value.get("name"):
            return str(self.value["name"])
        if self.field and self.labels:
            owner = self.path[-3:-2] if self.parent and self.parent.is_row else self.path[-2:-1]
            for known_as in (*(f"{each}.{self.key}" for each in (*owner, *self.path[:-1][:1])), self.key):
                if known_as in self.labels:
                    return self.labels[known_as]
        return f"Number {self.key}" if self.parent and self.parent.is_series else spoken(self.key)

    @property
    def title(self) -> str:
        return f"{self.parent.title} › {self.name}" if self.parent and self.parent.path else self.name

    def _fields(self) -> dict[str, inspect.Field]:
        fields = self.shape.fields if isinstance(self.shape, inspect.StructType) else ()
        return {field.encode_name: field for field in fields if self.path or field.encode_name not in SWITCHES}

    def child(self, key: str) -> "RuleNode":
        field = None if self.entry_shape else self._fields()[key]
        shape = field.type if field else self.entry_shape
        assert shape
        return RuleNode((*self.path, key), shape, self.entries.get(key), self, field, self.labels)

    def children(self) -> list["RuleNode"]:
        return [self.child(key) for key in (self.entries if self.entry_shape else self._fields())]

    def within(self) -> Iterator["RuleNode"]:
        if self.value:
            for child in self.children():
                yield child
                yield from child.within()

    def names(self) -> dict[str, Named]:
        return {each.key: Named(name=each.name) for each in self.children()}

    def key_for(self, typed: str) -> str | None:
        """An id counts for more than another row's name."""
        keys = self.entries if self.entry_shape else self._fields()
        if typed in keys:
            return typed
        return next(iter([key for key in keys if fold(key) == fold(typed)] or matches(typed, self.names())), None)

    def no_such(self, typed: str) -> Refusal:
        part = "row" if self.entry_shape else "field"
        what = f"{part} of “{self.place}”" if self.path else "table"
        return unknown(typed, self.names(), what)

    def at(self, place: str) -> "RuleNode":
        """By a dotted path of ids or names."""
        node = self
        for typed in filter(None, place.split(".")):
            if (key := node.key_for(typed)) is None:
                raise node.no_such(typed)
            node = node.child(key)
        return node


def tree_of(tables: BaseTables, labels: Mapping[str, str] | None = None) -> RuleNode:
    return RuleNode((), shape_of(type(tables)), plain(tables), labels=labels)


def dig(data: Any, path: tuple[str, ...]) -> Any:
    """None, if it is not there."""
    for key in path:
        entries = {str(number): each for number, each in enumerate(data, 1)} if isinstance(data, list) else data
        data = entries.get(key) if isinstance(entries, dict) else None
    return data


def nested(path: tuple[str, ...], value: object) -> Any:
    return {path[0]: nested(path[1:], value)} if path else value
