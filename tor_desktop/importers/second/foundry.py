"""A hero of Foundry VTT's system tor2e. Its numbers are stored without their effects, but often with virtues in."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.state import Hero, Wound
from tor_desktop.editions.second.tables import Attribute, Tables
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import known
from tor_desktop.importers.second import sheet
from tor_desktop.importers.second.foundry_bonuses import PARRY_BONUS
from tor_desktop.importers.second.foundry_effects import Effects, system_of
from tor_desktop.importers.second.foundry_items import Belongings, group_of, kind_of, value_of
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.explained import Adjustment, FigureKey
from tor_desktop.rules.record import HIGHEST_RANK, LARGEST_NUMBER
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted, listed, spoken

_COUNTS = {
    "age": "biography.age.value",
    "fatigue": "resources.travelLoad.value",
    "shadow": "resources.shadow.temporary.value",
    "skill_points": "skillPoints.value",
    "adventure_points": "adventurePoints.value",
    "treasure": "treasure.value",
}
_TEXTS = {
    "history.notes": "",
    "description": "Description",
    "history.background": "Background",
    "history.company": "Company",
    "history.fellowshipPhase": "Fellowship phase",
    "history.taleOfYears": "Tale of years",
    "biography.title": "Title",
    "biography.fellowshipFocus": "Fellowship focus",
}
_OTHER_COUNTS = {
    "skillPoints.total": "Skill points earned in all",
    "adventurePoints.total": "Adventure points earned in all",
    "fellowship": "Fellowship points",
    "reputationPoints": "Reputation points",
    "reputationPoints.total": "Reputation points earned in all",
    "reputationPoints.rating": "Reputation rating",
    "combatAttributes.damage": "Damage bonus",
    "combatAttributes.damage.ranged": "Ranged damage bonus",
}
_READ_KINDS = ("weapon", "armour", "miscellaneous", "trait", "virtues", "reward")
_MOST_ITEMS = 500


def read_hero(actor: Node, intake: Intake) -> Hero:
    return _Actor(actor, intake).hero()


class _Actor:
    def __init__(self, actor: Node, intake: Intake) -> None:
        intake.christen(actor["name"].line)
        self._intake = intake
        self._system = system_of(actor)
        self._items = actor["items"].each(_MOST_ITEMS)
        self._effects = Effects(actor, self._items)
        self._tables: Tables = intake.game.tables

    def _as_shown(self, path: str, stored: Node) -> Node:
        return stored if stored.whole is None else Node(self._effects.on(path, stored.whole), stored.place)

    def _at(self, path: str) -> Node:
        return self._as_shown(path, self._system[path])

    def _count(self, topic: str, path: str, most: int = LARGEST_NUMBER) -> int:
        return self._intake.count(topic, self._at(path), most)

    def _bonus(self, path: str) -> int:
        return self._effects.on(path, self._system[path].whole or 0)

    def _ranks(self, path: str) -> dict[str, Node]:
        stored = self._system[path].entries()
        return {key: self._as_shown(f"{path}.{key}.value", each.inner("value")) for key, each in stored.items()}

    def hero(self) -> Hero:
        intake = self._intake
        items = self._items
        for path, topic in _TEXTS.items():
            intake.note(topic, self._system[path].inner("value").text)
        hero = self._bare_hero()
        traits = [(item["name"].line, group_of(item) == "flaw") for item in items if kind_of(item) == "trait"]
        features = [name for name, is_flaw in traits if not is_flaw]
        flaws = [name for name, is_flaw in traits if is_flaw]
        hero = sheet.with_traits(intake, hero, features, flaws)
        targets = self._targets(hero)
        for item in (each for each in items if kind_of(each) == "virtues"):
            hero = sheet.with_virtue(intake, hero, item["name"].line, value_of(item, "description").text, targets, ())
        belongings = Belongings(intake, self._effects, items)
        hero = belongings.with_other_items(belongings.with_gear(hero))
        hero = self._with_totals(hero, targets)
        hero = intake.with_present(hero, **{field: self._at(f"resources.{field}.value") for field in POINTS})
        intake.compare(figures.load(intake.game.tables, hero), belongings.load + hero.fatigue)
        self._note_the_rest()
        statuses = self._effects.statuses
        marked = {Condition.WEARY: "weary" in statuses, Condition.MISERABLE: "miserable" in statuses}
        return intake.finished(hero, marked)

    def _bare_hero(self) -> Hero:
        intake = self._intake
        system = self._system
        tables = self._tables
        culture, blessing, living, calling, shadow_path = (
            system[f"biography.{key}.value"].line
            for key in ("culture", "culturalBlessing", "standardOfLiving", "calling", "shadowPath")
        )
        rolled = system["commonSkills"].entries() | system["stature"].entries()
        favoured = (known(name, tables.abilities) for name, each in rolled.items() if each["favoured.value"].flag)
        scars = "shadowScars" if system["resources.shadow.shadowScars"] else "permanent"
        days = max(0, system["stateOfHealth.wounded.value"].whole or 0)
        return sheet.new_hero(
            intake,
            culture,
            blessing,
            living,
            calling=intake.calling(calling, shadow_path),
            status="dead" if "dead" in self._effects.statuses else "active",
            skills=intake.ranks(self._ranks("commonSkills"), tables.skills),
            proficiencies=intake.ranks(self._ranks("combatProficiencies"), tables.proficiencies),
            favoured=tuple(dict.fromkeys(filter(None, favoured))),
            scars=self._count("Scars", f"resources.shadow.{scars}.value"),
            wound=Wound(days=days) if "wounded" in self._effects.statuses else None,
            **{str(key): intake.score(key, self._at(f"attributes.{key}.value")) for key in tables.attributes},
            **{key: self._count(spoken(key), f"stature.{key}.value", HIGHEST_RANK) for key in tables.stature},
            **{field: self._count(spoken(field), path) for field, path in _COUNTS.items()},
        )

    def _targets(self, hero: Hero) -> dict[Attribute, int | None]:
        """The file has only what is added to them; their base is the world's, as ours is the campaign's."""
        bonuses = {key: self._bonus(f"bonuses.tn.{key}") for key in self._tables.attributes}
        return {
            key: max(0, figures.target_number(self._tables, hero, key).total + bonus) if bonus else None
            for key, bonus in bonuses.items()
        }

    def _with_totals(self, hero: Hero, targets: dict[Attribute, int | None]) -> Hero:
        intake = self._intake
        paths: dict[FigureKey, str] = {
            "max_endurance": "resources.endurance.max",
            "max_hope": "resources.hope.max",
            "parry": "combatAttributes.parry.value",
        }
        ours = figures.all_figures(intake.game.tables, hero)
        totals = {key: intake.figure(ours[key].name, self._at(path)) for key, path in paths.items()}
        if totals["parry"] is not None:
            totals["parry"] = max(0, totals["parry"] + self._bonus(PARRY_BONUS))
        hero = sheet.with_totals(
            intake, hero, totals | {figures.TARGET_NUMBERS[key]: target for key, target in targets.items()}
        )
        for key, path in paths.items():
            if self._system[path].whole == ours[key].total < (totals[key] or 0):
                intake.report(
                    ours[key].name,
                    f"Foundry adds an effect to a typed {ours[key].total} that already has every virtue in it, "
                    "so one may be counted twice there. If so, remove the adjustment.",
                )
        if taint := self._count("Shadow taint", "resources.shadow.taint.value"):
            intake.report("Shadow taint", f"{taint} is kept as an adjustment to the Shadow score.")
            hero = replace(
                hero, adjustments=(*hero.adjustments, Adjustment(figure="shadow_score", label="Taint", amount=taint))
            )
        return hero

    def _note_the_rest(self) -> None:
        intake = self._intake
        tables = self._tables
        for path, topic in _OTHER_COUNTS.items():
            count = self._system[f"{path}.value"]
            intake.note(topic, count.line if count.flag else "")
        skills = self._system["commonSkills"].entries()
        intake.note("Magical skills", listed(spoken(key) for key, each in skills.items() if each["magical.value"].flag))
        intake.note("Conditions", listed(sorted(self._effects.statuses - {"weary", "miserable", "wounded", "dead"})))
        intake.note(
            "Protection rolls", "Favoured" if self._system["combatAttributes.armour.favoured.value"].flag else ""
        )
        described: dict[str, None] = {}
        for item in self._items:
            name = intake.label(item["name"].line)
            about = value_of(item, "description").text
            if kind_of(item) not in _READ_KINDS:
                intake.note(spoken(intake.label(kind_of(item), "item")), dotted(name, about))
            elif about and (
                kind_of(item) == "trait" or known(name, {**tables.virtues, **tables.rewards, **tables.gear})
            ):
                described[name] = None
        if described:
            what = "description" if len(described) == 1 else "descriptions"
            intake.report("Not brought over", f"Foundry's {what} of {listed(described)}.")
        for change in (each for each in self._effects.changes if each.path and not each.counted):
            source = intake.label(change.source, "An effect")
            what = intake.label(f"{change.path} by {change.value.line}")
            has_rule = change.item and known(source, {**tables.virtues, **tables.rewards})
            why = "is not applied; only its rule here counts" if has_rule else "has no place here"
            intake.report(source, f"Its effect on {what} {why}. It is kept in the notes.")
            intake.note("Effect", f"{source} changes {what}")
