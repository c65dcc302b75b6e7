"""The war gear and rewards of a hero of the TOR2e tracker."""

from msgspec.structs import replace

from tor_desktop.editions.second.gear import FIGURE_NAMES
from tor_desktop.editions.second.state import Gear, Hero
from tor_desktop.editions.second.tables import GearTag
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import bare, mentions
from tor_desktop.importers.second.gear import add_gear, armoury_of, find_rewards_in_figures, finished_gear
from tor_desktop.importers.second.gear_types import SECOND_GRIP, Entry
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import dotted, spoken


def name_in(line: str) -> str:
    """A name is followed by a dash and a summary of its rule."""
    return line.partition(" — ")[0]


def listed_or_written(file: Node, key: str) -> list[tuple[str, str]]:
    """Names with their descriptions. Older saves have only the text."""
    entries = [
        (each.inner("name").line, each["desc"].text if each.has("desc") else "") for each in file[f"{key}List"].each()
    ]
    return entries or [(name_in(line), line.partition(" — ")[2]) for line in file[key].lines]


def _reward_ids(armoury: Armoury[Gear], names: list[str]) -> list[str]:
    return list(filter(None, map(armoury.identify, armoury.plainly(*names))))


def _weapon(armoury: Armoury[Gear], weapon: Node, rewards: list[str]) -> Piece[Gear]:
    intake = armoury.intake
    name = weapon["name"].line
    injury, both_grips, second = weapon["inj"].line.partition("/")
    written = {"damage": weapon["dmg"], "injury": Node(injury), SECOND_GRIP: Node(second), "load": weapon["load"]}
    entry = Entry(
        name,
        "weapon",
        {key: intake.item_figure(f"{intake.label(name)}: {FIGURE_NAMES[key]}", node) for key, node in written.items()},
        group=intake.label(weapon["prof"].line),
        two_hands=fold(weapon["grip"].line) == "2h" and not both_grips,
        note=weapon["notes"].text,
        rewards=_reward_ids(armoury, weapon["rewards"].lines or rewards),
    )
    return add_gear(armoury, entry)


def _worn(file: Node, armoury: Armoury[Gear], tag: GearTag, rewards: list[str]) -> Piece[Gear] | None:
    figure, key = ("parry", "shieldTotal") if tag == "shield" else ("protection", f"{tag}Prot")
    strength = armoury.intake.figure(spoken(tag), file[key])
    load = armoury.intake.figure(spoken(tag), file[f"{tag}Load"])
    if tag == "shield":
        strength = strength or armoury.intake.figure("Shield", file["shieldBase"])
    name = file[f"{tag}Notes"].line
    if strength or load:
        borne = _reward_ids(armoury, file[f"{tag}Rewards"].lines or rewards)
        return add_gear(armoury, Entry(name, tag, {figure: strength or 0, "load": load or 0}, rewards=borne))
    armoury.intake.note(spoken(tag), name)
    return None


def gear_of(file: Node, intake: Intake, hero: Hero) -> tuple[Gear, ...]:
    armoury = armoury_of(intake, hero)
    rows = (each for each in file["weapons"].each() if each["name"] or each["dmg"])
    rewards = [name for name, _ in listed_or_written(file, "rewards")]
    borne = [(_weapon(armoury, each, rewards), each["rewards"].lines) for each in rows]
    worn: tuple[GearTag, ...] = ("armour", "helm", "shield")
    borne += [(piece, file[f"{tag}Rewards"].lines) for tag in worn if (piece := _worn(file, armoury, tag, rewards))]
    given = []
    for piece, names in borne:
        for name in armoury.plainly(*names):
            armoury.give(piece, name)
            given.append(fold(bare(name)))
    # The list of rewards repeats those that are written on the items.
    targets = [
        dotted(*(each[key].line for key in ("appliedLabel", "appliedTo", "appliedKind") if each.has(key)))
        for each in file["rewardsList"].each()
    ]
    for place, (name, about) in enumerate(listed_or_written(file, "rewards")):
        plain, *others = armoury.plainly(name)
        left = 1 + len(others)
        while left and fold(bare(plain)) in given:
            given.remove(fold(bare(plain)))
            left -= 1
        clue = (targets and targets[place]) or f"{plain.partition('(')[2].rstrip(')')} {about}".strip()
        armoury.place_several(plain, clue, left)
    for item in file["magicalItems"].each():
        if mentions(item["type"].line, "famous"):
            _make_famous(armoury, item)
    find_rewards_in_figures(armoury, hero)
    return finished_gear(armoury)


def about_item(item: Node) -> str:
    curse = f"cursed: {item['curseType'].line}".strip(": ") if item["cursed"].flag else ""
    return dotted(item["craftsmanship"].line, curse, item["notes"].text)


def _make_famous(armoury: Armoury[Gear], item: Node) -> None:
    intake = armoury.intake
    name = armoury.intake.label(item["name"].line, "A famous item")
    qualities = item["qualities"].each()
    piece = next((each for each in armoury.pieces if fold(each.item.name) == fold(name)), None)
    if piece is None:
        intake.report(name, "This famous item has no figures among the war gear there. It is kept in the notes.")
        intake.note(name, dotted(item["type"].line, about_item(item), *(each.inner("name").line for each in qualities)))
        return
    piece.item = replace(
        piece.item, famous=True, note=intake.remark_on(name, dotted(piece.item.note, about_item(item)))
    )
    for quality in qualities:
        written = quality.inner("name").line
        key = armoury.identify(written)
        if not quality.has("active") or quality["active"].flag:
            if key not in piece.item.rewards:
                armoury.give(piece, written)
        elif key:
            piece.item = replace(piece.item, dormant=(*piece.item.dormant, key))
        else:
            intake.note(name, f"still to wake: {written}")
