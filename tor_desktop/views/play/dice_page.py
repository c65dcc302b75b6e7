"""The page for rolls outside any scene, and for Rings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.dice import EYE, GANDALF, SUCCESS_SIDES, whole_percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.records import Ring
from tor_desktop.rules.play.ring_spending import DelayRing, RemoveGleam
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import labels_of
from tor_desktop.sheet.building import asking, card, hero_field, name_text, note, saying
from tor_desktop.sheet.cells import Across, Button, Die, Pips, Stack, Text, Tile, Tray, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Ask, Do, ShowTab
from tor_desktop.sheet.forms import Form, form
from tor_desktop.sheet.pages import Band, Card, Page, Row, Tab
from tor_desktop.views.adventurers.comparing import chance_tables
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.invitations import tiles_card
from tor_desktop.views.play.rings import fate_card, rings_band
from tor_desktop.views.play.rolls import play_page

KEY = "dice"
TITLE = "Dice"
ICON = "dice-d12"
_PICK_WIDTH = 112
_LEGEND_WIDTH = 230
_LONGEST_NAME = 16
# The tiles of a larger company have only a shield and a name, to leave the skills in sight.
_MOST_FULL_TILES = 6


@dataclass(frozen=True)
class DiceViews:
    """An edition's side of the page."""

    attributes: Mapping[Any, Named]
    weapons: Callable[[Any], Iterable[str]]
    roll_form: Callable[[Any, Any, str], Form]
    plain_roll: Callable[[Any, str], Action]
    # For a hero, an ability and its rank, with the hero's conditions counted.
    chance: Callable[[Any, str, int], Fraction]


def _against(game: SharedGame, ring: Ring) -> list[Button]:
    dim = form(f"Hope against “{ring.name}”", RemoveGleam(ring=ring.name, hero=""), hero_field(game, "hero", "Hero"))
    return [
        asking("Spend Hope to remove a Gleam…", dim),
        Button("Spend Fellowship to skip the next", Do((DelayRing(ring=ring.name),))),
    ]


def _ability_row(game: SharedGame, views: DiceViews, hero: Adventurer, key: str, *, is_favoured: bool) -> Row:
    name = ability_name(game.tables, key)
    rank = rank_of(game.tables, hero, key)
    roll = Button(
        whole_percent(views.chance(hero, key, rank)),
        Do((views.plain_roll(hero, key),)),
        style="small",
        tip=saying("The chance as things stand. Click to roll at once."),
        name=f"Roll {name} at once",
    )
    label = Text(
        name,
        "strong" if is_favoured else "body",
        saying("Click to spend Hope, add dice, or type in your own."),
        Ask(views.roll_form(game, hero, key)),
        "star" if is_favoured else "",
        name=f"Roll {name}",
    )
    return label, Pips(rank), roll


def _abilities(game: SharedGame, views: DiceViews, hero: Adventurer) -> Band:
    tables = game.tables
    favoured = game.hooks.favoured(game, hero)

    def listing(title: str, keys: Iterable[str], empty: str = "") -> Card:
        rows = (_ability_row(game, views, hero, key, is_favoured=key in favoured) for key in keys)
        return card(title, rows, empty=empty)

    skills = (
        listing(each.name, (key for key, skill in tables.skills.items() if skill.attribute == attribute))
        for attribute, each in views.attributes.items()
    )
    weapons = listing("Weapons", views.weapons(hero), f"{hero.name} has no weapon skill yet.")
    return *skills, weapons, listing("Valour and Wisdom", tables.stature), fate_card()


def _legend() -> Card:
    meanings = (
        (Tray(feat=(Die(GANDALF),)), "Gandalf succeeds, whatever the total."),
        (Tray(feat=(Die(EYE),)), "The Eye adds nothing, and bodes ill."),
        (Tray(pips=(Die(SUCCESS_SIDES),)), "Each of these makes a success greater."),
        (Tray(pips=(Die(1, kept=False),)), "A faint die does not count, such as a low one when Weary."),
    )
    cells = tuple(Across((dice, Text(meaning, "muted"))) for dice, meaning in meanings)
    return card("Reading the dice", [(Wrap(cells, _LEGEND_WIDTH, is_a_table=True),)], ruled=True)


def _hero_tile(game: SharedGame, hero: Adventurer) -> Tile:
    words = [name_text(hero.name, "strong", longest=_LONGEST_NAME)]
    if len(game.heroes) <= _MOST_FULL_TILES:
        conditions = ", ".join(labels_of(game.hooks.conditions(game, hero)))
        words.append(Text(conditions, "warning") if conditions else Text(f"Hope {hero.hope}", "muted"))
    face = with_emblem(game.tables, hero, Stack(tuple(words)))
    return Tile(f"Roll for {hero.name}", (face,), ShowTab(hero.id))


def _everyones_chances(game: SharedGame, views: DiceViews) -> list[Band]:
    """For choosing who should try."""
    if len(game.heroes) < 2:
        return []
    chances = {
        key: {hero.id: views.chance(hero, key, rank_of(game.tables, hero, key)) for hero in game.heroes}
        for key in game.tables.skills
    }
    return chance_tables(game, "Who has the best chance", chances)


def dice_page(
    game: SharedGame, views: DiceViews, waiting: list[Button], closeup: Closeup, more: Sequence[Tab] = ()
) -> Page:
    """Each hero is a tab, and so are the `more`. Tiles lead from one to another."""
    tiles = [_hero_tile(game, hero) for hero in game.heroes]
    tiles += (Tile(tab.title, (Text(tab.title, "strong"), Text(tab.remark, "muted")), ShowTab(tab.key)) for tab in more)

    def with_picker(tab: Tab) -> Tab:
        picker = tiles_card((replace(each, chosen=each.command == ShowTab(tab.key)) for each in tiles), _PICK_WIDTH)
        return replace(tab, bands=((picker,), *tab.bands)) if tiles and tab.bands else tab

    rings = rings_band(game, partial(_against, game))
    below = (rings, (_legend(),), *_everyones_chances(game, views))
    # A tab past the last is shown as the last.
    shown = None if closeup.in_view is None else min(closeup.in_view, len(game.heroes) + len(more) - 1)
    tabs = [
        Tab(hero.name, (_abilities(game, views, hero), *below) if shown in (None, place) else (), hero.id)
        for place, hero in enumerate(game.heroes)
    ]
    if not tabs:
        vacant = card("Rolls", [note("Once the company has a hero, their skills and chances are here.")])
        tabs = [Tab("Rolls", ((vacant, fate_card()), *below))]
    advice = "Click a chance to roll at once, or a name to spend Hope or type in your own dice."
    return replace(play_page(game, TITLE, advice, map(with_picker, (*tabs, *more)), (), waiting), lists_tabs=False)
