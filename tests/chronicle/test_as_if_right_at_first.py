"""An amended campaign has the accounts of one that was played with the right figures from the start."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.chronicle.acts import old_act, require_ledgers_that_add_up
from tests.table import barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.careers import career_of
from tor_desktop.campaign.revert.plan import reverts_for
from tor_desktop.campaign.session import RandomDice
from tor_desktop.rules.dice import face_name
from tor_desktop.rules.holdings.shares import owner_name
from tor_desktop.rules.plans.pace import earned_in
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.changes import plain

CAMPAIGNS = int(os.environ.get("CAMPAIGNS", "5"))
NAMES = ("Ada", "Bo", "Cy")
KEEPERS = {"Smithy": "Ada", "Inn": "Bo", "Mill": "Cy"}
MAKERS = {"second-edition": (dwarf, barding, hobbit), "first-edition": (gismund, ecgalf, gismund)}
# Lean years and good fortune are what reach furthest.
FACES = ("1", "2", "2", "4", "6", "7", "8", "9", "10", "gandalf", "gandalf", "gandalf")


def company(make_table, rules, seed):
    """Every other one is poor, so that shortfalls go unpaid."""
    heroes = (
        make(
            name=keeper,
            treasure=40 * (seed % 2),
            holdings=[{"name": holding, "rating": 8, "company": holding == "Inn"}],
        )
        for make, (holding, keeper) in zip(MAKERS[rules], KEEPERS.items(), strict=True)
    )
    table = make_table(*heroes, rules=rules, on=["holdings"])
    table.do("set-shares", holding="Mill", shares={"Cy": 3, "Ada": 2, "company": 1})
    return table


def holding(table, name):
    return next(each for each in table.session.game.state.holdings.values() if each.name == name)


class Group:
    """Plays at random, and keeps by step each order that was taken, with its dice written out."""

    def __init__(self, table, chance):
        self.table, self.chance, self.orders = table, chance, {}
        self.points = [each for each in table.session.game.hooks.currencies if each != "treasure"]
        table.session.dice = RandomDice(chance.randrange(1000))

    def do(self, do, **fields):
        """Returns the order, or None if it was refused or changed nothing."""
        with suppress(Refusal):
            if self.table.do(do, **fields):
                self.orders[self.table.session.to_undo.id] = order = {"do": do, **fields}
                return order
        return None

    def adventure(self):
        pick, number = self.chance.choice, self.chance.randint
        for _ in range(4):
            one, other = self.chance.sample(NAMES, 2)
            do, fields = pick(
                [
                    ("award", {"treasure": number(1, 30)} | {each: number(4, 14) for each in self.points}),
                    ("award", {"hero": one, "treasure": number(1, 30), "carried": True}),
                    ("split-hoard", {"treasure": number(5, 60)}),
                    ("gain-treasure", {"hero": one, "amount": number(1, 9)}),
                    ("pay", {"hero": one, "amount": number(1, 9), "holding": pick([None, "Mill"])}),
                    ("give-treasure", {"hero": one, "to": pick([other, "The ferryman"]), "amount": number(1, 9)}),
                    ("move-treasure", {"from": one, "to": pick([other, "company"]), "amount": number(1, 9)}),
                    ("edit-hero", {"hero": one, pick(["treasure", self.points[0]]): number(30, 60)}),
                    ("set-shares", {"holding": "Mill", "shares": {"Cy": number(1, 3), "Bo": number(1, 3)}}),
                ]
            )
            self.do(do, **fields)
        self.do("end-sitting", **{self.points[0]: number(2, 6)})

    def rolled(self, name):
        return [face_name(face) for face in holding(self.table, name).history[-1].faces]

    def years_end(self):
        self.do("begin-phase", years_end=True)
        for name, keeper in KEEPERS.items():
            if holding(self.table, name).troubles:
                self.do("settle-holding", holding=name, outcome="spare")
            self.do("raise-skill", hero=keeper, skill=self.chance.choice(["Song", "Lore", "Awe"]))
        self.do("raise-wisdom", hero=self.chance.choice(NAMES), virtue="Confidence")
        tended = self.chance.choice(list(KEEPERS))
        is_tended = self.do("tend-holding", holding=tended, go_there=True)
        by_hand = self.chance.sample(list(KEEPERS), self.chance.randint(0, 3))
        for name in by_hand:
            faces = self.chance.choices(FACES, k=2 if is_tended and name == tended else 1)
            self.do("holding-upkeep", holding=name, roll=faces)
        if order := self.do("roll-holdings"):
            order["rolls"] = {name: self.rolled(name) for name in KEEPERS if name not in by_hand}
        for name in KEEPERS:
            self.do("name-shortfall", holding=name, amount=self.chance.randint(1, 6))
        assert self.do("end-phase")

    def play(self):
        for _ in range(3):
            self.adventure()
            self.years_end()
            if self.chance.random() < 0.4:
                self.do("skip-years", years=2, rolls={name: self.chance.choices(FACES, k=2) for name in KEEPERS})

    def second_thought(self, *, of_a_roll):
        """A step, the answers that amend it, and its order as it should have been."""
        keys = ("roll", "rolls") if of_a_roll else ("amount", "treasure", *self.points)
        figures = [(step, key) for step, each in self.orders.items() for key in keys if key in each]
        step, key = self.chance.choice([each for each in figures if self.orders[each[0]]["do"] != "edit-hero"])
        order = self.orders[step]
        if key == "rolls":
            name = self.chance.choice(list(order[key]))
            faces = self.chance.choices(FACES, k=len(order[key][name]))
            return step, {f"rolls.{holding(self.table, name).id}": faces}, order | {key: order[key] | {name: faces}}
        if key == "roll":
            right = self.chance.choices(FACES, k=len(order[key]))
        else:
            right = max(1, order[key] + self.chance.choice([-7, -3, -1, 2, 5, 11]))
        return step, {key: right}, order | {key: right}


def accounts(table):
    """With names for ids, which differ from one campaign to another."""
    session = table.session
    game = session.game
    found = {"purse": game.company.treasure}
    for hero in game.heroes:
        found[hero.name] = {each: getattr(hero, each) for each in game.hooks.currencies}
        earned = earned_in(game, career_of(session.chronicle, session.edition.id, hero.id).events)
        found[f"earned by {hero.name}"] = +earned
    for each in game.state.holdings.values():
        found[each.name] = each.rating, each.troubles, each.destroyed, [mark.spent for mark in each.milestones]
        for year in each.history:
            portions = {owner_name(game, owner): portion for owner, portion in year.portions.items()}
            found[each.name, year.year] = plain(year) | {"typed": None, "portions": portions}
    for phase in session.chronicle.phases():
        for key, part in phase.parts.items():
            sums = [(deed.step, deed.text, deed.detail, deed.gained, deed.spent) for deed in part.deeds]
            found["report", phase.number, game.hero(key).name] = part.opening, sums, part.closing
    return found


def earnings(table):
    holdings = table.session.game.state.holdings.values()
    return {(each.name, year.year, year.faces): year.earned for each in holdings for year in each.history}


def amend_at_random(group, *, of_a_roll):
    """Returns whether nothing stood in the way. If anything did, nothing is amended."""
    step, answers, right = group.second_thought(of_a_roll=of_a_roll)
    session = group.table.session
    try:
        plan = old_act(session, step).plan(answers)
    except Refusal:
        return False
    if plan.ways.obstacle or plan.unaffordable:
        return False
    session.commit(reverts_for(plan.ways, also=False, waive=False))
    group.orders[step] = right
    return True


def played_again(table, orders):
    """None if the right figures would have led the group to choose otherwise."""
    for order in orders:
        try:
            table.do(order["do"], **{key: each for key, each in order.items() if key != "do"})
        except Refusal:
            return None
    return table


@pytest.mark.parametrize("rules", MAKERS)
def test_an_amended_campaign_has_the_accounts_of_one_that_was_right_at_first(make_table, rules):
    seen = Counter()
    kinds = set()
    for seed in range(CAMPAIGNS):
        table = company(make_table, rules, seed)
        group = Group(table, random.Random(seed))
        group.play()
        kinds |= {order["do"] for order in group.orders.values()}
        before, earned = table.session.whole_state(), earnings(table)
        amendments = sum(amend_at_random(group, of_a_roll=(seed + turn) % 2) for turn in range(1 + seed % 5))
        require_ledgers_that_add_up(table.session)
        if amendments and (right := played_again(company(make_table, rules, seed), group.orders.values())):
            assert accounts(table) == accounts(right), seed
            seen["compared"] += 1
            seen["several"] += amendments > 1
            seen["later earnings"] += any(earned.get(key, each) != each for key, each in earnings(table).items())
        for _ in range(amendments):
            table.session.undo()
        assert table.session.whole_state() == before
    assert seen["compared"] >= CAMPAIGNS * 0.6
    assert min(seen["several"], seen["later earnings"]) >= 2
    assert kinds >= {
        *("award", "split-hoard", "end-sitting", "pay", "give-treasure", "move-treasure", "raise-skill", "edit-hero"),
        *("set-shares", "holding-upkeep", "roll-holdings", "skip-years", "name-shortfall", "tend-holding"),
    }
