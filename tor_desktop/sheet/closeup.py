"""What a page is to show in particular."""

from typing import Literal

from tor_desktop.rules.lands.records import Spot
from tor_desktop.sheet.forms import Field, View

Tool = Literal["look", "route", "pin", "paint"]


class Closeup(View):
    """It is never stored."""

    # The id of a holding, place, person or loose end.
    entry: str = ""
    # The key of a tab to turn to, and how many rows of its list to pass over.
    tab: str = ""
    skipped: int = 0
    # The place of the tab in view, for a page that builds no other. With None, all are built.
    in_view: int | None = None
    # What a click on the map does, the terrain that it paints, and the route that has been drawn so far.
    tool: Tool = "look"
    brush: str = ""
    via: tuple[Spot, ...] = ()
    # Those of the page's next quick roll.
    options: tuple[Field, ...] = ()
