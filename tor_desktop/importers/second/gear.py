"""Telling which of our types a piece of another tool's war gear is."""

import re
from collections.abc import Mapping
from functools import partial

from tor_desktop.editions.second import gear, traits
from tor_desktop.editions.second.state import OWN_FIGURES, Gear, Hero
from tor_desktop.editions.second.tables import GearTag, GearType, Tables
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import bare, known, mentions
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import spoken

_GRIP = re.compile(r"(?i)[(\[]?\b(?:[12] ?-?h|(?:[12]|one|two)[ -]hand(?:ed|s)?)\b[)\]]?")
SECOND_GRIP = "two_handed_injury"
_LONGEST_TAG = 3
_OUR_WORDS = {"headgear": "Helm"}


def without_grip(name: str) -> str:
    return " ".join(_GRIP.sub(" ", name).split()) or name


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


def listed_type(tables: Tables, name: str, tag: GearTag) -> str:
    ours = _OUR_WORDS.get(fold(bare(name)), name)
    return known(without_grip(ours), {key: kind for key, kind in tables.gear.items() if tag in kind.tags})


def _likest_type(
    tables: Tables, name: str, tag: GearTag, group: str, stated: Mapping[str, int | None], *, two_hands: bool
) -> str:
    """`group` is a proficiency, or what the armour is made of."""
    has_grips = stated.get(SECOND_GRIP) is not None

    def unlikeness(key: str) -> tuple[int, ...]:
        kind = tables.gear[key]
        if tag == "weapon":
            own_group = kind.proficiency or "brawling"
        elif "mail" in kind.tags:
            own_group = "mail"
        else:
            own_group = "leather"
        gap = sum(abs(n - getattr(kind, figure, n)) for figure, n in stated.items() if n is not None)
        return (
            own_group != fold(group) and bool(group),
            has_grips and not kind.two_handed_injury,
            -len(kind.name) if mentions(name, kind.name) else 0,
            bool(kind.two_handed_injury) and not (has_grips or two_hands),
            gap,
        )

    return min((key for key, kind in tables.gear.items() if tag in kind.tags), key=unlikeness)


def _figures_by_grip(
    intake: Intake, name: str, kind: GearType, stated: Mapping[str, int | None], *, two_hands: bool
) -> dict[str, int]:
    """Those that the file gives, with each Injury under the grip that it has here."""
    figures = {figure: number for figure, number in stated.items() if number is not None}
    if two_hands and 0 < kind.two_handed_injury <= figures.get("injury", 0):
        figures[SECOND_GRIP] = figures.pop("injury")
    if not kind.two_handed_injury and (second := figures.pop(SECOND_GRIP, None)) not in (None, figures.get("injury")):
        intake.set_aside(f"{name}: Two-handed Injury", second, f"{second} there, but here it has one Injury only.")
    return figures


def _report_lent_figures(intake: Intake, name: str, kind: GearType, given: Mapping[str, int]) -> None:
    lent = (each for each in (*OWN_FIGURES, SECOND_GRIP) if getattr(kind, each) and each not in given)
    if missing := " or ".join(gear.FIGURE_NAMES[each] for each in lent):
        intake.report(name, f"The file gives no {missing}, so that follows from its type, {kind.name}.")


def add_gear(
    armoury: Armoury[Gear],
    written: str,
    tag: GearTag,
    stated: Mapping[str, int | None],
    *,
    group: str = "",
    two_hands: bool = False,
    dropped: bool = False,
    note: str = "",
    words: str = "",
) -> Piece[Gear]:
    intake = armoury.intake
    tables: Tables = intake.game.tables
    name = intake.label(written)
    listed = listed_type(tables, name, tag)
    key = listed or _likest_type(tables, name, tag, group, stated, two_hands=two_hands)
    kind = tables.gear[key]
    if name and not listed:
        intake.report(
            name, f"No such {tag} is in the rule data. It keeps its name and figures, as a type of {kind.name}."
        )
    if listed and tag == "weapon" and group and fold(group) != (kind.proficiency or "brawling"):
        intake.report(
            kind.name, f"Used with {spoken(group)} there, but with {spoken(kind.proficiency or 'brawling')} here."
        )
    # "Spear (1h) [K]" is a plain Spear, but "Sword (Thorn)" has a name of its own.
    name = without_grip(name)
    name = kind.name if not name or (listed and len(fold(name)) - len(fold(bare(name))) <= _LONGEST_TAG) else name
    figures = _figures_by_grip(intake, name, kind, stated, two_hands=two_hands)
    if not listed:
        _report_lent_figures(intake, name, kind, figures)
    item = Gear(name=name, type=key, dropped=dropped, note=intake.remark_on(name, note))
    return armoury.add(item, figures, f"{written} {note} {words}")
