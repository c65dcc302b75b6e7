"""The steps of copying in a hero, in the order of a paper sheet."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.copying import calling_of, culture_and_calling
from tor_desktop.rules.adventurers.corrections import MarkFavoured
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.words import counted, listed, spoken
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Across, Cell, Input, Text, Wrap
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.creation.copying import BLANK, CopyingWizard
from tor_desktop.views.adventurers.creation.copying_lists import belongings_card, gear_bands, holdings_band
from tor_desktop.views.adventurers.creation.naming import looks_card
from tor_desktop.views.adventurers.creation.pieces import MEDIUM_TILE, gallery, labelled_card
from tor_desktop.views.adventurers.creation.steps import LAST_STEP, SLOT, Step
from tor_desktop.views.adventurers.creation.summary import skills_by_attribute

Copying = CopyingWizard[Any]

_LONGEST_SINGLE_CARD = 6


def fields_card(wizard: Copying, title: str, fields: Iterable[Field]) -> Card:
    return labelled_card(title, ((Text(field.label), wizard.explained_input(field)) for field in fields))


def words_card(wizard: Copying, title: str, field: str, called: str, options: Iterable[str]) -> Card:
    typed = Field(field, title, "words", getattr(wizard.choices, field), hint="Or type, with commas")
    buttons = wizard.toggles(field, called, options)
    return card(title, [*([(Wrap(buttons),)] if buttons else []), (wizard.input(typed),)], ruled=True)


def _calling_card(wizard: Copying) -> Card:
    tables = wizard.before.tables
    choices = wizard.choices
    callings = (
        wizard.option(each.name, f"Calling: {each.name}", key == choices.calling, **wizard.with_calling(key))
        for key, each in tables.callings.items()
    )
    return card("Calling", [(Wrap(tuple(callings)),), *_subject_rows(wizard)], ruled=True)


def _subject_rows(wizard: Copying) -> list[Row]:
    held = wizard.choices.features
    calling = calling_of(wizard.before.tables, wizard.hero)
    others = tuple(each for each in held if not each.startswith(calling.feature))
    features = {subject: f"{calling.feature} ({subject})" for subject in calling.feature_options}
    subjects = tuple(
        wizard.option(subject, feature, feature in held, features=(*others, feature))
        for subject, feature in features.items()
    )
    return [(Wrap((Text(f"{calling.feature} of", "strong"), *subjects)),)] if subjects else []


def _subject_owed(wizard: Copying) -> str:
    calling = calling_of(wizard.before.tables, wizard.hero)
    is_bare = calling.feature_options and calling.feature in wizard.choices.features
    return f"{calling.feature} has no subject yet." if is_bare else ""


def _who_bands(wizard: Copying) -> Iterator[Band]:
    choices = wizard.choices
    fields = (
        Field("name", "Name", value="" if choices.name == BLANK else choices.name),
        Field("player", "Player", value=choices.player),
        Field("age", "Age", "number", choices.age or None),
    )
    yield fields_card(wizard, "Who they are", fields), _calling_card(wizard)
    yield (gallery("Culture", wizard.culture_tiles(), MEDIUM_TILE),)


def _rank_row(wizard: Copying, key: str) -> Row:
    game = wizard.before
    tables = game.tables
    hero = wizard.hero
    name = ability_name(tables, key)
    is_favoured = key in game.hooks.favoured(game, hero)
    label: list[Cell] = [Text(name, "strong" if is_favoured else "body")]
    if key in tables.favourable:
        star = Field("favoured", f"{name} is favoured", "star", is_favoured)
        label.append(Input(star, MarkFavoured(hero=BLANK, skill=key), slot=SLOT))
    table = tables.field_of(key)
    rank = Field(f"{table}.{key}" if table else key, name, "rank", rank_of(tables, hero, key))
    return Across(tuple(label)), wizard.input(rank)


def _rank_bands(wizard: Copying) -> Iterator[Band]:
    tables = wizard.before.tables
    yield from wizard.attribute_bands()
    cards = []
    for attribute, keys in skills_by_attribute(tables).items():
        name = spoken(attribute)
        score = wizard.input(Field(attribute, name, "number", getattr(wizard.choices, attribute) or None))
        top: Row = (Across((score, *wizard.beside_attribute(attribute))),)
        cards.append(card(name, [top, *(_rank_row(wizard, key) for key in keys)]))
    yield tuple(cards)
    for field, table in tables.ranked.items():
        if table is not tables.skills:
            rows = [_rank_row(wizard, key) for key in table]
            down = max(_LONGEST_SINGLE_CARD, -(-len(rows) // 2))
            parts = [card(spoken(field), rows[start : start + down]) for start in range(0, len(rows), down)]
            yield *parts, card("Valour and Wisdom", (_rank_row(wizard, key) for key in tables.stature))


def _trait_bands(wizard: Copying) -> Iterator[Band]:
    yield from wizard.virtue_bands()
    flaws = calling_of(wizard.before.tables, wizard.hero).flaws
    features = words_card(wizard, "Distinctive features", "features", "Feature", wizard.known_features())
    yield replace(features, span=2), words_card(wizard, "Flaws", "flaws", "Flaw", flaws)
    yield wizard.trait_cards()


def _wealth_bands(wizard: Copying) -> Iterator[Band]:
    living = options_of(wizard.before.tables.living)
    fields = (
        wizard.number("treasure", "Treasure", "in all"),
        wizard.number("carried_treasure", "Carried", "of that, on their back"),
        Field("standard_of_living", "Standard of Living", "choice", wizard.hero.standard_of_living, living),
    )
    yield fields_card(wizard, "Treasure", fields), belongings_card(wizard)
    yield from wizard.wealth_bands()
    yield holdings_band(wizard)


def _today_bands(wizard: Copying) -> Iterator[Band]:
    hero = wizard.hero
    gauges = []
    for key in ("endurance", "hope"):
        most = getattr(hero, key)
        typed = getattr(wizard.choices, key)
        gauges.append(Field(key, spoken(key), "number", most if typed is None else typed, hint=f"of {most}"))
    gauges.append(wizard.number("shadow", "Shadow", wizard.shadow_hint()))
    condition = fields_card(wizard, "Condition", (*gauges, *wizard.condition_fields()))
    yield replace(condition, rows=(*condition.rows, *wizard.condition_rows()), span=2), looks_card(wizard, hero)
    notes = wizard.input(Field("notes", "Notes", "notes", wizard.choices.notes))
    yield fields_card(wizard, "Points", wizard.points_fields()), card("Notes", [(notes,)])


def copying_steps(wizard: Copying) -> list[Step]:
    choices = wizard.choices
    hero = wizard.hero
    reader = wizard.reader
    rewards_owed, virtues_owed = wizard.gifts_owed() if wizard.has_culture else ("", "")
    unknown = {"name": choices.name == BLANK, "culture": not wizard.has_culture}
    unscored = [each.name for key, each in reader.attributes().items() if not getattr(choices, key)]
    ranked = counted(len(wizard.before.hooks.favoured(wizard.before, hero)), "favoured skill")
    side = wizard.hero_so_far
    return [
        Step(
            "who",
            "Who",
            "Whose sheet is it?",
            "Culture and calling fill in what follows from them. No budget applies.",
            partial(_who_bands, wizard),
            side,
            [what for what, is_unknown in unknown.items() if is_unknown],
            f"{hero.name}: {culture_and_calling(wizard.before.tables, hero)}",
            _subject_owed(wizard),
        ),
        Step(
            "ranks",
            "Skills",
            "Attributes and ranks",
            "Click a pip for a rank, and a star for a favoured skill. A digit sets a rank too.",
            wizard.once_cultured(partial(_rank_bands, wizard)),
            side,
            unscored,
            f"Attributes, and {ranked}",
            " ".join(wizard.unfilled_ranks()),
        ),
        Step(
            "gear",
            "Gear and rewards",
            "What do they carry?",
            "Add each piece of war gear, and then the rewards that it bears.",
            wizard.once_cultured(partial(gear_bands, wizard)),
            side,
            settled=listed(item.name for item in hero.gear),
            spare=rewards_owed,
        ),
        Step(
            "virtues",
            "Virtues and traits",
            "What sets them apart?",
            "What a virtue adds to Endurance, Hope or Parry is worked out for you.",
            wizard.once_cultured(partial(_trait_bands, wizard)),
            side,
            settled=listed(reader.virtue_titles(hero)),
            spare=virtues_owed,
        ),
        Step(
            "wealth",
            "Wealth",
            "What do they own?",
            "Nothing is paid for: it is theirs already.",
            wizard.once_cultured(partial(_wealth_bands, wizard)),
            side,
            settled=f"{choices.treasure} Treasure" if choices.treasure or choices.holdings else "",
        ),
        Step(
            LAST_STEP,
            "Today",
            "How do they stand today?",
            "If a figure differs from the paper, hover over it to see how it is made up.",
            wizard.once_cultured(partial(_today_bands, wizard)),
            lambda: [wizard.review_card(), *side()],
        ),
    ]
