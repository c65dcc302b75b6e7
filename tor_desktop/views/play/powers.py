"""Powers on the page: the ticks of a roll, the surroundings of a scene, and what a hero can call on."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, cast

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.powers.actions import RefillPower, SetSurroundings
from tor_desktop.rules.powers.facts import OF_AN_ATTACK, OUTCOMES, Fact, RollKind
from tor_desktop.rules.powers.fell import abilities_of
from tor_desktop.rules.powers.matching import AnyPower, Matcher, follows_the_dice, on_offer, within_reach
from tor_desktop.rules.powers.rolls import facts_of_an_ability
from tor_desktop.rules.powers.scenes import can_work_in
from tor_desktop.rules.powers.situation import facts_around, foreseen
from tor_desktop.rules.powers.tables import Moment
from tor_desktop.rules.powers.uses import uses_in_all, uses_left
from tor_desktop.rules.powers.using import PERIOD_NAMES
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.building import card, menu, menu_of
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.commands import Ask, Do, Menu
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card, Column, Row


class Cases(NamedTuple):
    """What a roll may turn out to be, by the answers to one field of its form. With no `field` any may be so."""

    field: str
    facts: Mapping[str, Collection[str]]


def skill_cases(game: SharedGame, field: str, abilities: Iterable[str]) -> Cases:
    return Cases(field, {key: facts_of_an_ability(game, key) for key in abilities})


def price_of(game: SharedGame, held: AnyPower) -> str:
    cost = held.power.cost
    prices = {
        "Hope": cost.hope * game.hooks.hope_price(game),
        "Shadow": cost.shadow,
        "Endurance": cost.endurance,
        "Fellowship": cost.fellowship,
        "permanent Shadow": getattr(cost, "permanent_shadow", 0),
        "bonus die": getattr(cost, "bonus_dice", 0),
    }
    wholes = {
        "all the Fellowship": cost.all_fellowship,
        "all Standing": getattr(cost, "all_standing", False),
        "the action": cost.action,
    }
    amounts = [f"{amount} {name}" for name, amount in prices.items() if amount]
    return listed((*amounts, *(name for name, is_due in wholes.items() if is_due)))


def _asserted(game: SharedGame, held: AnyPower) -> str:
    """The circumstances that a player says are so by choosing it."""
    circumstances = game.tables.conditions.circumstances
    when = held.power.when

    def names(keys: Iterable[str]) -> list[str]:
        return [circumstances[key].name for key in keys if key in circumstances]

    wanted = listed(filter(None, (*names(when.all_of), listed(names(when.any_of), "or"))))
    barred = listed(names(when.unless), "or")
    return ", ".join(filter(None, (wanted and f"if {wanted}", barred and f"unless {barred}")))


def terms_of(game: SharedGame, held: AnyPower) -> str:
    left = uses_left(game, held)
    terms = (_asserted(game, held), price_of(game, held), "" if left is None else f"{left} left")
    return ", ".join(filter(None, terms))


def _circumstances_of(game: SharedGame, held: AnyPower) -> list[str]:
    when = held.power.when
    named = (*when.all_of, *when.any_of, *when.unless, *(held.source.banes if Fact.BANE in when.all_of else ()))
    return [key for key in named if key in game.tables.conditions.circumstances]


def _is_for_the_table(game: SharedGame, key: str, *, has_a_foe: bool) -> bool:
    """The kinds of a foe are asked only where some foe has none written down."""
    fight = Fight.of(game)
    if game.tables.conditions.circumstances[key].about != "foe" or not (has_a_foe and fight):
        return True
    return any(not foe.kind.kinds for foe in fight.enemies)


def _limited_to(field: Field, cases: Cases, fitting: Iterable[str]) -> Field:
    values = tuple(dict.fromkeys(fitting))
    return replace(field, only_with={cases.field: values}) if cases.field and len(values) < len(cases.facts) else field


def _choice_field(game: SharedGame, held: AnyPower) -> Field:
    terms = terms_of(game, held)
    label = f"{held.name} ({terms})" if terms else held.name
    if held.power.repeats:
        return Field(f"powers.{held.key}", label, "number", hint=held.offer)
    told = f"{label}: {held.offer}" if held.offer else label
    return Field(f"powers.{held.key}", told, "toggle", False, short=held.name)


def power_fields(
    game: SharedGame, hero: Adventurer, known: Collection[str], cases: Cases, moment: Moment = "roll"
) -> list[Field]:
    """A tick for each circumstance and power that could matter to this hero in this roll."""
    powers = [held for held in within_reach(game, hero, moment) if not getattr(held.power.roll, "magical", False)]
    asking_for = [held for held in powers if held.power.is_chosen or _circumstances_of(game, held)]
    if not asking_for:
        return []
    has_a_foe = moment == "defence" or bool({RollKind.ATTACK, RollKind.PROTECTION} & set(known))
    undecided = {
        *OUTCOMES,
        *(OF_AN_ATTACK if has_a_foe else ()),
        *game.tables.conditions.circumstances,
        Fact.WITH_TRAIT,
    }
    matchers = {case: Matcher(game, hero, foreseen((*known, *facts), undecided)) for case, facts in cases.facts.items()}
    around = facts_around(game, hero)
    choices: dict[str, Field] = {}
    ticks: dict[str, tuple[list[str], list[str]]] = {}
    for held in asking_for:
        fitting = [case for case, matcher in matchers.items() if matcher.holds(held)]
        if not fitting or uses_left(game, held) == 0:
            continue
        if not held.power.is_chosen:
            for key in _still_to_ask(game, held, around, has_a_foe=has_a_foe):
                names, values = ticks.setdefault(key, ([], []))
                names.append(held.name)
                values += fitting
        elif not (held.is_lasting or follows_the_dice(held.power)):
            choices.setdefault(held.key, _limited_to(_choice_field(game, held), cases, fitting))
    circumstances = game.tables.conditions.circumstances
    return [
        *(
            _limited_to(_tick_field(key, circumstances[key], names), cases, values)
            for key, (names, values) in ticks.items()
        ),
        *choices.values(),
    ]


def _still_to_ask(game: SharedGame, held: AnyPower, around: Collection[str], *, has_a_foe: bool) -> list[str]:
    """Nothing more is asked of a list of which one already holds."""
    any_of = held.power.when.any_of
    settled = {*around, *(any_of if any(key in around for key in any_of) else ())}
    return [
        key
        for key in _circumstances_of(game, held)
        if key not in settled and _is_for_the_table(game, key, has_a_foe=has_a_foe)
    ]


def _tick_field(key: str, circumstance: Named, powers: Iterable[str]) -> Field:
    label = f"{circumstance.name} ({', '.join(dict.fromkeys(powers))})"
    return Field(f"circumstances.{key}", label, "toggle", False, short=circumstance.name, stays=True)


def _concerns(game: SharedGame, scene: Scene) -> dict[str, list[AnyPower]]:
    """For each sort of surroundings that matters to anyone in the scene: the powers that it matters to."""
    circumstances = game.tables.conditions.circumstances
    powers = [held for hero in game.heroes if scene.includes(hero.id) for held in game.hooks.powers_of(game, hero)]
    concerned: dict[str, list[AnyPower]] = {}
    for held in (*powers, *game.hooks.powers_of_the_company(game)):
        if held.power.is_chosen or getattr(held.power.roll, "magical", False):
            continue
        if not can_work_in(game, held.power, scene):
            continue
        for key in (key for key in _circumstances_of(game, held) if circumstances[key].about == "surroundings"):
            concerned.setdefault(key, []).append(held)
    return concerned


def _fell_concerns(game: SharedGame, fight: Fight) -> dict[str, dict[str, None]]:
    """The same for the foes: which of them care, and for which ability."""
    circumstances = game.tables.conditions.circumstances
    concerned: dict[str, dict[str, None]] = {}
    for foe in fight.enemies:
        for ability in abilities_of(cast(FightGame, game), foe).values():
            for key in (*ability.when.all_of, *ability.when.any_of, *ability.when.unless):
                if key in circumstances and circumstances[key].about == "surroundings":
                    concerned.setdefault(key, {})[f"{foe.kind.name}: {ability.name}"] = None
    return concerned


def _by_owner(powers: Iterable[AnyPower]) -> str:
    names: dict[str, dict[str, None]] = {}
    for held in powers:
        owner = held.source.owner.name if held.source.owner else "Everyone"
        names.setdefault(owner, {})[held.name] = None
    return "; ".join(f"{owner}: {', '.join(own)}" for owner, own in names.items())


def surroundings_cards(game: SharedGame, scene: Scene | None) -> list[Card]:
    """None, unless they matter to someone."""
    concerned = _concerns(game, scene) if scene else {}
    fell = _fell_concerns(game, scene) if isinstance(scene, Fight) else {}
    rows: list[Row] = []
    for key, circumstance in game.tables.conditions.circumstances.items():
        if scene and (key in concerned or key in fell or key in scene.surroundings):
            is_so = key in scene.surroundings
            tick = Do((SetSurroundings(circumstances={key: not is_so}, scene=scene.kind),))
            whose = "; ".join(filter(None, (_by_owner(concerned.get(key, ())), *fell.get(key, ()))))
            rows.append((Button(circumstance.name, tick, style="pick", chosen=is_so), Text(whose, "small")))
    return [card("Surroundings", rows, columns=(Column(), Column(weight=1)))] if rows else []


def use_label(game: SharedGame, held: AnyPower) -> str:
    return f"{held.name} ({terms})" if (terms := terms_of(game, held)) else held.name


def usable_now(game: SharedGame, hero: Adventurer) -> list[AnyPower]:
    """Those that the hero can call on outside a roll."""
    if not any(held.power.at == "use" for held in within_reach(game, hero)):
        return []
    offered = on_offer(game, hero, foreseen((), ()), "use")
    return [held for held in offered if uses_left(game, held) != 0]


def powers_menu(hero: Adventurer, ways: Mapping[str, Button]) -> list[Button]:
    """For a hero's row in a scene."""
    return [menu("Powers", ways.values(), "link", name=f"Powers of {hero.name}")] if ways else []


