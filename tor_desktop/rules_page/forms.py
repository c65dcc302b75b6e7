"""Forms for any figure or row, made from its type."""

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.actions import AddRule, ChangeRules, RemoveRule, ResetRule
from tor_desktop.campaign.house_rules.entries import NOT_COPIED
from tor_desktop.campaign.house_rules.rulebook import Rulebook, fitting, is_prose, item_shape
from tor_desktop.campaign.house_rules.tree import RuleNode, nested
from tor_desktop.rules.dice import EYE, GANDALF
from tor_desktop.sheet.forms import Field, Form, form, options_of

# The title repeats a figure's label, and a longer one would leave little room to type beside it.
_LONGEST_LABEL = 25


def _field(book: Rulebook, node: RuleNode, key: str) -> Field:
    shape = node.shape
    options = book.options(node)
    value = node.default if node.value is None and not node.is_optional else node.value
    value = None if value is NODEFAULT else value
    if item := item_shape(shape):
        items = value if isinstance(value, list) else []
        if options is not None:
            return Field(key, node.name, "ordered", items, options_of(options))
        if is_prose(item):
            return Field(key, node.name, "notes", "\n".join(items), hint="One to a line.")
        hint = "Such as 5/7/2, 4/7/3." if item_shape(item) else "With commas between."
        if fitting(node, book.guide.feat_faces):
            hint += f" The Eye is {EYE}, and Gandalf {GANDALF}."
        words = ["/".join(map(str, each)) if isinstance(each, list) else str(each) for each in items]
        return Field(key, node.name, "words", words, hint=hint)
    if options is not None:
        none = "None" if node.is_optional or book.may_be_blank(node) else ""
        return Field(key, node.name, "choice", value or "", options_of(options, none))
    if isinstance(shape, inspect.BoolType):
        return Field(key, node.name, "toggle", value)
    if isinstance(shape, inspect.IntType) and not node.is_optional:
        return Field(key, node.name, "number", value, required=True)
    hint = "Blank for none." if node.is_optional else ""
    return Field(key, node.name, "text", value, hint=hint)


def figure_form(book: Rulebook, node: RuleNode) -> Form:
    field = _field(book, node, f"changes.{node.place}")
    was = f"It was {book.text(node, book.was(node))}." if book.is_edited(node) else ""
    note = " ".join(filter(None, (f"Source: {book.source(node)}.", was, field.hint)))
    if len(field.label) > _LONGEST_LABEL and field.kind not in ("toggle", "number"):
        field = replace(field, label="Change to")
    return form(node.title, ChangeRules(), field, verb="Change", note=note)


def _plain_figures(book: Rulebook, row: RuleNode) -> list[RuleNode]:
    return [each for each in book.fields_of(row) if each.is_figure and not item_shape(each.shape)]


def row_form(book: Rulebook, table: RuleNode) -> Form:
    """It asks for the plain figures. Lists and effects are copied, and are edited on the row's page."""
    usual = RuleNode(
        (*table.path, ""), table.child("").declared, book.guide.starts.get(table.place), table, None, table.labels
    )
    simple = [each for each in _plain_figures(book, usual) if each.key != "name"]
    sets = {
        row.key: {
            f"figures.{each.key}": _field(book, row.child(each.key), "").value
            for each in simple
            if each.key not in NOT_COPIED
        }
        for row in (usual, *table.children())
    }
    return form(
        f"Add to {table.title}",
        AddRule(table=table.place, name=""),
        Field("name", "Name"),
        Field("like", "Start from", "choice", "", options_of(table.names(), "Nothing"), sets=sets),
        *(_field(book, each, f"figures.{each.key}") for each in simple),
        verb="Add",
        note="The rest of it is changed on its own page, which opens next.",
    )


def part_form(book: Rulebook, node: RuleNode) -> Form:
    """For a record that is not there yet, such as a blessing or a further attack."""
    required = (each for each in node.children() if each.is_figure and each.field and each.field.required)
    needed = _plain_figures(book, node) if node.is_row else required
    fields = (_field(book, each, f"changes.{each.place}") for each in needed)
    title = f"Add to {node.parent.title}" if node.parent and node.is_row else f"Add {node.title}"
    return form(title, ChangeRules(changes=nested(node.path, {})), *fields, verb="Add")


def removal_form(node: RuleNode) -> Form:
    note = "A hero who has it keeps it as it is, but it is no longer offered." if node.is_row else ""
    return form(f"Remove {node.title}", RemoveRule(at=node.place), verb="Remove", note=note)


def reset_form(book: Rulebook, node: RuleNode) -> Form:
    if not node.path:
        return form("Reset every house rule", ResetRule(everything=True), verb="Reset")
    return form(f"Reset {book.change_title(node)}", ResetRule(at=node.place), verb="Reset")


def with_consequences(switching: Form) -> Form:
    """The form of modules and settings, which then says whose numbers it alters."""
    return replace(switching, action=ChangeRules())
