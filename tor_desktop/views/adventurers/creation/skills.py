"""The step in which previous experience is spent."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from tor_desktop.rules.adventurers import companions
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.words import counted, spoken
from tor_desktop.sheet.building import card, in_bands, note, saying
from tor_desktop.sheet.cells import Across, Button, Meter, Pips, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.creation.cultures import what_is_lacking
from tor_desktop.views.adventurers.creation.pieces import from_to, odds
from tor_desktop.views.adventurers.creation.steps import SLOT, Step
from tor_desktop.views.adventurers.creation.summary import skills_by_attribute
from tor_desktop.views.adventurers.creation.wizard import AnyWizard

_COLUMNS = (Column(), Column(weight=1), Column(), Column(), Column())


def _buttons(wizard: AnyWizard, key: str, name: str) -> tuple[Button, Button]:
    """Both are always there, so that neither moves under the pointer."""
    builder = wizard.builder
    rank = builder.rank(key)
    price = builder.next_price(key)
    if builder.can_buy(key):
        refusal = ""
    elif price:
        refusal = f"It costs {counted(price, 'point')}, with {builder.budget - builder.spent} left."
    else:
        refusal = "A new hero goes no higher."
    raising = None if refusal else Do((builder.wanting(key, rank + 1),), SLOT)
    is_bought = rank > builder.free_ranks[key]
    lowering = Do((builder.wanting(key, rank - 1),), SLOT) if is_bought else None
    label = f"+ {counted(price, 'point')}" if price else "At top"
    tip = saying(f"Rank {rank + 1} costs {counted(price, 'point')}.") if price and not refusal else None
    return (
        Button("−", lowering, "" if is_bought else "No rank was bought.", "small", name=f"Lower {name}"),
        Button(label, raising, refusal, "small", tip=tip, name=f"Raise {name}"),
    )


def _row(wizard: AnyWizard, key: str) -> Row:
    builder = wizard.builder
    hero = builder.hero
    name = ability_name(wizard.before.tables, key)
    free = builder.free_ranks[key]
    rank = builder.rank(key)
    chances = ""
    if wizard.reader.has_attributes(hero):
        following = rank if builder.next_price(key) is None else rank + 1
        now, then = (odds(wizard.reader.chance(hero, key, each)) for each in (rank, following))
        chances = from_to(now, then)
    is_favoured = key in wizard.before.hooks.favoured(wizard.before, hero)
    return (
        Text(name, "strong" if is_favoured else "body", mark="star" if is_favoured else ""),
        Text(chances, "small"),
        Pips(free, rank - free, most=max(rank, len(builder.experience_prices(key)))),
        *_buttons(wizard, key, name),
    )


def _rank_cards(wizard: AnyWizard, fighting: Mapping[str, Iterable[str]]) -> Iterator[Card]:
    hero = wizard.builder.hero
    reader = wizard.reader
    for attribute, keys in skills_by_attribute(wizard.before.tables).items():
        aside = Text(reader.beside_attribute(hero, attribute) if reader.has_attributes(hero) else "", "muted")
        yield card(spoken(attribute), (_row(wizard, key) for key in keys), aside, columns=_COLUMNS)
    for title, weapons in fighting.items():
        if rows := [_row(wizard, key) for key in weapons]:
            yield card(title, rows, columns=_COLUMNS)


def _points_card(wizard: AnyWizard) -> Card:
    builder = wizard.builder
    left = builder.budget - builder.spent
    rows: list[Row] = [
        (Across((Text(str(left), "big"), Text(f"of {counted(builder.budget, 'point')} left"))),),
        (Meter("Previous experience", left, builder.budget),),
        (Text("The odds are of an ordinary roll, now and with one more rank.", "small"),),
    ]
    game = wizard.before
    if lacking := what_is_lacking(game):
        is_mended = set(companions.weak_skills(game)) <= set(companions.bettered_skills(game, builder.hero.skills))
        rows.append(note(f"{lacking} You make up for that." if is_mended else lacking))
    return card("Previous experience", rows)


def skills_step(
    wizard: AnyWizard,
    fields: Sequence[str],
    training: Callable[[], Iterable[Band]],
    fighting: Mapping[str, Iterable[str]],
) -> Step:
    """`training` asks the `fields`, which give a hero their first ranks with weapons."""
    builder = wizard.builder
    has_culture = bool(builder.hero.culture)
    left = builder.budget - builder.spent
    can_spend = has_culture and any(map(builder.can_buy, builder.free_ranks))
    return Step(
        "skills",
        "Skills",
        "What have they learnt?",
        "Choose how they fight, then spend their previous experience.",
        wizard.once_cultured(lambda: [*training(), *in_bands(_rank_cards(wizard, fighting), 2)]),
        lambda: [*([_points_card(wizard)] if has_culture else []), *wizard.hero_so_far()],
        wizard.owed(*fields),
        f"{counted(builder.spent, 'point')} spent" if has_culture else "",
        f"{counted(left, 'point')} of previous experience to spend, or lose." if can_spend else "",
    )
