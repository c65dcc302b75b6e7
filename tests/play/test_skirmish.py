"""A fight from the hero's sheet. The figures are worked out from the rules, not taken from the program."""

import pytest

from tests.table import barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.rules.play.skirmish import Opponent, guard_of, skirmish_of

# Strength 5, so TN 15 and 25 Endurance. Parry 14, and a shield of 2.
IDUNN = barding(
    proficiencies={"Swords": 2, "Spears": 2, "Axes": 2, "Bows": 2},
    skills={"Athletics": 1},
    gear=["Sword", "Spear", "Axe", "Bow", "Shield"],
)
WEAPONS = ["Sword", "Spear", "Axe", "Bow", "Long sword"]
# Body 5 and 29 Endurance. Parry 2, and a shield of 2.
GISMUND = gismund(gear=[*WEAPONS, "Shield"], weapon_skills=dict.fromkeys(WEAPONS, 2))
HIT, GREAT, MISS = {"roll": 7, "pips": [5, 5]}, {"roll": 7, "pips": [6, 5]}, {"roll": 1, "pips": [1, 1]}


@pytest.fixture
def second(make_table):
    return lambda hero=IDUNN, **options: make_table(hero, dwarf(), hobbit(), **options)


@pytest.fixture
def first(make_table):
    return lambda hero=GISMUND: make_table(hero, ecgalf(), rules="first-edition")


@pytest.fixture(params=["second", "first"])
def either(request):
    """A table, and the name of its hero."""
    return request.getfixturevalue(request.param)(), {"second": "Idunn", "first": "Gismund"}[request.param]


def state(table, name):
    game = table.session.game
    return skirmish_of(game, game.hero(name))


def parry(table, name):
    game = table.session.game
    return guard_of(game, game.hero(name), Opponent().situation("open")).total


@pytest.mark.parametrize(("stance", "foes", "dice"), [
    ("forward", 1, 3), ("open", 3, 2), ("defensive", 1, 1), ("defensive", 2, 0), ("defensive", 3, 0),
])  # fmt: skip
def test_a_stance_gives_or_takes_dice_in_the_second_edition(second, stance, foes, dice):
    table = second()
    table.do("take-stance", "Idunn", stance=stance)
    told = table.do("strike", "Idunn", weapon="Sword", parry=2, foe={"count": foes}, roll=1)
    assert f"at {dice}d" in told
    assert "TN 17" in told


@pytest.mark.parametrize(("stance", "weapon", "tn"), [
    ("forward", "Sword", 9), ("open", "Sword", 12), ("defensive", "Sword", 15), ("rearward", "Bow", 15),
    (None, "Bow", 15),
])  # fmt: skip
def test_a_stance_sets_the_tn_in_the_first_edition(first, stance, weapon, tn):
    table = first()
    if stance:
        table.do("take-stance", "Gismund", stance=stance)
    assert f"TN {tn}" in table.do("strike", "Gismund", weapon=weapon, parry=3, **MISS)


def test_a_weapon_must_suit_the_stance(either):
    table, hero = either
    table.refuse("not-allowed", "strike", hero, weapon="Sword", thrown=True)
    table.do("strike", hero, weapon="Bow", **MISS)
    assert state(table, hero).stance == ""
    table.do("strike", hero, weapon="Sword", **MISS)
    assert state(table, hero).stance == "open"
    table.refuse("not-allowed", "strike", hero, weapon="Bow")
    table.do("take-stance", hero, stance="Rearward")
    table.refuse("not-allowed", "strike", hero, weapon="Sword")
    table.do("strike", hero, weapon="Bow", **MISS)


def test_a_thrown_spear_is_gone_until_the_fight_ends(either):
    table, hero = either
    table.refuse("wrong-time", "leave-fight", hero)
    table.do("strike", hero, weapon="Spear", thrown=True, **MISS)
    assert table.thing(hero, "gear", "Spear")["dropped"]
    assert "took up Spear" in table.do("leave-fight", hero)
    assert not table.thing(hero, "gear", "Spear")["dropped"]
    assert not table.session.game.company.play.skirmishes


