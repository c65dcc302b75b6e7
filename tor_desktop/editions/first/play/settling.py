"""Going on with a roll that has waited for its player's word."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from tor_desktop.editions.first.play.attempts import Attempt
from tor_desktop.editions.first.play.records import PendingRoll
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.rules.action import Action, Authority, actions_in
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import require_no_waiting_roll
from tor_desktop.rules.powers.defying import release_what_was_held_back
from tor_desktop.rules.record import Name, Named
from tor_desktop.rules.refusal import Kind, Refusal


def actions_that_can_wait() -> dict[str, type[Action]]:
    """By name. They are imported late, since the first screen needs no scene."""
    from tor_desktop.editions.first.catalogue import ACTION_MODULES

    return {name: kind for name, kind in actions_in(ACTION_MODULES).items() if issubclass(kind, Attempt)}


def _waiting_action(pending: PendingRoll) -> Action:
    name = msgspec.json.decode(pending.order)["do"]
    return msgspec.json.decode(pending.order, type=actions_that_can_wait()[name])


class SettleRoll(TableAction, tag="settle-roll"):
    """Settle a roll that is waiting: pay for its attribute `bonus` with hope or courage, use a `power`,
    let it stand, or void it.
    """

    bonus: Literal["none", "hope", "courage", "void"] = "none"
    power: Name | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        pending_roll = game.company.play.pending_roll or game.impossible(
            Kind.WRONG_TIME, "No roll is waiting to be settled."
        )
        if self.bonus == "void":
            game.change_play(pending_roll=None)
            game.say(f"{pending_roll.throw.pool.who}'s roll of {pending_roll.throw.pool.what} counts for nothing.")
            release_what_was_held_back(game)
            return
        offered = {key: Named(name=name) for key, name in pending_roll.offers.items()}
        taken = (find_key(self.power, offered, "power that the roll waits on"),) if self.power else ()
        if self.bonus != "none" and not pending_roll.bonus:
            game.impossible(Kind.NOT_ALLOWED, "The attribute bonus would change nothing.")
        answered = replace(
            pending_roll,
            paid=pending_roll.paid if self.bonus == "none" else self.bonus,
            taken=(*pending_roll.taken, *taken),
            answer="more" if taken or self.bonus != "none" else "no-more",
        )
        game.change_play(pending_roll=answered)
        game.resume(_waiting_action(pending_roll))


class SettlingHeld(TableAction):
    """Of rolls that are held on their heroes' lines. With no `hero`, they all stand."""

    hero: Name | None = None
    bonus: Literal["none", "hope", "courage"] = "none"
    power: Name | None = None

    def among(self, game: FirstGame, held: dict[str, PendingRoll]) -> dict[str, PendingRoll]:
        """Those that it settles, by hero."""
        require_no_waiting_roll(game)
        if not self.hero and (self.bonus != "none" or self.power):
            raise Refusal("Say which hero does that.")
        own = {key: each for key, each in held.items() if not self.hero or key == game.hero(self.hero).id}
        return own or game.impossible(Kind.WRONG_TIME, "No such roll is waiting to be settled.")

    def settle(self, game: FirstGame, held: PendingRoll) -> None:
        game.change_play(pending_roll=held)
        SettleRoll(bonus=self.bonus, power=self.power).apply(game)
