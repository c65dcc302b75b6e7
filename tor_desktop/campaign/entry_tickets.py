"""The tickets of a journal entry that a player has written. Each version has its own, and all hold the entry's key."""

from tor_desktop.store.rows import digest

_OF_AN_ENTRY = "entry "


def key_of(ticket: str) -> str:
    """The first version has a ticket like any other order's, and the key is made from that."""
    if ticket.startswith(_OF_AN_ENTRY):
        return ticket.removeprefix(_OF_AN_ENTRY).partition(" ")[0]
    return digest(ticket)


def version_ticket(key: str, version: str) -> str:
    return f"{_OF_AN_ENTRY}{key} {version}"


def striking_ticket(key: str) -> str:
    return version_ticket(key, "struck")


def restoring_ticket(key: str) -> str:
    """For going back to the words that came with a copy."""
    return version_ticket(key, "restored")


def arrival_ticket(key: str) -> str:
    """No order has it. Its receipt tells a copy that some version of the entry has been applied."""
    return version_ticket(key, "arrived")


def is_a_striking(ticket: str) -> bool:
    return ticket == striking_ticket(key_of(ticket))
