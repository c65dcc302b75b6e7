"""Scenes that are written before the evening, which only the Loremaster sees."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Protocol, TypeVar, cast

import msgspec
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.naming import secrets_named_in
from tor_desktop.rules.lands.records import Lore, called
from tor_desktop.rules.lands.secret_names import reveal
from tor_desktop.rules.names import find, numbered, require_unused
from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.play.onset import AddFoes, Host
from tor_desktop.rules.play.prepared_names import with_heroes_as
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import Scene, scenes_under_way
from tor_desktop.rules.record import Name, swapped
from tor_desktop.rules.state import Prepared
from tor_desktop.rules.words import capitalised, shortened

Beginning = TypeVar("Beginning", bound=Action)
# Of a title that is made from the scene's name. It leaves room for a number.
_LONGEST_TITLE = 110


class Preparing(Protocol):
    """An action with all the fields of the one that begins its scene, and these."""

    @property
    def title(self) -> str: ...

    @property
    def notes(self) -> str: ...

    @property
    def replaces(self) -> str | None: ...

    def steps(self) -> list[Action]:
        """The actions that begin it."""


def joining(host: Host) -> list[Action]:
    return [AddFoes(adversary=each.adversary, count=each.count) for each in host if each.adversary]


def as_the_beginning(preparing: Action, kind: type[Beginning]) -> Beginning:
    return kind(**{field: getattr(preparing, field) for field in kind.__struct_fields__})


def _foreseen(game: SharedGame, kind: type[Scene], steps: list[Action]) -> Scene:
    """The scene as it would begin on some other evening. Raises what would be wrong with it even then."""
    state = game.state
    company = replace(game.company, play=replace(game.company.play, **{kind.kind: None}))
    places = {key: replace(each, secret=False) for key, each in state.places.items()}
    people = {key: replace(each, secret=False) for key, each in state.people.items()}
    trial = game.with_state(replace(state, company=company, phases={}, places=places, people=people))
    for step in steps:
        trial.run(step)
    return kind.need(trial)


def _for_whoever_is_there(game: SharedGame, order: Any) -> Any:
    """To name every hero is to name none, so that one who joins later takes part too."""
    named = getattr(order, "heroes", None)
    is_everyone = named and {game.hero(each).id for each in named} == {hero.id for hero in game.heroes}
    return replace(order, heroes=None) if is_everyone else order


def prepare(game: SharedGame, kind: type[Scene], order: Preparing) -> None:
    kept = game.company.prepared
    old = find(order.replaces, kept, "prepared scene") if order.replaces else None
    others = swapped(kept, old)
    scene = _foreseen(game, kind, order.steps())
    title = order.title or numbered(shortened(scene.name or capitalised(kind.noun), _LONGEST_TITLE), others)
    require_unused(title, others, "prepared scene")
    stored = replace(_for_whoever_is_there(game, order), replaces=None, dice=(), ticket="")
    foes = scene.foes.values() if isinstance(scene, Fight) else ()
    new = Prepared(
        name=title,
        kind=kind.kind,
        order=msgspec.json.encode(stored).decode(),
        audience=scene.audience,
        destination=scene.destination,
        adversaries=tuple(dict.fromkeys(foe.kind.name for foe in foes)),
    )
    # By their ids, so that a hero can be renamed.
    new = with_heroes_as(new, lambda name: game.hero(name).id)
    game.change_company(prepared=swapped(kept, old, new) if old else (*kept, new))
    game.say(f"The {kind.noun} “{title}” was {'changed' if old else 'prepared'}, in secret.", secret=True)


def order_of(prepared: Prepared, kinds: Mapping[str, type[Preparing]]) -> Preparing:
    return msgspec.json.decode(prepared.order, type=kinds[prepared.kind])


def secrets_of_its_foes(game: SharedGame, prepared: Prepared) -> list[Lore]:
    fighting = cast(FightGame, game)
    kinds = (kind for kind in bestiary(fighting) if kind.name in prepared.adversaries)
    return secrets_named_in(game.state, *(name for kind in kinds for name in kind.names_shown(fighting.tables)))


def secrets_met_in(game: SharedGame, prepared: Prepared) -> Iterator[Lore]:
    """The secret person whom it meets, and the place that it leads to."""
    for entry in (called(prepared.audience, game.state.people), called(prepared.destination, game.state.places)):
        if entry and entry.secret:
            yield entry


class BeginningPrepared(TableAction):
    title: Name

    # The action that prepares each kind of scene.
    kinds: ClassVar[Mapping[str, type[Preparing]]]

    def begin(self, game: SharedGame) -> None:
        prepared = find(self.title, game.company.prepared, "prepared scene")
        order = order_of(prepared, self.kinds)
        game.change_company(prepared=swapped(game.company.prepared, prepared))
        for step in order.steps():
            game.resume(step)
        for entry in list(secrets_met_in(game, prepared)):
            reveal(game, entry)
        if order.notes:
            scene = next(each for each in scenes_under_way(game) if each.kind == prepared.kind)
            scene.change(game, loremaster_notes=order.notes)
            game.say(f"Your notes: {order.notes}", secret=True)


class DropPrepared(Action, tag="drop-prepared"):
    """Throw away a scene that was prepared, by its `title`."""

    title: Name

    def apply(self, game: SharedGame) -> None:
        old = find(self.title, game.company.prepared, "prepared scene")
        game.change_company(prepared=swapped(game.company.prepared, old))
        game.say(f"The prepared {old.kind} “{old.name}” was thrown away.", secret=True)
