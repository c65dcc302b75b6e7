"""The war gear, rewards and other belongings of a Foundry actor."""

from msgspec.structs import replace

from tor_desktop.editions.second.state import Gear, Hero
from tor_desktop.editions.second.tables import GearTag, Tables
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.belongings import with_belonging
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import bare, known
from tor_desktop.importers.second import sheet
from tor_desktop.importers.second.foundry_bonuses import GearBonuses
from tor_desktop.importers.second.foundry_effects import Change, Effects, applied, system_of
from tor_desktop.importers.second.foundry_rules import (
    PARRY_BONUS,
    PROTECTION_BONUS,
    SKILL_BONUS,
    reward_gives,
    reward_that_does,
)
from tor_desktop.importers.second.gear import add_gear, armoury_of, find_rewards_in_figures, finished_gear
from tor_desktop.importers.second.gear_types import SECOND_GRIP, Entry, listed_type, without_grip
from tor_desktop.rules.explained import Adjustment
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import dotted, signed, spoken

_WORN: dict[str, GearTag] = {"head": "helm", "shield": "shield"}


def value_of(item: Node, key: str) -> Node:
    return system_of(item)[key].inner("value")


def kind_of(item: Node) -> str:
    return fold(item["type"].line)


def group_of(item: Node) -> str:
    return value_of(item, "group").line.rpartition(".")[2].casefold()


def _takes_two_hands(item: Node) -> bool:
    return value_of(item, "twoHandWeapon").flag


