"""The chronicle as a story: what is folded into what, under which headings, and that no step is lost."""

import pytest

from tests.chronicle.acts import revert, taken
from tests.format_1 import FORMAT_1
from tests.table import hobbit
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.kinds import MOVING_ON, OWN_STEPS, SORTS
from tor_desktop.exchange.import_hero import ImportHero
from tor_desktop.rules.story import Sort
from tor_desktop.sheet.text import cell_text

ROLES = {"guide": "Idunn", "scouts": ["Náin"], "hunters": ["Náin"], "look_outs": ["Náin"]}


def told(session, year=2965):
    return [each for each in session.game.story.passages(year) if each.sort not in (Sort.SMALL_STEPS, Sort.JOINING)]


def sorts(session, year=2965):
    return [each.sort for each in told(session, year)]


def steps_of(session, passage):
    story = session.game.story
    return sorted({step.number for step in story.steps(story.acts_of(passage, "", 10_000))})


def require_every_step_in_the_story(session):
    story = session.game.story
    found = {step for year in story.years() for each in story.passages(year) for step in steps_of(session, each)}
    assert found == {entry.step for entry in session.chronicle.entries()}


@pytest.fixture(autouse=True)
def no_step_is_lost(table):
    yield
    require_every_step_in_the_story(table.session)


def test_every_kind_that_the_story_knows_is_an_action():
    actions = {name for rules in ("second-edition", "first-edition", "battle-game") for name in actions_of(rules)}
    assert {*SORTS, *OWN_STEPS, *MOVING_ON} - actions == {ImportHero.order_name()}


def test_a_fight_on_a_journey_is_an_entry_of_its_own_with_what_it_cost(table):
    setting_out = taken(table, "begin-journey", hexes=3, **ROLES)
    fight = [
        taken(table, "begin-fight", name="Wolves at the ford"),
        taken(table, "edit-hero", "Náin", endurance=table["Náin"]["endurance"] - 4),
        taken(table, "end-fight"),
    ]
    rest = [taken(table, "roll", "Idunn", skill="Awe"), taken(table, "end-journey", overrule="They turn back")]
    wolves, journey = told(table.session)
    assert (wolves.sort, journey.sort) == (Sort.FIGHT, Sort.JOURNEY)
    assert (steps_of(table.session, wolves), steps_of(table.session, journey)) == (fight, [setting_out, *rest])
    assert ("Wolves at the ford" in wolves.headline, "Náin lost 4 Endurance." in wolves.tales) == (True, True)
    assert "Endurance" not in journey.tale


def hurt(table, amount):
    return taken(table, "edit-hero", "Náin", endurance=table["Náin"]["endurance"] - amount)


def of_sort(table, sort):
    return [each for each in told(table.session) if each.sort is sort]


@pytest.mark.parametrize("scene", ["council", "endeavour"])
def test_a_scene_that_is_left_open_has_no_toll_from_after_its_last_roll(table, scene):
    own = [taken(table, f"begin-{scene}", resistance=6), hurt(table, 1)]
    own += [taken(table, f"{scene}-roll", "Idunn", skill=skill) for skill in ("Awe", "Song")]
    hurt(table, 4)
    (passage,) = told(table.session)
    assert (steps_of(table.session, passage), passage.tales[-1]) == (own, "Náin lost 1 Endurance.")


@pytest.mark.parametrize(
    ("turning_away", "fields"), [("pass-days", {}), ("end-sitting", {}), ("move-company", {"place": "Dale"})]
)
def test_a_council_that_is_ended_late_has_no_toll_from_the_time_between(table, turning_away, fields):
    table.do("begin-council", resistance=6)
    table.do("council-roll", "Idunn", skill="Awe")
    hurt(table, 2)
    table.do(turning_away, **fields)
    hurt(table, 4)
    table.do("end-council", overrule="It was forgotten")
    councils = of_sort(table, Sort.MEETING)
    assert {"Endurance" in each.tale for each in councils} == {False}


@pytest.mark.parametrize("years_end", [False, True])
@pytest.mark.parametrize("scene", ["council", "endeavour"])
def test_a_scene_that_is_ended_after_a_phase_is_told_once_where_it_was_played(table, send_a_copy, scene, years_end):
    table.do(f"begin-{scene}", resistance=6)
    table.do(f"{scene}-roll", "Idunn", skill="Awe")
    table.do("end-sitting")
    table.do("begin-phase", years_end=years_end)
    (board,) = (each for each in table.session.edition.pages(table.session.game) if each.key == "phase")
    cards = (card for band in board.build(table.session.game).tabs[0].bands for card in band)
    assert f"The {scene} has not been ended." in [cell_text(row[0]) for card in cards for row in card.rows]
    table.do("end-phase", overrule="The smithy can wait")
    step = taken(table, f"end-{scene}", overrule="It was forgotten")
    (act,) = table.session.chronicle.acts(step=step)
    outcome = table.session.chronicle.story_entries_of([act.id])[0].headline
    for session in (table.session, send_a_copy().session):
        first, *others = told(session) + told(session, 2966)
        assert (first.headline, first.year, first.session) == (outcome, 2965, 1)
        assert first.sort not in [each.sort for each in others]


