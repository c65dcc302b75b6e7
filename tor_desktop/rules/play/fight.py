"""The state of a fight, which each edition extends. A combatant's key is a hero's id or a foe's name."""

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, cast

from msgspec.structs import replace
from typing_extensions import TypeVar

from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.game import BaseGame, Game
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.adversaries import Adversary, PlayCompany, PlayTables
from tor_desktop.rules.play.records import Beat, Blow, Latest, Throw, beats_of
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.record import Record, Veilable
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer, Company, Hero
from tor_desktop.rules.terms import Term
from tor_desktop.rules.words import listed

if TYPE_CHECKING:
    from tor_desktop.rules.play.turns import Tactics

FightGame = Game[Adventurer, PlayCompany, PlayTables]
Side = Literal["company", "foes"]
Called = Literal["ambush", "advantage", "dread"]
# How much the program settles by itself: hits that leave no choice; a foe's Protection too; or all the foes' turn.
Pressing = Literal["", "hits", "rolls", "turn"]
_LONGEST_LOG = 60


class SharedEffect(Term):
    """What can lie on a combatant in both editions."""

    SURPRISED = "surprised", "Surprised"
    WEARY = "weary", "Weary"
    LOSES_THE_NEXT_ACTION = "loses-the-next-action", "Loses the next action"
    KNOCKED_BACK = "knocked-back", "Knocked back"
    ANOTHER_ATTACK = "another-attack", "Another attack"
    BOTH_HANDS = "both-hands", "No hand for the shield"
    PASSED = "passed", "Passes"
    # Its amount is the Shadow that is still to be tested against.
    DREAD = "dread", "Dread to face"
    FRENZIED = "frenzied", "Frenzied"


class Out(Term):
    """How a combatant left the fight."""

    NOT_YET = "", ""
    SLAIN = "slain", "slain"
    DOWN = "down", "down"
    # A foe that has fled or yielded.
    GONE = "gone", "gone"
    ESCAPED = "escaped", "escaped"

    def __bool__(self) -> bool:
        return self is not Out.NOT_YET


class Effect(Record):
    """It lasts `until` the end of that round, or else until it is used. One that `holds` fixes the stance."""

    amount: int = 0
    until: int | None = None
    about: str = ""
    thing: str = ""
    holds: bool = False


class Combatant(Record):
    # Actions taken in this round.
    acted: int = 0
    effects: dict[str, Effect] = {}
    out: Out = Out.NOT_YET

    def has(self, *kinds: Term) -> bool:
        """Whether any of these lies on them."""
        return any(kind.value in self.effects for kind in kinds)

    def effect(self, kind: Term) -> Effect | None:
        return self.effects.get(kind.value)

    def amount(self, kind: Term) -> int:
        return (self.effect(kind) or Effect()).amount

    def about(self, kind: Term) -> str:
        return (self.effect(kind) or Effect()).about


class Fighter(Combatant):
    """A hero in a fight."""

    stance: str
    engaged: tuple[str, ...] = ()
    # The foes that they faced as the last round ended.
    engaged_before: tuple[str, ...] = ()
    # How many stood in front when an overrule let the hero into the rear.
    ruled_screen: int | None = None
    hurt: bool = False
    # The heaviest loss that they have taken without being asked about knockback, while they can still choose it.
    struck: int = 0


class Foe(Combatant, Veilable):
    name: str
    kind: Adversary
    # The defaults are for the foe as players know it.
    endurance: int = 1
    hate: int = 0
    wounds: int = 0
    # It keeps out of close combat, and shoots if it can.
    stands_off: bool = False
    # The ids of fell abilities that are paid for, and wait for their moment.
    readied: tuple[str, ...] = ()

    def veiled(self) -> Self:
        """Weariness would tell that it has no Hate left."""
        return replace(
            self, effects={key: each for key, each in self.effects.items() if key != SharedEffect.WEARY.value}
        )


class RollCall(Record):
    """A roll that the whole company is making. It holds the heroes who are still to make it, with any typed dice."""

    what: Called
    rolls: dict[str, TypedRoll | None]
    hope: tuple[str, ...] = ()
    skill: str | None = None


FighterT = TypeVar("FighterT", bound=Fighter, default=Fighter, covariant=True)
FoeT = TypeVar("FoeT", bound=Foe, default=Foe, covariant=True)
BlowT = TypeVar("BlowT", bound=Blow, default=Blow, covariant=True)


