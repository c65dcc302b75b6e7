"""What a hero may not do at the table, and the benefits that reach it."""

import pytest

from tests.play.test_journeys import ROLES
from tests.play.test_second_fight import HIT, IDUNN, ORC, fight
from tests.table import barding, dwarf, ecgalf, elf, gismund, hobbit

MISS = {"roll": 1, "tn": 99}
ROSAMUND = hobbit(mounts=[{"name": "Bill", "type": "Mule"}])


@pytest.fixture
def battle(make_table):
    def battle(idunn=IDUNN, *, close=True, **terms):
        table = make_table(idunn, dwarf(), ROSAMUND)
        table.do("set-adversary", adversary=ORC)
        table.do("begin-fight", **terms)
        table.do("add-foes", adversary="Orc", count=2)
        if close:
            table.do("next-round")
        return table

    return battle


def stance(table, hero):
    return fight(table)["fighters"][hero]["stance"]


@pytest.mark.parametrize("how", ["falls", "escapes", "is outnumbered"])
def test_the_rear_is_lost_with_the_line(battle, how):
    table = battle()
    table.do("set-stance", "Rosamund", stance="rearward")
    if how == "falls":
        table.do("lose-endurance", "Náin", amount=29)
    elif how == "escapes":
        table.do("set-stance", "Idunn", stance="defensive")
        table.do("attack", "Idunn", target="Orc", escape=True, roll="g")
    else:
        table.do("add-foes", adversary="Orc", count=4)
        assert stance(table, "Rosamund") == "rearward"
        table.do("add-foes", adversary="Orc")
    assert stance(table, "Rosamund") == "open"
    table.refuse("not-allowed", "attack", "Rosamund", target="Orc", weapon="Bow")
    table.do("foe-attack", foe="Orc", target="Rosamund", **MISS)
    table.session.undo()
    table.session.undo()
    assert stance(table, "Rosamund") == "rearward"


def test_an_overrule_keeps_the_rear_until_the_line_thins(battle):
    table = battle(heroes=["Náin", "Rosamund"])
    table.do("set-stance", "Rosamund", stance="rearward", overrule="Small Folk")
    table.do("next-round")
    assert stance(table, "Rosamund") == "rearward"
    assert "forced into Open" in table.do("lose-endurance", "Náin", amount=29)


def test_the_first_editions_rear_is_lost_too(make_table):
    table = make_table(gismund(), gismund(name="Bard"), ecgalf(), rules="first-edition")
    table.do("begin-fight", defending="company")
    table.do("add-foes", adversary="Ditch goblin")
    table.do("set-stance", "Ecgalf", stance="rearward")
    table.do("lose-endurance", "Bard", amount=29)
    assert stance(table, "Ecgalf") == "open"
    assert "unconscious" in table.refuse("not-allowed", "roll", "Bard", skill="Awe")


def test_the_unconscious_neither_roll_nor_support_nor_hold_up_an_ambush(make_table):
    table = make_table(barding(endurance=0, skills={"Scan": 1}), dwarf())
    table.do("begin-council")
    assert "unconscious" in table.refuse("not-allowed", "council-roll", "Idunn", skill="Awe")
    table.refuse("not-allowed", "roll", "Idunn", skill="Valour")
    table.refuse("not-allowed", "roll", "Náin", skill="Scan", supporter="Idunn")
    assert "rolled Valour" in table.do("roll", "Idunn", skill="Valour", overrule="A dream")
    table.do("begin-fight", ambushed="company")
    table.do("ambush-roll", "Náin", roll="g")
    table.do("next-round")


@pytest.mark.parametrize(("mount", "saddle", "waiting"), [(False, "dismounted", 1), (True, "wounded", 0)])
def test_an_unconscious_rider_falls(battle, mount, saddle, waiting):
    table = battle(IDUNN | {"endurance": 5}, riders=["Idunn"])
    table.do("foe-attack", foe="Orc", target="Idunn", mount=mount, roll="eye")
    table.do("land-blow")
    assert (fight(table)["fighters"]["Idunn"]["saddle"], len(fight(table)["blows"])) == (saddle, waiting)
    if waiting:
        table.do("protection-roll", "Idunn", roll="g")
    assert "at 2d," in table.do("foe-attack", foe="Orc 2", target="Idunn", **MISS)


@pytest.mark.parametrize(("task", "modifier", "helped", "plain"), [
    ("Gain an advantage", 0, 3, 2), ("Remove a hindrance", -2, 2, 0), ("Remove a hindrance", 0, 2, 2),
])  # fmt: skip
@pytest.mark.parametrize("pip", [1, 6])
def test_battle_helps_the_next_attack_or_with_an_icon_all(battle, task, modifier, helped, plain, pip):
    table = battle()
    table.do("combat-task", "Idunn", task=task, roll="g", modifier=1, pips=[pip])
    table.refuse("already-done", "attack", "Idunn", target="Orc")
    for dice in (helped, helped if pip == 6 else plain):
        table.do("next-round")
        assert f"at {dice}d" in table.do("attack", "Idunn", target="Orc", modifier=modifier, **MISS)


def test_volleys_come_before_charges(battle):
    table = battle(IDUNN | {"gear": ["Sword", "Bow"]}, close=False, riders=["Idunn"], volleys=2)
    table.do("charge", "Idunn", **MISS)
    table.refuse("wrong-time", "attack", "Idunn", target="Orc", weapon="Bow")
    table.session.undo()
    table.do("charge", "Idunn", roll="g", pips=[1] * 4)
    table.do("attack", "Idunn", target="Orc", **HIT)
    table.refuse("wrong-time", "foe-attack", foe="Orc", target="Idunn", attack="Bow")
    table.do("meet-charge", "Náin", foe="Orc 2", **MISS)
    table.refuse("not-allowed", "foe-attack", foe="Orc 2", target="Náin", attack="Bow")


