"""A hero of Foundry VTT's system tor2e. Its numbers are stored without their effects, but often with virtues in."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.state import SPENT, Hero, Wound
from tor_desktop.editions.second.tables import Attribute, Tables, Trait
from tor_desktop.importers.document import Node
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.matching import known
from tor_desktop.importers.second import sheet
from tor_desktop.importers.second.foundry_effects import Effects, system_of
from tor_desktop.importers.second.foundry_items import Belongings, group_of, kind_of, value_of
from tor_desktop.importers.second.foundry_rules import virtue_that_does
from tor_desktop.importers.second.foundry_totals import TYPED_AT, Totals
from tor_desktop.rules.company.losses import POINTS
from tor_desktop.rules.explained import Adjustment, FigureKey
from tor_desktop.rules.record import HIGHEST_RANK, LARGEST_NUMBER
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted, listed, spoken, sum_of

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
    "biography.fellowshipFocus": "Fellowship focus",
}
_OTHER_COUNTS = {
    "fellowship": "Fellowship points",
    "reputationPoints": "Reputation points",
    "reputationPoints.total": "Reputation points earned in all",
    "reputationPoints.rating": "Reputation rating",
    "combatAttributes.damage": "Damage bonus",
    "combatAttributes.damage.ranged": "Ranged damage bonus",
}
_LIFETIME = {"skill_points": "skillPoints.total.value", "adventure_points": "adventurePoints.total.value"}
_READ_STATUSES = {"weary", "miserable", "wounded", "poisoned", "dead"}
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
        for item in self._items:
            # The module Babele translates Foundry's compendiums, and notes what each thing was called.
            if original := item["flags.babele.originalName"].line:
                intake.names.learn(item["name"].line, original)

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
        traits = [(item["name"].line, group_of(item) == "flaw") for item in items if kind_of(item) == "trait"]
        features = [name for name, is_flaw in traits if not is_flaw]
        flaws = [name for name, is_flaw in traits if is_flaw]
        hero = self._with_lifetime_points(self._with_poison(self._bare_hero(features)))
        hero = sheet.with_traits(intake, hero, features, flaws)
        targets = self._targets(hero)
        hero, virtues = self._with_virtues(hero, targets)
        totals = Totals(intake, self._effects, hero, virtues)
        totals.leave_to_our_rules()
        hero = totals.with_powers_used()
        belongings = Belongings(intake, self._effects, items)
        hero = belongings.with_other_items(belongings.with_gear(hero))
        hero = self._with_totals(hero, totals.stated(self._system), targets)
        hero = intake.with_present(hero, **{field: self._at(f"resources.{field}.value") for field in POINTS})
        intake.compare(figures.load(intake.game.tables, hero), belongings.load + hero.fatigue)
        self._note_the_rest()
        self._note_other_effects(totals)
        statuses = self._effects.statuses
        marked = {Condition.WEARY: "weary" in statuses, Condition.MISERABLE: "miserable" in statuses}
        return intake.finished(hero, marked)

    def _bare_hero(self, features: list[str]) -> Hero:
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
            {key: system[path].whole for key, path in TYPED_AT.items()},
            features,
            title=intake.label(system["biography.title.value"].line),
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

    def _with_poison(self, hero: Hero) -> Hero:
        if "poisoned" not in self._effects.statuses:
            return hero
        self._intake.report("Poisoned", "The file does not say how badly, so the poison is moderate.")
        return replace(hero, poison="moderate")

    def _with_lifetime_points(self, hero: Hero) -> Hero:
        """Many players leave the total at 0."""
        for currency, path in _LIFETIME.items():
            topic = f"{spoken(currency)} earned in all"
            total = self._count(topic, path)
            held = getattr(hero, currency)
            if 0 < total < held:
                self._intake.report(topic, f"{total} there is less than the {sum_of(held, currency)} in hand.")
            hero = replace(hero, **{SPENT[currency]: max(0, total - held)})
        return hero

    def _with_virtues(self, hero: Hero, targets: dict[Attribute, int | None]) -> tuple[Hero, dict[Node, Trait]]:
        """Also returns those of the rule data, by the items that they came from."""
        ours: dict[Node, Trait] = {}
        for item in (each for each in self._items if kind_of(each) == "virtues"):
            by_effect = virtue_that_does(self._tables, self._effects.of(item))
            about = value_of(item, "description").text
            hero = sheet.with_virtue(self._intake, hero, item["name"].line, about, targets, by_effect=by_effect)
            if key := hero.virtues[-1].id:
                ours[item] = self._tables.virtues[key]
        return hero, ours

    def _targets(self, hero: Hero) -> dict[Attribute, int | None]:
        """The file has only what is added to them; their base is the world's, as ours is the campaign's."""
        bonuses = {key: self._bonus(f"bonuses.tn.{key}") for key in self._tables.attributes}
        return {
            key: max(0, figures.target_number(self._tables, hero, key).total + bonus) if bonus else None
            for key, bonus in bonuses.items()
        }

    def _with_totals(
        self, hero: Hero, totals: dict[FigureKey, int | None], targets: dict[Attribute, int | None]
    ) -> Hero:
        intake = self._intake
        hero = sheet.with_totals(
            intake, hero, totals | {figures.TARGET_NUMBERS[key]: target for key, target in targets.items()}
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
        intake.note("Conditions", listed(map(spoken, sorted(self._effects.statuses - _READ_STATUSES))))
        intake.note(
            "Protection rolls", "Favoured" if self._system["combatAttributes.armour.favoured.value"].flag else ""
        )
        described: dict[str, None] = {}
        for item in self._items:
            name = intake.label(item["name"].line)
            about = value_of(item, "description").text
            if kind_of(item) not in _READ_KINDS:
                intake.note(spoken(intake.label(item["type"].line.casefold(), "item")), dotted(name, about))
            elif about and (
                kind_of(item) == "trait" or known(name, {**tables.virtues, **tables.rewards, **tables.gear})
            ):
                described[name] = None
        if described:
            what = "description" if len(described) == 1 else "descriptions"
            intake.report("Not brought over", f"Foundry's {what} of {listed(described)}.")

    def _note_other_effects(self, totals: Totals) -> None:
        intake = self._intake
        for change in (each for each in self._effects.changes if each.path and not each.counted):
            source = intake.label(change.source, "An effect")
            has_rule = change in totals.owners or (change.item and known(source, self._tables.rewards))
            why = "Only its own rule counts here" if has_rule else "No rule here does that"
            intake.report(source, f"In Foundry it gives {change.words}. {why}, so it is kept in the notes.")
            intake.note("Effect", f"{source} gives {change.words}")
