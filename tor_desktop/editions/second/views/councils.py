"""The page for a council and for a skill endeavour."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.editions.second.play import councils, endeavours
from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.play.preparing import BeginPrepared, PrepareCouncil
from tor_desktop.editions.second.play.records import Challenge, Council, Endeavour
from tor_desktop.editions.second.play.tables import Risk
from tor_desktop.editions.second.state import COUNCILS, Hero, SecondGame
from tor_desktop.editions.second.views.rolls import attempt_form, folk_field, song_offers, waiting
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.names import row
from tor_desktop.rules.words import capitalised, counted, dotted, signed
from tor_desktop.sheet.building import asking, card, hero_field, note, offer
from tor_desktop.sheet.cells import Button, Chip, Pips, Style, Text, Wrap
from tor_desktop.sheet.commands import SetOption
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row
from tor_desktop.sheet.quick import on_the_line_of
from tor_desktop.views.adventurers.comparing import comparison_bands
from tor_desktop.views.invitations import steps_card, tiles_card
from tor_desktop.views.lands.entry_cards import audience_cards
from tor_desktop.views.lands.forms import promise_fields
from tor_desktop.views.lands.links import audience_field
from tor_desktop.views.play.prepared import Preparation, asked_as, prepared_card
from tor_desktop.views.play.roll_lines import HOW_TO_TYPE, Options, RollLine, hero_cell
from tor_desktop.views.play.rolls import (
    choice,
    feat_field,
    figure,
    only_tab,
    opening_tile,
    play_page,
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

_ADVICE = "Gather successes before time runs out."
_SKILL = Field(on_the_line_of("endeavour", "skill"), "Skill", "choice", stays=True)


def _council_form(game: SecondGame) -> Form:
    tables = game.tables
    rules = game.tables.councils
    basics = (
        audience_field(game),
        Field("goal", "Primary goal"),
        Field("resistance", "Resistance", "number", rules.resistances[0], hint=_ladder(game)),
        folk_field(game, "Their folk"),
        choice("attitude", "Attitude", tables.standing.levels, none="By each hero's Standing"),
    )
    if not game.uses(COUNCILS):
        return form("Begin a council", councils.BeginCouncil(), *basics, verb="Begin")
    greetings = {key: tables.skills[key] for key in rules.introductions}
    skills = {key: tables.skills[key] for key in (*rules.skills, *tables.skills)}
    fuller = (
        Field("secondary_goals", "Secondary goals", "words", (), hint="With commas between."),
        choice("time", "Time", rules.times, "enough"),
    )
    tastes = (
        choice("liked", "Liked introduction", greetings, none="None"),
        Field("preferred", "Preferred skills", "several", (), options_of(skills)),
        choice("disliked", "Disliked introduction", greetings, none="None"),
        Field("unfitting", "Unfitting skills", "several", (), options_of(skills)),
    )
    return Form("Begin a council", councils.BeginCouncil(), (Group("", basics + fuller), Group("", tastes)), "Begin")


def _ladder(game: SecondGame) -> str:
    return f"Usually {', '.join(map(str, game.tables.councils.resistances))}."


def _endeavour_form(game: SecondGame) -> Form:
    rules = game.tables.endeavours
    return form(
        "Begin an endeavour",
        endeavours.BeginEndeavour(),
        Field("name", "The task"),
        Field("resistance", "Resistance", "number", game.tables.councils.resistances[0], hint=_ladder(game)),
        choice("time", "Time", rules.times, none="No hurry"),
        Field("limit", "Or so many rolls", "number"),
        choice("risk", "Risk", rules.risks),
        verb="Begin",
    )


def _progress_cards(scene: Challenge, correction: Action, outcome: str, untimed: str) -> tuple[Card, Card]:
    """The successes and the time. `untimed` says why there is no limit, while there is none."""
    short = scene.resistance - scene.score
    successes = tokens_card(
        "Successes",
        (
            figure(scene, "score", "Successes", correction),
            Text("of Resistance", "muted"),
            figure(scene, "resistance", "Resistance", correction),
        ),
        f"Resistance overcome: {scene.score} of {scene.resistance}",
        success_tokens(scene.score, scene.resistance),
        Text(capitalised(outcome), "strong") if outcome else Text(f"{short} more to win.", "muted"),
    )
    if not scene.limit:
        return successes, card("Time", [note(untimed)], span=3)
    left = max(0, scene.limit - len(scene.tries))
    figures = Text(str(left), "big"), Text("left of", "muted"), figure(scene, "limit", "Time limit", correction)
    remark = Text(f"{counted(len(scene.tries), 'roll')} made.", "muted") if left else Text("The time is up.", "warning")
    told = f"Rolls left: {left} of {scene.limit}"
    return successes, tokens_card("Time", figures, told, time_tokens(left, scene.limit), remark)


def _tries(game: SecondGame, scene: Challenge) -> Band:
    return tries_band(game, ((each.hero, ability_name(game.tables, each.skill), each.score) for each in scene.tries))


def _skill_form(
    game: SecondGame, verb: str, action: Attempt, usual: tuple[str, ...], dice: Mapping[str, int], *own: Field
) -> Form:
    hero = game.hero(action.hero)
    tables = game.tables
    keys = sorted(tables.skills, key=lambda key: (key not in usual, -rank_of(tables, hero, key) - dice.get(key, 0)))
    return attempt_form(game, hero, f"{verb}: {hero.name}", action, skill_field(game, hero, keys, dice), *own)


def _speech(game: SecondGame, council: Council, hero: Hero) -> Form:
    rules = game.tables.councils
    action = councils.CouncilRoll(hero=hero.id, skill="")
    if not council.introduction:
        return _skill_form(game, "Introduce", action, rules.introductions, council.introductions)
    used = {each.skill for each in council.tries if each.hero == hero.id and game.uses(COUNCILS)}
    own = [toggle("addresses", "It addresses the distraction", on=True)] if council.distracted else []
    if used:
        own.append(Field("cause", "What has changed", hint="To use a skill again."))
    fresh = tuple(key for key in rules.skills if key not in used)
    return _skill_form(game, "Speak", action, fresh, council.tastes, *own)


def _council_progress(game: SecondGame, council: Council) -> Band:
    effects = dotted(
        "The introduction was botched" if council.introduction and not council.introduction.score else "",
        "The next roll is Favoured" if council.favoured else "",
        "The next roll is Ill-favoured" if council.ill_favoured else "",
        "The next roll addresses a distraction, unless you say otherwise under More" if council.distracted else "",
        "Inspired: " + ", ".join(game.hero(key).name for key in council.inspired) if council.inspired else "",
    )
    further = Text(f"Besides: {dotted(*council.secondary_goals)}" if council.secondary_goals else "")
    outcome = councils.outcome_of(game, council).label if council.is_decided else ""
    return (
        goal_card("Goal", capitalised(council.goal), further, Text(effects, "warning")),
        *_progress_cards(council, councils.CorrectCouncil(), outcome, "One hero's introduction sets the time limit."),
    )


def _audience(game: SecondGame, council: Council) -> str:
    tastes = council.tastes if council.introduction else council.introductions
    liked = (f"{ability_name(game.tables, key)} {signed(dice)}d" for key, dice in tastes.items())
    return dotted(councils.audience(game, council), *liked) or _ADVICE


def _usual_skills(game: SecondGame, council: Council) -> tuple[str, ...]:
    rules = game.tables.councils
    return rules.skills if council.introduction else rules.introductions


def _uses_card(game: SecondGame, council: Council) -> Card:
    rules = game.tables.councils
    skills = _usual_skills(game, council)
    rows = ((Text(ability_name(game.tables, key), "strong"), Text(rules.uses.get(key, ""), "muted")) for key in skills)
    return card("What each skill is good for", rows, columns=(Column(), Column(weight=1)))


def _council_ways(game: SecondGame, council: Council) -> list[Button]:
    spare = max(0, council.score - council.resistance)
    outcome = councils.outcome_of(game, council)
    fields = [Field("woe", "Win a goal, at this price")] if outcome is councils.Outcome.FAILURE else []
    if goals := council.secondary_goals:
        fields.append(Field("goals", "Secondary goals", "several", goals[:spare], plain_options(goals)))
    ending = form(
        "End the council",
        councils.EndCouncil(),
        *fields,
        *promise_fields(game),
        toggle("abandon", "Leave it undecided"),
    )
    buttons = [asking("End the council…", ending, "plain")]
    if game.uses(COUNCILS) and council.introduction:
        event = form(
            "An event at the council",
            councils.CouncilEvent(),
            choice("event", "Event", game.tables.councils.events, none="By the die"),
            replace(feat_field(), only_with={"event": ("",)}),
            hero_field(game, "victim", "Any accident befalls", none="The spokesperson"),
            feat_field("harm", "Its harm"),
        )
        buttons.insert(0, asking("Event…", event, "plain"))
    return buttons


def _council_bands(game: SecondGame, council: Council, options: Options) -> list[Band]:
    rules = game.tables.councils
    speakers = (
        (
            hero_cell(game, hero),
            RollLine(game, hero, _speech(game, council, hero), options),
            song_offers(game, hero, council),
        )
        for hero in game.heroes
    )
    title = "Who speaks" if council.introduction else "Who makes the introduction"
    skills = _usual_skills(game, council)
    table = speakers_card(game, title, skills, speakers, lambda key: rules.uses.get(key, ""))
    if council.is_decided:
        table = replace(table, aside=(replace(_council_ways(game, council)[-1], style="primary"),))
    return [
        _council_progress(game, council),
        (table,),
        _tries(game, council),
        (_uses_card(game, council),),
        audience_cards(game, council),
    ]


def _endeavour_progress(game: SecondGame, endeavour: Endeavour) -> Band:
    risk = row(game.tables.endeavours.risks, endeavour.risk, Risk)
    outcome = endeavours.outcome_of(endeavour) if endeavours.is_decided(endeavour) else ""
    return (
        goal_card("The task", capitalised(endeavour.name), Text(f"{risk.name} risk. {risk.note}", "muted")),
        *_progress_cards(endeavour, endeavours.CorrectEndeavour(), outcome, "There is no hurry."),
    )


def _endeavour_bands(game: SecondGame, endeavour: Endeavour, options: Options) -> list[Band]:
    skills = game.tables.skills
    wanted = (options.get(_SKILL.key), *(each.skill for each in reversed(endeavour.tries)), *skills)
    skill = next(key for key in wanted if key in skills)
    picks = (Chip(each.name, key == skill, None, SetOption(replace(_SKILL, value=key))) for key, each in skills.items())
    rows: list[Row] = [(Wrap(tuple(picks), is_close=True),)]
    for hero in game.heroes:
        asked = _skill_form(game, "Try", endeavours.EndeavourRoll(hero=hero.id, skill=""), (), {})
        cells = RollLine(game, hero, asked, options).cells("Try", *song_offers(game, hero, endeavour), skill=skill)
        rows.append((hero_cell(game, hero), Pips(rank_of(game.tables, hero, skill)), *cells))
    columns = (Column(weight=1), Column(weight=1), Column(), Column(align="right"))
    advice = Text("pick the skill", "muted")
    trying = card(f"Who tries {skills[skill].name}", (*rows, HOW_TO_TYPE), advice, columns=columns, ruled=True)
    return [_endeavour_progress(game, endeavour), (trying,), _tries(game, endeavour)]


def _prepared(game: SecondGame) -> Card:
    def council_summary(order: PrepareCouncil) -> str:
        return dotted(order.name and f"With {order.name}", capitalised(order.goal), f"Resistance {order.resistance}")

    return prepared_card(
        game,
        BeginPrepared,
        Preparation(Council, lambda order: asked_as(_council_form(game), order), council_summary, "Prepare a council"),
        Preparation(
            Endeavour,
            lambda order: asked_as(_endeavour_form(game), order),
            lambda order: f"An endeavour of Resistance {order.resistance}",
            "Prepare an endeavour",
        ),
    )


def _before_a_council(game: SecondGame) -> list[Band]:
    rules = game.tables.councils
    steps = steps_card(
        "How a council goes",
        ("Set the Resistance", "The more that is asked, the more successes it takes."),
        ("Be introduced", "One hero's roll sets how many attempts the company gets."),
        ("Make your case", "Anyone may speak. Each success counts, and so does each icon."),
        ("Hear the answer", "Match the Resistance in time, and the request is granted."),
    )
    return [(steps,), *comparison_bands(game, "Who should speak", (*rules.introductions, *rules.skills))]


def page(game: SecondGame, options: Options) -> Page:
    council = Council.of(game)
    endeavour = Endeavour.of(game)
    bands: list[Band] = []
    ways = []
    openings = []
    if council:
        bands += _council_bands(game, council, options)
        ways += _council_ways(game, council)
    else:
        openings.append(opening_tile(Council, "Ask something of the great, and win them over.", _council_form(game)))
    if endeavour:
        bands += _endeavour_bands(game, endeavour, options)
        style: Style = "primary" if endeavours.is_decided(endeavour) else "plain"
        ways.append(offer(game, "End the endeavour", endeavours.EndEndeavour(), style))
    else:
        about = "A task of many rolls, such as a search or a climb."
        openings.append(opening_tile(Endeavour, about, _endeavour_form(game)))
    bands += [(tiles_card(openings),) if openings else (), (_prepared(game),)]
    advice = _audience(game, council) if council else _ADVICE
    if scene := council or endeavour:
        return under_way_page(game, scene, advice, bands, ways, waiting(game))
    tabs = only_tab(*bands, *_before_a_council(game))
    return play_page(game, "Councils and endeavours", advice, tabs, (), waiting(game))


def for_players(game: SecondGame) -> Page | None:
    if council := Council.of(game):
        return scene_for_players(
            game, council.headline(game), "", _council_progress(game, council), _tries(game, council)
        )
    if endeavour := Endeavour.of(game):
        progress = _endeavour_progress(game, endeavour)
        return scene_for_players(game, endeavour.headline(game), "", progress, _tries(game, endeavour))
    return None
