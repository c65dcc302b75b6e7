"""A foe's attack, and what follows any hit."""

from tor_desktop.editions.first import figures
from tor_desktop.editions.first.actions.health import TakeWound
from tor_desktop.editions.first.play import arms
from tor_desktop.editions.first.play.adversaries import Weapon
from tor_desktop.editions.first.play.combat import CHAMPION, require_fit_for_ward
from tor_desktop.editions.first.play.fight import CombatEffect, Fight, Foe
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.condition import spend_hope
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import SharedEffect, affect, heroes_fighting, relieve, spend_turn, stop_pressing
from tor_desktop.rules.play.records import Blow, Pool, TableAction
from tor_desktop.rules.powers.combat import softened, struck_by
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.fell import Fell, against_the_blow
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal


def guardian_of(game: FirstGame, hero: Hero) -> Hero | None:
    return next(
        (
            each
            for each in heroes_fighting(game)
            if Fight.fighter_of(game, each).about(CombatEffect.PROTECTING) == hero.id
        ),
        None,
    )


def can_face(game: FirstGame, hero: Hero, foe: Foe) -> bool:
    try:
        melee.engage(game.with_state(game.state), hero, foe)
    except Refusal:
        return False
    return True


def champion_owed(game: FirstGame, foe: Foe) -> Hero | None:
    """The Champion, if they face none of the strongest foes and no other of those is free for the duel."""
    fight = Fight.need(game)
    champion = next((hero for hero in heroes_fighting(game) if Fight.fighter_of(game, hero).role == CHAMPION), None)
    level = max(each.kind.level for each in fight.enemies)
    if not champion or foe.kind.level < level:
        return None
    faced = {each.name: fight.facing(each.name) for each in fight.enemies if each.kind.level == level}
    met = any(champion.id in heroes or not (heroes or name == foe.name) for name, heroes in faced.items())
    return champion if not met and can_face(game, champion, foe) else None


def _is_weary(foe: Foe) -> bool:
    return foe.has(SharedEffect.WEARY) or not foe.hate


def dropped_by(foe: Foe) -> str:
    return foe.effects[CombatEffect.DISARMED.value].thing if foe.has(CombatEffect.DISARMED) else ""


def attack_at_hand(game: FirstGame, foe: Foe) -> Weapon | None:
    """The usual one of those that it has not dropped."""
    held = tuple(each for each in foe.kind.attacks if each.name != dropped_by(foe))
    return melee.usual_attack(Fight.need(game), foe, held)


class RecoverWeapon(TableAction, tag="recover-weapon"):
    """A disarmed foe takes up its weapon, in place of an attack."""

    foe: Name

    uses_up_options = True

    def apply(self, game: FirstGame) -> None:
        foe = Fight.foe_named(game, self.foe)
        weapon = dropped_by(foe) or game.impossible(Kind.NOT_ALLOWED, f"{foe.name} has dropped nothing.")
        melee.require_quiet(game)
        game.require(foe.acted < foe.kind.might, Kind.ALREADY_DONE, f"{foe.name} has no action left.")
        spend_turn(game, foe.name)
        relieve(game, foe.name, CombatEffect.DISARMED)
        game.say(f"{foe.name} took up its {weapon}, in place of an attack.")


