"""The actions that gain, correct and hand over a holding."""

from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.corrections import correct
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.entries import (
    HoldingEntry,
    Shares,
    copy_in_holding,
    kind_typed,
    read_shares,
    require_rating,
    require_unused_name,
)
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.shares import (
    heroes_of,
    is_an_outsider,
    owner_name,
    shares_in_words,
    with_shares,
)
from tor_desktop.rules.lands.folk import is_at_home
from tor_desktop.rules.lands.gazetteer import spelt_as_known
from tor_desktop.rules.lands.records import lore_topics
from tor_desktop.rules.phases.parts import open_phase, phases_begun
from tor_desktop.rules.record import Count, Label, Name, Portrait, Prose, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.words import listed, stopped


class HoldingAction(Action):
    """`hero` is needed only where two holdings share a name."""

    holding: Name
    hero: Name | None = None

    module = status.MODULE

    def target(self, game: SharedGame) -> Holding:
        return status.find_holding(game, self.holding, self.hero)


def _require_score(game: SharedGame, holding: Holding) -> None:
    shortage = status.score_shortage(game, holding)
    game.require(not shortage, Kind.NOT_ALLOWED, shortage)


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
            require_unused_name(game, self.name, hero, but=holding)
        if self.rating is not None and self.rating != holding.rating:
            require_rating(game, self.rating, game.tables.holdings.best_rating)
        edit = replace(
            self,
            kind=self.kind and kind_typed(game, self.kind),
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
        require_unused_name(game, old.name, keeper, but=old)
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
        part = f"{giver.name}'s part"
        status.add_milestone(game, holding, "hands", f"{part if holding.shares else 'It'} passed to {owner}")
        what = f"{part} in {holding.name}" if holding.shares else holding.name
        game.say(f"{what} passed to {owner}.", heir, giver)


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
        new = with_shares(replace(old, hero=keeper.id), read_shares(game, self.shares, outsiders))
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
