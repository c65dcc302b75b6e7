"""A Loremaster and two players, each in a window of their own, with only files between them."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit

from tests.driver import drop
from tests.table import barding, dwarf, ecgalf, gismund
from tor_desktop.campaign.secrecy import public_record
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.hero_file import hero_file

# The heroes, what the last phase of a year is called, and the points that buy skills.
COMPANIES = {
    "second-edition": ((dwarf(treasure=40), barding(treasure=40)), "Yule", "Skill points"),
    "first-edition": ((gismund(treasure=40), ecgalf(treasure=40)), "Year's End", "Advancement points"),
}
LOREMASTERS = {"Award…", "Add a hero", "By post", "End the year", "Roll all holdings", "Skip quiet years…", "Gain…"}


def labels(app):
    return {each.text() for each in app.visible(QAbstractButton)}


def own_hero(player):
    return player.session.game.heroes[0]


def show_sheet(app, hero, tab="Sheet"):
    app.window.workspace.go(hero.id)
    app.click(tab)


class Post:
    def __init__(self, loremaster, pick_file, folder):
        self.loremaster, self.pick_file, self.folder = loremaster, pick_file, folder
        self.rounds = 0

    def copies(self):
        """In the order of the heroes."""
        self.rounds += 1
        folder = self.pick_file(self.folder / f"round {self.rounds}")
        self.loremaster.click("Fellowship phase")
        if "By post" in labels(self.loremaster):
            self.loremaster.click("By post")
            self.loremaster.pick("Write the players' copies…")
        else:
            self.loremaster.click("Write the players' copies…")
        assert "Wrote 2 files" in self.loremaster.status
        return [next(folder.glob(f"{hero.name}*")) for hero in self.loremaster.session.game.heroes]

    def send(self, player, *seen):
        path = self.pick_file(self.folder / f"{own_hero(player).name} {self.rounds}.toml")
        player.click("Send my orders…")
        assert [each for each in seen if each not in player.text()] == [], player.text()
        assert not path.exists()
        player.click("Save…")
        return path

    def bring_up_to_date(self, players):
        for player, copy in zip(players, self.copies(), strict=True):
            path = player.session.path
            drop(player, copy)
            player.click("Take it in")
            assert (player.dialog, player.session.path) == (None, path)

    def assert_agreed(self, players):
        game = self.loremaster.session.game
        for player in players:
            own = own_hero(player)
            assert own == public_record(game.company.rules, game.hero(own.id))
            assert player.session.game.company.year == game.company.year
            assert not player.session.has_unsent_orders


@pytest.fixture(params=COMPANIES)
def company(request, make_table, start, pick_file, tmp_path):
    heroes, years_end, points = COMPANIES[request.param]
    return Post(start(make_table(*heroes, rules=request.param).path), pick_file, tmp_path), years_end, points


def award(loremaster, points):
    for hero in loremaster.session.game.heroes:
        show_sheet(loremaster, hero)
        loremaster.click("Award…")
        loremaster.type(points, 20, enter=True)
        assert loremaster.dialog is None


def choose(player, skill):
    show_sheet(player, own_hero(player))
    player.click("Make my choices…", "Skills", f"Raise {skill}")
    player.finish_wizard()


def test_two_years_by_post_leave_all_three_files_agreeing(company, start):
    post, years_end, points = company
    loremaster = post.loremaster
    ages = [hero.age for hero in loremaster.session.game.heroes]
    players = []
    for rank, year in enumerate((2965, 2966), 1):
        award(loremaster, points)
        loremaster.click("Fellowship phase", f"Begin {years_end}…", "Begin")
        if players:
            post.bring_up_to_date(players)
        else:
            players = [start(copy) for copy in post.copies()]
        for player in players:
            assert f"{years_end} {year} has begun, and waits for you." in player.text()
            choose(player, "Riddle")
            show_sheet(player, own_hero(player), "Story")
            player.type("Notes", f"The winter of {year}")
            drop(loremaster, post.send(player, f"Riddle to {rank}", "Your notes"))
            loremaster.click("Apply")
            assert loremaster.dialog is None
        loremaster.click("Fellowship phase", "End the year")
        post.bring_up_to_date(players)
        post.assert_agreed(players)
        for player, age in zip(players, ages, strict=True):
            assert f"{year + 1} · Adventuring" in player.text()
            assert (own_hero(player).age, own_hero(player).notes) == (age + rank, f"The winter of {year}")
            player.click("History")
            assert all(player.text().count(f"Riddle to {each + 1}") == 1 for each in range(rank)), player.text()
            player.click("Sheet")


def test_a_copy_offers_nothing_of_the_loremasters(company, start):
    post, years_end, _ = company
    post.loremaster.click("Fellowship phase", f"Begin {years_end}…", "Begin")
    player = start(post.copies()[0])
    for place in ("Sheet", "Edit", "Story", "Plan", "History", "Our company", "Fellowship phase", "Chronicle"):
        player.click(place)
        assert not LOREMASTERS & labels(player), place
        assert "Loremaster's notes" not in player.text()


def test_a_newer_copy_keeps_notes_plan_and_unsent_choices(company, start):
    post, years_end, points = company
    loremaster = post.loremaster
    award(loremaster, points)
    loremaster.click("Fellowship phase", f"Begin {years_end}…", "Begin")
    player = start(post.copies()[0])
    choose(player, "Riddle")
    show_sheet(player, own_hero(player), "Plan")
    player.click("A skill…")
    player.pick(QApplication.activePopupWidget().actions()[0].text())
    player.click("Story")
    player.type("Notes", "Ask about the ring")
    award(loremaster, points)
    drop(player, post.copies()[0])
    before = player.session.game.state
    assert "Riddle to 1" in player.text()
    assert "Cannot be kept" not in player.text()
    player.click("Take it in")
    assert player.find("Notes", QPlainTextEdit).toPlainText() == "Ask about the ring"
    assert own_hero(player).plans == before.heroes[own_hero(player).id].plans != ()
    player.pick("Edit", "Undo: A newer copy was taken in. It is 2965.")
    assert player.session.game.state == before
    player.pick("Edit", "Redo: A newer copy was taken in. It is 2965.")
    drop(loremaster, post.send(player, "Riddle to 1"))
    loremaster.click("Apply")
    assert loremaster.session.game.heroes[0].skills == own_hero(player).skills


def test_orders_can_be_taken_back_before_sending_and_declined_after(company, start):
    post, years_end, points = company
    loremaster = post.loremaster
    award(loremaster, points)
    loremaster.click("Fellowship phase", f"Begin {years_end}…", "Begin")
    player = start(post.copies()[0])
    player.click("Make my choices…", "Skills", "Raise Riddle", "Raise Lore", "Raise Healing")
    player.finish_wizard()
    player.click("Send my orders…", "Take back order 1")
    assert "Riddle" not in player.text()
    player.click("Cancel")
    drop(loremaster, post.send(player, "Lore to 1", "Healing to 1"))
    loremaster.click("Leave out order 1", "Apply")
    drop(player, post.copies()[0])
    assert "Lore to 1" in player.text()
    player.click("Take it in")
    post.assert_agreed([player])
    assert [own_hero(player).skills.get(skill, 0) for skill in ("riddle", "lore", "healing")] == [0, 0, 1]


def test_an_older_copy_is_refused_with_the_cause(company, start):
    post, *_ = company
    older = post.copies()[0]
    player = start(post.copies()[0])
    drop(player, older)
    assert "older than the copy that you have" in player.text()
    player.dialog.reject()


@pytest.mark.parametrize("way", ["picked", "pasted", "dropped"])
def test_a_hero_is_brought_from_the_welcome_page(company, start, pick_file, tmp_path, way):
    game = company[0].loremaster.session.game
    hero = game.heroes[0]
    (path := pick_file(tmp_path / "hero.json")).write_bytes(hero_file(game, hero))
    company[0].loremaster.pick("File", "Close campaign")
    app = company[0].loremaster
    if way == "dropped":
        drop(app, path)
    elif way == "picked":
        app.click("Bring my hero", "In a file…")
    else:
        app.click("Bring my hero", "In some text…")
        app.find("Text", QPlainTextEdit).setPlainText(path.read_text(encoding="utf-8"))
        app.click("Continue")
    assert "Which edition" not in app.text()
    app.click("With the house rules")
    assert (app.dialog, app.session.game.company.rules) == (None, game.company.rules)
    assert app.hero(hero.name).skills == hero.skills
    assert app.find("Roll Song")


def test_a_file_without_a_hero_is_refused_and_leaves_nothing(start, pick_file, tmp_path):
    app = start()
    pick_file(tmp_path / "list.txt").write_text("Eggs, milk")
    app.click("Bring my hero", "In a file…")
    assert "list.txt" in app.text()
    assert not list(tmp_path.rglob("*.tor"))
    app.click("On paper…", "By the book")
    assert app.dialog is None
    assert app.session.game.company.solo


def test_a_rules_file_dropped_at_the_start_sets_the_edition_and_the_rules(company, pick_file, tmp_path):
    app = company[0].loremaster
    theirs = app.session.game.company
    path = pick_file(tmp_path / "ours.toml")
    path.write_text(f'rules = "{theirs.rules}"\n[phases]\nyears_end_name = "Midwinter"\n')
    app.pick("File", "Close campaign")
    drop(app, path)
    assert app.dialog is None, app.text()
    assert (app.session.game.company.rules, app.session.game.tables.phases.years_end_name) == (
        theirs.rules,
        "Midwinter",
    )
    assert app.find("Next")


def test_a_faulty_rules_file_is_refused_and_leaves_nothing(start, tmp_path):
    app = start()
    (path := tmp_path / "ours.toml").write_text('rules = "second-edition"\n[phases]\nno_such_rule = 1\n')
    drop(app, path)
    assert "no_such_rule" in app.text()
    assert not list(tmp_path.rglob("*.tor"))
    app.click("Cancel")


def test_several_players_orders_dropped_together_are_shown_in_turn(company, start):
    post, years_end, points = company
    loremaster = post.loremaster
    award(loremaster, points)
    loremaster.click("Fellowship phase", f"Begin {years_end}…", "Begin")
    players = [start(copy) for copy in post.copies()]
    for player in players:
        choose(player, "Riddle")
    first, second = (post.send(player) for player in players)
    for path in (first, first, second):
        drop(loremaster, path)
    assert first.name in loremaster.text()
    loremaster.click("Apply")
    assert "applied already" in loremaster.text()
    loremaster.click("OK")
    assert second.name in loremaster.text()
    loremaster.click("Apply")
    assert loremaster.dialog is None
    assert [hero.skills["riddle"] for hero in loremaster.session.game.heroes] == [1, 1]


def test_a_journal_entry_that_is_edited_after_a_newer_copy_arrives_once(make_table, start, run, tmp_path):
    table = make_table(dwarf())
    for name in ("old.tor", "newer.tor"):
        run("copy", table.path, "--hero", "Náin", "-o", tmp_path / name)
    copy = tmp_path / "old.tor"
    (entry := tmp_path / "entry.toml").write_text(
        '[[actions]]\ndo = "write-journal"\nhero = "Náin"\ntext = "Wargs"\n', "utf-8"
    )
    run("apply", copy, entry)
    run("orders", copy, "-o", first := tmp_path / "first.toml")
    run("import", copy, tmp_path / "newer.tor")
    with Session(copy) as session:
        step = session.to_undo.id
    run("journal", copy, step, "--text", "Ravens")
    run("orders", copy, "-o", second := tmp_path / "second.toml")
    app = start(table.path)
    for orders in (first, second):
        drop(app, orders)
        app.click("Apply")
    assert [each.tale for each in app.session.game.story.journal([], app.hero("Náin").id)] == ["Ravens"]


@pytest.mark.parametrize(
    ("clicks", "wanted"),
    [((), "Bats"), (("Apply anyway order 1",), "Ravens"), (("Apply anyway order 1", "Leave out order 1"), "Bats")],
)
def test_an_entry_that_both_have_reworded_keeps_the_loremasters_words(make_table, start, run, tmp_path, clicks, wanted):
    table = make_table(dwarf())
    copy, orders = tmp_path / "copy.tor", tmp_path / "orders.toml"
    run("copy", table.path, "--hero", "Náin", "-o", copy)
    player, loremaster = start(copy), start(table.path)

    def reword(app, text):
        app.click("Chronicle", "Edit “Wargs”")
        app.type("What happened", text)
        app.click("Keep")

    player.click("Chronicle", "Write…")
    player.type("What happened", "Wargs")
    player.click("Write")
    run("orders", copy, "-o", orders)
    drop(loremaster, orders)
    assert "marked" not in loremaster.text()
    loremaster.click("Apply")
    reword(loremaster, "Bats")
    player.session.refresh()
    reword(player, "Ravens")
    run("orders", copy, "-o", orders)
    drop(loremaster, orders)
    assert all(each in loremaster.text() for each in ("Bats", "Ravens", "You have reworded"))
    loremaster.click(*clicks, "Apply")
    assert [each.tale for each in loremaster.session.game.story.journal([wanted])] == [wanted]
