"""Whatever a player gets holds only what is declared public."""

import json
import re
from contextlib import closing

import pypdfium2
import pytest
from msgspec import inspect
from msgspec.structs import replace

from tests.pages import hero_pages
from tests.paper import page_texts
from tests.shapes import records_within
from tests.table import barding, dwarf
from tor_desktop.campaign.documents import record_types
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.secrecy import declared_public, public_record
from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.print_job import PARTS
from tor_desktop.rules.record import Record
from tor_desktop.rules.state import TABLES
from tor_desktop.sheet.building import menu_of
from tor_desktop.store.changes import changes_between
from tor_desktop.views.adventurers.cards import CREATION
from tor_desktop.views.players_view import sieve_for

MARKER = "zzsecret"
HEROES = {"second-edition": "Náin", "first-edition": "Eskil", "battle-game": "Wren"}


def marked(value, shape):
    """With the marker in all of its text, and other numbers."""
    shape = next((each for each in getattr(shape, "types", ()) if not isinstance(each, inspect.NoneType)), shape)
    match shape:
        case _ if value is None:
            return None
        case inspect.StrType():
            return f"{MARKER} {value}"[: shape.max_length]
        case inspect.IntType():
            return min(value + 1, shape.le or value + 1)
        case inspect.StructType():
            return replace(
                value, **{field.name: marked(getattr(value, field.name), field.type) for field in shape.fields}
            )
        case inspect.VarTupleType():
            return tuple(marked(each, shape.item_type) for each in value)
        case inspect.DictType():
            return {key: marked(each, shape.value_type) for key, each in value.items()}
    return value


def planted(value, place, public):
    """With the marker in every field that is not declared public."""
    if isinstance(value, tuple):
        return tuple(planted(each, place, public) for each in value)
    if isinstance(value, dict):
        return {key: planted(each, place, public) for key, each in value.items()}
    if not isinstance(value, Record) or place in public.rule_data:
        return value
    fields = {}
    for field in inspect.type_info(type(value)).fields:
        inner = getattr(value, field.name)
        is_public = field.name in public.fields_at(place)
        fields[field.name] = planted(inner, f"{place}.{field.name}", public) if is_public else marked(inner, field.type)
    return replace(value, **fields)


def with_planted_fields(state):
    public = declared_public(state.company.rules)
    tables = {table: planted(getattr(state, table), table, public) for table in TABLES}
    if state.company.rules == "second-edition":
        tables["heroes"] = {key: with_hidden_qualities(hero) for key, hero in tables["heroes"].items()}
    return replace(state, **tables)


def with_hidden_qualities(hero):
    gear = tuple(replace(item, dormant=(MARKER,) * 3) if item.dormant else item for item in hero.gear)
    return replace(
        hero, gear=gear, artefacts=tuple(replace(item, skills=(MARKER,), known=False) for item in hero.artefacts)
    )


def keep_secrets(session, rules):
    """By the Loremaster's own actions, so that the chronicle and the phase speak of them too."""

    def do(name, /, **fields):
        session.commit([read_order(rules, {"do": name, **fields})])

    hero = HEROES[rules]
    do("write-journal", text=f"The {MARKER} is out", day=MARKER, hero=hero, secret=True)
    do("edit-hero", hero=hero, loremaster_notes=MARKER)
    do("edit-company", loremaster_notes=MARKER)
    if rules == "battle-game":
        return
    do("change-rules", changes={"adversaries": {"quarry-troll": {"note": MARKER}}, "holdings": {"disaster_step": 2}})
    do("add-rule", table="adversaries", name=MARKER, like="quarry-troll")
    do("set-adversary", adversary={"name": f"A {MARKER}"})
    do("adjust", hero=hero, figure="max_hope", label=MARKER, amount=-1, secret=True, overrule=MARKER)
    do("adjust", hero=hero, item="Boar spear", figure="damage", label=MARKER, amount=1, secret=True)
    do("adjust", figure="fellowship", label=MARKER, amount=1, secret=True)
    do("add-reminder", name=f"{MARKER} ends", note=MARKER, hero=hero, until="next-phase", secret=True)
    do("add-reminder", name=f"{MARKER} task", note=MARKER, phases=3, secret=True)
    if rules == "second-edition":
        do("adjust", figure="eye_awareness", label=MARKER, amount=1)
        do("raise-eye", reason=MARKER)
    do("begin-phase", years_end=True, overrule="The scenes can wait")
    do("advance-reminder", name=f"{MARKER} task")
    do("change-rules", changes={"cultures": {"bardings": {"hope": 9}}})


