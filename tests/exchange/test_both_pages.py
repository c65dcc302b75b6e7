"""A purchase that is on both a sheet and a worksheet counts once, whichever comes back first."""

from itertools import product

import pytest

from tests.paper import fill_in, tick
from tests.table import dwarf, gismund
from tor_desktop.exchange.pdf_forms import returned_pages
from tor_desktop.exchange.returned_sheet import ReturnedSheets
from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet

EITHER_ORDER = pytest.mark.parametrize("sheet_comes_first", [True, False])


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(treasure=80, skill_points=16, adventure_points=20, scars=2))
    # Yule brings 5 more skill points, for Wits.
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def take_both(take):
    def take_both(table, sheet, worksheet, sheet_comes_first):
        """The Loremaster agrees to what is proposed."""
        steps = [(sheet, "--update", "--accept"), (worksheet, "--accept")]
        for step in steps if sheet_comes_first else reversed(steps):
            take(table, *step)

    return take_both


# A pack-pony costs 6.
@EITHER_ORDER
@pytest.mark.parametrize(
    ("typed", "award", "left"), [(74, 0, 74), (70, 0, 70), (74, 10, 84), (70, 10, 80), (90, 0, 84)]
)
def test_a_pony_is_paid_for_once(table, pages, take, take_both, sheet_comes_first, typed, award, left):
    sheet, worksheet = pages(table, {"treasure": typed}, {"Pack-pony": True})
    if award:
        table.do("award", treasure=award)
    take_both(table, sheet, worksheet, sheet_comes_first)
    assert (table["Náin"]["treasure"], len(table["Náin"]["mounts"])) == (left, 1)
    assert "Nothing on the sheet" in take(table, sheet, "--update")
    assert "applied already" in take(table, worksheet, status=1)


@EITHER_ORDER
def test_what_the_sheet_spends_later_is_spent(table, pages, take, take_both, sheet_comes_first):
    sheet, worksheet = pages(table, {"treasure": 74}, {"Pack-pony": True})
    take_both(table, sheet, worksheet, sheet_comes_first)
    table.do("award", treasure=10)
    fill_in(sheet, {"treasure": 68})
    take(table, sheet, "--update")
    assert table["Náin"]["treasure"] == 78


# Of 21 skill points, a first rank costs 4 and a third 12.
@EITHER_ORDER
@pytest.mark.parametrize(
    ("typed", "ticked", "left"),
    [
        ({"skills/craft_3": True, "skill_points": 9}, ["Craft 3"], 9),
        ({"skills/craft_3": True}, ["Craft 3"], 9),
        ({"skill_points": 9}, ["Craft 3"], 9),
        ({"skills/craft_3": True, "skill_points": 9}, ["Craft 3", "Awe 1"], 5),
        ({"skill_points": 9}, ["Craft 3", "Awe 1"], 5),
        ({"skill_points": 5}, ["Craft 3", "Awe 1"], 5),
        ({"skills/craft_3": True, "skills/awe_1": True, "skill_points": 5}, ["Craft 3", "Awe 1"], 5),
    ],
)
def test_a_rank_is_gained_and_paid_for_once(table, pages, take_both, sheet_comes_first, typed, ticked, left):
    take_both(table, *pages(table, typed, dict.fromkeys(ticked, True)), sheet_comes_first)
    hero = table.session.game.hero("Náin")
    assert (hero.skills["craft"], hero.skills.get("awe", 0), hero.skill_points) == (3, len(ticked) - 1, left)


@EITHER_ORDER
def test_wisdom_brings_its_one_virtue(table, pages, take_both, sheet_comes_first):
    virtues = len(table["Náin"]["virtues"])
    typed = {"wisdom_2": True, "adventure_points": 12}
    take_both(table, *pages(table, typed, {"Hardiness": True, "Confidence": True}), sheet_comes_first)
    hero = table.session.game.hero("Náin")
    assert (hero.wisdom, len(hero.virtues), hero.adventure_points) == (2, virtues + 1, 12)


@EITHER_ORDER
def test_a_scar_is_healed_once(table, pages, take_both, sheet_comes_first):
    take_both(table, *pages(table, {"scars": 1, "adventure_points": 15}, {"Heal Scars": True}), sheet_comes_first)
    assert table.of("Náin", "scars", "adventure_points") == (1, 15)


