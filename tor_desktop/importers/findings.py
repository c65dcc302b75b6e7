"""What a reader tells the user, and what the user can answer."""

from tor_desktop.rules.record import Record

# The answer that keeps a culture as it is written, as one of the campaign's own.
OWN_CULTURE = "own"


class Finding(Record):
    topic: str
    text: str