@pytest.fixture(params=HEROES)
def campaign(request, old_file):
    """With every scene under way, and the marker wherever a secret can be."""
    path = old_file(f"{request.param}-in-play.tor")
    with Session(path) as session:
        keep_secrets(session, request.param)
        state = session.game.state
        with session._file.transaction(writing=True):
            session._file.write_changes(changes_between(state, with_planted_fields(state)), forwards=True)
    return path, HEROES[request.param]


def all_of(path):
    """Its raw bytes, and of a PDF also the text and attachments that are packed in it."""
    found = [path.read_bytes().decode(errors="ignore")]
    if path.suffix == ".pdf":
        with closing(pypdfium2.PdfDocument(path)) as document:
            found += [
                bytes(document.get_attachment(n).get_data()).decode() for n in range(document.count_attachments())
            ]
        found += page_texts(path)
    return " ".join(found)


def pages_in(path):
    """All that the window could show of a player's copy, down to its tooltips and forms."""
    with Session(path) as session:
        game, edition = session.game, session.edition
        (hero,) = game.heroes
        pages = [
            *hero_pages(session, hero),
            *(each.build(game) for each in edition.pages(game) if not each.at_table),
        ]
        pages += [wizard(game, hero.id).page() for key, wizard in edition.wizards().items() if key != CREATION]
        sieve = sieve_for(game.company)
        return repr([*map(sieve.page, pages), sieve.menu(menu_of(edition.hero_menu(game, hero)))])


def test_no_output_for_players_has_a_marker_from_any_private_field(campaign, run, tmp_path):
    path, hero = campaign
    (out := tmp_path / "out").mkdir()
    everything = ",".join(PARTS)
    run("copy", path, "--hero", hero, "-o", out / "copy.tor")
    run("pdf", path, "--hero", hero, "--book", "--parts", everything, "-o", out / "one.pdf")
    run("pdf", path, "--each", "--book", "--parts", everything, "-o", out)
    run("pdf", path, "--parts", everything.replace("overview", "").replace("fight", ""), "-o", out / "all.pdf")
    run("pdf", path, "--players", "--fillable", "--parts", everything, "-o", out / "players.pdf")
    run("report", path, "-o", out / "report.pdf")
    run("rules", path, "--export", out / "rules.toml")
    outputs = {each.name: all_of(each) for each in out.iterdir()}
    exports = [("json", "--hero", hero), ("text", "--hero", hero), ("csv", "--chronicle"), ("csv", "--ledger")]
    for markup in ("markdown", "bbcode"):
        exports += [(markup, "--hero", hero), (markup, "--report"), (markup, "--report", "--hero", hero)]
    outputs |= {words: run("export", path, "--as", *words) for words in exports}
    outputs |= {words: run("show", path, "--as-player", *words) for words in ((), ("--json",))}
    outputs["the copy's pages"] = pages_in(out / "copy.tor")
    with Session(path) as session:
        entries = session.chronicle.entries()
        for step in {entry.step for entry in entries if not entry.secret}:
            outputs[step] = " ".join(session.chronicle.public_sentences(step))
    leaks = (MARKER, "eye awareness", "eye_awareness", "loremaster's notes")
    assert [(name, leak) for name, text in outputs.items() for leak in leaks if leak in text.casefold()] == []
    assert hero in outputs["one.pdf"]


def test_the_loremaster_still_has_the_secrets(campaign, run, tmp_path):
    path, hero = campaign
    run("pdf", path, "--book", "-o", tmp_path / "book.pdf")
    assert f"The {MARKER} is out" in all_of(tmp_path / "book.pdf")
    assert MARKER in run("log", path)
    assert MARKER in run("export", path, "--as", "csv", "--chronicle", "--secrets")
    assert MARKER in run("export", path, "--as", "json", "--hero", hero, "--secrets")


