"""A hero of the TOR2e tracker. Its maxima, Parry, target numbers and gear have virtues and rewards in them already."""

import re

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.state import Heir, Hero, Wound
from tor_desktop.editions.second.tables import Attribute, Tables
from tor_desktop.importers.belongings import with_written_belongings
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import known, mentions
from tor_desktop.importers.second import sheet
from tor_desktop.importers.second.tracker_gear import about_item, gear_of, listed_or_written, name_in
from tor_desktop.rules.explained import Adjustment, FigureKey
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted, listed, spoken

# A share code leaves out whatever has the tracker's own first value.
_DEFAULTS = {
    "strRating": 5,
    "hrtRating": 5,
    "witRating": 5,
    "strTN": 15,
    "hrtTN": 15,
    "witTN": 15,
    "endMax": 20,
    "endCur": 20,
    "hopeMax": 10,
    "hopeCur": 10,
    "valour": 1,
    "wisdom": 1,
}
_ATTRIBUTES: dict[Attribute, str] = {"strength": "str", "heart": "hrt", "wits": "wit"}
_TOTALS: dict[FigureKey, str] = {"max_endurance": "endMax", "max_hope": "hopeMax", "parry": "parry"}
_COUNTS = {
    "age": "age",
    "shadow": "shadow",
    "scars": "scars",
    "fatigue": "fatigue",
    "treasure": "treasure",
    "skill_points": "skillPts",
    "adventure_points": "advPts",
}
_TEXTS = {
    "notes": "",
    "history": "History",
    "gender": "Gender",
    "patron": "Patron",
    "safeHaven": "Safe haven",
    "fellowshipFocus": "Fellowship focus",
    "hoards": "Hoards",
    "injury": "Injury",
    "shadowPathOrig": "Earlier Shadow path",
    "retiredReason": "Reason for retiring",
    "backstoryName": "Backstory",
    "backstoryStory": "Backstory",
    "majorEventName": "Major event",
    "majorEventText": "Major event",
}
_COMPANY_COUNTS = {
    "fellowship": "Fellowship points",
    "fellowshipRating": "Fellowship rating",
    "eyeAwareness": "Eye awareness",
    "phasesCompleted": "Fellowship phases completed",
}
_LEFT_BEHIND = {
    "timeline": "the timeline",
    "councilHistory": "past councils",
    "band.allies": "the band",
    "journey.active": "a journey under way",
    "council.active": "a council under way",
    "encounter.active": "a fight under way",
    "skillEndeavour.active": "an endeavour under way",
    "mission.active": "a mission under way",
    "battle.active": "a battle under way",
    "fpModeActive": "an open Fellowship phase",
    "striderMode": "Strider mode",
    "moriaMode": "Moria mode",
    "activeFPBonuses.strengthenFellowship": "Strengthen Fellowship",
    "activeFPBonuses.ponderMaps": "Ponder Maps",
}
_CALLINGS_FEATURE = re.compile(r"\[[^:\]]*+:(.*)\]")
_COMMA = re.compile(r",(?![^(),]*+\))")


def read_hero(file: Node, intake: Intake) -> Hero:
    tables: Tables = intake.game.tables

    def given(key: str) -> Node:
        return file[key] if file.has(key) else Node(_DEFAULTS.get(key, 0), key)

    def figure(topic: str, key: str) -> int | None:
        return intake.figure(topic, given(key))

    intake.christen(file["name"].line)
    for key, topic in _TEXTS.items():
        intake.note(topic, file[key].text)
    skills = file["skills"].entries()
    favoured = (
        known(name, tables.skills) for name, skill in skills.items() if skill.has("favoured") and skill["favoured"].flag
    )
    hero = sheet.new_hero(
        intake,
        file["culture"].line,
        name_in(file["blessing"].line),
        file["standard"].line,
        {key: given(at).whole for key, at in _TOTALS.items()},
        (),
        calling=intake.calling(file["calling"].line, file["shadowPath"].line),
        status="retired" if file["retired"].flag else "active",
        skills=intake.ranks({name: skill.inner("rating") for name, skill in skills.items()}, tables.skills),
        proficiencies=intake.ranks(file["profs"].entries(), tables.proficiencies),
        favoured=tuple(dict.fromkeys(filter(None, favoured))),
        wound=_wound(file, intake),
        heir=_heir(file["heir"], intake),
        **{field: intake.score(field, given(f"{short}Rating")) for field, short in _ATTRIBUTES.items()},
        **{field: intake.count(spoken(field), given(field), most=HIGHEST_RANK) for field in tables.stature},
        **{field: intake.count(spoken(field), file[key]) for field, key in _COUNTS.items()},
    )
    hero = sheet.with_traits(intake, hero, _features(file), file["flaws"].lines)
    targets = {key: figure(f"{spoken(key)} TN", f"{short}TN") for key, short in _ATTRIBUTES.items()}
    chosen = [known(name, tables.skills) for name in file["masteryFavoured"].lines]
    for name, about in listed_or_written(file, "virtues"):
        hero = sheet.with_virtue(intake, hero, name, about, targets, chosen)
    hero = _with_items(file, intake, replace(hero, gear=gear_of(file, intake, hero)))
    ours = figures.all_figures(intake.game.tables, hero)
    totals = {key: figure(ours[key].name, at) for key, at in _TOTALS.items()}
    hero = sheet.with_totals(
        intake, hero, totals | {figures.TARGET_NUMBERS[key]: target for key, target in targets.items()}
    )
    hero = intake.with_present(hero, endurance=given("endCur"), hope=given("hopeCur"))
    hero = _with_load(file, intake, hero)
    _note_the_rest(file, intake)
    return intake.finished(hero, {Condition.WEARY: file["weary"].flag, Condition.MISERABLE: file["miserable"].flag})


