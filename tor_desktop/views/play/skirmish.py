"""The card from which a hero fights on their own sheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.play import skirmish
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.play.skirmish import LeaveFight, Opponent, TakeHit, TakeStance
from tor_desktop.rules.play.trials import Outlook
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.powers.matching import within_reach
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.building import card, explanation, saying
from tor_desktop.sheet.cells import Across, Button, Chip, Icon, Text, Tile, Wrap
from tor_desktop.sheet.commands import Ask, Command, Do, Go, Quick
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views.play.next_roll import chance_tip, outlook_with
from tor_desktop.views.play.powers import power_fields, skill_cases
from tor_desktop.views.play.rolls import toggle

_TILE_WIDTH = 108
_WEAPON_ICONS = {"bows": "bow-arrow", "axes": "axe-battle", "spears": "spear", "swords": "sword"}
_LONGEST_NAME = 18
PARRY = Field(
    "parry",
    "Foe's Parry",
    "number",
    short="Foe's Parry",
    stays=True,
    hint="With its shield, as the Loremaster tells you.",
)
THROWN = Field("thrown", "Throw the weapon, in an opening volley", "toggle", False, short="Throw")
MOUNTED = Field("mounted", "From the saddle", "toggle", False, short="Mounted", stays=True)
FOES = Field("foe.count", "Foes facing you", "number", 1, short="Foes", stays=True)
_FOE_FIELDS = {
    "level": Field("foe.level", "The foe's Attribute Level", "number", stays=True),
    "might": Field("foe.might", "The foe's Might", "number", stays=True),
    "large": Field("foe.large", "The foe is a large one", "toggle", False, short="Large foe", stays=True),
    "resolve": Field(
        "foe.resolve", "The foe is no servant of the Shadow", "toggle", False, short="No servant", stays=True
    ),
}


class Arm(NamedTuple):
    """A weapon, with the form of an attack with it."""

    name: str
    group: str
    dice: int
    damage: int
    attack: Form


class Fighting(NamedTuple):
    """An edition's side of the card."""

    arms: Sequence[Arm]
    protection: Form
    armour: str
    # What each stance does, by key.
    stances: Mapping[str, str]
    # What a foe's attack must reach, before the hero's Parry is added.
    base_tn: int
    # More that is asked of a hit.
    hit_fields: Sequence[Field]


def compact_tile(icon: str, title: str, line: str, command: Command, name: str = "") -> Tile:
    words = (Across((Icon(icon), Text(shortened(title, _LONGEST_NAME), "strong"))), Text(line, "small"))
    return Tile(name or title, words, command, is_compact=True)


def compact_tiles(tiles: Iterable[Tile]) -> Wrap:
    return Wrap(tuple(tiles), _TILE_WIDTH)


def foe_fields(game: FightGame, hero: Adventurer) -> list[Field]:
    """Only what some power of the hero's wants to know."""
    conditions = [held.power.when for held in within_reach(game, hero) if held.power.at != "use"]
    facts = {fact for when in conditions for fact in (*when.all_of, *when.any_of, *when.unless)}
    wanted = {
        "level": any(when.foe_level_from or when.foe_level_to for when in conditions),
        "might": any(when.foe_might_from for when in conditions),
        "large": Fact.LARGE_FOE in facts,
        "resolve": Fact.SERVANT in facts,
    }
    return [field for key, field in _FOE_FIELDS.items() if wanted[key]]


def attack_facts(game: FightGame, hero: Adventurer) -> list[str]:
    """What is known of any attack from the sheet."""
    stance = skirmish.skirmish_of(game, hero).stance
    return [Fact.IN_FIGHT, *([stance] if stance else [Fact.ONSET, game.tables.combat.usual_stance])]


def injury_field(game: FightGame, hero: Adventurer) -> Field:
    waiting = skirmish.skirmish_of(game, hero).injury
    return Field("injury", "Injury of the piercing blow", "number", waiting or None, required=True)


def guard_fields(game: FightGame, hero: Adventurer) -> list[Field]:
    """The circumstances on which the hero's Parry depends."""
    return power_fields(game, hero, [*attack_facts(game, hero), Fact.CLOSE], skill_cases(game, "", [""]), "defence")


