"""A wizard whose steps all fill in one action, which adds a hero."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Played
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Across, Button, Cell, Input, Style, Text
from tor_desktop.sheet.commands import Ask, Command, Do, Menu, Start
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Band, Card, Page, Row, Tab
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.views.adventurers.creation.pieces import MEDIUM_TILE, gallery

SLOT = "hero"
LAST_STEP = "last"


class Step(NamedTuple):
    """Its `bands` and `side` are built only when it is in view."""

    key: str
    title: str
    question: str
    remark: str
    bands: Callable[[], Iterable[Band]]
    side: Callable[[], Iterable[Card]]
    # What Finish cannot do without.
    owed: Sequence[str] = ()
    # What has been settled in it. Without that, it is not done.
    settled: str = ""
    # A sentence on what it still offers, and the hero can do without.
    spare: str = ""

    @property
    def is_done(self) -> bool:
        return bool(self.settled) and not (self.owed or self.spare)


def _standing(step: Step, following: Step | None) -> str:
    if step.owed:
        return f"Still to do: {listed(step.owed)}."
    if not step.is_done:
        return step.spare
    return f"{step.settled}. Next: {following.title}." if following else f"{step.settled}."


class StepWizard(Wizard[Played]):
    """Its action is unfinished until the end, so it is kept without being run."""

    # Its key among the edition's wizards.
    key: str

    def __init__(self, game: Played, hero: str) -> None:
        super().__init__(game, hero)
        self._earlier: list[Action] = []
        self.put(SLOT, self.fresh())
        self._untouched = self.choices

    def fresh(self) -> Action:
        """With nothing chosen."""
        raise NotImplementedError

    def taken_up(self, action: Any) -> Action:
        """Works out the hero that the action would make. Returns the action as it is to be kept."""
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def steps(self) -> Sequence[Step]:
        raise NotImplementedError

    def corner(self) -> tuple[Cell, ...]:
        return ()

    @property
    def choices(self) -> Any:
        return self.basket[SLOT]

    def has_choices(self) -> bool:
        return bool(self.choices != self._untouched)

    def put(self, slot: str, action: Action) -> None:
        kept = self.taken_up(action)
        self._earlier += [old for old in self.basket.values() if old != kept]
        self.basket = {SLOT: kept}

    def take_back_last(self) -> None:
        if self._earlier:
            self.basket = {SLOT: self.taken_up(self._earlier.pop())}

    def resume(self, basket: dict[str, Action]) -> None:
        self._earlier.append(self.choices)
        super().resume(basket)

    def rebase(self, game: Played) -> None:
        self.before = self.after = game
        try:
            self.basket = {SLOT: self.taken_up(self.choices)}
        except Refusal as refusal:
            self.put(SLOT, self.fresh())
            self.notices = [f"The campaign has changed, so the choices start again. {refusal.message}"]

    def renewed(self, command: Command | None, basket: dict[str, Action]) -> Command | None:
        old = asdict(basket[SLOT])
        typed = {field: value for field, value in asdict(self.choices).items() if value != old[field]}

        def with_typing(action: Action) -> Action:
            if type(action) is not type(self.choices):
                return action
            return replace(action, **{key: new for key, new in typed.items() if getattr(action, key) == old[key]})

        match command:
            case Do():
                return replace(command, actions=tuple(map(with_typing, command.actions)))
            case Ask():
                return replace(command, form=replace(command.form, action=with_typing(command.form.action)))
            case Menu():
                return Menu(tuple((label, self.renewed(each, basket), why) for label, each, why in command.items))
        return command

    def actions(self) -> tuple[Action, ...]:
        if owed := list(dict.fromkeys(each for step in self.steps() for each in step.owed)):
            raise Refusal(f"Still to do: {listed(owed)}.")
        return super().actions()

    def page(self) -> Page:
        return self._page(lambda place: True)

    def page_at(self, tab: int) -> Page:
        return self._page(lambda place: place == tab)

    def _page(self, is_in_view: Callable[[int], bool]) -> Page:
        steps = self.steps()
        tabs = []
        for place, (step, following) in enumerate(zip(steps, (*steps[1:], None), strict=True)):
            tabs.append(
                Tab(
                    step.title,
                    tuple(filter(None, step.bands())) if is_in_view(place) else (),
                    step.key,
                    question=step.question,
                    remark=step.remark,
                    side=tuple(step.side()) if is_in_view(place) else (),
                    standing=_standing(step, following),
                    is_done=step.is_done,
                )
            )
        return Page(self.title(), Text(""), tuple(tabs), self.corner())

    def doing(self, **fields: Any) -> Do:
        return Do((replace(self.choices, **fields),), SLOT)

    def setting(self, label: str, style: Style = "link", called: str = "", /, **fields: Any) -> Button:
        return Button(label, self.doing(**fields), style=style, name=called)

    def option(self, label: str, called: str, is_chosen: bool, /, **fields: Any) -> Button:
        return Button(label, self.doing(**fields), style="pick", chosen=is_chosen, name=called)

    def input(self, field: Field) -> Input:
        return Input(field, self.choices, "boxed", SLOT)

    def explained_input(self, field: Field) -> Cell:
        """The box for a number has no room for a hint."""
        if field.kind != "number":
            return self.input(field)
        return Across((self.input(replace(field, hint="")), Text(field.hint, "small")))

    def way_to(self, step: Step) -> Button:
        return Button(step.title, Start(self.key, self.hero_id, step.key), style="link", name=f"Go to {step.title}")

    @property
    def has_culture(self) -> bool:
        raise NotImplementedError

    def once_cultured(self, bands: Callable[[], Iterable[Band]]) -> Callable[[], Iterable[Band]]:
        """For a step that has nothing to offer without a culture."""
        return bands if self.has_culture else lambda: [self.culture_first()]

    def culture_tiles(self) -> Iterable[Cell]:
        raise NotImplementedError

    def culture_first(self) -> Band:
        why = Text("what is on offer here depends on it", "muted")
        return (gallery("First, their culture", self.culture_tiles(), MEDIUM_TILE, lead=why),)

    def problem(self) -> str:
        """Why Finish would be refused, although nothing is owed."""
        refusal = self.before.refusal_of(self.choices)
        return refusal.message if refusal else ""

    def review_card(self, *remarks: str) -> Card:
        steps = self.steps()
        rows: list[Row] = []
        for step in steps:
            if what := f"{capitalised(listed(step.owed))}." if step.owed else step.spare:
                rows += [(self.way_to(step),), (Text(what, "body" if step.owed else "warning"),)]
        rows += [note(each) for each in remarks if each]
        if any(step.owed for step in steps):
            return card("Still to do", rows)
        if problem := self.problem():
            return card("To put right", [(Text(problem, "warning"),), *rows])
        if any(step.spare for step in steps):
            return card("Before you finish", [*rows, note("Finish adds the hero all the same.")])
        return card("", [(Text("Ready. Finish adds the hero.", "strong", mark="done"),), *rows])
