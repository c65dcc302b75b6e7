"""The base of all stored and typed-in data, and the limits on its values."""

from collections.abc import Iterable
from typing import Annotated, Any, Self, TypeVar, dataclass_transform

import msgspec
from msgspec import Meta

LARGEST_NUMBER = 1_000_000
LATEST_YEAR = 9_999
HIGHEST_RANK = 6
MOST_PHASES_OF_A_YEAR = 12

Name = Annotated[str, Meta(min_length=1, max_length=120)]
Label = Annotated[str, Meta(max_length=120)]
Remark = Annotated[str, Meta(max_length=1_000)]
Prose = Annotated[str, Meta(max_length=200_000)]
Portrait = Annotated[bytes, Meta(max_length=300_000)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
Signed = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Year = Annotated[int, Meta(ge=1, le=LATEST_YEAR)]
SHORT_LIST = Meta(max_length=200)
Rank = Annotated[int, Meta(ge=0, le=HIGHEST_RANK)]
PhasesOfAYear = Annotated[int, Meta(ge=1, le=MOST_PHASES_OF_A_YEAR)]
Score = Annotated[int, Meta(ge=0, le=20)]
Names = Annotated[tuple[Name, ...], SHORT_LIST]
Ticks = Annotated[dict[Name, bool], SHORT_LIST]
Ranks = Annotated[dict[Name, Rank], SHORT_LIST]
Entry = TypeVar("Entry")


class _KeywordsOnly(msgspec.StructMeta):
    """msgspec does not pass `kw_only` on to subclasses by itself."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **options: Any) -> Any:
        return super().__new__(cls, name, bases, namespace, kw_only=True, **options)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, metaclass=_KeywordsOnly):
    pass


class Entity(Record):
    """A thing with a row of its own. `number` is its place among its kind."""

    id: str
    number: int


class Veilable(Record):
    """A record that is secret at some times and public at others, such as an artefact that is still to be studied."""

    def veiled(self) -> Self | None:
        """What players know of it, or None if they do not know that it is there."""
        raise NotImplementedError

    def unveiled(self, known: Self) -> Self:
        """As it comes back from a player, with the secrets of the campaign's own record put back."""
        return self

    def is_secret(self) -> bool:
        return self.veiled() != self

    def hints_at_more(self) -> bool:
        """Whether a player can see that it is of a sort that has secrets."""
        return False

    def topic(self) -> str:
        """The id that the chronicle's sentences about it carry, so that they can become secret when it does."""
        return ""


class MayBeSecret(Veilable):
    """Once the Loremaster has marked it `secret`, no player can see, change or remove it."""

    secret: bool = False

    def veiled(self) -> Self | None:
        return None if self.secret else self


class Named(Record):
    """A row of rule data. Its key in the table is its stable id; `also` holds other names that people type."""

    name: Name
    also: tuple[Name, ...] = ()
    note: Remark = ""


def swapped(items: Iterable[Entry], old: Entry | None, *new: Entry) -> tuple[Entry, ...]:
    """With `old` replaced by `new`, or simply removed."""
    return tuple(each for item in items for each in (new if item is old else (item,)))
