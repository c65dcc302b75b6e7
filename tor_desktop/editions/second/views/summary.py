"""How a hero of the second edition reads before they join."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tor_desktop.editions.second import figures, gear, mounts, traits
from tor_desktop.editions.second.state import Gear, Hero, SecondGame
from tor_desktop.editions.second.views.in_words import described
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import dotted, signed
from tor_desktop.views.adventurers.creation.summary import Summary


class HeroSummary(Summary[Hero]):
    game: SecondGame
    burden = "load"
    weight = "load"

    def attributes(self) -> Mapping[str, Named]:
        return {str(key): each for key, each in self.game.tables.attributes.items()}

    def beside_attribute(self, hero: Hero, attribute: str) -> str:
        return f"TN {figures.target_number(self.game.tables, hero, attribute).total}"

    def described(self, hero: Hero) -> str:
        return described(self.game, hero)

    def chance(self, hero: Hero, ability: str, rank: int) -> Fraction:
        return figures.success_chance(self.game.tables, hero, ability, rank)

    def plain_item(self, type_id: str) -> Gear:
        return Gear(name=self.game.tables.gear[type_id].name, type=type_id)

    def gear_figures(self, item: WarGear, hero: Hero) -> str:
        assert isinstance(item, Gear)
        tables = self.game.tables
        total = {key: gear.gear_figure(tables, hero, item, key).total for key in gear.FIGURE_NAMES}
        two_handed = f"/{total['two_handed_injury']}" if gear.type_of(tables, item).two_handed_injury else ""
        bonus = signed(total["protection_bonus"]) if total["protection_bonus"] else ""
        shown = {
            "damage": str(total["damage"]),
            "injury": f"{total['injury']}{two_handed}",
            "protection": f"{total['protection']}d{bonus}",
            "parry": signed(total["parry"]),
            "load": str(total["load"]),
        }
        return dotted(*(f"{gear.FIGURE_NAMES[key]}\u00a0{text}" for key, text in shown.items() if total[key]))

    def reward_names(self, item: WarGear) -> list[str]:
        return gear.reward_names(self.game.tables, item.rewards)

    def virtue_titles(self, hero: Hero) -> list[str]:
        return [traits.virtue_title(self.game.tables, held) for held in hero.virtues]

    def other_lists(self, hero: Hero) -> Mapping[str, Iterable[str]]:
        return {
            "Items": [item.name for item in hero.useful_items] + [item.name for item in hero.artefacts],
            "Mounts": (mounts.in_full(self.game.tables, mount) for mount in hero.mounts),
        }
