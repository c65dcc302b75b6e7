"""What each kind of undertaking asks."""

from typing import get_args

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.actions.outcomes import healing_rolls, higher_livings, lessons_open, usual_outcome
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Outcome, Undertaking
from tor_desktop.rules.dice import Degree
from tor_desktop.rules.holdings import status
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.words import capitalised, counted, spoken
from tor_desktop.sheet.forms import Field, Options, options_of, plain_options
from tor_desktop.views.lands.links import person_field, place_field
from tor_desktop.views.play.rolls import choice

_DEGREES = tuple((degree, capitalised(degree)) for degree in get_args(Degree))


def _outcome_fields(usual: Outcome, *keys: str) -> list[Field]:
    return [
        Field(f"outcome.{key}", f"{spoken(key)}, + or −", "number", getattr(usual, key), hint="Negative if lost.")
        for key in keys
    ]


def _one_of(key: str, label: str, options: Options) -> Field:
    return Field(key, label, "choice", next((value for value, _ in options), ""), options)


def _standing(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    return []


def _corruption(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    tables = game.tables
    skills = sorted(tables.corruption.skills, key=lambda key: -hero.skills.get(key, 0))
    rolls = counted(healing_rolls(game, hero), "roll")
    typed = Field("results", f"If you roll yourself ({rolls})", "ordered", (), _DEGREES)
    return [_one_of("skill", "By", options_of({key: tables.skills[key] for key in skills})), typed]


def _mark(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    return [_one_of("skill", "Skill", options_of(game.tables.skills)), *_outcome_fields(undertaking.usual, "shadow")]


def _quality(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    fitting = (item.name for item in hero.gear if not gear.misfit(game.tables, item, undertaking.quality))
    price = _outcome_fields(undertaking.usual, "treasure") if undertaking.usual.treasure else []
    return [_one_of("item", "On", plain_options(fitting)), *price]


def _living(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    standards = options_of(higher_livings(game.tables, hero))
    return [_one_of("standard", "Live as", standards), Field("months", "Months", "number", 1)]


def _patron(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    patron = person_field(game, "patron", "Patron")
    return [patron, Field("note", "What came of it")]


def _sanctuary(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    return [place_field(game, "place", "Place", place_of(game, hero))]


def _trait(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    return [_one_of("replaces", "Give up", plain_options(traits.swappable(game.tables, hero))), Field("trait", "For")]


def _title(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    fields = [
        Field("title", "Title", hint="Such as “Thegn of Dale”."),
        choice("folk", "Given by", game.tables.cultures, none="Another folk"),
    ]
    if game.uses(status.MODULE):
        fields.append(Field("holding", "The holding granted"))
        fields.append(Field("rating", "Its rating", "number", game.tables.holdings.worst_rating))
    return fields


def _lesson(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    lessons = lessons_open(game.tables, hero).items()
    return [_one_of("choice", "Learn", tuple((name, f"{name} ({virtue.name})") for name, (_, virtue) in lessons))]


def _talent(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    titles = []
    for key, virtue in game.tables.virtues.items():
        if virtue.mastery and virtue.choice:
            titles += [f"{virtue.name} ({each.name})" for each in traits.choices_for(game.tables, hero, key).values()]
        elif virtue.mastery:
            titles.append(virtue.name)
    return [_one_of("virtue", "Mastery", plain_options(titles))]


def _outcome(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    usual = usual_outcome(game.tables, undertaking, hero)
    return [*_outcome_fields(usual, "hope", "shadow", *game.hooks.currencies), Field("note", "What came of it")]


_BY_EFFECT = {
    "standing": _standing,
    "corruption": _corruption,
    "mark": _mark,
    "quality": _quality,
    "living": _living,
    "patron": _patron,
    "sanctuary": _sanctuary,
    "trait": _trait,
    "title": _title,
    "lesson": _lesson,
    "talent": _talent,
}


def questions_for(game: FirstGame, hero: Hero, undertaking: Undertaking) -> list[Field]:
    """One with no effect of its own asks what came of it."""
    return _BY_EFFECT.get(undertaking.effect, _outcome)(game, hero, undertaking)