def test_a_new_field_is_private_until_it_is_declared():
    class LaterHero(EDITIONS["battle-game"].hero_type):
        grudge: str = ""

    seen = public_record("battle-game", LaterHero(id="a", number=1, name="Wren", notes="Hums", grudge=MARKER))
    assert (seen.notes, seen.grudge) == ("Hums", "")


@pytest.mark.parametrize("rules", HEROES)
def test_all_that_is_declared_public_exists(rules):
    def fields_by_place(shape, place):
        yield place, {field.name for field in shape.fields}
        for field in shape.fields:
            for record in records_within(field.type):
                yield from fields_by_place(record, f"{place}.{field.name}")

    public, edition = declared_public(rules), EDITIONS[rules]
    stored = {
        place: fields
        for table, kind in record_types(edition).items()
        for place, fields in fields_by_place(inspect.type_info(kind), table)
    }
    assert {
        place: public.fields_at(place) - fields for place, fields in stored.items() if public.fields_at(place) - fields
    } == {}
    loremasters = {"modules", "settings", "adversaries", "fell_abilities", "curses"}
    assert set(edition.tables_type.__struct_fields__) - public.rule_tables <= loremasters


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(adventure_points=20), barding())
    sleeping = ["Superior Keen (Dwarven)", "Gleam of Terror"]
    table.do("set-gear", "Náin", type="Axe", name="Kingsbane", rewards=["Fell"], dormant=sleeping)
    table.do("set-artefact", "Náin", name="Grey ring", skills=["Stealth"], known=False)
    table.do("adjust", "Náin", figure="max_hope", label="The barrow's curse", amount=-2, secret=True)
    table.do("edit-hero", "Náin", loremaster_notes="He is the spy")
    return table


def secrets_of(table):
    table.session.refresh()
    hero = table.session.game.hero("Náin")
    return hero.gear[-1].dormant, hero.artefacts[0].skills, hero.adjustments[0].label, hero.loremaster_notes


KEPT = (("superior-keen-dwarven", "gleam-of-terror"), ("stealth",), "The barrow's curse", "He is the spy")


def test_a_secret_adjustment_counts_on_the_players_sheet(table, run):
    (hero,) = json.loads(run("show", table.path, "--as-player", "--json", "--hero", "Náin"))["heroes"]
    assert (hero["max_hope"], hero["adjustments"][0]["label"]) == (2 + 8 - 2, "Unknown cause")


def test_a_hero_who_comes_back_from_a_player_keeps_the_campaigns_secrets(table, make_table, run, tmp_path):
    player, file = make_table(), tmp_path / "Náin.json"
    run("export", table.path, "--as", "json", "--hero", "Náin", "-o", file)
    run("import", player.path, file)
    player.do("edit-hero", "Náin", treasure=9)
    run("export", player.path, "--as", "json", "--hero", "Náin", "-o", file)
    file.write_text(file.read_text(encoding="utf-8").replace("Kingsbane", "Old Biter"), encoding="utf-8")
    run("import", table.path, file, "--update")
    assert secrets_of(table) == KEPT
    assert (table["Náin"]["treasure"], table["Náin"]["gear"][-1]["name"], len(table["Náin"]["adjustments"])) == (
        9,
        "Old Biter",
        1,
    )


def test_a_curse_that_the_loremaster_lifts_goes_from_the_players_own_campaign_too(table, make_table, run, tmp_path):
    player, file = make_table(), tmp_path / "Náin.json"
    for amount in (-2, 0):
        table.do("adjust", "Náin", figure="max_hope", label="The barrow's curse", amount=amount, secret=True)
        run("export", table.path, "--as", "json", "--hero", "Náin", "-o", file)
        run("import", player.path, file, "--update")
        player.session.refresh()
        assert player["Náin"]["max_hope"] == 10 + amount


