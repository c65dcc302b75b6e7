"""A Loremaster's evening: real dice beside the program's, secrets in a scene, and the players' screen."""

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from tests.lands.company import EDITIONS, FIRST, ROLES, SECOND, meeting, part, seat
from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund
from tests.ui.test_players_screen import MENU, do, opened, words_on
from tor_desktop.exchange.spreadsheets import chronicle_csv


def play_of(app):
    return app.session.game.company.play


@pytest.mark.parametrize(("rules", "hero", "test"), [(SECOND, dwarf, "Dread 2"), (FIRST, ecgalf, "Corruption 2")])
def test_roll_for_all_uses_dice_that_are_typed_and_not_entered(make_table, start, rules, hero, test):
    app = start(make_table(hero(name="Ai"), hero(name="Bea"), rules=rules).path, LoadedDice(*[1] * 4))
    app.click("Roll together", test)
    app.type("Your dice: Bea", "G 9")
    app.click("Roll for all")
    assert app.status.startswith("Bea: ")
    assert not play_of(app).called.answers
    app.type("Your dice: Bea", "G 6")
    app.click("Roll for all")
    assert (app.hero("Ai").shadow, app.hero("Bea").shadow, len(play_of(app).called.answers)) == (2, 0, 2)


def test_on_arrival_typed_dice_are_used_and_each_line_has_its_result(make_table, start):
    table = seat(make_table, SECOND)
    table.do("begin-journey", to="Dale", hexes=2, forced=True, **ROLES)
    app = start(table.path, LoadedDice(1, 1))
    screen = opened(app)
    do(app, "marching-test", hero="Ada", roll="g")
    assert "The company arrived" in words_on(screen)
    app.click("Journey")
    app.type("Your dice: Bo", "G")
    app.click("Roll for all")
    for shown in (app.text(), words_on(screen)):
        assert (shown.count("Travel: failure") >= 2, "Travel: success" in shown) == (True, True)
    assert [answer.throw.feat for answer in play_of(app).journey.results.values()] == [(1,), (12,), (1,)]


def test_fatigue_tests_use_typed_dice_and_hold_each_that_hope_would_save(make_table, start):
    table = make_table(*(gismund(name=name) for name in ("Ai", "Bea", "Cal")), rules=FIRST)
    table.do("begin-journey", to="Dale")
    table.do("add-leg", miles=200, season="summer")
    # Two tests each at TN 14, where Heart 7 saves an 8. Ai and Cal are held on their first.
    app = start(table.path, LoadedDice(8, 12, 8, 1, 12))
    screen = opened(app)
    app.click("Journey")
    app.type("Your dice: Bea", "G")
    app.click("Roll all tests")
    assert app.text().count("Travel: falls short") == 2
    app.click("Hope for +7: Ai", "Let them all stand")
    passed = {app.session.game.hero(key).name: each for key, each in play_of(app).journey.passed.items()}
    assert passed == {"Ai": (True, False), "Bea": (True, True), "Cal": (False, True)}
    assert [app.hero(name).hope for name in ("Ai", "Cal")] == [14, 15]
    app.click("Arrive")
    assert "have arrived" in words_on(screen)


def test_a_held_fatigue_test_cannot_be_rolled_afresh(make_table):
    table = make_table(gismund(), rules=FIRST)
    table.do("begin-journey")
    table.do("add-leg", miles=20)
    table.refuse("wrong-time", "settle-fatigue-test")
    table.do("roll-fatigue-tests", rolls={"Gismund": 8})
    table.refuse("pending", "fatigue-test", "Gismund", roll="g")
    table.refuse("wrong-time", "plan-route", "Gismund", roll="g")
    table.refuse("wrong-time", "roll-fatigue-tests")
    table.refuse("pending", "end-journey")
    table.do("settle-fatigue-test", "Gismund", bonus="hope")
    table.do("end-journey")
    assert table.of("Gismund", "hope", "travel_fatigue") == (14, 0)


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_secret_in_a_goal_or_a_name_stays_with_the_loremaster(make_table, start, rules):
    table = seat(make_table, rules)
    table.do("add-place", name="Zzmint", secret=True)
    app = start(table.path)
    screen = opened(app)
    app.click(meeting(table).capitalize())
    do(app, f"begin-{meeting(table)}", name="Bard", goal="Find zzmint")
    assert "Players are not shown" in app.text()
    assert "None has been set" not in words_on(screen)
    do(app, f"end-{meeting(table)}", **({"abandon": True} if rules == SECOND else {}))
    do(app, "prepare-fight", name="Under Zzmint", title="Below", foes=[{"adversary": "Ditch goblin"}])
    app.click("Fight", "Begin Below")
    assert "Players are not shown" in app.text()
    app.click("Copy")
    app.pick("Copy as Markdown")
    copied = QApplication.clipboard().text()
    assert ("zz" in copied.lower(), "joined the fight" in copied) == (False, True)
    assert b"zz" not in chronicle_csv(app.session).lower()
    do(app, "edit-place", place="Zzmint", secret=False)
    assert b"Find zzmint" in chronicle_csv(app.session)


