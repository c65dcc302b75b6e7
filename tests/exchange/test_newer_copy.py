"""A newer copy taken into a player's old one: what it brings, what it keeps, and what it must not tell."""

import pytest

from tests.table import LoadedDice, barding, dwarf
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.revert.plan import withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.incoming_orders import OrdersPlan
from tor_desktop.exchange.newer_copy import NewerCopy
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.rules.refusal import Refusal


class Player:
    """Náin's, with the Loremaster's side of the post too."""

    def __init__(self, table, folder):
        self.table, self.folder = table, folder
        self.copies = 0
        self.key = table.session.game.hero("Náin").id
        self.session = Session(self.new_copy(), LoadedDice(*[5] * 40))

    def new_copy(self, hero=None):
        self.copies += 1
        path = self.folder / f"copy {self.copies}.tor"
        write_players_copy(self.table.session, self.table.session.game.hero(hero or self.key), path)
        return path

    @property
    def hero(self):
        return self.session.game.hero(self.key)

    def do(self, do, /, **fields):
        order = {key: value for key, value in {"do": do, "hero": "Náin", **fields}.items() if value}
        self.session.commit([read_order(self.session.edition.id, order)])

    def orders(self):
        orders = read_orders(players_orders(self.session).data.decode(), "orders", self.session.edition.id)
        self.session.note_orders_sent()
        return orders

    def deliver(self, orders=None, declined=()):
        """Returns the marks that the Loremaster saw."""
        plan = OrdersPlan(self.table.session, orders or self.orders(), declined)
        marks = [mark for each in plan.review() for mark in each.marks]
        self.table.session.commit(plan.actions, plan.delivery)
        return marks

    def update(self, **how):
        newer = NewerCopy(self.session, self.new_copy())
        newer.take(**how)
        return newer

    def chronicle(self):
        return "\n".join(entry.text for entry in self.session.chronicle.entries())


@pytest.fixture
def table(make_table):
    smithy = [{"name": "Smithy", "rating": 6}]
    table = make_table(dwarf(skill_points=60, treasure=30, holdings=smithy), barding(skill_points=40))
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def player(table, tmp_path):
    player = Player(table, tmp_path)
    yield player
    player.session.close()


def end_year(table):
    table.do("end-phase", overrule="No time for the farms")


def test_the_carried_history_tells_no_secret(table, player):
    table.do("edit-hero", "Náin", loremaster_notes="xx spy", treasure=31)
    table.do("edit-hero", "Idunn", notes="xx diary", backstory="xx exile", loremaster_notes="xx heiress")
    table.do("set-tie", "Idunn", name="xx lover")
    table.do("save-treasure", "Idunn", name="xx ship", price=50)
    table.do("write-journal", "Náin", text="xx followed", secret=True)
    table.do("write-journal", "Idunn", text="xx dream")
    table.do("add-reminder", "Náin", name="xx doom", secret=True)
    table.do("add-reminder", "Náin", name="xx oath")
    table.do("mark-reminder", name="xx oath")
    table.do("adjust", "Náin", figure="Parry", label="xx curse", amount=-1, secret=True)
    table.do("write-journal", "Náin", text="xx undone")
    table.session.undo()
    table.do("write-journal", "Náin", text="He sang at the feast")
    end_year(table)
    newer = player.new_copy()
    NewerCopy(player.session, newer).take()
    for path in (newer, player.session.path):
        data = path.read_bytes()
        assert [piece[:9] for piece in data.split(b"xx ")[1:]] == []
        assert table.session.game.hero("Idunn").id.encode() not in data
    assert "He sang at the feast" in player.chronicle()


def test_it_brings_the_year_once_and_can_be_undone(table, player):
    player.do("raise-skill", skill="Scan")
    player.deliver()
    player.do("edit-hero", notes="Mine")
    end_year(table)
    table.do("award", "Náin", treasure=7)
    before = player.session.whole_state(), player.chronicle(), players_orders(player.session).told
    news = " ".join(player.update().news())
    assert "7 Treasure" in news
    after = player.session.whole_state(), player.chronicle()
    player.session.undo()
    assert (player.session.whole_state(), player.chronicle(), players_orders(player.session).told) == before
    player.session.redo()
    assert (player.session.whole_state(), player.chronicle()) == after
    assert player.update().news() == []
    assert (player.hero.age, player.hero.notes, player.hero.treasure) == (62, "Mine", table["Náin"]["treasure"])
    assert player.chronicle().count("Scan to 4") == 1


