"""The rear, which lasts only as long as there is a line in front of it."""

from tor_desktop.rules.play.fight import Fight, FightGame, heroes_fighting
from tor_desktop.rules.play.melee import is_rearward


def in_front(game: FightGame) -> int:
    fighters = Fight.need(game).fighters
    return sum(not is_rearward(game, fighters[hero.id]) for hero in heroes_fighting(game))


def lack_of_screen(game: FightGame, rear: int) -> str:
    """Says why so many heroes cannot keep to the rear, if they cannot."""
    rules = game.tables.combat
    if in_front(game) < rear * rules.close_for_each_rearward:
        return f"Each hero in the rear needs {rules.close_for_each_rearward} in close stances."
    overrun = rules.overrun_by and len(Fight.need(game).enemies) > rules.overrun_by * len(heroes_fighting(game))
    return "The foes are too many for anyone to keep to the rear." if overrun else ""


def close_ranks(game: FightGame) -> None:
    """Those who can keep to the rear no longer are drawn into close combat, the last in the company first."""
    if not (fight := Fight.of(game)) or not fight.enemies:
        return
    rules = game.tables.combat
    rear = [hero for hero in heroes_fighting(game) if is_rearward(game, fight.fighters[hero.id])]
    by_right = sum(fight.fighters[hero.id].ruled_screen is None for hero in rear)
    for hero in reversed(rear):
        if (ruled := fight.fighters[hero.id].ruled_screen) is None:
            lack = lack_of_screen(game, by_right)
            if lack:
                by_right -= 1
        else:
            lack = "The line in front has thinned." if in_front(game) < ruled else ""
        if lack:
            Fight.change_fighter(game, hero.id, stance=rules.usual_stance, ruled_screen=None)
            game.say(f"{hero.name} is forced into {rules.stances[rules.usual_stance].name} stance. {lack}", hero)
