"""A scene is a record in the company's Play, under its `kind`, from the action that begins it until its end.

One of each kind can be open, so that a fight may interrupt a journey.
"""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.lands.naming import secrets_within, topics_within
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import open_phase, phases_begun
from tor_desktop.rules.play.records import Play
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import Label, Named, Names, Record, Remark, Veilable
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import capitalised, listed

# The kind of a sentence that says what players are not shown.
_WARNING = "kept-from-players"


class Occasion(Record):
    """When and where something was played."""

    year: int
    phases_begun: int
    place: Label

    @classmethod
    def now(cls, game: BaseGame) -> Self:
        return cls(year=game.company.year, phases_begun=phases_begun(game), place=game.company.place)


class Scene(Veilable):
    name: Label = ""
    # The circumstances that hold throughout it.
    surroundings: Names = ()
    # By name: the person who is met in it, and the place that it leads to.
    audience: Label = ""
    destination: Label = ""
    # From when it was prepared.
    loremaster_notes: Remark = ""
    # Of a council or an encounter, which may be left open and ended long afterwards.
    last_played: Occasion | None = None

    # The field of Play that holds it, and what a sentence calls it.
    kind: ClassVar[str]
    noun: ClassVar[str]
    only_on_adventures: ClassVar[bool] = False

    @classmethod
    def of(cls, game: BaseGame) -> Self | None:
        return getattr(game.company.play, cls.kind)  # type: ignore[no-any-return]

    @classmethod
    def need(cls, game: BaseGame) -> Self:
        return cls.of(game) or game.impossible(Kind.WRONG_TIME, f"No {cls.noun} is under way.")

    @classmethod
    def change(cls, game: BaseGame, **fields: object) -> Self:
        scene = replace(cls.need(game), **fields)
        game.change_play(**{cls.kind: scene})
        return scene

    @classmethod
    def play_on(cls, game: BaseGame) -> Self:
        return cls.change(game, last_played=Occasion.now(game))

    def veiled(self) -> Self:
        return self

    @property
    def title(self) -> str:
        return f"The {self.noun}" + (f" “{self.name}”" if self.name else "")

    def headline(self, game: BaseGame) -> str:
        """What the story calls it."""
        if self.audience:
            return f"{capitalised(self.noun)} with {self.audience}"
        return self.name or capitalised(self.noun)

    def _heading(self, game: BaseGame, verdict: str) -> str:
        return f"{self.headline(game)}: {verdict}"

    def topics(self, game: BaseGame) -> tuple[str, ...]:
        own = lore_topics(self.name, self.audience, self.destination)
        named = (topic for text in self._own_words().values() for topic in topics_within(game.state, text))
        return tuple(dict.fromkeys((*own, *named)))

    def _own_words(self) -> dict[str, str]:
        """What the Loremaster has typed of it that players would read."""
        return {key: getattr(self, key, "") for key in ("name", "goal")}

    def kept_from_players(self, game: BaseGame) -> str:
        """Tells the Loremaster what of it names a secret, if anything does."""
        words = self._own_words()
        parts = listed(key for key, text in words.items() if secrets_within(game.state, text))
        secrets = listed(secrets_within(game.state, *words.values()))
        return parts and f"Players are not shown the {self.noun}'s {parts}, to keep {secrets} a secret."

    def includes(self, hero: str) -> bool:
        """One that names no heroes has them all."""
        return True

    def foes_names(self, game: BaseGame) -> set[str]:
        """Those of its adversaries, their attacks and their abilities, which players read."""
        return set()

    def counts_days(self) -> bool:
        return False

    def begin(self, game: BaseGame, terms: str) -> None:
        if under_way := self.of(game):
            game.impossible(Kind.PENDING, f"{under_way.title} is under way; end it first.")
        if self.only_on_adventures:
            game.require(not open_phase(game), Kind.WRONG_TIME, f"A {game.tables.phases.name} has no {self.noun}s.")
        game.change_play(**{self.kind: self})
        end_period(game, self.kind)
        # The story knows a beginning by its kind, whichever action brought it about.
        game.say(
            f"{self.title} began: {terms}.",
            kind=f"begin-{self.kind}",
            topics=self.topics(game),
            headline=self._heading(game, "under way"),
        )
        # A secret that it meets or leads to is about to be revealed, or else refused.
        unmet = replace(self, name="") if self.name in (self.audience, self.destination) else self
        if warning := unmet.kept_from_players(game):
            game.say(warning, secret=True, kind=_WARNING)

    def end(self, game: BaseGame, outcome: str, verdict: str, tale: str = "") -> None:
        """`outcome` goes on with the sentence that says so. The story has the `verdict` in its heading."""
        # The roll would go on in a scene that is no longer there.
        if unsettled := game.company.play.unsettled():
            game.impossible(Kind.PENDING, f"{unsettled} Settle it, and then end the {self.noun}.")
        game.change_play(**{self.kind: None})
        end_period(game, self.kind)
        game.say(
            f"{self.title} ended{outcome}.",
            secret=self.is_secret(),
            topics=self.topics(game),
            headline=self._heading(game, verdict),
            tale=tale,
        )

    def correct(self, game: BaseGame, **figures: int | None) -> None:
        new = {key: value for key, value in figures.items() if value not in (None, getattr(self, key))}
        if new:
            self.change(game, **new, last_played=self.last_played and Occasion.now(game))
            changes = listed(f"{key} {getattr(self, key)} → {value}" for key, value in new.items())
            game.say(f"{self.title}: {changes}.", topics=self.topics(game))


