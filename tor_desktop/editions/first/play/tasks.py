"""What a stance offers besides an attack."""

from itertools import cycle, islice

from msgspec.structs import replace

from tor_desktop.editions.first import gear
from tor_desktop.editions.first.play import arms
from tor_desktop.editions.first.play.attempts import pool_of
from tor_desktop.editions.first.play.combat import CAPTAIN, CHAMPION, WARD
from tor_desktop.editions.first.play.fight import CombatEffect, Fight, Foe
from tor_desktop.editions.first.play.tables import Task
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.condition import spend_hope
from tor_desktop.rules.names import find_key, matches
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import FightGame, affect, heroes_fighting
from tor_desktop.rules.play.records import Throw
from tor_desktop.rules.play.rolling import Pip, success_die
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.powers.combat import is_open_to
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.rolls import naming
from tor_desktop.rules.record import Name, Names
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed

# The task on which each role can spend a combat advantage die.
BOOSTS = {CAPTAIN: "rally-comrades", CHAMPION: "intimidate-foe", WARD: "other"}


def escapes_freely(game: FirstGame, hero: Hero) -> bool:
    foes = Fight.need(game).engaging(hero.id)
    pummelled = bool(foes) and all(foe.about(CombatEffect.PUMMELLED) == hero.id for foe in foes)
    return pummelled or melee.is_rearward(game, Fight.fighter_of(game, hero))


def harriable(game: FirstGame) -> list[Foe]:
    fight = Fight.need(game)
    stances = game.tables.combat.advanced_stances
    return [
        foe for foe in fight.enemies if any(fight.fighters[key].stance in stances for key in fight.facing(foe.name))
    ]


def _rally_comrades(game: FirstGame, amount: int) -> None:
    game.say(f"Whoever loses Endurance in this round, before or after the rally, regains {amount}.")
    for hero in heroes_fighting(game):
        fighter = Fight.fighter_of(game, hero)
        affect(game, hero.id, CombatEffect.RALLIED, fighter.amount(CombatEffect.RALLIED) + amount, 0)


