"""When a power holds, how often, and that the rule data names only what exists."""

import pytest

from tests.powers.second_stage import MISERABLE, WOUND, Stage
from tor_desktop.rules.powers.facts import Fact, RollKind


@pytest.fixture
def with_virtue(make_table):
    return lambda virtue, **own: Stage(make_table, virtues=[virtue], **own)


def test_the_facts_that_the_program_tells_are_those_that_the_rule_data_names(make_table):
    both = [make_table(rules=rules).session.game.tables.conditions for rules in ("first-edition", "second-edition")]
    conditions = {"weary", "miserable", "wounded", "poisoned", "dying"}
    in_a_fight = {"captain", "champion", "ward", "mounted"}
    assert {key for each in both for key in each.rolls} == set(RollKind)
    assert {key for each in both for key in each.facts} == {*Fact, *conditions, *in_a_fight}


@pytest.mark.parametrize("rules", ["first-edition", "second-edition"])
def test_a_power_refers_only_to_others_of_its_own_row(make_table, rules):
    tables = make_table(rules=rules).session.game.tables
    names = ("virtues", "rewards", "blessings", "undertakings", "patrons", "curses")
    rows = [row for name in names for row in getattr(tables, name, {}).values() if getattr(row, "powers", None)]
    assert rows
    for row in rows:
        for power in row.powers.values():
            when, gives = power.when, power.gives
            named = {*when.during, *when.not_during, when.using, gives.uses_of, gives.begins, gives.ends}
            assert named - {""} <= set(row.powers), row.name


@pytest.mark.parametrize(("virtue", "own", "play"), [
    ("Dragon-slayer", {}, lambda s: s.fight(foe={"might": 1}).attack().pool.favoured),
    ("Stone-hard", MISERABLE, lambda s: s.fight().protection().favoured),
    ("Fierce Shot", {}, lambda s: s.fight().attack(roll=10).foes_protection().ill_favoured),
    ("Forest Harrier", {}, lambda s: s.fight().next_round().attack().pool.favoured),
    ("Durin's Way", {}, lambda s: s.fight("forest").attacked().pool.target > 15),
    ("Small Folk", {}, lambda s: s.fight(foe={"kinds": ["small-foe"]}).attacked().pool.target > 15),
    ("Small Folk", {}, lambda s: s.fight().attacked("Sling").pool.target > 15),
    ("Strength of Will", {}, lambda s: s.resist("Sorcery").pool.size > 3),
    ("Dark for Dark Business", {}, lambda s: s.roll("Song", "night").pool.size),
    ("Gleam of Wrath", {}, lambda s: s.fight().attack(tn=99).foe["hate"] < 6),
    ("Defiance", {"endurance": 10, "wound": WOUND}, lambda s: s.fight().end_fight()["endurance"] > 10),
    ("A Hunter's Resolve", {"wound": WOUND}, lambda s: s.allows("use-power", power="A Hunter's Resolve")),
    ("Baruk Khazâd!", {}, lambda s: s.fight().allows("attack", target="Foe", powers={"Baruk Khazâd!": True})),
    ("Telchar's Secrets", {}, lambda s: s.phase().allows("craft-item", power="Telchar's Secrets", skill="Scan")),
])  # fmt: skip
def test_a_power_does_nothing_while_its_condition_fails(with_virtue, virtue, own, play):
    assert not play(with_virtue(virtue, **own))


def test_what_applies_by_itself_is_named_in_the_roll(with_virtue):
    assert "(Dragon-slayer)" in with_virtue("Dragon-slayer").fight(foe={"might": 2}).attack().said
    assert "Strength of Will +1" in with_virtue("Strength of Will").resist("Dread").said


def test_one_typed_die_is_refused_with_the_virtue_that_asks_for_two(with_virtue):
    table = with_virtue("Dragon-slayer").fight(foe={"might": 2}).table
    assert "Favoured (Dragon-slayer)" in table.refuse("bad-input", "attack", "Aud", target="Foe", roll=7)


