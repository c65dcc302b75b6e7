"""Buying ranks, and saving for them."""

from msgspec.structs import replace

from tor_desktop.editions.second import entries, gear, traits
from tor_desktop.editions.second.actions.base import HeroAction, swapped
from tor_desktop.editions.second.actions.belongings import find_gear
from tor_desktop.editions.second.figures import rank_of
from tor_desktop.editions.second.state import Gear, Hero, Names, Plan, SecondGame
from tor_desktop.editions.second.tables import Attribute, Rank, Tables
from tor_desktop.rules.company.reminders import remind
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Deed, Reminder
from tor_desktop.rules.words import sum_of, sums_of


def currency_for(tables: Tables, ability: str) -> str:
    return "skill_points" if ability in tables.skills else "adventure_points"


def next_price(tables: Tables, hero: Hero, ability: str) -> int | None:
    """None at the highest rank."""
    return next(iter(tables.rank_prices[rank_of(tables, hero, ability) :]), None)


def plan_price(tables: Tables, hero: Hero, plan: Plan) -> int:
    return sum(tables.rank_prices[rank_of(tables, hero, plan.ability) : plan.rank])


def _require_next_rank(game: SecondGame, hero: Hero, ability: str) -> None:
    tables, name = game.tables, game.tables.abilities[ability].name
    if next_price(tables, hero, ability) is None:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s {name} is at {len(tables.rank_prices)}, the highest rank.")
    parts.require_taking_part(game, hero, f"raise {name}")
    rivals = tables.stature if ability in tables.stature else {ability: tables.abilities[ability]}
    for deed in parts.deeds_of(game, hero, parts.ADVANCEMENT):
        if deed.key in rivals:
            limit = " or ".join(rival.name for rival in rivals.values())
            message = (
                f"{hero.name} has raised {rivals[deed.key].name} in this phase; a phase allows one rank of {limit}."
            )
            game.require(False, Kind.ALREADY_DONE, message)


def _buy_rank(game: SecondGame, hero: Hero, ability: str, bringing: str = "") -> None:
    tables = game.tables
    rank = rank_of(tables, hero, ability) + 1
    text = f"{tables.abilities[ability].name} {rank}"
    paid = funds.pay(game, hero, text, **{currency_for(tables, ability): tables.rank_prices[rank - 1]})
    if ability in tables.stature:
        game.change(hero, **{ability: rank})
    else:
        table = "skills" if ability in tables.skills else "proficiencies"
        game.change(hero, **{table: getattr(hero, table) | {ability: rank}})
    parts.record(game, hero, Deed(step=parts.ADVANCEMENT, key=ability, text=text, detail=bringing, spent=paid))
    gain = f", gaining {bringing}" if bringing else ""
    game.say(f"{hero.name} raised {tables.abilities[ability].name} to {rank} for {sums_of(paid)}{gain}.", hero)


class RaiseSkill(HeroAction):
    """Buy one rank of a skill."""

    skill: Name

    def apply(self, game: SecondGame) -> None:
        hero, skill = game.hero(self.hero), find_key(self.skill, game.tables.skills, "skill")
        _require_next_rank(game, hero, skill)
        _buy_rank(game, hero, skill)


class RaiseProficiency(HeroAction):
    """Buy one rank of a combat proficiency."""

    skill: Name

    def apply(self, game: SecondGame) -> None:
        hero, skill = game.hero(self.hero), find_key(self.skill, game.tables.proficiencies, "proficiency")
        _require_next_rank(game, hero, skill)
        _buy_rank(game, hero, skill)


def woken(item: Gear, count: int) -> Gear:
    return replace(item, rewards=item.rewards + item.dormant[:count], dormant=item.dormant[count:])


class RaiseValour(HeroAction):
    """Buy a rank of Valour, with a `reward` on an `item`. With no reward, a famous item's next quality wakes."""

    item: Name
    reward: Name | None = None

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        item = find_gear(hero, self.item)
        reward = find_key(self.reward, tables.rewards, "reward") if self.reward else next(iter(item.dormant), None)
        if reward is None:
            raise Refusal(f"{item.name} has no quality left to wake; name a reward for it.")
        _require_next_rank(game, hero, "valour")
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
        _buy_rank(game, hero, "valour", f"{name} on {item.name}")


class RaiseWisdom(HeroAction):
    """Buy a rank of Wisdom, with a virtue and the `attribute` or `skills` that it asks for."""

    virtue: Name
    attribute: Attribute | None = None
    skills: Names = ()

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        held = entries.read_virtue(tables, self.virtue, self.attribute, self.skills)
        virtue, culture = tables.virtues[held.id], traits.culture_of(tables, hero)
        _require_next_rank(game, hero, "wisdom")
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
            is_new = all(other.id != held.id for other in hero.virtues)
            game.require(is_new, Kind.NOT_ALLOWED, f"{hero.name} already has {virtue.name}, which is taken only once.")
        for skill in held.skills:
            problem = entries.unfit_choice(tables, hero, held, skill, traits.favoured_of(tables, hero))
            game.require(not problem, Kind.NOT_ALLOWED, problem)
        game.change(hero, virtues=(*hero.virtues, held))
        _buy_rank(game, hero, "wisdom", traits.virtue_title(tables, held))
        if virtue.due_next_yule:
            remind(game, Reminder(name=virtue.name, note=virtue.note, hero=hero.id, until="next-years-end"))


class SaveFor(HeroAction):
    """Mark a rank that the hero is saving for: the next one unless `rank` is given. Rank 0 drops the plan."""

    skill: Name
    rank: Rank | None = None

    def apply(self, game: SecondGame) -> None:
        hero, tables = game.hero(self.hero), game.tables
        ability = find_key(self.skill, tables.abilities, "skill")
        name, now = tables.abilities[ability].name, rank_of(tables, hero, ability)
        others = tuple(plan for plan in hero.plans if plan.ability != ability)
        if self.rank == 0:
            game.change(hero, plans=others)
            game.say(f"{hero.name} is not saving for {name}.", hero)
            return
        rank = self.rank or min(now + 1, len(tables.rank_prices))
        if rank <= now:
            raise Refusal(f"{hero.name} already has {name} {now}.")
        plan = Plan(ability=ability, rank=rank)
        game.change(hero, plans=(*others, plan))
        price = sum_of(plan_price(tables, hero, plan), currency_for(tables, ability))
        game.say(f"{hero.name} is saving for {name} {rank}, which takes {price}.", hero)
