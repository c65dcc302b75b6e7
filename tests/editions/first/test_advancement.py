import pytest

from tests.table import LoadedDice, ecgalf, gismund


def in_phase(make_table, *heroes, years_end=False, **options):
    table = make_table(*heroes, **options)
    table.do("begin-phase", years_end=years_end)
    return table


def test_marks_are_earned_in_order_and_become_points(make_table):
    table = make_table(gismund())
    table.do("mark-advancement", "Gismund", skill="Awe", success="extraordinary", trait=True)
    assert "great" in table.refuse("not-allowed", "mark-advancement", "Gismund", skill="Persuade", success="ordinary")
    table.do("mark-advancement", "Gismund", skill="Persuade", success="ordinary", trait=True)
    assert "trait" in table.refuse("not-allowed", "mark-advancement", "Gismund", skill="Inspire", success="great")
    table.do("mark-advancement", "Gismund", skill="Inspire", success="great", trait=True)
    table.refuse("not-allowed", "mark-advancement", "Gismund", skill="Awe", success="great", trait=True)
    table.do("mark-advancement", "Gismund", skill="Travel")
    table.do("begin-phase")
    assert (table["Gismund"]["advancement_points"], set(table["Gismund"]["marks"].values())) == (4, {0})


@pytest.mark.parametrize(
    ("own", "action", "skill", "prices"),
    [
        ({}, "raise-skill", "Lore", [4, 8, 12, 16, 20, 24]),
        ({"favoured": ["Lore"]}, "raise-skill", "Lore", [3, 6, 9, 12, 15, 18]),
        ({"virtues": ["Champion of the Hillmen"]}, "raise-skill", "Lore", [3, 6, 9, 12, 15, 18]),
        ({"virtues": ["Champion of the Hillmen"], "favoured": ["Lore"]}, "raise-skill", "Lore", [2, 5, 8, 11, 14, 17]),
        ({}, "raise-weapon-skill", "Sword", [2, 4, 6, 10, 16, 26]),
        ({"virtues": ["King's Men"]}, "raise-weapon-skill", "Sword", [1, 3, 5, 9, 15, 25]),
        ({"culture": "Rangers"}, "raise-weapon-skill", "Sword", [3, 6, 9, 15, 24, 39]),
        ({"culture": "High Elves"}, "raise-weapon-skill", "Sword", [3, 6, 9, 15, 24, 39]),
    ],
)
def test_several_ranks_in_a_phase_each_at_its_price(make_table, own, action, skill, prices):
    table, paid = in_phase(make_table, gismund(advancement_points=100, experience=100, **own)), []
    for _ in prices:
        had = sum(table.of("Gismund", "advancement_points", "experience"))
        table.do(action, "Gismund", skill=skill)
        paid.append(had - sum(table.of("Gismund", "advancement_points", "experience")))
    assert (paid, table["Gismund"]["total_experience"]) == (prices, 100)


def test_the_dearer_table_is_a_guess_until_the_group_corrects_it(make_table):
    table = in_phase(make_table, gismund(culture="Rangers", experience=20))
    assert "guessed table" in table.do("raise-weapon-skill", "Gismund", skill="Axe")
    table.do("confirm-prices", prices=[4, 7, 9, 14, 22, 35])
    assert table.do("raise-weapon-skill", "Gismund", skill="Axe") == "Gismund raised Axe to 2 for 7 Experience."


def test_one_rank_of_valour_or_wisdom_dearer_in_minas_tirith(make_table):
    table = in_phase(make_table, gismund(culture="Men of Minas Tirith", experience=25, endurance=3))
    table.do("raise-wisdom", "Gismund", virtue="Resilience")
    assert table.of("Gismund", "experience", "max_endurance", "endurance") == (19, 31, 31)
    assert "Wisdom" in table.refuse("already-done", "raise-valour", "Gismund", reward="Keen", item="Sword")
    table.refuse("not-allowed", "raise-weapon-skill", "Gismund", skill="(Swords)")


@pytest.mark.parametrize(
    ("held", "virtue", "choice", "kind"),
    [
        (["Corruption Mastery (Sorcery)"], "Corruption Mastery", "sorcery", "not-allowed"),
        (["Protection Mastery (Mail)"], "Protection Mastery", "Mail", "not-allowed"),
        (["Skill Mastery (Inspire)"], "Skill Mastery", "Inspire", "not-allowed"),
        ([], "Skill Mastery", "Awe", "not-allowed"),
        ([], "Gifted", "", "bad-input"),
        ([], "Fair Shot", "", "not-allowed"),
        (["Swordmaster"], "Swordmaster", "", "not-allowed"),
    ],
)
def test_the_limits_on_virtues(make_table, held, virtue, choice, kind):
    in_phase(make_table, gismund(experience=9, virtues=held)).refuse(
        kind, "raise-wisdom", "Gismund", virtue=virtue, choice=choice
    )


def test_what_comes_with_earning_a_reward(make_table):
    table = in_phase(make_table, gismund(culture="High Elves", experience=50))
    table.refuse("not-allowed", "raise-valour", "Gismund", reward="Tower Shield")
    table.do("raise-valour", "Gismund", reward="Lesser Ring", attribute="wits")
    assert table.of("Gismund", "wits", "permanent_shadow") == (3, 1)
    table.next_phase()
    table.refuse("not-allowed", "raise-valour", "Gismund", reward="Lesser Ring", attribute="wits")


