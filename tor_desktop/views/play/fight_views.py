"""An edition's side of the Fight page, and the pieces that both build it from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.play import melee, turns
from tor_desktop.rules.play.adversaries import kinds_of_foe
from tor_desktop.rules.play.fight import Fight, FightGame, Foe, Side, heroes_fighting
from tor_desktop.rules.play.fight_actions import LandBlow
from tor_desktop.rules.play.melee import spared_by_knockback
from tor_desktop.rules.play.preparing import BeginningPrepared
from tor_desktop.rules.play.records import Blow
from tor_desktop.rules.play.trials import is_allowed
from tor_desktop.rules.terms import Term
from tor_desktop.sheet.building import asking, hero_field, heroes_field, saying
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.views.play.adversaries import AdversaryFields
from tor_desktop.views.play.powers import Cases, power_fields
from tor_desktop.views.play.rolls import among, roll_form, toggle

_AMBUSHES = {"": "Nobody", "company": "The company", "foes": "The foes"}
_MANNERS = (
    toggle("favoured", "Favoured", "Favoured"),
    toggle("ill_favoured", "Ill-favoured", "Ill-favoured"),
    Field("tn", "Target number", "number", hint="The usual"),
)


@dataclass(frozen=True)
class FightViews:
    """Each callable takes the game first. Of any ways, the first is the usual one; a roll's form is shown in place."""

    opening: Callable[[Any], Form]
    hero_ways: Callable[[Any, Any], list[Button]]
    # A hero's ways to undo a fell ability.
    defiances: Callable[[Any, Any], list[Button]]
    foe_ways: Callable[[Any, Any], list[Button]]
    blow_ways: Callable[[Any, Any], list[Button]]
    # What concerns the whole fight, such as its roles.
    buttons: Callable[[Any], list[Button]]
    # What a roll waits for, and what else is due to the heroes.
    waiting: Callable[[Any], list[Button]]
    # What is said on a hero's token, and under the name of a stance.
    remarks: Callable[[Any, Any], Iterable[str]]
    about_stance: Callable[[Any, Any], str]
    # The name of a hero's only close weapon, if their usual attack would throw it.
    last_to_throw: Callable[[Any, Any], str]
    ending: Action
    begin_prepared: type[BeginningPrepared]
    adversaries: AdversaryFields
    # What Hope does for a roll that the company makes together.
    hope_offer: str
    # The effects whose amounts add to a hero's Parry, and whether one that lies on a hero is worth showing.
    parrying: tuple[Term, ...] = ()
    shows: Callable[[Any, Any, Term], bool] = lambda game, hero, effect: True


def onset_form(game: FightGame, action: Action, *own: Field) -> Form:
    return form(
        "Begin a fight",
        action,
        Field("name", "Where, or why"),
        heroes_field(game),
        among("ambushed", "Ambushed", _AMBUSHES),
        replace(toggle("complete", "The ambush needs no rolls"), only_with={"ambushed": get_args(Side)}),
        Field("volleys", "Opening volleys", "number", 1),
        *own,
        verb="Begin",
    )


def doing(label: str, action: Action, **more: Any) -> Button:
    return Button(label, Do((action,)), **more)


def foe_field(fight: Fight, hero: str, key: str = "target", label: str = "Target", prefer: str = "") -> Field:
    """Those that the hero faces come first, the most hurt before the rest; and then those that nobody does."""

    def remoteness(foe: Foe) -> tuple[bool, bool, int, int]:
        facing = fight.facing(foe.name)
        return foe.name != prefer, hero not in facing, len(facing), foe.endurance

    return among(key, label, {foe.name: foe.name for foe in sorted(fight.enemies, key=remoteness)})


def foe_attack_form(game: FightGame, foe: Foe, action: Action, *more: Field) -> Form:
    """It opens on what the foe would do in the foes' turn."""
    fight = Fight.need(game)
    usual = turns.usual_action(game, foe)
    if isinstance(usual, melee.FoeAttacking):
        hero = usual.target
        weapon = usual.attack or ""
    else:
        hero = next((each.id for each in turns.likely_targets(game, foe, ranged=False)), "")
        weapon = getattr(melee.usual_attack(fight, foe, foe.kind.attacks), "name", "")
    target = hero_field(game, "target", "Target", hero, among=fight.fighters)
    attack = among("attack", "With", {each.name: each.name for each in foe.kind.attacks}, weapon)
    ticks = {
        field.key: field
        for hero in heroes_fighting(game)
        for field in power_fields(game, hero, (), Cases("", {"": ()}), "defence")
        if not foe.kind.kinds or field.key.partition(".")[2] not in kinds_of_foe(game.tables)
    }
    return roll_form(f"{foe.name} attacks", action, (target, attack), (*more, *ticks.values(), *_MANNERS))


def landing_offers(game: FightGame, blow: Blow) -> list[Button]:
    if blow.target not in Fight.need(game).fighters:
        return [doing(f"Deal {blow.damage} damage", LandBlow(), name="Land the blow")]
    taking = doing(f"Take {blow.damage} damage", LandBlow(), style="primary", name="Land the blow")
    halved = saying(f"The loss is {blow.damage - spared_by_knockback(blow.damage)}, but it costs an action.")
    knockback = LandBlow(knockback=True)
    return [taking, *([doing("Be knocked back", knockback, tip=halved)] if is_allowed(game, knockback) else [])]


def foe_protection(blow: Blow, action: Action) -> list[Button]:
    return [asking("Protection…", roll_form(f"Protection: {blow.target}", action, (), _MANNERS))]
