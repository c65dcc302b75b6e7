"""Amending a figure: what follows from it, the ways past what stands in its way, and nothing from nothing."""

import os
import random
from contextlib import suppress

import pytest

from tests.chronicle.acts import amend, old_act, require_ledgers_that_add_up, revert, taken
from tor_desktop.campaign.amend.plan import OldAct
from tor_desktop.campaign.careers import career_of
from tor_desktop.campaign.session import Session
from tor_desktop.rules.plans.pace import prospects_of
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.pages import Paper
from tor_desktop.sheet.text import paper_text
from tor_desktop.views.adventurers.history import growth_card


@pytest.fixture(autouse=True)
def ledgers_add_up(table):
    yield
    require_ledgers_that_add_up(table.session)


@pytest.fixture
def spent(table):
    """Step 3 gives Náin 52 Treasure, and step 4 spends 50 of his 57."""
    table.do("award", "Náin", treasure=52)
    table.do("pay", "Náin", amount=50, reason="a boat")
    return table.session


def treasure(table):
    return table.session.game.hero("Náin").treasure


def test_the_ledger_keeps_the_first_figure_and_gains_a_correction(table, say):
    table.do("award", "Náin", treasure=52)
    table.do("pay", "Náin", amount=7)
    say("amend", 3, " TREASURE = 42 ", "--reason", "misheard")
    *_, award, payment, correction = table.session.game.story.ledger(table.session.game.hero("Náin").id).postings
    assert [each.changes for each in (award, payment, correction)] == [{"treasure": n} for n in (52, -7, -10)]
    assert (correction.is_a_correction, "misheard" in correction.cause, treasure(table)) == (True, True, 40)
    story = say("log", "--story")
    assert ("42 Treasure" in story, "52" in story) == (True, False)


def test_a_dry_run_tells_and_changes_nothing(table, say):
    table.do("award", "Náin", treasure=52)
    assert "57 → 47" in say("amend", 3, "treasure=42", "--dry-run")
    assert treasure(table) == 57


@pytest.mark.parametrize(("way", "left"), [("--also", 5 + 42), ("--waive", 0)])
def test_what_was_spent_is_named_and_then_reverted_or_waived(table, spent, say, way, left):
    assert "a boat" in say("amend", 3, "treasure=42", status=1)
    assert treasure(table) == 7
    say("amend", 3, "treasure=42", way)
    assert treasure(table) == left
    table.session.undo()
    assert treasure(table) == 7


def test_what_could_not_have_been_afforded_is_named_and_kept(table, spent, say):
    table.do("award", "Náin", treasure=20)
    assert "It is kept: Náin paid 50" in say("amend", 3, "treasure=42")
    assert treasure(table) == 17


def test_a_balance_that_was_typed_in_since_stays(table):
    table.do("award", treasure=52)
    table.do("edit-hero", "Náin", treasure=30)
    amend(table.session, 3, treasure=42)
    assert (treasure(table), table["Idunn"]["treasure"]) == (30, 42)


@pytest.mark.parametrize(("figure", "left"), [(52, 7), (44, 0), (46, 1), (60, 15)])
def test_what_was_waived_is_not_given_again_by_amending_back_up(table, spent, figure, left):
    amend(spent, 3, treasure=42, waive=True)
    amend(spent, 3, treasure=figure, waive=True)
    assert treasure(table) == left


def test_what_was_waived_is_not_refunded_with_what_it_paid_for(table, spent):
    amend(spent, 3, treasure=42, waive=True)
    revert(spent, 4)
    assert treasure(table) == 5 + 42


def test_a_waiver_that_amending_back_up_has_made_good_is_not_taken_twice(table, spent):
    amend(spent, 3, treasure=42, waive=True)
    amend(spent, 3, treasure=52)
    revert(spent, 4)
    assert treasure(table) == 5 + 52


@pytest.mark.parametrize(("do", "key"), [("award", "treasure"), ("pay", "amount")])
@pytest.mark.parametrize("figure", [1, 4])
def test_an_amended_step_is_reverted_with_its_amendments(table, do, key, figure):
    step = taken(table, do, "Náin", **{key: 3})
    amendment = amend(table.session, step, **{key: figure})
    amended = treasure(table)
    reverting = revert(table.session, step)
    assert treasure(table) == 5
    for again in (lambda: revert(table.session, amendment), lambda: amend(table.session, step, **{key: 2})):
        with pytest.raises(Refusal, match="reverted"):
            again()
    revert(table.session, reverting)
    assert treasure(table) == amended


def test_a_waiver_that_an_amended_payment_made_good_still_counts_when_the_payment_is_reverted(table, spent):
    amend(spent, 3, treasure=42, waive=True)
    amend(spent, 4, amount=48)
    revert(spent, 4)
    assert (treasure(table), spent.game.company.waivers) == (5 + 42, ())


def test_a_step_that_was_brought_back_and_then_amended_goes_again_with_its_new_figure(table):
    brought_back = revert(table.session, revert(table.session, taken(table, "award", "Náin", treasure=9)))
    amend(table.session, 3, treasure=30)
    revert(table.session, brought_back)
    assert treasure(table) == 5


