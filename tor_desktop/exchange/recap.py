"""The recap of a session, for players."""

from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.reader import ChronicleStory
from tor_desktop.campaign.story.readers import THE_PLAYERS
from tor_desktop.rules.game import of_adventurers
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.tables import SharedTables
from tor_desktop.views.chronicle.annals import draft_of_a_recap


def drafted_recap(session: Session, number: int) -> str:
    game = session.game
    if not isinstance(game.tables, SharedTables) or not 0 < number <= game.company.sittings + 1:
        raise Refusal(f"There has been no session {number}." if number else "No session has ended yet.")
    story = ChronicleStory(session.chronicle, game, THE_PLAYERS)
    return draft_of_a_recap(of_adventurers(public_game(game)), story, number, Travels.of(game))


def recap_of(session: Session, number: int) -> str:
    """The recap as it was kept, or else as it is drafted."""
    return session.game.story.recap(number).for_players or drafted_recap(session, number)
