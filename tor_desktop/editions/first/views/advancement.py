"""What is bought in a phase of the first edition: weapon skills, rewards and virtues."""

from msgspec.structs import replace

from tor_desktop.editions.first import gear, prices, traits
from tor_desktop.editions.first.actions.advancement import (
    ConfirmPrices,
    RaiseSkill,
    RaiseValour,
    RaiseWeaponSkill,
    RaiseWisdom,
)
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.editions.first.views.forms import choice_field, open_virtues
from tor_desktop.editions.first.views.growing import open_rewards, ways_to_take, weapon_skills_to_raise
from tor_desktop.rules.action import Action
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.building import asking, captioned, card, menu, offer
from tor_desktop.sheet.cells import Cell, Text
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Band, Row
from tor_desktop.views.adventurers.advancement import STATURE, RankWizard
from tor_desktop.views.adventurers.hero_wizard import HeroWizard


class FirstWizard(HeroWizard[FirstGame]):
    def own_summary(self, game: FirstGame) -> dict[str, str]:
        hero = game.hero(self.hero_id)
        tables = game.tables
        shown = {
            f"Gear: {item.name}": ", ".join(each.name for each in gear.rewards_on(tables, item)) or "plain"
            for item in hero.gear
        }
        shown |= {
            spoken(field): str(getattr(hero, field)) for field in ("standing", "permanent_shadow", "raised_living")
        }
        return shown | {
            "Wound": hero.wound,
            "Virtues": ", ".join(traits.virtue_title(tables, held) for held in hero.virtues),
            "Specialities": ", ".join(hero.specialities),
            "Titles": ", ".join(hero.titles),
        }


def dearer_form(game: FirstGame) -> Form:
    table = Field("prices", "Ranks 1 to 6", "words", tuple(map(str, game.tables.prices.dearer)))
    why = "Rangers and High Elves pay this for Valour, Wisdom and weapon skills. The figures that ship are a guess."
    return form("The dearer Experience table", ConfirmPrices(), table, verb="Confirm", note=why)


class Advancing(FirstWizard, RankWizard[FirstGame]):
    fighting_title = "Weapon skills"

    def _guessed_prices(self) -> tuple[Band, ...]:
        tables = self.after.tables
        hero = self.after.hero(self.hero_id)
        if tables.prices.dearer_is_confirmed or not prices.pays_dearer(tables, hero):
            return ()
        table = f"{hero.name} pays by a table that is only our guess: {', '.join(map(str, tables.prices.dearer))}."
        confirm = asking("Confirm or correct it…", dearer_form(self.after), slot="prices")
        return ((card("", [(Text(table, "warning"), confirm)]),),)

    def fighting_bands(self) -> tuple[Band, ...]:
        held, new = weapon_skills_to_raise(self.after.tables, self.before.hero(self.hero_id))
        return *self._guessed_prices(), (self.ranks_card("Weapon skills", held), self.ranks_card("New ones", new))

    def stature_bands(self) -> tuple[Band, ...]:
        return *self._guessed_prices(), *super().stature_bands()

    def raising(self, ability: str) -> Action:
        return (RaiseSkill if ability in self.after.tables.skills else RaiseWeaponSkill)(
            hero=self.hero_id, skill=ability
        )

    def reward_rows(self) -> list[Row]:
        game = self.without(STATURE)
        held = self.basket.get(STATURE)
        rows: list[Row] = []
        hero = game.hero(self.hero_id)
        for key, reward in open_rewards(game.tables, hero).items():
            orders = ways_to_take(game.tables, hero, key)
            button: Cell = Text("no gear for it", "muted")
            if isinstance(held, RaiseValour) and held.reward == key:
                button = self.taken(reward.name)
            elif ways := [offer(game, label, order, slot=STATURE) for label, order in orders.items()]:
                button = menu("Take…", ways, "small", refusal=ways[0].refusal, name=f"Take {reward.name}")
            rows.append((captioned(Text(reward.name, "strong"), reward.note), button))
        return rows

    def virtue_rows(self) -> list[Row]:
        game = self.without(STATURE)
        held = self.basket.get(STATURE)
        rows: list[Row] = []
        hero = game.hero(self.hero_id)
        for key, virtue in open_virtues(game.tables, hero).items():
            action = RaiseWisdom(hero=hero.id, virtue=key)
            choice = choice_field(game.tables, hero, key)
            questions = [choice] if virtue.choice else []
            chosen = isinstance(held, RaiseWisdom) and held.virtue == key
            rows.append(self.virtue_row(virtue, action, questions, replace(action, choice=choice.value), chosen=chosen))
        return rows
