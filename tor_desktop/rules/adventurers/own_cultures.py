"""Cultures that a group types in from its own books. They are kept in the campaign's own layer of rule data."""

import re
from typing import Any

from msgspec import to_builtins

from tor_desktop.rules.company.losses import keep_losses
from tor_desktop.rules.game import BaseGame, SharedGame
from tor_desktop.rules.names import fold, matches
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted

TYPED_IN = "own-"


def own_cultures(game: SharedGame) -> list[str]:
    return [key for key in game.company.house_rules.get("cultures", {}) if key.startswith(TYPED_IN)]


def read_scores(typed: tuple[str, ...]) -> tuple[tuple[int, ...], ...]:
    """Sets of three attributes, each typed as "5/7/2"."""
    for each in typed:
        if not re.fullmatch(r"(1?[0-9] ?/ ?){2}1?[0-9]", each):
            raise Refusal(f"An attribute set is three numbers, such as 5/7/2, not {quoted(each)}.")
    return tuple(tuple(map(int, each.split("/"))) for each in typed)


def put_cultures(game: BaseGame, rows: dict[str, Any]) -> None:
    own = game.company.house_rules
    game.change_company(house_rules=own | {"cultures": own.get("cultures", {}) | rows})


def store_culture(game: SharedGame, culture: Named) -> str:
    """One of the same name is written anew. Returns the start of a sentence that says which happened."""
    same = matches(culture.name, game.tables.cultures)
    if same and same[0] not in own_cultures(game):
        raise Refusal(f"There is already a culture called {game.tables.cultures[same[0]].name}.")
    key = next(iter(same), TYPED_IN + fold(culture.name))
    before = game.fork()
    put_cultures(game, {key: to_builtins(culture)})
    keep_losses(before, game)
    return f"{'New figures for' if same else 'The campaign has a culture of its own:'} {culture.name}"