class Fight(Scene, Generic[FighterT, FoeT, BlowT]):
    fighters: dict[str, FighterT]
    foes: dict[str, FoeT] = {}
    # Round 0 is the onset, with its volleys.
    round: int = 0
    volleys: int = 1
    # The side that is ambushed, and each hero's degree of success at it so far.
    ambushed: Side | None = None
    alertness: dict[str, int] = {}
    # Heroes who lay unconscious at the onset, and so make no roll for it.
    senseless: tuple[str, ...] = ()
    # Of the sentences that are said while the company is still unaware of an ambush.
    ambush_topic: str = ""
    surprised: Side | None = None
    first: Side | None = "company"
    blows: tuple[BlowT, ...] = ()
    pressing: Pressing = ""
    roll_call: RollCall | None = None
    # What has happened in this round, and how many of its last lines came of the latest action.
    log: tuple[Beat, ...] = ()
    fresh: int = 0
    # The blows that have landed in it.
    hits: tuple[BlowT, ...] = ()

    kind = "fight"
    noun = "fight"
    only_on_adventures = True
    # The edition's own.
    foe_type: ClassVar[type[Foe]]
    own_effects: ClassVar[type[Term]]

    def headline(self, game: BaseGame) -> str:
        if self.name or not self.foes:
            return super().headline(game)
        return f"Fight with {self.foes_in_words()}"

    @property
    def unready(self) -> list[str]:
        """The heroes who have still to roll for the ambush."""
        if not self.ambushed:
            return []
        excused = (*self.alertness, *self.senseless)
        return [key for key, fighter in self.fighters.items() if key not in excused and not fighter.out]

    def is_secret(self) -> bool:
        """Players do not see the foes who ambush them until every hero has rolled."""
        return self.ambushed == "company" and bool(self.unready)

    def topic(self) -> str:
        return self.ambush_topic

    def veiled(self) -> Self:
        if not self.is_secret():
            return self
        fighters = {key: replace(fighter, engaged=(), effects={}) for key, fighter in self.fighters.items()}
        return replace(self, name="", fighters=fighters, foes={}, blows=())

    def with_log_of(self, latest: Latest) -> Self:
        beats = beats_of(latest)
        return replace(self, log=(*self.log, *beats)[-_LONGEST_LOG:], fresh=len(beats)) if beats else self

    @property
    def fresh_log(self) -> tuple[Beat, ...]:
        """The lines that came of the latest action."""
        return self.log[len(self.earlier_log) :]

    @property
    def earlier_log(self) -> tuple[Beat, ...]:
        return self.log[: max(0, len(self.log) - self.fresh)]

    def attacks_allowed(self, foe: Foe) -> int:
        """In this round, or in the volleys."""
        return foe.kind.might if self.round else self.volleys

    def tactics(self) -> "Tactics":
        """The edition's side of taking turns."""
        raise NotImplementedError

    def foes_in_words(self) -> str:
        kinds = Counter(foe.kind.name for foe in self.foes.values())
        return listed(name if count == 1 else f"{name} × {count}" for name, count in kinds.items())

    def foes_names(self, game: BaseGame) -> set[str]:
        tables = cast(PlayTables, game.tables)
        return {name for foe in self.foes.values() for name in foe.kind.names_shown(tables)}

    def includes(self, hero: str) -> bool:
        return hero in self.fighters

    def who(self, key: str) -> Combatant:
        return self.fighters.get(key) or self.foes[key]

    @property
    def enemies(self) -> list[FoeT]:
        """The foes that are still in the fight."""
        return [foe for foe in self.foes.values() if not foe.out]

    def engaging(self, hero: str) -> list[FoeT]:
        return [foe for foe in self.enemies if foe.name in self.fighters[hero].engaged]

    def facing(self, foe: str) -> list[str]:
        return [key for key, fighter in self.fighters.items() if foe in fighter.engaged and not fighter.out]

    def effects_on(self, key: str) -> list[Term]:
        known = {effect.value: effect for effect in (*SharedEffect, *self.own_effects)}
        return [known[effect] for effect in self.who(key).effects]

    def bar_to_stance(self, hero: str, stance: str, rules: Any) -> str:
        """Says what keeps a hero from a stance, by the edition's own `rules` of combat, if anything does."""
        return ""

    @classmethod
    def fighter_of(cls, game: BaseGame, hero: Hero) -> FighterT:
        fighter = cls.need(game).fighters.get(hero.id)
        return fighter or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no part in the fight.")

    @classmethod
    def require_part(cls, game: BaseGame, hero: Hero) -> None:
        """Refuses a hero who has no part in the fight."""
        cls.fighter_of(game, hero)

    @classmethod
    def foe_named(cls, game: BaseGame, name: str) -> FoeT:
        """One that is still in the fight."""
        foes = cls.need(game).foes
        foe = foes[find_key(name, foes, "foe")]
        if foe.out:
            game.impossible(Kind.NOT_ALLOWED, f"{foe.name} is {foe.out.label}.")
        return foe

    @classmethod
    def next_blow(cls, game: BaseGame, *, landed: bool, on_hero: bool | None = None) -> BlowT:
        """The blow that is first in line, which must be of this sort."""
        fight = cls.need(game)
        blow = next(iter(fight.blows), None)
        if not blow or blow.landed != landed or on_hero not in (None, blow.target in fight.fighters):
            game.impossible(Kind.WRONG_TIME, f"No {'piercing blow' if landed else 'hit'} is waiting for that.")
        return blow

    @classmethod
    def piercing_blow_on(cls, game: BaseGame, hero: Hero) -> BlowT:
        blow = cls.next_blow(game, landed=True, on_hero=True)
        if blow.target != hero.id:
            game.impossible(Kind.NOT_ALLOWED, f"The blow fell on {game.hero(blow.target).name}.")
        return blow

    @classmethod
    def pierced_foe(cls, game: BaseGame) -> FoeT:
        return cls.need(game).foes[cls.next_blow(game, landed=True, on_hero=False).target]

    @classmethod
    def change_fighter(cls, game: BaseGame, key: str, **fields: Any) -> None:
        fighters = cls.need(game).fighters
        cls.change(game, fighters=fighters | {key: replace(fighters[key], **fields)})

    @classmethod
    def change_foe(cls, game: BaseGame, key: str, **fields: Any) -> None:
        foes = cls.need(game).foes
        cls.change(game, foes=foes | {key: replace(foes[key], **fields)})


