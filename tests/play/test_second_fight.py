import pytest

from tests.table import barding, dwarf, hobbit

# Its TN to hit is the hero's Strength TN and 1.
ORC = {
    "name": "Orc", "level": 6, "endurance": 30, "parry": 1, "armour": 2,
    "attacks": [
        {"name": "Axe", "rank": 2, "damage": 5, "injury": 16, "special": ["Pierce", "Break Shield", "Seize"]},
        {"name": "Bow", "rank": 2, "damage": 3, "ranged": True}, {"name": "Pike", "rank": 2, "spear": True},
    ],
}  # fmt: skip
# Strength 5 and Parry 14, with a shield of 2.
IDUNN = barding(skills={"Athletics": 2}, gear=["Sword", "Shield"], mounts=[{"name": "Ash", "type": "Destrier"}])
HIT = {"roll": 9, "pips": [5, 5]}


def fight(table):
    return table.state["scenes"]["fight"]


@pytest.fixture
def begin(make_table):
    def begin(*, close=True, foes=2, idunn=IDUNN, orc=(), **terms):
        table = make_table(idunn, dwarf(), hobbit(mounts=[{"name": "Bill", "type": "Mule"}]))
        table.do("set-adversary", adversary=ORC | dict(orc))
        table.do("begin-fight", **terms)
        table.do("add-foes", adversary="orc", count=foes)
        if close:
            table.do("next-round")
        return table

    return begin


def test_an_ambushed_hero_who_fails_loses_the_volley_the_doubled_shield_and_a_round(begin):
    table = begin(close=False, ambushed="company")
    table.refuse("pending", "next-round")
    for hero, roll in {"Idunn": 1, "Náin": "g", "Rosamund": "g"}.items():
        assert "Awareness" in table.do("ambush-roll", hero, roll=roll)
    assert "TN 16" in table.do("foe-attack", foe="Orc", target="Idunn", roll=1, pips=[1, 1])
    table.do("next-round")
    table.refuse("not-allowed", "attack", "Idunn", target="Orc")
    table.do("next-round")
    table.do("attack", "Idunn", target="Orc")


def test_volleys(begin):
    table = begin(close=False, volleys=2)
    assert "TN 18" in table.do("foe-attack", foe="Orc", target="Idunn", roll=1, pips=[1, 1])
    table.refuse("not-allowed", "attack", "Idunn", target="Orc", weapon="Sword")
    assert "stone" in table.do("attack", "Idunn", target="Orc", roll=1, pips=[1])
    for _ in range(2):
        table.do("attack", "Rosamund", target="Orc", roll=1, pips=[1, 1])
    table.refuse("already-done", "attack", "Rosamund", target="Orc")


@pytest.mark.parametrize(("last", "dice"), [("g", " 1d "), (1, " 2d,")])
def test_foes_are_surprised_only_if_every_hero_is_stealthy(begin, last, dice):
    table = begin(close=False, ambushed="foes")
    for hero, roll in {"Idunn": "g", "Náin": "g", "Rosamund": last}.items():
        table.do("ambush-roll", hero, roll=roll)
    table.do("next-round")
    assert dice in table.do("foe-attack", foe="Orc", target="Idunn")


@pytest.mark.parametrize(("stance", "own", "theirs"), [("forward", 3, 3), ("open", 2, 2), ("defensive", 0, 1)])
def test_stances(begin, stance, own, theirs):
    table = begin()
    table.do("set-stance", "Idunn", stance=stance)
    table.do("engage", "Idunn", foes=["Orc", "Orc 2"])
    assert f"at {own}d" in table.do("attack", "Idunn", target="Orc", tn=99, roll=1)
    assert f"at {theirs}d" in table.do("foe-attack", foe="Orc", target="Idunn")


def test_the_limits_of_the_rear_and_of_engagement(begin):
    table = begin(foes=4)
    table.do("set-stance", "Rosamund", stance="rearward")
    table.refuse("not-allowed", "set-stance", "Náin", stance="rearward")
    table.refuse("not-allowed", "foe-attack", foe="Orc", target="Rosamund")
    table.refuse("not-allowed", "engage", "Náin", foes=["Orc", "Orc 2", "Orc 3", "Orc 4"])
    assert "escaped" in table.do("slip-away", "Rosamund")
    begin(foes=7).refuse("not-allowed", "set-stance", "Rosamund", stance="rearward")


