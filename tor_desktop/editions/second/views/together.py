"""The page on which the company rolls together."""

from tor_desktop.editions.second.play.together import AnswerRoll, CallRoll, RollTogether
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.views.rolls import attempt_form, waiting
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.play.records import CompanyRoll
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import Field, Form
from tor_desktop.sheet.pages import Page
from tor_desktop.views.play.roll_lines import Options
from tor_desktop.views.play.rolls import USUAL_SHADOW, choice
from tor_desktop.views.play.together import TogetherViews, calling_button, together_page


def page(game: SecondGame, options: Options) -> Page:
    sources = game.tables.shadow_sources

    def amounts(key: str) -> list[Button]:
        name = sources[key].name
        return [calling_button(str(n), f"{name} {n}", CallRoll(source=key, shadow=n)) for n in USUAL_SHADOW]

    def answer_form(call: CompanyRoll, hero: Hero) -> Form:
        return attempt_form(game, hero, f"{call.name}: {hero.name}", AnswerRoll(hero=hero.id), skill=call.skill)

    views = TogetherViews(
        calling=CallRoll,
        tests=[(each.name, ability_name(game.tables, each.test), amounts(key)) for key, each in sources.items()],
        test_fields=(choice("source", "From", sources), Field("shadow", "Shadow", "number", 1)),
        answer_form=answer_form,
        for_all=lambda lines: RollTogether(heroes=lines.heroes, rolls=lines.rolls, hope=lines.hope),
        waiting=waiting(game),
        settling={},
    )
    return together_page(game, views, options)
