"""Benefits that expire by themselves, and tasks that take several phases."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.calendar import due_in_words, read_due
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import Row, find, fold, numbered
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Count, Label, Name, Remark, swapped
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed, Hero, Reminder, Until

_EXPIRED = "expired"
_TASK = "task"


def is_about_a_reminder(deed: Deed) -> bool:
    return deed.key == _EXPIRED or deed.step == _TASK


def _about(game: SharedGame, reminder: Reminder) -> list[Hero]:
    return [game.state.heroes[reminder.hero]] if reminder.hero else []


def _say(game: SharedGame, reminder: Reminder, text: str) -> None:
    game.say(text, *_about(game, reminder), secret=reminder.secret, topics=(reminder.topic(),))


def progress_of(game: SharedGame, reminder: Reminder) -> str:
    if reminder.phases:
        return f"{reminder.done} of {reminder.phases} phases done"
    if reminder.due:
        return f"due {due_in_words(game, reminder.due)}"
    return {
        "removed": "",
        "next-phase": "until the next phase",
        "next-years-end": f"until the next {game.tables.phases.years_end_name}",
    }[reminder.until]


def undertakings_in_force(game: SharedGame, undertakings: Mapping[str, Row], hero: str | None = None) -> dict[str, Row]:
    """The company's, or one hero's. A reminder that was written by hand counts if it has an undertaking's name."""
    reminders = [each for each in game.company.reminders if hero in (None, each.hero)]
    keys = {each.undertaking for each in reminders}
    written = {fold(each.name) for each in reminders if not each.undertaking}
    return {
        key: each for key, each in undertakings.items() if reminders and (key in keys or fold(each.name) in written)
    }


def remind(game: SharedGame, reminder: Reminder) -> Reminder:
    reminder = replace(reminder, name=numbered(reminder.name, game.company.reminders))
    game.change_company(reminders=(*game.company.reminders, reminder))
    return reminder


def _rewrite(game: SharedGame, old: Reminder, *new: Reminder) -> None:
    game.change_company(reminders=swapped(game.company.reminders, old, *new))


def review_reminders(game: SharedGame, *, years_end: bool) -> None:
    """As a phase opens: end what ends with it, and recall the tasks under way."""
    for reminder in game.company.reminders:
        if reminder.until == "next-phase" or (reminder.until == "next-years-end" and years_end):
            _rewrite(game, reminder)
            _say(game, reminder, f"Its time has come: {reminder.name}.")
            deed = Deed(
                step=parts.RECOVERY,
                key=_EXPIRED,
                text=reminder.name,
                detail="ended as the phase began",
                secret=reminder.secret,
            )
            parts.record_for_company(game, deed)
        elif reminder.phases:
            _say(game, reminder, f"Under way: {reminder.name}, {progress_of(game, reminder)}.")


class AddReminder(Action, tag="add-reminder"):
    """Note a benefit that lasts `until` a time, a task of so many `phases`, or a thing `due` on a date.

    It may be `secret`.
    """

    name: Name
    note: Remark = ""
    hero: Name | None = None
    until: Until = "removed"
    phases: Count = 0
    due: Label = ""
    secret: bool = False
    usual_authority = Authority.SHEET

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero).id if self.hero else ""
        reminder = remind(
            game,
            Reminder(
                name=self.name,
                note=self.note,
                hero=hero,
                until=self.until,
                phases=self.phases,
                due=read_due(game, self.due),
                secret=self.secret,
            ),
        )
        progress = progress_of(game, reminder)
        _say(
            game,
            reminder,
            f"To remember{' in secret' if self.secret else ''}: {reminder.name}{f', {progress}' if progress else ''}.",
        )


class AdvanceReminder(Action, tag="advance-reminder"):
    """Count this phase towards a task. A finished task leaves the list."""

    name: Name
    usual_authority = Authority.SHEET

    def apply(self, game: SharedGame) -> None:
        reminder = find(self.name, game.company.reminders, "reminder")
        if not reminder.phases:
            game.impossible(Kind.NOT_ALLOWED, f"{reminder.name} is not a task that counts phases.")
        phase = parts.open_phase(game)
        key = f"task:{reminder.name}"
        game.require(phase, Kind.WRONG_TIME, parts.no_phase(game))
        counted = phase and any(deed.key == key for deed in phase.deeds)
        game.require(not counted, Kind.ALREADY_DONE, f"This phase already counts towards {reminder.name}.")
        advanced = replace(reminder, done=reminder.done + 1)
        _rewrite(game, reminder, *([advanced] if advanced.done < advanced.phases else []))
        progress = progress_of(game, advanced)
        deed = Deed(step=_TASK, key=key, text=reminder.name, detail=progress, secret=reminder.secret)
        parts.record_for_company(game, deed)
        _say(game, reminder, f"{reminder.name}: {progress}.")


def may_remove(game: SharedGame, reminder: Reminder) -> bool:
    """In a player's copy, only those of their own hero."""
    return not game.company.copy or bool(reminder.hero)


class RemoveReminder(Action, tag="remove-reminder"):
    """Strike a reminder from the list."""

    name: Name
    usual_authority = Authority.SHEET

    def apply(self, game: SharedGame) -> None:
        reminder = find(self.name, game.company.reminders, "reminder")
        if not may_remove(game, reminder):
            game.impossible(Kind.NOT_ALLOWED, f"{reminder.name} is the whole company's, so the Loremaster removes it.")
        _rewrite(game, reminder)
        _say(game, reminder, f"No longer to remember: {reminder.name}.")


class MarkReminder(Action, tag="mark-reminder"):
    """Make a reminder a secret of the Loremaster's. `secret = false` lets the players see it."""

    name: Name
    secret: bool = True

    def apply(self, game: SharedGame) -> None:
        reminder = find(self.name, game.company.reminders, "reminder")
        if reminder.secret != self.secret:
            marked = replace(reminder, secret=self.secret)
            _rewrite(game, reminder, marked)
            _say(game, marked, f"{reminder.name} is {'now' if self.secret else 'no longer'} a secret.")
