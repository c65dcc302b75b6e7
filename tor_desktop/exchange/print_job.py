"""Which papers go into which PDF."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tor_desktop.campaign.house_rules.page import with_our_changes
from tor_desktop.campaign.secrecy import players_share
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.files import safe_file_name
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.importing import ATTACHMENT_SUFFIX
from tor_desktop.rules.adventurers.recipe import by_name
from tor_desktop.rules.game import AnyGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.state import Hero, Phase
from tor_desktop.sheet.book import annals_paper, ledger_paper
from tor_desktop.sheet.cells import Paper
from tor_desktop.sheet.edition import Edition

PARTS = {
    "overview": "Loremaster's overview",
    "sheets": "Hero sheets",
    "worksheets": "Phase worksheets",
    "ledgers": "Holdings' ledgers",
    "report": "Phase report",
    "annals": "Annals",
    "rules": "Our rules and prices",
    "blank": "A blank sheet",
}
BOOK = ("overview", "sheets", "ledgers", "report", "annals")
# With one PDF for each player: what goes into theirs, and what into the company's.
_FOR_A_PLAYER = ("sheets", "worksheets", "ledgers", "report", "rules", "blank")
_FOR_THE_COMPANY = ("overview", "report", "annals")


def parts_of(game: AnyGame) -> dict[str, str]:
    return {key: name for key, name in PARTS.items() if key != "ledgers" or game.uses(status.MODULE)}


@dataclass(frozen=True)
class PrintJob:
    """It holds all that it needs from the file, so that its papers can be made on another thread."""

    edition: Edition
    game: AnyGame
    heroes: Sequence[Hero]
    parts: Sequence[str]
    phase: Phase | None = None
    annals: Sequence[tuple[int, str]] = ()
    # Its report then tells only what the heroes' player may see.
    is_a_players: bool = False

    def _sheet(self, hero: Hero) -> Paper:
        attachment = (f"{safe_file_name(hero.name)}{ATTACHMENT_SUFFIX}", hero_file(self.game, hero))
        return replace(self.edition.hero_paper(self.game, hero), attachment=attachment)

    def report(self, phase: Phase) -> Paper:
        if not self.is_a_players:
            return self.edition.phase_report(self.game, phase)
        seen = players_share(self.game, self.heroes, phase)
        return self.edition.phase_report(self.game.with_state(seen), seen.phases[phase.id])

    def makers(self) -> list[Callable[[], Paper]]:
        """One for each paper, in the order of the book."""
        game, edition, keys = self.game, self.edition, {hero.id for hero in self.heroes}
        kept = (each for each in game.state.holdings.values() if each.hero in keys and game.uses(status.MODULE))
        makers: dict[str, list[Callable[[], Paper]]] = {
            "overview": [partial(edition.overview_paper, game)],
            "sheets": [partial(self._sheet, hero) for hero in self.heroes],
            "worksheets": [partial(edition.worksheet_paper, game, hero) for hero in self.heroes],
            "ledgers": [partial(ledger_paper, game, holding) for holding in kept],
            "report": [partial(self.report, self.phase)] if self.phase else [],
            "annals": [partial(annals_paper, game.company, self.annals)],
            "rules": [lambda: with_our_changes(edition.rules_paper(game), game.company)],
            "blank": [partial(edition.blank_paper, game)],
        }
        return [maker for part in PARTS if part in self.parts for maker in makers[part]]

    def for_each_player(self) -> dict[str, "PrintJob"]:
        """By file name. A hero with no player counts as one; what is no player's goes under the company's name."""
        by_player: dict[str, list[Hero]] = {}
        for hero in self.heroes:
            by_player.setdefault(fold(hero.player or hero.name), []).append(hero)
        theirs, rest = ([part for part in self.parts if part in fit] for fit in (_FOR_A_PLAYER, _FOR_THE_COMPANY))
        shares = [
            (
                heroes[0].player or heroes[0].name,
                dataclasses.replace(self, heroes=heroes, parts=theirs, is_a_players=True),
            )
            for heroes in by_player.values()
        ]
        files: dict[str, PrintJob] = {}
        whole = dataclasses.replace(self, parts=rest, is_a_players=False)
        for name, share in (*shares, (self.game.company.name, whole)):
            if share.makers():
                files[numbered(safe_file_name(name), by_name(files).values())] = share
        return files


def last_years_end(phases: Sequence[Phase]) -> Phase | None:
    """Or else the last phase of any kind."""
    return next((phase for phase in reversed(phases) if phase.years_end), phases[-1] if phases else None)


def select(
    session: Session,
    heroes: Sequence[Hero],
    parts: Sequence[str],
    phase: Phase | None = None,
    game: AnyGame | None = None,
    year: int | None = None,
    *,
    is_a_players: bool = False,
) -> PrintJob:
    """`game` is for a campaign as an earlier `year` left it."""
    game = game or session.game
    annals = session.chronicle.annals(year or game.company.year) if "annals" in parts else []
    return PrintJob(session.edition, game, heroes, parts, phase, annals, is_a_players)
