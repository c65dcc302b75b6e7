"""Any sequence of actions, reverts, amendments, imports and orders conserves Treasure and points, and undoes."""

import contextlib
import json
import os
from collections import Counter, defaultdict
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.chronicle.acts import require_ledgers_that_add_up
from tests.pages import hero_pages
from tests.strategies import orders
from tests.table import barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.amend.plan import OldAct
from tor_desktop.campaign.orders import actions_of, read_order
from tor_desktop.campaign.revert.plan import plan_revert, reverts_for
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.importing import read_heroes
from tor_desktop.exchange.incoming_orders import OrdersPlan
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.pdf.document import render
from tor_desktop.rules.action import Authority
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.changes import plain
from tor_desktop.ui.arrivals import ways

NAMES = ["Náin", "Idunn", "Rosamund"]
HEROES = [
    dwarf(
        treasure=80,
        skill_points=30,
        adventure_points=30,
        scars=1,
        holdings=[{"name": "Smithy", "rating": 6}],
        mounts=[{"name": "Bill", "type": "Destrier"}],
    ),
    barding(treasure=20, skill_points=9, adventure_points=20, holdings=[{"name": "Inn", "rating": 8, "company": True}]),
    hobbit(treasure=3, mounts=[{"name": "Bill", "type": "Palfrey"}]),
]
VETERANS = [
    gismund(
        name="Náin",
        treasure=60,
        standing=2,
        shadow=3,
        holdings=[{"name": "Smithy", "rating": 6, "speciality": "Trading"}],
    ),
    ecgalf(
        name="Idunn", experience=30, advancement_points=20, holdings=[{"name": "Inn", "rating": 8, "company": True}]
    ),
    gismund(name="Rosamund", culture="Rangers", total_experience=50, virtues=["Confidence", "Dauntless Guardians"]),
]
WARRIORS = [
    {"name": name, "warrior": kind, "profile": {"might": 2, "wounds": 2}, "training_points": 9}
    for name, kind in zip(NAMES, ("Gate guard", "Marsh fowler", "Quarryman"), strict=True)
]

# By the rules, only these bring Treasure or points into the campaign, or write them on a sheet.
SOURCES = {
    *("award", "split-hoard", "end-sitting", "spend-courage", "holding-upkeep", "roll-holdings", "skip-years"),
    *("tend-holding", "undertake", "begin-phase", "set-status", "add-hero", "create-hero", "edit-hero", "edit-company"),
    # A first-edition virtue can give Experience.
    *("use-power", "gain-treasure"),
}
# And besides those, only these take any out.
PURCHASES = {
    *("raise-skill", "raise-proficiency", "raise-weapon-skill", "raise-valour", "raise-wisdom", "raise-standing"),
    *("raise-standard-of-living", "raise-heir", "acquire-mount", "train", "name-shortfall", "end-phase", "finish-late"),
    *("pay", "lose-mount"),
}
# Drawn more often, so that there is much to pay for and to take back.
OFTEN = sorted({*PURCHASES, "begin-phase", "begin-training", "award", "move-treasure", "holding-upkeep", "hold-open"})
STEPS = 45


def totals(game):
    held = Counter({"treasure": game.company.treasure})
    for hero in game.state.heroes.values():
        held.update({currency: getattr(hero, currency) for currency in game.hooks.currencies})
    return held


def goods(game):
    """How many ranks, steps of Standing and points of an heir's reserve there are in all."""

    def count(value):
        return sum(map(count, value.values())) if isinstance(value, dict) else value if isinstance(value, int) else 0

    fields = ("skills", "proficiencies", "weapon_skills", "valour", "wisdom", "standing_bought", "heir", "profile")
    return sum(count(plain(getattr(hero, field, 0))) for hero in game.state.heroes.values() for field in fields)


def moved(before, after):
    change = totals(after)
    change.subtract(totals(before))
    return {currency: amount for currency, amount in change.items() if amount}


def whole_state(path):
    with Session(path) as session:
        return session.game.state, session.chronicle.phases()


def do_something(data, session, names):
    """Returns the name of the action, if one of a few that were drawn could be taken."""
    for _ in range(3):
        order = data.draw(orders(session.game, names))
        try:
            if session.commit([read_order(session.edition.id, order)]):
                return order["do"]
        except Refusal as refusal:
            # The net under all stored values would also catch a negative one; no rule may rely on that.
            assert "would pass the limit" not in refusal.message, order  # noqa: PT017
    return None


