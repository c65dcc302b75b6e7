"""The adversaries that a group keeps."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.play.adversaries import Adversary, Weapon, kinds_of_foe
from tor_desktop.rules.play.fight import FightGame
from tor_desktop.rules.play.fight_actions import RemoveAdversary, bestiary
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.building import asking, captioned, card
from tor_desktop.sheet.cells import Card, Column, Row, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, FieldKind, Form, Group, options_of

_LEAST_ATTACKS = 2
_FIGURES = {
    "level": "Attribute level",
    "endurance": "Endurance",
    "hate": "Hate",
    "parry": "Parry",
    "armour": "Armour dice",
}
_ATTACK_FIGURES = {"rank": "rank", "damage": "damage", "injury": "Injury"}


@dataclass(frozen=True)
class AdversaryFields:
    """What an edition asks of an adversary beyond the figures that all have: each field, with its label."""

    # A new adversary with one attack, and the action that keeps one in place of the one that is named.
    blank: Adversary
    keeping: Callable[[Any, str | None], Action]
    details: Mapping[str, str]
    attack: Mapping[str, str]
    # Those that have a column in the lists.
    ranks: Mapping[str, str] = field(default_factory=dict)


def _field(game: FightGame, record: Adversary | Weapon, path: str, key: str, label: str) -> Field:
    value = getattr(record, key)
    if key == "kinds":
        return Field(f"{path}.{key}", label, "ordered", value, options_of(kinds_of_foe(game.tables)))
    if isinstance(value, tuple):
        return Field(f"{path}.{key}", label, "several", value, options_of(game.tables.combat.foe_specials))
    kinds: dict[type, FieldKind] = {bool: "toggle", int: "number", str: "text"}
    return Field(f"{path}.{key}", label, kinds[type(value)], value)


def _form(game: FightGame, extras: AdversaryFields, kind: Adversary | None = None) -> Form:
    own = kind in game.company.play.adversaries
    shown = kind or extras.blank
    shown = replace(shown, attacks=shown.attacks + extras.blank.attacks * (_LEAST_ATTACKS - len(shown.attacks)))
    labels = {
        "name": "Name",
        **_FIGURES,
        **extras.ranks,
        **extras.details,
        "kinds": "Kinds",
        "large": "Great size",
        "resolve": "No servant of the Shadow",
        "note": "Fell abilities",
    }
    groups = [Group("", tuple(_field(game, shown, "adversary", key, label) for key, label in labels.items()))]
    for place, (attack, title) in enumerate(zip(shown.attacks, ("Main", "Other"), strict=False)):
        parts = {
            "name": "attack",
            **_ATTACK_FIGURES,
            "ranged": "attack is ranged",
            "spear": "attack is with a spear",
            **extras.attack,
        }
        path = f"adversary.attacks.{place}"
        groups.append(
            Group("", tuple(_field(game, attack, path, key, f"{title} {label}") for key, label in parts.items()))
        )
    action = extras.keeping(shown, shown.name if own else None)
    others = (("Strike it out", RemoveAdversary(name=shown.name)),) if own else ()
    advice = "An attack is kept only if it has a name."
    return Form(shown.name or "A new adversary", action, tuple(groups), "Keep", advice, others)


def attacks_text(kind: Adversary) -> str:
    return listed(f"{each.name} {each.rank} ({each.damage}/{each.injury})" for each in kind.attacks)


def adversaries_card(game: FightGame, extras: AdversaryFields) -> Card:
    rows: Iterable[Row] = (
        (
            captioned(
                Text(kind.name, "strong", command=Ask(_form(game, extras, kind))),
                dotted(
                    "" if kind in game.company.play.adversaries else "from the Rules page",
                    "great size" if kind.large else "",
                ),
            ),
            *(Text(str(getattr(kind, key))) for key in (*_FIGURES, *extras.ranks)),
            captioned(Text(attacks_text(kind)), kind.note) if kind.note else Text(attacks_text(kind)),
        )
        for kind in bestiary(game)
    )
    figures = (
        Column(title, 0, "centre") for title in ("Level", "End.", "Hate", "Parry", "Armour", *extras.ranks.values())
    )
    columns = (Column("Name", 2), *figures, Column("Attacks: rank (damage/Injury)", 4))
    return card("Adversaries", rows, asking("Add an adversary…", _form(game, extras)), columns=columns, ruled=True)
