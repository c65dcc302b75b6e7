"""The interface that a rule set fills. Shared code asks it, and never which edition it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tor_desktop.rules.hooks import Hooks
from tor_desktop.rules.state import Company, Hero
from tor_desktop.rules.tables import BaseTables
from tor_desktop.sheet.cells import Band, Button, Cell, Meter, Page, Paper
from tor_desktop.sheet.forms import View
from tor_desktop.sheet.wizard import Wizard


class SidebarSummary(View):
    """A hero in the sidebar."""

    meter: Meter
    condition: str


class PageEntry(View):
    """One of the company's pages, in the sidebar."""

    name: str
    build: Callable[[Any], Page]
    badge: str = ""
    # For play, as against keeping the company's affairs.
    at_table: bool = False


@dataclass(frozen=True)
class PhaseSteps:
    """The edition's side of the Loremaster's board. Each callable takes the game first."""

    titles: Mapping[str, str]
    # For a hero and a step: what can still be done in it, if anything, and whether that is waiting for them.
    prompt: Callable[[Any, Any, str], tuple[Cell | None, bool]]
    company_cards: Callable[[Any], Band]


@dataclass(frozen=True)
class Edition:
    """Each callable takes the game first, and then the hero if it is about one."""

    id: str
    hero_type: type[Hero]
    company_type: type[Company]
    tables_type: type[BaseTables]
    hooks: Hooks
    # Every action defined in these packages, or single modules, belongs to the edition.
    action_packages: tuple[str, ...]
    describe_company: Callable[[Any], dict[str, Any]]
    describe_hero: Callable[[Any, Any], dict[str, Any]]
    sidebar_summary: Callable[[Any, Any], SidebarSummary]
    hero_page: Callable[[Any, Any], Page]
    hero_paper: Callable[[Any, Any], Paper]
    pages: Callable[[Any], tuple[PageEntry, ...]]
    wizards: Mapping[str, Callable[[Any, str], Wizard]]
    hero_menu: Callable[[Any, Any], tuple[Button, ...]]
    company_menu: Callable[[Any], tuple[Button, ...]]
    ways_to_join: Callable[[Any], tuple[Button, ...]]
    phase_report: Callable[[Any, Any], Paper]
    overview_paper: Callable[[Any], Paper]
    blank_paper: Callable[[Any], Paper]
    worksheet_paper: Callable[[Any, Any], Paper]
    rules_paper: Callable[[Any], Paper]
