"""What this edition's wizards show in their review."""

from tor_desktop.editions.second import gear, mounts, standing, traits
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.words import counted
from tor_desktop.views.adventurers.hero_wizard import HeroWizard


def _wound_in_words(hero: Hero) -> str:
    if not (hero.wound and hero.is_wounded):
        return ""
    days = f", {counted(hero.wound.days, 'day')} to mend" if hero.wound.days else ""
    return f"{hero.wound.severity}{days}"


class SecondWizard(HeroWizard[SecondGame]):
    def own_summary(self, game: SecondGame) -> dict[str, str]:
        hero = game.hero(self.hero_id)
        tables = game.tables
        shown = {
            f"Gear: {item.name}": ", ".join(gear.reward_names(tables, item.rewards)) or "plain" for item in hero.gear
        }
        for folk in standing.folk_of(tables, hero):
            shown[f"Standing with {folk_name(tables, folk)}"] = standing.level_of(tables, hero, folk).name
        return shown | {
            "Wound": _wound_in_words(hero),
            "Scars": str(hero.scars),
            "Virtues": ", ".join(traits.virtue_title(tables, held) for held in hero.virtues),
            "Standard of Living": traits.living_of(tables, hero).name,
            "Items": ", ".join(item.name for item in hero.useful_items),
            "Mounts": ", ".join(mounts.in_full(tables, each) for each in mounts.at_hand(game, hero)),
            "Heir": f"{hero.heir.name}, reserve {hero.heir.reserve}" if hero.heir else "",
        }
