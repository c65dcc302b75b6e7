"""What the window and the paper both say of a hero."""

from tor_desktop.editions.second import figures, gear, traits
from tor_desktop.editions.second.actions.awards import stowed_treasure
from tor_desktop.editions.second.state import UNTOLD, Gear, Hero, SecondGame
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.cells import Text, Tip
from tor_desktop.sheet.pages import Row
from tor_desktop.views.adventurers.cards import who_is


def described(game: SecondGame, hero: Hero) -> str:
    culture = traits.culture_of(game.tables, hero)
    return who_is(
        game, hero, dotted(hero.title, culture.member or culture.name), traits.living_of(game.tables, hero).name
    )


def taint_rows(game: SecondGame, hero: Hero) -> list[Row]:
    taint = figures.shadow_from_curses(game.tables, hero)
    return [(Text(f"A curse adds {taint} Shadow", "small"),)] if taint else []


def treasure_places(hero: Hero) -> Tip:
    places = [
        ("Stowed", stowed_treasure(hero)),
        ("Carried", hero.carried_treasure),
        ("On the mount", hero.pack_treasure),
    ]
    places += [(f"On {mount.name}", mount.treasure) for mount in hero.mounts]
    return Tip(f"Treasure {hero.treasure}", tuple((place, str(amount)) for place, amount in places if amount))


def still_to_wake(game: SecondGame, item: Gear) -> str:
    if UNTOLD in item.dormant:
        return "It has more to wake."
    return f"Still to wake: {', '.join(gear.reward_names(game.tables, item.dormant))}." if item.dormant else ""
