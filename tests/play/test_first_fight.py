import pytest

from tests.table import ecgalf, gismund
from tor_desktop.editions.first.views.fight import foe_ways

ORC = {
    "name": "Orc", "level": 4, "endurance": 40, "hate": 9, "parry": 3, "shield": 2, "armour": 2,
    "attacks": [{"name": "Blade", "rank": 2, "damage": 5}, {"name": "Bite", "rank": 1}],
}  # fmt: skip
WEAPONS = ["Sword", "Dagger", "Axe", "Spear", "Mattock", "Bow", "Great bow"]
# Body 5, Heart 7, Parry 2 and a shield of 2 that weighs 3.
GISMUND = gismund(gear=[*WEAPONS, "Shield"], weapon_skills=dict.fromkeys(WEAPONS, 2), valour=5, skills={})
GREAT, MISS = {"roll": 7, "pips": [6, 5]}, {"roll": 1, "pips": [1, 1]}
DEGREES = [[1, 1], [6, 1], [6, 6]]


def fight(table):
    return table.state["scenes"]["fight"]


def foe(table, name="Orc"):
    return fight(table)["foes"][name]


def task(table, name, pips=None, hero="Gismund", **more):
    dice = {"roll": "g", "modifier": 2, "pips": pips} if pips else {}
    return table.do("combat-task", hero, task=name, **dice, **more)


@pytest.fixture
def begin(make_table):
    def begin(stance=None, on=(), orc=(), **terms):
        table = make_table(GISMUND, ecgalf(), gismund(name="Beran"), rules="first-edition", on=on)
        table.do("set-adversary", adversary=ORC | dict(orc))
        table.do("begin-fight", **terms or {"defending": "company"})
        table.do("add-foes", adversary="Orc", count=4)
        if stance:
            table.do("next-round")
            table.do("set-stance", "Gismund", stance=stance)
        return table

    return begin


@pytest.mark.parametrize(("side", "pips", "first", "surprised"), [
    ("company", [1, 1], "foes", "company"), ("company", [6, 1], "company", None),
    ("foes", [6, 1], "foes", None), ("foes", [6, 6], "company", "foes"),
])  # fmt: skip
def test_greater_successes_are_shared_in_an_ambush(begin, side, pips, first, surprised):
    table = begin(ambushed=side)
    table.do("ambush-roll", "Gismund", roll="g", modifier=2, pips=pips)
    for hero in ("Ecgalf", "Beran"):
        table.do("ambush-roll", hero, roll=1)
    assert (fight(table)["first"], fight(table)["surprised"]) == (first, surprised)
    if side == "company":
        table.refuse("not-allowed", "advantage-roll", "Beran")


@pytest.mark.parametrize(("terms", "tn"), [
    ({"ambushed": "foes", "complete": True}, 12), ({"defending": "company"}, 14), ({"defending": "foes"}, 18),
])  # fmt: skip
def test_combat_advantages_and_volleys(begin, terms, tn):
    table = begin(**terms)
    assert f"TN {tn}" in table.do("advantage-roll", "Ecgalf", roll="g")
    assert "3d (Bow +2, bonus die +1), against TN 17" in table.do("attack", "Ecgalf", target="Orc", bonus_die=True)


def test_initiative_is_rolled_when_nobody_defends(begin):
    table = begin(name="A ford")
    table.refuse("pending", "next-round")
    assert "foes have" in table.do("initiative-roll", "Gismund", roll=5, foe_roll="eye")


@pytest.mark.parametrize(("stance", "tn"), [("forward", 6), ("open", 9), ("defensive", 12)])
def test_a_stance_sets_both_tns(begin, stance, tn):
    table = begin(stance)
    assert f"TN {tn + 5}" in table.do("attack", "Gismund", target="Orc", **MISS)
    assert f"TN {tn + 4}" in table.do("foe-attack", foe="Orc", target="Gismund", **MISS)


