"""The Fellowship phase wizard, for one hero."""

from tor_desktop.editions.second import traits
from tor_desktop.editions.second.actions.health import Rest
from tor_desktop.editions.second.actions.recovery import DoubleRecovery, RemoveShadow, shadow_ruling, shadow_shed
from tor_desktop.editions.second.views import spending
from tor_desktop.editions.second.views.hero_wizard import SecondWizard
from tor_desktop.editions.second.views.play import needs_rest, rest_form
from tor_desktop.editions.second.views.undertaking import undertaking_card
from tor_desktop.rules.phases import parts
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import captioned, card, note
from tor_desktop.sheet.cells import Across, Card, Page, Text
from tor_desktop.views.adventurers.hero_wizard import step_tab


class PhaseWizard(SecondWizard):
    def page(self) -> Page:
        spendable = self.without(spending.SLOT)
        bands = (self.done_band(parts.SPEND), *spending.spending_bands(spendable, spendable.hero(self.hero_id)))
        recovery = (self._recovery_card(), self._shadow_card())
        undertakings = undertaking_card(self.after, self.after.hero(self.hero_id))
        return self.phase_page(recovery, [step_tab(parts.SPEND, bands)], undertakings, "treasure", "adventure_points")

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
