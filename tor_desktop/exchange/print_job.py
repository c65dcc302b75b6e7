"""Which papers go into which PDF. Each kind is imported as it is made, so that one sheet prints quickly."""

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
from tor_desktop.exchange.hero_file import ATTACHMENT_SUFFIX, hero_file
from tor_desktop.rules.accounts import Ledger
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.career import Career
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.state import COMPANY, Hero, Phase
from tor_desktop.rules.story import Passage
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.composed import Composed, Deck, Narrative
from tor_desktop.sheet.edition import BaseEdition
from tor_desktop.sheet.fillable import with_room_to_type
from tor_desktop.sheet.pages import Paper

PARTS = {
    "cover": "Cover and contents",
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
    "cards": "Cards for virtues, items and mounts",
    "aid": "Stances and actions",
    "fight": "Fight sheet",
    "rules": "Our rules and prices",
    "blank": "A blank sheet",
}
PLAYERS_BOOK = ("cover", "sheets", "accounts", "ledgers", "lands", "report", "annals")
BOOK = ("overview", *PLAYERS_BOOK)
# With one PDF for each player: what goes into theirs, and what into the company's.
_FOR_A_PLAYER = tuple(part for part in PARTS if part not in ("overview", "lands", "annals", "fight"))
_FROM_A_CAREER: tuple[str, ...] = ("stories", "plans")
_FOR_THE_COMPANY = ("cover", "overview", "lands", "report", "annals", "fight")
_FOR_THE_TABLE = ("cards", "aid", "fight")
# In a book each hero's papers stand together. Their ledgers come after, so that they can share pages.
_OF_A_HERO = ("sheets", "stories", "plans", "worksheets")
_CHAPTERS = {
    "The company": ("overview",),
    "The heroes": _OF_A_HERO,
    # The map needs most of a page, so it comes before the parts that run on.
    "The lands": ("lands",),
    "The holdings": ("ledgers",),
    "The ledgers": ("accounts",),
    "The story": ("report", "annals"),
    "Behind the screen": ("secrets",),
    "For the table": (*_FOR_THE_TABLE, "rules", "blank"),
}
HAS_SECRETS = "This is the Loremaster's edition: it has your secrets."
Maker = Callable[[], Paper]


class Audience(Enum):
    LOREMASTER = auto()
    # All the players.
    COMPANY = auto()
    # The player of the heroes who are printed, who is told nothing of the others.
    ONE_PLAYER = auto()


