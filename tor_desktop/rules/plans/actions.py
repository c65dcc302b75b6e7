"""Making a plan, and putting it in order."""

from typing import Annotated

from msgspec.structs import replace

from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.game import WRITING, SharedGame
from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.plans.costs import aim_of, cost_of, ladder_of, step_before, title_of
from tor_desktop.rules.record import HIGHEST_RANK, SHORT_LIST, Count, Name, Named, PhasesOfAYear, Positive, Rank
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Pace, Plan
from tor_desktop.rules.words import counted, currency_name, stopped, sum_of, sums_of

_LONGEST_PLAN = 60


def _say(game: SharedGame, hero: Adventurer, text: str) -> None:
    game.say(stopped(text), hero, kind=WRITING)


def _in_rising_order(plans: list[Plan]) -> tuple[Plan, ...]:
    """The steps of one ladder keep their order, whichever of them has been moved."""
    ranks: dict[str, list[int]] = {}
    for plan in plans:
        ranks.setdefault(ladder_of(plan), []).append(plan.rank)
    rising = {ladder: iter(sorted(steps)) for ladder, steps in ranks.items()}
    return tuple(replace(plan, rank=next(rising[ladder_of(plan)])) for plan in plans)


def _place_of(game: SharedGame, hero: Adventurer, typed: str) -> int:
    """Of two that are alike, the first."""
    entries: dict[str, Named] = {}
    for place, plan in enumerate(hero.plans):
        entry = Named(name=aim_of(game, plan), also=(title_of(game, plan),))
        if entry not in entries.values():
            entries[str(place)] = entry
    return int(find_key(typed, entries, f"entry in {hero.name}'s plan"))


class Planning(HeroAction):
    usual_authority = Authority.CHOICE


class AddingToPlan(Planning):
    """An edition's `add-to-plan` says what else can be planned for."""

    skill: Name | None = None

    def append(self, game: SharedGame, asked: list[Plan]) -> None:
        """`asked` are those of the edition's own fields that were given. A step is the next that is not planned yet."""
        hero = game.hero(self.hero)
        tables = game.tables
        if self.skill:
            asked = [*asked, Plan(ability=find_key(self.skill, tables.abilities, "skill"))]
        if len(asked) != 1:
            raise Refusal("Name one thing to add to the plan.")
        if len(hero.plans) >= _LONGEST_PLAN:
            raise Refusal(f"A plan holds at most {_LONGEST_PLAN} things.")
        (plan,) = asked
        if ladder_of(plan):
            step = step_before(tables, hero, plan, hero.plans)
            if step >= (len(tables.living) - 1 if plan.kind == "living" else HIGHEST_RANK):
                highest = aim_of(game, replace(plan, rank=step))
                game.impossible(Kind.NOT_ALLOWED, f"Nothing is higher than {highest}, which {hero.name} has or plans.")
            plan = replace(plan, rank=step + 1)
        cost = cost_of(game, hero, plan, hero.plans)
        game.change(hero, plans=(*hero.plans, plan))
        _say(game, hero, f"{hero.name} plans for {title_of(game, plan)}, at {sum_of(cost.amount, cost.currency)}")


class SaveFor(Planning, tag="save-for"):
    """Mark a rank that the hero is saving for: the next one unless `rank` is given. Rank 0 drops the plan."""

    skill: Name
    rank: Rank | None = None

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        ability = find_key(self.skill, tables.abilities, "skill")
        name = tables.abilities[ability].name
        now = rank_of(tables, hero, ability)
        others = tuple(plan for plan in hero.plans if plan.ability != ability)
        if self.rank == 0:
            game.change(hero, plans=others)
            _say(game, hero, f"{hero.name} is not saving for {name}")
            return
        rank = self.rank or min(now + 1, HIGHEST_RANK)
        if rank <= now:
            raise Refusal(f"{hero.name} already has {name} {now}.")
        plan = Plan(ability=ability, rank=rank)
        game.change(hero, plans=(*others, plan))
        cost = cost_of(game, hero, plan)
        _say(game, hero, f"{hero.name} is saving for {name} {rank}, which takes {sum_of(cost.amount, cost.currency)}")


class SaveTreasure(Planning, tag="save-treasure"):
    """Mark something that the hero is saving Treasure for. A price of 0 drops it."""

    name: Name
    price: Count

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        others = tuple(plan for plan in hero.plans if plan.kind != "goal" or fold(plan.name) != fold(self.name))
        if not self.price and others == hero.plans:
            raise Refusal(f"{hero.name} is not saving for {self.name}; give its price to begin.")
        goals = (Plan(kind="goal", name=self.name, price=self.price),) if self.price else ()
        game.change(hero, plans=others + goals)
        saving = f"saving {self.price} Treasure" if self.price else "no longer saving"
        _say(game, hero, f"{hero.name} is {saving} for {self.name}")


class DropFromPlan(Planning, tag="drop-from-plan"):
    """Take an `entry`, such as "Scan 4", out of a hero's plan. Higher ranks of the same move down."""

    entry: Name

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        place = _place_of(game, hero, self.entry)
        dropped = hero.plans[place]
        earlier = hero.plans[:place]
        ladder = ladder_of(dropped)
        steps = dropped.rank - step_before(game.tables, hero, dropped, earlier) if ladder else 0
        later = (
            replace(plan, rank=plan.rank - steps) if ladder_of(plan) == ladder else plan
            for plan in hero.plans[place + 1 :]
        )
        game.change(hero, plans=(*earlier, *later))
        _say(game, hero, f"{hero.name} no longer plans for {title_of(game, dropped)}")


class MoveInPlan(Planning, tag="move-in-plan"):
    """Move an `entry` of a hero's plan to another `place`, 1 being the first."""

    entry: Name
    place: Positive

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        plans = list(hero.plans)
        moved = plans.pop(_place_of(game, hero, self.entry))
        place = min(self.place, len(hero.plans))
        plans.insert(place - 1, moved)
        ordered = _in_rising_order(plans)
        if ordered == hero.plans:
            game.impossible(Kind.NOT_ALLOWED, "That would leave the plan as it is: a lower rank always comes first.")
        game.change(hero, plans=ordered)
        _say(game, hero, f"{title_of(game, ordered[place - 1])} is now number {place} in {hero.name}'s plan")


class SetPace(Planning, tag="set-pace"):
    """Say what `awards` an adventure brings and how many `phases` a year has. With neither, a plan goes by the past."""

    awards: Annotated[dict[Name, Count], SHORT_LIST] = {}
    phases: PhasesOfAYear | None = None

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if not (self.awards or self.phases):
            if hero.pace:
                game.change(hero, pace=None)
                _say(game, hero, f"{hero.name}'s plan goes by the awards so far")
            return
        currencies = {key: Named(name=currency_name(key)) for key in game.hooks.currencies}
        awards = {find_key(name, currencies, "kind of award"): amount for name, amount in self.awards.items()}
        pace = Pace(awards=awards, phases=self.phases or game.tables.phases.usual_in_a_year)
        if pace != hero.pace:
            game.change(hero, pace=pace)
            each_year = counted(pace.phases, "phase")
            _say(game, hero, f"{hero.name}'s plan counts on {sums_of(awards)} an adventure, and {each_year} a year")
