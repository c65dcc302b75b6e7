import pytest

from tests.exchange.test_newer_copy import Player
from tests.table import LoadedDice, barding, dwarf


@pytest.fixture
def table(make_table):
    """Steps 1 and 2 seat Náin, with 5 Treasure and a smithy, and Idunn, with nothing."""
    smithy = [{"name": "Smithy", "rating": 6}]
    return make_table(dwarf(treasure=5, holdings=smithy), barding(), dice=LoadedDice(*[5] * 60))


@pytest.fixture
def say(table, run):
    """Runs a command on the table's campaign."""

    def say(command, *words, status=0):
        said = run(command, table.path, *words, status=status)
        table.session.refresh()
        return said

    return say


@pytest.fixture
def send_a_copy(table, tmp_path):
    players = []

    def send():
        players.append(Player(table, tmp_path))
        return players[-1]

    yield send
    for player in players:
        player.session.close()
