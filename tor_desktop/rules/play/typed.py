"""A throw of real dice as someone types it in one box: all its faces, or only what came of it."""

import re
from dataclasses import dataclass, field
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from tor_desktop.rules import dice
from tor_desktop.rules.dice import dice_counted
from tor_desktop.rules.names import nearest
from tor_desktop.rules.play.records import Payment, Pool, Throw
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
_OUTCOMES = frozenset((*_SUCCESSES, *_FAILURES, *_ICONS, *_PIERCINGS))
_OF_A_BLOW = frozenset(("hit", "hits", "miss", "misses", "missed", *_PIERCINGS))
_DENIALS = frozenset(("no", "not", "non", "without"))
_ARTICLES = frozenset(("a", "an"))
_COUNTS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_FILLERS = frozenset(("the", "and", "but", "with", "on", "blow", "rune", "die"))
# Punctuation, a dash between two words, or the place where figures and letters meet.
_BREAK = re.compile(r"[\s,;:+/|!()]+|(?<=\w)[-–](?=\w)|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)")
_LOOSE_DASH = re.compile(r"\s[-–]\s")
_PAYMENTS: tuple[Payment, ...] = ("hope", "courage")
_SIDES = {str(pip): pip for pip in range(1, dice.SUCCESS_SIDES + 1)}
_LIKENESS = 0.7
_ADVICE = "Type the Feat die and then the Success dice, or what came of them, such as “success, one icon”."
_EXAMPLE_FEAT = (9, 3)
_EXAMPLE_PIPS = (6, 4, 2, 5, 3, 1)


class Faces(NamedTuple):
    """The dice that were typed. None for those that the program is to roll."""

    feat: tuple[int, ...] | None
    pips: tuple[int, ...] | None


def example_for(pool: Pool) -> str:
    """A throw of as many dice as the roll takes."""
    pips = islice(cycle(_EXAMPLE_PIPS), pool.size)
    return " ".join(map(str, (*_EXAMPLE_FEAT[: pool.feat_dice], *pips)))


def words_in(text: str) -> list[str]:
    words = _BREAK.split(_LOOSE_DASH.sub(" ", text.casefold().strip(" .")))
    return [word for word in words if word and word not in _FILLERS]


def is_an_outcome(words: list[str]) -> bool:
    return not _OUTCOMES.isdisjoint(words)


def payment_named_in(roll: dice.TypedRoll | None) -> tuple[Payment, dice.TypedRoll | None]:
    """What an outcome such as “success, with Hope” says was spent on it, and the outcome without that word."""
    words = words_in(roll) if isinstance(roll, str) else []
    for payment in _PAYMENTS:
        if payment in words and is_an_outcome(words):
            return payment, " ".join(word for word in words if word != payment)
    return "none", roll


def _feat_face(word: str) -> int:
    try:
        return dice.read_face("10" if word == "0" else word)
    except Refusal as refusal:
        if word.isdecimal():
            raise
        if alike := nearest(word, sorted((*_OUTCOMES, "eye", "gandalf")), _LIKENESS):
            raise Refusal(f"{quoted(word)} is no die or outcome. Did you mean {quoted(alike[0])}?") from None
        raise Refusal(f"{refusal.message} {_ADVICE}") from None


def _miscounted(pool: Pool, typed: int) -> Refusal:
    total = pool.feat_dice + pool.size
    wanted = f"{total} {'die' if total == 1 else 'dice'} ({pool.feat_dice} Feat, {pool.size} Success)"
    return Refusal(f"That roll takes {wanted}, but you typed {typed}.")


def _taken_apart(words: list[str], pool: Pool) -> list[str]:
    """A throw with no spaces, as in “9642”. Two figures alone could be a Feat die or a total, so they stay as one."""
    if words[1:] or not re.fullmatch(r"\d{3,}", words[0]):
        return words
    faces: list[str] = re.findall(r"10|\d", words[0])
    if len(faces) != pool.feat_dice + pool.size:
        raise _miscounted(pool, len(faces))
    return faces


def _leaves_out_a_feat_die(words: list[str], pool: Pool) -> bool:
    """Whether it is a Feat die beside which the other cannot matter, and then just the Success dice."""
    first, *rest = words
    if not (rest and pool.is_decided_by(_feat_face(first))):
        return False
    figures = "".join(rest)
    if len(rest) not in (1, pool.size) or len(figures) != pool.size or not _SIDES.keys() >= set(figures):
        return False
    if len(rest) == 1 and int(figures) <= dice.FEAT_SIDES:
        raise Refusal(
            f"{quoted(figures)} could be the other Feat die or the Success dice. "
            f"Type both Feat dice and then the rest, as in “{example_for(pool)}”."
        )
    return True


def faces_in(words: list[str], pool: Pool, *, pips_are_known: bool = False) -> Faces:
    """The Feat die comes first, or both of them. The Success dice may be run together, as in “9 642”."""
    words = _taken_apart(words, pool)
    is_one_short = not pips_are_known and _leaves_out_a_feat_die(words, pool)
    feat_dice = 1 if is_one_short else pool.feat_dice
    feat = tuple(map(_feat_face, words[:feat_dice]))
    rest = words[feat_dice:]
    for word in rest:
        if not _SIDES.keys() >= set(word):
            order = f"This roll has {dice_counted(pool.feat_dice, 'Feat')}, which is typed first"
            raise Refusal(f"A Success die cannot show {quoted(word)}: it has 1 to 6. {order}.")
    pips = tuple(_SIDES[digit] for word in rest for digit in word)
    if pips and len(pips) != pool.size:
        raise _miscounted(pool, len(feat) + len(pips))
    return Faces(feat or None, pips or None)


