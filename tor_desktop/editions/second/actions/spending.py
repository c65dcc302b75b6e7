"""The one Treasure spend of a phase: Standard of Living, Standing or an heir. Mounts are in `stable`."""

from tor_desktop.editions.second import entries, figures, standing, traits
from tor_desktop.editions.second.actions.belongings import add_useful_item
from tor_desktop.editions.second.state import TREASURE_SPENDING, Heir, Hero, SecondGame, UsefulItem
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.lands.folk import folk_name, lives_at
from tor_desktop.rules.lands.whereabouts import place_of
from tor_desktop.rules.names import LIKELY_MISSPELT, fold, nearest
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import Count, Label, Name, Positive
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Deed
from tor_desktop.rules.words import counted, quoted, sums_of


def require_spend(game: SecondGame, hero: Hero, doing: str, *, yule: bool = False) -> None:
    parts.require_taking_part(game, hero, doing, years_end=yule)
    if game.uses(TREASURE_SPENDING):
        parts.require_first(game, hero, parts.SPEND, "one Treasure spend")


def record_spend(
    game: SecondGame, hero: Hero, text: str, paid: dict[str, int], detail: str = "", *, is_local: bool = False
) -> None:
    """One `is_local` if it could be had only because of where the hero is."""
    detail = f"{detail}, paid {sums_of(paid)}" if detail else f"paid {sums_of(paid)}"
    parts.record(
        game, hero, Deed(step=parts.SPEND, key="spend", text=text, detail=detail, spent=paid, bound_to_place=is_local)
    )


def next_living(tables: Tables, hero: Hero) -> str | None:
    return next(iter(list(tables.living)[traits.living_rank(tables, hero.standard_of_living) + 1 :]), None)


class RaiseStandardOfLiving(HeroAction, tag="raise-standard-of-living"):
    """Buy the next Standard of Living, with its new useful `item` for a `skill`. `price` is for an unpriced step."""

    item: Label = ""
    skill: Label = ""
    price: Count | None = None

    module = TREASURE_SPENDING

    usual_authority = Authority.CHOICE
    loremasters_fields = ("price",)

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        item = entries.read_useful_item(tables, UsefulItem(name=self.item, skill=self.skill), ()) if self.item else None
        require_spend(game, hero, "raise their Standard of Living")
        if (key := next_living(tables, hero)) is None:
            game.impossible(
                Kind.NOT_ALLOWED, f"{hero.name} is {traits.living_of(tables, hero).name}; nothing is higher."
            )
        living = tables.living[key]
        price = living.price if self.price is None else self.price
        unpriced = f"The step to {living.name} has no listed price; the Loremaster must name one for {hero.name}."
        game.require(price is not None, Kind.NOT_ALLOWED, unpriced)
        game.require(
            living.price in (None, price), Kind.NOT_ALLOWED, f"{living.name} costs {living.price}, not {price}."
        )
        paid = funds.pay(game, hero, living.name, treasure=price or 0)
        hero = game.change(hero, standard_of_living=key)
        if item:
            gain = f"a new useful item: {add_useful_item(game, hero, item)}"
        else:
            gain = f"room for {counted(figures.useful_item_slots(tables, hero).total, 'useful item')}"
        record_spend(game, hero, f"Now {living.name}", paid, self.item)
        game.say(f"{hero.name} became {living.name} for {sums_of(paid)}, and has {gain}.", hero)


class RaiseStanding(HeroAction, tag="raise-standing"):
    """Buy one step of Standing with a folk: the hero's own if none is named."""

    folk: Name | None = None
    lives_here: bool = True

    module = TREASURE_SPENDING

    usual_authority = Authority.CHOICE
    loremasters_fields = ("lives_here",)

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        folk = standing.folk_key(game, hero, self.folk)
        name = folk_name(tables, folk)
        old = standing.level_of(tables, hero, folk)
        require_spend(game, hero, "raise their Standing")
        known = [folk_name(tables, each) for each in standing.known_folk(game)]
        if name not in known and (close := nearest(name, known, LIKELY_MISSPELT)):
            game.require(
                False, Kind.NOT_ALLOWED, f"{hero.name} knows no folk called {quoted(name)}. Did you mean {close[0]}?"
            )
        here = place_of(game, hero)
        lives_here = lives_at(game, folk, here)
        absent = (
            f"{hero.name} spends the phase at {here}, and Standing is bought among a folk. {name} do not live there."
        )
        game.require(lives_here is not False, Kind.NOT_ALLOWED, absent)
        if (level := standing.next_level(tables, hero, folk)) is None:
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is already {old.name} among {name}; nothing is higher.")
        new = tables.standing.levels[level]
        paid = funds.pay(game, hero, f"{new.name} with {name}", treasure=standing.step_price(tables, hero, folk))
        bought = hero.standing_bought | {folk: hero.standing_bought.get(folk, 0) + 1}
        game.change(hero, standing=hero.standing | {folk: level}, standing_bought=bought)
        record_spend(game, hero, f"Standing: {name}", paid, f"{old.name} → {new.name}", is_local=bool(lives_here))
        afar = "" if self.lives_here else ", from afar"
        game.say(f"{hero.name} raised their Standing with {name} to {new.name} for {sums_of(paid)}{afar}.", hero)


def heir_outlook(tables: Tables, heir: Heir) -> str:
    if heir.reserve < tables.heirs.ready_at:
        return f"ready at {tables.heirs.ready_at}"
    heirlooms = sum(heir.reserve >= mark for mark in tables.heirs.heirlooms_at)
    return f"ready, with {counted(heirlooms, 'heirloom')}" if heirlooms else "ready"


class RaiseHeir(HeroAction, tag="raise-heir"):
    """The Yule undertaking: pay `amount` in both Treasure and adventure points into the heir's reserve."""

    amount: Positive
    name: Label = ""

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.heirs
        if not (self.name or hero.heir):
            raise Refusal(f"{hero.name}'s heir needs a name.")
        old = hero.heir or Heir(name=self.name)
        require_spend(game, hero, "raise an heir", yule=True)
        parts.require_first(game, hero, parts.UNDERTAKING, "undertaking")
        same = fold(self.name or old.name) == fold(old.name)
        game.require(same, Kind.NOT_ALLOWED, f"{hero.name}'s heir is {old.name}, not {self.name}.")
        too_much = f"{hero.name} can give an heir at most {rules.most_each_year} in a year, not {self.amount}."
        game.require(self.amount <= rules.most_each_year, Kind.NOT_ALLOWED, too_much)
        heir = Heir(name=old.name if same else self.name, reserve=old.reserve + self.amount, became=old.became)
        full = f"{hero.name}'s heir has a reserve of {old.reserve}, and it stops at {rules.largest_reserve}."
        game.require(heir.reserve <= rules.largest_reserve, Kind.NOT_ALLOWED, full)
        paid = funds.pay(game, hero, f"Raising {heir.name}", treasure=self.amount, adventure_points=self.amount)
        game.change(hero, heir=heir)
        reserve = f"reserve {heir.reserve}, {heir_outlook(game.tables, heir)}"
        record_spend(game, hero, f"Heir: {heir.name}", paid)
        parts.record(game, hero, Deed(step=parts.UNDERTAKING, key="heir", text="Raise an Heir", detail=reserve))
        game.say(f"{hero.name} raised their heir {heir.name} for {sums_of(paid)}: {reserve}.", hero)
