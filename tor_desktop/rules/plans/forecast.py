"""When each entry of a plan can be had, learnt by playing the coming phases in a what-if."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.awards import give
from tor_desktop.rules.adventurers.ranks import BuyRank
from tor_desktop.rules.company.purse import Pay
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.phases.actions import BeginPhase, EndPhase
from tor_desktop.rules.plans.costs import Cost, cost_of, costs_of, is_reached, ladder_of, step_reached
from tor_desktop.rules.plans.pace import Prospects, earned_by_marks
from tor_desktop.rules.record import LARGEST_NUMBER
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Adventurer, Campaign, Plan

# How far ahead it looks.
MOST_PHASES = 40
_WHAT_IF = "what if"


class When(NamedTuple):
    # 0 for the phase that is open now, 1 for the next, and so on.
    ahead: int
    year: int
    years_end: bool


class Outlook(NamedTuple):
    """For an entry that does not come within sight, `when` is None. Then an `obstacle` may be the reason."""

    plan: Plan
    cost: Cost
    when: When | None = None
    obstacle: str = ""


class Forecast(NamedTuple):
    outlooks: list[Outlook]
    # The hero alone, once all that can be had has been bought.
    game: SharedGame


def _alone(game: SharedGame, hero: Adventurer) -> SharedGame:
    """With no holdings, since what they earn is in the pace."""
    company = replace(game.company, play=type(game.company.play)(), reminders=())
    phases = {}
    if phase := parts.latest_phase(game):
        phases[phase.id] = replace(phase, parts={key: part for key, part in phase.parts.items() if key == hero.id})
    alone = replace(game.hooks.with_links_of(hero, None), plans=())
    return game.with_state(Campaign(company=company, heroes={hero.id: alone}, phases=phases))


class _Future:
    def __init__(self, game: SharedGame, hero: Adventurer, prospects: Prospects) -> None:
        self._key = hero.id
        self._prospects = prospects
        self._phases_this_year = prospects.phases_this_year
        self.game = _alone(game, hero)
        self.outlooks = list(map(Outlook, hero.plans, costs_of(game, hero)))
        self.when = When(0, game.company.year, years_end=False)

    @property
    def _hero(self) -> Adventurer:
        return self.game.hero(self._key)

    def waiting(self) -> list[int]:
        return [place for place, each in enumerate(self.outlooks) if not (each.when or each.obstacle)]

    def spend_the_open_phase(self) -> None:
        if (phase := parts.phase_of(self.game, self._hero)) and not parts.sits_out(self.game, self._hero):
            self.when = When(0, phase.year, phase.years_end)
            self.buy_what_can_be()

    def begin_the_next_phase(self) -> None:
        game = self.game
        pace = self._prospects.pace
        year = game.company.year
        if parts.open_phase(game):
            game.run(EndPhase(overrule=_WHAT_IF))
        self._phases_this_year = self._phases_this_year + 1 if game.company.year == year else 1
        years_end = self._phases_this_year >= pace.phases
        game.run(BeginPhase(years_end=years_end, overrule=_WHAT_IF))
        had = earned_by_marks(parts.need_open_phase(game).parts.values())
        had.update({} if self.when.ahead else self._prospects.so_far)
        self._award(
            {currency: max(0, pace.awards.get(currency, 0) - had[currency]) for currency in game.hooks.currencies}
        )
        self.when = When(self.when.ahead + 1, game.company.year, years_end)

    def _award(self, amounts: dict[str, int]) -> None:
        before = self._hero
        room = {key: min(amount, LARGEST_NUMBER // 2 - getattr(before, key)) for key, amount in amounts.items()}
        give(self.game, before, {key: max(0, amount) for key, amount in room.items()})
        self.game.hooks.settle_hero(self.game, self._hero, before)

    def buy_what_can_be(self) -> None:
        """In order. What an earlier entry still needs is set aside for it."""
        passed_over: list[Plan] = []
        set_aside = Counter[str]()
        for place in self.waiting():
            outlook = self.outlooks[place]
            self.outlooks[place] = self._tried(outlook, set_aside[outlook.cost.currency], passed_over)
            if place in self.waiting():
                set_aside[outlook.cost.currency] += cost_of(self.game, self._hero, outlook.plan, passed_over).amount
                passed_over.append(outlook.plan)

    def _tried(self, outlook: Outlook, set_aside: int, passed_over: list[Plan]) -> Outlook:
        plan = outlook.plan
        tables = self.game.tables
        ladder = ladder_of(plan)
        if ladder and ladder in map(ladder_of, passed_over):
            return outlook
        while not is_reached(tables, self._hero, plan):
            step = self._next_step(plan)
            cost = cost_of(self.game, self._hero, step)
            spare = funds.available(self.game, self._hero, cost.currency) - set_aside
            if not cost.is_spent or cost.amount > spare:
                return outlook
            if refusal := self._refusal_of_buying(step):
                return outlook if self._has_bought_in_this_phase() else outlook._replace(obstacle=refusal.message)
            if not ladder:
                break
        return outlook._replace(when=self.when)

    def _next_step(self, plan: Plan) -> Plan:
        """What a rank is to bring comes with the last of its steps."""
        if not ladder_of(plan):
            return plan
        rank = step_reached(self.game.tables, self._hero, plan) + 1
        return plan if rank == plan.rank else replace(plan, rank=rank, thing="", choices=())

    def _refusal_of_buying(self, step: Plan) -> Refusal | None:
        action: Action
        if step.kind == "goal":
            action = Pay(hero=self._key, amount=step.price)
        elif step.ability in self.game.tables.stature and not step.thing:
            action = BuyRank(hero=self._key, ability=step.ability)
        else:
            action = self.game.hooks.purchase_of(self.game, self._hero, step)
        try:
            self.game.run(action)
        except Refusal as refusal:
            return refusal
        return None

    def _has_bought_in_this_phase(self) -> bool:
        """If so, a refusal may be only the limit of a phase."""
        return any(parts.deeds_of(self.game, self._hero, step) for step in (parts.ADVANCEMENT, parts.SPEND))


def forecast_of(game: SharedGame, hero: Adventurer, prospects: Prospects) -> Forecast:
    """A hero who has retired or died has no phases to come, so nothing of theirs comes within sight."""
    if hero.status != "active":
        return Forecast(list(map(Outlook, hero.plans, costs_of(game, hero))), game)
    future = _Future(game, hero, prospects)
    future.spend_the_open_phase()
    # As the last purchase leaves the hero, and not as years of waiting in vain would.
    furthest = future.game.fork()
    while (waiting := future.waiting()) and future.when.ahead < MOST_PHASES:
        future.begin_the_next_phase()
        future.buy_what_can_be()
        if any(future.outlooks[place].when for place in waiting):
            furthest = future.game.fork()
    return Forecast(future.outlooks, furthest)
