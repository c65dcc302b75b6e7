"""What a hero's page is built from besides the campaign: how it is being looked at, and the hero's past."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tor_desktop.rules.career import Career, Happening
from tor_desktop.sheet.forms import Field


@dataclass(frozen=True)
class Viewing:
    editing: bool = False
    # The key of the tab in view. With None, even those are built that take long.
    tab: str | None = None
    # For the next quick roll, by key.
    options: Mapping[str, Field] = field(default_factory=dict)
    happenings: Sequence[Happening] = ()
    # It is read from the file only if a tab needs it.
    career: Callable[[], Career] = Career
    has_unsent_orders: bool = False

    def shows(self, tab: str) -> bool:
        return self.tab in (None, tab)

    def answer(self, key: str) -> Any:
        return self.options[key].value if key in self.options else None
