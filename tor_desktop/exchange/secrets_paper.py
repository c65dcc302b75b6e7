"""The page of the Loremaster's edition that gathers what the other pages leave out."""

from collections.abc import Sequence

from tor_desktop.campaign.secrecy import public_game
from tor_desktop.exchange.hero_differences import differences_between
from tor_desktop.rules.game import BaseGame
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Column, Paper, Row, Text

_COLUMNS = (Column(weight=2), Column(weight=5))


def _hero_rows(game: BaseGame, public: BaseGame, key: str) -> list[Row]:
    """The Loremaster's notes are never printed."""
    printable = game.fork()
    printable.change(game.hero(key), loremaster_notes="")
    hidden = (each for each in differences_between(public, printable, key) if each.after)
    return [(Text(each.label, "muted"), Text(each.after)) for each in hidden]


def secrets_paper(game: BaseGame, secret_annals: Sequence[tuple[int, str]]) -> Paper | None:
    """None if there are no secrets."""
    public = public_game(game)
    sections = {hero.name: _hero_rows(game, public, key) for key, hero in game.state.heroes.items()}
    secret_reminders = (each for each in game.company.reminders if each.secret)
    sections["Secret reminders"] = [(Text(each.name, "muted"), Text(each.note)) for each in secret_reminders]
    sections["Left out of the annals"] = [(Text(str(year), "muted"), Text(text)) for year, text in secret_annals]
    bands = tuple((card(title, rows, columns=_COLUMNS, ruled=True),) for title, rows in sections.items() if rows)
    return Paper("Secrets", "For the Loremaster only", (bands,)) if bands else None
