"""The panel beside the board. It holds the next thing to do, and its main button is always in one place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.dice import whole_percent
from tor_desktop.rules.play.fight import Fight, FightGame, name_of
from tor_desktop.rules.play.records import Pool
from tor_desktop.rules.play.rolling import Rolling, chance_of
from tor_desktop.rules.play.trials import outlook, tried
from tor_desktop.rules.play.typed import example_for
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import dotted, shortened, signed
from tor_desktop.sheet.building import card, heading, saying
from tor_desktop.sheet.cells import Button, Chip, Stack, Text, Wrap
from tor_desktop.sheet.commands import Ask, Menu, Quick, SetOption
from tor_desktop.sheet.forms import Field, Form, preset
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.sheet.quick import action_of, answered, fields_asked
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.play.fight_board import Spotlight
from tor_desktop.views.play.fight_views import FightViews
from tor_desktop.views.play.options import option_box, options_card
from tor_desktop.views.play.rolls import about_a_choice

# The options of the next roll that have been set, by key.
PanelOptions = Mapping[str, Field]
_TARGETS = ("target", "foe")
_WEAPONS = ("weapon", "attack")
_DICE = "roll"
_LONGEST_NAME = 22
_LONGEST_TITLE = 30


@dataclass(frozen=True)
class Panel:
    """What is asked, and the rest that can be done. `advice` is for the head of the page."""

    main: Card
    rest: Card
    advice: str = ""
    light: Spotlight = field(default_factory=Spotlight)
    # It stands above the board.
    table: Card | None = None


def main_card(title: str, big: str, small: str, button: Button | None, *rows: Row) -> Card:
    """What is asked, over the red button. The two lines are short, so that the button stays where it is."""
    head = Stack((Text(big, "title", align="centre"), Text(small, "small", align="centre")))
    red = [(replace(button, style="primary", is_wide=True),)] if button else []
    return card(shortened(title, _LONGEST_TITLE), [(head,), *red, *rows])


def link_rows(title: str, offers: Sequence[Button]) -> list[Row]:
    links = (
        replace(
            each, style="link", label=each.label if isinstance(each.command, Ask | Menu) else each.label.rstrip("…")
        )
        for each in offers
    )
    return [heading(title), (Wrap(tuple(links), is_a_table=True),)] if offers else []


def whole_fight_rows(game: FightGame, views: FightViews, *more: Button) -> list[Row]:
    return link_rows("The whole fight", [*more, *views.buttons(game), *views.waiting(game)])


def about_rows(offer: Button) -> list[Row]:
    return [(Text(about, "small"),)] if (about := about_a_choice(offer)) else []


def choice_rows(offers: Iterable[Button]) -> list[Row]:
    rows: list[Row] = []
    for each in offers:
        rows.append((replace(each, style="pick" if each.style in ("plain", "primary", "small") else each.style),))
        rows += about_rows(each)
    return rows


def roll_in(offer: Button) -> Form | None:
    """The form of a roll, if that is what it asks for."""
    asked = offer.command.form if isinstance(offer.command, Ask) else None
    return asked if asked and isinstance(asked.action, Rolling) and _DICE in asked.fields else None


def _chance(game: FightGame, action: Action) -> str:
    pool, _ = outlook(game, action)
    return whole_percent(chance_of(pool)) if pool else ""


def _harm_of_a_hit(game: FightGame, action: Rolling, target: str) -> str:
    """What an ordinary hit would do, in a few words."""
    try:
        after = Fight.need(tried(game, replace(action, roll="success")))
    except Refusal:
        return ""
    before = Fight.need(game)
    if waiting := next((blow for blow in after.blows if not blow.landed), None):
        return f"a hit does {waiting.damage}"
    if target not in before.foes:
        return ""
    if after.foes[target].out:
        return "a hit fells it"
    loss = before.foes[target].endurance - after.foes[target].endurance
    return f"a hit does {loss}" if loss else ""


def _makeup(pool: Pool) -> str:
    manners = {
        "Favoured": pool.favoured > pool.ill_favoured,
        "Ill-favoured": pool.ill_favoured > pool.favoured,
        "Weary": pool.weary,
        "needs an icon": pool.icons_needed,
    }
    dice = (f"{label} {signed(count)}d" for label, count in pool.dice[1:] if count)
    return dotted(*dice, *(name for name, holds in manners.items() if holds), *pool.powers)


def _weapon_chips(asked: Field) -> Row:
    chips = (
        Chip(
            shortened(label, _LONGEST_NAME),
            key == asked.value,
            None,
            SetOption(replace(asked, value=key)),
            f"With {label}",
        )
        for key, label in asked.options
    )
    return (Wrap(tuple(chips), is_close=True),)


def _in_front(game: FightGame, asked: Field, action: Action, options: PanelOptions) -> Field:
    """Every choice and tick has a chip, and that of a further die tells the chance with it."""
    is_brief = asked.kind in ("choice", "toggle") and len(asked.label) <= _LONGEST_NAME and not asked.stays
    short = asked.short or (asked.label if is_brief else "")
    if asked.key in ("hope", "hate") and asked.key not in options:
        short = dotted(short, _chance(game, replace(action, **{asked.key: True})))
    return replace(asked, short=short, stays=False)


def _aim_of(form: Form) -> Field | None:
    return next((form.fields[key] for key in _TARGETS if key in form.fields), None)


def aimed_within_reach(game: FightGame, form: Form) -> Form:
    """The form, set to a target that the rules allow, if there is one."""
    if not (aim := _aim_of(form)):
        return form
    aimed = (preset(form, **{aim.key: key}) for key in dict.fromkeys((aim.value, *dict(aim.options))))
    return next((each for each in aimed if _chance(game, action_of(each))), form)


def roll_panel(
    game: FightGame, actor: str, form: Form, options: PanelOptions, others: Sequence[Row], advice: str
) -> Panel:
    """A roll's form, laid out in the panel. The board answers whom it is aimed at, and the chips the rest."""
    form = aimed_within_reach(game, replace(form, shows_options=True))
    filled = answered(form, options)
    asked = {each.key: each for each in fields_asked(filled)}
    action = action_of(filled)
    assert isinstance(action, Rolling)
    action = replace(action, roll=None)
    aim = _aim_of(filled)
    target = aim.value if aim else ""
    pool, refusal = outlook(game, action)
    harm = _harm_of_a_hit(game, action, target) if pool and target else ""
    odds = dotted(f"{pool.size}d against TN {pool.target}", harm) if pool else ""
    in_force = {key: each for key, each in options.items() if key not in asked or asked[key].value == each.value}
    viewing = Viewing(options=in_force)
    hint = f"Or type your dice, such as {example_for(pool)}" if pool else "Or type your dice"
    dice = replace(option_box(replace(asked[_DICE], hint=hint), viewing), then=Quick(form))
    remarks = Text(refusal, "warning"), Text(_makeup(pool) if pool else "", "small"), Text(form.note, "small")
    notes = [(each,) for each in remarks if each.text]
    rows: list[Row] = [(dice,), *(_weapon_chips(asked[key]) for key in _WEAPONS if key in asked), *notes]
    # A roll can be aimed and yet be no attack, as an escape is.
    title = f"{name_of(game, actor)} → {name_of(game, target)}" if harm else form.title
    button = Button("Roll", Quick(form), refusal, icon="dice-d12", tip=saying(form.title))
    main = main_card(title, whole_percent(chance_of(pool)) if pool else "Not now", odds, button, *rows)
    shown = {_DICE, *_WEAPONS, *([aim.key] if aim else [])}
    chips = (_in_front(game, form.fields[key], action, viewing.options) for key in asked if key not in shown)
    rest = options_card(chips, viewing, "Options")
    aims = {key: SetOption(replace(aim, value=key)) for key, _ in aim.options} if aim else None
    return Panel(main, replace(rest, rows=(*rest.rows, *others)), advice, Spotlight(actor, target, aims))