class Walk:
    def __init__(self, data, table, folder):
        self.data, self.table, self.session, self.folder = data, table, table.session, folder
        self.catalogue = actions_of(self.session.edition.id)
        # By step: what it added to each currency, and to the goods.
        self.effects = {}
        self.files = []
        self.has_waived = False
        self.states = [whole_state(table.path)]

    def pick(self, options):
        return self.data.draw(st.sampled_from(options))

    def _act(self, names):
        before = self.session.game
        name = do_something(self.data, self.session, names)
        if name == "remove-hero":
            # The other moves count on everyone being there.
            require_sound(self.table)
            require_every_page(self.session)
            self.session.undo()
        change = moved(before, self.session.game)
        if name in PURCHASES:
            assert all(amount < 0 for amount in change.values()), name
        elif name == "give-treasure":
            # It leaves the campaign when it goes to someone outside the company.
            assert change.keys() <= {"treasure"}
            assert change.get("treasure", 0) <= 0
        elif name not in SOURCES:
            assert change == {}, name

    def any_action(self):
        self._act(list(self.catalogue))

    def trade(self):
        self._act([name for name in OFTEN if name in self.catalogue])

    def revert_what_was_handed_on(self):
        for _ in range(2):
            self.noting(self._hand_it_all_on)
        self._revert(list(self.effects)[-3:-1])

    def _hand_it_all_on(self):
        heroes = list(self.session.game.state.heroes.values())
        giver = max(heroes, key=lambda hero: getattr(hero, "treasure", 0))
        if amount := getattr(giver, "treasure", 0):
            taker = self.pick([hero for hero in heroes if hero is not giver])
            self.table.do("move-treasure", **{"from": giver.id, "to": taker.id, "amount": amount})

    def revert(self):
        self._revert(list(self.effects)[::-1])

    def _revert(self, steps):
        before = self.session.game
        waive = self.pick([False, True])
        # An amended step goes with its amendments.
        amendments = defaultdict(list)
        for each in self.session.chronicle.amendments():
            amendments[each.amended_step].append(each.step)
        try:
            plan = plan_revert(before, self.session.chronicle, self.pick(steps or [1]))
            reverts = reverts_for(plan, also=not waive, waive=waive)
            self.session.commit(reverts)
        except Refusal:
            return
        self.has_waived |= bool(waive and plan.obstacle)
        change, owed = moved(before, self.session.game), Counter()
        withdrawn = self.session.chronicle.taken_back().acts
        for revert in reverts:
            if any(act.id in withdrawn for act in self.session.chronicle.acts() if act.step == revert.step):
                return
            for step in (revert.step, *amendments[revert.step]):
                owed.subtract(self.effects[step][0])
        # What has been waived is made good out of later refunds.
        if not self.has_waived:
            assert change == {currency: amount for currency, amount in owed.items() if amount}
        for currency, amount in change.items():
            assert amount <= max(0, owed[currency])
        if any(amount > 0 for amount in change.values()) and len(reverts) == 1:
            assert goods(self.session.game) - goods(before) <= -self.effects[reverts[0].step][1]

    def amend(self):
        """An award or payment, down and up again or the other way about, waiving whatever is in the way."""
        acts = [act for act in self.session.chronicle.acts() if json.loads(act.order)["do"] in ("award", "pay")]
        if not acts:
            return
        act = self.pick(acts[::-1])
        with contextlib.suppress(Refusal):
            field = self.pick(OldAct(self.session.game, self.session.chronicle, act).fields)
            start = self.session.game
            for figure in (self.pick([1, 5, 40]), field.value):
                self.noting(partial(self._amend, act, field.key, figure))
                if self.pick([False, True]):
                    return
            assert all(amount < 0 for amount in moved(start, self.session.game).values())

    def _amend(self, act, key, figure):
        ways = OldAct(self.session.game, self.session.chronicle, act).plan({key: figure}).ways
        self.session.commit(reverts_for(ways, also=False, waive=True))
        self.has_waived |= bool(ways.obstacle)

    def bring_back_a_file(self):
        """Any that was ever written, taken in the way that Enter would."""
        game = self.session.game
        self.files.append(hero_file(game, self.pick(list(game.state.heroes.values()))))
        batch = read_heroes(self.pick(self.files), self.session)
        try:
            *_, usual = ways(game, batch, batch.comparisons(self.session)).values()
            self.session.commit(usual)
        except Refusal:
            return
        assert moved(game, self.session.game) == {}

    def play_by_post(self):
        """The player chooses, sends, changes their mind and sends again. Both files then agree."""
        before = self.session.game
        hero = self.pick(list(before.state.heroes.values()))
        write_players_copy(self.session, hero, path := self.folder / f"{before.new_id()}.tor")
        choices = [
            name
            for name, kind in self.catalogue.items()
            if name in PURCHASES and kind.usual_authority is Authority.CHOICE
        ]
        with Session(path, RandomDice(1)) as copy:
            start = copy.game
            for _ in range(2):
                if copy.to_undo and self.pick([True, False]):
                    copy.undo()
                if not (do_something(self.data, copy, choices) or copy.to_redo):
                    continue
                sent = read_orders(players_orders(copy).data.decode(), "orders", copy.edition.id)
                for _ in range(2):
                    with contextlib.suppress(Refusal):
                        plan = OrdersPlan(self.session, sent)
                        self.noting(lambda plan=plan: self.session.commit(plan.actions, plan.delivery))
                assert moved(before, self.session.game) == moved(start, copy.game)
            require_ledgers_that_add_up(copy)

    def noting(self, move):
        before, last = self.session.game, self.session.to_undo
        move()
        if self.session.to_undo != last and self.session.to_undo.id not in self.effects:
            self.effects[self.session.to_undo.id] = (
                moved(before, self.session.game),
                goods(self.session.game) - goods(before),
            )
            self.states.append(whole_state(self.table.path))


