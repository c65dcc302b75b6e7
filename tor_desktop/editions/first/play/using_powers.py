"""Calling on a power outside a roll, and a healer's roll."""

from msgspec.structs import replace

from tor_desktop.editions.first.actions.health import TreatWound, require_treatable
from tor_desktop.editions.first.play.attempts import Attempt, pool_of
from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.rules.action import Authority
from tor_desktop.rules.play.fight import Out
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.calling import begin_use, require_some_gain, trial_of
from tor_desktop.rules.powers.defying import hold_back, release_what_was_held_back
from tor_desktop.rules.powers.fell import cancel_readied
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.matching import Matcher
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal


class UsePower(Attempt, tag="use-power"):
    """Call on a `power` of a virtue or reward outside a roll. It may need a `skill`, a `companion` or a `foe`.

    One that undoes a fell `ability` takes its foe's latest, unless another is named.
    """

    power: Name
    skill: Name | None = None
    companion: Name | None = None
    foe: Name | None = None
    ability: Name | None = None

    usual_authority = Authority.CHOICE

    def _held(self, game: FirstGame) -> HeldPower[Power]:
        return using.find_power(game, game.hero(self.hero), self.power, "use")

    def hope_owed(self, game: FirstGame) -> int:
        return self._held(game).power.cost.hope

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        held = self._held(game)
        if held.power.gives.cancels_loss:
            raise Refusal(f"{held.name} is named as the loss comes: in lose-endurance, or land-blow.")
        foes = (self.foe,) if self.foe else ()
        defied = hold_back(game, held.name, foes, self.ability) if held.power.gives.undoes_ability else None
        hero = game.hero(hero.id)
        is_awake = hero.endurance and not hero.knocked_out
        game.require(is_awake or held.power.gives.saves_life, Kind.NOT_ALLOWED, f"{hero.name} is unconscious.")
        situation = begin_use(game, hero, held, self.companion, (defied.foe,) if defied else foes)
        if not (held.power.gives.puts_to_sleep or held.power.gives.undoes_ability):
            require_some_gain(game, hero, held, situation)
        using.require_affordable(game, hero, held, 1)
        if held.power.trial:
            skill, target = trial_of(game, held, self.skill, situation.foe)
            pool = pool_of(game, hero, skill, target)
            if not (result := self.resolve(game, replace(pool, what=f"{pool.what} ({held.name})"), skill, situation)):
                return
            situation = situation.after(result.throw)
        using.pay(game, hero, held)
        if situation.throw and not situation.throw.success:
            if defied:
                release_what_was_held_back(game)
            return
        using.bestow(game, hero, Matcher(game, hero, situation).applied(held), situation)
        if held.power.gives.puts_to_sleep and situation.foe:
            Fight.change_foe(game, situation.foe.name, out=Out.DOWN)
            game.say(f"{situation.foe.name} falls asleep.")
        if defied:
            is_great = bool(situation.throw and situation.throw.grade > 1)
            cancel_readied(game, Fight.need(game).foes[defied.foe], defied.key, returns_price=not is_great)


class HealingRoll(Attempt, tag="healing-roll"):
    """A hero rolls Healing to treat a `patient`'s wound. After a failure, the next try must wait for a night."""

    patient: Name

    usual_authority = Authority.SHEET

    def apply(self, game: FirstGame) -> None:
        patient = game.hero(self.patient)
        skill = game.tables.healing_skill
        require_treatable(game, patient)
        pool = pool_of(game, game.hero(self.hero), skill)
        if throw := self.make(game, replace(pool, what=f"{pool.what} for {patient.name}"), skill):
            TreatWound(hero=patient.id, success=throw.success).apply(game)
