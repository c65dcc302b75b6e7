from tests.table import LoadedDice, barding, dwarf

SMITHY = [{"name": "Smithy", "rating": 6}]


def test_only_years_end_ages_the_heroes_and_turns_the_year(make_table):
    table = make_table(dwarf(), barding())
    table.refuse("wrong-time", "end-phase")
    table.do("begin-phase")
    table.refuse("wrong-time", "begin-phase", years_end=True)
    table.next_phase(years_end=True, place="Bree")
    assert (table.state["year"], table["Náin"]["age"], table.state["phase"]["place"]) == (2965, 61, "Bree")
    table.do("end-phase")
    assert (table.state["year"], table["Náin"]["age"], table["Idunn"]["age"]) == (2966, 62, 25)
    assert table.state["phase"] is None


def test_a_late_player_finishes_with_the_treasure_of_that_winter(make_table):
    mounts = [{"name": "Thunder", "type": "Destrier"}]
    table = make_table(dwarf(treasure=73, holdings=SMITHY, mounts=mounts), barding())
    table.do("begin-phase", years_end=True)
    table.do("hold-open", "Náin")
    table.do("end-phase")
    table.do("award", treasure=100, skill_points=20)
    assert (table.state["year"], *table.of("Náin", "age", "treasure")) == (2966, 62, 173)
    assert "only 73" in table.refuse("cannot-afford", "raise-standard-of-living", "Náin")
    table.refuse("cannot-afford", "raise-skill", "Náin", skill="Craft")
    table.refuse("wrong-time", "raise-standard-of-living", "Idunn")
    assert "Náin" in table.refuse("pending", "begin-phase")
    table.refuse("pending", "finish-late", "Náin")
    table.do("holding-upkeep", holding="Smithy", roll=9)
    table.do("raise-standard-of-living", "Náin")
    table.do("finish-late", "Náin")
    assert table.of("Náin", "age", "treasure", "standard_of_living") == (62, 101, "Rich")
    table.refuse("wrong-time", "raise-skill", "Náin", skill="Awe")


def test_a_hero_who_joins_or_returns_in_a_phase_gets_its_effects_once(make_table):
    table = make_table(barding())
    table.do("begin-phase", years_end=True)
    table.do("add-hero", **dwarf(hope=3))
    table.do("set-status", "Náin", status="retired")
    table.do("set-status", "Náin", status="active")
    assert table.of("Náin", "hope", "skill_points") == (5, 5)


def test_the_dead_neither_block_a_phase_nor_age(make_table):
    table = make_table(dwarf(holdings=SMITHY), barding())
    table.do("begin-phase", years_end=True)
    table.do("hold-open", "Náin")
    table.do("set-status", "Náin", status="dead", reason="a troll")
    table.next_phase()
    table.do("award", treasure=5)
    assert table.of("Náin", "age", "treasure", "status") == (61, 0, "dead")


def test_one_who_sits_out_makes_no_choices(make_table):
    table = make_table(dwarf(skill_points=9))
    table.do("begin-phase")
    table.do("sit-out", "Náin")
    table.refuse("not-allowed", "raise-skill", "Náin", skill="Awe")
    table.do("sit-out", "Náin", out=False)
    table.do("raise-skill", "Náin", skill="Awe")
    assert table["Náin"]["skill_points"] == 5


def test_overruling_an_open_phase_ends_it_properly(make_table):
    table = make_table(dwarf())
    table.do("begin-phase", years_end=True)
    table.do("begin-phase", overrule="We forgot to end it")
    assert (table.state["year"], table["Náin"]["age"], table.state["phase"]["years_end"]) == (2966, 62, False)


def test_quiet_years_bring_ageing_upkeep_and_feed_but_no_points(make_table):
    mounts = [{"name": "Thunder", "type": "Destrier"}]
    table = make_table(dwarf(treasure=10, holdings=SMITHY, mounts=mounts), dice=LoadedDice(11, 12, 9))
    table.refuse("bad-input", "skip-years", years=3, rolls={"Smithy": [9]})
    table.do("skip-years", years=3)
    # Rating 5 after Gandalf, so the 9 earns 4; the Destrier eats 2 a year.
    assert (table.state["year"], *table.of("Náin", "age", "treasure", "skill_points")) == (2968, 64, 8, 0)
    assert not table.thing("Náin", "holdings", "Smithy")["troubled"]
    assert [entry.year for entry in table.session.chronicle.entries() if "rolled" in entry.text] == [2965, 2966, 2967]


def test_reminders_expire_or_count_phases(make_table):
    table = make_table(dwarf())
    table.do("add-reminder", name="Elven bread", until="next-phase")
    table.do("add-reminder", name="Safe conduct", until="next-years-end")
    table.do("add-reminder", name="Forge a gate", phases=2, hero="Náin")
    assert "Elven bread" in table.do("begin-phase")
    assert "1 of 2" in table.do("advance-reminder", name="forge a gate")
    table.refuse("already-done", "advance-reminder", name="Forge a gate")
    assert [each["name"] for each in table.state["reminders"]] == ["Safe conduct", "Forge a gate"]
    table.next_phase(years_end=True)
    table.do("advance-reminder", name="Forge a gate")
    assert table.state["reminders"] == []


def test_a_module_switched_off_shows_nowhere_and_keeps_its_data(make_table):
    table = make_table(dwarf(holdings=SMITHY, mounts=[{"name": "Bill", "type": "Pack-pony"}]))
    before = table.state
    table.do("set-rules", modules=[])
    assert table.of("Náin", "holdings", "mounts", "standing") == ([], [], {})
    table.refuse("not-allowed", "lose-mount", "Náin", mount="Bill")
    table.do("set-rules", modules=["Holdings", "mounts", "treasure-spending"])
    assert table.state == before


def test_a_late_player_owes_nothing_for_what_came_after_the_phase(make_table):
    table = make_table(dwarf(treasure=9, holdings=SMITHY), barding(valour=5))
    table.do("begin-phase", years_end=True)
    table.do("hold-open", "Náin")
    table.do("end-phase")
    table.do("add-holding", "Náin", name="Hut", rating=9)
    table.do("set-mount", "Náin", type="Destrier")
    table.refuse("pending", "pass-holding", holding="Smithy", to="Idunn")
    table.do("holding-upkeep", holding="Smithy", roll=3)
    table.do("finish-late", "Náin")
    assert table["Náin"]["treasure"] == 9


def test_a_yule_leaves_a_hero_rested(make_table):
    table = make_table(dwarf(endurance=5, fatigue=3))
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    assert table.of("Náin", "endurance", "fatigue") == (29, 0)
