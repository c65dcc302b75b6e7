"""A healer's roll."""

from msgspec.structs import replace

from tor_desktop.editions.second.actions.health import FirstAid, require_need_of_first_aid, require_untried_today
from tor_desktop.editions.second.play.attempts import Attempt, pool_of
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Ailment, Hero, SecondGame
from tor_desktop.rules.action import Authority
from tor_desktop.rules.adventurers.condition import SetPoison
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import Modifier
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.rolls import naming
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind


def healing_skills(game: SecondGame, healer: Hero) -> dict[str, str]:
    """Each with the power that allows it for a wound, if it needs one."""
    powers: InForce[Power] = standing_powers(game, healer)
    others = {each.power.allows.heals_with: each.name for each in powers if each.power.allows.heals_with}
    return {game.tables.recovery.healing_skill: ""} | others


class HealingRoll(Attempt, tag="healing-roll"):
    """A hero gives first aid to a `patient`, saves one who is dying, or with `poison` draws that out."""

    patient: Name
    poison: bool = False
    skill: Name | None = None

    usual_authority = Authority.SHEET

    def apply(self, game: SecondGame) -> None:
        healer = game.hero(self.hero)
        patient = game.hero(self.patient)
        tables = game.tables
        skill = find_key(self.skill or tables.recovery.healing_skill, tables.skills, "skill")
        allowed = {tables.recovery.healing_skill: ""} if self.poison else healing_skills(game, healer)
        game.require(
            skill in allowed, Kind.NOT_ALLOWED, f"{healer.name} cannot do that with {tables.skills[skill].name}."
        )
        pool = naming(pool_of(game, healer, skill, *self._hardship(game, patient)), *filter(None, [allowed.get(skill)]))
        if not (throw := self.make(game, replace(pool, what=f"{pool.what} for {patient.name}"), skill)):
            return
        if not throw.success:
            self._fail(game, game.hero(patient.id))
        elif self.poison:
            SetPoison(hero=patient.id).apply(game)
        else:
            FirstAid(hero=patient.id, icons=throw.icons).apply(game)

    def _fail(self, game: SecondGame, patient: Hero) -> None:
        """The dying have no day to wait."""
        if patient.is_dying and not self.poison:
            game.say(f"{patient.name} is still dying.", patient)
            return
        ailment: Ailment = "poison" if self.poison else "wound"
        game.change(patient, healing_failed=tuple(dict.fromkeys((*patient.healing_failed, ailment))))
        game.say(f"{patient.name} is no better. It can be tried again after a day.", patient)

    def _hardship(self, game: SecondGame, patient: Hero) -> list[Modifier]:
        """Refuses a patient who has no need of it."""
        if not self.poison:
            require_need_of_first_aid(game, patient)
            return []
        if not patient.poison:
            game.impossible(Kind.NOT_ALLOWED, f"{patient.name} is not Poisoned.")
        require_untried_today(game, patient, "poison")
        grade = game.tables.harm_grades[patient.poison]
        return [(f"{grade.name.lower()} poison", grade.healing_dice)]
