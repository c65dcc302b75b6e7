"""A hero's sheet, composed for the page."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.powers import usable_traits
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.editions.first.tables import Living, Tables
from tor_desktop.editions.first.views.cards import station_card
from tor_desktop.rules.explained import FiguresByKey
from tor_desktop.rules.names import row
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.terms import Condition, labels_of
from tor_desktop.rules.words import capitalised, dotted, signed, stopped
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
    Rank,
    Strip,
    Tick,
    Tier,
    Track,
    entry_key,
)
from tor_desktop.views.adventurers import sheet_tiers as tiers
from tor_desktop.views.blank import blanked

_WEARY = "weary"
_WOUNDED = "wounded"
_TREATED = "treated"
# It follows from the figures, so a tick in it orders nothing.
_MISERABLE = "miserable"
_TICKED = (Condition.WEARY, Condition.MISERABLE, Condition.WOUNDED)
WEAPON_HEAD = Figures("", ("damage", "edge", "injury", "enc"), "skill, and more", is_head=True)
ARMOUR_HEAD = Figures("", ("armour", "bonus", "parry", "enc"), is_head=True)
_FEWEST_WEAPON_SKILLS = 4


def _skill(game: FirstGame, hero: Hero, key: str) -> Entry:
    dice = sum(dice for _, dice in figures.mastery_dice(game.tables, hero, key))
    return tiers.ability_entry(game, hero, key, traits.favoured_of(game.tables, hero), dice)


def _skills_tier(game: FirstGame, hero: Hero) -> Tier:
    """Each group's marks are level with its three skills."""
    tables = game.tables
    panels = []
    for attribute, named in tables.attributes.items():
        favoured = figures.favoured_attribute(tables, hero, attribute).total
        ring = Medallion(str(getattr(hero, attribute)), "", named.name, f"favoured {favoured}")
        skills = (_skill(game, hero, key) for key, skill in tables.skills.items() if skill.attribute == attribute)
        panels.append(Panel((ring, *skills), 4))
    marks = []
    for key, group in tables.groups.items():
        pips = Rank(hero.marks.get(key, 0), len(tables.marks.needs), entry_key("marks", key))
        marks.append(Entry(group.name, rank=pips, look="fact"))
    target = Medallion(str(tables.usual_tn), "usual TN", "Groups", "their marks")
    return Tier((*panels, Panel((target, *marks), 3, in_brief=False)))


def _endurance_panel(game: FirstGame, hero: Hero, found: FiguresByKey) -> Panel:
    now = figures.conditions(game, hero)
    most = found["max_endurance"].total
    fatigue = found["fatigue"].total
    harm = (
        Box("Now", hero.endurance, "endurance"),
        Box("Travel Fatigue", hero.travel_fatigue, "travel_fatigue"),
        Tick("Weary", Condition.WEARY in now, _WEARY),
        Tick("Wounded", hero.wound != "none", _WOUNDED),
        Tick("Treated", hero.wound == "treated", _TREATED),
    )
    weights = f"Weary in the grey: Fatigue {fatigue}, with travel · Encumbrance {found['encumbrance'].total}"
    # A blank sheet's hero has no culture, and nothing ails them.
    ailments = labels_of(each for each in now if hero.culture and each not in _TICKED)
    lines: tuple[Line, ...] = (
        Heading("Endurance", str(most)),
        Track(most, fatigue, hero.endurance),
        Strip(harm),
        Strip((weights,)),
        *tiers.warnings(*ailments),
    )
    return Panel(lines, 2)


def _hope_panel(game: FirstGame, hero: Hero, found: FiguresByKey) -> Panel:
    most = found["max_hope"].total
    gloom = (
        Box("Now", hero.hope, "hope"),
        Box("Shadow", hero.shadow, "shadow"),
        Box("Permanent", hero.permanent_shadow, "permanent_shadow"),
        Tick("Miserable", Condition.MISERABLE in figures.conditions(game, hero), _MISERABLE),
        tiers.fellowship_box(game),
    )
    return Panel(
        (Heading("Hope", str(most)), Track(most, found["total_shadow"].total, hero.hope, "gold"), Strip(gloom))
    )


def is_a_weapon(tables: Tables, item: WarGear) -> bool:
    return "weapon" in gear.type_of(tables, item).tags


def _skill_with(tables: Tables, hero: Hero, item: WarGear) -> str:
    """The name of the skill that it is rolled with: the weapon's own, or its group's if that is higher."""
    skills = (key for key in (item.type, gear.type_of(tables, item).group) if key in tables.weapon_skills)
    best = max(skills, key=lambda key: hero.weapon_skills.get(key, 0), default=None)
    return tables.weapon_skills[best].name if best else ""


def gear_figures(tables: Tables, hero: Hero, item: WarGear) -> Figures:
    kind = gear.type_of(tables, item)
    total = {key: gear.gear_figure(tables, item, key).total for key in gear.FIGURE_NAMES}

    def by_grip(key: str) -> str:
        return f"{total[key]}/{total[key] + kind.two_handed_gain}" if kind.two_handed_gain else str(total[key])

    if is_a_weapon(tables, item):
        edge = "G" if total["edge"] >= gear.GANDALF_EDGE else str(total["edge"])
        shown = by_grip("damage"), edge, by_grip("injury")
    else:
        bonus, parry = (signed(total[key]) if total[key] else "" for key in ("protection_bonus", "parry"))
        dice = f"{total['protection']}d" if total["protection"] else ""
        shown = dice, bonus, parry
    counts = Counter(each.name for each in gear.rewards_on(tables, item))
    skill = _skill_with(tables, hero, item)
    handling = kind.note if skill else ""
    remark = dotted(
        skill,
        "" if item.name.startswith(kind.name) or kind.name == skill else kind.name,
        tiers.BY_GRIP if kind.two_handed_gain else handling,
        ", ".join(f"{name} × {count}" if count > 1 else name for name, count in counts.items()),
        "dropped" if item.dropped else "",
    )
    return Figures(item.name, (*shown, str(total["encumbrance"])), remark or kind.note)


