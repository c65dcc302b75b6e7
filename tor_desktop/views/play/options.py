"""The options of the next quick roll, which stand beside the sheet."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.rules.words import shortened, signed
from tor_desktop.sheet.building import card, menu_of, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Chip, Input, Stack, Text, Wrap
from tor_desktop.sheet.commands import SetOption
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.sheet.viewing import Viewing

# It is no field of any roll.
_UNFOLDED_KEY = "all options"
_UNFOLDED = Field(_UNFOLDED_KEY, "More options", "toggle", stays=True)
_DICE = "modifier"
_LONGEST_CHIP = 28
_MOST_DICE = 12
_HOW_TO_TYPE = (
    "Type the Feat die and then the Success dice, with spaces between them. E and G are the Eye and Gandalf.",
    "Or type only what came of them, such as “success, one icon”, “hit, piercing” or “failure, Eye”.",
)
_FIRST_CHIPS = ("hope", _DICE, "inspired", "favoured", "ill_favoured", "item", "trait", "called_shot")


def _chip(field: Field, viewing: Viewing) -> Chip:
    is_on = bool(viewing.answer(field.key))
    setting = SetOption(replace(field, value=not is_on))
    return Chip(shortened(field.short, _LONGEST_CHIP), is_on, saying(field.label), setting, field.short)


def _dice_chips(field: Field, viewing: Viewing) -> list[Chip]:
    """Each click is one more. The one that is on shows how many."""
    dice = viewing.answer(_DICE) or 0

    def stepping(step: int, name: str) -> Chip:
        is_on = dice * step > 0
        setting = SetOption(replace(field, value=max(-_MOST_DICE, min(_MOST_DICE, dice + step))))
        return Chip(f"{signed(dice if is_on else step)}d", is_on, saying(f"{name}, for each click."), setting, name)

    return [stepping(-1, "One die fewer"), stepping(1, "One die more")]


def _is_open(field: Field) -> bool:
    """Not a choice of one, nor a tick that the moment has settled."""
    return bool(field.options[1:]) if field.kind == "choice" else not (field.kind == "toggle" and field.value)


def option_box(field: Field, viewing: Viewing) -> Input:
    value = viewing.answer(field.key)
    shown = replace(field, value=field.value if value is None else value)
    if field.kind == "throw":
        return Input(shown, None, "boxed", tip=saying(*_HOW_TO_TYPE))
    shown = replace(shown, hint="")
    return Input(shown, None, "boxed", tip=saying(field.hint))


def _choice_menu(field: Field, viewing: Viewing) -> Chip:
    chosen = viewing.answer(field.key) or field.value
    items = (Button(label, SetOption(replace(field, value=key))) for key, label in field.options)
    label = dict(field.options).get(chosen) if chosen else None
    return Chip(
        shortened(label or f"{field.short}…", _LONGEST_CHIP),
        bool(chosen),
        saying(field.label),
        menu_of(items),
        field.label,
    )


def _in_front(field: Field, viewing: Viewing) -> list[Cell]:
    if field.key == _DICE:
        return list(_dice_chips(field, viewing))
    if field.kind == "choice":
        return [_choice_menu(field, viewing)]
    return [
        _chip(field, viewing)
        if field.kind == "toggle"
        else Across((Text(field.short, "small"), option_box(field, viewing)))
    ]


def _unfolded_row(field: Field, viewing: Viewing) -> Row:
    if field.kind == "toggle":
        return (Across((replace(_chip(field, viewing), text="Yes", name=field.label), Text(field.label, "small"))),)
    if field.kind in ("choice", "several", "throw"):
        return (Stack((Text(field.label, "small"), option_box(field, viewing))),)
    return (Across((option_box(field, viewing), Text(field.label, "small"))),)


def _precedence(field: Field) -> int:
    """The foe's figures come first, since they are typed. Then what is used most."""
    if field.kind == "number" and field.key != _DICE:
        return 0
    return _FIRST_CHIPS.index(field.key) + 1 if field.key in _FIRST_CHIPS else len(_FIRST_CHIPS) + 1


def options_card(fields: Iterable[Field], viewing: Viewing, title: str = "Next roll") -> Card:
    """Those with a short label are in front. The rest unfold below them, and any that is set stays in sight."""
    asked = list(filter(_is_open, fields))
    is_unfolded = bool(viewing.answer(_UNFOLDED.key))
    front = sorted((field for field in asked if field.short or field.key == _DICE), key=_precedence)
    rest = [field for field in asked if field not in front and (is_unfolded or field.key in viewing.options)]
    rest.sort(key=lambda field: field.kind not in ("throw", "dice"))
    chips = tuple(cell for field in front for cell in _in_front(field, viewing))
    armed = (field for field in front if field.kind == "toggle" and viewing.answer(field.key))
    meanings = [(Text(field.label, "small"),) for field in armed if field.label != field.short]
    unfolding = SetOption(replace(_UNFOLDED, value=not is_unfolded))
    more = Button("Fewer" if is_unfolded else "More", unfolding, style="link", name=_UNFOLDED.label)
    rows: list[Row] = [(Wrap(chips, is_close=True),), *meanings, *(_unfolded_row(field, viewing) for field in rest)]
    return card(title, rows, more, span=4)