class FeatRow(Named):
    """A row of a table that is rolled on."""

    faces: tuple[int, ...] = ()


Row = TypeVar("Row", bound=FeatRow)


def row_for(table: Mapping[str, Row], face: int) -> str:
    for key, row in table.items():
        if face in row.faces:
            return key
    raise Refusal(f"The campaign's own rule data is wrong: a table has no row for {face}.")


def keys_of(typed: Iterable[str], table: Mapping[str, Named], what: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_key(each, table, what) for each in typed))


def added(counts: Mapping[str, int], key: str, amount: int) -> dict[str, int]:
    return {**counts, key: max(0, counts.get(key, 0) + amount)}


def require_no_waiting_roll(game: BaseGame) -> None:
    """It cannot be overruled, since the roll would go on in a game that has changed under it."""
    if unsettled := game.company.play.unsettled():
        game.impossible(Kind.PENDING, unsettled)


def require_among(game: BaseGame, hero: Hero, heroes: Iterable[str], scene: str) -> None:
    if hero.id not in heroes:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no part in the {scene}.")


def scenes_in(play: Play) -> list[Scene]:
    stored = (getattr(play, field) for field in play.__struct_fields__)
    return [scene for scene in stored if isinstance(scene, Scene)]


def scenes_under_way(game: BaseGame) -> list[Scene]:
    return scenes_in(game.company.play)


def innermost_scene(game: BaseGame, hero: Hero | None = None) -> Scene | None:
    """Of all, or of those that the hero is in. A fight interrupts any other, and any other interrupts a journey."""
    order = {"fight": 0, "journey": 2}
    scenes = (scene for scene in scenes_under_way(game) if hero is None or scene.includes(hero.id))
    return min(scenes, key=lambda scene: order.get(scene.kind, 1), default=None)


def is_beside(game: BaseGame, hero: Hero, other: Hero) -> bool:
    """Whether the other is in the hero's scene. Those who are in none are together."""
    if scene := innermost_scene(game, hero):
        return scene.includes(other.id)
    return innermost_scene(game, other) is None


def describe_scenes(game: BaseGame) -> dict[str, Any]:
    """Those under way, with heroes' names in place of their ids."""
    names = {key: hero.name for key, hero in game.state.heroes.items()}

    def named(value: Any) -> Any:
        if isinstance(value, dict):
            return {named(key): named(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return list(map(named, value))
        return names.get(value, value) if isinstance(value, str) else value

    return {scene.kind: named(to_builtins(scene)) for scene in scenes_under_way(game)}