def test_a_scenes_circumstance_holds_for_every_roll_until_it_is_unticked(with_virtue):
    stage = with_virtue("Durin's Way").fight("underground")
    assert stage.attacked().pool.target == 17
    stage.do("set-surroundings", None, circumstances={"Underground": False}).next_round()
    assert stage.attacked().pool.target == 15


def test_a_use_comes_back_with_the_next_fight(with_virtue):
    cry = {"target": "Foe", "roll": 1, "tn": 99, "powers": {"Baruk Khazâd!": True}}
    stage = with_virtue("Baruk Khazâd!").fight(stance="forward").do("attack", **cry).next_round()
    assert not stage.allows("attack", **cry)
    stage.end_fight().do("begin-fight", None).do("add-foes", None, adversary="Foe").next_round()
    assert stage.do("set-stance", stance="forward").allows("attack", **cry)


def test_a_use_comes_back_with_the_next_round(with_virtue):
    stage = with_virtue("Hound of Mirkwood").fight(foe={"might": 2})
    assert [stage.attacked().pool.size, stage.attacked().pool.size] == [2, 3]
    assert stage.next_round().attacked().pool.size == 2


def test_uses_go_by_wisdom_and_come_back_with_a_fellowship_phase(with_virtue):
    stage = with_virtue("Elbereth Gilthoniel!")
    call = {"skill": "Song", "powers": {"Elbereth Gilthoniel!": True}}
    assert [stage.allows("roll", **call) for _ in range(4)] == [True, True, True, False]
    assert stage.phase().do("end-phase", None).allows("roll", **call)


def test_a_fight_on_the_road_has_its_own_use_and_does_not_refill_the_journeys(with_virtue):
    call = {"skill": "Song", "powers": {"The Language of Birds": True}}
    stage = with_virtue("The Language of Birds").set_out().do("roll", **call)
    assert stage.fight().allows("roll", **call)
    assert not stage.end_fight().allows("roll", **call)


def test_what_is_once_in_a_life_never_comes_back_unless_it_is_corrected(with_virtue):
    stage = with_virtue("High Destiny", wound=WOUND).do("take-wound").do("use-power", power="High Destiny")
    stage.yule().do("end-phase", None).do("take-wound").do("take-wound")
    assert not stage.allows("use-power", power="High Destiny")
    assert stage.do("refill-power", power="High Destiny").allows("use-power", power="High Destiny")


def test_a_roll_that_is_made_again_takes_back_all_that_came_of_it(with_virtue):
    stage = with_virtue("Foresight of their Kindred", wisdom=1).resist("Greed", amount=3, roll=1, hope=True)
    assert (stage["shadow"], stage["hope"]) == (3, 11)
    stage.do("roll-again", power="Foresight of their Kindred", roll="g")
    assert (stage["shadow"], stage["hope"]) == (2, 11)
    assert not stage.allows("roll-again", power="Foresight of their Kindred")
    stage.table.session.undo()
    assert stage["shadow"] == 3


def test_only_a_roll_can_be_made_again(with_virtue):
    table = with_virtue("Foresight of their Kindred").roll("Song").do("award", treasure=5).table
    table.refuse("wrong-time", "roll-again", "Aud", power="Foresight of their Kindred")


def test_a_group_writes_its_own_power(make_table):
    power = {"when": {"rolls": ["Stealth"], "all_of": ["Forest"]}, "limit": {"per": "day"}, "roll": {"dice": 2}}
    stage = Stage(make_table).do("add-rule", None, table="virtues", name="Leaf-tread")
    stage.do("change-rules", None, changes={"virtues": {"leaf-tread": {"powers": {"tread": power}}}})
    stage.do("add-virtue", virtue="Leaf-tread")
    assert [stage.roll("Stealth", *where).pool.size for where in ([], ["forest"], ["forest"])] == [0, 2, 0]
    assert stage.rest("prolonged").roll("Stealth", "forest").pool.size == 2


def test_a_groups_power_that_names_no_known_condition_is_refused(make_table):
    table = Stage(make_table).table
    power = {"when": {"all_of": ["forrest"]}, "roll": {"dice": 2}}
    changes = {"virtues": {"cram": {"powers": {"tread": power}}}}
    assert "forrest" in table.refuse("bad-input", "change-rules", changes=changes)
