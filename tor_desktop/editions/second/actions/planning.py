"""What a second-edition hero can plan for, and what buys it."""

from tor_desktop.editions.second import entries, gear, mounts, traits
from tor_desktop.editions.second.actions.advancement import RaiseProficiency, RaiseSkill, RaiseValour, RaiseWisdom
from tor_desktop.editions.second.actions.belongings import find_gear
from tor_desktop.editions.second.actions.mounts import AcquireMount
from tor_desktop.editions.second.actions.spending import RaiseStandardOfLiving
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, HeldVirtue, Hero, SecondGame
from tor_desktop.editions.second.tables import Attribute, MountType, Tables
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.plans.actions import AddingToPlan
from tor_desktop.rules.plans.costs import living_at
from tor_desktop.rules.record import Name, Names
from tor_desktop.rules.refusal import FieldRefusal, Kind
from tor_desktop.rules.state import Plan


class AddToPlan(AddingToPlan, tag="add-to-plan"):
    """Put one more thing in a hero's plan: the next rank of a `skill`, of Wisdom with a `virtue`, or of Valour with
    a `reward` on an `item`; or a `mount`, or the next Standard of `living`.
    """

    virtue: Name | None = None
    attribute: Attribute | None = None
    skills: Names = ()
    reward: Name | None = None
    item: Name | None = None
    mount: Name | None = None
    living: bool = False

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        asked = [Plan(kind="living")] if self.living else []
        if self.virtue:
            held = entries.read_virtue(tables, self.virtue, self.attribute, self.skills)
            choices = (held.attribute,) if held.attribute else held.skills
            asked.append(Plan(ability="wisdom", thing=held.id, choices=choices))
        if self.reward:
            if not self.item:
                raise FieldRefusal("item", "must be given, for the reward to go on.")
            reward = find_key(self.reward, tables.rewards, "reward")
            asked.append(Plan(ability="valour", thing=reward, choices=(find_gear(hero, self.item).name,)))
        if self.mount:
            if not game.uses(MOUNTS):
                game.impossible(Kind.NOT_ALLOWED, f"This campaign does not use the {MOUNTS} module.")
            asked.append(Plan(kind="mount", thing=find_key(self.mount, tables.mounts.types, "type of mount")))
        self.append(game, asked)


def _virtue(tables: Tables, plan: Plan) -> HeldVirtue:
    attribute = next((key for key in tables.attributes if key in plan.choices), None)
    return HeldVirtue(id=plan.thing, attribute=attribute, skills=() if attribute else plan.choices)


def name_of_planned(tables: Tables, plan: Plan) -> str:
    if plan.kind == "mount":
        return row(tables.mounts.types, plan.thing, MountType).name
    if plan.ability == "wisdom":
        return traits.virtue_title(tables, _virtue(tables, plan))
    return " on ".join((*gear.reward_names(tables, [plan.thing]), *plan.choices))


def price_of_planned(game: SecondGame, hero: Hero, plan: Plan, steps: range) -> tuple[int, str, bool]:
    tables = game.tables
    if plan.kind == "mount":
        price = mounts.price_of(game, hero, plan.thing) if plan.thing in tables.mounts.types else 0
        return price, "treasure", True
    if not game.uses(TREASURE_SPENDING):
        return tables.living[living_at(tables, plan.rank)].threshold, "treasure", False
    return sum(tables.living[living_at(tables, step)].price or 0 for step in steps), "treasure", True


def purchase_of(tables: Tables, hero: Hero, plan: Plan) -> Action:
    if plan.kind == "mount":
        return AcquireMount(hero=hero.id, type=plan.thing)
    if plan.kind == "living":
        return RaiseStandardOfLiving(hero=hero.id)
    if plan.ability == "wisdom":
        held = _virtue(tables, plan)
        return RaiseWisdom(hero=hero.id, virtue=held.id, attribute=held.attribute, skills=held.skills)
    if plan.ability == "valour":
        return RaiseValour(hero=hero.id, reward=plan.thing, item=next(iter(plan.choices), ""))
    return (RaiseSkill if plan.ability in tables.skills else RaiseProficiency)(hero=hero.id, skill=plan.ability)
