"""The course of a fight: ambush, initiative, combat advantages, roles, and its end."""

from typing import ClassVar

from tor_desktop.editions.first import figures
from tor_desktop.editions.first.actions.health import gain_shadow
from tor_desktop.editions.first.play.adversaries import Adversary, Weapon
from tor_desktop.editions.first.play.attempts import Attempt
from tor_desktop.editions.first.play.fight import CombatEffect, Fight, Fighter, Foe
from tor_desktop.editions.first.play.records import FirstScene
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.pool import take_from_pool
from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.bestiary import copy_adversary, keep_adversary
from tor_desktop.rules.play.fight import SharedEffect, Side, affect, heroes_fighting, relieve
from tor_desktop.rules.play.fight_end import end_fight
from tor_desktop.rules.play.onset import Onset, ambush_skill, surprise
from tor_desktop.rules.play.records import Pool, TableAction
from tor_desktop.rules.play.rolling import TypedPips, names_of, roll_pool
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.play.stat_blocks import StatBlock
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.fell import dread_on
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import listed

CAPTAIN = "captain"
CHAMPION = "champion"
WARD = "ward"


def _other(side: Side) -> Side:
    return "foes" if side == "company" else "company"


class SetAdversary(Action, tag="set-adversary"):
    """Keep an `adversary` for later fights, or change the one that it `replaces`. Attacks with no name are left out."""

    adversary: Adversary
    replaces: Name | None = None

    def apply(self, game: FirstGame) -> None:
        keep_adversary(game, self.adversary, self.replaces)


class CopyAdversary(Action, tag="copy-adversary"):
    """Keep an adversary from a `text` that gives its name, figures and attacks as a book does."""

    text: StatBlock

    def apply(self, game: FirstGame) -> None:
        copy_adversary(game, self.text, Adversary, Weapon)


class BeginFight(Onset, tag="begin-fight"):
    """Begin a fight, in which one side may be `ambushed`. With no side `defending`, the initiative is rolled for."""

    defending: Side | None = None

    def apply(self, game: FirstGame) -> None:
        defending = self.defending or self.ambushed
        first = _other(self.ambushed) if self.ambushed and self.complete else defending
        fighters = self.fighters(game, Fighter)
        self.muster(game, Fight(fighters=fighters, first=first, defending=defending))
        for hero in map(game.hero, fighters):
            game.change(hero, had_a_breather=False)


class FightAttempt(Attempt):
    scene: ClassVar[type[FirstScene] | None] = Fight


