"""The page of all the holdings, and their card on the Overview."""

from tor_desktop.rules.company.records import EditCompany
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.state import Holding
from tor_desktop.rules.words import signed
from tor_desktop.sheet.building import asking, card, in_bands
from tor_desktop.sheet.cells import Across, Band, Button, Card, Column, Input, Page, Row, Tab, Text, Wrap
from tor_desktop.sheet.commands import Go, Start
from tor_desktop.sheet.forms import Field
from tor_desktop.views import holdings
from tor_desktop.views.emblems import holding_emblem, holding_shield_form
from tor_desktop.views.invitations import steps_card, tiles_card, way

KEY = "holdings"
TITLE = "Holdings"
# So many stand side by side; more go in threes.
_MOST_IN_ONE_BAND = 4
_YEARS_TOLD = 10


def _card(game: SharedGame, holding: Holding) -> Card:
    name = holding.name
    links = (
        Button("Upkeep…", Start(holdings.WIZARD, holding.hero), style="link", name=f"Upkeep of {name}"),
        asking("Edit…", holdings.edit_form(game, holding), name=f"Edit {name}"),
        asking("Shield…", holding_shield_form(game.tables, holding), name=f"Choose a shield for {name}"),
        asking("Pass on…", holdings.pass_form(game, holding), name=f"Pass on {name}"),
    )
    return holdings.holding_card(game, holding, *([] if holding.destroyed else [(Wrap(links),)]))


def _earnings_card(game: SharedGame, rolled: list[Holding]) -> Card:
    rows = (
        (
            Across((holding_emblem(game.tables, holding), Text(holding.name, "strong"))),
            Text(str(len(holding.history))),
            Text(signed(sum(year.earned - year.shortfall + year.unpaid for year in holding.history))),
            Text(f"{holding.history[-1].year}: {outcome_of(holding.history[-1])}", "muted"),
        )
        for holding in rolled
    )
    columns = (Column("Holding", 3), Column("Years", 1), Column("Treasure", 2), Column("Latest year", 6))
    return card("What they have brought", rows, columns=columns, ruled=True)


def _years_card(rolled: list[Holding]) -> Card:
    """The latest years, newest first."""
    years = sorted({upkeep.year for holding in rolled for upkeep in holding.history}, reverse=True)
    rows: list[Row] = []
    for year in years[:_YEARS_TOLD]:
        rolls = [(holding, upkeep) for holding in rolled for upkeep in holding.history if upkeep.year == year]
        for place, (holding, upkeep) in enumerate(rolls):
            label = Text(str(year), "strong") if place == 0 else None
            rows.append((label, Text(holding.name), Text(roll_of(upkeep), "muted"), Text(outcome_of(upkeep))))
    columns = (Column("Year", 1), Column("Holding", 3), Column("Roll", 3), Column("Outcome", 6))
    return card("Year by year", rows, columns=columns, ruled=True)


def _how_it_goes(game: SharedGame) -> Card:
    rules = game.tables.holdings
    ratings = f"from {rules.worst_rating}, which is poor, to {rules.best_rating}"
    return steps_card(
        "How holdings go",
        ("Win one in the story", f"A farm, an inn or a forge has a rating, {ratings}. Lower is better."),
        (
            f"Roll at {game.tables.phases.years_end_name}",
            "A Feat die that beats the rating earns the difference in Treasure.",
        ),
        (
            "Take fortune as it comes",
            "Gandalf betters the rating. The Eye is a disaster, which the next phase must mend.",
        ),
        ("Tend it", f"As an undertaking, its keeper mends a disaster, and rolls the best of {rules.tended_dice} dice."),
    )


def page(game: SharedGame) -> Page:
    purse = Input(Field("treasure", "The company's purse", "number", game.company.treasure), EditCompany())
    subtitle = Across((Text("Treasure in the company's purse:", "muted"), purse))
    nobody = "" if game.heroes else "A holding needs a keeper, so add a hero first."
    gain = asking("Gain a holding…", holdings.gain_form(game), "primary", icon="home-plus", refusal=nobody)
    move = asking("Move Treasure…", holdings.treasure_form(game), "plain", icon="swap-horizontal")
    bands: tuple[Band, ...]
    past: list[Tab] = []
    if cards := [_card(game, each) for each in sorted(game.state.holdings.values(), key=lambda each: each.destroyed)]:
        bands = in_bands(cards, max(2, len(cards)) if len(cards) <= _MOST_IN_ONE_BAND else 3)
        if rolled := [each for each in game.state.holdings.values() if each.history]:
            bands += ((_earnings_card(game, rolled),),)
            past = [Tab("Year by year", ((_years_card(rolled),),), beside=True)]
        buttons: tuple[Button, ...] = (move, holdings.roll_all(game), gain)
    else:
        ways = (
            way(gain, "home-plus", "Give a hero, or the whole company, a place to call their own."),
            way(move, "swap-horizontal", "From one hero to another, or to and from the company's purse."),
        )
        bands = ((tiles_card(ways),),)
        buttons = ()
    return Page(TITLE, subtitle, (Tab("Today", (*bands, (_how_it_goes(game),))), *past), buttons)


def glance_card(game: SharedGame) -> Card:
    rows = (
        (
            Across((holding_emblem(game.tables, holding), Text(holding.name))),
            Text("troubled", "warning") if holding.troubles else Text(f"rating {holding.rating}", "muted"),
        )
        for holding in status.standing_holdings(game)
    )
    more = Button("Open", Go(KEY), style="link", name="Open the holdings")
    return card(TITLE, rows, more, empty="A farm, an inn or a forge can be won in the story.")
