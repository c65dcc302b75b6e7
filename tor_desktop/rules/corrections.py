"""Plain edits to stored fields, put into words."""

from collections.abc import Iterable

from tor_desktop.rules.record import Record
from tor_desktop.rules.words import spoken

# The chronicle is shared with players, and notes can be long.
UNQUOTED = {
    "note": "note",
    "notes": "notes",
    "backstory": "background",
    "looks": "looks",
    "loremaster_notes": "Loremaster's notes",
    "portrait": "portrait",
}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, tuple) else str(value)) or "none"


def changed(label: str, old: object, new: object) -> str:
    return f"{label} {_shown(old)} → {_shown(new)}"


def correct(record: Record, edit: Record, names: Iterable[str]) -> tuple[dict[str, object], list[str]]:
    """The named fields that the edit gives and that differ from the record, and a phrase for each."""
    fields = {name: getattr(edit, name) for name in names if getattr(edit, name) not in (None, getattr(record, name))}
    phrases = [
        f"{UNQUOTED[name]} changed" if name in UNQUOTED else changed(spoken(name), getattr(record, name), value)
        for name, value in fields.items()
    ]
    return fields, phrases
