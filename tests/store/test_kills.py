"""The process is killed while it writes. KILLS=200 gives the figure in the docs."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

from tests.table import barding, dwarf
from tor_desktop.campaign.session import Session

# One step pays two heroes in two actions, so half a step would show.
WRITER = """
import sys
from pathlib import Path
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
session = Session(Path(sys.argv[1]))
step = [read_order(session.edition.id, {"do": "award", "hero": name, "treasure": 1}) for name in ("Náin", "Idunn")]
while True:
    session.commit(step)
    print(session.game.hero("Idunn").treasure, flush=True)
"""


def test_every_reopened_file_is_whole_and_holds_every_acknowledged_step(make_table):
    table, chance = make_table(dwarf(), barding()), random.Random(6)
    for _ in range(int(os.environ.get("KILLS", "5"))):
        with subprocess.Popen([sys.executable, "-c", WRITER, table.path], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            writer.kill()
            acknowledged = int((first + writer.stdout.read()).split()[-1])
        with Session(table.path) as session:
            first_purse, second_purse = (hero.treasure for hero in session.game.heroes)
            assert first_purse == second_purse in (acknowledged, acknowledged + 1)
            assert len(session.chronicle.entries(words="got Treasure")) == 2 * first_purse
        with closing(sqlite3.connect(table.path)) as file:
            assert file.execute("pragma integrity_check").fetchall() == [("ok",)]
