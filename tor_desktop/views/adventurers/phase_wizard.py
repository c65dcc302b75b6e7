"""One wizard for a hero's whole phase, from recovery to what was left undone."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import BuyRank, next_price
from tor_desktop.rules.company.reminders import is_about_a_reminder
from tor_desktop.rules.game import Played
from tor_desktop.rules.holdings import status
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.phases.actions import EndPhase
from tor_desktop.rules.words import capitalised, sum_of
from tor_desktop.sheet.building import captioned, card
from tor_desktop.sheet.cells import Across, Button, Cell, Text
from tor_desktop.sheet.commands import Pick, ShowTab
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.pages import Band, Card, Page, Row, Tab
from tor_desktop.views.adventurers.advancement import STATURE, RankWizard
from tor_desktop.views.adventurers.next_step import steps_waiting
from tor_desktop.views.upkeep_wizard import upkeep_tab

REVIEW = "review"
_END = "end"
_LEAVE_OPEN = "leave open"
_FIGHTING = "fighting"


class Step(NamedTuple):
    title: str
    bands: Callable[[], Iterable[Band]]
    # The step of the phase that it belongs to, and what is spent in it.
    part: str
    currencies: tuple[str, ...] = ()


class WholePhaseWizard(RankWizard[Played]):
    """The edition gives the cards of each step. For a lone player, Finish also ends the phase."""

    steps: PhaseSteps

    def __init__(self, game: Played, hero: str) -> None:
        super().__init__(game, hero)
        self._ends_the_phase = game.company.solo and len(game.heroes) == 1

    def recovery_band(self) -> Band:
        raise NotImplementedError

    def spending_bands(self) -> Iterable[Band]:
        """For an edition whose phases have a step for Treasure."""
        raise NotImplementedError

    def undertakings(self) -> Card:
        raise NotImplementedError

    def _steps(self) -> dict[str, Step]:
        game = self.after
        _, for_skills = game.hooks.rank_price(game, self.hero, next(iter(game.tables.skills)), 1)
        _, for_the_rest = game.hooks.rank_price(game, self.hero, "valour", 1)
        steps = {parts.RECOVERY: Step("Recovery", lambda: (self.setting_band(), self.recovery_band()), parts.RECOVERY)}
        if game.uses(status.MODULE):
            steps[parts.HOLDINGS] = Step("Holdings", lambda: upkeep_tab(self).bands, parts.HOLDINGS, ("treasure",))
        steps[parts.ADVANCEMENT] = Step("Skills", self.skill_bands, parts.ADVANCEMENT, (for_skills,))
        steps[_FIGHTING] = Step(self.fighting_title, self.fighting_bands, parts.ADVANCEMENT, (for_the_rest,))
        steps[STATURE] = Step("Valour and Wisdom", self.stature_bands, parts.ADVANCEMENT, (for_the_rest,))
        if parts.SPEND in self.steps.titles:
            steps[parts.SPEND] = Step("Treasure", self._treasure_bands, parts.SPEND, ("treasure", for_the_rest))
        steps[parts.UNDERTAKING] = Step("Undertaking", self._undertaking_bands, parts.UNDERTAKING, ("treasure",))
        return steps

    def _treasure_bands(self) -> tuple[Band, ...]:
        return self.done_band(parts.SPEND), *self.spending_bands()

    def _undertaking_bands(self) -> tuple[Band, ...]:
        return self.done_band(parts.UNDERTAKING), (self.undertakings(),)

    def page(self) -> Page:
        return self._page(None)

    def page_at(self, tab: int) -> Page:
        return self._page(tab)

    def _page(self, shown: int | None) -> Page:
        game = self.after
        phase = parts.phase_of(game, self.hero)
        waiting = steps_waiting(game, self.hero, self.steps)
        steps = self._steps()
        tabs = []
        corner: tuple[Cell, ...] = ()
        for place, (key, step) in enumerate(steps.items()):
            bands = self._bands_of(key, step) if shown in (None, place) else ()
            tabs.append(Tab(step.title, bands, key, is_done=bool(phase) and step.part not in waiting))
            if shown == place:
                passing = self.passing(parts.ADVANCEMENT) if step.part == parts.ADVANCEMENT else ()
                corner = (*passing, *map(self.tally, step.currencies))
        review = self._review_bands(waiting) if shown in (None, len(steps)) else ()
        title = f"{self.hero.name}'s {parts.phase_name(game, phase) if phase else game.tables.phases.name}"
        promise = Text("Nothing changes until Finish, but a die once rolled stands", "muted")
        return Page(title, promise, (*tabs, Tab("Review", review, REVIEW)), corner)

    def _bands_of(self, key: str, step: Step) -> tuple[Band, ...]:
        """Until there is a phase all is greyed, so the way to begin one comes first."""
        needs_one = key != parts.RECOVERY and not parts.phase_of(self.after, self.hero)
        return *([(self.beginning_card(),)] if needs_one else []), *step.bands(), (self.so_far(),)

    def _can_end(self) -> bool:
        company = self.after.company
        is_alone = company.solo or len(self.after.heroes) == 1
        return is_alone and not company.copy and parts.open_phase(self.after) is not None

    def actions(self) -> tuple[Action, ...]:
        return *super().actions(), *([EndPhase()] if self._ends_the_phase and self._can_end() else [])

    def pick(self, key: str) -> None:
        self._ends_the_phase = key == _END

    def _outcome(self) -> Played:
        """With the phase's end, if Finish will bring that about."""
        game = self.after.fork()
        if self._ends_the_phase and self._can_end() and not game.refusal_of(EndPhase()):
            game.run(EndPhase())
        return game

    def _gained_card(self, outcome: Played) -> Card:
        """All of the phase, with what was done before this wizard was opened."""
        phase = parts.latest_phase(outcome) if parts.phase_of(self.after, self.hero) else None
        deeds = [*phase.parts[self.hero_id].deeds, *phase.deeds] if phase else []
        told = (deed for deed in deeds if not deed.secret and deed.text and not is_about_a_reminder(deed))
        rows = [(captioned(Text(deed.text, mark="done"), deed.detail),) for deed in told]
        return card("What the phase has brought", rows, empty="Nothing, since no phase has begun.")

    def _left_undone(self, step: str) -> list[tuple[str, str]]:
        """Each thing, with the key of the tab on which it is done."""
        game = self.after
        hero = self.hero
        if step == parts.HOLDINGS:
            return [(f"{capitalised(blocker.text)}.", step) for blocker in status.blockers(game, hero)]
        if step == parts.SPEND:
            return [(f"None of the {funds.available(game, hero, 'treasure')} Treasure is spent.", step)]
        return [("No undertaking is chosen.", step)] if step == parts.UNDERTAKING else []

    def _unspent_points(self) -> Iterator[tuple[str, str]]:
        """Those that would still buy something."""
        game = self.after
        if parts.ADVANCEMENT in parts.need_phase_of(game, self.hero).parts[self.hero_id].passed:
            return
        tables = game.tables
        offered: dict[str, str] = {}
        for key in tables.abilities:
            price = next_price(game, self.hero, key)
            if not price or price[1] in offered or price[0] > funds.available(game, self.hero, price[1]):
                continue
            raising = BuyRank(hero=self.hero_id, ability=key) if key in tables.stature else self.raising(key)
            if not game.refusal_of(raising):
                other = STATURE if key in tables.stature else _FIGHTING
                offered[price[1]] = parts.ADVANCEMENT if key in tables.skills else other
        for currency, tab in offered.items():
            yield f"{sum_of(funds.available(game, self.hero, currency), currency)} would still buy a rank.", tab

    def also_undone(self) -> list[tuple[str, str]]:
        """The edition's own."""
        return []

    def _undone_card(self, waiting: list[str]) -> Card:
        if not parts.phase_of(self.after, self.hero):
            return self.beginning_card()
        undone = [*self.also_undone(), *(each for step in waiting for each in self._left_undone(step))]
        undone += self._unspent_points()
        steps = self._steps()
        undone.sort(key=lambda each: list(steps).index(each[1]))
        rows: list[Row] = [
            (Text(text), Button(steps[tab].title, ShowTab(tab), style="link", name=f"Go back to {steps[tab].title}"))
            for text, tab in undone
        ]
        return card("Left undone", rows or [(Text("Nothing.", mark="done"),)])

    def _ending_band(self) -> Band:
        if not self._can_end():
            return ()
        game = self.after
        phase = parts.need_open_phase(game)
        ending = f"End the year {phase.year}" if phase.years_end else "End the phase"
        picks = (
            Button(ending, Pick(_END), style="pick", chosen=self._ends_the_phase),
            Button("Leave it open", Pick(_LEAVE_OPEN), style="pick", chosen=not self._ends_the_phase),
        )
        rows: list[Row] = [(Across(picks),)]
        if self._ends_the_phase and (refusal := game.refusal_of(EndPhase())):
            rows.append((Text(refusal.message, "warning"),))
        return (card("At Finish", rows),)

    def _review_bands(self, waiting: list[str]) -> tuple[Band, ...]:
        outcome = self._outcome()
        return (
            (self._gained_card(outcome), self.changes_card(outcome)),
            (self._undone_card(waiting), *self._ending_band()),
            (self.so_far(),),
        )
