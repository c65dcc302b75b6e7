"""The battle game on paper."""

from collections.abc import Callable

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.actions.training import BeginTraining, Train, price_of
from tor_desktop.editions.battle.state import AUTOMATIC, POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Stat
from tor_desktop.editions.battle.views.hero_page import who_is
from tor_desktop.editions.battle.views.overview import attempts_card, period_title, stat_text
from tor_desktop.editions.battle.views.training import odds
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Phase
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import dotted, spoken, sum_of
from tor_desktop.sheet.building import card, in_bands
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.composed import PHASE_NOTES, Choice, Composed, Heading, Line, Masthead, Panel, Prose, Tier, keyed
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card, Column, Paper, Row
from tor_desktop.views.emblems import hero_emblem

_HEROES_ACROSS = 4


def _rules_in_brief(game: BattleGame) -> dict[str, str]:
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
    return rules


def _rules_card(game: BattleGame) -> Card:
    rows = ((Text(label, "strong"), Text(text)) for label, text in _rules_in_brief(game).items())
    return card("The rules in brief", rows, columns=(Column(weight=1), Column(weight=6)))


def rules_tier(game: BattleGame) -> Tier:
    rules = (Prose(f"{label}.", text) for label, text in _rules_in_brief(game).items())
    return Tier((Panel((Heading("The rules in brief"), *rules), in_brief=False),))


def hero_paper(game: BattleGame, hero: Hero) -> Paper:
    def figures(label: str, read: Callable[[Hero, Stat], int]) -> list[Row]:
        return [(Text(label.format(spoken(stat))), Text(profile.shown(stat, read(hero, stat)))) for stat in STATS]

    lists = (card(spoken(key), ((Text(each),) for each in getattr(hero, key))) for key in ("wargear", "special_rules"))
    bands = (
        (card("Profile", figures("{}", profile.full)), card("After losses", figures("{} now", profile.current))),
        (*lists, card(spoken(POINTS), [], Text(str(hero.training_points), "big"))),
        (_rules_card(game),),
        (card("Notes", ((Text(paragraph),) for paragraph in hero.notes.splitlines() if paragraph.strip())),),
    )
    subtitle = dotted(who_is(hero), *labels_of(profile.conditions(hero)))
    return Paper(hero.name, subtitle, (bands,), hero_emblem(game.tables, hero))


def _attempts(game: BattleGame, hero: Hero, title: str, *, boost: bool = False, automatic: bool = False) -> Panel:
    """Those that could succeed, if the hero can pay for them."""
    tables = game.tables
    price = price_of(tables, boost=boost, automatic=automatic)
    trial = game.fork()
    if not parts.open_phase(trial) and not trial.refusal_of(BeginTraining()):
        trial.run(BeginTraining())
    worthwhile = [
        Choice(
            f"{spoken(stat)} {profile.shown(stat, profile.full(hero, stat))}",
            Train(hero=hero.id, stat=stat, boost=boost, automatic=automatic),
            remark="" if automatic else odds(tables, hero, stat, boost=boost),
            blanks=() if automatic else (Field("roll", "The die, if you roll it", "number"),),
        )
        for stat in STATS
        if price <= hero.training_points and (automatic or profile.winning_faces(tables, hero, stat, boost=boost))
    ]
    choices: list[Line] = [
        each for each in worthwhile if not (parts.phase_of(trial, hero) and trial.refusal_of(each.order))
    ]
    return Panel(
        (Heading(title, aside=str(price)), *(choices or [Prose("", aside="Nothing is within reach.")])), is_ruled=True
    )


def worksheet(game: BattleGame, hero: Hero) -> Composed:
    purse = f"{sum_of(hero.training_points, POINTS)} to spend"
    title = f"{hero.name}'s training"
    masthead = Masthead(title, purse, "Tick each statistic once at most.", hero_emblem(game.tables, hero))
    ways = [_attempts(game, hero, "An attempt"), _attempts(game, hero, "With a boost", boost=True)]
    ways += [_attempts(game, hero, "Outright", automatic=True)] if game.uses(AUTOMATIC) else []
    tiers = (
        Tier((Panel((masthead,)),), has_a_rule_below=True),
        Tier(tuple(ways)),
        Tier((Panel((Heading("Notes"),), is_ruled=True, key=PHASE_NOTES),), grows=1),
        rules_tier(game),
    )
    return Composed(title, "", (), tiers=keyed(tiers))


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
