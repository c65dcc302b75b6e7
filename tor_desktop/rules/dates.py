"""The calendar: days of the year, and dates as people type them."""

import re
from itertools import takewhile
from typing import Annotated, NamedTuple

from msgspec import Meta

from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.record import LATEST_YEAR, Count, Named, Record, Year
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import counted, quoted

_NUMBER = re.compile(r"([0-9]+)(?:st|nd|rd|th)?")
_SMALL_WORDS = ("of", "the", "by", "on", "in")
# A larger number is a year.
_HIGHEST_DAY = 99
_SHORTEST_MONTH_NAME = 3


class Due(Record):
    """When something must be done by. With no day, it is that year's end."""

    year: Year
    day: Count = 0


class Month(Named):
    days: Annotated[int, Meta(ge=1, le=_HIGHEST_DAY)]
    season: str


class TypedDate(NamedTuple):
    """What was left out is 0."""

    day: int
    year: int


class CalendarRules(Record):
    months: Annotated[dict[str, Month], Meta(min_length=1)]
    seasons: dict[str, Named]

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months.values())

    def month_of(self, day: int) -> tuple[Month, int]:
        """With the day of that month. A day past the year's end is its last."""
        for month in self.months.values():
            if day <= month.days:
                return month, day
            day -= month.days
        return month, month.days

    def name_of(self, day: int) -> str:
        month, of_the_month = self.month_of(day)
        return f"{of_the_month} {month.name}"

    def _month_typed(self, words: str) -> str:
        wanted = fold(words)
        starts = [key for key, month in self.months.items() if fold(month.name).startswith(wanted)]
        if len(starts) == 1 and len(wanted) >= _SHORTEST_MONTH_NAME:
            return starts[0]
        return find_key(words, self.months, "month")

    def read(self, typed: str, years_end: str = "") -> TypedDate:
        """A month alone is its first day. The name of the `years_end`, where one is given, is no day."""
        words = [word for word in re.split(r"[\s,.]+", typed.casefold()) if word and word not in _SMALL_WORDS]
        numbers = [int(found[1]) for word in words if (found := _NUMBER.fullmatch(word))]
        name = " ".join(word for word in words if not _NUMBER.fullmatch(word))
        days = [number for number in numbers if number <= _HIGHEST_DAY]
        years = [number for number in numbers if number > _HIGHEST_DAY]
        has_a_month = bool(name) and fold(name) != fold(years_end)
        if len(days) > int(has_a_month) or len(years) > 1 or max(years, default=0) > LATEST_YEAR or not words:
            raise Refusal(f"{quoted(typed)} is not a date. Write one as “{self.name_of(self.year_length // 2)}”.")
        year = years[0] if years else 0
        if not has_a_month:
            return TypedDate(0, year)
        return TypedDate(self._day_of_the_year(self._month_typed(name), days[0] if days else 1), year)

    def _day_of_the_year(self, key: str, day: int) -> int:
        month = self.months[key]
        if not 1 <= day <= month.days:
            raise Refusal(f"{month.name} has {counted(month.days, 'day')}, so it has no day {day}.")
        earlier = takewhile(lambda other: other != key, self.months)
        return sum(self.months[other].days for other in earlier) + day
