"""Rest, as far as the editions agree."""

from typing import Annotated, Any

from msgspec import Meta

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.adventurers.condition import news_of
from tor_desktop.rules.company.calendar import is_on_the_road, move_the_date
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.skirmish import end_skirmish
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import Name, Names
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.rings.actions import trigger_rings
from tor_desktop.rules.state import Adventurer, Deed
from tor_desktop.rules.words import counted, listed

# The kind of the sentence which says that a hero has all their Endurance back, and no wound.
RESTED = "rested"
# No power that is counted by days outlasts so many nights.
_LONGEST_IN_DAYS = 2


class Resting(Action):
    """An edition's `rest` adds its kinds. It is for a `hero`, several `heroes` or everyone."""

    hero: Name | None = None
    heroes: Names | None = None
    nights: Annotated[int, Meta(ge=1, le=366)] = 1
    usual_authority = Authority.SHEET

    def resters(self, game: SharedGame, rest: str, *, by_night: bool) -> list[Any]:
        heroes = game.chosen_heroes(self.hero, self.heroes)
        for hero in heroes:
            game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
            end_skirmish(game, hero)
            if by_night and (phase := parts.open_phase(game)) and parts.phase_of(game, hero):
                parts.change_part(game, hero, nights=phase.parts[hero.id].nights + self.nights)
        if by_night:
            for _ in range(min(self.nights, _LONGEST_IN_DAYS)):
                end_period(game, "day", heroes)
        heroes = [game.hero(hero.id) for hero in heroes]
        if len(heroes) > 1:
            game.say(f"{listed(hero.name for hero in heroes)} had {rest}.")
        return heroes

    def let_nights_pass(self, game: SharedGame, heroes: list[Any]) -> None:
        """Time passes for the date, and for a Ring, when the whole company rests."""
        if len(heroes) >= len(game.heroes):
            for _ in range(self.nights):
                trigger_rings(game, "night")
            if not is_on_the_road(game):
                move_the_date(game, self.nights)


def tell_of_the_phases_rest(game: SharedGame, before: Adventurer, nights: int, gains: str) -> None:
    rest = f"{counted(nights, 'night')} of rest"
    parts.record(game, before, Deed(step=parts.RECOVERY, key=RESTED, text=rest, detail=gains))
    game.say(f"{before.name} had {rest}: {gains}.{news_of(game, before)}", before)
