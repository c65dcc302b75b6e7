"""The front of the Rules page: what the group has changed, and the tables by subject."""

from itertools import pairwise
from math import ceil

from tor_desktop.campaign.house_rules.rulebook import Rulebook
from tor_desktop.campaign.house_rules.tree import RuleNode
from tor_desktop.campaign.rule_data import Subject
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules_page import forms
from tor_desktop.rules_page.cards import FIGURE_COLUMNS, figure_row, page_of
from tor_desktop.sheet.building import asking, captioned, card, note, saying
from tor_desktop.sheet.cells import Across, Divider, Icon, Text, TextStyle, Wrap
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.company import rules_form

MOST_LISTED = 40
_OTHER = Subject(name="Other tables", icon="table", tables=())


def by_subject(book: Rulebook) -> dict[Subject, list[RuleNode]]:
    """A table that the guide does not place is still listed."""
    left = {each.key: each for each in book.sections() if not (each.is_figure or each.key in book.guide.kept_elsewhere)}
    found = {each: [left.pop(key) for key in each.tables if key in left] for each in book.guide.subjects.values()}
    found[_OTHER] = [each for key, each in left.items() if key not in book.guide.tucked_away]
    return {subject: tables for subject, tables in found.items() if tables}


def table_link(book: Rulebook, table: RuleNode, style: TextStyle = "link") -> Text:
    return Text(table.name, style, None, Go(table.place), "star" if book.is_changed(table) else "")


def _subject_card(book: Rulebook, subject: Subject, tables: list[RuleNode]) -> Card:
    head = Across((Icon(subject.icon, "medium"), captioned(Text(subject.name, "name"), subject.note)))
    links = Wrap(tuple(table_link(book, each) for each in tables), is_a_table=True)
    return card("", [(head,), (Divider(),), (links,)])


def _changes_card(book: Rulebook) -> Card:
    changes = list(book.changes())
    rows: list[Row] = [
        (
            Text(book.change_title(each), "link", command=Go(page_of(each).place)),
            Text(book.change_text(each)),
            asking("Reset…", forms.reset_form(book, each), name=f"Reset {book.change_title(each)}"),
        )
        for each in changes[:MOST_LISTED]
    ]
    if len(changes) > len(rows):
        rows.append(note(f"…and {len(changes) - len(rows)} more."))
    reset = [asking("Reset all…", forms.reset_form(book, book.root))] if book.company.house_rules else []
    columns = (Column(weight=3), Column(weight=2), Column(align="right"))
    empty = "You play by the rules as they come."
    if not book.for_players:
        empty += (
            " To make a house rule, open a table below and click a figure, or add a row of your own."
            " Every sheet follows at once, and each change is listed here."
        )
    return card("Our changes", rows, *reset, columns=columns, ruled=True, empty=empty)


def _options_card(game: BaseGame) -> Card:
    offered = game.tables.modules | game.tables.settings
    chosen = [each for key, each in offered.items() if key in game.company.modules + game.company.settings]
    rows: list[Row] = []
    if chosen:
        rows.append((Wrap(tuple(Text(each.name, tip=saying(each.note), mark="done") for each in chosen)),))
    if len(offered) > len(chosen):
        rows.append(note(f"{len(offered) - len(chosen)} of {len(offered)} switched off."))
    return card("Optional rules", rows, asking("Switch…", forms.with_consequences(rules_form(game))))


def _in_even_bands(cards: list[Card]) -> list[Band]:
    """Fours flow in a narrow window, so they are only used where no shorter band would be left over."""
    across = 3 if len(cards) % 4 else 4
    count = ceil(len(cards) / across)
    cuts = (ceil(len(cards) * number / count) for number in range(count + 1))
    return [tuple(cards[start:end]) for start, end in pairwise(cuts)]


def front_bands(book: Rulebook, game: BaseGame) -> list[Band]:
    subjects = [_subject_card(book, subject, tables) for subject, tables in by_subject(book).items()]
    bands: list[Band] = [(_changes_card(book), _options_card(game)), *_in_even_bands(subjects)]
    if general := [figure_row(book, each, each.name) for each in book.sections() if each.is_figure]:
        bands.append((card("Single figures", general, columns=FIGURE_COLUMNS, ruled=True),))
    rare = (table_link(book, each, "muted") for each in book.sections() if each.key in book.guide.tucked_away)
    seldom = Wrap((Text("Seldom needed:", "small"), *rare), is_a_table=True)
    return [*bands, (Card("", ((seldom,),), bare=True),)]
