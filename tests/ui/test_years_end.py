from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.paper import page_texts
from tests.table import LoadedDice


def test_a_company_of_five_is_clicked_through_years_end_to_its_pdf(start, sample, pick_file, tmp_path):
    app = start(sample, LoadedDice(4, 12, 2))
    app.click("Fellowship phase", "Begin Yule…")
    app.type("Place", "Bree")
    app.click("Begin", "Remove 2 Shadow")
    assert "The Ford Smithy (Náin) has no upkeep roll" in app.text()

    app.type("Feat die for The Ford Smithy", "9", enter=True)
    app.click("Advancement of Náin", "Raise Scan", "Valour and Wisdom", "Take Hardiness")
    app.finish_wizard()
    app.click("Treasure of Náin", "Become Rich")
    app.choose("The new useful item", "Awe: Heavy")
    app.click("Choose")
    app.finish_wizard()

    app.click("Treasure of Idunn", "Acquire Destrier")
    app.type("Its name", "Thunder")
    app.choose("Exchange", "Give up Dapple: pay 22")
    app.click("Choose")
    app.finish_wizard()
    app.type("Feat die for The Green Kettle", "eye", enter=True)

    # The group stops for the night, and goes on next week.
    app.window.close()
    app = start(dice=LoadedDice(4, 12, 2))
    app.click("Roll all holdings", "Birch Farm (Idunn)", "Roll", "Name a shortfall…")
    app.type("Treasure short", "3")
    app.click("OK")
    app.click("Treasure of Rosamund", "Raise Standing with Men of Bree")
    app.finish_wizard()
    app.click("Undertaking of Gram", "Undertake Heal Scars")
    app.finish_wizard()
    app.click("Undertaking of Lúthwen", "Raise an Heir", "Choose")
    app.finish_wizard()
    app.click("The company's undertaking")
    app.pick("Strengthen Fellowship (free)")
    assert "Idunn's Destrier Thunder is fed: paid 2 Treasure." in app.text()
    app.click("End the year")
    app.window.close()

    app = start()
    assert "2966 · Winter" in app.text()
    pdf = pick_file(tmp_path / "company.pdf")
    app.click("Fellowship phase", "Report as PDF…", "Hero sheets")
    app.save_pdf()
    pages = page_texts(pdf)
    report = " ".join(page for page in pages if "fan tool Yule, 2965 · " in page)
    for fact in ("80 → 8", "75 → 51", "Good fortune, rating 8 → 7", "A shortfall of 3 Treasure", "The Eye, typed in"):
        assert fact in report
    expected = {
        "Náin": [
            "aged 62",
            "Standard of Living Rich",
            "Endurance 31",
            "Treasure 8",
            "Skill points 6",
            "Adventure points 2",
            "Heavy silver arm-ring Awe",
        ],
        "Idunn": ["Treasure 51", "Thunder", "Birch Farm, at Bree rating 7", "Now 13"],
        "Rosamund": ["Treasure 6", "Men of Bree Adored", "troubled"],
        "Gram": ["Treasure 74", "Scars 0", "Shadow 1", "Adventure points 9"],
        "Lúthwen": ["Treasure 49", "Shadow 1", "Calen reserve 10"],
    }
    for name, facts in expected.items():
        sheet = " ".join(page for page in pages if f"fan tool {name} · " in page)
        assert [fact for fact in (name, *facts) if fact not in sheet] == [], sheet


def test_at_yule_the_companys_undertaking_ticks_no_heros_own(start, sample):
    app = start(sample)
    app.click("Fellowship phase", "Begin Yule…", "Begin", "The company's undertaking")
    app.pick("Strengthen Fellowship (free)")
    assert "Strengthen Fellowship" in app.text()
    assert "with the company" not in app.text()


def test_a_late_player_finishes_from_the_board(start, sample):
    app = start(sample, LoadedDice(5, 5, 5, 9))
    app.click("Fellowship phase", "Begin Yule…", "Begin", "Náin's part")
    app.pick("Hold their part open: the player is late")
    app.click("Roll all holdings", "Roll", "End the year")
    assert "Náin must finish" in app.text()
    app.click("Roll for The Ford Smithy", "Finish Náin's part")
    assert (app.hero("Náin").treasure, app.hero("Náin").age) == (83, 62)
    assert "must finish" not in app.text()


def test_a_blocked_year_can_be_overruled_with_a_reason(app):
    app.click("Fellowship phase", "Begin Yule…", "Begin")
    assert "has no upkeep roll" in app.find("End the year").toolTip()
    app.click("End the year")
    assert not app.find("Overrule").isEnabled()
    app.type("Reason to overrule", "The farms lay fallow")
    app.click("Overrule", "Chronicle")
    assert app.session.game.company.year == 2966
    assert "Overruled: The farms lay fallow" in app.session.chronicle.entries()[-1].text


def test_a_die_showing_13_changes_nothing(app):
    app.click("Fellowship phase", "Begin Yule…", "Begin")
    before = app.session.game.state
    app.type("Feat die for Birch Farm", "13", enter=True)
    assert "cannot show “13”" in app.status
    assert app.session.game.state == before


def test_orders_are_shown_before_they_are_applied(app, pick_file, tmp_path):
    pick_file(tmp_path / "orders.toml").write_text('[[actions]]\ndo = "award"\ntreasure = 2')
    app.pick("File", "Take in orders…")
    assert app.hero("Náin").treasure == 80
    app.click("Apply")
    assert app.hero("Náin").treasure == 82


def test_choices_waiting_in_a_wizard_are_not_overtaken_from_the_board(app):
    app.click("Fellowship phase", "Begin Yule…", "Begin", "Undertaking of Idunn", "Tend Birch Farm", "Fellowship phase")
    app.click("Roll for Birch Farm")
    assert "“Idunn's Yule” has choices waiting" in app.status
    app.click("Idunn's Yule")
    app.pick("Edit", "Undo")
    app.click("Fellowship phase", "Roll for Birch Farm")
    assert "Birch Farm, rating 8, rolled" in app.status


def test_the_board_tells_in_one_sentence_who_will_be_rested(app):
    app.click("Fellowship phase", "Begin Yule…", "Begin")
    assert "Náin, Rosamund and Gram are rested and whole." in app.text()


def test_a_double_click_on_tend_does_not_roll(app):
    app.click("Fellowship phase", "Begin Yule…", "Begin")
    handle = app.window.windowHandle()
    spot = app.find("Tend Birch Farm").mapTo(app.window, QPoint(8, 10))
    QTest.mouseClick(handle, Qt.MouseButton.LeftButton, pos=spot)
    app.find("Roll for Birch Farm")
    QTest.mouseDClick(app.window.childAt(spot), Qt.MouseButton.LeftButton, pos=QPoint(8, 10))
    assert "tended Birch Farm" in app.session.to_undo.summary


def test_a_wizard_with_choices_greys_the_end_of_the_phase(app):
    app.click("Fellowship phase", "Begin a Fellowship phase…", "Begin", "Advancement of Náin", "Raise Song")
    app.click("Fellowship phase")
    assert "“Náin's Fellowship phase” has choices waiting" in app.find("End the phase").accessibleDescription()


def test_mastery_is_not_bought_without_its_skills(app):
    app.click("Advance…", "Yule", "Valour and Wisdom", "Take Mastery")
    assert not app.find("Take").isEnabled()
    app.click("Awe", "Song")
    assert app.find("Take").isEnabled()
