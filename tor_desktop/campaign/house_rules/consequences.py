"""What a change of rules does, put into words."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from msgspec.structs import replace

from tor_desktop.campaign.house_rules.own_layer import between
from tor_desktop.campaign.secrecy import is_a_public_rule, public_game
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Company, Hero
from tor_desktop.rules.words import listed, spoken
from tor_desktop.sheet.cells import Across, Cell, Chip, Stack
from tor_desktop.sheet.text import cell_text
from tor_desktop.views.adventurers.paper import SUMS

_CHANGES_TOLD = 12
_Sheet = dict[tuple[str, str], list[str]]
_NUMBER = re.compile(r"\d+")


def _briefly(told: list[str]) -> list[str]:
    more = len(told) - _CHANGES_TOLD
    return told[:_CHANGES_TOLD] + ([f"and {more} more"] if more > 0 else [])


def differences(before: Company, after: Company) -> tuple[list[str], list[str]]:
    """Those that players may read, and those in the Loremaster's own tables."""
    book = between(before, after)
    public: list[str] = []
    secret: list[str] = []
    for change in book.changes():
        told = public if is_a_public_rule(after, change.path) else secret
        told.append(f"{book.change_title(change)}: {book.change_text(change)}")
    return _briefly(public), _briefly(secret)


def figures_of(game: BaseGame, hero: Hero) -> dict[str, Explained]:
    """All that are worked out from rule data. That of an item has a key such as "Long sword: damage"."""
    figures = {figure.key: figure for figure in game.hooks.figures(game, hero).values()}
    for _, item, found in game.hooks.item_figures(game, hero):
        for key, figure in found.items():
            figures[f"{item.name}: {key}"] = replace(figure, name=f"{item.name}'s {figure.name}")
    return figures


def totals(figures: Mapping[str, Explained]) -> dict[str, int]:
    return {key: figure.total for key, figure in figures.items()}


def shifts(old: Mapping[str, int], new: Mapping[str, Explained]) -> list[str]:
    """Says which of the `old` totals the `new` figures differ from."""
    both = ((total, new[key]) for key, total in old.items() if key in new)
    return [f"{figure.name} {total} → {figure.total}" for total, figure in both if figure.total != total]


def _texts(cell: Cell | None) -> list[str]:
    """A cell's lines. Chips are left out, since conditions are told apart."""
    match cell:
        case Chip():
            return []
        case Stack():
            return [text for inner in cell.cells for text in _texts(inner)]
        case Across():
            text = " ".join(text for inner in cell.cells for text in _texts(inner))
        case _:
            text = cell_text(cell).strip()
    return [text] if text else []


def _sheet(game: BaseGame, hero: Hero) -> _Sheet:
    """What is printed, by card and by the first words of the row."""
    paper = EDITIONS[game.company.rules].hero_paper(game, hero)
    lines: _Sheet = {}
    # The card that spells out each figure's sum would say its change twice.
    cards = (card for leaf in paper.leaves for band in leaf for card in band if card.key != SUMS)
    for card in cards:
        for row in ((card.lead, *card.aside), *card.rows):
            texts = [text for cell in row for text in _texts(cell)]
            if texts:
                first_words = _NUMBER.split(texts[0])[0].strip(" :+−")
                lines.setdefault((card.title, first_words), []).extend(texts)
    return lines


def _is_told(old: str, new: str, told: set[tuple[int, int]]) -> bool:
    if _NUMBER.sub("", old) != _NUMBER.sub("", new):
        return False
    pairs = zip(_NUMBER.findall(old), _NUMBER.findall(new), strict=True)
    return all(was == now or (int(was), int(now)) in told for was, now in pairs)


def _only_in(one: _Sheet, other: _Sheet, title: str) -> str:
    """A card that the other sheet lacks goes by its title."""
    rows = [texts[0] for place, texts in one.items() if place[0] == title and place not in other]
    return listed(rows) if any(each == title for each, _ in other) else title


def _sheet_changes(before: BaseGame, game: BaseGame, key: str, told: set[tuple[int, int]]) -> Iterator[str]:
    old = _sheet(before, before.hero(key))
    new = _sheet(game, game.hero(key))
    for title in dict.fromkeys(title for title, _ in old | new):
        gone = _only_in(old, new, title)
        come = _only_in(new, old, title)
        if gone and come:
            yield f"“{gone}” → “{come}”"
        elif gone or come:
            yield f"loses {gone}" if gone else f"gains {come}"
    for place in (place for place in old if place in new):
        for was, now in zip_longest(old[place], new[place], fillvalue=""):
            if not _is_told(was, now, told):
                yield f"{place[1] or place[0]}: “{was or 'nothing'}” → “{now or 'nothing'}”"


def _with_gauges(game: BaseGame, hero: Hero) -> dict[str, Explained]:
    """The hero's figures, and their present Endurance and Hope."""
    gauges = {field: explain(field, spoken(field), [("", getattr(hero, field))]) for field in game.hooks.gauges}
    return figures_of(game, hero) | gauges


def _hero_changes(before: BaseGame, game: BaseGame, key: str) -> list[str]:
    old = totals(_with_gauges(before, before.hero(key)))
    new = _with_gauges(game, game.hero(key))
    was = before.hooks.conditions(before, before.hero(key))
    now = game.hooks.conditions(game, game.hero(key))
    told = {(abs(old[figure]), abs(new[figure].total)) for figure in old if figure in new}
    return [
        *shifts(old, new),
        *(f"now {each.label}" for each in now if each not in was),
        *(f"no longer {each.label}" for each in was if each not in now),
        *_briefly(list(dict.fromkeys(_sheet_changes(before, game, key, told)))),
    ]


def tell_whose_numbers_change(before: BaseGame, game: BaseGame) -> None:
    # Players read this too, so it compares the sheets that they have.
    was = public_game(before)
    now = public_game(game)
    altered = [(hero, told) for key, hero in game.state.heroes.items() if (told := _hero_changes(was, now, key))]
    names = listed(hero.name for hero, _ in altered)
    game.say(f"That alters the numbers of {names}." if altered else "That alters no hero's numbers.")
    for hero, told in altered:
        # To touch a hero is to have them settled under the new limits.
        game.change(hero)
        game.say(f"{hero.name}: {'; '.join(told)}.", hero)
    old = {figure.key: figure.total for figure in before.hooks.company_figures(before).values()}
    new = {figure.key: figure for figure in game.hooks.company_figures(game).values()}
    if told := shifts(old, new):
        game.say(f"The company: {'; '.join(told)}.")
