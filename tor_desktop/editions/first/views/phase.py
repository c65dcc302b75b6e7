"""The Fellowship phase in the first edition: its wizard, and its side of the board."""

from tor_desktop.editions.first import prices
from tor_desktop.editions.first.actions.undertakings import Undertake, WithholdUpkeep
from tor_desktop.editions.first.prices import withholds_upkeep
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views import play
from tor_desktop.editions.first.views.advancement import FirstWizard
from tor_desktop.editions.first.views.undertaking_questions import questions_for
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.upkeep import TENDING
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.phases.actions import SetWhereabouts
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import dotted, listed, sums_of
from tor_desktop.sheet.building import card, menu, note, offer, why_not
from tor_desktop.sheet.cells import Across, Band, Button, Card, Cell, Column, Page, Row, Style, Text
from tor_desktop.sheet.commands import Ask, Do, Start
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.forms import form
from tor_desktop.views import board
from tor_desktop.views.adventurers.steps import advancement_prompt, company_band, prompt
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
        rows.append((Text(TENDING, "strong"), Text(what), None, tending(game, holding, "Take", "small")))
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


def _upkeep_due(game: FirstGame, hero: Hero) -> int:
    phase = parts.phase_of(game, hero)
    return (
        prices.standing_upkeep(game.tables, hero, at_home=phase.parts[hero.id].at_home)
        if phase and phase.years_end
        else 0
    )


class PhaseWizard(FirstWizard):
    def page(self) -> Page:
        game = self.after
        hero = self.after.hero(self.hero_id)
        rows = self.recovery_rows()
        if rows and play.needs_rest(game, hero):
            rows.append(self.resting_row(play.rest_form(game, hero.id)))
        recovery = card("Marks and rest", rows, empty="Marks become advancement points as a phase begins.")
        return self.phase_page(
            (recovery, self._standing_card()), [], _undertaking_card(game, hero), "treasure", "experience"
        )

    def _standing_card(self) -> Card:
        game = self.without("upkeep")
        hero = game.hero(self.hero_id)
        if not (due := _upkeep_due(game, hero)):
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


def _prompt(game: FirstGame, hero: Hero, step: str) -> tuple[Cell | None, bool]:
    if step == parts.ADVANCEMENT:
        return advancement_prompt(game, hero, several_ranks=True)
    if step == parts.UNDERTAKING and not parts.deeds_of(game, hero, step):
        return prompt(
            game,
            hero,
            step,
            "Choose…",
            f"{funds.available(game, hero, 'treasure')} Treasure, {hero.shadow} Shadow",
            possible=True,
        )
    if step == parts.RECOVERY and (due := _upkeep_due(game, hero)):
        label = "will lose Standing" if withholds_upkeep(game, hero) else f"Standing costs {due}"
        return Button(
            f"{label}…", Start(board.WIZARD, hero.id, step), style="quiet", name=f"Standing of {hero.name}"
        ), False
    return None, False


def _company_cards(game: FirstGame) -> Band:
    phase = parts.need_open_phase(game)
    away = tuple(SetWhereabouts(hero=hero.id, at_home=False) for hero in game.heroes if phase.parts[hero.id].at_home)
    rows: list[Row] = [note(f"Sanctuaries: {listed(game.company.sanctuaries) or 'none yet'}.")]
    if away:
        rows.append(
            (
                Text(f"{len(away)} of {len(game.heroes)} at home"),
                Button("All stay together", Do(away), why_not(game, *away), "link"),
            )
        )
    worn = any(play.needs_rest(game, hero) for hero in game.heroes)
    return company_band(phase, rows, play.rest_form(game) if worn else None)


STEPS = PhaseSteps(
    titles={
        parts.RECOVERY: "Marks",
        parts.HOLDINGS: "Holdings",
        parts.ADVANCEMENT: "Advancement",
        parts.UNDERTAKING: "Undertaking",
    },
    prompt=_prompt,
    company_cards=_company_cards,
)
