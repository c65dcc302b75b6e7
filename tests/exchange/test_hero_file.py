import json
import random
import unicodedata

import pytest

from tests.damage import ODD_VALUES, places_in
from tests.pages import hero_pages
from tests.table import barding, dwarf
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.hero_file import hero_file, travelling
from tor_desktop.exchange.importing import read_heroes
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.refusal import Refusal


@pytest.fixture
def bring(tmp_path):
    def bring(table, data, if_here=None):
        (path := tmp_path / "hero.json").write_bytes(data)
        return table.session.commit(read_heroes(path, table.session).actions(table.session.game, if_here))

    return bring


def file_of(table, name):
    return hero_file(table.session.game, table.session.game.hero(name))


@pytest.mark.parametrize("rules", EDITIONS)
def test_export_then_import_gives_an_equal_hero(make_table, bring, tmp_path, rules):
    home = make_table(rules=rules)
    with Session(create_sample(tmp_path, rules), RandomDice(5)) as session:
        for _ in range(25 * ("create-hero" in actions_of(rules))):
            session.commit([home.action("create-hero", surprise=True)])
        game = session.game
    for hero in game.state.heroes.values():
        bring(home, hero_file(game, hero, with_secrets=True))
        assert travelling(home.session.game, home.session.game.hero(hero.id)) == travelling(game, hero)
    assert len(home.session.game.state.heroes) == len(game.state.heroes) > 0


def test_a_sheet_carries_its_hero_and_nothing_else(make_table, run, tmp_path):
    table, elsewhere = make_table(dwarf(treasure=80), barding()), make_table()
    table.do("edit-hero", "Náin", loremaster_notes="He is the spy", notes="He hums")
    table.do("set-focus", "Náin", focus=["Idunn"])
    run("pdf", table.path, "--hero", "Náin", "-o", tmp_path / "sheet.pdf")
    run("import", elsewhere.path, tmp_path / "sheet.pdf")
    elsewhere.session.refresh()
    (hero,) = elsewhere.session.game.heroes
    assert (hero.treasure, hero.notes) == (80, "He hums")
    for secret in ("spy", "Idunn", table.session.game.hero("Idunn").id):
        assert secret not in file_of(table, "Náin").decode()


def test_a_hero_who_is_here_is_updated_or_doubled_in_one_step(make_table, bring, run, tmp_path):
    table = make_table(dwarf(treasure=5, holdings=[{"name": "Smithy", "rating": 6}]))
    poorer = file_of(table, "Náin")
    table.do("edit-hero", "Náin", treasure=9, loremaster_notes="He is the spy")
    (tmp_path / "old.json").write_bytes(poorer)
    assert "Treasure: 9 → 5" in run("import", table.path, tmp_path / "old.json", status=1)
    before = table.session.game.state
    bring(table, poorer, if_here="update")
    game = table.session.game
    assert (game.hero("Náin").treasure, game.hero("Náin").loremaster_notes) == (5, "He is the spy")
    assert len(game.state.holdings) == 1
    table.session.undo()
    bring(table, poorer, if_here="keep-both")
    assert [(hero["name"], hero["treasure"]) for hero in table.state["heroes"]] == [("Náin", 9), ("Náin 2", 5)]
    table.session.undo()
    assert table.session.game.state == before


def test_a_culture_of_the_senders_own_comes_along(make_table, bring):
    sender, home = make_table(), make_table()
    sender.do("add-culture", name="Men of Dorwinion", endurance=21, hope=9, parry=11)
    sender.do("add-hero", **barding(culture="Men of Dorwinion"))
    bring(home, file_of(sender, "Idunn"))
    assert home.of("Idunn", "culture", "max_endurance") == ("Men of Dorwinion", 5 + 21)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace('"treasure"', '"Treasure"').replace('"scan"', '"SCAN"').replace('"hero"', '"Hero"'),
        lambda text: text.replace('"great-axe"', '"Great-Axe"').replace('"hardiness"', '"HARDINESS"'),
    ],
)
def test_a_file_as_people_save_it_equals_a_clean_one(make_table, bring, saved):
    sender, home = make_table(dwarf(treasure=5, virtues=["Hardiness"])), make_table()
    bring(home, saved(file_of(sender, "Náin").decode()).encode())
    assert home["Náin"] == sender["Náin"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:200], "not a hero file"),
        (lambda data: b"[" * 100_000, "nested"),
        (lambda data: data + b" " * 21_000_000, "larger"),
        (lambda data: data.replace(b'"version": 2', b'"version": 3'), "newer"),
        (lambda data: data.replace(b"second-edition", b"first-edition"), "first-edition"),
        (lambda data: data.replace(b'"treasure": 5', b'"treasure": -5'), "treasure"),
        (lambda data: b"%PDF-1.4 and no more", "PDF"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make_table, bring, spoil, cause):
    with pytest.raises(Refusal, match=cause):
        bring(make_table(), spoil(file_of(make_table(dwarf(treasure=5)), "Náin")))


@pytest.mark.parametrize("rules", EDITIONS)
def test_any_damage_gives_a_refusal_or_a_hero_who_can_be_shown(make_table, bring, tmp_path, rules):
    with Session(create_sample(tmp_path, rules)) as session:
        files = [hero_file(session.game, hero) for hero in session.game.heroes]
    chance, home, outcomes = random.Random(6), make_table(rules=rules), set()
    edition = home.session.edition
    for _ in range(400):
        document = json.loads(chance.choice(files))
        holder, key = chance.choice(list(places_in(document)))
        holder[key] = chance.choice(ODD_VALUES)
        if isinstance(holder, dict) and chance.random() < 0.3:
            holder[chance.choice([key + "x", key.upper()])] = holder.pop(key)
        try:
            bring(home, json.dumps(document).encode())
        except Refusal:
            outcomes.add("refused")
            continue
        game = home.session.game
        for hero in game.state.heroes.values():
            hero_pages(home.session, hero)
            for show in (edition.hero_paper, edition.describe_hero, edition.worksheet_paper):
                show(game, hero)
        home.session.undo()
        outcomes.add("shown")
    assert outcomes == {"refused", "shown"}


def test_an_update_is_held_to_the_rules_of_holdings_and_of_death(make_table, bring):
    table = make_table(dwarf(holdings=[{"name": "Smithy", "rating": 6}]), barding())
    table.do("set-focus", "Idunn", focus=["Náin"])
    data = file_of(table, "Náin")
    with pytest.raises(Refusal, match="rating"):
        bring(table, data.replace(b'"rating": 6', b'"rating": -50'), if_here="update")
    bring(table, data.replace(b'"active"', b'"dead"'), if_here="update")
    assert (table.session.game.hero("Náin").status, table.session.game.hero("Idunn").focus) == ("dead", ())


def test_an_update_does_not_let_an_heir_set_out_again(make_table, bring):
    table = make_table(dwarf(heir={"name": "Litr", "reserve": 20}))
    table.do("set-status", "Náin", status="retired")
    table.do("create-hero", surprise=True, heir_of="Náin")
    bring(table, file_of(table, "Náin"), "update")
    assert table.session.game.hero("Náin").heir.became == table.session.game.heroes[0].id
