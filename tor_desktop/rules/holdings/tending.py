"""Tending a holding, and what follows a disaster."""

from typing import Literal

from msgspec.structs import replace

from tor_desktop.rules.action import Authority
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.ownership import HoldingAction
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.shares import heroes_of, record_for_owners
from tor_desktop.rules.lands.folk import is_at_home
from tor_desktop.rules.lands.whereabouts import SetWhereabouts, go_home, place_of
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed, Hero
from tor_desktop.rules.words import listed, sum_of

TENDING = "Tend to Holding"


def troubles_not_yet_due(game: SharedGame, holding: Holding) -> tuple[int, ...]:
    """A fresh disaster outlasts the mending of an older one; mended early, by overrule, it goes too."""
    due = status.is_trouble_due(game, holding)
    return tuple(struck for struck in holding.troubles if due and struck >= parts.phases_begun(game))


def why_too_far(game: SharedGame, holding: Holding, hero: Hero) -> str:
    """Why the hero cannot tend it from where they are. With a place unknown, one in the homeland needs them at home."""
    here = place_of(game, hero)
    if holding.place and here:
        is_there = fold(here) == fold(holding.place)
        return "" if is_there else f"{holding.name} is at {holding.place}, and {hero.name} spends the phase at {here}."
    phase = parts.phase_of(game, hero)
    if phase and phase.parts[hero.id].is_apart and not is_at_home(game, game.hero(hero.id), holding.place):
        return f"{holding.name} is at {holding.place}, and {hero.name} spends the phase at home."
    is_away = phase and holding.homeland and not phase.parts[hero.id].at_home
    return f"{hero.name} is away from home, and so cannot tend {holding.name}." if is_away else ""


def _require_use_in_tending(game: SharedGame, holding: Holding, hero: Hero) -> None:
    if status.is_trouble_due(game, holding):
        return
    rolled = f"{holding.name} has been rolled for, so {hero.name} can tend it in the next phase at the earliest."
    if hero.id != holding.hero:
        keeper = status.keeper(game, holding)
        rolled += f" For it to count this year, undo {keeper.name}'s roll, and tend first."
    game.require(not status.upkeep_this_phase(game, holding), Kind.WRONG_TIME, rolled)
    years_end = game.tables.phases.years_end_name
    needless = f"{holding.name} is not troubled, so tending it helps only at {years_end}, before its roll."
    game.require(status.is_roll_due(game, holding), Kind.WRONG_TIME, needless)
    game.require(not status.is_tended(game, holding), Kind.ALREADY_DONE, f"{holding.name} has been tended already.")


class TendHolding(HoldingAction, tag="tend-holding"):
    """An owner's undertaking: mends the last disaster, and before the year's roll gives it a second Feat die.

    It is the keeper's unless a `hero` is named. With `go_there` they spend the phase where the holding is.
    """

    go_there: bool = False
    precedes_rolls = True
    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        hero = game.hero(self.hero or holding.hero)
        parts.require_taking_part(game, hero, f"tend {holding.name}")
        parts.require_first(game, hero, parts.UNDERTAKING, "undertaking")
        _require_use_in_tending(game, holding, hero)
        if self.go_there and why_too_far(game, holding, hero):
            if holding.place:
                SetWhereabouts(hero=hero.id, place=holding.place).apply(game)
            else:
                go_home(game, hero)
        too_far = why_too_far(game, holding, hero)
        game.require(not too_far, Kind.NOT_ALLOWED, too_far)
        troubles = troubles_not_yet_due(game, holding)
        gains = []
        if troubles != holding.troubles:
            gains.append("its trouble is over")
            status.add_milestone(game, holding, "mended", f"{hero.name} mended it")
        if status.is_roll_due(game, holding):
            gains.append(f"its upkeep roll is the best of {game.tables.holdings.tended_dice} Feat dice")
        game.change(holding, troubles=troubles, tended_in=parts.phases_begun(game))
        earned = game.hooks.tending_gains(game, hero, holding)
        for currency, amount in earned.items():
            funds.earn(game, hero, currency, amount)
            gains.append(f"{holding.speciality} earns {sum_of(amount, currency)}")
        deed = Deed(step=parts.UNDERTAKING, key="tend", text=TENDING, detail=holding.name, gained=earned)
        parts.record(game, hero, replace(deed, bound_to_place=holding.homeland or bool(holding.place)))
        game.say(f"{hero.name} tended {holding.name}{': ' if gains else ''}{listed(gains)}.", hero)


class SettleHolding(HoldingAction, tag="settle-holding"):
    """The Loremaster decides what comes of a disaster that was not tended."""

    outcome: Literal["worsen", "destroy", "spare"]
    usual_authority = Authority.GRANT

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        rules = game.tables.holdings
        hero = status.keeper(game, holding)
        if not holding.troubles:
            game.impossible(Kind.NOT_ALLOWED, f"{holding.name} is not troubled.")
        game.require(
            status.is_trouble_due(game, holding),
            Kind.WRONG_TIME,
            f"{holding.name} is settled in the phase after its disaster, when {hero.name} can tend it instead.",
        )
        game.change(holding, troubles=troubles_not_yet_due(game, holding))
        result = "was spared"
        if self.outcome == "worsen":
            rating = min(holding.rating + rules.disaster_step, rules.score_plus_rating)
            at_worst = f"{holding.name} is at rating {holding.rating} and can get no worse; destroy or spare it."
            game.require(rating <= rules.worst_rating, Kind.NOT_ALLOWED, at_worst)
            game.change(holding, rating=rating)
            result = f"worsened, rating {holding.rating} → {rating}"
        elif self.outcome == "destroy":
            game.change(holding, destroyed=True, troubles=())
            result = "was destroyed"
        record_for_owners(game, holding, result, {}, key=f"settled {holding.id}")
        status.add_milestone(game, holding, "settled", f"Left untended, it {result}")
        game.say(f"After its disaster, {holding.name} {result}.", *heroes_of(game, holding))
