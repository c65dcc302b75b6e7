"""A player's copy, and the orders that come back from it."""

import json
import random
import shutil

import pytest

from tests.paper import page_texts
from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.incoming_orders import OrdersPlan
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.exchange.sample import YEARS_END, create_sample, play_sample
from tor_desktop.rules.action import Authority
from tor_desktop.rules.phases.actions import EndPhase
from tor_desktop.rules.refusal import Refusal


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(skill_points=40, holdings=[{"name": "Smithy", "rating": 6}]), barding(skill_points=40))
    table.do("edit-hero", "Náin", loremaster_notes="He is the spy")
    table.do("edit-hero", "Náin", loremaster_notes="He is the traitor")
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def send(table, tmp_path):
    """Makes choices in Náin's copy, and gives the orders file."""
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")

    def send(*orders):
        with Session(tmp_path / "copy.tor", LoadedDice(9)) as copy:
            for order in orders:
                copy.commit([read_order(copy.edition.id, order)])
            (tmp_path / "sent.toml").write_bytes(players_orders(copy).data)
        return tmp_path / "sent.toml"

    return send


SCAN = {"do": "raise-skill", "hero": "Náin", "skill": "Scan"}
CRAFT = SCAN | {"skill": "Craft"}


def test_no_trace_of_the_loremasters_notes_is_in_the_copy(send, tmp_path):
    data = (tmp_path / "copy.tor").read_bytes()
    assert [word for word in ("spy", "traitor", "Idunn", "Náin") if word.encode() in data] == ["Náin"]


def test_orders_are_applied_once_however_often_they_are_sent(table, send, run):
    run("apply", table.path, send(SCAN))
    assert "applied already" in run("apply", table.path, send(), status=1)
    run("apply", table.path, send(CRAFT))
    table.session.refresh()
    assert (table["Náin"]["skills"]["Scan"], table["Náin"]["skills"]["Craft"]) == (4, 3)


def test_orders_that_were_undone_can_be_applied_again(table, send, run):
    run("apply", table.path, send(SCAN))
    run("undo", table.path)
    assert "raised Scan to 4" in run("apply", table.path, send())


@pytest.mark.parametrize(
    ("order", "mark"),
    [
        ({"do": "award", "hero": "Náin", "treasure": 50}, "not a player's own choice"),
        (SCAN | {"overrule": "I said so"}, "overrules the rules"),
        ({"do": "holding-upkeep", "holding": "Smithy", "roll": "gandalf"}, "roll typed in"),
        ({"do": "holding-upkeep", "holding": "Smithy"}, "dice rolled on the player's side"),
    ],
)
def test_nothing_slips_in_unmarked(table, send, run, order, mark):
    before = table.path.read_bytes()
    assert mark in run("apply", table.path, send(CRAFT, order), status=1)
    assert table.path.read_bytes() == before


def test_the_players_own_roll_is_the_one_that_stands(table, send, run):
    sent = send({"do": "holding-upkeep", "holding": "Smithy"})
    assert "+3 Treasure" in run("apply", table.path, sent, "--accept")


def test_an_order_for_another_hero_is_marked(table, send, run):
    sent = send(SCAN)
    head, _, rest = sent.read_text(encoding="utf-8").partition("actions")
    sent.write_text(f"{head}actions{rest.replace('Náin', 'Idunn')}", encoding="utf-8")
    assert "reaches beyond Náin" in run("apply", table.path, sent, status=1)


def test_orders_for_another_campaign_are_refused(make_table, send, run):
    assert "another campaign" in run("apply", make_table(dwarf()).path, send(SCAN), status=1)


def test_any_damage_to_orders_gives_a_refusal_or_a_preview(table, send):
    text = send(SCAN, {"do": "holding-upkeep", "holding": "Smithy"}).read_text(encoding="utf-8")
    chance, outcomes = random.Random(6), set()
    scraps = ["", '"', "[", "]", "{", "=", "\n", "0", "-", "9" * 30, "é", ".", ",", "true", "\x00", "1979-05-27", "nan"]
    for _ in range(1500):
        place = chance.randrange(len(text))
        damaged = text[:place] + chance.choice(scraps) + text[place + chance.randrange(8) :]
        try:
            OrdersPlan(table.session, read_orders(damaged, "orders", "second-edition")).review()
            outcomes.add("shown")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"refused", "shown"}


def test_orders_from_an_unknown_hero_are_refused(table, send, run):
    sent = send(SCAN)
    text = sent.read_text(encoding="utf-8").replace("Náin", "Nobody", 1)
    sent.write_text(text.replace(table.session.game.hero("Náin").id, "another id"), encoding="utf-8")
    assert "Nobody" in run("apply", table.path, sent, "--dry-run", status=1)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_rule_set_has_a_players_copy(tmp_path, rules):
    with Session(create_sample(tmp_path, rules)) as session:
        hero = session.game.heroes[0]
        write_players_copy(session, hero, tmp_path / "copy.tor")
    with Session(tmp_path / "copy.tor") as copy:
        assert [each.name for each in copy.game.heroes] == [hero.name]


