"""Buying ranks."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries, gear, traits
from tor_desktop.editions.second.actions.belongings import find_gear
from tor_desktop.editions.second.state import UNTOLD, Gear, SecondGame
from tor_desktop.editions.second.tables import Attribute
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.ranks import buy_rank, require_next_rank
from tor_desktop.rules.company.reminders import remind
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Name, Names, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Reminder


class RaiseSkill(HeroAction, tag="raise-skill"):
    """Buy one rank of a skill."""

    skill: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        skill = find_key(self.skill, game.tables.skills, "skill")
        require_next_rank(game, hero, skill)
        buy_rank(game, hero, skill)


class RaiseProficiency(HeroAction, tag="raise-proficiency"):
    """Buy one rank of a combat proficiency."""

    skill: Name

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        skill = find_key(self.skill, game.tables.proficiencies, "proficiency")
        require_next_rank(game, hero, skill)
        buy_rank(game, hero, skill)


def woken(item: Gear, count: int) -> Gear:
    # A player is not told how many qualities sleep, so for them there may always be another.
    asleep = item.dormant if UNTOLD in item.dormant else item.dormant[count:]
    return replace(item, rewards=item.rewards + item.dormant[:count], dormant=asleep)


class RaiseValour(HeroAction, tag="raise-valour"):
    """Buy a rank of Valour, with a `reward` on an `item`. With no reward, a famous item's next quality wakes."""

    item: Name
    reward: Name | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        item = find_gear(hero, self.item)
        reward = find_key(self.reward, tables.rewards, "reward") if self.reward else next(iter(item.dormant), None)
        if reward is None:
            raise Refusal(f"{item.name} has no quality left to wake; name a reward for it.")
        require_next_rank(game, hero, "valour")
        name = gear.reward_names(tables, [reward])[0]
        if item.dormant[:1] == (reward,):
            improved = woken(item, 1)
        else:
            game.require(not tables.rewards[reward].makes, Kind.NOT_ALLOWED, f"{name} is found only on famous gear.")
            game.require(not item.famous, Kind.NOT_ALLOWED, f"{item.name} is famous: it has only its own qualities.")
            problem = gear.misfit(tables, item, reward, item.rewards)
            game.require(not problem, Kind.NOT_ALLOWED, problem)
            improved = replace(item, rewards=(*item.rewards, reward))
        game.change(hero, gear=swapped(hero.gear, item, improved))
        buy_rank(game, hero, "valour", f"{name} on {item.name}")


class RaiseWisdom(HeroAction, tag="raise-wisdom"):
    """Buy a rank of Wisdom, with a virtue and the `attribute` or `skills` that it asks for."""

    virtue: Name
    attribute: Attribute | None = None
    skills: Names = ()

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        held = entries.read_virtue(tables, self.virtue, self.attribute, self.skills)
        virtue = tables.virtues[held.id]
        culture = traits.culture_of(tables, hero)
        require_next_rank(game, hero, "wisdom")
        if not virtue.ordinary:
            least = tables.cultural_virtues_from_wisdom
            game.require(
                held.id in culture.virtues,
                Kind.NOT_ALLOWED,
                f"{virtue.name} is no virtue of the {culture.name}, {hero.name}'s folk.",
            )
            game.require(
                hero.wisdom + 1 >= least, Kind.NOT_ALLOWED, f"{hero.name} needs Wisdom {least} for {virtue.name}."
            )
        entries.require_virtue_fits(game, hero, held)
        game.change(hero, virtues=(*hero.virtues, held))
        buy_rank(game, hero, "wisdom", traits.virtue_title(tables, held))
        if virtue.reminder:
            remind(game, Reminder(name=virtue.name, note=virtue.note, hero=hero.id, until=virtue.reminder))
