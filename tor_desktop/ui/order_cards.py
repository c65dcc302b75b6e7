"""What is shown before orders are sent."""

from tor_desktop.exchange.players_copy import FOR_CHECKING, NOT_SENT, NOTHING_STANDS, Outgoing
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Card, Column, Text

_COLUMNS = (Column(weight=5), Column(weight=3))


def outgoing_card(outgoing: Outgoing) -> Card:
    rows = [(Text(text), Text(FOR_CHECKING if is_marked else "", "muted")) for text, is_marked in outgoing.told]
    rows += [(Text(text, "muted"), Text(NOT_SENT, "warning")) for text in outgoing.left_out]
    return card("", rows, columns=_COLUMNS, ruled=True, empty=NOTHING_STANDS)