def test_any_words_of_a_scene_that_name_a_secret_are_kept_from_players(make_table):
    table = make_table(barding(), on=["councils"])
    table.do("add-person", name="Zzpedlar", secret=True)
    table.do("add-place", name="Zzmint")
    table.do("begin-council", goal="Find Zzmint")
    table.do("council-roll", "Idunn", skill="Awe", roll="g")
    table.do("council-roll", "Idunn", skill="Awe", roll="g", cause="Zzpedlar has come in")
    part(table)
    table.do("edit-place", place="Zzmint", secret=True)
    assert b"zz" not in chronicle_csv(table.session).lower()


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_taste_is_shown_once_a_roll_has_felt_it_and_a_revealing_is_not(make_table, start, rules):
    table = seat(make_table, rules, on=["councils"] if rules == SECOND else [])
    table.do("add-person", name="Bard", secret=True)
    tastes = {"liked": "Riddle", "disliked": "Courtesy"}
    if rules == FIRST:
        tastes = {"favours": ["Riddle"], "rejects": ["Courtesy"]}
    table.do(f"prepare-{meeting(table)}", name="Bard", **tastes)
    app = start(table.path)
    screen = opened(app)
    do(app, "begin-prepared", title="Bard")
    assert ("secret" in words_on(screen), "Bard" in words_on(screen)) == (False, True)
    do(app, "introduce" if rules == FIRST else "council-roll", hero="Ada", skill="Riddle", roll="success")
    assert ("the audience favours it" if rules == FIRST else "preferred +1") in words_on(screen)
    assert "Courtesy" not in words_on(screen)


@pytest.mark.parametrize("rules", EDITIONS)
def test_an_ambush_is_not_given_away_before_it_is_rolled(make_table, start, rules):
    table = seat(make_table, rules)
    table.do("begin-journey", **ROLES)
    table.do("prepare-fight", name="Wolves", ambushed="company", foes=[{"adversary": "Ditch goblin", "count": 2}])
    app = start(table.path)
    screen = opened(app)
    do(app, "begin-prepared", title="Wolves")
    for hero, page in (("Ada", "Fight"), ("Bo", "Journey"), ("Cy", "Fight")):
        app.click(page)
        shown = (words_on(screen) + repr(screen.view.page)).lower()
        assert [word for word in ("goblin", "wolves", "ambush") if word in shown] == []
        do(app, "ambush-roll", hero=hero, roll="success")
    assert "goblin" in words_on(screen)


def test_a_company_that_is_partly_caught_off_guard_is_not_told_that_the_ambush_fails(make_table):
    table = seat(make_table, FIRST)
    table.do("begin-fight", ambushed="company")
    told = table.do("roll-for-all", rolls={"Ada": "success", "Bo": "success", "Cy": 1})
    assert told.endswith("Caught off guard: Cy. The rest of the company is ready.")


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_screen_follows_what_happened_last(make_table, start, rules):
    table = seat(make_table, rules)
    app = start(table.path, LoadedDice(*[1] * 9))
    screen = opened(app)
    do(app, f"begin-{meeting(table)}", name="Bard")
    do(app, "call-roll", skill="Craft")
    do(app, "roll-together")
    assert screen.view.page.title == "A roll of Craft"
    do(app, "begin-phase", years_end=True, overrule="Winter comes")
    assert "Still to do" in words_on(screen)
    do(app, "call-roll", skill="Song")
    assert screen.view.page.title == "A roll of Song"
    do(app, "edit-company", name="The Few")
    assert "Still to do" in words_on(screen)
    app.click(meeting(table).capitalize())
    assert "Bard" in screen.view.page.title