def test_a_council_that_is_taken_up_again_in_the_new_year_has_its_outcome_there(table):
    table.do("begin-council", resistance=6)
    table.do("begin-phase", years_end=True)
    table.do("end-phase", overrule="The smithy can wait")
    table.do("council-roll", "Idunn", skill="Awe")
    table.do("end-council", overrule="They walk out")
    assert sorts(table.session, 2966) == [Sort.MEETING]


def test_the_end_of_a_battle_games_year_begins_no_adventure(make_table):
    table = make_table(rules="battle-game")
    year = table.session.game.company.year
    for do in ("begin-training", "end-training", "end-year", "end-year"):
        table.do(do)
    assert [(each.sort, each.adventure) for each in told(table.session, year)] == [(Sort.PHASE, 1), (Sort.YEAR_END, 1)]
    assert [each.adventure for each in told(table.session, year + 1)] == [0]


def test_a_council_that_goes_on_in_the_next_session_has_what_it_cost_up_to_its_end(table):
    table.do("begin-council", resistance=6)
    table.do("council-roll", "Idunn", skill="Awe")
    table.do("end-sitting")
    later = [taken(table, "council-roll", "Idunn", skill="Song"), hurt(table, 3)]
    later.append(taken(table, "end-council", overrule="They walk out"))
    first, second = of_sort(table, Sort.MEETING)
    assert (first.goes_on, steps_of(table.session, second)) == (True, later)
    assert "Náin lost 3 Endurance." in second.tales


def test_a_council_that_is_left_open_on_the_road_leaves_the_journey_its_tolls(table):
    table.do("begin-journey", hexes=3, **ROLES)
    table.do("begin-council", resistance=6)
    hurt(table, 4)
    table.do("end-journey", overrule="They turn back")
    council, journey = told(table.session)
    assert ("Endurance" in council.tale, "Náin lost 4 Endurance." in journey.tales) == (False, True)


def test_small_steps_are_one_line_for_each_session_and_the_story_has_no_dice(table, say):
    rolls = []
    for _ in range(2):
        rolls.append([taken(table, "roll", "Idunn", skill="Awe", roll=7) for _ in range(2)])
        table.do("end-sitting")
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll="gandalf")
    small = [each for each in table.session.game.story.passages(2965) if each.sort is Sort.SMALL_STEPS]
    assert [(each.session, steps_of(table.session, each)[-2:]) for each in small] == list(enumerate(rolls, 1))
    story = say("log", "--story")
    assert ("Good fortune came to Smithy" in story, "typed in" in story, "rolled" in story) == (True, False, False)


def test_a_session_runs_across_years_end_and_an_adventure_ends_with_its_phase(table, say):
    table.do("write-journal", text="Before the snow")
    table.do("begin-phase", years_end=True)
    table.do("roll-holdings")
    table.do("end-phase")
    table.do("award", treasure=2)
    table.do("write-journal", text="After the thaw")
    table.do("end-sitting")
    table.do("award", treasure=1)
    places = [(each.sort, each.adventure, each.session) for year in (2965, 2966) for each in told(table.session, year)]
    assert places == [
        (Sort.JOURNAL, 1, 1),
        (Sort.PHASE, 1, 1),
        (Sort.AWARD, 2, 1),
        (Sort.JOURNAL, 2, 1),
        (Sort.SESSION_END, 2, 1),
        (Sort.AWARD, 2, 2),
    ]
    recap = say("export", "--recap", "--as", "bbcode")
    assert recap.index("Before the snow") < recap.index("After the thaw")


def test_each_quiet_year_is_one_entry_outside_any_adventure(table):
    table.do("skip-years", years=3, rolls={"Smithy": [4, "eye", 4]})
    years = [told(table.session, year) for year in range(2965, 2969)]
    quiet = [(Sort.QUIET_YEAR, 0)]
    assert [[(each.sort, each.adventure) for each in year] for year in years] == [quiet, quiet, quiet, []]
    assert ["Disaster struck Smithy" in year[0].tale for year in years[:3]] == [False, True, False]


