"""Who in the company is best at what."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil

from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.dice import whole_percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.building import card, name_column, name_text
from tor_desktop.sheet.cells import Pips, Text
from tor_desktop.sheet.pages import Band, Column, Row, Tab
from tor_desktop.views.emblems import with_emblem

_MOST_HEROES_ACROSS = 6
_SKILLS_SINGLED_OUT = 4
# By ability, and then by the hero's id.
Chances = dict[str, dict[str, Fraction]]


def _chances_of(game: SharedGame, abilities: Iterable[str]) -> Chances:
    def chance(hero: Adventurer, key: str) -> Fraction:
        return game.hooks.rank_chance(game, hero, key, rank_of(game.tables, hero, key))[1]

    return {key: {hero.id: chance(hero, key) for hero in game.heroes} for key in abilities}


def _rank_and_chance(game: SharedGame, hero: Adventurer, key: str, chance: Fraction, best: Fraction) -> Text:
    rank = rank_of(game.tables, hero, key)
    is_best = rank > 0 and chance == best
    return Text(f"{rank} · {whole_percent(chance)}", "strong" if is_best else "muted", mark="done" if is_best else "")


def chance_tables(game: SharedGame, title: str, chances: Chances, labels: Mapping[str, str] = {}) -> list[Band]:
    """A large company takes several."""
    heroes = game.heroes
    if not heroes:
        return []
    across = ceil(len(heroes) / ceil(len(heroes) / _MOST_HEROES_ACROSS))
    best = {key: max(by_hero.values()) for key, by_hero in chances.items()}
    bands: list[Band] = []
    for start in range(0, len(heroes), across):
        shown = heroes[start : start + across]
        rows = (
            (
                Text(labels.get(key) or ability_name(game.tables, key)),
                *(_rank_and_chance(game, hero, key, chances[key][hero.id], best[key]) for hero in shown),
            )
            for key in chances
        )
        columns = (Column("", 1), *(name_column(hero.name, 1) for hero in shown))
        legend = Text("rank and chance; the best is ticked", "muted")
        bands.append((card(title, rows, legend, columns=columns, ruled=True),))
    return bands


def comparison_bands(
    game: SharedGame, title: str, abilities: Iterable[str], labels: Mapping[str, str] = {}
) -> list[Band]:
    """A row for each ability, under its name unless it has one of the `labels`."""
    return chance_tables(game, title, _chances_of(game, abilities), labels)


def _best_at(game: SharedGame, key: str, chances: Chances) -> Row:
    hero = max(game.heroes, key=lambda each: chances[key][each.id])
    return (
        Text(ability_name(game.tables, key), "strong"),
        with_emblem(game.tables, hero, name_text(hero.name)),
        Pips(rank_of(game.tables, hero, key)),
        Text(whole_percent(chances[key][hero.id])),
    )


def _strengths_and_gaps(game: SharedGame, chances: Chances) -> Band:
    skills = sorted(game.tables.skills, key=lambda key: -max(chances[key].values()))
    ends = {"Surest skills": skills, "Weakest skills": skills[::-1]}
    columns = (Column(weight=1), Column(weight=1), Column(), Column(align="right"))
    remark = Text("with the best hero for each", "muted")
    return tuple(
        card(title, (_best_at(game, key, chances) for key in keys[:_SKILLS_SINGLED_OUT]), remark, columns=columns)
        for title, keys in ends.items()
    )


def skills_tabs(game: SharedGame) -> list[Tab]:
    """There is none while nobody is adventuring."""
    if not game.heroes:
        return []
    tables = game.tables
    held = (key for key in tables.abilities if any(rank_of(tables, hero, key) for hero in game.heroes))
    chances = _chances_of(game, dict.fromkeys((*tables.skills, *held)))
    bands = (*chance_tables(game, "Skills", chances), _strengths_and_gaps(game, chances))
    return [Tab("Skills", bands, beside=True, beneath=1)]
