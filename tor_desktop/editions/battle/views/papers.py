"""The battle game on paper."""

from collections.abc import Callable

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.training import price_of
from tor_desktop.editions.battle.state import AUTOMATIC, POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.editions.battle.views.hero_page import who_is
from tor_desktop.editions.battle.views.overview import attempts_card, period_title, stat_text
from tor_desktop.editions.battle.views.training import odds, odds_columns
from tor_desktop.rules.state import Phase
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import dotted, spoken, sum_of
from tor_desktop.sheet.building import card, in_bands
from tor_desktop.sheet.cells import Band, Blank, Card, Column, Paper, Row, Text
from tor_desktop.views.emblems import hero_emblem

_LINES_IN_A_LIST = 4
_HEROES_ACROSS = 4


def _rules_card(game: BattleGame) -> Card:
    tables = game.tables
    training = game.tables.training
    rules = {
        "Tasks": f"One die: {tables.tasks.succeeds_on}+ succeeds, and {tables.tasks.superior_on} is superior. "
        "A harder task names the roll that it needs. Each point of Might adds 1.",
        "Recovery": f"After an encounter, one die for each lost point: it is back on {tables.recovery.regained_on}+.",
        "Training": f"Once for each statistic in a {tables.phases.name}, for {sum_of(training.price, POINTS)}: roll "
        f"over it, or under Shoot, which stops at {training.best_shoot}+. A boost of {training.boost_price} more, paid "
        f"beforehand, moves the die by {training.boost}. Might cannot help.",
    }
    if game.uses(AUTOMATIC):
        rules["Outright"] = f"{sum_of(price_of(tables, automatic=True), POINTS)} buy a step, in place of the attempt."
    rows = ((Text(label, "strong"), Text(text)) for label, text in rules.items())
    return card("The rules in brief", rows, columns=(Column(weight=1), Column(weight=6)))


def _leaf(game: BattleGame, hero: Hero | None) -> tuple[Band, ...]:
    """With no hero, it is to be filled in by hand."""

    def figures(label: str, read: Callable[[Hero, Stat], int]) -> list[Row]:
        """With room beside each for a pencil."""
        return [
            (
                Text(label.format(spoken(stat))),
                Text(profile.shown(stat, read(hero, stat)) if hero else "", "strong"),
                Blank(),
            )
            for stat in STATS
        ]

    lists = (
        card(spoken(key), [*((Text(each),) for each in held), (Blank(max(1, _LINES_IN_A_LIST - len(held))),)])
        for key in ("wargear", "special_rules")
        for held in [getattr(hero, key, ())]
    )
    points = [Text(str(hero.training_points), "big")] if hero else []
    notes = [(Text(paragraph),) for paragraph in (hero.notes if hero else "").splitlines() if paragraph.strip()]
    return (
        (card("Profile", figures("{}", profile.full)), card("After losses", figures("{} now", profile.current))),
        (*lists, card(spoken(POINTS), [(Blank(_LINES_IN_A_LIST),)], *points)),
        *([(_rules_card(game),)] if hero else []),
        (card("Notes", [*notes, (Blank(6),)]),),
    )


def hero_paper(game: BattleGame, hero: Hero) -> Paper:
    return Paper(
        hero.name,
        dotted(who_is(hero), *labels_of(profile.conditions(hero))),
        (_leaf(game, hero),),
        hero_emblem(game.tables, hero),
    )


def blank_paper(game: BattleGame) -> Paper:
    return Paper(f"Name {'_' * 24}", f"Kind of warrior {'_' * 30}   Player {'_' * 20}", (_leaf(game, None),))


def worksheet(game: BattleGame, hero: Hero) -> Paper:
    rows: list[Row] = [
        (
            Text(spoken(stat), "strong"),
            Text(profile.shown(stat, profile.full(hero, stat))),
            *(Text(odds(game.tables, hero, stat, boost=boost)) for boost in (False, True)),
            Blank(),
        )
        for stat in STATS
    ]
    table = card("Training", rows, columns=(*odds_columns(game.tables), Column("Roll", 1)), ruled=True)
    return Paper(hero.name, f"{sum_of(hero.training_points, POINTS)} to spend", (((table,), (_rules_card(game),)),))


def period_report(game: BattleGame, phase: Phase) -> Paper:
    return Paper(period_title(game, phase), game.company.name, (((attempts_card(game, phase),),),))


def overview_paper(game: BattleGame) -> Paper:
    cards = [
        card(
            hero.name,
            [
                *((Text(spoken(stat)), stat_text(hero, stat)) for stat in STATS),
                (Text(spoken(POINTS)), Text(str(hero.training_points), "strong")),
            ],
        )
        for hero in game.heroes
    ]
    bands = in_bands(cards or [card("Nobody is adventuring", [])], _HEROES_ACROSS)
    return Paper(game.company.name, f"The company in {game.company.year}", (tuple(bands),))


def rules_paper(game: BattleGame) -> Paper:
    return Paper("Our rules and prices", game.company.name, (((_rules_card(game),),),))