class CombatTask(arms.MeleeAttempt, tag="combat-task"):
    """One of a stance's options, with its `skill`, `foes` or `companion`.

    With `boost` a Captain, Champion or Ward spends a combat advantage die on it, which may be typed as `boost_roll`.
    """

    task: Name
    skill: Name | None = None
    foes: Names = ()
    companion: Name | None = None
    boost: bool = False
    boost_roll: Pip | None = None

    kinds = (RollKind.TASK,)

    def known_facts(self, game: FightGame) -> set[str]:
        return {*super().known_facts(game), *matches(self.task, game.tables.combat.tasks)}

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.combat
        key = find_key(self.task, rules.tasks, "combat task")
        task = rules.tasks[key]
        beside = self.boost and key == BOOSTS[WARD]
        is_free = bool(self.foreseen_powers(game, "").names(lambda power: power.roll.takes_no_action))
        self._require_allowed(game, hero, key, beside=beside, is_free=is_free)
        throw = None
        rolled = task.tn and not (key == "escape" and escapes_freely(game, hero))
        if rolled and not (throw := self._roll(game, hero, key, task)):
            return
        if (task.forfeits and not (beside or is_free)) or (throw and not throw.success and key == "sudden-attack"):
            arms.use_action(game, hero)
        if beside:
            self._spend_die(game, hero)
        if key == "escape" and (not throw or throw.success):
            melee.leave(game, hero)
        elif not throw:
            self._declare(game, hero, key, task)
        elif throw.success and task.amounts:
            self._achieve(game, hero, key, self._amount(hero, task, throw))

    def _require_allowed(self, game: FirstGame, hero: Hero, key: str, *, beside: bool, is_free: bool) -> None:
        """A task that the Ward does `beside` their action, or that a power makes free, does not need one."""
        fight = Fight.need(game)
        rules = game.tables.combat
        task = rules.tasks[key]
        melee.require_turn(game, hero, actions=None if beside or is_free or task.after_acting else 1)
        fighter = Fight.fighter_of(game, hero)
        game.require(fight.round or key == "other", Kind.WRONG_TIME, f"{task.name} is for close quarters.")
        game.require(is_open_to(game, hero, key), Kind.NOT_ALLOWED, f"{task.name} is for another stance.")
        if self.boost:
            may = BOOSTS.get(fighter.role) == key and (not beside or fighter.stance in rules.ward_stances)
            game.require(may, Kind.NOT_ALLOWED, f"{hero.name} has no role that adds to that here.")
            game.require(
                fight.bonus_dice.get(hero.id, 0) > self.bonus_die,
                Kind.CANNOT_AFFORD,
                f"{hero.name} has no combat advantage die for that.",
            )

    def _targets(self, game: FirstGame, usual: list[Foe]) -> list[Foe]:
        return list({foe.name: foe for foe in (Fight.foe_named(game, name) for name in self.foes)}.values()) or usual

    def _roll(self, game: FirstGame, hero: Hero, key: str, task: Task) -> Throw | None:
        fight = Fight.need(game)
        tables = game.tables
        engaged = fight.engaging(hero.id)
        targets = self._targets(game, harriable(game))
        if key == "harry-foes":
            bow = next((item for item in arms.weapons_of(game, hero) if item.type in tables.combat.bows), None)
            skill = (bow or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no bow.")).type
            within = targets and all(foe in harriable(game) for foe in targets)
            game.require(
                within, Kind.NOT_ALLOWED, "Only foes who face a companion in Forward or Open stance can be harried."
            )
            return self.attempt(game, skill, task.tn + max((foe.kind.parry for foe in targets), default=0))
        skill = melee.task_skill(game, task, self.skill)
        game.require(key != "sudden-attack" or not engaged, Kind.NOT_ALLOWED, f"{hero.name} is engaged.")
        opposing = (engaged if key == "escape" else []) or fight.enemies
        target = task.tn
        if task.against_level:
            target += max((foe.kind.level for foe in opposing), default=0)
        pool = replace(pool_of(game, hero, skill, target), icons_needed=int(key == "escape" and len(engaged) > 1))
        freeing = self.foreseen_powers(game, skill).names(lambda power: power.roll.takes_no_action)
        return self.make(game, naming(pool, *(f"as well as an attack, by {name}" for name in freeing[:1])), skill)

    def _amount(self, hero: Hero, task: Task, throw: Throw) -> int:
        amount = task.amounts[min(throw.grade, len(task.amounts)) - 1]
        return max(amount, getattr(hero, task.at_best)) if task.at_best and throw.degree == "extraordinary" else amount

    def _spend_die(self, game: FirstGame, hero: Hero) -> None:
        Fight.change(game, bonus_dice=added(Fight.need(game).bonus_dice, hero.id, -1))
        game.say(f"{hero.name} spent a combat advantage die.", hero)

    def _boosted(self, game: FirstGame, hero: Hero) -> int:
        if not self.boost:
            return 0
        self._spend_die(game, hero)
        die = success_die(game, "The combat advantage die", self.boost_roll)
        return die.total if die else 0

    def _achieve(self, game: FirstGame, hero: Hero, key: str, amount: int) -> None:
        if key == "intimidate-foe":
            self._intimidate(game, hero, amount)
        elif key == "rally-comrades":
            _rally_comrades(game, amount + self._boosted(game, hero))
        elif key == "enhearten-comrades":
            for each in (each for each in heroes_fighting(game) if each.wound == "none"):
                affect(game, each.id, CombatEffect.HEARTENED, rounds=amount - 1)
            game.say(f"The unwounded ignore being Weary for {amount} rounds.")
        elif key == "sudden-attack":
            affect(game, hero.id, CombatEffect.UNSEEN, amount)
            game.say(f"{hero.name}'s next attack gains {amount}d.", hero)
        elif key == "harry-foes":
            names = [foe.name for foe in self._targets(game, harriable(game))[:amount]]
            for name in names:
                affect(game, name, CombatEffect.HARRIED)
            game.say(f"Harried, and open to the next close attack: {listed(names) or 'nobody'}.")
        elif key == "seek-a-mark":
            affect(game, hero.id, CombatEffect.SEEKING_A_MARK, amount, 1)
            game.say(f"The foe that {hero.name} attacks next round will be hindered for {amount} rounds.", hero)

    def _intimidate(self, game: FirstGame, hero: Hero, amount: int) -> None:
        """The foes lose it a point at a time, in turn."""
        hate = {foe.name: foe.hate for foe in self._targets(game, Fight.need(game).enemies)}
        before = dict(hate)
        lost = min(amount, sum(hate.values()))
        for name in islice((name for name in cycle(before) if hate[name]), lost):
            hate[name] -= 1
            Fight.change_foe(game, name, hate=hate[name])
        falls = listed(f"{name} by {was - hate[name]}" for name, was in before.items() if was != hate[name])
        game.say(f"Hate falls: {falls or 'none is left'}.")
        if fury := self._boosted(game, hero):
            affect(game, hero.id, CombatEffect.CHAMPIONS_FURY, fury + lost, hero.valour)
            game.say(f"{hero.name}'s hits deal {fury + lost} more for {hero.valour} rounds.", hero)

    def _declare(self, game: FirstGame, hero: Hero, key: str, task: Task) -> None:
        """The options that take no roll."""
        fight = Fight.need(game)
        told = ""
        if key == "challenge":
            engaged = fight.engaging(hero.id)
            foe = next(iter(self._targets(game, engaged)), None) or game.impossible(
                Kind.NOT_ALLOWED, f"{hero.name} faces nobody."
            )
            game.require(foe in engaged, Kind.NOT_ALLOWED, f"{hero.name} is not engaged with {foe.name}.")
            affect(game, hero.id, CombatEffect.IN_A_DUEL, about=foe.name)
            told = f", against {foe.name}"
        elif key == "protect-companion":
            ward = melee.companion_to_protect(game, hero, self.companion)
            advanced = Fight.fighter_of(game, ward).stance in game.tables.combat.advanced_stances
            game.require(advanced, Kind.NOT_ALLOWED, f"{ward.name} is in neither Forward nor Open stance.")
            affect(game, hero.id, CombatEffect.PROTECTING, rounds=0, about=ward.id)
            told = f", for {ward.name}"
        elif key == "full-defence":
            weapons = [
                each for each in arms.close_weapons(game, hero) if each.type not in game.tables.combat.two_handed
            ]
            held = arms.shields_of(game, hero) or (weapons if len(weapons) > 1 else [])
            game.require(held, Kind.NOT_ALLOWED, f"{task.name} takes a shield or two weapons.")
            weight = max(
                (each.own.get("encumbrance", gear.type_of(game.tables, each).encumbrance) for each in held), default=0
            )
            affect(game, hero.id, CombatEffect.FULL_DEFENCE, weight, 0)
            told = f": Parry +{weight}"
        elif key == "stand-ground":
            armed = any(arms.is_two_handed(game, hero, each) for each in arms.close_weapons(game, hero))
            game.require(armed, Kind.NOT_ALLOWED, f"{task.name} takes a two-handed weapon.")
            again = Fight.fighter_of(game, hero).amount(CombatEffect.STANDING_GROUND) == fight.round
            game.require(not again, Kind.ALREADY_DONE, f"{hero.name} is standing their ground already.")
            spend_hope(game, hero, task.hope)
            affect(game, hero.id, CombatEffect.STANDING_GROUND, fight.round, 1)
        elif key == "prepare-shot":
            affect(game, hero.id, CombatEffect.SHOT_PREPARED, rounds=1)
        game.say(f"{hero.name} chose {task.name}{told}.", hero)
