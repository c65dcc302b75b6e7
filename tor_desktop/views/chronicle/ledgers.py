"""The accounts of a hero or of the purse, in the window and on paper."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from msgspec.structs import replace

from tor_desktop.rules.accounts import Ledger, Posting
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.words import capitalised, currency_name, dotted, quoted, shortened, signed, sums_of
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Across, Button, Cell, Curve, Graph, Text, Wrap
from tor_desktop.sheet.commands import AmendAct, Print, Reading, SaveLedgers
from tor_desktop.sheet.pages import Band, Card, Column, Paper, Row
from tor_desktop.views.emblems import hero_emblem

_POSTINGS_AT_A_TIME = 40
_PURSE = "The purse"


def holders_of(game: BaseGame) -> dict[str, str]:
    """By the key of their record."""
    purse = {COMPANY: _PURSE} if "treasure" in game.hooks.currencies else {}
    return {key: hero.name for key, hero in game.state.heroes.items()} | purse


def _balance_row(label: str, balances: Mapping[str, int]) -> Row:
    return Text(label, "strong"), *(Text(str(amount), "strong") for amount in balances.values())


def _sum(posting: Posting, currency: str) -> Cell | None:
    if not (change := posting.changes.get(currency)):
        return None
    return Across((Text(signed(change), "strong"), Text(f"→ {posting.balances[currency]}", "muted")))


def _posting_row(posting: Posting) -> Row:
    told = (posting.headline or posting.cause) + (" (since amended)" if posting.is_amended else "")
    cause: list[Cell] = [Text(f"Correction. {told}" if posting.is_a_correction else told)]
    if posting.can_be_amended:
        cause.append(Button("Amend…", AmendAct(posting.act), style="quiet", name=f"Amend {quoted(told)}"))
    return Across(tuple(cause), is_spread=True), *(_sum(posting, currency) for currency in posting.balances)


def _columns(ledger: Ledger) -> tuple[Column, ...]:
    return Column("For", 1), *(Column(capitalised(currency_name(currency)), 0, "right") for currency in ledger.opening)


def _year_card(year: int, ledger: Ledger, *aside: Cell, earlier: Sequence[Row] = ()) -> Card:
    """`earlier` stands for postings that the ledger lacks."""
    rows = [
        *earlier,
        _balance_row("Brought forward", ledger.opening),
        *map(_posting_row, ledger.postings),
        _balance_row("Balance", ledger.closing),
    ]
    return card(str(year), rows, *aside, columns=_columns(ledger), ruled=True)


def _all_years_card(holder: str, ledger: Ledger) -> Card:
    """Each year is named at its first line."""
    rows: list[Row] = [(None, *_balance_row("Brought forward", ledger.opening))]
    for year, postings in groupby(ledger.postings, lambda posting: posting.year):
        rows += [(None if n else Text(str(year), "strong"), *_posting_row(each)) for n, each in enumerate(postings)]
    rows.append((None, *_balance_row("Balance", ledger.closing)))
    return card(f"{holder}, year by year", rows, columns=(Column("Year"), *_columns(ledger)), ruled=True)


def years_in_words(amounts: Mapping[int, int]) -> str:
    return ", ".join(f"{year}: {amount}" for year, amount in amounts.items())


def _graphs(ledger: Ledger, last_year: int) -> Band:
    """Of the balances as each year left them. One year makes no line."""
    years = sorted({last_year, *(each.year for each in ledger.postings)})
    years = sorted({*years, *(year - 1 for year in years[1:])})
    closing = {each.year: each.balances for each in ledger.postings}
    balances = list(accumulate(years, lambda last, year: closing.get(year, last), initial=ledger.opening))[1:]
    cards = []
    for currency in ledger.opening if years[1:] else ():
        amounts = {year: each[currency] for year, each in zip(years, balances, strict=True)}
        graph = Graph(f"At the end of {years_in_words(amounts)}.", (Curve(tuple(amounts.items())),))
        cards.append(card(capitalised(currency_name(currency)), [(graph,)]))
    return tuple(cards)


def ledger_bands(game: BaseGame, reading: Reading) -> list[Band]:
    holders = holders_of(game)
    owner = reading.hero if reading.hero in holders else next(iter(holders), "")
    if not owner:
        return [(card("", [note("Each hero will have a ledger here.")]),)]
    choices = (
        Button(
            shortened(name, 24),
            replace(reading, hero=key, more=0),
            style="small",
            chosen=key == owner,
            name=f"Accounts of {name}",
        )
        for key, name in holders.items()
    )
    whole = game.story.ledger(owner)
    year = whole.of_year(reading.year)
    shown = year.latest((reading.more + 1) * _POSTINGS_AT_A_TIME)
    more = Button("Show earlier lines", replace(reading, more=reading.more + 1), style="link")
    saving = Button("Save as CSV…", SaveLedgers(owner), style="link")
    printing = Button("Print…", Print("" if owner == COMPANY else owner, ("accounts",)), style="link")
    lines = _year_card(reading.year, shown, saving, printing, earlier=[(more,)] if shown != year else [])
    return [(Card("", ((Wrap(tuple(choices)),),), bare=True),), (lines,), _graphs(whole, game.company.year)]


def accounts_paper(game: BaseGame, owner: str, ledger: Ledger, last_year: int) -> Paper:
    hero = game.state.heroes.get(owner)
    bands = (_graphs(ledger, last_year), (_all_years_card(hero.name if hero else _PURSE, ledger),))
    title = f"The ledger of {hero.name if hero else 'the purse'}"
    emblem = hero_emblem(game.tables, hero) if hero else None
    return Paper(title, dotted(game.company.name, sums_of(ledger.closing)), (tuple(filter(None, bands)),), emblem)
