import pytest

from tests.paper import page_texts
from tests.table import LoadedDice
from tor_desktop.cli.main import main

PROFILE = {"move": 6, "fight": 4, "shoot": 3, "strength": 3, "defence": 4, "wounds": 2, "courage": 3, "might": 3}


@pytest.fixture
def seat(make_table):
    def seat(points=9, dice=(), on=(), **profile):
        hero = {"name": "Ranger", "profile": PROFILE | profile, "training_points": points}
        return make_table(hero, rules="battle-game", on=on, dice=LoadedDice(*dice))

    return seat


@pytest.mark.parametrize(
    ("stat", "roll", "boost", "after"),
    [
        *(("fight", 4, False, 4), ("fight", 5, False, 5), ("courage", 2, True, 3), ("courage", 3, True, 4)),
        *(("shoot", 2, False, 2), ("shoot", 3, False, 3), ("shoot", 3, True, 2), ("shoot", 4, True, 3)),
        *(("move", 6, True, 7), ("fate", 1, False, 1)),
    ],
)
def test_training_beats_a_statistic_or_goes_under_shoot(seat, stat, roll, boost, after):
    table = seat(dice=[roll])
    table.do("begin-training")
    table.do("train", "Ranger", stat=stat, boost=boost)
    assert (table["Ranger"]["profile"][stat], table["Ranger"]["training_points"]) == (after, 7 if boost else 8)
    table.refuse("already-done", "train", "Ranger", stat=stat, roll=6)


def test_what_cannot_be_trained_costs_nothing(seat):
    table = seat(points=1, shoot=2)
    table.refuse("wrong-time", "train", "Ranger", stat="fight")
    table.do("begin-training")
    assert "Move 6" in table.refuse("not-allowed", "train", "Ranger", stat="move")
    assert "stops at 2+" in table.refuse("not-allowed", "train", "Ranger", stat="shoot")
    table.refuse("cannot-afford", "train", "Ranger", stat="fight", boost=True)
    table.refuse("not-allowed", "train", "Ranger", stat="fight", automatic=True)
    table.refuse("bad-input", "train", "Ranger", stat="fight", roll=7)


def test_a_lost_point_makes_training_no_easier(seat):
    table = seat()
    table.do("lose-points", "Ranger", stat="might", amount=3)
    table.do("begin-training")
    assert "stays at 3" in table.do("train", "Ranger", stat="might", roll=3)


def test_automatic_training_is_the_periods_attempt(seat):
    table = seat(on=["automatic-training"])
    table.do("begin-training")
    table.do("train", "Ranger", stat="move", automatic=True)
    assert (table["Ranger"]["current"]["move"], table["Ranger"]["training_points"]) == (7, 4)
    table.refuse("already-done", "train", "Ranger", stat="move", boost=True)


@pytest.mark.parametrize(
    ("fields", "ending", "might"),
    [
        ({"roll": 1}, "a failure.", 3),
        ({"roll": 2}, "a success.", 3),
        ({"roll": 5}, "a success.", 3),
        ({"roll": 6}, "a superior success.", 3),
        ({"roll": 5, "might": 3}, "a superior success.", 2),
        ({"roll": 4, "difficulty": 5}, "a failure.", 3),
        ({"roll": 3, "difficulty": 5, "might": 2}, "a success.", 1),
    ],
)
def test_tasks(seat, fields, ending, might):
    table = seat()
    assert table.do("attempt-task", "Ranger", **fields).endswith(ending)
    assert table["Ranger"]["current"]["might"] == might


def test_might_is_spent_on_a_die_already_seen(seat):
    table = seat(dice=[1], might=1)
    table.refuse("wrong-time", "spend-might", "Ranger")
    table.do("attempt-task", "Ranger")
    assert table.do("spend-might", "Ranger").endswith("1 + 1 Might, a success.")
    table.refuse("cannot-afford", "spend-might", "Ranger")


def test_each_lost_point_comes_back_on_four_or_more(seat):
    table = seat(dice=[3, 4, 3, 6])
    for stat, amount in (("shoot", 1), ("wounds", 2), ("might", 1)):
        table.do("lose-points", "Ranger", stat=stat, amount=amount)
    table.refuse("bad-input", "recover", "Ranger", stat="wounds", rolls=[4])
    table.refuse("bad-input", "recover", "Ranger", rolls=[4])
    table.do("recover")
    assert [table["Ranger"]["current"][stat] for stat in ("shoot", "wounds", "might")] == [4, 1, 3]