def test_adversaries_and_others_reminders_stay_with_the_loremaster(make_table, run, tmp_path):
    table = make_table(dwarf(), barding())
    run("rules", table.path, "--set", "adversaries.ditch-goblin.note", "A turncoat")
    table.do("add-reminder", "Idunn", name="Secretly cursed", until="next-phase")
    table.do("begin-phase")
    run("copy", table.path, "--hero", "Náin", "-o", tmp_path / "copy.tor")
    run("pdf", table.path, "--parts", "rules", "-o", tmp_path / "rules.pdf")
    seen = (tmp_path / "copy.tor").read_bytes() + " ".join(page_texts(tmp_path / "rules.pdf")).encode()
    assert (b"turncoat" in seen, b"cursed" in seen) == (False, False)


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_players_report_tells_of_no_other_hero(run, tmp_path, rules):
    with Session(create_sample(tmp_path, rules)) as session:
        play_sample(session, YEARS_END)
        game = session.game
    own, *others = game.heroes
    run("pdf", session.path, "--parts", "report", "--each", "-o", tmp_path / "each")
    run("pdf", session.path, "--parts", "report", "--hero", own.name, "-o", tmp_path / "one.pdf")
    posted = run("export", session.path, "--as", "bbcode", "--report", "--hero", own.name)
    theirs, alone, whole = (
        " ".join(page_texts(tmp_path / f"{name}.pdf"))
        for name in (f"each/{own.player or own.name}", "one", f"each/{game.company.name}")
    )
    secrets = [each.name for each in (*others, *(it for it in game.state.holdings.values() if it.hero != own.id))]
    assert [name for name in secrets if name not in whole] == []
    partners = {game.hero(key).name for it in game.state.holdings.values() if own.id in it.shares for key in it.shares}
    secrets = [name for name in secrets if name not in partners]
    for text in (theirs, alone, posted):
        assert [name for name in (own.name, *secrets) if name in text] == [own.name]


def test_a_players_report_has_nobody_elses_reminder(make_table, run, tmp_path):
    table = make_table(dwarf(), barding())
    table.do("add-reminder", "Idunn", name="Secretly cursed", until="next-phase")
    table.do("begin-phase")
    run("pdf", table.path, "--parts", "report", "--each", "-o", tmp_path)
    assert ["cursed" in page_texts(tmp_path / f"{name}.pdf")[0] for name in ("Náin", "Test Company")] == [False, True]


def test_an_adversary_never_travels_with_a_hero_whose_things_share_its_id(make_table, run):
    table = make_table(dwarf())
    table.do("add-rule", table="adversaries", name="Helm", figures={"note": "A turncoat"})
    assert "turncoat" not in run("export", table.path, "--as", "json", "--hero", "Náin")


AWE = SCAN | {"skill": "Awe"}
SONG = SCAN | {"skill": "Song"}


def skills_and_points(table):
    table.session.refresh()
    skills = table["Náin"]["skills"]
    return skills["Awe"], skills["Song"], table["Náin"]["skill_points"]


@pytest.mark.parametrize("way", ["undo", "revert"])
def test_an_order_that_the_player_takes_back_is_taken_back_here(table, send, run, tmp_path, way):
    first = shutil.copyfile(send(AWE), tmp_path / "first.toml")
    run("apply", table.path, first)
    step = run("log", tmp_path / "copy.tor", "--steps", "--find", "raised Awe").split()[0]
    run(way, tmp_path / "copy.tor", *([step] if way == "revert" else []))
    assert "Withdrawn by the player: “Náin raised Awe to 1" in run("apply", table.path, send(SONG), "--dry-run")
    run("apply", table.path, send())
    # Yule brought 5 skill points, and a first rank costs 4.
    assert skills_and_points(table) == (0, 1, 40 + 5 - 4)
    for sent in (first, send()):
        assert "applied already" in run("apply", table.path, sent, status=1)
    run("undo", table.path)
    assert skills_and_points(table) == (1, 0, 41)


def test_a_player_withdraws_everything_and_then_orders_it_again(table, send, run, tmp_path):
    run("apply", table.path, send(AWE))
    run("undo", tmp_path / "copy.tor")
    run("apply", table.path, send())
    assert skills_and_points(table) == (0, 0, 45)
    run("redo", tmp_path / "copy.tor")
    run("apply", table.path, send())
    assert skills_and_points(table) == (1, 0, 41)


