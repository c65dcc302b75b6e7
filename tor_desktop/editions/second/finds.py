"""Magical treasure: what a find is, drawing one by chance, and what players know of it."""

from msgspec.structs import replace

from tor_desktop.editions.second import gear
from tor_desktop.editions.second.state import UNTOLD, Artefact, Find, Gear, HeldCurse, SecondGame
from tor_desktop.editions.second.tables import Curse, FindKind, Tables
from tor_desktop.rules.adventurers.interview import drawn
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.dice import SUCCESS_SIDES
from tor_desktop.rules.names import row
from tor_desktop.rules.play.adversaries import kinds_of_foe
from tor_desktop.rules.powers.tables import Circumstance
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import dotted, listed


def kind_of(tables: Tables, find: Find) -> FindKind:
    blessings = len(find.artefact.skills) if find.artefact else 0
    kinds = [kind for kind in tables.treasure.finds.values() if bool(kind.blessings) == bool(find.artefact)]
    return min(kinds, key=lambda kind: abs(kind.blessings - blessings))


def _blessings(tables: Tables, dice: Dice, count: int) -> tuple[str, ...]:
    """A skill that comes up twice is rolled again."""
    lists = tables.treasure.blessings
    skills: dict[str, None] = {}
    while len(skills) < min(count, len({skill for each in lists for skill in each})):
        chosen = lists[(dice.roll(SUCCESS_SIDES) - 1) * len(lists) // SUCCESS_SIDES]
        skills[chosen[(dice.roll(SUCCESS_SIDES) - 1) * len(chosen) // SUCCESS_SIDES]] = None
    return tuple(skills)


def _fitting(tables: Tables, item: Gear, make: str, *, enchanted: bool) -> list[str]:
    borne = item.rewards + item.dormant
    return [
        key
        for key, reward in tables.rewards.items()
        if (make in reward.makes if enchanted else not reward.makes) and not gear.misfit(tables, item, key, borne)
    ]


def _famous_gear(tables: Tables, dice: Dice) -> Gear:
    """An enchanted quality that works at once, and plain ones to wake."""
    plain = [Gear(name=kind.name, type=key, famous=True) for key, kind in tables.gear.items() if kind.load]
    possible = [
        (item, make)
        for item in plain
        for make in tables.treasure.makes.values()
        if _fitting(tables, item, make.name, enchanted=True)
    ]
    if not possible:
        raise Refusal("This campaign's rules have no enchanted quality for a famous item.")
    item, make = drawn(dice, possible, 1)[0]
    item = replace(item, rewards=tuple(drawn(dice, _fitting(tables, item, make.name, enchanted=True), 1)))
    for _ in range(tables.famous.most_qualities - 1):
        item = replace(item, dormant=(*item.dormant, *drawn(dice, _fitting(tables, item, "", enchanted=False), 1)))
    banes = (
        () if {"armour", "helm"} & set(gear.type_of(tables, item).tags) else drawn(dice, make.banes, make.bane_count)
    )
    return replace(item, name=f"{make.name} {item.name.lower()}", banes=tuple(banes))


def drawn_find(tables: Tables, dice: Dice, kind: FindKind) -> Find:
    if kind.blessings:
        return Find(artefact=Artefact(name=kind.name, skills=_blessings(tables, dice, kind.blessings), known=False))
    return Find(gear=_famous_gear(tables, dice))


def secrets_of(tables: Tables, item: Gear | Artefact) -> str:
    """All that there is to know of it."""
    curse = f"cursed: {row(tables.curses, item.curse.id, Curse).name}" if item.curse else ""
    if isinstance(item, Artefact):
        return dotted(f"blesses {listed(ability_name(tables, skill) for skill in item.skills) or 'nothing yet'}", curse)
    qualities = ", then ".join(gear.reward_names(tables, item.rewards + item.dormant))
    return dotted(gear.type_of(tables, item).name, qualities, banes_text(tables, item), curse)


def curse_title(tables: Tables, curse: HeldCurse) -> str:
    name = row(tables.curses, curse.id, Curse).name
    return f"{name} ({tables.attributes[curse.attribute].name})" if curse.attribute else name


def sleeping_curse(tables: Tables, item: Gear | Artefact) -> str:
    if not item.curse or item.curse.awake:
        return ""
    attribute = f" of {tables.attributes[item.curse.attribute].name}" if item.curse.attribute else ""
    return f"a sleeping curse, {row(tables.curses, item.curse.id, Curse).name}{attribute}"


def kept_from_its_bearer(tables: Tables, item: Gear | Artefact) -> str:
    """Nothing, of an item as players know it."""
    untold = ""
    if isinstance(item, Artefact) and item.skills and not item.known:
        untold = f"blesses {listed(ability_name(tables, skill) for skill in item.skills)}"
    if isinstance(item, Gear) and item.dormant and UNTOLD not in item.dormant:
        untold = f"still to wake: {', then '.join(gear.reward_names(tables, item.dormant))}"
    return dotted(untold, sleeping_curse(tables, item))


def reveal_woken_curses(game: SecondGame) -> None:
    """Players may read a curse's row from when it first wakes on an item."""
    items = (item for hero in game.state.heroes.values() for item in hero.cursable)
    woken = (f"curses.{item.curse.id}" for item in items if item.curse and item.curse.awake)
    revealed = tuple(dict.fromkeys((*game.company.revealed_rows, *woken)))
    if revealed != game.company.revealed_rows:
        game.change_company(revealed_rows=revealed)


def possible_banes(tables: Tables) -> dict[str, Circumstance]:
    return {key: each for key, each in kinds_of_foe(tables).items() if each.can_be_a_bane}


def bane_names(tables: Tables, item: Gear) -> list[str]:
    return [row(tables.conditions.circumstances, key, Circumstance).name for key in item.banes]


def banes_text(tables: Tables, item: Gear) -> str:
    return f"bane of {listed(bane_names(tables, item))}" if item.banes else ""
