"""The program's entry point. It imports nothing of ours until it knows what is wanted."""

import gc
import sys
from pathlib import Path

# At Python's usual 700, a tenth of the start goes on searching newly loaded modules for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def _run_command(words: list[str]) -> None:
    """A click on the program or on a campaign needs none of the commands."""
    if len(words) <= 1 and all(Path(word).suffix == ".tor" for word in words):
        from tor_desktop.cli.screen import open_window

        open_window(next(map(Path, words), None))
    else:
        from tor_desktop.cli.main import run_command

        # What is loaded so far is no garbage, so a short command ends before any search for it.
        gc.freeze()
        run_command(words)


def start() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from tor_desktop.cli.outcome import exit_status

    status = exit_status(_run_command, sys.argv[1:])
    # Spares the interpreter a last search as it exits.
    gc.freeze()
    return status