def _state_of(game: SharedGame, held: AnyPower) -> str:
    limit = held.power.limit
    if held.is_lasting:
        return "used" if held.power.lasts == "ever" else "in force"
    if not limit or limit.per in ("turn", "round") or not (total := uses_in_all(game, held)):
        return price_of(game, held) if held.power.at == "use" else ""
    period = "" if limit.per == "ever" else f" this {PERIOD_NAMES[limit.per]}"
    return dotted(price_of(game, held), f"{uses_left(game, held)} of {total} left{period}")


def powers_card(game: SharedGame, hero: Adventurer, ways: Mapping[str, Button]) -> list[Card]:
    """What is counted, lasts or can be called on, if the hero has any such. `ways` are by the key of a power."""
    held_by_key = {held.key: held for held in reversed(within_reach(game, hero))}
    rows: list[Row] = []
    for key, held in reversed(held_by_key.items()):
        is_own = held.source.owner is not None and held.source.owner.id == hero.id
        state = _state_of(game, held)
        is_learnt = held.power.when.learnt in ("", *held.source.choices)
        if key in ways or (is_own and is_learnt and (state or held.power.at == "use")):
            rows.append(_power_row(game, hero, held, state, ways.get(key)))
    return (
        [card("Powers", rows, columns=(Column(weight=2), Column(weight=4), Column(weight=2), Column(align="right")))]
        if rows
        else []
    )


def _power_row(game: SharedGame, hero: Adventurer, held: AnyPower, state: str, way: Button | None) -> Row:
    refill = RefillPower(hero=hero.id, power=held.key)
    correction = None if game.refusal_of(refill) else menu_of([Button("Correct: as if unused", Do((refill,)))])
    use = way and replace(
        way, label="Use…" if isinstance(way.command, Ask | Menu) else "Use", style="small", name=f"Use {held.name}"
    )
    return (
        Text(held.name, "strong"),
        Text(dotted(held.offer, _asserted(game, held)), "muted"),
        Text(state, command=correction),
        use,
    )
