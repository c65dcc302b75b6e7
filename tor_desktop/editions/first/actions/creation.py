"""New heroes, and cultures of a group's own for them."""

from msgspec.structs import replace

from tor_desktop.editions.first.hero_builder import Choices, HeroBuilder
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.own_cultures import store_culture
from tor_desktop.rules.adventurers.ranks import read_ranks
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.record import Count, Name, Ranks


class CreateHero(Choices, tag="create-hero"):
    """Make a hero by the rules. `higher` is Valour, for a reward, or Wisdom. `surprise` draws whatever is not given."""

    def apply(self, game: FirstGame) -> None:
        if choices := HeroBuilder.completed(game, self):
            join_open_phase(game, HeroBuilder(game, choices, lenient=True).enrol())


class AddCulture(Action, tag="add-culture"):
    """Add or rewrite a culture of the group's own. Backgrounds, weapons and gifts are those of one it is `like`."""

    name: Name
    like: Name
    endurance: Count
    hope: Count
    standard_of_living: Name = "Martial"
    skills: Ranks = {}

    def apply(self, game: FirstGame) -> None:
        tables = game.tables
        culture = replace(
            tables.cultures[find_key(self.like, tables.cultures, "culture")],
            name=self.name,
            also=(),
            member="",
            blurb="",
            endurance=self.endurance,
            hope=self.hope,
            standard_of_living=find_key(self.standard_of_living, tables.living, "Standard of Living"),
            skills=dict.fromkeys(tables.skills, 0) | read_ranks(tables, self.skills, "skills"),
        )
        game.say(f"{store_culture(game, culture)}.")
