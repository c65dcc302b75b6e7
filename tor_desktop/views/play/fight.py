"""A whole fight on one page. An edition says what each combatant can do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.belongings import DropItem
from tor_desktop.rules.names import row
from tor_desktop.rules.play import melee, weapons
from tor_desktop.rules.play.adversaries import Stance, kinds_of_foe
from tor_desktop.rules.play.fight import (
    Fight,
    FightGame,
    Foe,
    Out,
    SharedEffect,
    Side,
    heroes_fighting,
    is_down,
    name_of,
)
from tor_desktop.rules.play.fight_actions import (
    AddFoes,
    ClearEffect,
    EditFoe,
    Engage,
    LandBlow,
    NextRound,
    SetStance,
    bestiary,
)
from tor_desktop.rules.play.records import Blow
from tor_desktop.rules.powers.matching import in_force
from tor_desktop.rules.powers.situation import Situation, facing
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import Term, labels_of
from tor_desktop.rules.words import counted, dotted, signed
from tor_desktop.sheet.building import (
    SEPARATOR,
    asking,
    card,
    hero_field,
    heroes_field,
    menu,
    menu_of,
    offer,
    saying,
)
from tor_desktop.sheet.cells import Across, Button, Card, Cell, Column, Input, Meter, Page, Row, Stack, Tab, Text
from tor_desktop.sheet.commands import Ask, Do
from tor_desktop.sheet.forms import Field, Form, form, plain_options
from tor_desktop.views.play.adversaries import AdversaryFields, adversaries_card, attacks_text
from tor_desktop.views.play.before_a_fight import ADVERSARIES, before_a_fight
from tor_desktop.views.play.powers import Cases, power_fields
from tor_desktop.views.play.rolls import among, named, page_name, play_page, roll_form, toggle

_TAB = "The fight"
_SPENT = "No action is left in this round."
_HERO_COLUMNS = (
    Column("Hero", 5),
    Column("Endurance", 2),
    *(Column(title, 0, "centre") for title in ("Hope", "Parry")),
    Column("Stance", 5),
    Column(align="right"),
)
_AMBUSHES = {"": "Nobody", "company": "The company", "foes": "The foes"}
MANNERS = (
    toggle("favoured", "Favoured"),
    toggle("ill_favoured", "Ill-favoured"),
    Field("tn", "Target number", "number", hint="The usual"),
)


@dataclass(frozen=True)
class FightViews:
    """Each callable takes the game first. Of a combatant's ways, the first is a button and the rest a menu."""

    opening: Callable[[Any], Form]
    hero_ways: Callable[[Any, Any], list[Button]]
    foe_ways: Callable[[Any, Any], list[Button]]
    blow_ways: Callable[[Any, Any], list[Button]]
    # Between the round and the end, at the head of the page.
    buttons: Callable[[Any], list[Button]]
    waiting: Callable[[Any], list[Button]]
    remark: Callable[[Any, Any], str]
    ending: Action
    adversaries: AdversaryFields
    # The effects whose amounts add to a hero's Parry, and whether one that lies on a hero is worth showing.
    parrying: tuple[Term, ...] = ()
    shows: Callable[[Any, Any, Term], bool] = lambda game, hero, effect: True
    # The effects that let a hero who has acted attack again.
    follow_ups: tuple[Term, ...] = ()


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
    """Those that the hero faces come first, and then those that nobody does."""
    foes = sorted(
        fight.enemies,
        key=lambda foe: (foe.name != prefer, hero not in fight.facing(foe.name), len(fight.facing(foe.name))),
    )
    return among(key, label, {foe.name: foe.name for foe in foes})


def foe_attack_form(game: FightGame, foe: Foe, action: Action, *more: Field, prefer: str = "") -> Form:
    fight = Fight.need(game)

    def remoteness(hero: Adventurer) -> tuple[bool, bool, bool, int]:
        rear = melee.is_rearward(game, fight.fighters[hero.id])
        return hero.id != prefer, hero.id not in fight.facing(foe.name), rear, len(fight.engaging(hero.id))

    nearest = min(heroes_fighting(game), key=remoteness, default=None)
    target = hero_field(game, "target", "Target", nearest.id if nearest else "", among=fight.fighters)
    usual = melee.usual_attack(fight, foe, foe.kind.attacks)
    attack = among("attack", "With", {each.name: each.name for each in foe.kind.attacks}, usual.name if usual else "")
    ticks = {
        field.key: field
        for hero in heroes_fighting(game)
        for field in power_fields(game, hero, (), Cases("", {"": ()}), "defence")
        if not foe.kind.kinds or field.key.partition(".")[2] not in kinds_of_foe(game.tables)
    }
    return roll_form(f"{foe.name} attacks", action, (target, attack), (*more, *ticks.values(), *MANNERS))


