"""Which papers go into which PDF."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial

from msgspec.structs import replace

from tor_desktop.campaign.careers import career_of
from tor_desktop.campaign.file_names import safe_file_name
from tor_desktop.campaign.hindsight import without_hidden_deeds
from tor_desktop.campaign.secrecy import players_share, public_game, public_record
from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.reader import ChronicleStory
from tor_desktop.campaign.story.readers import Readers
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.importing import ATTACHMENT_SUFFIX
from tor_desktop.exchange.secrets_paper import secrets_paper
from tor_desktop.rules.accounts import Ledger
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.career import Career
from tor_desktop.rules.game import BaseGame, SharedGame, of_adventurers
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.state import COMPANY, Adventurer, Hero, Phase
from tor_desktop.rules.story import Passage
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import dotted
from tor_desktop.rules_page.page import with_our_changes
from tor_desktop.sheet.cells import Paper
from tor_desktop.sheet.edition import BaseEdition
from tor_desktop.views.adventurers.history import history_paper
from tor_desktop.views.adventurers.plan import plan_paper
from tor_desktop.views.book import ledger_paper
from tor_desktop.views.chronicle.annals import annals_paper
from tor_desktop.views.chronicle.ledgers import accounts_paper

PARTS = {
    "overview": "Loremaster's overview",
    "sheets": "Hero sheets",
    "stories": "Heroes' stories and histories",
    "plans": "Heroes' plans",
    "worksheets": "Phase worksheets",
    "accounts": "Heroes' ledgers",
    "ledgers": "Holdings' ledgers",
    "lands": "Lands and folk",
    "report": "Phase report",
    "annals": "Annals",
    "rules": "Our rules and prices",
    "blank": "A blank sheet",
}
PLAYERS_BOOK = ("sheets", "accounts", "ledgers", "lands", "report", "annals")
BOOK = ("overview", *PLAYERS_BOOK)
# With one PDF for each player: what goes into theirs, and what into the company's.
_FOR_A_PLAYER = ("sheets", "stories", "plans", "worksheets", "accounts", "ledgers", "report", "rules", "blank")
_FROM_A_CAREER: tuple[str, ...] = ("stories", "plans")
_FOR_THE_COMPANY = ("overview", "lands", "report", "annals")


class Audience(Enum):
    LOREMASTER = auto()
    # All the players.
    COMPANY = auto()
    # The player of the heroes who are printed, who is told nothing of the others.
    ONE_PLAYER = auto()


def parts_of(game: BaseGame) -> dict[str, str]:
    lacking = () if isinstance(game.tables, SharedTables) else (*_FROM_A_CAREER, "lands")
    lacking += () if game.uses(status.MODULE) else ("ledgers",)
    return {key: name for key, name in PARTS.items() if key not in lacking}


@dataclass(frozen=True)
class PastForPrint:
    """What the parts that were asked for need of the story."""

    annals: Sequence[Passage]
    secrets: Sequence[Passage]
    # By hero, and for the purse.
    ledgers: Mapping[str, Ledger]
    last_year: int


@dataclass(frozen=True)
class PrintJob:
    """It holds all that it needs from the file, so that its papers can be made on another thread.

    Every paper is made from what is public, but for the overview in the Loremaster's edition.
    """

    edition: BaseEdition
    game: BaseGame
    heroes: Sequence[Hero]
    parts: Sequence[str]
    phase: Phase | None
    past: PastForPrint
    audience: Audience
    # By hero, if any part tells of them.
    careers: Mapping[str, Career]
    # The map's, if players get it.
    picture: bytes = b""
    # The only holding whose deed is printed, if not all.
    holding: str = ""

    @cached_property
    def _public(self) -> BaseGame:
        return public_game(self.game)

    @property
    def has_secrets(self) -> bool:
        return self.audience is Audience.LOREMASTER and "overview" in self.parts

    def _share(self, *phases: Phase) -> BaseGame:
        return players_share(self.game, self.heroes, *phases)

    def sheet(self, hero: Hero) -> Paper:
        attachment = (f"{safe_file_name(hero.name)}{ATTACHMENT_SUFFIX}", hero_file(self.game, hero))
        return replace(self.edition.hero_paper(self._public, self._public.hero(hero.id)), attachment=attachment)

    def _worksheet(self, hero: Hero) -> Paper:
        return self.edition.worksheet_paper(self._public, self._public.hero(hero.id))

    def _from_careers(self, make: Callable[[SharedGame, Adventurer, Career], Paper]) -> list[Callable[[], Paper]]:
        def paper(key: str) -> Paper:
            game = of_adventurers(self._public)
            return make(game, game.hero(key), self.careers[key])

        return [partial(paper, hero.id) for hero in self.heroes if hero.id in self.careers]

    def _ledger(self, holding: Holding) -> Paper:
        return ledger_paper(of_adventurers(self._public), self._public.state.holdings[holding.id])

    def _lands(self) -> list[Callable[[], Paper]]:
        """A book leaves them out while nothing is known of them."""
        from tor_desktop.views.lands.paper import lands_paper

        if "lands" not in self.parts or "lands" not in parts_of(self.game):
            return []
        game = of_adventurers(self._share() if self.audience is Audience.ONE_PLAYER else self._public)
        is_blank = not (game.state.places or game.state.people or game.state.loose_ends or game.state.maps)
        return [] if is_blank and len(self.parts) > 1 else [partial(lands_paper, game, self.picture)]

    def report(self, phase: Phase) -> Paper:
        if self.audience is Audience.ONE_PLAYER:
            share = self._share(phase)
            return self.edition.phase_report(share, share.state.phases[phase.id])
        company = self.game.company
        return self.edition.phase_report(
            self._public, public_record(company.rules, without_hidden_deeds(company, phase))
        )

    def _annals(self) -> Paper:
        return annals_paper(self._public.company, self.past.annals)

    def _accounts(self) -> list[Callable[[], Paper]]:
        """The purse is left out until something has been in it."""
        ledgers = self.past.ledgers
        owners = [hero.id for hero in self.heroes if hero.id in ledgers]
        has_everyone = self.audience is not Audience.ONE_PLAYER and len(self.heroes) >= len(self.game.heroes)
        owners += [COMPANY] if has_everyone and COMPANY in ledgers and ledgers[COMPANY].postings else []
        return [partial(self._account, owner) for owner in owners]

    def _account(self, owner: str) -> Paper:
        return accounts_paper(self._public, owner, self.past.ledgers[owner], self.past.last_year)

    def _loremasters_overview(self) -> Paper:
        paper = self.edition.overview_paper(self.game)
        figures = (f"{each.name} {each.total}" for each in self.game.hooks.loremasters_figures(self.game).values())
        return replace(paper, subtitle=dotted(paper.subtitle, *figures))

    def _overviews(self) -> list[Callable[[], Paper]]:
        overview = self.edition.overview_paper
        if self.audience is Audience.ONE_PLAYER:
            return [lambda: overview(self._share())]
        if self.audience is Audience.COMPANY:
            return [lambda: overview(self._public)]
        secrets = secrets_paper(
            self.game, [(each.year, dotted(each.headline, each.tale)) for each in self.past.secrets]
        )
        return [self._loremasters_overview, *([lambda: secrets] if secrets else [])]

    def makers(self) -> list[Callable[[], Paper]]:
        """One for each paper, in the order of the book."""
        edition = self.edition
        keys = {hero.id for hero in self.heroes}
        kept = [each for each in self.game.state.holdings.values() if keys & {each.hero, *each.shares}]
        kept = [each for each in kept if self.holding in ("", each.id)]
        makers: dict[str, list[Callable[[], Paper]]] = {
            "overview": self._overviews() if "overview" in self.parts else [],
            "sheets": [partial(self.sheet, hero) for hero in self.heroes],
            "stories": self._from_careers(history_paper),
            "plans": self._from_careers(plan_paper),
            "worksheets": [partial(self._worksheet, hero) for hero in self.heroes],
            "accounts": self._accounts(),
            "ledgers": [partial(self._ledger, holding) for holding in kept if self.game.uses(status.MODULE)],
            "lands": self._lands(),
            "report": [partial(self.report, self.phase)] if self.phase else [],
            "annals": [self._annals],
            "rules": [lambda: with_our_changes(edition.rules_paper(self._public), self._public.company)],
            "blank": [lambda: edition.blank_paper(self._public)],
        }
        return [maker for part in PARTS if part in self.parts for maker in makers[part]]

    def for_each_player(self) -> dict[str, "PrintJob"]:
        """By file name. A hero with no player counts as one; what is no player's goes under the company's name."""
        by_player: dict[str, list[Hero]] = {}
        for hero in self.heroes:
            by_player.setdefault(fold(hero.player or hero.name), []).append(hero)
        theirs = [part for part in self.parts if part in _FOR_A_PLAYER]
        own = dataclasses.replace(self, parts=theirs, audience=Audience.ONE_PLAYER)
        shares = [
            (each[0].player or each[0].name, dataclasses.replace(own, heroes=each)) for each in by_player.values()
        ]
        rest = [part for part in self.parts if part in _FOR_THE_COMPANY]
        # Printed for some heroes only, even this PDF tells of no others.
        audience = Audience.COMPANY if self.audience is Audience.LOREMASTER else self.audience
        shares.append((self.game.company.name, dataclasses.replace(self, parts=rest, audience=audience)))
        files: dict[str, PrintJob] = {}
        for name, share in shares:
            if share.makers():
                files[numbered(safe_file_name(name), by_name(files).values())] = share
        return files


def last_years_end(phases: Sequence[Phase]) -> Phase | None:
    """Or else the last phase of any kind."""
    return next((phase for phase in reversed(phases) if phase.years_end), phases[-1] if phases else None)


def _past(
    session: Session, heroes: Sequence[Hero], parts: Sequence[str], last_year: int, told_of: frozenset[str] | None
) -> PastForPrint:
    game = session.game
    story = ChronicleStory(session.chronicle, game, Readers(are_players=True, heroes=told_of))
    years = [year for year in story.years() if year <= last_year] if "annals" in parts else []
    annals = [passage for year in years for passage in story.passages(year)]
    whole = (passage for year in years for passage in game.story.passages(year)) if "overview" in parts else ()
    owners = [*(hero.id for hero in heroes if hero.id in game.state.heroes), COMPANY] if "accounts" in parts else []
    ledgers = {owner: story.ledger(owner).up_to(last_year) for owner in owners}
    return PastForPrint(annals, [each for each in whole if each.secret], ledgers, last_year)


def print_job(
    session: Session,
    heroes: Sequence[Hero],
    parts: Sequence[str],
    phase: Phase | None = None,
    game: BaseGame | None = None,
    year: int | None = None,
    *,
    audience: Audience = Audience.COMPANY,
) -> PrintJob:
    """`game` is for a campaign as an earlier `year` left it."""
    game = game or session.game
    told_of = frozenset(hero.id for hero in heroes) if audience is Audience.ONE_PLAYER else None
    past = _past(session, heroes, parts, year or game.company.year, told_of)
    careers = {}
    if any(part in _FROM_A_CAREER and part in parts_of(game) for part in parts):
        careers = {hero.id: career_of(session.chronicle, session.edition.id, hero.id) for hero in heroes}
        careers = {key: career.up_to(year or game.company.year) for key, career in careers.items()}
    is_shown = "lands" in parts and atlas_of(game.state).players_see_picture
    picture = session.map_picture(game.state) if is_shown else b""
    return PrintJob(session.edition, game, heroes, parts, phase, past, audience, careers, picture)
