"""The Fellowship phase wizard, for one hero."""

from tor_desktop.editions.second import traits
from tor_desktop.editions.second.actions.health import Rest
from tor_desktop.editions.second.actions.recovery import DoubleRecovery, RemoveShadow, shadow_ruling, shadow_shed
from tor_desktop.editions.second.views import spending
from tor_desktop.editions.second.views.hero_wizard import HeroWizard
from tor_desktop.editions.second.views.play import needs_rest, rest_form
from tor_desktop.editions.second.views.undertaking import undertaking_card
from tor_desktop.rules.holdings import status
from tor_desktop.rules.phases import parts
from tor_desktop.rules.phases.actions import DescribePhase, SetWhereabouts
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.board import setting_fields
from tor_desktop.sheet.cells import Across, Band, Card, Column, Input, Page, Row, Tab, Text
from tor_desktop.sheet.holdings import upkeep_tab
from tor_desktop.sheet.offers import asking, captioned, card, note

TAB_TITLES = {parts.RECOVERY: "Recovery", parts.SPEND: "Treasure", parts.UNDERTAKING: "Undertaking"}


class PhaseWizard(HeroWizard):
    def page(self) -> Page:
        game, hero = self.after, self.hero
        spendable = self.without(spending.SLOT)
        tabs = [
            Tab("Duration and place", (self._setting(),)),
            Tab(TAB_TITLES[parts.RECOVERY], ((self._recovery_card(), self._shadow_card()),)),
            *([upkeep_tab(self)] if game.uses(status.MODULE) else []),
            Tab(
                TAB_TITLES[parts.SPEND],
                (self._done(parts.SPEND), *spending.spending_bands(spendable, spendable.hero(hero.id))),
            ),
            Tab(TAB_TITLES[parts.UNDERTAKING], (self._done(parts.UNDERTAKING), (undertaking_card(game, hero),))),
        ]
        phase = parts.phase_of(game, hero)
        title = f"{hero.name}'s {parts.phase_name(game, phase) if phase else game.tables.phases.name}"
        return self.assembled(title, tabs, (self.tally("treasure"), self.tally("adventure_points")), rolls=True)

    def _setting(self) -> Band:
        phase = parts.phase_of(self.after, self.hero)
        if phase is None or not parts.phase_of(self.before, self.hero):
            cards = [self.beginning_card()]
        else:
            fields = setting_fields(self.after, phase.place, phase.duration)
            rows = [
                (Text(f.label), Input(f, DescribePhase(), "boxed", f.key) if phase.is_open else Text(f.value))
                for f in fields
            ]
            cards = [
                card(f"{parts.phase_name(self.after, phase)}, {phase.year}", rows, columns=(Column(), Column(weight=1)))
            ]
        if phase:
            stored = parts.phase_of(self.before, self.hero)
            at_home = stored.parts[self.hero_id].at_home if stored else True
            other = SetWhereabouts(hero=self.hero_id, at_home=not at_home)
            change = self.choice("Away from home instead" if at_home else "At home instead", other, "whereabouts")
            now = f"{self.hero.name} spends it {'at' if phase.parts[self.hero_id].at_home else 'away from'} home."
            cards.append(card("Whereabouts", [(Text(now),), (Across((change,)),)]))
        return tuple(cards)

    def _recovery_card(self) -> Card:
        game, hero = self.after, self.hero
        deeds = parts.deeds_of(game, hero, parts.RECOVERY)
        rows: list[Row] = [(Text(deed.text, mark="done"), Text(deed.detail, "muted")) for deed in deeds]
        if deeds and traits.granted(game.tables, hero, lambda e: e.doubles_hope_in):
            rows.append((Across((self.choice("Double the Hope", DoubleRecovery(hero=hero.id), "double"),)),))
        if deeds and needs_rest(game, hero) and not game.refusal_of(Rest(kind="prolonged", hero=hero.id)):
            rows.append(
                (
                    Text("Endurance, Fatigue and wounds mend by the night.", "muted"),
                    asking("Rest…", rest_form(game, hero.id), slot="rest"),
                )
            )
        return card("Recovery", rows, empty="Hope is regained as a phase begins.")

    def _shadow_card(self) -> Card:
        stored = parts.phase_of(self.before, self.hero)
        if stored and (ruling := shadow_ruling(stored)):
            return card("Shadow", [(Text(f"{ruling.text}: the Loremaster has ruled.", mark="done"),)])
        game = self.without("shadow")
        hero, phase = game.hero(self.hero_id), parts.open_phase(game)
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

    def _done(self, step: str) -> Band:
        deeds = parts.deeds_of(self.after, self.hero, step)
        rows: list[Row] = [(Text(dotted(deed.text, deed.detail), mark="done"),) for deed in deeds]
        ask = {
            parts.SPEND: "Choose one thing to spend Treasure on, or none.",
            parts.UNDERTAKING: "Choose an undertaking, or none.",
        }
        return (card("", rows or [(Text(ask[step], "muted"), Across(self.passing(step)))]),)
