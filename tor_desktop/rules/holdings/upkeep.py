"""The yearly roll, tending, and what follows a disaster."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.dice import EYE, FEAT_SIDES, GANDALF, TypedRoll, best, face_name, read_faces
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.ownership import HoldingAction
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import SHORT_LIST, Count, Name, Positive
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Deed, Holding, Upkeep
from tor_desktop.rules.words import counted, listed, sum_of

TENDING = "Tend to Holding"


def outcome_of(upkeep: Upkeep) -> str:
    face = best(upkeep.faces)
    if face == EYE:
        return "disaster, to be dealt with next phase"
    if face == GANDALF:
        improved = upkeep.new_rating != upkeep.rating
        return f"good fortune, rating {upkeep.rating} → {upkeep.new_rating}" if improved else "good fortune"
    if upkeep.shortfall:
        unpaid = f", {upkeep.unpaid} of it unpaid" if upkeep.unpaid else ""
        return f"a shortfall of {upkeep.shortfall} Treasure{unpaid}"
    return f"+{upkeep.earned} Treasure" if upkeep.earned else "it pays its way"


def roll_of(upkeep: Upkeep) -> str:
    kept = face_name(best(upkeep.faces))
    return f"{kept} (best of {listed(map(face_name, upkeep.faces))})" if len(upkeep.faces) > 1 else kept


def is_lean(game: SharedGame, upkeep: Upkeep) -> bool:
    return bool(upkeep.faces) and best(upkeep.faces) <= game.tables.holdings.highest_lean_roll


def _move_treasure(game: SharedGame, holding: Holding, amount: int) -> int:
    """Pays into or out of the owner's Treasure, which never goes below 0. Returns what moved."""
    if holding.company:
        moved = max(amount, -game.company.treasure)
        game.change_company(treasure=game.company.treasure + moved)
    else:
        hero = status.keeper(game, holding)
        moved = max(amount, -funds.available(game, hero, "treasure"))
        funds.earn(game, hero, "treasure", moved)
    return moved


def _record(game: SharedGame, holding: Holding, detail: str, moved: int = 0, key: str = "") -> None:
    own = 0 if holding.company else moved
    deed = Deed(
        step=parts.HOLDINGS,
        key=key or holding.id,
        text=holding.name,
        detail=detail + (", the company's" if holding.company and moved else ""),
        gained={"treasure": max(0, own)},
        spent={"treasure": max(0, -own)},
    )
    parts.record(game, status.keeper(game, holding), deed)


def _require_lean(game: SharedGame, holding: Holding, upkeep: Upkeep) -> None:
    highest = game.tables.holdings.highest_lean_roll
    message = f"A shortfall follows a roll of {highest} or less; {holding.name} rolled {roll_of(upkeep)}."
    game.require(is_lean(game, upkeep), Kind.NOT_ALLOWED, message)


def resolve_upkeep(game: SharedGame, holding: Holding, faces: tuple[int, ...], *, typed: bool, shortfall: int) -> None:
    """With no faces, as in a preview, the holding counts as rolled and nothing else happens."""
    hero = status.keeper(game, holding)
    rules = game.tables.holdings
    number = parts.phases_begun(game)
    phase = parts.phase_of(game, hero)
    year = phase.year if phase else game.company.year
    upkeep = Upkeep(year=year, phase=number, faces=faces, typed=typed, rating=holding.rating, new_rating=holding.rating)
    if not faces:
        game.change(holding, history=(*holding.history, upkeep))
        game.say(f"{holding.name} will be rolled for; the result depends on the Feat die.", hero)
        return
    face = best(faces)
    moved = 0
    if face == GANDALF:
        improved = max(rules.best_rating, holding.rating - rules.good_fortune_step)
        upkeep = replace(upkeep, new_rating=min(holding.rating, improved))
    elif face != EYE and face > holding.rating and holding.yields_wealth:
        moved = _move_treasure(game, holding, face - holding.rating)
        upkeep = replace(upkeep, earned=moved)
    if shortfall and (typed or is_lean(game, upkeep)):
        _require_lean(game, holding, upkeep)
        paid = -_move_treasure(game, holding, -shortfall)
        upkeep = replace(upkeep, shortfall=shortfall, unpaid=shortfall - paid)
        moved = moved - paid
    troubles = (*holding.troubles, number) if face == EYE else holding.troubles
    game.change(holding, rating=upkeep.new_rating, troubles=troubles, history=(*holding.history, upkeep))
    _record(game, holding, f"rating {holding.rating}, rolled {roll_of(upkeep)}: {outcome_of(upkeep)}", moved)
    whose = "The company's" if holding.company else f"{hero.name}'s"
    source = "typed in" if typed else "rolled by the program"
    game.say(
        f"{whose} holding {holding.name}, rating {holding.rating}, rolled {roll_of(upkeep)}: "
        f"{outcome_of(upkeep)} ({source}).",
        hero,
    )


