"""The lists of things on a sheet that is being copied in."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.entries import HoldingEntry
from tor_desktop.rules.record import Named, swapped
from tor_desktop.rules.state import Belonging
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import captioned, card, menu, note
from tor_desktop.sheet.cells import Across, Button, Cell, Text, Tile
from tor_desktop.sheet.forms import Field, plain_options
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.creation.copying import CopyingWizard
from tor_desktop.views.adventurers.creation.pieces import MEDIUM_TILE, gallery, lines, rating_explained

Copying = CopyingWizard[Any]

NAME_AND_WAYS = (Column(weight=1), Column(align="right"))


def list_card(
    wizard: Copying,
    field: str,
    titles: tuple[str, str],
    blank: Any,
    fields: Callable[[Any], Iterable[Field]],
    about: Callable[[Any], tuple[str, str]],
) -> Card:
    """`titles` are of the card and of one entry. `about` gives an entry's name, and a line on it."""
    title, one = titles
    entries = getattr(wizard.choices, field)
    rows: list[Row] = []
    for place, entry in enumerate(entries):
        name, line = about(entry)
        edit = wizard.entry_button("Edit…", field, place, blank, fields(entry), name)
        rows.append((captioned(Text(name, "strong"), line), Across((edit, wizard.removal(field, place, name)))))
    add = wizard.entry_button(f"Add {one}…", field, len(entries), blank, fields(blank), title)
    return card(title, rows, add, empty=f"If the sheet has {one}, add it here.", ruled=True)


def owed_rows(sentence: str) -> list[Row]:
    return [(Text(sentence, "warning"),)] if sentence else []


def _reward_menu(wizard: Copying, place: int, name: str) -> list[Button]:
    entries = wizard.choices.gear
    entry = entries[place]
    rewards = wizard.before.tables.rewards
    offers = [
        wizard.setting(
            ": ".join(filter(None, (rewards[key].name, rewards[key].note))),
            gear=swapped(entries, entry, replace(entry, rewards=(*entry.rewards, key))),
        )
        for key in wizard.rewards_for(place)
    ]
    return [menu("Add a reward…", offers, "link", name=f"Add a reward to {name}")] if offers else []


def _gear_row(wizard: Copying, place: int, item: Any) -> Row:
    entry = wizard.choices.gear[place]
    reader = wizard.reader
    fields = (
        Field("name", "Name", value=entry.name),
        *wizard.gear_fields(place),
        Field("note", "Note", value=entry.note),
    )
    plain = wizard.gear_entry(item.type)
    another = wizard.setting("Another", "link", f"Another {item.name}", gear=(*wizard.choices.gear, plain))
    ways: tuple[Cell, ...] = (
        *_reward_menu(wizard, place, item.name),
        wizard.entry_button("Edit…", "gear", place, None, fields, item.name),
        *([another] if entry == plain else []),
        wizard.removal("gear", place, item.name),
    )
    rewards = (wizard.before.tables.rewards.get(key) for key in item.rewards)
    notes = (f"{each.name}: {each.note}" for each in rewards if each and each.note)
    title = Text(reader.item_title(item), "strong")
    return captioned(title, reader.gear_figures(item, wizard.hero), *notes), Across(ways)


def gear_bands(wizard: Copying) -> Iterator[Band]:
    """What can be added comes first, so that it stays put as the list grows."""
    tables = wizard.before.tables

    def adding(key: str) -> Tile:
        name = tables.gear[key].name
        figures = wizard.reader.gear_figures(wizard.reader.plain_item(key), wizard.hero)
        cells = (Text(name, "strong"), *lines("small", figures))
        entries = wizard.choices.gear
        # One that has been given a name or a reward is removed only by name.
        owned = [place for place, entry in enumerate(entries) if entry == wizard.gear_entry(key)]
        if not owned:
            return Tile(f"Add {name}", cells, wizard.doing(gear=(*entries, wizard.gear_entry(key))))
        without = wizard.doing(gear=(*entries[: owned[-1]], *entries[owned[-1] + 1 :]))
        return Tile(f"Take back {name}", cells, without, chosen=True)

    for title, keys in wizard.gear_groups().items():
        yield (gallery(title, map(adding, keys), MEDIUM_TILE, lead=Text("rewards are added below", "muted")),)
    rows = [_gear_row(wizard, place, item) for place, item in enumerate(wizard.hero.gear[: len(wizard.choices.gear)])]
    owed = owed_rows(wizard.gifts_owed()[0])
    yield (
        card(
            "War gear",
            [*(rows or [note("None yet.")]), *owed],
            *wizard.special_gear(),
            columns=NAME_AND_WAYS,
            ruled=True,
        ),
    )
    yield from wizard.item_bands()


