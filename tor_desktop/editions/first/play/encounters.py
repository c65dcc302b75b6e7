"""Encounters."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.first.play.attempts import Attempt, pool_of
from tor_desktop.editions.first.play.records import Encounter, Task
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.lands.gazetteer import people_of, spelt_as_known
from tor_desktop.rules.lands.meetings import EndingAMeeting, remember_manner
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.rolling import Modifier
from tor_desktop.rules.play.scene import Occasion, keys_of, require_among
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.rolls import naming
from tor_desktop.rules.powers.situation import Situation, by_kindred
from tor_desktop.rules.record import Label, Name, Names, Remark, Score
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, listed, signed, spoken

OVER = "They will hear no more: the encounter is over."


def tolerance(encounter: Encounter) -> Explained:
    return explain("tolerance", "Tolerance", (*encounter.parts, ("Circumstances", encounter.circumstances)), lowest=1)


def failures(encounter: Encounter) -> int:
    return sum(not task.success for task in encounter.tasks)


def successes(encounter: Encounter) -> int:
    return sum(1 + task.extra for task in encounter.tasks if task.success)


def is_over(game: FirstGame, encounter: Encounter) -> bool:
    worn_out = failures(encounter) >= tolerance(encounter).total + game.tables.encounters.failures_past_tolerance
    speakers = (encounter.spokesman,) if encounter.spokesman else encounter.heroes
    return worn_out or all(key in encounter.silenced for key in speakers)


def outcome_of(game: FirstGame, encounter: Encounter) -> str:
    scale = list(game.tables.encounters.outcomes.values())
    possible = scale[:-1] if encounter.mistrust else scale
    reached = [each for each in possible if each.least <= successes(encounter)]
    place = min(max(0, len(reached) - 1) + encounter.outcome_steps, len(possible) - 1)
    return scale[max(0, place)].name


def standing_of(encounter: Encounter) -> str:
    failed = counted(failures(encounter), "failure")
    return f"{successes(encounter)} succeeded, with {failed} against Tolerance {tolerance(encounter).total}"


def _by_powers(label: str, names: list[str]) -> str:
    return f"{label}, by {listed(names)}" if names else label


def _impression(game: FirstGame, heroes: list[Hero], prize: str, culture: str) -> list[tuple[str, int]]:
    """The best of what the folk prize, and the best Standing with them."""
    audience = Situation(frozenset(by_kindred(game, "audience", culture)))
    statures = []
    standings = [("Standing", 0)]
    for hero in heroes:
        powers: InForce[Power] = standing_powers(game, hero, audience)
        stature = min(powers.values(lambda power: power.allows.stature_counts_as), default=getattr(hero, prize))
        names = powers.names(lambda power: power.allows.stature or power.allows.stature_counts_as)
        statures.append(
            (_by_powers(f"Highest {spoken(prize)}", names), stature + powers.total(lambda p: p.allows.stature))
        )
        if culture in (hero.culture, *hero.honoured_by):
            names = powers.names(lambda power: power.allows.standing)
            standings.append((_by_powers("Standing", names), hero.standing + powers.total(lambda p: p.allows.standing)))
    return [max(each, key=lambda part: part[1]) for each in (statures, standings)]


def tastes_of(game: FirstGame, encounter: Encounter) -> str:
    tastes = (("favour", encounter.favours), ("reject", encounter.rejects))
    told = (f"{verb} {listed(ability_name(game.tables, key) for key in keys)}" for verb, keys in tastes if keys)
    return listed(told)


class BeginEncounter(TableAction, tag="begin-encounter"):
    """Begin an encounter, with a `spokesman` or with each hero to introduce themselves.

    Tolerance is the highest of what the folk `prize`, the highest Standing with their `culture`, and the
    `circumstances`, less their `prejudice`. An introduction that the audience `favours` is easier, and one that it
    `rejects` fails.
    """

    name: Label = ""
    goal: Remark = ""
    heroes: Names | None = None
    spokesman: Name | None = None
    prize: Literal["valour", "wisdom"] = "valour"
    culture: Name | None = None
    prejudice: Score = 0
    circumstances: Modifier = 0
    favours: Names = ()
    rejects: Names = ()

    def apply(self, game: FirstGame) -> None:
        heroes = game.chosen_heroes(None, self.heroes)
        culture = find_key(self.culture, game.tables.cultures, "culture") if self.culture else None
        parts = (*_impression(game, heroes, self.prize, culture or ""), ("Prejudice", -self.prejudice))
        ways = {key: game.tables.skills[key] for key in game.tables.encounters.introductions}
        favours, rejects = (keys_of(each, ways, "way of introduction") for each in (self.favours, self.rejects))
        if both := [ways[key].name for key in favours if key in rejects]:
            raise Refusal(f"{listed(both)} cannot be both favoured and rejected.")
        person = spelt_as_known(self.name, people_of(game))
        encounter = Encounter(
            name=person,
            audience=person,
            goal=self.goal,
            heroes=tuple(hero.id for hero in heroes),
            spokesman=game.hero(self.spokesman).id if self.spokesman else "",
            parts=parts,
            circumstances=self.circumstances,
            culture=culture or "",
            favours=favours,
            rejects=rejects,
            last_played=Occasion.now(game),
        )
        if self.spokesman:
            require_among(game, game.hero(self.spokesman), encounter.heroes, "encounter")
        found = tolerance(encounter)
        made_of = ", ".join(f"{label} {signed(amount)}" for label, amount in found.parts)
        encounter.begin(game, f"Tolerance {found.total} ({made_of})" + (f", for “{self.goal}”" if self.goal else ""))
        manner: dict[str, str | int | tuple[str, ...]] = {
            "prize": self.prize,
            "culture": encounter.culture,
            "favours": favours,
            "rejects": rejects,
            "prejudice": self.prejudice,
        }
        remember_manner(game, encounter.audience, manner)


class EncounterAttempt(Attempt):
    skill: Name

    scene = Encounter

    def taking_part(self, game: FirstGame) -> tuple[Encounter, Hero, str]:
        encounter = Encounter.play_on(game)
        hero = game.hero(self.hero)
        require_among(game, hero, encounter.heroes, "encounter")
        return encounter, hero, find_key(self.skill, game.tables.skills, "common skill")


def _require_one_of(game: FirstGame, skill: str, allowed: tuple[str, ...], what: str) -> None:
    names = listed((game.tables.skills[key].name for key in allowed), "or")
    game.require(skill in allowed, Kind.NOT_ALLOWED, f"{what} takes {names}.")


class Observe(EncounterAttempt, tag="observe"):
    """Before an encounter's introductions: Insight wins bonus dice, and Lore or Riddle tells how to begin."""

    kinds = (RollKind.PRELIMINARY,)

    def apply(self, game: FirstGame) -> None:
        encounter, hero, skill = self.taking_part(game)
        rules = game.tables.encounters
        _require_one_of(game, skill, (rules.bonus_skill, *rules.observation_skills), "Sizing them up")
        game.require(not encounter.introduced, Kind.WRONG_TIME, "That comes before the introductions.")
        tried = skill == rules.bonus_skill and hero.id in encounter.prepared
        game.require(not tried, Kind.ALREADY_DONE, f"{hero.name} has rolled for bonus dice.")
        if (throw := self.attempt(game, skill)) and skill == rules.bonus_skill:
            self.win_dice(game, throw)
        elif throw and throw.success:
            tastes = tastes_of(game, encounter)
            game.say(
                f"{hero.name} can tell {f'that they {tastes}' if tastes else 'which introduction would suit'}.", hero
            )


