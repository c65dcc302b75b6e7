"""The page on which the company rolls together."""

from collections.abc import Iterator

from tor_desktop.editions.first.play.attempts import has_courage
from tor_desktop.editions.first.play.records import PendingRoll
from tor_desktop.editions.first.play.settling import SettlingHeld
from tor_desktop.editions.first.play.together import (
    CORRUPTION,
    FEAR,
    TESTS,
    AnswerRoll,
    CallRoll,
    RollTogether,
    SettleAnswer,
)
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.rolls import attempt_form, waiting
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.play.records import CompanyRoll
from tor_desktop.sheet.building import offer
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import Field, Form, plain_options
from tor_desktop.sheet.pages import Page
from tor_desktop.views.play.roll_lines import Options
from tor_desktop.views.play.rolls import USUAL_SHADOW, among
from tor_desktop.views.play.together import TogetherViews, calling_button, together_page


def ways_to_settle(game: FirstGame, hero: Hero, held: PendingRoll, kind: type[SettlingHeld]) -> Iterator[Button]:
    def way(label: str, action: SettlingHeld) -> Button:
        return offer(game, label, action, "small", name=f"{label}: {hero.name}")

    if held.bonus:
        yield way(f"Hope for +{held.bonus}", kind(hero=hero.id, bonus="hope"))
    if held.bonus and has_courage(game, hero):
        yield way(f"Courage for +{held.bonus}", kind(hero=hero.id, bonus="courage"))
    for key, name in held.offers.items():
        yield way(name, kind(hero=hero.id, power=key))
    yield way("Let it stand", kind(hero=hero.id))


def _test_fields(game: FirstGame) -> tuple[Field, ...]:
    virtues = game.tables.virtues.values()
    sources = dict.fromkeys(name for each in virtues if each.effects.corruption_dice for name in each.options)
    against = (("", "Something else"), *plain_options(sources))
    return (
        among("skill", "Of", TESTS),
        Field("source", "Against", "choice", "", against, only_with={"skill": (CORRUPTION,)}),
        Field("shadow", "Shadow if it fails", "number", 1, only_with={"skill": (CORRUPTION,)}),
    )


def page(game: FirstGame, options: Options) -> Page:
    tables = game.tables
    blight = tables.journeys.blight_source

    def amounts(name: str, source: str | None) -> list[Button]:
        calls = {n: CallRoll(skill=CORRUPTION, source=source, shadow=n) for n in USUAL_SHADOW}
        return [calling_button(str(n), f"{name} {n}", call) for n, call in calls.items()]

    def answer_form(call: CompanyRoll, hero: Hero) -> Form:
        return attempt_form(game, hero, f"{call.name}: {hero.name}", AnswerRoll(hero=hero.id), ability=call.skill)

    wisdom = ability_name(tables, CORRUPTION)
    fear = calling_button("No Shadow", TESTS[FEAR], CallRoll(skill=FEAR))
    held = game.company.play.held_rolls
    views = TogetherViews(
        calling=CallRoll,
        tests=[
            (TESTS[CORRUPTION], wisdom, amounts(TESTS[CORRUPTION], None)),
            (blight, wisdom, amounts(blight, blight)),
            (TESTS[FEAR], ability_name(tables, FEAR), [fear]),
        ],
        test_fields=_test_fields(game),
        answer_form=answer_form,
        for_all=lambda lines: RollTogether(heroes=lines.heroes, rolls=lines.rolls),
        waiting=waiting(game),
        settling={key: list(ways_to_settle(game, game.hero(key), each, SettleAnswer)) for key, each in held.items()},
        letting_stand=SettleAnswer(),
    )
    return together_page(game, views, options)
