"""Telling a hero's culture, which no hero can arrive without."""

from collections.abc import Collection, Mapping
from typing import Any

from tor_desktop.importers.findings import AS_WRITTEN, NameOf
from tor_desktop.importers.intake import LONGEST_NAME, Intake
from tor_desktop.importers.matching import mentions
from tor_desktop.importers.word_lists import translated
from tor_desktop.rules.names import find_key, fold, matches, nearest
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import quoted

# With the right blessing beside it, a name need only be this much like ours.
_A_NEAR_MISS = 0.6
_SHORTEST_TELLING_WORD = 4


class UnknownCulture(Refusal):
    def __init__(self, hero: str, written: str, *, can_be_own: bool) -> None:
        reason = f"cannot be told from {quoted(written)}" if written else "is not given"
        super().__init__(f"The culture of {hero} {reason}.", Kind.PENDING)
        self.hero = hero
        self.own_name = written[:LONGEST_NAME] if can_be_own else ""


def _resembles(written: str, culture: Any) -> bool:
    names = (culture.name, culture.member, *culture.also)
    words = (word for word in written.split() if len(word) >= _SHORTEST_TELLING_WORD)
    return any(mentions(" ".join(names), word) for word in words) or bool(nearest(written, names, _A_NEAR_MISS))


class _Clues:
    def __init__(self, cultures: Mapping[str, Any], written: str) -> None:
        self.cultures = cultures
        self.written = written
        members = [key for key, each in cultures.items() if fold(each.member) == fold(written)]
        self.named = matches(written, cultures) or members
        self.alike = [key for key, each in cultures.items() if mentions(f"{each.name} {each.member}", written)]

    def certain(self) -> str:
        if not self.written or len(self.named) != 1:
            return ""
        key = self.named[0]
        culture = self.cultures[key]
        is_whole = self.written == key or fold(self.written) in (fold(culture.name), fold(culture.member))
        # A word such as "Elf" fits several.
        return key if is_whole or len(self.alike) < 2 else ""

    def likely(self, rules: str, blessed: Collection[str], fitting: Collection[str]) -> tuple[str, str]:
        """The key and the reason, or nothing."""
        resembling = [key for key in blessed if _resembles(self.written, self.cultures[key])]
        # A strange name beside one of our blessings is more likely a group's own culture than a translation.
        is_foreign = not (self.alike or self.named or blessed)
        for keys, why in (
            ([key for key in translated(rules, "culture", self.written) if key in self.cultures], "going by its name"),
            ([key for key in blessed if key in self.alike], "from the blessing"),
            (resembling, "from the blessing"),
            (list(fitting) if is_foreign else [], "the only culture that gives this Endurance, Hope and Parry"),
        ):
            if len(keys) == 1:
                return keys[0], why
        return "", ""


def culture_of(
    intake: Intake,
    written: str,
    blessed: Collection[str] = (),
    fitting: Collection[str] = (),
    *,
    can_be_own: bool = False,
) -> str:
    """Its key, or AS_WRITTEN. `blessed` are the cultures with the hero's blessing, `fitting` those with the figures."""
    cultures = intake.game.tables.cultures
    clues = _Clues(cultures, written[:LONGEST_NAME])
    if key := clues.certain():
        return key
    can_be_own = can_be_own and bool(written) and not clues.named
    key, why = clues.likely(intake.game.company.rules, blessed, fitting)
    answers = intake.answers
    answer = answers.cultures.get(fold(intake.name)) or answers.for_name(NameOf.CULTURE, written)
    # In a roster, an answer that names no hero is only for those who would otherwise be asked about.
    if not answer and (intake.is_alone or not key):
        answer = answers.cultures.get("", "")
    if fold(answer) == AS_WRITTEN:
        key = AS_WRITTEN if can_be_own else key
    elif answer:
        key = find_key(answer, cultures, "culture")
        why = "as you chose"
    if not key:
        raise UnknownCulture(intake.name, written, can_be_own=can_be_own)
    keeping = "A culture of your own" if can_be_own else ""
    intake.names.offer(NameOf.CULTURE, clues.written, cultures, key, keeping=keeping, hero=intake.name)
    if key != AS_WRITTEN:
        start = f"{quoted(written)} is taken" if written else "Taken"
        intake.report("Culture", f"{start} to be {cultures[key].name}, {why}.")
    return key
