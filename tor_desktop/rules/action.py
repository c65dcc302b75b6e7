"""Every change to a campaign is an action. A subclass with an `apply` is found by itself, under its class's name."""

import re
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from tor_desktop.rules.record import Label, Name, Positive, Record, Remark


def _order_name(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Action(Record, tag_field="do", tag=_order_name, omit_defaults=True):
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

    # Whether the annals tell of it, even if it touches no phase or holding.
    notable: ClassVar[bool] = False
    # Whether it is a player's own to decide, and which of its fields only the Loremaster should fill in.
    players_choice: ClassVar[bool] = False
    loremasters_fields: ClassVar[tuple[str, ...]] = ()

    def opens_years_end(self) -> bool:
        return False

    @classmethod
    def order_name(cls) -> str:
        return _order_name(cls.__name__)

    def overtakes(self, other: "Action") -> bool:
        """Whether taking this would spoil a choice that is still waiting in a wizard."""
        return False

    def apply(self, game: Any) -> None:
        """Change the game and say what happened, or raise a Refusal."""
        raise NotImplementedError


class HeroAction(Action):
    hero: Name