def test_a_step_that_went_along_with_others_is_not_taken_back_twice(table):
    brought_back = revert(table.session, revert(table.session, taken(table, "award", "Náin", treasure=4)))
    table.do("pay", "Náin", amount=9)
    revert(table.session, 3, also=True)
    with pytest.raises(Refusal, match="has since dealt with"):
        revert(table.session, brought_back)


def test_an_amendment_can_be_reverted_and_the_step_then_amended_anew(table):
    table.do("award", "Náin", treasure=52)
    revert(table.session, amend(table.session, 3, treasure=42))
    assert (treasure(table), old_act(table.session, 3).fields[-1].value) == (57, 52)
    amend(table.session, 3, treasure=50)
    assert treasure(table) == 55


def test_an_amendment_that_a_later_one_is_built_on_is_not_reverted(table):
    table.do("award", "Náin", treasure=52)
    first = amend(table.session, 3, treasure=42)
    amend(table.session, 3, treasure=40)
    with pytest.raises(Refusal, match="anew"):
        revert(table.session, first)


def test_an_amendment_that_was_reverted_is_not_brought_back_over_a_later_one(table):
    table.do("award", "Náin", treasure=10)
    reverting = revert(table.session, amend(table.session, 3, treasure=50))
    amend(table.session, 3, treasure=50)
    with pytest.raises(Refusal, match="made anew"):
        revert(table.session, reverting)
    assert treasure(table) == 55


def test_an_amendment_is_not_brought_back_once_its_step_is_reverted(table):
    table.do("award", "Náin", treasure=10)
    reverting = revert(table.session, amend(table.session, 3, treasure=50))
    revert(table.session, 3)
    with pytest.raises(Refusal, match="made anew"):
        revert(table.session, reverting)
    assert treasure(table) == 5


def test_a_player_who_withdraws_an_amended_order_gets_back_what_it_came_to(table, send_a_copy):
    player = send_a_copy()
    player.do("pay", amount=4)
    with pytest.raises(Refusal, match="take the order back"):
        amend(player.session, player.session.to_undo.id, amount=1)
    player.deliver()
    amend(table.session, table.session.to_undo.id, amount=1)
    assert treasure(table) == 4
    player.session.undo()
    player.deliver()
    assert treasure(table) == 5


@pytest.fixture
def disaster(table):
    """It strikes in step 4, and a year later it destroys the smithy."""
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll="eye")
    table.next_phase()
    table.do("settle-holding", holding="Smithy", outcome="worsen")
    return lambda: table.thing("Náin", "holdings", "Smithy")


@pytest.mark.parametrize(("way", "rating"), [("--also", 6), ("--waive", 7)])
def test_a_disaster_that_was_settled_has_the_same_ways_out(table, disaster, say, way, rating):
    assert "would no longer have happened" in say("amend", 4, "roll=4", status=1)
    say("amend", 4, "roll=4", way)
    (smithy,) = table.session.game.state.holdings.values()
    assert (smithy.rating, smithy.troubles, smithy.history[0].faces) == (rating, (), (4,))


def report(session, place=0):
    return paper_text(session.edition.phase_report(session.game, session.chronicle.phases()[place]))


def test_the_report_of_a_phase_that_is_over_has_the_amended_roll_until_that_is_reverted(table, send_a_copy):
    """A 10 earns 4 Treasure at rating 6, and a 4 earns none."""
    table.do("begin-phase", years_end=True)
    step = taken(table, "holding-upkeep", holding="Smithy", roll=4)
    table.do("end-phase")
    as_written = report(table.session)
    amendment = amend(table.session, step, roll=["10"])
    for told in (report(table.session), report(send_a_copy().session)):
        assert ("5 → 9" in told, "rolled 10: +4 Treasure" in told, "rolled 4" in told) == (True, True, False)
    revert(table.session, amendment)
    assert report(table.session) == as_written


def test_an_award_that_is_amended_twice_reaches_the_report_of_every_later_phase(table):
    table.do("award", "Náin", treasure=52)
    for _ in range(2):
        table.do("begin-phase")
        table.do("pay", "Náin", amount=10)
        table.do("end-phase")
    amend(table.session, 3, treasure=30)
    amend(table.session, 3, treasure=42)
    assert ("47 → 37" in report(table.session, 0), "37 → 27" in report(table.session, 1)) == (True, True)
    table.session.undo()
    assert "25 → 15" in report(table.session, 1)


@pytest.fixture
def spent_in_a_phase(table):
    table.do("award", "Náin", treasure=52, reason="The troll's cave")
    table.do("begin-phase")
    table.do("pay", "Náin", amount=50, reason="a boat")
    table.do("end-phase")
    return table.session


def test_a_report_leaves_out_what_was_reverted_to_make_way_for_an_amendment(spent_in_a_phase):
    amend(spent_in_a_phase, 3, also=True, treasure=42)
    assert ("47 → 47" in report(spent_in_a_phase), "a boat" in report(spent_in_a_phase)) == (True, False)


