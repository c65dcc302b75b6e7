"""Questions whose answers fill in an action."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, dataclass_transform

import msgspec
from msgspec.structs import astuple, replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.names import HasName, fold
from tor_desktop.rules.refusal import FieldRefusal, Refusal


@dataclass_transform(frozen_default=True)
class View(msgspec.Struct, frozen=True):
    """Views compare by value, so the window redraws only what differs."""


Options = tuple[tuple[str, str], ...]
FieldKind = Literal[
    "text",
    "words",  # a list, typed with commas between
    "notes",
    "number",
    "choice",
    "suggest",  # any text, with options to pick from
    "toggle",
    "star",
    "several",
    "ordered",  # like "several", keeping the order in which they are picked
    "rank",
    "dice",
    "throw",  # a whole roll, or its outcome, in words
    "picture",
    "shield",  # its colour or its charge, picked from pictures
]


class Field(View):
    """`key` names the action's field; "skills.awe" is an entry of a table. A blank number changes nothing."""

    key: str
    label: str
    kind: FieldKind = "text"
    value: Any = None
    options: Options = ()
    hint: str = ""
    # Picking one of the options sets these other fields too. Where that depends on `only_with`, see `set_by`.
    sets: Mapping[str, Mapping[str, Any]] = {}
    # For one that the action could do without, but this form cannot.
    required: bool = False
    # It is asked only while each of these other fields has one of those answers.
    only_with: Mapping[str, tuple[str, ...]] = {}
    # For the colour of a shield: the shade of each option.
    shades: Mapping[str, str] = {}
    # As an option of a quick roll: its label in a word or two, and whether it holds for the rolls after that one.
    short: str = ""
    stays: bool = False
    # To set it takes all the other options off.
    resets: bool = False


def joined(*answers: object) -> str:
    return "\n".join(map(str, answers))


def set_by(field: Field, answers: Mapping[str, object]) -> Mapping[str, Any]:
    """What its answer sets, however a name is spelt. The key may be `joined` to the answers that it is asked with."""
    own = str(answers[field.key])
    in_full = joined(*(answers[key] for key in field.only_with), own)
    alike = (values for key, values in field.sets.items() if field.kind == "suggest" and fold(key) == fold(own))
    return field.sets.get(in_full) or field.sets.get(own) or next(alike, {})


def require_fields_of(action: Action, keys: Iterable[str]) -> None:
    """A misspelt key fails as soon as its page is built, and not only when someone fills in the form."""
    for key in keys:
        assert key.partition(".")[0] in action.__struct_encode_fields__, f"{action.order_name()} has no {key}"


class Group(View):
    title: str
    fields: tuple[Field, ...]
    # It has the form's whole width, under the groups before it.
    is_wide: bool = False


class Form(View):
    """Groups stand side by side. `others` are further things to do with what the form is about."""

    title: str
    action: Action
    groups: tuple[Group, ...] = ()
    verb: str = "OK"
    note: str = ""
    others: tuple[tuple[str, Action], ...] = ()
    # The key of the field that typing starts in, if not the first.
    focus: str = ""
    # What someone had typed before they cancelled it, by key.
    typed: Mapping[str, Any] = {}
    # As a quick roll it shows its own options, and so passes over any that are left from another.
    shows_options: bool = False

    def __post_init__(self) -> None:
        fields = self.fields
        require_fields_of(self.action, fields)
        for field in fields.values():
            assert all(other in fields for other in field.only_with), field.key

    @property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for group in self.groups for field in group.fields}


def form(
    title: str,
    action: Action,
    *fields: Field,
    verb: str = "OK",
    note: str = "",
    others: Iterable[tuple[str, Action]] = (),
) -> Form:
    return Form(title, action, (Group("", fields),) if fields else (), verb, note, tuple(others))


def overruling(action: Action) -> Form:
    """It has no questions, so all that it shows is the refusal and the place for a reason."""
    return Form("The rules say no", action)


def preset(asked: Form, **values: object) -> Form:
    """The form, opening with these answers."""

    assert values.keys() <= asked.fields.keys()

    def filled_in(group: Group) -> Group:
        return replace(
            group, fields=tuple(replace(each, value=values.get(each.key, each.value)) for each in group.fields)
        )

    return replace(asked, groups=tuple(map(filled_in, asked.groups)))


def options_of(table: Mapping[Any, HasName], none: str = "") -> Options:
    """`none` labels a first option that means none of them."""
    return ((("", none),) if none else ()) + tuple((key, thing.name) for key, thing in table.items())


def plain_options(names: Iterable[str]) -> Options:
    return tuple((name, name) for name in names)


def secret_field(label: str = "Secret: only the Loremaster sees it") -> Field:
    return Field("secret", label, "toggle", False)


def forms_in(view: object) -> Iterator[Form]:
    """All that a page or menu can lead to."""
    if isinstance(view, Form):
        yield view
    elif isinstance(view, View | tuple):
        for part in astuple(view) if isinstance(view, View) else view:
            yield from forms_in(part)


def renewed(old: Form, offered: Iterable[Form]) -> Form | None:
    """The same form as it is offered now that the campaign has changed, if it still is."""
    alike = [
        form for form in offered if type(form.action) is type(old.action) and form.fields.keys() == old.fields.keys()
    ]
    same_action = [form for form in alike if form.action == old.action]
    return next(iter([form for form in same_action or alike if form.title == old.title] or same_action), None)


def in_the_words_of(form: Form, refusal: Refusal) -> str:
    """What is wrong with one of its fields is said with that field's label."""
    field = form.fields.get(refusal.field) if isinstance(refusal, FieldRefusal) else None
    return refusal.about(field.label) if field and isinstance(refusal, FieldRefusal) else refusal.message
