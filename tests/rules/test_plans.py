"""A plan: its order, its price, and the phase in which each entry can be had.

In the second edition ranks 1 to 4 of a skill cost 4, 8, 12 and 20 points, and a skill rises once in a phase.
Ranks 2 and 3 of Valour or Wisdom cost 8 and 12, and only one of the two rises in a phase.
"""

import pytest

from tests.pages import hero_page
from tests.paper import page_texts, pips_beside
from tests.table import barding, dwarf, gismund, hobbit
from tor_desktop.campaign.careers import career_of
from tor_desktop.rules.plans.costs import costs_of, in_all, title_of
from tor_desktop.rules.plans.forecast import forecast_of
from tor_desktop.rules.plans.pace import prospects_of

FAR_FROM_YULE = 12


def titles(table):
    game = table.session.game
    return [title_of(game, plan) for plan in game.heroes[0].plans]


def prospects(table):
    session = table.session
    hero = session.game.heroes[0]
    return prospects_of(session.game, hero, career_of(session.chronicle, session.edition.id, hero.id))


def forecast(table):
    game = table.session.game
    return forecast_of(game, game.heroes[0], prospects(table))


def phases_ahead(table):
    return [outlook.when and outlook.when.ahead for outlook in forecast(table).outlooks]


def planning(make_table, *skills, **own):
    table = make_table(dwarf(**own))
    for skill in skills:
        table.do("add-to-plan", "Náin", skill=skill)
    return table


def test_each_entry_is_the_next_rank_and_the_total_is_their_sum(make_table):
    table = planning(make_table, "Awe", "Scan", "Awe", "Valour")
    assert titles(table) == ["Awe 1", "Scan 4", "Awe 2", "Valour 2"]
    game = table.session.game
    assert in_all(costs_of(game, game.heroes[0])) == {"skill_points": 4 + 20 + 8, "adventure_points": 8}


def test_nothing_is_planned_above_the_highest_rank(make_table):
    table = planning(make_table, "Scan", "Scan", "Scan")
    table.refuse("not-allowed", "add-to-plan", "Náin", skill="Scan")
    table.refuse("bad-input", "add-to-plan", "Náin")


def test_a_lower_rank_stays_first_whichever_is_moved_or_dropped(make_table):
    table = planning(make_table, "Awe", "Scan", "Awe")
    table.refuse("not-allowed", "move-in-plan", "Náin", entry="Awe 1", place=1)
    table.do("move-in-plan", "Náin", entry="Awe 2", place=1)
    assert titles(table) == ["Awe 1", "Awe 2", "Scan 4"]
    table.do("drop-from-plan", "Náin", entry="Awe 1")
    assert titles(table) == ["Awe 1", "Scan 4"]
    table.session.undo()
    assert titles(table) == ["Awe 1", "Awe 2", "Scan 4"]


def test_points_are_set_aside_for_what_comes_first(make_table):
    table = planning(make_table, "Scan", "Awe")
    table.do("set-pace", "Náin", awards={"skill_points": 5}, phases=FAR_FROM_YULE)
    # 20 points take four adventures, and 24 take five.
    assert phases_ahead(table) == [4, 5]
    table.do("move-in-plan", "Náin", entry="Awe 1", place=1)
    assert phases_ahead(table) == [1, 5]


def test_the_limits_of_a_phase_hold_however_rich_the_hero_is(make_table):
    table = planning(make_table, "Awe", "Awe", "Valour", "Wisdom", skill_points=99, adventure_points=99)
    assert phases_ahead(table) == [1, 2, 1, 2]


def test_yule_brings_points_of_its_own(make_table):
    table = planning(make_table, "Scan")
    table.do("set-pace", "Náin", awards={"skill_points": 0}, phases=1)
    # Each Yule brings Náin's Wits, which is 5.
    assert forecast(table).outlooks[0].when == (4, 2968, True)


