"""The Story tab's own cards: what a player writes of their hero."""

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ties import RemoveTie, SetTie
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.state import Adventurer, Hero, Tie
from tor_desktop.sheet.building import asking, card, note
from tor_desktop.sheet.cells import Input, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.cards import IN_FULL, focus_text
from tor_desktop.views.emblems import likeness_card


def writing_card(hero: Hero, edit: Action, title: str, key: str, hint: str = "", span: int = 1) -> Card:
    return card(title, [(Input(Field(key, title, "notes", getattr(hero, key), hint=hint), edit),)], span=span)


def notes_band(hero: Hero, edit: Action) -> Band:
    loremasters = writing_card(hero, edit, "The Loremaster's notes", "loremaster_notes")
    secret = replace(loremasters, aside=(Text("never printed", "muted"),), secret=True)
    return writing_card(hero, edit, "Notes", "notes"), secret


def _tie_form(hero: Adventurer, tie: Tie | None) -> Form:
    return form(
        tie.name if tie else "Add a tie",
        SetTie(hero=hero.id, name="", replaces=tie.name if tie else None),
        Field("name", "Who or what", value=tie.name if tie else "", hint="A friend, a rival, a place…"),
        Field("note", "What binds them", value=tie.note if tie else ""),
        others=[("Strike it out", RemoveTie(hero=hero.id, name=tie.name))] if tie else [],
    )


def ties_card(game: SharedGame, hero: Adventurer) -> Card:
    rows: list[Row] = [
        (Text(tie.name, "strong", command=Ask(_tie_form(hero, tie))), Text(tie.note)) for tie in hero.ties
    ]
    if not rows:
        rows.append(note("Kin, friends, rivals, and places that matter."))
    if len(game.heroes) > 1 or (game.company.copy and game.company.copy.focus):
        rows.append((Text("Fellowship focus", "muted"), focus_text(game, hero)))
    add = asking("Add…", _tie_form(hero, None), name="Add a tie")
    return card("Ties", rows, add, columns=(Column(weight=2), Column(weight=3)))


def portrayal_band(game: SharedGame, hero: Adventurer, edit: Action) -> Band:
    return (
        replace(likeness_card(game.tables, hero, edit), span=3),
        writing_card(hero, edit, "Background", "backstory", "Where do they come from, and why did they leave?", 6),
        writing_card(hero, edit, "Looks", "looks", "What does a stranger notice first?", 4),
    )


def printed_story(hero: Adventurer) -> list[Card]:
    """Only what has been written."""

    def paragraphs(title: str, text: str) -> Card:
        return card(title, ((Text(line),) for line in text.splitlines() if line.strip()))

    ties = card("Ties", ((Text(tie.name, "strong"), Text(tie.note)) for tie in hero.ties), columns=IN_FULL)
    return [
        each for each in (paragraphs("Background", hero.backstory), paragraphs("Looks", hero.looks), ties) if each.rows
    ]
