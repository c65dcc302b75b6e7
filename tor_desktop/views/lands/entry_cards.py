"""All that is known of one place, person or loose end, for the side of the page."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tor_desktop.rules.company.calendar import has_fallen_due
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.connections import ends_at, ends_with, holdings_at, people_at, stewardships
from tor_desktop.rules.lands.folk import is_known_to
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.mapping import PinPlace
from tor_desktop.rules.lands.records import LooseEnd, Lore, Memory, Person, Place, Spot, called
from tor_desktop.rules.lands.whereabouts import MoveCompany
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.building import asking, captioned, card, heading, menu, menu_item, name_text, note
from tor_desktop.sheet.cells import Across, Button, Cell, Divider, Icon, Text, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.chronicle.journal import journal_rows
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.lands.forms import (
    LOOSE_END_KINDS,
    loose_end_form,
    new_loose_end_form,
    new_person_form,
    person_form,
    place_form,
    revealing,
    tying_up,
)
from tor_desktop.views.lands.links import (
    LANDS,
    MAP_TAB,
    loremasters_words,
    person_link,
    place_link,
    to_entry,
)
from tor_desktop.views.lands.rows import (
    disaster_row,
    due_text,
    folk_in_words,
    glimpse,
    holding_row,
    loose_end_icon,
    loose_end_row,
    person_in_brief,
    person_sign,
    place_in_brief,
    place_sign,
    stables_in_words,
)

_MOST_LISTED = 12


def _section(title: str, rows: Sequence[Row]) -> list[Row]:
    more = [note(f"…and {len(rows) - _MOST_LISTED} more.")] if len(rows) > _MOST_LISTED else []
    return [heading(title), *rows[:_MOST_LISTED], *more] if rows else []


def _head(sign: Cell, entry: Lore, brief: str, *offers: Button) -> list[Row]:
    words = captioned(Text(entry.name, "name"), brief)
    rows: list[Row] = [(Across((sign, words)),), (Wrap((*offers, *revealing(entry))),), (Divider(),)]
    return rows + ([(Text(entry.note),)] if entry.note else []) + loremasters_words(entry.loremaster_notes)


def _beside_icon(icon: str, words: Text) -> list[Row]:
    return [(Across((Icon(icon), words)),)] if words.text else []


def _memories(memories: Sequence[Memory]) -> list[Row]:
    return [(Across((Text(str(each.year), "muted"), Text(each.text))),) for each in reversed(memories)]


def _standing_here(game: SharedGame, place: Place) -> list[Row]:
    """Heroes who are nothing special there share a row."""
    rows: list[Row] = []
    for hero in game.heroes:
        known = [each for each in place.folk if is_known_to(game, hero, each)]
        is_home = fold(hero.home) == fold(place.name) or hero.culture in known
        if known or is_home:
            levels = (game.hooks.standing_with(game, hero, each) for each in known or place.folk[:1])
            about = dotted("at home" if is_home else "", listed(dict.fromkeys(filter(None, levels))))
            rows.append((with_emblem(game.tables, hero, name_text(hero.name)), Text(about, "muted")))
    if place.folk and len(rows) < len(game.heroes):
        rows.append(note("The others are strangers." if rows else "Every hero is a stranger."))
    return rows


def _person_row(game: SharedGame, person: Person) -> Row:
    about = glimpse(person.note) or person_in_brief(game, person)
    name = Text(person.name, "strong", command=to_entry(person))
    return (Across((Icon("lock-outline" if person.secret else "account"), captioned(name, about))),)


def _place_offers(game: SharedGame, place: Place) -> list[Button]:
    pinning = Go(LANDS, Closeup(place.id, MAP_TAB, tool="pin"))
    more = [
        asking("Add a person here…", new_person_form(game, place.name)),
        asking("Add a loose end here…", new_loose_end_form(game, place)),
        menu_item("The company is here now", MoveCompany(place=place.name)),
        *([menu_item("Take it off the map", PinPlace(place=place.id))] if place.pin else []),
    ]
    offers = [asking("Edit…", place_form(game, place), name=f"Edit {place.name}")]
    if place.pin:
        via = tuple(dict.fromkeys((*start_of_a_route(game), place.pin)))
        offers.append(
            Button(
                "Route",
                Go(LANDS, Closeup(place.id, MAP_TAB, tool="route", via=via)),
                style="link",
                name=f"Route to {place.name}",
            )
        )
    elif not game.company.copy:
        offers.append(Button("Put on the map", pinning, style="link"))
    return [*offers, menu("More…", more, "link", name=f"More for {place.name}")]


def start_of_a_route(game: SharedGame) -> tuple[Spot, ...]:
    here = called(game.company.place, game.state.places)
    return (here.pin,) if here and here.pin else ()


def place_card(game: SharedGame, place: Place) -> Card:
    brief = dotted(place_in_brief(game, place), f"home of {folk_in_words(game, place)}" if place.folk else "")
    estate = holdings_at(game, place)
    disasters = [disaster_row(each) for each in estate if each.troubles]
    rows = [
        *_head(place_sign(game, place, "medium"), place, brief, *_place_offers(game, place)),
        *_section("Standing here", _standing_here(game, place)),
        *_section("People", [_person_row(game, each) for each in people_at(game, place)]),
        *_section("Holdings", [holding_row(game, each) for each in estate]),
        *_section("Stables", _beside_icon("horse-variant", Text(stables_in_words(game, place)))),
        *_section("Loose ends", disasters + [loose_end_row(game, each) for each in ends_at(game, place)]),
        *_section("What happened here", _memories(place.memories)),
        *_section("In the journal", journal_rows(game, to_entry(place))),
    ]
    return card("", rows, columns=(Column(weight=1), Column(align="right")))


def audience_cards(game: SharedGame, scene: Scene | None) -> tuple[Card, ...]:
    """What is known of whoever is being met, for the side of that page."""
    person = called(scene.audience, people_of(game)) if scene else None
    return (person_card(game, person),) if person else ()


def person_card(game: SharedGame, person: Person) -> Card:
    offers = (
        asking("Edit…", person_form(game, person), name=f"Edit {person.name}"),
        asking("Add a loose end…", new_loose_end_form(game, person)),
    )
    rows = [
        *_head(person_sign(game, person, "medium"), person, person_in_brief(game, person), *offers),
        *_beside_icon("map-marker", place_link(game, person.place, turns_tab=False)),
        *_section("Steward of", [holding_row(game, each) for each in stewardships(game, person)]),
        *_section("Loose ends", [loose_end_row(game, each) for each in ends_with(game, person)]),
        *_section("Meetings", _memories(person.memories)),
        *_section("In the journal", journal_rows(game, to_entry(person))),
    ]
    return card("", rows)


def loose_end_card(game: SharedGame, end: LooseEnd) -> Card:
    brief = dotted("Secret" if end.secret else "", LOOSE_END_KINDS[end.kind][0], f"since {end.year}")
    offers = asking("Edit…", loose_end_form(game, end), name="Edit this loose end"), tying_up(end)
    rows = _head(replace(loose_end_icon(end), size="medium"), end, brief, *offers)
    if end.due or end.resolved_in:
        rows += _beside_icon(
            "calendar", replace(due_text(game, end), style="warning" if _is_late(game, end) else "body")
        )
    rows += _beside_icon("account", person_link(game, end.person, turns_tab=False))
    rows += _beside_icon("map-marker", place_link(game, end.place, turns_tab=False))
    if hero := game.state.heroes.get(end.hero):
        rows.append((with_emblem(game.tables, hero, Text(hero.name, "link", command=Go(hero.id))),))
    if holding := game.state.holdings.get(end.holding):
        rows.append(holding_row(game, holding))
    return card("", [*rows, *_section("How it ended", [(Text(end.outcome, "story"),)] if end.outcome else [])])


def _is_late(game: SharedGame, end: LooseEnd) -> bool:
    return not end.resolved_in and has_fallen_due(game, end.due)


def chosen_entry(game: SharedGame, key: str) -> Lore | None:
    """One that was chosen by its name, before it had a record, is still found."""
    tables: tuple[Mapping[str, Lore], ...] = (places_of(game), people_of(game), game.state.loose_ends)
    by_id = (table.get(key) for table in tables)
    return next(filter(None, (*by_id, *(called(key, table) for table in tables))), None)


def entry_card(game: SharedGame, entry: Lore | None) -> Card:
    match entry:
        case Place():
            return place_card(game, entry)
        case Person():
            return person_card(game, entry)
        case LooseEnd():
            return loose_end_card(game, entry)
    return card("", [note("Pick a place, a person or a loose end, and all that is known of it is shown here.")])
