"""War gear from another tool, and the rewards that go on it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from msgspec.structs import replace

from tor_desktop.importers.findings import AS_WRITTEN, NameOf
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import asides, mentions
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import WarGear

G = TypeVar("G", bound=WarGear)

DICE = "protection"
BONUS = "protection_bonus"
# How well an item's figures show a reward.
NOT_AT_ALL, PARTLY, EXACTLY = range(3)
_LONGEST_CLUE = 1_000
_MOST_UNLINKED = 30
_IN_THE_NOTES = "Keep it in the notes"


@dataclass(eq=False)
class Piece(Generic[G]):
    item: G
    stated: dict[str, int]
    # Whatever is written on it, in which a reward may be named.
    words: str = ""
    # The stated figures that an effect has changed, and those where that effect lies on other items too.
    by_effect: set[str] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)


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
    # The rewards that the user has sent to the notes.
    declined: set[str] = field(default_factory=set)
    _placed: Counter[str] = field(default_factory=Counter)

    def add(self, item: G, stated: Mapping[str, int | None], words: str = "") -> Piece[G]:
        item = replace(item, name=numbered(item.name, (each.item for each in self.pieces)))
        self.pieces.append(Piece(item, {key: n for key, n in stated.items() if n is not None}, words[:_LONGEST_CLUE]))
        return self.pieces[-1]

    def gap(self, item: G, key: str, stated: int) -> int:
        ours = self.figure(item, key)
        return abs(self.restated(item, ours, stated) - ours.total)

    def spare_dice(self, piece: Piece[G]) -> int:
        """Some players enter a bonus to the Protection roll as so many more dice."""
        return max(0, piece.stated.get(DICE, 0) - self.figure(piece.item, DICE).total)

    def shows(self, piece: Piece[G], reward: str) -> int:
        bearing = replace(piece.item, rewards=(*piece.item.rewards, reward))
        gaps = ((self.gap(bearing, key, n), self.gap(piece.item, key, n)) for key, n in piece.stated.items())
        if left := [after for after, before in gaps if after < before]:
            return PARTLY if min(left) else EXACTLY
        bonus = self.figure(bearing, BONUS).total - self.figure(piece.item, BONUS).total
        return PARTLY if 0 < bonus == self.spare_dice(piece) else NOT_AT_ALL

    def plainly(self, *written: str) -> list[str]:
        """A name for each reward that is meant."""
        return [name for each in written for name in self.intake.names.plainly(NameOf.REWARD, each, self.rewards)]

    def identify(self, written: str, by_effect: str = "") -> str:
        name = self.intake.shortened(self.plainly(written)[0])
        return self.intake.names.identify(NameOf.REWARD, name, self.rewards, by_effect=by_effect, keeping=_IN_THE_NOTES)

    def give(self, piece: Piece[G], written: str) -> None:
        key = self.identify(written)
        if key and self.fits(piece.item, key):
            piece.item = replace(piece.item, rewards=(*piece.item.rewards, key))
        else:
            why = f"cannot go on {piece.item.name} by the rules" if key else "is not in the rule data"
            self._set_aside(written, why, f"on {piece.item.name}")

    def _likeliest(self, key: str, fitting: list[Piece[G]], written: str, clue: str) -> tuple[Piece[G] | None, str]:
        """With the reason. An aside such as "(ARMOUR)" or "(Bow)" narrows the choice."""
        aside = " ".join(asides(written[:_LONGEST_CLUE]))
        about = f"{written} {clue}"[:_LONGEST_CLUE]
        meant = [
            piece
            for piece in fitting
            if any(mentions(aside, word) for word in (piece.item.name, *self.kinds(piece.item)))
        ]
        # Part of a name will do, as "mail" for a Mail-shirt.
        meant = meant or [piece for piece in fitting if fold(aside) and mentions(piece.item.name, aside.strip("()[]"))]
        signs = {
            piece: (
                self.shows(piece, key),
                mentions(piece.words, self.rewards[key].name),
                len(piece.item.name) if mentions(about, piece.item.name) else 0,
            )
            for piece in meant or fitting
        }
        best = max(signs, key=signs.__getitem__, default=None)
        if best is None or (len(signs) > 1 and not any(signs[best])):
            return None, ""
        return best, "whose figures show it" if signs[best][0] else "going by what is written on them"

    def _bearer(self, key: str, written: str, clue: str, left: int) -> Piece[G] | None:
        fitting = {piece.item.name: piece for piece in self.pieces if self.fits(piece.item, key)}
        bearer, why = self._likeliest(key, list(fitting.values()), written, clue)
        if bearer is None and 0 < len(fitting) <= left:
            bearer = next(iter(fitting.values()))
            why = "since there is one for each item that can bear it"
        if len(fitting) < 2:
            return bearer
        name = self.rewards[key].name
        # The hero's second Keen is asked about as "Keen 2", and in a roster each hero's is their own.
        asked = f"{name} {self._placed[key]}" if self._placed[key] > 1 else name
        asked = asked if self.intake.is_alone else f"{self.intake.name}'s {asked}"
        items = {item_name: piece.item for item_name, piece in fitting.items()}
        if answer := self.intake.names.answer(NameOf.BEARER, asked, items):
            bearer = fitting.get(answer)
            why = "as you chose"
            if bearer is None:
                self.declined.add(key)
        chosen = bearer.item.name if bearer else AS_WRITTEN
        self.intake.names.offer(NameOf.BEARER, asked, items, chosen, keeping=_IN_THE_NOTES)
        if bearer:
            self.intake.report(name, f"Not linked to an item there. It is put on {bearer.item.name}, {why}.")
        return bearer

    def place(self, written: str, clue: str = "") -> Piece[G] | None:
        """For a reward that is not linked to its item. `clue` is whatever is written about it."""
        names = self.plainly(written)
        return self.place_several(names[0], clue, len(names))[0]

    def place_several(self, name: str, clue: str, count: int) -> list[Piece[G] | None]:
        return [self._place_one(name, clue, left) for left in range(count, 0, -1)]

    def _place_one(self, written: str, clue: str, left: int) -> Piece[G] | None:
        """So many of it are `left` to place, with this one."""
        if not (key := self.identify(written)):
            self._set_aside(written, "is not in the rule data", clue)
            return None
        self._placed[key] += 1
        if self._placed.total() > _MOST_UNLINKED:
            raise Refusal(f"A hero can bring at most {_MOST_UNLINKED} rewards that are not linked to an item.")
        if bearer := self._bearer(key, written, clue, left):
            self.give(bearer, key)
        else:
            self._set_aside(self.rewards[key].name, "is not linked to any item there", clue)
        return bearer

    def _set_aside(self, written: str, why: str, about: str) -> None:
        name = self.intake.label(written, "A reward")
        self.intake.report(name, f"This reward {why}. It is kept in the notes.")
        self.intake.note("Reward", f"{name} ({about})" if about else name)
