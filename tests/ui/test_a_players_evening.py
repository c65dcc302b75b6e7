"""One player, from the welcome page through an evening and the year's last phase, with their clicks counted."""

from contextlib import contextmanager
from typing import NamedTuple

import pytest
from msgspec.structs import asdict
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from tests.driver import Driver
from tor_desktop.campaign.session import RandomDice
from tor_desktop.rules.adventurers.pool import pool
from tor_desktop.rules.phases.parts import open_phase


class Edition(NamedTuple):
    name: str
    # Draws a hero with the weapon that is named below, and no virtue that has a say in what follows.
    seed: int
    points: tuple[str, str]
    shadow_test: tuple[str, str]
    yule: str
    undertaking: str


SECOND = Edition(
    "Second edition",
    4,
    ("Skill points", "Adventure points"),
    ("Test Valour against Dread", "2 Shadow"),
    "Spend Yule…",
    "Gather Rumours",
)
FIRST = Edition(
    "First edition",
    5,
    ("Advancement points", "Experience"),
    ("Test Wisdom against Corruption", "2 Shadow if it fails"),
    "Spend Year's End…",
    "Heal Corruption",
)
both_editions = pytest.mark.parametrize("edition", [SECOND, FIRST], ids=["second", "first"])


class SameDice(NamedTuple):
    """However many are rolled."""

    feat: int
    success: int

    def roll(self, sides):
        return self.feat if sides == 12 else self.success


class Player(Driver):
    clicks = 0

    @property
    def me(self):
        return self.session.game.heroes[0]

    def click(self, *names):
        self.clicks += len(names)
        super().click(*names)

    def pick(self, *labels):
        self.clicks += len(labels)
        super().pick(*labels)

    def type(self, name, text, *, enter=False):
        self.clicks += not self.find(name, QLineEdit).hasFocus()
        super().type(name, text, enter=enter)

    def will_roll(self, feat, success):
        self.session.dice = SameDice(feat, success)

    @contextmanager
    def within(self, most):
        before = self.clicks
        yield
        assert self.clicks - before <= most
        assert not self.dialog, self.text()


def make_a_hero(app, edition, rules="With the house rules"):
    app.click("Make a hero", *([edition.name] if edition is FIRST else []), rules)
    app.session.dice = RandomDice(edition.seed)
    app.click("Surprise me", "Finish")


@pytest.fixture
def player(start):
    return Player(start().window)


def fight_in_the_second_edition(app):
    app.will_roll(9, 6)
    with app.within(3):
        app.click("Forward stance")
        app.type("Foe's Parry", 2)
        app.click("Attack with Short sword")
    assert f"against TN {20 - app.me.strength + 2}" in app.text()
    assert "Forward +1d" in app.text()
    assert "hits for 3." in app.text()
    with app.within(2):
        app.click("Spend an icon on Heavy Blow", "Spend an icon on Pierce")
    assert f"now hits for {3 + app.me.strength}, and it is a piercing blow" in app.text()
    app.will_roll(1, 1)
    with app.within(1):
        app.click("Attack with Short sword")
    assert f"against TN {20 - app.me.strength + 2}" in app.text()
    assert "hits for" not in app.text()


def fight_in_the_first_edition(app):
    app.will_roll(12, 5)
    with app.within(3):
        app.click("Forward stance")
        app.type("Foe's Parry", 2)
        app.click("Attack with Long-hafted axe")
    assert "against TN 8" in app.text()
    assert "hits for 5, and it is a piercing blow: the foe rolls Protection against 18" in app.text()
    app.will_roll(2, 6)
    with app.within(3):
        app.click("Called shot")
        app.pick("Break Shield")
        app.click("Attack with Long-hafted axe")
    assert "Break Shield:" in app.text()
    assert f"hits for {5 + 2 * app.me.body}." in app.text()


