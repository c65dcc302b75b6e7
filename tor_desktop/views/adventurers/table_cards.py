"""The cards to cut out that the editions share."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import capitalised
from tor_desktop.sheet.composed import Entry, Figures, Prose, TableCard
from tor_desktop.views.adventurers.sheet_tiers import use_entries

# By a tag or the group of war gear. The first that fits is taken.
_ICONS = {"bows": "bow-arrow", "axes": "axe-battle", "spears": "spear", "weapon": "sword"}


def gear_icon(tags: Collection[str]) -> str:
    return next((icon for tag, icon in _ICONS.items() if tag in tags), "shield-half-full")


def figure_entries(head: Figures, figures: Figures) -> list[Entry]:
    """One row of a table of gear, with a line for each figure that it has."""
    shown = zip(head.figures, figures.figures, strict=True)
    return [Entry(capitalised(title), figure, look="strong") for title, figure in shown if figure]


def kind_beside(name: str, kind: str, otherwise: str) -> str:
    """The words under a card's title, which must not just repeat it."""
    return otherwise if fold(name) == fold(kind) else kind


def virtue_card(game: SharedGame, hero: Adventurer, title: str, kind: str, trait: Named) -> TableCard:
    uses = (Entry("Spent", each.value, each.rank) for each in use_entries(game, hero) if each.label == trait.name)
    return TableCard(title, kind, "star-four-points", (Prose("", trait.note), *uses), hero.name)


def each_once(cards: Iterable[TableCard]) -> Iterator[TableCard]:
    """A virtue that is held several times has one card, which says how often."""
    every = list(cards)
    for place, card in enumerate(every):
        if card not in every[:place]:
            times = every.count(card)
            yield replace(card, title=f"{card.title} × {times}") if times > 1 else card
