"""Gaining, correcting and handing over holdings."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.purse import is_company
from tor_desktop.rules.corrections import correct
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.shares import (
    heroes_of,
    is_an_outsider,
    outsider,
    owner_name,
    shares_in_words,
    with_owners_renamed,
    with_shares,
)
from tor_desktop.rules.lands.folk import is_at_home
from tor_desktop.rules.lands.gazetteer import spelt_as_known
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.names import fold, matches, require_unused
from tor_desktop.rules.phases.parts import open_phase, phases_begun, phases_ended
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Portrait, Prose, Record, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, MOST_HOLDINGS, Hero
from tor_desktop.rules.words import listed, stopped

Shares = Annotated[dict[Name, Annotated[int, Meta(ge=0, le=1_000)]], SHORT_LIST]


class HoldingAction(Action):
    """`hero` is needed only where two holdings share a name."""

    holding: Name
    hero: Name | None = None

    module = status.MODULE

    def target(self, game: SharedGame) -> Holding:
        return status.find_holding(game, self.holding, self.hero)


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


def _require_unused_name(game: SharedGame, name: str, hero: Hero, but: Holding | None = None) -> None:
    others = [each for each in game.state.holdings.values() if each.hero == hero.id and not each.destroyed]
    require_unused(name, (each for each in others if each is not but), f"holding of {hero.name}'s")


def _require_score(game: SharedGame, holding: Holding) -> None:
    shortage = status.score_shortage(game, holding)
    game.require(not shortage, Kind.NOT_ALLOWED, shortage)


def _kind_typed(game: SharedGame, typed: str) -> str:
    return next(iter(matches(typed, game.tables.holdings.kinds)), typed) if typed else ""


def _read_shares(game: SharedGame, typed: Mapping[str, int], outsiders: Collection[str] = ()) -> dict[str, int]:
    """Only the `outsiders`, by name, need not be heroes here."""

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
    """A newcomer gets those that have stood in their name."""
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
    _require_unused_name(game, entry.name, hero)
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
        kind=_kind_typed(game, entry.kind),
        place=spelt_as_known(entry.place, game.state.places),
        steward=spelt_as_known(entry.steward, game.state.people),
        gained_after=phases_ended(game),
        troubles=(phases_begun(game),) if entry.troubled else (),
    )
    if entry.shares:
        holding = with_shares(holding, _read_shares(game, entry.shares, outsiders))
        if holding.hero != hero.id:
            raise Refusal(f"{hero.name} is to keep {entry.name}, so they or the company must have a share.")
    return game.put(holding)


class AddHolding(Action, tag="add-holding"):
    """A hero gains a holding, or keeps one for the company. One `copied` from an old sheet needs no minimum score.

    `shares` gives each owner, a hero or "company", a number. The `story` tells how it was gained.
    Unless `homeland` is given, it lies there if the hero is at home at its `place`.
    """

    hero: Name
    name: Name
    rating: Count
    homeland: bool | None = None
    yields_wealth: bool = True
    company: bool = False
    copied: bool = False
    note: Remark = ""
    speciality: Label = ""
    kind: Label = ""
    place: Label = ""
    steward: Label = ""
    shares: Shares = {}
    story: Remark = ""
    module = status.MODULE
    precedes_rolls = True
    usual_authority = Authority.GRANT

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if not self.copied:
            require_rating(game, self.rating, game.tables.holdings.best_new_rating)
        entry = HoldingEntry(
            name=self.name,
            rating=self.rating,
            homeland=is_at_home(game, hero, self.place) if self.homeland is None else self.homeland,
            yields_wealth=self.yields_wealth,
            company=self.company,
            note=self.note,
            speciality=self.speciality,
            kind=self.kind,
            place=self.place,
            steward=self.steward,
            shares=self.shares if any(self.shares.values()) else {},
        )
        holding = copy_in_holding(game, hero, entry)
        if not self.copied:
            _require_score(game, holding)
        status.add_milestone(game, holding, "gained", f"Gained at rating {self.rating}", self.story)
        who = f"The company, with {hero.name} as keeper," if holding.company else hero.name
        shares = f" Shares: {shares_in_words(game, holding)}." if holding.shares else ""
        story = self.story and f" {stopped(self.story)}"
        game.say(
            f"{who} gained a holding: {self.name}, rating {self.rating}.{shares}{story}", *heroes_of(game, holding)
        )


_CORRECTED = (
    "name",
    "rating",
    "homeland",
    "yields_wealth",
    "note",
    "speciality",
    "kind",
    "place",
    "steward",
    "portrait",
)


class EditHolding(HoldingAction, tag="edit-holding"):
    """Correct a holding."""

    name: Name | None = None
    rating: Count | None = None
    homeland: bool | None = None
    yields_wealth: bool | None = None
    troubled: bool | None = None
    note: Remark | None = None
    speciality: Label | None = None
    kind: Label | None = None
    place: Label | None = None
    steward: Label | None = None
    portrait: Portrait | None = None
    loremaster_notes: Prose | None = None
    usual_authority = Authority.GRANT
    is_correction = True
    edits_the_sheet = True

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        hero = status.keeper(game, holding)
        if self.name:
            _require_unused_name(game, self.name, hero, but=holding)
        if self.rating is not None and self.rating != holding.rating:
            require_rating(game, self.rating, game.tables.holdings.best_rating)
        edit = replace(
            self,
            kind=self.kind and _kind_typed(game, self.kind),
            place=self.place and spelt_as_known(self.place, game.state.places),
            steward=self.steward and spelt_as_known(self.steward, game.state.people),
        )
        fields, changes = correct(holding, edit, _CORRECTED)
        if self.loremaster_notes not in (None, holding.loremaster_notes):
            game.change(holding, loremaster_notes=self.loremaster_notes)
            game.say(f"{holding.name}: the Loremaster's notes changed.", secret=True)
        if self.troubled not in (None, bool(holding.troubles)):
            fields["troubles"] = (phases_begun(game),) if self.troubled else ()
            changes.append("now troubled" if self.troubled else "no longer troubled")
        if changes:
            game.change(holding, **fields)
            named = (getattr(each, key) for key in ("place", "steward") if key in fields for each in (holding, edit))
            game.say(f"{holding.name}: {'; '.join(changes)}.", *heroes_of(game, holding), topics=lore_topics(*named))


def _change_hands(game: SharedGame, old: Holding, new: Holding, *, checks_score: bool) -> None:
    keeper = status.keeper(game, new)
    if new.hero != old.hero:
        _require_unused_name(game, old.name, keeper, but=old)
    if checks_score:
        game.require(keeper.status == "active", Kind.NOT_ALLOWED, f"{keeper.name} is {keeper.status}.")
    owed = not open_phase(game) and status.is_roll_due(game, old)
    game.require(not owed, Kind.PENDING, f"{old.name} must have its roll for the last phase before it changes hands.")
    game.put(new)
    if checks_score:
        _require_score(game, new)


class PassHolding(HoldingAction, tag="pass-holding"):
    """Hand a holding to another hero, or to the company with that hero as its keeper.

    Of a shared one only the shares of the `hero` pass on, or with none named its keeper's.
    """

    to: Name
    company: bool = False
    homeland: bool | None = None

    def _shares_after(self, holding: Holding, giver: str, taker: str) -> dict[str, int]:
        if not holding.shares:
            return {taker: 1}
        shares = dict(holding.shares)
        given = shares.pop(giver, 0)
        return shares | {taker: shares.get(taker, 0) + given}

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        giver = game.hero(self.hero or holding.hero)
        heir = game.hero(self.to)
        if holding.kept_by:
            game.impossible(Kind.NOT_ALLOWED, f"{holding.kept_by} keeps {holding.name}, so ask the Loremaster.")
        if (heir.id, self.company) == (giver.id, holding.company):
            raise Refusal(f"{heir.name} already has {holding.name}.")
        game.require(heir.status == "active", Kind.NOT_ALLOWED, f"{heir.name} is {heir.status}.")
        was_keeper = giver.id == holding.hero
        homeland = holding.homeland if self.homeland is None else self.homeland
        kept = replace(holding, hero=heir.id, homeland=homeland) if was_keeper else holding
        shares = self._shares_after(holding, giver.id, COMPANY if self.company else heir.id)
        _change_hands(game, holding, with_shares(kept, shares), checks_score=was_keeper)
        company = f"the company, kept by {heir.name}" if was_keeper else "the company"
        owner = company if self.company else heir.name
        whose = f"{giver.name}'s part" if holding.shares else ""
        status.add_milestone(game, holding, "hands", f"{whose or 'It'} passed to {owner}")
        game.say(f"{whose and f'{whose} in '}{holding.name} passed to {owner}.", heir, giver)


class SetShares(HoldingAction, tag="set-shares"):
    """Give each owner of a holding, a hero or "company", so many `shares`. Whoever is left out has none.

    One hero is its `keeper`, whose score counts.
    """

    shares: Shares = {}
    keeper: Name | None = None
    usual_authority = Authority.CAMPAIGN

    def apply(self, game: SharedGame) -> None:
        old = self.target(game)
        keeper = game.hero(self.keeper or old.hero)
        outsiders = [owner_name(game, owner) for owner in old.shares if is_an_outsider(owner)]
        new = with_shares(replace(old, hero=keeper.id), _read_shares(game, self.shares, outsiders))
        if self.keeper and new.hero != keeper.id:
            raise Refusal(f"{keeper.name} is to keep {old.name}, so they or the company must have a share.")
        if new == old:
            return
        _change_hands(game, old, new, checks_score=new.hero != old.hero)
        told = f"{shares_in_words(game, new)}; {status.keeper(game, new).name} keeps it"
        status.add_milestone(game, new, "hands", f"New shares: {told}")
        about = {hero.id: hero for each in (old, new) for hero in heroes_of(game, each)}
        game.say(f"Shares in {old.name}: {told}.", *about.values())


class GiveUpHolding(HoldingAction, tag="give-up-holding"):
    """A holding is sold, lost or left behind in the story. Its history is kept."""

    usual_authority = Authority.GRANT
    destroys = True

    def apply(self, game: SharedGame) -> None:
        holding = game.change(self.target(game), destroyed=True, troubles=())
        owners = heroes_of(game, holding)
        status.add_milestone(game, holding, "hands", "Given up")
        game.say(f"{listed(each.name for each in owners)} gave up {holding.name}.", *owners)
