"""The second edition's side of a phase worksheet."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tor_desktop.editions.second import entries, gear, mounts, standing, traits
from tor_desktop.editions.second.actions.advancement import RaiseProficiency, RaiseSkill, RaiseValour, RaiseWisdom
from tor_desktop.editions.second.actions.mounts import AcquireMount
from tor_desktop.editions.second.actions.spending import RaiseHeir, RaiseStandardOfLiving, RaiseStanding, next_living
from tor_desktop.editions.second.actions.undertakings import Undertake
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, HeldVirtue, Hero, SecondGame
from tor_desktop.editions.second.views.item_forms import virtue_fields
from tor_desktop.editions.second.views.spending import can_still_spend, folk_to_list, mounts_for_sale
from tor_desktop.editions.second.views.undertaking import questions_for
from tor_desktop.rules.lands.folk import folk_name, lives_at
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.composed import Choice, Composed, Heading, Line
from tor_desktop.sheet.forms import Field, options_of
from tor_desktop.views.adventurers.open_choices import open_choices
from tor_desktop.views.adventurers.worksheet import blanks_for, rank_tiers, stature_tiers, worksheet_paper


def _rewards(game: SecondGame, hero: Hero) -> Iterator[Choice]:
    tables = game.tables
    for key, reward in tables.rewards.items():
        bearers = (item for item in hero.gear if not (item.famous or gear.misfit(tables, item, key, item.rewards)))
        for place, item in enumerate(() if reward.makes else bearers):
            order = RaiseValour(hero=hero.id, reward=key, item=item.name)
            yield Choice(f"{reward.name} on {item.name}", order, remark="" if place else reward.note)
    for item in (item for item in hero.gear if item.dormant):
        yield Choice(f"Wake the next quality of {item.name}", RaiseValour(hero=hero.id, item=item.name))


def _virtues(game: SecondGame, hero: Hero) -> Iterator[Choice]:
    tables = game.tables
    is_wise = hero.wisdom + 1 >= tables.cultural_virtues_from_wisdom
    cultural = set(traits.culture_of(tables, hero).virtues if is_wise else ()) - {held.id for held in hero.virtues}
    favoured = traits.favoured_of(tables, hero)
    for key, virtue in tables.virtues.items():
        order = RaiseWisdom(hero=hero.id, virtue=key)
        taken = HeldVirtue(id=key)
        fit = [each for each in tables.skills if not entries.unfit_choice(tables, hero, taken, each, favoured)]
        if (virtue.ordinary or key in cultural) and len(fit) >= virtue.skill_choices:
            blanks = blanks_for(order, virtue_fields(tables, virtue, fit))
            yield Choice(virtue.name, order, remark=virtue.note, blanks=blanks)


def _mounts(game: SecondGame, hero: Hero, treasure: int) -> Iterator[tuple[int, Choice]]:
    """Each that is for sale, with its price. An exchange is offered only where the hero cannot pay outright."""
    for key in mounts_for_sale(game, hero) if game.uses(MOUNTS) else ():
        name = game.tables.mounts.types[key].name
        outright = mounts.price_of(game, hero, key)
        yield outright, Choice(name, AcquireMount(hero=hero.id, type=key))
        for mount in mounts.at_hand(game, hero) if outright > treasure else ():
            order = AcquireMount(hero=hero.id, type=key, exchange=mount.name)
            yield mounts.price_of(game, hero, key, mount), Choice(f"{name}, for {mount.name}", order)


def _spends(game: SecondGame, hero: Hero) -> Iterator[tuple[int, Choice]]:
    """A better Standard of Living, and Standing, each with its price."""
    if not game.uses(TREASURE_SPENDING):
        return
    tables = game.tables
    if (key := next_living(tables, hero)) and (price := tables.living[key].price):
        blanks = (Field("item", "Useful item"), Field("skill", "Its skill", "choice", None, options_of(tables.skills)))
        choice = Choice(f"Becoming {tables.living[key].name}", RaiseStandardOfLiving(hero=hero.id), blanks=blanks)
        yield price, choice
    for folk in folk_to_list(game, hero):
        if standing.next_level(tables, hero, folk) and lives_at(game, folk, place_of(game, hero)) is not False:
            choice = Choice(f"Standing with {folk_name(tables, folk)}", RaiseStanding(hero=hero.id, folk=folk))
            yield standing.step_price(tables, hero, folk), choice


def _affordable(priced: Iterable[tuple[int, Choice]], treasure: int) -> list[Choice]:
    return [replace(choice, price=str(price)) for price, choice in priced if price <= treasure]


def _heir(game: SecondGame, hero: Hero, treasure: int) -> Iterator[Choice]:
    if most := min(game.tables.heirs.most_each_year, treasure, funds.available(game, hero, "adventure_points")):
        amount = Field("amount", "How much", "number", required=True)
        blanks = (amount, *([] if hero.heir else [Field("name", "Name")]))
        remark = "at Yule, with as many adventure points"
        yield Choice("An heir", RaiseHeir(hero=hero.id, amount=1), f"1 to {most}", remark, blanks)


def _under(heading: Heading, choices: list[Choice]) -> list[Line]:
    return [heading, *choices] if choices else []


def _for_treasure(game: SecondGame, hero: Hero) -> tuple[list[Line], list[Line]]:
    """Two columns of what Treasure can buy. The second has the mounts."""
    if not can_still_spend(game, hero):
        return [], []
    treasure = funds.available(game, hero, "treasure")
    spends = open_choices(game, hero, (*_affordable(_spends(game, hero), treasure), *_heir(game, hero, treasure)))
    for_sale = open_choices(game, hero, _affordable(_mounts(game, hero, treasure), treasure))
    is_one_only = game.uses(TREASURE_SPENDING)
    title = Heading("One thing for Treasure" if is_one_only else "For Treasure")
    if not spends:
        return [], _under(title, for_sale)
    sequel = Heading("…or a mount" if is_one_only else "Mounts")
    return _under(title, spends), _under(sequel, for_sale)


def _undertakings(game: SecondGame, hero: Hero) -> Iterator[Choice]:
    phase = parts.phase_of(game, hero)
    for key, each in game.tables.undertakings.items():
        order = Undertake(name=key, hero=hero.id)
        asked = questions_for(game, each, hero)
        is_in_season = not (each.yule_only and phase and not phase.years_end)
        can_pay = each.adventure_points <= funds.available(game, hero, "adventure_points")
        if each.effect != "heir" and is_in_season and can_pay:
            price = dotted(
                "Yule" if each.yule_only and not phase else "",
                f"{each.adventure_points} points" if each.adventure_points else "",
            )
            yield Choice(each.name, order, price, blanks=blanks_for(order, (one for one in asked if one.key != "note")))


def worksheet(game: SecondGame, hero: Hero) -> Composed:
    tables = game.tables
    ranks = (
        *rank_tiers(game, hero, "Skills", tables.skills, lambda key: RaiseSkill(hero=hero.id, skill=key)),
        *rank_tiers(game, hero, "Combat", tables.proficiencies, lambda key: RaiseProficiency(hero=hero.id, skill=key)),
        *stature_tiers(game, hero, _rewards(game, hero), _virtues(game, hero)),
    )
    return worksheet_paper(game, hero, ranks, _undertakings(game, hero), *_for_treasure(game, hero))
