"""The program's entry point. It imports nothing of ours until it knows what is wanted."""

import gc
import sys
from pathlib import Path

# At Python's usual 700, a tenth of the start goes on searching newly loaded modules for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


def _is_a_campaign(word: str) -> bool:
    return Path(word).suffix == ".tor"


def _run_command(words: list[str]) -> None:
    """A click on the program or on a campaign needs none of the commands."""
    if len(words) <= 1 and all(map(_is_a_campaign, words)):
        from tor_desktop.cli.screen import open_window

        open_window(next(map(Path, words), None))
    else:
        from tor_desktop.cli.main import run_command

        # What is loaded so far is no garbage, so a short command ends before any search for it.
        gc.freeze()
        run_command(words)


def start() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if len(sys.argv) > 2 and _is_a_campaign(sys.argv[2]):
        from tor_desktop.store.file import check_ahead

        # A command's campaign is checked while the rest of the program loads.
        check_ahead(Path(sys.argv[2]))
    from tor_desktop.cli.outcome import exit_status

    status = exit_status(_run_command, sys.argv[1:])
    # Spares the interpreter a last search as it exits.
    gc.freeze()
    return status