def _take_back(game: SharedGame, holding: Holding, upkeep: Upkeep) -> Holding:
    """A year has one roll, so a second one, by overrule, takes the place of the first."""
    hero = status.keeper(game, holding)
    shares = latest.parts if (latest := parts.latest_phase(game)) else {}
    if any(deed.key == holding.id for key, part in shares.items() if key != hero.id for deed in part.deeds):
        game.impossible(Kind.NOT_ALLOWED, f"{holding.name} has changed hands since its roll; revert that first.")
    owed = upkeep.shortfall - upkeep.unpaid - upkeep.earned
    moved = _move_treasure(game, holding, owed)
    if phase := parts.phase_of(game, hero):
        deeds = phase.parts[hero.id].deeds
        parts.change_part(game, hero, deeds=tuple(deed for deed in deeds if deed.key != holding.id))
    if upkeep.faces:
        spent = f"; {moved - owed} of its Treasure was already spent" if moved != owed else ""
        game.say(f"{holding.name}'s roll of {roll_of(upkeep)} is taken back{spent}.", hero)
    return game.change(
        holding,
        rating=holding.rating + upkeep.rating - upkeep.new_rating,
        troubles=tuple(struck for struck in holding.troubles if struck != upkeep.phase),
        history=holding.history[:-1],
    )


class HoldingUpkeep(HoldingAction, tag="holding-upkeep"):
    """Roll a holding's yearly Feat die: two if it is tended. A `shortfall` is paid on a 1 or 2.

    A second roll needs an overrule, and replaces the first.
    """

    roll: TypedRoll | None = None
    shortfall: Count = 0

    usual_authority = Authority.CHOICE
    loremasters_fields = ("roll", "shortfall")
    is_income = True

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        typed = () if self.roll is None else read_faces(self.roll)
        parts.require_phase(game, status.keeper(game, holding), f"roll for {holding.name}", years_end=True)
        rolled = status.upkeep_this_phase(game, holding)
        game.require(not rolled, Kind.ALREADY_DONE, f"{holding.name} has had its upkeep roll this year.")
        dice = status.dice_for(game, holding)
        if typed and len(typed) < dice:
            raise Refusal(f"{holding.name} is tended, so it rolls {dice} Feat dice; give them all.")
        game.require(len(typed) <= dice, Kind.NOT_ALLOWED, f"{holding.name} is not tended, so it rolls one Feat die.")
        faces = typed or game.roll(dice, FEAT_SIDES)
        if rolled:
            holding = _take_back(game, holding, rolled)
        resolve_upkeep(game, holding, faces, typed=bool(typed), shortfall=self.shortfall)

    def overtakes(self, other: Action) -> bool:
        return isinstance(other, TendHolding) and other.holding == self.holding


class RollHoldings(Action, tag="roll-holdings"):
    """Roll for every holding that is waiting for it, after tending those in `tend`."""

    tend: Annotated[tuple[Name, ...], SHORT_LIST] = ()

    module = status.MODULE
    is_income = True

    def apply(self, game: SharedGame) -> None:
        if not (phase := parts.need_open_phase(game)).years_end:
            game.impossible(Kind.WRONG_TIME, f"Holdings are rolled at {game.tables.phases.years_end_name}.")
        if not (due := status.ready_to_roll(game)):
            game.impossible(Kind.ALREADY_DONE, "No holding is waiting for its roll.")
        game.say(f"Upkeep for {phase.year}: {counted(len(due), 'holding')} to roll.")
        for name in self.tend:
            TendHolding(holding=name).apply(game)
        for holding in due:
            HoldingUpkeep(holding=holding.id).apply(game)

    def overtakes(self, other: Action) -> bool:
        return isinstance(other, TendHolding)


