"""The board of a fight: who stands where, how each fares, and what a click or a drag on them does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.explained import FiguresByKey
from tor_desktop.rules.play import turns
from tor_desktop.rules.play.adversary_words import attacks_text
from tor_desktop.rules.play.fight import Fight, FightGame, Foe, Out, SharedEffect, heroes_fighting, is_down
from tor_desktop.rules.play.fight_actions import ClearEffect, EditFoe
from tor_desktop.rules.play.melee import is_rearward, spared_by_knockback
from tor_desktop.rules.play.positions import Engage, PlaceFoe, SetStance
from tor_desktop.rules.play.pressing import KnockBack
from tor_desktop.rules.powers.fell import UseFellAbility, abilities_of
from tor_desktop.rules.powers.matching import in_force
from tor_desktop.rules.powers.situation import Situation, facing
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import Condition, labels_of
from tor_desktop.rules.words import capitalised, counted, listed
from tor_desktop.sheet.building import SEPARATOR, asking, menu, menu_of, saying
from tor_desktop.sheet.cells import Board, Button, Chip, Lane, Meter, Pairing, Tip, Token
from tor_desktop.sheet.commands import Command, Do, Go, SetOption
from tor_desktop.sheet.forms import Field, Form, form, plain_options
from tor_desktop.views.emblems import hero_emblem
from tor_desktop.views.play.fight_views import FightViews, doing
from tor_desktop.views.play.rolls import toggle

# The option that says who is to act, and in which of their ways. It is no field of any roll.
_ACTOR_KEY = "who acts"
ACTOR = Field(_ACTOR_KEY, "Who acts", resets=True)
# No id or name can be the key of a lane, since they have no line breaks.
_STANDING_OFF = "\nstanding off"
_NOT_ENGAGED = "\nnot engaged"
_HERO_HINT = "Drag to another stance, or press Shift with Up or Down. Right-click, or press M, for more."
_FOE_HINT = "Drag to another hero, or press Shift with Up or Down. Right-click, or press M, for more."


@dataclass(frozen=True)
class Spotlight:
    """Who is acting, and at whom. `aims` has the command that takes each other one as the target."""

    actor: str = ""
    target: str = ""
    aims: Mapping[str, Command] | None = None


class Actor(NamedTuple):
    """The combatant whom the Loremaster has put forward, and the title of the roll that is picked for them."""

    key: str = ""
    way: str = ""


def choosing(key: str, way: str = "") -> SetOption:
    return SetOption(replace(ACTOR, value=Actor(key, way)))


def chosen_actor(options: Mapping[str, Field]) -> Actor:
    return Actor(*options[ACTOR.key].value) if ACTOR.key in options else Actor()


def _lane_key(stance: str) -> str:
    return f"\n{stance}"


def _neighbours(keys: list[str], here: str) -> tuple[str, str]:
    """The places above and below it. Each is empty where there is none."""
    place = keys.index(here) if here in keys else len(keys)
    above = keys[place - 1] if place else ""
    below = next(iter(keys[place + 1 :]), "")
    return above, below


def _clearing(game: FightGame, key: str) -> list[Button]:
    effects = Fight.need(game).effects_on(key)
    return [doing(f"Clear “{each.label}”", ClearEffect(who=key, effect=each.value)) for each in effects]


def _figures(game: FightGame, hero: Adventurer) -> FiguresByKey:
    return game.remembered((_figures, hero.id), lambda: game.hooks.figures(game, hero))


def _parry(game: FightGame, views: FightViews, hero: Adventurer) -> int:
    """The hero's Parry against the first foe that they face, or else against any."""
    fight = Fight.need(game)
    fighter = fight.fighters[hero.id]
    found = _figures(game, hero)
    foe = next(iter(fight.engaging(hero.id)), None)
    powers = in_force(game, hero, facing(foe, ranged=False) if foe else Situation(), "defence")
    shield = 0 if fighter.has(SharedEffect.BOTH_HANDS) else found["shield"].total
    guards = sum(amount for _, amount in game.hooks.parry_by_powers(game, hero, powers))
    return found["parry"].total + shield + sum(map(fighter.amount, views.parrying)) + guards


