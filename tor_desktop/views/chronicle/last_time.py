"""What happened last, for the Overview."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.story import Passage, Sort
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.building import captioned, card
from tor_desktop.sheet.cells import Button, Icon, Text
from tor_desktop.sheet.commands import OpenRecap, Reading
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.chronicle.journal import linked
from tor_desktop.views.chronicle.story import BADGES
from tor_desktop.views.chronicle.titles import years_so_far

_MOST_PASSAGES = 3
_LONGEST_TALE = 170
_LONGEST_RECAP = 420
_YEARS_LOOKED_AT = 2
# Bookkeeping, and what the cards beside this one show.
_LEFT_OUT = (Sort.SESSION_END, Sort.LOOSE_END, Sort.HOLDING, Sort.PAYMENT, Sort.RULES)


def _row(game: SharedGame, passage: Passage) -> Row:
    icon = Icon(BADGES[passage.sort].icon)
    if passage.sort is Sort.JOURNAL:
        return icon, linked(game, passage.tale, _LONGEST_TALE)
    outcome = shortened(passage.tale, _LONGEST_TALE)
    return icon, captioned(Text(passage.headline), outcome) if passage.headline else Text(outcome)


def _latest(game: SharedGame) -> list[Passage]:
    """The Overview may be in the players' sight, so it leaves out secrets."""
    found: list[Passage] = []
    for year in years_so_far(game)[::-1][:_YEARS_LOOKED_AT]:
        told = (each for each in game.story.passages(year) if (each.headline or each.tales) and not each.secret)
        found[:0] = (each for each in told if not (each.sort in _LEFT_OUT or each.goes_on))
        if len(found) >= _MOST_PASSAGES:
            break
    return found[-_MOST_PASSAGES:]


def last_time_card(game: SharedGame) -> Card:
    """A recap that was kept stands for its session, until the story has gone on."""
    session = game.company.sittings
    latest = _latest(game)
    has_gone_on = any(each.session > session for each in latest)
    recap = "" if has_gone_on or not session else game.story.recap(session).for_players
    rows = (
        [(linked(game, " ".join(recap.split()), _LONGEST_RECAP),)] if recap else [_row(game, each) for each in latest]
    )
    ways = [Button("Chronicle", Reading(), style="link", name="Read the story")]
    if session:
        ways.insert(0, Button("Recap…", OpenRecap(session), style="link", name="Recap of the last session"))
    columns = (Column(), Column(weight=1))
    return card("What happened last", rows, *ways, columns=columns, span=2, empty="The story has yet to begin.")
