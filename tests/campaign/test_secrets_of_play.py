"""Rings, foes, curses and finds: what players get of them, and what the Loremaster does."""

import pytest

from tests.campaign.test_secrets import all_of
from tests.lands.company import EDITIONS, seat
from tests.pages import hero_pages
from tests.powers.second_stage import Stage
from tests.table import barding, dwarf, gismund
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.exchange.secrets_paper import secrets_paper
from tor_desktop.sheet.text import paper_text
from tor_desktop.views.play.rolls import copying_offers

RING = {"name": "Zzwinter", "effect": "Zzsnow", "resonance": "Zzthaw", "set_off_by": "failed-roll"}


def told_to_players(table, run):
    chronicle = table.session.chronicle
    steps = {entry.step for entry in chronicle.entries() if not entry.secret}
    told = [run("export", table.path, "--as", "bbcode", "--step", step) for step in steps]
    told.append(run("export", table.path, "--as", "csv", "--chronicle"))
    return " ".join((*told, repr(public_game(table.session.game).state)))


@pytest.mark.parametrize("gleams", [0, 5])
@pytest.mark.parametrize(("rules", "hero"), [("second-edition", barding), ("first-edition", gismund)])
def test_players_learn_of_a_ring_only_its_toll(make_table, run, rules, hero, gleams):
    table = make_table(hero(), rules=rules, on=["rings"])
    name = hero()["name"]
    table.do("add-ring", **RING, skills=["Travel"], gleams=gleams, toll={"shadow": 1})
    assert "secret" in run("export", table.path, "--as", "bbcode", "--step", table.session.to_undo.id, status=1)
    table.do("roll", name, skill="Travel", roll=1)
    told = told_to_players(table, run)
    assert [word for word in ("Zz", "Gleam") if word in told] == []
    assert "a failure" in told
    assert gleams < 5 or f"{name} gained 1 Shadow." in told
    assert "“Zzwinter”" in run("export", table.path, "--as", "csv", "--chronicle", "--secrets")


def test_what_is_spent_against_a_ring_is_told_without_it(make_table, run):
    table = make_table(barding(), on=["rings"])
    table.do("add-ring", **RING, gleams=3)
    table.do("remove-gleam", "Idunn", ring="Zzwinter")
    table.do("delay-ring", ring="Zzwinter")
    table.do("add-gleam", ring="Zzwinter")
    table.do("remove-ring", ring="Zzwinter")
    told = told_to_players(table, run)
    assert ("Zz" in told, "spent 1 Hope" in told, "spent Fellowship" in told) == (False, True, True)


def test_players_learn_what_a_foe_loses_and_not_what_it_has(make_table, run):
    stage = Stage(make_table, virtues=["Gleam of Wrath"]).fight(foe={"endurance": 87, "hate": 59}).attack()
    stage.do("edit-foe", None, foe="Foe", endurance=76)
    sentences = " ".join(entry.text for entry in stage.table.session.chronicle.entries() if not entry.secret)
    assert "Foe lost 4 Endurance" in sentences
    assert "Foe lost 1 Hate" in sentences
    assert [figure for figure in ("87", "83", "76", "59", "58") if figure in sentences] == []
    assert "83" in run("log", stage.table.path)


def test_the_list_of_finds_is_in_no_sentence_for_players(make_table, run):
    table = make_table(barding())
    table.do("set-find", name="Zzlamp", skills=["Scan"])
    table.do("remove-find", name="Zzlamp")
    table.do("set-find", name="Harp", skills=["Riddle"], curse="Malice")
    table.do("split-hoard", hoard="lesser", find_rolls=["g", 1], kind_rolls=[1])
    told = told_to_players(table, run)
    assert [word for word in ("Zz", "Riddle", "Malice", "Found: Harp") if word in told] == ["Found: Harp"]


@pytest.fixture
def cursed(make_table):
    table = make_table(barding(), dwarf())
    for name in ("Zzgrave", "Zzother"):
        table.do("add-rule", table="curses", name=name, like="ill-omen")
    table.do("set-curse", "Idunn", item="Sword", curse="Zzgrave")
    return table


def players_files(table, run, folder):
    folder.mkdir()
    run("copy", table.path, "--hero", "Idunn", "-o", folder / "copy.tor")
    run("pdf", table.path, "--hero", "Idunn", "--parts", "rules", "-o", folder / "rules.pdf")
    run("rules", table.path, "--export", folder / "rules.toml")
    run("export", table.path, "--as", "json", "--hero", "Idunn", "-o", folder / "hero.json")
    return [*(all_of(each).casefold() for each in folder.iterdir()), told_to_players(table, run).casefold()]


