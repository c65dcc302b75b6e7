"""Every rule set, by id."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from tor_desktop.sheet.edition import Edition

DEFAULT_EDITION = "second-edition"
# The module that holds each one's `EDITION`.
_MODULES = {
    "second-edition": "tor_desktop.editions.second.edition",
    "first-edition": "tor_desktop.editions.first.edition",
    "battle-game": "tor_desktop.editions.battle.edition",
}


class _Editions(Mapping[str, Edition]):
    """An edition is imported only when a campaign needs it, so that the others do not slow the start."""

    def __getitem__(self, key: str) -> Edition:
        edition: Edition = import_module(_MODULES[key]).EDITION
        return edition

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


EDITIONS: Mapping[str, Edition] = _Editions()
