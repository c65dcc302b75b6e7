"""A hero of Azrapse's online sheet. Its totals are typed by hand, with virtues and rewards in them already."""

import re
from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.state import HeldVirtue, Hero
from tor_desktop.editions.first.tables import Tables, Trait
from tor_desktop.rules.foreign.armoury import Armoury
from tor_desktop.rules.foreign.document import Node, printable
from tor_desktop.rules.foreign.intake import HIGHEST_SCORE, Intake
from tor_desktop.rules.foreign.matching import known, spellings
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import capitalised, dotted, spoken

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
_TOTALS = {
    "max_endurance": "startingEndurance",
    "max_hope": "startingHope",
    "parry": "parry",
    "damage": "damage",
    "ranged_damage": "ranged",
}
_WORKED_OUT = {
    "fatigue": "fatigueTotal",
    "total_shadow": "totalShadow",
    "protection": "armour",
    "protection_bonus": "headgear",
    "shield": "shield",
}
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
_HUMP = re.compile(r"(?<=[a-z])[A-Z]")


def _unescaped(node: Node) -> str:
    """JavaScript's `escape` writes UTF-16 units, not the bytes of UTF-8."""
    units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), node.text)
    return printable(units.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _words(key: str) -> str:
    return capitalised(_HUMP.sub(lambda hump: f" {hump[0].lower()}", key))


def read_hero(file: Node, intake: Intake) -> Hero:
    tables: Tables = intake.game.tables
    intake.christen(" ".join(_unescaped(file["name"]).split()))
    comments = {fold(each["for"].line): _unescaped(each["text"]) for each in file["comments"].each()}
    hero = _with_traits(file, intake, _bare_hero(file, intake))
    hero = replace(
        hero,
        virtues=tuple(_virtue(intake, key) for key in file["virtues"].lines),
        gear=_gear(file, intake, comments),
    )
    ours = figures.all_figures(tables, hero)
    hero = intake.with_figures(hero, {key: intake.figure(ours[key].name, file[at]) for key, at in _TOTALS.items()})
    hero = _with_favoured_attributes(file, intake, hero)
    hero = intake.with_present(hero, **{key: intake.figure(spoken(key), file[key]) for key in ("endurance", "hope")})
    ours = figures.all_figures(tables, hero)
    for key, at in _WORKED_OUT.items():
        intake.compare(ours[key], intake.figure(ours[key].name, Node(file[at].line.lower().removesuffix("d"), at)))
    if hero.total_experience < hero.experience:
        intake.report(
            "Total Experience",
            f"{hero.total_experience} there is less than what is unspent, so it is {hero.experience}.",
        )
    _note_the_rest(file, intake)
    hero = replace(hero, weary=file["weary"].flag or hero.endurance <= ours["fatigue"].total)
    return intake.finished(hero, {"Weary": file["weary"].flag, "Miserable": file["miserable"].flag})


def _bare_hero(file: Node, intake: Intake) -> Hero:
    tables: Tables = intake.game.tables
    key = intake.culture(_CULTURES.get(fold(file["culture"].line), file["culture"].line))
    culture, written = tables.cultures[key], file["culturalBlessing"].line
    blessing = known(written, {each: tables.blessings[each] for each in culture.blessings})
    if not blessing:
        intake.note("Cultural blessing", _words(written))
    weapons = file["weaponSkills"].each()
    favoured = (*file["favoured"].lines, *(each["id"].line for each in weapons if each["favoured"].flag))
    intake.note("Favoured", ", ".join(_words(each) for each in favoured if not known(each, tables.abilities)))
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
        calling=intake.calling(_words(file["calling"].line), _words(file["shadowWeakness"].line)),
        standard_of_living=intake.living(file["standard"].line, culture.standard_of_living),
        skills=intake.ranks({each: file[each] for each in tables.skills}, tables.skills),
        weapon_skills=intake.ranks({each["id"].line: each["rank"] for each in weapons}, tables.weapon_skills),
        favoured=tuple(dict.fromkeys(filter(None, (known(each, tables.abilities) for each in favoured)))),
        marks={group: count for group, count in marks.items() if count},
        marked_skills=tuple(filter(None, (known(each, tables.abilities) for each in file["eyeMarked"].lines))),
        wound="none" if not file["wounded"].flag else "treated" if file["woundTreated"].flag else "untreated",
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
    return intake.with_figures(hero, {f"favoured_{key}": score for key, score in stated.items()})


def _with_traits(file: Node, intake: Intake, hero: Hero) -> Hero:
    """Flaws are written among the features."""
    tables: Tables = intake.game.tables
    cultures, callings = tables.cultures.values(), tables.callings.values()
    flaws = spellings(flaw for calling in callings for flaw in calling.flaws)
    usual = spellings(
        (
            *(name for culture in cultures for name in culture.specialities),
            *(name for culture in cultures for each in culture.backgrounds.values() for name in each.features),
            *(calling.feature for calling in callings),
            *(f"{calling.feature} ({option})" for calling in callings for option in calling.feature_options),
        )
    )
    features = [_words(each) for each in file["features"].lines]
    return replace(
        hero,
        specialities=intake.traits("Specialities", map(_words, file["specialties"].lines), usual),
        features=intake.traits("Features", (each for each in features if fold(each) not in flaws), usual),
        flaws=intake.traits("Flaws", (each for each in features if fold(each) in flaws), flaws),
    )


def _virtue(intake: Intake, written: str) -> HeldVirtue:
    tables: Tables = intake.game.tables
    held = HeldVirtue(id=known(written, tables.virtues))
    if not held.id:
        intake.own_virtue(name := intake.label(_words(written)))
        return replace(held, own=Trait(name=name))
    if tables.virtues[held.id].choice:
        intake.report(traits.virtue_title(tables, held), "The file does not say what was chosen with it.")
    return held


def _gear(file: Node, intake: Intake, comments: dict[str, str]) -> tuple[WarGear, ...]:
    tables: Tables = intake.game.tables
    armoury = Armoury[WarGear](
        intake, tables.rewards, partial(gear.gear_figure, tables), lambda item, key: not gear.misfit(tables, item, key)
    )
    for entry in (each for each in (*file["weaponGear"].each(), *file["gear"].each()) if each["id"]):
        key = known(entry["id"].line, tables.gear)
        name = tables.gear[key].name if key else intake.label(_words(entry["id"].line))
        written = {figure: entry[f"stats.{figure}"] for figure in ("damage", "edge", "injury")}
        if not key:
            intake.report(name, "No such gear is in the rule data. It is kept as a keepsake, with its Encumbrance.")
            intake.note(name, dotted(*(f"{spoken(figure)} {node.line}" for figure, node in written.items() if node)))
            written = {}
        written["encumbrance"] = entry["stats.enc"] or entry["enc"]
        stated = {figure: _gear_figure(intake, f"{name}: {spoken(figure)}", node) for figure, node in written.items()}
        dropped = bool(entry["carried"]) and not entry["carried"].flag
        item = WarGear(name=name, type=key or "keepsake", dropped=dropped)
        armoury.add(item, stated, comments.get(fold(entry["id"].line), ""))
    for reward in file["rewards"].lines:
        key = known(reward, tables.rewards)
        if key and gear.suits(tables, tables.rewards[key], "keepsake"):
            armoury.add(WarGear(name=tables.rewards[key].name, type="keepsake", rewards=(key,)), {})
        else:
            armoury.place(_words(reward), comments.get(fold(reward), ""))
    return armoury.gear()


def _gear_figure(intake: Intake, topic: str, node: Node) -> int | None:
    """A weapon for either grip has two, as in "5/7"; the first is for one hand."""
    first = Node(node.line.partition("/")[0], node.place)
    return gear.GANDALF_EDGE if fold(first.line) == "g" else intake.figure(topic, first)


def _note_the_rest(file: Node, intake: Intake) -> None:
    for key, topic in _TEXTS.items():
        intake.note(topic, _unescaped(file[key]))
    for each in file["inventory"].each():
        intake.note("Inventory", _unescaped(each["value"]))
    for each in file["taleOfYears"].each():
        intake.note("Tale of years", dotted(_unescaped(each["year"]), _unescaped(each["events"])))
    for each in file["comments"].each():
        intake.note(intake.label(_words(each["for"].line), "Comment"), _unescaped(each["text"]))
