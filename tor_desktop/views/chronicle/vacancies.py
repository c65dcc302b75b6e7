"""What the Chronicle shows in place of a list that has no entries."""

from tor_desktop.rules.game import BaseGame
from tor_desktop.sheet.building import asking, card
from tor_desktop.sheet.cells import Across, Icon, Stack, Text
from tor_desktop.sheet.pages import Band
from tor_desktop.views.chronicle.journal import journal_form
from tor_desktop.views.invitations import steps_card, tiles_card, way


def nothing_yet(game: BaseGame) -> list[Band]:
    write = asking("Write the first entry…", journal_form(game))
    steps = steps_card(
        "How the chronicle goes",
        ("Play", "Every award, roll and purchase writes itself down, with its reason."),
        ("Add your own words", "The journal is for what no figure tells: who was met, and what was promised."),
        ("Look back", "Search by word, year or hero, and revert a step that was a mistake."),
    )
    for_a_player = "Your copy tells only of what you do in it."
    line = for_a_player if game.company.copy else "Nothing has happened yet. Say where the company meets, and why."
    tile = way(write, "feather", line)
    return [(tiles_card([tile]),), (steps,)]


def nothing_matches() -> list[Band]:
    words = Stack((Text("Nothing matches", "name"), Text("Try other words, another year or another hero.", "muted")))
    return [(card("", [(Across((Icon("magnify", "large"), words)),)], bare=True),)]
