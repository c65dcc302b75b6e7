"""A hero's line on a page of play: their Hope, their own dice, and a roll that takes one click."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.dice import GANDALF, whole_percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.records import Answer
from tor_desktop.rules.play.rolling import chance_of, degree_name
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.play.trials import outlook
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import asking, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Chip, Input, Stack, Style, Text
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Do, Quick, SetOption
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.forms import Field, Form, preset
from tor_desktop.sheet.pages import Column, Page
from tor_desktop.sheet.quick import on_the_line_of
from tor_desktop.views.play.rolls import named, scene_entry

# What has been set on the page's lines, by key.
Options = Mapping[str, Any]
# The ticks of a roll's form that stand on the line itself.
_CHIPS = {"hope": "Hope", "bonus_die": "Bonus die"}
_DICE = ("roll", "pips")
OWN_DICE = Column("Own dice")
HOW_TO_TYPE = (
    Text("Own dice: type the throw with its Feat die first, or its outcome. Enter rolls it at once.", "small"),
)


def with_lines(entry: PageEntry, build: Callable[[Any, Options], Page]) -> PageEntry:
    def with_options(game: SharedGame, closeup: Closeup) -> Page:
        return build(game, {each.key: each.value for each in closeup.options})

    return replace(entry, build_closeup=with_options)


def lined_scene_entry(
    game: SharedGame,
    build: Callable[[Any, Options], Page],
    for_players: Callable[[Any], Page | None],
    *kinds: type[Scene],
) -> PageEntry:
    entry = scene_entry(game, lambda game: build(game, {}), *kinds)
    return with_lines(replace(entry, for_players=for_players), build)


def hero_cell(game: SharedGame, hero: Adventurer, *remarks: str) -> Cell:
    return named(game, hero, dotted(*remarks, *labels_of(game.hooks.conditions(game, hero))))


@dataclass(frozen=True)
class RollLine:
    """One hero's controls for a roll. It is made from the roll's own form, so it asks for dice as that does."""

    game: SharedGame
    hero: Adventurer
    form: Form
    options: Options

    def _set(self, key: str) -> Any:
        return self.options.get(on_the_line_of(self.hero.id, key))

    def _option(self, field: Field, value: object) -> Field:
        key = on_the_line_of(self.hero.id, field.key)
        return replace(field, key=key, label=f"{field.label}: {self.hero.name}", value=value, stays=True)

    @property
    def _dice_fields(self) -> list[Field]:
        return [field for field in self.form.fields.values() if field.key in _DICE]

    def has_ticked(self, key: str) -> bool:
        return bool(self._set(key))

    @property
    def own_dice(self) -> str:
        return " ".join(str(typed) for field in self._dice_fields if (typed := self._set(field.key)))

    def _answered(self, **values: str) -> Form:
        own = {key: value for key in self.form.fields if (value := self._set(key))}
        return preset(self.form, **own, **values)

    def _action(self, **values: str) -> Action:
        """With the form's ticks and choices, and no dice."""
        fields = self._answered(**values).fields.values()
        plain = (field for field in fields if field.kind in ("toggle", "choice") and "." not in field.key)
        return replace(self.form.action, **{field.key: field.value for field in plain if field.value})

    def chips(self) -> list[Cell]:
        def chip(field: Field) -> Chip:
            is_on = bool(self._set(field.key))
            label = _CHIPS[field.key]
            setting = SetOption(self._option(field, not is_on))
            return Chip(label, is_on, saying(field.label), setting, f"{label}: {self.hero.name}")

        return [chip(field) for key, field in self.form.fields.items() if key in _CHIPS]

    def boxes(self, **values: str) -> Across:
        """For real dice. Enter makes the roll, unless nothing is typed or a skill is still to be picked."""
        is_ready = self.own_dice and (values or "skill" not in self.form.fields)
        rolling = Quick(self._answered(**values)) if is_ready else None
        fields = [self._option(field, self._set(field.key)) for field in self._dice_fields]
        boxes = (Input(replace(each, hint=""), None, "boxed", tip=saying(each.hint), then=rolling) for each in fields)
        return Across(tuple(boxes))

    def button(self, verb: str, name: str = "", style: Style = "small", **values: str) -> Button:
        """The one that rolls. It shows the chance."""
        pool, refusal = outlook(self.game, self._action(**values))
        chance = whole_percent(chance_of(pool)) if pool else ""
        label = dotted(verb, chance) or "–"
        called = name or f"Roll for {self.hero.name}"
        return Button(label, Quick(self._answered(**values)), refusal, style, name=called)

    def more(self, **values: str) -> Button:
        about = saying("More dice or fewer, another TN, and whatever else can help.")
        return asking("More…", self._answered(**values), "quiet", name=self.form.title, tip=about)

    def cells(self, verb: str, *others: Cell, style: Style = "small", **values: str) -> tuple[Cell, Cell]:
        """For the columns of the hero's own dice, and of the roll."""
        rolling = (*self.chips(), self.button(verb, style=style, **values), self.more(**values), *others)
        return self.boxes(**values), Across(rolling)


class SetOnLines(NamedTuple):
    """For a roll that is made for all the lines at once."""

    heroes: tuple[str, ...]
    rolls: dict[str, Any]
    hope: tuple[str, ...]
    bonus_die: tuple[str, ...]


def set_on(lines: Sequence[RollLine]) -> SetOnLines:
    return SetOnLines(
        heroes=tuple(line.hero.id for line in lines),
        rolls={line.hero.id: line.own_dice for line in lines if line.own_dice},
        hope=tuple(line.hero.id for line in lines if line.has_ticked("hope")),
        bonus_die=tuple(line.hero.id for line in lines if line.has_ticked("bonus_die")),
    )


def for_all_button(label: str, action: Action) -> Button:
    """It rolls every line. It is never greyed, so that a click says what is wrong with dice that were typed."""
    about = saying("It uses any dice that are typed, and rolls for the rest.")
    return Button(label, Do((action,)), style="primary", tip=about, icon="dice-multiple")


def result_cell(answer: Answer, *, names_the_roll: bool = False) -> Stack:
    throw = answer.throw
    total = "Gandalf" if throw.face == GANDALF else f"{throw.total} against TN {throw.pool.target}"
    cost = f"+{answer.shadow} Shadow" if answer.shadow else ""
    verdict = "falls short" if answer.is_held and not throw.success else degree_name(throw)
    told = capitalised(f"{throw.pool.what}: {verdict}" if names_the_roll else verdict)
    words = Text(dotted(told, cost), "strong" if throw.success else "warning", mark="done" if throw.success else "")
    return Stack((words, Text(total if throw.feat and not throw.outcome else "", "small")), attention=answer.is_held)