def _plain_hero(game: FightGame, views: FightViews, hero: Adventurer) -> Token:
    fight = Fight.need(game)
    fighter = fight.fighters[hero.id]
    most = _figures(game, hero)["max_endurance"].total
    conditions = list(game.hooks.conditions(game, hero))
    shown = (each for each in fight.effects_on(hero.id) if views.shows(game, hero, each))
    effects = (each.label for each in shown if each != SharedEffect.PASSED)
    states = (fighter.out.label, *labels_of(conditions), *views.remarks(game, hero), *effects)
    token = Token(
        hero.id,
        hero.name,
        hero_emblem(game.tables, hero),
        Meter("Endurance", hero.endurance, most, most if Condition.WEARY in conditions else 0),
        states=tuple(capitalised(each) for each in states if each),
    )
    if is_down(game, hero) or fighter.has(SharedEffect.SURPRISED):
        return replace(token, look="out")
    is_done = bool(fight.round or fighter.acted) and not turns.has_a_turn(game, hero)
    return replace(token, look="done" if is_done else "ready")


def _knockback_chips(game: FightGame, hero: Adventurer) -> tuple[Chip, ...]:
    struck = Fight.need(game).fighters[hero.id].struck
    if not (hero.endurance and (spared := spared_by_knockback(struck))):
        return ()
    about = saying(f"Be knocked back after all. It halves the hit of {struck}, and costs an action.")
    return (Chip(f"Knockback +{spared}", False, about, Do((KnockBack(hero=hero.id),)), f"Knock back {hero.name}"),)


def _loremasters_hero(game: FightGame, views: FightViews, hero: Adventurer, token: Token) -> Token:
    fight = Fight.need(game)
    stances = game.tables.combat.stances
    faced = tuple(foe.name for foe in fight.engaging(hero.id))
    takings = {key: doing(each.name, SetStance(hero=hero.id, stance=key)) for key, each in stances.items()}
    foes = Field("foes", "Foes", "several", faced, plain_options(foe.name for foe in fight.enemies))
    offers = (
        Button("Take the turn", choosing(hero.id)),
        menu("Stance", takings.values()),
        asking("Face foes…", form(f"{hero.name} faces", Engage(hero=hero.id), foes)),
        *_clearing(game, hero.id),
        SEPARATOR,
        Button("Go to the sheet", Go(hero.id)),
    )
    moves = {_lane_key(key): each.command for key, each in takings.items() if each.command}
    figures = (("Hope", str(hero.hope)), ("Parry", str(_parry(game, views, hero))))
    return replace(
        token,
        chips=_knockback_chips(game, hero),
        tip=Tip(hero.name, figures, hint=_HERO_HINT),
        command=choosing(hero.id),
        menu=menu_of(offers),
        moves=moves,
        steps=_neighbours(list(moves), _lane_key(fight.fighters[hero.id].stance)),
    )


def _plain_foe(game: FightGame, foe: Foe) -> Token:
    """As the whole table knows it. Weariness would tell that it has no Hate left."""
    fight = Fight.need(game)
    effects = (each for each in fight.effects_on(foe.name) if each not in (SharedEffect.PASSED, SharedEffect.WEARY))
    wounds = [counted(foe.wounds, "wound")] if foe.wounds else []
    is_done = bool(fight.round or foe.acted) and not turns.has_attacks_left(fight, foe)
    return Token(foe.name, foe.name, states=(*wounds, *labels_of(effects)), look="done" if is_done else "ready")


def correction_form(foe: Foe) -> Form:
    return form(
        foe.name,
        EditFoe(foe=foe.name),
        Field("endurance", "Endurance", "number", foe.endurance),
        Field("hate", foe.kind.drive, "number", foe.hate),
        Field("wounds", "Wounds", "number", foe.wounds),
        toggle("fled", "It has fled or yielded", on=foe.out == Out.GONE),
    )


def _fell_chips(game: FightGame, foe: Foe) -> Iterator[Chip]:
    for key, ability in abilities_of(game, foe).items():
        is_readied = key in foe.readied
        if ability.is_chosen and (is_readied or foe.hate >= ability.hate):
            price = f"It costs {ability.hate} {foe.kind.drive}." if ability.hate else ""
            hint = "Click to cancel it. What was paid stays spent." if is_readied else price
            using = Do((UseFellAbility(foe=foe.name, ability=key, cancel=is_readied),))
            about = Tip(ability.name, lines=(ability.note,), hint=hint)
            yield Chip(ability.name, is_readied, about, using, f"{ability.name}: {foe.name}")


def _about(game: FightGame, foe: Foe) -> Tip:
    kind = foe.kind
    figures = (
        ("Attribute level", str(kind.level)),
        *([("Might", str(kind.might))] if kind.might > 1 else []),
        ("Parry", f"{kind.parry}+{kind.shield}" if kind.shield else str(kind.parry)),
        ("Armour", f"{kind.armour}d"),
    )
    abilities = (f"{each.name}: {each.note}" for each in abilities_of(game, foe).values())
    return Tip(foe.name, figures, tuple(filter(None, (attacks_text(kind), *abilities, kind.note))), _FOE_HINT)


