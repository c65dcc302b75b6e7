"""What a player has to do next, at the head of their sheet."""

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import blockers
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.cells import Across, Button, Icon, Text
from tor_desktop.sheet.commands import SendOrders, Start, TakeNewerCopy
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.pages import Band, Card
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.views import board


def steps_waiting(game: SharedGame, hero: Adventurer, steps: PhaseSteps) -> list[str]:
    """The keys of those steps of the phase in which the hero has something to do."""
    if not parts.phase_of(game, hero):
        return []
    choosing = [] if parts.sits_out(game, hero) else [key for key in steps.titles if key != parts.HOLDINGS]
    waiting = [key for key in choosing if steps.prompt(game, hero, key)[1]]
    return [parts.HOLDINGS, *waiting] if blockers(game, hero) else waiting


def _has_chosen(game: SharedGame, hero: Adventurer) -> bool:
    part = parts.need_phase_of(game, hero).parts[hero.id]
    choosing = (parts.HOLDINGS, parts.ADVANCEMENT, parts.SPEND, parts.UNDERTAKING)
    return bool(part.passed or part.sits_out or any(deed.step in choosing for deed in part.deeds))


def _by_post(viewing: Viewing) -> tuple[str, Button]:
    if viewing.has_unsent_orders:
        return "Your latest steps are not sent yet.", Button("Send my orders…", SendOrders(), style="small")
    taking_in = Button("Take in a newer copy…", TakeNewerCopy(), style="small")
    return "Nothing is waiting to be sent.", taking_in


def between_phases(viewing: Viewing) -> Across:
    """For the line under the name in a copy, since an evening's play needs all of the sheet."""
    text, way = _by_post(viewing)
    return Across((Text(text, "muted"), replace(way, style="link")))


def next_step_band(game: SharedGame, hero: Adventurer, steps: PhaseSteps, viewing: Viewing) -> Band:
    """While a phase is open. A Loremaster has the board instead."""
    if not (game.company.is_a_players and (phase := parts.phase_of(game, hero))):
        return ()
    name = f"{parts.phase_name(game, phase)} {phase.year}"
    choosing = Start(board.WIZARD, hero.id)
    if game.company.solo:
        text, way = f"{name} is still open.", Button("Go on with it…", choosing, style="small")
    elif blockers(game, hero) or (steps_waiting(game, hero, steps) and not _has_chosen(game, hero)):
        text, way = f"{name} has begun, and waits for you.", Button("Make my choices…", choosing, style="small")
    else:
        text, way = _by_post(viewing)
    return (Card("", ((Across((Icon("arrow-right-circle"), Text(text, "strong"))), way),)),)
