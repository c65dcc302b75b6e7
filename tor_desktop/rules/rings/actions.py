"""Rings gather Gleams until they activate."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.dice import SUCCESS_SIDES
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import find, require_unused
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.play.records import Afterwards, Ring, RingPattern, TableAction, Toll, Trigger
from tor_desktop.rules.play.rolling import Pip, faces_of, success_die
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.record import Name, Names, Remark, swapped
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.tables import RingRules, SharedTables
from tor_desktop.rules.words import because, counted

MODULE = "rings"
Growth = Annotated[int, Meta(ge=1, le=SUCCESS_SIDES)]
Gleams = Annotated[int, Meta(ge=0, le=SUCCESS_SIDES - 1)]


def ring_rules(game: BaseGame) -> RingRules:
    """Only a campaign that uses the module is asked for them."""
    assert game.tables.rings
    return game.tables.rings


def put_ring(game: BaseGame, old: Ring, *new: Ring) -> None:
    game.change_play(rings=swapped(game.company.play.rings, old, *new))


def tell_of_a_ring(game: BaseGame, text: str) -> None:
    """Players learn only what a Ring does to their sheets."""
    game.say(text, secret=True)


class RingAction(TableAction):
    ring: Name

    module = MODULE

    def chosen(self, game: BaseGame) -> Ring:
        rings: tuple[Ring, ...] = game.company.play.rings
        return find(self.ring, rings, "Ring")


class AddRing(TableAction, tag="add-ring"):
    """Bring in a Ring, or describe anew the one that it `replaces`. It gains `growth` Gleams each time.

    It can be `set_off_by` each night, travel-day or failed-roll (of some `skills`), and take a `toll` of every hero.
    """

    name: Name
    after: Afterwards = "reset"
    trigger: Remark = ""
    effect: Remark = ""
    resonance: Remark = ""
    growth: Growth = 1
    set_off_by: Trigger | None = None
    skills: Names = ()
    toll: Toll = Toll()
    gleams: Gleams | None = None
    replaces: Name | None = None

    module = MODULE

    def apply(self, game: BaseGame) -> None:
        rings = game.company.play.rings
        old = find(self.replaces, rings, "Ring") if self.replaces else None
        require_unused(self.name, swapped(rings, old), "Ring")
        described = {key: getattr(self, key) for key in RingPattern.__struct_fields__}
        if isinstance(game.tables, SharedTables):
            described["skills"] = keys_of(self.skills, game.tables.abilities, "skill")
        elif self.set_off_by or self.skills or self.toll != Toll():
            raise Refusal("In this rule set a Ring is triggered by hand, and takes no toll.")
        ring = replace(old or Ring(name=self.name), **described)
        ring = ring if self.gleams is None else replace(ring, gleams=self.gleams)
        game.change_play(rings=swapped(rings, old, ring) if old else (*rings, ring))
        what = "was changed" if old else "came into play"
        tell_of_a_ring(game, f"The Ring “{ring.name}” {what}: {counted(ring.gleams, 'Gleam')}.")


class RemoveRing(RingAction, tag="remove-ring"):
    """Take a Ring out of play."""

    def apply(self, game: BaseGame) -> None:
        ring = self.chosen(game)
        put_ring(game, ring)
        tell_of_a_ring(game, f"The Ring “{ring.name}” left play.")


class AddGleam(RingAction, tag="add-gleam"):
    """A Ring is triggered: it gains its growth in Gleams, or `amount`, with a d6 (`roll`) for each until it wakes."""

    amount: Growth | None = None
    roll: Annotated[tuple[Pip, ...], Meta(max_length=SUCCESS_SIDES)] = ()

    loremasters_fields = ("roll",)

    def apply(self, game: BaseGame) -> None:
        ring = self.chosen(game)
        full = ring_rules(game).most_gleams
        amount = self.amount or ring.growth
        if len(self.roll) > amount:
            raise Refusal(f"“{ring.name}” gains {counted(amount, 'Gleam')}, with one die each, not {len(self.roll)}.")
        if ring.delayed:
            put_ring(game, ring, replace(ring, delayed=False))
            tell_of_a_ring(game, f"The Fellowship held back {counted(amount, 'Gleam')} from “{ring.name}”.")
            return
        typed_dice = iter(self.roll)
        for _ in range(amount):
            ring = self.chosen(game)
            gleams = ring.gleams + 1
            rolled = 0
            told = ""
            if gleams < full or ring.after == "persist":
                what = f"Whether “{ring.name}” wakes at {counted(gleams, 'Gleam')}"
                if not (throw := success_die(game, what, next(typed_dice, None), secret=True)):
                    return
                rolled = throw.total
                told = f" (the die: {faces_of(throw)})"
            if gleams >= full or rolled <= gleams:
                _activate(game, ring, f"“{ring.name}” activated at {counted(gleams, 'Gleam')}{told}", gleams - rolled)
                return
            put_ring(game, ring, replace(ring, gleams=gleams))
            tell_of_a_ring(game, f"“{ring.name}” has {counted(gleams, 'Gleam')}, and sleeps{told}.")


def _activate(game: BaseGame, ring: Ring, how: str, remaining: int) -> None:
    woken = replace(ring, gleams=max(0, remaining) if ring.after == "persist" else 0, activations=ring.activations + 1)
    put_ring(game, ring, *([] if ring.after == "remove" else [woken]))
    sequel = "It leaves play" if ring.after == "remove" else f"It is left with {counted(woken.gleams, 'Gleam')}"
    tell_of_a_ring(game, f"{how}{because(ring.effect)} {sequel}.")
    for hero in game.heroes if ring.toll != Toll() else ():
        game.hooks.take_toll(game, hero, ring.toll)
    if woken.activations == ring_rules(game).resonance:
        tell_of_a_ring(game, f"“{ring.name}” resonates, and the tale turns{because(ring.resonance)}")


def trigger_rings(game: BaseGame, trigger: Trigger, skill: str = "") -> None:
    """A phase is a respite from them."""
    if not game.uses(MODULE) or open_phase(game):
        return
    for ring in game.company.play.rings:
        is_its_skill = trigger != "failed-roll" or not ring.skills or skill in ring.skills
        if ring.set_off_by == trigger and is_its_skill:
            AddGleam(ring=ring.name).apply(game)


class DieOfFate(TableAction, tag="die-of-fate"):
    """Settle a doubt with a d6: the higher, the better for the heroes."""

    question: Remark = ""
    roll: Pip | None = None

    loremasters_fields = ("roll",)

    def apply(self, game: BaseGame) -> None:
        if throw := success_die(game, "Fate", self.roll):
            leaning = "favours" if throw.total > SUCCESS_SIDES // 2 else "goes against"
            asked = f", asked “{self.question}”," if self.question else ""
            game.say(f"The Die of Fate{asked} {leaning} the heroes: {faces_of(throw)}.")