@pytest.mark.parametrize(("weapon", "shot", "loss", "effect", "pierces"), [
    ("Sword", "Holding Back", 10, None, False), ("Sword", "Pummeling Attack", 10, "pummelled", False),
    ("Sword", "Savage Blow", 15, None, False), ("Sword", "Disarm", 10, "disarmed", False),
    ("Sword", "Maiming Strike", 10, "maimed", False), ("Axe", "Break Armour", 10, "armour-broken", False),
    ("Mattock", "Break Shield", 13, "shield-broken", False), ("Spear", "Pierce", 10, None, True),
    ("Bow", "Pierce", 10, None, True), ("Great bow", "Pierce", 12, None, True),
])  # fmt: skip
def test_each_called_shot(begin, weapon, shot, loss, effect, pierces):
    table = begin("rearward" if "ow" in weapon[-3:] else "open")
    dice = GREAT | ({"roll": 10} if shot == "Holding Back" else {})
    table.do("attack", "Gismund", target="Orc", weapon=weapon, called_shot=shot, **dice)
    assert (40 - foe(table)["endurance"], [*foe(table)["effects"], None][0]) == (loss, effect)
    assert bool(fight(table)["blows"]) == pierces


@pytest.mark.parametrize(("weapon", "shot", "then", "says"), [
    ("Sword", "Pummeling Attack", {"do": "foe-attack", "foe": "Orc", "target": "Gismund"}, "TN 17"),
    ("Sword", "Pummeling Attack", {"do": "combat-task", "hero": "Gismund", "task": "Escape"}, "escaped"),
    ("Sword", "Maiming Strike", {"do": "foe-attack", "foe": "Orc", "target": "Gismund"}, "at 1d"),
    ("Axe", "Break Shield", {"do": "attack", "hero": "Gismund", "target": "Orc"}, "TN 12"),
])  # fmt: skip
def test_what_a_called_shot_leaves(begin, weapon, shot, then, says):
    table = begin("open")
    table.do("attack", "Gismund", target="Orc", weapon=weapon, called_shot=shot, **GREAT)
    table.do("next-round")
    assert says in table.do(then["do"], **{key: value for key, value in then.items() if key != "do"})


@pytest.mark.parametrize(
    ("stance", "weapon", "shot"), [("open", "Sword", "Swift Strokes"), ("rearward", "Bow", "Rain of Arrows")]
)
def test_one_roll_at_two_foes(begin, stance, weapon, shot):
    table, aim = begin(stance), {"target": "Orc", "second_target": "Orc 2", "called_shot": shot}
    table.refuse("not-allowed", "attack", "Gismund", weapon=weapon.replace("Bow", "Great bow"), **aim)
    table.do("engage", "Gismund", foes=["Orc", "Orc 2"] if stance == "open" else [])
    table.do("attack", "Gismund", weapon=weapon, **aim, **GREAT)
    assert (foe(table)["endurance"], foe(table, "Orc 2")["endurance"]) == (30, 30)


def test_a_called_shot_needs_a_six_and_fumbles_on_the_eye(begin):
    table = begin("forward")
    table.refuse("not-allowed", "attack", "Gismund", target="Orc", weapon="Sword", called_shot="Break Armour")
    assert "fumbled" in table.do("attack", "Gismund", target="Orc", called_shot="Disarm", roll="eye", pips=[5, 5], tn=5)
    assert "TN 6:" in table.do("foe-attack", foe="Orc", target="Gismund", **MISS)
    assert "TN 10:" in table.do("foe-attack", foe="Orc 2", target="Gismund", **MISS)


def test_knockback(begin):
    table = begin("open")
    table.do("foe-attack", foe="Orc", target="Gismund", **GREAT)
    table.do("land-blow", knockback=True)
    assert table["Gismund"]["endurance"] == 29 - 5
    table.refuse("not-allowed", "set-stance", "Gismund", stance="forward")
    table.refuse("already-done", "attack", "Gismund", target="Orc")


