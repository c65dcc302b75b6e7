"""A hero's sheet, composed for the page."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.second import fellowship, figures, finds, gear, mounts, standing, traits
from tor_desktop.editions.second.actions.awards import stowed_treasure
from tor_desktop.editions.second.actions.health import wound_state
from tor_desktop.editions.second.powers import curses_of
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, Artefact, Gear, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import Reward, Tables
from tor_desktop.editions.second.views import story_cards
from tor_desktop.editions.second.views.in_words import still_to_wake, treasure_places
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.explained import FiguresByKey
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.names import row
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import capitalised, dotted, signed, stopped
from tor_desktop.sheet.building import card
from tor_desktop.sheet.composed import (
    WAR_GEAR,
    Box,
    Composed,
    Entry,
    Figures,
    Heading,
    Line,
    Medallion,
    Panel,
    Prose,
    Strip,
    Tick,
    Tier,
    Track,
)
from tor_desktop.views.adventurers import sheet_tiers as tiers
from tor_desktop.views.blank import blanked

_PURSE = {"skill_points": "Skill points", "adventure_points": "Adventure points", "treasure": "Treasure"}
WEAPON_HEAD = Figures("", ("damage", "injury", "load"), "proficiency, and more", is_head=True)
ARMOUR_HEAD = Figures("", ("armour", "parry", "load"), is_head=True)
_MOST_EMPTY_SLOTS = 4
HORSE = "horse-variant"
_WOUNDED = "wounded"
_WOUND_DAYS = "wound_days"
# These follow from the figures, so a tick in them orders nothing.
_WORKED_OUT = {"weary": Condition.WEARY, "miserable": Condition.MISERABLE}


def _skills_tier(game: SecondGame, hero: Hero) -> Tier:
    tables = game.tables
    favoured = traits.rolls_favoured(tables, hero)
    panels = []
    for attribute, named in tables.attributes.items():
        target = figures.target_number(tables, hero, attribute).total
        ring = Medallion(str(target), "to reach", named.name, f"rating {getattr(hero, attribute)}")
        skills = (
            tiers.ability_entry(game, hero, key, favoured, sum(n for _, n in figures.bonus_dice(tables, hero, key)))
            for key, skill in tables.skills.items()
            if skill.attribute == attribute
        )
        panels.append(Panel((ring, *skills)))
    return Tier(tuple(panels))


def _tick_for(key: str, conditions: Collection[Condition]) -> Tick:
    return Tick(_WORKED_OUT[key].label, _WORKED_OUT[key] in conditions, key)


def _endurance_panel(game: SecondGame, hero: Hero, found: FiguresByKey) -> Panel:
    tables = game.tables
    conditions = figures.conditions(tables, hero)
    most = found["max_endurance"].total
    load = found["load"].total
    harm = (
        Box("Now", hero.endurance, "endurance"),
        Box("Fatigue", hero.fatigue, "fatigue"),
        _tick_for("weary", conditions),
        Tick("Wounded", hero.is_wounded, _WOUNDED),
        Box("days", (hero.wound and hero.wound.days) or None, _WOUND_DAYS),
    )
    ailments = tiers.warnings(
        wound_state(hero.wound) if hero.wound else "",
        f"Poisoned: {tables.harm_grades[hero.poison].name.lower()}" if hero.poison else "",
        Condition.ILL_FAVOURED.label if hero.culture and Condition.ILL_FAVOURED in conditions else "",
    )
    remark = Strip((f"Weary in the grey: Load {load}, with Fatigue",))
    return Panel(
        (Heading("Endurance", str(most)), Track(most, load, hero.endurance), Strip(harm), remark, *ailments), 2
    )


def _hope_panel(game: SecondGame, hero: Hero, found: FiguresByKey) -> Panel:
    most = found["max_hope"].total
    taint = figures.shadow_from_curses(game.tables, hero)
    gloom: tuple[Box | Tick | str, ...] = (
        Box("Now", hero.hope, "hope"),
        Box("Shadow", hero.shadow, "shadow"),
        Box("Scars", hero.scars, "scars"),
        _tick_for("miserable", figures.conditions(game.tables, hero)),
        tiers.fellowship_box(game),
        *([f"A curse adds {taint} Shadow"] if taint else []),
    )
    return Panel(
        (Heading("Hope", str(most)), Track(most, found["shadow_score"].total, hero.hope, "gold"), Strip(gloom))
    )


def gear_figures(tables: Tables, hero: Hero, item: Gear) -> Figures:
    kind = gear.type_of(tables, item)
    total = {key: gear.gear_figure(tables, hero, item, key).total for key in gear.FIGURE_NAMES}
    proficiency = ""
    handling = ""
    if is_a_weapon(tables, item):
        both_hands = f"/{total['two_handed_injury']}" if kind.two_handed_injury else ""
        injury = f"{total['injury']}{both_hands}" if total["injury"] else "–"
        shown = str(total["damage"]), injury
        proficiency = ability_name(tables, kind.proficiency) if kind.proficiency else "Brawling"
        handling = tiers.BY_GRIP if kind.two_handed_injury else kind.note
    elif "shield" in kind.tags:
        shown = "", signed(total["parry"])
    else:
        bonus = signed(total["protection_bonus"]) if total["protection_bonus"] else ""
        shown = f"{total['protection']}d{bonus}", ""
    remark = dotted(
        proficiency,
        "" if item.name.startswith(kind.name) else kind.name,
        handling,
        ", ".join(gear.reward_names(tables, item.rewards)),
        f"pierces on {total['piercing']}+" if total["piercing"] != tables.piercing_roll else "",
        finds.banes_text(tables, item),
        "dropped" if item.dropped else "",
    )
    return Figures(item.name, (*shown, str(total["load"])), remark or kind.note)


def is_a_weapon(tables: Tables, item: Gear) -> bool:
    return "weapon" in gear.type_of(tables, item).tags


def _war_tier(game: SecondGame, hero: Hero, found: FiguresByKey) -> Tier:
    tables = game.tables
    favoured = traits.rolls_favoured(tables, hero)
    weapons = [gear_figures(tables, hero, item) for item in hero.gear if is_a_weapon(tables, item)]
    worn = [gear_figures(tables, hero, item) for item in hero.gear if not is_a_weapon(tables, item)]
    lines = tiers.gear_lines(WEAPON_HEAD, weapons, ARMOUR_HEAD, worn)
    combat: tuple[Line, ...] = (
        Heading("Combat"),
        *(tiers.ability_entry(game, hero, key, favoured) for key in tables.proficiencies),
        Entry("Brawling", f"{found['brawling'].total}d"),
        tiers.protection_entry(found),
    )
    return Tier((Panel(lines, 2, runs_on=True, is_ruled=True, spare=1, key=WAR_GEAR), Panel(combat, is_ruled=True)))


def reward_notes(tables: Tables, item: Gear) -> list[Prose]:
    rewards = (row(tables.rewards, key, Reward) for key in item.rewards)
    return [tiers.trait_prose(each.name, stopped(capitalised(each.note))) for each in rewards if each.note]


def remarks_on(game: SecondGame, item: Gear) -> list[str]:
    return [text for text in (still_to_wake(game, item), item.note) if text]


def curse_title(tables: Tables, item: Gear | Artefact) -> str:
    assert item.curse
    return f"Curse: {finds.curse_title(tables, item.curse)}"


def _virtue_lines(game: SecondGame, hero: Hero) -> Iterator[Line]:
    tables = game.tables
    yield Heading("Blessing, virtues and rewards")
    # First, so that no length of list sends a curse overleaf.
    for cursed, curse in curses_of(tables, hero):
        yield tiers.trait_prose(f"{curse_title(tables, cursed)}, on {cursed.name}", curse.note)
    yield from tiers.further_traits(hero.features)
    for trait in traits.cultural_traits(traits.culture_of(tables, hero)):
        yield tiers.trait_prose(trait.name, trait.note)
    yield from tiers.virtue_lines(
        (traits.virtue_title(tables, held), traits.virtue_of(tables, held).note) for held in hero.virtues
    )
    yield from tiers.reward_lines(line for item in hero.gear for line in reward_notes(tables, item))
    for item in hero.gear:
        if remarks := " ".join(remarks_on(game, item)):
            yield replace(tiers.trait_prose(item.name, remarks), in_brief=False)
    yield from (tiers.trait_prose(each.name, each.note) for each in hero.artefacts if each.note)


def blessings_in_words(tables: Tables, item: Artefact) -> str:
    skills = ", ".join(ability_name(tables, skill) for skill in item.skills)
    return f"{skills} +{tables.artefact_dice}d" if item.known and skills else "blessings unknown"


def _things(game: SecondGame, hero: Hero, found: FiguresByKey) -> Iterator[Line]:
    tables = game.tables
    # A blank sheet's hero has no Standard of Living.
    slots = found["useful_item_slots"].total if hero.standard_of_living else _MOST_EMPTY_SLOTS
    yield Heading("Useful items")
    yield from (Entry(item.name, item.skill and ability_name(tables, item.skill)) for item in hero.useful_items)
    yield from [Entry("")] * min(slots - len(hero.useful_items), _MOST_EMPTY_SLOTS)
    yield from (
        Entry(item.name, "dropped" if item.dropped else blessings_in_words(tables, item)) for item in hero.artefacts
    )
    if game.uses(TREASURE_SPENDING) and hero.culture:
        yield Heading("Standing")
        for folk in standing.folk_of(tables, hero):
            level = standing.level_of(tables, hero, folk)
            yield Entry(folk_name(tables, folk), level.name + (f" {signed(level.dice)}d" if level.dice else ""))
    if hero.heir:
        yield from (Heading("Heir"), Entry(hero.heir.name, f"reserve {hero.heir.reserve}"))


def mount_figures(tables: Tables, hero: Hero, mount: Mount) -> tuple[int, int, int]:
    """Its Vigour, and what it carries when ridden and when led."""
    ridden, led = (mounts.capacity(tables, mount, led=led).total for led in (False, True))
    return mounts.vigour(tables, hero, mount).total, ridden, led


def _mount_lines(game: SecondGame, hero: Hero) -> Iterator[Line]:
    tables = game.tables
    yield Heading("Mounts", is_overleaf_too=True)
    if not game.uses(MOUNTS):
        if vigour := mounts.book_vigour(tables, hero).total:
            yield Prose(traits.living_of(tables, hero).mount or "A faithful pony", "", f"Vigour {vigour}", HORSE)
        return
    for mount in hero.mounts:
        kind = mounts.type_of(tables, mount)
        vigour, ridden, led = mount_figures(tables, hero, mount)
        about = (f"Vigour {vigour}", f"carries {ridden}, or {led} led", story_cards.mount_state(mount))
        yield Prose(mount.name, "" if kind.name == mount.name else f", {kind.name}", dotted(*about), HORSE)
    yield from (Prose(name, "", f"Vigour {vigour}", HORSE) for name, vigour in mounts.pony_by_virtue(game, hero))


def hero_sheet(game: SecondGame, hero: Hero) -> Composed:
    tables = game.tables
    found = figures.all_figures(tables, hero)
    culture = traits.culture_of(tables, hero)
    patron = fellowship.patron_of(game)
    head = tiers.head_tier(
        game,
        replace(hero, flaws=figures.flaws_shown(tables, hero)),
        dotted(hero.title, culture.member or culture.name),
        hero.features,
        traits.living_of(tables, hero).name,
        [patron.name] if patron else [],
    )
    statures = tiers.stature_headings(game, hero, traits.rolls_favoured(tables, hero))
    places = treasure_places(hero).rows if stowed_treasure(hero) != hero.treasure else ()
    where = dotted(*(f"{place} {amount}" for place, amount in places))
    page = (
        head,
        _skills_tier(game, hero),
        Tier(tuple(Panel((each,)) for each in (Heading("Parry", tiers.parry_in_all(found)), *statures))),
        Tier((_endurance_panel(game, hero, found), _hope_panel(game, hero, found))),
        _war_tier(game, hero, found),
        tiers.traits_tier(game, hero, _virtue_lines(game, hero), _things(game, hero, found)),
        tiers.foot_tier(game, hero, list(_mount_lines(game, hero)), _PURSE, where),
    )
    overleaf = [card("Mounts", story_cards.mount_rows(game, hero, in_full=True)), story_cards.career_card(game, hero)]
    return tiers.composed_sheet(game, hero, page, overleaf)


def blank_sheet(game: SecondGame) -> Composed:
    sheet = hero_sheet(game, Hero(id="", number=0, name="Nobody", culture="", standard_of_living=""))
    gaps = ("Culture", "Calling, age and player", "Distinctive features")
    overleaf = ("Standing", "Heir", "Famous items", "Saving for", "Background", "Looks", "Ties", "Songs and titles")
    return blanked(sheet, gaps, tiers.skill_keys(game), *overleaf)


def wound_order(hero: Hero, key: str, value: int) -> dict[str, Any] | None:
    """The order for a field of the sheet that is no field of the hero, or None for any other."""
    if key == _WOUND_DAYS or (key == _WOUNDED and not value):
        return {"do": "set-wound", "days": value} if value or hero.wound else {}
    if key == _WOUNDED:
        return {} if hero.is_wounded else {"do": "take-wound", "in_combat": False}
    return {} if key in _WORKED_OUT else None
