"""Values as people type them, read into typed records, with a message that names the field for any that is wrong."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tor_desktop.rules.names import fold, unknown
from tor_desktop.rules.refusal import FieldRefusal, Refusal
from tor_desktop.rules.words import listed, quoted

Wanted = TypeVar("Wanted")

_WHOLE_NUMBER = re.compile(r"\s*[-+−]?[0-9]{1,18}\s*")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
# Shorter text than this is a name or a remark, and stays on one line.
_PROSE_FROM = 2_000


shape_of: Callable[[type], inspect.Type] = cache(inspect.type_info)


def read(value: object, kind: type[Wanted]) -> Wanted:
    try:
        return msgspec.convert(read_shaped(value, shape_of(kind), ""), kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.") from error


def _wrong(place: str, should: str, value: object) -> Refusal:
    kinds: dict[type, str] = {dict: "a table", list: "a list", tuple: "a list"}
    too_long = isinstance(value, int) and abs(value) > 10**18
    given = "a huge number" if too_long else kinds.get(type(value)) or quoted(value)
    return FieldRefusal(place, f"must be {should}, not {given}.")


def read_shaped(value: object, shape: inspect.Type, place: str) -> object:
    """One value, ready to be converted. `place` names it in a refusal."""
    match shape:
        case inspect.UnionType():
            return read_shaped(value, _branch_for(value, shape), place)
        case inspect.StructType():
            return _tidy_record(value, shape, place)
        case inspect.DictType():
            if not isinstance(value, dict):
                raise _wrong(place, "a table", value)
            _require_length(value, shape, place)
            return {
                read_shaped(k, shape.key_type, place): read_shaped(v, shape.value_type, f"{place}.{k}")
                for k, v in value.items()
            }
        case inspect.VarTupleType():
            items = value if isinstance(value, list | tuple) else [value]
            _require_length(items, shape, place)
            return [read_shaped(item, shape.item_type, place) for item in items]
        case inspect.IntType():
            return _tidy_number(value, shape, place)
        case inspect.StrType():
            return _tidy_text(value, shape, place)
        case inspect.BoolType() if not isinstance(value, bool):
            if not (isinstance(value, str) and fold(value) in _TRUTHS):
                raise _wrong(place, "true or false", value)
            return _TRUTHS[fold(value)]
        case inspect.LiteralType():
            for allowed in shape.values:
                if isinstance(value, str) and fold(str(allowed)) == fold(value):
                    return allowed
            raise _wrong(place, listed(map(str, shape.values), "or"), value)
    return value


def _branch_for(value: object, union: inspect.UnionType) -> inspect.Type:
    fitting: dict[type, tuple[type, ...]] = {
        type(None): (inspect.NoneType,),
        str: (inspect.StrType, inspect.LiteralType),
        int: (inspect.IntType,),
        dict: (inspect.StructType, inspect.DictType),
        list: (inspect.VarTupleType,),
        tuple: (inspect.VarTupleType,),
    }
    branches = [branch for branch in union.types if isinstance(branch, fitting.get(type(value), ()))]
    return (branches or [branch for branch in union.types if not isinstance(branch, inspect.NoneType)])[0]


def _tidy_record(value: object, shape: inspect.StructType, place: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _wrong(place, "a table", value)
    fields = {fold(field.encode_name): field for field in shape.fields}
    tidied: dict[str, object] = {}
    for key, given in value.items():
        if (field := fields.get(fold(key))) is None:
            raise unknown(key, (each.encode_name for each in shape.fields), f"field of “{place}”" if place else "field")
        inner = f"{place}.{field.encode_name}".lstrip(".")
        if field.encode_name in tidied:
            raise FieldRefusal(inner, "is given twice.")
        tidied[field.encode_name] = read_shaped(given, field.type, inner)
    if missing := [f"“{f.encode_name}”" for f in shape.fields if f.required and f.encode_name not in tidied]:
        raise Refusal(f"{listed(missing)} must be given{f' in “{place}”' if place else ''}.")
    return tidied


def _require_length(value: Any, shape: inspect.DictType | inspect.VarTupleType, place: str) -> None:
    if shape.max_length is not None and len(value) > shape.max_length:
        raise FieldRefusal(place, f"takes at most {shape.max_length} entries, not {len(value)}.")


def _tidy_number(value: object, shape: inspect.IntType, place: str) -> int:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
        value = int(value.replace("−", "-"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or abs(value) > 10**18:
        raise _wrong(place, "a whole number", value)
    if shape.ge is not None and value < shape.ge:
        raise _wrong(place, f"{shape.ge} or more", value)
    if shape.le is not None and value > shape.le:
        raise _wrong(place, f"{shape.le} or less", value)
    return value


def _tidy_text(value: object, shape: inspect.StrType, place: str) -> str:
    if not isinstance(value, str):
        raise _wrong(place, "text in quotes", value)
    text = unicodedata.normalize("NFC", value).replace("\r\n", "\n")
    text = text if (shape.max_length or 0) >= _PROSE_FROM else " ".join(text.split())
    if odd := _UNPRINTABLE.search(text):
        raise FieldRefusal(place, f"holds a character that is not text (U+{ord(odd.group()):04X}).")
    if shape.min_length and not text.strip():
        raise FieldRefusal(place, "must not be empty.")
    if shape.max_length is not None and len(text) > shape.max_length:
        raise FieldRefusal(place, f"takes at most {shape.max_length} characters, not {len(text)}.")
    return text
