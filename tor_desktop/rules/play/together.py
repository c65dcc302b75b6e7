"""A roll that the whole company makes: it is called for, and then each hero answers it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec.structs import asdict, replace

from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.game import Game, SharedGame
from tor_desktop.rules.play.fight import AdventurerT
from tor_desktop.rules.play.records import Answer, CompanyRoll, Pool, TableAction, Throw
from tor_desktop.rules.play.rolling import Modifier, Target, names_of
from tor_desktop.rules.powers.rolls import HerosRoll
from tor_desktop.rules.record import SHORT_LIST, Count, Name, Names
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Company
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import dotted, listed, signed


def need_call(game: SharedGame) -> CompanyRoll:
    return game.company.play.called or game.impossible(Kind.WRONG_TIME, "No roll has been called for.")


def still_to_roll(game: Game[AdventurerT, Company, SharedTables]) -> list[AdventurerT]:
    """The heroes whom the call waits for. One who has fainted or left since is not among them."""
    call = game.company.play.called
    return [hero for hero in game.heroes if call and call.waits_for(hero.id) and hero.endurance]


def terms_of(call: CompanyRoll) -> str:
    return dotted(
        f"{call.shadow} Shadow" if call.shadow else "",
        "" if call.tn is None else f"TN {call.tn}",
        f"{signed(call.modifier)}d" if call.modifier else "",
    )


def _require_all_settled(game: SharedGame) -> None:
    if (call := game.company.play.called) and call.held:
        game.impossible(
            Kind.PENDING, f"The company's last roll is still to be settled for {names_of(game, call.held)}."
        )


class Calling(TableAction):
    skill: Name | None = None
    source: Name | None = None
    shadow: Count = 0
    heroes: Names | None = None
    tn: Target | None = None
    modifier: Modifier = 0

    def call(self, game: SharedGame, name: str, skill: str, source: str, shadow: int) -> None:
        """Asks for the roll. It takes the place of the last one, unless that is half made."""
        _require_all_settled(game)
        if (last := game.company.play.called) and (due := listed(hero.name for hero in still_to_roll(game))):
            unfinished = f"{last.name} still waits for {due}. Finish it, or put it away."
            game.require(not last.answers, Kind.PENDING, unfinished)
            EndCompanyRoll().apply(game)
        heroes = tuple(hero.id for hero in game.chosen_heroes(None, self.heroes))
        call = CompanyRoll(
            name=name, skill=skill, source=source, shadow=shadow, tn=self.tn, modifier=self.modifier, heroes=heroes
        )
        game.change_play(called=call)
        terms = terms_of(call)
        title = f"{name} ({terms})" if terms else name
        game.say(f"{title} was called for, from {names_of(game, heroes)}.")


def fields_for(game: SharedGame, answer: HerosRoll) -> dict[str, Any]:
    """Those of the hero's own roll, with what the call says of it. Refuses a hero who has no such roll to make."""
    call = need_call(game)
    hero = game.hero(answer.hero)
    if hero.id not in call.heroes:
        game.impossible(Kind.NOT_ALLOWED, f"That roll was not asked of {hero.name}.")
    if hero.id in call.answers:
        game.impossible(Kind.ALREADY_DONE, f"{hero.name} has made that roll.")
    fields = asdict(answer)
    tn = call.tn if fields["tn"] is None else fields["tn"]
    return fields | {"tn": tn, "modifier": answer.modifier + call.modifier}


def note_answer(game: SharedGame, hero: Adventurer, roll: Callable[[], None]) -> None:
    """Makes the roll, and writes what came of it on the hero's line."""
    earlier = len(game.throws_shown)
    roll()
    own = [each for each in game.throws_shown[earlier:] if each.pool.hero == hero.id and each.pool.target is not None]
    if game.awaits_roll and not own:
        return
    call = need_call(game)
    # A trait can succeed with no dice.
    throw = own[-1] if own else Throw(pool=Pool(what=call.name, hero=hero.id, certain=True))
    gained = max(0, game.hero(hero.id).shadow - hero.shadow)
    answer = Answer(throw=throw, shadow=gained, is_held=bool(game.company.play.unsettled()))
    game.change_play(called=replace(call, answers=call.answers | {hero.id: answer}))


@contextmanager
def naming_the_roller(hero: Adventurer) -> Iterator[None]:
    """Among several rolls, a refusal must say whose it is."""
    try:
        yield
    except Refusal as refusal:
        if hero.name in refusal.message:
            raise
        raise Refusal(f"{hero.name}: {refusal.message}", refusal.kind, can_overrule=refusal.can_overrule) from None


class RollingForAll(TableAction):
    heroes: Names | None = None
    # Real dice, by hero.
    rolls: Annotated[dict[Name, TypedRoll], SHORT_LIST] = {}

    def rollers(self, game: SharedGame, due: Sequence[Adventurer]) -> list[tuple[Adventurer, TypedRoll | None]]:
        """The heroes who roll, each with the dice that were typed for them."""
        heroes = due if self.heroes is None else game.chosen_heroes(None, self.heroes)
        if not heroes:
            game.impossible(Kind.WRONG_TIME, "Nobody has that roll still to make.")
        typed = {game.hero(name).id: roll for name, roll in self.rolls.items()}
        if strays := [key for key in typed if key not in {hero.id for hero in heroes}]:
            game.impossible(Kind.NOT_ALLOWED, f"That roll is not for {names_of(game, strays)} to make.")
        return [(hero, typed.get(hero.id)) for hero in heroes]


class EndCompanyRoll(TableAction, tag="end-company-roll"):
    """Put the company's roll away. Whoever has not made it is spared."""

    def apply(self, game: SharedGame) -> None:
        call = need_call(game)
        _require_all_settled(game)
        spared = listed(hero.name for hero in still_to_roll(game))
        game.change_play(called=None)
        game.say(f"{call.name} was put away{f', with no roll from {spared}' if spared else ''}.")