def test_the_sheet_as_it_would_be_leaves_the_hero_as_they_are(make_table):
    table = planning(make_table, "Scan", skill_points=20)
    before = table.state
    assert forecast(table).game.hero("Náin").skills["scan"] == 4
    assert table.state == before


def test_what_no_award_will_pay_for_has_no_phase(make_table):
    table = planning(make_table, "Valour")
    table.do("set-pace", "Náin", awards={"adventure_points": 0}, phases=1)
    assert phases_ahead(table) == [None]


def test_the_pace_is_the_average_of_the_adventures_so_far(make_table):
    table = make_table(dwarf())
    assert prospects(table).source == "usual"
    for points in (6, 10):
        table.do("award", "Náin", adventure_points=points)
        table.do("begin-phase")
        table.do("end-phase")
    assert (prospects(table).source, prospects(table).pace.awards["adventure_points"]) == ("past", 8)


def test_a_rank_that_is_bought_leaves_the_plan(make_table):
    table = planning(make_table, "Awe", "Awe", skill_points=4)
    table.do("begin-phase")
    assert phases_ahead(table)[0] == 0
    table.do("raise-skill", "Náin", skill="Awe")
    assert titles(table) == ["Awe 2"]


def test_a_mount_and_a_standard_of_living_can_be_planned(make_table):
    table = make_table(hobbit(treasure=30))
    table.do("add-to-plan", "Rosamund", mount="Palfrey")
    table.do("add-to-plan", "Rosamund", living=True)
    assert titles(table) == ["Palfrey", "Prosperous"]


def test_a_hobbit_is_told_which_mounts_are_too_large(make_table):
    table = make_table(hobbit(), barding())
    for hero, is_too_large in zip(table.session.game.heroes, (True, False), strict=True):
        page = repr(hero_page(table.session, hero))
        assert ("Destrier, for 30 Treasure (too large to ride)" in page) == is_too_large


def test_a_plan_of_the_first_edition_goes_by_its_own_prices(make_table):
    table = make_table(gismund(), rules="first-edition")
    table.do("add-to-plan", "Gismund", skill="Awe")
    table.do("set-pace", "Gismund", awards={"advancement_points": 3}, phases=1)
    # A second rank costs 8 Advancement points.
    assert phases_ahead(table) == [3]


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", dwarf), ("first-edition", gismund)])
def test_a_plan_is_on_the_command_line_and_on_paper(make_table, run, tmp_path, rules, hero):
    table = make_table(hero(name="Ulf"), rules=rules)
    table.do("add-to-plan", "Ulf", skill="Riddle")
    assert "Riddle 1" in run("plan", table.path)
    run("pdf", table.path, "--parts", "plans", "-o", tmp_path / "plan.pdf")
    assert "Riddle 1" in "".join(page_texts(tmp_path / "plan.pdf"))
    assert pips_beside(tmp_path / "plan.pdf", "Riddle", mention=2) == 1


def test_a_retired_heros_plan_is_shown_during_a_phase_that_they_have_no_part_in(make_table):
    table = make_table(dwarf(skill_points=20), barding())
    table.do("add-to-plan", "Náin", skill="Scan")
    table.do("set-status", "Náin", status="retired")
    table.do("begin-phase")
    assert "Scan 4" in repr(hero_page(table.session, table.session.game.hero("Náin")))


@pytest.mark.parametrize("status", ["retired", "dead"])
def test_a_hero_who_no_longer_adventures_has_no_dates_until_they_return(make_table, run, status):
    table = make_table(dwarf(skill_points=20), barding())
    table.do("add-to-plan", "Náin", skill="Scan")
    table.do("set-status", "Náin", status=status)
    told = run("plan", table.path, "--hero", "Náin")
    assert ("Scan 4" in told, "20 skill points" in told, f"Náin is {status}" in told) == (True, True, True)
    assert not any(words in told for words in ("next phase", "The pace", "as it would then be"))
    table.do("set-status", "Náin", status="active")
    assert "the next phase" in run("plan", table.path, "--hero", "Náin")
