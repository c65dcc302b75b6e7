"""What a change of rules does, put into words."""

from tor_desktop.campaign.house_rules.own_layer import whole_book
from tor_desktop.campaign.house_rules.spots import Spot
from tor_desktop.rules.state import Company, Hero
from tor_desktop.rules.words import listed
from tor_desktop.sheet.wizard import AnyGame

_CHANGES_TOLD = 12


def differences(before: Company, after: Company) -> list[str]:
    book = whole_book(after)
    # Measured against the rules as they just were, not as they were shipped.
    book.shipped = whole_book(before).root
    changes: list[Spot] = list(book.changes())
    told = [f"{book.change_title(each)}: {book.change_text(each)}" for each in changes[:_CHANGES_TOLD]]
    return told + ([f"and {len(changes) - len(told)} more"] if len(changes) > len(told) else [])


def _numbers(game: AnyGame, hero: Hero | None) -> dict[str, int]:
    if hero is None:
        return {figure.name: figure.total for figure in game.hooks.company_figures(game).values()}
    own = {figure.name: figure.total for figure in game.hooks.figures(game, hero).values()}
    things = game.hooks.item_figures(game, hero)
    return own | {f"{item.name}'s {each.name}": each.total for _, item, found in things for each in found.values()}


def _shifts(before: AnyGame, after: AnyGame, hero: Hero | None) -> str:
    old, new = _numbers(before, hero), _numbers(after, hero)
    return "; ".join(
        f"{name} {old.get(name, 0)} → {new.get(name, 0)}" for name in old | new if old.get(name, 0) != new.get(name, 0)
    )


def tell_whose_numbers_change(before: AnyGame, game: AnyGame) -> None:
    altered = [(hero, shifts) for hero in game.state.heroes.values() if (shifts := _shifts(before, game, hero))]
    names = listed(hero.name for hero, _ in altered)
    game.say(f"That alters the numbers of {names}." if altered else "That alters no hero's numbers.")
    for hero, shifts in altered:
        # To touch a hero is to have them settled under the new limits.
        game.change(hero)
        game.say(f"{hero.name}: {shifts}.", hero)
    if shifts := _shifts(before, game, None):
        game.say(f"The company: {shifts}.")
