"""What is asked and shown before heroes are brought in."""

from tor_desktop.exchange.batch import Batch
from tor_desktop.exchange.comparison import Comparison
from tor_desktop.exchange.import_hero import KEEP_BOTH, UPDATE, ImportHero
from tor_desktop.importers.findings import AS_WRITTEN, Match, NameOf
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.words import capitalised, listed, quoted
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.sheet.pages import Card, Column, Row

_MOST_NAMED = 4
_LONGEST_QUOTED = 36
# For each arrival, with the hero who is already here, if any.
Comparisons = list[Comparison | None]


def culture_fields(game: BaseGame, batch: Batch) -> list[Field]:
    fields = []
    for each in batch.questions:
        own = ((AS_WRITTEN, f"{each.own_name}, as a culture of your own"),) if each.own_name else ()
        fields.append(
            Field(
                each.hero, each.hero, "choice", "", (*options_of(of_adventurers(game).tables.cultures, "Choose…"), *own)
            )
        )
    return fields


def match_field(match: Match) -> Field:
    if match.hero:
        label = f"Culture of {match.hero}"
    elif match.kind is NameOf.BEARER:
        label = f"{match.written} is on"
    else:
        label = f"{capitalised(match.kind.label)} {quoted(match.written, _LONGEST_QUOTED)}"
    return Field(match.key, label, "choice", match.chosen, match.options)


def _named(heroes: list[str]) -> str:
    return listed(heroes) if len(heroes) <= _MOST_NAMED else f"{len(heroes)} heroes"


def headline(batch: Batch, comparisons: Comparisons) -> tuple[str, str]:
    """A title, and the remark under it."""
    known = [each.here.name for each in comparisons if each]
    if known:
        title = f"{_named(known)}: already here"
        remark = "Whatever you choose can be undone."
        if batch.tool:
            remark += f" The report of what came from {batch.tool} is below the differences."
    else:
        title = f"{_named([each.hero.name for each in batch.arrivals])}, from {batch.tool or 'a hero file'}"
        remark = "Nothing has been changed yet. The import is one step, and can be undone."
    return title, f"{remark} {batch.remark}".strip()


def ways(game: BaseGame, batch: Batch, comparisons: Comparisons) -> dict[str, list[ImportHero]]:
    """The last is the usual one, and never loses anything."""
    if not any(comparisons):
        return {"Import": batch.actions(game, None)}
    updates = batch.actions(game, UPDATE)
    safe = [update for update, each in zip(updates, comparisons, strict=True) if not (each and each.would_lose)]
    keeping_both = {"Keep both": batch.actions(game, KEEP_BOTH)}
    if safe == updates:
        return keeping_both | {"Update": updates}
    return keeping_both | {"Update anyway": updates, "Take only what is newer" if safe else "Keep what is here": safe}


def _comparison_card(comparison: Comparison) -> Card:
    rows: list[Row] = [
        (Text(each.label), Text(each.before or "none", "muted"), Text(each.after or "none", "strong"))
        for each in comparison.differences
    ]
    heads = (Text(""), Text("Here", "column"), Text("In the file", "column"))
    verdict = (Text(comparison.verdict, "warning" if comparison.would_lose else "strong"),)
    return card("", [verdict, *([heads] if rows else []), *rows], columns=(Column(weight=1),) * 3, ruled=True)


def report_cards(game: BaseGame, batch: Batch, comparisons: Comparisons) -> list[Card]:
    # What would lose something comes first, so that no length of file can hide it.
    known = sorted(filter(None, comparisons), key=lambda each: not each.would_lose)
    cards = list(map(_comparison_card, known))
    if batch.tool or not cards:
        for each in batch.arrivals:
            rows: list[Row] = [(Text(topic, "strong"), Text(text)) for topic, text in each.report(game)]
            if batch.tool and not each.findings:
                rows.append(note("Everything matches the rule data."))
            title = each.hero.name if cards or len(batch.arrivals) > 1 else ""
            cards.append(card(title, rows, columns=(Column(weight=1), Column(weight=3)), ruled=True))
    return cards
