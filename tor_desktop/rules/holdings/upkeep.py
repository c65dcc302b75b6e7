"""The yearly roll."""

from collections.abc import Mapping
from typing import Annotated, Self

from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.chance import NotedDice
from tor_desktop.rules.dice import EYE, FEAT_SIDES, GANDALF, TypedRoll, best, face_name, read_faces
from tor_desktop.rules.game import DICE_SENT, SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.odds import Footing, Fortune, fortune_of
from tor_desktop.rules.holdings.ownership import HoldingAction
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.shares import (
    heroes_of,
    move_treasure,
    owner_name,
    owners_of,
    record_for_owners,
    share_out,
)
from tor_desktop.rules.holdings.tending import TendHolding
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, listed, signed, stopped

# The `way` of the deed of a roll that brought one.
DISASTER = "disaster"
# How each `topic_of_a_roll` begins.
ROLL_TOPIC = "roll-for-"


def topic_of_a_roll(holding: Holding, upkeep: Upkeep) -> str:
    """All that is said of one year's roll has it, so that the story can leave that out after a second roll."""
    return f"{ROLL_TOPIC}{holding.id}-{upkeep.phase}"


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


def fortune_in(game: SharedGame, upkeep: Upkeep) -> Fortune:
    return fortune_of(game.tables.holdings, best(upkeep.faces), upkeep.earned)


def _story_kept(game: SharedGame, holding: Holding, first: Upkeep, faces: tuple[int, ...]) -> str:
    """A second roll keeps the story of the first, unless it brings another kind of year."""
    if not (faces and first.faces):
        return first.story
    earned = Footing.of(game.tables.holdings, holding).earnings(holding.rating, best(faces))
    is_alike = fortune_in(game, first) == fortune_in(game, replace(first, faces=faces, earned=earned))
    return first.story if is_alike else ""


def is_lean(game: SharedGame, upkeep: Upkeep) -> bool:
    return bool(upkeep.faces) and best(upkeep.faces) <= game.tables.holdings.highest_lean_roll


def _require_lean(game: SharedGame, holding: Holding, upkeep: Upkeep) -> None:
    highest = game.tables.holdings.highest_lean_roll
    message = f"A shortfall follows a roll of {highest} or less; {holding.name} rolled {roll_of(upkeep)}."
    game.require(is_lean(game, upkeep), Kind.NOT_ALLOWED, message)


def _by_owner(game: SharedGame, holding: Holding, moved: Mapping[str, int]) -> str:
    """A sentence, if several have shared in something."""
    if not (holding.shares and any(moved.values())):
        return ""
    return f" By shares: {listed(f'{owner_name(game, owner)} {signed(amount)}' for owner, amount in moved.items())}."


def _pay_shortfall(game: SharedGame, holding: Holding, upkeep: Upkeep, amount: int) -> tuple[Upkeep, dict[str, int]]:
    _require_lean(game, holding, upkeep)
    upkeep, moved = share_out(game, holding, upkeep, -amount)
    unpaid = upkeep.unpaid + amount + sum(moved.values())
    return replace(upkeep, shortfall=upkeep.shortfall + amount, unpaid=unpaid), moved


def _tale_of(holding: Holding, upkeep: Upkeep) -> str:
    """A usual year has none, unless it was given a story."""
    events = {EYE: f"Disaster struck {holding.name}.", GANDALF: f"Good fortune came to {holding.name}."}
    event = events.get(best(upkeep.faces), f"{holding.name} had a lean year." if upkeep.shortfall else "")
    if not upkeep.story:
        return event
    return f"{event or f'At {holding.name}:'} {stopped(upkeep.story)}"


def rolls_between(before: SharedGame, after: SharedGame) -> dict[str, list[tuple[int, ...]]]:
    """By holding: the faces of each roll that an action made for it."""
    made = {key: each.history[len(before.state.holdings[key].history) :] for key, each in after.state.holdings.items()}
    return {key: [upkeep.faces for upkeep in rolls] for key, rolls in made.items() if rolls}