def test_what_a_late_player_does_is_told(table, say):
    table.do("award", "Náin", skill_points=20)
    table.do("begin-phase", years_end=True)
    table.do("hold-open", "Náin")
    table.do("end-phase")
    table.do("write-journal", text="The new year")
    table.do("raise-skill", "Náin", skill="Craft")
    table.do("holding-upkeep", holding="Smithy", roll="gandalf")
    table.do("finish-late", "Náin")
    story = say("log", "--story")
    assert [story.count(words) for words in ("Craft", "Good fortune came", "The new year")] == [1, 1, 1]


def test_an_orders_file_is_one_step_and_many_entries_and_undo_takes_them_all(table, say, orders):
    kinds = ('"award", treasure = 2', '"begin-phase"', '"end-phase"', '"write-journal", text = "Home"')
    say("apply", orders(*(f"{{do = {each}}}" for each in kinds)))
    assert sorts(table.session) == [Sort.AWARD, Sort.PHASE, Sort.JOURNAL]
    table.session.undo()
    assert sorts(table.session) == []
    table.session.redo()
    assert [steps_of(table.session, each) for each in told(table.session)] == [[3]] * 3


def test_a_hero_joins_once_however_often_their_file_comes_back(table, say, tmp_path):
    say("export", "--hero", "Náin", "--as", "json", "-o", path := tmp_path / "Náin.json")
    table.do("award", treasure=2)
    say("import", path, "--update", "--accept")
    assert table["Náin"]["treasure"] == 5
    table.do("add-hero", **hobbit())
    story = say("log", "--story")
    assert [story.count(words) for words in ("Náin and Idunn joined", "Rosamund joined", "joined")] == [1, 1, 2]
    assert "sheet" not in story


def test_a_reverted_step_is_left_out_until_it_is_brought_back(table):
    reverting = revert(table.session, taken(table, "award", treasure=2))
    assert sorts(table.session) == []
    revert(table.session, reverting)
    assert sorts(table.session) == [Sort.AWARD]


def test_a_copy_and_a_newer_copy_have_their_heros_story_once(table, send_a_copy):
    table.do("award", "Náin", treasure=2, reason="a found purse")
    table.do("award", "Idunn", treasure=3, reason="her own affair")
    table.do("end-sitting")
    player = send_a_copy()
    assert [(each.sort, each.session) for each in told(player.session)] == [(Sort.AWARD, 1), (Sort.SESSION_END, 1)]
    table.do("begin-phase")
    table.do("end-phase")
    table.do("award", "Náin", treasure=4)
    player.update()
    assert [(each.sort, each.adventure, each.session) for each in told(player.session)] == [
        (Sort.AWARD, 1, 1),
        (Sort.SESSION_END, 1, 1),
        (Sort.PHASE, 1, 2),
        (Sort.AWARD, 2, 2),
    ]
    assert not any(each.can_be_changed for each in told(player.session))
    require_every_step_in_the_story(player.session)


@pytest.mark.parametrize("name", sorted(each.name for each in FORMAT_1.glob("*.tor")))
def test_a_campaign_of_format_1_is_grouped_too(old_file, run, name):
    with Session(path := old_file(name)) as session:
        require_every_step_in_the_story(session)
        phases = [
            each for year in session.game.story.years() for each in told(session, year) if each.sort is Sort.PHASE
        ]
        assert len(phases) == len(session.chronicle.phases()) or session.game.company.copy
    story = run("log", path, "--story")
    assert ("typed in" in story, "rolled by the program" in story) == (False, False)


def test_titles_head_the_story_and_reach_the_players(table, say, send_a_copy):
    table.do("award", treasure=1)
    table.do("give-title", of="year", title="The wet year")
    table.do("give-title", of="adventure", title="The marsh bell")
    table.do("end-sitting", title="A first try")
    table.do("give-title", number=1, title="Into the reeds")
    story = say("log", "--story")
    assert story.index("The wet year") < story.index("The marsh bell") < story.index("Into the reeds")
    copy = send_a_copy().session
    assert "Into the reeds" in copy.game.company.titles.values()
    assert b"A first try" not in copy.path.read_bytes()
    table.do("give-title", number=1, title=" ")
    assert "Into the reeds" not in say("log", "--story")
    assert "only in session 2" in table.refuse("wrong-time", "give-title", number=3, title="Soon")


def test_the_story_is_narrowed_to_a_hero_or_a_year(table, say):
    table.do("award", "Idunn", treasure=1, reason="hers")
    table.do("skip-years")
    table.do("award", "Náin", treasure=1, reason="his")
    assert "Hers" not in say("log", "--story", "--hero", "nain") + say("log", "--story", "--year", 2966)
    assert "Hers" in say("log", "--story", "--hero", "idunn", "--year", 2965)
    assert "Nothing has happened" in say("log", "--story", "--year", 1000)
    assert "do not go with --story" in say("log", "--story", "--find", "his", status=1)
    assert "Bilbo" in say("log", "--story", "--hero", "Bilbo", status=1)
