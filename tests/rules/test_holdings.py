import pytest

from tests.table import LoadedDice, barding, dwarf
from tor_desktop.sheet.text import paper_text


def smith(rating=6, treasure=0, **more):
    return dwarf(treasure=treasure, holdings=[{"name": "Smithy", "rating": rating, **more}])


def smithy(table, *fields):
    return tuple(table.thing("Náin", "holdings", "Smithy")[field] for field in fields)


@pytest.fixture
def yule(make_table):
    def make(*heroes, **options):
        table = make_table(*heroes, **options)
        table.do("begin-phase", years_end=True)
        return table

    return make


@pytest.mark.parametrize(
    ("rating", "roll", "earned", "new_rating", "troubled"),
    [
        (6, 9, 3, 6, False),
        (6, 7, 1, 6, False),
        (6, 6, 0, 6, False),
        (6, 1, 0, 6, False),
        (9, 10, 1, 9, False),
        (7, "gandalf", 0, 6, False),
        (3, 12, 0, 3, False),
        (6, "eye", 0, 6, True),
        (6, 11, 0, 6, True),
    ],
)
def test_each_result_of_the_upkeep_roll(yule, rating, roll, earned, new_rating, troubled):
    table = yule(smith(rating))
    table.do("holding-upkeep", holding="smithy", roll=roll)
    assert (table["Náin"]["treasure"], *smithy(table, "rating", "troubled")) == (earned, new_rating, troubled)


def test_a_holding_that_yields_no_wealth_earns_nothing(yule):
    table = yule(smith(yields_wealth=False))
    table.do("holding-upkeep", holding="Smithy", roll=10)
    assert table["Náin"]["treasure"] == 0


def test_upkeep_is_rolled_once_and_only_at_years_end(make_table):
    table = make_table(smith())
    table.do("begin-phase")
    table.refuse("wrong-time", "holding-upkeep", holding="Smithy", roll=9)
    table.next_phase(years_end=True)
    assert "Smithy" in table.refuse("pending", "end-phase")
    assert "13" in table.refuse("bad-input", "holding-upkeep", holding="Smithy", roll=13, overrule="Lucky")
    table.do("holding-upkeep", holding="Smithy", roll=9)
    table.refuse("already-done", "holding-upkeep", holding="Smithy", roll=10)


def test_a_shortfall_takes_what_there_is_and_the_rest_goes_unpaid(yule):
    table = yule(smith(treasure=1))
    table.refuse("not-allowed", "holding-upkeep", holding="Smithy", roll=3, shortfall=3)
    assert "2 of it unpaid" in table.do("holding-upkeep", holding="Smithy", roll=2, shortfall=3)
    assert table["Náin"]["treasure"] == 0


def test_a_shortfall_can_be_named_after_the_roll_once(yule):
    table = yule(smith(treasure=5), dice=LoadedDice(1))
    assert "rolled by the program" in table.do("holding-upkeep", holding="Smithy")
    table.do("name-shortfall", holding="Smithy", amount=2)
    assert table["Náin"]["treasure"] == 3
    table.refuse("already-done", "name-shortfall", holding="Smithy", amount=2)


def test_tending_gives_two_dice_and_is_the_undertaking(yule):
    table = yule(smith())
    table.refuse("not-allowed", "holding-upkeep", holding="Smithy", roll=[3, 9])
    table.do("tend-holding", holding="Smithy")
    table.refuse("already-done", "undertake", "Náin", name="Gather Rumours")
    table.refuse("bad-input", "holding-upkeep", holding="Smithy", roll=8)
    table.do("holding-upkeep", holding="Smithy", roll=["eye", 8])
    assert (table["Náin"]["treasure"], *smithy(table, "troubled")) == (2, False)


@pytest.fixture
def after_disaster(yule):
    def make(rating=6, **next_phase):
        table = yule(smith(rating))
        table.do("holding-upkeep", holding="Smithy", roll="eye")
        table.refuse("wrong-time", "tend-holding", holding="Smithy")
        assert "troubled" in table.next_phase(**next_phase)
        assert "Smithy" in table.refuse("pending", "end-phase")
        return table

    return make