def _wound(file: Node, intake: Intake) -> Wound | None:
    if not file["wounded"].flag:
        return None
    days = intake.count("Days to mend", file["injuryDays"])
    wound = Wound(days=days, treated=file["firstAidUsed"].flag)
    if mentions(file["injury"].line, "moderate"):
        return replace(wound, severity="moderate")
    if mentions(file["injury"].line, "grievous"):
        return replace(wound, severity="grievous")
    return wound


def _heir(heir: Node, intake: Intake) -> Heir | None:
    reserve = intake.count("Heir's reserve", heir["pe"])
    return Heir(name=intake.label(heir["name"].line, "An heir"), reserve=reserve) if heir["name"] or reserve else None


def _features(file: Node) -> list[str]:
    lines = ((_CALLINGS_FEATURE.fullmatch(line) or (line, line))[1] for line in file["features"].lines)
    names = Node([name for line in lines for name in _COMMA.split(line)], "features").lines
    enemy = file["enemyLore"].line
    if enemy and not any(mentions(name, enemy) for name in names):
        names = [name for name in names if fold(name) != "enemylore"] + [f"Enemy-lore ({enemy})"]
    return names + file["featuresPicked"].lines


def _with_items(file: Node, intake: Intake, hero: Hero) -> Hero:
    for item in file["usefulItems"].each():
        skill = item["skill"].line if item.has("skill") else ""
        hero = sheet.with_useful_item(intake, hero, item.inner("name").line, skill)
        intake.note(f"About {hero.useful_items[-1].name}", item["desc"].text if item.has("desc") else "")
    for item in file["magicalItems"].each():
        if not mentions(item["type"].line, "famous"):
            hero = sheet.with_artefact(
                intake, hero, item["name"].line, item["blessings"].lines, about_item(item), dropped=False
            )
    return with_written_belongings(intake, hero, "Travelling gear", file["travel"].text.splitlines())


def _with_load(file: Node, intake: Intake, hero: Hero) -> Hero:
    """The tracker weighs all Treasure, having nowhere to stow it."""
    tables = intake.game.tables
    if other := intake.count("Other Load", file["otherLoad"]):
        hero = replace(
            hero, adjustments=(*hero.adjustments, Adjustment(figure="load", label="Other Load", amount=other))
        )
        intake.report("Other Load", f"{other} is kept as an adjustment to Load.")
    if hero.treasure:
        bearable = figures.load(tables, hero).total + hero.treasure <= figures.max_endurance(tables, hero).total
        hero = replace(hero, carried_treasure=hero.treasure if bearable else 0)
        how = "and so it is here" if bearable else "but that is more than can be borne, so here it is stowed"
        intake.report("Treasure", f"All {hero.treasure} is carried there, {how}.")
    stated = intake.count("Load", file["load"])
    intake.compare(figures.load(tables, hero), stated + hero.fatigue)
    return hero


def _note_the_rest(file: Node, intake: Intake) -> None:
    for key, topic in _COMPANY_COUNTS.items():
        intake.note(topic, file[key].line if file[key].flag else "")
    for name, text in file["skillNotes"].entries().items():
        intake.note(f"Comment on {spoken(intake.label(name))}", text.text)
    if file["journey.mounted"].flag or file["journey.mountVigour"].flag:
        vigour = f"Vigour {intake.label(file['journey.mountVigour'].line, '0')}"
        intake.report("Mount", f"The file has a mount of {vigour}, but not its kind. It is kept in the notes.")
        intake.note("Mount", vigour)
    if file["injuryDays"].flag and not file["wounded"].flag:
        intake.note("Days to mend", file["injuryDays"].line)
    for song in file["songs"].each():
        intake.note("Song", dotted(song["title"].line, song["type"].line, song["lyrics"].text))
    holds = {what: file[key] for key, what in _LEFT_BEHIND.items()}
    if left := [what for what, node in holds.items() if node and (isinstance(node.value, list) or node.flag)]:
        intake.report("Not brought over", f"{spoken(listed(left))}.")