@EITHER_ORDER
def test_a_first_edition_rank_is_paid_for_once(make_table, pages, take_both, sheet_comes_first):
    table = make_table(gismund(advancement_points=40), rules="first-edition")
    table.do("begin-phase")
    table.do("raise-skill", "Gismund", skill="Awe")
    left = table["Gismund"]["advancement_points"]
    table.session.undo()
    take_both(
        table, *pages(table, {"skills/awe_2": True, "advancement_points": left}, {"Awe 2": True}), sheet_comes_first
    )
    assert (table["Gismund"]["skills"]["Awe"], table["Gismund"]["advancement_points"]) == (2, left)


def test_a_sheet_that_has_spent_everything_does_not_bar_the_purchase(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 0}, {"Pack-pony": True})
    take(table, sheet, "--update")
    before = table.state
    take(table, worksheet, "--accept")
    assert (table["Náin"]["treasure"], len(table["Náin"]["mounts"])) == (0, 1)
    table.session.undo()
    assert table.state == before


def test_the_loremaster_can_say_that_they_are_two_purchases(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 70}, {"Pack-pony": True})
    take(table, sheet, "--update")
    assert "2. [leave this out if the player spent that on something else] Not paid twice: 6" in take(
        table, worksheet, status=1
    )
    take(table, worksheet, "--skip", 2)
    assert table["Náin"]["treasure"] == 64
    table.session.undo()
    table.session.undo()
    take(table, worksheet)
    take(table, sheet, "--update", "--add", 1)
    assert table["Náin"]["treasure"] == 64


def test_a_fall_that_cannot_be_the_price_is_another_purchase(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 76}, {"Pack-pony": True})
    take(table, sheet, "--update")
    assert "Charged on top" in take(table, worksheet, status=1)
    take(table, worksheet, "--accept")
    assert table["Náin"]["treasure"] == 70


def test_the_points_for_one_rank_on_the_sheet_do_not_pay_for_another(table, pages, take):
    sheet, worksheet = pages(table, {"skills/craft_3": True, "skill_points": 9}, {"Awe 1": True})
    take(table, sheet, "--update")
    take(table, worksheet, "--accept")
    assert table["Náin"]["skill_points"] == 5


def test_a_worksheet_that_is_printed_after_the_sheet_came_pays_in_full(table, fillable, take):
    fill_in(sheet := fillable(table), {"treasure": 74})
    take(table, sheet, "--update")
    tick(worksheet := fillable(table, "worksheets"), {"Pack-pony": True})
    take(table, worksheet)
    assert table["Náin"]["treasure"] == 68


@pytest.mark.parametrize(
    ("rules", "hero", "typed", "ticked"),
    [
        ("second-edition", dwarf(adventure_points=20), {"wisdom_2": True, "adventure_points": 12}, ["Hardiness"]),
        ("first-edition", gismund(experience=20, wisdom=2), {"wisdom_3": True, "experience": 12}, ["Resilience"]),
    ],
)
def test_the_hero_is_the_same_in_either_order(make_table, pages, take_both, rules, hero, typed, ticked):
    table = make_table(hero, rules=rules)
    table.do("begin-phase")
    sheet, worksheet = pages(table, typed, dict.fromkeys(ticked, True))
    outcomes = []
    for sheet_comes_first in (True, False):
        take_both(table, sheet, worksheet, sheet_comes_first)
        outcomes.append(table[hero["name"]])
        table.session.undo()
        table.session.undo()
    assert outcomes[0] == outcomes[1] != table[hero["name"]]


class Arrivals:
    """Both pages with these fields typed in, and no PDF saved for each. Whatever is taken is undone again."""

    def __init__(self, table, blanks, typed, ticked):
        sheet, worksheet = blanks
        keys = {offer.label: key for key, offer in worksheet.slip.offers.items()}
        self.table = table
        self.sheet = sheet._replace(typed={**sheet.typed, **typed})
        worksheet = worksheet._replace(typed={keys[label]: "1" for label in ticked})
        self.worksheet = ReturnedWorksheet(table.session, worksheet, "phase.pdf")

    def sheets(self):
        return ReturnedSheets(self.table.session, [self.sheet])

    def outcome(self, actions):
        hero = self.table.session.outcome(actions).hero("Náin")
        ranks = (hero.skills.get(each, 0) for each in ("awe", "athletics", "song"))
        return hero.skill_points, hero.treasure, len(hero.mounts), *ranks

    def sheet_first(self):
        """What is proposed, and then what else the Loremaster can have."""
        sheets = self.sheets()
        self.table.session.commit(sheets.actions(), sheets.delivery)
        _, reviewed = self.worksheet.plan()
        asked = [each.number for each in reviewed if each.about and each.marks]
        outcomes = [self.outcome(self.worksheet.plan(skip)[0].actions) for skip in ([], *([each] for each in asked))]
        self.table.session.undo()
        return outcomes[0], set(outcomes[1:])

    def worksheet_first(self):
        plan, _ = self.worksheet.plan()
        self.table.session.commit(plan.actions, plan.delivery)
        sheets = self.sheets()
        assert not sheets.open_changes
        others = [{each.number: way} for each in sheets.changes for way in each.ways if way is not each.way]
        outcomes = [self.outcome(sheets.choosing(chosen).actions()) for chosen in ({}, *others)]
        self.table.session.undo()
        return outcomes[0], set(outcomes[1:])


