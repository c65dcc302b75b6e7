"""What stands beside the story: the years, and each hero over them."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.rules.career import GROWTH
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import capitalised, currency_name, shortened
from tor_desktop.sheet.building import card, menu, name_text, saying
from tor_desktop.sheet.cells import Button, Spark, Text, Tile
from tor_desktop.sheet.commands import Reading
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.chronicle.ledgers import years_in_words
from tor_desktop.views.emblems import hero_emblem, with_emblem
from tor_desktop.views.lands.entry import loose_ends_card


def years_card(years: Mapping[int, str], reading: Reading) -> Card:
    def tile(year: int, title: str) -> Tile:
        words = (Text(str(year), "tile"), *([Text(shortened(title, 60), "small")] if title else []))
        turning = replace(reading, year=year, more=0, unfolded=())
        return Tile(f"The year {year}", words, turning, chosen=year == reading.year, is_compact=True)

    return Card("", tuple((tile(*each),) for each in reversed(list(years.items()))), bare=True)


def charted_figures(game: BaseGame) -> dict[str, str]:
    """By field."""
    growth = GROWTH if isinstance(game.tables, SharedTables) else ()
    return {field: capitalised(currency_name(field)) for field in (*game.hooks.currencies, *growth)}


def growth_card(game: BaseGame, reading: Reading) -> Card:
    figures = charted_figures(game)
    field = reading.figure or next(iter(figures))
    everyone = game.story.over_the_years(field)
    lines = {hero.id: everyone[hero.id] for hero in game.heroes}
    first = min((year for line in lines.values() for year in line), default=0)
    years = max(1, game.company.year - first)
    most = max((amount for line in lines.values() for amount in line.values()), default=0) or 1
    rows: list[Row] = []
    for hero in game.heroes:
        line = lines[hero.id]
        points = tuple((min(1, (year - first) / years), amount / most) for year, amount in line.items())
        spark = Spark(
            f"{figures[field]} of {hero.name}, {years_in_words(line)}.", points, hero_emblem(game.tables, hero).shade
        )
        name = name_text(hero.name, command=replace(reading, tab="ledgers", hero=hero.id), longest=12)
        ledger = replace(name, name=f"Ledger of {hero.name}", tip=saying(f"Click for the ledger of {hero.name}."))
        rows.append((with_emblem(game.tables, hero, ledger), spark, Text(str(getattr(hero, field)), "strong")))
    choices = (Button(label, replace(reading, figure=key)) for key, label in figures.items())
    chooser = menu(f"{figures[field]}…", choices, "link", name="The figure that is charted")
    columns = (Column(), Column(weight=1), Column(align="right"))
    return card("Over the years", rows, chooser, columns=columns, empty="Each hero will have a line here.")


def side_cards(game: BaseGame, reading: Reading) -> list[Card]:
    loose_ends = (
        [replace(loose_ends_card(of_adventurers(game)), span=1)] if isinstance(game.tables, SharedTables) else []
    )
    return [growth_card(game, reading), *loose_ends]
