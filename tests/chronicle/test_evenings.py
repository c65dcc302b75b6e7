"""How evenings of play, and slips in keeping them, show in the story, the recap and the ledgers."""

import pytest

from tests.chronicle.acts import revert, taken
from tor_desktop.campaign.journal import entries_in
from tor_desktop.campaign.orders import filled
from tor_desktop.exchange.recap import recap_of
from tor_desktop.rules.story import Sort
from tor_desktop.views.chronicle.story import latest_year
from tor_desktop.views.chronicle.titles import years_in_brief


def told(table, year=2965):
    return [
        each for each in table.session.game.story.passages(year) if each.sort not in (Sort.SMALL_STEPS, Sort.JOINING)
    ]


def test_a_fight_that_spans_two_evenings_is_told_in_both(table):
    table.do("begin-fight", name="Wolves")
    table.do("lose-endurance", "Náin", amount=7)
    table.do("end-sitting")
    assert [each.sort for each in told(table)] == [Sort.FIGHT, Sort.SESSION_END]
    table.do("lose-endurance", "Náin", amount=2)
    table.do("end-fight")
    fights = [(each.session, each.tale) for each in told(table) if each.sort is Sort.FIGHT]
    assert fights == [(1, "Náin lost 7 Endurance."), (2, "Náin lost 2 Endurance.")]


def test_a_council_that_is_left_open_does_not_drift_past_yule(table):
    table.do("begin-council", name="The Reeve")
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=5)
    table.do("end-phase")
    assert [(each.sort, each.adventure) for each in told(table)] == [(Sort.MEETING, 1), (Sort.PHASE, 1)]


def test_the_evening_that_turned_the_year_stays_with_its_yule(table):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=5)
    table.do("end-phase")
    table.do("end-sitting", title="Yule night")
    assert [(each.sort, each.session, each.adventure) for each in told(table)] == [
        (Sort.PHASE, 1, 1),
        (Sort.SESSION_END, 1, 1),
    ]
    assert (told(table, 2966), latest_year(table.session.game)) == ([], 2965)
    assert table.session.chronicle.entries(words="yule night")


@pytest.mark.parametrize("secret", ["journal", "place"])
def test_a_kept_recap_is_held_back_once_something_in_it_is_a_secret(table, run, secret):
    table.do("add-place", name="Zzbarrow")
    entry = taken(table, "write-journal", text="Hob is the traitor")
    table.do("end-sitting")
    table.do("write-recap", text="Hob is the traitor, and hides in Zzbarrow. Our own words.")
    assert "Our own words" in recap_of(table.session, 1)
    if secret == "journal":
        run("secret", table.path, entry)
        table.session.refresh()
    else:
        table.do("edit-place", place="Zzbarrow", secret=True)
    assert "Our own words" not in recap_of(table.session, 1)
    table.do("write-recap", text="We rested.")
    assert recap_of(table.session, 1) == "We rested."


def test_a_session_whose_end_was_reverted_gets_a_new_recap(table):
    end = taken(table, "end-sitting")
    table.do("write-recap", text="Our own words")
    revert(table.session, end)
    table.do("end-sitting")
    assert "Our own words" not in recap_of(table.session, 1)


def test_a_recap_on_the_road_says_so(table):
    table.do("move-company", place="Bree")
    table.do("begin-journey", to="Dale", hexes=3, guide="Idunn", scouts=["Náin"], hunters=["Náin"], look_outs=["Náin"])
    table.do("end-sitting")
    assert "on its way to Dale" in recap_of(table.session, 1)


def test_a_mistyped_year_does_not_take_later_lines_with_it(table):
    start = table["Náin"]["treasure"]
    for year, treasure in ((2975, 5), (2965, 7)):
        table.do("edit-company", year=year)
        table.do("award", "Náin", treasure=treasure)
    table.do("skip-years")
    table.do("award", "Náin", treasure=9)
    game = table.session.game
    year = game.story.ledger(game.hero("Náin").id).of_year(2966)
    assert (year.opening["treasure"], year.closing["treasure"]) == (start + 12, start + 21)
    assert latest_year(game) == 2966


@pytest.mark.parametrize("year", [2975, 2695])
def test_a_year_that_was_only_mistyped_is_not_listed(table, year):
    table.do("edit-company", year=year)
    table.do("edit-company", year=2965)
    assert list(years_in_brief(table.session.game)) == [2965]


def test_a_revert_takes_a_reason_to_the_ledger(table, run):
    run("revert", table.path, taken(table, "end-sitting", title="Rain"), "--reason", "the wrong dwarf")
    assert "the wrong dwarf" in run("export", table.path, "--as", "csv", "--ledger", "--of", "all")


