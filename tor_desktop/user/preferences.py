"""What the program remembers between runs, outside any campaign."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs

from tor_desktop import APP_NAME

_MOST_RECENT = 8
# In per cent.
TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)
USUAL_TEXT_SIZE = 100

PaperSize = Literal["a4", "letter"]
Look = Literal["plain", "parchment"]
Theme = Literal["system", "light", "dark"]


class Preferences(msgspec.Struct):
    recent: list[str] = []
    paper: PaperSize | None = None
    look: Look = "plain"
    theme: Theme = "system"
    text_size: Annotated[int, msgspec.Meta(ge=TEXT_SIZES[0], le=TEXT_SIZES[-1])] = USUAL_TEXT_SIZE
    geometry: bytes = b""

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        self.recent = [name, *(other for other in self.recent if other != name)][:_MOST_RECENT]

    def save(self) -> None:
        """Losing a preference is no reason to stop anyone's work."""
        try:
            _path().parent.mkdir(parents=True, exist_ok=True)
            _path().write_bytes(msgspec.json.encode(self))
        except (OSError, UnicodeError):
            return


def _path() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False) / "preferences.json"


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Preferences)
    except (OSError, ValueError):
        return Preferences()


def documents_folder() -> Path:
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def paper_for(territory: str) -> PaperSize:
    """By its two-letter code."""
    return "letter" if territory in ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR") else "a4"
