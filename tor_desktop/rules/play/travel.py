"""Who does what on a journey."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import FeatRow, Scene, require_among
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import Label, Name, Names
from tor_desktop.rules.rings.actions import trigger_rings


class Role(FeatRow):
    """Its `faces` are those that make it the target of an event."""

    skill: str = ""


class Travels(Scene):
    heroes: tuple[str, ...]
    # The heroes in each role.
    roles: dict[str, tuple[str, ...]]
    days_passed: int = 0

    kind = "journey"
    noun = "journey"
    only_on_adventures = True

    def includes(self, hero: str) -> bool:
        return hero in self.heroes

    def roles_of(self, hero: str) -> list[str]:
        return [role for role, heroes in self.roles.items() if hero in heroes]


def pass_days_on_the_road(game: SharedGame, journey: Travels, days_in_all: int) -> None:
    """Each day that has not been counted yet refills what is daily, passes for each hero, and triggers Rings."""
    for _ in range(days_in_all - journey.days_passed):
        end_period(game, "day", map(game.hero, journey.heroes))
        for hero in (hero for hero in game.heroes if hero.id in journey.heroes):
            game.hooks.pass_day_on_the_road(game, hero)
        trigger_rings(game, "travel-day")
    journey.change(game, days_passed=max(days_in_all, journey.days_passed))


class SettingOut(TableAction):
    name: Label = ""
    heroes: Names | None = None
    guide: Name | None = None
    scouts: Names = ()
    hunters: Names = ()
    look_outs: Names = ()

    def party(self, game: SharedGame) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
        """Those who travel, and those in each role."""
        heroes = tuple(hero.id for hero in game.chosen_heroes(None, self.heroes))
        named = {
            "guide": (self.guide,) if self.guide else (),
            "scout": self.scouts,
            "hunter": self.hunters,
            "look-out": self.look_outs,
        }
        for name in (name for names in named.values() for name in names):
            require_among(game, game.hero(name), heroes, "journey")
        return heroes, {role: tuple(dict.fromkeys(game.hero(n).id for n in names)) for role, names in named.items()}