def landing_offers(game: FightGame, blow: Blow) -> list[Button]:
    on_hero = blow.target in Fight.need(game).fighters
    first = doing(
        f"{'Take' if on_hero else 'Deal'} {blow.damage} damage", LandBlow(), style="primary", name="Land the blow"
    )
    return [first, *([doing("Be knocked back", LandBlow(knockback=True))] if on_hero else [])]


def foe_protection(blow: Blow, action: Action) -> list[Button]:
    typed = roll_form(f"Protection: {blow.target}", action, (), MANNERS)
    return [doing("Roll its Protection", action, style="primary"), asking("Type the dice…", typed)]


def _buttons(game: FightGame, key: str, ways: list[Button], hindrance: str) -> Across:
    name = name_of(game, key)
    effects = Fight.need(game).effects_on(key)
    clear = [doing(f"Clear “{each.label}”", ClearEffect(who=key, effect=each.value)) for each in effects]
    rest = [*ways[1:], *([SEPARATOR] if clear and ways[1:] else []), *clear]
    waits = melee.BLOW_WAITS if Fight.need(game).blows else game.company.play.unsettled()
    first = replace(ways[0], refusal=waits or hindrance, style="small", name=f"{ways[0].label.rstrip('…')}: {name}")
    return Across((first, *([menu("More", rest, "link", name=f"More: {name}")] if rest else [])))


def _hindrance(game: FightGame, views: FightViews, hero: Adventurer) -> str:
    fight = Fight.need(game)
    fighter = fight.fighters[hero.id]
    if is_down(game, hero):
        return f"{hero.name} is out of the fight."
    if fighter.has(SharedEffect.SURPRISED):
        return f"{hero.name} was caught off guard."
    return _SPENT if fight.round and fighter.acted and not fighter.has(*views.follow_ups) else ""


def _hero_ways(game: FightGame, views: FightViews, hero: Adventurer) -> list[Button]:
    return views.hero_ways(game, hero) + [
        doing(f"Take up {item.name}", DropItem(hero=hero.id, item=item.name, dropped=False))
        for item in weapons.dropped_weapons(game, hero)
    ]


def _guards(game: FightGame, hero: Adventurer) -> list[tuple[str, int]]:
    """What powers add to Parry against the first foe that the hero faces, or else against any."""
    foe = next(iter(Fight.need(game).engaging(hero.id)), None)
    situation = facing(foe, ranged=False) if foe else Situation()
    return game.hooks.parry_by_powers(game, hero, in_force(game, hero, situation, "defence"))


def _hero_row(game: FightGame, views: FightViews, hero: Adventurer) -> Row:
    fight = Fight.need(game)
    stances = game.tables.combat.stances
    fighter = fight.fighters[hero.id]
    found = game.hooks.figures(game, hero)
    most = found["max_endurance"].total
    shield = 0 if fighter.has(SharedEffect.BOTH_HANDS) else found["shield"].total
    guards = _guards(game, hero)
    parry = found["parry"].total + shield + sum(map(fighter.amount, views.parrying)) + sum(n for _, n in guards)
    about_parry = saying("With any shield.", *(f"{name} {signed(amount)}." for name, amount in guards))
    effects = (each.label for each in fight.effects_on(hero.id) if views.shows(game, hero, each))
    state = dotted(fighter.out.label, *labels_of(game.hooks.conditions(game, hero)), views.remark(game, hero), *effects)
    picks = menu_of(doing(each.name, SetStance(hero=hero.id, stance=key)) for key, each in stances.items())
    faced = tuple(foe.name for foe in fight.engaging(hero.id))
    faced_foes = Field("foes", "Foes", "several", faced, plain_options(foe.name for foe in fight.enemies))
    engage = Ask(form(f"{hero.name} faces", Engage(hero=hero.id), faced_foes))
    stance = Text(row(stances, fighter.stance, Stance).name, "link", command=picks, name=f"Stance: {hero.name}")
    against = f"facing {', '.join(faced) or 'nobody'}"
    facing_text = Text(against, "small", saying("Click to change."), engage, name=f"Engage: {hero.name}")
    return (
        named(game, hero, state),
        Stack((Text(f"{hero.endurance} / {most}", "small"), Meter("Endurance", hero.endurance, most))),
        Text(str(hero.hope)),
        Text(str(parry), tip=about_parry),
        Stack((stance, facing_text)),
        _buttons(game, hero.id, _hero_ways(game, views, hero), _hindrance(game, views, hero)),
    )