class FoeAttack(melee.FoeAttacking, tag="foe-attack"):
    """A foe attacks a hero, perhaps with a `called_shot`. If `protected`, their guardian pays 1 Hope to take it."""

    called_shot: Name | None = None
    protected: bool = False

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.target)
        rules = game.tables.combat
        foe, weapon = self._approach(game, hero)
        shot = find_key(self.called_shot, rules.foe_specials, "called shot of a foe's") if self.called_shot else ""
        if self.protected:
            guardian = guardian_of(game, hero) or game.impossible(Kind.NOT_ALLOWED, f"Nobody protects {hero.name}.")
            spend_hope(game, guardian, rules.tasks["protect-companion"].hope, f" to take the attack on {hero.name}")
            hero = game.hero(guardian.id)
        fighter = Fight.fighter_of(game, hero)
        close = not weapon.ranged
        maimed = foe.has(CombatEffect.MAIMED) and foe.effects[CombatEffect.MAIMED.value].thing == weapon.name
        pool = Pool(
            who=foe.name,
            hero=hero.id,
            what=f"{weapon.name} against {hero.name}",
            dice=(
                (weapon.name, weapon.rank),
                (CombatEffect.MAIMED.label, -1 if maimed else 0),
                ("Loremaster", self.modifier),
            ),
            bonus=foe.kind.level if weapon.favoured and not foe.has(CombatEffect.DISMAYED) else 0,
            target=arms.tn_to_hit_hero(game, hero, foe) if self.tn is None else self.tn,
            favoured=close and fighter.about(CombatEffect.IN_A_DUEL) == foe.name,
            ill_favoured=close and fighter.has(CombatEffect.STANDING_GROUND),
            weary=_is_weary(foe),
            icons_needed=int(bool(shot)),
        )
        defence = self.defence_of(game, hero, foe, weapon)
        parries = self.tn is None and not fighter.has(CombatEffect.FUMBLED)
        pool = defence.against(self.mannered(pool, foe), parries=parries)
        fell = Fell(game, foe, "attack", hero, ranged=weapon.ranged)
        if not (throw := self.make(game, pool, fell)):
            return
        guards = defence.conclude(throw)
        spend_turn(game, foe.name)
        relieve(game, hero.id, CombatEffect.FUMBLED)
        if throw.success:
            times = throw.grade if shot == "savage-blow" else throw.grade - 1
            more = foe.kind.level * times
            edge = 0 if shot == "pierce" else weapon.edge
            blow = melee.foes_blow(Blow, foe, weapon, throw, more_damage=more, edge=edge)
            melee.strike(game, softened(game, fell.on_its_hit(blow), guards))
            melee.strike_back(game, foe, guards)
            if shot == "break-shield":
                for shield in arms.shields_of(game, hero):
                    if not set(shield.rewards) & set(rules.unbreakable):
                        melee.break_shield(game, hero, shield)

    def _approach(self, game: FirstGame, hero: Hero) -> tuple[Foe, Weapon]:
        fight = Fight.need(game)
        foe = Fight.foe_named(game, self.foe)
        champion = champion_owed(game, foe)
        usual = attack_at_hand(game, foe)
        weapon = usual if usual and not self.attack else self.weapon_among(game, foe, foe.kind.attacks)
        self.close_in(game, hero, foe, weapon)
        hint = "In place of an attack it can take it up: recover-weapon, in orders."
        game.require(
            weapon.name != dropped_by(foe), Kind.NOT_ALLOWED, f"{foe.name} has dropped its {weapon.name}. {hint}"
        )
        if weapon.ranged:
            require_fit_for_ward(game, hero, foe)
        elif champion and fight.round:
            duel = f"The strongest foe must face the Champion, {champion.name}."
            game.require(champion.id == hero.id, Kind.NOT_ALLOWED, duel)
        return foe, weapon


def protection_pool(game: FirstGame, hero: Hero, injury: int) -> Pool:
    found = figures.all_figures(game.tables, hero)
    return Pool(
        what="Protection",
        dice=found["protection"].parts,
        bonus=found["protection_bonus"].total,
        target=injury,
        protects=True,
    )


class ProtectionRoll(arms.MeleeAttempt, tag="protection-roll"):
    """A hero's Protection test against a piercing blow."""

    kinds = (RollKind.PROTECTION,)

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        blow = Fight.piercing_blow_on(game, hero)
        pool = against_the_blow(protection_pool(game, hero, blow.injury), blow)
        if result := self.resolve(game, pool, RollKind.PROTECTION, struck_by(game, blow)):
            melee.drop_blow(game)
            if not result.throw.success:
                stop_pressing(game)
                TakeWound(hero=hero.id).apply(game)


class FoeProtection(melee.FoeRolling, tag="foe-protection"):
    """A foe's Protection test against a piercing blow."""

    def apply(self, game: FirstGame) -> None:
        foe = Fight.pierced_foe(game)
        step = game.tables.combat.great_size_penalty
        failing = foe.amount(CombatEffect.FAILING)
        broken = CombatEffect.ARMOUR_BROKEN.label, -1 if foe.has(CombatEffect.ARMOUR_BROKEN) else 0
        laid_bare = foe.effect(CombatEffect.LAID_BARE)
        is_bare_now = laid_bare and laid_bare.until == Fight.need(game).round
        bare = min(0, laid_bare.amount - foe.kind.armour - broken[1]) if laid_bare and is_bare_now else 0
        throw = self.withstand(game, broken, (CombatEffect.LAID_BARE.label, bare), weary=_is_weary(foe), bonus=-failing)
        if throw and throw.success and step and foe.kind.large and not foe.endurance:
            affect(game, foe.name, CombatEffect.FAILING, failing + step)
            game.say(f"{foe.name} is failing: its Protection is now at −{failing + step}.")
