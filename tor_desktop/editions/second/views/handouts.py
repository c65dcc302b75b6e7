"""The second edition's side of the papers for the table."""

from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, SecondGame
from tor_desktop.editions.second.tables import MountType, Tables
from tor_desktop.editions.second.views.story_cards import mount_qualities
from tor_desktop.rules.words import signed
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.pages import Column, Paper
from tor_desktop.views.adventurers.handouts import (
    overview_paper,
    rank_prices_card,
    rules_paper,
)


def loremasters_overview(game: SecondGame) -> Paper:
    return overview_paper(
        game,
        (
            "load",
            "shadow_score",
            "parry",
            "shield",
            "protection",
            "protection_bonus",
            "strength_tn",
            "heart_tn",
            "wits_tn",
        ),
    )


def _feed(tables: Tables, kind: MountType) -> str:
    below = f" below {tables.living[kind.feed_free_from].name}" if kind.feed_free_from else ""
    return f"{kind.feed}{below}" if kind.feed else ""


def rules_page(game: SecondGame) -> Paper:
    tables = game.tables
    bought = game.uses(TREASURE_SPENDING)
    livings = (
        (Text(each.name), Text(str((each.price if bought else each.threshold) or "")), Text(str(each.useful_items)))
        for each in tables.living.values()
    )
    columns = (
        Column("", 1),
        Column("Price of the step" if bought else "Treasure needed", 0, "right"),
        Column("Useful items", 0, "right"),
    )
    second = [card("Standard of Living", livings, columns=columns)]
    if bought:
        levels = [(Text(each.name), Text(f"{signed(each.dice)}d")) for each in tables.standing.levels.values()]
        steps = ", ".join(map(str, tables.standing.prices))
        second.append(
            card(
                "Standing",
                [*levels, (Text(f"Steps with one folk cost {steps}; each further one costs as the last.", "small"),)],
            )
        )
    bands = [(rank_prices_card({"Skills, proficiencies, Valour and Wisdom": tables.rank_prices}),), tuple(second)]
    if game.uses(MOUNTS):
        rows = (
            (
                *(Text(kind.name), Text(str(kind.vigour)), Text(mount_qualities(tables, kind), "muted")),
                Text(_feed(tables, kind), "muted"),
                Text("a gift" if kind.price is None else str(kind.price)),
            )
            for kind in tables.mounts.types.values()
        )
        columns_of_mounts = (
            Column("", 3),
            Column("Vigour", 0, "centre"),
            Column("Qualities", 4),
            Column("Feed"),
            Column("Price", 0, "right"),
        )
        bands.append((card("Mounts", rows, columns=columns_of_mounts),))
    return rules_paper(game, *bands)
