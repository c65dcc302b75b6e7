"""A phase and each hero's part in it."""

from typing import Final, Literal

from msgspec.structs import replace

from tor_desktop.rules.game import BaseGame, Game, SharedGame, of_adventurers
from tor_desktop.rules.lands.folk import is_at_home
from tor_desktop.rules.names import fold
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer, Company, Deed, H, Hero, Part, Phase
from tor_desktop.rules.tables import BaseTables

RECOVERY: Final = "recovery"
HOLDINGS = "holdings"
ADVANCEMENT: Final = "advancement"
SPEND: Final = "treasure"
UNDERTAKING: Final = "undertaking"
# One that the company takes besides.
FREE_UNDERTAKING = "free-undertaking"
# The steps in which a hero can choose to do nothing.
ChoosingStep = Literal["advancement", "treasure", "undertaking"]
ENDING = "ending"
# The deed by which what was earned on the adventure becomes points.
MARKS = "marks"


def latest_phase(game: BaseGame) -> Phase | None:
    return next(reversed(game.state.phases.values()), None)


def need_latest_phase(game: BaseGame) -> Phase:
    return latest_phase(game) or game.impossible(Kind.WRONG_TIME, "No phase has been played yet.")


def phases_begun(game: BaseGame) -> int:
    phase = latest_phase(game)
    return phase.number if phase else 0


def open_phase(game: BaseGame) -> Phase | None:
    phase = latest_phase(game)
    return phase if phase and phase.is_open else None


def phases_ended(game: BaseGame) -> int:
    return phases_begun(game) - 1 if open_phase(game) else phases_begun(game)


def phase_name(game: BaseGame, phase: Phase) -> str:
    return of_adventurers(game).tables.phases.years_end_name if phase.years_end else game.tables.phases.name


def days_of(game: SharedGame, phase: Phase) -> int:
    rules = game.tables.phases
    listed_days = {fold(duration): days for duration, days in rules.days.items()}
    return phase.days or listed_days.get(fold(phase.duration), rules.usual_days)


def phase_of(game: BaseGame, hero: Hero) -> Phase | None:
    """The phase in which this hero can act now: the open one, or one that ended with their part held open."""
    phase = latest_phase(game)
    if phase is None or hero.id not in phase.parts or hero.status != "active":
        return None
    return phase if phase.is_open or phase.parts[hero.id].held_open else None


def sits_out(game: BaseGame, hero: Hero) -> bool:
    phase = phase_of(game, hero)
    return bool(phase and phase.parts[hero.id].sits_out)


def late_heroes(game: Game[H, Company, BaseTables]) -> list[H]:
    return [] if open_phase(game) else [hero for hero in game.heroes if phase_of(game, hero)]


def no_phase(game: BaseGame) -> str:
    return f"No {game.tables.phases.name} is open."


def need_open_phase(game: BaseGame) -> Phase:
    return open_phase(game) or game.impossible(Kind.WRONG_TIME, no_phase(game))


def need_phase_of(game: BaseGame, hero: Hero) -> Phase:
    return phase_of(game, hero) or game.impossible(
        Kind.WRONG_TIME, f"{hero.name} is not in a {game.tables.phases.name}."
    )


def require_phase(game: SharedGame, hero: Hero, doing: str, *, years_end: bool = False) -> Phase | None:
    """There is no phase to return if the table overruled the need for one."""
    phase = phase_of(game, hero)
    when = f"at {game.tables.phases.years_end_name}" if years_end else f"in a {game.tables.phases.name}"
    game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
    game.require(phase and (phase.years_end or not years_end), Kind.WRONG_TIME, f"{hero.name} can only {doing} {when}.")
    return phase


def require_taking_part(game: SharedGame, hero: Hero, doing: str, *, years_end: bool = False) -> Phase | None:
    phase = require_phase(game, hero, doing, years_end=years_end)
    game.require(not sits_out(game, hero), Kind.NOT_ALLOWED, f"{hero.name} is sitting this phase out.")
    return phase


def change_part(game: BaseGame, hero: Hero, **fields: object) -> None:
    phase = need_phase_of(game, hero)
    game.change(phase, parts=phase.parts | {hero.id: replace(phase.parts[hero.id], **fields)})


def deeds_of(game: BaseGame, hero: Hero, step: str) -> list[Deed]:
    phase = phase_of(game, hero)
    return [deed for deed in phase.parts[hero.id].deeds if deed.step == step] if phase else []


def record(game: BaseGame, hero: Hero, deed: Deed) -> None:
    if phase := phase_of(game, hero):
        change_part(game, hero, deeds=(*phase.parts[hero.id].deeds, deed))


def record_for_company(game: SharedGame, deed: Deed) -> None:
    if phase := open_phase(game):
        game.change(phase, deeds=(*phase.deeds, deed))


def require_first(game: SharedGame, hero: Hero, step: str, what: str) -> None:
    """For the steps that a hero takes once in a phase."""
    earlier = [deed.text for deed in deeds_of(game, hero, step)]
    game.require(not earlier, Kind.ALREADY_DONE, f"{hero.name} has used this phase's {what}: {'; '.join(earlier)}.")


def balances(game: BaseGame, hero: Hero) -> dict[str, int]:
    return {currency: getattr(game.state.heroes[hero.id], currency) for currency in game.hooks.currencies}


def join_open_phase(game: BaseGame, hero: Hero, *, with_effects: bool = True) -> None:
    """Give the hero a part, and its automatic effects, once."""
    phase = open_phase(game)
    if phase and hero.status == "active" and hero.id not in phase.parts:
        at_home = not isinstance(hero, Adventurer) or is_at_home(of_adventurers(game), hero, phase.place)
        game.change(phase, parts=phase.parts | {hero.id: Part(at_home=at_home, opening=balances(game, hero))})
        if with_effects:
            game.hooks.open_part(game, game.state.heroes[hero.id])
