"""Every change to a campaign is an action. Its `tag` is its name in orders and in the file."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from types import ModuleType
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, to_builtins

from tor_desktop.rules.record import Label, Name, Portrait, Positive, Prose, Record, Remark


class Authority(Enum):
    """Whose business an action is. It decides what a player's copy offers, and what is marked in their orders."""

    # A player decides it.
    CHOICE = auto()
    # A player may write it on their own sheet, for the Loremaster to check.
    SHEET = auto()
    # The Loremaster gives it to a hero.
    GRANT = auto()
    # It runs the campaign, and is never done in a copy.
    CAMPAIGN = auto()


class Action(Record, tag_field="do", tag=True, omit_defaults=True):
    overrule: Remark | None = None
    # The faces that the program rolled for it. Given again, they are used again.
    dice: Annotated[tuple[Positive, ...], Meta(max_length=100_000)] = ()
    # An action with a ticket is applied once only.
    ticket: Label = ""

    # The module that must be on.
    module: ClassVar[str | None] = None
    # A wizard commits these along with a roll, since the roll depends on them.
    precedes_rolls: ClassVar[bool] = False

    # Whether it writes whole heroes, whose figures then owe nothing to what they were before.
    replaces_heroes: ClassVar[bool] = False

    # Whether the heroes that it writes come with their own stamps.
    brings_stamps: ClassVar[bool] = False
    # Whether a hero's history tells of it, even if it touches no phase or holding.
    notable: ClassVar[bool] = False
    usual_authority: ClassVar[Authority] = Authority.CAMPAIGN
    # In a player's choice, the fields that only the Loremaster should fill in.
    loremasters_fields: ClassVar[tuple[str, ...]] = ()
    # Whether it corrects only the fields that are given, so that a form need send only those that were changed.
    is_correction: ClassVar[bool] = False
    # Whether it takes something away, so that Enter alone must not send its form.
    destroys: ClassVar[bool] = False

    # Whether it writes on a sheet by hand, with no price and no rule. A sheet offers it only while it is being edited.
    edits_the_sheet: ClassVar[bool] = False
    # Whether what it gives counts towards the pace that a plan goes by.
    is_income: ClassVar[bool] = False
    # The fields that hold figures which can be amended afterwards.
    amendable: ClassVar[tuple[str, ...]] = ()

    def authority(self) -> Authority:
        return self.usual_authority

    def is_an_edit(self) -> bool:
        return self.edits_the_sheet

    def spelt_out(self, before: Any, after: Any) -> Self:
        """With its `amendable` figures as they turned out, given the game on each side of it, and no dice to roll."""
        return self

    def opens_years_end(self) -> bool:
        return False

    @classmethod
    def order_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def overtakes(self, other: "Action") -> bool:
        """Whether taking this would spoil a choice that is still waiting in a wizard."""
        return False

    def apply(self, game: Any) -> None:
        """Change the game and say what happened, or raise a Refusal."""
        raise NotImplementedError


class HeroAction(Action):
    hero: Name
    usual_authority = Authority.SHEET


# Fields of any action that hold secrets. A player is not asked for them, and a player's orders cannot set them.
SECRET_FIELDS = frozenset({"loremaster_notes", "secret", "dormant"})
# Fields of a hero that are their player's own to write.
PLAYERS_OWN_FIELDS = frozenset({"notes", "backstory", "looks", "portrait"})

# Those that hold words or a picture, and no figure of the rules.
WRITINGS = PLAYERS_OWN_FIELDS | {"loremaster_notes"}


class HeroCorrection(HeroAction):
    """What each rule set's `edit-hero` has."""

    notes: Prose | None = None
    loremaster_notes: Prose | None = None
    portrait: Portrait | None = None
    reason: Remark = ""
    is_correction = True
    edits_the_sheet = True

    def _given(self) -> set[str]:
        return set(to_builtins(self)) - {"do", "reason", *HeroAction.__struct_fields__}

    def authority(self) -> Authority:
        return Authority.CHOICE if self._given() <= PLAYERS_OWN_FIELDS else Authority.SHEET

    def is_an_edit(self) -> bool:
        return not self._given() <= WRITINGS


def _defined_in(module: ModuleType) -> Iterator[type[Action]]:
    """The actions of a module that can be taken: those with an `apply` of their own."""
    for kind in vars(module).values():
        is_own_class = isinstance(kind, type) and kind.__module__ == module.__name__
        if is_own_class and issubclass(kind, Action) and "apply" in vars(kind):
            yield kind


def actions_in(modules: Iterable[ModuleType]) -> dict[str, type[Action]]:
    """By name, in alphabetical order."""
    kinds = {kind.order_name(): kind for module in modules for kind in _defined_in(module)}
    return dict(sorted(kinds.items()))
