"""The panel and the table for a roll that every hero in a fight makes."""

from msgspec.structs import replace

from tor_desktop.rules.dice import whole_percent
from tor_desktop.rules.play import turns
from tor_desktop.rules.play.fight import Called, Fight, FightGame, heroes_fighting
from tor_desktop.rules.play.onset import ambush_skill
from tor_desktop.rules.play.records import Pool
from tor_desktop.rules.play.roll_calls import RollForAll
from tor_desktop.rules.play.rolling import chance_of
from tor_desktop.rules.play.trials import outlook
from tor_desktop.rules.play.typed import example_for
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.building import card, name_text, note, saying
from tor_desktop.sheet.cells import Button, Chip, Input, Text
from tor_desktop.sheet.commands import Quick, SetOption
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Column, Row
from tor_desktop.sheet.quick import action_of, answered
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.play.fight_panel import (
    Panel,
    PanelOptions,
    link_rows,
    main_card,
    whole_fight_rows,
)
from tor_desktop.views.play.fight_views import FightViews
from tor_desktop.views.play.options import option_box
from tor_desktop.views.play.rolls import choice, throw_field, toggle

_CALLS: dict[Called, tuple[str, str]] = {
    "ambush": ("The ambush", "Everyone rolls for the ambush."),
    "advantage": ("Combat advantage", "Everyone who was not surprised rolls for bonus dice."),
    "dread": ("Dread", "A fell ability calls for a test."),
}
_CALL_COLUMNS = (Column("Hero", 2), Column("Rolls", 3), Column("Chance", 1), Column("", 0), Column("Real dice", 3))


def _call_form(game: FightGame, what: Called) -> Form:
    heroes = list(map(game.hero, turns.due_for(game, what)))
    fields = [throw_field(f"rolls.{hero.id}", f"Dice of {hero.name}") for hero in heroes]
    fields += [toggle(f"hope.{hero.id}", f"Hope of {hero.name}") for hero in heroes]
    if what == "ambush" and Fight.need(game).tactics().any_ambush_skill:
        fields.append(choice("skill", "Skill", game.tables.skills, ambush_skill(game, heroes[0])))
    return replace(form(_CALLS[what][0], RollForAll(what=what), *fields), shows_options=True)


def _hope_chip(hero: Adventurer, hope: Field, offer: str) -> Chip:
    turning = SetOption(replace(hope, value=not hope.value)) if hero.hope or hope.value else None
    return Chip(f"Hope, of {hero.hope}", hope.value, saying(offer), turning, hope.label)


def _dice_box(dice: Field, pool: Pool | None, viewing: Viewing) -> Input:
    return option_box(replace(dice, hint=f"Such as {example_for(pool)}, or success") if pool else dice, viewing)


def _defiance_rows(game: FightGame, views: FightViews) -> list[Row]:
    """Once anyone has rolled against an ability, it is too late to undo it."""
    heroes = heroes_fighting(game)
    return [row for hero in heroes for row in link_rows(f"First, {hero.name} could use", views.defiances(game, hero))]


def roll_call_panel(game: FightGame, views: FightViews, what: Called, options: PanelOptions) -> Panel:
    asked = _call_form(game, what)
    filled = answered(asked, options)
    action = action_of(filled)
    assert isinstance(action, RollForAll)
    viewing = Viewing(options=options)
    hopeful = {key: spends for key, spends in action.hope.items() if game.hero(key).hope}
    due = replace(action, rolls={}, hope=hopeful).rolls_by_hero(game)
    last = list(due)[-1]
    rows: list[Row] = []
    for key, roll in due.items():
        hero = game.hero(key)
        pool, refusal = outlook(game, roll)
        box = _dice_box(asked.fields[f"rolls.{key}"], pool, viewing)
        rows.append(
            (
                with_emblem(game.tables, hero, name_text(hero.name, "strong")),
                Text(f"{pool.what} {pool.size}d against TN {pool.target}" if pool else refusal),
                Text(whole_percent(chance_of(pool)) if pool else "", "strong"),
                _hope_chip(hero, filled.fields[f"hope.{key}"], views.hope_offer),
                replace(box, then=Quick(asked)) if key == last else box,
            )
        )
    title, advice = _CALLS[what]
    skill = [(option_box(asked.fields["skill"], viewing),)] if "skill" in asked.fields else []
    button = Button("Roll for all", Quick(asked), icon="dice-multiple")
    main = main_card(title, f"{len(rows)} to roll", "the program rolls where no dice are typed", button, *skill)
    hints = [note(views.hope_offer), note("For any other option, click a hero and roll for them alone.")]
    rest = card("", [*hints, *_defiance_rows(game, views), *whole_fight_rows(game, views)])
    return Panel(main, rest, advice, table=card(title, rows, columns=_CALL_COLUMNS))
