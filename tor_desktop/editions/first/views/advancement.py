"""The advancement wizard of the first edition: weapon skills, rewards and virtues."""

from typing import get_args

from msgspec.structs import replace

from tor_desktop.editions.first import gear, prices, traits, virtues
from tor_desktop.editions.first.actions.advancement import (
    ConfirmPrices,
    RaiseSkill,
    RaiseValour,
    RaiseWeaponSkill,
    RaiseWisdom,
)
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.editions.first.tables import Attribute
from tor_desktop.editions.first.views.forms import choice_field, open_virtues
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.building import asking, captioned, card, menu, offer
from tor_desktop.sheet.cells import Band, Button, Cell, Page, Row, Tab, Text
from tor_desktop.sheet.forms import Field, Form, form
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
            "Virtues": ", ".join(traits.virtue_title(tables, held) for held in hero.virtues),
            "Specialities": ", ".join(hero.specialities),
            "Titles": ", ".join(hero.titles),
        }


def dearer_form(game: FirstGame) -> Form:
    table = Field("prices", "Ranks 1 to 6", "words", tuple(map(str, game.tables.prices.dearer)))
    why = "Rangers and High Elves pay this for Valour, Wisdom and weapon skills. The figures that ship are a guess."
    return form("The dearer Experience table", ConfirmPrices(), table, verb="Confirm", note=why)


class AdvancementWizard(FirstWizard, RankWizard[FirstGame]):
    def page(self) -> Page:
        tables = self.after.tables
        hero = self.after.hero(self.hero_id)
        stored = self.before.hero(self.hero_id).weapon_skills
        forbidden = traits.culture_of(tables, hero).forbidden_gear
        held = [key for key in tables.weapon_skills if stored.get(key)]
        new = [
            key
            for key in tables.weapon_skills
            if key not in (*held, *forbidden)
            and not (traits.is_cultural(tables, key) or gear.is_covered(tables, hero, key))
        ]
        guessed: tuple[Band, ...] = ()
        if prices.pays_dearer(tables, hero) and not tables.prices.dearer_is_confirmed:
            table = f"{hero.name} pays by a table that is only our guess: {', '.join(map(str, tables.prices.dearer))}."
            guessed = (
                (
                    card(
                        "",
                        [
                            (
                                Text(table, "warning"),
                                asking("Confirm or correct it…", dearer_form(self.after), slot="prices"),
                            )
                        ],
                    ),
                ),
            )
        fighting = Tab(
            "Weapon skills", (*guessed, (self.ranks_card("Weapon skills", held), self.ranks_card("New ones", new)))
        )
        return self.rank_page(fighting, self._reward_rows(), self._virtue_rows(), *guessed)

    def raising(self, ability: str) -> Action:
        return (RaiseSkill if ability in self.after.tables.skills else RaiseWeaponSkill)(
            hero=self.hero_id, skill=ability
        )

    def _ways_to_take(self, game: FirstGame, key: str) -> list[Button]:
        hero = game.hero(self.hero_id)
        tables = game.tables
        reward = game.tables.rewards[key]
        orders = {
            f"On {item.name}": RaiseValour(hero=hero.id, reward=key, item=item.name)
            for item in hero.gear
            if not gear.misfit(tables, item, key)
        }
        owned = {fold(item.name) for item in hero.gear}
        for kind in (tables.gear[each] for each in ([] if reward.quality else virtues.types_for(tables, hero, key))):
            if fold(kind.name) not in owned:
                orders[f"As a new {kind.name.lower()}"] = RaiseValour(hero=hero.id, reward=key, item=kind.name)
        if reward.on_gain.attribute:
            orders = {
                f"Raising {tables.attributes[attribute].name}": RaiseValour(
                    hero=hero.id, reward=key, attribute=attribute
                )
                for attribute in get_args(Attribute)
            }
        return [offer(game, label, order, slot=STATURE) for label, order in orders.items()]

    def _reward_rows(self) -> list[Row]:
        game = self.without(STATURE)
        held = self.basket.get(STATURE)
        rows: list[Row] = []
        own = traits.culture_of(game.tables, game.hero(self.hero_id)).rewards
        for key, reward in game.tables.rewards.items():
            if (reward.quality and reward.by_valour) or key in own:
                button: Cell = Text("no gear for it", "muted")
                if isinstance(held, RaiseValour) and held.reward == key:
                    button = self.taken(reward.name)
                elif ways := self._ways_to_take(game, key):
                    button = menu("Take…", ways, "small", refusal=ways[0].refusal, name=f"Take {reward.name}")
                rows.append((captioned(Text(reward.name, "strong"), reward.note), button))
        return rows

    def _virtue_rows(self) -> list[Row]:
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
