"""What a change of rules does, put into words."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from tor_desktop.campaign.house_rules.own_layer import between
from tor_desktop.campaign.secrecy import declared_public, public_game
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.state import Company, Hero
from tor_desktop.rules.words import listed, spoken
from tor_desktop.sheet.text import cell_text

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
        told = public if change.path[0] in declared_public(after.rules).rule_tables else secret
        told.append(f"{book.change_title(change)}: {book.change_text(change)}")
    return _briefly(public), _briefly(secret)


def numbers_of(game: AnyGame, hero: Hero) -> dict[str, int]:
    """Those that are worked out from rule data, by name."""
    own = {figure.name: figure.total for figure in game.hooks.figures(game, hero).values()}
    things = game.hooks.item_figures(game, hero)
    return own | {f"{item.name}'s {each.name}": each.total for _, item, found in things for each in found.values()}


def shifts(old: dict[str, int], new: dict[str, int]) -> list[str]:
    return [f"{name} {old[name]} → {new[name]}" for name in old if new.get(name, old[name]) != old[name]]


def _sheet(game: AnyGame, hero: Hero) -> _Sheet:
    """What is printed, by card and by the first words of the row."""
    paper, lines = EDITIONS[game.company.rules].hero_paper(game, hero), _Sheet()
    conditions = re.compile("|".join(rf"\b{each}\b" for each in game.hooks.conditions(game, hero)))
    # The lines that spell out a figure's sum would say its change twice.
    sums = tuple(f"{figure.name}: " for figure in game.hooks.figures(game, hero).values())
    for card in (card for leaf in paper.leaves for band in leaf for card in band):
        for row in ((card.lead, *card.aside), *card.rows):
            shown = (conditions.sub("", cell_text(cell)).strip() for cell in row)
            if texts := [part for text in shown for part in text.split(" | ") if part and not part.startswith(sums)]:
                lines.setdefault((card.title, _NUMBER.split(texts[0])[0].strip(" :+−")), []).extend(texts)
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


def _sheet_changes(before: AnyGame, game: AnyGame, key: str, told: set[tuple[int, int]]) -> Iterator[str]:
    old, new = (_sheet(each, each.hero(key)) for each in (before, game))
    for title in dict.fromkeys(title for title, _ in old | new):
        gone, come = _only_in(old, new, title), _only_in(new, old, title)
        if gone and come:
            yield f"“{gone}” → “{come}”"
        elif gone or come:
            yield f"loses {gone}" if gone else f"gains {come}"
    for place in (place for place in old if place in new):
        for was, now in zip_longest(old[place], new[place], fillvalue=""):
            if not _is_told(was, now, told):
                yield f"{place[1] or place[0]}: “{was or 'nothing'}” → “{now or 'nothing'}”"


def _hero_changes(before: AnyGame, game: AnyGame, key: str) -> list[str]:
    def numbers(at: AnyGame) -> dict[str, int]:
        hero = at.hero(key)
        return numbers_of(at, hero) | {spoken(field): getattr(hero, field) for field in POINTS if hasattr(hero, field)}

    old, new = numbers(before), numbers(game)
    was, now = (each.hooks.conditions(each, each.hero(key)) for each in (before, game))
    told = {(abs(old[name]), abs(new[name])) for name in old if name in new}
    return [
        *shifts(old, new),
        *(f"now {each}" for each in now if each not in was),
        *(f"no longer {each}" for each in was if each not in now),
        *_briefly(list(dict.fromkeys(_sheet_changes(before, game, key, told)))),
    ]


def tell_whose_numbers_change(before: AnyGame, game: AnyGame) -> None:
    # Players read this too, so it compares the sheets that they have.
    was, now = public_game(before), public_game(game)
    altered = [(hero, told) for key, hero in game.state.heroes.items() if (told := _hero_changes(was, now, key))]
    names = listed(hero.name for hero, _ in altered)
    game.say(f"That alters the numbers of {names}." if altered else "That alters no hero's numbers.")
    for hero, told in altered:
        # To touch a hero is to have them settled under the new limits.
        game.change(hero)
        game.say(f"{hero.name}: {'; '.join(told)}.", hero)
    old, new = ({it.name: it.total for it in each.hooks.company_figures(each).values()} for each in (before, game))
    if told := shifts(old, new):
        game.say(f"The company: {'; '.join(told)}.")
