"""Benefits that expire by themselves, and tasks that take several phases."""

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find, numbered
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Count, Name, Remark, swapped
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed, Hero, Reminder, Until

_EXPIRED, _TASK = "expired", "task"


def is_about_a_reminder(deed: Deed) -> bool:
    return deed.key == _EXPIRED or deed.step == _TASK


def _about(game: SharedGame, reminder: Reminder) -> list[Hero]:
    return [game.state.heroes[reminder.hero]] if reminder.hero else []


def progress_of(game: SharedGame, reminder: Reminder) -> str:
    if reminder.phases:
        return f"{reminder.done} of {reminder.phases} phases done"
    return {
        "removed": "",
        "next-phase": "until the next phase",
        "next-years-end": f"until the next {game.tables.phases.years_end_name}",
    }[reminder.until]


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
            game.say(f"Its time has come: {reminder.name}.", *_about(game, reminder))
            deed = Deed(step=parts.RECOVERY, key=_EXPIRED, text=reminder.name, detail="ended as the phase began")
            parts.record_for_company(game, deed)
        elif reminder.phases:
            game.say(f"Under way: {reminder.name}, {progress_of(game, reminder)}.", *_about(game, reminder))


class AddReminder(Action):
    """Note a benefit that lasts `until` a time, or a task that takes so many `phases`."""

    name: Name
    note: Remark = ""
    hero: Name | None = None
    until: Until = "removed"
    phases: Count = 0

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero).id if self.hero else ""
        reminder = remind(
            game, Reminder(name=self.name, note=self.note, hero=hero, until=self.until, phases=self.phases)
        )
        progress = progress_of(game, reminder)
        game.say(f"To remember: {reminder.name}{f', {progress}' if progress else ''}.", *_about(game, reminder))


class AdvanceReminder(Action):
    """Count this phase towards a task. A finished task leaves the list."""

    name: Name

    def apply(self, game: SharedGame) -> None:
        reminder = find(self.name, game.company.reminders, "reminder")
        if not reminder.phases:
            game.impossible(Kind.NOT_ALLOWED, f"{reminder.name} is not a task that counts phases.")
        phase, key = parts.open_phase(game), f"task:{reminder.name}"
        game.require(phase, Kind.WRONG_TIME, parts.no_phase(game))
        counted = phase and any(deed.key == key for deed in phase.deeds)
        game.require(not counted, Kind.ALREADY_DONE, f"This phase already counts towards {reminder.name}.")
        advanced = replace(reminder, done=reminder.done + 1)
        _rewrite(game, reminder, *([advanced] if advanced.done < advanced.phases else []))
        progress = progress_of(game, advanced)
        parts.record_for_company(game, Deed(step=_TASK, key=key, text=reminder.name, detail=progress))
        game.say(f"{reminder.name}: {progress}.", *_about(game, reminder))


class RemoveReminder(Action):
    """Strike a reminder from the list."""

    name: Name

    def apply(self, game: SharedGame) -> None:
        reminder = find(self.name, game.company.reminders, "reminder")
        _rewrite(game, reminder)
        game.say(f"No longer to remember: {reminder.name}.", *_about(game, reminder))
