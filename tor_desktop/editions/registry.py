"""Every rule set, by id. Each is imported only when a campaign needs it, so that the others do not slow the start."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from tor_desktop.sheet.edition import BaseEdition, Edition

FIRST_EDITION = "first-edition"
SECOND_EDITION = "second-edition"
BATTLE_GAME = "battle-game"
DEFAULT_EDITION = SECOND_EDITION


@cache
def _second() -> Edition[Any, Any]:
    from tor_desktop.editions.second.edition import SecondEdition

    return SecondEdition()


@cache
def _first() -> Edition[Any, Any]:
    from tor_desktop.editions.first.edition import FirstEdition

    return FirstEdition()


@cache
def _battle() -> Edition[Any, Any]:
    from tor_desktop.editions.battle.edition import BattleEdition

    return BattleEdition()


# Here an edition's own types are forgotten. It is only ever handed games and heroes that were made from them.
_LOADERS: dict[str, Callable[[], BaseEdition]] = {SECOND_EDITION: _second, FIRST_EDITION: _first, BATTLE_GAME: _battle}


class _Editions(Mapping[str, BaseEdition]):
    def __getitem__(self, key: str) -> BaseEdition:
        return _LOADERS[key]()

    def __iter__(self) -> Iterator[str]:
        return iter(_LOADERS)

    def __len__(self) -> int:
        return len(_LOADERS)


EDITIONS: Mapping[str, BaseEdition] = _Editions()
