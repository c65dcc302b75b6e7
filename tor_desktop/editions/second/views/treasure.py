"""Hoards, and the Loremaster's list of magical things."""

from tor_desktop.editions.second import finds
from tor_desktop.editions.second.actions.treasure import RemoveFind, SetFind, SplitHoard, TakeFind
from tor_desktop.editions.second.state import Find, SecondGame
from tor_desktop.editions.second.views.item_forms import curse_fields
from tor_desktop.editions.second.views.rolls import attempt_form
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import asking, captioned, card, menu, offer
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, Form, form, options_of
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.forms import hoard_form


def splitting_form(game: SecondGame) -> Form:
    sized = {"hoard": tuple(game.tables.hoards)}
    dice = (
        Field("rolls", "Treasure dice", "dice", hint="One hero's, or everyone's; blank to roll.", only_with=sized),
        Field("find_rolls", "Feat dice for magic", "dice", hint="Such as 3 G; blank to roll.", only_with=sized),
        Field("kind_rolls", "A d6 for each find", "dice", hint="Blank to roll.", only_with=sized),
    )
    return hoard_form(game, SplitHoard(), *dice)


def _find_form(game: SecondGame, old: Find | None = None) -> Form:
    tables = game.tables
    item = old.item if old else None
    war_gear = old.gear if old else None
    famous = {"type": tuple(tables.gear)}
    qualities = war_gear.rewards + war_gear.dormant if war_gear else ()
    blessed = old.artefact.skills if old and old.artefact else ()
    return form(
        old.name if old else "Something to be found",
        SetFind(name="", replaces=old.name if old else None),
        Field("name", "Name", value=old.name if old else ""),
        Field(
            "type",
            "It is",
            "choice",
            war_gear.type if war_gear else "",
            options_of(tables.gear, "An artefact or wondrous item"),
        ),
        Field("skills", "Blesses", "ordered", blessed, options_of(tables.skills), only_with={"type": ("",)}),
        Field(
            "qualities", "Qualities, as they wake", "ordered", qualities, options_of(tables.rewards), only_with=famous
        ),
        Field(
            "banes",
            "Bane of",
            "ordered",
            war_gear.banes if war_gear else (),
            options_of(finds.possible_banes(tables)),
            only_with=famous,
        ),
        *curse_fields(tables, item.curse if item else None),
        Field("note", "Note", value=item.note if item else "", hint="Its taker will read this."),
        others=[("Strike it out", RemoveFind(name=old.name))] if old else [],
    )


def _taking(game: SecondGame, find: Find) -> Button:
    source = game.tables.treasure.greed_source
    ways = []
    for hero in game.heroes:
        action = TakeFind(hero=hero.id, find=find.name)
        if find.greed:
            test = game.tables.shadow_sources[source].test
            asked = attempt_form(game, hero, f"{hero.name} takes {find.name}", action, skill=test, facts=[source])
            ways.append(asking(f"{hero.name}…", asked))
        else:
            ways.append(offer(game, hero.name, action))
    return menu("Give to", ways, "link", name=f"Give {find.name}")


def _rows(game: SecondGame, *, found: bool) -> list[Row]:
    rows: list[Row] = []
    for find in (each for each in game.company.finds if each.found == found):
        kind = dotted(finds.kind_of(game.tables, find).name, f"Greed {find.greed}" if find.greed else "")
        name = captioned(Text(find.name, "strong", command=Ask(_find_form(game, find))), kind)
        rows.append((name, Text(capitalised(finds.secrets_of(game.tables, find.item))), _taking(game, find)))
    return rows


_COLUMNS = (Column(weight=2), Column(weight=4), Column(align="right"))
_SECRET = Text("your secret", "muted")


def found_band(game: SecondGame) -> Band:
    rows = _rows(game, found=True)
    return (card("Found, and not yet taken", rows, _SECRET, columns=_COLUMNS, ruled=True, secret=True),) if rows else ()


def waiting_card(game: SecondGame) -> Card:
    return card(
        "Waiting to be found",
        _rows(game, found=False),
        _SECRET,
        asking("Add…", _find_form(game), name="Add something to be found"),
        columns=_COLUMNS,
        ruled=True,
        secret=True,
        empty="A hoard that holds magic takes the first of its kind from this list, or else makes one up.",
    )