def require_sound(table):
    game = table.session.game
    for hero in table.state["heroes"]:
        if game.company.rules == "battle-game":
            assert all(0 <= hero["current"][stat] <= hero["profile"][stat] for stat in ("might", "wounds", "move"))
            assert hero["profile"]["shoot"] <= hero["current"]["shoot"] <= 6
            continue
        assert hero["carried_treasure"] + sum(mount["treasure"] for mount in hero.get("mounts", [])) <= hero["treasure"]
        assert hero["hope"] <= hero["max_hope"]
    for key, part in (phase.parts if (phase := open_phase(game)) else {}).items():
        for currency, opening in part.opening.items():
            lines = [deed.gained.get(currency, 0) - deed.spent.get(currency, 0) for deed in part.deeds]
            assert opening + sum(lines) == getattr(game.hero(key), currency)


def require_every_page(session):
    game, edition = session.game, session.edition
    pages = [entry.build(game) for entry in edition.pages(game)]
    for hero in list(game.state.heroes.values())[:3]:
        pages += [
            *hero_pages(session, hero),
            *(wizard(game, hero.id).page() for wizard in edition.wizards().values()),
        ]
    assert all(page.tabs for page in pages)
    reports = [edition.phase_report(game, phase) for phase in session.chronicle.phases()[-2:]]
    sheets = [edition.hero_paper(game, hero) for hero in game.state.heroes.values()]
    assert render([*reports, *sheets], game.company, "a4").warning == ""


@pytest.mark.parametrize(
    ("rules", "heroes"), [("second-edition", HEROES), ("first-edition", VETERANS), ("battle-game", WARRIORS)]
)
# Each example makes a campaign of its own. Shrinking one takes minutes, so a failure is shown as it was found.
@settings(
    max_examples=int(os.environ.get("WALKS", "12")), suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)
@given(data=st.data())
def test_any_sequence_conserves_stays_sound_and_undoes(make_table, tmp_path, rules, heroes, data):
    table = make_table(
        *heroes, rules=rules, on=manifest_of(rules).modules, dice=RandomDice(data.draw(st.integers(0, 99)))
    )
    walk = Walk(data, table, tmp_path)
    moves = [
        *[walk.trade] * 4,
        *[walk.any_action] * 3,
        *[walk.revert] * 2,
        walk.revert_what_was_handed_on,
        *[walk.amend] * 2,
        walk.bring_back_a_file,
        walk.play_by_post,
    ]
    for _ in range(STEPS):
        walk.noting(moves[data.draw(st.integers(0, len(moves) - 1))])
        require_sound(table)
    require_every_page(table.session)
    require_ledgers_that_add_up(table.session)
    for earlier in reversed(walk.states[:-1]):
        table.session.undo()
        assert whole_state(table.path) == earlier
    for later in walk.states[1:]:
        table.session.redo()
        assert whole_state(table.path) == later
