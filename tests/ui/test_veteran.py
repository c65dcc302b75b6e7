"""Copying in a hero from paper."""

import pytest
from PySide6.QtWidgets import QComboBox

from tests.paper import page_texts
from tests.table import dwarf
from tor_desktop.editions.second.actions.copying import AddHero
from tor_desktop.editions.second.state import Artefact, Heir, HeldCurse
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HEROES, Belonging


def begin(app, name, culture):
    app.pick("Hero", "Copy in an existing hero…")
    app.type("Name", name)
    app.click(f"Culture: {culture}")


def test_a_whole_sheet_of_the_second_edition_is_one_step(start, make_table):
    app = start(make_table(on=["mounts", "holdings"]).path)
    begin(app, "Hervor", "Bardings")
    app.click("Calling: Champion")
    assert "Enemy-lore has no subject yet." in app.text()
    app.click("Enemy-lore (Orcs)")
    assert "no subject" not in app.text()
    app.click("Next", "Attributes: 5 / 7 / 2", "Awe is favoured")
    for ability, rank in (("Awe", 4), ("Swords", 3), ("Valour", 2), ("Wisdom", 3)):
        app.set_rank(ability, rank)
    app.click("Next", "Add Sword", "Add Helm", "Add Shield", "Remove Helm", "Add a reward to Sword")
    app.pick("Keen: pierces on a 9 as well")
    assert "Valour 2 has earned 1 more reward." in app.text()
    app.click("Edit Shield")
    app.type("Name", "Oakheart")
    app.choose("Add to Rewards", "Reinforced")
    app.click("OK", "Add an item…")
    app.type("Item", "Lap harp")
    app.choose("Helps with", "Song")
    app.click("Add", "Next", "Add Hardiness", "Add Confidence", "Add Prowess")
    app.pick("Wits")
    app.click("Add Mastery", "Lore", "Scan", "Add", "Remove Confidence", "Feature: Bold", "Flaw: Spiteful", "Next")
    app.type("Treasure", 95)
    app.choose("Standing with Bardings", "Adored")
    app.click("Add a mount…", "Add", "Add a holding…")
    app.type("Name", "The Mill")
    app.type("Rating", 7)
    app.click("Add", "Add a belonging…")
    app.type("Name", "Rope")
    app.click("Add", "Next")
    assert "of 27" in app.text()
    assert "has earned" not in app.text()
    for label, number in (("Endurance", 20), ("Shadow", 3), ("Skill points", 6)):
        app.type(label, number)
    app.click("Wounded")
    assert app.session.game.heroes == []
    app.click("Finish")

    hero = app.hero("Hervor")
    assert (hero.strength, hero.skills["awe"], hero.skills["persuade"], hero.proficiencies) == (5, 4, 3, {"swords": 3})
    assert (hero.favoured, hero.features, hero.flaws) == (("awe",), ("Enemy-lore (Orcs)", "Bold"), ("Spiteful",))
    assert [(item.name, item.rewards) for item in hero.gear] == [("Sword", ("keen",)), ("Oakheart", ("reinforced",))]
    assert [(each.id, each.attribute, each.skills) for each in hero.virtues] == [
        ("hardiness", None, ()),
        ("prowess", "wits", ()),
        ("mastery", None, ("scan", "lore")),
    ]
    assert (hero.useful_items[0].skill, hero.mounts[0].type, hero.standing) == (
        "song",
        "work-horse",
        {"bardings": "adored"},
    )
    assert (hero.endurance, hero.hope, hero.shadow, hero.skill_points, hero.treasure) == (20, 15, 3, 6, 95)
    assert (bool(hero.wound), hero.belongings) == (True, (Belonging(name="Rope"),))
    assert [(each.name, each.rating) for each in app.session.game.state.holdings.values()] == [("The Mill", 7)]
    app.click("Undo")
    assert (app.session.game.heroes, app.session.game.state.holdings) == ([], {})