def belongings_card(wizard: Copying) -> Card:
    def fields(thing: Belonging) -> tuple[Field, ...]:
        return (
            Field("name", "Name", value=thing.name),
            Field("quantity", "How many", "number", thing.quantity),
            Field("note", "Note", value=thing.note),
        )

    def about(thing: Belonging) -> tuple[str, str]:
        return thing.name, dotted(f"×{thing.quantity}" if thing.quantity > 1 else "", thing.note)

    return list_card(wizard, "belongings", ("Belongings", "a belonging"), Belonging(name=""), fields, about)


def holdings_band(wizard: Copying) -> Band:
    rules = wizard.before.tables.holdings

    def fields(holding: HoldingEntry) -> tuple[Field, ...]:
        speciality = Field("speciality", "Speciality", "suggest", holding.speciality, plain_options(rules.specialities))
        return (
            Field("name", "Name", value=holding.name),
            Field("rating", "Rating", "number", holding.rating, hint=f"{rules.worst_rating} is the poorest"),
            Field("homeland", "It lies in their homeland", "toggle", holding.homeland),
            Field("yields_wealth", "It yields Treasure", "toggle", holding.yields_wealth),
            Field("company", "They keep it for the company", "toggle", holding.company),
            *([speciality] if rules.specialities else []),
            Field("note", "Note", value=holding.note),
        )

    def about(holding: HoldingEntry) -> tuple[str, str]:
        return holding.name, dotted(rating_explained(holding.rating), holding.note)

    if not wizard.before.uses(status.MODULE):
        return ()
    blank = HoldingEntry(name="", rating=rules.worst_rating)
    return (list_card(wizard, "holdings", ("Holdings", "a holding"), blank, fields, about),)


def virtue_offer(button: Button, virtue: Named, *, is_spent: bool) -> Tile:
    """One that cannot be added again keeps its place."""
    cells = (Text(button.label, "muted" if is_spent else "strong"), *lines("small", capitalised(virtue.note)))
    if is_spent:
        return Tile(f"Add {virtue.name}", cells, None, refusal=f"{virtue.name} is taken only once.")
    return Tile(f"Add {virtue.name}", cells, button.command)


def _own_virtue_rows(wizard: Copying) -> list[Row]:
    return [
        (
            captioned(Text(virtue.name, "strong"), virtue.note),
            Across((wizard.removal("own_virtues", place, virtue.name),)),
        )
        for place, virtue in enumerate(wizard.choices.own_virtues)
    ]


def virtue_bands(wizard: Copying, offers: Iterable[Tile], held: Iterable[Row], blank: Any) -> Iterator[Band]:
    """`blank` is a virtue of the group's own, with nothing filled in."""
    effects = {"max_endurance": "Endurance", "max_hope": "Hope", "parry": "Parry"}
    fields = (
        Field("name", "Name"),
        Field("note", "What it does"),
        *(Field(f"effects.{key}", f"Adds to {label}", "number") for key, label in effects.items()),
    )
    place = len(wizard.choices.own_virtues)
    own = wizard.entry_button("Of your own…", "own_virtues", place, blank, fields, "A virtue of your own")
    rows = [*held, *_own_virtue_rows(wizard)] or [note("None yet.")]
    yield (gallery("Virtues", offers, MEDIUM_TILE, lead=Text("click to add", "muted")),)
    yield (card("Their virtues", [*rows, *owed_rows(wizard.gifts_owed()[1])], own, columns=NAME_AND_WAYS, ruled=True),)