@pytest.mark.parametrize("first", ["the Loremaster", "the player"])
def test_what_both_take_back_is_refunded_once(table, send, run, tmp_path, first):
    run("apply", table.path, send(SONG, AWE))
    table.session.refresh()
    step = table.session.to_undo.id
    run("undo", tmp_path / "copy.tor")
    if first == "the player":
        run("apply", table.path, send())
    run("revert", table.path, step)
    assert "applied already" in run("apply", table.path, send(), status=1)
    assert skills_and_points(table) == (0, 0, 45)


def test_a_withdrawal_does_not_quote_what_is_made_secret_afterwards(table, send, run, tmp_path):
    run("apply", table.path, send({"do": "add-reminder", "hero": "Náin", "name": "The ferryman lies"}), "--accept")
    run("undo", tmp_path / "copy.tor")
    assert "ferryman" in run("apply", table.path, send(), "--accept")
    table.do("add-reminder", name="The ferryman lies", secret=True)
    assert "ferryman" not in run("export", table.path, "--as", "csv", "--chronicle")


def test_a_withdrawn_roll_is_marked(table, send, run, tmp_path):
    run("apply", table.path, send({"do": "holding-upkeep", "holding": "Smithy"}), "--accept")
    run("undo", tmp_path / "copy.tor")
    assert "takes back a roll" in run("apply", table.path, send(), status=1)


def test_a_withdrawal_that_a_later_step_stands_on_is_marked_and_refunds_nothing(table, send, run, tmp_path):
    run("apply", table.path, send(AWE))
    table.do("edit-hero", "Náin", skills={"Awe": 3})
    run("undo", tmp_path / "copy.tor")
    assert "cannot be taken back" in run("apply", table.path, send(SONG), status=1)
    run("apply", table.path, send(), "--accept")
    assert skills_and_points(table) == (3, 1, 45 - 4 - 4)


def test_orders_from_a_phase_long_gone_are_marked_with_all_that_differs(table, send, run):
    sent = send(AWE)
    table.do("holding-upkeep", holding="Smithy", roll=3)
    table.do("edit-hero", "Náin", skills={"Awe": 3})
    table.next_phase()
    refusal = run("apply", table.path, sent, status=1)
    assert "chosen in another phase, of 2965" in refusal
    assert "gives Awe 4, where the player chose Awe 1" in refusal
    assert "costs 20 skill points, where the player paid 4 skill points" in refusal


def test_orders_that_have_lost_their_heading_are_marked(table, send, run):
    sent = send(AWE)
    sent.write_text("[[actions]]" + sent.read_text(encoding="utf-8").partition("[[actions]]")[2], encoding="utf-8")
    assert "does not say whose" in run("apply", table.path, sent, status=1)


def test_a_player_who_renames_their_hero_can_send_again(table, send, run):
    run("apply", table.path, send({"do": "edit-hero", "hero": "Náin", "name": "Thrór"}), "--accept")
    assert "Thrór raised Awe" in run("apply", table.path, send(AWE | {"hero": "Thrór"}))


@pytest.mark.parametrize("order", ["end-phase", "skip-years", "roll-holdings", "set-rules", "begin-fight"])
def test_a_copy_refuses_what_runs_the_campaign(send, order):
    with pytest.raises(Refusal, match="the Loremaster's to do"):
        send({"do": order})


def test_what_an_old_copy_did_in_the_loremasters_place_is_left_out_and_named(table, send, run, tmp_path, monkeypatch):
    with monkeypatch.context() as old_version:
        old_version.setattr(EndPhase, "usual_authority", Authority.SHEET)
        send(AWE, {"do": "end-phase", "overrule": "Why not"})
    assert "Yule ended" in run("orders", tmp_path / "copy.tor", "-o", tmp_path / "sent.toml").partition("[Not sent")[0]
    assert run("apply", table.path, tmp_path / "sent.toml") == "Náin raised Awe to 1 for 4 skill points.\n"


def notes(text):
    return {"do": "edit-hero", "hero": "Náin", "notes": text * 40}


def test_a_players_notes_are_their_own_choice_and_they_are_told_that_they_go(table, send, run, tmp_path):
    send(notes("Rain. "), AWE, notes("Snow. "))
    assert "Your notes" in run("orders", tmp_path / "copy.tor", "-o", tmp_path / "sent.toml")
    run("apply", table.path, tmp_path / "sent.toml")
    run("apply", table.path, send(notes("Sun. ")))
    table.session.refresh()
    assert table["Náin"]["notes"] == "Sun. " * 40


def test_notes_that_would_replace_newer_ones_are_marked(table, send, run):
    table.do("edit-hero", "Náin", notes="Written at the table")
    assert "replaces notes that have been changed here" in run("apply", table.path, send(notes("Rain. ")), status=1)


