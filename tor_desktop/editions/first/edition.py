"""The first edition, as shared code sees it."""

from functools import partial

from tor_desktop.editions.first import description
from tor_desktop.editions.first.hooks import FirstHooks
from tor_desktop.editions.first.state import Company, Hero
from tor_desktop.editions.first.tables import Tables
from tor_desktop.editions.first.views import hero_page, overview, scenes
from tor_desktop.editions.first.views.phase import STEPS
from tor_desktop.sheet.deferred import deferred
from tor_desktop.sheet.edition import Edition
from tor_desktop.views.adventurers.edition import PLAY_ACTIONS, SHARED_ACTIONS, wizards_of
from tor_desktop.views.adventurers.overview import company_pages
from tor_desktop.views.report import phase_report

_VIEWS = "tor_desktop.editions.first.views"
_handout = partial(deferred, f"{_VIEWS}.handouts")

EDITION = Edition(
    id="first-edition",
    hero_type=Hero,
    company_type=Company,
    tables_type=Tables,
    hooks=FirstHooks(),
    action_packages=(
        "tor_desktop.editions.first.actions",
        "tor_desktop.editions.first.play",
        *SHARED_ACTIONS,
        *PLAY_ACTIONS,
    ),
    describe_company=description.describe_company,
    describe_hero=description.describe_hero,
    sidebar_summary=hero_page.sidebar_summary,
    hero_page=hero_page.hero_page,
    hero_paper=deferred(f"{_VIEWS}.paper", "hero_paper"),
    pages=partial(company_pages, overview=overview.overview_page, steps=STEPS, play=scenes.pages),
    wizards=wizards_of(_VIEWS),
    hero_menu=hero_page.hero_menu,
    company_menu=overview.company_menu,
    ways_to_join=overview.ways_to_join,
    phase_report=partial(phase_report, steps=STEPS),
    overview_paper=_handout("loremasters_overview"),
    blank_paper=_handout("blank_sheet"),
    worksheet_paper=_handout("worksheet"),
    rules_paper=_handout("rules_page"),
)
