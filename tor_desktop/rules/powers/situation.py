"""A moment of play, as the conditions of powers see it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from tor_desktop.rules.dice import EYE, GANDALF
from tor_desktop.rules.game import Answer, SharedGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.fight import Fight, Foe
from tor_desktop.rules.play.records import Throw
from tor_desktop.rules.play.scene import innermost_scene, is_beside, scenes_under_way
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.state import Adventurer, WarGear
from tor_desktop.rules.terms import Condition


@dataclass(frozen=True)
class Situation:
    """The `facts` are those of the deed itself. What is so of the hero and the scene is looked up when needed."""

    facts: frozenset[str] = frozenset()
    # What may yet turn out to be so, for a form that is still being filled in.
    possible: frozenset[str] = frozenset()
    is_foreseen: bool = False
    ability: str = ""
    foe: Foe | None = None
    weapon: WarGear | None = None
    # For whom it is done.
    companion: str = ""
    throw: Throw | None = None
    damage: int = 0

    def with_facts(self, *facts: str) -> "Situation":
        return replace(self, facts=self.facts | set(facts))

    def after(self, throw: Throw) -> "Situation":
        holding = {
            Fact.SUCCESS: throw.success,
            Fact.FAILURE: not throw.success,
            Fact.ORDINARY: throw.degree == "ordinary",
            Fact.GREAT: throw.degree in ("great", "extraordinary"),
            Fact.EXTRAORDINARY: throw.degree == "extraordinary",
            Fact.GANDALF: throw.kept == GANDALF,
            Fact.EYE: throw.kept == EYE,
        }
        return replace(self, throw=throw).with_facts(*_true_in(holding))


def _true_in(holding: Mapping[Fact, object]) -> list[str]:
    return [fact for fact, holds in holding.items() if holds]


def facing(foe: Foe, *facts: str, ranged: bool, weapon: WarGear | None = None) -> Situation:
    """An attack, by that foe or on it."""
    manner = Fact.RANGED if ranged else Fact.CLOSE
    return Situation(frozenset((manner, *facts)), foe=foe, weapon=weapon)


def ticked(game: SharedGame, ticks: Mapping[str, bool]) -> list[str]:
    known = game.tables.conditions.circumstances
    return [find_key(name, known, "circumstance") for name, is_so in ticks.items() if is_so]


def facts_of_a_foe(foe: Foe) -> list[str]:
    facts = {Fact.LARGE_FOE: foe.kind.large, Fact.SERVANT: not foe.kind.resolve, Fact.READIED_FOE: bool(foe.readied)}
    return [*foe.kind.kinds, *_true_in(facts)]


def by_kindred(game: SharedGame, about: str, culture: str) -> list[str]:
    """The circumstances that follow from the hero's, or the audience's, being of that culture."""
    kindred = getattr(game.tables.cultures.get(culture), "kindred", "")
    circumstances = game.tables.conditions.circumstances.items()
    return [key for key, each in circumstances if kindred and (each.about, each.kindred) == (about, kindred)]


def _in_a_fight(fight: Fight, hero: Adventurer) -> list[str]:
    blow = next(iter(fight.blows), None)
    fighter = fight.fighters[hero.id]
    holding = {
        Fact.IN_FIGHT: True,
        Fact.ONSET: not fight.round,
        Fact.FIRST_ROUND: fight.round == 1,
        Fact.LATER_ROUND: fight.round > 1,
        Fact.STILL_ENGAGED: any(foe.name in fighter.engaged_before for foe in fight.engaging(hero.id)),
        Fact.OUTNUMBERED: len(fight.engaging(hero.id)) > 1,
        Fact.PIERCED: blow and blow.landed and blow.target == hero.id,
        Fact.AMBUSHED: "company" in (fight.ambushed, fight.surprised) and not fight.round,
    }
    return [*_true_in(holding), *([fighter.stance] if fight.round else [])]


def is_anyone_harmed(game: SharedGame, hero: Adventurer) -> bool:
    harms = {Condition.WOUNDED, Condition.MISERABLE}
    present = (each for each in game.heroes if is_beside(game, hero, each))
    return any(harms & set(game.hooks.conditions(game, each)) for each in present)


def facts_around(game: SharedGame, hero: Adventurer) -> frozenset[str]:
    """What is so of the hero, and of the scenes that they are in."""
    return about_a_hero(game, hero, _facts_around)


def about_a_hero(game: SharedGame, hero: Adventurer, work_out: Callable[[SharedGame, Adventurer], Answer]) -> Answer:
    """Worked out once, unless it is of a hero as they might be."""
    if game.state.heroes.get(hero.id) is not hero:
        return work_out(game, hero)
    return game.remembered((work_out, hero.id), lambda: work_out(game, hero))


def _facts_around(game: SharedGame, hero: Adventurer) -> frozenset[str]:
    phase = parts.phase_of(game, hero)
    holding = {Fact.IN_PHASE: phase, Fact.AT_YEARS_END: phase and phase.years_end}
    facts = [*_true_in(holding), *(each.value for each in game.hooks.conditions(game, hero))]
    facts += [*by_kindred(game, "hero", hero.culture), *game.hooks.facts_of(game, hero)]
    if scene := innermost_scene(game, hero):
        facts += scene.surroundings
    for scene in scenes_under_way(game):
        if isinstance(scene, Fight) and hero.id in scene.fighters:
            facts += _in_a_fight(scene, hero)
        elif isinstance(scene, Travels) and hero.id in scene.heroes:
            facts += [Fact.ON_JOURNEY, *scene.roles_of(hero.id)]
    return frozenset(facts)


def foreseen(facts: Iterable[str], possible: Iterable[str]) -> Situation:
    return Situation(frozenset(facts), frozenset(possible), is_foreseen=True)