class AmbushRoll(FightAttempt, tag="ambush-roll"):
    """A hero's roll to notice an ambush or to lay one, with any `skill`. Greater successes cover for companions."""

    skill: Name | None = None

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        usual = ambush_skill(game, hero)
        skill = find_key(self.skill or usual, game.tables.skills, "common skill")
        if not (throw := self.attempt(game, skill)):
            return
        fight = Fight.change(game, alertness=added(Fight.need(game).alertness, hero.id, throw.grade))
        if not fight.ambushed or fight.unready:
            return
        spare = sum(max(0, grade - 1) for grade in fight.alertness.values())
        failed = [key for key, grade in fight.alertness.items() if not grade][spare:]
        if fight.ambushed == "company" and failed:
            for key in failed:
                affect(game, key, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
            game.say(f"Caught off guard: {names_of(game, failed)}.")
        most_have_failed = 2 * len(failed) > len(fight.alertness)
        is_sprung = most_have_failed if fight.ambushed == "company" else not failed
        if is_sprung:
            surprise(game, fight.ambushed)
            Fight.change(game, first=_other(fight.ambushed))
        elif fight.ambushed == "company" and failed:
            game.say("The rest of the company is ready.")
        else:
            game.say("The ambush fails.")


class InitiativeRoll(FightAttempt, tag="initiative-roll"):
    """Where neither side defends: a hero's Battle against the foes' best Vocation (`foe_roll`, `foe_pips`)."""

    foe_roll: TypedRoll | None = None
    foe_pips: TypedPips | None = None

    def apply(self, game: FirstGame) -> None:
        fight = Fight.need(game)
        Fight.fighter_of(game, game.hero(self.hero))
        game.require(not fight.first, Kind.ALREADY_DONE, "The initiative has been decided.")
        foe = max(fight.enemies, key=lambda each: each.kind.vocation, default=None) or game.impossible(
            Kind.WRONG_TIME, "Add the foes first."
        )
        if not (ours := self.attempt(game, game.tables.combat.advantage_skill)):
            return
        pool = Pool(
            who=foe.name,
            what="Vocation",
            dice=(("Vocation", foe.kind.vocation),),
            target=game.tables.usual_tn,
            servant=not foe.kind.resolve,
        )
        if theirs := roll_pool(game, pool, self.foe_roll, self.foe_pips):
            won = (ours.grade, ours.total) >= (theirs.grade, theirs.total)
            Fight.change(game, first="company" if won else "foes")
            game.say(f"The {'heroes' if won else 'foes'} have the initiative.")


class AdvantageRoll(FightAttempt, tag="advantage-roll"):
    """At the onset, a Battle roll wins combat advantage dice."""

    kinds = (RollKind.PRELIMINARY,)

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        fight = Fight.need(game)
        rules = game.tables.combat
        melee.require_turn(game, hero, actions=None)
        game.require(not fight.round, Kind.WRONG_TIME, "Combat advantages are won before close quarters.")
        game.require(hero.id not in fight.prepared, Kind.ALREADY_DONE, f"{hero.name} has rolled for advantage.")
        if fight.surprised == "foes":
            case = "surprising"
        elif fight.defending == "company":
            case = "defending"
        else:
            case = "attacking"
        if throw := self.attempt(game, rules.advantage_skill, rules.advantage_tns[case]):
            self.win_dice(game, throw)


class FaceDread(FightAttempt, tag="face-dread"):
    """A Fear test against the dread that a foe's fell ability has brought on the hero. A failure brings its Shadow."""

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        amount = dread_on(game, hero)
        if throw := self.attempt(game, "valour"):
            relieve(game, hero.id, SharedEffect.DREAD)
            if not throw.success:
                gain_shadow(game, game.hero(hero.id), amount, "the Fear test failed")


class AssignRoles(TableAction, tag="assign-roles"):
    """As close quarters begin, 1 Fellowship names a Captain, a Champion and a Ward, or some of them."""

    captain: Name | None = None
    champion: Name | None = None
    ward: Name | None = None

    def apply(self, game: FirstGame) -> None:
        fight = Fight.need(game)
        rules = game.tables.combat
        named = {role: game.hero(name) for role in (CAPTAIN, CHAMPION, WARD) if (name := getattr(self, role))}
        if not named or len({hero.id for hero in named.values()}) < len(named):
            raise Refusal("Name at least one hero, and a different one for each role.")
        fresh = not fight.round or (fight.round == 1 and not any(each.acted for each in fight.fighters.values()))
        game.require(fresh, Kind.WRONG_TIME, "Roles are given before anyone acts in the first round.")
        game.require(
            not any(each.role for each in fight.fighters.values()), Kind.ALREADY_DONE, "The roles have been given."
        )
        take_from_pool(game, rules.roles_fellowship)
        for role, hero in named.items():
            Fight.require_part(game, hero)
            Fight.change_fighter(game, hero.id, role=role)
        told = listed(f"{hero.name} is {role.title()}" for role, hero in named.items())
        game.say(f"For {rules.roles_fellowship} Fellowship, {told}.", *named.values())


class SetRiding(TableAction, tag="set-riding"):
    """Say that a hero fights on horseback, or with `mounted = false` on foot."""

    hero: Name
    mounted: bool = True

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        if Fight.fighter_of(game, hero).has(CombatEffect.MOUNTED) == self.mounted:
            return
        if self.mounted:
            if _is_senseless(game, hero):
                game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is unconscious.")
            affect(game, hero.id, CombatEffect.MOUNTED)
        else:
            relieve(game, hero.id, CombatEffect.MOUNTED)
        game.say(f"{hero.name} fights on {'horseback' if self.mounted else 'foot'}.", hero)


def _is_senseless(game: FirstGame, hero: Hero) -> bool:
    return hero.status == "dead" or Condition.UNCONSCIOUS in figures.conditions(game, hero)


def unseat_the_fallen(game: FirstGame) -> None:
    if not (fight := Fight.of(game)):
        return
    for key, fighter in fight.fighters.items():
        if fighter.has(CombatEffect.MOUNTED) and _is_senseless(game, hero := game.hero(key)):
            relieve(game, key, CombatEffect.MOUNTED)
            game.say(f"{hero.name} falls from the saddle.", hero)


def require_fitting_foe(game: FirstGame, hero: Hero, foe: Foe) -> None:
    fight = Fight.need(game)
    role = Fight.fighter_of(game, hero).role
    levels = [each.kind.level for each in fight.enemies]
    if role == CHAMPION and not fight.engaging(hero.id):
        game.require(foe.kind.level == max(levels), Kind.NOT_ALLOWED, "The Champion first faces the strongest foe.")
    require_fit_for_ward(game, hero, foe)


def suits_a_ward(game: FirstGame, hero: Hero, foe: Foe) -> bool:
    """Any foe suits a hero who is not the Ward."""
    weakest = min(each.kind.level for each in Fight.need(game).enemies)
    return Fight.fighter_of(game, hero).role != WARD or foe.kind.level == weakest


def require_fit_for_ward(game: FirstGame, hero: Hero, foe: Foe) -> None:
    game.require(suits_a_ward(game, hero, foe), Kind.NOT_ALLOWED, "The Ward faces only the weakest foes.")


def rally_the_newly_hurt(game: FirstGame) -> None:
    """A rally holds for its whole round, so also for those who are struck after it."""
    if not (fight := Fight.of(game)) or fight.blows:
        return
    for hero in heroes_fighting(game):
        fighter = fight.fighters[hero.id]
        if fighter.hurt and fighter.has(CombatEffect.RALLIED):
            relieve(game, hero.id, CombatEffect.RALLIED)
            rally(game, hero, fighter.amount(CombatEffect.RALLIED))


def rally(game: FirstGame, hero: Hero, amount: int) -> None:
    endurance = min(hero.endurance + amount, figures.max_endurance(game.tables, hero).total)
    game.change(hero, endurance=endurance)
    game.say(f"{hero.name} is rallied: Endurance {hero.endurance} → {endurance}.", hero)


class EndFight(TableAction, tag="end-fight"):
    """End the fight."""

    notable = True

    def apply(self, game: FirstGame) -> None:
        end_fight(game)
