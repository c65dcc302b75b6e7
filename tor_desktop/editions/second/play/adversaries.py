"""What the second edition adds to an adversary."""

from typing import Annotated

from msgspec import Meta

from tor_desktop.rules.play import adversaries
from tor_desktop.rules.record import Name


class Weapon(adversaries.Weapon):
    special: Annotated[tuple[Name, ...], adversaries.FEW] = ()


class Adversary(adversaries.Adversary):
    attacks: Annotated[tuple[Weapon, ...], adversaries.FEW] = ()
    mounted: bool = False
    # The icons that are needed to avoid its charge.
    charge: Annotated[int, Meta(ge=0, le=6)] = 0
