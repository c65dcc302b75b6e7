"""The company book's own papers: its cover, and a deed for each holding."""

from collections.abc import Mapping

from tor_desktop.rules.game import BaseGame, SharedGame
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.status import grade_of
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Blank, Paragraph, Stack, Text, Words
from tor_desktop.sheet.composed import Cover
from tor_desktop.sheet.pages import Card, Column, Paper, Row
from tor_desktop.views.emblems import hero_emblem, holding_emblem
from tor_desktop.views.holding_page import kind_and_age, odds_in_words, outlook_rows, stake_rows, story_of
from tor_desktop.views.holdings import owners_in_words, particulars, portions_in_words


def _told(what: str, story: str) -> Stack:
    return Stack((Text(what), *([Text(story, "muted")] if story else [])))


def cover_paper(game: BaseGame, chapters: Mapping[str, int], first_year: int, edition: str) -> Cover:
    company = game.company
    years = f"{first_year} to {company.year}" if first_year < company.year else str(company.year)
    shields = tuple((hero.name, hero_emblem(game.tables, hero)) for hero in game.heroes)
    return Cover(company.name, years, (), edition=edition, shields=shields, chapters=tuple(chapters.items()))


def _deed(game: SharedGame, holding: Holding) -> Card:
    where = f", at {holding.place}," if holding.place else ""
    steward = f" {holding.steward} is its steward." if holding.steward else ""
    held = f"{'was' if holding.destroyed else 'is'} {owners_in_words(game, holding)}"
    since = next((f", with its story written here from the year {each.year}" for each in story_of(holding)), "")
    words = (
        Words("Let all who read this know that "),
        Words(holding.name, True),
        Words(f"{where} {held}{since}.{steward}"),
    )
    about = [(Paragraph((Words(holding.note),)),)] if holding.note else []
    return card("The deed", [(Paragraph(words, own_words=False),), *about])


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
    stakes = card("Who has a stake", stake_rows(game, holding), columns=(Column(weight=1), Column(weight=2)))
    outlook = [*outlook_rows(game, holding), *([] if holding.destroyed else odds)]
    ledger = card(f"{holding.name}, year by year", [*rows, (Blank(1),)], columns=columns, ruled=True)
    subtitle = dotted(kind_and_age(game, holding), particulars(game, holding), "lost" if holding.destroyed else rating)
    bands = ((_deed(game, holding),), (stakes,), (card("Treasure earned, and its chances", outlook),), (ledger,))
    return Paper(holding.name, subtitle, (bands,), holding_emblem(game.tables, holding))
