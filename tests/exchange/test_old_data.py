"""Old data never passes for new."""

import itertools
import json

import pytest

from tests.other_tools import tracked
from tests.pages import hero_pages
from tests.table import barding, dwarf
from tor_desktop.campaign.orders import filled
from tor_desktop.rules.state import MOST_STAMPS
from tor_desktop.sheet.forms import forms_in


@pytest.fixture
def table(make_table):
    smithy = [{"name": "Smithy", "rating": 6}]
    return make_table(dwarf(treasure=60, holdings=smithy, mounts=[{"name": "Bill", "type": "Destrier"}]), barding())


@pytest.fixture
def send(run, tmp_path):
    """Writes Náin's hero file, under a new name each time."""
    numbers = itertools.count()

    def send(table):
        path = tmp_path / f"Náin {next(numbers)}.json"
        run("export", table.path, "--as", "json", "--hero", "Náin", "-o", path)
        return path

    return send


@pytest.fixture
def player(table, make_table, send, run):
    """A player's own campaign, with Náin in it."""
    player = make_table()
    run("import", player.path, send(table))
    return player


def test_an_old_sheet_brings_back_neither_the_dead_nor_their_treasure(table, run, tmp_path):
    run("pdf", table.path, "--hero", "Náin", "-o", sheet := tmp_path / "old.pdf")
    table.do("skip-years", years=3, rolls={"Smithy": [3, 3, 3]})
    table.do("move-treasure", **{"from": "Náin", "to": "Idunn", "amount": 50})
    table.do("set-status", "Náin", status="dead")
    before = table.path.read_bytes()
    refusal = run("import", table.path, sheet, "--update", status=1)
    assert all(words in refusal for words in ("The file is older", "Status: dead → active", "→ 60", "--accept"))
    assert "The file is older" in run("import", table.path, sheet, "--update", "--dry-run")
    assert table.path.read_bytes() == before
    run("import", table.path, sheet, "--update", "--accept")
    assert f"Treasure: {table['Náin']['treasure']} → 60" in run("log", table.path, "--find", "updated")


def test_a_file_goes_to_and_fro_for_as_long_as_one_side_changes_at_a_time(table, player, send, run):
    for sender, taker in [(player, table), (table, player)] * 2:
        sender.do("award", "Náin", treasure=1)
        assert "the file is newer" in run("import", taker.path, send(sender), status=1)
        run("import", taker.path, send(sender), "--update")
    assert json.loads(run("show", player.path, "--json"))["heroes"][0]["treasure"] == 64


def test_a_newer_file_is_newer_even_if_it_equals_an_earlier_state(table, player, send, run):
    player.do("lose-endurance", "Náin", amount=3)
    run("import", table.path, send(player), "--update")
    player.do("regain-endurance", "Náin", amount=3)
    assert "Endurance: 26 → 29" in run("import", table.path, send(player), "--update")


def test_of_two_files_from_a_player_the_earlier_is_older(table, player, send, run):
    files = [player.do("award", "Náin", treasure=1) and send(player) for _ in range(2)]
    run("import", table.path, files[1], "--update")
    assert "The file is older" in run("import", table.path, files[0], "--update", status=1)


@pytest.mark.parametrize(
    "order", [("award", {"hero": "Náin", "skill_points": 3}), ("edit-holding", {"holding": "Smithy", "rating": 5})]
)
def test_changes_on_both_sides_are_told_as_such(table, player, send, run, order):
    player.do("award", "Náin", treasure=1)
    table.do(order[0], **order[1])
    assert "both here and in the file" in run("import", table.path, send(player), "--update", status=1)


def test_a_change_that_was_undone_or_is_secret_stands_in_nobodys_way(table, player, send, run):
    player.do("award", "Náin", treasure=1)
    table.do("award", "Náin", skill_points=3)
    table.session.undo()
    table.do("edit-hero", "Náin", loremaster_notes="He is the spy")
    assert "Treasure: 60 → 61" in run("import", table.path, send(player), "--update")


def test_a_file_older_than_all_the_stamps_that_are_kept_is_still_older(table, send, run):
    old = send(table)
    table.session.commit([table.action("award", hero="Náin", treasure=1)] * (MOST_STAMPS + 1))
    assert "The file is older" in run("import", table.path, old, "--update", status=1)


def test_the_same_file_changes_nothing(table, send, run):
    table.do("begin-phase")
    table.do("lose-mount", "Náin", mount="Bill", in_battle=True)
    same, before = send(table), table.path.read_bytes()
    assert "the same" in run("import", table.path, same, status=1)
    assert run("import", table.path, same, "--update") == "Nothing needed to change.\n"
    assert table.path.read_bytes() == before


def test_an_update_does_not_start_the_half_price_of_a_fallen_mount(table, send, run):
    table.do("begin-phase")
    table.do("lose-mount", "Náin", mount="Bill", in_battle=True)
    edited = send(table)
    edited.write_bytes(edited.read_bytes().replace(b'"age": 61', b'"age": 62'))
    run("import", table.path, edited, "--update")
    assert "for 30 Treasure" in table.do("acquire-mount", "Náin", type="Destrier")


@pytest.mark.parametrize("trial", [(), ("--dry-run",)])
def test_what_another_tool_has_no_place_for_is_kept_and_what_is_dropped_is_named(make_table, run, tmp_path, trial):
    table, file = make_table(), tmp_path / "tracker.json"
    file.write_text(json.dumps(tracked(name="Náin")))
    run("import", table.path, file)
    table.do("set-artefact", "Náin", name="Grey ring", skills=["Stealth"])
    table.do("set-gear", "Náin", type="Dagger", name="Sting")
    file.write_text(json.dumps(tracked(name="Náin", treasure=77)))
    assert "No longer on the sheet: Sting (Gear)." in run("import", table.path, file, "--update", "--accept", *trial)
    table.session.refresh()
    assert "Grey ring" in [each["name"] for each in table["Náin"]["artefacts"]]