@pytest.mark.parametrize(
    ("degree", "hate", "regained", "rounds", "dice", "foes"),
    [(0, 2, 2, 2, 1, 2), (1, 3, 3, 3, 2, 3), (2, 5, 7, 5, 3, 4)],
)
def test_the_options_that_go_by_degree(begin, degree, hate, regained, rounds, dice, foes):
    table, pips = begin("forward"), DEGREES[degree]
    assert "TN 14" in task(table, "Intimidate Foe", pips, foes=["Orc"])
    assert foe(table)["hate"] == 9 - hate
    table.do("next-round")
    table.do("set-stance", "Gismund", stance="open")
    table.do("foe-attack", foe="Orc", target="Beran", **GREAT)
    table.do("land-blow")
    task(table, "Rally Comrades", pips)
    assert table["Beran"]["endurance"] == 20 + regained
    table.do("next-round")
    assert f"gains {dice}d" in task(table, "Sudden Attack", pips)
    assert f"for {rounds} rounds" in task(table, "Enhearten Comrades", pips)
    table.do("next-round")
    table.do("set-stance", "Gismund", stance="rearward")
    table.do("engage", "Ecgalf", foes=["Orc 2", "Orc 3", "Orc 4"])
    assert "TN 15" in table.do("combat-task", "Gismund", task="Harry Foes", roll="g", pips=pips)
    assert sum("harried" in each["effects"] for each in fight(table)["foes"].values()) == foes
    assert "TN 5:" in table.do("attack", "Beran", target="Orc", roll=1)
    table.do("next-round")
    task(table, "Seek a Mark", pips)
    table.do("next-round")
    assert f"hindered for {foes} rounds" in table.do("attack", "Gismund", target="Orc", roll=1, tn=99)
    assert "TN 17" in table.do("foe-attack", foe="Orc", target="Beran")


def test_a_challenge_and_two_weapons(begin):
    table = begin("forward")
    table.do("engage", "Gismund", foes=["Orc"])
    task(table, "Challenge Adversary")
    table.do("attack", "Gismund", target="Orc", weapon="Sword", second_weapon="Axe", roll=[1, 7], pips=[5, 5])
    assert "Axe against Orc" in table.do("attack", "Gismund", target="Orc", roll=[1, 1], pips=[1, 1])
    table.refuse("already-done", "attack", "Gismund", target="Orc")
    assert "Favoured, against TN 6" in table.do("foe-attack", foe="Orc", target="Gismund")


def test_the_defensive_options(begin):
    table = begin("defensive")
    task(table, "Protect Companion", companion="Ecgalf")
    task(table, "Stand Ground")
    task(table, "Full Defense")
    said = table.do("foe-attack", foe="Orc", target="Ecgalf", protected=True, roll=[2, 3], pips=[1, 1])
    assert "against Gismund at 2d, Ill-favoured, against TN 19" in said
    assert table["Gismund"]["hope"] == 13
    table.refuse("already-done", "attack", "Gismund", target="Orc")


def test_a_prepared_shot_needs_no_six(begin):
    table = begin("rearward")
    task(table, "Prepare Shot")
    table.do("next-round")
    assert "piercing" in table.do("attack", "Gismund", target="Orc", roll=7, pips=[5, 5])


@pytest.mark.parametrize(("degree", "escapes"), [(0, False), (1, True)])
def test_escape_from_two_foes_needs_a_great_success(begin, degree, escapes):
    table = begin("open")
    table.do("engage", "Gismund", foes=["Orc", "Orc 2"])
    assert ("escaped" in task(table, "Escape Combat", DEGREES[degree])) == escapes


def test_roles(begin):
    table = begin()
    for hero in ("Gismund", "Ecgalf", "Beran"):
        table.do("advantage-roll", hero, roll="g")
    table.do("assign-roles", champion="Gismund", ward="Ecgalf", captain="Beran")
    assert table.session.game.company.fellowship_spent == 1
    table.do("next-round")
    table.do("set-stance", "Gismund", stance="forward")
    assert "deal 6 more for 5 rounds" in task(table, "Intimidate Foe", [1, 1], boost=True, boost_roll=4)
    task(table, "Another action", hero="Ecgalf", skill="Lore", boost=True)
    assert fight(table)["fighters"]["Ecgalf"]["acted"] == 0
    table.do("foe-attack", foe="Orc", target="Beran", roll=10, pips=[6, 5])
    table.do("land-blow")
    table.do("protection-roll", "Beran", roll=1, pips=[1, 1, 1])
    assert "regains 5" in table.do(
        "combat-task", "Beran", task="Rally Comrades", roll="g", pips=[1, 1], boost=True, boost_roll=3
    )
    table.do("set-status", "Beran", status="dead")
    assert table["Ecgalf"]["shadow"] == 1 + 3
    table.do("add-foes", adversary="Quarry troll")
    table.refuse("not-allowed", "engage", "Gismund", foes=["Orc"])
    table.refuse("not-allowed", "engage", "Ecgalf", foes=["Quarry troll"])


