"""The report of a phase: who gained, spent and rolled what."""

from collections import Counter

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.shares import owner_name
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.ledger import OTHER
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Deed, Hero, Phase
from tor_desktop.rules.words import capitalised, dotted, listed, spoken, sums_of
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.edition import PhaseSteps
from tor_desktop.sheet.pages import Card, Column, Paper, Row
from tor_desktop.views.board import whereabouts


def _told(deed: Deed) -> str:
    price = f"paid {sums_of(deed.spent)}" if deed.step == parts.ADVANCEMENT else ""
    detail = ", ".join(filter(None, (deed.detail, price, deed.overruled and f"overruled: {deed.overruled}")))
    return f"{deed.text}: {detail}" if detail else deed.text


def _totals(game: SharedGame, phase: Phase, heroes: list[Hero]) -> Card:
    rows = []
    for hero in heroes:
        part = phase.parts[hero.id]
        gained = sum((Counter(deed.gained) for deed in part.deeds), Counter[str]())
        spent = sum((Counter(deed.spent) for deed in part.deeds), Counter[str]())
        closing = part.closing or parts.balances(game, hero)
        balances = (Text(f"{part.opening[currency]} → {closing[currency]}") for currency in game.hooks.currencies)
        sums = (Text(sums_of(each)) if each else None for each in (gained, spent))
        rows.append((Text(hero.name, "strong"), *sums, *balances))
    balance_columns = (Column(spoken(currency), 0, "right") for currency in game.hooks.currencies)
    columns = (Column("Hero", 3), Column("Gained", 3), Column("Spent", 4), *balance_columns)
    return card("At a glance", rows, columns=columns, ruled=True, empty="No hero took part.")


def _held_by(game: SharedGame, phase: Phase, holding: Holding, upkeep: Upkeep) -> str:
    """As it was then: it may have changed hands since."""
    if upkeep.portions:
        return listed(owner_name(game, each) for each in upkeep.portions)
    present = ((key, part) for key, part in phase.parts.items() if key in game.state.heroes)
    keepers = (key for key, part in present if any(deed.key == holding.id for deed in part.deeds))
    keeper = game.hero(next(keepers, holding.hero))
    return f"{keeper.name}, for the company" if holding.company else keeper.name


def _upkeep_row(game: SharedGame, phase: Phase, holding: Holding, upkeep: Upkeep) -> Row:
    return (
        Text(holding.name, "strong"),
        Text(_held_by(game, phase, holding, upkeep)),
        Text(str(upkeep.rating)),
        Text(f"{capitalised(roll_of(upkeep))}, {'typed in' if upkeep.typed else 'rolled'}"),
        Text("\n".join(filter(None, (capitalised(outcome_of(upkeep)), upkeep.story)))),
    )


def _upkeep(game: SharedGame, phase: Phase) -> Card:
    rows = [
        _upkeep_row(game, phase, holding, upkeep)
        for holding in game.state.holdings.values()
        for upkeep in holding.history
        if phase.years_end and (upkeep.phase, upkeep.year) == (phase.number, phase.year)
    ]
    columns = (
        Column("Holding", 3),
        Column("Held by", 3),
        Column("Rating", 0, "centre"),
        Column("Feat die", 3),
        Column("Result", 4),
    )
    return card("Holdings", rows, columns=columns, ruled=True)


def _hero_card(phase: Phase, hero: Hero, titles: dict[str, str]) -> Card:
    part = phase.parts[hero.id]
    rows = [
        (Text(title, "muted"), Text("\n".join(told)))
        for step, title in titles.items()
        if (told := [_told(deed) for deed in part.deeds if deed.step == step])
    ]
    state = dotted(
        "still open" if part.held_open else "",
        "sat out" if part.sits_out else "",
        "" if part.at_home else "away from home",
        part.place,
    )
    aside = Text(state and f"({state})", "muted")
    return card(hero.name, rows, aside, columns=(Column(weight=1), Column(weight=6)), empty="Nothing.")


def phase_report(game: SharedGame, phase: Phase, steps: PhaseSteps) -> Paper:
    heroes: list[Hero] = [hero for hero in game.state.heroes.values() if hero.id in phase.parts]
    titles = {**steps.titles, OTHER: "Besides", parts.ENDING: "Winter"}
    cards = [_totals(game, phase, heroes), *([_upkeep(game, phase)] if game.uses(status.MODULE) else [])]
    cards.append(card("The company", [(Text(_told(deed)),) for deed in phase.deeds]))
    cards += [_hero_card(phase, hero, titles) for hero in heroes]
    title = f"{parts.phase_name(game, phase)}, {phase.year}"
    kind = f"{game.tables.phases.years_end_name} report" if phase.years_end else "Phase report"
    subtitle = dotted(game.company.name, kind, whereabouts(phase), "still open" if phase.is_open else "")
    return Paper(title, subtitle, (tuple((each,) for each in cards if each.rows),))