def _guard(game: FightGame, hero: Adventurer, viewing: Viewing, base_tn: int) -> Text:
    ticks = [key.partition(".")[2] for key in viewing.options if key.startswith("circumstances.")]
    level = str(viewing.answer("foe.level") or "")
    foe = Opponent(level=int(level) if level.isdecimal() and len(level) < 3 else 0)
    about = foe.situation(skirmish.stance_held(game, hero), Fact.CLOSE, *ticks)
    guard = skirmish.guard_of(game, hero, about)
    target = f"A foe at close quarters must reach TN {base_tn + guard.total}."
    shown = f"Parry {guard.total}" + (f" · TN {base_tn + guard.total}" if base_tn else "")
    return Text(shown, "strong", explanation(guard, target))


def _hit_form(game: FightGame, hero: Adventurer, more: Iterable[Field]) -> Form:
    is_softened = any(held.power.guard.softens for held in within_reach(game, hero, "defence"))
    return form(
        f"{hero.name} is hit",
        TakeHit(hero=hero.id, amount=0),
        Field("amount", "Endurance lost", "number", required=True),
        Field("injury", "Injury, if it pierces", "number", hint="Blank if it does not."),
        toggle("knockback", "Halve the loss by being knocked back"),
        *([toggle("ordinary", "It was only an ordinary success")] if is_softened else []),
        *more,
    )


def _stance_chips(game: FightGame, hero: Adventurer, meanings: Mapping[str, str]) -> Iterator[Chip]:
    held = skirmish.skirmish_of(game, hero).stance
    is_fighting = hero.id in game.company.play.skirmishes
    ending = saying("Ends the fight: thrown weapons are taken up, and powers are fresh.")
    leaving = Do((LeaveFight(hero=hero.id),)) if is_fighting else None
    yield Chip("No fight", not is_fighting, ending, leaving, "The fight is over")
    for key, stance in game.tables.combat.stances.items():
        taking = Do((TakeStance(hero=hero.id, stance=key),))
        yield Chip(stance.name, key == held, saying(meanings[key]), taking, f"{stance.name} stance")


def _weapon_tile(game: FightGame, hero: Adventurer, arm: Arm, viewing: Viewing) -> Tile:
    """In a stance, or with anything set for the next roll, it shows the attack as it would be made."""
    is_plain = not (skirmish.skirmish_of(game, hero).stance or viewing.options)
    pool, refusal = Outlook(None) if is_plain else outlook_with(game, arm.attack, viewing.options)
    figures = f"{pool.size if pool else arm.dice}d · damage {arm.damage}"
    icon = _WEAPON_ICONS.get(arm.group, "knife-military")
    tile = compact_tile(icon, arm.name, figures, Quick(arm.attack), f"Attack with {arm.name}")
    return replace(tile, refusal=refusal, tip=chance_tip(pool))


def fight_card(game: FightGame, hero: Adventurer, fighting: Fighting, viewing: Viewing) -> Card:
    if fight := Fight.of(game):
        there = Button("Go to the fight", Go(Fight.kind), style="link")
        rows: list[Row] = [(Text(f"{fight.title} is under way, and is played on its own page.", "muted"), there)]
        return card("In a fight", rows)
    tiles = [_weapon_tile(game, hero, arm, viewing) for arm in fighting.arms]
    tiles.append(
        compact_tile("shield-half-full", "Protection", fighting.armour, Quick(fighting.protection), "Roll Protection")
    )
    tiles.append(compact_tile("water", "I am hit…", "or pierced", Ask(_hit_form(game, hero, fighting.hit_fields))))
    rows = [(compact_tiles(tiles),)]
    guard = _guard(game, hero, viewing, fighting.base_tn)
    return card("In a fight", rows, *_stance_chips(game, hero, fighting.stances), lead=guard)


def protection_due(game: FightGame, hero: Adventurer, protection: Form) -> list[Button]:
    injury = skirmish.skirmish_of(game, hero).injury
    return [Button(f"Roll Protection against {injury}", Quick(protection), style="primary")] if injury else []
