"""The lists of places, people and loose ends, and the table of Standing."""

from collections.abc import Sequence

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.folk import folk_in_play, folk_name, is_known_to
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.loose_ends import all_ends
from tor_desktop.rules.lands.records import AnyLore, LooseEnd, Lore
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.building import asking, captioned, card, name_column, name_text
from tor_desktop.sheet.cells import Across, Button, Text, TextStyle, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.pages import Card, Column, Row, Tab
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.lands.forms import (
    LOOSE_END_KINDS,
    home_form,
    new_loose_end_form,
    new_person_form,
    new_place_form,
    tying_up,
)
from tor_desktop.views.lands.links import LANDS, LOOSE_ENDS_TAB, PEOPLE_TAB, PLACES_TAB, place_link
from tor_desktop.views.lands.rows import (
    disaster_row,
    due_text,
    folk_in_words,
    glimpse,
    loose_end_icon,
    person_in_brief,
    person_sign,
    place_in_brief,
    place_sign,
    troubled_holdings,
)

_ROWS_AT_A_TIME = 30
_LETTERS_OF_A_RANGE = 3
# More heroes than this go on into a further table of Standing.
_MOST_HEROES_ACROSS = 6


def _paged(
    entries: Sequence[AnyLore], closeup: Closeup, tab: str, *, by_name: bool = True
) -> tuple[Sequence[AnyLore], list[Card]]:
    """The part of a long list that is shown, and the buttons that lead to its other parts."""
    starts = range(0, len(entries), _ROWS_AT_A_TIME)
    if len(starts) <= 1:
        return entries, []
    first = closeup.skipped if closeup.skipped in starts else 0
    buttons = []
    for start in starts:
        part = entries[start : start + _ROWS_AT_A_TIME]
        ends = (each.name[:_LETTERS_OF_A_RANGE] for each in (part[0], part[-1]))
        span = f"{start + 1} to {start + len(part)}"
        going = Go(LANDS, Closeup(closeup.entry, tab, start))
        label = "–".join(ends) if by_name else span
        buttons.append(Button(label, going, style="pick", chosen=start == first, name=f"Show {span}"))
    return entries[first : first + _ROWS_AT_A_TIME], [Card("", ((Wrap(tuple(buttons), is_close=True),),), bare=True)]


def _choosing(entry: Lore, closeup: Closeup, style: TextStyle = "strong") -> Text:
    return Text(entry.name, style, command=Go(LANDS, Closeup(entry.id, skipped=closeup.skipped)))


def _tab(title: str, key: str, *cards: Card) -> Tab:
    return Tab(title, tuple((each,) for each in cards), key)


def places_tab(game: SharedGame, closeup: Closeup) -> Tab:
    shown, pages = _paged(list(places_of(game).values()), closeup, PLACES_TAB)
    rows = (
        (
            Across((place_sign(game, place), captioned(_choosing(place, closeup), place_in_brief(game, place)))),
            Text(folk_in_words(game, place)),
            Text(glimpse(place.note), "muted"),
        )
        for place in shown
    )
    columns = (Column("Place", 3), Column("Who lives there", 3), Column("Note", 5))
    adding = asking("Add a place…", new_place_form(game))
    empty = "Any place that you name for a phase, a journey or a holding will be listed here."
    return _tab("Places", PLACES_TAB, *pages, card("Places", rows, adding, columns=columns, ruled=True, empty=empty))


def people_tab(game: SharedGame, closeup: Closeup) -> Tab:
    shown, pages = _paged(list(people_of(game).values()), closeup, PEOPLE_TAB)
    rows = (
        (
            Across((person_sign(game, person), captioned(_choosing(person, closeup), person_in_brief(game, person)))),
            place_link(game, person.place, "body", turns_tab=False),
            Text(glimpse(person.note), "muted"),
        )
        for person in shown
    )
    columns = (Column("Person", 4), Column("Where", 2), Column("Note", 5))
    adding = asking("Add a person…", new_person_form(game))
    empty = "Patrons, stewards and those whom the company meets will be listed here."
    return _tab("People", PEOPLE_TAB, *pages, card("People", rows, adding, columns=columns, ruled=True, empty=empty))


def concerns(game: SharedGame, end: LooseEnd) -> str:
    hero = game.state.heroes.get(end.hero)
    holding = game.state.holdings.get(end.holding)
    return dotted(hero.name if hero else "", end.person, holding.name if holding else "", end.place)


def _loose_end_row(game: SharedGame, end: LooseEnd, closeup: Closeup) -> Row:
    about = dotted("Secret" if end.secret else "", LOOSE_END_KINDS[end.kind][0], end.outcome or concerns(game, end))
    title = _choosing(end, closeup, "muted" if end.resolved_in else "strong")
    return Across((loose_end_icon(end), captioned(title, about))), due_text(game, end), tying_up(end)


def loose_ends_tab(game: SharedGame, closeup: Closeup) -> Tab:
    shown, pages = _paged(all_ends(game), closeup, LOOSE_ENDS_TAB, by_name=False)
    columns = (Column(weight=1), Column(align="right"), Column(align="right"))
    rows = [disaster_row(each) for each in troubled_holdings(game)]
    rows += [_loose_end_row(game, each, closeup) for each in shown if not each.resolved_in]
    adding = asking("Add a loose end…", new_loose_end_form(game))
    empty = "Note a rumour, a promise, a debt or a hook, and it waits here until it is tied up."
    cards = [card("Still open", rows, adding, columns=columns, ruled=True, empty=empty)]
    if done := [_loose_end_row(game, each, closeup) for each in shown if each.resolved_in]:
        cards.append(card("Tied up", done, columns=columns, ruled=True))
    return _tab("Loose ends", LOOSE_ENDS_TAB, *pages, *cards)


def _standing_cell(game: SharedGame, hero: Adventurer, folk: str) -> Text:
    level = game.hooks.standing_with(game, hero, folk)
    is_known = is_known_to(game, hero, folk)
    name = f"{hero.name} with {folk_name(game.tables, folk)}: {level or 'no Standing'}"
    return Text(level or "–", "strong" if is_known else "muted", name=name, mark="star" if folk == hero.culture else "")


def standing_cards(game: SharedGame) -> list[Card]:
    folk = folk_in_play(game)
    homes = {each: listed(place.name for place in game.state.places.values() if each in place.folk) for each in folk}
    cards = []
    for start in range(0, len(game.heroes), _MOST_HEROES_ACROSS):
        heroes = game.heroes[start : start + _MOST_HEROES_ACROSS]
        rows: list[Row] = [
            (
                captioned(Text(folk_name(game.tables, each), "strong"), glimpse(homes[each])),
                *(_standing_cell(game, hero, each) for hero in heroes),
            )
            for each in folk
        ]
        columns = (Column("Folk", 3), *(name_column(hero.name, 2) for hero in heroes))
        cards.append(
            card("Standing", rows, Text("A star marks a hero's own folk.", "small"), columns=columns, ruled=True)
        )
    return cards


def _homes_card(game: SharedGame) -> Card:
    rows = (
        (
            with_emblem(game.tables, hero, name_text(hero.name)),
            place_link(game, hero.home) if hero.home else Text("Among their own folk", "muted"),
            asking("Change…", home_form(game, hero), name=f"Change {hero.name}'s home"),
        )
        for hero in game.heroes
    )
    columns = (Column(weight=1), Column(weight=2), Column(align="right"))
    return card("Homes", rows, columns=columns, ruled=True, empty="The company has no heroes yet.")


def standing_tab(game: SharedGame) -> Tab:
    return _tab("Standing", "standing", *standing_cards(game), _homes_card(game))
