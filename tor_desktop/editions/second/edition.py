"""The second edition, as shared code sees it."""

from functools import partial

from tor_desktop.editions.second import description
from tor_desktop.editions.second.automatic import HOOKS
from tor_desktop.editions.second.state import Company, Hero, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.editions.second.views import hero_page, overview
from tor_desktop.editions.second.views.advancement import AdvancementWizard
from tor_desktop.editions.second.views.creation import CreationWizard
from tor_desktop.editions.second.views.paper import hero_paper
from tor_desktop.editions.second.views.phase import PhaseWizard
from tor_desktop.editions.second.views.steps import STEPS
from tor_desktop.editions.second.views.story_cards import CREATION
from tor_desktop.rules.holdings import status
from tor_desktop.sheet import board, holdings
from tor_desktop.sheet.edition import Edition, PageEntry
from tor_desktop.sheet.report import phase_report


def _pages(game: SecondGame) -> tuple[PageEntry, ...]:
    return (
        PageEntry(overview.PAGE, overview.overview_page),
        PageEntry(board.PAGE, partial(board.board_page, steps=STEPS), board.badge(game)),
        *([PageEntry(holdings.PAGE, holdings.holdings_page)] if game.uses(status.MODULE) else []),
    )


EDITION = Edition(
    id="second-edition",
    hero_type=Hero,
    company_type=Company,
    tables_type=Tables,
    hooks=HOOKS,
    action_packages=(
        "tor_desktop.editions.second.actions",
        "tor_desktop.rules.phases",
        "tor_desktop.rules.holdings",
        "tor_desktop.rules.company",
    ),
    describe_company=description.describe_company,
    describe_hero=description.describe_hero,
    glance=hero_page.glance,
    hero_page=hero_page.hero_page,
    hero_paper=hero_paper,
    pages=_pages,
    wizards={
        hero_page.ADVANCEMENT: AdvancementWizard,
        board.WIZARD: PhaseWizard,
        holdings.WIZARD: holdings.UpkeepWizard,
        CREATION: CreationWizard,
    },
    hero_menu=hero_page.hero_menu,
    company_menu=overview.company_menu,
    ways_to_join=overview.ways_to_join,
    phase_report=partial(phase_report, steps=STEPS),
)
