"""Another tool's war gear, entered as ours."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.second import gear, traits
from tor_desktop.editions.second.state import OWN_FIGURES, Gear, Hero
from tor_desktop.editions.second.tables import GearType, Tables
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import bare
from tor_desktop.importers.reconciling import find_unlisted_rewards, reconciled_gear
from tor_desktop.importers.second.gear_types import (
    SECOND_GRIP,
    Entry,
    group_of_type,
    listed_type,
    type_for,
    without_grip,
)
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import spoken

_LONGEST_TAG = 3


def armoury_of(intake: Intake, hero: Hero) -> Armoury[Gear]:
    tables: Tables = intake.game.tables
    halves = traits.granted(tables, hero, lambda e: e.halves_armour_load)

    def unhalved(item: Gear, ours: Explained, stated: int) -> int:
        """The tracker stores a Dwarf's armour at half its Load, as some players do; our rules halve it themselves."""
        kind = gear.type_of(tables, item)
        if not (halves and ours.key == "load" and {"armour", "helm"} & set(kind.tags)):
            return stated
        half = -(-ours.total // 2)
        halved_before_rewards = max(0, ours.total - kind.load // 2)
        if stated in (half, halved_before_rewards):
            return ours.total
        return 2 * stated if abs(stated - half) < abs(stated - ours.total) else stated

    return Armoury(
        intake,
        tables.rewards,
        partial(gear.gear_figure, tables, hero),
        lambda item, reward: not gear.misfit(tables, item, reward, item.rewards),
        lambda item: gear.type_of(tables, item).tags,
        unhalved,
    )


def _figures_by_grip(intake: Intake, name: str, kind: GearType, entry: Entry) -> dict[str, int]:
    figures = entry.figures_as(kind)
    if not kind.two_handed_injury and (second := figures.pop(SECOND_GRIP, None)) not in (None, figures.get("injury")):
        intake.set_aside(f"{name}: Two-handed Injury", second, f"{second} there, but here it has one Injury only.")
    return figures


def _report_lent_figures(intake: Intake, name: str, kind: GearType, given: Mapping[str, int]) -> None:
    lent = (each for each in (*OWN_FIGURES, SECOND_GRIP) if getattr(kind, each) and each not in given)
    if missing := " or ".join(gear.FIGURE_NAMES[each] for each in lent):
        intake.report(name, f"The file gives no {missing}, so that follows from its type, {kind.name}.")


def add_gear(armoury: Armoury[Gear], entry: Entry) -> Piece[Gear]:
    intake = armoury.intake
    tables: Tables = intake.game.tables
    name = without_grip(intake.label(entry.name))
    key, why = type_for(armoury, entry)
    kind = tables.gear[key]
    listed = listed_type(tables, name, entry.tag) == key
    if why:
        intake.report(name, f"It keeps its name and figures, as a type of {kind.name}, {why}.")
    if listed and entry.tag == "weapon" and entry.group and fold(entry.group) != group_of_type(kind):
        intake.report(kind.name, f"Used with {spoken(entry.group)} there, but with {spoken(group_of_type(kind))} here.")
    # "Spear (1h) [K]" is a plain Spear, but "Sword (Thorn)" has a name of its own.
    name = kind.name if not name or (listed and len(fold(name)) - len(fold(bare(name))) <= _LONGEST_TAG) else name
    figures = _figures_by_grip(intake, name, kind, entry)
    if not listed:
        _report_lent_figures(intake, name, kind, figures)
    item = Gear(name=name, type=key, dropped=entry.dropped, note=intake.remark_on(name, entry.note))
    return armoury.add(item, figures, f"{entry.name} {entry.words} {entry.note}")


def find_rewards_in_figures(armoury: Armoury[Gear], hero: Hero) -> None:
    tables: Tables = armoury.intake.game.tables
    find_unlisted_rewards(armoury, hero, [key for key, reward in tables.rewards.items() if not reward.makes])


def finished_gear(armoury: Armoury[Gear]) -> tuple[Gear, ...]:
    """Only famous gear bears an enchanted reward."""
    tables: Tables = armoury.intake.game.tables
    return tuple(
        replace(item, famous=item.famous or any(tables.rewards[key].makes for key in item.rewards))
        for item in reconciled_gear(armoury)
    )