def _loremasters_foe(game: FightGame, foe: Foe, token: Token, front: list[Adventurer], beside: str) -> Token:
    placings = {hero.id: doing(hero.name, PlaceFoe(foe=foe.name, hero=hero.id)) for hero in front}
    placings[_STANDING_OFF] = doing("Nobody: it stands off", PlaceFoe(foe=foe.name))
    offers = (
        Button("Take the turn", choosing(foe.name)),
        menu("Face", placings.values()),
        asking("Correct its figures…", correction_form(foe)),
        *_clearing(game, foe.name),
        SEPARATOR,
        doing("It flees or yields", EditFoe(foe=foe.name, fled=True)),
    )
    is_put_there = beside != _STANDING_OFF or foe.stands_off
    moves = {key: each.command for key, each in placings.items() if each.command}
    up, down = _neighbours(list(moves), beside)
    return replace(
        token,
        meter=Meter("Endurance", foe.endurance, foe.kind.endurance),
        drive=Meter(foe.kind.drive, foe.hate, foe.kind.hate),
        states=(*token.states, *([SharedEffect.WEARY.label] if foe.has(SharedEffect.WEARY) else [])),
        chips=tuple(_fell_chips(game, foe)),
        tip=_about(game, foe),
        command=choosing(foe.name),
        menu=menu_of(offers),
        moves={key: each for key, each in moves.items() if key != beside or not is_put_there},
        steps=(up, down if is_put_there else _STANDING_OFF),
    )


def _lit(token: Token, light: Spotlight) -> Token:
    if token.command and light.aims and token.key in light.aims:
        token = replace(token, command=light.aims[token.key])
    if token.key in (light.actor, light.target):
        return replace(token, look="acting" if token.key == light.actor else "aimed-at")
    return token


def the_fallen(fight: Fight) -> str:
    """Says which foes are out of the fight, if any are."""
    ways = {out: [foe.name for foe in fight.foes.values() if foe.out == out] for out in Out if out}
    return " ".join(f"{capitalised(out.label)}: {listed(names)}." for out, names in ways.items() if names)


def board_of(game: FightGame, views: FightViews, light: Spotlight, *, for_players: bool = False) -> Board:
    """Each token starts as what the whole table knows. Only the Loremaster's get figures and commands."""
    fight = Fight.need(game)
    stances = game.tables.combat.stances
    by_stance = {
        key: [game.hero(hero) for hero, each in fight.fighters.items() if each.stance == key] for key in stances
    }
    fighting = {hero.id for hero in heroes_fighting(game)}
    ordered = [hero for heroes in by_stance.values() for hero in heroes if hero.id in fighting]
    front = [hero for hero in ordered if not is_rearward(game, fight.fighters[hero.id])]
    places = {
        foe.name: next((hero.id for hero in ordered if foe.name in fight.fighters[hero.id].engaged), _STANDING_OFF)
        for foe in fight.enemies
    }

    def foe_token(foe: Foe, beside: str) -> Token:
        if places[foe.name] != beside:
            command = None if for_players else choosing(foe.name)
            return replace(_lit(Token(foe.name, foe.name, command=command), light), look="echo")
        token = _plain_foe(game, foe)
        return _lit(token if for_players else _loremasters_foe(game, foe, token, front, beside), light)

    def pairing(hero: Adventurer) -> Pairing:
        token = _plain_hero(game, views, hero)
        foes = fight.engaging(hero.id) if hero.id in fighting else []
        token = token if for_players else _loremasters_hero(game, views, hero, token)
        return Pairing(_lit(token, light), tuple(foe_token(foe, hero.id) for foe in foes))

    lanes = [
        Lane(_lane_key(key), stance.name, views.about_stance(game, stance), tuple(map(pairing, by_stance[key])))
        for key, stance in stances.items()
    ]
    free = [foe for foe in fight.enemies if places[foe.name] == _STANDING_OFF]

    def lane_of(key: str, title: str, foes: list[Foe]) -> Lane:
        tokens = tuple(foe_token(foe, _STANDING_OFF) for foe in foes)
        return Lane(key, title, pairings=(Pairing(None, tokens),) if tokens else ())

    if not fight.round:
        return Board((*lanes, lane_of(_STANDING_OFF, "The foes", free)), len(free) == len(places))
    if closing := [foe for foe in free if not foe.stands_off]:
        lanes.append(lane_of(_NOT_ENGAGED, "Not engaged", closing))
    return Board((*lanes, lane_of(_STANDING_OFF, "Standing off", [foe for foe in free if foe.stands_off])))
