"""Attacks, called shots and Protection, in a fight that is played from a hero's sheet."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from tor_desktop.editions.first import gear
from tor_desktop.editions.first.actions.health import TakeWound
from tor_desktop.editions.first.play import arms, attacks
from tor_desktop.editions.first.play.attempts import Attempt, Result, pool_of
from tor_desktop.editions.first.play.blows import protection_pool
from tor_desktop.editions.first.play.fight import CombatEffect
from tor_desktop.editions.first.play.tables import Stance
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.action import Authority
from tor_desktop.rules.dice import EYE
from tor_desktop.rules.names import row
from tor_desktop.rules.play import skirmish
from tor_desktop.rules.play.rolling import Target
from tor_desktop.rules.play.skirmish import Opponent
from tor_desktop.rules.play.weapons import let_fly, weapon_named
from tor_desktop.rules.powers.combat import sharpened
from tor_desktop.rules.powers.facts import Fact, RollKind
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.record import Name, Score
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import signed


def stance_tn(game: FirstGame, stance: str) -> int:
    rules = game.tables.combat
    return row(rules.stances, stance, Stance).tn if stance else rules.volley_tn


def _tell_of_afflictions(game: FirstGame, hero: Hero, powers: InForce[Power]) -> None:
    """What a hit leaves on the foe. The table applies it."""
    for name in powers.names(lambda power: power.hit.wearies)[:1]:
        game.say(f"{name}: the foe is Weary for the rest of the fight.", hero)
    for name, most in powers.parts(lambda power: power.hit.most_protection_dice)[:1]:
        game.say(f"{name}: next round, the foe has at most {most}d of Protection.", hero)
    for name in powers.names(lambda power: power.hit.staggers_without_hate)[:1]:
        game.say(f"{name}: a foe with no Hate left loses its next attack.", hero)


class Strike(Attempt, tag="strike"):
    """Attack from the sheet, against a foe's `parry` with its shield. It may be a `called_shot`, or `thrown`."""

    weapon: Name
    parry: Score = 0
    called_shot: Name | None = None
    foe: Opponent = Opponent()
    thrown: bool = False
    mounted: bool = False

    kinds = (RollKind.ATTACK,)
    usual_authority = Authority.SHEET

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.combat
        item = weapon_named(game, hero, self.weapon, arms.carried_weapons(game, hero))
        approach = skirmish.approach_with(
            game,
            hero,
            item.name,
            close=arms.serves_up_close(game, hero, item),
            ranged=item.type in rules.bows + rules.thrown,
            thrown=self.thrown,
        )
        shot = attacks.shot_with(game, item, self.called_shot, ranged=approach.ranged) if self.called_shot else ""
        facts = [approach.manner, gear.type_of(game.tables, item).group]
        facts += [CombatEffect.MOUNTED.value] if self.mounted else []
        about = with_fields(self.foe.situation(approach.stance, *facts), weapon=item)
        pool = pool_of(game, hero, item.type, stance_tn(game, approach.stance) + self.parry)
        pool = replace(pool, what=f"{item.name} against Parry {signed(self.parry)}", icons_needed=int(bool(shot)))
        if self.mounted:
            pool = attacks.from_the_saddle(game, hero, item, pool, self.foreseen_powers(game, item.type, about))
        if not (result := self.resolve(game, pool, item.type, about)):
            return
        skirmish.note_attack(game, hero, approach, mounted=self.mounted)
        if result.throw.success:
            self._hit(game, result, item, shot, ranged=approach.ranged)
        elif shot and result.throw.face == EYE:
            skirmish.change_skirmish(game, hero, fumbled=True)
            game.say(f"{hero.name} fumbled: Parry and shield will not count against the next attack.", hero)
        if arms.leaves_no_hand_for_the_shield(game, hero, item):
            skirmish.idle_the_shield(game, hero, item.name)
        if approach.ranged and item.type in rules.thrown:
            let_fly(game, hero, item)

    def _hit(self, game: FirstGame, result: Result, item: WarGear, shot: str, *, ranged: bool) -> None:
        hero = game.hero(self.hero)
        blow = sharpened(game, attacks.blow_of(game, result, skirmish.THE_FOE, item, ranged=ranged), result.powers)
        skirmish.tell_of_hit(game, hero, attacks.as_called(game, blow, shot or attacks.shot_by_powers(result.powers)))
        skirmish.tell_of_what_follows(game, hero, result.powers)
        _tell_of_afflictions(game, hero, result.powers)


class ResistWound(Attempt, tag="resist-wound"):
    """A Protection test from the sheet: against the piercing blow that waits, or an `injury`."""

    injury: Target | None = None
    foe: Opponent = Opponent()

    kinds = (RollKind.PROTECTION,)
    usual_authority = Authority.SHEET

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        pool = protection_pool(game, hero, skirmish.injury_to_resist(game, hero, self.injury))
        about = self.foe.situation(skirmish.stance_held(game, hero), Fact.PIERCED)
        if result := self.resolve(game, pool, RollKind.PROTECTION, about):
            skirmish.conclude_protection(game, hero, result.throw, TakeWound(hero=hero.id))
