"""Endurance and Hope, as far as the editions agree."""

from collections.abc import Collection

from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.company.members import SetStatus
from tor_desktop.rules.corrections import changed
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.records import Toll
from tor_desktop.rules.record import Name, Names, Positive, Signed
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer, Grade
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.terms import Condition, labels_of
from tor_desktop.rules.words import listed, spoken


def news_of(game: SharedGame, before: Adventurer, told: Collection[Condition] = ()) -> str:
    """The conditions that the hero has just come under or out of, as the end of a sentence that has `told` of some."""
    game.hooks.settle_hero(game, game.hero(before.id), before)
    old = game.hooks.conditions(game, before)
    new = game.hooks.conditions(game, game.hero(before.id))
    gained = [each for each in new if each not in old and each not in told]
    lost = [each for each in old if each not in new]
    return (f" Now {listed(labels_of(gained))}." if gained else "") + (
        f" No longer {listed(labels_of(lost), 'or')}." if lost else ""
    )


class RegainHope(HeroAction, tag="regain-hope"):
    """Regain Hope, up to the maximum."""

    amount: Positive = 1

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        game.hooks.regain_hope(game, hero, self.amount)
        if (hope := game.hero(hero.id).hope) == hero.hope:
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s Hope is full.")
        told = f"{hero.name} regained {hope - hero.hope} Hope, and has {hope}.{news_of(game, hero)}"
        game.say(told, hero, gist=f"Regained {hope - hero.hope} Hope")


class LoseEndurance(HeroAction, tag="lose-endurance"):
    """Lose Endurance. With `knockback` the loss is halved, rounded up. A `power` may lessen it."""

    amount: Positive = 1
    knockback: bool = False
    power: Name | None = None

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if not hero.endurance:
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no Endurance left to lose.")
        amount = -(-self.amount // 2) if self.knockback else self.amount
        if not (lost := min(hero.endurance, game.hooks.soften_loss(game, hero, amount, self.power))):
            game.say(f"{hero.name} lost no Endurance.", hero)
            return
        left = game.change(hero, endurance=hero.endurance - lost).endurance
        knocked = ", knocked back" if self.knockback else ""
        told = f"{hero.name} lost {lost} Endurance{knocked}, and has {left}.{news_of(game, hero)}"
        game.say(told, hero, gist=f"Lost {lost} Endurance")
        if not left:
            game.hooks.after_fainting(game, hero)


class RegainEndurance(HeroAction, tag="regain-endurance"):
    """Regain Endurance, up to the maximum."""

    amount: Positive = 1

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        gained = min(self.amount, game.hooks.figures(game, hero)["max_endurance"].total - hero.endurance)
        if not gained:
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s Endurance is full.")
        now = game.change(hero, endurance=hero.endurance + gained).endurance
        told = f"{hero.name} regained {gained} Endurance, and has {now}.{news_of(game, hero)}"
        game.say(told, hero, gist=f"Regained {gained} Endurance")


def flaws_to_come(tables: SharedTables, hero: Adventurer) -> tuple[str, ...]:
    """Of the hero's path, in order. A flaw from outside it takes the place of the last."""
    path = calling_of(tables, hero).flaws
    held = {fold(flaw) for flaw in hero.flaws}
    return tuple(flaw for flaw in path if fold(flaw) not in held)[: max(0, len(path) - len(held))]


def take_toll(game: SharedGame, hero: Adventurer, toll: Toll, fatigue_field: str) -> None:
    """All but its Shadow."""
    after = game.change(
        hero,
        endurance=max(0, hero.endurance - toll.endurance),
        hope=max(0, hero.hope - toll.hope),
        **{fatigue_field: getattr(hero, fatigue_field) + toll.fatigue},
    )
    if told := differences(hero, after, "endurance", "hope", fatigue_field):
        game.say(f"{hero.name}: {listed(told)}.{news_of(game, hero)}", hero)


def differences(before: Adventurer, after: Adventurer, *fields: str) -> list[str]:
    pairs = ((field, getattr(before, field), getattr(after, field)) for field in fields)
    return [changed(spoken(field), old, new) for field, old, new in pairs if old != new]


def spend_hope(game: SharedGame, hero: Adventurer, price: int, why: str = "") -> None:
    game.require(price <= hero.hope, Kind.CANNOT_AFFORD, f"That costs {price} Hope{why}; {hero.name} has {hero.hope}.")
    left = game.change(hero, hope=max(0, hero.hope - price)).hope
    told = f"{hero.name} spent {hero.hope - left} Hope{why}, and has {left}.{news_of(game, hero)}"
    game.say(told, hero, gist=f"Spent {hero.hope - left} Hope")


def go_mad(game: SharedGame, hero: Adventurer, outcome: str, **changes: object) -> None:
    """A bout brings the next flaw with these changes. After the last flaw it takes the hero out of play."""
    calling = calling_of(game.tables, hero)
    flaw = flaws_to_come(game.tables, hero)[:1]
    if calling.flaws and not flaw:
        SetStatus(hero=hero.id, status="retired", reason=f"lost to the Shadow ({calling.shadow_path})").apply(game)
        return
    game.change(hero, flaws=hero.flaws + flaw, **changes)
    gained = f", and the flaw {flaw[0]} is gained" if flaw else ""
    game.say(f"{hero.name} had a bout of madness: {outcome}{gained}.{news_of(game, hero)}", hero)


class Tiring(Action):
    """An edition's `gain-fatigue` names the field."""

    amount: Signed = 1
    hero: Name | None = None
    heroes: Names | None = None
    usual_authority = Authority.SHEET

    def tire(self, game: SharedGame, field: str) -> None:
        for hero in game.chosen_heroes(self.hero, self.heroes):
            tired = game.change(hero, **{field: max(0, getattr(hero, field) + self.amount)})
            for difference in differences(hero, tired, field):
                game.say(f"{hero.name}: {difference}.{news_of(game, hero)}", hero)


class SetPoison(HeroAction, tag="set-poison"):
    """Say that a hero is Poisoned, to some `grade`. With none, the poison is gone."""

    grade: Grade | None = None

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if self.grade != hero.poison:
            game.change(hero, poison=self.grade)
            game.say(f"{hero.name} is {f'Poisoned ({self.grade})' if self.grade else 'rid of the poison'}.", hero)