def test_a_sheet_of_the_first_edition(start, make_table):
    app = start(make_table(rules="first-edition").path)
    begin(app, "Regin", "Dwarves of the Lonely Mountain")
    app.click("Next")
    for label, score in (("Body", 6), ("Heart", 2), ("Wits", 4)):
        app.type(label, score)
    app.click("Favoured Heart")
    app.pick("+3")
    app.set_rank("Spear", 2)
    app.click("Spear is favoured", "Next", "Add Helm", "Add a reward to Helm")
    app.pick(f"Helm of Awe: {app.session.game.tables.rewards['helm-of-awe'].note}")
    app.click("Next", "Add Broken Spells")
    app.pick("Secrecy")
    app.click("More on Broken Spells (Secrecy)")
    app.pick("Has learnt Opening and Shutting")
    app.click("Speciality: Smoking", "Next")
    app.set_rank("Standing", 2)
    app.click("Next")
    app.type("Total Experience", 31)
    app.type("Custom", 2)
    app.click("Finish")
    hero = app.hero("Regin")
    assert (hero.body, hero.favoured_bonus, hero.weapon_skills) == (6, {"heart": 3}, {"spear": 2})
    assert (hero.favoured, hero.gear[0].rewards, hero.specialities) == (
        ("craft", "spear"),
        ("helm-of-awe",),
        ("Smoking",),
    )
    assert (hero.virtues[0].choice, hero.virtues[0].lessons) == ("Secrecy", ("Opening and Shutting",))
    assert (hero.standing, hero.total_experience, hero.marks) == (2, 31, {"custom": 2})


def test_another_culture_or_calling_keeps_what_was_typed(start, make_table):
    app = start(make_table().path)
    begin(app, "Odo", "Bardings")
    app.click("Calling: Captain", "Skills", "Attributes: 5 / 7 / 2")
    app.set_rank("Lore", 5)
    app.click("Who", "Culture: Hobbits of the Shire", "Calling: Scholar")
    app.finish_wizard()
    hero = app.hero("Odo")
    assert (hero.skills["lore"], hero.skills["riddle"], hero.skills.get("battle", 0)) == (5, 3, 0)
    assert hero.features == ("Rhymes of Lore",)


def test_finish_says_what_is_missing_or_wrong(start, make_table):
    app = start(make_table(dwarf()).path)
    app.pick("Hero", "Copy in an existing hero…")
    app.finish_wizard()
    assert "Still to do: name, culture, Strength, Heart and Wits." in app.text()
    app.click("Who", "Culture: Bardings")
    app.type("Name", "Hervor")
    app.click("Skills", "Attributes: 5 / 7 / 2", "Today")
    app.type("Hope", 40, enter=True)
    assert "Hervor cannot have 40 Hope: the maximum is 15." in app.text()
    app.click("Finish")
    assert len(app.session.game.heroes) == 1


@pytest.mark.parametrize("rules", ["first-edition", "second-edition"])
def test_a_sheet_with_no_name_yet_outlasts_a_restart(start, make_table, rules):
    path = make_table(rules=rules).path
    app = start(path)
    app.pick("Hero", "Copy in an existing hero…")
    app.click("Culture: Bardings", "Gear and rewards", "Add Sword")
    assert app.window.close()
    again = start(path)
    again.find("Remove Sword")


def test_a_company_that_is_full_says_so_at_the_end(start, make_table):
    table = make_table()
    table.session.commit([AddHero(name=f"Hero {number}", culture="bree") for number in range(MOST_HEROES)])
    app = start(table.path)
    begin(app, "Hervor", "Bardings")
    app.click("Skills", "Attributes: 5 / 7 / 2", "Today")
    assert "at most 200 heroes" in app.text()


def test_a_second_click_takes_gear_back_and_another_is_asked_for_by_name(start, make_table):
    app = start(make_table().path)
    begin(app, "Hervor", "Bardings")
    app.click("Next", "Attributes: 5 / 7 / 2", "Next", "Add Sword", "Take back Sword", "Add Dagger", "Another Dagger")
    app.finish_wizard()
    assert [item.type for item in app.hero("Hervor").gear] == ["dagger", "dagger"]


def test_a_first_edition_weapon_shows_its_figures_in_both_hands(start, make_table):
    app = start(make_table(rules="first-edition").path)
    begin(app, "Eskil", "Bardings")
    app.click("Gear and rewards")
    told = app.find("Add Long-hafted axe").accessibleDescription()
    assert ("5/7" in told, "18/20" in told) == (True, True)
    app.click("Cancel")


