"""A foe's attack, and what follows any hit."""

from tor_desktop.editions.first import figures
from tor_desktop.editions.first.actions.health import TakeWound
from tor_desktop.editions.first.play import arms
from tor_desktop.editions.first.play.combat import dismay
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.condition import spend_hope
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import WEARY, affect, fighter_of, name_of, relieve, spend_turn, standing
from tor_desktop.rules.play.records import Pool, TableAction
from tor_desktop.rules.play.rolling import roll_pool
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind


def guardian_of(game: FirstGame, hero: Hero) -> Hero | None:
    return next((each for each in standing(game) if fighter_of(game, each).about(arms.GUARDING) == hero.id), None)


class FoeAttack(melee.FoeAttacking):
    """A foe attacks a hero, perhaps with a `called_shot`. If `protected`, their guardian pays 1 Hope to take it."""

    called_shot: Name | None = None
    protected: bool = False

    def apply(self, game: FirstGame) -> None:
        hero, rules = game.hero(self.target), game.tables.combat
        foe, weapon = self.close_in(game, hero)
        shot = find_key(self.called_shot, rules.foe_specials, "called shot of a foe's") if self.called_shot else ""
        dropped = arms.DISARMED in foe.effects and foe.effects[arms.DISARMED].thing == weapon.name
        game.require(not dropped, Kind.NOT_ALLOWED, f"{foe.name} has dropped its {weapon.name}.")
        if self.protected:
            guardian = guardian_of(game, hero) or game.impossible(Kind.NOT_ALLOWED, f"Nobody protects {hero.name}.")
            spend_hope(game, guardian, rules.tasks["protect-companion"].hope, f" to take the attack on {hero.name}")
            hero = game.hero(guardian.id)
        fighter, close = fighter_of(game, hero), not weapon.ranged
        maimed = arms.MAIMED in foe.effects and foe.effects[arms.MAIMED].thing == weapon.name
        pool = Pool(
            who=foe.name,
            hero=hero.id,
            what=f"{weapon.name} against {hero.name}",
            dice=((weapon.name, weapon.rank), (arms.MAIMED, -maimed), ("Loremaster", self.modifier)),
            bonus=foe.kind.level * weapon.favoured,
            target=arms.tn_to_hit_hero(game, hero, foe) if self.tn is None else self.tn,
            favoured=close and fighter.about(arms.DUELLING) == foe.name,
            ill_favoured=close and arms.STEADFAST in fighter.effects,
            weary=WEARY in foe.effects or not foe.hate,
            icons_needed=int(bool(shot)),
        )
        if not (throw := roll_pool(game, self.mannered(pool, foe), self.roll, self.pips)):
            return
        spend_turn(game, foe.name)
        relieve(game, hero.id, arms.FUMBLED)
        if throw.success:
            more = foe.kind.level * (throw.grade - 1 + (shot == "savage-blow"))
            edge = 0 if shot == "pierce" else weapon.edge
            melee.strike(game, melee.foes_blow(foe, weapon, throw, more_damage=more, edge=edge))
            for shield in arms.shields_of(game, hero) if shot == "break-shield" else ():
                if not set(shield.rewards) & set(rules.unbreakable):
                    melee.break_shield(game, hero, shield)


class LandBlow(TableAction):
    """The waiting hit lands on its hero, who may halve it by `knockback`."""

    knockback: bool = False

    def apply(self, game: FirstGame) -> None:
        blow = melee.next_blow(game, landed=False, on_hero=True)
        hero = game.hero(blow.target)
        melee.drop_blow(game)
        melee.land(game, blow, knockback=self.knockback)
        if hero.endurance and not game.hero(hero.id).endurance:
            dismay(game, hero, "fell unconscious", game.tables.combat.shadow_for_a_fall)


class ProtectionRoll(arms.MeleeAttempt):
    """A hero's Protection test against a piercing blow."""

    def apply(self, game: FirstGame) -> None:
        hero, blow = game.hero(self.hero), melee.next_blow(game, landed=True, on_hero=True)
        if blow.target != hero.id:
            game.impossible(Kind.NOT_ALLOWED, f"The blow fell on {name_of(game, blow.target)}.")
        found = figures.all_figures(game.tables, hero)
        pool = Pool(
            what="Protection", dice=found["protection"].parts, bonus=found["protection_bonus"].total, target=blow.injury
        )
        if throw := self.make(game, pool):
            melee.drop_blow(game)
            if not throw.success:
                TakeWound(hero=hero.id).apply(game)
                # One who lies unconscious has been mourned already.
                if hero.endurance:
                    dismay(game, hero, "was wounded", game.tables.combat.shadow_for_a_fall)


class FoeProtection(melee.FoeRolling):
    """A foe's Protection test against a piercing blow."""

    def apply(self, game: FirstGame) -> None:
        foe, step = melee.pierced_foe(game), game.tables.combat.great_size_penalty
        failing = foe.amount(arms.FAILING)
        throw = self.withstand(game, (arms.ARMOUR_BROKEN, -(arms.ARMOUR_BROKEN in foe.effects)), bonus=-failing)
        if throw and throw.success and step and foe.kind.large and not foe.endurance:
            affect(game, foe.name, arms.FAILING, failing + step)
            game.say(f"{foe.name} is failing: its Protection is now at −{failing + step}.")
