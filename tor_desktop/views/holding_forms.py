"""The forms that gain, change and hand on a holding, and that move Treasure."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.rules.company.purse import MoveTreasure, Pay
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.ownership import AddHolding, EditHolding, GiveUpHolding, PassHolding, SetShares
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.shares import is_an_outsider, owner_name, owners_of
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.holdings.works import ImproveHolding, TellStory, ideas_for
from tor_desktop.rules.state import COMPANY, Hero
from tor_desktop.rules.words import capitalised
from tor_desktop.sheet.building import hero_field
from tor_desktop.sheet.forms import Field, Form, Group, Options, form, options_of, plain_options
from tor_desktop.views.lands.links import person_field, place_field

_PURSE = "The company's purse"
_HOMELAND = (("", "At home, unless its place says not"), ("yes", "In their homeland"), ("no", "Abroad"))


def _rating_field(game: SharedGame, rating: int) -> Field:
    rules = game.tables.holdings
    return Field(
        "rating", "Rating", "number", rating, hint=f"{rules.best_new_rating} is rich, {rules.worst_rating} is poor."
    )


def _speciality_field(game: SharedGame, value: str) -> list[Field]:
    options = plain_options(game.tables.holdings.specialities)
    return [Field("speciality", "Speciality that suits it", "suggest", value, options)] if options else []


def pass_form(game: SharedGame, holding: Holding) -> Form:
    return form(
        f"Pass on {holding.name}",
        PassHolding(holding=holding.id, to=""),
        hero_field(game, "to", "To", next((hero.id for hero in game.heroes if hero.id != holding.hero), "")),
        Field("company", "As its keeper for the company", "toggle", holding.company),
        Field("homeland", "It lies in their homeland", "toggle", holding.homeland),
        verb="Pass on",
    )


def _holders(game: SharedGame) -> Options:
    return (COMPANY, _PURSE), *options_of(game.state.heroes)


def treasure_form(game: SharedGame, giver: str = COMPANY) -> Form:
    holders = _holders(game)
    return form(
        "Move Treasure",
        MoveTreasure(giver=giver, to="", amount=0),
        Field("amount", "Treasure", "number"),
        Field("from", "From", "choice", giver, holders),
        Field("to", "To", "choice", next((key for key, _ in holders if key != giver), giver), holders),
        verb="Move",
    )


def pay_form(game: SharedGame, payer: str = COMPANY) -> Form:
    holders = _holders(game)
    estate = options_of({each.id: each for each in status.standing_holdings(game)}, "None")
    return form(
        "Pay Treasure",
        Pay(amount=0),
        Field("amount", "Treasure", "number"),
        Field("reason", "For"),
        Field("hero", "Paid by", "choice", payer, holders),
        *([Field("holding", "Spent on a holding", "choice", "", estate)] if estate[1:] else []),
        verb="Pay",
    )


def _particulars(game: SharedGame, holding: Holding | None) -> tuple[Field, ...]:
    rules = game.tables.holdings
    kinds = plain_options(each.name for each in rules.kinds.values())
    kind = status.kind_of(rules, holding).name if holding else ""
    return (
        Field("kind", "Kind", "suggest", kind, kinds, "Pick one, or type another."),
        place_field(game, "place", "Place", holding.place if holding else ""),
        person_field(game, "steward", "Steward", holding.steward if holding else ""),
        Field("note", "Note", value=holding.note if holding else ""),
        *_speciality_field(game, holding.speciality if holding else ""),
    )


def _share_fields(game: SharedGame, shares: Mapping[str, int]) -> tuple[Field, ...]:
    heroes = (hero for hero in game.state.heroes.values() if hero.status == "active" or hero.id in shares)
    owners = {**{hero.id: hero.name for hero in heroes}, COMPANY: "The company"}
    fields = [Field(f"shares.{key}", name, "number", shares.get(key)) for key, name in owners.items()]
    outsiders = {owner_name(game, key): count for key, count in shares.items() if is_an_outsider(key)}
    return (*fields, *(Field(f"shares.{name}", name, "number", count) for name, count in outsiders.items()))


def gain_form(game: SharedGame, hero: Hero | None = None) -> Form:
    basics = (
        Field("name", "Name"),
        hero_field(game, "hero", "Owner or keeper", hero.id if hero else ""),
        _rating_field(game, game.tables.holdings.worst_rating),
        *_particulars(game, None),
        Field("story", "How it was gained"),
        Field("homeland", "It lies", "choice", "", _HOMELAND),
        Field("yields_wealth", "It can yield Treasure", "toggle", True),
        Field("company", "It belongs to the company", "toggle", False),
        Field("copied", "It is copied from an old sheet, so needs no minimum score", "toggle", False),
    )
    shares = [Group("Shares, if several own it", _share_fields(game, {}))] if len(game.heroes) > 1 else []
    action = AddHolding(hero=hero.id if hero else "", name="", rating=0)
    return Form("Gain a holding", action, (Group("", basics), *shares), "Gain")


def edit_form(game: SharedGame, holding: Holding) -> Form:
    return form(
        holding.name,
        EditHolding(holding=holding.id),
        Field("name", "Name", value=holding.name),
        _rating_field(game, holding.rating),
        *_particulars(game, holding),
        Field("homeland", "It lies in their homeland", "toggle", holding.homeland),
        Field("yields_wealth", "It can yield Treasure", "toggle", holding.yields_wealth),
        Field("troubled", "It is troubled", "toggle", bool(holding.troubles)),
        others=[("Give it up", GiveUpHolding(holding=holding.id))],
    )


def picture_form(holding: Holding) -> Form:
    picture = Field("portrait", "Picture", "picture", holding.portrait)
    return form(f"A picture of {holding.name}", EditHolding(holding=holding.id), picture)


def shares_form(game: SharedGame, holding: Holding) -> Form:
    return form(
        f"Shares in {holding.name}",
        SetShares(holding=holding.id),
        *_share_fields(game, owners_of(holding)),
        hero_field(game, "keeper", "Keeper", none="As now, while they have a share"),
        note="Earnings and shortfalls go by shares. Any owner may tend it, and its keeper's score counts.",
    )


def _payers(game: SharedGame, holding: Holding) -> Options:
    """Its owners come first. A sole owner is not offered a second time."""
    anyone = ((COMPANY, _PURSE), *options_of({hero.id: hero for hero in game.heroes}))
    if holding.shares:
        return ("", "Its owners, by their shares"), *anyone
    (owner,) = owners_of(holding)
    return ("", capitalised(owner_name(game, owner))), *((key, name) for key, name in anyone if key != owner)


def work_form(game: SharedGame, holding: Holding) -> Form:
    mends = [Field("mends", "It mends the disaster", "toggle", True)] if holding.troubles else []
    return form(
        f"Put Treasure into {holding.name}",
        ImproveHolding(holding=holding.id, work=""),
        Field("work", "The work", hint="A new roof, a second boat…"),
        Field("price", "Treasure", "number", required=True),
        Field("payer", "Paid by", "choice", "", _payers(game, holding)),
        replace(_rating_field(game, holding.rating), label="Rating afterwards"),
        *mends,
        verb="Pay",
        note="The rules give no prices for this. The Loremaster names the price, and what it brings.",
    )


def story_form(game: SharedGame, holding: Holding, upkeep: Upkeep) -> Form:
    telling = TellStory(holding=holding.id, year=upkeep.year)
    ideas = ideas_for(game.tables.holdings, holding, upkeep)
    note = f"It rolled {roll_of(upkeep)}: {outcome_of(upkeep)}."
    return form(
        f"{holding.name} in {upkeep.year}",
        telling,
        Field("story", "What happened", "notes", upkeep.story),
        note=f"{note} Write your own story, or take one of those below." if ideas else note,
        others=[(idea, replace(telling, story=idea)) for idea in ideas],
    )