def test_exercise_your_talent(make_table):
    talent = {"name": "Exercise your Talent", "virtue": "Fear Mastery"}
    table = in_phase(make_table, gismund(experience=25, virtues=["Confidence", "Swordmaster"]))
    table.refuse("wrong-time", "undertake", "Gismund", **talent)
    table.next_phase(years_end=True)
    table.do("set-whereabouts", "Gismund", at_home=False)
    table.refuse("not-allowed", "undertake", "Gismund", **talent)
    table.do("set-whereabouts", "Gismund", at_home=True)
    table.do("undertake", "Gismund", **talent)
    assert table.of("Gismund", "experience", "talents", "wisdom") == (15, ["Fear Mastery"], 1)
    table.next_phase(years_end=True)
    table.refuse("not-allowed", "undertake", "Gismund", **talent)


def test_standing_is_bought_as_the_one_undertaking(make_table):
    table = in_phase(make_table, gismund(treasure=40, standing=1))
    table.do("raise-standing", "Gismund")
    assert table.of("Gismund", "standing", "treasure") == (2, 16)
    table.refuse("already-done", "raise-standard-of-living", "Gismund", months=1)
    table.next_phase()
    assert "Rich for 3 months" in table.do("raise-standard-of-living", "Gismund", months=3)
    assert table["Gismund"]["treasure"] == 10


@pytest.mark.parametrize(
    ("own", "at_home", "on", "after"),
    [
        ({}, True, [], (2, 5)),
        ({}, False, [], (2, 3)),
        ({"treasure": 1}, False, [], (1, 1)),
        ({}, True, ["standing-upkeep-always"], (2, 3)),
        ({"virtues": ["Birthright"]}, False, [], (2, 5)),
        ({"gear": [{"name": "Keepsake", "rewards": ["Pipe of the Prancing Pony"]}]}, False, [], (2, 4)),
    ],
)
def test_the_upkeep_of_standing(make_table, own, at_home, on, after):
    table = in_phase(make_table, gismund(standing=2, treasure=5) | own, years_end=True, on=on)
    table.do("set-whereabouts", "Gismund", at_home=at_home)
    table.do("end-phase")
    assert table.of("Gismund", "standing", "treasure") == after


def test_a_hero_may_choose_not_to_pay(make_table):
    table = in_phase(make_table, gismund(standing=2, treasure=5), years_end=True, on=["standing-upkeep-always"])
    table.do("withhold-upkeep", "Gismund")
    table.do("end-phase")
    assert table.of("Gismund", "standing", "treasure") == (1, 5)


def test_healing_corruption_has_two_rolls_at_a_sanctuary_and_one_at_home(make_table):
    table = in_phase(make_table, gismund(shadow=12, permanent_shadow=1), dice=LoadedDice(5, 6, 4, 11, 6, 6))
    table.refuse("not-allowed", "undertake", "Gismund", name="Heal Corruption", results=["great", "great"])
    table.do("undertake", "Gismund", name="Heal Corruption", results=["ordinary"])
    table.next_phase()
    table.do("set-whereabouts", "Gismund", at_home=False)
    assert "great and failure" in table.do("undertake", "Gismund", name="Heal Corruption")
    assert table.of("Gismund", "shadow", "permanent_shadow") == (6, 1)


def test_a_teacher_halves_one_rank(make_table):
    table = in_phase(make_table, gismund(advancement_points=20))
    table.do("undertake", "Gismund", name="Confer with Gandalf")
    table.do("raise-skill", "Gismund", skill="Lore")
    table.do("raise-skill", "Gismund", skill="Travel")
    assert table["Gismund"]["advancement_points"] == 20 - 2 - 4


def test_a_sanctuary_takes_everyones_undertaking(make_table):
    table = in_phase(make_table, gismund(), ecgalf())
    table.do("undertake", name="Open New Sanctuary", place="Rhosgobel")
    assert table.state["sanctuaries"] == ["Rhosgobel"]
    table.refuse("already-done", "undertake", "Ecgalf", name="Meet Patron")


def test_titles_traits_and_lessons(make_table):
    table = in_phase(
        make_table, ecgalf(experience=3, features=["Bold", "Folk-lore"], virtues=["Hound of Mirkwood (Awe)"])
    )
    table.do("undertake", "Ecgalf", name="Receive Title", title="Thegn of Dale", holding="Long Meadow", rating=7)
    table.next_phase()
    table.refuse("not-allowed", "undertake", "Ecgalf", name="Gain New Speciality", replaces="Folk-lore", trait="Wary")
    table.do("undertake", "Ecgalf", name="Gain New Distinctive Feature", replaces="bold", trait="Wary")
    table.next_phase()
    table.do("undertake", "Ecgalf", name="Deepen a Virtue", choice="Harass")
    assert table.of("Ecgalf", "titles", "features", "experience") == (["Thegn of Dale"], ["Wary", "Folk-lore"], 1)
    assert (table["Ecgalf"]["virtues"], table["Ecgalf"]["holdings"][0]["rating"]) == (
        ["Hound of Mirkwood (Awe, Harass)"],
        7,
    )


def test_holdings_need_standing_at_home_and_reward_a_fitting_speciality(make_table):
    table = make_table(gismund(standing=4))
    assert "Valour 4" in table.refuse("not-allowed", "add-holding", "Gismund", name="Inn", rating=6, homeland=False)
    table.do("add-holding", "Gismund", name="Inn", rating=6, speciality="trading")
    table.do("begin-phase", years_end=True)
    table.do("tend-holding", holding="Inn")
    table.do("holding-upkeep", holding="Inn", roll=[9, 2])
    assert table.of("Gismund", "treasure", "advancement_points") == (3, 1)