def _foe_row(game: FightGame, views: FightViews, foe: Foe) -> Row:
    kind = foe.kind
    edit = EditFoe(foe=foe.name)
    fight = Fight.need(game)
    fields = (
        Field("wounds", "Wounds", "number", foe.wounds),
        toggle("fled", "It has fled or yielded", on=foe.out == Out.GONE),
    )
    about = saying(
        attacks_text(kind), kind.note, "Click for its wounds, or if it flees.", title=f"Attribute level {kind.level}"
    )
    state = dotted(
        foe.out.label,
        counted(foe.wounds, "wound") if foe.wounds else "",
        *(() if foe.out else labels_of(fight.effects_on(foe.name))),
    )
    faced = (hero.name for hero in heroes_fighting(game) if hero.id in fight.facing(foe.name) and not foe.out)
    spent = _SPENT if fight.round and foe.acted >= kind.might else ""
    return (
        Text(foe.name, "muted" if foe.out else "strong", about, Ask(form(foe.name, edit, *fields))),
        *(
            Input(Field(key, f"{label} of {foe.name}", "number", getattr(foe, key)), edit)
            for key, label in (("endurance", "Endurance"), ("hate", "Hate"))
        ),
        *(Text(str(getattr(kind, key))) for key in ("level", *views.adversaries.ranks)),
        Text(f"{kind.parry}+{kind.shield}" if kind.shield else str(kind.parry)),
        Text(f"{kind.armour}d"),
        Text(", ".join(faced), "small"),
        Text(state, "small"),
        None if foe.out else _buttons(game, foe.name, views.foe_ways(game, foe), spent),
    )


def _cards(game: FightGame, views: FightViews, fight: Fight) -> tuple[Card, Card]:
    heroes = (_hero_row(game, views, game.hero(key)) for key in fight.fighters)
    more = form(
        "Add foes",
        AddFoes(adversary=""),
        among("adversary", "Adversary", {kind.name: kind.name for kind in bestiary(game)}),
        Field("count", "How many", "number", 1),
    )
    figures = (
        Column(title, 0, "centre")
        for title in ("End.", "Hate", "Level", *views.adversaries.ranks.values(), "Parry", "Armour")
    )
    foes = card(
        "Foes",
        (_foe_row(game, views, foe) for foe in fight.foes.values()),
        asking("Add foes…", more, "link" if fight.foes else "primary"),
        columns=(Column("", 4), *figures, Column("Fighting", 3), Column("", 4), Column(align="right")),
        empty="Add the foes. Your own kinds are kept under Adversaries.",
    )
    return card("", heroes, columns=_HERO_COLUMNS, ruled=True), foes


def _stage(fight: Fight) -> str:
    first = {"company": "the heroes act first", "foes": "the foes act first", None: "the initiative is undecided"}
    stage = f"Round {fight.round}" if fight.round else f"The onset, with {counted(fight.volleys, 'volley')}"
    return dotted(stage, "roll for the ambush" if melee.unready(fight) else first[fight.first])


def fight_page(game: FightGame, views: FightViews) -> Page:
    fight = Fight.of(game)
    waiting = views.waiting(game)
    kept = Tab("Adversaries", ((adversaries_card(game, views.adversaries),),), ADVERSARIES)
    if not fight:
        tabs = Tab(_TAB, before_a_fight(game, views.opening(game))), kept
        return play_page(game, page_name(Fight), "No fight is under way.", tabs, (), waiting)
    asks: Sequence[Cell] = waiting
    if fight.blows and not game.company.play.unsettled():
        blow = fight.blows[0]
        told = f"{name_of(game, blow.attacker)} hits {name_of(game, blow.target)}"
        if blow.icons:
            told += f": {counted(blow.icons, 'icon')} to spend"
        elif blow.pierces:
            told += ": a piercing blow"
        asks = [Text(told, "strong"), *views.blow_ways(game, blow), *waiting]
    corner = (
        *views.buttons(game),
        offer(
            game,
            "Next round" if fight.round else "Close quarters",
            NextRound(),
            "primary" if fight.foes else "plain",
            icon="sword-cross",
        ),
        offer(game, "End the fight", views.ending, "plain", icon="flag-checkered"),
    )
    tabs = Tab(_TAB, tuple((each,) for each in _cards(game, views, fight))), kept
    return play_page(game, fight.name or page_name(Fight), _stage(fight), tabs, corner, asks, fight)