@pytest.fixture
def arrivals(table, fillable):
    table.do("edit-hero", "Náin", skill_points=40, skills={"Awe": 0, "Athletics": 1, "Song": 1})
    blanks = returned_pages(fillable(table, "sheets,worksheets").read_bytes())
    blanks.sort(key=lambda page: not page.slip.printed)
    return lambda typed, ticked: Arrivals(table, blanks, typed, ticked)


# A first rank costs 4, and a second 8.
RANKS = {"Awe 1": ("skills/awe_1", 4), "Athletics 2": ("skills/athletics_2", 8), "Song 2": ("skills/song_2", 8)}


@pytest.mark.parametrize("on_the_sheet", [(), ("Song 2",), ("Athletics 2",), ("Song 2", "Athletics 2")])
@pytest.mark.parametrize("on_the_worksheet", [("Athletics 2",), ("Awe 1", "Athletics 2")])
def test_ranks_come_to_the_same_in_either_order_and_what_was_meant_can_be_had(arrivals, on_the_sheet, on_the_worksheet):
    every_rank = {*on_the_sheet, *on_the_worksheet}
    ranks = (int("Awe 1" in every_rank), 2, 1 + ("Song 2" in every_rank))
    for paid_on_the_sheet, gain, is_a_sum in product((on_the_sheet, every_rank), (0, 3, 8), (True, False)):
        spent = sum(RANKS[each][1] for each in paid_on_the_sheet)
        if gain == spent and not (gain and is_a_sum):
            # The box is as it was printed.
            continue
        typed = {RANKS[each][0]: "1" for each in on_the_sheet}
        typed["skill_points"] = f"40+{gain}-{spent}" if is_a_sum else str(40 + gain - spent)
        meant = (40 + gain - sum(RANKS[each][1] for each in every_rank), 80, 0, *ranks)
        pages = arrivals(typed, on_the_worksheet)
        (proposed, others), (proposed_too, others_too) = pages.sheet_first(), pages.worksheet_first()
        assert proposed == proposed_too, typed
        assert others, typed
        assert others <= others_too, typed
        assert meant in ({proposed} if is_a_sum or not gain else {proposed, *others}), typed


# A pack-pony costs 6.
@pytest.mark.parametrize(("gain", "spent_otherwise"), list(product((0, 5, 6, 20), (0, 4, 6))))
def test_treasure_comes_to_the_same_in_either_order_and_is_always_asked_about(arrivals, gain, spent_otherwise):
    for for_the_pony, is_a_sum in product((0, 6), (True, False)):
        spent = spent_otherwise + for_the_pony
        if gain == spent and not (gain and is_a_sum):
            continue
        typed = {"treasure": f"80+{gain}-{spent}" if is_a_sum else str(80 + gain - spent)}
        pages = arrivals(typed, ["Pack-pony"])
        proposed, others = pages.sheet_first()
        proposed_too, others_too = pages.worksheet_first()
        assert (proposed_too, others_too >= others) == (proposed, True), typed
        left = 80 + gain - spent
        assert {each[1] for each in (proposed, *others)} == {left, left - 6}, typed
        if is_a_sum:
            assert proposed[1] == (left if spent >= 6 else left - 6), typed


def test_a_purchase_that_the_sheet_leaves_no_points_for_is_asked_about(table, pages, take):
    # Of 21 points, 4 and 12 are spent, and 3 are gained.
    sheet, worksheet = pages(table, {"skills/awe_1": True, "skill_points": 8}, {"Craft 3": True})
    take(table, sheet, "--update")
    assert "2. [" not in (said := take(table, worksheet, "--accept", status=1))
    assert "3. [leave this out if the sheet's figure allows for that already]" in said
    take(table, worksheet, "--skip", 3)
    assert (table["Náin"]["skill_points"], table["Náin"]["skills"]["Craft"]) == (8, 3)