@pytest.mark.parametrize(("hero", "on", "left", "pierces"), [
    ("Idunn", "Heavy Blow", 21, False), ("Náin", "Heavy Blow", 15, False), ("Idunn", "Pierce", 26, True),
])  # fmt: skip
def test_special_damage(begin, hero, on, left, pierces):
    table = begin()
    table.do("attack", hero, target="Orc", roll=9, pips=[6, 5])
    table.refuse("not-allowed", "spend-icon", on="Shield Thrust")
    table.do("spend-icon", on=on)
    assert (fight(table)["foes"]["Orc"]["endurance"], bool(fight(table)["blows"])) == (left, pierces)


def test_a_piercing_blow_slays_a_foe_of_might_one(begin):
    table = begin()
    table.do("attack", "Idunn", target="Orc", roll=10, pips=[5, 5])
    # Gandalf is a servant's worst face.
    assert "slain" in table.do("foe-protection", roll="g", pips=[6, 6])


def test_knockback_halves_and_weariness_from_the_blow_does_not_count(begin):
    table = begin(idunn=IDUNN | {"endurance": 10, "gear": ["Sword", "Leather corslet"]})
    table.do("foe-attack", foe="Orc", target="Idunn", roll="eye", pips=[1, 1])
    table.do("land-blow", knockback=True)
    assert table.of("Idunn", "endurance", "weary") == (7, True)
    assert "15, a failure" in table.do("protection-roll", "Idunn", roll=9, pips=[3, 3], severity=4)
    assert table["Idunn"]["wound"]["days"] == 4
    table.refuse("already-done", "attack", "Idunn", target="Orc")


def test_a_foe_breaks_a_shield_and_seizes(begin):
    table = begin()
    table.do("foe-attack", foe="Orc", target="Idunn", roll=9, pips=[6, 6])
    for special in ("Break Shield", "Seize"):
        table.do("spend-icon", on=special)
    table.do("land-blow")
    assert table.thing("Idunn", "gear", "Shield")["dropped"]
    table.refuse("not-allowed", "attack", "Idunn", target="Orc", weapon="Sword")


def test_each_task(begin):
    table = begin()
    for hero, stance in {"Náin": "defensive", "Rosamund": "rearward"}.items():
        table.do("set-stance", hero, stance=stance)
    won = {"roll": "g", "modifier": 1, "pips": [6]}
    table.do("combat-task", "Idunn", task="Rally Comrades", **won)
    table.do("combat-task", "Náin", task="Protect Companion", companion="Idunn", **won)
    table.do("combat-task", "Rosamund", task="Prepare Shot", **won)
    assert "at 0d" in table.do("foe-attack", foe="Orc", target="Idunn", roll=1)
    table.do("next-round")
    assert "at 3d" in table.do("attack", "Idunn", target="Orc", roll=1, tn=99)
    assert "at 4d" in table.do("attack", "Rosamund", target="Orc", roll=1, tn=99)
    table.do("set-stance", "Náin", stance="forward")
    table.do("combat-task", "Náin", task="Intimidate Foe", roll="g")
    assert "Weary" in table.do("foe-attack", foe="Orc", target="Idunn")


def test_untrained_mounts_bolt_and_hard_ground_unseats(begin):
    table = begin(riders=["Idunn", "Rosamund"], ground="confined")
    assert [each["saddle"] for each in fight(table)["fighters"].values()] == ["dismounted", "", "bolted"]
    table.do("end-fight")
    assert table["Rosamund"]["mounts"] == []
    table.session.undo()
    table.do("tend-mount", "Rosamund", skill="Song", roll="g")
    table.do("end-fight")
    assert len(table["Rosamund"]["mounts"]) == 1


def test_a_rider_at_close_quarters(begin):
    table = begin(riders=["Idunn"], ground="awkward", foes=3, idunn=IDUNN | {"proficiencies": {"Swords": 4}})
    table.refuse("not-allowed", "set-stance", "Idunn", stance="defensive")
    miss = {"target": "Idunn", "roll": 1, "tn": 99}
    assert "at 1d" in table.do("foe-attack", foe="Orc", **miss)
    assert "at 2d" in table.do("foe-attack", foe="Orc 2", attack="Pike", **miss)
    # Athletics 2 caps Swords 4 first; the ground then takes 1.
    assert "at 1d" in table.do("attack", "Idunn", target="Orc 3", roll="g", pips=[6])
    # Strength 5 and Vigour 3 against Attribute level 6.
    table.do("spend-icon", on="Horse Kick")
    table.do("foe-protection", roll="eye")
    assert "at 0d" in table.do("foe-attack", foe="Orc 3", **miss)
    table.do("next-round")
    assert "escaped" in table.do("attack", "Idunn", target="Orc", escape=True, roll=9, pips=[5, 5, 5])