def be_wounded(app):
    before = app.me.endurance
    with app.within(4):
        app.click("I am hit…")
        app.type("Endurance lost", 5)
        app.type("Injury, if it pierces", 20)
        app.click("Halve the loss by being knocked back", "OK")
    assert app.me.endurance == before - 3
    app.will_roll(2, 1)
    with app.within(1):
        app.click("Roll Protection against 20")
    assert "was wounded" in app.text()
    app.click("The fight is over")


def face_the_shadow(app, edition):
    before = app.me.shadow
    app.will_roll(1, 1)
    with app.within(3):
        app.click("Shadow…")
        app.pick(*edition.shadow_test)
    assert app.me.shadow == before + 2


def draw_on_the_fellowship(app, edition):
    hope, points = app.me.hope, pool(app.session.game)
    app.click("Spend 1 Hope")
    with app.within(3):
        app.click("Fellowship")
        app.pick(f"Draw 1 Hope from the Fellowship{'…' if edition is FIRST else ''}")
        if edition is FIRST:
            app.click("Draw")
    assert (app.me.hope, pool(app.session.game)) == (hope, points - 1)


def handle_treasure(app):
    before = app.me.treasure
    for verb, amount in (("Gain", 12), ("Pay", 3), ("Give", 2)):
        with app.within(4):
            app.click("Treasure")
            app.pick(f"{verb}…")
            app.type("Treasure", amount)
            if verb == "Give":
                app.type("To", "a ferryman")
            app.click(verb)
    assert app.me.treasure == before + 7


def spend_the_years_last_phase(app, edition):
    app.click("Award…")
    for points in edition.points:
        app.type(points, 20)
    app.click("Award")
    before, year = app.me, app.session.game.company.year
    with app.within(12):
        app.click("Fellowship phase", edition.yule, "Skills", "Raise Awe", "Valour and Wisdom", "Take Confidence")
        app.click("Review")
        assert "No undertaking is chosen." in app.text()
        assert app.me == before
        app.click("Go back to Undertaking", f"Undertake {edition.undertaking}", "Undertake")
        app.click("Review")
        assert "No undertaking is chosen." not in app.text()
        assert "Confidence" in app.text()
        app.click("Finish")
    assert (app.me.age, app.me.wisdom) == (before.age + 1, before.wisdom + 1)
    assert app.me.skills["awe"] == before.skills.get("awe", 0) + 1
    assert (app.session.game.company.year, open_phase(app.session.game)) == (year + 1, None)


@both_editions
def test_from_the_welcome_page_through_an_evening_and_a_yule(player, pick_file, tmp_path, edition):
    pdf = pick_file(tmp_path / "hero.pdf")
    with player.within(8):
        make_a_hero(player, edition)
        player.click("Print…")
        player.save_pdf()
    assert pdf.read_bytes().startswith(b"%PDF")

    player.will_roll(12, 1)
    with player.within(1):
        player.click("Roll Awe")
    assert "Gandalf against TN" in player.text()
    (fight_in_the_second_edition if edition is SECOND else fight_in_the_first_edition)(player)
    be_wounded(player)
    face_the_shadow(player, edition)
    draw_on_the_fellowship(player, edition)
    handle_treasure(player)
    assert "Before that:" in player.text()
    spend_the_years_last_phase(player, edition)

    player.click(player.me.name, "History")
    assert "Confidence" in player.text()
    assert "Correction:" not in player.text()


@both_editions
def test_only_edit_rewrites_the_hero_and_the_history_says_so(player, edition):
    make_a_hero(player, edition, "By the book")
    before = asdict(player.me)
    player.will_roll(1, 1)
    assert [each.accessibleName() for each in player.visible(QLineEdit)] == ["Foe's Parry"]
    assert not {"Add gear…", "Add virtue…"} & {each.text() for each in player.visible(QAbstractButton)}
    # The stray click that once made Athletics 5.
    player.set_rank("Rank", 5)
    assert "against TN" in player.text()
    assert asdict(player.me) == before

    with player.within(1):
        player.click("Edit")
    player.set_rank("Athletics", 5)
    assert player.me.skills["athletics"] == 5
    player.click("Play", "History")
    assert player.text().count("Correction:") == 1
