"""What is drawn and offered agrees with the figures."""

import re

import pytest
from msgspec.structs import astuple, replace

from tests.paper import pips_beside
from tests.table import barding, dwarf, gismund
from tor_desktop.campaign.orders import filled
from tor_desktop.rules.refusal import FieldRefusal
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Ask, Do
from tor_desktop.sheet.forms import View
from tor_desktop.sheet.text import card_heading

RANKS = {"Awe": 0, "Athletics": 1, "Hunting": 2, "Song": 3, "Craft": 4, "Riddle": 5, "Lore": 6}


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", barding), ("first-edition", gismund)])
def test_each_rank_is_printed_with_so_many_pips(make_table, run, tmp_path, rules, hero):
    table = make_table(hero(skills=RANKS, valour=3, wisdom=2), rules=rules)
    run("pdf", table.path, "-o", tmp_path / "sheet.pdf")
    expected = RANKS | {"Valour": 3, "Wisdom": 2}
    assert {label: pips_beside(tmp_path / "sheet.pdf", label) for label in expected} == expected


def buttons_in(view):
    if isinstance(view, Button):
        yield view
    elif isinstance(view, View | tuple):
        for part in astuple(view) if isinstance(view, View) else view:
            yield from buttons_in(part)


def action_of(button):
    """As a click takes it, with any form left as it opens."""
    if isinstance(button.command, Do):
        return button.command.actions[0]
    form = button.command.form
    return filled(form.action, {key: field.value for key, field in form.fields.items()})


@pytest.mark.parametrize(
    ("rules", "hero", "fewest"),
    [
        ("second-edition", dwarf(treasure=80, skill_points=40, adventure_points=40), 25),
        ("second-edition", barding(treasure=80, mounts=[{"type": "Rouncey"}]), 3),
        ("first-edition", gismund(treasure=80, experience=40, advancement_points=40), 20),
    ],
)
def test_the_price_on_a_button_is_what_a_click_takes(make_table, rules, hero, fewest):
    table = make_table(hero, rules=rules)
    table.do("begin-phase", years_end=True)
    game = table.session.game
    before = game.heroes[0]
    pages = tuple(
        make(game, before.id).page() for key, make in table.session.edition.wizards().items() if key != "creation"
    )
    checked = 0
    for button in buttons_in(pages):
        prices = re.findall(r"\d+", button.label)
        if len(prices) != 1 or button.refusal or not isinstance(button.command, Do | Ask):
            continue
        after = game.fork()
        try:
            after.run(action_of(button))
        except FieldRefusal:
            # Its form has a blank that must be filled in.
            continue
        if paid := sum(getattr(before, each) - getattr(after.heroes[0], each) for each in game.hooks.currencies):
            assert paid == int(prices[0]), button.name or button.label
            checked += 1
    assert checked >= fewest


def test_a_question_of_creation_says_how_many_to_choose(make_table):
    table = make_table()
    wizard = table.session.edition.wizards()["creation"](table.session.game, "")
    wizard.put("hero", replace(wizard.choices, culture="bardings", calling="warden"))
    cards = (card for tab in wizard.page().tabs for band in tab.bands for card in band)
    # The book gives two distinctive features and two skills of the calling.
    assert [card.title for card in cards if card_heading(card).endswith("choose 2")] == [
        "Favoured skills of the calling",
        "Distinctive features",
    ]
