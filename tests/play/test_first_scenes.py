"""Who is in a scene, what waits in it, and the days of a journey."""

import pytest

from tests.powers.first_stage import EXTRAORDINARY, GREAT, MISS, PASS, RUNE, TABLES, Stage
from tor_desktop.editions.first.play.fight import CombatEffect
from tor_desktop.editions.first.views import fight, rolls
from tor_desktop.rules.powers.matching import follows_the_dice
from tor_desktop.sheet.cells import Text
from tor_desktop.views.play.powers import surroundings_cards
from tor_desktop.views.play.results import results_card


@pytest.fixture
def stage(make_table):
    return lambda kind="", key="": Stage(make_table, kind, key)


def fields_of(button):
    return {field.key: field for group in button.command.form.groups for field in group.fields}


@pytest.mark.parametrize(
    ("heroes", "loss", "tn"), [(["Ada", "Bo"], 1, 14 - 3), (["Bo", "Cy"], 1, 14), (["Ada", "Bo"], 25, 14)]
)
def test_honey_cakes_need_their_baker_there_and_awake(stage, heroes, loss, tn):
    s = stage("virtues", "twice-baked-honey-cakes").journey(heroes=heroes).do("lose-endurance", "Ada", amount=loss)
    assert s.fatigue_test(hero="Bo").pool.target == tn


def test_a_scene_lists_and_surrounds_only_those_in_it(stage):
    s = stage("blessings", "folk-of-the-dusk").journey(heroes=["Bo", "Cy"])
    assert "Ada" not in repr(surroundings_cards(s.game, s.play.journey))
    assert s.amid("night").bonus("awe") == 4
    s.together(("set-adversary", {"adversary": {"name": "Foe", "attacks": [{"name": "Blade"}]}}))
    s.do("begin-fight", heroes=["Bo"]).do("add-foes", adversary="Foe")
    target = fields_of(fight.foe_ways(s.game, s.foe)[0])["target"]
    assert [name for _, name in target.options] == ["Bo"]


@pytest.mark.parametrize("kind", ["encounter", "journey", "fight"])
def test_no_scene_ends_while_a_roll_waits(stage, kind):
    s = stage().do(f"begin-{kind}").do("roll", "Ada", skill="awe", bonus="ask")
    assert "still to be settled" in s.table.refuse("pending", f"end-{kind}")
    s.do("settle-roll", bonus="hope").do(f"end-{kind}")
    assert (getattr(s.play, kind), s.ada.hope) == (None, 14)


def test_a_rangers_spare_successes_are_for_companions(stage):
    s = stage("virtues", "endurance-of-the-ranger").journey().marching(**EXTRAORDINARY)
    assert (s.fatigue_test().success, s.fatigue_test(hero="Bo").success) == (False, True)
    s = stage("virtues", "dauntless-guardians").seat("Strength of Will").rolling("valour", "undead", **GREAT)
    assert (s.roll("valour", "undead").success, s.roll("valour", "undead", hero="Bo").success) == (False, True)


def test_an_unconscious_rider_leaves_the_saddle(stage):
    s = stage().fight().riding().do("lose-endurance", "Ada", amount=25)
    assert not s.play.fight.fighters[s.ada.id].has(CombatEffect.MOUNTED)
    s.table.refuse("not-allowed", "set-riding", "Ada")


@pytest.mark.parametrize(
    ("prepare", "charges"),
    [
        (lambda s: s, False),
        (lambda s: s.riding().struck(**MISS), True),
        (lambda s: s.riding().do("next-round"), True),
        (lambda s: s.riding().attacking(**MISS).do("next-round"), False),
    ],
    ids=["on foot", "in the first round", "free in a later round", "still engaged"],
)
def test_only_a_rider_who_is_free_can_charge(stage, prepare, charges):
    s = prepare(stage("rewards", "glinting-spear").fight())
    assert ("circumstances.charging" in fields_of(fight._attack(s.game, s.ada))) == charges
    assert s.foes_protection("charging").target == (18 if charges else 14)


@pytest.mark.parametrize(("rested", "regained"), [(False, 2 * 2), (True, 0)])
def test_days_of_a_journey_are_nights_on_the_road_and_allow_more_healing(stage, rested, regained):
    s = stage().journey(heroes=["Ada", "Bo"]).do("take-wound", "Bo")
    for hero in ("Ada", "Bo", "Cy"):
        s.do("lose-endurance", hero, amount=10)
    s.do("healing-roll", "Ada", patient="Bo", **MISS).do("set-journey-day", day=3, rested=rested)
    # A day that is corrected and comes again is not slept twice.
    s.do("set-journey-day", day=2).do("set-journey-day")
    assert [hero.endurance for hero in s.game.heroes] == [15 + regained, 15, 15]
    assert s.do("healing-roll", "Ada", patient="Bo", **PASS).bo.wound == "treated"


def test_a_power_that_follows_the_dice_says_what_it_gives(stage):
    s = stage("blessings", "fey-mood").fight().do("attack", "Ada", target="Foe", bonus="ask", **RUNE)
    gift = "+1d to close attacks until the fight ends."
    assert (Text(gift, "small"),) in fight.page(s.game).tabs[0].dock[0].rows
    assert gift in repr(results_card(s.game, s.ada, (), rolls.waiting_on_the_sheet(s.game, s.ada)))
    rows = (*TABLES.blessings.values(), *TABLES.virtues.values(), *TABLES.rewards.values())
    late = [
        (row, power) for row in rows for power in row.powers.values() if power.is_chosen and follows_the_dice(power)
    ]
    assert [row.name for row, power in late if not power.offer] == []


@pytest.mark.parametrize(("way", "marks"), [("Take all", {"movement": 2, "custom": 1}), ("Let all pass", {})])
def test_a_heros_marks_wait_in_one_row(stage, way, marks):
    s = stage().rolling("athletics", **PASS).rolling("song", **PASS).rolling("travel", **GREAT)
    s.rolling("song", hero="Bo", **PASS)
    adas, bos = rolls.waiting(s.game)
    assert (adas.label, bos.label) == ("Ada: 3 marks", "Bo: a mark in Custom")
    s.table.session.commit(next(command for label, command, _ in adas.command.items if label == way).actions)
    assert (s.ada.marks, rolls.waiting(s.game)) == (marks, [bos])