def name_of(game: FightGame, key: str) -> str:
    return game.hero(key).name if key in Fight.need(game).fighters else key


def is_down(game: BaseGame, hero: Adventurer) -> bool:
    return hero.status != "active" or not hero.endurance or bool(Fight.need(game).fighters[hero.id].out)


AdventurerT = TypeVar("AdventurerT", bound=Adventurer)


def heroes_fighting(game: Game[AdventurerT, Company, PlayTables]) -> list[AdventurerT]:
    """The heroes who can still fight."""
    return [hero for hero in map(game.hero, Fight.need(game).fighters) if not is_down(game, hero)]


def change_combatant(game: BaseGame, key: str, **fields: Any) -> None:
    """Changes what heroes and foes have alike."""
    if key in Fight.need(game).fighters:
        Fight.change_fighter(game, key, **fields)
    else:
        Fight.change_foe(game, key, **fields)


def affect(
    game: BaseGame,
    key: str,
    kind: Term,
    amount: int = 0,
    rounds: int | None = None,
    *,
    about: str = "",
    thing: str = "",
    holds: bool = False,
) -> None:
    """Lays an effect on a combatant. `rounds` are those after this one."""
    fight = Fight.need(game)
    until = None if rounds is None else fight.round + rounds
    effect = Effect(amount=amount, until=until, about=about, thing=thing, holds=holds)
    change_combatant(game, key, effects=fight.who(key).effects | {kind.value: effect})


def relieve(game: BaseGame, key: str, *kinds: Term) -> None:
    effects = Fight.need(game).who(key).effects
    over = {kind.value for kind in kinds}
    change_combatant(game, key, effects={kind: effect for kind, effect in effects.items() if kind not in over})


def spend_turn(game: BaseGame, key: str) -> None:
    change_combatant(game, key, acted=Fight.need(game).who(key).acted + 1)
    relieve(game, key, SharedEffect.ANOTHER_ATTACK, SharedEffect.PASSED)
    if key in Fight.need(game).fighters:
        Fight.change_fighter(game, key, struck=0)


def stop_pressing(game: BaseGame) -> None:
    """Nothing more is settled by itself, until the Loremaster clicks again."""
    Fight.change(game, pressing="")


def press_after(game: BaseGame, throw: Throw) -> None:
    """Whoever rolls real dice for an attack will want to roll them for what follows."""
    if Fight.need(game).pressing != "turn":
        Fight.change(game, pressing="hits" if throw.typed else "rolls")
