"""A hero of Azrapse's online sheet. Its totals are typed by hand, with virtues and rewards in them already."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tor_desktop.editions.first import figures, traits
from tor_desktop.editions.first.state import HeldVirtue, Hero
from tor_desktop.editions.first.tables import Tables, Trait, Wound
from tor_desktop.editions.first.virtues import read_virtue
from tor_desktop.importers.belongings import with_written_belongings
from tor_desktop.importers.cultures import culture_of
from tor_desktop.importers.document import Node, printable
from tor_desktop.importers.findings import NameOf
from tor_desktop.importers.first.azrapse_gear import with_gear
from tor_desktop.importers.intake import HIGHEST_SCORE, Intake
from tor_desktop.importers.matching import asides, known, unhumped
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted, spoken

_CULTURES = {
    "barding": "bardings",
    "beorning": "beornings",
    "lakeman": "lake-men",
    "rohir": "rohan",
    "woodman": "woodmen",
    "woodmanmh": "mountain-hall",
    "dunlending": "dunlendings",
    "dunedain": "rangers",
    "manofbree": "bree",
    "manofminastirith": "minas-tirith",
    "dwarf": "lonely-mountain",
    "dwarfih": "iron-hills",
    "dwarfgm": "grey-mountains",
    "dwarfbm": "blue-mountains",
    "elf": "mirkwood",
    "waywardelf": "wayward-elves",
    "elfoflorien": "lorien",
    "highelfrivendell": "rivendell",
    "hobbit": "hobbits",
    "hobbitva": "wild-hobbits",
    "breehobbit": "bree-hobbits",
}
_COUNTS = {
    "shadow": "shadow",
    "permanent_shadow": "permanentShadow",
    "travel_fatigue": "fatigueTravel",
    "experience": "experience",
    "total_experience": "total",
    "advancement_points": "advancementPoints",
    "treasure": "treasurePoints",
    "courage": "courage",
}
_TOTALS: dict[FigureKey, str] = {
    "max_endurance": "startingEndurance",
    "max_hope": "startingHope",
    "parry": "parry",
    "damage": "damage",
    "ranged_damage": "ranged",
}
_WORKED_OUT: dict[FigureKey, str] = {"fatigue": "fatigueTotal", "total_shadow": "totalShadow"}
_TEXTS = {
    "backgroundText": "Background",
    "fellowshipFocusText": "Fellowship focus",
    "patronText": "Patron",
    "sanctuariesText": "Sanctuaries",
    "guideText": "Guide",
    "scoutText": "Scout",
    "huntsmanText": "Huntsman",
    "lookoutText": "Look-out",
    "fellowshipPoints": "Fellowship points",
    "fellowshipNotesText": "Fellowship notes",
    "coins.gold": "Gold coins",
    "coins.silver": "Silver coins",
    "coins.copper": "Copper coins",
}
_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")


def _unescaped(node: Node) -> str:
    """JavaScript's `escape` writes UTF-16 units, not the bytes of UTF-8."""
    units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), node.text)
    return printable(units.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def read_hero(file: Node, intake: Intake) -> Hero:
    tables: Tables = intake.game.tables
    intake.christen(" ".join(_unescaped(file["name"]).split()))
    comments = {fold(each["for"].line): _unescaped(each["text"]) for each in file["comments"].each()}
    hero = _with_traits(file, intake, _bare_hero(file, intake))
    virtues = (
        name for each in file["virtues"].lines for name in intake.names.plainly(NameOf.VIRTUE, each, tables.virtues)
    )
    hero = replace(hero, virtues=tuple(_virtue(intake, name) for name in virtues))
    hero = with_gear(file, intake, hero, comments)
    hero = with_written_belongings(
        intake, hero, "Inventory", (_unescaped(each["value"]) for each in file["inventory"].each())
    )
    ours = figures.all_figures(tables, hero)
    hero = intake.with_figures(hero, {key: intake.figure(ours[key].name, file[at]) for key, at in _TOTALS.items()})
    hero = _with_favoured_attributes(file, intake, hero)
    hero = intake.with_present(hero, **{key: file[key] for key in POINTS})
    ours = figures.all_figures(tables, hero)
    for key, at in _WORKED_OUT.items():
        intake.compare(ours[key], intake.figure(ours[key].name, file[at]))
    if hero.total_experience < hero.experience:
        intake.report(
            "Total Experience",
            f"{hero.total_experience} there is less than what is unspent, so it is {hero.experience}.",
        )
    _note_the_rest(file, intake)
    hero = replace(hero, weary=file["weary"].flag or hero.endurance <= ours["fatigue"].total)
    return intake.finished(hero, {Condition.WEARY: file["weary"].flag, Condition.MISERABLE: file["miserable"].flag})


def _bare_hero(file: Node, intake: Intake) -> Hero:
    tables: Tables = intake.game.tables
    key = culture_of(intake, _CULTURES.get(fold(file["culture"].line), file["culture"].line))
    culture = tables.cultures[key]
    written = file["culturalBlessing"].line
    blessing = known(written, {each: tables.blessings[each] for each in culture.blessings})
    if not blessing:
        intake.note("Cultural blessing", unhumped(written))
    weapons = file["weaponSkills"].each()
    favoured = (*file["favoured"].lines, *(each["id"].line for each in weapons if each["favoured"].flag))
    intake.note("Favoured", ", ".join(unhumped(each) for each in favoured if not known(each, tables.abilities)))
    marks = {
        k: intake.count(f"{each.name} marks", file[k], most=len(tables.marks.needs))
        for k, each in tables.groups.items()
    }
    hero = Hero(
        id=intake.game.new_id(),
        number=0,
        name=intake.name,
        culture=key,
        blessing=blessing,
        calling=intake.calling(unhumped(file["calling"].line), unhumped(file["shadowWeakness"].line)),
        standard_of_living=intake.living(file["standard"].line, culture.standard_of_living),
        skills=intake.ranks({each: file[each] for each in tables.skills}, tables.skills),
        weapon_skills=intake.ranks({each["id"].line: each["rank"] for each in weapons}, tables.weapon_skills),
        favoured=tuple(dict.fromkeys(filter(None, (known(each, tables.abilities) for each in favoured)))),
        marks={group: count for group, count in marks.items() if count},
        marked_skills=tuple(
            tables.abilities[key].name for each in file["eyeMarked"].lines if (key := known(each, tables.abilities))
        ),
        wound=_wound(file),
    )
    return replace(
        hero,
        **{each: intake.score(each, file[each]) for each in tables.attributes},
        **{each: intake.count(spoken(each), file[each], most=HIGHEST_RANK) for each in (*tables.stature, "standing")},
        **{field: intake.count(spoken(field), file[at]) for field, at in _COUNTS.items()},
    )


def _with_favoured_attributes(file: Node, intake: Intake, hero: Hero) -> Hero:
    """The sheet has the whole favoured score, where we keep what it adds."""
    stated = {
        key: intake.figure(f"Favoured {spoken(key)}", file[f"favoured{key}"], HIGHEST_SCORE)
        for key in intake.game.tables.attributes
    }
    hero = replace(hero, favoured_bonus={key: max(0, (n or 0) - getattr(hero, key)) for key, n in stated.items()})
    return intake.with_figures(hero, {figures.FAVOURED[key]: score for key, score in stated.items()})


def _with_traits(file: Node, intake: Intake, hero: Hero) -> Hero:
    """Flaws are written among the features."""
    tables: Tables = intake.game.tables
    cultures = tables.cultures.values()
    callings = tables.callings.values()
    flaws = {fold(flaw): flaw for calling in callings for flaw in calling.flaws}
    usual = (
        *(name for culture in cultures for name in culture.specialities),
        *(name for culture in cultures for each in culture.backgrounds.values() for name in each.features),
        *(calling.feature for calling in callings),
        *(f"{calling.feature} ({option})" for calling in callings for option in calling.feature_options),
    )
    written = [unhumped(each) for each in file["features"].lines]
    features = (each for each in written if fold(each) not in flaws)
    return replace(
        hero,
        specialities=intake.traits("Specialities", NameOf.SPECIALITY, map(unhumped, file["specialties"].lines), usual),
        features=intake.traits("Features", NameOf.FEATURE, features, usual),
        flaws=tuple(dict.fromkeys(flaws[fold(each)] for each in written if fold(each) in flaws)),
    )


def _virtue(intake: Intake, written: str) -> HeldVirtue:
    tables: Tables = intake.game.tables
    name = intake.label(unhumped(written))
    held = HeldVirtue(id=known(written, tables.virtues) or intake.names.identify(NameOf.VIRTUE, name, tables.virtues))
    if not held.id:
        intake.own_virtue(name)
        return replace(held, own=Trait(name=name))
    if aside := " ".join(asides(written)):
        # A favoured attribute is typed there with the virtue already in it.
        if tables.virtues[held.id].choice != "attribute":
            with suppress(Refusal):
                return read_virtue(tables, f"{held.id} {aside}")
        intake.note(tables.virtues[held.id].name, aside.strip("()[]"))
    elif tables.virtues[held.id].choice:
        intake.report(traits.virtue_title(tables, held), "The file does not say what was chosen with it.")
    return held


def _note_the_rest(file: Node, intake: Intake) -> None:
    for key, topic in _TEXTS.items():
        intake.note(topic, _unescaped(file[key]))
    for each in file["taleOfYears"].each():
        intake.note("Tale of years", dotted(_unescaped(each["year"]), _unescaped(each["events"])))
    for each in file["comments"].each():
        intake.note(f"Comment on {intake.label(unhumped(each['for'].line), 'the sheet')}", _unescaped(each["text"]))


def _wound(file: Node) -> Wound:
    if not file["wounded"].flag:
        return "none"
    return "treated" if file["woundTreated"].flag else "untreated"
