"""The page for rolls outside any scene, and for Rings."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.records import Ring
from tor_desktop.rules.play.ring_spending import DelayRing, RemoveGleam
from tor_desktop.rules.record import Named
from tor_desktop.rules.terms import labels_of
from tor_desktop.sheet.building import asking, card, hero_field, menu
from tor_desktop.sheet.cells import Across, Button, Column, Page, Row, Tab, Text
from tor_desktop.sheet.commands import Do, Go
from tor_desktop.sheet.forms import Form, form
from tor_desktop.views.play.rings import fate_offer, rings_band
from tor_desktop.views.play.rolls import play_page

KEY = "dice"
TITLE = "Dice"
ICON = "dice-d12"
# The form for a hero's roll of an ability.
RollForm = Callable[[Any, Any, str], Form]


def _against(game: SharedGame, ring: Ring) -> list[Button]:
    dim = form(f"Hope against “{ring.name}”", RemoveGleam(ring=ring.name, hero=""), hero_field(game, "hero", "Hero"))
    return [
        asking("Spend Hope to remove a Gleam…", dim),
        Button("Spend Fellowship to skip the next", Do((DelayRing(ring=ring.name),))),
    ]


def dice_page(
    game: SharedGame, weapons: Mapping[str, Named], roll_form: RollForm, waiting: list[Button], more: Iterable[Tab] = ()
) -> Page:
    tables = game.tables
    rows: list[Row] = []
    kinds = {"Skill": tables.skills, "Weapon": weapons, "Valour or Wisdom": tables.stature}
    for hero in game.heroes:
        ways = (
            menu(
                kind,
                (
                    asking(f"{each.name} {rank_of(tables, hero, key)}", roll_form(game, hero, key))
                    for key, each in table.items()
                ),
                "small",
                name=f"{kind} of {hero.name}",
            )
            for kind, table in kinds.items()
        )
        conditions = ", ".join(labels_of(game.hooks.conditions(game, hero)))
        rows.append((Text(hero.name, "strong", command=Go(hero.id)), Text(conditions, "warning"), Across(tuple(ways))))
    columns = (Column(weight=1), Column(weight=1), Column(align="right"))
    heroes = card("Roll for a hero", rows, columns=columns, ruled=True, empty="Nobody is adventuring.")
    tabs = (Tab("Rolls", ((heroes,), rings_band(game, partial(_against, game)))), *more)
    return play_page(game, TITLE, "A skill can also be rolled by a click on the sheet.", tabs, [fate_offer()], waiting)
