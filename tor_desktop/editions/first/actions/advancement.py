"""Marks, awards, and buying ranks."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from tor_desktop.editions.first import gear, prices, traits, virtues
from tor_desktop.editions.first.play.records import Earned
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Attribute, Prices, Tables
from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.adventurers.awards import Gift, Splitting
from tor_desktop.rules.adventurers.ranks import buy_rank, require_next_rank
from tor_desktop.rules.names import find, find_key, matches
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import Count, Label, Name, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed

MARK_NEEDS = {
    "nothing": "any success",
    "either": "a great success, or any success with a trait",
    "both": "a great success with a trait",
}


def earn_experience(game: FirstGame, hero: Hero, amount: int) -> None:
    """Earned Experience counts towards the lifetime total, which spending never lowers."""
    funds.earn(game, hero, "experience", amount)
    game.change(hero, total_experience=game.hero(hero.id).total_experience + amount)


class Award(Gift, tag="award"):
    """Give Experience, advancement points and Treasure to a `hero`, to each of `heroes`, or else to everyone."""

    experience: Count = 0
    advancement_points: Count = 0

    amendable = ("experience", "advancement_points", "treasure")

    def apply(self, game: FirstGame) -> None:
        for awarded in self.hand_out(game):
            hero = game.hero(awarded.id)
            game.change(hero, total_experience=hero.total_experience + self.experience)


class SplitHoard(Splitting, tag="split-hoard"):
    """Share Treasure evenly, the remainder to the purse. A `hoard` given by size is rolled, or takes `rolls`."""

    def apply(self, game: FirstGame) -> None:
        self.split(game)


def _is_good_enough(tables: Tables, roll: Earned, held: int) -> bool:
    merits = [roll.success != "ordinary", roll.trait].count(True)
    return merits >= {"nothing": 0, "either": 1, "both": 2}[tables.marks.needs[held]]


def marks_due(game: FirstGame, *more: Earned) -> list[Earned]:
    """Of the rolls that wait, those that earn a mark when they are taken in the order in which they were made."""
    tables = game.tables
    due = []
    taken = Counter[tuple[str, str]]()
    for roll in (*game.company.play.earned, *more):
        group = tables.skills[roll.skill].group
        held = game.hero(roll.hero).marks.get(group, 0) + taken[roll.hero, group]
        if held < len(tables.marks.needs) and _is_good_enough(tables, roll, held):
            due.append(roll)
            taken[roll.hero, group] += 1
    return due


def earn_mark(game: FirstGame, roll: Earned) -> None:
    hero = game.hero(roll.hero)
    tables = game.tables
    skill = tables.skills[roll.skill]
    group = tables.groups[skill.group].name
    held = hero.marks.get(skill.group, 0)
    if held >= len(tables.marks.needs):
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has all {held} marks in {group} for this adventure.")
    game.require(not parts.open_phase(game), Kind.WRONG_TIME, "Marks are earned on an adventure, not in a phase.")
    needs = f"{hero.name}'s mark {held + 1} in {group} needs {MARK_NEEDS[tables.marks.needs[held]]}."
    game.require(_is_good_enough(tables, roll, held), Kind.NOT_ALLOWED, needs)
    game.change(hero, marks=hero.marks | {skill.group: held + 1})
    game.say(f"{hero.name} earned mark {held + 1} in {group}, with {skill.name}.", hero)


class MarkAdvancement(HeroAction, tag="mark-advancement"):
    """A successful roll earns its skill group's next mark, if it was good enough for that one.

    If the program made such a roll and its mark is waiting, this is that mark.
    """

    skill: Name
    success: Literal["ordinary", "great", "extraordinary"] = "ordinary"
    trait: bool = False

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        skill = find_key(self.skill, game.tables.skills, "common skill")
        waiting = game.company.play.earned
        same = next((each for each in waiting if (each.hero, each.skill) == (hero.id, skill)), None)
        game.change_play(earned=swapped(waiting, same))
        earn_mark(game, Earned(hero=hero.id, skill=skill, success=self.success, trait=self.trait))


def _buy_with_experience(game: FirstGame, hero: Hero, ability: str, bringing: str = "") -> None:
    buy_rank(game, hero, ability, bringing)
    if prices.pays_dearer(game.tables, hero) and not game.tables.prices.dearer_is_confirmed:
        table = ", ".join(map(str, game.tables.prices.dearer))
        game.say(f"That price is from a guessed table ({table}); confirm or correct it from your book.", hero)


class ConfirmPrices(Action, tag="confirm-prices"):
    """Confirm the dearer Experience table of Rangers and High Elves, or correct it: the `prices` of ranks 1 to 6."""

    prices: Prices | None = None

    def apply(self, game: FirstGame) -> None:
        own = game.company.house_rules
        table = list(self.prices or game.tables.prices.dearer)
        game.change_company(
            house_rules=own | {"prices": own.get("prices", {}) | {"dearer": table, "dearer_is_confirmed": True}}
        )
        game.say(f"The dearer Experience table is {', '.join(map(str, table))}.")


class RaiseSkill(HeroAction, tag="raise-skill"):
    """Buy one rank of a common skill with advancement points. A phase allows any number."""

    skill: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        skill = find_key(self.skill, game.tables.skills, "common skill")
        require_next_rank(game, hero, skill, once=False)
        buy_rank(game, hero, skill)


class RaiseWeaponSkill(HeroAction, tag="raise-weapon-skill"):
    """Buy one rank of a weapon skill with Experience. A phase allows any number."""

    skill: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        skill = find_key(self.skill, tables.weapon_skills, "weapon skill")
        require_next_rank(game, hero, skill, once=False)
        name = tables.weapon_skills[skill].name
        new_group = traits.is_cultural(tables, skill) and not hero.weapon_skills.get(skill)
        game.require(not new_group, Kind.NOT_ALLOWED, f"{name} comes with a culture; {hero.name} cannot take it up.")
        covered = f"{hero.name} already uses a {name.lower()} by a cultural skill; raise that instead."
        game.require(not gear.is_covered(tables, hero, skill), Kind.NOT_ALLOWED, covered)
        _buy_with_experience(game, hero, skill)
        _outgrow_rewards(game, game.hero(hero.id), skill)


def _outgrow_rewards(game: FirstGame, hero: Hero, skill: str) -> None:
    """A weapon that was fitted to the hero's old skill suits them no longer."""
    for item in hero.gear:
        rewards = dict(zip(item.rewards, gear.rewards_on(game.tables, item), strict=True))
        lapsing = {key: reward.name for key, reward in rewards.items() if reward.lapses_with_a_rank}
        if lapsing and skill in game.hooks.skills_for(game, item):
            plain = replace(item, rewards=tuple(key for key in item.rewards if key not in lapsing))
            game.change(hero, gear=swapped(game.hero(hero.id).gear, item, plain))
            game.say(f"{hero.name}'s {item.name} loses {listed(lapsing.values())}.", hero)


