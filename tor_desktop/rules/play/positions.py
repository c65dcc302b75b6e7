"""Where everyone stands in a fight: stances, and who faces whom."""

from tor_desktop.rules.names import find_key
from tor_desktop.rules.play import melee, rear, turns
from tor_desktop.rules.play.fight import (
    Fight,
    FightGame,
    Foe,
    SharedEffect,
    heroes_fighting,
    is_down,
)
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.trials import is_allowed
from tor_desktop.rules.record import Name, Names
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed


class SetStance(TableAction, tag="set-stance"):
    """Choose a hero's stance, before they act in the round."""

    hero: Name
    stance: Name

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.combat
        fight = Fight.need(game)
        fighter = Fight.fighter_of(game, hero)
        key = find_key(self.stance, rules.stances, "stance")
        if key == fighter.stance:
            return
        for kind in fight.effects_on(hero.id):
            holds = fighter.effects[kind.value].holds
            game.require(not holds, Kind.NOT_ALLOWED, f"{hero.name} cannot change stance: {kind.label.lower()}.")
        late = fight.round and fighter.acted and not fighter.has(SharedEffect.KNOCKED_BACK)
        game.require(not late, Kind.WRONG_TIME, f"{hero.name} has acted; stances are chosen as a round begins.")
        barred = fight.bar_to_stance(hero.id, key, rules)
        game.require(not barred, Kind.NOT_ALLOWED, barred)
        Fight.change_fighter(game, hero.id, stance=key, engaged=() if rules.stances[key].rearward else fighter.engaged)
        if rules.stances[key].rearward:
            _require_screen(game, hero.id)
        game.say(f"{hero.name} took {rules.stances[key].name} stance.", hero)


def _require_screen(game: FightGame, hero: str) -> None:
    front = rear.in_front(game)
    lack = rear.lack_of_screen(game, rear.in_the_rear(game))
    game.require(not lack, Kind.NOT_ALLOWED, lack)
    Fight.change_fighter(game, hero, ruled_screen=front if lack else None)


class Engage(TableAction, tag="engage"):
    """Say which `foes` a hero faces. An attack at close quarters engages by itself."""

    hero: Name
    foes: Names = ()

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        Fight.require_part(game, hero)
        Fight.change_fighter(game, hero.id, engaged=())
        for name in self.foes:
            melee.engage(game, hero, Fight.foe_named(game, name))
        game.say(f"{hero.name} faces {listed(Fight.fighter_of(game, hero).engaged) or 'nobody'}.", hero)


class PlaceFoe(TableAction, tag="place-foe"):
    """Set a `foe` against one `hero` alone. With none it stands off, and only shoots."""

    foe: Name
    hero: Name | None = None

    def apply(self, game: FightGame) -> None:
        foe = Fight.foe_named(game, self.foe)
        for key, fighter in Fight.need(game).fighters.items():
            Fight.change_fighter(game, key, engaged=tuple(name for name in fighter.engaged if name != foe.name))
        if self.hero is None:
            Fight.change_foe(game, foe.name, stands_off=True)
            game.say(f"{foe.name} stands off.")
            return
        hero = game.hero(self.hero)
        Fight.require_part(game, hero)
        game.require(not is_down(game, hero), Kind.NOT_ALLOWED, f"{hero.name} is out of the fight.")
        melee.engage(game, hero, foe)
        game.say(f"{foe.name} faces {hero.name}.", hero)


def _can_engage(game: FightGame, hero: Adventurer, foe: Foe) -> bool:
    return is_allowed(game, PlaceFoe(foe=foe.name, hero=hero.id))


def pair_off_free_foes(game: FightGame) -> None:
    """Each foe that is free closes with the least beset hero whom it may. The strongest choose first."""
    free = (foe for foe in Fight.need(game).enemies if not (foe.stands_off or turns.opponents_of(game, foe)))
    for foe in sorted(free, key=lambda foe: -foe.kind.level):
        heroes = sorted(heroes_fighting(game), key=lambda hero: len(Fight.need(game).engaging(hero.id)))
        if hero := next((hero for hero in heroes if _can_engage(game, hero, foe)), None):
            melee.engage(game, hero, foe)
