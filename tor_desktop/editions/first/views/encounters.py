"""The page for an encounter."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.editions.first.play import encounters
from tor_desktop.editions.first.play.records import Encounter
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.powers import power_ways
from tor_desktop.editions.first.views.rolls import attempt_offer, dice_held, waiting
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, card, figure_text, hero_field, heroes_field
from tor_desktop.sheet.cells import Across, Band, Button, Cell, Column, Page, Row, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form, form, options_of
from tor_desktop.views.adventurers.comparing import comparison_bands
from tor_desktop.views.invitations import steps_card, tiles_card
from tor_desktop.views.lands.entry_cards import audience_cards
from tor_desktop.views.lands.forms import promise_fields
from tor_desktop.views.lands.links import audience_field
from tor_desktop.views.play.powers import powers_menu
from tor_desktop.views.play.rolls import (
    choice,
    figure,
    named,
    opening_tile,
    progress,
    scene_page,
    skill_field,
    tally,
    toggle,
)


def _opening(game: FirstGame) -> Form:
    ways = options_of({key: game.tables.skills[key] for key in game.tables.encounters.introductions})
    return form(
        "Begin an encounter",
        encounters.BeginEncounter(),
        audience_field(game),
        Field("goal", "Goal"),
        heroes_field(game),
        hero_field(game, "spokesman", "Spokesman", none="Each speaks for themselves"),
        choice("prize", "They prize", game.tables.stature),
        choice("culture", "Their culture", game.tables.cultures, none="Another folk"),
        Field("prejudice", "Prejudice", "number", 0),
        Field("circumstances", "Circumstances", "number", 0),
        Field("favours", "They favour", "several", (), ways),
        Field("rejects", "They reject", "several", (), ways),
        verb="Begin",
    )


def _hero_row(game: FirstGame, encounter: Encounter, hero: Hero) -> Row:
    rules = game.tables.encounters
    speaks = encounters.may_speak(encounter, hero)

    def way(verb: str, kind: type[encounters.EncounterAttempt], skills: Iterable[str], *own: Field) -> Button:
        return attempt_offer(game, verb, kind(hero=hero.id, skill=""), skill_field(game, hero, skills), *own)

    ways = (
        []
        if encounter.introduced
        else [way("Observe", encounters.Observe, (rules.bonus_skill, *rules.observation_skills))]
    )
    if hero.id not in encounter.introduced and encounter.spokesman in ("", hero.id):
        ways.append(way("Introduce", encounters.Introduce, rules.introductions))
    if encounter.introduced:
        used = [task.skill for task in encounter.tasks]
        skills = sorted(
            game.tables.skills if speaks else rules.quiet_skills,
            key=lambda k: (used.count(k) >= rules.uses_of_a_skill, k not in rules.skills),
        )
        quiet = [] if speaks else [toggle("quietly", "Quietly, without speaking", on=True)]
        speech = way("Speak" if speaks else "Help", encounters.EncounterRoll, skills, *quiet)
        ways.append(replace(speech, refusal=encounters.OVER if encounters.is_over(game, encounter) else ""))
    made = (
        f"{ability_name(game.tables, task.skill)} {'succeeded' if task.success else 'failed'}"
        for task in encounter.tasks
        if task.hero == hero.id
    )
    state = dotted(
        "spokesman" if hero.id == encounter.spokesman else "",
        "not heard" if hero.id in encounter.silenced else "",
        dice_held(encounter, hero),
    )
    return named(game, hero, state), Text(dotted(*made)), Across((*ways, *powers_menu(hero, power_ways(game, hero))))


def _bands(game: FirstGame, encounter: Encounter) -> list[Band]:
    tolerance = encounters.tolerance(encounter)
    failures = encounters.failures(encounter)
    figures: dict[str, Cell] = {
        "Successes": Text(str(encounters.successes(encounter)), "big"),
        "Failures": Text(str(failures), "big"),
        "Tolerance": figure_text(tolerance, None, style="big"),
        "of which circumstances": figure(encounter, "circumstances", "Circumstances", encounters.CorrectEncounter()),
    }
    over = "They will hear no more" if encounters.is_over(game, encounter) else ""
    left = max(0, tolerance.total - failures)
    rows: list[Row] = [
        tally(figures),
        progress("Tolerance left", left, tolerance.total),
        (
            Text(
                dotted(
                    (tastes := encounters.tastes_of(game, encounter)) and f"They {tastes}",
                    encounter.goal and f"Goal: {encounter.goal}",
                    f"As it stands: {encounters.outcome_of(game, encounter).lower()}",
                    over,
                )
            ),
        ),
    ]
    end = Button("End the encounter", Do((encounters.EndEncounter(),)), style="link")
    promising = form("End the encounter", encounters.EndEncounter(), *promise_fields(game), verb="End")
    heroes = (_hero_row(game, encounter, game.hero(key)) for key in encounter.heroes)
    columns = (Column(weight=2), Column(weight=3), Column(align="right"))
    return [
        (card(encounter.title, rows, asking("End with a promise…", promising), end),),
        (card("", heroes, columns=columns, ruled=True),),
    ]


def _invitation(game: FirstGame) -> list[Band]:
    rules = game.tables.encounters
    opening = opening_tile(Encounter, "Meet someone of note, and say what the company hopes for.", _opening(game))
    steps = steps_card(
        "How an encounter goes",
        ("Size them up", "Heroes who observe first can win bonus dice."),
        ("Be introduced", "A spokesman does it for all, or each speaks for themselves."),
        ("Make your case", "Successes add up, and each failure wears down their Tolerance."),
        ("End it", "The number of successes tells how well it went."),
    )
    skills = (*rules.introductions, *rules.skills)
    return [(tiles_card([opening]),), (steps,), *comparison_bands(game, "Who should speak", skills)]


def page(game: FirstGame) -> Page:
    encounter = Encounter.of(game)
    bands = [*_bands(game, encounter), audience_cards(game, encounter)] if encounter else _invitation(game)
    return scene_page(game, Encounter, "Win them over before their patience ends.", bands, waiting(game))
