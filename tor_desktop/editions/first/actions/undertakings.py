"""Undertakings, and the upkeep of Standing."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.first import traits
from tor_desktop.editions.first.actions.outcomes import EFFECTS, UndertakingOrder
from tor_desktop.editions.first.prices import WITHHELD
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Reward, Tables, Undertaking, Virtue
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.holdings.tending import TENDING
from tor_desktop.rules.ledger import gained_and_spent
from tor_desktop.rules.names import find_key, fold, row
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import Label
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Deed
from tor_desktop.rules.words import because, sums_of


def lacking_for(tables: Tables, hero: Hero, undertaking: Undertaking) -> str:
    """The name of the virtue, lesson or reward that it needs, if the hero is without."""
    if undertaking.needs_virtue not in ("", *(held.id for held in hero.virtues)):
        return row(tables.virtues, undertaking.needs_virtue, Virtue).name
    learnt = (lesson for held in hero.virtues for lesson in (held.choice, *held.lessons))
    if undertaking.needs_lesson not in ("", *learnt):
        return undertaking.needs_lesson
    if undertaking.needs_reward not in ("", *(key for item in hero.gear for key in item.rewards)):
        return row(tables.rewards, undertaking.needs_reward, Reward).name
    return ""


def _require_turn(game: FirstGame, hero: Hero, undertaking: Undertaking) -> None:
    tables = game.tables
    name = undertaking.name
    phase = parts.require_taking_part(game, hero, f"take {name}", years_end=undertaking.years_end_only)
    at_home = not phase or phase.parts[hero.id].at_home
    earlier = parts.deeds_of(game, hero, parts.UNDERTAKING)
    kinds = [undertaking.effect, *(row(tables.undertakings, deed.key, Undertaking).effect for deed in earlier)]
    leaves_time = at_home and traits.granted(tables, hero, lambda e: e.free_healing_at_home)
    if not (leaves_time and len(earlier) == 1 and kinds.count("corruption") == 1):
        parts.require_first(game, hero, parts.UNDERTAKING, "undertaking")
    game.require(at_home or not undertaking.at_home, Kind.NOT_ALLOWED, f"{hero.name} must be at home for {name}.")
    if lack := lacking_for(tables, hero, undertaking):
        game.require(False, Kind.NOT_ALLOWED, f"{name} needs {lack}.")
    open_to = not undertaking.cultures or hero.culture in undertaking.cultures
    game.require(
        open_to, Kind.NOT_ALLOWED, f"{name} is not for the {traits.culture_of(tables, hero).name}, {hero.name}'s folk."
    )


class Undertake(UndertakingOrder, tag="undertake"):
    """Take a hero's undertaking, or with no hero everyone's. The other fields are for those that need them."""

    usual_authority = Authority.CHOICE
    loremasters_fields = ("results", "outcome", "title", "holding")

    def apply(self, game: FirstGame) -> None:
        if fold(self.name) == fold(TENDING):
            raise Refusal(f"{TENDING} is its own action: tend-holding.")
        key = find_key(self.name, game.tables.undertakings, "undertaking")
        undertaking = game.tables.undertakings[key]
        together = undertaking.effect == "sanctuary" or (self.hero is None and undertaking.effect == "patron")
        if self.hero is None and not together:
            raise Refusal(f"{undertaking.name} needs the hero who takes it.")
        for hero in game.chosen_heroes(None if together else self.hero, None):
            _require_turn(game, hero, undertaking)
            before = parts.balances(game, hero)
            funds.pay(
                game, hero, undertaking.name, **{str(currency): price for currency, price in undertaking.prices.items()}
            )
            outcome = EFFECTS[undertaking.effect](game, self, undertaking, game.hero(hero.id))
            moved = {currency: now - before[currency] for currency, now in parts.balances(game, hero).items()}
            gained, spent = gained_and_spent(moved)
            sums = (f"paid {sums_of(spent)}" if spent else "", f"gained {sums_of(gained)}" if gained else "")
            detail = "; ".join(filter(None, (outcome, self.note, *sums)))
            deed = Deed(
                step=parts.UNDERTAKING, key=key, text=undertaking.name, detail=detail, gained=gained, spent=spent
            )
            bound = undertaking.at_home or undertaking.effect in ("corruption", "sanctuary")
            parts.record(game, hero, replace(deed, bound_to_place=bound))
            undertaken = f"{hero.name} undertook {undertaking.name}"
            game.say(undertaken + because(detail), hero, tale=undertaken + because(self.note))


def _key_of(game: FirstGame, effect: str) -> str:
    keys = (key for key, undertaking in game.tables.undertakings.items() if undertaking.effect == effect)
    return next(keys, None) or game.impossible(Kind.NOT_ALLOWED, "This campaign's rules have no such undertaking.")


class RaiseStanding(HeroAction, tag="raise-standing"):
    """The undertaking: buy one rank of Standing."""

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        Undertake(hero=self.hero, name=_key_of(game, "standing")).apply(game)


class RaiseStandardOfLiving(HeroAction, tag="raise-standard-of-living"):
    """The undertaking: live at a higher `standard`, the next unless one is named, for some `months`."""

    standard: Label = ""
    months: Annotated[int, Meta(ge=1, le=120)] = 12

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        Undertake(hero=self.hero, name=_key_of(game, "living"), standard=self.standard, months=self.months).apply(game)


class WithholdUpkeep(HeroAction, tag="withhold-upkeep"):
    """Lose a rank of Standing as the year ends, rather than pay for it. `withheld = false` takes that back."""

    withheld: bool = True

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        parts.require_phase(game, hero, "withhold the upkeep of Standing", years_end=True)
        deeds = tuple(deed for deed in parts.need_phase_of(game, hero).parts[hero.id].deeds if deed.key != WITHHELD)
        chosen = (Deed(step=parts.ENDING, key=WITHHELD, text="Will not pay for Standing"),) if self.withheld else ()
        parts.change_part(game, hero, deeds=deeds + chosen)
        game.say(f"{hero.name} will {'not ' if self.withheld else ''}pay for the upkeep of their Standing.", hero)
