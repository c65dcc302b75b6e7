"""How a command ends: its message, if it failed, and its exit status."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

from tor_desktop.campaign.restore import may_be_restored
from tor_desktop.rules.refusal import FileProblem, Refusal
from tor_desktop.user.crash_log import report_crash


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        elif stream is None:
            # A program without a console, on Windows, has no streams at all.
            setattr(sys, name, io.StringIO())


class NoWindow(Exception):
    """Says why the window cannot be opened. No input was at fault, so it is no refusal."""


def _fail(message: str) -> int:
    # Imported late, since a start that succeeds needs none of it.
    from tor_desktop.cli.alert import alert, has_no_console

    print(message, file=sys.stderr)
    if has_no_console():
        alert(message)
    return 1


def exit_status(run_command: Callable[[list[str]], None], words: list[str]) -> int:
    _prepare_streams()
    try:
        run_command(words)
        sys.stdout.flush()
    except Refusal as refusal:
        helped = (
            isinstance(refusal, FileProblem)
            and refusal.backup_helps
            and len(words) > 1
            and may_be_restored(Path(words[1]))
        )
        offer = " There are backups: see `tor-desktop restore`." if helped else ""
        return _fail(f"{refusal.message}{offer} [{refusal.kind}]")
    except NoWindow as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        return _fail(report_crash(error))
    return 0
