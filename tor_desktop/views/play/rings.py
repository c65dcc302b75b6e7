"""Rings on the page, and the Die of Fate."""

from collections.abc import Callable, Iterable

from msgspec.structs import asdict, replace

from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.play.records import Ring, RingPattern
from tor_desktop.rules.rings.actions import MODULE, AddGleam, AddRing, DieOfFate, RemoveRing, ring_rules
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import counted, dotted, listed
from tor_desktop.sheet.building import asking, captioned, card, menu, note
from tor_desktop.sheet.cells import Button, Gleams, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row
from tor_desktop.views.invitations import steps_card, tiles_card, way
from tor_desktop.views.play.rolls import among, d6_field, only_tab, play_page

_ABOUT_FATE = "A d6 for when the rules are silent. The higher, the better for the heroes."
_AFTERWARDS = {"reset": "It resets", "remove": "It leaves play", "persist": "It loses Gleams equal to the roll"}


_TRIGGERS = {"": "Hand", "night": "A night's rest", "travel-day": "A day's journey", "failed-roll": "A failed roll"}
_TOLLS = {"fatigue": "Fatigue gained", "endurance": "Endurance lost", "hope": "Hope lost", "shadow": "Shadow gained"}


def _automatic_fields(game: BaseGame, ring: RingPattern) -> tuple[Field, ...]:
    """Only adventurers rest, travel and tire."""
    if not isinstance(game.tables, SharedTables):
        return ()
    skills = Field("skills", "Of", "ordered", ring.skills, options_of(game.tables.abilities), "None for any roll.")
    return (
        among("set_off_by", "Triggered by", _TRIGGERS, ring.set_off_by or ""),
        replace(skills, only_with={"set_off_by": ("failed-roll",)}),
        *(Field(f"toll.{key}", label, "number", getattr(ring.toll, key)) for key, label in _TOLLS.items()),
    )


def _as_answers(ring: RingPattern) -> dict[str, object]:
    tolls = {f"toll.{key}": getattr(ring.toll, key) for key in _TOLLS}
    return asdict(ring) | tolls | {"set_off_by": ring.set_off_by or ""}


def _ring_form(game: BaseGame, ring: Ring | None = None) -> Form:
    shown = ring or Ring(name="")
    examples = {each.name: _as_answers(each) for each in ring_rules(game).examples.values()}
    described = (
        Field(
            "name", "Name", "suggest", shown.name, plain_options(examples), "Your own, or pick an example.", examples
        ),
        Field("trigger", "Trigger", value=shown.trigger, hint="What adds a Gleam."),
        Field("effect", "Effect", value=shown.effect, hint="What happens when it activates."),
        among("after", "Afterwards", _AFTERWARDS, shown.after),
        Field("resonance", "Resonance", value=shown.resonance, hint="After the third time."),
        Field("growth", "Gleams each time", "number", shown.growth),
        Field("gleams", "Gleams now", "number", shown.gleams),
    )
    groups = (Group("The Ring", described), Group("What happens by itself", _automatic_fields(game, shown)))
    action = AddRing(name="", replaces=ring.name if ring else None)
    return Form(ring.name if ring else "Add a Ring", action, tuple(group for group in groups if group.fields))


def _by_itself(game: BaseGame, ring: Ring) -> str:
    skills = listed((ability_name(of_adventurers(game).tables, key) for key in ring.skills), "or")
    of_skills = f" of {skills}" if skills else ""
    trigger = f"{_TRIGGERS[ring.set_off_by]}{of_skills}" if ring.set_off_by else ""
    tolls = (f"{label} {amount}" for key, label in _TOLLS.items() if (amount := getattr(ring.toll, key)))
    return dotted(trigger and f"{trigger} adds it by itself", *tolls)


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
        asking("Edit…", _ring_form(game, ring)),
        Button("Remove", Do((RemoveRing(ring=ring.name),))),
    )
    state = dotted(
        _AFTERWARDS[ring.after],
        counted(ring.activations, "activation"),
        "it has resonated" if ring.activations >= rules.resonance else "",
        "its next Gleams are held back" if ring.delayed else "",
    )
    told = (
        ring.trigger and f"Trigger: {ring.trigger}",
        ring.effect and f"Effect: {ring.effect}",
        _by_itself(game, ring),
        state,
    )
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
    return (card("Rings", rows, asking("Add a Ring…", _ring_form(game)), columns=columns, ruled=True, empty=empty),)


def _fate_offer() -> Button:
    asked = form("The Die of Fate", DieOfFate(), Field("question", "Question"), d6_field("roll", "Die"), verb="Roll")
    return asking("Die of Fate…", asked)


def fate_card() -> Card:
    at_once = Button("Roll", Do((DieOfFate(),)), style="small", name="Roll the Die of Fate at once")
    ask = replace(_fate_offer(), label="Ask a question…", name="Die of Fate…")
    return card("The Die of Fate", [note(_ABOUT_FATE), (ask,)], at_once)


def _rings_page(game: BaseGame) -> Page:
    tiles = [way(_fate_offer(), "dice-5", _ABOUT_FATE)]
    rings = [rings_band(game)] if game.company.play.rings else []
    if not rings:
        adding = asking("Add a Ring…", _ring_form(game))
        tiles.insert(0, way(adding, "ring", "Write a threat of your own, or start from an example."))
    rules = ring_rules(game)
    steps = steps_card(
        "How a Ring goes",
        ("Name the threat", "Say what feeds it, and what happens when it strikes."),
        ("Add Gleams", f"Each makes it likelier to activate. At {rules.most_gleams} it always does."),
        ("Let it resonate", f"After {counted(rules.resonance, 'activation')} it changes the tale."),
    )
    return play_page(game, "Rings", "Threats that build up.", only_tab((tiles_card(tiles),), *rings, (steps,)), (), [])


def rings_entry(game: BaseGame) -> tuple[PageEntry, ...]:
    """A page of their own, for a rule set that has no page of dice."""
    return (PageEntry("rings", "Rings", "ring", _rings_page, at_table=True),) if game.uses(MODULE) else ()
