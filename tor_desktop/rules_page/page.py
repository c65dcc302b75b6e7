"""The Rules page. A `Go` on it names a place in the rule data."""

from itertools import islice

from msgspec.structs import replace

from tor_desktop.campaign.house_rules.rulebook import Rulebook, rulebook_to_show
from tor_desktop.campaign.house_rules.tree import RuleNode
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.campaign.secrecy import public_company
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import dotted
from tor_desktop.rules_page import TITLE
from tor_desktop.rules_page.cards import cards_of, figure_row, nearest, page_of, shield_of
from tor_desktop.rules_page.front import MOST_LISTED, by_subject, front_bands, table_link
from tor_desktop.sheet.building import card, menu, note
from tor_desktop.sheet.cells import Across, Button, Cell, Icon, Text, Wrap
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.pages import Band, Card, Column, Page, Paper, Row, Tab


def with_our_changes(paper: Paper, company: Company) -> Paper:
    """The printed rules, followed by all that the group has changed."""
    book = Rulebook(public_company(company))
    rows: list[Row] = []
    for change in book.changes():
        figures = (each for each in change.within() if each.is_figure and not each.is_unset and each.key != "name")
        told = (f"{each.title.removeprefix(f'{change.title} › ')}: {book.text(each, each.value)}" for each in figures)
        rows.append((Text(book.change_title(change), "strong"), Text(dotted(book.change_text(change), *told))))
    ours = card("Our changes", rows, columns=(Column(weight=1), Column(weight=2)), ruled=True)
    return replace(paper, leaves=(*paper.leaves[:-1], (*paper.leaves[-1], (ours,)))) if rows else paper


def _trail(node: RuleNode) -> tuple[Cell, ...]:
    if node.parent is None:
        return ()
    above = page_of(node.parent)
    title = above.name if above.path else TITLE
    back = Text(title, "link", command=Go(above.place), name=f"Back to {title}")
    return (*_trail(above), back, Text("›", "muted"))


def _found_card(book: Rulebook, words: str) -> Card:
    found = list(islice(book.found(words), MOST_LISTED + 1))
    rows = [figure_row(book, each, each.title) for each in found[:MOST_LISTED]]
    if len(found) > len(rows):
        rows.append(note("There are more; add a word."))
    columns = (Column(weight=6), Column(weight=4), Column(weight=2), Column(align="right"))
    return card("Found", rows, columns=columns, ruled=True, empty="No figure in force has those words.")


def _neighbours(book: Rulebook, node: RuleNode) -> list[Band]:
    """The tables of its subject."""
    for subject, tables in by_subject(book).items():
        if node.path[0] in (each.key for each in tables):
            links = (table_link(book, each, "strong" if each.key == node.path[0] else "link") for each in tables)
            name = Across((Icon(subject.icon), Text(subject.name, "muted")))
            return [(Card("", ((Wrap((name, *links), is_a_table=True),),), bare=True),)]
    return []


def _all_tables(book: Rulebook) -> Button:
    subjects = (
        menu(subject.name, (Button(each.name, Go(each.place)) for each in tables))
        for subject, tables in by_subject(book).items()
    )
    return menu("Another table", subjects, icon="table")


def rules_page(game: BaseGame, place: str, words: str) -> Page:
    book = rulebook_to_show(game.company)
    front = Button("All the rules", Go(""), icon="arrow-left")
    if words.strip():
        found = Tab("", ((_found_card(book, words),),))
        advice = "The figures that your Loremaster plays by." if book.for_players else "Click a figure to change it."
        return Page(TITLE, Text(advice, "muted"), (found,), (front,))
    node = nearest(book.root, place)
    if not node.path:
        what = "every figure that the program plays by, and yours to change"
        if book.for_players:
            what = "the rules as your Loremaster has set them"
        about = f"{manifest_of(game.company.rules).name}: {what}."
        return Page(TITLE, Text(about, "muted"), (Tab("", tuple(front_bands(book, game))),))
    bands = (*_neighbours(book, node), *((each,) for each in cards_of(book, node, node.name)))
    return Page(
        node.name,
        Across((*_trail(node), Text(node.name, "muted"))),
        (Tab("", bands),),
        (front, _all_tables(book)),
        emblem=shield_of(book, node, "medium"),
    )
