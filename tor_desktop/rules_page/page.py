"""The Rules page. A `Go` on it names a place in the rule data."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice

from msgspec import inspect
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.rulebook import OWN, STRUCK, Rulebook, item_shape
from tor_desktop.campaign.house_rules.tree import RuleNode
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.campaign.secrecy import public_company
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import capitalised, counted, dotted
from tor_desktop.rules_page import TITLE, forms
from tor_desktop.sheet.building import asking, captioned, card, menu, note, saying
from tor_desktop.sheet.cells import Across, Button, Card, Cell, Column, Page, Paper, Row, Tab, Text, TextStyle
from tor_desktop.sheet.commands import Ask, Go
from tor_desktop.views.company import rules_form

_MOST_LISTED = 40
_MOST_COLUMNS = 6
# A figure has a column if at least one row in so many has it.
_COMMON = 4
_WORDING = ("name", "also", "note", "member")
_FIGURE_COLUMNS = (Column(weight=5), Column(weight=4), Column(weight=2), Column(align="right"))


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


def _figure_row(book: Rulebook, node: RuleNode, label: str) -> Row:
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
        if not (each.is_unset or each.key in _WORDING or each.path in columns)
    ]
    return dotted(*rest) if len(rest) <= _MOST_COLUMNS else ""


def _cell(book: Rulebook, row: RuleNode, node: RuleNode) -> Text:
    value = _value(book, node, name=f"{node.name} of {row.name}")
    return replace(value, text="–") if node.is_unset and not node.value else value


def _row_title(row: RuleNode) -> str:
    """In a table that is looked up by a number, with that number."""
    is_looked_up = row.key.isdigit() and not (row.parent and row.parent.is_series)
    return dotted(row.key if is_looked_up and row.key != row.name else "", capitalised(row.name))


def _table_card(book: Rulebook, table: RuleNode, title: str) -> Card:
    rows = table.children()
    places = _column_places(book, table)

    def figures(row: RuleNode) -> list[RuleNode]:
        return [reduce(RuleNode.child, place.split("."), row) for place in places]

    shown = figures(table.child(""))
    lines: list[Row] = [
        (
            captioned(
                Text(_row_title(row), "link", command=Go(row.place)),
                capitalised(row.value.get("note", "")),
                _in_a_line(book, row, figures(row)),
            ),
            *(_cell(book, row, each) for each in figures(row)),
            _source(book, row, figures(row)),
            Across(tuple(_resets(book, row))),
        )
        for row in rows
    ]
    columns = (
        Column("", 5),
        *(Column(each.name, 0, "centre") for each in shown),
        Column("Source", 2, "right"),
        Column(),
    )
    adding = forms.part_form(book, table.child(str(len(rows) + 1))) if table.is_series else forms.row_form(book, table)
    aside = [asking("Add…", adding, name=f"Add to {table.name}")] if book.is_open(table) else []
    lines += _struck_rows(book, table, len(columns))
    return card(title, lines, *aside, columns=columns, ruled=True, empty="None.")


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
            rows.append(_figure_row(book, each, each.name))
        elif each.value is not None:
            parts.append(each)
        elif is_edited:
            rows.append((Text(each.name, "muted"), None, _source(book, each), *_resets(book, each)))
        else:
            hidden.append(each)
    return rows, hidden, parts


def _cards(book: Rulebook, node: RuleNode, title: str, inside: str = "") -> Iterator[Card]:
    """`inside` goes before the titles of the cards that follow its own."""
    if node.is_table:
        yield _table_card(book, node, title)
        return
    rows, hidden, parts = _sorted_fields(book, node)
    rows += _struck_rows(book, node, len(_FIGURE_COLUMNS))
    aside = (*_additions(book, node, hidden, title), *_removals(book, node))
    leading = [each for each in parts if each.place in book.guide.columns]
    for each in leading:
        yield _table_card(book, each, f"{inside}{each.name}")
    if rows or aside:
        yield card(title, rows, *aside, columns=_FIGURE_COLUMNS, ruled=True, empty="None.")
    # A table that only a module fills is left out while it is empty.
    for each in (each for each in parts if each not in leading and (each.value or book.is_open(each))):
        yield from _cards(book, each, f"{inside}{each.name}", f"{inside}{each.name} › ")


def _front_cards(book: Rulebook, game: BaseGame) -> Iterator[Card]:
    company = game.company
    offered = game.tables.modules | game.tables.settings
    changes = list(book.changes())
    rows: list[Row] = [
        (
            Text(book.change_title(each), "link", command=Go(_page_of(each).place)),
            Text(book.change_text(each)),
            asking("Reset…", forms.reset_form(book, each), name=f"Reset {book.change_title(each)}"),
        )
        for each in changes[:_MOST_LISTED]
    ]
    if len(changes) > len(rows):
        rows.append(note(f"…and {len(changes) - len(rows)} more."))
    reset = [asking("Reset all…", forms.reset_form(book, book.root))] if company.house_rules else []
    columns = (Column(weight=3), Column(weight=2), Column(align="right"))
    empty = "None yet. Pick a table, then click a figure to change it or add a row of your own."
    yield card("Our changes", rows, *reset, columns=columns, ruled=True, empty=empty)
    switches = (
        (Text(each.name, "strong" if on else "muted"), Text(each.note, "small"), Text("on" if on else "off"))
        for key, each in offered.items()
        for on in [key in company.modules + company.settings]
    )
    switch = asking("Switch…", forms.with_consequences(rules_form(game)))
    columns = (Column(weight=2), Column(weight=5), Column(align="right"))
    yield card("Modules and settings", switches, switch, columns=columns, ruled=True)
    if general := [_figure_row(book, each, each.name) for each in book.sections() if each.is_figure]:
        yield card("General", general, columns=_FIGURE_COLUMNS, ruled=True)


def with_our_changes(paper: Paper, company: Company) -> Paper:
    """The printed rules, followed by all that the group has changed."""
    book = Rulebook(public_company(company))
    rows: list[Row] = []
    for change in book.changes():
        figures = (each for each in change.within() if each.is_figure and not each.is_unset and each.key != "name")
        told = (f"{each.title.removeprefix(f'{change.title} › ')}: {book.text(each, each.value)}" for each in figures)
        rows.append((Text(book.change_title(change), "strong"), Text(dotted(book.change_text(change), *told))))
    ours = card("Our changes", rows, columns=(Column(weight=1), Column(weight=2)), ruled=True)
    return replace(paper, leaves=(*paper.leaves[:-1], (*paper.leaves[-1], (ours,)))) if rows else paper


def _page_of(node: RuleNode) -> RuleNode:
    """The row or the section that shows it."""
    has_page = node.value is not None and (node.is_row or (len(node.path) == 1 and not node.is_figure))
    return node if has_page or node.parent is None else _page_of(node.parent)


def _nearest(root: RuleNode, place: str) -> RuleNode:
    """An undo can take away the row in view."""
    node = root
    for key in place.split("."):
        if key not in node.entries:
            break
        node = node.child(key)
    return _page_of(node)


def _trail(node: RuleNode) -> tuple[Cell, ...]:
    if node.parent is None:
        return ()
    above = _page_of(node.parent)
    back = Text(above.name if above.path else TITLE, "link", command=Go(above.place), name=f"Back to {above.place}")
    return (*_trail(above), back, Text("›", "muted"))


def _found_card(book: Rulebook, words: str) -> Card:
    found = list(islice(book.found(words), _MOST_LISTED + 1))
    rows = [_figure_row(book, each, each.title) for each in found[:_MOST_LISTED]]
    if len(found) > len(rows):
        rows.append(note("There are more; add a word."))
    columns = (Column(weight=6), Column(weight=4), Column(weight=2), Column(align="right"))
    return card("Found", rows, columns=columns, ruled=True, empty="No figure in force has those words.")


def rules_page(game: BaseGame, place: str, words: str) -> Page:
    book = Rulebook(game.company)
    node = book.root if words.strip() else _nearest(book.root, place)
    cards = _cards(book, node, node.name) if node.path else _front_cards(book, game)
    sections = sorted((each for each in book.sections() if not each.is_figure), key=lambda each: each.name)
    links = [Text("Our changes and modules", "link", command=Go(""))]
    links += [
        Text(each.name, "link", None, Go(each.place), "star" if book.is_changed(each) else "") for each in sections
    ]
    rows = [(replace(link, style="strong") if link.command == Go("".join(node.path[:1])) else link,) for link in links]
    about = dotted(manifest_of(game.company.rules).name, counted(sum(1 for _ in book.changes()), "change"))
    return Page(
        node.name if node.path else TITLE,
        Across((*_trail(node), Text(node.name if node.path else about, "muted"))),
        (Tab("", tuple((each,) for each in ([_found_card(book, words)] if words.strip() else cards))),),
        side=(card("Tables", rows),),
    )
