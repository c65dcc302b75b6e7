"""What has happened in this round of a fight."""

from collections.abc import Iterable

from tor_desktop.rules.play.fight import Fight, FightGame, name_of
from tor_desktop.rules.play.records import Beat, Throw
from tor_desktop.rules.play.rolling import degree_name
from tor_desktop.sheet.building import card, menu, note
from tor_desktop.sheet.cells import Across, Divider, Stack, Text, Wrap
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.play.rolls import copying_offers, reckoning, tray_of

_COLUMNS = (Column(), Column(weight=1))
# Of the lines before those of the latest action.
_MOST_EARLIER = 24
_MOST_IN_THE_PANEL = 3


def _heading(throw: Throw) -> str:
    return f"{throw.pool.who}, {throw.pool.what}: {degree_name(throw)}"


def _row(beat: Beat) -> Row:
    told = Text(" ".join(beat.sentences))
    if not (throw := beat.throw):
        return (told,)
    head = Across((Text(_heading(throw), "strong"), Text(reckoning(throw), "small")))
    return tray_of(throw), Stack((head, *([told] if told.text else [])))


def _in_words(beats: Iterable[Beat]) -> str:
    lines = ((f"{_heading(each.throw)}." if each.throw else "", *each.sentences) for each in beats)
    return "\n".join(" ".join(filter(None, line)) for line in lines)


def log_cards(game: FightGame) -> list[Card]:
    """What came of the latest action, and then the rest of the round, backwards."""
    fight = Fight.need(game)
    copy = menu("Copy", copying_offers(game), "link")
    waiting = "The dice land here, with what came of them."
    cards = [card("Just now", map(_row, fight.fresh_log), copy, columns=_COLUMNS, empty=waiting)]
    if earlier := fight.earlier_log[::-1]:
        more = [note("The chronicle has the rest.")] if earlier[_MOST_EARLIER:] else []
        title = "Before that, in this round" if fight.round else "Before that"
        cards.append(card(title, [note(_in_words(earlier[:_MOST_EARLIER])), *more]))
    return cards


def last_roll_rows(fight: Fight) -> list[Row]:
    """The last dice, for the panel, since a long board hides the log. Of several, only those of a hit that waits."""
    throws = [each.throw for each in fight.fresh_log if each.throw and each.throw.pool.target is not None]
    if not throws or (throws[1:] and not fight.blows):
        return []
    told = Text(f"{throws[-1].pool.who}: {degree_name(throws[-1])}", "small")
    return [(Divider(),), (Wrap((tray_of(throws[-1]), told)),)]


def just_now_rows(fight: Fight) -> list[Row]:
    """What came of the latest action, for the panel. Of a long turn it has only the end."""
    fresh = fight.fresh_log[-_MOST_IN_THE_PANEL:]
    return [(Divider(),), (Text(_in_words(fresh), "small"),)] if fresh else []


def tally_card(game: FightGame, rows: Iterable[Row] = ()) -> Card:
    """Every hit of the round in a few words, with the latest first. It stays in sight, however long the board."""
    fight = Fight.need(game)
    lines = (
        f"{name_of(game, each.attacker)} hit {name_of(game, each.target)} for {each.damage}"
        + (", piercing" if each.pierces else "")
        for each in reversed(fight.hits)
    )
    told = Text("\n".join(lines) or "None so far.", "body" if fight.hits else "muted")
    return card("Hits in this round" if fight.round else "Hits so far", [(told,), *rows])
