"""What both editions do alike when a hero calls on a power outside a roll."""

from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import Fight, FightGame, Foe
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.matching import AnyPower, Applied, being_used
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.powers.tables import is_set
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed


def begin_use(
    game: FightGame, hero: Adventurer, held: AnyPower, companion: str | None, foes: tuple[str, ...]
) -> Situation:
    """Refuses what the rules do not allow. One that tells of a foe is aimed at the first, or else at the strongest."""
    game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
    fight = Fight.of(game)
    named = [Fight.foe_named(game, name) for name in foes]
    strongest = max(fight.enemies if fight else (), key=lambda each: each.kind.level, default=None)
    foe = named[0] if named else strongest
    if held.power.gives.to == "companion" and (not companion or game.hero(companion).id == hero.id):
        raise Refusal(f"Choose the companion for whom {hero.name} uses {held.name}.")
    situation = Situation(foe=foe, companion=game.hero(companion).id if companion else "")
    using.require_usable(game, hero, held, situation)
    if held.power.cost.action and fight:
        melee.require_turn(game, hero)
    return situation.with_facts(being_used(held.key))


def require_some_gain(game: FightGame, hero: Adventurer, held: AnyPower, situation: Situation) -> None:
    """Refuses a power whose gifts would change nothing, unless its trial sets off another."""
    siblings = game.hooks.powers_of(game, hero)
    sets_off_more = any(each.source.key_of(each.power.when.using) == held.key for each in siblings)
    if sets_off_more or not is_set(held.power.gives):
        return
    what_if = game.with_state(game.state)
    # How strong it is may hang on a roll that is still to come, but any strength shows whether it has a use.
    using.bestow(what_if, hero, Applied(held, repeats=1, factor=1, least=0), situation)
    game.require(what_if.state != game.state, Kind.NOT_ALLOWED, f"{held.name} would do nothing just now.")


def trial_of(game: FightGame, held: AnyPower, typed: str | None, foe: Foe | None = None) -> tuple[str, int | None]:
    """The skill that is rolled, and the target number if it is not the usual one."""
    trial = held.power.trial
    abilities = game.tables.abilities
    skill = find_key(typed or next(iter(trial.skills), ""), abilities, "skill")
    names = listed((ability_name(game.tables, key) for key in trial.skills), "or")
    game.require(skill in (trial.skills or abilities), Kind.NOT_ALLOWED, f"{held.name} takes {names}.")
    return skill, trial.tn + (foe.kind.level if foe and trial.against_level else 0) or None
