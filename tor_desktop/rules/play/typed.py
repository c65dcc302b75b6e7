"""A throw of real dice as someone types it in one box: all its faces, or only what came of it."""

import re
from typing import NamedTuple

from tor_desktop.rules import dice
from tor_desktop.rules.dice import dice_counted
from tor_desktop.rules.play.records import Pool, Throw
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import counted, quoted

# Each with the icons that it implies.
_SUCCESSES = dict.fromkeys(("success", "succeeds", "successful", "s", "hit", "hits", "pass", "ordinary"), 0) | {
    "great": 1,
    "extraordinary": 2,
}
_FAILURES = frozenset(("failure", "fail", "fails", "failed", "f", "miss", "misses", "missed"))
_ICONS = frozenset(("icon", "icons", "tengwar", "sixes"))
_PIERCINGS = frozenset(("piercing", "pierces", "pierce"))
_COUNTS = {"no": 0, "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_FILLERS = frozenset(("the", "and", "with", "on", "blow", "rune"))
_ADVICE = "Type the dice, such as “9 6 4 2”, or what came of them, such as “success, one icon”."


class Faces(NamedTuple):
    """None for those that the program is to roll."""

    feat: tuple[int, ...] | None
    pips: tuple[int, ...] | None


def words_in(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;:+/|!]+", text.casefold().strip(" .")) if word and word not in _FILLERS]


def is_an_outcome(words: list[str]) -> bool:
    return not {*_SUCCESSES, *_FAILURES, *_ICONS, *_PIERCINGS}.isdisjoint(words)


def _feat_face(word: str) -> int:
    try:
        return dice.read_face(word)
    except Refusal as refusal:
        raise Refusal(refusal.message if word.isdecimal() else f"{refusal.message} {_ADVICE}") from None


def faces_in(words: list[str], pool: Pool) -> Faces:
    """The Feat die comes first, or both of them. The Success dice may be run together, as in “9 642”."""
    feat = tuple(map(_feat_face, words[: pool.feat_dice]))
    rest = words[pool.feat_dice :]
    sides = {str(pip): pip for pip in range(1, dice.SUCCESS_SIDES + 1)}
    for word in rest:
        if not sides.keys() >= set(word):
            order = f"This roll has {dice_counted(pool.feat_dice, 'Feat')}, which is typed first"
            raise Refusal(f"A Success die cannot show {quoted(word)}: it has 1 to 6. {order}.")
    pips = tuple(sides[digit] for word in rest for digit in word)
    if pips and len(pips) != pool.size:
        wanted = f"{dice_counted(pool.feat_dice, 'Feat')} and then {dice_counted(pool.size, 'Success')}"
        raise Refusal(f"That roll takes {wanted}, but {len(feat) + len(pips)} dice were typed.")
    return Faces(feat or None, pips or None)


def _icons_among(words: list[str]) -> tuple[int | None, list[str]]:
    """How many are named, if any, and the words that are left."""
    place = next((place for place, word in enumerate(words) if word in _ICONS), None)
    if place is None:
        return None, words
    before = words[place - 1] if place else ""
    count = int(before) if before.isdecimal() else _COUNTS.get(before)
    if count is None:
        return 1, words[:place] + words[place + 1 :]
    return count, words[: place - 1] + words[place + 1 :]


def outcome_in(words: list[str], pool: Pool) -> Throw:
    """Its icons stand for its Success dice. It has a Feat die only if one was named."""
    icons, words = _icons_among(words)
    degrees = [_SUCCESSES[word] for word in words if word in _SUCCESSES]
    has_failed = not _FAILURES.isdisjoint(words)
    pierces = not _PIERCINGS.isdisjoint(words)
    named = [word for word in words if not (word in _COUNTS or is_an_outcome([word]))]
    feat = tuple(map(_feat_face, named))
    if feat[1:]:
        raise Refusal(f"An outcome takes only the Feat die that counts. {_ADVICE}")
    if has_failed and (degrees or pierces):
        raise Refusal(f"That reads as both a success and a failure. {_ADVICE}")
    icons = 0 if has_failed else max(icons or 0, *degrees, pool.icons_needed)
    if icons > pool.size:
        raise Refusal(f"That roll has {dice_counted(pool.size, 'Success')}, too few for {counted(icons, 'icon')}.")
    throw = Throw(
        pool=pool,
        feat=feat,
        pips=(dice.SUCCESS_SIDES,) * icons,
        typed=True,
        outcome="failure" if has_failed else "success",
        piercing=pierces,
    )
    if feat and not pool.hopeless and throw.success == has_failed:
        raise Refusal(f"With {dice.face_name(feat[0])}, that roll {'succeeds' if throw.success else 'fails'}.")
    return throw
