"""The company's date, what moves it, and what falls due."""

import re
from typing import Annotated, Any

from msgspec import Meta

from tor_desktop.rules.action import Action
from tor_desktop.rules.dates import Due
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.records import LooseEnd
from tor_desktop.rules.names import row
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.record import LATEST_YEAR, Label, Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Campaign, Phase, Reminder
from tor_desktop.rules.words import counted, quoted, stopped

# The kind of the sentence that says what day it has become.
DATE = "date"
_DAYS_AHEAD = re.compile(r"(?:in )?(?P<count>[0-9]{1,4}) ?(?:days?|(?P<weeks>weeks?))", re.IGNORECASE)
_DAYS_OF_A_WEEK = 7


def date_of(game: SharedGame) -> str:
    """Without the year. It is empty if the company keeps none."""
    return game.tables.calendar.name_of(game.company.day) if game.company.day else ""


def season_of(game: SharedGame) -> str:
    """Its id, if the company keeps a date."""
    return game.tables.calendar.month_of(game.company.day)[0].season if game.company.day else ""


def season_name(game: SharedGame) -> str:
    season = season_of(game)
    return season and row(game.tables.calendar.seasons, season, Named).name


def day_after(game: SharedGame, days: int) -> int:
    return min(game.company.day + days, game.tables.calendar.year_length)


def is_waiting_for_years_end(game: SharedGame) -> bool:
    return game.company.day >= game.tables.calendar.year_length


def move_the_date(game: SharedGame, days: int) -> None:
    """By those days, as far as the year's last: only its end turns the year. A player's copy keeps its date."""
    if days <= 0 or game.company.copy or not game.company.day:
        return
    day = day_after(game, days)
    if phase := parts.open_phase(game):
        game.change(phase, days_passed=phase.days_passed + day - game.company.day)
    game.change_company(day=day)


def pass_the_phase(game: SharedGame, phase: Phase) -> None:
    """Those of its days that have not passed yet. The year's end reaches at least the first day of the next."""
    left = max(0, parts.days_of(game, phase) - phase.days_passed)
    length = game.tables.calendar.year_length
    if game.company.day and phase.years_end:
        game.change_company(day=min(length, max(1, game.company.day + left - length)))
    elif game.company.day:
        game.change_company(day=day_after(game, left))


def _days_ahead(game: SharedGame, days: int) -> Due:
    if not game.company.day:
        raise Refusal("The company keeps no date to count from. Set one, or give the day and month.")
    years, day = divmod(game.company.day - 1 + days, game.tables.calendar.year_length)
    return Due(year=min(LATEST_YEAR, game.company.year + years), day=day + 1)


def read_due(game: SharedGame, typed: str) -> Due | None:
    """From a date or a count of days, as typed. A date with no year is the next one to come."""
    if not typed:
        return None
    if ahead := _DAYS_AHEAD.fullmatch(typed):
        return _days_ahead(game, int(ahead["count"]) * (_DAYS_OF_A_WEEK if ahead["weeks"] else 1))
    day, year = game.tables.calendar.read(typed, game.tables.phases.years_end_name)
    has_gone_by = 0 < day < game.company.day
    return Due(year=year or min(LATEST_YEAR, game.company.year + has_gone_by), day=day)


def due_in_words(game: SharedGame, due: Due) -> str:
    day = game.tables.calendar.name_of(due.day) if due.day else game.tables.phases.years_end_name
    return f"{day} {due.year}"


def moment_of(game: SharedGame, due: Due) -> tuple[int, int]:
    """For putting in order. A year's end comes after all its days."""
    return due.year, due.day or game.tables.calendar.year_length + 1


def has_fallen_due(game: SharedGame, due: Due | None) -> bool:
    """Whether its day has come. With no date kept, that is known only at the year's end."""
    if due is None:
        return False
    phase = parts.open_phase(game)
    is_years_end = bool(phase and phase.years_end)
    if due.year != game.company.year:
        return due.year < game.company.year
    return due.day <= game.company.day if due.day and game.company.day else is_years_end


def tell_of_the_date(game: SharedGame, before: Campaign[Any, Any]) -> None:
    """After any action: the day that it has become, and what has fallen due by that."""
    company = game.company
    has_moved = (company.year, company.day) != (before.company.year, before.company.day)
    if not has_moved and game.state.phases.keys() == before.phases.keys():
        return
    if has_moved and company.day:
        years_end = game.tables.phases.years_end_name
        waits = f" The date waits there for {years_end}." if is_waiting_for_years_end(game) else ""
        game.say(f"It is {date_of(game)} {company.year}.{waits}", kind=DATE)
    then = game.with_state(before)
    still_open = (each for each in game.state.loose_ends.values() if not each.resolved_in)
    things: list[Reminder | LooseEnd] = [*company.reminders, *still_open]
    for thing in things:
        if has_fallen_due(game, thing.due) and not has_fallen_due(then, thing.due):
            about = [game.hero(thing.hero)] if thing.hero else []
            game.say(f"Now due: {stopped(thing.name)}", *about, secret=thing.secret, topics=(thing.topic(),))


class SetDate(Action, tag="set-date"):
    """Give the company a `date`, such as "12 September". Nobody rests by it. An empty one keeps no date."""

    date: Label = ""

    def apply(self, game: SharedGame) -> None:
        day, year = game.tables.calendar.read(self.date) if self.date else (0, 0)
        if year not in (0, game.company.year):
            years_end = game.tables.phases.years_end_name
            raise Refusal(f"It is {game.company.year}, and only {years_end} turns the year. Give the day and month.")
        if self.date and not day:
            raise Refusal(f"{quoted(self.date)} has no month in it.")
        if game.company.day and not day:
            game.say("The company keeps no date now.")
        game.change_company(day=day)


def is_on_the_road(game: SharedGame) -> bool:
    """A journey counts its own days, whatever rests are taken on it."""
    return any(scene.counts_days() for scene in scenes_under_way(game))


class PassDays(Action, tag="pass-days"):
    """Let `days` go by. Each is a night's rest for everyone, `sheltered` or in the open, and moves the date."""

    days: Annotated[int, Meta(ge=1, le=366)] = 1
    sheltered: bool = False

    def apply(self, game: SharedGame) -> None:
        game.say(f"{counted(self.days, 'day')} went by.")
        if game.heroes:
            game.hooks.pass_days(game, self.days, sheltered=self.sheltered)
        if is_on_the_road(game) or not game.heroes:
            move_the_date(game, self.days)