def test_calming_takes_an_action_and_is_tried_once(battle):
    table = battle(riders=["Rosamund"])
    table.do("tend-mount", "Rosamund", **MISS)
    table.refuse("already-done", "attack", "Rosamund", target="Orc")
    table.do("next-round")
    table.refuse("already-done", "tend-mount", "Náin", owner="Rosamund")


def test_a_thrown_spear_lies_until_it_is_taken_up(battle):
    table = battle(IDUNN | {"gear": ["Spear"], "proficiencies": {"Spears": 2}}, close=False)
    table.do("attack", "Idunn", target="Orc", roll=9, pips=[6, 5])
    table.do("spend-icon", on="Heavy Blow")
    assert fight(table)["foes"]["Orc"]["endurance"] == 30 - 4 - 5
    table.do("next-round")
    assert "take it up" in table.refuse("not-allowed", "attack", "Idunn", target="Orc", weapon="Spear")
    table.do("drop-item", "Idunn", item="Spear", dropped=False)
    table.do("attack", "Idunn", target="Orc", weapon="Spear", **MISS)
    assert not table.thing("Idunn", "gear", "Spear")["dropped"]


def test_athletics_caps_bonus_dice_too(battle):
    table = battle(riders=["Idunn"])
    table.do("set-stance", "Idunn", stance="forward")
    table.refuse("not-allowed", "attack", "Idunn", target="Orc", hope=True)
    assert "at 2d" in table.do("attack", "Idunn", target="Orc", modifier=2, **MISS)


def test_a_useful_item_is_for_outside_a_fight_and_support_needs_a_rank(battle):
    table = battle(IDUNN | {"useful_items": [{"name": "Horn", "skill": "Enhearten"}]})
    table.refuse("not-allowed", "combat-task", "Idunn", task="Rally Comrades", item="Horn")
    table.refuse("not-allowed", "roll", "Idunn", skill="Enhearten", item="Horn")
    table.do("end-fight")
    assert "at 1d (Horn +1)" in table.do("roll", "Idunn", skill="Enhearten", item="Horn")
    table.refuse("not-allowed", "roll", "Idunn", skill="Enhearten", supporter="Náin")
    table.do("roll", "Idunn", skill="Scan", supporter="Náin")


@pytest.mark.parametrize(("hero", "allowed"), [
    (dwarf(), ()), (elf(skills={"Scan": 1}), ("Scan",)), (elf(skills={"Scan": 1}, hope=2, shadow=2), ()),
    (dwarf(artefacts=[{"name": "Lamp", "skills": ["Scan"]}]), ("Scan",)),
    (dwarf(virtues=["Broken Spells"], virtue_skills={"Broken Spells": ["Scan", "Craft", "Awe"]},
           skills={"Scan": 1, "Craft": 1, "Awe": 1}), ("Scan",)),
    (elf(culture="Elves of Mirkwood"), ("Scan", "Travel")),
    (elf(culture="Rangers", virtues=["Ways of the Wild"]), ("Travel",)),
])  # fmt: skip
def test_a_magical_success_needs_a_source(make_table, hero, allowed):
    table = make_table(hero)
    for skill in ("Scan", "Travel"):
        if skill in allowed:
            assert "success" in table.do("roll", hero["name"], skill=skill, magical=True, **MISS)
        else:
            table.refuse("not-allowed", "roll", hero["name"], skill=skill, magical=True)


@pytest.mark.parametrize(("face", "event"), [
    ("eye", "Despair"), (1, "Ill Choices"), (7, "Short Cut"), (10, "Chance-meeting"), ("g", "Joyful Sight"),
])  # fmt: skip
def test_pondered_maps_add_one_until_the_next_phase(make_table, face, event):
    table = make_table(barding(), dwarf())
    table.do("begin-phase")
    table.do("undertake", name="Ponder Maps")
    table.do("end-phase")
    table.do("begin-journey", hexes=9, **ROLES)
    table.do("marching-test", "Idunn", roll=1)
    assert event in table.do("journey-event", target=1, roll=face)
    table.session.undo()
    table.do("begin-phase", overrule="They winter on the road")
    table.do("end-phase")
    assert "Mishap" in table.do("journey-event", target=1, roll=7)


def test_rest_sheds_no_fatigue_on_the_way(make_table):
    table = make_table(barding(fatigue=3), dwarf())
    table.do("begin-journey", hexes=1, **ROLES)
    table.do("rest", kind="prolonged", sheltered=True)
    assert table["Idunn"]["fatigue"] == 3
    table.do("marching-test", "Idunn", roll=1)
    table.do("rest", kind="prolonged", sheltered=True)
    assert table["Idunn"]["fatigue"] == 2


def test_a_song_lifts_weariness_from_those_who_pass_in_its_scene(make_table):
    table = make_table(barding(endurance=1), dwarf(endurance=1))
    table.do("add-song", name="The Ford", kind="Lay")
    table.refuse("wrong-time", "song-roll", "Idunn", song="The Ford")
    table.do("begin-council")
    table.do("song-roll", "Idunn", song="The Ford", roll="g")
    table.do("song-roll", "Náin", song="The Ford", roll=1)
    table.refuse("already-done", "song-roll", "Náin", song="The Ford")
    assert "Weary" not in table.do("council-roll", "Idunn", skill="Awe")
    assert "Weary" in table.do("council-roll", "Náin", skill="Awe")
    table.do("end-council", abandon=True)
    table.do("begin-council")
    assert "Weary" in table.do("council-roll", "Idunn", skill="Awe")
    table.refuse("already-done", "song-roll", "Idunn", song="The Ford")
