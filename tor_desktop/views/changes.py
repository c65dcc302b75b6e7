"""What an action would do to the heroes' figures, as a small table of before and after."""

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Hero
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Across, Cell, Text
from tor_desktop.sheet.pages import Card, Column, Row

_MOST_HEROES = 6
_MOST_FIGURES = 4
# Those that stand on every sheet that has them, besides its points and Treasure.
_STORED = ("endurance", "hope", "shadow", "scars", "fatigue", "valour", "wisdom", "age")


def _figures(game: BaseGame, hero: Hero) -> dict[str, str]:
    """By their labels."""
    fields = (*game.hooks.currencies, *(field for field in _STORED if hasattr(hero, field)))
    stored = {spoken(field): str(getattr(hero, field)) for field in fields}
    derived = {figure.name: str(figure.total) for figure in game.hooks.figures(game, hero).values()}
    return stored | derived | {"Condition": ", ".join(labels_of(game.hooks.conditions(game, hero))) or "well"}


def _changes(before: BaseGame, after: BaseGame, key: str) -> dict[str, Cell]:
    old = _figures(before, before.state.heroes[key])
    new = _figures(after, after.state.heroes[key])
    return {
        label: Across((Text(f"{old[label]} →", "muted"), Text(new[label], "strong")))
        for label in new
        if label in old and old[label] != new[label]
    }


def changes_card(before: BaseGame, after: BaseGame) -> Card | None:
    """A row for each hero. None if no figure changes."""
    has_new_rules = before.tables is not after.tables
    touched = [
        key
        for key, hero in after.state.heroes.items()
        if key in before.state.heroes and (has_new_rules or hero != before.state.heroes[key])
    ]
    changes = {key: found for key in touched if (found := _changes(before, after, key))}
    if not changes:
        return None
    labels = list(dict.fromkeys(label for found in changes.values() for label in found))
    shown = labels[:_MOST_FIGURES]
    rows: list[Row] = [
        (Text(after.state.heroes[key].name), *map(changes[key].get, shown)) for key in list(changes)[:_MOST_HEROES]
    ]
    if len(changes) > _MOST_HEROES or labels != shown:
        rows.append(note("…and more."))
    return card("", rows, columns=(Column(), *(Column(label, 1) for label in shown)))