def test_a_profile_is_checked_and_a_shown_hero_copies_back(seat):
    table = seat()
    table.refuse("bad-input", "add-hero", name="Odd", profile={"wisdom": 2})
    table.refuse("bad-input", "add-hero", name="Odd", profile={"shoot": 7})
    table.refuse("bad-input", "edit-hero", "Ranger", current={"wounds": 3})
    table.do("edit-hero", "Ranger", current={"wounds": 1, "shoot": 5})
    table.do("add-hero", **table["Ranger"] | {"name": "Twin"})
    assert table["Twin"] == table["Ranger"] | {"name": "Twin"}


def test_the_demo_prints_and_its_sheet_carries_the_hero(tmp_path, make_table):
    assert main(["demo", str(tmp_path), "--rules", "battle-game"]) == 0
    folder, table = tmp_path / "The Beacon Watch", make_table(rules="battle-game")
    assert "Shoot 4+ → 3+" in page_texts(folder / "Report 3001.pdf")[0]
    (sheet,) = page_texts(folder / "Berethor.pdf")
    assert [fact for fact in ("Fight 4", "Shoot 5+", "Wounds 2 now 1") if fact not in sheet] == []
    for again in ([], ["--update"]):
        assert main(["import", str(table.path), str(folder / "Berethor.pdf"), *again]) == 0
    table.session.refresh()
    assert (table["Berethor"]["profile"]["fight"], table["Berethor"]["current"]["wounds"]) == (4, 1)


def test_might_cannot_reach_back_past_a_training_period(seat):
    table = seat()
    for order in ("begin-training", "end-training"):
        table.do("attempt-task", "Ranger", roll=1)
        table.do(order)
        table.refuse("wrong-time", "spend-might", "Ranger")


def test_a_certain_roll_takes_no_boost(seat):
    table = seat(fate=0)
    table.do("begin-training")
    table.refuse("not-allowed", "train", "Ranger", stat="fate", boost=True)


@pytest.mark.parametrize(
    ("order", "fields"),
    [
        ("begin-encounter", {}),
        ("attempt-task", {"hero": "Ranger", "roll": 2}),
        ("lose-points", {"hero": "Ranger", "stat": "might"}),
        ("edit-hero", {"hero": "Ranger", "current": {"might": 1}}),
    ],
)
def test_a_lost_point_is_rolled_for_once_an_encounter(seat, order, fields):
    table = seat()
    table.do("lose-points", "Ranger", stat="wounds")
    table.do("recover", "Ranger", stat="wounds", rolls=[3])
    table.refuse("already-done", "recover", "Ranger", stat="wounds", rolls=[4])
    table.do(order, **fields)
    assert "recovered 1 of 1" in table.do("recover", "Ranger", stat="wounds", rolls=[4])


def test_recovering_everything_skips_what_has_had_its_roll_unless_overruled(seat):
    table = seat(dice=[6, 6])
    for stat in ("wounds", "might"):
        table.do("lose-points", "Ranger", stat=stat)
    table.do("recover", "Ranger", stat="wounds", rolls=[1])
    table.do("recover")
    assert [table["Ranger"]["current"][stat] for stat in ("wounds", "might")] == [1, 3]
    table.do("recover", overrule="A healer")
    assert table["Ranger"]["current"]["wounds"] == 2


def test_might_is_not_spent_on_a_task_that_is_passed(seat):
    table = seat()
    table.do("attempt-task", "Ranger", difficulty=3, roll=3)
    table.refuse("already-done", "spend-might", "Ranger")


def test_a_reverted_loss_is_told_as_a_loss(seat, run):
    table = seat()
    table.do("lose-points", "Ranger", stat="wounds")
    assert "Wounds lost 1 → 0" in run("revert", table.path, 2)


def test_the_year_ends_between_training_periods(seat):
    table = seat()
    table.do("begin-training")
    table.refuse("pending", "end-year")
    table.do("end-training")
    table.do("end-year")
    table.do("end-year", years=3)
    assert table.session.game.company.year == 2969
    table.session.undo()
    assert table.session.game.company.year == 2966