def test_a_hero_with_more_than_200_holdings_comes_back_whole(make_table, send, run):
    table, home = make_table(dwarf(holdings=[{"name": f"Farm {n}", "rating": 9} for n in range(201)])), make_table()
    run("import", home.path, send(table))
    home.session.refresh()
    assert len(home["Náin"]["holdings"]) == 201


def without_stamps(path):
    """As format 1 wrote it, or another tool."""
    content = json.loads(path.read_bytes())
    del content["hero"]["stamps"]
    path.write_text(json.dumps(content))
    return path


def test_a_file_that_cannot_show_its_age_updates_only_a_hero_who_has_not_been_played_since(table, player, send, run):
    table.do("edit-hero", "Náin", notes="A first draft")
    run("import", player.path, without_stamps(send(table)), "--update")
    player.do("move-treasure", **{"from": "Náin", "to": "company", "amount": 50})
    table.do("edit-hero", "Náin", notes="A second draft")
    refusal = run("import", player.path, without_stamps(send(table)), "--update", status=1)
    assert "cannot show that it is newer" in refusal
    assert "Treasure: 10 → 60" in refusal


def test_a_sheet_with_a_mistake_that_was_undone_is_not_newer(table, send, run):
    table.do("award", "Náin", treasure=500)
    mistaken = send(table)
    table.session.undo()
    assert "undone here" in run("import", table.path, mistaken, "--update", status=1)


def test_a_new_fellowship_focus_stands_in_nobodys_way(table, player, send, run):
    table.do("set-focus", "Náin", focus=["Idunn"])
    player.do("award", "Náin", treasure=1)
    assert "Treasure: 60 → 61" in run("import", table.path, send(player), "--update")


def test_a_holding_that_the_file_no_longer_has_is_named(table, player, send, run):
    player.do("give-up-holding", holding="Smithy")
    assert "Holding: Smithy → not in the file" in run("import", table.path, send(player), status=1)
    assert "kept here: Smithy" in run("import", table.path, send(player), "--update")


def secrets_of(table):
    table.session.refresh()
    hero = table.session.game.hero("Náin")
    cursed = [each.name for each in (*hero.gear, *hero.mounts) if any(it.secret for it in each.adjustments)]
    return cursed, {each.name: each.skills for each in hero.artefacts}


@pytest.mark.parametrize(
    ("orders", "cursed", "blessed"),
    [
        ([{"do": "remove-item", "item": "Great axe"}, {"do": "set-gear", "type": "Dagger"}], ["Bill"], None),
        (
            [
                {"do": "remove-item", "item": "Great axe"},
                {"do": "set-gear", "type": "Great axe", "name": "Biter"},
            ],
            ["Bill"],
            None,
        ),
        (
            [{"do": "set-gear", "replaces": "Great axe", "type": "Great axe", "name": "Biter"}],
            ["Biter", "Bill"],
            None,
        ),
        (
            [
                {"do": "remove-item", "item": "Clasp"},
                {"do": "set-artefact", "replaces": "Ring", "name": "Old ring", "known": False},
            ],
            ["Great axe", "Bill"],
            {"Old ring": ("riddle",)},
        ),
    ],
)
def test_a_secret_stays_with_its_own_item(table, make_table, send, run, orders, cursed, blessed):
    table.do("adjust", "Náin", item="Great axe", figure="damage", label="Cursed", amount=-1, secret=True)
    table.do("adjust", "Náin", item="Bill", figure="vigour", label="Elf-bred", amount=2, secret=True)
    table.do("set-artefact", "Náin", name="Clasp", skills=["Insight"], known=False)
    table.do("set-artefact", "Náin", name="Ring", skills=["Riddle"], known=False)
    player = make_table()
    run("import", player.path, send(table))
    for order in orders:
        player.do(order.pop("do"), "Náin", **order)
    run("import", table.path, send(player), "--update")
    assert secrets_of(table) == (cursed, blessed or {"Clasp": ("insight",), "Ring": ("riddle",)})


def test_a_new_thing_gets_no_secret_of_the_one_that_it_follows(table, make_table, send, run):
    table.do("adjust", "Náin", item="Bill", figure="vigour", label="Elf-bred", amount=2, secret=True)
    table.do("set-artefact", "Náin", name="Grey ring", skills=["Riddle"], known=False)
    player = make_table()
    run("import", player.path, send(table))
    player.do("remove-item", "Náin", item="Grey ring")
    player.do("set-artefact", "Náin", name="Pebble", known=False)
    player.do("remove-mount", "Náin", mount="Bill")
    player.do("set-mount", "Náin", name="Bill", type="Work horse")
    run("import", table.path, send(player), "--update")
    assert secrets_of(table) == ([], {"Pebble": ()})


def test_a_player_renames_a_famous_item_whose_qualities_they_have_not_been_told(table, make_table, send, run):
    table.do("set-gear", "Náin", type="Sword", name="Dawn", rewards=["Keen"], dormant=["Superior Fell (Elven)"])
    player = make_table()
    run("import", player.path, send(table))
    player.session.refresh()
    game = player.session.game
    form = next(each for each in forms_in(hero_pages(player.session, game.heroes[0])) if each.title == "Dawn")
    assert "untold" not in str([label for field in form.fields.values() for _, label in field.options])
    answers = {key: field.value for key, field in form.fields.items()} | {"name": "Dusk"}
    player.session.commit([filled(form.action, answers)])
    run("import", table.path, send(player), "--update")
    table.session.refresh()
    assert table.thing("Náin", "gear", "Dusk")["dormant"] == ["Superior Fell (Elven)"]
