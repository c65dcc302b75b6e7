"""The two walk-throughs, followed word for word: whatever a numbered step has in bold is clicked or typed in."""

import re

from tests.table import LoadedDice
from tor_desktop.campaign.session import RandomDice
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.ui.dialogs.manual import FOLDER

STEP = re.compile(r"^\d+\. .*(?:\n {3,}.*)*", re.MULTILINE)
GESTURE = re.compile(r"(?:`(?P<typed>[^`]+)` in |(?P<lead>price beside|cell under|such as) )?\*\*(?P<name>[^*]+)\*\*")
# What such a control is called for a screen reader.
NAMES = {
    ("Click", "No fight"): "The fight is over",
    ("such as", "Awe"): "Roll Awe",
    ("such as", "Gather Rumours"): "Undertake Gather Rumours",
    ("price beside", "Awe"): "Raise Awe",
    ("price beside", "Scan"): "Raise Scan",
    ("cell under", "Advancement"): "Advancement of Náin",
}


def follow(app, page):
    for step in STEP.findall((FOLDER / page).read_text(encoding="utf-8")):
        for gesture in GESTURE.finditer(" ".join(step.split())):
            if gesture["typed"]:
                app.type(gesture["name"], gesture["typed"])
            else:
                app.click(NAMES.get((gesture["lead"], gesture["name"]), gesture["name"]))
    return app.session.game


def test_a_first_hero_and_their_first_yule(start):
    game = follow(start(dice=RandomDice(4)), "first-hero.md")
    (hero,) = game.heroes
    assert (game.company.year, open_phase(game)) == (2966, None)
    assert hero.adventure_points == 20
    assert hero.skill_points < 20 + hero.wits


def test_a_first_years_end(start):
    app = start(dice=LoadedDice(9, 12, 11, 5))
    game = follow(app, "first-years-end.md")
    assert (game.company.year, game.hero("Náin").skills["scan"]) == (2966, 4)
    assert "Yule at Bree" in app.text()
