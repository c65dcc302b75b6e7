"""Rings on the page, and the Die of Fate."""

from collections.abc import Callable, Iterable

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.play.records import Ring
from tor_desktop.rules.rings.actions import MODULE, AddGleam, AddRing, DieOfFate, RemoveRing, ring_rules
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, captioned, card, menu
from tor_desktop.sheet.cells import Band, Button, Column, Gleams, Page, Row, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.views.play.rolls import among, d6_field, only_tab, play_page

_AFTERWARDS = {"reset": "It resets", "remove": "It leaves play", "persist": "It loses Gleams equal to the roll"}


def _ring_form(ring: Ring | None = None) -> Form:
    shown = ring or Ring(name="")
    return form(
        ring.name if ring else "Add a Ring",
        AddRing(name="", replaces=ring.name if ring else None),
        Field("name", "Name", value=shown.name),
        Field("trigger", "Trigger", value=shown.trigger, hint="What adds a Gleam."),
        Field("effect", "Effect", value=shown.effect, hint="What happens when it activates."),
        among("after", "Afterwards", _AFTERWARDS, shown.after),
        Field("resonance", "Resonance", value=shown.resonance, hint="What comes of activating again and again."),
        Field("growth", "Gleams each time", "number", shown.growth),
        Field("gleams", "Gleams now", "number", shown.gleams),
    )


def _ring_row(game: BaseGame, ring: Ring, spending: Iterable[Button]) -> Row:
    gleam = AddGleam(ring=ring.name)
    rules = ring_rules(game)
    typed = form(
        f"“{ring.name}” is triggered",
        gleam,
        Field("amount", "Gleams", "number", ring.growth),
        Field("roll", "Dice", "dice", hint="1 to 6, one for each Gleam; blank to roll."),
        verb="Roll",
    )
    ways = (
        asking("Type the die, or add several…", typed),
        *spending,
        asking("Edit…", _ring_form(ring)),
        Button("Remove", Do((RemoveRing(ring=ring.name),))),
    )
    state = dotted(
        _AFTERWARDS[ring.after],
        counted(ring.activations, "activation"),
        "it has resonated" if ring.activations >= rules.resonance else "",
        "its next Gleam is held back" if ring.delayed else "",
    )
    told = (ring.trigger and f"Trigger: {ring.trigger}", ring.effect and f"Effect: {ring.effect}", state)
    return (
        Gleams(ring.name, ring.gleams, rules.most_gleams),
        captioned(Text(ring.name, "name"), *told),
        Button(f"Add {counted(ring.growth, 'Gleam')}", Do((gleam,)), name=f"Add a Gleam to {ring.name}"),
        menu("More", ways, "link", name=f"More for {ring.name}"),
    )


def rings_band(game: BaseGame, spending: Callable[[Ring], Iterable[Button]] = lambda ring: ()) -> Band:
    """`spending` gives what the rule set's heroes can do against a Ring."""
    if not game.uses(MODULE):
        return ()
    rows = (_ring_row(game, ring, spending(ring)) for ring in game.company.play.rings)
    columns = (Column(), Column(weight=1), Column(), Column())
    empty = "A Ring is a threat that builds up: each Gleam makes it likelier to activate."
    return (card("Rings", rows, asking("Add a Ring…", _ring_form()), columns=columns, ruled=True, empty=empty),)


def fate_offer() -> Button:
    asked = form("The Die of Fate", DieOfFate(), Field("question", "Question"), d6_field("roll", "Die"), verb="Roll")
    return asking("Die of Fate…", asked, "plain")


def _rings_page(game: BaseGame) -> Page:
    return play_page(game, "Rings", "Threats that build up.", only_tab(rings_band(game)), [fate_offer()], [])


def rings_entry(game: BaseGame) -> tuple[PageEntry, ...]:
    """A page of their own, for a rule set that has no page of dice."""
    return (PageEntry("rings", "Rings", _rings_page, at_table=True),) if game.uses(MODULE) else ()
