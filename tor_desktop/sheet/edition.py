"""The interface that a rule set fills. Shared code asks it, and never which edition it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, TypeVar

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.hooks import Hooks
from tor_desktop.rules.state import Company, Hero, Phase
from tor_desktop.rules.tables import BaseTables
from tor_desktop.sheet.cells import Button, Cell, Meter
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.composed import Composed, TableCard
from tor_desktop.sheet.forms import View
from tor_desktop.sheet.pages import Band, Page, Paper
from tor_desktop.sheet.viewing import Viewing
from tor_desktop.sheet.wizard import Wizard


class SidebarSummary(View):
    """A hero in the sidebar."""

    meter: Meter
    condition: str
    # For the players' screen. Its mark is the hero's Shadow.
    hope: Meter | None = None


class PageEntry(View):
    """One of the company's pages, in the sidebar."""

    key: str
    title: str
    # By its name among the Material Design Icons.
    icon: str
    build: Callable[[Any], Page]
    badge: str = ""
    # For play, as against keeping the company's affairs.
    at_table: bool = False
    # For one that can show something in particular.
    build_closeup: Callable[[Any, Closeup], Page] | None = None
    # What can be gone to by its label. The `name` of each says what kind of thing it is.
    contents: Callable[[Any], Iterable[Button]] | None = None
    # For the players' screen, from the game as they know it. It gives None while it has nothing to show.
    for_players: Callable[[Any], Page | None] | None = None

    def page(self, game: BaseGame, closeup: Closeup) -> Page:
        return self.build_closeup(game, closeup) if self.build_closeup else self.build(game)


@dataclass(frozen=True)
class PhaseSteps:
    """The edition's side of the Loremaster's board. Each callable takes the game first."""

    titles: Mapping[str, str]
    # For a hero and a step: what can still be done in it, if anything, and whether that is waiting for them.
    prompt: Callable[[Any, Any, str], tuple[Cell | None, bool]]
    company_cards: Callable[[Any], Band]


@dataclass(frozen=True)
class TableAids:
    """The edition's papers for the table. Each callable takes the game first."""

    cards_of_a_hero: Callable[[Any, Any], Iterable[TableCard]]
    fight_aid: Callable[[Any], Composed]
    # It is told whether the foes may be shown.
    fight_sheets: Callable[[Any, bool], Sequence[Composed]]


G = TypeVar("G", bound=BaseGame)
H = TypeVar("H", bound=Hero)
# Given the game, and the id of the hero if the wizard has one.
WizardMaker = Callable[[Any, str], Wizard[Any]]


class Edition(ABC, Generic[G, H]):
    """A rule set's records, actions, pages and papers. `G` and `H` are its own types of game and hero.

    What the first screen does not need is imported inside its method, to keep the start quick.
    """

    id: str
    hero_type: type[H]
    company_type: type[Company]
    tables_type: type[BaseTables]
    hooks: Hooks[G, H]

    @abstractmethod
    def action_modules(self) -> Iterable[ModuleType]:
        """Every action that is defined in one of these belongs to the edition."""

    @abstractmethod
    def describe_company(self, game: G) -> dict[str, Any]:
        """Its own part of `show --json`."""

    @abstractmethod
    def describe_hero(self, game: G, hero: H) -> dict[str, Any]:
        """For `show --json`. `add-hero` takes a hero of this shape back."""

    @abstractmethod
    def sidebar_summary(self, game: G, hero: H) -> SidebarSummary:
        """It is kept until the hero or the company changes, so it must not depend on other heroes."""

    @abstractmethod
    def hero_page(self, game: G, hero: H, viewing: Viewing) -> Page:
        """The hero's sheet in the window."""

    @abstractmethod
    def pages(self, game: G) -> tuple[PageEntry, ...]:
        """The company's pages, in the sidebar's order."""

    @abstractmethod
    def wizards(self) -> Mapping[str, WizardMaker]:
        """By the key that `Start` names."""

    @abstractmethod
    def hero_menu(self, game: G, hero: H) -> tuple[Button, ...]:
        """The items of the Hero menu."""

    @abstractmethod
    def company_menu(self, game: G) -> tuple[Button, ...]:
        """The items of the Company menu."""

    @abstractmethod
    def ways_to_join(self, game: G) -> tuple[Button, ...]:
        """How a hero can be added."""

    @abstractmethod
    def hero_paper(self, game: G, hero: H) -> Paper:
        """The hero's sheet as cards, for the terminal and for forums."""

    @abstractmethod
    def hero_sheet(self, game: G, hero: H) -> Composed:
        """The hero's printed sheet."""

    def order_from_the_sheet(self, hero: H, key: str, value: int) -> dict[str, Any]:
        """What writes a field of the fillable sheet, less the hero. It is empty if there is nothing to do."""
        table, _, entry = key.partition("/")
        return {"do": "edit-hero", table: {entry: value} if entry else value}

    def table_aids(self) -> TableAids | None:
        return None

    @abstractmethod
    def phase_report(self, game: G, phase: Phase) -> Paper:
        """Who gained, spent and rolled what in a phase."""

    @abstractmethod
    def overview_paper(self, game: G) -> Paper:
        """The whole company on one page."""

    @abstractmethod
    def blank_paper(self, game: G) -> Composed:
        """A sheet to fill in by hand."""

    @abstractmethod
    def worksheet_paper(self, game: G, hero: H) -> Composed:
        """The hero's choices for the next phase, to tick with a pencil."""

    @abstractmethod
    def rules_paper(self, game: G) -> Paper:
        """The campaign's prices and tables."""


BaseEdition = Edition[BaseGame, Hero]
