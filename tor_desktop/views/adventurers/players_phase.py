"""The Fellowship phase as a player sees it: their own part, and no board."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.phases.actions import EndPhase
from tor_desktop.rules.phases.quiet_years import SkipYears
from tor_desktop.rules.state import Adventurer, Phase
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import asking, card, offer, why_not
from tor_desktop.sheet.cells import Button, Text, Tile
from tor_desktop.sheet.commands import Print, SendOrders, Start, TakeNewerCopy
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.pages import Band, Card, Column, Page, Tab
from tor_desktop.views import board
from tor_desktop.views.adventurers.hero_wizard import BEGIN, usual_beginning
from tor_desktop.views.adventurers.next_step import steps_waiting
from tor_desktop.views.invitations import steps_card, tiles_card, way


def _beginnings(game: SharedGame, hero: Adventurer) -> list[Tile]:
    rules = game.tables.phases

    def beginning(label: str, *, years_end: bool) -> Button:
        action = usual_beginning(game, years_end=years_end)
        return Button(label, Start(board.WIZARD, hero.id, choices=((BEGIN, action),)), why_not(game, action))

    resting = "A rest between adventures: recover, spend points, and take on an undertaking."
    wintering = f"The last phase of {game.company.year}. {hero.name} grows older, and the year turns."
    skip = asking("Skip quiet years…", board.skip_form(game), refusal=why_not(game, SkipYears()))
    return [
        way(beginning(f"Spend a {rules.name}…", years_end=False), "campfire", resting),
        way(beginning(f"Spend {rules.years_end_name}…", years_end=True), "snowflake", wintering),
        way(skip, "calendar-arrow-right", "Let years pass with no adventure. No points are earned."),
    ]


def _choosing(game: SharedGame, hero: Adventurer, steps: PhaseSteps) -> Tile:
    waiting = listed(steps.titles[key].lower() for key in steps_waiting(game, hero, steps))
    line = f"Still open: {waiting}." if waiting else "All is chosen, but you can look again."
    return way(Button(f"{hero.name}'s choices…", Start(board.WIZARD, hero.id)), "campfire", line)


def _by_post() -> list[Tile]:
    return [
        way(Button("Send my orders…", SendOrders()), "email-fast", "See what you have done, and save it as a file."),
        way(Button("Take in a newer copy…", TakeNewerCopy()), "email-open", "It brings the year, awards and results."),
    ]


def _part_card(game: SharedGame, hero: Adventurer, phase: Phase) -> Card:
    deeds = (deed for deed in (*phase.parts[hero.id].deeds, *phase.deeds) if deed.text and not deed.secret)
    rows = ((Text(deed.text, mark="done"), Text(deed.detail, "muted")) for deed in deeds)
    title = f"{hero.name}'s {parts.phase_name(game, phase)}, {phase.year}"
    report = Button("Report as PDF…", Print(hero.id, ("report",)), style="link")
    return card(title, rows, report, columns=(Column(weight=1), Column(weight=1)), empty="Nothing yet.", ruled=True)


def _ways_on(game: SharedGame, steps: PhaseSteps) -> list[Tile]:
    tiles = [_choosing(game, hero, steps) for hero in game.heroes if parts.phase_of(game, hero)]
    if game.company.copy:
        return tiles + _by_post()
    if phase := parts.open_phase(game):
        ending = offer(game, f"End {'the year' if phase.years_end else 'the phase'}", EndPhase())
        return [*tiles, way(ending, "flag-checkered", "Its nights of rest count, and a new adventure begins.")]
    return tiles + [tile for hero in game.heroes[:1] for tile in _beginnings(game, hero)]


def players_phase_page(game: SharedGame, steps: PhaseSteps) -> Page:
    latest = parts.latest_phase(game)
    last = latest and game.story.as_amended(latest)
    bands: list[Band] = [(tiles_card(tiles),)] if (tiles := _ways_on(game, steps)) else []
    bands += [(_part_card(game, hero, last),) for hero in game.heroes if last and hero.id in last.parts]
    how = steps_card(
        "How a phase goes",
        ("Recover", "Rest, and see to your holdings."),
        ("Grow", "Spend what the adventure brought on skills, Valour and Wisdom."),
        ("Undertake", "Choose how the weeks are spent."),
        ("Look it over", "The last step shows what you gain, and what is left undone."),
    )
    if last and last.is_open:
        title, remark = f"{parts.phase_name(game, last)}, {last.year}", board.whereabouts(last)
    else:
        begins = "Your Loremaster begins one." if game.company.copy else "Spend one when the adventure is over."
        title, remark = f"Adventuring, {game.company.year}", f"No phase is open. {begins}"
    return Page(title, Text(remark, "muted"), (Tab("", (*bands, (how,))),))
