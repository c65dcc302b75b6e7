"""Asking for a roll, showing the last one, and the frame of every page of play."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.dice import GANDALF, counted_pips
from tor_desktop.rules.game import BaseGame, SharedGame, of_adventurers
from tor_desktop.rules.lands.veiling import without_secret_names
from tor_desktop.rules.names import HasName
from tor_desktop.rules.play.records import Throw
from tor_desktop.rules.play.rolling import degree_name
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.state import Adventurer, Hero
from tor_desktop.rules.words import capitalised, dotted, signed
from tor_desktop.sheet.building import asking, captioned, card, menu, name_text, note
from tor_desktop.sheet.cells import Across, Button, Cell, Die, Icon, Input, Meter, Stack, Text, Tile, Tray
from tor_desktop.sheet.commands import CopyText, Go
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.forms import Field, Form, Group, options_of
from tor_desktop.sheet.pages import Band, Card, Page, Row, Tab
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.invitations import way
from tor_desktop.views.play.powers import surroundings_cards

_THROWS_SHOWN = 3
_SENTENCES_SHOWN = 8
# The amounts that a Shadow test is offered for at once.
USUAL_SHADOW = (1, 2, 3, 4)
SCENE_ICONS = {
    "council": "forum",
    "encounter": "forum",
    "endeavour": "timer-sand",
    "journey": "hiking",
    "fight": "sword-cross",
}


def toggle(key: str, label: str, short: str = "", *, on: bool = False) -> Field:
    """One with a `short` label is among the first options of a quick roll."""
    return Field(key, label, "toggle", on, short=short)


def choice(key: str, label: str, table: Mapping[Any, HasName], value: str = "", none: str = "") -> Field:
    options = options_of(table, none)
    return Field(key, label, "choice", value or next((key for key, _ in options), ""), options)


def among(key: str, label: str, labels: Mapping[str, str], value: str = "") -> Field:
    return Field(key, label, "choice", value or next(iter(labels), ""), tuple(labels.items()))


def skill_field(game: SharedGame, hero: Adventurer, skills: Iterable[str], dice: Mapping[str, int] = {}) -> Field:
    """`dice` are what the scene adds to some of them."""
    labels = {key: f"{ability_name(game.tables, key)} {rank_of(game.tables, hero, key)}" for key in skills}
    return among(
        "skill", "Skill", labels | {key: f"{labels[key]}, {signed(dice[key])}d" for key in labels if key in dice}
    )


def feat_field(key: str = "roll", label: str = "Feat die") -> Field:
    return Field(key, label, "dice", hint="1 to 10, E or G; blank to roll.")


def throw_field(key: str = "roll", label: str = "Your dice") -> Field:
    return Field(key, label, "throw", hint="Feat die first, or success")


def d6_field(key: str, label: str) -> Field:
    return Field(key, label, "number", hint="1 to 6; blank to roll.")


def roll_form(title: str, action: Action, own: Iterable[Field], circumstances: Iterable[Field] = ()) -> Form:
    dice = (
        Field("modifier", "More or fewer dice", "number", hint="Such as 1 or -2."),
        throw_field(),
    )
    groups = (Group("", (*own, *dice)), Group("", tuple(circumstances)))
    return Form(title, action, tuple(group for group in groups if group.fields), "Roll", focus="roll")


def tray_of(throw: Throw) -> Tray:
    kept = throw.feat.index(throw.kept) if throw.feat else 0
    return Tray(
        tuple(Die(face, place == kept) for place, face in enumerate(throw.feat)),
        tuple(Die(pip, bool(counted_pips((pip,), weary=throw.pool.weary))) for pip in throw.pips),
    )


def against(throw: Throw) -> str:
    total = "" if throw.outcome else "Gandalf " if throw.kept == throw.face == GANDALF else f"{throw.total} "
    return f"{'The Eye ' if throw.kept != throw.face == GANDALF else total}against TN {throw.pool.target}"


def reckoning(throw: Throw) -> str:
    pool = throw.pool
    helps = (f"{label} {signed(dice)}d" for label, dice in pool.dice[1:] if dice and label != pool.what)
    return dotted(against(throw), "Weary" if pool.weary else "", *helps, *pool.powers)


def copying_offers(game: BaseGame) -> list[Button]:
    said = without_secret_names(game.company.play.veiled().latest, game.state).sentences
    refusal = "" if said else "None of that is for players."
    return [
        Button("Copy as BBCode", CopyText("bbcode", sentences=said), refusal),
        Button("Copy as Markdown", CopyText("markdown", sentences=said), refusal),
    ]


def _outcome(throw: Throw) -> str:
    return f"{capitalised(throw.pool.what)}: {degree_name(throw)}"


def about_a_choice(cell: Cell) -> str:
    """What a choice gives, which must not wait for a pointer to rest on it."""
    return " ".join(cell.tip.lines) if isinstance(cell, Button) and cell.tip else ""


def _rows_to_decide(cells: Iterable[Cell]) -> Iterator[Row]:
    for cell in cells:
        yield (cell,)
        if about := about_a_choice(cell):
            yield (Text(about, "small"),)


def latest_card(game: BaseGame) -> Card:
    latest = game.company.play.latest
    rows: list[Row] = []
    has_several_rollers = len({throw.pool.who for throw in latest.throws if throw.pool.who}) > 1
    for throw in latest.throws[-_THROWS_SHOWN:]:
        if throw.pool.target is None:
            rows.append((Across((tray_of(throw), Text(throw.pool.what, "strong"))),))
        else:
            who = throw.pool.who if has_several_rollers else ""
            rows += [(tray_of(throw),), (Text(dotted(who, _outcome(throw)), "strong"),)]
    rows += [(Text(sentence, "small"),) for sentence in latest.sentences[:_SENTENCES_SHOWN]]
    if latest.sentences[_SENTENCES_SHOWN:]:
        rows.append(note("The chronicle has the rest."))
    rows += [(Text(sentence, "small"),) for sentence in latest.secrets]
    copy = [menu("Copy", copying_offers(game), "link")] if latest.sentences else []
    waiting = Text("The dice land here, with what came of them.", "muted")
    empty = Across((Icon("dice-multiple-outline", "medium"), waiting))
    return card("Just now", rows or [(empty,)], *copy)


def play_page(
    game: BaseGame,
    title: str,
    subtitle: str,
    tabs: Iterable[Tab],
    corner: Iterable[Cell],
    waiting: Sequence[Cell],
    scene: Scene | None = None,
) -> Page:
    whose = [Text(unsettled, "strong")] if (unsettled := game.company.play.unsettled()) else []
    around = surroundings_cards(of_adventurers(game), scene) if scene else []
    asks = [card("To decide", _rows_to_decide((*whose, *waiting)))] if waiting else []
    return Page(title, Text(subtitle, "muted"), tuple(tabs), tuple(corner), (*asks, latest_card(game), *around))


def only_tab(*bands: Band) -> tuple[Tab, ...]:
    return (Tab("", bands),)


def opening_tile(kind: type[Scene], about: str, form: Form) -> Tile:
    return replace(way(asking(f"{form.title}…", form), SCENE_ICONS[kind.kind], about), leads=True)


def figure(scene: Scene, key: str, label: str, correction: Action) -> Input:
    return Input(Field(key, label, "number", getattr(scene, key)), correction, "big")


def named(game: BaseGame, hero: Hero, state: str) -> Cell:
    """The first cell of a hero's row in a scene."""
    name = name_text(hero.name, "strong", Go(hero.id))
    return with_emblem(game.tables, hero, captioned(name, state) if state else name)


def progress(label: str, value: int, most: int) -> Row:
    return (Stack((Text(f"{label}: {value} of {most}", "small"), Meter(label, min(value, most), most))),)


def tally(figures: Mapping[str, Cell]) -> Row:
    return (Across(tuple(cell for label, shown in figures.items() for cell in (Text(label), shown, Text("   ")))),)


def page_name(kind: type[Scene]) -> str:
    return capitalised(kind.noun)


def scene_page(
    game: BaseGame, kind: type[Scene], subtitle: str, bands: Iterable[Band], waiting: Sequence[Cell]
) -> Page:
    return play_page(game, page_name(kind), subtitle, only_tab(*bands), (), waiting, kind.of(game))


def scene_entry(game: BaseGame, build: Callable[[Any], Page], *kinds: type[Scene]) -> PageEntry:
    """The sidebar's entry for a page of these kinds of scene. The first gives it its name."""
    state = "under way" if any(kind.of(game) for kind in kinds) else ""
    return PageEntry(kinds[0].kind, page_name(kinds[0]), SCENE_ICONS[kinds[0].kind], build, state)