def test_curses_an_heir_and_poison_are_copied_in_and_can_be_taken_back(start, make_table):
    app = start(make_table().path)
    begin(app, "Hervor", "Bardings")
    app.click("Next", "Attributes: 5 / 7 / 2", "Next", "Add Sword")
    assert "Curses" not in app.text()
    for name in ("Grey ring", "Old horn"):
        app.click("Add an artefact…")
        app.type("Name", name)
        app.click("Add", f"Curse on {name}")
        app.pick("Weakening (Heart)")
    app.click("Curse on Old horn")
    app.pick("No curse")
    app.click("Wealth", "Add an heir…")
    app.type("Name", "Tofi")
    app.click("OK", "Remove Tofi", "Add an heir…")
    app.type("Name", "Asa")
    app.type("Reserve", 7)
    app.click("OK", "Today", "Poison: moderate", "Poison: severe", "Finish")
    hero = app.hero("Hervor")
    assert [item.curse for item in hero.artefacts] == [HeldCurse(id="weakening", attribute="heart", awake=True), None]
    assert (hero.heir, hero.poison) == (Heir(name="Asa", reserve=7), "severe")


def test_a_famous_item_is_cursed_and_is_not_taken_back_as_a_plain_one(start, make_table):
    app = start(make_table().path)
    begin(app, "Hervor", "Bardings")
    app.click("Next", "Attributes: 5 / 7 / 2", "Next", "Add Helm", "Add a famous item…")
    app.pick("Sword")
    app.type("Name", "Nightbiter")
    offered = app.find("Add to Qualities awake", QComboBox)
    assert offered.findText("Reinforced") == -1
    app.choose("Add to Qualities awake", "Superior Keen")
    app.click("Add", "Curse on Nightbiter")
    app.pick("Shadow Taint")
    app.click("Add Sword", "Take back Sword", "Add Sword", "Today")
    assert "without the 2 that a curse adds" in app.text()
    app.click("Finish")
    assert [(item.name, item.curse) for item in app.hero("Hervor").gear] == [
        ("Helm", None),
        ("Nightbiter", HeldCurse(id="shadow-taint", awake=True)),
        ("Sword", None),
    ]


def test_a_sheet_names_each_curses_item_and_attribute_and_the_shadow_that_it_adds(
    start, make_table, pick_file, tmp_path
):
    table = make_table()
    ring = Artefact(name="Grey ring", curse=HeldCurse(id="weakening", attribute="heart", awake=True))
    horn = Artefact(name="Old horn", skills=("awe",), curse=HeldCurse(id="shadow-taint", awake=True))
    table.session.commit([AddHero(name="Hervor", culture="bardings", artefacts=(ring, horn))])
    app = start(table.path)
    assert "A curse adds 1 Shadow" in app.text()
    pdf = pick_file(tmp_path / "hervor.pdf")
    app.click("Print…")
    app.save_pdf()
    printed = " ".join(page_texts(pdf))
    assert "Curse: Weakening (Heart), on Grey ring." in printed
    assert "A curse adds 1 Shadow" in printed


def test_a_copied_heir_has_a_reserve_of_twenty_at_most(make_table):
    session = make_table().session
    session.commit([AddHero(name="Hervor", culture="bardings", heir=Heir(name="Asa", reserve=20))])
    with pytest.raises(Refusal, match="at most 20"):
        session.commit([AddHero(name="Eskil", culture="bardings", heir=Heir(name="Tofi", reserve=21))])


def test_a_first_edition_hero_is_copied_in_poisoned(start, make_table):
    app = start(make_table(rules="first-edition").path)
    begin(app, "Regin", "Dwarves of the Lonely Mountain")
    app.click("Next")
    for label, score in (("Body", 6), ("Heart", 2), ("Wits", 4)):
        app.type(label, score)
    app.click("Today", "Poisoned", "Finish")
    assert app.hero("Regin").poison == "moderate"


def test_a_copied_curse_of_weakening_must_name_its_attribute(make_table):
    ring = Artefact(name="Grey ring", curse=HeldCurse(id="Weakening", awake=True))
    with pytest.raises(Refusal, match="Weakening needs its attribute"):
        make_table().session.commit([AddHero(name="Hervor", culture="bardings", artefacts=(ring,))])
