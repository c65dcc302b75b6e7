"""Every change to a campaign is an action. A subclass with an `apply` is found by itself, under its class's name."""

import re
from typing import Any, ClassVar

from tor_desktop.rules.record import Name, Record, Remark


def _order_name(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Action(Record, tag_field="do", tag=_order_name, omit_defaults=True):
    overrule: Remark | None = None

    # The module that must be on.
    module: ClassVar[str | None] = None
    # A wizard commits these along with a roll, since the roll depends on them.
    precedes_rolls: ClassVar[bool] = False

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