class Introduce(EncounterAttempt, tag="introduce"):
    """An encounter's introduction, which counts neither for the outcome nor against Tolerance."""

    kinds = (RollKind.INTRODUCTION,)

    def apply(self, game: FirstGame) -> None:
        encounter, hero, skill = self.taking_part(game)
        rules = game.tables.encounters
        _require_one_of(game, skill, rules.introductions, "An introduction")
        game.require(encounter.spokesman in ("", hero.id), Kind.NOT_ALLOWED, f"{hero.name} is not the spokesman.")
        game.require(hero.id not in encounter.introduced, Kind.ALREADY_DONE, f"{hero.name} has been introduced.")
        pool = pool_of(game, hero, skill)
        if skill in encounter.rejects:
            pool = naming(replace(pool, hopeless=True), "the audience rejects it")
        elif skill in encounter.favours:
            pool = naming(replace(pool, target=(pool.target or 0) + rules.favoured_tn), "the audience favours it")
        if not (throw := self.make(game, pool, skill)):
            return
        silenced = not throw.success and skill in rules.silencing
        mistrust = not throw.success and skill in rules.mistrusted
        Encounter.change(
            game,
            introduced=(*encounter.introduced, hero.id),
            silenced=(*(key for key in encounter.silenced if key != hero.id), *([hero.id] if silenced else [])),
            mistrust=encounter.mistrust or mistrust,
        )
        if silenced or mistrust:
            game.say(
                f"{hero.name} {'will not be heard' if silenced else 'is mistrusted, which bars the best outcome'}.",
                hero,
            )


