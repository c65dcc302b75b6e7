"""Endurance and Hope, as far as the editions agree."""

from typing import Annotated, Any

from msgspec import Meta

from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.company.members import SetStatus
from tor_desktop.rules.corrections import changed
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.records import Toll
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import Name, Names, Positive, Signed
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.rings.actions import trigger_rings
from tor_desktop.rules.state import Adventurer, Deed, Grade
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import counted, listed, spoken

# The kind of the sentence which says that a hero has all their Endurance back, and no wound.
RESTED = "rested"
# No power that is counted by days outlasts so many nights.
_LONGEST_IN_DAYS = 2


def news_of(game: SharedGame, before: Adventurer) -> str:
    """The conditions that the hero has just come under or out of, as the end of a sentence."""
    game.hooks.settle_hero(game, game.hero(before.id), before)
    old = game.hooks.conditions(game, before)
    new = game.hooks.conditions(game, game.hero(before.id))
    gained = [each for each in new if each not in old]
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
        game.say(f"{hero.name} regained {hope - hero.hope} Hope, and has {hope}.{news_of(game, hero)}", hero)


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
        game.say(f"{hero.name} lost {lost} Endurance{knocked}, and has {left}.{news_of(game, hero)}", hero)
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
        game.say(f"{hero.name} regained {gained} Endurance, and has {now}.{news_of(game, hero)}", hero)


def flaws_to_come(tables: SharedTables, hero: Adventurer) -> tuple[str, ...]:
    """Of the hero's path, in order. A flaw from outside it takes the place of the last."""
    path = calling_of(tables, hero).flaws
    held = {fold(flaw) for flaw in hero.flaws}
    return tuple(flaw for flaw in path if fold(flaw) not in held)[: max(0, len(path) - len(held))]


class Resting(Action):
    """An edition's `rest` adds its kinds. It is for a `hero`, several `heroes` or everyone."""

    hero: Name | None = None
    heroes: Names | None = None
    nights: Annotated[int, Meta(ge=1, le=366)] = 1
    usual_authority = Authority.SHEET

    def resters(self, game: SharedGame, rest: str, *, by_night: bool) -> list[Any]:
        heroes = game.chosen_heroes(self.hero, self.heroes)
        for hero in heroes:
            game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
            if by_night and (phase := parts.open_phase(game)) and parts.phase_of(game, hero):
                parts.change_part(game, hero, nights=phase.parts[hero.id].nights + self.nights)
        if by_night:
            for _ in range(min(self.nights, _LONGEST_IN_DAYS)):
                end_period(game, "day", heroes)
            heroes = [game.hero(hero.id) for hero in heroes]
        if len(heroes) > 1:
            game.say(f"{listed(hero.name for hero in heroes)} had {rest}.")
        return heroes

    def let_nights_pass(self, game: SharedGame, heroes: list[Any]) -> None:
        """Time passes for a Ring when the whole company rests."""
        if len(heroes) >= len(game.heroes):
            for _ in range(self.nights):
                trigger_rings(game, "night")


def tell_of_the_phases_rest(game: SharedGame, before: Adventurer, nights: int, gains: str) -> None:
    rest = f"{counted(nights, 'night')} of rest"
    parts.record(game, before, Deed(step=parts.RECOVERY, key=RESTED, text=rest, detail=gains))
    game.say(f"{before.name} had {rest}: {gains}.{news_of(game, before)}", before)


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
    game.say(f"{hero.name} spent {hero.hope - left} Hope{why}, and has {left}.{news_of(game, hero)}", hero)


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
