"""A wizard gathers actions against a what-if of the campaign, and sends them as one step."""

from collections.abc import Iterable
from typing import Any, Generic

from msgspec.structs import replace
from typing_extensions import TypeVar

from tor_desktop.rules.action import Action
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.game import BaseGame, Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.building import card, changed_rows, offer
from tor_desktop.sheet.cells import Button, Cell, Text
from tor_desktop.sheet.commands import Command, Drop
from tor_desktop.sheet.pages import Card, Column, Page, Row, Tab

# How the slot begins of a choice that replaces no other.
_NUMBERED = "choice "
G = TypeVar("G", bound=BaseGame, default=BaseGame)


class Wizard(Generic[G]):
    """`before` is the campaign as stored; `after` is what Finish would make of it."""

    def __init__(self, game: G, hero: str) -> None:
        self.hero_id = hero
        self.basket: dict[str, Action] = {}
        self.notices: list[str] = []
        self._said: dict[str, list[Line]] = {}
        self.before = self.after = game

    def page(self) -> Page:
        raise NotImplementedError

    def page_at(self, tab: int) -> Page:
        """The other tabs may be left empty."""
        return self.page()

    def renewed(self, command: Command | None, basket: dict[str, Action]) -> Command | None:
        """A command that was made from that basket, for after the typing that has changed it since."""
        return command

    def follow_up(self, taken: Iterable[Action]) -> None:
        """After actions that were taken at once."""

    def summary(self, game: G) -> dict[str, str]:
        """The hero's figures by label, for the review to compare."""
        raise NotImplementedError

    def shuffle(self, what: str, dice: Dice) -> None:
        raise NotImplementedError

    def pick(self, key: str) -> None:
        """For an option that is no action."""
        raise NotImplementedError

    def actions(self) -> tuple[Action, ...]:
        return tuple(self.basket.values())

    def has_choices(self) -> bool:
        return bool(self.basket)

    def is_possible(self, game: G) -> bool:
        """An undo can take the wizard's hero away."""
        return not self.hero_id or self.hero_id in game.state.heroes

    def put(self, slot: str, action: Action) -> None:
        """Raises the action's refusal, and then nothing has changed."""
        self.try_out(slot, action)
        if not action.precedes_rolls:
            self.basket.pop(slot, None)
        self.basket[slot or f"{_NUMBERED}{max(map(_serial, self.basket), default=0) + 1}"] = action
        self.rebase(self.before)

    def try_out(self, slot: str, action: Action) -> list[Line]:
        lines = self.without(slot).fork().run(action)
        if lines and self._said.get(slot) and not action.precedes_rolls:
            lines.append(replace(lines[0], text=f"This replaces the earlier choice: {self._said[slot][0].text}"))
        return lines

    def said_of_the_latest(self) -> str:
        lines = next(reversed(self._said.values()), [])
        return " ".join(self._sentences(lines))

    def resume(self, basket: dict[str, Action]) -> None:
        self.basket = dict(basket)
        self.rebase(self.before)

    def drop(self, slot: str) -> None:
        self.basket.pop(slot, None)
        self.rebase(self.before)

    def take_back_last(self) -> None:
        self.drop(next(reversed(self.basket)))

    def rebase(self, game: G) -> None:
        """Replays the choices; one that no longer works is dropped, and named."""
        self.before = game
        self.after = game.fork()
        self._said = {}
        self.notices = []
        for slot, action in list(self.basket.items()):
            try:
                self._said[slot] = self.after.run(action)
            except Refusal as refusal:
                del self.basket[slot]
                self.notices.append(f"A choice no longer fits, and was taken back. {refusal.message}")

    def without(self, slot: str) -> G:
        """The what-if in which a new choice for this slot is judged."""
        if slot not in self.basket:
            return self.after
        game = self.before.fork()
        for action in (action for other, action in self.basket.items() if other != slot):
            if game.refusal_of(action) is None:
                game.run(action)
        return game

    def before_rolls(self) -> dict[str, Action]:
        return {slot: action for slot, action in self.basket.items() if action.precedes_rolls}

    def choice(self, label: str, action: Action, slot: str, **more: Any) -> Button:
        """A button that picks the action for its slot, or takes it back."""
        if (held := self.basket.get(slot)) and _but_for_overrule(held) == action:
            return Button(label, Drop(slot), style="pick", chosen=True, **more)
        return offer(self.without(slot), label, action, "pick", slot, **more)

    def so_far(self) -> Card:
        rows: list[Row] = [
            (Text(" ".join(self._sentences(lines))), Button("Take back", Drop(slot), style="link"))
            for slot, lines in self._said.items()
            if lines
        ]
        return card("So far", rows, empty="Nothing chosen yet.")

    def _sentences(self, lines: list[Line]) -> list[str]:
        return [line.text for line in lines if line is lines[0] or not line.heroes or self.hero_id in line.heroes]

    def review(self) -> Tab:
        return Tab("Review", ((self.changes_card(self.after), self.so_far()),))

    def changes_card(self, after: G) -> Card:
        rows = changed_rows(self.summary(self.before), self.summary(after))
        columns = (Column("", 1), Column("Before", 1), Column("After", 1))
        return card(
            "What changes", rows, empty="Finish changes nothing more on the sheet.", columns=columns, ruled=True
        )

    def assembled(self, title: str, tabs: Iterable[Tab], corner: tuple[Cell, ...] = (), *, rolls: bool = False) -> Page:
        """The tabs, each with the choices so far beneath it, and then the review."""
        promise = "Nothing changes until Finish" + (", but a die once rolled stands" if rolls else "")
        steps = (replace(tab, bands=(*tab.bands, (self.so_far(),))) for tab in tabs)
        return Page(title, Text(promise, "muted"), (*steps, self.review()), corner)


def _serial(slot: str) -> int:
    return int(slot.removeprefix(_NUMBERED)) if slot.startswith(_NUMBERED) else 0


def _but_for_overrule(action: Action) -> Action:
    return replace(action, overrule=None)
