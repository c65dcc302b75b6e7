"""How a fight begins: who takes part, any ambush, and the foes who join it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.names import find, numbered
from tor_desktop.rules.play.adversaries import Adversary
from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import (
    Fight,
    FighterT,
    FightGame,
    SharedEffect,
    Side,
    affect,
)
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.rolling import names_of
from tor_desktop.rules.record import Label, Name, Names, Record
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed

MOST_FOES = 40
HowMany = Annotated[int, Meta(ge=1, le=MOST_FOES)]


class Onset(TableAction):
    name: Label = ""
    heroes: Names | None = None
    ambushed: Side | None = None
    # The ambush needs no rolls.
    complete: bool = False
    volleys: Annotated[int, Meta(ge=0, le=9)] = 1

    uses_up_options = True

    def fighters(self, game: FightGame, kind: type[FighterT]) -> dict[str, FighterT]:
        """The heroes who take part, each in the usual stance."""
        heroes = game.chosen_heroes(None, self.heroes)
        return {hero.id: kind(stance=game.tables.combat.usual_stance) for hero in heroes}

    def muster(self, game: FightGame, fight: Fight) -> None:
        """Begins the edition's `fight`, with what the onset says of it."""
        if self.complete and not self.ambushed:
            raise Refusal("Say which side is ambushed.")
        heroes = list(fight.fighters)
        fight = replace(
            fight,
            name=self.name,
            volleys=self.volleys,
            senseless=tuple(key for key in heroes if not game.hero(key).endurance),
            ambushed=None if self.complete else self.ambushed,
            ambush_topic=f"ambush:{game.new_id()}" if self.ambushed == "company" else "",
        )
        ambush = {"company": "; they are ambushed", "foes": "; they lie in ambush", None: ""}[self.ambushed]
        fight.begin(game, f"{names_of(game, heroes)}{ambush}")
        if self.complete and self.ambushed:
            surprise(game, self.ambushed)
        if self.complete and self.ambushed == "company":
            for key in heroes:
                affect(game, key, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)


def surprise(game: FightGame, side: Side) -> None:
    fight = Fight.change(game, surprised=side)
    if side == "foes":
        for key in fight.foes:
            affect(game, key, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
    game.say("The foes are surprised." if side == "foes" else "The company is surprised.")


def ambush_skill(game: FightGame, hero: Adventurer) -> str:
    """The usual one, for a hero who has that roll to make."""
    fight = Fight.need(game)
    rules = game.tables.combat
    if hero.id not in fight.unready:
        game.impossible(Kind.WRONG_TIME, f"{hero.name} has no roll to make for an ambush.")
    return rules.watching_skill if fight.ambushed == "company" else rules.stalking_skill


class Foes(Record):
    """So many of one kind. With no `adversary` it is a blank line of the form."""

    adversary: Label = ""
    count: HowMany = 1


Host = Annotated[tuple[Foes, ...], Meta(max_length=MOST_FOES)]


def _bring_in(game: FightGame, kind: Adversary) -> str:
    """Returns the new foe's name."""
    fight = Fight.need(game)
    name = numbered(kind.name, fight.foes.values())
    is_an_archer = bool(kind.attacks) and kind.attacks[0].ranged
    foe = fight.foe_type(name=name, kind=kind, endurance=kind.endurance, hate=kind.hate, stands_off=is_an_archer)
    Fight.change(game, foes=fight.foes | {name: foe})
    if fight.surprised == "foes" and not fight.round:
        affect(game, name, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
    return name


class AddFoes(TableAction, tag="add-foes"):
    """Bring so many of an `adversary` into the fight, and any `more` of other kinds."""

    adversary: Name
    count: HowMany = 1
    more: Host = ()

    def apply(self, game: FightGame) -> None:
        kinds: list[Adversary] = []
        for foes in (Foes(adversary=self.adversary, count=self.count), *self.more):
            if foes.adversary:
                kinds += [find(foes.adversary, bestiary(game), "adversary")] * foes.count
        if len(Fight.need(game).foes) + len(kinds) > MOST_FOES:
            raise Refusal(f"A fight holds at most {MOST_FOES} foes.")
        names = [_bring_in(game, kind) for kind in kinds]
        game.say(f"{listed(names)} joined the fight.")
