"""A holding's own page, the list of holdings and the upkeep wizard."""

import pytest

from tests.lands.company import EDITIONS, SECOND, gain_an_inn, play_a_year, seat
from tests.paper import page_texts
from tests.table import LoadedDice
from tor_desktop.views.upkeep_wizard import UpkeepWizard


def with_an_inn(make_table, rules=SECOND):
    table = seat(make_table, rules)
    gain_an_inn(table, place="Bree", steward="Nob", shares={"Ada": 3, "Bo": 1})
    return table


@pytest.fixture
def table(make_table):
    return with_an_inn(make_table)


@pytest.fixture
def visit(start):
    def visit(table, *faces):
        app = start(table.path, LoadedDice(*faces))
        app.click("Holdings", "Kettle")
        return app

    return visit


def kettle(app):
    return next(iter(app.session.game.state.holdings.values()))


def purses(app):
    return [hero.treasure for hero in app.session.game.heroes]


def prompts(app):
    return app.session.game.tables.holdings.kinds["inn"]


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_page_tells_what_each_face_brings_and_whose_it_is(visit, make_table, rules):
    text = visit(with_an_inn(make_table, rules)).text()
    faces = "\n".join(["disaster", "lean", "lean", *"––––", "+1", "+2", "+3", "+4", "to 5"])
    odds = "pays in 33.3% of years, 0.8 Treasure a year", "pays in 50% of years, 1.3 Treasure a year", "In 10 years"
    facts = faces, *odds, "Superior", "Bree", "Nob", "3 of 4 shares · keeps it"
    assert [fact for fact in facts if fact not in text] == []


def test_a_years_story_is_taken_from_its_prompts_and_then_rewritten(visit, table):
    play_a_year(table, "gandalf")
    app = visit(table)
    prompt = prompts(app).fortune[1]
    app.click("Write what happened in 2965", prompt)
    assert kettle(app).history[0].story == prompt
    app.click(prompt)
    app.type("What happened", "A king slept here")
    app.click("OK")
    assert (kettle(app).history[0].story, kettle(app).rating) == ("A king slept here", 5)


def test_the_shares_are_changed_in_a_form(visit, table):
    app = visit(table)
    app.click("Change the shares")
    app.type("Bo", "")
    app.type("Cy", 2)
    app.click("OK")
    assert kettle(app).shares == {app.hero("Ada").id: 3, app.hero("Cy").id: 2}
    assert "2 of 5 shares" in app.text()


def test_treasure_is_put_in(visit, table):
    app = visit(table)
    app.click("Put Treasure in…")
    app.type("The work", "a stable")
    app.type("Treasure", 8)
    app.type("Rating afterwards", 5)
    app.click("Pay")
    assert (purses(app), kettle(app).rating) == ([4, 8, 10], 5)
    assert "Thriving" in app.text()


def test_the_deed_is_that_of_this_holding_alone(visit, table, pick_file, tmp_path):
    table.do("add-holding", "Bo", name="Millrace", rating=9)
    app = visit(table)
    pdf = pick_file(tmp_path / "deed.pdf")
    app.click("Deed")
    app.save_pdf()
    text = " ".join(page_texts(pdf))
    assert ("Kettle" in text, "Millrace" in text) == (True, False)


def test_the_wizard_tells_the_roll_and_takes_its_story(visit, table):
    table.do("begin-phase", years_end=True)
    app = visit(table, 10)
    app.click("Upkeep of Kettle", "Roll for Kettle")
    assert "It brings +4 Treasure.\nAda +3, Bo +1" in app.text()
    app.type("What happened at Kettle", "A fair came", enter=True)
    app.finish_wizard()
    assert (kettle(app).history[0].story, purses(app)) == ("A fair came", [13, 11, 10])


def test_the_wizard_offers_prompts_for_a_lean_year(visit, table):
    table.do("begin-phase", years_end=True)
    app = visit(table, 1)
    app.click("Upkeep of Kettle", "Roll for Kettle")
    assert prompts(app).disaster[0] not in app.text()
    app.click(prompts(app).lean[0])
    assert (kettle(app).history[0].story, purses(app)) == (prompts(app).lean[0], [10, 10, 10])


@pytest.mark.parametrize(("face", "is_ticked"), [("9", True), ("eye", False)])
def test_a_disaster_gets_no_green_tick(start, table, face, is_ticked):
    table.do("begin-phase", years_end=True)
    app = start(table.path)
    app.click("Fellowship phase")
    app.type("Feat die for Kettle", face, enter=True)
    ticked = [each.text() for each in app.visible() if hasattr(each, "wording") and each.wording.mark == "done"]
    assert any("Kettle" in each for each in ticked) == is_ticked
    assert ("Disaster at Kettle" in app.text()) != is_ticked


def test_a_disaster_is_a_loose_end_until_it_is_repaired(start, table):
    play_a_year(table, "eye", story="The thatch burned")
    app = start(table.path)
    app.click("Lands and folk", "Loose ends")
    assert "Kettle: The thatch burned" in app.text()
    app.click("Overview")
    assert "Kettle: The thatch burned" in app.text()
    app.click("Holdings")
    assert "It has had a disaster" in app.text()
    app.click("Pay for repairs at Kettle")
    app.type("The work", "new thatch")
    app.type("Treasure", 4)
    app.click("Pay", "Overview")
    # The story still tells of it.
    assert "Kettle: The thatch burned" not in app.text()
    assert "Rumours, promises, debts and hooks wait here." in app.text()


def test_the_list_compares_holdings_the_best_first(start, table):
    table.do("add-holding", "Bo", name="Millrace", rating=4, copied=True)
    app = start(table.path)
    app.click("Holdings")
    lines = app.text().splitlines()
    expected = ["Millrace", f"{sum(range(7)) / 12:.1f}", "Kettle", f"{sum(range(5)) / 12:.1f}"]
    assert [line for line in lines if line in expected] == expected


def test_a_keeper_who_is_elsewhere_goes_and_tends(visit, table):
    table.do("begin-phase", years_end=True, place="Dale")
    app = visit(table, 3, 10)
    assert "Go and tend it first" in app.text()
    app.click("Tend Kettle", "Roll for Kettle")
    assert (kettle(app).history[0].faces, purses(app)) == ((3, 10), [13, 11, 10])


def test_rolling_all_offers_a_co_owners_tending_and_takes_real_dice(start, table):
    table.do("begin-phase", years_end=True, place="Dale")
    app = start(table.path, LoadedDice())
    app.click("Fellowship phase", "Roll all holdings")
    app.choose("Who tends Kettle", "Bo goes to Bree")
    app.type("Dice for Kettle", "2 10")
    app.click("Roll")
    assert (kettle(app).history[0].faces, purses(app)) == ((2, 10), [13, 11, 10])


def test_the_upkeep_wizards_review_tells_what_was_rolled(table):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Kettle", roll=10)
    game = table.session.game
    review = repr(UpkeepWizard(game, game.hero("Ada").id).page().tabs[-1])
    assert ("It brings +4 Treasure" in review, "Nothing chosen yet" in review) == (True, False)


def test_the_mounts_that_are_not_sold_here_share_one_line(start, table):
    table.do("edit-place", place="Bree", stables=["Rouncey"])
    table.do("begin-phase", place="Bree")
    app = start(table.path)
    app.click("Fellowship phase", "Treasure of Ada")
    assert app.text().lower().count("sold at bree") == 1
    assert app.find("Acquire Rouncey")