def parts_of(game: BaseGame) -> dict[str, str]:
    lacking = () if isinstance(game.tables, SharedTables) else (*_FROM_A_CAREER, "lands", *_FOR_THE_TABLE)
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

    Every paper is made from what is public, but for the overview, the secrets, the lands and the foes in the
    Loremaster's edition.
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
    # The map's, if its readers may see it.
    picture: bytes = b""
    # The only holding whose deed is printed, if not all.
    holding: str = ""
    # Sheets and worksheets have fields, and can come back.
    fillable: bool = False

    @cached_property
    def _public(self) -> BaseGame:
        return public_game(self.game)

    @property
    def has_secrets(self) -> bool:
        return self.audience is Audience.LOREMASTER and ("overview" in self.parts or "fight" in self.parts)

    def _share(self, *phases: Phase) -> BaseGame:
        return players_share(self.game, self.heroes, *phases)

    def sheet_in_cards(self, hero: Hero) -> Paper:
        return self.edition.hero_paper(self._public, self._public.hero(hero.id))

    def _with_a_slip(self, paper: Composed, hero: Hero) -> Composed:
        if not self.fillable:
            return paper
        from tor_desktop.exchange.slips import slip_for

        return replace(paper, slip=(hero.id, slip_for(self.game, hero, paper)))

    def sheet(self, hero: Hero) -> Composed:
        attachment = (f"{safe_file_name(hero.name)}{ATTACHMENT_SUFFIX}", hero_file(self.game, hero))
        sheet = self.edition.hero_sheet(self._public, self._public.hero(hero.id))
        sheet = with_room_to_type(sheet) if self.fillable else sheet
        return self._with_a_slip(replace(sheet, attachment=attachment), hero)

    def _worksheet(self, hero: Hero) -> Paper:
        return self._with_a_slip(self.edition.worksheet_paper(self._public, self._public.hero(hero.id)), hero)

    def _for_the_table(self) -> dict[str, list[Maker]]:
        aids = self.edition.table_aids() if any(part in self.parts for part in _FOR_THE_TABLE) else None
        if aids is None:
            return {}

        def deck() -> Deck:
            heroes = (self._public.hero(hero.id) for hero in self.heroes)
            return Deck(
                "Cards",
                "",
                (),
                cards=tuple(card for hero in heroes for card in aids.cards_of_a_hero(self._public, hero)),
            )

        def fight_sheets() -> Sequence[Paper]:
            if self.audience is Audience.LOREMASTER:
                return aids.fight_sheets(self.game, True)
            return aids.fight_sheets(self._share() if self.audience is Audience.ONE_PLAYER else self._public, False)

        sheets = fight_sheets() if "fight" in self.parts else ()
        pages: list[Maker] = [partial(sheets.__getitem__, place) for place in range(len(sheets))]
        return {"cards": [deck], "aid": [lambda: aids.fight_aid(self._public)], "fight": pages}

    def _from_careers(self, part: str) -> dict[str, Maker]:
        def paper(key: str) -> Paper:
            from tor_desktop.views.adventurers.history import history_paper
            from tor_desktop.views.adventurers.plan import plan_paper

            make = plan_paper if part == "plans" else history_paper
            game = of_adventurers(self._public)
            return make(game, game.hero(key), self.careers[key])

        return {hero.id: partial(paper, hero.id) for hero in self.heroes if hero.id in self.careers}

    def _ledger(self, holding: Holding) -> Paper:
        from tor_desktop.views.book import ledger_paper

        return ledger_paper(of_adventurers(self._public), self._public.state.holdings[holding.id])

    def _lands(self) -> list[Maker]:
        """A book leaves them out while nothing is known of them."""
        if "lands" not in self.parts or "lands" not in parts_of(self.game):
            return []
        from tor_desktop.views.lands.paper import lands_paper

        known = self._share() if self.audience is Audience.ONE_PLAYER else self._public
        game = of_adventurers(self.game if self.has_secrets else known)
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
        from tor_desktop.views.chronicle.annals import annals_paper

        paper = annals_paper(self._public.company, self.past.annals)
        return Narrative(paper.title, paper.subtitle, paper.leaves)

    def _accounts(self) -> list[Maker]:
        """The purse is left out until something has been in it."""
        ledgers = self.past.ledgers
        owners = [hero.id for hero in self.heroes if hero.id in ledgers]
        has_everyone = self.audience is not Audience.ONE_PLAYER and len(self.heroes) >= len(self.game.heroes)
        owners += [COMPANY] if has_everyone and COMPANY in ledgers and ledgers[COMPANY].postings else []
        return [partial(self._account, owner) for owner in owners]

    def _account(self, owner: str) -> Paper:
        from tor_desktop.views.chronicle.ledgers import accounts_paper

        return accounts_paper(self._public, owner, self.past.ledgers[owner], self.past.last_year)

    def _rules(self) -> Paper:
        from tor_desktop.rules_page.page import with_our_changes

        return with_our_changes(self.edition.rules_paper(self._public), self._public.company)

    def _loremasters_overview(self) -> Paper:
        paper = self.edition.overview_paper(self.game)
        figures = (f"{each.name} {each.total}" for each in self.game.hooks.loremasters_figures(self.game).values())
        return replace(paper, subtitle=dotted(paper.subtitle, *figures))

    def _overview(self) -> Paper:
        if self.audience is Audience.LOREMASTER:
            return self._loremasters_overview()
        return self.edition.overview_paper(self._share() if self.audience is Audience.ONE_PLAYER else self._public)

    def _secrets(self) -> list[Maker]:
        """They come with the Loremaster's overview."""
        if self.audience is not Audience.LOREMASTER or "overview" not in self.parts:
            return []
        from tor_desktop.exchange.secrets_paper import secrets_paper

        left_out = [(each.year, dotted(each.headline, each.tale)) for each in self.past.secrets]
        secrets = secrets_paper(self.game, left_out)
        return [lambda: secrets] if secrets else []

    def _of_the_heroes(self) -> list[Maker]:
        by_part: dict[str, Mapping[str, Maker]] = {
            "sheets": {hero.id: partial(self.sheet, hero) for hero in self.heroes},
            "stories": self._from_careers("stories"),
            "plans": self._from_careers("plans"),
            "worksheets": {hero.id: partial(self._worksheet, hero) for hero in self.heroes},
        }
        chosen = [by_part[part] for part in _OF_A_HERO if part in self.parts]
        return [each[hero.id] for hero in self.heroes for each in chosen if hero.id in each]

    def _cover(self, chapters: Mapping[str, int]) -> Paper:
        from tor_desktop.views.book import cover_paper

        if self.audience is Audience.ONE_PLAYER:
            game, edition = self._share(), "A player's edition"
        else:
            game, edition = self._public, "The Loremaster's edition" if self.has_secrets else "The players' edition"
        return cover_paper(
            game, chapters, min((each.year for each in self.past.annals), default=game.company.year), edition
        )

    def makers(self) -> list[Maker]:
        """One for each paper, in the order of the book."""
        edition = self.edition
        keys = {hero.id for hero in self.heroes}
        kept = [each for each in self.game.state.holdings.values() if keys & {each.hero, *each.shares}]
        kept = [each for each in kept if self.holding in ("", each.id)]
        makers: dict[str, list[Maker]] = {
            "overview": [self._overview],
            "secrets": self._secrets(),
            "accounts": self._accounts(),
            "ledgers": [partial(self._ledger, holding) for holding in kept if self.game.uses(status.MODULE)],
            "lands": self._lands(),
            "report": [partial(self.report, self.phase)] if self.phase else [],
            "annals": [self._annals],
            **self._for_the_table(),
            "rules": [self._rules],
            "blank": [lambda: edition.blank_paper(self._public)],
        }
        chapters = {
            title: self._of_the_heroes()
            if parts is _OF_A_HERO
            else [maker for part in parts if part in (*self.parts, "secrets") for maker in makers.get(part, ())]
            for title, parts in _CHAPTERS.items()
        }
        lengths = {title: len(papers) for title, papers in chapters.items() if papers}
        cover: list[Maker] = [partial(self._cover, lengths)] if "cover" in self.parts else []
        return cover + [maker for papers in chapters.values() for maker in papers]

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
    fillable: bool = False,
) -> PrintJob:
    """`game` is for a campaign as an earlier `year` left it."""
    game = game or session.game
    told_of = frozenset(hero.id for hero in heroes) if audience is Audience.ONE_PLAYER else None
    past = _past(session, heroes, parts, year or game.company.year, told_of)
    careers = {}
    if any(part in _FROM_A_CAREER and part in parts_of(game) for part in parts):
        careers = {hero.id: career_of(session.chronicle, session.edition.id, hero.id) for hero in heroes}
        careers = {key: career.up_to(year or game.company.year) for key, career in careers.items()}
    job = PrintJob(session.edition, game, heroes, parts, phase, past, audience, careers, fillable=fillable)
    if "lands" in parts and (job.has_secrets or atlas_of(game.state).players_see_picture):
        return dataclasses.replace(job, picture=session.map_picture(game.state))
    return job
