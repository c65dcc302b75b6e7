"""What the editions' wizards for a new hero share: their questions, as tiles and as buttons."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from msgspec.structs import asdict, replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.hero_builder import BaseBuilder
from tor_desktop.rules.adventurers.interview import Question, toggled, with_answers
from tor_desktop.rules.adventurers.wishes import Draw, starts_for_a_draw, wished_after
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.game import Line, Played
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.sheet.building import card, note, saying
from tor_desktop.sheet.cells import Button, Cell, Text, Tile, Wrap
from tor_desktop.sheet.commands import Do, Shuffle
from tor_desktop.sheet.pages import Band, Card
from tor_desktop.views.adventurers.cards import CREATION
from tor_desktop.views.adventurers.creation.pieces import gallery, named
from tor_desktop.views.adventurers.creation.steps import LAST_STEP, SLOT, StepWizard
from tor_desktop.views.adventurers.creation.summary import Summary
from tor_desktop.views.emblems import culture_emblem

SURPRISE = "surprise"
_MOST_NAMED = 4
# Answers that belong to one option of another question. They go with it, and come back with it.
FOLLOW_UPS = {
    "calling": ("calling_skills", "speciality"),
    "reward": ("reward_item", "reward_attribute"),
    "virtue": ("virtue_attribute", "virtue_skills", "virtue_choice"),
}

Followed = TypeVar("Followed", bound=BaseBuilder[Any, Any])


def cleared(choices: Any, *fields: str) -> Any:
    """Without those answers, or what follows from them."""
    for field in (each for first in fields for each in (first, *FOLLOW_UPS.get(first, ()))):
        if field in choices.__struct_fields__:
            choices = with_answers(choices, field, ())
    return choices


def how_many(question: Question) -> Text:
    count = len(question.chosen)
    if question.is_open:
        return Text(f"choose {question.least - count}{' more' if count else ''}", "warning")
    if question.least:
        return Text("chosen", "muted", mark="done")
    return Text("any, or none" if question.most >= len(question.options) > 1 else f"up to {question.most}", "muted")


def _set_aside(names: list[str]) -> str:
    if names[_MOST_NAMED + 1 :]:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return f"Set aside until {'they fit' if names[1:] else 'it fits'} again: {listed(names)}."


class BuilderWizard(StepWizard[Played], Generic[Played, Followed]):
    """After each choice the others are pruned to what still fits. The rest wait, and come back when they do."""

    key = CREATION
    builder: Followed

    def __init__(self, game: Played, hero: str) -> None:
        self._wished: Any = None
        self._draws: list[Draw] = []
        self._draw: Draw | None = None
        # The latest follow-ups of each option that has been tried, by its field and key.
        self._follow_ups: dict[tuple[str, str], dict[str, Any]] = {}
        super().__init__(game, hero)

    def follow(self, choices: Any, dice: Dice | None = None) -> Followed:
        raise NotImplementedError

    @property
    def reader(self) -> Summary[Any]:
        raise NotImplementedError

    @property
    def has_culture(self) -> bool:
        return bool(self.builder.hero.culture)

    def title(self) -> str:
        return "A new hero"

    def corner(self) -> tuple[Cell, ...]:
        tip = saying("Draws whatever you have not chosen, to suit the company. Click again for another draw.")
        return (Button("Surprise me", Shuffle(SURPRISE, LAST_STEP), tip=tip, icon="dice-d12"),)

    def try_out(self, slot: str, action: Action) -> list[Line]:
        if misfits := self.follow(action).misfits:
            raise Refusal(" ".join(misfits))
        return []

    def taken_up(self, action: Any) -> Action:
        waiting = self.builder.unused if self._wished else []
        wished = wished_after(self._wished, self.builder, action) if self._wished else action
        try:
            self.builder = self.follow(wished)
        except Refusal:
            # What was waiting has gone from the rules.
            wished = action
            self.builder = self.follow(wished)
        self._wished = wished
        self._remember_follow_ups()
        # An undo may have led back to an earlier draw.
        self._draw = next((each for each in self._draws if each.result == action), self._draw)
        names = [name for name in dict.fromkeys(self.builder.unused) if name not in waiting]
        self.notices = [_set_aside(names)] if names else []
        kept: Action = self.builder.choices
        return kept

    def _remember_follow_ups(self) -> None:
        answers = asdict(self.builder.choices)
        for question in self.questions(*FOLLOW_UPS):
            following = {field: answers[field] for field in FOLLOW_UPS[question.field] if field in answers}
            for key in question.chosen:
                self._follow_ups[question.field, key] = following

    def shuffle(self, what: str, dice: Dice) -> None:
        """Fills in what is missing. Asked again, it draws those again, but never what the user has chosen."""
        own = self._draw.taken_out_of(self.choices) if self._draw else self.choices
        if own == self.choices and not self.builder.missing:
            self.notices = ["Nothing is left to draw: all of it is your own choice."]
            return
        draws = (self.follow(start, dice) for start in starts_for_a_draw(own, self.choices))
        drawn = next((each for each in draws if not each.misfits), None) or self.follow(self.choices, dice)
        self._wished = None
        self._draws.append(Draw(own, drawn.choices))
        self.put(SLOT, drawn.choices)

    def culture_tiles(self) -> Iterator[Cell]:
        tables = self.before.tables
        for question in self.questions("culture"):
            for key in question.options:
                top = named(culture_emblem(tables, key, "small"), tables.cultures[key].name, style="strong")
                yield self.tile(question, key, [top])

    def questions(self, *fields: str) -> list[Question]:
        """Those that have any options, in the order of the fields."""
        return [each for field in fields for each in self.builder.questions if each.field == field and each.options]

    def owed(self, *fields: str) -> list[str]:
        if not self.builder.hero.culture and "culture" not in fields:
            return []
        return [each.title for each in self.questions(*fields) if each.is_open]

    def answers(self, *fields: str) -> list[str]:
        """By their names."""
        return [each.among[key].name for each in self.questions(*fields) for key in each.chosen]

    def picked(self, question: Question, key: str) -> Any:
        """The choices after a click on that option. The one answer to a question that needs one stays."""
        if question.chosen == (key,) and question.least == question.most == 1:
            return self.choices
        choices = toggled(cleared(self.choices, *FOLLOW_UPS.get(question.field, ())), question, key)
        return choices if key in question.chosen else self.with_follow_ups(choices, question.field, key)

    def with_follow_ups(self, choices: Any, field: str, key: str) -> Any:
        """With the answers that the option had when it was last tried, where they still fit."""
        earlier = self._follow_ups.get((field, key))
        if not earlier:
            return choices
        followed = self.follow(replace(choices, **earlier))
        fitting = {each: answer for each in earlier if (answer := getattr(followed.choices, each))}
        return choices if followed.misfits else replace(choices, **fitting)

    def hero_with(self, question: Question, key: str) -> Any:
        """As they would be with that option."""
        return self.builder.hero if key in question.chosen else self.follow(self.picked(question, key)).hero

    def tile(self, question: Question, key: str, cells: Iterable[Cell], foot: Iterable[Cell] = ()) -> Tile:
        name = f"{capitalised(question.title)}: {question.among[key].name}"
        command = Do((self.picked(question, key),), SLOT)
        return Tile(name, tuple(cells), command, tuple(foot), key in question.chosen)

    def tiles(self, field: str, least: int, make: Callable[[Question, str], Cell]) -> Iterator[Band]:
        for question in self.questions(field):
            tiles = (make(question, key) for key in question.options)
            yield (gallery(capitalised(question.title), tiles, least, lead=how_many(question)),)

    def button(self, question: Question, key: str, more: str = "") -> Button:
        thing = question.among[key]
        return Button(
            thing.name + more,
            Do((self.picked(question, key),), SLOT),
            style="pick",
            chosen=key in question.chosen,
            name=f"{capitalised(question.title)}: {thing.name}",
        )

    def buttons(self, *fields: str) -> Band:
        """A card for each question, for options whose names say all. Its title has the whole line."""
        return tuple(
            card(
                capitalised(question.title),
                [(Wrap((*(self.button(question, key) for key in question.options), how_many(question))),)],
            )
            for question in self.questions(*fields)
        )

    def hero_so_far(self) -> list[Card]:
        if not self.builder.hero.culture:
            return [card("Your hero", [note("The sheet fills in here as you choose.")])]
        return self.reader.cards(self.builder.hero)


AnyWizard = BuilderWizard[Any, Any]
