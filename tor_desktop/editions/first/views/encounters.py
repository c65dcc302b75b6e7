"""The page for an encounter."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.editions.first.play import encounters
from tor_desktop.editions.first.play.preparing import BeginPrepared, PrepareEncounter
from tor_desktop.editions.first.play.records import Encounter
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.powers import power_ways
from tor_desktop.editions.first.views.rolls import attempt_form, dice_held, waiting
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import asking, figure_text, hero_field, heroes_field, offer
from tor_desktop.sheet.cells import Across, Button, Chip, Text
from tor_desktop.sheet.commands import SetOption
from tor_desktop.sheet.forms import Field, Form, form, options_of
from tor_desktop.sheet.pages import Band, Card, Page
from tor_desktop.sheet.quick import on_the_line_of
from tor_desktop.views.adventurers.comparing import comparison_bands
from tor_desktop.views.invitations import steps_card, tiles_card
from tor_desktop.views.lands.entry_cards import audience_cards
from tor_desktop.views.lands.forms import promise_fields
from tor_desktop.views.lands.links import audience_field
from tor_desktop.views.play.powers import powers_menu
from tor_desktop.views.play.prepared import Preparation, asked_as, prepared_card
from tor_desktop.views.play.roll_lines import Options, RollLine, hero_cell
from tor_desktop.views.play.rolls import (
    choice,
    opening_tile,
    scene_page,
    skill_field,
    toggle,
)
from tor_desktop.views.play.scene_cards import (
    goal_card,
    speakers_card,
    success_tokens,
    time_tokens,
    tokens_card,
    tries_band,
    under_way_page,
)
from tor_desktop.views.players_screen import scene_for_players

_OBSERVING = "observing"
_INTRODUCING = "introducing"
_SPEAKING = "speaking"
_STAGES = {_OBSERVING: "Size them up", _INTRODUCING: "Introductions", _SPEAKING: "Make the case"}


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


def _roll_form(game: FirstGame, encounter: Encounter, hero: Hero, stage: str) -> Form | None:
    rules = game.tables.encounters

    def asked(verb: str, kind: type[encounters.EncounterAttempt], skills: Iterable[str], *own: Field) -> Form:
        action = kind(hero=hero.id, skill="")
        return attempt_form(game, hero, f"{verb}: {hero.name}", action, skill_field(game, hero, skills), *own)

    if stage == _OBSERVING:
        return asked("Observe", encounters.Observe, _skills_of(game, stage))
    if stage == _INTRODUCING:
        is_due = hero.id not in encounter.introduced and encounter.spokesman in ("", hero.id)
        return asked("Introduce", encounters.Introduce, rules.introductions) if is_due else None
    speaks = encounters.may_speak(encounter, hero)
    used = [task.skill for task in encounter.tasks]
    skills = sorted(
        game.tables.skills if speaks else rules.quiet_skills,
        key=lambda key: (used.count(key) >= rules.uses_of_a_skill, key not in rules.skills),
    )
    quiet = [] if speaks else [toggle("quietly", "Quietly, without speaking", on=True)]
    return asked("Speak" if speaks else "Help", encounters.EncounterRoll, skills, *quiet)


def _skills_of(game: FirstGame, stage: str) -> tuple[str, ...]:
    rules = game.tables.encounters
    if stage == _OBSERVING:
        return rules.bonus_skill, *rules.observation_skills
    return rules.introductions if stage == _INTRODUCING else rules.skills


def _open_stages(encounter: Encounter) -> list[str]:
    """The usual one is first."""
    if not encounter.introduced:
        return [_INTRODUCING, _OBSERVING]
    speakers = (encounter.spokesman,) if encounter.spokesman else encounter.heroes
    if all(key in encounter.introduced for key in speakers):
        return [_SPEAKING]
    return [_SPEAKING, _INTRODUCING] if encounter.tasks else [_INTRODUCING, _SPEAKING]


def _speakers(game: FirstGame, encounter: Encounter, options: Options) -> Card:
    stages = _open_stages(encounter)
    # A choice holds only until the next stage opens.
    picking = Field(on_the_line_of("encounter", stages[-1]), "Stage", "choice", stays=True)
    stage = options[picking.key] if options.get(picking.key) in stages else stages[0]
    speakers = []
    for hero in map(game.hero, encounter.heroes):
        asked = _roll_form(game, encounter, hero, stage)
        name = hero_cell(
            game,
            hero,
            "spokesman" if hero.id == encounter.spokesman else "",
            "not heard" if hero.id in encounter.silenced else "",
            dice_held(encounter, hero),
        )
        line = RollLine(game, hero, asked, options) if asked else None
        speakers.append((name, line, powers_menu(hero, power_ways(game, hero))))
    picks = (
        Chip(label, key == stage, None, SetOption(replace(picking, value=key)))
        for key, label in _STAGES.items()
        if key in stages
    )
    return replace(speakers_card(game, "Who rolls", _skills_of(game, stage), speakers), lead=Across(tuple(picks)))


def _progress_band(game: FirstGame, encounter: Encounter) -> Band:
    tolerance = encounters.tolerance(encounter)
    successes = encounters.successes(encounter)
    failures = encounters.failures(encounter)
    left = max(0, tolerance.total - failures)
    better = next((each for each in game.tables.encounters.outcomes.values() if each.least > successes), None)
    progress = tokens_card(
        "Successes",
        (
            Text(str(successes), "big"),
            Text(f"so far: {encounters.outcome_of(game, encounter).lower()}" if successes else "so far", "muted"),
        ),
        f"Successes: {successes}",
        success_tokens(successes, better.least if better else successes),
        Text(
            f"{better.least - successes} more for {better.name.lower()}." if better else "It could go no better.",
            "muted",
        ),
    )
    is_over = encounters.is_over(game, encounter)
    patience = tokens_card(
        "Tolerance",
        (Text(str(left), "big"), Text("left of", "muted"), figure_text(tolerance, None, style="big")),
        f"Tolerance left: {left} of {tolerance.total}",
        time_tokens(left, tolerance.total),
        Text("They will hear no more.", "warning") if is_over else Text("Each failure wears it down.", "muted"),
    )
    mistrust = Text("Mistrust bars the best outcome." if encounter.mistrust else "", "warning")
    return goal_card("Goal", capitalised(encounter.goal), mistrust), progress, patience


def _tries(game: FirstGame, encounter: Encounter) -> Band:
    tries = (
        (task.hero, ability_name(game.tables, task.skill), 1 + task.extra if task.success else 0)
        for task in encounter.tasks
    )
    return tries_band(game, tries)


def _ways(game: FirstGame, encounter: Encounter) -> tuple[Button, ...]:
    amount = Field("circumstances", "They add to Tolerance", "number", encounter.circumstances)
    promising = form("End the encounter", encounters.EndEncounter(), *promise_fields(game), verb="End")
    return (
        asking("Circumstances…", form("Circumstances", encounters.CorrectEncounter(), amount), "plain"),
        asking("End with a promise…", promising, "plain"),
        offer(
            game, "End the encounter", promising.action, "primary" if encounters.is_over(game, encounter) else "plain"
        ),
    )


def _prepared(game: FirstGame) -> Card:
    def summary(order: PrepareEncounter) -> str:
        return dotted(order.name and f"With {order.name}", capitalised(order.goal))

    way = Preparation(Encounter, lambda order: asked_as(_opening(game), order), summary, "Prepare an encounter")
    return prepared_card(game, BeginPrepared, way)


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
    return [(tiles_card([opening]),), (_prepared(game),), (steps,), *comparison_bands(game, "Who should speak", skills)]


def page(game: FirstGame, options: Options) -> Page:
    advice = "Win them over before their patience ends."
    if not (encounter := Encounter.of(game)):
        return scene_page(game, Encounter, advice, _invitation(game), waiting(game))
    bands = (
        _progress_band(game, encounter),
        (_speakers(game, encounter, options),),
        _tries(game, encounter),
        audience_cards(game, encounter),
        (_prepared(game),),
    )
    tastes = encounters.tastes_of(game, encounter)
    subtitle = f"They {tastes}." if tastes else advice
    return under_way_page(game, encounter, subtitle, bands, _ways(game, encounter), waiting(game))


def for_players(game: FirstGame) -> Page | None:
    if not (encounter := Encounter.of(game)):
        return None
    return scene_for_players(
        game, encounter.headline(game), "", _progress_band(game, encounter), _tries(game, encounter)
    )