def test_the_loremaster_moves_a_hero_with_their_secrets(table, make_table, run, tmp_path):
    home = make_table()
    run("export", table.path, "--as", "json", "--hero", "Náin", "--secrets", "-o", tmp_path / "Náin.json")
    run("import", home.path, tmp_path / "Náin.json")
    assert secrets_of(home) == KEPT
    home.do("edit-hero", "Náin", loremaster_notes="He has confessed")
    assert "--accept" in run("import", home.path, tmp_path / "Náin.json", "--update", status=1)


@pytest.mark.parametrize("way", ["orders", "hero file"])
def test_a_player_wakes_the_next_quality_without_knowing_it(table, run, orders, tmp_path, way):
    table.do("begin-phase")
    copy, sent = tmp_path / "copy.tor", tmp_path / "sent.txt"
    run("copy", table.path, "--hero", "Náin", "-o", copy)
    assert "Keen" not in run("apply", copy, orders('{ do = "raise-valour", hero = "Náin", item = "Kingsbane" }'))
    if way == "orders":
        run("orders", copy, "-o", sent)
        run("apply", table.path, sent)
    else:
        run("export", copy, "--as", "json", "--hero", "Náin", "-o", sent)
        run("import", table.path, sent, "--update")
    assert secrets_of(table) == (("gleam-of-terror",), *KEPT[1:])
    assert table.thing("Náin", "gear", "Kingsbane")["rewards"] == ["Fell", "Superior Keen (Dwarven)"]


def test_no_order_of_a_players_reaches_a_secret(table, run, tmp_path):
    (sent := tmp_path / "sent.toml").write_text(
        """hero = "Náin"
        actions = [
          { do = "edit-hero", hero = "Náin", age = 62, loremaster_notes = "Nothing to see" },
          { do = "edit-company", loremaster_notes = "Nothing to see" },
          {do = "set-gear", hero = "Náin", type = "Axe", name = "Kingsbane", replaces = "Kingsbane", rewards = "Fell"},
          { do = "set-artefact", hero = "Náin", name = "Grey ring", replaces = "Grey ring", known = false },
        ]""",
        encoding="utf-8",
    )
    assert "Left out" in run("apply", table.path, sent, "--accept")
    assert (secrets_of(table), table["Náin"]["age"], table.session.game.company.loremaster_notes) == (KEPT, 62, "")


def test_a_players_book_tells_of_no_other_hero(table, run, tmp_path):
    table.do("award", "Idunn", treasure=3)
    run("pdf", table.path, "--book", "--hero", "Náin", "-o", tmp_path / "book.pdf")
    assert "Idunn" not in all_of(tmp_path / "book.pdf")


def test_a_reminder_is_made_secret_and_revealed(table, run):
    table.do("add-reminder", name="The Reeve's debt")
    for secret in (True, False):
        table.do("mark-reminder", name="The Reeve's debt", secret=secret)
        assert ("Reeve" in run("show", table.path, "--as-player", "--json")) != secret


def test_a_secret_step_is_not_copied_for_the_forum(table, run):
    table.do("write-journal", text="The innkeeper lies", secret=True)
    assert "secret" in run("export", table.path, "--as", "bbcode", "--step", table.session.to_undo.id, status=1)


@pytest.mark.parametrize(
    ("public", "secret", "words"),
    [
        (
            {"do": "add-reminder", "name": "The ferryman lies"},
            {"do": "mark-reminder", "name": "The ferryman lies", "secret": True},
            "ferryman",
        ),
        (
            {"do": "adjust", "hero": "Náin", "figure": "parry", "label": "Barrow chill", "amount": -1},
            {"do": "adjust", "hero": "Náin", "figure": "parry", "label": "Barrow chill", "amount": -1, "secret": True},
            "Barrow",
        ),
        (
            {"do": "set-artefact", "hero": "Náin", "name": "Ring", "skills": ["Riddle"]},
            {
                "do": "set-artefact",
                "hero": "Náin",
                "replaces": "Ring",
                "name": "Ring",
                "skills": ["Riddle"],
                "known": False,
            },
            "Riddle",
        ),
    ],
)
def test_what_is_made_secret_afterwards_leaves_the_players_chronicle(make_table, run, public, secret, words):
    table = make_table(dwarf(), barding())
    export = ("export", table.path, "--as", "csv", "--chronicle")
    table.session.commit([read_order("second-edition", public)])
    assert words in run(*export)
    table.session.commit([read_order("second-edition", secret)])
    assert words not in run(*export)
    assert words in run(*export, "--secrets")
    table.session.undo()
    assert words in run(*export)