def test_a_curse_of_the_groups_own_is_kept_back_until_it_wakes(cursed, run, tmp_path):
    asleep = players_files(cursed, run, tmp_path / "asleep")
    assert [("zzgrave" in text, "zzother" in text) for text in asleep] == [(False, False)] * 5
    cursed.do("set-curse", "Idunn", item="Sword", curse="Zzgrave", awake=True)
    awake = players_files(cursed, run, tmp_path / "awake")
    assert [("zzgrave" in text, "zzother" in text) for text in awake] == [(True, False)] * 5


def test_a_sleeping_curse_takes_its_row_along_with_the_loremasters_secrets(cursed, make_table, run, tmp_path):
    home = make_table()
    run("export", cursed.path, "--as", "json", "--hero", "Idunn", "--secrets", "-o", tmp_path / "hero.json")
    run("import", home.path, tmp_path / "hero.json")
    assert "is cursed: Zzgrave" in home.do("set-curse", "Idunn", item="Sword", curse="Zzgrave", awake=True)


@pytest.fixture
def hoarder(make_table):
    table = make_table(barding())
    table.do("set-find", name="Cloak of Two", skills=["Stealth", "Riddle"], curse="Weakening", attribute="wits")
    table.do("take-find", "Idunn", find="Cloak of Two")
    table.do("set-curse", "Idunn", item="Sword", curse="Malice")
    table.do("set-find", name="Orcrist", type="Sword", qualities=["Luminescence", "Keen"], banes=["Orcs"])
    return table


def test_the_loremasters_book_tells_its_secrets_in_words(hoarder):
    hoarder.do("adjust", "Idunn", item="Sword", figure="damage", label="Notched", amount=-1, secret=True)
    lines = [" ".join(line.split()) for line in paper_text(secrets_paper(hoarder.session.game, [])).splitlines()]
    assert [line for line in lines[2:] if line] == [
        "Idunn",
        "Sword A sleeping curse, Malice",
        "Cloak of Two Blesses Stealth and Riddle · a sleeping curse, Weakening of Wits",
        "Notched Sword · Damage −1",
        "Waiting to be found",
        "Orcrist Sword · Luminescence, then Keen · bane of Orcs",
    ]


def test_only_the_loremasters_view_of_a_sheet_has_an_items_secrets(hoarder):
    def page(game):
        return repr(hero_pages(hoarder.session, game.hero("Idunn"), game))

    own = page(hoarder.session.game)
    assert "Your secret: a sleeping curse, Malice" in own
    assert "Your secret: blesses Stealth and Riddle · a sleeping curse, Weakening of Wits" in own
    assert "Your secret" not in page(public_game(hoarder.session.game))


@pytest.fixture(params=EDITIONS)
def ambushed(request, make_table):
    table = seat(make_table, request.param)
    table.do("copy-adversary", text="Zzlurker\nLevel 4, Endurance 16\nZzfang 2 (4/14)")
    table.do("begin-fight", name="Zzden", ambushed="company")
    table.do("add-foes", adversary="Zzlurker")
    return table


def all_that_players_get(table, run):
    recap = run("export", table.path, "--as", "bbcode", "--recap", 1)
    return " ".join((told_to_players(table, run), repr(copying_offers(table.session.game)), recap))


def test_foes_in_ambush_are_not_told_of_until_every_hero_has_rolled(ambushed, run):
    assert "Zz" not in all_that_players_get(ambushed, run)
    ambushed.do("place-foe", foe="Zzlurker", hero="Ada")
    for hero in ("Ada", "Bo", "Cy"):
        told = all_that_players_get(ambushed, run)
        assert [word for word in ("Zz", "are ambushed") if word in told] == []
        ambushed.do("ambush-roll", hero, roll="success")
    told = told_to_players(ambushed, run)
    assert ("Zzlurker joined the fight" in told, "“Zzden” began" in told) == (True, True)
    ambushed.session.undo()
    assert "Zz" not in all_that_players_get(ambushed, run)


def test_an_ambush_that_is_called_off_is_never_told_of(ambushed, run):
    ambushed.do("end-fight")
    assert "Zz" not in all_that_players_get(ambushed, run)
    ambushed.do("begin-fight", ambushed="company")
    ambushed.do("roll-for-all", rolls=dict.fromkeys(("Ada", "Bo", "Cy"), "success"))
    assert "Zz" not in all_that_players_get(ambushed, run)


def test_a_new_ambush_hides_no_earlier_one(ambushed, run):
    ambushed.do("roll-for-all", rolls=dict.fromkeys(("Ada", "Bo", "Cy"), "success"))
    assert "ended, broken off at its onset" in ambushed.do("end-fight")
    ambushed.do("begin-fight", ambushed="company")
    assert "Zzlurker joined the fight" in told_to_players(ambushed, run)
