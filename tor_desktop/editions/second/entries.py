"""The things on a sheet as people type them, by name, and their stored forms."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.editions.second import gear as gear_rules
from tor_desktop.editions.second.finds import possible_banes
from tor_desktop.editions.second.state import (
    OWN_FIGURES,
    UNTOLD,
    Artefact,
    Gear,
    HeldCurse,
    HeldVirtue,
    Hero,
    Mount,
    SecondGame,
    UsefulItem,
)
from tor_desktop.editions.second.tables import Attribute, Reward, Tables
from tor_desktop.editions.second.traits import culture_of, favoured_of
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.names import find_key, matches, numbered, require_unused, with_held
from tor_desktop.rules.play.scene import keys_of
from tor_desktop.rules.record import Count, Name, Names, Record, Remark
from tor_desktop.rules.refusal import Kind, Refusal


class GearEntry(Record):
    """`type` is needed for an item with a name of its own. A figure given replaces that of the type."""

    name: Name
    type: Name | None = None
    rewards: Names = ()
    dormant: Names = ()
    famous: bool = False
    banes: Names = ()
    curse: HeldCurse | None = None
    dropped: bool = False
    damage: Count | None = None
    injury: Count | None = None
    protection: Count | None = None
    parry: Count | None = None
    load: Count | None = None
    note: Remark = ""
    adjustments: Adjustments = ()


class MountEntry(Record):
    type: Name
    name: Name | None = None
    trained: Names = ()
    underfed: bool = False
    led: bool = False
    treasure: Count = 0
    adjustments: Adjustments = ()
    # Derived; accepted so that a shown hero can be copied in.
    vigour: Count | None = None
    carries_ridden: Count | None = None
    carries_led: Count | None = None


def read_culture(tables: Tables, typed: str) -> str:
    if not matches(typed, tables.cultures) and (others := matches(typed, tables.mounts.other_cultures)):
        name = tables.mounts.other_cultures[others[0]].name
        raise Refusal(f"The figures of the {name} do not ship; add them first as a culture of your own (add-culture).")
    return find_key(typed, tables.cultures, "culture")


def read_skills(tables: Tables, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_key(skill, tables.skills, "skill") for skill in typed))


def rewards_for(tables: Tables, item: Gear | None) -> Mapping[str, Reward]:
    """Those of the rule data, and any others that the item bears already."""
    held = (*item.rewards, *item.dormant) if item else ()
    offered = with_held(tables.rewards, *held)
    return {**offered, UNTOLD: Reward(name="What the Loremaster has not told")} if UNTOLD in held else offered


def read_curse(tables: Tables, typed: HeldCurse | None) -> HeldCurse | None:
    if not (typed and typed.id):
        return None
    key = find_key(typed.id, tables.curses, "curse")
    if not tables.curses[key].target_number:
        return replace(typed, id=key, attribute=None)
    if not typed.attribute:
        raise Refusal(f"{tables.curses[key].name} needs its attribute: Strength, Heart or Wits.")
    return replace(typed, id=key)


def read_gear(game: SecondGame, entry: GearEntry, beside: tuple[Gear, ...], old: Gear | None = None) -> Gear:
    tables = game.tables
    held = (old.type,) if old else ()
    type_id = find_key(entry.type or entry.name, with_held(tables.gear, *held), "war gear")
    offered = rewards_for(tables, old)
    rewards = tuple(find_key(reward, offered, "reward") for reward in entry.rewards)
    dormant = tuple(find_key(reward, offered, "reward") for reward in entry.dormant)
    gear = Gear(
        name=numbered(entry.name if entry.type else tables.gear[type_id].name, beside),
        type=type_id,
        rewards=rewards,
        dormant=dormant,
        famous=entry.famous or bool(dormant) or any(offered[reward].makes for reward in rewards),
        banes=keys_of(entry.banes, possible_banes(tables), "kind of foe"),
        curse=read_curse(tables, entry.curse),
        dropped=entry.dropped,
        own={key: value for key in OWN_FIGURES if (value := getattr(entry, key)) is not None},
        note=entry.note,
        adjustments=entry.adjustments,
    )
    if UNTOLD in rewards + dormant:
        # Only the Loremaster knows all that it bears.
        return gear
    qualities = rewards + dormant
    for index, reward in enumerate(qualities):
        problem = gear_rules.misfit(tables, gear, reward, qualities[:index])
        game.require(not problem, Kind.NOT_ALLOWED, problem)
    if gear.famous:
        most = tables.famous.most_qualities
        game.require(len(qualities) <= most, Kind.NOT_ALLOWED, f"A famous item has at most {most} qualities.")
        makes = [set(tables.rewards[reward].makes) for reward in qualities if tables.rewards[reward].makes]
        game.require(makes, Kind.NOT_ALLOWED, f"{gear.name} is famous, so at least one of its qualities is enchanted.")
        game.require(
            rewards, Kind.NOT_ALLOWED, f"The first quality of {gear.name} works at once: put it among those awake."
        )
        one_make = not makes or set.intersection(*makes)
        game.require(one_make, Kind.NOT_ALLOWED, f"The qualities of {gear.name} are not all of one make.")
    return gear


def require_wieldable(game: SecondGame, hero: Hero, gear: Gear) -> None:
    culture = culture_of(game.tables, hero)
    kind = gear_rules.type_of(game.tables, gear)
    message = f"{hero.name} cannot use the {kind.name.lower()}: it is too large for the {culture.name}."
    game.require(gear.type not in culture.forbidden_gear, Kind.NOT_ALLOWED, message)


def require_possible_reserve(game: SecondGame, reserve: int) -> None:
    largest = game.tables.heirs.largest_reserve
    game.require(reserve <= largest, Kind.NOT_ALLOWED, f"An heir's reserve is at most {largest}.")


def read_mount(tables: Tables, entry: MountEntry, beside: tuple[Mount, ...]) -> Mount:
    type_id = find_key(entry.type, tables.mounts.types, "type of mount")
    if entry.name:
        require_unused(entry.name, beside, "mount")
    trained = keys_of(entry.trained, tables.mounts.qualities, "quality of a mount")
    return Mount(
        name=entry.name or numbered(tables.mounts.types[type_id].name, beside),
        type=type_id,
        trained=tuple(key for key in trained if key not in tables.mounts.types[type_id].qualities),
        underfed=entry.underfed,
        led=entry.led,
        treasure=entry.treasure,
        adjustments=entry.adjustments,
    )


def read_useful_item(tables: Tables, item: UsefulItem, beside: tuple[UsefulItem, ...]) -> UsefulItem:
    return UsefulItem(
        name=numbered(item.name, beside), skill=item.skill and find_key(item.skill, tables.skills, "skill")
    )


def read_artefact(tables: Tables, item: Artefact, beside: tuple[Artefact | Gear, ...]) -> Artefact:
    skills = read_skills(tables, item.skills)
    return replace(item, name=numbered(item.name, beside), skills=skills, curse=read_curse(tables, item.curse))


def read_virtue(tables: Tables, typed: str, attribute: Attribute | None, skills: tuple[str, ...]) -> HeldVirtue:
    """Skills may be left for later, as on an old sheet where they are simply marked favoured."""
    key = find_key(typed, tables.virtues, "virtue")
    virtue = tables.virtues[key]
    chosen = read_skills(tables, skills)
    if bool(virtue.effects.chosen_target_number) != bool(attribute):
        need = "takes no attribute" if attribute else "needs its attribute: Strength, Heart or Wits"
        raise Refusal(f"{virtue.name} {need}.")
    if len(chosen) not in (0, virtue.skill_choices):
        raise Refusal(f"{virtue.name} takes {virtue.skill_choices or 'no'} skills, not {len(chosen)}.")
    return HeldVirtue(id=key, attribute=attribute, skills=chosen)


def unfit_choice(tables: Tables, hero: Hero, held: HeldVirtue, skill: str, favoured: set[str]) -> str:
    """Says why a skill cannot be chosen for a virtue, if it cannot."""
    virtue = tables.virtues[held.id]
    ability = tables.skills[skill]
    if virtue.effects.favours_chosen_skills and skill in favoured:
        return f"{ability.name} is already favoured for {hero.name}."
    if rank_of(tables, hero, skill) < virtue.least_chosen_rank:
        return f"{virtue.name} needs skills of rank {virtue.least_chosen_rank} or more, which {ability.name} is not."
    if virtue.chosen_skills_of not in (None, ability.attribute):
        return f"{virtue.name} cannot be used for {ability.name}, a {tables.attributes[ability.attribute].name} skill."
    return ""


def require_virtue_fits(game: SecondGame, hero: Hero, held: HeldVirtue) -> None:
    tables = game.tables
    virtue = game.tables.virtues[held.id]
    repeated = not virtue.ordinary and any(other.id == held.id for other in hero.virtues)
    game.require(not repeated, Kind.NOT_ALLOWED, f"{hero.name} already has {virtue.name}, which is taken only once.")
    for skill in held.skills:
        problem = unfit_choice(tables, hero, held, skill, favoured_of(tables, hero))
        game.require(not problem, Kind.NOT_ALLOWED, problem)
