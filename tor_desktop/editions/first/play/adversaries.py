"""What the first edition adds to an adversary."""

from typing import Annotated

from tor_desktop.rules.play import adversaries
from tor_desktop.rules.record import Score


class Weapon(adversaries.Weapon):
    edge: Score = 10
    favoured: bool = False


class Adversary(adversaries.Adversary):
    attacks: Annotated[tuple[Weapon, ...], adversaries.FEW] = ()
    vocation: Score = 0
