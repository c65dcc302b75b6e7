"""Undoing a fell ability, in both editions."""

import pytest

from tests.table import barding, gismund

FIRST = "first-edition"
MIGHT = "Might of the Firstborn"


class Defying:
    """Ada has 5 Hope, against two foes with 3 Hate. Spite stays lit, and Dreadful cry works at once."""

    def __init__(self, make_table, rules):
        self.is_first = rules == FIRST
        hero = (gismund if self.is_first else barding)(name="Ada", virtues=[MIGHT], hope=5)
        self.table = make_table(hero, rules=rules)
        for name in ("Orc", "Wight"):
            abilities = ["Spite", "Dreadful cry"]
            self.table.do("set-adversary", adversary={"name": name, "hate": 3, "abilities": abilities})
        self.table.do("begin-fight", **({"defending": "company"} if self.is_first else {}))
        self.table.do("add-foes", adversary="Orc", more=[{"adversary": "Wight"}])
        self.table.do("next-round")

    def pay(self, foe, ability):
        self.table.do("use-fell-ability", foe=foe, ability=ability)

    def order(self, foe=None, **more):
        if self.is_first:
            return {"power": MIGHT, "roll": "success", **({"foe": foe} if foe else {}), **more}
        return {"power": MIGHT, "foes": [foe] if foe else [], **more}

    def use(self, foe=None, **more):
        return self.table.do("use-power", "Ada", **self.order(foe, **more))

    def refuse(self, kind, foe=None):
        return self.table.refuse(kind, "use-power", "Ada", **self.order(foe))

    @property
    def fight(self):
        return self.table.session.game.company.play.fight

    @property
    def lit(self):
        return {name: foe.readied for name, foe in self.fight.foes.items() if foe.readied}

    @property
    def has_dread(self):
        return any("dread" in each.effects for each in self.fight.fighters.values())


@pytest.fixture(params=[FIRST, "second-edition"])
def either(request, make_table):
    return Defying(make_table, request.param)


def test_it_is_refused_with_nothing_to_undo(either):
    assert "nothing to undo" in either.refuse("not-allowed")
    either.pay("Orc", "Spite")
    assert "Wight has no fell ability" in either.refuse("not-allowed", "Wight")
    assert either.table["Ada"]["hope"] == 5


def test_of_two_foes_one_must_be_named(either):
    either.pay("Orc", "Spite")
    either.pay("Wight", "Spite")
    assert "Orc or Wight" in either.refuse("bad-input")
    either.use("Orc")
    assert either.lit == {"Wight": ("spite",)}


def test_an_earlier_ability_of_one_foe_can_be_named(either):
    either.pay("Orc", "Spite")
    either.pay("Orc", "Dreadful cry")
    either.use("Orc", ability="Spite")
    assert (either.lit, either.has_dread) == ({}, True)


@pytest.mark.parametrize("foe", [None, "Wight"])
def test_what_has_just_worked_at_once_is_undone(either, foe):
    either.pay("Wight", "Dreadful cry")
    either.use(foe)
    # An ordinary success of the first edition costs neither side anything.
    hate, hope = (3, 5) if either.is_first else (2, 4)
    assert (either.has_dread, either.lit) == (False, {})
    assert (either.fight.foes["Wight"].hate, either.table["Ada"]["hope"]) == (hate, hope)


def test_it_is_too_late_once_something_else_is_done(either):
    either.pay("Wight", "Dreadful cry")
    either.table.do("face-dread", "Ada", roll="success")
    either.refuse("not-allowed")


@pytest.mark.parametrize(("roll", "has_dread", "hope"), [("failure", True, 4), ("great", False, 5)])
def test_the_first_editions_roll_decides_what_has_worked_at_once(make_table, roll, has_dread, hope):
    first = Defying(make_table, FIRST)
    first.pay("Wight", "Dreadful cry")
    first.use(roll=roll)
    assert (first.has_dread, first.lit, first.fight.foes["Wight"].hate) == (has_dread, {}, 2)
    assert first.table["Ada"]["hope"] == hope


@pytest.mark.parametrize(("bonus", "has_dread", "hate"), [("hope", False, 3), ("none", True, 2), ("void", True, 2)])
def test_a_first_edition_roll_can_wait_for_its_player(make_table, bonus, has_dread, hate):
    first = Defying(make_table, FIRST)
    first.pay("Wight", "Dreadful cry")
    dice = first.table.session.game.hero("Ada").valour
    # One short of the TN.
    first.use(roll=[5, 5], pips=[4] * dice, tn=6 + 4 * dice, bonus="ask")
    first.table.do("settle-roll", bonus=bonus)
    assert (first.has_dread, first.lit, first.fight.foes["Wight"].hate) == (has_dread, {}, hate)