class EncounterRoll(EncounterAttempt, tag="encounter-roll"):
    """A task towards the encounter's goal. A hero who may not speak can still help `quietly`."""

    quietly: bool = False

    kinds = (RollKind.ENCOUNTER_TASK,)

    def apply(self, game: FirstGame) -> None:
        encounter, hero, skill = self.taking_part(game)
        most = game.tables.encounters.uses_of_a_skill
        game.require(not is_over(game, encounter), Kind.WRONG_TIME, OVER)
        game.require(encounter.introduced, Kind.PENDING, "An introduction comes first.")
        game.require(
            self.quietly or may_speak(encounter, hero), Kind.NOT_ALLOWED, f"{hero.name} may only help quietly."
        )
        if not may_speak(encounter, hero):
            _require_one_of(game, skill, game.tables.encounters.quiet_skills, "Helping quietly")
        fresh = sum(task.skill == skill for task in encounter.tasks) < most
        game.require(fresh, Kind.ALREADY_DONE, f"The company has used {game.tables.skills[skill].name} {most} times.")
        if result := self.resolve(game, pool_of(game, hero, skill), skill):
            extra = result.powers.total(lambda power: power.roll.extra_successes)
            steps = encounter.outcome_steps + result.powers.total(lambda power: power.roll.outcome_steps)
            task = Task(hero=hero.id, skill=skill, success=result.throw.success, extra=extra)
            encounter = Encounter.change(game, tasks=(*encounter.tasks, task), outcome_steps=steps)
            for name in result.powers.names(lambda power: power.roll.extra_successes or power.roll.outcome_steps):
                game.say(f"{name} wins them over the more.", hero)
            game.say(
                f"So far {standing_of(encounter)}.{' They will hear no more.' if is_over(game, encounter) else ''}"
            )


def may_speak(encounter: Encounter, hero: Hero) -> bool:
    return hero.id in encounter.introduced and hero.id not in encounter.silenced


class CorrectEncounter(TableAction, tag="correct-encounter"):
    """Change what the `circumstances` add to Tolerance."""

    circumstances: Annotated[int, Meta(ge=-20, le=20)] = 0

    def apply(self, game: FirstGame) -> None:
        Encounter.need(game).correct(game, circumstances=self.circumstances)


class EndEncounter(EndingAMeeting, tag="end-encounter"):
    """End the encounter; its successes give the outcome.

    What the company has `promised`, and what it `was_promised`, become loose ends, `due` and `their_due` by some date.
    """

    notable = True

    def apply(self, game: FirstGame) -> None:
        encounter = Encounter.need(game)
        outcome = outcome_of(game, encounter).lower()
        asked = encounter.goal and f"The company's goal was “{encounter.goal.rstrip('.')}”."
        encounter.end(game, f" in {outcome}: {standing_of(encounter)}", outcome, asked)
        self.remember(game, encounter, f"{outcome}; asked for “{encounter.goal}”" if encounter.goal else outcome)
