"""Whose shield is which, and choosing another."""

from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.status import find_holding, kind_of
from tor_desktop.rules.record import Label, Name
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Adventurer, Hero
from tor_desktop.rules.tables import BaseTables, SharedTables


def arms_of_culture(tables: SharedTables, key: str) -> Arms:
    culture = tables.cultures.get(key)
    return tables.heraldry.completed(culture.arms if culture else Arms(), Arms(), key)


def arms_of_hero(tables: BaseTables, hero: Hero) -> Arms:
    """Until they choose their own, a hero bears their culture's."""
    usual = Arms()
    if isinstance(hero, Adventurer) and isinstance(tables, SharedTables):
        usual = arms_of_culture(tables, hero.culture)
    return tables.heraldry.completed(hero.arms, usual, hero.id)


def arms_of_holding(tables: SharedTables, holding: Holding) -> Arms:
    usual = tables.holdings.arms
    usual = replace(usual, charge=kind_of(tables.holdings, holding).charge or usual.charge)
    return tables.heraldry.completed(holding.arms, usual, holding.id)


class SetShield(Action, tag="set-shield"):
    """Give a `hero`, or a `holding`, a shield of some `colour` with a `charge` on it. What is left out stays."""

    hero: Name | None = None
    holding: Name | None = None
    colour: Label = ""
    charge: Label = ""

    usual_authority = Authority.CHOICE

    def apply(self, game: BaseGame) -> None:
        heraldry = game.tables.heraldry
        wanted = heraldry.read(Arms(colour=self.colour, charge=self.charge))
        bearer: Hero | Holding
        if self.holding:
            if not isinstance(game.tables, SharedTables):
                raise Refusal("This rule set has no holdings.")
            shared = of_adventurers(game)
            bearer = holding = find_holding(shared, self.holding, self.hero)
            old = arms_of_holding(shared.tables, holding)
            hero = game.hero(holding.hero)
        elif self.hero:
            bearer = hero = game.hero(self.hero)
            old = arms_of_hero(game.tables, hero)
        else:
            raise Refusal("Name the hero or the holding whose shield it is.")
        new = heraldry.completed(wanted, old, "")
        if new != old:
            game.change(bearer, arms=new)
            game.say(f"{bearer.name} has a new shield: {heraldry.blazon(new).lower()}.", hero)
