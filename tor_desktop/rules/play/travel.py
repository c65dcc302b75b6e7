"""Who does what on a journey."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import FeatRow, Scene, require_among
from tor_desktop.rules.record import Label, Name, Names


class Role(FeatRow):
    """Its `faces` are those that make it the target of an event."""

    skill: str = ""


class Travels(Scene):
    heroes: tuple[str, ...]
    # The heroes in each role.
    roles: dict[str, tuple[str, ...]]

    kind = "journey"
    noun = "journey"
    only_on_adventures = True

    def roles_of(self, hero: str) -> list[str]:
        return [role for role, heroes in self.roles.items() if hero in heroes]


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
