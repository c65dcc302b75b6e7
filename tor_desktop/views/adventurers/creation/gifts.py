"""Tiles for a first virtue and a first reward, with what each would change."""

from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.hero_builder import BaseBuilder
from tor_desktop.rules.adventurers.interview import Question, toggled
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text, Tile, Wrap
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.creation.pieces import from_to, lines
from tor_desktop.views.adventurers.creation.steps import SLOT
from tor_desktop.views.adventurers.creation.wizard import FOLLOW_UPS, AnyWizard, cleared, how_many

_OUTCOMES_SHOWN = 3
# More options than this are not explained one by one.
_MOST_EXPLAINED = 6


def _ways_to_take(wizard: AnyWizard, choices: Any, field: str) -> list[BaseBuilder[Any, Any]]:
    """One; or if the gift asks for more, one for each of the likeliest answers, the best first."""
    builder = wizard.follow(choices)
    asked = next((each for each in builder.questions if each.field in FOLLOW_UPS[field] and each.is_open), None)
    if asked is None:
        return [builder]
    owned = {item.type for item in builder.hero.gear}

    def merit(key: str) -> tuple[int, ...]:
        if asked.field == "reward_item":
            return key in owned, builder.relies_on(key)
        return (builder.hero.skills.get(key, 0),)

    best = sorted(asked.options, key=merit, reverse=True)[:_OUTCOMES_SHOWN]
    return [wizard.follow(toggled(builder.choices, asked, key)) for key in best]


def _outcome(wizard: AnyWizard, before: Any, after: Any) -> str:
    reader = wizard.reader
    old_names, new_names = ([item.name for item in hero.gear] for hero in (before, after))
    if gained := [item for item in after.gear if item.name not in old_names]:
        old, new = (reader.figures(hero)[reader.burden] for hero in (before, after))
        kind = wizard.before.tables.gear[gained[0].type].name.lower()
        if lost := listed(name.lower() for name in old_names if name not in new_names):
            return f"New {kind}, in place of the {lost}: {new.name} {from_to(old.total, new.total)}"
        if old.total != new.total:
            return f"New {kind}: {new.name} {from_to(old.total, new.total)}"
    return ", ".join(reader.changes(before, after))


def gift_tile(wizard: AnyWizard, question: Question, key: str, bare: BaseBuilder[Any, Any], *warnings: str) -> Tile:
    """`bare` is the hero without any such gift. A reward goes on the likeliest item, until another is picked."""
    gift = question.among[key]
    choices = toggled(bare.choices, replace(question, chosen=()), key)
    ways = _ways_to_take(wizard, choices, question.field)
    outcomes = (_outcome(wizard, bare.hero, way.hero) for way in ways)
    is_chosen = getattr(wizard.choices, question.field) == key
    if is_chosen:
        choices = wizard.choices
    else:
        if question.field == "reward":
            choices = replace(choices, reward_item=ways[0].choices.reward_item)
        choices = wizard.with_follow_ups(choices, question.field, key)
    if is_chosen and (owed := listed(wizard.owed(*FOLLOW_UPS[question.field]))):
        warnings = (*warnings, f"Choose below: {owed}")
    note = capitalised(gift.note.removesuffix("."))
    return Tile(
        f"{capitalised(question.title)}: {gift.name}",
        (Text(gift.name, "tile"), *lines("small", note and f"{note}.")),
        Do((choices,), SLOT),
        (*lines("point", *dict.fromkeys(outcomes)), *lines("warning", *warnings)),
        is_chosen,
    )


def _follow_up_card(wizard: AnyWizard, question: Question) -> Card:
    rows: list[Row]
    if len(question.options) > _MOST_EXPLAINED:
        skills = wizard.builder.hero.skills
        ranks = {key: f" {skills[key]}" for key in skills if skills[key]}
        buttons = (wizard.button(question, key, ranks.get(key, "")) for key in question.options)
        rows = [(Wrap(tuple(buttons)),)]
    else:
        before = wizard.follow(cleared(wizard.choices, question.field)).hero
        rows = [
            (wizard.button(question, key), Text(_outcome(wizard, before, wizard.hero_with(question, key)), "small"))
            for key in question.options
        ]
    return card(capitalised(question.title), rows, lead=how_many(question), columns=(Column(), Column(weight=1)))


def follow_up_band(wizard: AnyWizard, field: str) -> Band:
    """What the chosen gift of that sort still asks."""
    asked = wizard.questions(*FOLLOW_UPS[field])
    return tuple(_follow_up_card(wizard, each) for each in asked if each.is_open or len(each.options) > 1)
