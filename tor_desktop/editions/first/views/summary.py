"""How a hero of the first edition reads before they join."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.cards import described
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import dotted, signed
from tor_desktop.views.adventurers.creation.summary import Summary


class HeroSummary(Summary[Hero]):
    game: FirstGame
    burden = "fatigue"
    weight = "encumbrance"

    def attributes(self) -> Mapping[str, Named]:
        return self.game.tables.attributes

    def beside_attribute(self, hero: Hero, attribute: str) -> str:
        return f"favoured {figures.favoured_attribute(self.game.tables, hero, attribute).total}"

    def described(self, hero: Hero) -> str:
        return described(self.game, hero)

    def chance(self, hero: Hero, ability: str, rank: int) -> Fraction:
        return figures.success_chance(self.game.tables, hero, ability, rank)

    def plain_item(self, type_id: str) -> WarGear:
        return WarGear(name=self.game.tables.gear[type_id].name, type=type_id)

    def shown(self, found: Explained) -> str:
        match found.key:
            case "edge" if found.total == gear.GANDALF_EDGE:
                return "G"
            case "protection":
                return f"{found.total}d"
            case "protection_bonus" | "parry":
                return signed(found.total)
        return str(found.total)

    def gear_figures(self, item: WarGear, hero: Hero) -> str:
        tables = self.game.tables
        gain = gear.type_of(tables, item).two_handed_gain

        def told(key: str) -> str:
            figure = gear.gear_figure(tables, item, key)
            in_both_hands = f"/{figure.total + gain}" if gain and key in ("damage", "injury") else ""
            return f"{figure.name}\u00a0{self.shown(figure)}{in_both_hands}" if figure.total else ""

        return dotted(*map(told, gear.FIGURE_NAMES))

    def reward_names(self, item: WarGear) -> list[str]:
        return [each.name for each in gear.rewards_on(self.game.tables, item)]

    def virtue_titles(self, hero: Hero) -> list[str]:
        return [traits.virtue_title(self.game.tables, held) for held in hero.virtues]

    def other_lists(self, hero: Hero) -> Mapping[str, Iterable[str]]:
        return {"Specialities": hero.specialities}