class Belongings:
    def __init__(self, intake: Intake, effects: Effects, items: list[Node]) -> None:
        self._intake = intake
        self._effects = effects
        self._items = items
        self._tables: Tables = intake.game.tables
        # What Foundry takes them all to weigh.
        self.load = 0
        # Our id for each reward, if it has one.
        self._rewards: dict[Node, str] = {}

    def _of_kind(self, *kinds: str) -> list[Node]:
        return [item for item in self._items if kind_of(item) in kinds]

    def _figure(self, item: Node, key: str) -> int | None:
        node = value_of(item, key) or value_of(item, "encumbrance" if key == "load" else key)
        number = self._intake.item_figure(f"{self._intake.label(item['name'].line)}: {spoken(key)}", node)
        if key == "load" and not value_of(item, "dropped").flag:
            self.load += number or 0
        return number

    def with_gear(self, hero: Hero) -> Hero:
        armoury = armoury_of(self._intake, hero)
        bonuses = GearBonuses(armoury)
        for item in self._of_kind("reward"):
            by_effect = reward_that_does(self._tables, self._effects.of(item))
            self._rewards[item] = armoury.identify(item["name"].line, by_effect)
        for item, other_grip in self._weapons().items():
            self._weapon(armoury, bonuses, item, other_grip)
        weapons = list(armoury.pieces)
        for item in self._of_kind("armour"):
            self._armour(armoury, bonuses, item)
        for item, key in self._rewards.items():
            name = item["name"].line
            about = self._intake.plain("Reward", value_of(item, "description").text)
            # The description of a known reward is the book's, and names every kind of item that it could go on.
            clue = name.removeprefix(bare(name)).strip(" ()") if key else about
            bearer = armoury.place(name, clue)
            # In Foundry the effect counts for every weapon, and so it does here if its own cannot be told.
            bonuses.add([bearer] if bearer else weapons, self._effects.of(item))
            hero = self._with_protection(hero, item)
        self._place_loose_effects(armoury)
        find_rewards_in_figures(armoury, hero)
        bonuses.count_rewards_once()
        self._leave_to_rewards(armoury)
        return replace(hero, gear=finished_gear(armoury))

    def _place_loose_effects(self, armoury: Armoury[Gear]) -> None:
        """An effect on the actor itself may be all that there is of a reward."""
        present = {*self._rewards.values(), *(key for piece in armoury.pieces for key in piece.item.rewards)}
        for change in (each for each in self._effects.changes if each.item is None):
            key = known(change.effect, armoury.rewards)
            if key and key not in present:
                present.add(key)
                armoury.place(change.effect)

    def _leave_to_rewards(self, armoury: Armoury[Gear]) -> None:
        """Marks the remaining effects that a reward on the gear gives by its own rule."""
        borne = {key for piece in armoury.pieces for key in piece.item.rewards}
        for change in self._effects.changes:
            if (key := self._reward_behind(change)) in borne:
                change.counted |= reward_gives(self._tables.rewards[key].effects, change)

    def _reward_behind(self, change: Change) -> str:
        if change.item in self._rewards:
            return self._rewards[change.item]
        return known(change.effect, self._tables.rewards)

    def _with_protection(self, hero: Hero, reward: Node) -> Hero:
        """What a reward adds to the Protection roll, if no armour has taken it."""
        amount = applied([each for each in self._effects.waiting(PROTECTION_BONUS) if each.item is reward], 0)
        if not amount:
            return hero
        name = self._intake.label(reward["name"].line, "A reward")
        self._intake.report(name, f"Its {signed(amount)} is kept as an adjustment to the Protection bonus.")
        added = Adjustment(figure="protection_bonus", label=name, amount=amount)
        return replace(hero, adjustments=(*hero.adjustments, added))

    def _weapons(self) -> dict[Node, Node | None]:
        """Each with the entry for its other grip, which is entered with no Load."""
        weapons: dict[Node, Node | None] = {}
        single: dict[tuple[str, bool], Node] = {}
        for item in sorted(self._of_kind("weapon"), key=lambda each: not value_of(each, "load").flag):
            name = fold(bare(without_grip(item["name"].line)))
            two_hands = _takes_two_hands(item)
            if not value_of(item, "load").flag and (name, not two_hands) in single:
                weapons[single.pop((name, not two_hands))] = item
            else:
                weapons[item] = None
                single.setdefault((name, two_hands), item)
        return weapons

    def _add(
        self, armoury: Armoury[Gear], item: Node, tag: GearTag, stated: dict[str, int | None], other: Node | None = None
    ) -> Piece[Gear]:
        name = item["name"].line
        entries = (item, other) if other else (item,)
        texts = ("notes",) if listed_type(self._tables, name, tag) else ("notes", "description")
        entry = Entry(
            name,
            tag,
            stated | {"load": self._figure(item, "load")},
            group=self._intake.label(group_of(item)) if tag in ("weapon", "armour") else "",
            two_hands=_takes_two_hands(item) and not other,
            dropped=value_of(item, "dropped").flag,
            note=dotted(*dict.fromkeys(value_of(entry, key).text for entry in entries for key in texts)),
            words=" ".join(each.effect for entry in entries for each in self._effects.of(entry)),
            rewards=list(filter(None, self._rewards.values())),
        )
        return add_gear(armoury, entry)

    def _weapon(self, armoury: Armoury[Gear], bonuses: GearBonuses, item: Node, other: Node | None) -> None:
        one, two = sorted((item, other), key=_takes_two_hands) if other else (item, None)
        stated = {key: self._figure(one, key) for key in ("damage", "injury")}
        stated[SECOND_GRIP] = self._figure(two, "injury") if two else None
        piece = self._add(armoury, item, "weapon", stated, other)
        changes = self._effects.of(one)
        if two:
            name = piece.item.name
            self._intake.report(name, "Entered twice there, for one hand and for two. Here it is one weapon.")
            if (damage := self._figure(two, "damage")) not in (None, stated["damage"]):
                why = f"{damage} there, but here a weapon has one Damage for both grips."
                self._intake.set_aside(f"{name}: Two-handed Damage", damage, why)
            # An effect that is on both entries counts once.
            known_already = {(each.path, each.mode, each.value.line) for each in changes}
            for change in self._effects.of(two):
                change.counted = (change.path, change.mode, change.value.line) in known_already
                changes.append(change)
        bonuses.add([piece], changes)

    def _armour(self, armoury: Armoury[Gear], bonuses: GearBonuses, item: Node) -> None:
        tag = _WORN.get(group_of(item), "armour")
        strength = self._figure(item, "protection")
        in_use = value_of(item, "equipped").flag and not value_of(item, "dropped").flag
        piece = self._add(armoury, item, tag, {"parry" if tag == "shield" else "protection": strength})
        bonuses.add([piece], self._effects.of(item))
        if in_use:
            parrying = self._effects.waiting(PARRY_BONUS)
            bonuses.add([piece], [each for each in parrying if each.item in self._rewards or self._reward_behind(each)])
        elif value_of(item, "equipped") and not piece.item.dropped:
            self._intake.report(piece.item.name, f"Not equipped there. Here the best {tag} carried always counts.")

    def with_other_items(self, hero: Hero) -> Hero:
        """Only its effect tells a useful item or an artefact from any other thing in the pack."""
        intake = self._intake
        for item in self._of_kind("miscellaneous"):
            name = intake.label(item["name"].line, "An item")
            about = value_of(item, "description").text
            load = self._figure(item, "load") or 0
            dropped = value_of(item, "dropped").flag
            helps = [each for each in self._effects.of(item) if each.path.startswith(SKILL_BONUS)]
            skills = [each.path.removeprefix(SKILL_BONUS) for each in helps]
            dice = {each.value.whole for each in helps}
            is_artefact = dice == {self._tables.artefact_dice}
            is_useful = dice == {1} and len(helps) == 1
            for change in helps:
                change.counted = is_artefact or is_useful
            if is_artefact:
                hero = sheet.with_artefact(intake, hero, name, skills, about, dropped=dropped)
                load = max(0, load - self._tables.artefact_load)
            elif is_useful:
                hero = sheet.with_useful_item(intake, hero, name, skills[0])
                intake.note(f"About {name}", about)
            else:
                quantity = intake.figure(f"{name}: Quantity", value_of(item, "quantity"), instead="it is 1")
                hero = with_belonging(intake, hero, name, 1 if quantity is None else quantity, about)
            if load and not dropped:
                intake.report(name, f"Its Load of {load} is kept as an adjustment.")
                hero = replace(
                    hero, adjustments=(*hero.adjustments, Adjustment(figure="load", label=name, amount=load))
                )
        return hero