@pytest.mark.parametrize(("roll", "pips", "told"), [
    (7, [5, 4], None), (7, [5, 5], "hits for 4."), ("eye", [6, 6], None),
    (10, [4, 3], "hits for 4, and it is a piercing blow: the foe rolls Protection against 16"),
    (10, [3, 3], None), ("g", [1, 1], "Protection against 16"),
])  # fmt: skip
def test_a_hit_in_the_second_edition(second, roll, pips, told):
    said = second().do("strike", "Idunn", weapon="Sword", parry=2, roll=roll, pips=pips)
    assert told in said if told else "hits" not in said


@pytest.mark.parametrize(("gear", "injury", "heavy"), [(["Long sword", "Shield"], 16, 10), (["Long sword"], 18, 11)])
def test_both_hands_in_the_second_edition(second, gear, injury, heavy):
    table = second(IDUNN | {"gear": gear})
    assert f"against {injury}" in table.do("strike", "Idunn", weapon="Long sword", roll=10, pips=[6, 1])
    assert f"for {heavy}," in table.do("special-damage", "Idunn", on="Heavy Blow")


def test_a_weapon_that_needs_both_hands_leaves_none_for_the_shield(second, first):
    arms = {"gear": ["Great axe", "Sword", "Shield"]}
    for table, hero in ((second(IDUNN | arms), "Idunn"), (first(GISMUND | arms), "Gismund")):
        assert "until a one-handed attack." in table.do("strike", hero, weapon="Great axe", roll=1)
        assert "shield" not in table.do("strike", hero, weapon="Sword", roll=1)


def test_parry_is_without_the_shield_while_both_hands_are_busy(second, first):
    arms = {"gear": ["Great axe", "Sword", "Shield"]}
    for table, hero, bare in ((second(IDUNN | arms), "Idunn", 14), (first(GISMUND | arms), "Gismund", 2)):
        table.do("strike", hero, weapon="Great axe", roll=1)
        assert parry(table, hero) == bare
        table.do("strike", hero, weapon="Sword", roll=1)
        assert parry(table, hero) == bare + 2


def test_a_fumble_leaves_no_parry_against_the_next_attack(first):
    table = first()
    table.do("strike", "Gismund", weapon="Spear", called_shot="pierce", roll="eye", pips=[1, 1])
    assert parry(table, "Gismund") == 0
    table.do("take-hit", "Gismund", amount=1)
    assert parry(table, "Gismund") == 4


def test_a_player_sees_their_own_fumble_and_idle_shield(first):
    table = first(GISMUND | {"gear": ["Great spear", "Shield"]})
    table.do("strike", "Gismund", weapon="Great spear", called_shot="pierce", roll="eye")
    game = public_game(table.session.game)
    seen = skirmish_of(game, game.hero("Gismund"))
    assert (seen.fumbled, seen.shield_is_idle) == (True, True)


def test_a_fist_has_a_die_fewer_and_never_pierces(second):
    said = second().do("strike", "Idunn", weapon="Unarmed", roll="g", pips=[1])
    assert "hits for 1." in said


def test_each_icon_is_spent_once(second):
    table = second()
    table.refuse("not-allowed", "special-damage", "Idunn", on="Heavy Blow")
    table.do("strike", "Idunn", weapon="Sword", roll=7, pips=[6, 6])
    for damage in (9, 14):
        told = table.do("special-damage", "Idunn", on="Heavy Blow")
        assert told == f"An icon went on Heavy Blow. Idunn now hits for {damage}."
    table.refuse("not-allowed", "special-damage", "Idunn", on="Heavy Blow")


def test_icons_do_not_outlast_the_round(second):
    table = second()
    for next_round in ({"do": "strike", "weapon": "Sword", **MISS}, {"do": "take-stance", "stance": "forward"}):
        table.do("strike", "Idunn", weapon="Sword", roll=7, pips=[6, 6])
        table.do("special-damage", "Idunn", on="Fend Off")
        table.do(next_round.pop("do"), "Idunn", **next_round)
        assert parry(table, "Idunn") == 16
        table.refuse("not-allowed", "special-damage", "Idunn", on="Heavy Blow")


