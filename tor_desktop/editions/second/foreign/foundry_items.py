"""The war gear, rewards and other belongings of a Foundry actor."""

from msgspec.structs import replace

from tor_desktop.editions.second.foreign import sheet
from tor_desktop.editions.second.foreign.foundry_effects import Change, Effects, system_of
from tor_desktop.editions.second.foreign.gear import add_gear, armoury_of, listed_type, without_grip
from tor_desktop.editions.second.state import Gear, Hero
from tor_desktop.editions.second.tables import GearTag, Tables
from tor_desktop.rules.explained import Adjustment
from tor_desktop.rules.foreign.armoury import Armoury, Piece
from tor_desktop.rules.foreign.document import Node
from tor_desktop.rules.foreign.intake import Intake
from tor_desktop.rules.foreign.matching import bare, known
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import dotted, spoken

PARRY_BONUS = "bonuses.defense.shieldParry"
_SKILL_BONUS = "bonuses.commonSkills."
_WORN: dict[str, GearTag] = {"head": "helm", "shield": "shield"}


def value_of(item: Node, key: str) -> Node:
    return system_of(item)[key].inner("value")


def kind_of(item: Node) -> str:
    return item["type"].line.casefold()


def group_of(item: Node) -> str:
    return value_of(item, "group").line.rpartition(".")[2].casefold()


class Belongings:
    def __init__(self, intake: Intake, effects: Effects, items: list[Node]) -> None:
        self._intake, self._effects, self._items = intake, effects, items
        self._tables: Tables = intake.game.tables
        self._rewards = {known(each["name"].line, self._tables.rewards) for each in self._of_kind("reward")} - {""}
        # What Foundry takes them all to weigh.
        self.load = 0

    def _of_kind(self, *kinds: str) -> list[Node]:
        return [item for item in self._items if kind_of(item) in kinds]

    def _figure(self, item: Node, key: str) -> int | None:
        node = value_of(item, key) or value_of(item, "encumbrance" if key == "load" else key)
        number = self._intake.figure(f"{self._intake.label(item['name'].line)}: {spoken(key)}", node)
        if key == "load" and not value_of(item, "dropped").flag:
            self.load += number or 0
        return number

    def gear(self, hero: Hero) -> tuple[Gear, ...]:
        armoury = armoury_of(self._intake, hero)
        grips: dict[tuple[str, str], Piece[Gear]] = {}
        # The entry that has the weight comes first, since the other grip of a weapon is entered with none.
        for item in sorted(self._of_kind("weapon"), key=lambda each: not value_of(each, "load").flag):
            piece, name = self._weapon(armoury, item), item["name"].line
            first = grips.setdefault((fold(bare(without_grip(name))), piece.item.type), piece)
            if (
                first is not piece
                and not piece.stated.get("load")
                and ("injury" in first.stated) != ("injury" in piece.stated)
            ):
                self._join_grips(armoury, first, piece)
        for item in self._of_kind("armour"):
            self._armour(armoury, item)
        for item in self._of_kind("reward"):
            name, about = item["name"].line, self._intake.plain("Reward", value_of(item, "description").text)
            # The description of a known reward is the book's, and names every kind of item that it could go on.
            armoury.place(name, name.removeprefix(bare(name)).strip(" ()") if known(name, armoury.rewards) else about)
        return armoury.gear()

    def _join_grips(self, armoury: Armoury[Gear], first: Piece[Gear], second: Piece[Gear]) -> None:
        armoury.pieces.remove(second)
        first.stated, first.words = second.stated | first.stated, f"{first.words} {second.words}"
        self._intake.report(first.item.name, "Entered twice there, for one hand and for two. Here it is one weapon.")

    def _add(self, armoury: Armoury[Gear], item: Node, tag: GearTag, stated: dict[str, int | None]) -> Piece[Gear]:
        name, about = item["name"].line, value_of(item, "description").text
        piece = add_gear(
            armoury,
            name,
            tag,
            stated | {"load": self._figure(item, "load")},
            group=self._intake.label(group_of(item)) if tag in ("weapon", "armour") else "",
            two_hands=value_of(item, "twoHandWeapon").flag,
            dropped=value_of(item, "dropped").flag,
            note=dotted(value_of(item, "notes").text, "" if listed_type(self._tables, name, tag) else about),
            words=" ".join(each.effect for each in self._effects.of(item)),
        )
        for change in self._effects.of(item):
            # An effect that is named after one of the hero's rewards gives way to that reward's own rule.
            change.counted |= known(change.effect, self._tables.rewards) in self._rewards
        return piece

    def _weapon(self, armoury: Armoury[Gear], item: Node) -> Piece[Gear]:
        def own(path: str, stored: int) -> int:
            return max(0, self._effects.on(f"bonuses.combat.{path}", stored, lambda change: change.item is item))

        injury, usual = self._figure(item, "injury"), self._tables.piercing_roll
        piercing = own("piercingBlow", usual)
        stated = {
            "damage": self._figure(item, "damage"),
            "injury": injury and own("injury", injury),
            "piercing": None if piercing == usual else piercing,
        }
        return self._add(armoury, item, "weapon", stated)

    def _armour(self, armoury: Armoury[Gear], item: Node) -> None:
        tag, strength = _WORN.get(group_of(item), "armour"), self._figure(item, "protection")
        in_use = value_of(item, "equipped").flag and not value_of(item, "dropped").flag

        def improves_it(change: Change) -> bool:
            return change.item is item or (in_use and change.item is not None and kind_of(change.item) == "reward")

        if tag == "shield":
            strength = max(0, self._effects.on(PARRY_BONUS, strength or 0, improves_it))
        piece = self._add(armoury, item, tag, {"parry" if tag == "shield" else "protection": strength})
        if value_of(item, "equipped") and not in_use and not piece.item.dropped:
            self._intake.report(piece.item.name, f"Not equipped there. Here the best {tag} carried always counts.")

    def with_other_items(self, hero: Hero) -> Hero:
        """Only its effect tells a useful item or an artefact from any other thing in the pack."""
        intake = self._intake
        for item in self._of_kind("miscellaneous"):
            name, about = intake.label(item["name"].line, "An item"), value_of(item, "description").text
            load, dropped = self._figure(item, "load") or 0, value_of(item, "dropped").flag
            helps = [each for each in self._effects.of(item) if each.path.startswith(_SKILL_BONUS)]
            skills, dice = (
                [each.path.removeprefix(_SKILL_BONUS) for each in helps],
                {each.value.whole for each in helps},
            )
            is_artefact, is_useful = dice == {self._tables.artefact_dice}, dice == {1} and len(helps) == 1
            for change in helps:
                change.counted = is_artefact or is_useful
            if is_artefact:
                hero = sheet.with_artefact(intake, hero, name, skills, about, dropped=dropped)
                load = max(0, load - self._tables.artefact_load)
            elif is_useful:
                hero = sheet.with_useful_item(intake, hero, name, skills[0])
                intake.note(name, about)
            else:
                quantity = value_of(item, "quantity").line
                intake.note("Belongings", dotted(name if quantity in ("", "1") else f"{name} × {quantity}", about))
            if load and not dropped:
                intake.report(name, f"Its Load of {load} is kept as an adjustment.")
                hero = replace(
                    hero, adjustments=(*hero.adjustments, Adjustment(figure="load", label=name, amount=load))
                )
        return hero