def test_a_new_company_roll_drops_no_other_unawares_and_takes_over_no_dice(make_table, start):
    table = make_table(dwarf(name="Ai"), dwarf(name="Bea"))
    app = start(table.path)
    app.click("Roll together", "Dread 1")
    app.type("Your dice: Ai", "G 6")
    app.click("Dread 2")
    assert ("was put away" in app.status, app.find("Your dice: Ai", QLineEdit).text()) == (True, "")
    table = make_table(dwarf(name="Ai"), dwarf(name="Bea"))
    table.do("call-roll", skill="Song")
    table.do("answer-roll", "Ai", roll="g")
    assert "Bea" in table.refuse("pending", "call-roll", skill="Lore")


def test_each_gain_of_shadow_offers_its_own_roll(make_table, start):
    table = make_table(dwarf(), on=["corruption"])
    for _ in range(3):
        table.do("gain-shadow", "Náin", amount=1)
    app = start(table.path)
    for left in (2, 1, 0):
        do(app, "roll-corruption", hero="Náin", roll="g")
        assert len(play_of(app).corruption_due) == left


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_company_view_has_hope_shadow_and_every_condition(make_table, start, rules):
    table = seat(make_table, rules)
    table.do("edit-hero", "Ada", hope=2, shadow=3)
    table.do("take-wound", "Ada", **({"roll": 3} if rules == SECOND else {}))
    app = start(table.path)
    screen = opened(app)
    app.pick(*MENU, "Show the company")
    assert [word for word in ("Hope 2 of 15", "Shadow 3", "Miserable", "Wounded") if word not in words_on(screen)] == []


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_prepared_fight_keeps_its_adversary_and_its_notes(make_table, start, rules):
    table = seat(make_table, rules)
    table.do("set-adversary", adversary={"name": "Wight"})
    table.do("prepare-fight", title="Barrow", notes="It flees.\nAt dawn.", foes=[{"adversary": "wight"}])
    assert "“Barrow”" in table.refuse("not-allowed", "remove-adversary", name="Wight")
    app = start(table.path)
    app.click("Fight", "Begin Barrow")
    do(app, "add-foes", adversary="Wight")
    assert "It flees." in app.text()
    do(app, "remove-adversary", name="Wight")


@pytest.mark.parametrize(("rules", "hero"), [(SECOND, dwarf), (FIRST, ecgalf)])
def test_the_guide_is_the_best_at_travel(make_table, start, rules, hero):
    best = hero(name="Bea", skills={"Travel": 3, "Explore": 3, "Hunting": 3, "Awareness": 3})
    app = start(make_table(hero(name="Ai"), best, rules=rules).path)
    app.click("Journey", "Begin a journey…")
    assert app.find("Guide", QComboBox).currentText() == "Bea"
    app.click("Cancel")


def test_the_story_has_where_a_journey_led_and_what_befell(make_table):
    table = seat(make_table, SECOND)
    table.do("move-company", place="Bree")
    table.do("begin-journey", to="Weathertop", hexes=4, **ROLES)
    table.do("marching-test", "Ada", roll="g")
    table.do("journey-event", target=1, roll=5)
    table.do("face-event", "Bo", roll="g")
    table.do("marching-test", "Ada", roll="g")
    end = table.session.commit([table.action("end-journey")])[0]
    assert (end.headline, end.tale) == ("Bree to Weathertop: 4 days", "On the way: Mishap (Bo succeeded).")


def test_a_goal_is_quoted_and_uneven_tastes_are_explained(make_table):
    table = seat(make_table, FIRST)
    table.do("begin-encounter", goal="Learn the way")
    assert table.session.commit([table.action("end-encounter")])[0].tale == "The company's goal was “Learn the way”."
    table = make_table(barding(), on=["councils"])
    assert "must be equal" in table.refuse("not-allowed", "begin-council", preferred=["Song"])
