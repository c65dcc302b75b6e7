"""Papers for the table: the Loremaster's overview and the group's rules."""

from collections.abc import Iterator, Mapping, Sequence

from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.explained import FigureKey, maximum_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import dotted, spoken
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.pages import Band, Card, Column, Paper, Row
from tor_desktop.views.adventurers.cards import IN_FULL

_HEROES_ACROSS = 7
# A longer one is set smaller.
_LONGEST_FACT = 9


def _facts_of(game: SharedGame, hero: Adventurer, keys: Sequence[FigureKey]) -> list[tuple[str, str]]:
    """Each with its label."""
    found = game.hooks.figures(game, hero)
    return [
        ("Calling", calling_of(game.tables, hero).name),
        *((spoken(key), f"{getattr(hero, key)} of {maximum_of(found, key).total}") for key in POINTS),
        *((found[key].name, str(found[key].total)) for key in keys),
        ("Condition", ", ".join(labels_of(game.hooks.conditions(game, hero)))),
        *((spoken(currency), str(getattr(hero, currency))) for currency in game.hooks.currencies),
    ]


def _fact_rows(game: SharedGame, heroes: list[Adventurer], keys: Sequence[FigureKey]) -> Iterator[Row]:
    for facts in zip(*(_facts_of(game, hero, keys) for hero in heroes), strict=True):
        label, _ = facts[0]
        yield Text(label, "muted"), *(Text(text, "small" if len(text) > _LONGEST_FACT else "body") for _, text in facts)


def _compared_ranks(game: SharedGame, heroes: list[Adventurer]) -> Iterator[Row]:
    """Every skill, and whatever else one of them has a rank in. The best stand out."""
    tables = game.tables
    favoured = [game.hooks.favoured(game, hero) for hero in heroes]
    for key, ability in tables.abilities.items():
        ranks = [rank_of(tables, hero, key) for hero in heroes]
        if key in tables.skills or any(ranks):
            cells = (
                Text(
                    str(rank or "·"), "strong" if rank == max(ranks) else "body", mark="star" if key in starred else ""
                )
                for rank, starred in zip(ranks, favoured, strict=True)
            )
            yield Text(ability.name, "muted"), *cells


def _company_card(game: SharedGame, heroes: list[Adventurer], keys: Sequence[FigureKey]) -> Card:
    rows = [*_fact_rows(game, heroes, keys), *_compared_ranks(game, heroes)] if heroes else []
    columns = (Column(), *(Column(hero.name, 1, "centre") for hero in heroes)) if heroes else ()
    return card("The company", rows, columns=columns, ruled=True, empty="Nobody is adventuring.")


def overview_paper(game: SharedGame, keys: Sequence[FigureKey]) -> Paper:
    """`keys` are the derived figures that a Loremaster wants at hand. Seven heroes fit a page."""
    leaves = []
    for start in range(0, max(1, len(game.heroes)), _HEROES_ACROSS):
        band = (_company_card(game, game.heroes[start : start + _HEROES_ACROSS], keys),)
        leaves.append((band,))
    figures = (f"{figure.name} {figure.total}" for figure in game.hooks.company_figures(game).values())
    subtitle = dotted(str(game.company.year), *figures, f"{game.company.treasure} Treasure in the purse")
    return Paper(game.company.name, subtitle, tuple(leaves), fitted=True)


def rank_prices_card(lists: Mapping[str, Sequence[int]]) -> Card:
    columns = (Column("New rank", 1), *(Column(str(rank), 0, "right") for rank in range(1, HIGHEST_RANK + 1)))
    return card(
        "The price of a rank",
        ((Text(label), *(Text(str(n)) for n in prices)) for label, prices in lists.items()),
        columns=columns,
    )


def _holdings_card(game: SharedGame) -> Card:
    rules = game.tables.holdings
    rows = {
        "A new one": f"Rated from {rules.best_new_rating}, the best, to {rules.worst_rating}.",
        "Who may have it": f"The hero's score and the rating must add up to {rules.score_plus_rating} or more.",
        "Over the rating": "Treasure equal to the difference.",
        f"1 to {rules.highest_lean_roll}": "The Loremaster may name a shortfall.",
        "Gandalf": f"The rating improves by {rules.good_fortune_step}, at best to {rules.best_rating}.",
        "The Eye": f"Tend it next phase, or it may worsen by {rules.disaster_step} or be lost.",
        "Tended": f"The best of {rules.tended_dice} Feat dice.",
    }
    return card("Holdings", ((Text(label, "strong"), Text(text)) for label, text in rows.items()), columns=IN_FULL)


def rules_paper(game: SharedGame, *bands: Band) -> Paper:
    tables = game.tables
    company = game.company
    offered = tables.modules | tables.settings
    on = (
        (Text(offered[key].name, "strong"), Text(offered[key].note))
        for key in (*company.modules, *company.settings)
        if key in offered
    )
    first = (card("In force", on, columns=IN_FULL, empty="The book alone."),)
    return Paper(
        "Our rules and prices",
        company.name,
        ((first, *bands, *([(_holdings_card(game),)] if game.uses(status.MODULE) else [])),),
        fitted=True,
    )
