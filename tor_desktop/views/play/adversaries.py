"""The adversaries that a group keeps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.play.adversaries import MOST_ATTACKS, Adversary, Weapon, kinds_of_foe
from tor_desktop.rules.play.adversary_words import attacks_text
from tor_desktop.rules.play.bestiary import RemoveAdversary, bestiary
from tor_desktop.rules.play.fight import FightGame
from tor_desktop.rules.words import dotted, shortened
from tor_desktop.sheet.building import asking, captioned, card, saying
from tor_desktop.sheet.cells import Stack, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, FieldKind, Form, Group, form, options_of
from tor_desktop.sheet.pages import Column, Row, Tab

# The key of the tab.
ADVERSARIES = "adversaries"
_ATTACK_TITLES = ("Main attack", "Other attack")
# So many groups can stand beside its figures, where there is room. Any further ones have a line each.
_GROUPS_ABREAST = 4
_LONGEST_NOTE = 160
_FIGURES = {
    "level": "Attribute level",
    "endurance": "Endurance",
    "hate": "Hate",
    "parry": "Parry",
    "armour": "Armour dice",
}
_ATTACK_FIGURES = {"rank": "Rank", "damage": "Damage", "injury": "Injury"}


@dataclass(frozen=True)
class AdversaryFields:
    """What an edition asks of an adversary beyond the figures that all have: each field, with its label."""

    # A new adversary with one attack, and the action that keeps one in place of the one that is named.
    blank: Adversary
    keeping: Callable[[Any, str | None], Action]
    # The action that reads one from text, and how an attack is written there.
    copying: Action
    example: str
    details: Mapping[str, str]
    attack: Mapping[str, str]
    # Those that have a column in the lists.
    ranks: Mapping[str, str] = field(default_factory=dict)
    # Those that few have.
    rarities: Mapping[str, str] = field(default_factory=dict)


def _field(game: FightGame, record: Adversary | Weapon, path: str, key: str, label: str) -> Field:
    value = getattr(record, key)
    if key == "kinds":
        return Field(f"{path}.{key}", label, "ordered", value, options_of(kinds_of_foe(game.tables)))
    if key == "abilities":
        told = (
            (each, f"{it.name}: {it.note}" if it.note else it.name) for each, it in game.tables.fell_abilities.items()
        )
        return Field(f"{path}.{key}", label, "ordered", value, tuple(told))
    if isinstance(value, tuple):
        return Field(f"{path}.{key}", label, "several", value, options_of(game.tables.combat.foe_specials))
    kinds: dict[type, FieldKind] = {bool: "toggle", int: "number", str: "text"}
    return Field(f"{path}.{key}", label, kinds[type(value)], value)


def _figures(extras: AdversaryFields) -> dict[str, str]:
    first, second, *rest = _FIGURES.items()
    return dict((first, second, *extras.ranks.items(), *rest))


def _attack_group(game: FightGame, extras: AdversaryFields, place: int, attack: Weapon) -> Group:
    title = _ATTACK_TITLES[place] if place < len(_ATTACK_TITLES) else f"Attack {place + 1}"
    labels = {"name": title, **_ATTACK_FIGURES, **extras.attack, "ranged": "Ranged", "spear": "A spear"}
    fields = (_field(game, attack, f"adversary.attacks.{place}", key, label) for key, label in labels.items())
    return Group("", tuple(fields), is_wide=place >= _GROUPS_ABREAST)


def _with_room_for_more(kind: Adversary, extras: AdversaryFields) -> tuple[Weapon, ...]:
    """Its attacks, and then blank ones: at least one, while it could have another."""
    count = min(MOST_ATTACKS, max(len(_ATTACK_TITLES), len(kind.attacks)) + 1)
    return kind.attacks + extras.blank.attacks * (count - len(kind.attacks))


def _form(game: FightGame, extras: AdversaryFields, kind: Adversary | None = None) -> Form:
    """Its figures and attacks stand in the order of a book's, and what is seldom changed comes under them."""
    own = kind in game.company.play.adversaries
    shown = kind or extras.blank
    known = tuple(key for key in shown.abilities if key in game.tables.fell_abilities)
    shown = replace(shown, attacks=_with_room_for_more(shown, extras), abilities=known)

    def fields(labels: Mapping[str, str]) -> tuple[Field, ...]:
        return tuple(_field(game, shown, "adversary", key, label) for key, label in labels.items())

    nature = {"large": "Great size", "resolve": "No servant of the Shadow: it has Resolve", **extras.rarities}
    attacks = [_attack_group(game, extras, place, attack) for place, attack in enumerate(shown.attacks)]
    rest = fields({"abilities": "Fell abilities", "kinds": "Kinds", "note": "Notes", **nature})
    groups = (
        Group("", fields({"name": "Name", **_figures(extras), **extras.details})),
        *attacks,
        Group("", rest, is_wide=len(attacks) >= _GROUPS_ABREAST),
    )
    action = extras.keeping(shown, shown.name if own else None)
    others = (("Strike it out", RemoveAdversary(name=shown.name)),) if own else ()
    advice = "An attack is kept only if it has a name."
    return Form(shown.name or "A new adversary", action, groups, "Keep", advice, others)


def _copying_form(extras: AdversaryFields) -> Form:
    advice = f"Paste or type its name, its figures after their labels, and its attacks, such as {extras.example}."
    hint = "Orc guard\nAttribute level 4, Endurance 16, Hate 4, Parry 2, Armour 3"
    text = Field("text", "Its figures", "notes", hint=hint)
    return form("Copy an adversary from a book", extras.copying, text, verb="Keep", note=advice)


def _row(game: FightGame, extras: AdversaryFields, kind: Adversary) -> Row:
    known = game.tables.fell_abilities
    abilities = [known[key] for key in kind.abilities if key in known]
    about = saying(*(f"{each.name}: {each.note}" for each in abilities))
    remarks = dotted("your own" if kind in game.company.play.adversaries else "", "great size" if kind.large else "")
    does = dotted(*(each.name for each in abilities), shortened(kind.note, _LONGEST_NOTE))
    return (
        captioned(Text(kind.name, "link", command=Ask(_form(game, extras, kind))), remarks),
        *(Text(str(getattr(kind, key))) for key in (*_FIGURES, *extras.ranks)),
        Stack((Text(attacks_text(kind)), *([Text(does, "small", about)] if does else []))),
    )


class _Kept:
    """The last tab that was built, with what it was built from. Every click of a fight asks for it."""

    source: tuple[object, ...] = ()
    tab = Tab("", ())


def adversaries_tab(game: FightGame, extras: AdversaryFields) -> Tab:
    source = (extras, game.company.play.adversaries, game.tables)
    if source != _Kept.source:
        _Kept.source = source
        _Kept.tab = _tab(game, extras)
    return _Kept.tab


def _tab(game: FightGame, extras: AdversaryFields) -> Tab:
    titles = ("Level", "End.", "Hate", "Parry", "Armour", *extras.ranks.values())
    figures = (Column(title, 0, "centre") for title in titles)
    columns = (Column("Name", 2), *figures, Column("Attacks: rank (damage/Injury)", 5))
    ways = asking("Copy from a book…", _copying_form(extras)), asking("Add an adversary…", _form(game, extras))
    rows = (_row(game, extras, kind) for kind in bestiary(game))
    return Tab("Adversaries", ((card("Adversaries", rows, *ways, columns=columns, ruled=True),),), ADVERSARIES)