def test_an_icon_does_not_bring_back_the_dice_of_another_roll(second):
    table = second()
    table.do("strike", "Idunn", weapon="Sword", roll=7, pips=[6, 6])
    table.do("special-damage", "Idunn", on="Heavy Blow")
    assert [throw.total for throw in table.session.game.company.play.latest.throws] == [19]
    table.do("resist-wound", "Idunn", injury=12, roll="g")
    table.do("special-damage", "Idunn", on="Heavy Blow")
    assert not table.session.game.company.play.latest.throws


@pytest.mark.parametrize(("weapon", "least"), [("Sword", 9), ("Bow", 8), ("Spear", 7)])
def test_pierce_raises_the_feat_die(second, weapon, least):
    table = second()
    for roll in (least - 1, least):
        table.do("strike", "Idunn", weapon=weapon, roll=roll, pips=[6, 5])
        told = table.do("special-damage", "Idunn", on="Pierce")
        assert f"counts as {10 - least + roll}" in told
        assert ("piercing blow" in told) == (roll == least)


@pytest.mark.parametrize(("weapon", "roll", "on"), [
    ("Axe", 9, "Pierce"), ("Sword", "g", "Pierce"), ("Bow", 9, "Fend Off"), ("Bow", 9, "Shield Thrust"),
])  # fmt: skip
def test_special_damage_that_does_not_fit(second, weapon, roll, on):
    table = second()
    table.do("strike", "Idunn", weapon=weapon, roll=roll, pips=[6, 5])
    table.refuse("not-allowed", "special-damage", "Idunn", on=on)


@pytest.mark.parametrize(("weapon", "gain"), [("Axe", 1), ("Sword", 2), ("Spear", 3)])
def test_fend_off_raises_parry(second, weapon, gain):
    table = second()
    table.do("strike", "Idunn", weapon=weapon, **GREAT)
    assert "hits" not in table.do("special-damage", "Idunn", on="Fend Off")
    assert parry(table, "Idunn") == 16 + gain


def test_a_shield_thrust_needs_a_shield(second):
    table = second()
    table.do("strike", "Idunn", weapon="Sword", **GREAT)
    assert "under 5 loses 1d" in table.do("special-damage", "Idunn", on="Shield Thrust")
    table.do("strike", "Náin", weapon="Great axe", **GREAT)
    table.refuse("not-allowed", "special-damage", "Náin", on="Shield Thrust")


def test_athletics_limits_a_riders_dice(second):
    second().refuse("not-allowed", "strike", "Idunn", weapon="Sword", mounted=True)
    table = second(IDUNN | {"mounts": [{"name": "Ash", "type": "Destrier"}]})
    for weapon in ("Bow", "Sword"):
        assert "at 1d" in table.do("strike", "Idunn", weapon=weapon, mounted=True, roll=1)


@pytest.mark.parametrize(("pips", "damage"), [([5, 5], 5), ([6, 5], 10), ([6, 6], 15)])
def test_greater_successes_add_body_in_the_first_edition(first, pips, damage):
    assert f"hits for {damage}." in first().do("strike", "Gismund", weapon="Sword", roll=7, pips=pips)


@pytest.mark.parametrize(("weapon", "short", "edge", "injury"), [
    ("Sword", 9, 10, 16), ("Spear", 8, 9, 14), ("Axe", 10, "g", 18), ("Bow", 9, 10, 14), ("Long sword", 9, 10, 16),
])  # fmt: skip
def test_edge_in_the_first_edition(first, weapon, short, edge, injury):
    table = first()
    assert "hits for 5." in table.do("strike", "Gismund", weapon=weapon, roll=short, pips=[5, 5])
    assert f"Protection against {injury}" in table.do("strike", "Gismund", weapon=weapon, roll=edge, pips=[5, 5])


def test_both_hands_in_the_first_edition(first):
    table = first(GISMUND | {"gear": ["Long sword"]})
    said = table.do("strike", "Gismund", weapon="Long sword", roll=10, pips=[5, 5])
    assert "hits for 7," in said
    assert "Protection against 18" in said


def test_a_called_shot_needs_an_icon_and_the_right_weapon(first):
    table = first()
    table.refuse("not-allowed", "strike", "Gismund", weapon="Sword", called_shot="Break Shield")
    assert "hits" not in table.do("strike", "Gismund", weapon="Spear", called_shot="pierce", **HIT)
    said = table.do("strike", "Gismund", weapon="Spear", called_shot="pierce", **GREAT)
    assert "hits for 10, and it is a piercing blow" in said
    assert "fumbled" in table.do("strike", "Gismund", weapon="Sword", called_shot="disarm", roll="eye", pips=[1, 1])
    assert "fumbled" not in table.do("strike", "Gismund", weapon="Sword", roll="eye", pips=[1, 1])


