"""Taking in a picture for the map."""

from functools import partial
from pathlib import Path

from tor_desktop.exchange.map_picture import MapPicture, read_map_picture, set_map_picture
from tor_desktop.exchange.pictures import FORMATS
from tor_desktop.rules.game import of_adventurers
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Ask, Go
from tor_desktop.ui.background import Job
from tor_desktop.ui.desk import Desk
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.views.lands.forms import map_form
from tor_desktop.views.lands.links import LANDS, MAP_TAB


def _read(path: Path) -> MapPicture | Refusal:
    try:
        return read_map_picture(path)
    except Refusal as refusal:
        return refusal


class MapCommands(Desk):
    def choose_picture(self) -> None:
        """A large one takes seconds to shrink, so that is done off the window's thread."""
        if path := self._ask_to_open("Use our own map", f"Pictures ({' '.join(FORMATS.values())})"):
            self._tell(f"Taking in {path.name}…")
            Job(self._owner, lambda _: _read(path), self._take)

    def _take(self, picture: MapPicture | Refusal) -> None:
        self._tell("")
        try:
            if isinstance(picture, Refusal):
                raise picture
            self._commit(partial(set_map_picture, self._session, picture))
        except Refusal as refusal:
            show_message(self._owner, "That was not done", refusal.message)
            return
        self._host.run(Go(LANDS, Closeup(tab=MAP_TAB)), self._owner)
        self._host.run(Ask(map_form(of_adventurers(self._session.game))), self._owner)