def test_orders_that_cross_a_copy_in_the_post_count_once(table, player):
    player.do("raise-skill", skill="Scan")
    player.do("holding-upkeep", hero=None, holding="Smithy")
    treasure = player.hero.treasure
    slow = player.orders()
    player.update()
    player.update()
    assert (player.hero.skills["scan"], player.hero.treasure) == (4, treasure)
    player.deliver(slow)
    player.do("raise-skill", skill="Craft")
    player.deliver()
    assert player.update().unsent == []
    assert player.hero == table.session.game.hero("Náin")
    assert (player.hero.skills["scan"], player.hero.skills["craft"], player.hero.treasure) == (4, 3, treasure)


def test_a_kept_choice_that_was_sent_before_can_still_be_withdrawn(table, player):
    player.do("raise-skill", skill="Scan")
    slow = player.orders()
    player.update()
    player.deliver(slow)
    player.session.undo()
    player.session.undo()
    player.deliver()
    assert table["Náin"]["skills"]["Scan"] == 3


@pytest.mark.parametrize("copies", [1, 2])
def test_a_choice_that_crossed_a_copy_in_the_post_is_withdrawn_when_it_is_dropped(table, player, copies):
    player.do("raise-skill", skill="Scan")
    slow = player.orders()
    for _ in range(copies):
        player.update(with_choices=False)
    player.deliver(slow)
    assert table["Náin"]["skills"]["Scan"] == 4
    (told,) = players_orders(player.session).told
    assert "Taken back" in told.text
    assert "Scan to 4" in told.text
    player.deliver()
    # Yule brought 5 skill points.
    assert (table["Náin"]["skills"]["Scan"], table["Náin"]["skill_points"]) == (3, 60 + 5)


def test_a_choice_that_is_taken_back_while_it_is_in_the_post_stays_so_in_a_newer_copy(table, player):
    player.do("raise-skill", skill="Scan")
    slow = player.orders()
    (sent,) = players_orders(player.session).told
    player.session.commit([withdrawal_of(player.session.game, player.session.chronicle, sent.act)])
    player.update()
    player.deliver(slow)
    player.deliver()
    assert (table["Náin"]["skills"]["Scan"], player.hero.skills["scan"]) == (3, 3)


def test_a_choice_too_late_for_its_phase_is_named_with_the_cause(table, player):
    player.do("raise-skill", skill="Scan")
    player.do("save-for", skill="Craft")
    player.do("set-tie", name="Old Bori")
    end_year(table)
    (lost,) = (each for each in player.update().unsent if each.obstacle)
    assert "Scan to 4" in lost.text
    assert "Not kept" in player.chronicle()
    assert (player.hero.skills["scan"], len(player.hero.plans), len(player.hero.ties)) == (3, 1, 1)


def test_dropping_unsent_steps_keeps_notes_story_and_plan(player):
    player.do("raise-skill", skill="Scan")
    player.do("save-for", skill="Craft")
    player.do("set-tie", name="Old Bori")
    player.do("edit-hero", notes="Mine", looks="Red beard")
    player.update(with_choices=False)
    hero = player.hero
    assert (hero.skills["scan"], hero.notes, hero.looks) == (3, "Mine", "Red beard")
    assert (len(hero.plans), len(hero.ties)) == (1, 1)


@pytest.mark.parametrize("is_sent", [True, False])
@pytest.mark.parametrize("hero", ["Náin", None])
def test_the_players_journal_is_kept(table, player, hero, is_sent):
    player.do("write-journal", hero=hero, text="We met a grey pilgrim")
    player.do("raise-skill", skill="Scan")
    if is_sent:
        player.deliver()
    end_year(table)
    player.update()
    player.update()
    assert player.chronicle().count("We met a grey pilgrim") == 1


def test_a_declined_order_is_told_and_not_sent_again(table, player):
    player.do("raise-skill", skill="Scan")
    player.deliver(declined=[1])
    newer = player.update()
    assert "Left out by the Loremaster" in " ".join(newer.news())
    assert (newer.unsent, player.hero.skills["scan"], player.session.has_unsent_orders) == ([], 3, False)


def test_notes_written_on_both_sides_are_both_kept(table, player):
    player.do("edit-hero", notes="First\nStruck out")
    player.deliver()
    player.do("edit-hero", notes="First\nLater")
    table.do("edit-hero", "Náin", notes="First\nStruck out\nYou owe Bori a pony")
    player.update()
    assert player.hero.notes == "First\nLater\nYou owe Bori a pony"
    assert player.deliver() == []
    assert table["Náin"]["notes"] == player.hero.notes