def test_a_report_that_would_show_a_debt_keeps_its_figures_and_tells_of_the_amendment(spent_in_a_phase):
    amend(spent_in_a_phase, 3, waive=True, treasure=42)
    told = report(spent_in_a_phase)
    assert "57 → 7" in told
    assert "Amended since, and not counted here: The troll's cave, Treasure 52 → 42" in told


def test_points_earned_and_the_pace_of_a_plan_count_the_right_figure(table, send_a_copy):
    table.do("award", "Náin", skill_points=52)
    table.do("begin-phase")
    table.do("end-phase")
    amend(table.session, 3, skill_points=45)
    amend(table.session, 3, skill_points=42)
    for session in (table.session, send_a_copy().session):
        hero = session.game.hero("Náin")
        career = career_of(session.chronicle, session.edition.id, hero.id)
        assert "42 skill points" in paper_text(Paper("", "", (((growth_card(session.game, hero, career),),),)))
        assert prospects_of(session.game, hero, career).pace.awards["skill_points"] == 42
        require_ledgers_that_add_up(session)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((3, "42"), "FIELD=VALUE"),
        ((3, "treasure="), "FIELD=VALUE"),
        ((3, "hope=4"), "has no “hope”"),
        ((3, "treasure=many"), "reasure"),
        ((3, "treasure=-1"), "reasure"),
        ((3, "treasure=" + "9" * 30), "reasure"),
        ((3, "treasure=52"), "Change at least one"),
        ((3, "treasure=0"), "needs some points or Treasure"),
        ((3, "treasure=1", "--nth", 2), "--nth"),
        ((3, "treasure=1", "--reason", "x" * 9000), "eason"),
        ((1, "treasure=1"), "no award, payment or upkeep roll"),
        ((99, "treasure=1"), "no step 99"),
        ((4, "amount=99"), "At the time"),
        ((6, "roll=13"), "13"),
        ((6, "roll=3,4"), "one Feat die"),
        ((6, "shortfall=3"), "follows a roll of 2 or less"),
    ],
)
def test_bad_figures_are_refused_with_their_cause(table, spent, say, words, message):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=4)
    before = table.path.read_bytes()
    assert message in say("amend", *words, status=1)
    assert table.path.read_bytes() == before


def test_one_award_of_an_orders_file_is_picked_by_its_place(table, say, orders):
    say("apply", orders(*(f'{{do = "award", hero = "{name}", treasure = 9}}' for name in ("Náin", "Idunn"))))
    assert "2  Idunn got 9" in say("amend", 3, "treasure=2", status=1)
    say("amend", 3, "treasure=2", "--nth", 2)
    assert (treasure(table), table["Idunn"]["treasure"]) == (14, 2)


@pytest.mark.parametrize("name", ["second-edition.tor", "first-edition.tor", "battle-game.tor"])
def test_an_award_from_format_1_can_be_amended(old_file, name):
    with Session(old_file(name)) as session:
        require_ledgers_that_add_up(session)
        act = next(each for each in session.chronicle.acts() if '"do":"award"' in each.order)
        old = OldAct(session.game, session.chronicle, act)
        field = max(old.fields, key=lambda each: each.value)
        before = {hero.id: getattr(hero, field.key) for hero in session.game.heroes}
        session.commit([old.plan({field.key: field.value + 2}).ways.alone])
        assert {getattr(hero, field.key) - before[hero.id] for hero in session.game.heroes} - {0} == {2}
        require_ledgers_that_add_up(session)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
def test_through_any_amendments_and_reverts_only_what_is_noted_as_waived_is_gained(table, seed):
    chance, session = random.Random(seed), table.session
    sums, figures, steps = {}, {}, []
    for _ in range(30):
        figure, way = chance.randint(1, 20), chance.choice([{"waive": True}, {"waive": True}, {"also": True}])
        move = chance.choice(["award", "pay", "pay", "amend", "amend", "revert", "revert"] if sums else ["award"])
        with suppress(Refusal):
            if move == "revert":
                revert(session, chance.choice(steps), **way)
            elif move == "amend":
                step, key = chance.choice(list(sums.items()))
                figures[amend(session, step, **{key: figure}, **way)] = step, figure
            else:
                key, figure = ("treasure", figure) if move == "award" else ("amount", min(figure, treasure(table)))
                step = taken(table, move, "Náin", **{key: figure})
                sums[step], figures[step] = key, (step, figure)
            steps.append(session.to_undo.id)
        reverted = session.chronicle.taken_back().steps
        # By the step of each award or payment, the latest figure that stands for it.
        right = {of: each for step, (of, each) in figures.items() if step not in reverted and of not in reverted}
        due = sum(figure if sums[step] == "treasure" else -figure for step, figure in right.items())
        waived = sum(each.amount for each in session.game.company.waivers)
        assert treasure(table) == 5 + due + waived, "\n".join(
            f"{each.step} {each.text}" for each in session.chronicle.entries()
        )