@pytest.mark.parametrize(("on", "out"), [([], ""), (["great-size"], "slain")])
def test_a_great_creature_fights_on_with_no_endurance(begin, on, out):
    table = begin("open", on, {"large": True, "endurance": 5})
    for _ in range(2):
        table.do("attack", "Gismund", target="Orc", weapon="Sword", roll=10, pips=[5, 5])
        table.do("foe-protection", roll=7, pips=[5, 5])
        table.do("next-round")
    assert foe(table)["out"] == out


def test_an_attack_waits_for_the_attribute_bonus(begin):
    table = begin("open")
    table.do("attack", "Gismund", target="Orc", weapon="Sword", roll=2, pips=[4, 4], bonus="ask")
    table.refuse("pending", "next-round")
    table.do("settle-roll", bonus="hope")
    assert (foe(table)["endurance"], table["Gismund"]["hope"]) == (35, 14)


def test_the_strongest_foe_goes_for_the_champion_and_no_stronger_one_shoots_the_ward(begin):
    table = begin(orc={"attacks": [{"name": "Blade", "rank": 2}, {"name": "Bow", "rank": 2, "ranged": True}]})
    table.do("assign-roles", champion="Gismund", ward="Ecgalf")
    table.do("next-round")
    # Among equals, any one will do for the Champion.
    table.do("foe-attack", foe="Orc", target="Beran", **MISS)
    table.do("add-foes", adversary="Quarry troll")
    table.do("engage", "Beran", foes=["Quarry troll"])
    assert "Champion, Gismund" in table.refuse("not-allowed", "foe-attack", foe="Quarry troll", target="Beran")
    table.do("engage", "Gismund", foes=["Quarry troll"])
    table.do("foe-attack", foe="Quarry troll", target="Beran", roll=1, pips=[1, 1, 1])
    table.do("add-foes", adversary="Ditch goblin")
    assert "Ward" in table.refuse("not-allowed", "foe-attack", foe="Orc 2", target="Ecgalf", attack="Bow")


def test_a_champion_in_the_rear_binds_no_foe(begin):
    table = begin("rearward")
    table.do("assign-roles", champion="Gismund")
    table.do("add-foes", adversary="Quarry troll")
    assert "against Beran" in table.do("foe-attack", foe="Quarry troll", target="Beran")


def test_a_roles_wound_or_fall_brings_shadow_however_it_comes(begin):
    table = begin()
    table.do("assign-roles", captain="Beran")
    for action, fields, shadow in (
        ("lose-endurance", {}, 0), ("take-wound", {}, 1), ("lose-endurance", {"amount": 40}, 2),
    ):  # fmt: skip
        table.do(action, "Beran", **fields)
        assert [table[name]["shadow"] for name in ("Gismund", "Ecgalf", "Beran")] == [shadow, shadow, 0]
    table.do("take-wound", "Gismund")
    assert table["Ecgalf"]["shadow"] == 2


def test_a_blow_that_fells_and_wounds_a_role_brings_shadow_once(begin):
    table = begin("open", orc={"attacks": [{"name": "Maul", "rank": 2, "damage": 40, "injury": 16}]})
    table.do("assign-roles", captain="Beran")
    table.do("foe-attack", foe="Orc", target="Beran", roll=10, pips=[6, 5])
    table.do("land-blow")
    table.do("protection-roll", "Beran", roll=1, pips=[1, 1, 1])
    assert table["Ecgalf"]["shadow"] == 1


def test_ground_is_stood_after_an_attack_and_paid_for_once(begin):
    table = begin("defensive")
    table.do("attack", "Gismund", target="Orc", weapon="Mattock", **MISS)
    task(table, "Stand Ground")
    table.refuse("already-done", "combat-task", "Gismund", task="Stand Ground")
    assert "Ill-favoured" in table.do("foe-attack", foe="Orc", target="Gismund")
    assert table["Gismund"]["hope"] == 14


def test_harrying_is_the_rounds_attack_and_ignores_shields(begin):
    table = begin("rearward")
    table.do("engage", "Beran", foes=["Orc"])
    assert f"TN {12 + 3}" in table.do("combat-task", "Gismund", task="Harry Foes", **MISS)
    table.refuse("already-done", "attack", "Gismund", target="Orc")


