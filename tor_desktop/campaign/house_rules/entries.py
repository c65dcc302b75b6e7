"""Changes as people type them, read into a layer of rule data. What is wrong is named by table, row and field."""

import re
from typing import Any

from msgspec import inspect

from tor_desktop.campaign.house_rules.rulebook import LONGEST_NAME, Rulebook, is_prose, item_shape
from tor_desktop.campaign.house_rules.tree import RuleNode, dig
from tor_desktop.campaign.parsing import read_shaped
from tor_desktop.campaign.rule_data import REMOVED, Layer, data_for, merged
from tor_desktop.rules.names import find_key, fold, require_unused
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import counted, listed, quoted

NONE = "none"
LIKE = "like"
MOST_ENTRIES = 500
# A row that is copied does not pass on what it is called.
NOT_COPIED = ("name", "also", "member")


def id_for(name: str) -> str:
    return "-".join(fold(word) for word in re.findall(r"[^\W_]+", name))


def _taken_out(table: dict[str, Any], word: str) -> tuple[dict[str, Any], Any]:
    given = [key for key in table if fold(key) == word]
    return {key: value for key, value in table.items() if key not in given}, table[given[0]] if given else None


class Reader:
    """`book` has every module on. Ids are looked up in `after`, the book with these changes; with none, they pass."""

    def __init__(self, book: Rulebook, after: Rulebook | None) -> None:
        self._book = book
        self._after = after

    def read(self, node: RuleNode, typed: object) -> Any:
        may_go = node.is_optional and (node.is_figure or node.is_within_a_row)
        if may_go and isinstance(typed, str | None) and fold(typed or NONE) == NONE:
            return NONE if NONE in (self._book.options(node) or ()) and typed else None
        if node.is_figure:
            return self._figure(node, typed)
        if node.is_series and isinstance(typed, list):
            empty = RuleNode(node.path, node.declared, [], node.parent)
            return list(self._entries(empty, {str(number): each for number, each in enumerate(typed, 1)}).values())
        if not isinstance(typed, dict):
            raise Refusal(f"“{node.place}” must be a table, not {quoted(typed)}.")
        if node.is_series:
            return list(merged(node.entries, self._entries(node, typed)).values())
        return self._entries(node, typed) if node.entry_shape else self._record(node, typed)

    def _record(self, node: RuleNode, typed: dict[str, Any]) -> Layer:
        result: Layer = {}
        for word, value in typed.items():
            if (key := node.key_for(word)) is None:
                raise node.no_such(word)
            _put_once(result, node.child(key), self.read(node.child(key), value))
        if node.value is None:
            wanted = [each for each in node.children() if each.field and each.field.required and each.key not in result]
            if missing := [f"“{each.key}”" for each in wanted if not each.entry_shape]:
                hint = f" {node.parent.no_such(node.key).message}" if node.parent and node.is_row else ""
                raise Refusal(f"“{node.place}” is new, so it needs {listed(missing)}.{hint}")
            result |= {each.key: [] if each.is_series else {} for each in wanted}
        return result

    def _entries(self, node: RuleNode, typed: dict[str, Any]) -> Layer:
        if len(typed) > MOST_ENTRIES:
            raise Refusal(f"“{node.place}” takes at most {MOST_ENTRIES} entries, not {len(typed)}.")
        result: Layer = {}
        for word, given in typed.items():
            entry = node.child(node.key_for(word) or self._new_key(node, word))
            value, removed = _taken_out(given, "removed") if isinstance(given, dict) else (given, None)
            if removed is not None and read_shaped(removed, inspect.BoolType(), f"{entry.place}.removed"):
                if entry.value is None and self._book.was(entry) is None:
                    raise node.no_such(word)
                if not self._book.is_open(node):
                    raise Refusal(f"“{entry.place}” can be changed but not removed: the rules count on it.")
                _put_once(result, entry, dict(REMOVED))
            else:
                _put_once(result, entry, self._row(node, entry, value) if entry.is_row else self.read(entry, value))
        named = {key: row["name"] for key, row in result.items() if isinstance(row, dict) and "name" in row}
        others = {key: row for key, row in node.names().items() if key not in named and result.get(key) != REMOVED}
        for key, name in named.items():
            if name != dig(node.entries, (key, "name")):
                require_unused(name, others.values(), f"row of “{node.place}”")
            others[key] = Named(name=name)
        return result

    def _new_key(self, node: RuleNode, word: str) -> str:
        if not self._book.is_open(node):
            raise node.no_such(word)
        if self._book.options(node) is not None:
            return self._picked(node, word)
        key = id_for(word) if node.is_table else str(read_shaped(word, inspect.StrType(), node.place))
        if not key or "." in key or len(key) > LONGEST_NAME:
            raise Refusal(f"{quoted(word)} cannot be an entry of “{node.place}”: give a short name, with no full stop.")
        return key

    def _row(self, table: RuleNode, row: RuleNode, typed: object) -> Any:
        own, like = _taken_out(typed, LIKE) if isinstance(typed, dict) else (typed, None)
        if not like:
            return self.read(row, own)
        if (key := table.key_for(str(like))) is None:
            raise table.no_such(str(like))
        model = dig(data_for(self._book.company), (*table.path, key))
        return merged({field: each for field, each in model.items() if field not in NOT_COPIED}, self.read(row, own))

    def _figure(self, node: RuleNode, typed: object) -> Any:
        value = self._value(node, node.shape, typed, ",")
        old = self._book.was(node)
        if isinstance(old, list) and old and not node.is_within_a_row:
            # The rules look such figures up by rank or by step.
            least = len(old) if isinstance(old[0], int) else 1
            if len(value) < least:
                raise Refusal(f"“{node.place}” needs at least {counted(least, 'item')}, not {len(value)}.")
        return value

    def _value(self, node: RuleNode, shape: inspect.Type, typed: object, between: str) -> Any:
        if (item := item_shape(shape)) is None:
            if isinstance(shape, inspect.StrType) and self._book.options(node) is not None:
                word = str(read_shaped(typed, shape, node.place))
                return word if not word and self._book.may_be_blank(node) else self._picked(node, word)
            if isinstance(shape, inspect.FloatType):
                return _fraction(node, typed)
            return read_shaped(typed, shape, node.place)
        if isinstance(typed, str):
            typed = [each for each in typed.split("\n" if is_prose(item) else between) if each.strip()]
        items = typed if isinstance(typed, list) else [typed]
        least, most = (
            (len(shape.item_types),) * 2
            if isinstance(shape, inspect.TupleType)
            else (getattr(shape, "min_length", 0) or 0, getattr(shape, "max_length", 0) or MOST_ENTRIES)
        )
        if not least <= len(items) <= most:
            wanted = least if least == most else f"{least} to {most}"
            raise Refusal(f"“{node.place}” takes lists of {wanted} items, not {len(items)}.")
        return [self._value(node, item, each, "/") for each in items]

    def _picked(self, node: RuleNode, word: str) -> str:
        if self._after is None and self._book.refers(node):
            return word
        return find_key(word, (self._after or self._book).options(node) or {}, f"choice for “{node.place}”")


def _fraction(node: RuleNode, typed: object) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", str(typed).strip()):
        raise Refusal(f"“{node.place}” must be a number such as 1.5, not {quoted(typed)}.")
    return float(str(typed))


def _put_once(layer: Layer, node: RuleNode, value: object) -> None:
    if node.key in layer:
        raise Refusal(f"“{node.place}” is given twice.")
    layer[node.key] = value
