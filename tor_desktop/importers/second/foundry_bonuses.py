"""Foundry's effects on war gear. There they are bonuses of the hero's; here they are part of an item's figures."""

from msgspec.structs import replace

from tor_desktop.editions.second.state import Gear
from tor_desktop.importers.armoury import Armoury, Piece
from tor_desktop.importers.second.foundry_effects import Change, applied
from tor_desktop.importers.second.gear import SECOND_GRIP
from tor_desktop.rules.words import listed, signed

PARRY_BONUS = "bonuses.defense.shieldParry"
PROTECTION_BONUS = "bonuses.defense.protection"
# The figures that each changes, and the kinds of gear that have them.
_REACH = {
    PARRY_BONUS: (("parry",), {"shield"}),
    PROTECTION_BONUS: (("protection_bonus",), {"armour", "helm"}),
    "bonuses.combat.damage.closedCombat": (("damage",), {"close"}),
    "bonuses.combat.damage.rangedCombat": (("damage",), {"bow"}),
    "bonuses.combat.injury": (("injury", SECOND_GRIP), {"weapon"}),
    "bonuses.combat.piercingBlow": (("piercing",), {"weapon"}),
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

    def report(self) -> None:
        """Shows how each sum that our rules do not explain was made."""
        intake = self._armoury.intake
        for (piece, figure), (typed, changes) in self._sums.items():
            ours = self._armoury.figure(piece.item, figure)
            plain = self._plain(piece, figure)
            effects = listed(f"{_amount(each)} from {intake.label(each.source)}" for each in changes if each.counted)
            if not effects or piece.stated[figure] == ours.total or (ours.key != figure and ours.key in piece.stated):
                continue
            text = f"Foundry shows {piece.stated[figure]}: {typed} on the item, with effects of {effects}."
            if typed > plain:
                text += (
                    f" The typed {typed} is already above the plain {plain}, so a reward may be counted twice there."
                    " If so, change the adjustment."
                )
            intake.report(f"{piece.item.name}: {ours.name}", text)


def _amount(change: Change) -> str:
    amount = change.value.whole or 0
    return signed(amount) if change.mode in ("add", "2") else f"{change.mode} {amount}"
