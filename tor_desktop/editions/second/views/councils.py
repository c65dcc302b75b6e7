"""The page for a council and for a skill endeavour."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tor_desktop.editions.second import figures
from tor_desktop.editions.second.play import councils, endeavours
from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.play.records import Challenge, Council, Endeavour
from tor_desktop.editions.second.state import COUNCILS, Hero, SecondGame
from tor_desktop.editions.second.views.rolls import attempt_offer, folk_field, song_offers, waiting
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import capitalised, dotted, signed
from tor_desktop.sheet.building import asking, card, hero_field
from tor_desktop.sheet.cells import Across, Band, Button, Card, Cell, Column, Page, Row, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, plain_options
from tor_desktop.views.adventurers.comparing import comparison_bands
from tor_desktop.views.invitations import steps_card, tiles_card
from tor_desktop.views.lands.entry_cards import audience_cards
from tor_desktop.views.lands.forms import promise_fields
from tor_desktop.views.lands.links import audience_field
from tor_desktop.views.play.rolls import (
    choice,
    feat_field,
    figure,
    named,
    only_tab,
    opening_tile,
    play_page,
    progress,
    skill_field,
    tally,
    toggle,
)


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


def _progress(scene: Challenge, correction: Action, facts: list[Row], *buttons: Cell) -> Card:
    shown = {
        label: figure(scene, key, label, correction)
        for key, label in (("score", "Successes"), ("resistance", "Resistance"))
    }
    if scene.limit:
        shown[f"Rolls {len(scene.tries)} of"] = figure(scene, "limit", "Time limit", correction)
    return card(
        scene.title, [tally(shown), progress("Resistance overcome", scene.score, scene.resistance), *facts], *buttons
    )


def _speakers(game: SecondGame, scene: Council | Endeavour, way: Callable[[Hero], Button], over: str) -> Card:
    rows = []
    for hero in game.heroes:
        made = (
            f"{ability_name(game.tables, each.skill)} {signed(each.score) if each.score else 'failed'}"
            for each in scene.tries
            if each.hero == hero.id
        )
        name = named(game, hero, ", ".join(labels_of(figures.conditions(game.tables, hero))))
        speak = replace(way(hero), refusal=over)
        rows.append((name, Text(dotted(*made)), Across((speak, *song_offers(game, hero, scene)))))
    return card("", rows, columns=(Column(weight=1), Column(weight=3), Column()), ruled=True)


def _skill_offer(
    game: SecondGame, verb: str, action: Attempt, usual: tuple[str, ...], dice: Mapping[str, int], *own: Field
) -> Button:
    hero = game.hero(action.hero)
    tables = game.tables
    keys = sorted(tables.skills, key=lambda key: (key not in usual, -rank_of(tables, hero, key) - dice.get(key, 0)))
    return attempt_offer(game, verb, action, skill_field(game, hero, keys, dice), *own)


def _speech(game: SecondGame, council: Council, hero: Hero) -> Button:
    rules = game.tables.councils
    action = councils.CouncilRoll(hero=hero.id, skill="")
    if not council.introduction:
        return _skill_offer(game, "Introduce", action, rules.introductions, council.introductions)
    used = {each.skill for each in council.tries if each.hero == hero.id and game.uses(COUNCILS)}
    own = [toggle("addresses", "It addresses the distraction", on=True)] if council.distracted else []
    if used:
        own.append(Field("cause", "What has changed", hint="To use a skill again."))
    fresh = tuple(key for key in rules.skills if key not in used)
    return _skill_offer(game, "Speak", action, fresh, council.tastes, *own)


def _council_facts(game: SecondGame, council: Council) -> list[Row]:
    tastes = council.tastes if council.introduction else council.introductions
    liked = (f"{ability_name(game.tables, key)} {signed(dice)}d" for key, dice in tastes.items())
    left = dotted(
        "The introduction was botched" if council.introduction and not council.introduction.score else "",
        "The next roll is Favoured" if council.favoured else "",
        "The next roll is Ill-favoured" if council.ill_favoured else "",
        "A distraction costs time unless the next roll addresses it" if council.distracted else "",
        "Inspired: " + ", ".join(game.hero(key).name for key in council.inspired) if council.inspired else "",
    )
    lines = (
        Text(f"Primary goal: {council.goal}" if council.goal else "", "strong"),
        Text(f"Secondary: {dotted(*council.secondary_goals)}" if council.secondary_goals else ""),
        Text(dotted(councils.audience(game, council), *liked), "muted"),
        Text("" if council.introduction else "One hero makes the introduction, which sets the time limit.", "muted"),
        Text(left, "warning"),
        Text(capitalised(councils.outcome_of(game, council).label) if council.is_decided else "", "name"),
    )
    return [(line,) for line in lines if line.text]


def _uses_card(game: SecondGame, council: Council) -> Card:
    rules = game.tables.councils
    skills = rules.skills if council.introduction else rules.introductions
    rows = ((Text(ability_name(game.tables, key), "strong"), Text(rules.uses.get(key, ""), "muted")) for key in skills)
    return card("What each skill is good for", rows, columns=(Column(), Column(weight=1)))


def _council_bands(game: SecondGame, council: Council) -> list[Band]:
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
    buttons = [asking("End the council…", ending, "primary" if council.is_decided else "link")]
    if game.uses(COUNCILS) and council.introduction:
        event = form(
            "An event at the council",
            councils.CouncilEvent(),
            choice("event", "Event", game.tables.councils.events, none="By the die"),
            replace(feat_field(), only_with={"event": ("",)}),
            hero_field(game, "victim", "Any accident befalls", none="The spokesperson"),
            feat_field("harm", "Its harm"),
        )
        buttons.insert(0, asking("Event…", event))
    over = "The time is up." if council.is_out_of_time and not council.distracted else ""
    return [
        (_progress(council, councils.CorrectCouncil(), _council_facts(game, council), *buttons),),
        (_speakers(game, council, lambda hero: _speech(game, council, hero), over),),
        (_uses_card(game, council),),
    ]


def _endeavour_bands(game: SecondGame, endeavour: Endeavour) -> list[Band]:
    def way(hero: Hero) -> Button:
        return _skill_offer(game, "Try", endeavours.EndeavourRoll(hero=hero.id, skill=""), (), {})

    end = Button("End the endeavour", Do((endeavours.EndEndeavour(),)), style="link")
    over = f"It is decided: {endeavours.outcome_of(endeavour)}." if endeavours.is_decided(endeavour) else ""
    facts: list[Row] = [(Text(over, "strong"),)] if over else []
    return [
        (_progress(endeavour, endeavours.CorrectEndeavour(), facts, end),),
        (_speakers(game, endeavour, way, over),),
    ]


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


def page(game: SecondGame) -> Page:
    council = Council.of(game)
    endeavour = Endeavour.of(game)
    bands = [*_council_bands(game, council), audience_cards(game, council)] if council else []
    if endeavour:
        bands += _endeavour_bands(game, endeavour)
    openings = []
    if not council:
        openings.append(opening_tile(Council, "Ask something of the great, and win them over.", _council_form(game)))
    if not endeavour:
        about = "A task of many rolls, such as a search or a climb."
        openings.append(opening_tile(Endeavour, about, _endeavour_form(game)))
    if openings:
        bands.append((tiles_card(openings),))
    if not (council or endeavour):
        bands += _before_a_council(game)
    return play_page(
        game,
        "Councils and endeavours",
        "Gather successes before time runs out.",
        only_tab(*bands),
        (),
        waiting(game),
        council or endeavour,
    )
