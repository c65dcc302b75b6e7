"""The Fellowship phase wizard, for one hero."""

from tor_desktop.editions.first import prices
from tor_desktop.editions.first.actions.undertakings import Undertake, WithholdUpkeep
from tor_desktop.editions.first.prices import withholds_upkeep
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views import play
from tor_desktop.editions.first.views.advancement import Advancing
from tor_desktop.editions.first.views.steps import STEPS, upkeep_due
from tor_desktop.editions.first.views.undertaking_questions import questions_for
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.tending import TENDING
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import dotted, sums_of
from tor_desktop.sheet.building import card, menu, note, offer
from tor_desktop.sheet.cells import Across, Button, Style, Text
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.forms import form
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.adventurers.phase_wizard import WholePhaseWizard
from tor_desktop.views.holdings import tending


def _undertaking_offer(game: FirstGame, hero: Hero, key: str, label: str, style: Style) -> Button:
    undertaking = game.tables.undertakings[key]
    action = Undertake(name=key, hero=hero.id)
    fields = questions_for(game, hero, undertaking)
    name = f"Undertake {undertaking.name}"
    if not fields:
        return offer(game, label, action, style, name=name)
    refusal = game.refusal_of(action)
    # Bad input here only means that the form is still to be filled in.
    reason = refusal.message if refusal and refusal.kind != Kind.BAD_INPUT else ""
    rolls = undertaking.effect == "corruption"
    note = undertaking.note + (" It stands at once, like any roll." if rolls else "")
    return Button(
        f"{label}…",
        Ask(form(undertaking.name, action, *fields, verb="Undertake", note=note), at_once=rolls),
        reason,
        style,
        name=name,
    )


def _undertaking_card(game: FirstGame, hero: Hero) -> Card:
    tables = game.tables
    rows: list[Row] = []
    elsewhere: list[Button] = []
    for key, each in tables.undertakings.items():
        if each.cultures and hero.culture not in each.cultures:
            continue
        if each.effect in ("typed", "quality"):
            elsewhere.append(_undertaking_offer(game, hero, key, each.name, "link"))
            continue
        price = prices.undertaking_prices(tables, hero, each)
        terms = dotted(
            "Year's End" if each.years_end_only else "",
            "at home" if each.at_home else "",
            sums_of(price) if price else "",
        )
        rows.append(
            (
                Text(each.name, "strong"),
                Text(each.note),
                Text(terms, "small"),
                _undertaking_offer(game, hero, key, "Take", "small"),
            )
        )
    for holding in status.holdings_of(game, hero):
        what = f"{holding.name}: before its roll, a second die and a point for its speciality. It mends any disaster."
        rows.append((Text(TENDING, "strong"), Text(what), None, tending(game, holding, "Take", "small", hero)))
    more = menu("Choose…", elsewhere, "small", name="Another undertaking")
    rows.append(
        (
            Text("Of a place or a folk", "strong"),
            Text("Those of the supplements. You type in what came of them."),
            None,
            more,
        )
    )
    return card(
        "Undertakings",
        rows,
        Text("one for each hero", "muted"),
        columns=(Column("", 4), Column("", 9), Column("", 3), Column(align="right")),
        ruled=True,
    )


class PhaseWizard(Advancing, WholePhaseWizard[FirstGame]):
    steps = STEPS

    def recovery_band(self) -> Band:
        game = self.after
        hero = game.hero(self.hero_id)
        rows = self.recovery_rows()
        if rows and play.needs_rest(game, hero):
            rows.append(self.resting_row(play.rest_form(game, hero.id)))
        recovery = card("Marks and rest", rows, empty="Marks become advancement points as a phase begins.")
        return recovery, self._standing_card()

    def undertakings(self) -> Card:
        return _undertaking_card(self.after, self.after.hero(self.hero_id))

    def _standing_card(self) -> Card:
        game = self.without("upkeep")
        hero = game.hero(self.hero_id)
        if not (due := upkeep_due(game, hero)):
            return card("Standing", [note(f"Standing {hero.standing} needs no upkeep in this phase.")])
        withheld = withholds_upkeep(game, hero)
        other = self.choice(
            "Pay after all" if withheld else "Lose a rank instead",
            WithholdUpkeep(hero=hero.id, withheld=not withheld),
            "upkeep",
        )
        return card(
            "Standing",
            [(Text(f"Standing {hero.standing} costs {due} Treasure as the year ends."),), (Across((other,)),)],
        )
