"""Where an error that we did not expect goes, in place of the user's screen."""

import traceback
from datetime import UTC, datetime

import platformdirs

from tor_desktop import APP_NAME


def report_crash(error: BaseException) -> str:
    """Writes the log, and returns what to tell the user."""
    told = (
        f"Something went wrong in tor-desktop ({type(error).__name__}). The campaign is as it was after its last step."
    )
    path = platformdirs.user_log_path(APP_NAME, appauthor=False) / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return told
    return f"{told} The details are in {path}."