@dataclass
class _Told:
    """What the words of an outcome say. Each word is understood, or else refused."""

    # For each word of success, the icons that it implies.
    degrees: list[int] = field(default_factory=list)
    has_failed: bool = False
    pierces: bool = False
    icons: list[int] = field(default_factory=list)
    feat: list[int] = field(default_factory=list)
    # The Feat dice that are bare figures, and so might be meant as icons.
    bare: list[int] = field(default_factory=list)

    def read(self, word: str, following: str) -> bool:
        """Takes in one word. Returns whether it took the following one too."""
        count = _count(word)
        if word in _DENIALS:
            self._deny(word, following)
        elif count is not None and (following in _ICONS or following == "six"):
            self.icons.append(count)
        elif word in _ICONS - {"icon"} and (after := _count(following)) is not None:
            self.icons.append(after)
        elif word == "feat" and following:
            self.feat.append(_feat_face(following))
        else:
            self._read_alone(word)
            return False
        return True

    def _deny(self, word: str, what: str) -> None:
        if what in _ICONS or what == "six":
            self.icons.append(0)
        elif _SUCCESSES.get(what) == 0:
            self.has_failed = True
        elif what not in _PIERCINGS:
            raise Refusal(f"{quoted(f'{word} {what}'.strip())} does not say what came of the roll. {_ADVICE}")

    def _read_alone(self, word: str) -> None:
        if word in _SUCCESSES:
            self.degrees.append(_SUCCESSES[word])
        elif word in _FAILURES:
            self.has_failed = True
        elif word in _PIERCINGS:
            self.pierces = True
        elif word in ("icon", "tengwar"):
            self.icons.append(1)
        elif word in _ICONS or word == "six":
            raise Refusal(f"{quoted(word)} does not say how many icons. Type it as in “success, 2 icons”.")
        elif word in _COUNTS:
            self.icons.append(_COUNTS[word])
        else:
            self.feat.append(_feat_face(word))
            if word.isdecimal():
                self.bare.append(int(word))

    def require_one_meaning(self, pool: Pool) -> None:
        if self.feat[1:]:
            raise Refusal(f"An outcome takes only the Feat die that counts. {_ADVICE}")
        if self.has_failed and (self.degrees or self.pierces):
            raise Refusal(f"That reads as both a success and a failure. {_ADVICE}")
        if not (self.has_failed or self.degrees or any(self.icons)):
            raise Refusal("Say whether the roll is a “success” or a “failure”. An attack can be “hit, piercing”.")
        if self.icons[1:] or (self.icons and self.icons[0] < max(self.degrees, default=0)):
            raise Refusal(f"That counts the icons twice. {_ADVICE}")
        icons_are_known = self.icons or self.has_failed or any(self.degrees)
        if self.bare and not icons_are_known and self.bare[0] <= pool.size:
            figure = self.bare[0]
            raise Refusal(
                f"“{figure}” could be icons or the Feat die. Type “{counted(figure, 'icon')}” or “Feat {figure}”."
            )


def _count(word: str) -> int | None:
    return int(word) if word.isdecimal() else _COUNTS.get(word)


def _without_articles(words: list[str]) -> list[str]:
    """That of “a six” is a count."""
    kept = []
    for word, following in pairwise((*words, "")):
        if word not in _ARTICLES:
            kept.append(word)
        elif following == "six":
            kept.append("one")
    return kept


def _told_by(words: list[str]) -> _Told:
    told = _Told()
    left = _without_articles(words)
    while left:
        word = left.pop(0)
        if told.read(word, left[0] if left else ""):
            left.pop(0)
    return told


def outcome_in(words: list[str], pool: Pool) -> Throw:
    """The throw that an outcome tells of. Its icons stand for its Success dice; its Feat die may be unknown."""
    if pool.protects and (unclear := next((word for word in words if word in _OF_A_BLOW), "")):
        raise Refusal(
            f"{quoted(unclear)} is unclear for Protection. Type “success” if the armour holds, or else “failure”."
        )
    told = _told_by(words)
    told.require_one_meaning(pool)
    feat = tuple(told.feat)
    has_failed = told.has_failed
    icons = 0 if has_failed else max((*told.icons, *told.degrees, pool.icons_needed))
    if icons > pool.size:
        raise Refusal(f"That roll has {dice_counted(pool.size, 'Success')}, too few for {counted(icons, 'icon')}.")
    throw = Throw(
        pool=pool,
        feat=feat,
        pips=(dice.SUCCESS_SIDES,) * icons,
        typed=True,
        outcome="failure" if has_failed else "success",
        piercing=told.pierces,
    )
    if feat and not pool.hopeless and throw.success == has_failed:
        raise Refusal(f"With {dice.face_name(feat[0])}, that roll {'succeeds' if throw.success else 'fails'}.")
    return throw
