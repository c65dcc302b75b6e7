"""What is asked and shown before heroes are brought in."""

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.batch import Batch
from tor_desktop.exchange.import_hero import UPDATE, already_here, differences_from_here
from tor_desktop.rules.foreign.findings import OWN_CULTURE
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.words import listed
from tor_desktop.sheet.cells import Card, Column, Row, Text
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.sheet.offers import card, heading, note

_MOST_NAMED = 4


def culture_fields(game: AnyGame, batch: Batch) -> list[Field]:
    fields = []
    for each in batch.questions:
        own = ((OWN_CULTURE, f"{each.own_name}, as a culture of your own"),) if each.own_name else ()
        fields.append(Field(each.hero, each.hero, "choice", "", (*options_of(game.tables.cultures, "Choose…"), *own)))
    return fields


def _named(heroes: list[str]) -> str:
    return listed(heroes) if len(heroes) <= _MOST_NAMED else f"{len(heroes)} heroes"


def headline(batch: Batch, known: list[str]) -> tuple[str, str]:
    """A title, and the remark under it. `known` are those who are here already."""
    if known:
        title, remark = f"{_named(known)}: already here", "Either way it can be undone."
        remark += f" The report of what came from {batch.tool} is below the differences." if batch.tool else ""
    else:
        title = f"{_named([each.hero.name for each in batch.arrivals])}, from {batch.tool}"
        remark = "Nothing has been changed yet. The import is one step, and can be undone."
    return title, f"{remark} {batch.remark}".strip()


def report_cards(session: Session, batch: Batch) -> list[Card]:
    game, rows = session.game, list[Row]()
    for update in batch.actions(game, UPDATE):
        if already_here(game, update.arrival):
            differing = differences_from_here(game, session.edition, update)
            rows.append(heading(update.arrival.name))
            rows += [
                (Text(label), Text(here or "none", "muted"), Text(there or "none", "strong"))
                for label, here, there in differing
            ]
            rows += [] if differing else [note("Nothing differs.")]
    columns = (Column("", 1), Column("Here", 1), Column("In the file", 1))
    cards = [card("", rows, columns=columns, ruled=True)] if rows else []
    for each in batch.arrivals if batch.tool else ():
        rows = [(Text(topic, "strong"), Text(text)) for topic, text in each.report(game)]
        rows += [] if each.findings else [note("Everything matches the rule data.")]
        title = each.hero.name if cards or len(batch.arrivals) > 1 else ""
        cards.append(card(title, rows, columns=(Column(weight=1), Column(weight=3)), ruled=True))
    return cards
