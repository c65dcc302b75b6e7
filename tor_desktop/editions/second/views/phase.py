"""The Fellowship phase wizard, for one hero."""

from collections.abc import Iterable

from tor_desktop.editions.second import traits
from tor_desktop.editions.second.actions.health import Rest
from tor_desktop.editions.second.actions.recovery import DoubleRecovery, RemoveShadow, shadow_ruling, shadow_shed
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.editions.second.views import spending
from tor_desktop.editions.second.views.advancement import Advancing
from tor_desktop.editions.second.views.play import needs_rest, rest_form
from tor_desktop.editions.second.views.steps import STEPS
from tor_desktop.editions.second.views.undertaking import undertaking_card
from tor_desktop.rules.phases import parts
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import captioned, card, note
from tor_desktop.sheet.cells import Across, Text
from tor_desktop.sheet.pages import Band, Card
from tor_desktop.views.adventurers.advancement import SPENDING
from tor_desktop.views.adventurers.phase_wizard import WholePhaseWizard


class PhaseWizard(Advancing, WholePhaseWizard[SecondGame]):
    steps = STEPS

    def recovery_band(self) -> Band:
        return self._recovery_card(), self._shadow_card()

    def spending_bands(self) -> Iterable[Band]:
        spendable = self.without(SPENDING)
        return spending.spending_bands(spendable, spendable.hero(self.hero_id))

    def undertakings(self) -> Card:
        return undertaking_card(self.after, self.after.hero(self.hero_id))

    def also_undone(self) -> list[tuple[str, str]]:
        phase = parts.open_phase(self.after)
        is_due = phase and self.after.company.solo and self.hero.shadow and not shadow_ruling(phase)
        return [("No Shadow has been removed.", parts.RECOVERY)] if is_due else []

    def _recovery_card(self) -> Card:
        game = self.after
        hero = self.after.hero(self.hero_id)
        deeds = parts.deeds_of(game, hero, parts.RECOVERY)
        rows = self.recovery_rows()
        if deeds and traits.granted(game.tables, hero, lambda e: e.doubles_hope_in):
            rows.append((Across((self.choice("Double the Hope", DoubleRecovery(hero=hero.id), "double"),)),))
        if deeds and needs_rest(game, hero) and not game.refusal_of(Rest(kind="prolonged", hero=hero.id)):
            rows.append(self.resting_row(rest_form(game, hero.id)))
        return card("Recovery", rows, empty="Hope is regained as a phase begins.")

    def _shadow_card(self) -> Card:
        stored = parts.phase_of(self.before, self.hero)
        if stored and (ruling := shadow_ruling(stored)):
            return card("Shadow", [(Text(f"{ruling.text}: the Loremaster has ruled.", mark="done"),)])
        if self.before.company.copy:
            return card("Shadow", [note("The Loremaster will say how much is removed.")])
        game = self.without("shadow")
        hero = game.hero(self.hero_id)
        phase = parts.open_phase(game)
        rows = [note("One ruling for the whole company, by what the adventure achieved.")]
        for amount, why in enumerate(game.tables.recovery.shadow_rulings):
            shed, limited_by = shadow_shed(game.tables, hero, amount, yule=bool(phase and phase.years_end))
            result = dotted(f"{hero.name}'s Shadow {hero.shadow} → {hero.shadow - shed}", limited_by)
            rows.append(
                (
                    captioned(Text(capitalised(why)), result),
                    self.choice(f"Remove {amount}", RemoveShadow(amount=amount), "shadow"),
                )
            )
        return card("Shadow", rows)