class NameShortfall(HoldingAction, tag="name-shortfall"):
    """After a roll of 1 or 2, the Loremaster names what the holding fell short by."""

    amount: Positive
    usual_authority = Authority.GRANT

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        hero = status.keeper(game, holding)
        upkeep = status.upkeep_this_phase(game, holding)
        if upkeep is None:
            game.impossible(Kind.WRONG_TIME, f"{holding.name} has not been rolled for in this phase.")
        if not upkeep.faces:
            game.say(f"Whether {holding.name} can fall short depends on its roll.", hero)
            return
        parts.require_phase(game, hero, "pay a shortfall", years_end=True)
        game.require(not upkeep.shortfall, Kind.ALREADY_DONE, f"{holding.name} already has a shortfall this year.")
        _require_lean(game, holding, upkeep)
        paid = -_move_treasure(game, holding, -self.amount)
        upkeep = replace(upkeep, shortfall=upkeep.shortfall + self.amount, unpaid=upkeep.unpaid + self.amount - paid)
        game.change(holding, history=(*holding.history[:-1], upkeep))
        _record(game, holding, outcome_of(upkeep), -paid)
        game.say(f"{holding.name} had {outcome_of(upkeep)}.", hero)


def _troubles_not_yet_due(game: SharedGame, holding: Holding) -> tuple[int, ...]:
    """A fresh disaster outlasts the mending of an older one; mended early, by overrule, it goes too."""
    due = status.is_trouble_due(game, holding)
    return tuple(struck for struck in holding.troubles if due and struck >= parts.phases_begun(game))


def _require_use_in_tending(game: SharedGame, holding: Holding) -> None:
    hero = status.keeper(game, holding)
    phase = parts.phase_of(game, hero)
    if not status.is_trouble_due(game, holding):
        rolled = f"{holding.name} has been rolled for, so {hero.name} can tend it in the next phase at the earliest."
        game.require(not status.upkeep_this_phase(game, holding), Kind.WRONG_TIME, rolled)
        years_end = game.tables.phases.years_end_name
        needless = f"{holding.name} is not troubled, so tending it helps only at {years_end}, before its roll."
        game.require(status.is_roll_due(game, holding), Kind.WRONG_TIME, needless)
    is_away = phase and holding.homeland and not phase.parts[hero.id].at_home
    game.require(not is_away, Kind.NOT_ALLOWED, f"{hero.name} is away from home, and so cannot tend {holding.name}.")


class TendHolding(HoldingAction, tag="tend-holding"):
    """The hero's undertaking: mends the last disaster, and before the year's roll gives it a second Feat die."""

    precedes_rolls = True

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        hero = status.keeper(game, holding)
        parts.require_taking_part(game, hero, f"tend {holding.name}")
        parts.require_first(game, hero, parts.UNDERTAKING, "undertaking")
        _require_use_in_tending(game, holding)
        troubles = _troubles_not_yet_due(game, holding)
        gains = ["its trouble is over"] if troubles != holding.troubles else []
        if status.is_roll_due(game, holding):
            gains.append(f"its upkeep roll is the best of {game.tables.holdings.tended_dice} Feat dice")
        game.change(holding, troubles=troubles, tended_in=parts.phases_begun(game))
        earned = game.hooks.tending_gains(game, hero, holding)
        for currency, amount in earned.items():
            funds.earn(game, hero, currency, amount)
            gains.append(f"{holding.speciality} earns {sum_of(amount, currency)}")
        deed = Deed(step=parts.UNDERTAKING, key="tend", text=TENDING, detail=holding.name, gained=earned)
        parts.record(game, hero, replace(deed, bound_to_place=holding.homeland))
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
        game.change(holding, troubles=_troubles_not_yet_due(game, holding))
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
        _record(game, holding, result, key=f"settled {holding.id}")
        game.say(f"After its disaster, {holding.name} {result}.", hero)
