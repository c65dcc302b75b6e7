"""The cards of a sheet that the editions share."""

from collections.abc import Iterable, Iterator

from tor_desktop.rules.explained import Explained, FiguresByKey
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.plans.costs import costs_of, shortfalls, title_of
from tor_desktop.rules.powers.uses import uses_in_all, uses_left
from tor_desktop.rules.powers.using import PERIOD_NAMES
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import dotted, signed, spoken
from tor_desktop.sheet.building import card, in_bands, note
from tor_desktop.sheet.cells import Blank, Pips, Text
from tor_desktop.sheet.pages import Band, Card, Column, Paper, Row
from tor_desktop.views import holdings
from tor_desktop.views.adventurers.cards import focus_names
from tor_desktop.views.adventurers.plan import price_text
from tor_desktop.views.adventurers.story import printed_story
from tor_desktop.views.emblems import hero_emblem

SUMS = "sums"


def figure_row(label: str, value: int) -> Row:
    return Text(label), Text(str(value), "strong")


def stature_rows(game: SharedGame, hero: Adventurer, favoured: set[str]) -> list[Row]:
    return [
        (Text(each.name, mark="star" if key in favoured else ""), Pips(getattr(hero, key)))
        for key, each in game.tables.stature.items()
    ]


def purse_card(game: SharedGame, hero: Adventurer, *remarks: str) -> Card:
    rows = [figure_row(spoken(currency), getattr(hero, currency)) for currency in reversed(game.hooks.currencies)]
    remarks += (f"Fellowship focus: {focus_names(game, hero)}",)
    return card("To spend", [*rows, *((Text(remark, "small"),) for remark in remarks if remark)])


def _sum(figure: Explained) -> Row:
    return (
        Text(
            f"{figure.name}: " + (", ".join(f"{label} {amount}" for label, amount in figure.lines()) or "none"), "small"
        ),
    )


def _holding_cards(game: SharedGame, hero: Adventurer) -> list[Card]:
    cards = []
    for holding in status.holdings_of(game, hero):
        rows = [note(dotted(holdings.particulars(game, holding), "troubled" if holding.troubles else "", holding.note))]
        if holdings.chart(holding).bars:
            rows.append((holdings.chart(holding),))
        cards.append(card(holding.name, rows, Text(f"rating {holding.rating}", "strong")))
    return cards


def _plans_card(game: SharedGame, hero: Adventurer) -> Card:
    costs = costs_of(game, hero)
    rows = []
    for plan, cost, short in zip(hero.plans, costs, shortfalls(hero, costs), strict=True):
        distance = f"{short} short" if short else "ready to buy"
        rows.append((Text(title_of(game, plan)), Text(dotted(price_text(cost), distance), "muted")))
    return card("Saving for", rows)


def story_leaf(game: SharedGame, hero: Adventurer, own: Iterable[Card]) -> tuple[Band, ...]:
    """The edition's own cards, then holdings, plans, how the numbers add up, the hero's story and notes."""
    sums = [_sum(figure) for figure in game.hooks.figures(game, hero).values() if len(figure.parts) > 1]
    cards = [
        *own,
        *_holding_cards(game, hero),
        _plans_card(game, hero),
        card("How the numbers add up", sums, key=SUMS),
    ]
    notes = [(Text(paragraph),) for paragraph in hero.notes.splitlines() if paragraph.strip()]
    story = ((each,) for each in printed_story(hero))
    return (*in_bands((each for each in cards if each.rows), 2), *story, (card("Notes", [*notes, (Blank(1),)]),))


def sheet_of(
    game: SharedGame,
    hero: Adventurer,
    subtitle: str,
    top: Iterable[Band],
    gear: Card,
    virtues: Card,
    story: tuple[Band, ...],
) -> Paper:
    return Paper(hero.name, subtitle, ((*top, (gear,), (virtues,)), story), hero_emblem(game.tables, hero))


def state_band(found: FiguresByKey, endurance: list[Row], hope: list[Row], more_defence: list[Row]) -> Band:
    shield = found["shield"].total
    bonus = found["protection_bonus"].total
    defence: list[Row] = [
        (Text("Shield"), Text(signed(shield) if shield else "none", "strong", is_figure=True)),
        (Text("Protection"), Text(f"{found['protection'].total}d{f' {signed(bonus)}' if bonus else ''}", "strong")),
    ]
    sections = (
        ("Endurance", endurance, found["max_endurance"]),
        ("Hope", hope, found["max_hope"]),
        ("Parry", defence + more_defence, found["parry"]),
    )
    return tuple(card(title, rows, Text(str(figure.total), "big")) for title, rows, figure in sections)


def limited_uses(game: SharedGame, hero: Adventurer) -> Iterator[tuple[str, str, int, int]]:
    """For each power with only so many: its name, how often they come back, how many are spent, and of how many."""
    for held in game.hooks.powers_of(game, hero):
        if held.power.is_chosen and held.power.limit and (total := uses_in_all(game, held)):
            period = "once" if held.power.limit.per == "ever" else f"each {PERIOD_NAMES[held.power.limit.per]}"
            yield held.name, period, total - (uses_left(game, held) or 0), total


def kept_cards(game: SharedGame, hero: Adventurer) -> list[Card]:
    """Belongings, and the uses of powers."""
    things = [(Text(item.name), Text(item.note, "muted"), Text(str(item.quantity))) for item in hero.belongings]
    cards = [card("Belongings", things, columns=(Column(weight=2), Column(weight=2), Column(align="right")))]
    uses = (
        (Text(name), Text(period, "muted"), Pips(spent, most=total))
        for name, period, spent, total in limited_uses(game, hero)
    )
    return [each for each in (*cards, card("Uses spent", uses)) if each.rows]
