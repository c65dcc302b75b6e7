"""The cards that show one place in the rule data: its tables, and its figures."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice

from msgspec import inspect
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.rulebook import OWN, STRUCK, Rulebook, fitting, item_shape
from tor_desktop.campaign.house_rules.tree import RuleNode
from tor_desktop.campaign.rule_data import tables_for
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.rules_page import forms
from tor_desktop.sheet.building import asking, captioned, card, menu, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Divider, Emblem, Size, Text, TextStyle
from tor_desktop.sheet.commands import Ask, Go
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.emblems import culture_emblem

_MOST_COLUMNS = 6
# A figure has a column if at least one row in so many has it.
_COMMON = 4
_WORDING = ("name", "also", "note", "member", "offer")
_ARMS = "arms"
FIGURE_COLUMNS = (Column(weight=4), Column(weight=6), Column(weight=2), Column(align="right"))


def _value(book: Rulebook, node: RuleNode, *, name: str) -> Text:
    is_marked = book.is_edited(node)
    text = book.text(node, node.value)
    style: TextStyle = "muted" if node.is_unset and not node.value else "body"
    return Text(
        text,
        "strong" if is_marked else style,
        saying(book.source(node), f"It was {book.text(node, book.was(node))}." if is_marked else ""),
        Ask(forms.figure_form(book, node)) if name else None,
        "star" if is_marked else "",
        name=name,
    )


def _source(book: Rulebook, node: RuleNode, shown: Iterable[RuleNode] = ()) -> Text:
    """`shown` are the figures that stand beside a row."""
    is_mixed = any(map(book.is_products_own, shown)) and not book.is_products_own(node)
    partly = f"partly {OWN.lower()}" if is_mixed else ""
    return Text(dotted(book.source(node), partly), "strong" if book.is_changed(node) else "small")


def _resets(book: Rulebook, node: RuleNode) -> list[Button]:
    if not book.is_edited(node):
        return []
    return [asking("Reset…", forms.reset_form(book, node), name=f"Reset {book.change_title(node)}")]


def _removals(book: Rulebook, node: RuleNode) -> list[Button]:
    is_part = node.is_optional and node.is_within_a_row and not node.is_figure
    if not (is_part or (node.parent and book.is_open(node.parent))):
        return []
    return [asking("Remove…", forms.removal_form(node), name=f"Remove {node.name}")]


def figure_row(book: Rulebook, node: RuleNode, label: str) -> Row:
    change = Text(label)
    if not book.for_players:
        change = Text(label, "link", command=Ask(forms.figure_form(book, node)), name=f"Change {label}")
    return change, _value(book, node, name=""), _source(book, node), Across(tuple(_resets(book, node)))


def _struck_rows(book: Rulebook, node: RuleNode, width: int) -> list[Row]:
    return [
        (Text(each.name, "muted"), *[None] * (width - 3), Text(STRUCK, "strong"), *_resets(book, node.child(each.key)))
        for each in book.removed_from(node)
    ]


def _is_brief(book: Rulebook, node: RuleNode) -> bool:
    is_number = isinstance(node.shape, inspect.IntType | inspect.FloatType)
    return node.is_figure and not item_shape(node.shape) and (is_number or book.options(node) is not None)


def _column_places(book: Rulebook, table: RuleNode) -> tuple[str, ...]:
    rows = table.children()
    common = (
        each.key
        for each in book.fields_of(table.child(""))
        if _is_brief(book, each) and 0 < len(rows) <= _COMMON * sum(not row.child(each.key).is_unset for row in rows)
    )
    return book.guide.columns.get(table.place) or tuple(islice(common, _MOST_COLUMNS))


def _parts_of(node: RuleNode) -> Iterator[RuleNode]:
    """Its figures, and its inner tables whole."""
    if node.value:
        for each in node.children():
            yield from [each] if each.is_figure or each.is_table else _parts_of(each)


def _told(book: Rulebook, node: RuleNode) -> str:
    said = ", ".join(each.name for each in node.children()) if node.is_table else book.text(node, node.value)
    # Parts that a row may lack, such as what a rest gives the wounded, are alike but for their names.
    name = f"{node.parent.name} › {node.name}" if node.parent and node.parent.is_optional else node.name
    return name if node.value is True else f"{name}: {said}"


def _in_a_line(book: Rulebook, row: RuleNode, shown: Iterable[RuleNode]) -> str:
    """What the row has besides its columns, if that is little enough."""
    columns = {each.path for each in shown}
    rest = [
        _told(book, each)
        for each in _parts_of(row)
        if not (each.is_unset or each.key in _WORDING or each.path in columns or _ARMS in each.path)
    ]
    return dotted(*rest) if len(rest) <= _MOST_COLUMNS else ""


def _cell(book: Rulebook, row: RuleNode, node: RuleNode) -> Text:
    value = _value(book, node, name=f"{node.name} of {row.name}")
    return replace(value, text="–") if node.is_unset and not node.value else value


def _row_title(row: RuleNode) -> str:
    """In a table that is looked up by a number, with that number."""
    is_looked_up = row.key.isdigit() and not (row.parent and row.parent.is_series)
    return dotted(row.key if is_looked_up and row.key != row.name else "", capitalised(row.name))


def shield_of(book: Rulebook, node: RuleNode, size: Size) -> Emblem | None:
    """Cultures have one."""
    tables = tables_for(book.company)
    if isinstance(tables, SharedTables) and node.path[:-1] == ("cultures",):
        return culture_emblem(tables, node.key, size)
    return None


def _row_head(book: Rulebook, row: RuleNode, shown: Iterable[RuleNode]) -> Cell:
    title = Text(_row_title(row), "link", command=Go(row.place))
    words = captioned(title, capitalised(row.value.get("note", "")), _in_a_line(book, row, shown))
    shield = shield_of(book, row, "small")
    return Across((shield, words)) if shield else words


def _clause(book: Rulebook, node: RuleNode) -> str:
    return node.name if node.value is True else f"{node.name}: {book.text(node, node.value)}"


def _whole_rows(book: Rulebook, row: RuleNode) -> Iterator[Row]:
    """Its name and its own words, and then a line for each part that says anything."""
    title = Text(_row_title(row), "link", command=Go(row.place))
    yield title, Text(row.value.get("offer", ""), "strong"), Across((_source(book, row), *_resets(book, row)))
    for part in row.children():
        if part.is_unset or part.key in _WORDING:
            continue
        if part.is_figure:
            said = capitalised(book.text(part, part.value))
        else:
            # A limit that is all as usual still limits.
            figures = [each for each in part.within() if each.is_figure and each.value]
            unusual = [each for each in figures if not each.is_unset]
            said = dotted(*(_clause(book, each) for each in (figures if part.is_optional else unusual)))
        if said:
            yield Text(part.name, "muted"), Text(said), None


def _adding(book: Rulebook, table: RuleNode) -> list[Button]:
    if not book.is_open(table):
        return []
    following = table.child(str(len(table.entries) + 1))
    asked = forms.part_form(book, following) if table.is_series else forms.row_form(book, table)
    return [asking("Add…", asked, name=f"Add to {table.name}")]


def _whole_card(book: Rulebook, table: RuleNode, title: str) -> Card:
    rows: list[Row] = []
    for row in table.children():
        if rows:
            rows.append((Divider(),))
        rows += _whole_rows(book, row)
    columns = (Column(weight=1), Column(weight=3), Column(align="right"))
    rows += _struck_rows(book, table, len(columns))
    empty = "It does nothing by itself in play."
    if not book.for_players:
        empty += " Add a power, or let its reminder text say what to do."
    return card(title, rows, *_adding(book, table), columns=columns, empty=empty)


def _table_card(book: Rulebook, table: RuleNode, title: str) -> Card:
    rows = table.children()
    places = _column_places(book, table)

    def figures(row: RuleNode) -> list[RuleNode]:
        return [reduce(RuleNode.child, place.split("."), row) for place in places]

    shown = figures(table.child(""))
    lines: list[Row] = [
        (
            _row_head(book, row, figures(row)),
            *(_cell(book, row, each) for each in figures(row)),
            _source(book, row, figures(row)),
            Across(tuple(_resets(book, row))),
        )
        for row in rows
    ]
    columns = (
        Column("", 7),
        *(Column(each.name, 0, "centre") for each in shown),
        Column("Source", 3, "right"),
        Column(),
    )
    lines += _struck_rows(book, table, len(columns))
    return card(title, lines, *_adding(book, table), columns=columns, ruled=True, empty="This table has no rows yet.")


def _additions(book: Rulebook, node: RuleNode, hidden: list[RuleNode], title: str) -> list[Button]:
    """For a record that is one row's effects, this is the closed list of them."""
    if book.is_open(node):
        hidden = [node.child(key) for key in book.options(node) or () if key not in node.entries]
    offers = [
        asking(each.name, (forms.figure_form if each.is_figure else forms.part_form)(book, each)) for each in hidden
    ]
    return [menu("Add…", offers, "link", name=f"Add to {title}")] if offers else []


