"""The second edition, as shared code sees it."""

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any

from typing_extensions import override

from tor_desktop.editions.second import description
from tor_desktop.editions.second.hooks import SecondHooks
from tor_desktop.editions.second.state import Company, Hero, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.state import Phase
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.composed import Composed
from tor_desktop.sheet.edition import Edition, PageEntry, SidebarSummary, TableAids, WizardMaker
from tor_desktop.sheet.pages import Page, Paper
from tor_desktop.sheet.viewing import Viewing


class SecondEdition(Edition[SecondGame, Hero]):
    id = "second-edition"
    hero_type = Hero
    company_type = Company
    tables_type = Tables
    hooks = SecondHooks()

    @override
    def action_modules(self) -> Iterable[ModuleType]:
        from tor_desktop.editions.second.catalogue import ACTION_MODULES

        return ACTION_MODULES

    @override
    def describe_company(self, game: SecondGame) -> dict[str, Any]:
        return description.describe_company(game)

    @override
    def describe_hero(self, game: SecondGame, hero: Hero) -> dict[str, Any]:
        return description.describe_hero(game, hero)

    @override
    def sidebar_summary(self, game: SecondGame, hero: Hero) -> SidebarSummary:
        from tor_desktop.editions.second.views import hero_page

        return hero_page.sidebar_summary(game, hero)

    @override
    def hero_page(self, game: SecondGame, hero: Hero, viewing: Viewing) -> Page:
        from tor_desktop.editions.second.views import hero_page

        return hero_page.hero_page(game, hero, viewing)

    @override
    def pages(self, game: SecondGame) -> tuple[PageEntry, ...]:
        from tor_desktop.editions.second.views import overview, scenes
        from tor_desktop.editions.second.views.steps import STEPS
        from tor_desktop.views.adventurers.overview import company_pages

        return company_pages(game, overview.overview_page, STEPS, scenes.pages(game), scenes.route_plan)

    @override
    def wizards(self) -> Mapping[str, WizardMaker]:
        from tor_desktop.editions.second.views import wizards

        return wizards.WIZARDS

    @override
    def hero_menu(self, game: SecondGame, hero: Hero) -> tuple[Button, ...]:
        from tor_desktop.editions.second.views import hero_page

        return hero_page.hero_menu(game, hero)

    @override
    def company_menu(self, game: SecondGame) -> tuple[Button, ...]:
        from tor_desktop.editions.second.views import overview

        return overview.company_menu(game)

    @override
    def ways_to_join(self, game: SecondGame) -> tuple[Button, ...]:
        from tor_desktop.editions.second.views import overview

        return overview.ways_to_join(game)

    @override
    def hero_paper(self, game: SecondGame, hero: Hero) -> Paper:
        from tor_desktop.editions.second.views.paper import hero_paper

        return hero_paper(game, hero)

    @override
    def hero_sheet(self, game: SecondGame, hero: Hero) -> Composed:
        from tor_desktop.editions.second.views.sheet import hero_sheet

        return hero_sheet(game, hero)

    @override
    def order_from_the_sheet(self, hero: Hero, key: str, value: int) -> dict[str, Any]:
        from tor_desktop.editions.second.views.sheet import wound_order

        order = wound_order(hero, key, value)
        return super().order_from_the_sheet(hero, key, value) if order is None else order

    @override
    def table_aids(self) -> TableAids:
        from tor_desktop.editions.second.views.fight_papers import fight_aid, fight_sheets
        from tor_desktop.editions.second.views.table_cards import hero_cards

        return TableAids(hero_cards, fight_aid, fight_sheets)

    @override
    def phase_report(self, game: SecondGame, phase: Phase) -> Paper:
        from tor_desktop.editions.second.views.steps import STEPS
        from tor_desktop.views.report import phase_report

        return phase_report(game, phase, STEPS)

    @override
    def overview_paper(self, game: SecondGame) -> Paper:
        from tor_desktop.editions.second.views.handouts import loremasters_overview

        return loremasters_overview(game)

    @override
    def blank_paper(self, game: SecondGame) -> Composed:
        from tor_desktop.editions.second.views.sheet import blank_sheet

        return blank_sheet(game)

    @override
    def worksheet_paper(self, game: SecondGame, hero: Hero) -> Composed:
        from tor_desktop.editions.second.views.worksheet import worksheet

        return worksheet(game, hero)

    @override
    def rules_paper(self, game: SecondGame) -> Paper:
        from tor_desktop.editions.second.views.handouts import rules_page

        return rules_page(game)
