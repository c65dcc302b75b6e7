"""The course of a fight: its onset, tasks, and end."""

from msgspec.structs import replace

from tor_desktop.editions.second.actions.mounts import LoseMount
from tor_desktop.editions.second.play.adversaries import Adversary, Weapon
from tor_desktop.editions.second.play.attempts import Attempt, pool_of
from tor_desktop.editions.second.play.fight import CombatEffect, Fight, Fighter
from tor_desktop.editions.second.play.riding import mount_up
from tor_desktop.editions.second.state import MOUNTS, Hero, SecondGame
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import find_key, matches
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.bestiary import copy_adversary, keep_adversary
from tor_desktop.rules.play.fight import FightGame, SharedEffect, affect, heroes_fighting, relieve, spend_turn
from tor_desktop.rules.play.fight_end import end_fight
from tor_desktop.rules.play.onset import Onset, ambush_skill, surprise
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import added, keys_of
from tor_desktop.rules.play.stat_blocks import StatBlock
from tor_desktop.rules.powers.combat import is_open_to
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.fell import dread_on
from tor_desktop.rules.powers.rolls import naming
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import Name, Names
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.terms import Term
from tor_desktop.rules.words import listed

# What Battle wins: for the next attack, and with an icon for the whole fight.
ADVANTAGES = (CombatEffect.ADVANTAGE, CombatEffect.LASTING_ADVANTAGE)
UNHINDERED = (CombatEffect.UNHINDERED, CombatEffect.UNHINDERED_FOR_THE_FIGHT)


class SetAdversary(Action, tag="set-adversary"):
    """Keep an `adversary` for later fights, or change the one that it `replaces`. Attacks with no name are left out."""

    adversary: Adversary
    replaces: Name | None = None

    def apply(self, game: SecondGame) -> None:
        specials = game.tables.combat.foe_specials
        attacks = tuple(
            replace(each, special=keys_of(each.special, specials, "special damage"))
            for each in self.adversary.attacks
            if each.name
        )
        keep_adversary(game, replace(self.adversary, attacks=attacks), self.replaces)


class CopyAdversary(Action, tag="copy-adversary"):
    """Keep an adversary from a `text` that gives its name, figures and attacks as a book does."""

    text: StatBlock

    def apply(self, game: SecondGame) -> None:
        copy_adversary(game, self.text, Adversary, Weapon)


class BeginFight(Onset, tag="begin-fight"):
    """Begin a fight, in which one side may be `ambushed`. The `riders` enter it mounted, if the `ground` allows."""

    riders: Names = ()
    ground: Name = "open"

    def apply(self, game: SecondGame) -> None:
        if self.riders and not game.uses(MOUNTS):
            game.impossible(Kind.NOT_ALLOWED, f"This campaign does not use the {MOUNTS} module.")
        ground = find_key(self.ground, game.tables.combat.grounds, "ground")
        self.muster(game, Fight(fighters=self.fighters(game, Fighter), ground=ground))
        if self.riders:
            for hero in game.chosen_heroes(None, self.riders):
                mount_up(game, hero)


class AmbushRoll(Attempt, tag="ambush-roll"):
    """Awareness for a hero who is ambushed; Stealth for one who lies in wait, where all must succeed."""

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        if not (throw := self.attempt(game, ambush_skill(game, hero), in_combat=True)):
            return
        fight = Fight.change(game, alertness=added(Fight.need(game).alertness, hero.id, throw.grade))
        if fight.ambushed == "company" and not throw.success:
            affect(game, hero.id, SharedEffect.SURPRISED, rounds=game.tables.combat.surprise_rounds)
            game.say(f"{hero.name} was caught off guard.", hero)
        elif fight.ambushed == "foes" and not throw.success:
            Fight.change(game, ambushed=None)
            game.say("The ambush is given away.")
        elif fight.ambushed == "foes" and not fight.unready:
            surprise(game, "foes")


class FaceDread(Attempt, tag="face-dread"):
    """A Shadow test against the dread that a foe's fell ability has brought on the hero."""

    kinds = (RollKind.SHADOW_TEST,)

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        amount = dread_on(game, hero)
        if throw := self.test_against(game, game.tables.journeys.dread_source, in_combat=True):
            relieve(game, hero.id, SharedEffect.DREAD)
            self.resist_shadow(game, throw, amount, in_combat=True)