@pytest.mark.parametrize(
    ("rules", "heroes"), [("second-edition", (dwarf, hobbit, barding)), ("first-edition", (gismund, ecgalf))]
)
def test_a_copy_has_the_companys_fellowship(make_table, run, tmp_path, rules, heroes):
    table = make_table(*(hero() for hero in heroes), rules=rules)
    table.do("spend-fellowship")
    run("copy", table.path, "--hero", table.state["heroes"][0]["name"], "-o", tmp_path / "copy.tor")
    seen = json.loads(run("show", tmp_path / "copy.tor", "--json"))
    assert (seen["fellowship"], seen["fellowship_rating"]) == (len(heroes) - 1, len(heroes))


@pytest.mark.parametrize("sits_out", [False, True])
def test_a_companions_calling_makes_an_undertaking_free_in_a_copy(make_table, run, orders, tmp_path, sits_out):
    table = make_table(dwarf(), barding())
    table.do("begin-phase")
    table.do("undertake", name="Gather Rumours")
    table.do("sit-out", "Idunn", out=sits_out)
    run("copy", table.path, "--hero", "Náin", "-o", tmp_path / "copy.tor")
    order = orders('{ do = "undertake", hero = "Náin", name = "Strengthen Fellowship" }')
    said = run("apply", tmp_path / "copy.tor", order, status=int(sits_out))
    assert ("free only with a Captain" if sits_out else "for free") in said


def test_an_order_for_everyone_in_a_copy_is_for_its_hero_alone(table, send, run):
    table.do("lose-endurance", "Idunn", amount=5)
    run("apply", table.path, send({"do": "gain-fatigue", "amount": 2}), "--accept")
    table.session.refresh()
    assert (table["Náin"]["fatigue"], table["Idunn"]["fatigue"]) == (2, 0)


def test_orders_find_a_hero_whom_the_loremaster_has_renamed(table, send, run):
    table.do("edit-hero", "Náin", name="Náin the Bold")
    assert "Náin the Bold" in run("apply", table.path, send(SCAN))


def test_single_orders_can_be_left_out(table, send, run):
    assert "has 2 orders" in run("apply", table.path, send(SCAN, CRAFT), "--skip", 3, status=1)
    run("apply", table.path, send(), "--skip", 1)
    table.session.refresh()
    assert (table["Náin"]["skills"]["Scan"], table["Náin"]["skills"]["Craft"]) == (3, 3)


def test_notes_are_shown_before_they_are_accepted_and_withdrawn_if_undone(table, send, run, tmp_path):
    sent = send({"do": "edit-hero", "hero": "Náin", "notes": "I owe Idunn a song"})
    assert "I owe Idunn a song" in run("apply", table.path, sent, "--dry-run")
    run("apply", table.path, sent)
    run("undo", tmp_path / "copy.tor")
    run("apply", table.path, send(), "--accept")
    table.session.refresh()
    assert table["Náin"]["notes"] == ""


def test_a_copy_names_its_heros_focus(table, run, tmp_path):
    table.do("set-focus", "Náin", focus=["Idunn"])
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")
    assert "Fellowship focus: Idunn" in run("show", tmp_path / "copy.tor", "--hero", "Náin")


def test_two_sleeping_qualities_can_be_woken_by_post(table, run, tmp_path):
    famous = {"type": "Sword", "name": "Dawn", "rewards": ["Grievous"], "dormant": ["Keen", "Superior Fell (Elven)"]}
    table.do("set-gear", "Náin", **famous)
    table.do("award", "Náin", adventure_points=20)
    table.do("set-gear", "Náin", replaces="Great axe", type="Great axe", rewards=["Grievous"])
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")
    with Session(tmp_path / "copy.tor") as copy:
        for order in (
            {"do": "raise-valour", "item": "Dawn"},
            {"do": "undertake", "name": "Visit the Treasury", "gives_up": "Great axe", "wakes": "Dawn"},
        ):
            copy.commit([read_order(copy.edition.id, order | {"hero": "Náin"})])
        (tmp_path / "sent.toml").write_bytes(players_orders(copy).data)
    run("apply", table.path, tmp_path / "sent.toml", "--accept")
    table.session.refresh()
    assert table.thing("Náin", "gear", "Dawn")["rewards"] == ["Grievous", "Keen", "Superior Fell (Elven)"]


def test_what_a_copy_of_format_1_has_undone_is_pointed_out(old_file, run, tmp_path):
    campaign = old_file("by-post.tor")
    copy = old_file("players-copy.tor")
    with Session(copy) as session:
        while session.to_undo:
            session.undo()
    run("orders", copy, "-o", tmp_path / "sent.toml")
    assert "An earlier order is not in this file" in run("apply", campaign, tmp_path / "sent.toml", status=1)
