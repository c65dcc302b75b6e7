"""Cards and forms about the company that any edition can show."""

from collections.abc import Mapping

from tor_desktop.rules.company.calendar import has_fallen_due
from tor_desktop.rules.company.members import MoveHero, SetStatus
from tor_desktop.rules.company.options import SetRules
from tor_desktop.rules.company.records import EditCompany
from tor_desktop.rules.company.reminders import (
    AddReminder,
    AdvanceReminder,
    MarkReminder,
    RemoveReminder,
    may_remove,
    progress_of,
)
from tor_desktop.rules.company.removal import RemoveHero
from tor_desktop.rules.game import BaseGame, SharedGame
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Hero, Reminder
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import SEPARATOR, asking, captioned, card, hero_field, name_text, note, offer
from tor_desktop.sheet.cells import Button, Input, Stack, Text, Wrap
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form, Group, Options, form, secret_field
from tor_desktop.sheet.pages import Card, Column, Row, Tab
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.lands.forms import due_field


def explained_options(table: Mapping[str, Named]) -> Options:
    """A second line of an option's label is its explanation."""
    return tuple((key, f"{option.name}\n{option.note}") for key, option in table.items())


def rules_form(game: BaseGame) -> Form:
    company = game.company
    tables = game.tables
    modules = Field("modules", "", "several", company.modules, explained_options(tables.modules))
    settings = Field("settings", "", "several", company.settings, explained_options(tables.settings))
    titled = (("House rules", modules), ("Settings", settings))
    groups = tuple(Group(title, (field,)) for title, field in titled if field.options)
    return Form("Rules of this campaign", SetRules(), groups, note="A house rule that is switched off keeps its data.")


def company_form(game: BaseGame) -> Form:
    name = Field("name", "Name", value=game.company.name)
    year = Field("year", "Year", "number", game.company.year)
    return form("The company", EditCompany(), name, year, note="Correcting the year ages nobody.")


def _nudges(game: BaseGame, hero: Hero) -> tuple[Do | None, Do | None]:
    """One place up and one place down, among those who are adventuring."""
    keys = ["", *(each.id for each in game.heroes)]
    place = keys.index(hero.id)
    up = Do((MoveHero(hero=hero.id, after=keys[place - 2]),)) if place > 1 else None
    down = Do((MoveHero(hero=hero.id, after=keys[place + 1]),)) if hero.id != keys[-1] else None
    return up, down


def _order_row(game: BaseGame, place: int, hero: Hero) -> Row:
    up, down = _nudges(game, hero)
    return (
        Text(str(place), "muted"),
        with_emblem(game.tables, hero, name_text(hero.name, "strong")),
        Button("Up", up, style="small", name=f"Move {hero.name} up", icon="arrow-up") if up else None,
        Button("Down", down, style="small", name=f"Move {hero.name} down", icon="arrow-down") if down else None,
    )


def order_tabs(game: BaseGame) -> list[Tab]:
    """There is none for a lone hero."""
    if len(game.heroes) < 2:
        return []
    rows = [_order_row(game, place, hero) for place, hero in enumerate(game.heroes, 1)]
    rows.append(note("The sidebar, the pages and what is printed all follow this order."))
    columns = (Column(), Column(), Column(), Column(), Column(weight=1))
    return [Tab("Reorder", ((card("The order of the heroes", rows, columns=columns, ruled=True),),))]


def _move_offers(game: BaseGame, hero: Hero) -> list[Button]:
    ways = zip(("Move up", "Move down"), _nudges(game, hero), strict=True)
    offers = [Button(label, command) for label, command in ways if command]
    return [*offers, SEPARATOR] if offers else []


def status_offers(game: BaseGame, hero: Hero) -> tuple[Button, ...]:
    gone = "For a hero who was imported or made by mistake. All that is their own goes too. Undo brings them back."
    removal = asking("Remove…", form(f"Remove {hero.name}", RemoveHero(hero=hero.id), verb="Remove", note=gone))
    if hero.status != "active":
        return offer(game, "Return to adventuring", SetStatus(hero=hero.id, status="active")), removal
    reason = Field("reason", "How it came about")
    kept = "The sheet and its history stay in the campaign."
    return (
        *_move_offers(game, hero),
        asking("Retire…", form(f"{hero.name} retires", SetStatus(hero=hero.id, status="retired"), reason, note=kept)),
        asking("Record a death…", form(f"{hero.name} dies", SetStatus(hero=hero.id, status="dead"), reason, note=kept)),
        removal,
    )


def _reminder_row(game: SharedGame, reminder: Reminder) -> Row:
    name = reminder.name
    whose = game.hero(reminder.hero).name if reminder.hero else ""
    about = dotted("Secret" if reminder.secret else "", whose, progress_of(game, reminder), reminder.note)
    can_count = reminder.phases and may_remove(game, reminder)
    links = [offer(game, "Count this phase", AdvanceReminder(name=name), name=f"Advance {name}")] if can_count else []
    marking = "Reveal" if reminder.secret else "Make secret"
    links.append(offer(game, marking, MarkReminder(name=name, secret=not reminder.secret), name=f"{marking}: {name}"))
    if may_remove(game, reminder):
        links.append(offer(game, "Remove", RemoveReminder(name=name), name=f"Remove {name}"))
    title = Text(f"{name} (due now)", "warning") if has_fallen_due(game, reminder.due) else Text(name)
    return (Stack((captioned(title, about), Wrap(tuple(links)))),)


def reminders_card(game: SharedGame) -> Card:
    rows = [_reminder_row(game, reminder) for reminder in game.company.reminders]
    ends = (
        ("removed", "Until it is removed"),
        ("next-phase", "Until the next phase"),
        ("next-years-end", f"Until the next {game.tables.phases.years_end_name}"),
    )
    new = form(
        "Something to remember",
        AddReminder(name=""),
        Field("name", "What"),
        Field("note", "Note"),
        hero_field(game, "hero", "For", none="" if game.company.copy else "The whole company"),
        Field("until", "Lasts", "choice", "removed", ends),
        due_field(game),
        Field("phases", "Phases of work", "number", hint="For a task that takes several."),
        secret_field(),
    )
    return card(
        "Reminders",
        rows,
        asking("Add…", new, name="Add a reminder"),
        empty="Note a debt, a benefit that will end, or a task of several phases.",
        ruled=True,
    )


def loremaster_card(game: BaseGame) -> Card:
    field = Field("loremaster_notes", "The Loremaster's notes", "notes", game.company.loremaster_notes)
    return card("The Loremaster's notes", [(Input(field, EditCompany()),)], Text("never printed", "muted"), secret=True)
