"""One hero on the way in from another tool, and the report of all that did not come over as it was."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from tor_desktop.importers.document import Node
from tor_desktop.importers.findings import Answers, Finding, NameOf
from tor_desktop.importers.markup import plain_text
from tor_desktop.importers.matching import asides, known
from tor_desktop.importers.naming import Naming
from tor_desktop.rules.explained import Adjustment, Explained, FigureKey, maximum_of
from tor_desktop.rules.game import Game
from tor_desktop.rules.names import HasName, fold, numbered
from tor_desktop.rules.record import HIGHEST_RANK, LARGEST_NUMBER, Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.tables import Rolled
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import capitalised, listed, quoted, signed, spoken

A = TypeVar("A", bound=Adventurer)

HIGHEST_SCORE = 20
_DASHES = "-–—"
LONGEST_NAME = 100
_LONGEST_REMARK = 200
_WITH_ASIDE = re.compile(r"(\+?[0-9]{1,18}) ?[(\[].*")


class Intake:
    """`game` is a fork. `beside` are the heroes that came before it in the file."""

    def __init__(
        self, game: Game[Any, Any, Any], tool: str, answers: Answers, beside: list[HasName], *, is_alone: bool
    ) -> None:
        self.game = game
        self.tool = tool
        self.answers = answers
        self.is_alone = is_alone
        self.names = Naming(game.company.rules, answers, self.report)
        self._beside = beside
        self.findings: list[Finding] = []
        self._notes: list[str] = []
        self._noted: list[str] = []
        self.name = ""
        self.makes_culture = False

    def report(self, topic: str, text: str) -> None:
        self.findings.append(Finding(topic=topic, text=text))

    def plain(self, topic: str, written: str) -> str:
        text, had_secret = plain_text(written)
        if had_secret:
            self.report(topic, "A passage marked secret is left out, since notes are printed on the sheet.")
        return text

    def note(self, topic: str, written: str) -> None:
        """For what has no place of its own on our sheet."""
        if text := self.plain(topic, written):
            self._notes.append(f"{topic}: {text}" if topic else text)
            if topic:
                self._noted.append(topic)

    def set_aside(self, topic: str, written: object, why: str) -> None:
        """For a figure that the sheet cannot hold as the file has it."""
        self.report(topic, f"{why} The file's figure is kept in the notes.")
        self._notes.append(f"{topic}: {written}")

    def remark_on(self, topic: str, written: str) -> str:
        """The note of an item or virtue; a long one goes to the hero's notes instead."""
        text = self.plain(topic, written)
        if len(text) <= _LONGEST_REMARK:
            return " ".join(text.split())
        self._notes.append(f"{topic}: {text}")
        self._noted.append(f"the description of {topic}")
        return "See the notes."

    def shortened(self, written: str) -> str:
        return " ".join(written[:LONGEST_NAME].split())

    def label(self, written: str, otherwise: str = "") -> str:
        if len(written) > LONGEST_NAME:
            self.note("A name that was shortened", written)
        return self.shortened(written) or otherwise

    def christen(self, written: str) -> None:
        self.name = numbered(self.label(written, "Unnamed hero"), self._beside)
        if not written:
            self.report("Name", f"None is given, so it is {self.name}.")
        elif self.name != self.label(written[:LONGEST_NAME]):
            self.report("Name", f"The file has another hero of that name, so this one is {self.name}.")

    def figure(self, topic: str, node: Node, most: int = LARGEST_NUMBER, instead: str = "") -> int | None:
        """The nearest number that a sheet can hold. None if there is none; `instead` says what is then done."""
        aside = _WITH_ASIDE.fullmatch(node.line)
        number = int(aside[1]) if aside else node.whole
        if number is None:
            if node.text.strip(_DASHES):
                outcome = instead or "our rules give the figure"
                self.set_aside(topic, node.line, f"{quoted(node.line)} is no whole number, so {outcome}.")
            return None
        held = max(0, min(number, most))
        if held != number:
            limit = f"above the limit of {most}" if held else "below 0"
            self.set_aside(topic, node.line, f"{quoted(node.line)} is {limit}, so it is {held}.")
        elif aside:
            self.set_aside(topic, node.line, f"{quoted(node.line)} is taken as {held}.")
        return held

    def item_figure(self, topic: str, node: Node) -> int | None:
        """On gear, a dash says that it has none of that."""
        return 0 if node and not node.text.strip(_DASHES) else self.figure(topic, node)

    def count(self, topic: str, node: Node, most: int = LARGEST_NUMBER) -> int:
        return self.figure(topic, node, most, "none is entered") or 0

    def score(self, attribute: str, node: Node) -> int:
        """An attribute, which no hero is without."""
        if not node.text.strip(_DASHES):
            self.report(spoken(attribute), "No score is given, so it is 0.")
        return self.count(spoken(attribute), node, HIGHEST_SCORE)

    def ranks(self, written: Mapping[str, Node], table: Mapping[str, Rolled]) -> dict[str, int]:
        ranks: dict[str, int] = {}
        for name, node in written.items():
            key = known(name, table)
            rank = self.count(table[key].name if key else self.label(name), node, most=HIGHEST_RANK)
            if key and ranks.setdefault(key, rank) != rank:
                raise Refusal(f"{table[key].name} is given twice, as {ranks[key]} and as {rank}.")
            if rank and not key:
                self.note(spoken(self.label(name, "A skill")), f"rank {rank}")
        return {key: rank for key, rank in ranks.items() if rank}

    def calling(self, written: str, shadow_path: str) -> str:
        callings = self.game.tables.callings
        key = self.names.identify(NameOf.CALLING, self.shortened(written), callings)
        if written and not key:
            self.report("Calling", f"{quoted(written)} is not in the rule data. It is kept by name, with no effect.")
        if not (key and fold(callings[key].shadow_path) == fold(shadow_path)):
            self.note("Shadow path", shadow_path)
            if key and shadow_path:
                ours = f"here it is the {callings[key].name}'s, {callings[key].shadow_path}"
                self.report("Shadow path", f"{quoted(shadow_path)} there, but {ours}.")
        return key or self.label(written)

    def living(self, written: str, usual: str) -> str:
        living = self.game.tables.living
        keeping = "As is usual for the culture"
        if key := self.names.identify(NameOf.LIVING, self.shortened(written), living, keeping=keeping):
            return key
        given = f"{quoted(written)} is not in the rule data" if written else "None is given"
        self.report("Standard of Living", f"{given}, so it is {living[usual].name}, as is usual for the culture.")
        return usual

    def _trait(self, kind: NameOf, written: str, usual: Mapping[str, Named]) -> str:
        """In our spelling, with any aside kept: "ENEMY-LORE (Orcs)" is "Enemy-lore (Orcs)". Nothing if unknown."""
        name = self.names.identify(kind, written, usual)
        return name if not name or asides(name) else " ".join((name, *asides(written)))

    def traits(self, topic: str, kind: NameOf, written: Iterable[str], usual: Iterable[str]) -> tuple[str, ...]:
        table = {name: Named(name=name) for name in usual}
        names = {name: self._trait(kind, name, table) for name in map(self.label, written) if name}
        if own := [quoted(name) for name, ours in names.items() if not ours]:
            self.report(topic, f"Not in the rule data, and kept as written: {listed(own)}.")
        return tuple(dict.fromkeys(ours or name for name, ours in names.items()))

    def own_virtue(self, name: str) -> None:
        self.report(name, "This virtue is not in the rule data. It is kept as one of your own.")

    def adjustment(self, topic: str, ours: Explained, stated: int) -> Adjustment:
        amount = stated - ours.total
        parts = ", ".join(f"{label} {part}" for label, part in ours.lines())
        self.report(
            topic,
            f"{stated} there, {ours.total} by the rules{f' ({parts})' if len(ours.parts) > 1 else ''}. "
            f"It stays {stated}, with an adjustment of {signed(amount)}.",
        )
        # A sum that was held at its floor needs that much more.
        floor = sum(part for label, part in ours.parts if label.startswith("Never below"))
        return Adjustment(figure=ours.key, label=f"From {self.tool}", amount=amount + floor)

    def compare(self, ours: Explained, stated: int | None, why: str = "") -> None:
        """For a figure that follows from what is carried, and so is always worked out afresh."""
        if stated not in (None, ours.total):
            parts = why or ", ".join(f"{label} {part}" for label, part in ours.lines())
            self.report(ours.name, f"{stated} there, but {ours.total} here{f' ({parts})' if parts else ''}.")

    def with_figures(self, hero: A, stated: Mapping[FigureKey, int | None]) -> A:
        """The tool's totals stand: only what our rules do not explain is added, so nothing counts twice."""
        ours = self.game.hooks.figures(self.game, hero)
        differing = {key: total for key, total in stated.items() if total is not None and total != ours[key].total}
        added = (self.adjustment(ours[key].name, ours[key], total) for key, total in differing.items())
        return replace(hero, adjustments=(*hero.adjustments, *added))

    def with_present(self, hero: A, **present: Node) -> A:
        """Endurance and Hope, which are full if they are not given."""
        ours = self.game.hooks.figures(self.game, hero)
        for field, node in present.items():
            most = maximum_of(ours, field).total
            now = self.figure(spoken(field), node, instead=f"it is full, at {most}")
            if not node.text.strip(_DASHES):
                self.report(spoken(field), f"None is given, so it is full, at {most}.")
            if now is not None and now > most:
                self.report(spoken(field), f"{now} there is above the maximum, so it is {most}.")
            hero = replace(hero, **{field: most if now is None else min(now, most)})
        return hero

    def finished(self, hero: A, conditions: Mapping[Condition, bool]) -> A:
        """`conditions` are those that the tool stores and that we work out."""
        ours = self.game.hooks.conditions(self.game, hero)
        for condition, marked in conditions.items():
            if marked != (condition in ours):
                there, here = ("Marked", "not ") if marked else ("Not marked", "")
                self.report(condition.label, f"{there} there, but by the numbers {hero.name} is {here}{condition}.")
        if hero.status != "active":
            self.report("Status", f"{hero.name} is {hero.status} there, and arrives {hero.status}.")
        if self._noted:
            self.report("Kept in the notes", f"{capitalised(listed(dict.fromkeys(self._noted)))}.")
        return replace(hero, notes="\n".join(self._notes))
