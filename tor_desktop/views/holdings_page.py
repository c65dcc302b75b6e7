"""The page of all the holdings, and their card on the Overview."""

from collections.abc import Iterator

from tor_desktop.rules.company.records import EditCompany
from tor_desktop.rules.dice import best
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.odds import Footing, odds_of
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.phases.parts import phase_of
from tor_desktop.rules.words import capitalised, counted, dotted, signed
from tor_desktop.sheet.building import asking, captioned, card
from tor_desktop.sheet.cells import Across, Button, Cell, Input, Text, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row, Tab
from tor_desktop.views import holdings
from tor_desktop.views.emblems import holding_emblem
from tor_desktop.views.holding_forms import gain_form, pass_form, treasure_form, work_form
from tor_desktop.views.invitations import steps_card, tiles_card, way
from tor_desktop.views.lands.links import HOLDINGS, to_holding
from tor_desktop.views.lands.rows import holding_row

TITLE = "Holdings"
_YEARS_TOLD = 10
_DICE_SHOWN = 5


def _needs(game: SharedGame, holding: Holding) -> tuple[str, tuple[Cell, ...]]:
    """What it is waiting for, if anything, and the ways to see to that."""
    mending = asking("Pay for repairs…", work_form(game, holding), name=f"Pay for repairs at {holding.name}")
    tend = tuple(each for each in holdings.tending_offers(game, holding) if not each.refusal)
    if status.is_trouble_due(game, holding):
        return "Its disaster must be dealt with now.", (*tend, mending, holdings.settlement(game, holding))
    if status.is_roll_due(game, holding):
        return "It waits for its roll.", (*tend, *(() if holding.kept_by else holdings.rolling(game, holding)))
    telling = holdings.story_prompt(game, holding) if phase_of(game, status.keeper(game, holding)) else ()
    if holding.troubles:
        return "It has had a disaster, to be mended next phase.", (*telling, mending)
    if status.keeper(game, holding).status != "active":
        return "Nobody keeps it.", (asking("Pass on…", pass_form(game, holding), name=f"Pass on {holding.name}"),)
    return ("Its year has no story yet.", (*holdings.shortfall(game, holding), *telling)) if telling else ("", ())


def _title(game: SharedGame, holding: Holding, *captions: str) -> Across:
    name = Text(holding.name, "muted" if holding.destroyed else "strong", command=to_holding(holding))
    return Across((holding_emblem(game.tables, holding), captioned(name, *captions)))


def _attention_card(game: SharedGame) -> Card:
    rows: list[Row] = []
    for holding in status.standing_holdings(game):
        need, ways = _needs(game, holding)
        if need:
            title = Across((holding_emblem(game.tables, holding), Text(holding.name, "strong")))
            rows.append((title, Text(need, "warning" if holding.troubles else "body"), Wrap(ways)))
    return card("Needs attention", rows, columns=(Column(weight=2), Column(weight=3), Column(weight=4)), ruled=True)


def _compared(game: SharedGame, holding: Holding) -> Row:
    rules = game.tables.holdings
    footing = Footing.of(rules, holding)
    alone, tended = (odds_of(footing, holding.rating, dice) for dice in (1, rules.tended_dice))
    about = dotted(status.kind_of(rules, holding).name, holding.place)
    grade = captioned(Text(str(holding.rating), "strong"), status.grade_of(rules, holding.rating))
    mean = captioned(Text(f"{float(alone.mean):.1f}"), f"{float(tended.mean):.1f} tended")
    brought = Text(signed(holding.treasure_brought), "strong")
    spent = holding.treasure_put_in
    latest = (holdings.tinted_die(game, best(year.faces), year.earned) for year in holding.history if year.faces)
    return (
        _title(game, holding, about),
        Text(capitalised(holdings.owners_in_words(game, holding))),
        Text("Lost", "muted") if holding.destroyed else grade,
        None if holding.destroyed else mean,
        captioned(brought, f"in {counted(len(holding.history), 'year')}", f"{spent} put in" if spent else ""),
        Across(tuple(latest)[-_DICE_SHOWN:]),
    )


def _comparison_card(game: SharedGame) -> Card:
    ordered = sorted(game.state.holdings.values(), key=lambda each: (each.destroyed, each.rating))
    titles = {"Holding": 4, "Whose": 3, "Rating": 2, "Treasure a year": 2, "Brought": 2, "Latest rolls": 3}
    columns = tuple(Column(title, weight) for title, weight in titles.items())
    return card("Side by side", (_compared(game, each) for each in ordered), columns=columns, ruled=True)


def _years_card(rolled: list[Holding]) -> Card:
    """The latest years, newest first."""
    years = sorted({upkeep.year for holding in rolled for upkeep in holding.history}, reverse=True)
    rows: list[Row] = []
    for year in years[:_YEARS_TOLD]:
        rolls = [(holding, upkeep) for holding in rolled for upkeep in holding.history if upkeep.year == year]
        for place, (holding, upkeep) in enumerate(rolls):
            label = Text(str(year), "strong") if place == 0 else None
            rows.append(
                (
                    label,
                    Text(holding.name),
                    Text(roll_of(upkeep), "muted"),
                    captioned(Text(outcome_of(upkeep)), upkeep.story),
                )
            )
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
        ("Tend it", f"As an undertaking, any owner mends a disaster, and rolls the best of {rules.tended_dice} dice."),
    )


def page(game: SharedGame) -> Page:
    purse = Input(Field("treasure", "The company's purse", "number", game.company.treasure), EditCompany())
    subtitle = Across((Text("Treasure in the company's purse:", "muted"), purse))
    nobody = "" if game.heroes else "A holding needs a keeper, so add a hero first."
    gain = asking("Gain a holding…", gain_form(game), "primary", icon="home-plus", refusal=nobody)
    move = asking("Move Treasure…", treasure_form(game), "plain", icon="swap-horizontal")
    bands: tuple[Band, ...]
    past: list[Tab] = []
    if game.state.holdings:
        bands = tuple((each,) for each in (_comparison_card(game), _attention_card(game)) if each.rows)
        if rolled := [each for each in game.state.holdings.values() if each.history]:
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
    rows = (holding_row(game, holding) for holding in status.standing_holdings(game))
    more = Button("Open", Go(HOLDINGS), style="link", name="Open the holdings")
    return card(TITLE, rows, more, empty="A farm, an inn or a forge can be won in the story.")


def _closeup(game: SharedGame, closeup: Closeup) -> Page:
    from tor_desktop.views.holding_page import holding_page

    holding = game.state.holdings.get(closeup.entry)
    return holding_page(game, holding) if holding else page(game)


def _contents(game: SharedGame) -> Iterator[Button]:
    return (Button(each.name, to_holding(each), name="Holding") for each in game.state.holdings.values())


ENTRY = PageEntry(HOLDINGS, TITLE, "barn", page, build_closeup=_closeup, contents=_contents)
