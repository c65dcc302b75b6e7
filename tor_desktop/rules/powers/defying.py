"""Undoing a fell ability that a foe has paid for: one that is lit, or one that has just worked at once."""

from typing import NamedTuple

from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.powers.fell import UseFellAbility, abilities_of, give_its_gifts
from tor_desktop.rules.powers.tables import FellAbility
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed


class Paid(NamedTuple):
    """A foe's ability, by its id."""

    foe: str
    key: str
    ability: FellAbility


def _lit(game: FightGame) -> list[Paid]:
    fight = Fight.of(game)
    foes = fight.enemies if fight else []
    known = game.tables.fell_abilities
    return [Paid(foe.name, key, known[key]) for foe in foes for key in foe.readied if key in known]


def _just_worked(game: FightGame, fight: Fight) -> list[Paid]:
    last = game.last_act()
    if not (last and isinstance(last.action, UseFellAbility)) or last.action.cancel:
        return []
    foe = fight.foes[find_key(last.action.foe, fight.foes, "foe")]
    own = abilities_of(game, foe)
    key = find_key(last.action.ability, own, "fell ability")
    return [Paid(foe.name, key, own[key])] if own[key].works == "use" and not foe.out else []


def abilities_to_undo(game: FightGame) -> list[Paid]:
    """Each foe's latest comes last."""
    fight = Fight.of(game)
    return [*_lit(game), *_just_worked(game, fight)] if fight else []


def _chosen(game: FightGame, power: str, foes: tuple[str, ...], ability: str | None) -> Paid | None:
    named = [Fight.foe_named(game, name).name for name in foes]
    paid = [each for each in abilities_to_undo(game) if each.foe in named or not named]
    if not paid:
        who = f"{listed(named, 'or')} has no fell ability that" if named else "No fell ability"
        game.require(False, Kind.NOT_ALLOWED, f"{who} is lit or has just worked, so {power} has nothing to undo.")
        return None
    if ability:
        key = find_key(ability, {each.key: each.ability for each in paid}, "fell ability to undo")
        paid = [each for each in paid if each.key == key]
    owners = list(dict.fromkeys(each.foe for each in paid))
    if owners[1:]:
        raise Refusal(f"{power} undoes one ability. Name its foe: {listed(owners, 'or')}.")
    return paid[-1]


def hold_back(game: FightGame, power: str, foes: tuple[str, ...], ability: str | None) -> Paid | None:
    """The ability that the power is used against. One that has just worked is taken back, and is lit instead.

    There is none where the table keeps track of it: with no fight, in a player's copy, or by an overrule.
    """
    if not Fight.of(game) or game.company.copy or not (paid := _chosen(game, power, foes, ability)):
        return None
    foe = Fight.need(game).foes[paid.foe]
    if paid.key not in foe.readied and (last := game.last_act()):
        game.go_back_to(last.before)
        hate = max(0, Fight.need(game).foes[foe.name].hate - paid.ability.hate)
        Fight.change_foe(game, foe.name, hate=hate, readied=(*foe.readied, paid.key))
    return paid


def release_what_was_held_back(game: FightGame) -> None:
    """After a trial that has failed, or is void. An ability that waits for its moment stays lit."""
    for paid in _lit(game):
        if paid.ability.works == "use":
            foe = Fight.need(game).foes[paid.foe]
            Fight.change_foe(game, foe.name, readied=tuple(key for key in foe.readied if key != paid.key))
            give_its_gifts(game, foe.name, paid.key, paid.ability)
