"""Years in which no adventure is played."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.company.reminders import review_reminders
from tor_desktop.rules.dice import FEAT_SIDES, TypedFace, read_face
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.upkeep import resolve_upkeep, rolls_between
from tor_desktop.rules.phases.actions import require_nothing_under_way, turn_the_year
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import SHORT_LIST, Name
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import counted


class SkipYears(Action, tag="skip-years"):
    """Let quiet years pass, with healing, ageing and upkeep. `rolls` gives a holding one face a year."""

    years: Annotated[int, Meta(ge=1, le=50)] = 1
    rolls: dict[Name, Annotated[tuple[TypedFace, ...], SHORT_LIST]] = {}

    notable = True
    amendable = ("rolls",)

    def spelt_out(self, before: SharedGame, after: SharedGame) -> Self:
        made = rolls_between(before, after)
        return replace(self, rolls={key: tuple(face for (face,) in years) for key, years in made.items()}, dice=())

    def opens_years_end(self) -> bool:
        return True

    def apply(self, game: SharedGame) -> None:
        typed = {}
        for name, faces in self.rolls.items():
            holding = status.find_holding(game, name, None)
            if faces and len(faces) != self.years:
                raise Refusal(f"{holding.name} needs {counted(self.years, 'roll')}, one a year, not {len(faces)}.")
            typed[holding.id] = [read_face(face) for face in faces]
        require_nothing_under_way(game)
        game.say(f"{counted(self.years, 'quiet year')} went by; it is now {game.company.year + self.years}.")
        review_reminders(game, years_end=True)
        end_period(game, "adventure")
        for year in range(self.years):
            for hero in game.heroes:
                game.hooks.spend_quiet_year(game, hero)
                for holding in status.holdings_kept_by(game, hero):
                    if holding.troubles:
                        game.change(holding, troubles=())
                        holding = status.add_milestone(game, holding, "mended", f"{hero.name} put it to rights")
                        game.say(f"With no adventure to go on, {hero.name} put {holding.name} to rights.", hero)
                    given = tuple(typed.get(holding.id, [])[year : year + 1])
                    resolve_upkeep(game, holding, given or game.roll(1, FEAT_SIDES), typed=bool(given), shortfall=0)
            turn_the_year(game, game.heroes)
        game.change_company(day=min(1, game.company.day))
        game.hooks.close_phase(game)
