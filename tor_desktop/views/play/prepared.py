"""The list of scenes that are written ahead, and the form that writes one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict, replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.play.onset import Foes
from tor_desktop.rules.play.preparing import (
    BeginningPrepared,
    DropPrepared,
    order_of,
    secrets_met_in,
    secrets_of_its_foes,
)
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.state import Prepared
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.building import asking, card, name_text, offer
from tor_desktop.sheet.cells import Icon, Stack, Text
from tor_desktop.sheet.forms import Field, Form, Group, plain_options
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.play.rolls import SCENE_ICONS

_LONGEST_TITLE = 60
_KINDS_OF_FOE_ASKED = 4


@dataclass(frozen=True)
class Preparation:
    """How one kind of scene is written. Each callable is given the order that prepared it, or a blank one."""

    kind: type[Scene]
    # That for beginning the scene, with the action that prepares it.
    form: Callable[[Any], Form]
    summary: Callable[[Any], str]
    label: str


def asked_as(opening: Form, order: Action, *more: Group, **blank_lines: Any) -> Form:
    """The form that begins a scene, made to prepare it. What it does not ask stays as it is in the order."""
    unasked = {key: value for key, value in asdict(order).items() if key not in opening.fields}
    return replace(opening, action=type(order)(**unasked | blank_lines), groups=(*opening.groups, *more))


def _as_an_option(field: Field, value: object) -> object:
    """An order may name a thing that the form knows by its id."""
    alike = (key for key, label in field.options if fold(str(value)) in (fold(key), fold(label)))
    return value if value in dict(field.options) else next(alike, value)


def _answered(field: Field, order: Any) -> Field:
    value = getattr(order, field.key, None)
    if value is None:
        return field
    if field.kind == "several":
        return replace(field, value=tuple(_as_an_option(field, each) for each in value))
    return replace(field, value=_as_an_option(field, value) if field.kind == "choice" else value)


def _with_secrets(game: SharedGame, field: Field) -> Field:
    """A field that suggests places or people, with the secret ones among them."""
    known: Mapping[str, Any] = places_of(game) if field.key == "to" else people_of(game)
    is_a_name = field.kind == "suggest" and field.key in ("to", "name")
    return replace(field, options=plain_options(each.name for each in known.values())) if is_a_name else field


def _form(game: SharedGame, way: Preparation, order: Any, old: Prepared | None) -> Form:
    asked = way.form(order)
    unfilled: Any = asked.action
    own = Field("title", "Title", hint="For your list, if it needs one."), Field("notes", "Your notes", "notes")
    # They stand beside a single group, and under several.
    groups = (*asked.groups, Group("", own, is_wide=len(asked.groups) > 1))

    def completed(field: Field) -> Field:
        return _with_secrets(game, _answered(field, order) if old else field)

    return Form(
        f"Edit “{old.name}”" if old else way.label,
        replace(unfilled, replaces=old and old.name),
        tuple(replace(group, fields=tuple(map(completed, group.fields))) for group in groups),
        "Keep",
        "Players see nothing of it until you begin it.",
        (("Throw it away", DropPrepared(title=old.name)),) if old else (),
    )


def _warning(game: SharedGame, prepared: Prepared, order: Any) -> str:
    secrets = listed(each.name for each in (*secrets_met_in(game, prepared), *secrets_of_its_foes(game, prepared)))
    is_unseen_at_first = prepared.kind == Fight.kind and order.ambushed == "company" and not order.complete
    if is_unseen_at_first:
        return secrets and f"To spring the ambush reveals {secrets}"
    return secrets and f"To begin it reveals {secrets}"


def _row(game: SharedGame, begin: type[BeginningPrepared], way: Preparation, prepared: Prepared) -> Row:
    order = order_of(prepared, begin.kinds)
    lines = (
        name_text(prepared.name, "strong", longest=_LONGEST_TITLE),
        Text(dotted(way.summary(order), _warning(game, prepared, order)), "small"),
        Text(order.notes, "story"),
    )
    editing = asking("Edit…", _form(game, way, order, prepared), name=f"Edit {prepared.name}")
    beginning = offer(game, "Begin", begin(title=prepared.name), "plain", name=f"Begin {prepared.name}", icon="play")
    words = Stack(tuple(line for line in lines if line.text))
    return Icon(SCENE_ICONS[prepared.kind], "medium"), words, editing, beginning


def prepared_card(game: SharedGame, begin: type[BeginningPrepared], *ways: Preparation) -> Card:
    by_kind = {way.kind.kind: way for way in ways}
    rows = (_row(game, begin, by_kind[each.kind], each) for each in game.company.prepared if each.kind in by_kind)
    blanks: Mapping[str, Callable[[], Any]] = begin.kinds
    return card(
        "Prepared",
        rows,
        *(asking(f"{way.label}…", _form(game, way, blanks[kind](), None)) for kind, way in by_kind.items()),
        empty="Write one before the evening, in secret, and begin it with one click.",
        columns=(Column(), Column(weight=1), Column(), Column()),
        ruled=True,
        lead=Icon("lock-outline"),
        secret=True,
    )


def _foe_fields(game: FightGame, host: Iterable[Foes]) -> Iterable[Field]:
    kinds = [each.name for each in bestiary(game)]
    for place, foes in enumerate(host):
        # One that has been struck out since stays in sight, to be replaced.
        names = plain_options({fold(name): name for name in (foes.adversary, *kinds) if name}.values())
        kind = Field(f"foes.{place}.adversary", f"Adversary {place + 1}", "choice", "", (("", "None"), *names))
        yield replace(kind, value=_as_an_option(kind, foes.adversary))
        once_picked = {kind.key: tuple(key for key, _ in names)}
        yield Field(
            f"foes.{place}.count", f"Number of adversary {place + 1}", "number", foes.count, only_with=once_picked
        )


def prepared_fights_card(game: FightGame, opening: Form, begin: type[BeginningPrepared]) -> Card:
    """`opening` is the form that begins a fight at once."""

    def form(order: Any) -> Form:
        named = [each for each in order.foes if each.adversary]
        host = (*named, *[Foes()] * max(1, _KINDS_OF_FOE_ASKED - len(named)))
        return asked_as(opening, order, Group("", tuple(_foe_fields(game, host))), foes=(Foes(),) * len(host))

    def summary(order: Any) -> str:
        return listed(f"{each.adversary} × {each.count}" for each in order.foes if each.adversary)

    return prepared_card(game, begin, Preparation(Fight, form, summary, "Prepare a fight"))
