"""Foundry's effects on war gear. There they are bonuses of the hero's; here they are part of an item's figures."""

from msgspec.structs import replace

from tor_desktop.editions.second.state import Gear
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.second.foundry_effects import Change, applied
from tor_desktop.importers.second.foundry_rules import (
    CLOSE_DAMAGE,
    INJURY,
    PARRY_BONUS,
    PIERCING,
    PROTECTION_BONUS,
    RANGED_DAMAGE,
)
from tor_desktop.importers.second.gear_types import SECOND_GRIP
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.words import listed

# The figures that each changes, and the kinds of gear that have them.
_REACH = {
    PARRY_BONUS: (("parry",), {"shield"}),
    PROTECTION_BONUS: (("protection_bonus",), {"armour", "helm"}),
    CLOSE_DAMAGE: (("damage",), {"close"}),
    RANGED_DAMAGE: (("damage",), {"bow"}),
    INJURY: (("injury", SECOND_GRIP), {"weapon"}),
    PIERCING: (("piercing",), {"weapon"}),
}


class GearBonuses:
    def __init__(self, armoury: Armoury[Gear]) -> None:
        self._armoury = armoury
        # A figure as it was typed, and the changes to it.
        self._sums: dict[tuple[Piece[Gear], str], tuple[int, list[Change]]] = {}

    def _plain(self, piece: Piece[Gear], figure: str) -> int:
        return self._armoury.figure(replace(piece.item, rewards=()), figure).total

    def add(self, pieces: list[Piece[Gear]], changes: list[Change]) -> None:
        """Each change goes into the stated figure of those pieces that it can reach."""
        waiting = [each for each in changes if not each.counted]
        for path, (figures, kinds) in _REACH.items():
            new = [each for each in waiting if each.path == path]
            for piece in (each for each in pieces if new and kinds.intersection(self._armoury.kinds(each.item))):
                for figure in [each for each in figures if each in piece.stated] or figures[:1]:
                    typed = piece.stated.get(figure, self._plain(piece, figure))
                    typed, so_far = self._sums.setdefault((piece, figure), (typed, []))
                    so_far += new
                    piece.stated[figure] = max(0, applied(so_far, typed))
                    piece.by_effect.add(figure)
                    if len(pieces) > 1:
                        piece.shared.add(figure)

    def count_rewards_once(self) -> None:
        """Also shows how each sum that our rules do not explain was made."""
        for (piece, figure), (typed, changes) in self._sums.items():
            ours = self._armoury.figure(piece.item, figure)
            shown = piece.stated[figure]
            counted = [each for each in changes if each.counted]
            if not counted or shown == ours.total:
                continue
            by_rewards = ours.total - self._plain(piece, figure)
            is_doubled = typed == ours.total and shown - typed == by_rewards
            if is_doubled:
                piece.stated[figure] = typed
            # A second grip follows the first, which is told of.
            if ours.key == figure or ours.key not in piece.stated:
                told = _counted_once(ours, shown) if is_doubled else self._sum(piece, figure, typed, counted)
                self._armoury.intake.report(f"{piece.item.name}: {ours.name}", told)

    def _sum(self, piece: Piece[Gear], figure: str, typed: int, changes: list[Change]) -> str:
        effects = listed(f"{each.words} from {self._armoury.intake.label(each.source)}" for each in changes)
        text = f"Foundry shows {piece.stated[figure]}: {typed} on the item, with {effects}."
        if typed > (plain := self._plain(piece, figure)):
            text += (
                f" The typed {typed} is already above the plain {plain}, so a reward may be counted twice there."
                " If so, change the adjustment."
            )
        return text


def _counted_once(ours: Explained, shown: int) -> str:
    return (
        f"Foundry shows {shown}, since it adds a reward to a typed {ours.total} that already allows for that. "
        f"Here nothing is counted twice, so it is {ours.total}."
    )