def _war_tier(game: FirstGame, hero: Hero, found: FiguresByKey) -> Tier:
    tables = game.tables
    weapons = [gear_figures(tables, hero, item) for item in hero.gear if is_a_weapon(tables, item)]
    worn = [gear_figures(tables, hero, item) for item in hero.gear if not is_a_weapon(tables, item)]
    favoured = traits.favoured_of(tables, hero)
    skills = [_skill(game, hero, key) for key in tables.weapon_skills if hero.weapon_skills.get(key) or key in favoured]
    skills += [Entry("", rank=Rank(0))] * (_FEWEST_WEAPON_SKILLS - len(skills))
    near = found["damage"].total
    far = found["ranged_damage"].total
    damage = Entry("Damage", str(near) if near == far else f"{near}, ranged {far}", look="strong")
    defence = Entry("Parry", tiers.parry_in_all(found), look="strong"), tiers.protection_entry(found)
    combat = Panel((Heading("Combat"), damage, *defence, *skills), runs_on=True, is_ruled=True)
    lines = tiers.gear_lines(WEAPON_HEAD, weapons, ARMOUR_HEAD, worn)
    return Tier((Panel(lines, 2, runs_on=True, is_ruled=True, spare=1, key=WAR_GEAR), combat))


def reward_notes(tables: Tables, item: WarGear) -> list[Prose]:
    return [tiers.trait_prose(each.name, stopped(capitalised(each.note))) for each in gear.rewards_on(tables, item)]


def _virtue_lines(game: FirstGame, hero: Hero, features: list[str]) -> Iterator[Line]:
    tables = game.tables
    yield Heading("Blessing, virtues and rewards")
    yield from tiers.further_traits(features)
    yield from (tiers.trait_prose(each.name, each.note) for each in traits.blessings_of(tables, hero))
    yield from tiers.virtue_lines(
        (traits.virtue_title(tables, held), traits.virtue_of(tables, held).note) for held in hero.virtues
    )
    yield from tiers.reward_lines(line for item in hero.gear for line in reward_notes(tables, item))
    yield from (tiers.trait_prose(item.name, item.note) for item in hero.gear if item.note)


def _station(game: FirstGame, hero: Hero) -> Iterator[Line]:
    background = traits.backgrounds_of(game.tables, traits.culture_of(game.tables, hero)).get(hero.background)
    yield Heading("Station", is_overleaf_too=True)
    yield Entry("Background", background.name if background else "", look="fact")
    yield from tiers.facts("Titles", hero.titles)
    yield Entry("Experience in all", str(hero.total_experience), look="fact")
    if hero.marked_skills:
        yield from tiers.facts("Marked skills", hero.marked_skills)


def hero_sheet(game: FirstGame, hero: Hero) -> Composed:
    tables = game.tables
    found = figures.all_figures(tables, hero)
    culture = traits.culture_of(tables, hero)
    living = dotted(row(tables.living, hero.standard_of_living, Living).name, hero.raised_living)
    features = list(usable_traits(game, hero)[len(hero.specialities) :])
    specialities = [Entry(each) for each in hero.specialities] or [Entry("")] * 2
    statures = [*tiers.stature_headings(game, hero), Heading("Standing", rank=Rank(hero.standing, key="standing"))]
    purse = {"advancement_points": "Advancement", "experience": "Experience", "treasure": "Treasure"}
    purse |= {"courage": "Courage"} if game.uses(COURAGE) else {}
    carried = f"{hero.carried_treasure} Treasure carried" if hero.carried_treasure else ""
    page = (
        tiers.head_tier(game, hero, culture.member or culture.name, features, living, game.company.patrons),
        _skills_tier(game, hero),
        Tier(tuple(Panel((each,)) for each in statures)),
        Tier((_endurance_panel(game, hero, found), _hope_panel(game, hero, found))),
        _war_tier(game, hero, found),
        tiers.traits_tier(game, hero, _virtue_lines(game, hero, features), (Heading("Specialities"), *specialities)),
        tiers.foot_tier(game, hero, list(_station(game, hero)), purse, carried),
    )
    return tiers.composed_sheet(game, hero, page, [station_card(game, hero)])


def blank_sheet(game: FirstGame) -> Composed:
    sheet = hero_sheet(game, Hero(id="", number=0, name="Nobody", culture="", standard_of_living=""))
    gaps = ("Culture", "Calling, age and player", "Distinctive features")
    overleaf = ("Sanctuaries", "Saving for", "Background", "Looks", "Ties", "The tale of years")
    return blanked(sheet, gaps, tiers.skill_keys(game), *overleaf)


def wound_order(hero: Hero, key: str, value: int) -> dict[str, Any] | None:
    """The order for a field of the sheet that is no number of the hero's, or None for any other."""
    if key == _WEARY:
        return {"do": "edit-hero", "weary": bool(value)}
    if key == _TREATED and (value or hero.wound == "treated"):
        return {"do": "edit-hero", "wound": "treated" if value else "untreated"}
    if key == _WOUNDED and bool(value) != (hero.wound != "none"):
        return {"do": "edit-hero", "wound": "untreated" if value else "none"}
    return {} if key in (_TREATED, _WOUNDED, _MISERABLE) else None
