"""The battle game, as shared code sees it."""

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any

from typing_extensions import override

from tor_desktop.editions.battle.hooks import BattleHooks, describe_hero
from tor_desktop.editions.battle.state import TRAINING, BattleGame, Hero
from tor_desktop.editions.battle.tables import Tables
from tor_desktop.editions.battle.views import hero_page, overview, papers
from tor_desktop.editions.battle.views.training import TrainingWizard
from tor_desktop.rules.state import Company, Phase
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.composed import Composed
from tor_desktop.sheet.edition import Edition, PageEntry, SidebarSummary, WizardMaker
from tor_desktop.sheet.pages import Page, Paper
from tor_desktop.sheet.viewing import Viewing


class BattleEdition(Edition[BattleGame, Hero]):
    id = "battle-game"
    hero_type = Hero
    company_type = Company
    tables_type = Tables
    hooks = BattleHooks()

    @override
    def action_modules(self) -> Iterable[ModuleType]:
        from tor_desktop.editions.battle.catalogue import ACTION_MODULES

        return ACTION_MODULES

    @override
    def describe_company(self, game: BattleGame) -> dict[str, Any]:
        return {}

    @override
    def describe_hero(self, game: BattleGame, hero: Hero) -> dict[str, Any]:
        return describe_hero(game, hero)

    @override
    def sidebar_summary(self, game: BattleGame, hero: Hero) -> SidebarSummary:
        return hero_page.sidebar_summary(game, hero)

    @override
    def hero_page(self, game: BattleGame, hero: Hero, viewing: Viewing) -> Page:
        return hero_page.hero_page(game, hero)

    @override
    def pages(self, game: BattleGame) -> tuple[PageEntry, ...]:
        return overview.pages(game)

    @override
    def wizards(self) -> Mapping[str, WizardMaker]:
        return {TRAINING: TrainingWizard}

    @override
    def hero_menu(self, game: BattleGame, hero: Hero) -> tuple[Button, ...]:
        return hero_page.hero_menu(game, hero)

    @override
    def company_menu(self, game: BattleGame) -> tuple[Button, ...]:
        return overview.company_menu(game)

    @override
    def ways_to_join(self, game: BattleGame) -> tuple[Button, ...]:
        return overview.ways_to_join(game)

    @override
    def hero_paper(self, game: BattleGame, hero: Hero) -> Paper:
        return papers.hero_paper(game, hero)

    @override
    def hero_sheet(self, game: BattleGame, hero: Hero) -> Composed:
        from tor_desktop.editions.battle.views.sheet import hero_sheet

        return hero_sheet(game, hero)

    @override
    def phase_report(self, game: BattleGame, phase: Phase) -> Paper:
        return papers.period_report(game, phase)

    @override
    def overview_paper(self, game: BattleGame) -> Paper:
        return papers.overview_paper(game)

    @override
    def blank_paper(self, game: BattleGame) -> Composed:
        from tor_desktop.editions.battle.views.sheet import blank_sheet

        return blank_sheet(game)

    @override
    def worksheet_paper(self, game: BattleGame, hero: Hero) -> Composed:
        return papers.worksheet(game, hero)

    @override
    def rules_paper(self, game: BattleGame) -> Paper:
        return papers.rules_paper(game)
