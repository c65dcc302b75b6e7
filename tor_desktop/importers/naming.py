"""Which of our rows a name in the file means: by its spelling, by the user's word, or by a guess that is reported."""

from collections.abc import Callable, Mapping

from tor_desktop.importers.findings import AS_WRITTEN, Answers, Match, NameOf, name_key
from tor_desktop.importers.matching import bare, known, split_count, split_tail
from tor_desktop.importers.word_lists import translated
from tor_desktop.rules.names import HasName, find_key, fold, nearest
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted

# Many of our names differ by one word only, so a slip must be closer than that.
_A_SLIP = 0.9
_LONGEST_READ = 200

Table = Mapping[str, HasName]


class Naming:
    def __init__(self, rules: str, answers: Answers, report: Callable[[str, str], None]) -> None:
        self._rules = rules
        self._answers = answers
        self._report = report
        self._originals: dict[str, str] = {}
        # By their keys.
        self.matches: dict[str, Match] = {}

    def learn(self, written: str, original: str) -> None:
        """The file itself says what the name was translated from."""
        self._originals[fold(written)] = original

    def original(self, written: str) -> str:
        return self._originals.get(fold(written), "")

    def likely(self, kind: NameOf, written: str, table: Table) -> str:
        """Going by the words alone."""
        if self.original(written) and (key := known(self.original(written), table)):
            return key
        if keys := [key for key in translated(self._rules, kind.value, written) if key in table]:
            return keys[0]
        close = nearest(bare(written), (each.name for each in table.values()), _A_SLIP)
        return known(close[0], table) if len(close) == 1 else ""

    def plainly(self, kind: NameOf, written: str, table: Table) -> list[str]:
        """One name for each that is meant, with any aside in brackets. A name that is not ours stays as it is."""
        if len(written) > _LONGEST_READ:
            return [written]
        whole, count = split_count(written)
        if known(whole, table):
            return [whole] * count
        name, tail = split_tail(whole)
        name, each = split_count(name)
        if not (known(name, table) or translated(self._rules, kind.value, name)):
            return [written]
        return [f"{name} ({tail})" if tail else name] * max(count, each)

    def answer(self, kind: NameOf, written: str, table: Table) -> str:
        """A key, AS_WRITTEN, or nothing if the user has not said."""
        given = self._answers.for_name(kind, written)
        if not given or fold(given) == AS_WRITTEN:
            return fold(given)
        try:
            return find_key(given, table, kind.label)
        except Refusal as refusal:
            raise refusal.within(quoted(written)) from None

    def offer(self, kind: NameOf, written: str, table: Table, chosen: str, *, keeping: str, hero: str = "") -> None:
        """`keeping` labels the option to take none of ours, if there is one."""
        options = sorted(((key, each.name) for key, each in table.items()), key=lambda option: fold(option[1]))
        if keeping:
            options.insert(0, (AS_WRITTEN, keeping))
        match = Match(kind=kind, written=written, chosen=chosen or AS_WRITTEN, options=tuple(options), hero=hero)
        self.matches[match.key] = match

    def identify(
        self, kind: NameOf, written: str, table: Table, *, by_effect: str = "", keeping: str = "Keep it as written"
    ) -> str:
        """The key, or nothing. `by_effect` is the row that does what the file says this does."""
        if not written or known(written, table):
            return written and known(written, table)
        if earlier := self.matches.get(name_key(kind, written)):
            return earlier.chosen if earlier.chosen in table else ""
        if key := self.answer(kind, written, table):
            why = "as you chose"
        elif key := self.likely(kind, written, table):
            why = "going by its name"
        else:
            key = by_effect
            why = "which has the same effect"
        self.offer(kind, written, table, key, keeping=keeping)
        if key not in table:
            return ""
        self._report(written, f"Taken to be {table[key].name}, {why}.")
        return key
