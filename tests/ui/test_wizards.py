from tests.table import LoadedDice, dwarf


def test_a_wizard_changes_nothing_until_finish_and_is_one_step(app):
    before = app.session.game.state
    app.click(
        "Advance…", "A Fellowship phase", "Raise Insight", "Raise Awe", "Next", "Raise Bows", "Back", "Take back Awe"
    )
    assert "Chance at TN 15: 80% → 93.7%" in app.find("Raise Scan").toolTip()
    assert "Scan 4 costs 20 skill points; Náin has 17." in app.find("Raise Scan").toolTip()
    app.click("Review")
    assert app.session.game.state == before
    app.click("Finish")
    hero = app.hero("Náin")
    assert (hero.skills["insight"], hero.skills["awe"], hero.proficiencies["bows"], hero.skill_points) == (1, 2, 1, 17)
    app.click("Undo")
    assert app.session.game.state.heroes == before.heroes


def test_a_wizard_waits_while_another_page_is_looked_at(app):
    app.click("Advance…", "A Fellowship phase", "Raise Insight", "Chronicle", "Náin's Fellowship phase")
    app.finish_wizard()
    assert app.hero("Náin").skills["insight"] == 1


def test_taking_back_an_early_choice_names_those_that_go_with_it(app):
    app.click("Advance…", "A Fellowship phase", "Raise Insight", "Recovery", "A Fellowship phase")
    assert "was taken back. Náin can only raise Insight in a Fellowship phase." in app.text()


def test_valour_brings_a_reward(app):
    app.click("Idunn", "Advance…", "Yule", "Valour and Wisdom", "Take Grievous")
    app.pick("Bow")
    app.finish_wizard()
    assert (app.hero("Idunn").valour, app.hero("Idunn").gear[1].rewards) == (3, ("grievous",))


def test_a_roll_stands_when_its_wizard_is_cancelled(start, sample):
    app = start(sample, LoadedDice(3, 10))
    app.pick("Hero", "Fellowship phase…")
    app.click("Yule")
    app.type("Place", "Erebor", enter=True)
    app.click("Remove 1", "Next", "Tend The Ford Smithy", "Roll for The Ford Smithy")
    assert "+4 Treasure" in app.text()
    app.click("Cancel")
    assert (app.hero("Náin").treasure, app.hero("Náin").shadow, app.session.chronicle.phases()[-1].place) == (
        84,
        3,
        "Erebor",
    )


def test_a_disaster_is_settled_in_the_upkeep_wizard(start, make_table):
    table = make_table(dwarf(holdings=[{"name": "Smithy", "rating": 6, "troubled": True}]))
    table.do("begin-phase")
    app = start(table.path)
    app.click("Open Smithy", "Leave Smithy untended")
    app.pick("Worsen its rating")
    app.finish_wizard()
    assert [(each.rating, each.troubles) for each in app.session.game.state.holdings.values()] == [(7, ())]
