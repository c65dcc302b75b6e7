"""The rarer things on a sheet of the second edition that is being copied in."""

from collections.abc import Iterator

from msgspec.structs import replace

from tor_desktop.editions.second.finds import curse_title
from tor_desktop.editions.second.state import Heir, HeldCurse, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.record import swapped
from tor_desktop.sheet.building import asking, captioned, card, menu
from tor_desktop.sheet.cells import Across, Text
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.views.adventurers.creation.copying import CopyingWizard
from tor_desktop.views.adventurers.creation.copying_lists import NAME_AND_WAYS
from tor_desktop.views.adventurers.creation.steps import SLOT

Veteran = CopyingWizard[SecondGame]


def _curse_title(tables: Tables, curse: HeldCurse | None) -> str:
    return curse_title(tables, curse) if curse else "No curse"


def _known_curses(tables: Tables) -> Iterator[HeldCurse]:
    """All are awake, since a player's sheet holds no curse that sleeps."""
    for key, curse in tables.curses.items():
        if curse.target_number:
            yield from (HeldCurse(id=key, attribute=attribute, awake=True) for attribute in tables.attributes)
        else:
            yield HeldCurse(id=key, awake=True)


def _curse_row(wizard: Veteran, field: str, place: int) -> Row:
    tables = wizard.before.tables
    entries = getattr(wizard.choices, field)
    item = getattr(wizard.hero, field)[place]
    offers = []
    for curse in (None, *_known_curses(tables)):
        changed = swapped(entries, entries[place], replace(entries[place], curse=curse))
        offers.append(wizard.setting(_curse_title(tables, curse), **{field: changed}))
    effect = tables.curses[item.curse.id].note if item.curse else ""
    choice = menu(f"{_curse_title(tables, item.curse)}…", offers, "link", name=f"Curse on {item.name}")
    return captioned(Text(item.name, "strong"), effect), Across((choice,))


def curses_band(wizard: Veteran) -> Band:
    """It is there only once the sheet has a magical thing."""
    gear = wizard.hero.gear[: len(wizard.choices.gear)]
    artefacts = wizard.hero.artefacts[: len(wizard.choices.artefacts)]
    rows = [_curse_row(wizard, "gear", place) for place, item in enumerate(gear) if item.famous or item.curse]
    rows += [_curse_row(wizard, "artefacts", place) for place in range(len(artefacts))]
    return (card("Curses", rows, columns=NAME_AND_WAYS, ruled=True),) if rows else ()


def heir_card(wizard: Veteran) -> Card:
    heir = wizard.choices.heir
    shown = heir or Heir(name="")
    asked = form(
        "Their heir",
        replace(wizard.choices, heir=shown),
        Field("heir.name", "Name", value=shown.name, required=True),
        Field("heir.reserve", "Reserve", "number", shown.reserve, hint="Points put by so far"),
    )
    if not heir:
        adding = asking("Add an heir…", asked, "link", SLOT)
        return card("Heir", [], adding, empty="If the sheet has an heir, add them here.")
    ways = (
        asking("Edit…", asked, "link", SLOT, name=f"Edit {heir.name}"),
        wizard.setting("Remove", "link", f"Remove {heir.name}", heir=None),
    )
    return card("Heir", [(captioned(Text(heir.name, "strong"), f"Reserve {heir.reserve}"), Across(ways))], ruled=True)
