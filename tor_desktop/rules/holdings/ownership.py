"""Gaining, correcting and handing over holdings."""

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.corrections import correct
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings import status
from tor_desktop.rules.names import require_unused
from tor_desktop.rules.phases.parts import open_phase, phases_begun, phases_ended
from tor_desktop.rules.record import Count, Label, Name, Record, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import MOST_HOLDINGS, Hero, Holding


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


def copy_in_holding(game: SharedGame, hero: Hero, entry: HoldingEntry, key: str | None = None) -> Holding:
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
        gained_after=phases_ended(game),
        troubles=(phases_begun(game),) if entry.troubled else (),
    )
    return game.put(holding)


class AddHolding(Action, tag="add-holding"):
    """A hero gains a holding, or keeps one for the company. One `copied` from an old sheet needs no minimum score."""

    hero: Name
    name: Name
    rating: Count
    homeland: bool = True
    yields_wealth: bool = True
    company: bool = False
    copied: bool = False
    note: Remark = ""
    speciality: Label = ""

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
            homeland=self.homeland,
            yields_wealth=self.yields_wealth,
            company=self.company,
            note=self.note,
            speciality=self.speciality,
        )
        holding = copy_in_holding(game, hero, entry)
        if not self.copied:
            _require_score(game, holding)
        who = f"The company, with {hero.name} as keeper," if self.company else hero.name
        game.say(f"{who} gained a holding: {self.name}, rating {self.rating}.", hero)


class EditHolding(HoldingAction, tag="edit-holding"):
    """Correct a holding."""

    name: Name | None = None
    rating: Count | None = None
    homeland: bool | None = None
    yields_wealth: bool | None = None
    troubled: bool | None = None
    note: Remark | None = None
    speciality: Label | None = None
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
        fields, changes = correct(holding, self, ("name", "rating", "homeland", "yields_wealth", "note", "speciality"))
        if self.troubled not in (None, bool(holding.troubles)):
            fields["troubles"] = (phases_begun(game),) if self.troubled else ()
            changes.append("now troubled" if self.troubled else "no longer troubled")
        if changes:
            game.change(holding, **fields)
            game.say(f"{holding.name}: {'; '.join(changes)}.", hero)


class PassHolding(HoldingAction, tag="pass-holding"):
    """Hand a holding to another hero, or to the company with that hero as its keeper."""

    to: Name
    company: bool = False
    homeland: bool | None = None

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        heir = game.hero(self.to)
        if (heir.id, self.company) == (holding.hero, holding.company):
            raise Refusal(f"{heir.name} already has {holding.name}.")
        _require_unused_name(game, holding.name, heir, but=holding)
        game.require(heir.status == "active", Kind.NOT_ALLOWED, f"{heir.name} is {heir.status}.")
        owed = not open_phase(game) and status.is_roll_due(game, holding)
        game.require(
            not owed, Kind.PENDING, f"{holding.name} must have its roll for the last phase before it changes hands."
        )
        homeland = holding.homeland if self.homeland is None else self.homeland
        _require_score(game, game.change(holding, hero=heir.id, company=self.company, homeland=homeland))
        owner = f"the company, kept by {heir.name}" if self.company else heir.name
        game.say(f"{holding.name} passed to {owner}.", heir, status.keeper(game, holding))


class GiveUpHolding(HoldingAction, tag="give-up-holding"):
    """A holding is sold, lost or left behind in the story. Its history is kept."""

    usual_authority = Authority.GRANT
    destroys = True

    def apply(self, game: SharedGame) -> None:
        holding = game.change(self.target(game), destroyed=True, troubles=())
        hero = status.keeper(game, holding)
        game.say(f"{hero.name} gave up {holding.name}.", hero)