@pytest.mark.parametrize(("flags", "left"), [(["--accept"], 84), (["--add", 1], 78)])
def test_the_command_line_applies_no_guess_unasked(table, pages, take, flags, left):
    sheet, worksheet = pages(table, {"treasure": 74}, {"Pack-pony": True})
    table.do("award", treasure=10)
    take(table, worksheet)
    assert "Not chosen yet: 1 (Treasure)" in take(table, sheet, "--update", status=1)
    take(table, sheet, "--update", *flags)
    assert table["Náin"]["treasure"] == left


def test_a_rank_that_was_bought_by_hand_does_not_pay_for_another_on_the_sheet(table, fillable, take):
    fill_in(sheet := fillable(table), {"skills/awe_1": True, "skill_points": 17})
    table.do("raise-skill", "Náin", skill="Song")
    assert "choose the campaign's 17 or both changes 13" in take(table, sheet, "--update", status=1)


def test_a_purchase_behind_a_gain_can_be_paid_once(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 79}, {"Pack-pony": True})
    table.do("award", treasure=10)
    take(table, worksheet)
    take(table, sheet, "--update", "--once", 1)
    assert table["Náin"]["treasure"] == 89


@EITHER_ORDER
def test_a_sum_that_comes_to_nothing_counts_once(table, pages, take, take_both, sheet_comes_first):
    sheet, worksheet = pages(table, {"treasure": "80+6-6"}, {"Pack-pony": True})
    take_both(table, sheet, worksheet, sheet_comes_first)
    assert "Nothing on the sheet" in take(table, sheet, "--update")
    fill_in(sheet, {"treasure": "80+6-6-6"})
    take(table, sheet, "--update")
    assert table["Náin"]["treasure"] == 74


