"""Links to places, people and holdings, and the fields that name them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.records import Lore, Person, Place, called
from tor_desktop.rules.state import LORE_TABLES, Campaign, records_in
from tor_desktop.sheet.cells import Across, Icon, Stack, Text, TextStyle
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.forms import Field, Options, plain_options
from tor_desktop.sheet.pages import Row

LANDS = "lands"
LANDS_TITLE = "Lands and folk"
HOLDINGS = "holdings"
MAP_TAB = "map"
PLACES_TAB = "places"
PEOPLE_TAB = "people"
LOOSE_ENDS_TAB = "loose-ends"
_PICK_OR_TYPE = "Pick, or type a name."


def to_entry(entry: Lore, tab: str = "") -> Go:
    """With no `tab`, the one in view stays."""
    return Go(LANDS, Closeup(entry.id, tab))


def home_tab(entry: Lore) -> str:
    if isinstance(entry, Place):
        return MAP_TAB if entry.pin else PLACES_TAB
    return PEOPLE_TAB if isinstance(entry, Person) else LOOSE_ENDS_TAB


def to_holding(holding: Holding) -> Go:
    return Go(HOLDINGS, Closeup(holding.id))


def _link(name: str, known: Mapping[str, Lore], style: TextStyle, *, turns_tab: bool) -> Text:
    entry = called(name, known)
    if entry is None:
        return Text(name, style)
    return Text(name, style, command=to_entry(entry, home_tab(entry) if turns_tab else ""))


def place_link(game: SharedGame, name: str, style: TextStyle = "link", *, turns_tab: bool = True) -> Text:
    return _link(name, places_of(game), style, turns_tab=turns_tab)


def person_link(game: SharedGame, name: str, style: TextStyle = "link", *, turns_tab: bool = True) -> Text:
    return _link(name, people_of(game), style, turns_tab=turns_tab)


def _names(known: Mapping[str, Lore], *, with_secrets: bool) -> Options:
    return plain_options(each.name for each in known.values() if with_secrets or not each.secret)


def place_field(game: SharedGame, key: str, label: str, value: str = "", *, with_secrets: bool = False) -> Field:
    """A field that players will read offers no secrets."""
    return Field(key, label, "suggest", value, _names(places_of(game), with_secrets=with_secrets), _PICK_OR_TYPE)


def person_field(game: SharedGame, key: str, label: str, value: str = "", *, with_secrets: bool = False) -> Field:
    return Field(key, label, "suggest", value, _names(people_of(game), with_secrets=with_secrets), _PICK_OR_TYPE)


def audience_field(game: SharedGame) -> Field:
    """To pick someone who has been met sets the form up as it was then."""
    manners = {each.name: each.manner for each in game.state.people.values() if each.manner}
    return replace(person_field(game, "name", "With whom"), sets=manners)


def loremasters_words(text: str) -> list[Row]:
    title = Across((Icon("lock-outline"), Text("Loremaster only", "strong")))
    return [(Stack((title, Text(text)), attention=True),)] if text else []


def newest_lore(before: Campaign[Any, Any], after: Campaign[Any, Any]) -> str:
    """The id of what a step has written down, if anything. A loose end may have brought a person, and they a place."""
    tables = ((records_in(before, table), records_in(after, table)) for table in reversed(LORE_TABLES))
    return next((key for old, new in tables for key in new if key not in old), "")
