"""How often a power can still be used."""

from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.scene import innermost_scene
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.tables import Period
from tor_desktop.rules.state import Use


def until(game: SharedGame, period: Period) -> str:
    """A scene's is its kind, so that a fight on the road does not refill what the journey has used."""
    if period != "scene":
        return period
    scene = innermost_scene(game)
    return scene.kind if scene else "day"


def _tally(game: SharedGame, held: HeldPower[Any]) -> tuple[str, Use]:
    """For a power that has an owner and a limit: what it is stored under, and how it stands."""
    assert held.source.owner
    period = held.power.limit.per
    key = f"{held.key} {until(game, period)}" if period == "scene" else held.key
    owner = game.state.heroes.get(held.source.owner.id, held.source.owner)
    return key, owner.uses.get(key, Use(until=until(game, period)))


def uses_in_all(game: SharedGame, held: HeldPower[Any]) -> int:
    limit = held.power.limit
    assert held.source.owner
    times = game.hooks.measure(game, held.source.owner, limit.times, None) if limit.times else 1
    return int(limit.uses * times + _tally(game, held)[1].granted)


def uses_left(game: SharedGame, held: HeldPower[Any]) -> int | None:
    """None if there is no limit."""
    if not (held.power.limit and held.source.owner):
        return None
    return max(0, uses_in_all(game, held) - _tally(game, held)[1].used)


def _store(game: SharedGame, held: HeldPower[Any], key: str, use: Use) -> None:
    assert held.source.owner
    owner = game.hero(held.source.owner.id)
    game.change(owner, uses=owner.uses | {key: use})


def count_use(game: SharedGame, held: HeldPower[Any], times: int = 1) -> None:
    if held.power.limit and held.source.owner:
        key, use = _tally(game, held)
        _store(game, held, key, replace(use, used=use.used + times))


def grant_uses(game: SharedGame, held: HeldPower[Any], count: int) -> None:
    if held.power.limit and held.source.owner:
        key, use = _tally(game, held)
        _store(game, held, key, replace(use, until=until(game, held.power.limit.per), granted=use.granted + count))


def begin_lasting(game: SharedGame, held: HeldPower[Any]) -> None:
    if held.power.lasts and held.source.owner:
        owner = game.hero(held.source.owner.id)
        game.change(owner, lasting=owner.lasting | {held.key: until(game, held.power.lasts)})
