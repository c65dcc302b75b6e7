"""The cards to cut out that the editions share."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.composed import Entry, Prose, TableCard
from tor_desktop.views.adventurers.sheet_tiers import use_entries

# By whether it is a weapon.
GEAR_ICON = {True: "sword", False: "shield-half-full"}


def virtue_card(game: SharedGame, hero: Adventurer, title: str, kind: str, trait: Named) -> TableCard:
    uses = (Entry("Spent", each.value, each.rank) for each in use_entries(game, hero) if each.label == trait.name)
    return TableCard(title, kind, "star-four-points", (Prose("", trait.note), *uses), hero.name)
