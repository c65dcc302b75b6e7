"""The step in which cultures are compared."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import mean
from typing import NamedTuple

from tor_desktop.rules.adventurers import companions
from tor_desktop.rules.adventurers.interview import Question, toggled
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed, spoken
from tor_desktop.sheet.building import card, heading, note
from tor_desktop.sheet.cells import Cell, Divider, Meter, Pips, Stack, Text, Wrap
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.creation.pieces import LARGE_TILE, figure, gallery, lines, named, strip
from tor_desktop.views.adventurers.creation.steps import Step
from tor_desktop.views.adventurers.creation.summary import VITALS, skills_by_attribute
from tor_desktop.views.adventurers.creation.wizard import AnyWizard
from tor_desktop.views.emblems import culture_emblem, hero_emblem

_BEST_SKILLS = 4
_GAPS_NAMED = 3
_BAR = 56


class FolkFacts(NamedTuple):
    """What an edition tells of a culture."""

    # Each set of attributes that its heroes can start with.
    scores: Sequence[Sequence[int]]
    # Its blessings, and then any drawback.
    traits: Sequence[Named]
    means: str
    # Of names, by their titles.
    lists: Mapping[str, Sequence[str]]


def is_or_are(heroes: Sequence[Adventurer]) -> str:
    return f"{listed(hero.name for hero in heroes)} {'is' if len(heroes) == 1 else 'are'}"


def _skill_names(game: SharedGame, keys: Iterable[str], conjunction: str = "and") -> str:
    return listed((ability_name(game.tables, key) for key in keys), conjunction)


def what_is_lacking(game: SharedGame) -> str:
    weak = companions.weak_skills(game)
    if not weak:
        return ""
    rank = companions.best_ranks(game)[weak[0]]
    return f"Nobody has {f'more than {rank}' if rank else 'a rank'} in {_skill_names(game, weak[:_GAPS_NAMED], 'or')}."


def _in_this_company(game: SharedGame, key: str, skills: Mapping[str, int]) -> list[Row]:
    if not game.heroes:
        return [note("Yours is the first hero, so any folk will do.")]
    best = companions.best_ranks(game)
    leads = [
        f"{ability_name(game.tables, skill)} ({skills[skill]} against {best[skill]})"
        for skill in companions.bettered_skills(game, skills)[:_GAPS_NAMED]
    ]
    kin = companions.of_culture(game, key)
    said = (
        f"You would start as its best at {listed(leads)}." if leads else what_is_lacking(game),
        f"{is_or_are(kin)} of this folk already." if kin else "Nobody is of this folk yet.",
    )
    return [note(each) for each in said if each]


def _company_card(game: SharedGame) -> Card:
    """Until a culture is chosen."""
    rows: list[Row] = [note("Click a culture to see its blessing, its best skills and what it would bring.")]
    for hero in game.heroes:
        culture = game.tables.cultures.get(hero.culture)
        rows.append(
            (named(hero_emblem(game.tables, hero), hero.name, culture.name if culture else "", style="strong"),)
        )
    if lacking := what_is_lacking(game):
        rows += [(Divider(),), (Text(lacking),)]
    return card("The company so far" if game.heroes else "The first of the company", rows)


def _span(values: Sequence[int]) -> str:
    return f"{min(values)}–{max(values)}" if min(values) < max(values) else str(values[0])


def _panel(wizard: AnyWizard, facts: FolkFacts, field: str) -> list[Card]:
    """In two cards, which stand side by side in a narrow window."""
    game = wizard.before
    hero = wizard.builder.hero
    culture = game.tables.cultures[hero.culture]
    bare = wizard.follow(type(wizard.choices)(culture=hero.culture))
    question = next(each for each in bare.questions if each.field == field)
    heroes = (wizard.follow(toggled(bare.choices, question, key)).hero for key in question.options)
    found = [wizard.reader.figures(each) for each in heroes]
    skills: dict[str, int] = culture.skills
    best = sorted(filter(skills.get, skills), key=lambda key: -skills[key])[:_BEST_SKILLS]
    top: list[Row] = [
        (named(culture_emblem(game.tables, hero.culture, "large"), culture.name, facts.means, style="big"),),
        (Divider(),),
        (strip(figure(_span([each[key].total for each in found]), label) for key, label in VITALS.items()),),
    ]
    rows: list[Row] = [
        *((Stack((Text(trait.name, "strong"), *lines("muted", trait.note))),) for trait in facts.traits),
        *([heading("Best skills")] if best else []),
        *((Text(ability_name(game.tables, key)), Pips(skills[key])) for key in best),
        heading("In this company"),
        *_in_this_company(game, hero.culture, skills),
    ]
    for title, names in facts.lists.items():
        rows += [heading(title), note(", ".join(names))] if names else []
    return [card("", top), card("", rows)]


def _beside_the_company(game: SharedGame, skills: Mapping[str, int]) -> Band:
    """Each starting skill, and who is best at it so far."""

    def rival(key: str) -> Text:
        best = max(game.heroes, key=lambda hero: hero.skills.get(key, 0), default=None)
        if best is None:
            return Text("")
        rank = best.skills.get(key, 0)
        if skills.get(key, 0) > rank:
            return Text("you lead", "point")
        return Text(f"{best.name} {rank}" if rank else "nobody", "small")

    def row(key: str) -> Row:
        rank = skills.get(key, 0)
        return Text(ability_name(game.tables, key)), Pips(rank, most=max(skills.values(), default=0)), rival(key)

    columns = (Column(weight=1), Column("You"), Column("Company" if game.heroes else "", weight=1))
    groups = skills_by_attribute(game.tables)
    return tuple(card(spoken(attribute), map(row, keys), columns=columns) for attribute, keys in groups.items())


def _bars(attributes: Iterable[Named], scores: Sequence[Sequence[int]], most: int, shade: str) -> Wrap:
    usual = (round(mean(each)) for each in zip(*scores, strict=True))
    bars = (
        Stack((Text(each.name, "small"), Meter(each.name, score, most, shade=shade)))
        for each, score in zip(attributes, usual, strict=True)
    )
    return Wrap(tuple(bars), _BAR)


def culture_step(wizard: AnyWizard, facts: Mapping[str, FolkFacts], field: str, more: Iterable[Cell] = ()) -> Step:
    """`field` is the choice that gives a hero their attributes. `more` tiles follow those of the cultures."""
    tables = wizard.before.tables
    chosen = wizard.builder.hero.culture

    def tile(question: Question, key: str, most: int) -> Cell:
        culture = tables.cultures[key]
        emblem = culture_emblem(tables, key)
        gist = culture.gist or next((trait.name for trait in facts[key].traits), "")
        bars = _bars(wizard.reader.attributes().values(), facts[key].scores, most, emblem.shade)
        return wizard.tile(question, key, [named(emblem, culture.name, culture.blurb)], [*lines("point", gist), bars])

    def bands() -> list[Band]:
        most = max((score for each in facts.values() for scores in each.scores for score in scores), default=1)
        tiles = (tile(question, key, most) for question in wizard.questions("culture") for key in question.options)
        skills = _beside_the_company(wizard.before, tables.cultures[chosen].skills) if chosen else ()
        return [(gallery("", (*tiles, *more), LARGE_TILE),), skills]

    return Step(
        "culture",
        "Culture",
        f"Who are {wizard.choices.name or 'your hero'}'s people?",
        "Much follows from this, but nothing is fixed until you click Finish.",
        bands,
        lambda: _panel(wizard, facts[chosen], field) if chosen else [_company_card(wizard.before)],
        [] if chosen else ["culture"],
        listed(wizard.answers("culture")),
    )