def test_a_players_copy_has_the_companys_journal_and_how_scenes_ended(table, run, tmp_path):
    table.do("write-journal", text="It rained all week")
    table.do("write-journal", text="Zz plot", secret=True)
    table.do("begin-fight", name="Wolves")
    table.do("end-fight")
    run("copy", table.path, "--hero", "Náin", "-o", tmp_path / "copy.tor")
    story = run("log", tmp_path / "copy.tor", "--story")
    assert ("It rained all week" in story, "Wolves" in story, "Zz" in story) == (True, True, False)


@pytest.mark.parametrize("change", [{"text": "We met somebody"}, {"secret": True}])
def test_a_kept_recap_is_held_back_once_an_entry_of_its_session_is_changed(table, change):
    old = taken(table, "write-journal", text="Long ago")
    table.do("end-sitting")
    new = taken(table, "write-journal", text="We met Ugo the spy")
    table.do("end-sitting")
    table.do("write-recap", text="Our own words")
    for step, is_kept in ((old, True), (new, False)):
        (entry,) = entries_in(table.session.chronicle, step)
        table.session.commit([filled(entry, change)])
        assert (recap_of(table.session, 2) == "Our own words") == is_kept


def test_a_short_name_of_a_new_secret_holds_a_recap_back(table):
    table.do("add-person", name="Ugo the Tall")
    table.do("end-sitting")
    table.do("write-recap", text="We saw Ugo's boots")
    table.do("edit-person", person="Ugo the Tall", secret=True)
    assert "Ugo" not in recap_of(table.session, 1)


def test_a_yule_over_two_evenings_and_its_writing_up_are_of_one_adventure(table):
    table.do("begin-phase", years_end=True)
    table.do("end-sitting")
    table.do("holding-upkeep", holding="Smithy", roll=5)
    table.do("end-phase")
    table.do("write-journal", text="A merry Yule")
    table.do("end-sitting")
    sorts = [Sort.PHASE, Sort.SESSION_END, Sort.PHASE, Sort.JOURNAL, Sort.SESSION_END]
    assert [(each.sort, each.session) for each in told(table)] == list(zip(sorts, (1, 1, 2, 2, 2), strict=True))
    assert {each.adventure for each in table.session.game.story.passages(2965)} == {1}
    assert told(table, 2966) == []


def test_an_evening_of_small_steps_after_yule_is_of_the_new_year(table):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=5)
    table.do("end-phase")
    table.do("spend-hope", "Náin")
    table.do("end-sitting")
    assert [each.sort for each in told(table, 2966)] == [Sort.SESSION_END]


def test_a_wound_is_told_with_its_fight_or_else_by_itself(table):
    table.do("begin-fight")
    table.do("take-wound", "Náin", roll=5)
    table.do("end-fight")
    table.do("take-wound", "Idunn", roll=5)
    assert [(each.sort, each.tale) for each in told(table)] == [
        (Sort.FIGHT, "Náin was wounded."),
        (Sort.WOUND, "Idunn was wounded."),
    ]


def filed(session):
    story = session.game.story
    passages = (each for year in story.years() for each in story.passages(year))
    return [(each.sort, each.year) for each in passages if each.sort in (Sort.JOURNAL, Sort.SESSION_END)]


@pytest.mark.parametrize(
    ("played", "year"),
    [(None, 2965), ("Náin", 2966), ("Idunn", 2966), ("a secret", 2966), ("a late council", 2966)],
)
def test_a_copy_files_the_evening_that_turned_the_year_as_the_campaign_does(table, send_a_copy, played, year):
    table.do("begin-council", name="The Reeve")
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=5)
    table.do("end-phase")
    table.do("write-journal", text="Spring came")
    if played == "a secret":
        table.do("add-place", name="Zzbarrow", secret=True)
    elif played == "a late council":
        table.do("end-council", abandon=True)
    elif played:
        table.do("spend-hope", played)
    table.do("end-sitting")
    table.do("write-journal", text="Summer came")
    expected = [(Sort.JOURNAL, year), (Sort.SESSION_END, year), (Sort.JOURNAL, 2966)]
    assert filed(table.session) == filed(send_a_copy().session) == expected


def test_the_copy_of_a_hero_who_missed_that_evening_files_its_journal_alike(table, send_a_copy):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=5)
    table.do("end-phase")
    table.do("write-journal", text="A merry Yule")
    table.do("end-sitting", heroes=["Idunn"])
    assert filed(send_a_copy().session) == [(Sort.JOURNAL, 2965)]
