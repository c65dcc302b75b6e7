"""The creation wizard. The sheet fills in beside the choices."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.hero_builder import BaseBuilder
from tor_desktop.rules.adventurers.interview import Question, toggled
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.game import Line, Played
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.tables import Calling
from tor_desktop.rules.words import capitalised, dotted, listed, spoken
from tor_desktop.sheet.building import card, heading, in_bands, note, saying
from tor_desktop.sheet.cells import Across, Button, Card, Column, Input, Page, Pips, Row, Style, Tab, Text
from tor_desktop.sheet.commands import Do, Shuffle
from tor_desktop.sheet.forms import Field, plain_options
from tor_desktop.sheet.wizard import Wizard

SLOT = "hero"
SURPRISE = "surprise"

Followed = TypeVar("Followed", bound=BaseBuilder[Any, Any])


class BuilderWizard(Wizard[Played], Generic[Played, Followed]):
    """Its one action is unfinished until the end, so it is pruned to what fits instead of being run."""

    def __init__(self, game: Played, hero: str) -> None:
        super().__init__(game, hero)
        self._earlier: list[Action] = []
        self.put(SLOT, self.fresh())
        self._untouched = self.choices

    def fresh(self) -> Action:
        """The edition's create-hero, with nothing chosen."""
        raise NotImplementedError

    def follow(self, choices: Any, dice: Dice | None = None) -> Followed:
        raise NotImplementedError

    def about(self, thing: object) -> str:
        """What an option means."""
        if isinstance(thing, Calling):
            skills = listed(ability_name(self.before.tables, skill) for skill in thing.skills)
            return dotted(skills, thing.feature, thing.shadow_path)
        return str(getattr(thing, "note", ""))

    @property
    def choices(self) -> Any:
        return self.builder.choices

    def has_choices(self) -> bool:
        return bool(self.choices != self._untouched)

    def try_out(self, slot: str, action: Action) -> list[Line]:
        if misfits := self.follow(action).misfits:
            raise Refusal(" ".join(misfits))
        return []

    def put(self, slot: str, action: Action) -> None:
        self.builder = self.follow(action)
        self._earlier += [old for old in self.basket.values() if old != self.builder.choices]
        self._before_drawing: Action | None = None
        self.basket = {SLOT: self.builder.choices}
        self.notices = [f"Taken back. {misfit}" for misfit in self.builder.misfits]

    def take_back_last(self) -> None:
        if self._earlier:
            self.basket = {}
            self.put(SLOT, self._earlier.pop())

    def resume(self, basket: dict[str, Action]) -> None:
        self._earlier.append(self.choices)
        super().resume(basket)

    def rebase(self, game: Played) -> None:
        self.before = self.after = game
        try:
            self.put(SLOT, self.basket[SLOT])
        except Refusal as refusal:
            self.put(SLOT, self.fresh())
            self.notices = [f"The campaign has changed, so the choices start again. {refusal.message}"]

    def shuffle(self, what: str, dice: Dice) -> None:
        """Fills in what is missing. Asked again, it draws those again, but never what the user has chosen."""
        if not (self._before_drawing or self.builder.missing):
            self.notices = ["Nothing is left to draw."]
            return
        own = self._before_drawing or self.choices
        self.put(SLOT, self.follow(own, dice).choices)
        self._before_drawing = own

    def actions(self) -> tuple[Action, ...]:
        if self.builder.missing:
            raise Refusal(f"Still to choose: {listed(self.builder.missing)}.")
        return super().actions()

    def creation_page(self, title: str, tabs: Iterable[Tab], sheet: Card, *more: Field) -> Page:
        """The last tab has the name, any `more` fields, and the review."""
        builder = self.builder
        surprise = Button(
            "Surprise me", Shuffle(SURPRISE), tip=saying("Draws whatever is still to choose, by the rules.")
        )
        left = Across(
            (Text(str(builder.budget - builder.spent), "big"), Text(f"of {builder.budget} previous experience left"))
        )
        last = Tab("Name", ((self._name_card(more),), (self.review_card(),)))
        return Page(title, Text("Nothing changes until Finish", "muted"), (*tabs, last), (left, surprise), (sheet,))

    def setting(self, label: str, style: Style = "small", **fields: Any) -> Button:
        return Button(label, Do((replace(self.choices, **fields),), SLOT), style=style)

    def _pick(self, question: Question, key: str) -> Button:
        thing = question.among[key]
        command = Do((toggled(self.choices, question, key),), SLOT)
        refusal = "" if key in question.options else self.builder.why_not(key)
        name = f"{capitalised(question.title)}: {thing.name}"
        return Button(
            thing.name,
            None if refusal else command,
            refusal,
            "pick",
            key in question.chosen,
            saying(self.about(thing)),
            name,
        )

    def _question_rows(self, question: Question, across: int) -> list[Row]:
        keys = list(question.among if question.field == "gear" else question.options)
        any_number = question.most >= len(keys) and not question.least
        how_many = question.most if question.least else f"up to {question.most}"
        count = "" if question.most == 1 or any_number else f": {how_many}"
        rows = [heading(capitalised(question.title) + count)]
        rows += [
            tuple(self._pick(question, key) for key in keys[start : start + across])
            for start in range(0, len(keys), across)
        ]
        rows += [(Text(about, "small"),) for key in question.chosen if (about := self.about(question.among[key]))]
        # A lone button would run across the whole card.
        return [(*each, None) if len(each) == 1 < across and isinstance(each[0], Button) else each for each in rows]

    def asking(self, *fields: str, across: int = 4) -> Card:
        asked = (question for question in self.builder.questions if question.field in fields and question.options)
        rows = [each for question in asked for each in self._question_rows(question, across)]
        return card("", rows, columns=(Column(weight=1),) * across, empty="Nothing to choose here yet.")

    def review_card(self) -> Card:
        builder = self.builder
        unspent = (
            f"{builder.budget - builder.spent} previous experience is unspent, and would be lost."
            if builder.spent < builder.budget
            else ""
        )
        refusal = None if builder.missing else self.before.refusal_of(self.choices)
        problems = (
            f"Still to choose: {listed(builder.missing)}." if builder.missing else "",
            refusal.message if refusal else "",
        )
        rows: list[Row] = [(Text(each, "warning"),) for each in problems if each] or [
            (Text("Ready: Finish adds the hero.", mark="done"),)
        ]
        return card(
            "Review",
            [*rows, *(note(each) for each in (unspent, *builder.left_behind(), builder.unusual_age()) if each)],
        )

    def _experience_row(self, key: str) -> Row:
        builder = self.builder
        name = ability_name(self.before.tables, key)
        free = builder.free_ranks[key]
        rank = rank_of(self.before.tables, builder.hero, key)
        price = builder.next_price(key)
        if builder.can_buy(key):
            refusal = ""
        elif price:
            refusal = f"It costs {price}; {builder.budget - builder.spent} left."
        else:
            refusal = "A new hero goes no higher."
        more = Button(
            str(price or "top"),
            None if refusal else Do((builder.wanting(key, rank + 1),), SLOT),
            refusal,
            "small",
            name=f"Raise {name}",
        )
        back = (
            [Button("−", Do((builder.wanting(key, rank - 1),), SLOT), style="small", name=f"Lower {name}")]
            if rank > free
            else [Text("")]  # It holds the place, so that the price keeps the focus.
        )
        favoured = key in builder.hero.favoured
        return (
            Text(name, "strong" if favoured else "body", mark="star" if favoured else ""),
            Pips(free, rank - free),
            Across((*back, more)),
        )

    def experience_tab(self, fighting: Mapping[str, Iterable[str]]) -> Tab:
        groups: dict[str, list[str]] = {}
        for key, skill in self.before.tables.skills.items():
            groups.setdefault(spoken(skill.attribute), []).append(key)
        cards = (
            card(title, map(self._experience_row, keys), Text("price", "small"))
            for title, keys in (*groups.items(), *fighting.items())
        )
        return Tab("Experience", in_bands(cards, 2))

    def _name_card(self, more: Iterable[Field]) -> Card:
        choices = self.choices
        youngest, oldest = self.builder.usual_ages
        fields = (
            Field("name", "Name", "suggest", choices.name, plain_options(self.builder.usual_names)),
            Field("age", "Age", "number", choices.age or None, hint=f"Mostly {youngest} to {oldest}"),
            Field("player", "Player", value=choices.player),
            *more,
            Field("portrait", "Portrait", "picture", choices.portrait),
        )
        rows = [(Text(field.label), Input(field, choices, "boxed", SLOT)) for field in fields]
        return card("Who they are", rows, columns=(Column(), Column(weight=1)))

    def sheet_card(self, top: Iterable[Row], sections: Mapping[str, Iterable[str]]) -> Card:
        """The edition's `top` rows, then the ranks, then its `sections`."""
        hero = self.builder.hero
        tables = self.before.tables
        if not hero.culture:
            return card(hero.name, [note("The sheet fills in here as you choose.")])
        favoured = self.before.hooks.favoured(self.before, hero)
        ranks: dict[str, list[str]] = {}
        for key, ability in tables.abilities.items():
            if (rank := rank_of(tables, hero, key)) or key in favoured:
                title = "Favoured" if key in favoured else spoken(tables.field_of(key) or "Stature")
                ranks.setdefault(title, []).append(f"{ability.name}\u00a0{rank}")
        texts = {title: ", ".join(names) for title, names in (*sorted(ranks.items()), *sections.items())}
        lists = (
            each for title, text in texts.items() if text for each in ((Text(title, "column"),), (Text(text, "small"),))
        )
        return card(hero.name, [*top, *lists])
