"""A hero typed into the second edition's usual fillable sheet. Its figures have virtues and rewards in them already."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.gear import FIGURE_NAMES
from tor_desktop.editions.second.state import Gear, Hero, Wound
from tor_desktop.editions.second.tables import GearTag, Tables
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.belongings import with_written_belongings
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import asides, bare, known, split_tail
from tor_desktop.importers.second import sheet
from tor_desktop.importers.second.gear import add_gear, armoury_of, find_rewards_in_figures, finished_gear
from tor_desktop.importers.second.gear_types import SECOND_GRIP, Entry
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import spoken

_TOTALS: dict[FigureKey, str] = {"max_endurance": "Endurance", "max_hope": "Hope", "parry": "Parry 1"}
_COUNTS = {
    "age": "Age",
    "shadow": "Shadow Points",
    "scars": "Shadow Scars",
    "fatigue": "Fatigue",
    "treasure": "Treasure",
    "skill_points": "Skill Points",
    "adventure_points": "Adventure Points",
}
# For each: the fields of its name, its strength and its Load.
_WORN: dict[GearTag, tuple[str, str, str]] = {
    "armour": ("Armour", "Protection 1", "Load 5"),
    "helm": ("Helm", "Protection 2", "Load 6"),
    "shield": ("Shield", "Parry 2", "Load 7"),
}
_WEAPONS = range(1, 5)
_RANK = re.compile(r"(.+) - rank ([1-6])")
_BETWEEN_NAMES = re.compile(r"[,;\n](?![^(),]*+\))")
_DICE = re.compile(r"(?i)\+?([0-9]{1,3}) ?d(?:6|ice)?(?: ?\+ ?[0-9]{1,3})?")
_DAYS = re.compile(r"(?i)([0-9]{1,4})(?: ?d(?:ays?)?\b.*)?")


def is_the_form(names: Collection[str]) -> bool:
    return {"heroicculture", "strengthrating"} <= set(map(fold, names))


def _names(*nodes: Node) -> list[str]:
    return Node([name for node in nodes for name in _BETWEEN_NAMES.split(node.text)], nodes[0].place).lines


def _ranks(file: Node, table: Collection[str]) -> dict[str, int]:
    """By the keys of the `table`. The last box that is ticked gives the rank, even where one before it was missed."""
    assert isinstance(file.value, dict)
    keys = {fold(key): key for key in table}
    ranks: dict[str, int] = {}
    for name, is_ticked in file.value.items():
        box = _RANK.fullmatch(name.casefold())
        if box and is_ticked and (key := keys.get(fold(box[1]))):
            ranks[key] = max(ranks.get(key, 0), int(box[2]))
    return ranks


def _rewards_in(armoury: Armoury[Gear], text: str) -> tuple[list[str], str]:
    """The rewards that it names, and the rest of it."""
    names = _names(Node(text))
    rewards = [name for name in names if all(known(each, armoury.rewards) for each in armoury.plainly(name))]
    rest = ", ".join(name for name in names if name not in rewards) if rewards else text
    return armoury.plainly(*rewards), rest


def _piece(
    armoury: Armoury[Gear], written: str, tag: GearTag, stated: dict[str, int | None], note: str = ""
) -> Piece[Gear]:
    """Adds one item of gear. Rewards may be in brackets after its name, or in its note."""
    rewards, note = _rewards_in(armoury, note)
    for aside in asides(written):
        named, rest = _rewards_in(armoury, aside[1:-1])
        written = written.replace(aside, f"({rest})" if rest else "").strip()
        rewards += [name for name in named if fold(name) not in map(fold, rewards)]
    piece = add_gear(armoury, Entry(written, tag, stated, note=note, rewards=list(map(armoury.identify, rewards))))
    for name in rewards:
        armoury.give(piece, name)
    return piece


def _add_weapon(armoury: Armoury[Gear], file: Node, number: int) -> None:
    intake = armoury.intake
    name = file[f"War Gear {number}"].line
    one_hand, _, both = file[f"Injury {number}"].line.partition("/")
    written = {
        "damage": file[f"Damage {number}"],
        "injury": Node(one_hand),
        SECOND_GRIP: Node(both),
        "load": file[f"Load {number}"],
    }
    if name or written["damage"]:
        stated = {
            key: intake.item_figure(f"{intake.label(name)}: {FIGURE_NAMES[key]}", node) for key, node in written.items()
        }
        _piece(armoury, name, "weapon", stated, file[f"Notes {number}"].text)
    else:
        intake.note("War gear", file[f"Notes {number}"].text)


def _add_worn(armoury: Armoury[Gear], file: Node, tag: GearTag) -> None:
    name, strength, load = (file[each] for each in _WORN[tag])
    dice = _DICE.fullmatch(strength.line)
    figure = armoury.intake.figure(spoken(tag), Node(dice[1]) if dice else strength)
    if figure or fold(name.line) not in ("", "none", "no"):
        stated = {
            "parry" if tag == "shield" else "protection": figure,
            "load": armoury.intake.figure(spoken(tag), load),
        }
        _piece(armoury, name.line, tag, stated)


def _gear(file: Node, intake: Intake, hero: Hero) -> tuple[Gear, ...]:
    armoury = armoury_of(intake, hero)
    for number in _WEAPONS:
        _add_weapon(armoury, file, number)
    for tag in _WORN:
        _add_worn(armoury, file, tag)
    # The list of rewards repeats those that are written on the items.
    borne = [key for piece in armoury.pieces for key in piece.item.rewards]
    for name in armoury.plainly(*_names(file["Rewards"])):
        if (key := known(name, armoury.rewards)) in borne:
            borne.remove(key)
        else:
            armoury.place(name, " ".join(asides(name)))
    find_rewards_in_figures(armoury, hero)
    return finished_gear(armoury)


def _with_things(file: Node, intake: Intake, hero: Hero) -> Hero:
    """A thing with a skill in brackets is a useful item."""
    plain = []
    for line in _names(file["Travelling Gear"]):
        skills = (each[1:-1] for each in asides(line) if known(each[1:-1], intake.game.tables.skills))
        if skill := next(skills, ""):
            hero = sheet.with_useful_item(intake, hero, bare(line), skill)
        else:
            plain.append(line)
    return with_written_belongings(intake, hero, "Travelling gear", plain)


def _wound(file: Node, intake: Intake) -> Wound | None:
    is_wounded = file["Wounded"].flag
    if is_wounded and (days := _DAYS.fullmatch(file["Injury"].line)):
        return Wound(days=int(days[1]))
    intake.note("Injury", file["Injury"].text)
    return Wound(days=0) if is_wounded else None


def _virtue_lines(file: Node, tables: Tables) -> list[str]:
    """A line is split at its commas only if each part is a virtue, since one may be followed by its rule."""
    lines = []
    for line in file["Virtues"].lines:
        parts = _names(Node(line))
        lines += parts if all(known(split_tail(each)[0], tables.virtues) for each in parts) else [line]
    return lines


def _compare_load(file: Node, intake: Intake, hero: Hero) -> None:
    written = intake.figure("Load", file["Load"])
    ours = figures.load(intake.game.tables, hero)
    # Some players count Fatigue in their Load, and some do not.
    if written is not None and written + hero.fatigue != ours.total:
        intake.compare(ours, written)


def read_hero(file: Node, intake: Intake) -> Hero:
    tables: Tables = intake.game.tables
    intake.christen(file["Name"].line)
    intake.note("Patron", file["Patron"].text)
    intake.note("Fellowship score", file["Fellowship Score"].line)
    features = _names(file["Distinctive Features A"], file["Distinctive Features B"])
    hero = sheet.new_hero(
        intake,
        file["Heroic Culture"].line,
        split_tail(file["Cultural Blessing"].line)[0],
        file["Standard of Living"].line,
        {key: file[at].whole for key, at in _TOTALS.items()},
        features,
        calling=intake.calling(file["Calling"].line, file["Shadow Path"].line),
        skills=_ranks(file, tables.skills),
        proficiencies=_ranks(file, tables.proficiencies),
        favoured=tuple(key for key in tables.skills if file[f"{key} - Favoured Skill"].flag),
        wound=_wound(file, intake),
        **{str(key): intake.score(key, file[f"{key} Rating"]) for key in tables.attributes},
        **{key: intake.count(spoken(key), file[key], most=HIGHEST_RANK) for key in tables.stature},
        **{key: intake.count(spoken(key), file[at]) for key, at in _COUNTS.items()},
    )
    hero = sheet.with_traits(intake, hero, features, _names(file["Flaws"]))
    targets = {key: intake.figure(f"{spoken(key)} TN", file[f"{key} TN"]) for key in tables.attributes}
    for line in _virtue_lines(file, tables):
        hero = sheet.with_virtue(intake, hero, line, "", targets)
    hero = _with_things(file, intake, replace(hero, gear=_gear(file, intake, hero)))
    ours = figures.all_figures(tables, hero)
    totals = {key: intake.figure(ours[key].name, file[at]) for key, at in _TOTALS.items()}
    hero = sheet.with_totals(intake, hero, totals | {figures.TARGET_NUMBERS[key]: n for key, n in targets.items()})
    hero = intake.with_present(hero, endurance=file["Current Endurance"], hope=file["Current Hope"])
    _compare_load(file, intake, hero)
    return intake.finished(hero, {each: file[each.value].flag for each in (Condition.WEARY, Condition.MISERABLE)})