CHILL = {"figure": "parry", "label": "Barrow chill", "amount": -1}


def players_chronicle(run, table):
    return run("export", table.path, "--as", "csv", "--chronicle")


def revert_latest(run, table):
    table.session.refresh()
    run("revert", table.path, table.session.to_undo.id)


@pytest.mark.parametrize("way", ["reverted", "removed"])
@pytest.mark.parametrize("then", ["Náin", "another hero"])
def test_what_was_taken_away_and_comes_back_as_a_secret_leaves_the_players_chronicle(make_table, run, way, then):
    table = make_table(dwarf(), barding())
    table.do("adjust", "Náin", **CHILL)
    if way == "reverted":
        revert_latest(run, table)
    else:
        table.do("adjust", "Náin", **CHILL | {"amount": 0})
    table.do("adjust", table.session.game.heroes[then != "Náin"].name, **CHILL, secret=True)
    assert "Barrow" not in players_chronicle(run, table)
    revert_latest(run, table)
    assert "Barrow" not in players_chronicle(run, table)


def test_a_reminder_that_comes_back_as_a_secret_leaves_the_players_chronicle(make_table, run):
    table = make_table(dwarf())
    table.do("add-reminder", name="The ferryman lies")
    revert_latest(run, table)
    table.do("add-reminder", name="The ferryman lies", secret=True)
    assert "ferryman" not in players_chronicle(run, table)


def test_a_label_is_public_again_only_when_nobody_has_it_in_secret(make_table, run):
    table = make_table(dwarf(), barding())
    first, second = (hero.name for hero in table.session.game.heroes)
    for secret in (False, True):
        for hero in (first, second):
            table.do("adjust", hero, **CHILL, secret=secret)
    table.do("adjust", first, **CHILL)
    assert "Barrow" not in players_chronicle(run, table)
    table.do("adjust", second, **CHILL)
    assert "Barrow" in players_chronicle(run, table)


def test_one_secret_does_not_stand_in_the_way_of_reverting_another(make_table, run):
    table = make_table(dwarf())
    table.do("adjust", "Náin", **CHILL, secret=True)
    step = table.session.to_undo.id
    table.do("add-reminder", name="The ferryman lies", secret=True)
    assert "Reverted" in run("revert", table.path, step)


def test_a_reminder_made_secret_stays_so_everywhere_even_when_it_is_gone(make_table, run):
    table = make_table(dwarf())
    table.do("add-reminder", name="Ring", phases=3)
    table.do("add-reminder", name="Ring a bell for the mayor")
    table.do("begin-phase", years_end=True)
    table.do("advance-reminder", name="Ring")
    run("revert", table.path, table.session.to_undo.id)
    table.do("advance-reminder", name="Ring")
    table.do("mark-reminder", name="Ring")
    table.do("remove-reminder", name="Ring")
    told = run("export", table.path, "--as", "csv", "--chronicle") + run(
        "export", table.path, "--as", "bbcode", "--report"
    )
    assert re.findall(r"Ring\b.{0,7}", told) == ["Ring a bell"]


def test_an_old_journal_entry_is_made_secret_and_public_again(make_table, run):
    table = make_table(dwarf())
    assert "no journal entry" in run("secret", table.path, table.session.to_undo.id, status=1)
    table.do("write-journal", text="The steward is the thief")
    step = table.session.to_undo.id
    run("secret", table.path, step)
    assert "thief" not in run("export", table.path, "--as", "csv", "--chronicle")
    run("secret", table.path, step, "--lift")
    assert run("export", table.path, "--as", "csv", "--chronicle").count("thief") == 1
