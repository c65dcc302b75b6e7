"""Places, people and loose ends, each in a row or a sign."""

from tor_desktop.rules.company.calendar import due_in_words, has_fallen_due
from tor_desktop.rules.company.shields import arms_of_holding
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.status import standing_holdings
from tor_desktop.rules.lands.connections import holdings_at, stewardships
from tor_desktop.rules.lands.folk import folk_name, is_wild
from tor_desktop.rules.lands.records import LooseEnd, Person, Place
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import dotted, listed, shortened
from tor_desktop.sheet.cells import Across, Emblem, Icon, Size, Stack, Text
from tor_desktop.sheet.pages import Row
from tor_desktop.views.emblems import holding_emblem, shield
from tor_desktop.views.lands.forms import LOOSE_END_KINDS
from tor_desktop.views.lands.links import to_entry, to_holding

_LONGEST_GLIMPSE = 90
# The ids of colours of shields.
_SECRET = "grey"
_HAVEN = "red"
_SETTLED = "brown"
_WILD = "black"


def glimpse(note: str) -> str:
    return shortened(" ".join(note.split()), _LONGEST_GLIMPSE)


def haven_role(game: SharedGame, place: Place) -> str:
    return next((role for name, role in game.hooks.havens(game).items() if fold(name) == fold(place.name)), "")


def _emblem(game: SharedGame, colour: str, charge: str, size: Size) -> Emblem:
    colours = game.tables.heraldry.colours
    return Emblem((colours.get(colour) or next(iter(colours.values()))).shade, charge, "Sign", size)


def place_sign(game: SharedGame, place: Place, size: Size = "small") -> Emblem:
    if place.secret:
        return _emblem(game, _SECRET, "lock-outline", size)
    kind = game.tables.lands.kinds.get(place.kind)
    if not kind and (estate := holdings_at(game, place)):
        return shield(game.tables, arms_of_holding(game.tables, estate[0]), size)
    colour = _WILD if is_wild(game, place) else _SETTLED
    return _emblem(game, _HAVEN if haven_role(game, place) else colour, kind.charge if kind else "map-marker", size)


def person_sign(game: SharedGame, person: Person, size: Size = "small") -> Emblem:
    if person.secret:
        return _emblem(game, _SECRET, "lock-outline", size)
    return _emblem(game, _HAVEN if _is_a_patron(game, person) else _SETTLED, "account", size)


def folk_in_words(game: SharedGame, place: Place) -> str:
    return listed(folk_name(game.tables, each) for each in place.folk)


def place_in_brief(game: SharedGame, place: Place) -> str:
    kind = game.tables.lands.kinds.get(place.kind)
    return dotted("Secret" if place.secret else "", haven_role(game, place), kind.name if kind else "")


def _is_a_patron(game: SharedGame, person: Person) -> bool:
    return fold(person.name) in map(fold, game.hooks.patrons(game))


def person_in_brief(game: SharedGame, person: Person) -> str:
    estate = listed(each.name for each in stewardships(game, person))
    return dotted(
        "Secret" if person.secret else "",
        "Patron" if _is_a_patron(game, person) else "",
        estate and f"Steward of {estate}",
        f"Last met in {person.memories[-1].year}" if person.memories else "",
    )


def stables_in_words(game: SharedGame, place: Place) -> str:
    mounts = game.hooks.mounts_to_buy(game)
    if place.no_stables and mounts:
        return "No mounts are sold"
    return ", ".join(mounts[key].name for key in place.stables if key in mounts)


def due_text(game: SharedGame, end: LooseEnd) -> Text:
    if end.resolved_in:
        return Text(f"tied up {end.resolved_in}", "small")
    if not end.due:
        return Text(f"since {end.year}", "small")
    is_due = has_fallen_due(game, end.due)
    return Text(f"{'due since' if is_due else 'by'} {due_in_words(game, end.due)}", "warning" if is_due else "small")


def loose_end_icon(end: LooseEnd) -> Icon:
    return Icon("lock-outline" if end.secret else LOOSE_END_KINDS[end.kind][1])


def loose_end_row(game: SharedGame, end: LooseEnd, tab: str = "") -> Row:
    title = Text(end.name, command=to_entry(end, tab))
    return (Across((loose_end_icon(end), Stack((title, due_text(game, end))))),)


def holding_row(game: SharedGame, holding: Holding) -> Row:
    title = Across((holding_emblem(game.tables, holding), Text(holding.name, command=to_holding(holding))))
    return title, Text("troubled", "warning") if holding.troubles else Text(f"rating {holding.rating}", "muted")


def troubled_holdings(game: SharedGame) -> list[Holding]:
    return [each for each in standing_holdings(game) if each.troubles]


def disaster_in_words(holding: Holding) -> str:
    struck = (year for year in reversed(holding.history) if year.phase in holding.troubles)
    story = next((year.story for year in struck), "")
    return f"{holding.name}: {story}" if story else f"{holding.name} has had a disaster."


def disaster_row(holding: Holding) -> Row:
    title = Text(disaster_in_words(holding), command=to_holding(holding))
    return (Across((Icon("fire-alert"), Stack((title, Text("to be mended", "warning"))))),)
