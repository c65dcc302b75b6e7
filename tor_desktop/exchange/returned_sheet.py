"""A fillable sheet that has come back. Only what its player changed is applied, and each change only once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import fields_of, value_of
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import LARGEST_NUMBER
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted, signed, spoken
from tor_desktop.sheet.composed import NOTES, Box, Composed, Rank, Tick, pip_key
from tor_desktop.store.history import Origin

_REASON = "typed on the sheet"
_SOURCE = "fillable sheet"
_WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,9})(?:[.,]0*)?")
# What is gained and lost in turns, as points and Treasure are: a change on the sheet adds to one made here.
_TALLIES = ("shadow", "scars", "permanent_shadow", "courage")


@dataclass(frozen=True)
class Change:
    """`remark` says what the reader should know of it."""

    hero: str
    label: str
    here: str
    typed: str
    remark: str = ""
    # It writes over what was changed here since the sheet was printed.
    would_lose: bool = False
    action: Action | None = None

    @property
    def told(self) -> str:
        change = f"{self.here} → {self.typed}" if self.here else self.typed
        return f"{self.hero}, {self.label}: {change}. {self.remark}".strip()


def _typed_in(page: Returned, place: Box | Tick | Rank) -> int | str | None:
    """None where nothing is said, and the words themselves where they are no number."""
    if isinstance(place, Rank):
        pips = {n: page.typed.get(pip_key(place, n)) for n in range(1, place.most + 1)}
        return None if None in pips.values() else max((n for n, tick in pips.items() if tick), default=0)
    if (text := page.typed.get(place.key)) is None:
        return None
    if isinstance(place, Tick):
        return int(bool(text))
    number = _WHOLE_NUMBER.fullmatch(text)
    return int(number[1]) if number and int(number[1]) <= LARGEST_NUMBER else text or None


def _shown(place: Box | Tick | Rank, value: int) -> str:
    return ("no", "yes")[bool(value)] if isinstance(place, Tick) else str(value)


@dataclass
class ReturnedSheets:
    """The sheets of one PDF whose heroes are here."""

    session: Session
    pages: Sequence[Returned]
    changes: list[Change] = field(default_factory=list)
    delivery = Delivery(origin=Origin(_SOURCE), is_a_players=True)

    def __post_init__(self) -> None:
        chronicle = self.session.chronicle
        taken_back = chronicle.taken_back()
        acts = chronicle.acts(source=_SOURCE)
        self._tickets = [act.ticket or "" for act in acts if not taken_back.covers(act.step, act.id)]
        self._count = len(acts)
        self._trial = self.session.game.fork()
        for page in self.pages:
            public = public_game(self.session.game)
            sheet = self.session.edition.hero_sheet(public, public.hero(page.slip.hero))
            self.changes += [*self._of_figures(page, sheet), *self._of_words(page, sheet)]

    def as_things_stand(self) -> "ReturnedSheets":
        return ReturnedSheets(self.session, self.pages)

    def actions(self, *, even_if_it_loses: bool = True) -> list[Action]:
        return [each.action for each in self.changes if each.action and (even_if_it_loses or not each.would_lose)]

    @property
    def would_lose(self) -> bool:
        return any(each.would_lose for each in self.changes)

    def _last_taken(self, page: Returned) -> dict[str, int | None]:
        """A player may type on in the same file. Each order's ticket tells what its field had come to."""
        taken = (ticket.split(" ", 3) for ticket in self._tickets if ticket.startswith(f"{page.slip.id} "))
        return page.slip.printed | {key: int(value) for *_, value, key in taken if value.isdigit()}

    def _tried(self, change: Change, order: dict[str, object], ticket: str) -> Change:
        """One that the rules refuse is left out, and says why."""
        try:
            reason = {"reason": _REASON} if order["do"] == "edit-hero" else {}
            action = read_order(self.session.edition.id, {**order, **reason, "ticket": ticket})
            trial: BaseGame = self._trial.fork()
            trial.run(action)
        except Refusal as refusal:
            return replace(change, remark=f"Left out: {refusal.message}", would_lose=False)
        self._trial = trial
        return replace(change, action=action)

    def _of_figures(self, page: Returned, sheet: Composed) -> Iterator[Change]:
        game = self.session.game
        hero = game.hero(page.slip.hero)
        before = self._last_taken(page)
        for label, place in sorted(fields_of(sheet), key=lambda each: isinstance(each[1], Tick)):
            key = place.key
            name = spoken(key.replace("/", ", ")) if isinstance(place, Box) else label
            if key not in before or (typed := _typed_in(page, place)) in (None, before[key]):
                continue
            was = before[key] or 0
            here = value_of(place) or 0
            if not isinstance(typed, int):
                yield Change(hero.name, name, str(here), quoted(typed), "Left out: that is no whole number.")
                continue
            is_a_tally = key in (*game.hooks.currencies, *_TALLIES)
            wanted = max(0, here + typed - was) if is_a_tally else typed
            order = self.session.edition.order_from_the_sheet(self._trial.hero(hero.id), key, wanted)
            if wanted == here or not order:
                continue
            remark = "No points are paid for it." if isinstance(place, Rank) and wanted > here else ""
            if here != was:
                outcome = (
                    f"The sheet's {signed(typed - was)} is added to that." if is_a_tally else "That would be lost."
                )
                remark = f"It has changed here from {_shown(place, was)}. {outcome}"
            change = Change(
                hero.name, name, _shown(place, here), _shown(place, wanted), remark, here != was and not is_a_tally
            )
            yield self._tried(change, order | {"hero": hero.id}, f"{page.slip.id} {self._count} {typed} {key}")

    def _of_words(self, page: Returned, sheet: Composed) -> Iterator[Change]:
        """What was written on the spare lines goes into the notes, unless it is there."""
        hero = self.session.game.hero(page.slip.hero)
        keys = {panel.key for tier in sheet.tiers for panel in tier.panels if panel.key}
        known = {fold(line) for line in hero.notes.splitlines()}
        lines = []
        for name, text in page.typed.items():
            if text and (key := re.sub(r"_\d+$", "", name)) in keys:
                lines += [line if key == NOTES else f"{spoken(key)}: {line}" for line in text.splitlines()]
        if new := [line for line in dict.fromkeys(lines) if line.strip() and fold(line) not in known]:
            order: dict[str, object] = {
                "do": "edit-hero",
                "hero": hero.id,
                "notes": "\n".join((hero.notes, *new)).strip(),
            }
            yield self._tried(Change(hero.name, "Added to the notes", "", quoted(" / ".join(new), 400)), order, "")
