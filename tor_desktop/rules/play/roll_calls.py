"""A roll that every hero in a fight makes: for an ambush, for advantage or against dread."""

from typing import Annotated

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.play import turns
from tor_desktop.rules.play.fight import Called, Fight, FightGame, RollCall
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import require_no_waiting_roll
from tor_desktop.rules.play.trials import is_allowed, tried
from tor_desktop.rules.record import SHORT_LIST, Name, Ticks
from tor_desktop.rules.refusal import Kind, Refusal


def go_on_with_the_call(game: FightGame, call: RollCall) -> None:
    """Makes the rolls that are left. It stops at one that waits on its player, until that is settled."""
    Fight.change(game, roll_call=None)
    left = dict(call.rolls)
    for hero in call.rolls:
        if game.company.play.unsettled():
            Fight.change(game, roll_call=replace(call, rolls=left))
            return
        roll = Fight.need(game).tactics().calls[call.what](hero, call)
        del left[hero]
        if hero in turns.due_for(game, call.what) and is_allowed(game, roll):
            roll.apply(game)


class RollForAll(TableAction, tag="roll-for-all"):
    """Every hero who is due to makes the roll for an ambush, for advantage or against dread.

    `rolls` holds any real dice, and `hope` those who spend it, both by hero. An ambush may take another `skill`.
    """

    what: Called = "ambush"
    rolls: Annotated[dict[Name, TypedRoll], SHORT_LIST] = {}
    hope: Ticks = {}
    skill: Name | None = None

    uses_up_options = True

    def rolls_by_hero(self, game: FightGame) -> dict[str, Action]:
        call = self._call(game)
        return {hero: Fight.need(game).tactics().calls[self.what](hero, call) for hero in call.rolls}

    def _call(self, game: FightGame) -> RollCall:
        if not (due := turns.due_for(game, self.what)):
            game.impossible(Kind.WRONG_TIME, "Nobody has that roll to make.")
        typed = {game.hero(name).id: roll for name, roll in self.rolls.items()}
        hope = tuple(game.hero(name).id for name, spends in self.hope.items() if spends)
        for hero in map(game.hero, (*typed, *hope)):
            if hero.id not in due:
                game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no such roll to make.")
            if hero.id in hope and not hero.hope:
                game.impossible(Kind.CANNOT_AFFORD, f"{hero.name} has no Hope left.")
        if self.skill and not (self.what == "ambush" and Fight.need(game).tactics().any_ambush_skill):
            raise Refusal("That roll has no choice of skill.")
        return RollCall(what=self.what, rolls={hero: typed.get(hero) for hero in due}, hope=hope, skill=self.skill)

    def apply(self, game: FightGame) -> None:
        require_no_waiting_roll(game)
        # They are made once this action is over, so each is tried now, while it can still be refused.
        for hero, roll in self.rolls_by_hero(game).items():
            try:
                tried(game, roll)
            except Refusal as refusal:
                raise Refusal(f"{game.hero(hero).name}: {refusal.message}", refusal.kind) from None
        Fight.change(game, roll_call=self._call(game))