def test_hope_saves_a_miss_by_adding_body(first):
    table = first()
    table.do("strike", "Gismund", weapon="Sword", parry=3, roll=3, pips=[2, 2], bonus="ask")
    # Either would change the attack that waits.
    table.refuse("pending", "take-stance", "Gismund", stance="rearward")
    table.refuse("pending", "take-hit", "Gismund", amount=3, injury=14)
    assert "hits for 5." in table.do("settle-roll", bonus="hope")
    assert table["Gismund"]["hope"] == 14


@pytest.mark.parametrize(("knockback", "lost"), [(False, 5), (True, 3)])
def test_a_hit_costs_endurance_which_knockback_halves(either, knockback, lost):
    table, hero = either
    before = table[hero]["endurance"]
    assert ("next action" in table.do("take-hit", hero, amount=5, knockback=knockback)) == knockback
    assert table[hero]["endurance"] == before - lost


def test_no_action_is_lost_to_a_knockback_that_halves_nothing(either):
    table, hero = either
    assert "next action" not in table.do("take-hit", hero, amount=0, injury=14, knockback=True)


def test_a_piercing_blow_must_be_resisted_before_anything_else(either):
    table, hero = either
    table.do("take-hit", hero, amount=4, injury=14)
    table.refuse("pending", "strike", hero, weapon="Sword")
    table.refuse("pending", "take-hit", hero, amount=1)
    table.refuse("pending", "leave-fight", hero)
    table.refuse("pending", "rest", hero, kind="short" if hero == "Idunn" else "after-combat")
    assert "not wounded" in table.do("resist-wound", hero, roll="g")
    table.do("leave-fight", hero)


def test_one_who_is_struck_down_still_rolls_protection_but_cannot_attack(either):
    table, hero = either
    table.do("take-hit", hero, amount=40, injury=14)
    assert table[hero]["endurance"] == 0
    assert "not wounded" in table.do("resist-wound", hero, roll="g")
    table.refuse("not-allowed", "strike", hero, weapon="Sword")


@pytest.mark.parametrize(("endurance", "is_wounded"), [(9, False), (8, True)])
def test_weariness_from_the_blow_itself_does_not_count(second, endurance, is_wounded):
    # Load 8.
    table = second(IDUNN | {"endurance": endurance, "gear": ["Sword", "Leather corslet"]})
    table.do("take-hit", "Idunn", amount=4, injury=14)
    table.do("resist-wound", "Idunn", roll=8, pips=[3, 3], severity=4)
    assert bool(table["Idunn"]["wound"]) == is_wounded


def test_a_second_wound_leaves_a_hero_dying_in_the_second_edition(second):
    table = second()
    table.do("resist-wound", "Náin", injury=16, roll=3, pips=[3, 3, 3, 3], severity=6)
    assert table["Náin"]["wound"]["days"] == 6
    table.do("resist-wound", "Náin", injury=16, roll=1, pips=[1, 1, 1, 1])
    assert (table["Náin"]["wound"]["dying"], table["Náin"]["endurance"]) == (True, 0)


def test_protection_and_wounds_in_the_first_edition(first):
    table = first(gismund(gear=["Leather corslet", "Helm"]))
    assert "not wounded" in table.do("resist-wound", "Gismund", injury=14, roll=2, pips=[4, 4])
    for is_knocked_out in (False, True):
        table.do("resist-wound", "Gismund", injury=14, roll=1, pips=[4, 4])
        hero = table.session.game.hero("Gismund")
        assert (hero.wound, hero.knocked_out) == ("untreated", is_knocked_out)


def test_the_sheet_gives_way_to_a_whole_fight(either):
    table, hero = either
    table.do("begin-fight")
    table.refuse("pending", "take-stance", hero, stance="open")
    table.refuse("pending", "strike", hero, weapon="Sword")
    table.refuse("pending", "take-hit", hero, amount=3)
    table.refuse("pending", "resist-wound", hero, injury=12)