@pytest.mark.parametrize("dice", [GREAT, MISS])
def test_a_thrown_spear_is_gone_until_it_is_taken_up(begin, dice):
    table = begin()
    table.do("attack", "Gismund", target="Orc", weapon="Spear", **dice)
    table.do("next-round")
    assert "take it up" in table.refuse("not-allowed", "attack", "Gismund", target="Orc", weapon="spear")
    table.do("drop-item", "Gismund", item="Spear", dropped=False)
    table.do("attack", "Gismund", target="Orc", weapon="Spear", **MISS)
    assert not table.thing("Gismund", "gear", "Spear")["dropped"]


def test_a_disarmed_foe_uses_another_attack_or_gives_one_up_for_its_weapon(begin):
    table = begin("open")
    table.refuse("not-allowed", "recover-weapon", foe="Orc")
    table.do("attack", "Gismund", target="Orc", weapon="Sword", called_shot="Disarm", **GREAT)
    assert "take it up" in table.refuse("not-allowed", "foe-attack", foe="Orc", target="Gismund", attack="Blade")
    assert "Bite" in table.do("foe-attack", foe="Orc", target="Gismund", roll=1, pips=[1])
    table.refuse("already-done", "recover-weapon", foe="Orc")
    table.do("next-round")
    table.do("recover-weapon", foe="Orc")
    table.refuse("already-done", "foe-attack", foe="Orc", target="Gismund")
    table.do("next-round")
    assert "Blade" in table.do("foe-attack", foe="Orc", target="Gismund", **MISS)


def test_a_foe_whose_hate_runs_out_is_weary_for_its_protection_too(begin):
    table = begin("forward")
    table.do("edit-foe", foe="Orc", hate=0)
    table.do("attack", "Gismund", target="Orc", weapon="Spear", called_shot="Pierce", **GREAT)
    # A Weary roll counts no 1, 2 or 3.
    assert "10, a failure" in table.do("foe-protection", roll=10, pips=[3, 3])


def test_a_tie_for_the_initiative_goes_to_the_heroes(begin):
    table = begin(name="A ford")
    assert "heroes have" in table.do("initiative-roll", "Gismund", roll=5, foe_roll=5)


def test_a_rally_before_the_foes_strike_restores_what_they_take_in_that_round(begin):
    table = begin("open")

    def hit(foe, hero):
        table.do("foe-attack", foe=foe, target=hero, roll=9, pips=[5, 5])
        table.do("land-blow")
        return table[hero]["endurance"]

    task(table, "Rally Comrades", [6, 1])
    assert hit("Orc", "Beran") == 29 - 5 + 3
    assert hit("Orc 2", "Beran") == 27 - 5
    table.do("next-round")
    assert hit("Orc 3", "Gismund") == 29 - 5


def test_only_a_rider_pummels_a_larger_foe(begin):
    table = begin("open", orc={"large": True})
    table.do("edit-hero", "Gismund", skills={"Athletics": 2})
    pummel = {"target": "Orc", "weapon": "Sword", "called_shot": "Pummelling Attack", **GREAT}
    table.do("set-riding", "Beran")
    table.refuse("not-allowed", "attack", "Gismund", **pummel)
    table.do("set-riding", "Gismund")
    table.do("attack", "Gismund", **pummel)
    assert list(foe(table)["effects"]) == ["pummelled"]


@pytest.mark.parametrize(("athletics", "mounted", "dice"), [(1, True, 1), (3, True, 2), (1, False, 2)])
def test_athletics_limits_a_riders_attack(begin, athletics, mounted, dice):
    table = begin("open")
    table.do("edit-hero", "Gismund", skills={"Athletics": athletics})
    table.do("set-riding", "Gismund")
    table.do("set-riding", "Gismund", mounted=mounted)
    table.do("attack", "Gismund", target="Orc", weapon="Sword", roll=1)
    assert table.session.game.company.play.latest.throws[0].pool.size == dice


@pytest.mark.parametrize(("ranged", "target"), [(True, "Beran"), (False, "Gismund")])
def test_the_captain_draws_the_archers(begin, ranged, target):
    table = begin("open", orc={"attacks": [{"name": "Its weapon", "ranged": ranged}]})
    table.do("assign-roles", captain="Beran")
    game = table.session.game
    asked = foe_ways(game, game.company.play.fight.foes["Orc"])[0].command.form
    proposed = next(field.value for group in asked.groups for field in group.fields if field.key == "target")
    assert game.hero(proposed).name == target