def test_tending_in_the_next_phase_mends_a_disaster(after_disaster):
    table = after_disaster()
    table.do("tend-holding", holding="Smithy")
    table.do("end-phase")
    assert smithy(table, "rating", "troubled") == (6, False)


@pytest.mark.parametrize(("outcome", "ratings"), [("worsen", [7]), ("spare", [6]), ("destroy", [])])
def test_the_loremaster_settles_an_untended_disaster(after_disaster, outcome, ratings):
    table = after_disaster()
    table.do("settle-holding", holding="Smithy", outcome=outcome)
    table.do("end-phase")
    assert [(each["rating"], each["troubled"]) for each in table["Náin"]["holdings"]] == [(n, False) for n in ratings]


def test_the_poorest_holding_cannot_worsen(after_disaster):
    after_disaster(9).refuse("not-allowed", "settle-holding", holding="Smithy", outcome="worsen")


def test_a_second_disaster_outlasts_the_settling_of_the_first(after_disaster):
    table = after_disaster(years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll="eye")
    table.do("settle-holding", holding="Smithy", outcome="spare")
    table.next_phase()
    table.refuse("pending", "end-phase")


def test_a_holding_needs_standing_at_home_and_valour_abroad(make_table):
    table = make_table(barding(valour=2), dwarf())
    assert "Valour 3" in table.refuse("not-allowed", "add-holding", "Idunn", name="Inn", rating=7, homeland=False)
    assert "Standing" in table.refuse("not-allowed", "add-holding", "Idunn", name="Mine", rating=7)
    table.do("add-holding", "Idunn", name="Cottage", rating=8, homeland=False)
    table.do("set-standing", "Idunn", level="Adored")
    table.do("add-holding", "Idunn", name="<b>Hart & Hound</b>", rating=6)
    table.refuse("not-allowed", "add-holding", "Idunn", name="Palace", rating=3)
    table.refuse("not-allowed", "pass-holding", holding="Cottage", to="Náin")
    table.do("pass-holding", holding="Cottage", to="Náin", homeland=True)
    assert [len(table[name]["holdings"]) for name in ("Idunn", "Náin")] == [1, 1]
    assert table["Idunn"]["treasure"] == 0


def test_a_holding_of_the_company_pays_its_purse(yule):
    table = yule(barding(valour=4), dwarf())
    table.do("add-holding", "Idunn", name="Inn", rating=6, homeland=False, company=True)
    table.do("holding-upkeep", holding="Inn", roll=10)
    assert (table.state["company_treasure"], table["Idunn"]["treasure"]) == (4, 0)
    table.refuse("cannot-afford", "move-treasure", to="Náin", amount=5, **{"from": "company"})
    table.do("move-treasure", to="Náin", amount=3, **{"from": "Company"})
    assert (table.state["company_treasure"], table["Náin"]["treasure"]) == (1, 3)
    table.do("set-status", "Idunn", status="dead")
    assert table.thing("Náin", "holdings", "Inn")["company"]


def test_rolling_all_holdings_tends_first_and_leaves_a_late_players(yule):
    farmer = barding(holdings=[{"name": "Farm", "rating": 8}])
    table = yule(smith(), farmer, dice=LoadedDice(2, 10))
    table.do("hold-open", "Idunn")
    table.do("roll-holdings", tend=["Smithy"])
    assert table["Náin"]["treasure"] == 4
    table.refuse("already-done", "roll-holdings")


@pytest.mark.parametrize("wrong", [{"roll": 9}, {"roll": "eye"}, {"roll": "gandalf"}, {"roll": 1, "shortfall": 2}])
def test_a_corrected_roll_replaces_the_wrong_one(yule, wrong):
    table = yule(smith(treasure=5))
    table.do("holding-upkeep", holding="Smithy", **wrong)
    table.do("holding-upkeep", holding="Smithy", roll=10, overrule="Misread")
    assert (table["Náin"]["treasure"], *smithy(table, "rating", "troubled")) == (9, 6, False)
    report = paper_text(table.session.edition.phase_report(table.session.game, table.session.chronicle.phases()[-1]))
    assert (report.count("rolled "), "overruled: Misread" in report) == (1, True)