def resolve_upkeep(
    game: SharedGame, holding: Holding, faces: tuple[int, ...], *, typed: bool, shortfall: int, story: str = ""
) -> None:
    """With no faces, as in a preview, the holding counts as rolled and nothing else happens."""
    hero = status.keeper(game, holding)
    footing = Footing.of(game.tables.holdings, holding)
    number = parts.phases_begun(game)
    phase = parts.phase_of(game, hero)
    year = phase.year if phase else game.company.year
    rating = holding.rating
    upkeep = Upkeep(year=year, phase=number, faces=faces, typed=typed, rating=rating, new_rating=rating, story=story)
    if not faces:
        game.change(holding, history=(*holding.history, upkeep))
        game.say(f"{holding.name} will be rolled for; the result depends on the Feat die.", hero)
        return
    face = best(faces)
    earned = footing.earnings(rating, face)
    upkeep = replace(upkeep, earned=earned, new_rating=footing.improved(rating) if face == GANDALF else rating)
    upkeep, moved = share_out(game, holding, upkeep, earned)
    if shortfall and (typed or is_lean(game, upkeep)):
        upkeep, paid = _pay_shortfall(game, holding, upkeep, shortfall)
        moved = {owner: amount + paid[owner] for owner, amount in moved.items()}
    troubles = (*holding.troubles, number) if face == EYE else holding.troubles
    game.change(holding, rating=upkeep.new_rating, troubles=troubles, history=(*holding.history, upkeep))
    detail = f"rating {rating}, rolled {roll_of(upkeep)}: {outcome_of(upkeep)}"
    record_for_owners(game, holding, detail, moved, way=DISASTER if face == EYE else "")
    whose = "The company's" if holding.company else f"{hero.name}'s"
    source = "typed in" if typed else "rolled by the program"
    game.say(
        f"{'The shared' if holding.shares else whose} holding {holding.name}, rating {rating}, "
        f"rolled {roll_of(upkeep)}: {outcome_of(upkeep)} ({source}).{_by_owner(game, holding, moved)}"
        f"{story and f' {stopped(story)}'}",
        *heroes_of(game, holding),
        topics=(topic_of_a_roll(holding, upkeep),),
        headline=f"Upkeep of {holding.name}",
        tale=_tale_of(holding, upkeep),
    )


def _moved_by(game: SharedGame, holding: Holding, upkeep: Upkeep) -> dict[str, int]:
    """By owner."""
    if upkeep.portions:
        return {owner: portion.moved for owner, portion in upkeep.portions.items()}
    taking_part = latest.parts if (latest := parts.latest_phase(game)) else {}
    others = (part for key, part in taking_part.items() if key != holding.hero)
    if holding.shares or any(deed.key == holding.id for part in others for deed in part.deeds):
        game.impossible(Kind.NOT_ALLOWED, f"{holding.name} has changed hands since its roll; revert that first.")
    return dict.fromkeys(owners_of(holding), upkeep.net)


def _take_back(game: SharedGame, holding: Holding, upkeep: Upkeep) -> Holding:
    """A year has one roll, so a second one, by overrule, takes the place of the first."""
    had = _moved_by(game, holding, upkeep) if upkeep.faces else {}
    missing = sum(amount + move_treasure(game, owner, -amount) for owner, amount in had.items())
    for hero in game.heroes:
        if phase := parts.phase_of(game, hero):
            deeds = phase.parts[hero.id].deeds
            parts.change_part(game, hero, deeds=tuple(deed for deed in deeds if deed.key != holding.id))
    if upkeep.faces:
        spent = f"; {missing} of its Treasure was already spent" if missing else ""
        game.say(f"{holding.name}'s roll of {roll_of(upkeep)} is taken back{spent}.", *heroes_of(game, holding))
    return game.change(
        holding,
        rating=holding.rating + upkeep.rating - upkeep.new_rating,
        troubles=tuple(struck for struck in holding.troubles if struck != upkeep.phase),
        history=holding.history[:-1],
    )


