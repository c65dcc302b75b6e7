"""Calling on a power outside a roll, and having a roll made again."""

from msgspec.structs import replace

from tor_desktop.editions.second.play.attempts import Attempt, pool_of
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Artefact, Hero, SecondGame
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.names import find
from tor_desktop.rules.play.fight import SharedEffect, affect
from tor_desktop.rules.play.melee import FoeAttacking
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.rolling import Rolling, TypedPips
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.calling import begin_use, require_some_gain, trial_of
from tor_desktop.rules.powers.defying import hold_back, release_what_was_held_back
from tor_desktop.rules.powers.fell import cancel_readied
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.matching import Applied, Matcher
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import Name, Names, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed


def unknown_artefacts(game: SecondGame) -> list[tuple[Hero, Artefact]]:
    return [(hero, item) for hero in game.heroes for item in hero.artefacts if not item.known]


def _identify(game: SecondGame, typed: str | None) -> None:
    unknown = unknown_artefacts(game)
    item = find(typed or unknown[0][1].name, (item for _, item in unknown), "item with unknown blessings")
    owner = next(hero for hero, each in unknown if each is item)
    game.change(owner, artefacts=swapped(owner.artefacts, item, replace(item, known=True)))
    skills = listed(ability_name(game.tables, skill) for skill in item.skills)
    game.say(f"{item.name} blesses {skills or 'what the Loremaster will tell'}.", owner)


def _lure(game: SecondGame, applied: Applied[Power], names: tuple[str, ...]) -> None:
    """With no foes named, as many as it can, in order."""
    most = applied.scaled(applied.power.gives.lures_might)
    foes = [Fight.foe_named(game, name) for name in names]
    for foe in () if names else Fight.need(game).enemies:
        if sum(each.kind.might for each in (*foes, foe)) <= most:
            foes.append(foe)
    might = sum(foe.kind.might for foe in foes)
    game.require(0 < might <= most, Kind.NOT_ALLOWED, f"{applied.name} lures foes of Might {most} in all.")
    for foe in foes:
        affect(game, foe.name, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
        affect(game, foe.name, SharedEffect.WEARY, rounds=applied.power.gives.lured_for)
    game.say(f"Lured, and so surprised and Weary: {listed(foe.name for foe in foes)}.")


class UsePower(Attempt, tag="use-power"):
    """Call on a `power` of a virtue, item or patron outside a roll. It may need a `skill`, `foes` or an `artefact`.

    One that undoes a fell `ability` takes its foe's latest, unless another is named.
    """

    power: Name
    skill: Name | None = None
    companion: Name | None = None
    foes: Names = ()
    artefact: Name | None = None
    ability: Name | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        held: HeldPower[Power] = using.find_power(game, hero, self.power, "use")
        gifts = held.power.gives
        if gifts.rolls_again or gifts.making:
            raise Refusal(f"{held.name} has its own action: {'craft-item' if gifts.making else 'roll-again'}.")
        if gifts.identifies and not unknown_artefacts(game):
            game.impossible(Kind.NOT_ALLOWED, "No item's blessings are unknown.")
        defied = hold_back(game, held.name, self.foes, self.ability) if gifts.undoes_ability else None
        hero = game.hero(hero.id)
        situation = begin_use(game, hero, held, self.companion, (defied.foe,) if defied else self.foes)
        if not (gifts.identifies or gifts.lures_might or gifts.undoes_ability):
            require_some_gain(game, hero, held, situation)
        using.pay(game, hero, held)
        if held.power.trial:
            skill, target = trial_of(game, held, self.skill, situation.foe)
            pool = pool_of(game, game.hero(hero.id), skill)
            pool = replace(pool, target=target or pool.target)
            result = self.resolve(game, pool, skill, situation, in_combat=bool(Fight.of(game)))
            if not (result and result.throw.success):
                if result and defied:
                    release_what_was_held_back(game)
                return
            situation = situation.after(result.throw)
        applied = Matcher(game, hero, situation).applied(held)
        using.bestow(game, hero, applied, situation)
        if defied:
            cancel_readied(game, Fight.need(game).foes[defied.foe], defied.key)
        if gifts.identifies:
            _identify(game, self.artefact)
        if gifts.lures_might and Fight.of(game):
            _lure(game, applied, self.foes)


def _can_be_rolled_again(action: Action, held: HeldPower[Power]) -> bool:
    is_a_foes = isinstance(action, FoeAttacking) and held.power.gives.rolls_again == "heroes-and-foes"
    return isinstance(action, Attempt) or is_a_foes


class RollAgain(TableAction, tag="roll-again"):
    """A `hero` uses a `power` to have the roll that was just made, with all that came of it, made anew."""

    hero: Name
    power: Name
    roll: TypedRoll | None = None
    pips: TypedPips | None = None

    usual_authority = Authority.SHEET

    def apply(self, game: SecondGame) -> None:
        held: HeldPower[Power] = using.find_power(game, game.hero(self.hero), self.power, "use")
        if not held.power.gives.rolls_again:
            raise Refusal(f"{held.name} does not allow a roll to be made again.")
        last = game.last_act()
        if not (last and game.company.play.latest.throws and _can_be_rolled_again(last.action, held)):
            game.impossible(Kind.WRONG_TIME, f"What was last done is no roll that {held.name} can undo.")
        assert isinstance(last.action, Rolling)
        game.go_back_to(last.before)
        hero = game.hero(self.hero)
        using.require_usable(game, hero, held, Situation())
        using.pay(game, hero, held)
        game.say("The last roll counts for nothing, and is made again.")
        game.resume(replace(last.action, roll=self.roll, pips=self.pips))