def test_charging_and_wheeling(begin):
    table = begin(close=False, heroes=["Idunn"], riders=["Idunn"])
    assert "at 4d" in table.do("charge", "Idunn", roll=9, pips=[6, 1, 1, 1])
    table.do("attack", "Idunn", target="Orc", **HIT)
    table.refuse("not-allowed", "attack", "Idunn", target="Orc")
    table.do("attack", "Idunn", target="Orc 2", **HIT)
    # Damage 4, Vigour 3, and 2 for a strong horse.
    assert fight(table)["foes"]["Orc"]["endurance"] == 21
    table.do("wheel")
    assert "at 3d" in table.do("charge", "Idunn", roll=1, pips=[1, 1, 1])
    table.refuse("not-allowed", "wheel")
    table.refuse("not-allowed", "dismount", "Idunn")


def test_a_foes_charge(begin):
    table = begin(close=False, orc={"mounted": True, "charge": 1})
    assert "at 0d" in table.do("charge", "Idunn", roll="g")
    assert "reaches" in table.do("meet-charge", "Náin", foe="Orc 2", roll="g")
    table.refuse("not-allowed", "attack", "Idunn", target="Orc")
    assert "for 8" in table.do("foe-attack", foe="Orc 2", target="Náin", **HIT)


@pytest.mark.parametrize(
    ("pips", "saddle", "acted"), [([6, 6], "riding", 0), ([5, 5], "wounded", 0), ([1, 1], "wounded", 1)]
)
def test_a_piercing_blow_on_the_horse(begin, pips, saddle, acted):
    table = begin(riders=["Idunn"])
    table.do("foe-attack", foe="Orc", target="Idunn", mount=True, roll=10, pips=[5, 5])
    table.do("land-blow")
    table.do("protection-roll", "Idunn", roll=7, pips=pips)
    table.do("next-round")
    rider = fight(table)["fighters"]["Idunn"]
    assert (rider["saddle"], rider["acted"], table["Idunn"]["wound"]) == (saddle, acted, None)


def test_a_horse_that_cannot_be_healed_has_fallen_in_battle(begin):
    table = begin(riders=["Idunn"], foes=1)
    table.do("foe-attack", foe="Orc", target="Idunn", mount=True, roll=10, pips=[5, 5])
    table.do("land-blow")
    table.do("protection-roll", "Idunn", roll=1, pips=[1, 1])
    table.do("edit-foe", foe="Orc", fled=True)
    table.refuse("pending", "end-fight")
    assert "costs half" in table.do("tend-mount", "Náin", owner="Idunn", roll=1)
    table.do("end-fight")


def test_a_second_rally_does_not_cut_the_first_short(begin):
    table = begin()
    rally = {"task": "Rally Comrades", "roll": "g", "modifier": 1}
    table.do("combat-task", "Náin", pips=[6], **rally)
    table.do("next-round")
    table.do("combat-task", "Náin", pips=[1], **rally)
    miss = {"target": "Orc", "roll": 1, "tn": 99}
    # The first had an icon, so it reaches Open stance; the second does not.
    assert "at 3d" in table.do("attack", "Idunn", **miss)
    table.do("next-round")
    assert "at 2d" in table.do("attack", "Idunn", **miss)


def test_a_weapon_that_is_renamed_while_its_blow_waits_still_strikes_heavily(begin):
    table = begin()
    table.do("attack", "Idunn", target="Orc", roll=9, pips=[6, 5])
    table.do("set-gear", "Idunn", type="Sword", replaces="Sword", name="Gleam")
    table.do("spend-icon", on="Heavy Blow")
    # Damage 4, and Strength 5.
    assert fight(table)["foes"]["Orc"]["endurance"] == 30 - 4 - 5


def test_a_blow_that_waited_does_not_bring_back_a_foe_that_fled(begin):
    table = begin()
    table.do("attack", "Idunn", target="Orc", roll=9, pips=[6, 5])
    table.do("edit-foe", foe="Orc", fled=True)
    table.do("land-blow")
    assert fight(table)["foes"]["Orc"]["out"] == "gone"