class HoldingUpkeep(HoldingAction, tag="holding-upkeep"):
    """Roll a holding's yearly Feat die: two if it is tended. A `shortfall` is paid on a 1 or 2.

    The `story` tells what happened. A second roll needs an overrule, and replaces the first.
    """

    roll: TypedRoll | None = None
    shortfall: Count = 0
    story: Remark = ""

    usual_authority = Authority.CHOICE
    loremasters_fields = ("roll", "shortfall")
    is_income = True
    amendable = ("roll", "shortfall", "story")

    def spelt_out(self, before: SharedGame, after: SharedGame) -> Self:
        upkeep = after.state.holdings[self.target(before).id].history[-1]
        return replace(self, roll=upkeep.faces, shortfall=upkeep.shortfall, story=upkeep.story, dice=())

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        if holding.kept_by:
            game.impossible(Kind.NOT_ALLOWED, f"{holding.kept_by} keeps {holding.name}, and rolls for it.")
        typed = () if self.roll is None else read_faces(self.roll)
        parts.require_phase(game, status.keeper(game, holding), f"roll for {holding.name}", years_end=True)
        rolled = status.upkeep_this_phase(game, holding)
        game.require(not rolled, Kind.ALREADY_DONE, f"{holding.name} has had its upkeep roll this year.")
        dice = status.dice_for(game, holding)
        # Only an order from a player's copy has a ticket, and the copy may not have known of the tending.
        if typed and len(typed) < dice and not self.ticket:
            raise Refusal(f"{holding.name} is tended, so it rolls {dice} Feat dice; give them all.")
        game.require(len(typed) <= dice, Kind.NOT_ALLOWED, f"{holding.name} is not tended, so it rolls one Feat die.")
        own = typed or game.roll(min(dice, len(self.dice) or dice), FEAT_SIDES)
        more = self._roll_the_rest(game, dice - len(own)) if 0 < len(own) < dice else None
        faces = own + (more or ())
        story = self.story
        if rolled:
            holding = _take_back(game, holding, rolled)
            story = story or _story_kept(game, holding, rolled, faces)
        resolve_upkeep(game, holding, faces, typed=bool(typed), shortfall=self.shortfall, story=story)
        if more is not None:
            rest = "the rest was rolled here" if more else "the rest will be rolled here, and may better it"
            sent = f"The roll of {listed(map(face_name, own))} came with the orders."
            told = f"{sent} As {holding.name} has been tended, {rest}."
            game.say(told, *heroes_of(game, holding), kind=DICE_SENT)

    def _roll_the_rest(self, game: SharedGame, count: int) -> tuple[int, ...]:
        """A preview has none of them."""
        source = game.dice_for_choosing()
        if isinstance(source, NotedDice) and self.roll is None:
            source = source.afresh()
        game.awaits_roll |= source is None
        return game.fork(source).roll(count, FEAT_SIDES)

    def overtakes(self, other: Action) -> bool:
        return isinstance(other, TendHolding) and other.holding == self.holding


class RollHoldings(Action, tag="roll-holdings"):
    """Roll for every holding that is waiting for it, after tending those in `tend`, whose keepers may `go_there`.

    `tenders` names the owner who tends a holding, if that is not its keeper. `rolls` has the faces of any that were
    rolled by hand.
    """

    tend: Annotated[tuple[Name, ...], SHORT_LIST] = ()
    tenders: Annotated[dict[Name, Label], SHORT_LIST] = {}
    go_there: bool = False
    rolls: dict[Name, TypedRoll] = {}

    module = status.MODULE
    is_income = True
    amendable = ("rolls",)

    def spelt_out(self, before: SharedGame, after: SharedGame) -> Self:
        return replace(self, rolls={key: faces for key, (faces,) in rolls_between(before, after).items()}, dice=())

    def apply(self, game: SharedGame) -> None:
        if not (phase := parts.need_open_phase(game)).years_end:
            game.impossible(Kind.WRONG_TIME, f"Holdings are rolled at {game.tables.phases.years_end_name}.")
        if not (due := status.ready_to_roll(game)):
            game.impossible(Kind.ALREADY_DONE, "No holding is waiting for its roll.")
        game.say(f"Upkeep for {phase.year}: {counted(len(due), 'holding')} to roll.")
        tenders = {name: hero for name, hero in self.tenders.items() if hero}
        for name, hero in (dict.fromkeys(self.tend) | tenders).items():
            TendHolding(holding=name, hero=hero, go_there=self.go_there).apply(game)
        typed = {
            find_key(name, {each.id: each for each in due}, "holding to roll"): roll
            for name, roll in self.rolls.items()
        }
        for holding in due:
            HoldingUpkeep(holding=holding.id, roll=typed.get(holding.id)).apply(game)

    def overtakes(self, other: Action) -> bool:
        return isinstance(other, TendHolding)


class NameShortfall(HoldingAction, tag="name-shortfall"):
    """After a roll of 1 or 2, the Loremaster names what the holding fell short by."""

    amount: Positive
    usual_authority = Authority.GRANT
    amendable = ("amount",)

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
        earlier = holding.history[:-1]
        upkeep, moved = _pay_shortfall(game, replace(holding, history=earlier), upkeep, self.amount)
        game.change(holding, history=(*earlier, upkeep))
        record_for_owners(game, holding, outcome_of(upkeep), moved)
        game.say(
            f"{holding.name} had {outcome_of(upkeep)}.{_by_owner(game, holding, moved)}",
            *heroes_of(game, holding),
            topics=(topic_of_a_roll(holding, upkeep),),
            tale=f"{holding.name} had a lean year.",
        )
