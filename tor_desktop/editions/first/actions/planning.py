"""What a first-edition hero can plan for, and what buys it."""

from typing import get_args

from tor_desktop.editions.first import traits, virtues
from tor_desktop.editions.first.actions.advancement import RaiseSkill, RaiseValour, RaiseWeaponSkill, RaiseWisdom
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.tables import Attribute, Reward, Tables
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.plans.actions import AddingToPlan
from tor_desktop.rules.record import Label, Name
from tor_desktop.rules.state import Plan
from tor_desktop.rules.words import capitalised


class AddToPlan(AddingToPlan, tag="add-to-plan"):
    """Put one more thing in a hero's plan: the next rank of a `skill`, of Wisdom with a `virtue` and its `choice`,
    or of Valour with a `reward` and its `item` or `attribute`.
    """

    virtue: Name | None = None
    choice: Label = ""
    reward: Name | None = None
    item: Name | None = None
    attribute: Attribute | None = None

    def apply(self, game: FirstGame) -> None:
        asked = []
        if self.virtue:
            held = virtues.read_virtue(game.tables, self.virtue, self.choice)
            asked.append(Plan(ability="wisdom", thing=held.id, choices=(held.choice,) if held.choice else ()))
        if self.reward:
            reward = find_key(self.reward, game.tables.rewards, "reward")
            answer = self.attribute or self.item
            asked.append(Plan(ability="valour", thing=reward, choices=(answer,) if answer else ()))
        self.append(game, asked)


def name_of_planned(tables: Tables, plan: Plan) -> str:
    answer = next(iter(plan.choices), "")
    if plan.ability == "wisdom":
        return traits.virtue_title(tables, HeldVirtue(id=plan.thing, choice=answer))
    name = row(tables.rewards, plan.thing, Reward).name
    return f"{name} ({capitalised(answer)})" if answer else name


def purchase_of(tables: Tables, hero: Hero, plan: Plan) -> Action:
    answer = next(iter(plan.choices), "")
    if plan.ability == "wisdom":
        return RaiseWisdom(hero=hero.id, virtue=plan.thing, choice=answer)
    if plan.ability == "valour":
        attribute = next((key for key in get_args(Attribute) if key == answer), None)
        return RaiseValour(
            hero=hero.id, reward=plan.thing, item=None if attribute else answer or None, attribute=attribute
        )
    return (RaiseSkill if plan.ability in tables.skills else RaiseWeaponSkill)(hero=hero.id, skill=plan.ability)