def test_a_dry_run_shows_the_sheet_as_it_will_be_after_the_worksheet(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Craft 3": True, "Pack-pony": True})
    fill_in(path, {"skills/craft_3": True, "skill_points": 9, "treasure": 70})
    before = table.path.read_bytes()
    previews = [take(table, path, "--update", "--dry-run"), take(table, path, status=1)]
    assert table.path.read_bytes() == before
    real = take(table, path, "--update", "--accept")
    for row in ("Craft: stays 3.", "Skill points: stays 9.", "Treasure: 74 → 70 ", "acquired the Pack-pony"):
        assert all(row in each for each in (*previews, real)), row


@pytest.mark.parametrize(("written", "advice"), [("hardiness", "nothing to add"), ("Tough", "only what is more")])
def test_a_virtue_that_the_worksheet_has_brought_is_not_to_be_added(table, pages, take, written, advice):
    sheet, worksheet = pages(table, {"new_virtue": written, "new_flaw": "Grasping"}, {"Hardiness": True})
    assert take(table, sheet, "--dry-run").count("If no worksheet is to bring it") == 2
    take(table, worksheet)
    said = take(table, sheet, "--dry-run")
    assert ("has gained Hardiness here" in said, advice in said) == (True, True)
    assert said.count("If no worksheet is to bring it") == 1


def test_nor_is_a_reward(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    (page,) = (each for each in returned_pages(path.read_bytes()) if each.slip.offers)
    tick(path, {next(each.label for each in page.slip.offers.values() if each.label.startswith("Keen on")): True})
    fill_in(path, {"new_reward": "Keen"})
    assert "has gained Keen here since the sheet was printed, so there is nothing" in take(table, path, "--update")


def test_what_the_sheet_spent_on_a_purchase_that_is_left_out_is_named(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 74}, {"Pack-pony": True})
    take(table, sheet, "--update")
    assert "Still spent: 6 Treasure for Pack-pony" in take(table, worksheet, "--skip", 1)
    assert (table["Náin"]["treasure"], table["Náin"]["mounts"]) == (74, [])


def test_nor_is_a_virtue_of_the_first_edition(make_table, pages, take):
    table = make_table(gismund(experience=20, wisdom=2), rules="first-edition")
    table.do("begin-phase")
    sheet, worksheet = pages(table, {"new_virtue": "Resilience", "new_reward": "Keen"}, {"Resilience": True})
    take(table, worksheet)
    said = take(table, sheet, "--update")
    assert (said.count("nothing to add"), said.count("If no worksheet is to bring it")) == (1, 1)


@EITHER_ORDER
def test_a_sheet_may_go_a_rank_further_than_the_worksheet(table, pages, take, sheet_comes_first):
    # Of 21 points, the first two ranks cost 4 and 8.
    typed = {"skills/awe_1": True, "skills/awe_2": True, "skill_points": 9}
    sheet, worksheet = pages(table, typed, {"Awe 1": True})
    steps = [(sheet, "--update"), (worksheet, "--accept")]
    for step in steps if sheet_comes_first else reversed(steps):
        take(table, *step)
    assert (table["Náin"]["skills"]["Awe"], table["Náin"]["skill_points"]) == (2, 9)


@pytest.mark.parametrize(("bought", "ticked", "left"), [(1, 2, 9), (2, 1, 17)])
def test_of_a_rank_that_is_bought_here_and_on_the_sheet_the_higher_stands(table, fillable, take, bought, ticked, left):
    pips = {f"skills/awe_{rank}": True for rank in range(1, ticked + 1)}
    fill_in(sheet := fillable(table), {**pips, "skill_points": left})
    for _ in range(bought):
        table.do("raise-skill", "Náin", skill="Awe", overrule="agreed")
    assert "(Awe)" not in take(table, sheet, "--update", "--dry-run")
    take(table, sheet, "--update", "--accept")
    assert (table["Náin"]["skills"]["Awe"], table["Náin"]["skill_points"]) == (2, 9)


@pytest.mark.parametrize(("flags", "why"), [([], "Not chosen yet: 1 (Treasure)"), (["--keep", 7], "There is no 7")])
def test_nothing_is_stored_while_a_later_page_has_a_question(table, fillable, take, flags, why):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Pack-pony": True})
    fill_in(path, {"treasure": 74})
    before = table.state
    assert why in take(table, path, "--update", *flags, status=1)
    assert table.state == before
    take(table, path, "--update", "--accept")
    assert (table["Náin"]["treasure"], len(table["Náin"]["mounts"])) == (74, 1)


def test_a_run_that_stores_one_page_and_leaves_out_the_other_is_no_refusal(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Pack-pony": True})
    fill_in(path, {"hope": "plenty"})
    assert "plenty" in take(table, path, "--update")
    assert table["Náin"]["treasure"] == 74
    assert "plenty" in take(table, path, "--update", status=1)


@EITHER_ORDER
def test_a_dry_run_says_if_the_real_run_will_ask(table, pages, take, sheet_comes_first):
    sheet, worksheet = pages(table, {"treasure": 75}, {"Pack-pony": True})
    steps = [(sheet, "--update"), (worksheet,)]
    first, second = steps if sheet_comes_first else reversed(steps)
    assert "stop to ask" not in take(table, *first, "--dry-run")
    take(table, *first)
    assert "stop to ask" in take(table, *second, "--dry-run")
    take(table, *second, status=1)
    assert "stop to ask" not in take(table, *second, "--dry-run", "--accept")


def test_each_page_of_one_file_has_a_heading(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Pack-pony": True})
    fill_in(path, {"treasure": 74})
    lines = take(table, path, "--update", "--dry-run").splitlines()
    assert [line.split()[0] for line in lines[:4]] == ["Náin's", "1.", "The", "1."]


# Hardiness raises only the maximum of a hero who is hurt. The first edition's Confidence restores Hope too.
@EITHER_ORDER
@pytest.mark.parametrize(
    ("rules", "hero", "virtue", "key", "is_restored"),
    [
        ("second-edition", dwarf(adventure_points=20), "Hardiness", "endurance", False),
        ("first-edition", gismund(experience=20, wisdom=2), "Confidence", "hope", True),
    ],
)
def test_a_figure_that_a_virtue_moves_is_the_same_in_either_order(
    make_table, pages, take, sheet_comes_first, rules, hero, virtue, key, is_restored
):
    table = make_table(hero, rules=rules)
    table.do("begin-phase")
    full = table[hero["name"]][key]
    sheet, worksheet = pages(table, {key: full - 5}, {virtue: True})
    steps = [(sheet, "--update"), (worksheet,)]
    for step in steps if sheet_comes_first else reversed(steps):
        take(table, *step)
    assert table[hero["name"]][key] == (full + 2 if is_restored else full - 5)
    assert "Nothing on the sheet" in take(table, sheet, "--update")
