"""A campaign's rule data beside what was shipped: what each figure is, where it is from, and what it may be."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as altered
from fnmatch import fnmatchcase
from functools import cached_property

from msgspec import inspect
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.tree import RuleNode, dig, tree_of
from tor_desktop.campaign.rule_data import guide_of, layers_of, manifest_of, tables_for
from tor_desktop.campaign.secrecy import public_rules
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


def fitting(node: RuleNode, patterns: Iterable[str]) -> str:
    place = node.place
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
    """One that is `for_players` has only the tables and rows that they may read."""

    def __init__(self, company: Company, *, for_players: bool = False) -> None:
        self.company = company
        self.for_players = for_players
        self.guide = guide_of(company.rules)
        self.root = self._tree(company)
        self._referred: dict[str, dict[str, Named]] = {}

    def _tree(self, company: Company) -> RuleNode:
        whole = tree_of(tables_for(company), self.guide.labels)
        if not self.for_players:
            return whole
        tables = {each.key: each.value for each in whole.children()}
        return altered(whole, value=public_rules(company, tables))

    @cached_property
    def shipped(self) -> RuleNode:
        return self._tree(replace(self.company, house_rules={}))

    def sections(self) -> list[RuleNode]:
        """A module that is off shows nowhere."""
        off = {table for table, module in self.guide.modules.items() if module not in self.company.modules}
        return [
            each
            for each in self.root.children()
            if each.key not in off and (each.is_figure or each.value or self.was(each))
        ]

    def was(self, node: RuleNode) -> object:
        return dig(self.shipped.value, node.path)

    def is_changed(self, node: RuleNode) -> bool:
        return bool(node.value != self.was(node))

    def is_added(self, node: RuleNode) -> bool:
        """Whether it is, or is in, a row of the group's own."""
        return (node.is_row and self.was(node) is None) or bool(node.parent and self.is_added(node.parent))

    def is_edited(self, node: RuleNode) -> bool:
        """Whether it has something shipped to go back to."""
        return self.is_changed(node) and not self.is_added(node)

    def is_open(self, node: RuleNode) -> bool:
        """Whether entries can be added to it and removed."""
        return node.entry_shape is not None and (node.is_within_a_row or node.place in self.guide.open)

    def may_be_blank(self, node: RuleNode) -> bool:
        """For an id. In the tables that the rules count on, one that is there must stay."""
        is_free = any(node.place.startswith(f"{table}.") for table in self.guide.open) or not self.was(node)
        return node.default == "" and is_free

    def fields_of(self, node: RuleNode) -> list[RuleNode]:
        """Its children, but for those that this rule set has no use for."""
        return [each for each in node.children() if not fitting(each, self.guide.unused)]

    def is_products_own(self, node: RuleNode) -> bool:
        return bool(fitting(node, self.guide.own)) and not self.is_changed(node)

    def source(self, node: RuleNode) -> str:
        if self.is_added(node):
            return ADDED
        if self.is_changed(node):
            return STRUCK if node.value is None and not node.is_figure else CHANGED
        return OWN if self.is_products_own(node) else self._origin(node)

    def _origin(self, node: RuleNode) -> str:
        company = self.company
        if module := self.guide.modules.get(node.path[0]):
            return manifest_of(company.rules).modules[module].name
        layers = layers_of(company.rules, company.modules + company.settings)
        names = [name for name, layer in layers if dig(layer, node.path) is not None]
        if not names and node.parent and node.parent.path:
            return self._origin(node.parent)
        if not names:
            return layers[0][0]
        return names[-1] if node.is_figure else names[0]

    def refers(self, node: RuleNode) -> bool:
        return bool(fitting(node, self.guide.refers))

    def options(self, node: RuleNode) -> dict[str, Named] | None:
        """What a figure, the items of a list or the keys of a table of figures are picked from, if not free."""
        shape = node.shape
        picked = shape.key_type if isinstance(shape, inspect.DictType) else item_shape(shape) or shape
        if isinstance(picked, inspect.LiteralType):
            named = ((word, self.guide.labels.get(f"{node.key}.{word}")) for word in map(str, picked.values))
            return {word: Named(name=label or spoken(word)) for word, label in named}
        if not isinstance(picked, inspect.StrType) or node.is_table:
            return None
        words = {word: Named(name=spoken(word)) for word in self.guide.words.get(fitting(node, self.guide.words), ())}
        if pattern := fitting(node, self.guide.refers):
            if pattern not in self._referred:
                tables = (self.root.at(place).names() for place in self.guide.refers[pattern])
                self._referred[pattern] = {key: row for table in tables for key, row in table.items()}
            return self._referred[pattern] | words
        return words or None

    def text(self, node: RuleNode, value: object) -> str:
        options = self.options(node) or {}

        def said(each: object, between: str) -> str:
            if isinstance(each, list):
                return between.join(said(item, "/") for item in each)
            if isinstance(each, bool):
                return "yes" if each else "no"
            if isinstance(each, int) and fitting(node, self.guide.feat_faces):
                return face_name(each)
            if isinstance(each, str) and each in options:
                return options[each].name
            return "" if each is None else str(each)

        return said(value, "; " if is_prose(item_shape(node.shape)) else ", ") or "none"

    def removed_from(self, node: RuleNode) -> list[RuleNode]:
        """As they were shipped."""
        old = RuleNode(node.path, node.declared, self.was(node), node.parent, labels=node.labels)
        return [each for each in old.children() if each.key not in node.entries] if node.entry_shape else []

    def changes(self, node: RuleNode | None = None) -> Iterator[RuleNode]:
        """Each figure that differs, and each row or entry that was added or removed. The last have no value."""
        node = node or self.root
        yield from (node.child(each.key) for each in self.removed_from(node))
        for child in node.children():
            if self.is_changed(child):
                whole = child.is_figure or child.value is None or self.was(child) is None
                yield from [child] if whole else self.changes(child)

    def change_title(self, node: RuleNode) -> str:
        return (self.shipped.at(node.place) if node.value is None and self.was(node) else node).title

    def change_text(self, node: RuleNode) -> str:
        if node.is_figure:
            return f"{self.text(node, self.was(node))} → {self.text(node, node.value)}"
        return "removed" if node.value is None else "added"

    def found(self, words: str) -> Iterator[RuleNode]:
        """The figures in force whose place, value or source has each of the words."""
        wanted = [fold(word) for word in words.split()]
        for section in self.sections():
            for node in (section, *section.within()):
                is_idle = node.is_unset or fitting(node, self.guide.unused)
                if node.is_figure and (not is_idle or self.is_edited(node)):
                    about = " ".join(
                        map(fold, (node.title, node.place, self.text(node, node.value), self.source(node)))
                    )
                    if all(word in about for word in wanted):
                        yield node


def rulebook_to_show(company: Company) -> Rulebook:
    return Rulebook(company, for_players=company.copy is not None)