def _sorted_fields(book: Rulebook, node: RuleNode) -> tuple[list[Row], list[RuleNode], list[RuleNode]]:
    """The rows of its own card, the fields that are offered as additions, and the parts that get cards of their own."""
    rows: list[Row] = []
    hidden: list[RuleNode] = []
    parts: list[RuleNode] = []
    for each in book.fields_of(node):
        is_edited = book.is_edited(each)
        if each.is_figure and each.is_unset and not (is_edited or node.is_row):
            hidden.append(each)
        elif each.is_figure:
            rows.append(figure_row(book, each, each.name))
        elif each.value is not None:
            parts.append(each)
        elif is_edited:
            rows.append((Text(each.name, "muted"), None, _source(book, each), *_resets(book, each)))
        else:
            hidden.append(each)
    return rows, hidden, parts


def cards_of(book: Rulebook, node: RuleNode, title: str, inside: str = "") -> Iterator[Card]:
    """`inside` goes before the titles of the cards that follow its own."""
    if node.is_table:
        yield (_whole_card if fitting(node, book.guide.told_whole) else _table_card)(book, node, title)
        return
    rows, hidden, parts = _sorted_fields(book, node)
    rows += _struck_rows(book, node, len(FIGURE_COLUMNS))
    aside = (*_additions(book, node, hidden, title), *_removals(book, node))
    parts.sort(key=lambda each: not (each.value and fitting(each, book.guide.told_whole)))
    leading = [each for each in parts if each.place in book.guide.columns]
    for each in leading:
        yield _table_card(book, each, f"{inside}{each.name}")
    if rows or aside:
        yield card(title, rows, *aside, columns=FIGURE_COLUMNS, ruled=True, empty="Nothing is set here yet.")
    # A table that only a module fills is left out while it is empty.
    for each in (each for each in parts if each not in leading and (each.value or book.is_open(each))):
        yield from cards_of(book, each, f"{inside}{each.name}", f"{inside}{each.name} › ")


def page_of(node: RuleNode) -> RuleNode:
    """The row or the section that shows it."""
    has_page = node.value is not None and (node.is_row or (len(node.path) == 1 and not node.is_figure))
    return node if has_page or node.parent is None else page_of(node.parent)


def nearest(root: RuleNode, place: str) -> RuleNode:
    """An undo can take away the row in view."""
    node = root
    for key in place.split("."):
        if key not in node.entries:
            break
        node = node.child(key)
    return page_of(node)
