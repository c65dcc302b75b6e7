"""How pieces of war gear go together, on one hero and across a company."""

from collections.abc import Collection
from typing import Literal

Use = Literal["bow", "two hands", "one hand", "shield", "worn"]
WEAPONS: frozenset[Use] = frozenset({"bow", "two hands", "one hand"})


def is_armed(uses: Collection[Use]) -> bool:
    return not WEAPONS.isdisjoint(uses)


def leaves_no_arm_for_a_shield(uses: Collection[Use]) -> bool:
    return is_armed(uses) and "one hand" not in uses


def company_lacks(kits: Collection[Collection[Use]]) -> list[str]:
    """A sentence on each gap among the gear of its heroes."""
    if not kits:
        return []
    carried = {use for kit in kits for use in kit}
    gaps: dict[Use, str] = {
        "bow": "Nobody in the company shoots: a bow would reach foes before they close.",
        "shield": "Nobody in the company bears a shield.",
        "two hands": "Nobody in the company swings a two-handed weapon.",
    }
    return [sentence for use, sentence in gaps.items() if use not in carried]