class CombatTask(Attempt, tag="combat-task"):
    """The task of a hero's stance, with any `companion` to protect; or another action, with any `skill`."""

    task: Name
    skill: Name | None = None
    companion: Name | None = None

    kinds = (RollKind.TASK,)

    def known_facts(self, game: FightGame) -> set[str]:
        return {*super().known_facts(game), *matches(self.task, game.tables.combat.tasks)}

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        key = find_key(self.task, tables.combat.tasks, "combat task")
        task = tables.combat.tasks[key]
        skill = melee.task_skill(game, task, self.skill)
        about = Situation(companion=game.hero(self.companion).id if self.companion else "")
        powers = self.foreseen_powers(game, skill, about)
        freeing = powers.names(lambda power: power.roll.takes_no_action)
        melee.require_turn(game, hero, actions=None if freeing else 1)
        fight = Fight.need(game)
        if task.stances:
            game.require(fight.round, Kind.WRONG_TIME, f"{task.name} is for close quarters.")
            game.require(is_open_to(game, hero, key), Kind.NOT_ALLOWED, f"{task.name} is for another stance.")
        rallying = key == "rally-comrades" and any(each.has(CombatEffect.RALLYING) for each in fight.fighters.values())
        game.require(not rallying, Kind.ALREADY_DONE, "One hero rallies in a round.")
        ward = self._ward(game, hero) if key == "protect-companion" else hero
        pool = naming(pool_of(game, hero, skill), *(f"a secondary action by {name}" for name in freeing[:1]))
        if result := self.resolve(game, pool, skill, about, in_combat=True):
            if not freeing:
                spend_turn(game, hero.id)
            if key == "rally-comrades":
                affect(game, hero.id, CombatEffect.RALLYING, rounds=0)
            if result.throw.success:
                _achieve(game, key, ward, result.throw.icons)

    def _ward(self, game: SecondGame, hero: Hero) -> Hero:
        ward = melee.companion_to_protect(game, hero, self.companion)
        game.require(
            not melee.is_rearward(game, Fight.fighter_of(game, ward)), Kind.NOT_ALLOWED, f"{ward.name} is in the rear."
        )
        return ward


def _achieve(game: SecondGame, task: str, hero: Hero, icons: int) -> None:
    fight = Fight.need(game)
    rules = game.tables.combat
    if task == "intimidate-foe":
        daunted = [
            foe.name for foe in fight.enemies if icons >= rules.icons_to_daunt_all or foe.kind.might <= 1 + icons
        ]
        for name in daunted:
            affect(game, name, CombatEffect.WEARY_FOR_AN_ATTACK)
        game.say(f"{listed(daunted) or 'No foe'} will be {SharedEffect.WEARY} for an attack.")
    elif task == "rally-comrades":
        for each in heroes_fighting(game):
            if _rally_in_force(fight, each) == CombatEffect.RALLIED:
                affect(
                    game, each.id, CombatEffect.STILL_RALLIED, fight.fighters[each.id].amount(CombatEffect.RALLIED), 0
                )
            affect(game, each.id, CombatEffect.RALLIED, icons, 1)
        stances = listed(rules.stances[key].name for key in rules.rallied_stances[: icons + 1])
        game.say(f"Next round, attacks in {stances} stance gain {rules.rally_dice}d.")
    elif task == "protect-companion":
        affect(game, hero.id, CombatEffect.PROTECTED, 1 + icons)
        game.say(f"The next attack on {hero.name} loses {1 + icons}d.", hero)
    elif task == "prepare-shot":
        affect(game, hero.id, CombatEffect.AIMING, 1 + icons)
        game.say(f"{hero.name}'s next shot gains {1 + icons}d.", hero)
    elif task in ("gain-advantage", "remove-hindrance"):
        gains = task == "gain-advantage"
        for_one_attack, for_the_fight = ADVANTAGES if gains else UNHINDERED
        affect(game, hero.id, for_the_fight if icons else for_one_attack)
        what = f"gains {rules.advantage_dice}d" if gains else "is rid of a hindrance"
        game.say(f"{hero.name} {what} {'on every attack in this fight' if icons else 'on the next attack'}.", hero)


def _rally_in_force(fight: Fight, hero: Hero) -> Term | None:
    """The effect of the rally that was made in the round before this one, if any."""
    fighter = fight.fighters[hero.id]
    for kind in fight.effects_on(hero.id):
        is_a_rally = kind in (CombatEffect.RALLIED, CombatEffect.STILL_RALLIED)
        if is_a_rally and fighter.effects[kind.value].until == fight.round:
            return kind
    return None


def rally_reaches(game: SecondGame, hero: Hero, rally: Term) -> bool:
    """Whether that effect is worth anything in the stance that the hero holds."""
    fighter = Fight.fighter_of(game, hero)
    return fighter.stance in game.tables.combat.rallied_stances[: fighter.amount(rally) + 1]


def rally_dice(game: SecondGame, hero: Hero) -> int:
    rally = _rally_in_force(Fight.need(game), hero)
    return game.tables.combat.rally_dice if rally and rally_reaches(game, hero, rally) else 0


class SlipAway(TableAction, tag="slip-away"):
    """A hero in the rear leaves the fight. From elsewhere it takes an attack roll, with `escape`."""

    hero: Name

    uses_up_options = True

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        rearward = melee.is_rearward(game, melee.require_turn(game, hero))
        game.require(rearward, Kind.NOT_ALLOWED, "Only a hero in the rear can leave without a roll.")
        melee.leave(game, hero)


class EndFight(TableAction, tag="end-fight"):
    """End the fight. A mount that is still loose or untended has strayed, and is back next phase."""

    notable = True

    def apply(self, game: SecondGame) -> None:
        for key, fighter in Fight.need(game).fighters.items():
            hero = game.hero(key)
            if fighter.saddle in ("bolted", "wounded") and any(
                m.name == fighter.mount and not m.lost for m in hero.mounts
            ):
                game.require(
                    fighter.saddle != "wounded", Kind.PENDING, f"{fighter.mount} is wounded, and needs a Healing roll."
                )
                LoseMount(hero=key, mount=fighter.mount).apply(game)
        end_fight(game)
