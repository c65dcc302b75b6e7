"""The war gear and rewards on Azrapse's sheet, where armour, headgear and shield each have a box for their figure."""

import re
from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.state import Hero
from tor_desktop.editions.first.tables import Tables
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.document import Node
from tor_desktop.importers.findings import NameOf
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import known, unhumped
from tor_desktop.importers.reconciling import find_unlisted_rewards, reconciled_gear
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.names import fold
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import dotted, spoken

# For each of the hero's figures, the kind of gear that gives it and what it is called on the item.
_BOXES: dict[FigureKey, tuple[str, str]] = {
    "protection": ("armour", "protection"),
    "protection_bonus": ("headgear", "protection_bonus"),
    "shield": ("shields", "parry"),
}
_DICE = re.compile(r"(?i)([0-9]{1,6}) ?d6?(?: ?\+ ?([0-9]{1,6}))?")
_KIND_AT_END = re.compile(r"(?i) (armour|headgear|helm|shield|weapon)$")


def with_gear(file: Node, intake: Intake, hero: Hero, comments: dict[str, str]) -> Hero:
    tables: Tables = intake.game.tables
    armoury = Armoury[WarGear](
        intake,
        tables.rewards,
        partial(gear.gear_figure, tables),
        lambda item, key: not gear.misfit(tables, item, key),
        lambda item: [tag.removesuffix("s") for tag in gear.type_of(tables, item).tags],
    )
    for entry in (each for each in (*file["weaponGear"].each(), *file["gear"].each()) if each["id"]):
        _add(armoury, entry, comments.get(fold(entry["id"].line), ""))
    totals, uncarried = _read_boxes(file, armoury, hero)
    for reward in file["rewards"].lines:
        name = unhumped(reward) if known(reward, tables.rewards) else _KIND_AT_END.sub(r" (\1)", unhumped(reward))
        key = armoury.identify(name)
        if key and gear.suits(tables, tables.rewards[key], "keepsake"):
            armoury.add(WarGear(name=tables.rewards[key].name, type="keepsake", rewards=(key,)), {})
        else:
            armoury.place(name, comments.get(fold(reward), ""))
    find_unlisted_rewards(armoury, hero, [key for key, reward in tables.rewards.items() if reward.quality])
    hero = replace(hero, gear=reconciled_gear(armoury))
    ours = figures.all_figures(tables, hero)
    for key, name in uncarried.items():
        intake.compare(ours[key], totals.pop(key), f"{name} is not carried")
    return intake.with_figures(hero, totals)


def _add(armoury: Armoury[WarGear], entry: Node, comment: str) -> None:
    intake = armoury.intake
    tables: Tables = intake.game.tables
    name = intake.label(unhumped(entry["id"].line))
    key = known(entry["id"].line, tables.gear)
    if key:
        name = tables.gear[key].name
    else:
        key = intake.names.identify(NameOf.GEAR, name, tables.gear, keeping="Keep it as a keepsake")
    written = {figure: entry[f"stats.{figure}"] for figure in ("damage", "edge", "injury")}
    if not key:
        intake.report(name, "No such gear is in the rule data. It is kept as a keepsake, with its Encumbrance.")
        intake.note(name, dotted(*(f"{spoken(figure)} {node.line}" for figure, node in written.items() if node)))
        written = {}
    written["encumbrance"] = entry["stats.enc"] or entry["enc"]
    gains = dict.fromkeys(("damage", "injury"), tables.gear[key].two_handed_gain if key else 0)
    stated = {
        figure: _first_grip(intake, f"{name}: {spoken(figure)}", node, gains.get(figure, 0))
        for figure, node in written.items()
    }
    if stated.get("edge") == 0:
        # An Edge of 0 would pierce with every roll.
        intake.set_aside(f"{name}: Edge", written["edge"].line, "None is given there, so our rules give the figure.")
        del stated["edge"]
    dropped = bool(entry["carried"]) and not entry["carried"].flag
    armoury.add(WarGear(name=name, type=key or "keepsake", dropped=dropped), stated, comment)


def _first_grip(intake: Intake, topic: str, node: Node, gain: int) -> int | None:
    """A weapon for either grip has two figures, as in "5/7". Here the second is the first and the `gain`."""
    first, second = (Node(part) for part in node.line.partition("/")[::2])
    number = gear.GANDALF_EDGE if fold(first.line) == "g" else intake.item_figure(topic, first)
    if second and second.whole != (number or 0) + gain:
        rule = f"two hands add {gain}" if gain else "it has only the first"
        intake.set_aside(topic, node.line, f"{node.line} there, but here {rule}.")
    return number


def _read_boxes(
    file: Node, armoury: Armoury[WarGear], hero: Hero
) -> tuple[dict[FigureKey, int | None], dict[FigureKey, str]]:
    """States each box on its item. Returns the hero's totals, and the items among them that are not carried."""
    intake = armoury.intake
    ours = figures.all_figures(intake.game.tables, replace(hero, gear=tuple(each.item for each in armoury.pieces)))
    # "3d+1" is three dice and a bonus that the armour itself gives.
    dice = _DICE.fullmatch(file["armour"].line)
    boxes: dict[FigureKey, Node] = {
        "protection": Node(dice[1]) if dice else file["armour"],
        "protection_bonus": file["headgear"],
        "shield": file["shield"],
    }
    totals = {key: intake.figure(ours[key].name, node) for key, node in boxes.items()}
    uncarried = {}
    for key, (tag, figure) in _BOXES.items():
        piece = _best(armoury, tag, figure)
        total = totals[key]
        if piece and total:
            from_virtues = 0 if piece.item.dropped else ours[key].total - armoury.figure(piece.item, figure).total
            piece.stated[figure] = max(0, total - from_virtues)
            if piece.item.dropped:
                uncarried[key] = piece.item.name
    armour = _best(armoury, "armour", "protection")
    bonus = int(dice[2] or 0) if dice else 0
    if armour and bonus:
        armour.stated["protection_bonus"] = bonus
    # With the headgear's box blank, the total follows from the gear.
    if bonus and (not armour or (not armour.item.dropped and totals["protection_bonus"] is not None)):
        totals["protection_bonus"] = (totals["protection_bonus"] or 0) + bonus
    return totals, uncarried


def _best(armoury: Armoury[WarGear], tag: str, figure: str) -> Piece[WarGear] | None:
    """The one that is worn, or else would be."""
    pieces = (each for each in armoury.pieces if tag in gear.type_of(armoury.intake.game.tables, each.item).tags)
    return min(pieces, key=lambda each: (each.item.dropped, -armoury.figure(each.item, figure).total), default=None)
