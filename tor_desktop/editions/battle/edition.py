"""The battle game, as shared code sees it."""

from tor_desktop.editions.battle.hooks import BattleHooks, describe_hero
from tor_desktop.editions.battle.state import TRAINING, Hero
from tor_desktop.editions.battle.tables import Tables
from tor_desktop.editions.battle.views import hero_page, overview, papers
from tor_desktop.editions.battle.views.training import TrainingWizard
from tor_desktop.rules.state import Company
from tor_desktop.sheet.edition import Edition

# It has no Treasure, and no reminders that count Fellowship phases.
_SHARED_ACTIONS = tuple(f"tor_desktop.rules.company.{module}" for module in ("members", "options", "records"))

EDITION = Edition(
    id="battle-game",
    hero_type=Hero,
    company_type=Company,
    tables_type=Tables,
    hooks=BattleHooks(),
    action_packages=("tor_desktop.editions.battle.actions", "tor_desktop.rules.rings", *_SHARED_ACTIONS),
    describe_company=lambda game: {},
    describe_hero=describe_hero,
    sidebar_summary=hero_page.sidebar_summary,
    hero_page=hero_page.hero_page,
    hero_paper=papers.hero_paper,
    pages=overview.pages,
    wizards={TRAINING: TrainingWizard},
    hero_menu=hero_page.hero_menu,
    company_menu=overview.company_menu,
    ways_to_join=overview.ways_to_join,
    phase_report=papers.period_report,
    overview_paper=papers.overview_paper,
    blank_paper=papers.blank_paper,
    worksheet_paper=papers.worksheet,
    rules_paper=papers.rules_paper,
)