class RaiseValour(HeroAction, tag="raise-valour"):
    """Buy a rank of Valour, with a `reward` on an `item`. A cultural reward can come as new gear, of that type."""

    reward: Name
    item: Name | None = None
    attribute: Attribute | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        key = find_key(self.reward, tables.rewards, "reward")
        reward = tables.rewards[key]
        types = virtues.types_for(tables, hero, key)
        owned = self.item and (reward.quality or matches(self.item, {item.name: item for item in hero.gear}))
        item = find(self.item, hero.gear, f"gear of {hero.name}'s") if self.item and owned else None
        if reward.quality and item is None:
            raise Refusal(f"{reward.name} needs the item that it goes on.")
        if bool(reward.on_gain.attribute) != bool(self.attribute):
            raise Refusal(
                f"{reward.name} {'takes no attribute' if self.attribute else 'needs the attribute that it raises'}."
            )
        require_next_rank(game, hero, "valour")
        problem = virtues.reward_misfit(tables, hero, key) or (gear.misfit(tables, item, key) if item else "")
        game.require(not problem, Kind.NOT_ALLOWED, problem)
        gained = reward.name
        if item:
            rewarded = replace(hero, gear=swapped(hero.gear, item, replace(item, rewards=(*item.rewards, key))))
            gained += f" on {item.name}"
        else:
            among = {each: tables.gear[each] for each in types} or tables.gear
            type_id = find_key(self.item or next(iter(among)), among, f"gear for {reward.name}")
            rewarded = virtues.with_new_reward(tables, hero, key, type_id)
            for old in virtues.replaced_by(tables, hero, type_id):
                gained += f" in place of {old.name}"
        game.put(virtues.with_gains(tables, rewarded, reward.on_gain, self.attribute or ""))
        _buy_with_experience(game, hero, "valour", gained)


class RaiseWisdom(HeroAction, tag="raise-wisdom"):
    """Buy a rank of Wisdom, with a virtue and any `choice` that it asks for."""

    virtue: Name
    choice: Label = ""

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        held = virtues.read_virtue(game.tables, self.virtue, self.choice)
        require_next_rank(game, hero, "wisdom")
        _buy_with_experience(game, hero, "wisdom", virtues.earn_virtue(game, hero, held))
