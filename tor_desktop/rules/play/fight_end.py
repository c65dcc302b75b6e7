"""How a fight ends, and what is told of it."""

from tor_desktop.rules.adventurers.belongings import take_back_gear
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import (
    Fight,
    FightGame,
    Out,
    heroes_fighting,
)
from tor_desktop.rules.play.rolling import names_of
from tor_desktop.rules.powers.using import set_off
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import listed


def _verdict(game: FightGame) -> tuple[str, str]:
    """As the story's heading has it, and as the sentence that the fight ended goes on."""
    fight = Fight.need(game)
    if fight.foes and not fight.enemies:
        return "won", " in victory"
    if heroes_fighting(game):
        return ("broken off", ", broken off") if fight.foes else ("ended", "")
    if all(each.out == Out.ESCAPED for each in fight.fighters.values()):
        return "fled", " in flight"
    return "lost", " in defeat"


def _tale(game: FightGame) -> str:
    fight = Fight.need(game)
    escaped = [key for key, each in fight.fighters.items() if each.out == Out.ESCAPED]
    gone = [foe.name for foe in fight.foes.values() if foe.out == Out.GONE]
    sentences = (
        f"Against {fight.foes_in_words()}." if fight.name and fight.foes else "",
        f"{names_of(game, escaped)} fled." if escaped else "",
        f"{listed(gone)} fled or yielded." if gone else "",
    )
    return " ".join(filter(None, sentences))


def end_fight(game: FightGame) -> None:
    fight = Fight.need(game)
    game.require(not fight.blows, Kind.PENDING, melee.BLOW_WAITS)
    beaten = f", with {len(fight.foes) - len(fight.enemies)} of {len(fight.foes)} foes beaten" if fight.foes else ""
    fighting = heroes_fighting(game)
    when = f"in round {fight.round}" if fight.round else "at its onset"
    verdict, manner = _verdict(game)
    fight.end(game, f"{manner} {when}{beaten}", f"{verdict} {when}", _tale(game))
    for hero in (game.hero(key) for key, fighter in fight.fighters.items() if fighter.out != Out.ESCAPED):
        if thrown := take_back_gear(game, hero, "thrown"):
            game.say(f"{hero.name} took up {listed(thrown)}.", hero)
    for hero in fighting:
        set_off(game, hero, "fight-end")
