"""The Feat die, and exact chances."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta

from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Label
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted

EYE = 11
GANDALF = 12
FEAT_SIDES = 12
MOST_DICE = 30
SUCCESS_SIDES = 6
_FACES = range(1, FEAT_SIDES + 1)
_FACE_WORDS = {"eye": EYE, "theeye": EYE, "e": EYE, "sauron": EYE, "gandalf": GANDALF, "g": GANDALF} | {
    str(face): face for face in _FACES
}
_HIGHEST_LOST_TO_WEARINESS = 3

Degree = Literal["failure", "ordinary", "great", "extraordinary"]
TypedFace = int | Label
TypedRoll = TypedFace | Annotated[tuple[TypedFace, ...], Meta(min_length=1, max_length=2)]


def read_face(typed: TypedFace) -> int:
    word = str(typed).strip()
    face = _FACE_WORDS.get(word if any(letter.isdigit() for letter in word) else fold(word))
    if face is None:
        raise Refusal(f"A Feat die cannot show {quoted(typed)}: it has 1 to 10, the Eye (11) and Gandalf (12).")
    return face


def faces_typed(text: str) -> list[str]:
    """Of several dice in one box, such as “4 and the Eye”."""
    return [face for face in re.split(r"[\s,;]+", text) if face.casefold() not in ("", "the", "and")]


def read_faces(typed: TypedRoll) -> tuple[int, ...]:
    return tuple(map(read_face, typed if isinstance(typed, tuple) else (typed,)))


def dice_counted(count: int, kind: str) -> str:
    return f"{count} {kind} {'die' if count == 1 else 'dice'}"


def face_name(face: int) -> str:
    return {EYE: "the Eye", GANDALF: "Gandalf"}.get(face, str(face))


def worth(face: int) -> int:
    """Orders the faces from the Eye, through the numbers, to Gandalf."""
    return 0 if face == EYE else face


def best(faces: Iterable[int]) -> int:
    return max(faces, key=worth)


def counted_pips(pips: Iterable[int], *, weary: bool) -> list[int]:
    return [pip for pip in pips if pip > _HIGHEST_LOST_TO_WEARINESS or not weary]


@cache
def chance(
    dice: int,
    target: int,
    *,
    favoured: bool = False,
    ill_favoured: bool = False,
    weary: bool = False,
    miserable: bool = False,
    icons: int = 0,
) -> Fraction:
    """The chance that a Feat die and this many Success dice reach the target, and show so many icons."""
    sides = [(sum(counted_pips([pip], weary=weary)), int(pip == SUCCESS_SIDES)) for pip in range(1, SUCCESS_SIDES + 1)]
    totals = Counter({(0, 0): 1})
    for _ in range(dice):
        previous = totals
        totals = Counter()
        for ((total, shown), ways), (pip, icon) in product(previous.items(), sides):
            totals[total + pip, min(icons, shown + icon)] += ways
    keep = max if favoured else min
    faces = Counter(keep(roll, key=worth) for roll in product(_FACES, repeat=1 if favoured == ill_favoured else 2))
    successes = sum(
        face_ways * ways
        for (face, face_ways), ((total, shown), ways) in product(faces.items(), totals.items())
        if shown == icons and (face == GANDALF or (worth(face) + total >= target and not (miserable and face == EYE)))
    )
    return Fraction(successes, faces.total() * totals.total())


def whole_percent(chance: Fraction) -> str:
    """For a table of many. What is not certain never shows as 0 or 100."""
    rounded = round(chance * 100)
    return f"{min(99, max(1, rounded)) if 0 < chance < 1 else rounded}%"


def percent(share: Fraction) -> str:
    """Never rounds a roll that can fail up to certainty."""
    return ">99.9%" if Fraction(999, 1000) < share < 1 else f"{float(share):.1%}".replace(".0%", "%")
