"""Where dice come from."""

from typing import Protocol

from tor_desktop.rules.refusal import Refusal


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class NotedDice:
    """Keeps the faces that it gives: those handed to it if there are any, and otherwise fresh ones."""

    def __init__(self, given: tuple[int, ...], fresh: Dice | None) -> None:
        self._given = given
        self._fresh = fresh
        self.faces: list[int] = []

    def afresh(self) -> "NotedDice | None":
        """For dice beyond those that were handed to it. A preview has none."""
        more = NotedDice((), self._fresh)
        more.faces = self.faces
        return more if self._fresh else None

    def roll(self, sides: int) -> int:
        if self._given:
            face = next(iter(self._given[len(self.faces) : len(self.faces) + 1]), 0)
            if not 1 <= face <= sides:
                raise Refusal("The dice that came with the action are not those that it needs.")
        else:
            assert self._fresh
            face = self._fresh.roll(sides)
        self.faces.append(face)
        return face
