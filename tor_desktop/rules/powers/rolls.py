"""What powers do to a hero's roll, in both editions."""

from dataclasses import replace as with_fields
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.fight import FightGame
from tor_desktop.rules.play.records import Pool
from tor_desktop.rules.play.rolling import Rolling
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.situation import Situation, ticked
from tor_desktop.rules.powers.tables import Power
from tor_desktop.rules.record import SHORT_LIST, Name, Score, Ticks


class HerosRoll(Rolling):
    hero: Name
    circumstances: Ticks = {}
    # Those that the hero calls on, by name. One that can be paid for several times over takes a number.
    powers: Annotated[dict[Name, bool | Score], SHORT_LIST] = {}

    # What sort of roll it always is.
    kinds: ClassVar[tuple[RollKind, ...]] = ()

    def known_facts(self, game: FightGame) -> set[str]:
        """What is so of it, whatever is rolled."""
        return {*self.kinds, *ticked(game, self.circumstances)}

    def situation(self, game: FightGame, ability: str, about: Situation | None = None) -> Situation:
        facts = self.known_facts(game) | facts_of_an_ability(game, ability)
        return with_fields((about or Situation()).with_facts(*facts), ability=ability)


def facts_of_an_ability(game: SharedGame, ability: str) -> set[str]:
    if not (skill := game.tables.skills.get(ability)):
        return {ability} - {""}
    return {ability, RollKind.SKILL, getattr(skill, "group", "")} - {""}


def naming(pool: Pool, *names: str) -> Pool:
    return replace(pool, powers=tuple(dict.fromkeys((*pool.powers, *names))))


def with_powers(pool: Pool, powers: InForce[Any]) -> Pool:
    """With all the effects that the editions share, but for their dice."""
    shared: InForce[Power] = powers
    favouring = shared.names(lambda power: power.roll.favoured)
    hindering = shared.names(lambda power: power.roll.ill_favoured)
    freshening = shared.names(lambda power: power.roll.ignores_weary) if pool.weary else []
    luckless = shared.names(lambda power: power.roll.eye_fails)
    assuring = shared.names(lambda power: power.roll.succeeds)
    sums = shared.parts(lambda power: power.roll.bonus) + shared.parts(lambda power: power.roll.tn)
    pool = replace(
        pool,
        bonus=pool.bonus + shared.total(lambda power: power.roll.bonus),
        target=max(0, (pool.target or 0) + shared.total(lambda power: power.roll.tn)),
        favoured=pool.favoured or bool(favouring),
        ill_favoured=pool.ill_favoured or bool(hindering),
        weary=pool.weary and not freshening,
        eye_fails=pool.eye_fails or bool(luckless),
        certain=pool.certain or bool(assuring),
    )
    return naming(pool, *favouring, *hindering, *freshening, *luckless, *assuring, *(name for name, _ in sums))
