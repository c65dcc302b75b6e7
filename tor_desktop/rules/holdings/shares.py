"""Who owns a holding, and how its Treasure is shared out."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding, Portion, Upkeep
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.state import COMPANY, Adventurer, Deed
from tor_desktop.rules.words import listed, signed

_OUTSIDER = "named "


def outsider(name: str) -> str:
    """The key of an owner who is not in this file."""
    return _OUTSIDER + name


def is_an_outsider(owner: str) -> bool:
    return owner.startswith(_OUTSIDER)


def owners_of(holding: Holding) -> dict[str, int]:
    """Their shares, by hero or "company"."""
    return holding.shares or {COMPANY if holding.company else holding.hero: 1}


def owner_name(game: SharedGame, owner: str) -> str:
    if owner == COMPANY:
        return "the company"
    return game.state.heroes[owner].name if owner in game.state.heroes else owner.removeprefix(_OUTSIDER)


def heroes_of(game: SharedGame, holding: Holding) -> list[Adventurer]:
    """Its keeper, and then the others who have shares."""
    return [
        game.state.heroes[key] for key in dict.fromkeys((holding.hero, *holding.shares)) if key in game.state.heroes
    ]


def shares_in_words(game: SharedGame, holding: Holding) -> str:
    return listed(f"{owner_name(game, owner)} {count}" for owner, count in owners_of(holding).items())


def with_shares(holding: Holding, shares: Mapping[str, int]) -> Holding:
    """The holding with those owners. Unless its keeper or the company is one, the hero with most shares keeps it."""
    held = {owner: count for owner, count in shares.items() if count}
    heroes = (owner for owner in held if owner != COMPANY and not is_an_outsider(owner))
    may_stay = holding.hero in held or COMPANY in held
    keeper = holding.hero if may_stay else max(heroes, key=held.__getitem__, default=holding.hero)
    return replace(holding, hero=keeper, company=list(held) == [COMPANY], shares=held if len(held) > 1 else {})


def arrears(years: Iterable[Upkeep]) -> defaultdict[str, Fraction]:
    """By how much each owner has had less than their exact share."""
    behind: defaultdict[str, Fraction] = defaultdict(Fraction)
    for portions in (year.portions for year in years):
        whole = sum(each.due for each in portions.values())
        all_shares = sum(each.shares for each in portions.values())
        for owner, portion in portions.items():
            behind[owner] += Fraction(whole * portion.shares, all_shares) - portion.due
    return behind


def split(amount: int, shares: Mapping[str, int], behind: Mapping[str, Fraction]) -> dict[str, int]:
    """Each gets the whole coins of their share. The odd ones go to those who would be furthest behind."""
    exact = {owner: Fraction(amount * count, sum(shares.values())) for owner, count in shares.items()}
    whole = {owner: floor(share) for owner, share in exact.items()}
    by_need = sorted(shares, key=lambda owner: whole[owner] - exact[owner] - behind.get(owner, 0))
    lucky = by_need[: amount - sum(whole.values())]
    return {owner: coins + 1 if owner in lucky else coins for owner, coins in whole.items()}


def next_odd_coin(holding: Holding) -> str:
    """The owner who would get it, if it earned a single one."""
    coins = split(1, owners_of(holding), arrears(holding.history))
    return max(coins, key=coins.__getitem__)


def move_treasure(game: SharedGame, owner: str, amount: int) -> int:
    """Pays into or out of the owner's Treasure, which never goes below 0. Returns what moved."""
    if owner == COMPANY:
        moved = max(amount, -game.company.treasure)
        game.change_company(treasure=game.company.treasure + moved)
        return moved
    if (hero := game.state.heroes.get(owner)) is None:
        return amount
    moved = max(amount, -funds.available(game, hero, "treasure"))
    funds.earn(game, hero, "treasure", moved)
    return moved


def share_out(game: SharedGame, holding: Holding, upkeep: Upkeep, amount: int) -> tuple[Upkeep, dict[str, int]]:
    """Pays earnings or a shortfall of the year that is not among the holding's `history`.

    Returns that year with its portions, and what moved for each owner.
    """
    due = split(amount, owners_of(holding), arrears((*holding.history, upkeep)))
    moved = {owner: move_treasure(game, owner, coins) for owner, coins in due.items()}
    portions = dict(upkeep.portions)
    for owner, count in holding.shares.items():
        old = portions.get(owner, Portion(shares=count))
        portions[owner] = replace(old, due=old.due + due[owner], moved=old.moved + moved[owner])
    return replace(upkeep, portions=portions), moved


def record_for_owners(
    game: SharedGame, holding: Holding, detail: str, moved: Mapping[str, int], key: str = "", way: str = ""
) -> None:
    """In each one's part of the phase."""
    for hero in heroes_of(game, holding):
        own = moved.get(hero.id, 0)
        whose = ", the company's" if holding.company and any(moved.values()) else ""
        if holding.shares and any(moved.values()):
            whose = f", {hero.name}'s share {signed(own)}"
        gained, spent = {"treasure": max(0, own)}, {"treasure": max(0, -own)}
        deed = Deed(step=parts.HOLDINGS, key=key or holding.id, text=holding.name, detail=detail + whose, way=way)
        parts.record(game, hero, replace(deed, gained=gained, spent=spent))


def with_owners_renamed(holding: Holding, renamed: Callable[[str], str]) -> Holding:
    def portions(year: Upkeep) -> dict[str, Portion]:
        return {renamed(owner): portion for owner, portion in year.portions.items()}

    return replace(
        holding,
        shares={renamed(owner): count for owner, count in holding.shares.items()},
        history=tuple(replace(year, portions=portions(year)) for year in holding.history),
    )


def as_one_owner_has_it(game: SharedGame, holding: Holding, own: Collection[str]) -> Holding:
    """For the share of a campaign that has only the `own` heroes: the others stand in it by name."""

    def known(owner: str) -> str:
        return owner if owner in (*own, COMPANY) else outsider(owner_name(game, owner))

    keeper = next(key for key in (holding.hero, *holding.shares) if key in own)
    kept_by = holding.kept_by if keeper == holding.hero else owner_name(game, holding.hero)
    return replace(with_owners_renamed(holding, known), hero=keeper, kept_by=kept_by)
