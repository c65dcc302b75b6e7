"""Shields and portraits, and the form that chooses a shield."""

from tor_desktop.rules.action import Action
from tor_desktop.rules.company.shields import SetShield, arms_of_culture, arms_of_hero, arms_of_holding
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.state import Hero
from tor_desktop.rules.tables import BaseTables, SharedTables
from tor_desktop.sheet.building import asking, card, menu_of
from tor_desktop.sheet.cells import Across, Button, Cell, Emblem, Size
from tor_desktop.sheet.commands import Command, Menu
from tor_desktop.sheet.forms import Field, Form, form, options_of
from tor_desktop.sheet.pages import Card


def shield(tables: BaseTables, arms: Arms, size: Size, portrait: bytes = b"", command: Command | None = None) -> Emblem:
    heraldry = tables.heraldry
    name = "Portrait" if portrait else f"Shield: {heraldry.blazon(arms).lower()}"
    return Emblem(heraldry.colours[arms.colour].shade, arms.charge, name, size, portrait, command)


def hero_emblem(tables: BaseTables, hero: Hero, size: Size = "small", command: Command | None = None) -> Emblem:
    return shield(tables, arms_of_hero(tables, hero), size, hero.portrait, command)


def culture_emblem(tables: SharedTables, culture: str, size: Size = "medium") -> Emblem:
    return shield(tables, arms_of_culture(tables, culture), size)


def holding_emblem(
    tables: SharedTables, holding: Holding, size: Size = "small", command: Command | None = None
) -> Emblem:
    return shield(tables, arms_of_holding(tables, holding), size, holding.portrait, command)


def arms_fields(tables: BaseTables, arms: Arms, prefix: str = "") -> tuple[Field, Field]:
    """Each shows its options as they would look with the other's answer."""
    heraldry = tables.heraldry
    shades = {key: colour.shade for key, colour in heraldry.colours.items()}
    colour = Field(f"{prefix}colour", "Colour", "shield", arms.colour, options_of(heraldry.colours), shades=shades)
    return colour, Field(f"{prefix}charge", "Charge", "shield", arms.charge, options_of(heraldry.charges))


def hero_shield_form(tables: BaseTables, hero: Hero) -> Form:
    fields = arms_fields(tables, arms_of_hero(tables, hero))
    note = "It is shown wherever there is no portrait." if hero.portrait else ""
    return form(f"{hero.name}'s shield", SetShield(hero=hero.id), *fields, note=note)


def holding_shield_form(tables: SharedTables, holding: Holding) -> Form:
    fields = arms_fields(tables, arms_of_holding(tables, holding))
    return form(f"The shield of {holding.name}", SetShield(holding=holding.id), *fields)


def looks_offers(tables: BaseTables, hero: Hero, edit: Action) -> list[Button]:
    """`edit` is the rule set's correction of that hero."""
    portrait = form(f"{hero.name}'s portrait", edit, Field("portrait", "Portrait", "picture", hero.portrait))
    return [asking("Shield…", hero_shield_form(tables, hero)), asking("Portrait…", portrait)]


def looks_menu(tables: BaseTables, hero: Hero, edit: Action) -> Menu:
    return menu_of(looks_offers(tables, hero, edit))


def likeness_card(tables: BaseTables, hero: Hero, edit: Action) -> Card:
    ways = Across(tuple(looks_offers(tables, hero, edit)), "centre")
    return card("", [(Across((hero_emblem(tables, hero, "huge"),), "centre"),), (ways,)])


def with_emblem(tables: BaseTables, hero: Hero, cell: Cell) -> Across:
    return Across((hero_emblem(tables, hero), cell))
