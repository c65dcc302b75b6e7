"""A hero's holdings in a phase: the upkeep wizard, whose first tab is also a step of the phase wizard."""

from tor_desktop.rules.game import Played, SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.upkeep import roll_of
from tor_desktop.rules.phases.parts import phase_of
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import (
    asking,
    captioned,
    card,
    in_bands,
    note,
)
from tor_desktop.sheet.cells import Across, Cell, Divider, Stack, Text
from tor_desktop.sheet.pages import Card, Column, Page, Row, Tab
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.views.holding_forms import gain_form
from tor_desktop.views.holdings import (
    chart,
    faces_row,
    holdings_summary,
    particulars,
    portions_in_words,
    shield,
    upkeep_rows,
    what_happened,
)


def _holding_card(game: SharedGame, holding: Holding) -> Card:
    about = dotted(f"Rating {holding.rating}", particulars(game, holding))
    words = Stack((Text(holding.name, "name"), Text(about, "muted")))
    rows: list[Row] = [(Across((shield(game, holding, "medium"), words)),), (Divider(),)]
    if status.is_roll_due(game, holding):
        rows.append(faces_row(game, holding))
    elif chart(holding).bars:
        rows.append((chart(holding),))
    idle = [(Text(f"Upkeep is rolled at {game.tables.phases.years_end_name}.", "small"),)]
    return card("", (*rows, *(upkeep_rows(game, holding) or idle)))


def upkeep_tab(wizard: Wizard[Played]) -> Tab:
    game = wizard.after
    hero = game.hero(wizard.hero_id)
    cards = [_holding_card(game, holding) for holding in status.holdings_of(game, hero)]
    none = card("Holdings", [note(f"{hero.name} has no holding.")], asking("Gain one…", gain_form(game, hero)))
    return Tab("Holdings", in_bands(cards, 2) or ((none,),))


def _state_of_upkeep(game: SharedGame, holding: Holding) -> Cell:
    upkeep = status.upkeep_this_phase(game, holding)
    if status.is_trouble_due(game, holding):
        return Text("Its disaster must still be dealt with.", "warning")
    if status.is_roll_due(game, holding):
        return Text(f"{holding.kept_by} rolls for it." if holding.kept_by else "It has not been rolled for.", "warning")
    if upkeep and upkeep.faces and phase_of(game, status.keeper(game, holding)):
        told = Text(f"Rolled {roll_of(upkeep)}. {what_happened(game, holding, upkeep)}", mark="done")
        return captioned(told, portions_in_words(game, upkeep), upkeep.story)
    return Text("Nothing is due.", "muted")


class UpkeepWizard(Wizard[SharedGame]):
    def page(self) -> Page:
        return self.assembled(f"{self.before.hero(self.hero_id).name}'s holdings", [upkeep_tab(self)], rolls=True)

    def review(self) -> Tab:
        """A roll stands at once, so it is not among the choices."""
        game = self.after
        held = status.holdings_of(game, game.hero(self.hero_id))
        rows = [(Text(each.name, "strong"), _state_of_upkeep(game, each)) for each in held]
        state = card("In this phase", rows, columns=(Column(), Column(weight=1)), ruled=True, empty="No holding.")
        return Tab("Review", ((state,), *(super().review().bands if self.basket else ())))

    def summary(self, game: SharedGame) -> dict[str, str]:
        return {"Treasure": str(game.hero(self.hero_id).treasure)} | holdings_summary(game, game.hero(self.hero_id))
