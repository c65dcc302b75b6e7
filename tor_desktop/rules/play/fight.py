"""The state of a fight. A combatant's key is a hero's id or a foe's name.

Both editions store this one shape. Shared code never reads a field that is marked as one edition's.
"""

from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from tor_desktop.rules.game import Game
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.adversaries import Adversary
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.record import Record
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer

FightGame = Game[Adventurer, Any, Any]
Side = Literal["company", "foes"]
SURPRISED = "Surprised"
WEARY = "Weary"
STAGGERED = "Loses the next action"
# How a foe that has fled or yielded is `out`.
GONE = "gone"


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
    # How it left the fight, if it has.
    out: str = ""

    def amount(self, effect: str) -> int:
        return self.effects[effect].amount if effect in self.effects else 0

    def about(self, effect: str) -> str:
        return self.effects[effect].about if effect in self.effects else ""


class Fighter(Combatant):
    stance: str
    engaged: tuple[str, ...] = ()
    # How many stood in front when an overrule let the hero into the rear.
    ruled_screen: int | None = None
    hurt: bool = False
    # The first edition's.
    role: str = ""
    # The second edition's.
    mount: str = ""
    saddle: Literal["", "riding", "dismounted", "bolted", "wounded"] = ""


class Foe(Combatant):
    name: str
    kind: Adversary
    endurance: int
    hate: int
    wounds: int = 0


class Blow(Record):
    """A hit that waits for a choice or, once it has `landed`, for a Protection roll."""

    attacker: str
    target: str
    weapon: str
    damage: int
    injury: int
    # The worth of its Feat die, and the least that pierces.
    number: int
    edge: int
    icons: int = 0
    ranged: bool = False
    landed: bool = False
    # The second edition's.
    at_mount: bool = False
    was_weary: bool = False

    @property
    def pierces(self) -> bool:
        return self.number >= self.edge and self.injury > 0


class Fight(Scene):
    fighters: dict[str, Fighter]
    foes: dict[str, Foe] = {}
    # Round 0 is the onset, with its volleys.
    round: int = 0
    volleys: int = 1
    # The side that is ambushed, and each hero's degree of success at it so far.
    ambushed: Side | None = None
    alertness: dict[str, int] = {}
    # Heroes who lay unconscious at the onset, and so make no roll for it.
    senseless: tuple[str, ...] = ()
    surprised: Side | None = None
    first: Side | None = "company"
    blows: tuple[Blow, ...] = ()
    # The first edition's.
    defending: Side | None = None
    # The second edition's.
    ground: str = ""
    wheels: int = 0

    only_on_adventures: ClassVar[bool] = True

    def who(self, key: str) -> Combatant:
        return self.fighters.get(key) or self.foes[key]

    @property
    def enemies(self) -> list[Foe]:
        return [foe for foe in self.foes.values() if not foe.out]

    def engaging(self, hero: str) -> list[Foe]:
        return [foe for foe in self.enemies if foe.name in self.fighters[hero].engaged]

    def facing(self, foe: str) -> list[str]:
        return [key for key, fighter in self.fighters.items() if foe in fighter.engaged and not fighter.out]


def name_of(game: FightGame, key: str) -> str:
    return game.hero(key).name if key in Fight.need(game).fighters else key


def is_down(game: FightGame, hero: Adventurer) -> bool:
    return hero.status != "active" or not hero.endurance or bool(Fight.need(game).fighters[hero.id].out)


def heroes_fighting(game: FightGame) -> list[Any]:
    """The heroes who can still fight."""
    return [hero for hero in map(game.hero, Fight.need(game).fighters) if not is_down(game, hero)]


def fighter_of(game: FightGame, hero: Adventurer) -> Fighter:
    fighter = Fight.need(game).fighters.get(hero.id)
    return fighter or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no part in the fight.")


def foe_named(game: FightGame, name: str) -> Foe:
    foes = Fight.need(game).foes
    foe = foes[find_key(name, foes, "foe")]
    if foe.out:
        game.impossible(Kind.NOT_ALLOWED, f"{foe.name} is {foe.out}.")
    return foe


def update(game: FightGame, key: str, **fields: Any) -> None:
    fight = Fight.need(game)
    side = "fighters" if key in fight.fighters else "foes"
    Fight.change(game, **{side: getattr(fight, side) | {key: replace(fight.who(key), **fields)}})


def affect(game: FightGame, key: str, name: str, amount: int = 0, rounds: int | None = None, **more: Any) -> None:
    """`rounds` are those after this one."""
    fight = Fight.need(game)
    effect = Effect(amount=amount, until=None if rounds is None else fight.round + rounds, **more)
    update(game, key, effects=fight.who(key).effects | {name: effect})


def relieve(game: FightGame, key: str, *names: str) -> None:
    update(game, key, effects={k: each for k, each in Fight.need(game).who(key).effects.items() if k not in names})


def spend_turn(game: FightGame, key: str) -> None:
    update(game, key, acted=Fight.need(game).who(key).acted + 1)
