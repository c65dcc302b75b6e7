from fractions import Fraction
from itertools import product

import pytest

from tests.table import LoadedDice, barding, dwarf
from tor_desktop.rules.play.records import Pool, Throw
from tor_desktop.rules.play.rolling import chance_of


@pytest.mark.parametrize("manner", ["favoured", "ill_favoured", "weary", "eye_fails", "servant"])
@pytest.mark.parametrize(("size", "target", "icons"), [(0, 9, 0), (2, 14, 0), (3, 16, 1), (3, 12, 2)])
def test_the_chance_is_the_share_of_all_throws_that_succeed(manner, size, target, icons):
    pool = Pool(what="", dice=(("", size),), target=target, bonus=1, icons_needed=icons, **{manner: True})
    feats = product(range(1, 13), repeat=2 if "favoured" in manner else 1)
    best, worst = (11, 12) if manner == "servant" else (12, 11)
    results = []
    for feat, pips in product(feats, product(range(1, 7), repeat=size)):
        face = sorted(feat, key=lambda f: {best: 99, worst: 0}.get(f, f))[0 if manner == "ill_favoured" else -1]
        total = 1 + (0 if face == worst else face) + sum(p for p in pips if p > 3 or manner != "weary")
        reached = face == best or (total >= target and not (manner == "eye_fails" and face == worst))
        results.append(reached and pips.count(6) >= icons)
        assert Throw(pool=pool, feat=feat, pips=pips).success == results[-1]
    assert chance_of(pool) == Fraction(sum(results), len(results))


def test_a_preview_tells_the_chance_and_a_roll_its_result(make_table):
    table = make_table(dwarf(), dice=LoadedDice(4, 6, 3, 2))
    # Lore 0 against TN 15: only Gandalf will do.
    assert "8.3%" in table.session.preview([table.action("roll", hero="Náin", skill="Lore")])[0].text
    assert "against TN 15: 4 with 6 3 2; 15, a great success" in table.do("roll", "Náin", skill="Scan")
    assert "3 Success dice, not 2" in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll=3, pips=[1, 2])
    table.refuse("bad-input", "roll", "Náin", skill="Scan", roll=3, pips=[1, 2, 7])


def test_hope_items_support_standing_and_a_swift_mount_add_dice(make_table):
    rider = dwarf(useful_items=[{"name": "Rope", "skill": "Athletics"}], mounts=[{"type": "Hobby"}])
    table = make_table(rider, barding(skills={"Athletics": 1}))
    table.do("set-focus", "Idunn", focus=["Náin"])
    hopes = table["Náin"]["hope"], table["Idunn"]["hope"]
    helps = {"hope": True, "inspired": True, "item": "Rope", "supporter": "Idunn", "swift": True}
    assert " 7d " in table.do("roll", "Náin", skill="Athletics", folk="Dwarves of Durin's Folk", **helps)
    assert (table["Náin"]["hope"], table["Idunn"]["hope"]) == (hopes[0] - 1, hopes[1] - 1)
    table.refuse("not-allowed", "roll", "Náin", skill="Scan", item="Rope")
    table.refuse("not-allowed", "roll", "Idunn", skill="Travel", swift=True)


def test_hope_costs_double_in_a_phase(make_table):
    table = make_table(dwarf())
    table.do("begin-phase")
    hope = table["Náin"]["hope"]
    table.do("roll", "Náin", skill="Scan", hope=True)
    assert table["Náin"]["hope"] == hope - 2


def test_weary_and_miserable_spoil_a_roll_and_the_eye_notices(make_table):
    table = make_table(dwarf(endurance=1, hope=1, shadow=1))
    assert "14, a failure" in table.do("roll", "Náin", skill="Scan", roll=10, pips=[3, 3, 4])
    awareness = table.state["eye_awareness"]
    assert "18, a failure" in table.do("roll", "Náin", skill="Scan", roll="eye", pips=[6, 6, 6])
    assert table.state["eye_awareness"] == awareness + 1


def test_a_shadow_test_cancels_one_and_one_an_icon_and_steadies_a_fearless_horse(make_table):
    table = make_table(dwarf(mounts=[{"type": "Merah"}]))
    assert "fearless" in table.do("roll", "Náin", skill="Valour", shadow=3, roll="g", pips=[6])
    assert table["Náin"]["shadow"] == 1


@pytest.mark.parametrize(("roll", "says"), [(3, "goes against"), (4, "favours")])
def test_the_die_of_fate(make_table, roll, says):
    assert says in make_table().do("die-of-fate", roll=roll)
