"""Sums and lists can outgrow limits that each of their parts kept to."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from tor_desktop.rules.record import Record
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import spoken

_shape_of = cache(inspect.type_info)


def _parts(value: Any, shape: inspect.Type, field: str) -> Iterator[tuple[Any, inspect.Type, str]]:
    """What lies directly within a value, each with its shape and the name of the nearest field."""
    match shape:
        case inspect.UnionType():
            yield from ((value, branch, field) for branch in shape.types)
        case inspect.StructType() if isinstance(value, shape.cls):
            yield from ((getattr(value, each.name), each.type, each.name) for each in shape.fields)
        case inspect.DictType() if isinstance(value, dict):
            yield from ((inner, shape.value_type, field) for inner in value.values())
        case inspect.VarTupleType() if isinstance(value, tuple):
            yield from ((inner, shape.item_type, field) for inner in value)


def _limits_passed(value: Any, shape: inspect.Type, field: str) -> Iterator[tuple[str, int]]:
    if isinstance(shape, inspect.IntType) and isinstance(value, int):
        if shape.le is not None and value > shape.le:
            yield field, shape.le
        if shape.ge is not None and value < shape.ge:
            yield field, shape.ge
    longest = getattr(shape, "max_length", None)
    if longest is not None and value is not None and len(value) > longest:
        yield field, longest
    for part in _parts(value, shape, field):
        yield from _limits_passed(*part)


def require_storable(record: Record, owner: str) -> None:
    """Refuses a record that could be written but never read back."""
    try:
        msgspec.convert(msgspec.to_builtins(record, builtin_types=(bytes,)), type(record))
    except msgspec.ValidationError as error:
        for field, limit in _limits_passed(record, _shape_of(type(record)), ""):
            raise Refusal(f"{owner}: {spoken(field)} would pass the limit of {limit}.") from error
        raise Refusal(f"{owner} could not be stored so: {error}.") from error
