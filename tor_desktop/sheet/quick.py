"""A roll that takes one click, since its form is answered by the options beside it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted
from tor_desktop.sheet.cells import Input, Pips
from tor_desktop.sheet.commands import Quick
from tor_desktop.sheet.forms import Field, Form, preset
from tor_desktop.sheet.pages import Band


def with_option(options: Mapping[str, Field], option: Field) -> dict[str, Field]:
    others = {key: each for key, each in options.items() if key != option.key and not option.resets}
    return others | {option.key: option} if option.value else others


def on_the_line_of(owner: str, key: str) -> str:
    """The key of an option that is for one hero's roll, on a page where several have a line."""
    return f"{key}@{owner}"


def owner_of(key: str) -> str | None:
    return key.partition("@")[2] or None


def after_a_roll(options: Mapping[str, Field]) -> dict[str, Field]:
    return {key: option for key, option in options.items() if option.stays}


def _is_offered(option: Field, asked: Field | None) -> bool:
    picked = option.value if isinstance(option.value, list | tuple) else (option.value,)
    return asked is not None and (not asked.options or set(picked) <= dict(asked.options).keys())


def answered(form: Form, options: Mapping[str, Field]) -> Form:
    """Refuses an option that was set for this one roll, and that the roll has no use for."""
    fields = form.fields
    if form.shows_options:
        return preset(form, **{key: each.value for key, each in options.items() if _is_offered(each, fields.get(key))})
    for option in options.values():
        if not (option.stays or _is_offered(option, fields.get(option.key))):
            name = dict(option.options)[option.value] if option.options else option.short or option.label
            raise Refusal(f"{quoted(name)} has no part in that roll, so nothing was rolled. Take it off first.")
    return preset(form, **{key: option.value for key, option in options.items() if key in fields})


def fields_asked(form: Form) -> list[Field]:
    """Without those that its other answers make needless."""
    fields = form.fields
    return [
        each for each in fields.values() if all(fields[key].value in wanted for key, wanted in each.only_with.items())
    ]


def action_of(form: Form) -> Action:
    """As it is answered, for a page to look ahead with. An answer that cannot be read is left out."""
    order = msgspec.to_builtins(form.action)
    action = form.action
    for each in (each for each in fields_asked(form) if each.value):
        key, _, entry = each.key.partition(".")
        answer = {key: order.get(key, {}) | {entry: each.value} if entry else each.value}
        with suppress(msgspec.ValidationError):
            action = msgspec.convert(order | answer, type(action), strict=False)
            order |= answer
    return action


def answers_of(form: Form) -> dict[str, Any] | None:
    """None if it lacks one that it cannot do without."""
    fields = fields_asked(form) if form.shows_options else list(form.fields.values())
    if any(each.required and not each.value for each in fields):
        return None
    return {each.key: each.value for each in fields if each.value}


def options_in(forms: Iterable[Form]) -> dict[str, Field]:
    """All that any of them asks, by key. A choice has the options that it has in any."""
    found: dict[str, Field] = {}
    for each in (each for form in forms for each in form.fields.values()):
        known = found.setdefault(each.key, each)
        if known.options != each.options:
            found[each.key] = replace(known, options=tuple(dict((*known.options, *each.options)).items()))
    return found


def quick_forms_in(band: Band) -> Iterator[Form]:
    """Those that its ranks roll."""
    for cell in (cell for card in band for row in card.rows for cell in row):
        if isinstance(cell, Input) and isinstance(cell.instead, Pips) and isinstance(cell.instead.command, Quick):
            yield cell.instead.command.form
