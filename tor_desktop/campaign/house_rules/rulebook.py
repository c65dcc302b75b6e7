"""A campaign's rule data beside what was shipped: what each figure is, where it is from, and what it may be."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from msgspec import inspect
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.tree import Spot, dig, tree_of
from tor_desktop.campaign.rule_data import guide_of, layers_of, manifest_of, tables_for
from tor_desktop.rules.dice import face_name
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import spoken

LONGEST_NAME = 120
OWN = "This product's own"
ADDED = "Added here"
CHANGED = "Changed here"
STRUCK = "Removed here"


def fitting(spot: Spot, patterns: Iterable[str]) -> str:
    place = spot.place
    return next((pattern for pattern in patterns if fnmatchcase(place, pattern)), "")


def item_shape(shape: inspect.Type) -> inspect.Type | None:
    """For a list."""
    if isinstance(shape, inspect.TupleType):
        return shape.item_types[0]
    return shape.item_type if isinstance(shape, inspect.VarTupleType) else None


def is_prose(shape: inspect.Type | None) -> bool:
    """A list of such items is typed one to a line, since they may hold commas."""
    return isinstance(shape, inspect.StrType) and (shape.max_length or 0) > LONGEST_NAME


class Rulebook:
    def __init__(self, company: Company) -> None:
        self.company = company
        self.guide = guide_of(company.rules)
        self.root = tree_of(tables_for(company), self.guide.labels)
        self._referred: dict[str, dict[str, Named]] = {}

    @cached_property
    def shipped(self) -> Spot:
        return tree_of(tables_for(replace(self.company, house_rules={})), self.guide.labels)

    def sections(self) -> list[Spot]:
        """A module that is off shows nowhere."""
        off = {table for table, module in self.guide.modules.items() if module not in self.company.modules}
        return [
            each
            for each in self.root.children()
            if each.key not in off and (each.is_figure or each.value or self.was(each))
        ]

    def was(self, spot: Spot) -> object:
        return dig(self.shipped.value, spot.path)

    def is_changed(self, spot: Spot) -> bool:
        return bool(spot.value != self.was(spot))

    def is_added(self, spot: Spot) -> bool:
        """Whether it is, or is in, a row of the group's own."""
        return (spot.is_row and self.was(spot) is None) or bool(spot.parent and self.is_added(spot.parent))

    def is_edited(self, spot: Spot) -> bool:
        """Whether it has something shipped to go back to."""
        return self.is_changed(spot) and not self.is_added(spot)

    def is_open(self, spot: Spot) -> bool:
        """Whether entries can be added to it and removed."""
        return spot.entry_shape is not None and (spot.is_within_a_row or spot.place in self.guide.open)

    def may_be_blank(self, spot: Spot) -> bool:
        """For an id. In the tables that the rules count on, one that is there must stay."""
        is_free = any(spot.place.startswith(f"{table}.") for table in self.guide.open) or not self.was(spot)
        return spot.default == "" and is_free

    def fields_of(self, spot: Spot) -> list[Spot]:
        """Its children, but for those that this rule set has no use for."""
        return [each for each in spot.children() if not fitting(each, self.guide.unused)]

    def is_products_own(self, spot: Spot) -> bool:
        return bool(fitting(spot, self.guide.own)) and not self.is_changed(spot)

    def source(self, spot: Spot) -> str:
        if self.is_added(spot):
            return ADDED
        if self.is_changed(spot):
            return STRUCK if spot.value is None and not spot.is_figure else CHANGED
        return OWN if self.is_products_own(spot) else self._origin(spot)

    def _origin(self, spot: Spot) -> str:
        company = self.company
        if module := self.guide.modules.get(spot.path[0]):
            return manifest_of(company.rules).modules[module].name
        layers = layers_of(company.rules, company.modules + company.settings)
        names = [name for name, layer in layers if dig(layer, spot.path) is not None]
        if not names and spot.parent and spot.parent.path:
            return self._origin(spot.parent)
        return names[-1 if spot.is_figure else 0] if names else layers[0][0]

    def refers(self, spot: Spot) -> bool:
        return bool(fitting(spot, self.guide.refers))

    def options(self, spot: Spot) -> dict[str, Named] | None:
        """What a figure, the items of a list or the keys of a table of figures are picked from, if not free."""
        shape = spot.shape
        picked = shape.key_type if isinstance(shape, inspect.DictType) else item_shape(shape) or shape
        if isinstance(picked, inspect.LiteralType):
            named = ((word, self.guide.labels.get(f"{spot.key}.{word}")) for word in map(str, picked.values))
            return {word: Named(name=label or spoken(word)) for word, label in named}
        if not isinstance(picked, inspect.StrType) or spot.is_table:
            return None
        words = {word: Named(name=spoken(word)) for word in self.guide.words.get(fitting(spot, self.guide.words), ())}
        if pattern := fitting(spot, self.guide.refers):
            if pattern not in self._referred:
                tables = (self.root.at(place).names() for place in self.guide.refers[pattern])
                self._referred[pattern] = {key: row for table in tables for key, row in table.items()}
            return self._referred[pattern] | words
        return words or None

    def text(self, spot: Spot, value: object) -> str:
        options = self.options(spot) or {}

        def said(each: object, between: str) -> str:
            if isinstance(each, list):
                return between.join(said(item, "/") for item in each)
            if isinstance(each, bool):
                return "yes" if each else "no"
            if isinstance(each, int) and fitting(spot, self.guide.feat_faces):
                return face_name(each)
            if isinstance(each, str) and each in options:
                return options[each].name
            return "" if each is None else str(each)

        return said(value, "; " if is_prose(item_shape(spot.shape)) else ", ") or "none"

    def removed_from(self, spot: Spot) -> list[Spot]:
        """As they were shipped."""
        old = Spot(spot.path, spot.declared, self.was(spot), spot.parent, labels=spot.labels)
        return [each for each in old.children() if each.key not in spot.entries] if spot.entry_shape else []

    def changes(self, spot: Spot | None = None) -> Iterator[Spot]:
        """Each figure that differs, and each row or entry that was added or removed. The last have no value."""
        spot = spot or self.root
        yield from (spot.child(each.key) for each in self.removed_from(spot))
        for child in spot.children():
            if self.is_changed(child):
                whole = child.is_figure or child.value is None or self.was(child) is None
                yield from [child] if whole else self.changes(child)

    def change_title(self, spot: Spot) -> str:
        return (self.shipped.at(spot.place) if spot.value is None and self.was(spot) else spot).title

    def change_text(self, spot: Spot) -> str:
        if spot.is_figure:
            return f"{self.text(spot, self.was(spot))} → {self.text(spot, spot.value)}"
        return "removed" if spot.value is None else "added"

    def found(self, words: str) -> Iterator[Spot]:
        """The figures in force whose place, value or source has each of the words."""
        wanted = [fold(word) for word in words.split()]
        for section in self.sections():
            for spot in (section, *section.within()):
                is_idle = spot.is_unset or fitting(spot, self.guide.unused)
                if spot.is_figure and (not is_idle or self.is_edited(spot)):
                    about = " ".join(
                        map(fold, (spot.title, spot.place, self.text(spot, spot.value), self.source(spot)))
                    )
                    if all(word in about for word in wanted):
                        yield spot