def test_what_the_loremaster_adds_to_the_notes_arrives_once(table, player):
    table.do("edit-hero", "Náin", notes="Owes 5 Treasure")
    player.update()
    table.do("edit-hero", "Náin", notes="Owes 5 Treasure\nPaid 2")
    player.update()
    assert (player.hero.notes, player.session.has_unsent_orders) == ("Owes 5 Treasure\nPaid 2", False)


def test_the_loremaster_cannot_wipe_what_the_player_wrote(table, player):
    player.do("edit-hero", notes="Mine")
    player.deliver()
    table.do("edit-hero", "Náin", notes="")
    player.update()
    assert player.hero.notes == "Mine"


def test_a_renamed_hero_keeps_their_choices(table, player):
    player.do("raise-skill", skill="Scan")
    table.do("edit-hero", "Náin", name="Náin the Red")
    player.update()
    assert (player.hero.name, player.hero.skills["scan"]) == ("Náin the Red", 4)


def test_the_wrong_file_is_refused_with_the_cause(table, player, make_table, tmp_path):
    older = player.new_copy()
    same = player.new_copy()
    NewerCopy(player.session, same).take()
    played = player.new_copy()
    with Session(played) as session:
        session.commit([table.action("raise-skill", hero="Náin", skill="Scan")])
    other = make_table(dwarf()).session
    write_players_copy(other, other.game.hero("Náin"), foreign := tmp_path / "foreign.tor")
    (torn := tmp_path / "torn.tor").write_bytes(same.read_bytes()[:5000])
    causes = {
        older: "older",
        same: "have already",
        played: "played in",
        foreign: "another campaign",
        player.new_copy("Idunn"): "another hero",
        table.path: "whole campaign",
        torn: "damaged",
    }
    before = player.session.path.read_bytes()
    for path, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            NewerCopy(player.session, path)
    assert player.session.path.read_bytes() == before
    with pytest.raises(Refusal, match="this is the campaign itself"):
        NewerCopy(table.session, same)


def test_the_command_line_writes_each_copy_and_takes_one_in(table, player, run, tmp_path):
    player.do("save-for", skill="Craft")
    player.do("raise-skill", skill="Scan")
    end_year(table)
    for _ in range(2):
        assert run("copy", table.path, "-o", tmp_path / "post", "--each").count("Wrote") == 2
    assert len(list((tmp_path / "post").iterdir())) == 4
    old, newer = player.session.path, tmp_path / "post" / "Náin's copy, 2966.tor"
    before = old.read_bytes(), newer.read_bytes()
    foretold = run("import", old, newer, "--dry-run")
    assert (old.read_bytes(), newer.read_bytes()) == before
    for told in (foretold, run("import", old, newer)):
        assert "Not kept: “Náin raised Scan to 4" in told
        assert "saving for Craft" in told
    player.session.refresh()
    assert (player.session.game.company.year, newer.read_bytes()) == (2966, before[1])
    assert "have already" in run("import", old, newer, status=1)
    run("undo", old)
    player.session.refresh()
    assert player.session.game.company.year == 2965


def test_a_choice_undone_after_it_was_applied_is_shown_as_coming_back(player):
    player.do("raise-skill", skill="Scan")
    player.deliver()
    player.session.undo()
    newer = NewerCopy(player.session, player.new_copy())
    assert any("Scan" in each.told for each in newer.differences())


def test_an_order_that_names_nobody_is_not_kept_once_it_is_applied(player):
    player.do("write-journal", hero=None, text="We met a grey pilgrim")
    player.deliver()
    assert player.update().unsent == []


def test_an_evening_played_in_the_copy_keeps_its_rolls_and_hurts(table, player):
    end_year(table)
    player.update()
    player.do("roll", skill="Scan")
    player.do("lose-endurance", amount=4)
    player.do("spend-hope", amount=1)
    hurt = player.hero.endurance, player.hero.hope
    table.do("award", "Náin", treasure=7)
    assert [each.obstacle for each in player.update().unsent] == ["", "", ""]
    assert (player.hero.endurance, player.hero.hope) == hurt
    player.deliver()
    assert player.update().unsent == []
    assert (player.hero.endurance, player.hero.hope) == hurt
