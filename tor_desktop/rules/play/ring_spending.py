"""What Hope and Fellowship can do against a Ring."""

from msgspec.structs import replace

from tor_desktop.rules.adventurers.condition import spend_hope
from tor_desktop.rules.adventurers.pool import pool, take_from_pool
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.rings.actions import RingAction, put_ring, ring_rules, tell_of_a_ring
from tor_desktop.rules.words import counted


class RemoveGleam(RingAction, tag="remove-gleam"):
    """A hero spends Hope to take a Gleam from a Ring."""

    hero: Name

    def apply(self, game: SharedGame) -> None:
        ring = self.chosen(game)
        hero = game.hero(self.hero)
        if not ring.gleams:
            game.impossible(Kind.NOT_ALLOWED, f"“{ring.name}” has no Gleams.")
        spend_hope(game, hero, ring_rules(game).hope * game.hooks.hope_price(game))
        put_ring(game, ring, replace(ring, gleams=ring.gleams - 1))
        game.say(f"“{ring.name}” dims to {counted(ring.gleams - 1, 'Gleam')}.", hero, secret=True)


class DelayRing(RingAction, tag="delay-ring"):
    """Spend Fellowship so that a Ring gains nothing the next time that it is triggered."""

    def apply(self, game: SharedGame) -> None:
        ring = self.chosen(game)
        if ring.delayed:
            game.impossible(Kind.ALREADY_DONE, f"The next Gleams of “{ring.name}” are held back already.")
        take_from_pool(game, ring_rules(game).fellowship)
        put_ring(game, ring, replace(ring, delayed=True))
        game.say(f"The company spent Fellowship; the pool has {pool(game)}.")
        tell_of_a_ring(game, f"That will hold back the next Gleams of “{ring.name}”.")
