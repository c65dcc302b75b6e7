"""A holding as it is written on a sheet or typed in a form: checking it, taking it in, and writing it out."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta, to_builtins

from tor_desktop.rules.company.purse import is_company
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.shares import (
    is_an_outsider,
    outsider,
    owner_name,
    with_owners_renamed,
    with_shares,
)
from tor_desktop.rules.lands.gazetteer import spelt_as_known
from tor_desktop.rules.names import fold, matches, require_unused
from tor_desktop.rules.phases.parts import phases_begun, phases_ended
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Record, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, MOST_HOLDINGS, Hero

Shares = Annotated[dict[Name, Annotated[int, Meta(ge=0, le=1_000)]], SHORT_LIST]


class HoldingEntry(Record):
    """A holding as it is written on a hero's sheet."""

    name: Name
    rating: Count
    homeland: bool = True
    yields_wealth: bool = True
    company: bool = False
    troubled: bool = False
    note: Remark = ""
    speciality: Label = ""
    arms: Arms = Arms()
    kind: Label = ""
    place: Label = ""
    steward: Label = ""
    shares: Shares = {}
    # Of a shared one, by name.
    keeper: Label = ""


def require_rating(game: SharedGame, rating: int, best: int) -> None:
    worst = game.tables.holdings.worst_rating
    message = f"A holding's rating is {best} to {worst} here, not {rating}."
    if not 1 <= rating <= game.tables.holdings.score_plus_rating:
        raise Refusal(message)
    game.require(best <= rating <= worst, Kind.NOT_ALLOWED, message)


def require_unused_name(game: SharedGame, name: str, hero: Hero, but: Holding | None = None) -> None:
    others = [each for each in game.state.holdings.values() if each.hero == hero.id and not each.destroyed]
    require_unused(name, (each for each in others if each is not but), f"holding of {hero.name}'s")


def kind_typed(game: SharedGame, typed: str) -> str:
    """The id of a listed kind, or else the group's own word."""
    return next(iter(matches(typed, game.tables.holdings.kinds)), typed) if typed else ""


def read_shares(game: SharedGame, typed: Mapping[str, int], outsiders: Collection[str] = ()) -> dict[str, int]:
    """By owner, from their names. Only the `outsiders` need not be heroes here."""

    def owner(name: str) -> str:
        if is_company(name):
            return COMPANY
        return outsider(name) if name in outsiders and not matches(name, game.state.heroes) else game.hero(name).id

    shares = {owner(name): count for name, count in typed.items()}
    if len(shares) < len(typed):
        raise Refusal("An owner is named twice among the shares.")
    if not any(count for key, count in shares.items() if not is_an_outsider(key)):
        raise Refusal("Someone must have a share.")
    return shares


def take_up_shares(game: SharedGame, hero: Hero) -> None:
    """Gives a newcomer the shares that have stood in their name."""
    awaited = fold(outsider(hero.name))
    for holding in status.standing_holdings(game):
        if awaited in map(fold, holding.shares):
            game.put(with_owners_renamed(holding, lambda owner: hero.id if fold(owner) == awaited else owner))


def _is_the_same(game: SharedGame, holding: Holding, entry: HoldingEntry) -> bool:
    """Whether it is a shared one with that name and those owners."""
    owners = {COMPANY if owner == COMPANY else fold(owner_name(game, owner)) for owner in holding.shares}
    typed = {COMPANY if is_company(name) else fold(name) for name, count in entry.shares.items() if count}
    return bool(owners) and (fold(holding.name), owners) == (fold(entry.name), typed)


def copy_in_from_a_sheet(game: SharedGame, hero: Hero, entry: HoldingEntry) -> None:
    """A shared one stands on each owner's sheet, and comes with the first of them."""
    shared = next((each for each in status.standing_holdings(game) if _is_the_same(game, each, entry)), None)
    if shared is None:
        copy_in_holding(game, hero, entry, outsiders=entry.shares)
    elif fold(entry.keeper) == fold(hero.name) and shared.shares.keys() & {hero.id, COMPANY}:
        game.change(shared, hero=hero.id)


def copy_in_holding(
    game: SharedGame, hero: Hero, entry: HoldingEntry, key: str | None = None, outsiders: Collection[str] = ()
) -> Holding:
    if len(game.state.holdings) >= MOST_HOLDINGS:
        raise Refusal(f"A campaign holds at most {MOST_HOLDINGS} holdings.")
    require_unused_name(game, entry.name, hero)
    require_rating(game, entry.rating, game.tables.holdings.best_rating)
    holding = Holding(
        id=key or game.new_id(),
        number=max((each.number for each in game.state.holdings.values()), default=0) + 1,
        name=entry.name,
        hero=hero.id,
        rating=entry.rating,
        company=entry.company,
        homeland=entry.homeland,
        arms=game.tables.heraldry.read(entry.arms),
        yields_wealth=entry.yields_wealth,
        note=entry.note,
        speciality=entry.speciality,
        kind=kind_typed(game, entry.kind),
        place=spelt_as_known(entry.place, game.state.places),
        steward=spelt_as_known(entry.steward, game.state.people),
        gained_after=phases_ended(game),
        troubles=(phases_begun(game),) if entry.troubled else (),
    )
    if entry.shares:
        holding = with_shares(holding, read_shares(game, entry.shares, outsiders))
        if holding.hero != hero.id:
            raise Refusal(f"{hero.name} is to keep {entry.name}, so they or the company must have a share.")
    return game.put(holding)


def _described(game: SharedGame, holding: Holding) -> dict[str, object]:
    fields = ("name", "rating", "homeland", "yields_wealth", "company", "note", "speciality", "place", "steward")
    shared = {
        "shares": {
            COMPANY if key == COMPANY else owner_name(game, key): count for key, count in holding.shares.items()
        },
        "keeper": holding.kept_by or status.keeper(game, holding).name,
    }
    return {key: getattr(holding, key) for key in fields} | {
        "kind": status.kind_of(game.tables.holdings, holding).name,
        "troubled": bool(holding.troubles),
        "arms": to_builtins(holding.arms),
        **(shared if holding.shares else {}),
    }


def describe_holdings(game: SharedGame, hero: Hero) -> list[dict[str, object]]:
    return [_described(game, each) for each in status.holdings_of(game, hero)]
