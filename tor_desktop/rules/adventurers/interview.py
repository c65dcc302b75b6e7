"""The questions that gather the choices for a new hero."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.names import HasName, find_key
from tor_desktop.rules.record import Count, Entry, Label, Names, Portrait, Ranks, Record
from tor_desktop.rules.words import capitalised, listed


class Answers(Action):
    """An edition's `create-hero` adds its own choices. Tables of ranks hold those to reach by previous experience."""

    name: Label = ""
    player: Label = ""
    age: Count = 0
    portrait: Portrait = b""
    arms: Arms = Arms()
    culture: Label = ""
    features: Names = ()
    calling: Label = ""
    calling_skills: Names = ()
    speciality: Label = ""
    skills: Ranks = {}
    gear: Names = ()
    reward: Label = ""
    reward_item: Label = ""
    virtue: Label = ""
    surprise: bool = False

    notable = True


Chosen = TypeVar("Chosen", bound=Answers)
# How well an option suits a hero who is drawn by chance.
Merit = Callable[[str], int]


class Question(Record):
    """`field` of the choices takes `least` to `most` of the `options`, which are keys of `among`."""

    field: str
    title: str
    among: Mapping[str, Any]
    options: tuple[str, ...]
    chosen: tuple[str, ...]
    least: int
    most: int

    @property
    def is_open(self) -> bool:
        return len(self.chosen) < self.least


def answers_in(choices: Answers, field: str) -> tuple[str, ...]:
    value = getattr(choices, field)
    if isinstance(value, tuple):
        return value
    return (str(value),) if value else ()


def with_answers(choices: Chosen, field: str, answers: tuple[str, ...]) -> Chosen:
    old = getattr(choices, field)
    first = next(iter(answers), "")
    value: object
    if isinstance(old, tuple):
        value = answers
    elif isinstance(old, int):
        value = int(first or 0)
    else:
        value = first
    return replace(choices, **{field: value})


def toggled(choices: Answers, question: Question, option: str) -> Answers:
    """With that option picked or unpicked. One pick too many pushes out the earliest."""
    mine = tuple(each for each in question.chosen if each != option)
    if option not in question.chosen:
        mine = (*mine, option)[-question.most :]
    others = (each for each in answers_in(choices, question.field) if each not in question.among)
    return with_answers(choices, question.field, (*others, *mine))


def drawn(dice: Dice, items: Iterable[Entry], count: int) -> list[Entry]:
    pool = list(items)
    return [pool.pop(dice.roll(len(pool)) - 1) for _ in range(min(count, len(pool)))]


def drawn_by_merit(dice: Dice, options: Iterable[Entry], count: int, merit: Callable[[Entry], int]) -> list[Entry]:
    """The best of them. Chance decides only between equals."""
    pool = list(options)
    picked: list[Entry] = []
    while pool and len(picked) < count:
        best = max(map(merit, pool))
        picked += drawn(dice, (each for each in pool if merit(each) == best), 1)
        pool.remove(picked[-1])
    return picked


def _all_alike(option: str) -> int:
    return 0


class Interview(Generic[Chosen]):
    """Goes through the choices in order, keeping each that fits those before it.

    With dice it fills in what is missing. A `lenient` one keeps what does not fit, for an overrule.
    """

    def __init__(self, choices: Chosen, dice: Dice | None = None, *, lenient: bool = False) -> None:
        self.choices = choices
        self.dice = dice
        self.lenient = lenient
        self.questions: list[Question] = []
        self.misfits: list[str] = []
        # The names of the choices that the misfits tell of.
        self.unused: list[str] = []
        self.missing: list[str] = []

    def spell_out(self, field: str, among: Mapping[str, HasName], what: str) -> tuple[str, ...]:
        """Turns the names typed in a field into keys."""
        keys = tuple(dict.fromkeys(find_key(each, among, what) for each in answers_in(self.choices, field)))
        self.choices = with_answers(self.choices, field, keys)
        return keys

    def _note_misfits(self, title: str, names: list[str]) -> None:
        self.unused += names
        if names:
            self.misfits.append(f"{capitalised(title)}: {listed(names)} {'does' if len(names) == 1 else 'do'} not fit.")

    def ask(
        self,
        field: str,
        title: str,
        among: Mapping[str, HasName],
        options: Iterable[str] | None = None,
        *,
        most: int = 1,
        optional: bool = False,
        shares_field: bool = False,
        merit: Merit = _all_alike,
    ) -> tuple[str, ...]:
        typed = answers_in(self.choices, field) if shares_field else self.spell_out(field, among, title)
        offered = tuple(each for each in (among if options is None else options) if each in among and most)
        given = [each for each in typed if each in among]
        fitting = [each for each in given if each in offered][:most]
        self._note_misfits(title, [among[each].name for each in given if each not in fitting])
        chosen = given if self.lenient else fitting
        least = 0 if optional else min(most, len(offered))
        if self.dice:
            others = [each for each in offered if each not in chosen]
            chosen += drawn_by_merit(self.dice, others, least - len(chosen), merit)
        if len(chosen) < least:
            self.missing.append(title)
        self.choices = with_answers(self.choices, field, (*(each for each in typed if each not in among), *chosen))
        self.questions.append(
            Question(
                field=field, title=title, among=among, options=offered, chosen=tuple(chosen), least=least, most=most
            )
        )
        return tuple(chosen)

    def ask_one(
        self,
        field: str,
        title: str,
        among: Mapping[str, HasName],
        options: Iterable[str] | None = None,
        merit: Merit = _all_alike,
    ) -> str:
        return next(iter(self.ask(field, title, among, options, merit=merit)), "")
