"""What has happened in this round of a fight, with the latest first."""

from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.play.records import Beat
from tor_desktop.rules.play.rolling import degree_name
from tor_desktop.rules.words import dotted, signed
from tor_desktop.sheet.building import card, menu, note
from tor_desktop.sheet.cells import Card, Cell, Column, Paragraph, Row, Words
from tor_desktop.views.play.rolls import against, copying_offers, tray_of

_COLUMNS = (Column(), Column(weight=1))
# Of those before the latest action.
_MOST_EARLIER = 16


def _heading(beat: Beat) -> str:
    if not (throw := beat.throw):
        return ""
    pool = throw.pool
    return f"{pool.who}, {pool.what}: {degree_name(throw)}, {against(throw)}. "


def _helps(beat: Beat) -> str:
    if not (throw := beat.throw):
        return ""
    pool = throw.pool
    dice = (f"{label} {signed(count)}d" for label, count in pool.dice[1:] if count)
    helps = dotted("Weary" if pool.weary else "", *dice, *pool.powers)
    return f" ({helps})" if helps else ""


def _row(beat: Beat, *, is_fresh: bool) -> Row:
    words = (
        Words(_heading(beat), is_strong=is_fresh),
        Words(" ".join(beat.sentences) + (_helps(beat) if is_fresh else "")),
    )
    told = Paragraph(tuple(each for each in words if each.text), own_words=False)
    return (tray_of(beat.throw), told) if beat.throw and is_fresh else (told,)


def log_cards(game: FightGame, *, for_players: bool = False) -> list[Card]:
    """The log holds only what is told at the table."""
    fight = Fight.need(game)
    cut = max(0, len(fight.log) - fight.fresh)
    rows = [_row(beat, is_fresh=True) for beat in fight.log[cut:]]
    copy: list[Cell] = [] if for_players else [menu("Copy", copying_offers(game), "link")]
    cards = [card("Just now", rows, *copy, columns=_COLUMNS, empty="The dice land here, with what came of them.")]
    if earlier := fight.log[:cut][::-1]:
        told = " \n".join((_heading(beat) + " ".join(beat.sentences)).strip() for beat in earlier[:_MOST_EARLIER])
        more = [note("The chronicle has the rest.")] if earlier[_MOST_EARLIER:] else []
        cards.append(card("Before that, in this round" if fight.round else "Before that", [note(told), *more]))
    return cards
