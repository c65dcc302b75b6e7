"""Plays on in a campaign, in the real window, and prints all that came of it.

With `--reworded`, every label and sentence in the source and every name in the rule data is first written in another
alphabet. The same words get different alphabets in different places, so no code can recognise them. What is printed is
turned back into English, and must then be the same.

A hero's sword keeps the name that it came with, so once its type is reworded the sheet shows both names. With
`--but-for-items` those types keep their names, and then every page must be the same too.
"""

import ast
import importlib.machinery
import itertools
import json
import random
import re
import string
import sys
from collections import Counter
from pathlib import Path

import platformdirs

from tests.pages import hero_pages

# The first capital and the first small letter of Armenian, Glagolitic, Deseret and Osage.
ALPHABETS = [(0x531, 0x561), (0x2C00, 0x2C30), (0x10400, 0x10428), (0x104B0, 0x104D8)]
CIPHERS = [
    str.maketrans(
        string.ascii_uppercase + string.ascii_lowercase, "".join(chr(first + n) for first in pair for n in range(26))
    )
    for pair in ALPHABETS
]
BACK = {foreign: english for cipher in CIPHERS for english, foreign in cipher.items()}
REWORDED_PACKAGES = ("rules", "sheet", "views", "editions", "campaign", "rules_page", "exchange", "ui")
ENGLISH = re.compile(r"[A-Za-z] [A-Za-z]|^ [a-z]+|[a-z] $|^[A-Z][a-z]")
# Keys, fonts and styles are Qt's names, not ours.
FOR_QT = re.compile(r"^(Ctrl|Meta|Alegreya|Fusion)|\+[A-Z]|px|;$|^<")
PLACEHOLDER = re.compile(r"(\{[^}]*\}|%[A-Za-z])")
WITHOUT_OTHER_NAMES = ("", "adversaries", "rings", "phases", "modules", "settings")
ITEM_TYPES = ("gear", "mounts")
NO_ROWS = ("guide.toml", "edition.toml")
CLICKS_IN_A_SCENE = 60


def in_alphabet(text, number):
    parts = PLACEHOLDER.split(text)
    return "".join(part if place % 2 else part.translate(CIPHERS[number]) for place, part in enumerate(parts))


class Rewriter(ast.NodeTransformer):
    met = Counter()

    def visit_Constant(self, node):
        text = node.value
        if not isinstance(text, str) or not ENGLISH.search(text) or FOR_QT.search(text):
            return node
        self.met[text] += 1
        # The first alphabet is kept for the rule data.
        return ast.copy_location(ast.Constant(in_alphabet(text, 1 + self.met[text] % (len(CIPHERS) - 1))), node)

    def visit_Call(self, node):
        name = ast.unparse(node.func)
        return (
            node if name.startswith(("re.", "TypeVar")) or name.endswith("setStyleSheet") else self.generic_visit(node)
        )

    def visit_AnnAssign(self, node):
        node.value = node.value and self.visit(node.value)
        return node


def reworded_rows(value, table="", *, is_a_power=False):
    """A row keeps its old name as another, so that orders still find it."""
    if not isinstance(value, dict) or (table in ITEM_TYPES and "--but-for-items" in sys.argv):
        return value
    row = {
        key: reworded_rows(inner, table or key, is_a_power=is_a_power or key == "powers")
        for key, inner in value.items()
    }
    if isinstance(row.get("name"), str) and table not in WITHOUT_OTHER_NAMES and not is_a_power:
        row["also"] = [*row.get("also", ()), row["name"]]
    return row | {key: in_alphabet(row[key], 0) for key in ("name", "note") if table and isinstance(row.get(key), str)}


def reword_everything():
    loader = importlib.machinery.SourceFileLoader
    usual = loader.get_code

    def get_code(self, name):
        package, inner, *_ = [*name.split("."), ""]
        if package != "tor_desktop" or inner not in REWORDED_PACKAGES:
            return usual(self, name)
        return compile(Rewriter().visit(ast.parse(self.get_data(self.path))), self.path, "exec")

    loader.get_code = get_code
    from tor_desktop.campaign import rule_data

    read = rule_data._read
    rule_data._read = lambda name: read(name) if name.endswith(NO_ROWS) else reworded_rows(read(name))


def play(path):
    from PySide6.QtWidgets import QApplication

    from tests.clicking import click_about
    from tests.driver import Driver
    from tor_desktop.campaign import documents
    from tor_desktop.campaign.session import RandomDice
    from tor_desktop.exchange.sample import YEARS_END, sample_actions
    from tor_desktop.rules.company.options import SetRules
    from tor_desktop.sheet.text import paper_text
    from tor_desktop.store.changes import plain
    from tor_desktop.ui.window import MainWindow
    from tor_desktop.user.preferences import Preferences

    for kind in ("config", "log", "data"):
        setattr(platformdirs, f"user_{kind}_path", lambda *_, **__: path.parent)
    serials = itertools.count()
    documents.new_id = lambda: f"id-{next(serials):012}"
    application = QApplication([])
    window = MainWindow(Preferences(), RandomDice(1))
    window.start(path)
    window.show()
    workspace = window.workspace
    session = workspace.session
    edition = session.edition
    seen = {}

    def look(stage):
        # It is cut to its width, which the letters change.
        window.status.tell("")
        game = session.game
        seen[f"{stage}: state"] = plain(game.state)
        for key in (*workspace.page_titles(), game.heroes[0].id):
            if key != "chronicle":
                workspace.go(key)
                application.processEvents()
                seen[f"{stage}: window at {key}"] = Driver(window).text()
        for hero in game.heroes:
            pages = [
                *hero_pages(session, hero),
                *(make(game, hero.id).page() for make in edition.wizards().values()),
            ]
            seen[f"{stage}: {hero.id}"] = [repr(pages), paper_text(edition.hero_paper(game, hero))]
        seen[f"{stage}: blank"] = paper_text(edition.blank_paper(game))

    *years_end, ending = sample_actions(edition.id, YEARS_END)
    workspace.host.take(years_end)
    look("in the phase")
    workspace.host.take([ending, SetRules(modules=tuple(session.game.tables.modules))])
    for entry in edition.pages(session.game):
        if entry.at_table:
            click_about(session, entry.key, random.Random(1), CLICKS_IN_A_SCENE)
    workspace.redraw()
    look("a year on")
    seen["chronicle"] = [entry.text for entry in session.chronicle.entries()]
    window.close()
    return seen


if __name__ == "__main__":
    if "--reworded" in sys.argv:
        reword_everything()
    text = json.dumps(play(Path(sys.argv[1])), ensure_ascii=False)
    print(
        json.dumps({"letters": sum(ord(letter) in BACK for letter in text), "seen": json.loads(text.translate(BACK))})
    )
