"""A hero's cards to cut out: their virtues, and gear that bears a reward."""

from collections.abc import Iterator

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Tables
from tor_desktop.editions.first.views.sheet import ARMOUR_HEAD, WEAPON_HEAD, gear_figures, is_a_weapon, reward_notes
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import capitalised
from tor_desktop.sheet.composed import (
    Line,
    Prose,
    TableCard,
)
from tor_desktop.views.adventurers import sheet_tiers as tiers
from tor_desktop.views.adventurers.table_cards import each_once, figure_entries, gear_icon, kind_beside, virtue_card


def _gear_card(tables: Tables, hero: Hero, item: WarGear) -> TableCard:
    head = WEAPON_HEAD if is_a_weapon(tables, item) else ARMOUR_HEAD
    numbers = figure_entries(head, gear_figures(tables, hero, item))
    kind = gear.type_of(tables, item)
    grip = [Prose("", aside=capitalised(tiers.BY_GRIP))] if kind.two_handed_gain else []
    lines: tuple[Line, ...] = (*numbers, *grip, *reward_notes(tables, item), Prose("", item.note))
    about = kind_beside(item.name, kind.name, "War gear")
    return TableCard(item.name, about, gear_icon((*kind.tags, kind.group)), lines, hero.name)


def hero_cards(game: FirstGame, hero: Hero) -> Iterator[TableCard]:
    tables = game.tables
    yield from (virtue_card(game, hero, each.name, "Blessing", each) for each in traits.blessings_of(tables, hero))
    virtues = []
    for held in hero.virtues:
        kind = "Talent" if held.talent else "Virtue"
        virtues.append(virtue_card(game, hero, traits.virtue_title(tables, held), kind, traits.virtue_of(tables, held)))
    yield from each_once(virtues)
    yield from (_gear_card(tables, hero, item) for item in hero.gear if item.rewards)
