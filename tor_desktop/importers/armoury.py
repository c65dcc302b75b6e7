"""War gear from another tool, whose figures may have rewards in them already."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from msgspec.structs import replace

from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import asides, known, mentions
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.names import numbered
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import listed

G = TypeVar("G", bound=WarGear)

_LONGEST_CLUE = 1_000
_MOST_UNLINKED = 30


@dataclass(eq=False)
class Piece(Generic[G]):
    item: G
    stated: dict[str, int]
    # Whatever is written on it, in which a reward may be named.
    words: str = ""


@dataclass
class Armoury(Generic[G]):
    intake: Intake
    rewards: Mapping[str, Named]
    figure: Callable[[G, str], Explained]
    fits: Callable[[G, str], bool]
    # The words for what an item is, such as "armour".
    kinds: Callable[[G], Iterable[str]]
    # A stated figure in our terms, for one that the tool may write another way.
    restated: Callable[[G, Explained, int], int] = lambda _item, _ours, stated: stated
    pieces: list[Piece[G]] = field(default_factory=list)
    _placed: int = 0

    def add(self, item: G, stated: Mapping[str, int | None], words: str = "") -> Piece[G]:
        item = replace(item, name=numbered(item.name, (each.item for each in self.pieces)))
        self.pieces.append(Piece(item, {key: n for key, n in stated.items() if n is not None}, words[:_LONGEST_CLUE]))
        return self.pieces[-1]

    def _gap(self, item: G, key: str, stated: int) -> int:
        ours = self.figure(item, key)
        return abs(self.restated(item, ours, stated) - ours.total)

    def _shows(self, piece: Piece[G], reward: str) -> bool:
        bearing = replace(piece.item, rewards=(*piece.item.rewards, reward))
        return any(self._gap(bearing, key, n) < self._gap(piece.item, key, n) for key, n in piece.stated.items())

    def give(self, piece: Piece[G], written: str) -> None:
        key = known(written, self.rewards)
        if key and self.fits(piece.item, key):
            piece.item = replace(piece.item, rewards=(*piece.item.rewards, key))
        else:
            why = f"cannot go on {piece.item.name} by the rules" if key else "is not in the rule data"
            self._set_aside(written, why, f"on {piece.item.name}")

    def _bearers(self, key: str, written: str) -> list[Piece[G]]:
        """Those that can bear it; of these, any that an aside such as "(ARMOUR)" or "(Bow)" points to."""
        fitting = [piece for piece in self.pieces if self.fits(piece.item, key)]
        aside = " ".join(asides(written[:_LONGEST_CLUE]))
        return [
            piece
            for piece in fitting
            if any(mentions(aside, word) for word in (piece.item.name, *self.kinds(piece.item)))
        ] or fitting

    def place(self, written: str, clue: str = "") -> Piece[G] | None:
        """For a reward that is not linked to its item. `clue` is whatever is written about it."""
        if not (key := known(written, self.rewards)):
            self._set_aside(written, "is not in the rule data", clue)
            return None
        self._placed += 1
        if self._placed > _MOST_UNLINKED:
            raise Refusal(f"A hero can bring at most {_MOST_UNLINKED} rewards that are not linked to an item.")
        name = self.rewards[key].name
        about = f"{written} {clue}"[:_LONGEST_CLUE]
        signs = {
            piece: (
                self._shows(piece, key),
                mentions(piece.words, name),
                len(piece.item.name) if mentions(about, piece.item.name) else 0,
            )
            for piece in self._bearers(key, written)
        }
        best = max(signs, key=signs.__getitem__, default=None)
        if best is None or (len(signs) > 1 and not any(signs[best])):
            self._set_aside(name, "is not linked to any item there", clue)
            return None
        if sum(self.fits(piece.item, key) for piece in self.pieces) > 1:
            why = "whose figures show it" if signs[best][0] else "going by what is written on them"
            self.intake.report(name, f"Not linked to an item there. It is put on {best.item.name}, {why}.")
        self.give(best, key)
        return best

    def _set_aside(self, written: str, why: str, about: str) -> None:
        name = self.intake.label(written, "A reward")
        self.intake.report(name, f"This reward {why}. It is kept in the notes.")
        self.intake.note("Reward", f"{name} ({about})" if about else name)

    def gear(self) -> tuple[G, ...]:
        return tuple(map(self._reconciled, self.pieces))

    def _reconciled(self, piece: Piece[G]) -> G:
        item = piece.item
        for key, stated in piece.stated.items():
            if not self._gap(item, key, stated):
                continue
            ours = self.figure(item, key)
            topic = f"{item.name}: {ours.name}"
            # A figure that is derived from another, as a second grip is, cannot be adjusted apart from it.
            if ours.key != key and ours.key in piece.stated:
                self.intake.set_aside(topic, stated, f"{stated} there, but {ours.total} here, going by the other grip.")
            elif not self._gap(replace(item, rewards=()), key, stated):
                names = {self.rewards[reward].name for reward in item.rewards}
                uncounted = listed(label for label, _ in ours.parts if label in names)
                self.intake.report(topic, f"{stated} there, without {uncounted}; with that it is {ours.total}.")
            else:
                added = self.intake.adjustment(topic, ours, self.restated(item, ours, stated))
                item = replace(item, adjustments=(*item.adjustments, added))
        return item
