"""A holding's deed, for the company book."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.status import grade_of
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Blank, Column, Paper, Row, Stack, Text
from tor_desktop.views.emblems import holding_emblem
from tor_desktop.views.holding_page import kind_and_age, odds_in_words, outlook_rows, stake_rows, story_of
from tor_desktop.views.holdings import particulars, portions_in_words


def _told(what: str, story: str) -> Stack:
    return Stack((Text(what), *([Text(story, "muted")] if story else [])))


def ledger_paper(game: SharedGame, holding: Holding) -> Paper:
    """Its deed: whose it is, its chances, and its whole story."""
    rows: list[Row] = []
    total = 0
    for each in story_of(holding):
        if isinstance(each, Upkeep):
            total += each.net
            result = dotted(capitalised(outcome_of(each)), portions_in_words(game, each))
            figures = Text(str(each.rating)), Text(capitalised(roll_of(each)))
            rows.append((Text(str(each.year)), *figures, _told(result, each.story), Text(str(total))))
        else:
            rows.append((Text(str(each.year)), None, None, _told(each.text, each.story), None))
    columns = (
        Column("Year"),
        Column("Rating", 0, "centre"),
        Column("Feat die", 2),
        Column("Result", 6),
        Column("Treasure so far", 0, "right"),
    )
    rules = game.tables.holdings
    rating = dotted(f"rating {holding.rating}", grade_of(rules, holding.rating), "troubled" if holding.troubles else "")
    ways = {"Left alone": 1, "Tended": rules.tended_dice}
    odds = [(Text(f"{way}: {odds_in_words(game, holding, dice)}."),) for way, dice in ways.items()]
    about = [(Text(holding.note),)] if holding.note else []
    stakes = card("Who has a stake", [*about, *stake_rows(game, holding)], columns=(Column(weight=1), Column(weight=2)))
    outlook = [*outlook_rows(game, holding), *([] if holding.destroyed else odds)]
    ledger = card("Ledger", [*rows, (Blank(4),)], columns=columns, ruled=True)
    subtitle = dotted(kind_and_age(game, holding), particulars(game, holding), "lost" if holding.destroyed else rating)
    bands = ((stakes,), (card("Treasure earned, and its chances", outlook),), (ledger,))
    return Paper(holding.name, subtitle, (bands,), holding_emblem(game.tables, holding))
