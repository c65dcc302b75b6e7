"""The rear, which lasts only as long as there is a line in front of it."""

from collections.abc import Iterable

from tor_desktop.rules.play.fight import Fight, FightGame, heroes_fighting
from tor_desktop.rules.play.melee import is_rearward
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.state import Adventurer


def in_the_rear(game: FightGame) -> list[Adventurer]:
    fighters = Fight.need(game).fighters
    return [hero for hero in heroes_fighting(game) if is_rearward(game, fighters[hero.id])]


def in_front(game: FightGame) -> int:
    """With any hounds and the like that stand there."""
    heroes = heroes_fighting(game)
    helpers = sum(standing_powers(game, hero).total(lambda power: power.allows.close_fighters) for hero in heroes)
    return len(heroes) - len(in_the_rear(game)) + helpers


def _needed_in_front(game: FightGame, hero: Adventurer) -> int:
    needs = (each.power.allows.needs_in_front for each in standing_powers(game, hero))
    return min((need for need in needs if need is not None), default=game.tables.combat.close_for_each_rearward)


def lack_of_screen(game: FightGame, rear: Iterable[Adventurer]) -> str:
    """Says why those heroes cannot keep to the rear, if they cannot."""
    rules = game.tables.combat
    if in_front(game) < sum(_needed_in_front(game, hero) for hero in rear):
        return f"Each hero in the rear needs {rules.close_for_each_rearward} in close stances."
    overrun = rules.overrun_by and len(Fight.need(game).enemies) > rules.overrun_by * len(heroes_fighting(game))
    return "The foes are too many for anyone to keep to the rear." if overrun else ""


def close_ranks(game: FightGame) -> None:
    """Those who can keep to the rear no longer are drawn into close combat, the last in the company first."""
    if not (fight := Fight.of(game)) or not fight.enemies:
        return
    rules = game.tables.combat
    rear = in_the_rear(game)
    by_right = [hero for hero in rear if fight.fighters[hero.id].ruled_screen is None]
    for hero in reversed(rear):
        if (ruled := fight.fighters[hero.id].ruled_screen) is None:
            lack = lack_of_screen(game, by_right)
            if lack:
                by_right.remove(hero)
        else:
            lack = "The line in front has thinned." if in_front(game) < ruled else ""
        if lack:
            Fight.change_fighter(game, hero.id, stance=rules.usual_stance, ruled_screen=None)
            game.say(f"{hero.name} is forced into {rules.stances[rules.usual_stance].name} stance. {lack}", hero)
