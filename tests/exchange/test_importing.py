import copy
import io
import json
import random
import subprocess
import sys

import pytest

from tests.damage import ODD_VALUES, places_in
from tests.other_tools import actor, bring, built, item, roster, share_code, tracked, veteran_actor
from tests.pages import hero_pages
from tests.paper import page_texts
from tor_desktop.exchange.importing import read_heroes
from tor_desktop.rules.refusal import Refusal

VETERANS = {
    "foundry": ("second-edition", veteran_actor()),
    "tracker": ("second-edition", roster(tracked())),
    "azrapse": ("first-edition", built()),
}
ODD = [*ODD_VALUES, 21, [{}], {"value": []}, " ", "()", "Keen", "Prowess", "shield", "%uD800", "<![x</p>", "é" * 1500]


@pytest.fixture
def saved(tmp_path):
    def save(document):
        (path := tmp_path / "hero.txt").write_text(json.dumps(document), encoding="utf-8-sig")
        return path

    return save


@pytest.mark.parametrize("tool", VETERANS)
def test_an_imported_hero_prints_and_goes_through_a_years_end(make_table, run, saved, tmp_path, tool):
    rules, document = VETERANS[tool]
    table = make_table(rules=rules)
    assert "Arrives as" in run("import", table.path, saved(document), "--dry-run")
    table.session.refresh()
    assert not table.state["heroes"]
    said = run("import", table.path, saved(document))
    assert said.index("Kept in the notes") < said.index("joined the company")
    table.session.refresh()
    (hero,) = table.state["heroes"]
    run("pdf", table.path, "-o", tmp_path / "sheet.pdf")
    assert f"Endurance {hero['max_endurance']} Now {hero['endurance']}" in page_texts(tmp_path / "sheet.pdf")[0]
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    assert (table.state["year"], table[hero["name"]]["age"]) == (2966, hero["age"] and hero["age"] + 1)


def test_text_can_be_piped_in(make_table, run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(share_code(tracked()).encode())))
    assert "Mirabélla joined" in run("import", make_table().path, "-")


@pytest.mark.parametrize(
    ("culture", "blessing", "ours"),
    [
        ("elves of lorien", "", "Elves of Lórien"),
        ("DUNEDAIN", "", "Rangers of the North"),
        ("Hobbit", "", "Hobbits of the Shire"),
        ("Elf", "FOLK OF THE DUSK", "Elves of Mirkwood"),
        ("", "KINGS OF MEN, ALLEGIANCE OF THE DÚNEDAIN", "Rangers of the North"),
    ],
)
def test_a_culture_is_told_however_it_is_written(make_table, culture, blessing, ours):
    bring(table := make_table(), actor(culture=culture, blessing=blessing))
    assert table["Sólveig"]["culture"] == ours


@pytest.mark.parametrize("culture", ["", "Elf", "Dwarf", "Ludzie z Dali"])
def test_a_culture_that_cannot_be_told_is_asked_for(make_table, run, saved, culture):
    table, path = make_table(), saved(actor(culture=culture))
    assert "--culture" in run("import", table.path, path, status=1)
    assert "Did you mean Bardings" in run("import", table.path, path, "--culture", "bardlings", status=1)
    run("import", table.path, path, "--culture", "solveig=bardings")
    table.session.refresh()
    assert table.of("Sólveig", "culture", "adjustments") == ("Bardings", [])


def test_a_culture_can_be_kept_as_the_campaigns_own(make_table):
    table, before = (table := make_table()), table.state
    kin = tracked(culture="Stoors"), tracked(name="Odo", culture="STOORS", endMax=22)
    bring(table, roster(*kin), cultures={"Mirabélla": "own"})
    assert table.of("Mirabélla", "culture", "max_endurance", "max_hope", "adjustments") == ("Stoors", 21, 18, [])
    assert (table["Odo"]["max_endurance"], len(table["Odo"]["adjustments"])) == (22, 1)
    table.session.undo()
    assert table.state == before


@pytest.mark.parametrize(
    ("rules", "document", "cause"),
    [
        ("second-edition", built(), "Azrapse's builder, for the first edition, and this campaign uses the second"),
        ("first-edition", tracked(), "tracker, for the second edition"),
        ("first-edition", actor(), "Foundry VTT, for the second edition"),
        ("first-edition", actor(_stats={"systemId": "tor1e"}), "first-edition system of Foundry"),
        ("first-edition", built(version="3"), "save it again"),
        ("second-edition", actor(_stats={"systemId": "dnd5e"}), "another game"),
        ("second-edition", actor(type="adversary"), "an adversary, not a hero"),
        ("second-edition", actor(type="community"), "a company, not a hero"),
        ("second-edition", actor(*[item("trait", "Bold")] * 501), "at most 500"),
        ("second-edition", roster(), "no hero"),
        ("second-edition", roster(*[{"name": "Odo"}] * 201), "at most 200"),
        ("second-edition", tracked(profs={"Bows": 2, "Bow-s": 3}), "Mirabélla: Bows is given twice"),
        ("second-edition", tracked(weapons="Bow"), "“weapons” must be a list"),
        ("second-edition", tracked(notes="x" * 200_001), "at most 200000"),
        ("second-edition", share_code(tracked())[:301], "cut short"),
        ("second-edition", {"name": "a package"}, "not a hero of"),
        ("second-edition", "Dear Loremaster", "not a hero file"),
        ("second-edition", " ", "empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_hero_for_this_campaign_is_named(make_table, rules, document, cause):
    with pytest.raises(Refusal, match=cause):
        bring(make_table(rules=rules), document)


@pytest.mark.parametrize("tool", VETERANS)
def test_any_damage_to_another_tools_file_gives_a_refusal_or_a_sound_hero(make_table, tool):
    rules, whole = VETERANS[tool]
    chance, session, outcomes = random.Random(10), make_table(rules=rules).session, set()
    edition = session.edition
    for _ in range(300):
        document = copy.deepcopy(whole)
        for holder, key in chance.sample(list(places_in(document)), 2):
            holder[key] = chance.choice(ODD)
        game = session.game.fork()
        try:
            batch = read_heroes(json.dumps(document).encode(), session, {"": chance.choice(["Bardings", "own"])})
            for each in batch.arrivals:
                each.report(game)
                game.run(each.action)
        except Refusal:
            outcomes.add("refused")
            continue
        for each in batch.arrivals:
            # What the report promised is what arrives.
            assert game.hero(each.hero.id).endurance == each.hero.endurance
            hero_pages(session, game.hero(each.hero.id), game)
            for show in (edition.hero_paper, edition.describe_hero, edition.worksheet_paper):
                show(game, game.hero(each.hero.id))
            outcomes.add("shown")
    assert outcomes == {"refused", "shown"}


def test_the_readers_are_not_loaded_at_the_start():
    code = "import sys, tor_desktop.cli.main; print([name for name in sys.modules if name.endswith('.tracker')])"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "[]"
