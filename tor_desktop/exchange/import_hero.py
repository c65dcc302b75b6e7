"""A hero arriving from a file."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import asdict, replace

from tor_desktop.campaign.house_rules.actions import ChangeRules
from tor_desktop.campaign.house_rules.consequences import numbers_of, shifts
from tor_desktop.campaign.house_rules.travel import keep_what_is_held
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.corrections import require_within, usual_limits
from tor_desktop.rules.adventurers.own_cultures import put_cultures
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.company.members import SetStatus, next_hero_number, require_hero_name
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.holdings.ownership import HoldingEntry, copy_in_holding, require_rating
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.phases.parts import join_open_phase
from tor_desktop.rules.record import Record
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Hero, Holding
from tor_desktop.rules.tables import BaseTables
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.edition import Edition

_LONGEST_SHOWN = 120
UPDATE, KEEP_BOTH = "update", "keep-both"
# The fields, of a hero or of anything of theirs, that refer to rule data.
_ID_FIELDS = {
    "id",
    "type",
    "rewards",
    "skill",
    "ability",
    "favoured",
    "culture",
    "calling",
    "standard_of_living",
    "background",
    "blessing",
}


def _row_ids(part: object) -> Iterator[str]:
    for key, inner in (asdict(part) if isinstance(part, Record) else part if isinstance(part, dict) else {}).items():
        yield from (str(key),) if isinstance(part, dict) else ()
        yield from _row_ids(inner)


def with_known_spelling(tables: BaseTables, hero: Any) -> Any:
    """Ids as a person may have retyped them. One that the rule data lacks is kept as it is."""
    exact = set(_row_ids(tables))
    known = {fold(key): key for key in sorted(exact)}

    def respelt(value: Any, *, is_id: bool = False) -> Any:
        if isinstance(value, Record):
            return replace(
                value, **{name: respelt(each, is_id=name in _ID_FIELDS) for name, each in asdict(value).items()}
            )
        if isinstance(value, tuple):
            return tuple(respelt(each, is_id=is_id) for each in value)
        if isinstance(value, dict):
            return {respelt(key, is_id=True): each for key, each in value.items()}
        return known.get(fold(value), value) if is_id and isinstance(value, str) and value not in exact else value

    return replace(respelt(hero), id=hero.id)


def already_here(game: AnyGame, arrival: Hero) -> Hero | None:
    """The same hero by id, or else one of the same name."""
    namesakes = (hero for hero in game.state.heroes.values() if fold(hero.name) == fold(arrival.name))
    return game.state.heroes.get(arrival.id) or next(namesakes, None)


class ImportHero(Action):
    """It is no order: it comes only from a hero file."""

    arrival: Any
    holdings: tuple[Holding, ...] = ()
    cultures: dict[str, Any] = {}
    # Other rule data of the sender's own that the hero needs.
    rows: dict[str, Any] = {}
    # The hero's derived numbers under the sender's rules, by name.
    figures: dict[str, int] = {}
    if_here: Literal["update", "keep-both"] | None = None

    notable = True
    replaces_heroes = True

    def apply(self, game: AnyGame) -> None:
        old = already_here(game, self.arrival)
        if old and self.if_here is None:
            raise Refusal(f"{old.name} is already in the campaign; update them, or keep both.", Kind.ALREADY_DONE)
        if self.rows:
            ChangeRules(changes=self.rows).apply(game)
        self._bring_culture(game)
        hero = game.hooks.alone(self.arrival)
        if old and self.if_here == UPDATE:
            require_hero_name(game, hero.name, but=old)
            staying = {field: getattr(old, field) for field in ("id", "number", "status", "loremaster_notes")}
            hero = game.put(replace(game.hooks.tied_like(hero, old), **staying))
            if self.arrival.status != old.status:
                SetStatus(hero=old.id, status=self.arrival.status).apply(game)
                hero = game.hero(old.id)
            news = "was updated from a file"
        else:
            name = numbered(hero.name, game.state.heroes.values())
            require_hero_name(game, name)
            hero = game.put(
                replace(
                    hero,
                    id=game.new_id() if old else hero.id,
                    name=name,
                    number=next_hero_number(game),
                    loremaster_notes="",
                )
            )
            news = "joined the company from a file"
        keep_what_is_held(game, game.company)
        differing = self._under_these_rules(game, hero)
        hero = game.hero(hero.id)
        game.say(f"{hero.name} {news}.{differing and f' Under the rules here: {differing}.'}", hero)
        if isinstance(hero, Adventurer):
            require_within(hero, ("endurance", "hope", "carried_treasure"), usual_limits(game, hero))
            self._bring_holdings(game, hero)
        # A sheet that comes in during a phase has had that phase's recovery, or has missed it; its figures stand.
        join_open_phase(game, hero, with_effects=False)

    def _under_these_rules(self, game: AnyGame, hero: Hero) -> str:
        """Says which figures differ. What the hero had lost stays what they have lost."""
        told, figures = shifts(self.figures, numbers_of(game, hero)), game.hooks.figures(game, hero)
        for field in POINTS:
            most = figures.get(f"max_{field}")
            if most and (gain := most.total - self.figures.get(most.name, most.total)):
                was = getattr(hero, field)
                game.change(hero, **{field: max(0, was + gain)})
                told += shifts({spoken(field): was}, {spoken(field): max(0, was + gain)})
        return "; ".join(told)

    def _bring_culture(self, game: AnyGame) -> None:
        """The campaign's own rule data is never overwritten."""
        for key, row in self.cultures.items():
            if key not in game.tables.cultures:
                put_cultures(game, {key: row})
                game.say(f"The campaign has a culture of its own: {game.tables.cultures[key].name}.")

    def _bring_holdings(self, game: AnyGame, hero: Hero) -> None:
        """One that the hero already has keeps this campaign's record of its rolls. None is ever taken away."""
        for holding in self.holdings:
            theirs = (each for each in game.state.holdings.values() if each.hero == hero.id and not each.destroyed)
            same = next(
                (each for each in theirs if each.id == holding.id or fold(each.name) == fold(holding.name)), None
            )
            elsewhere = game.state.holdings.get(holding.id)
            if not same and elsewhere and self.if_here == UPDATE:
                game.say(f"{holding.name} has since been lost or passed on, and stays so.", hero)
                continue
            written = {
                field: getattr(holding, field)
                for field in ("name", "rating", "homeland", "yields_wealth", "note", "speciality")
            }
            if same:
                if holding.rating != same.rating:
                    require_rating(game, holding.rating, game.tables.holdings.best_rating)
                game.change(same, **written)
                continue
            made = copy_in_holding(
                game,
                hero,
                HoldingEntry(**written, troubled=bool(holding.troubles)),
                key=None if elsewhere else holding.id,
            )
            game.change(made, history=tuple(replace(year, phase=-1) for year in holding.history if year.faces))


def _flattened(label: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(f"{label}: {spoken(key)}" if label else spoken(key), inner)
    elif isinstance(value, list | tuple) and any(isinstance(each, dict) for each in value):
        for each in value:
            yield from _flattened(f"{label}: {each.get('name') or each.get('label')}", each)
    elif isinstance(value, list | tuple):
        yield label, ", ".join(map(str, value))
    elif isinstance(value, bool | None):
        yield label, "yes" if value else ""
    else:
        yield label, str(value)


def _brief(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}… ({len(text)} characters)"


def differences_from_here(game: AnyGame, edition: Edition, action: ImportHero) -> list[tuple[str, str, str]]:
    """For a hero who is already here: each thing that an update would change, with both values."""
    if (old := already_here(game, action.arrival)) is None:
        return []
    updated = game.fork()
    updated.run(replace(action, if_here=UPDATE))
    here, there = (dict(_flattened("", edition.describe_hero(each, each.hero(old.id)))) for each in (game, updated))
    here["Portrait"], there["Portrait"] = "", "" if old.portrait == action.arrival.portrait else "another"
    return [
        (label, _brief(here.get(label, "")), _brief(there.get(label, "")))
        for label in here | there
        if here.get(label, "") != there.get(label, "")
    ]
