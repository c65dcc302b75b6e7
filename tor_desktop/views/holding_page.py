"""One holding's own page. Its cards serve for its deed too."""

from collections.abc import Iterable
from itertools import accumulate

from tor_desktop.rules.dice import EYE, best, percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.odds import YEARS_AHEAD, Footing, Prospect, odds_of, years_ahead
from tor_desktop.rules.holdings.ownership import EditHolding
from tor_desktop.rules.holdings.records import Holding, Milestone, MilestoneKind, Upkeep
from tor_desktop.rules.holdings.shares import next_odd_coin, outsider, owner_name, owners_of
from tor_desktop.rules.holdings.upkeep import outcome_of
from tor_desktop.rules.lands.loose_ends import open_ends
from tor_desktop.rules.words import capitalised, counted, dotted
from tor_desktop.sheet.building import asking, card, name_text, note, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Curve, Divider, Graph, Icon, Input, Pips, Stack, Text, Wrap
from tor_desktop.sheet.commands import Ask, Go, Print, Start
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row, Tab
from tor_desktop.views import holdings
from tor_desktop.views.chronicle.journal import journal_card
from tor_desktop.views.emblems import with_emblem
from tor_desktop.views.holding_forms import edit_form, pass_form, shares_form, story_form, work_form
from tor_desktop.views.lands.forms import new_loose_end_form
from tor_desktop.views.lands.links import HOLDINGS, LOOSE_ENDS_TAB, person_link, place_link, to_holding
from tor_desktop.views.lands.rows import disaster_row, loose_end_row

_LATEST_TOLD = 40
_LONGEST_NOTE = 90
_MILESTONE_ICONS: dict[MilestoneKind, str] = {
    "gained": "feather",
    "work": "hammer-wrench",
    "mended": "bandage",
    "settled": "gavel",
    "hands": "handshake-outline",
}


def worth_card(game: SharedGame, holding: Holding) -> Card:
    rules = game.tables.holdings
    most = rules.worst_rating - rules.best_rating + 1
    pips = Pips(min(most, max(0, rules.worst_rating - holding.rating + 1)), most=most)
    scale = Text(f"rating: {rules.worst_rating} is poorest, {rules.best_rating} best", "small")
    grade = status.grade_of(rules, holding.rating)
    rows: list[Row] = [
        (Across((Text(str(holding.rating), "title", name=f"Rating {holding.rating}"), Stack((pips, scale)))),),
        (Text("Lost" if holding.destroyed else grade, "strong"),),
    ]
    earlier = (year for year in reversed(holding.history) if status.grade_of(rules, year.rating) != grade)
    if year := next(earlier, None):
        rows.append((Text(f"It was {status.grade_of(rules, year.rating)} in {year.year}.", "small"),))
    return card("Worth", rows, span=3)


def odds_in_words(game: SharedGame, holding: Holding, dice: int) -> str:
    odds = odds_of(Footing.of(game.tables.holdings, holding), holding.rating, dice)
    return (
        f"pays in {percent(odds.profit)} of years, {float(odds.mean):.1f} Treasure a year; "
        f"disaster {percent(odds.disaster)}, good fortune {percent(odds.fortune)}"
    )


def odds_card(game: SharedGame, holding: Holding) -> Card:
    ways = {"Left alone": 1, "Tended": game.tables.holdings.tended_dice}
    odds = ((Text(way, "point"), Text(odds_in_words(game, holding, dice), "small")) for way, dice in ways.items())
    aside = Text("what each face of the Feat die brings", "small")
    rows = (holdings.faces_row(game, holding), *odds)
    return card(f"At {game.tables.phases.years_end_name}", rows, aside, columns=(Column(), Column(weight=1)), span=8)


def _year_row(game: SharedGame, holding: Holding, upkeep: Upkeep) -> Row:
    face = best(upkeep.faces)
    outcome = "Disaster" if face == EYE else capitalised(outcome_of(upkeep))
    aside = dotted("the better of two dice" if len(upkeep.faces) > 1 else "", holdings.portions_in_words(game, upkeep))
    telling = Ask(story_form(game, holding, upkeep))
    story: Cell = Button("Write what happened…", telling, style="quiet", name=f"Write what happened in {upkeep.year}")
    if upkeep.story:
        story = Text(upkeep.story, "story", command=telling)
    told = Stack((Across((Text(outcome, "strong"), Text(aside, "muted"))), story))
    return Text(str(upkeep.year), "name"), holdings.tinted_die(game, face, upkeep.earned), told


def _milestone_row(milestone: Milestone) -> Row:
    told = Stack((Text(milestone.text, "strong"), *([Text(milestone.story, "story")] if milestone.story else [])))
    return Text(str(milestone.year), "name"), Icon(_MILESTONE_ICONS[milestone.kind]), told


def story_of(holding: Holding) -> list[Upkeep | Milestone]:
    """The oldest first."""
    rolls = [((place, 1), year) for place, year in enumerate(holding.history) if year.faces]
    milestones = [((each.rolls, 0), each) for each in holding.milestones]
    told: list[tuple[tuple[int, int], Upkeep | Milestone]] = [*rolls, *milestones]
    return [each for _, each in sorted(told, key=lambda each: each[0])]


def story_card(game: SharedGame, holding: Holding, told: Iterable[Upkeep | Milestone], *more: Row) -> Card:
    rows = [_year_row(game, holding, each) if isinstance(each, Upkeep) else _milestone_row(each) for each in told]
    spent = holding.treasure_put_in
    sums = dotted(
        f"{holding.treasure_brought} Treasure in {counted(len(holding.history), 'year')}",
        f"{spent} put in" if spent else "",
    )
    return card(
        "Its story",
        [*(rows or [note(f"It begins with its first roll, at {game.tables.phases.years_end_name}.")]), *more],
        Text(sums if holding.history else "", "small"),
        columns=(Column(), Column(align="centre"), Column(weight=1)),
        ruled=True,
        span=6,
    )


def _graph(game: SharedGame, holding: Holding) -> Graph:
    rules = game.tables.holdings
    rolled = [year for year in holding.history if year.faces]
    now = rolled[-1].year if rolled else game.company.year - 1
    totals = accumulate((year.net for year in rolled), initial=0)
    past = tuple(zip(((rolled[0].year - 1) if rolled else now, *(year.year for year in rolled)), totals, strict=True))
    total = past[-1][1]
    if holding.destroyed:
        return Graph(f"It earned {total} Treasure in all.", (Curve(past),))
    footing = Footing.of(rules, holding)
    alone = years_ahead(footing, holding.rating, 1, is_tended=False)
    tended = years_ahead(footing, holding.rating, rules.tended_dice, is_tended=True)

    def curve(prospects: list[Prospect]) -> tuple[tuple[int, float], ...]:
        return (now, total), *((year, total + float(each.mean)) for year, each in enumerate(prospects, now + 1))

    def told(prospect: Prospect) -> str:
        return f"{float(prospect.mean):.1f} Treasure, likely {prospect.low} to {prospect.high}"

    return Graph(
        f"In {YEARS_AHEAD} years, left alone: {told(alone[-1])}. Tended every year: {told(tended[-1])}.",
        (
            Curve(past),
            Curve(curve(alone), "left alone", is_dashed=True),
            Curve(curve(tended), "tended every year", "gold", is_dashed=True),
        ),
        (
            (now, total, total),
            *((year, total + each.low, total + each.high) for year, each in enumerate(alone, now + 1)),
        ),
    )


def outlook_rows(game: SharedGame, holding: Holding) -> list[Row]:
    graph = _graph(game, holding)
    method = saying(
        "The figures are exact. The shaded range holds at least 8 chances in 10 for a holding that is left alone.",
        "They take it that a disaster worsens a holding that is not tended, and that no shortfall is named.",
    )
    shading = "" if holding.destroyed else " Shaded: 8 chances in 10, left alone."
    return [(graph,), (Text(graph.told + shading, "small", method),)]


def _keeper_of(holding: Holding) -> str:
    return outsider(holding.kept_by) if holding.kept_by else holding.hero


def _owner_row(game: SharedGame, holding: Holding, owner: str) -> Row:
    hero = game.state.heroes.get(owner)
    name = capitalised(owner_name(game, owner))
    count = holding.shares.get(owner, 0)
    part = f"{count} of {sum(holding.shares.values())} shares" if count else ""
    about = dotted(
        part or ("owns it" if owner in owners_of(holding) else ""),
        "keeps it" if _keeper_of(holding) == owner else "",
        "is owed the next odd coin" if count and holding.yields_wealth and next_odd_coin(holding) == owner else "",
    )
    title = with_emblem(game.tables, hero, Text(name, "strong", command=Go(hero.id))) if hero else None
    return title or Across((Icon("account-group"), Text(name, "strong"))), Text(about, "muted")


def stake_rows(game: SharedGame, holding: Holding) -> list[Row]:
    owners = dict.fromkeys((*owners_of(holding), _keeper_of(holding)))
    rows = [_owner_row(game, holding, owner) for owner in owners]
    if holding.steward:
        steward = Across((Icon("account"), person_link(game, holding.steward, "strong")))
        rows.append((steward, Text("steward while they are away", "muted")))
    return rows


def kind_and_age(game: SharedGame, holding: Holding) -> str:
    gained = next((each.year for each in holding.milestones if each.kind == "gained"), 0)
    return dotted(status.kind_of(game.tables.holdings, holding).name, f"held since {gained}" if gained else "")


def _subtitle(game: SharedGame, holding: Holding) -> Wrap:
    cells = (
        Text("‹ All holdings", "link", command=Go(HOLDINGS), name="All holdings"),
        Text(kind_and_age(game, holding), "muted"),
        place_link(game, holding.place),
        name_text(holding.note, "story", longest=_LONGEST_NOTE),
    )
    return Wrap(tuple(each for each in cells if each.text))


def _corner(game: SharedGame, holding: Holding) -> tuple[Button, ...]:
    deed = Button("Deed", Print(parts=("ledgers",), holding=holding.id), icon="printer")
    if holding.destroyed:
        return (deed,)
    return (
        asking("Edit…", edit_form(game, holding), "plain", name=f"Edit {holding.name}"),
        asking("Pass on…", pass_form(game, holding), "plain", name=f"Pass on {holding.name}"),
        asking("Put Treasure in…", work_form(game, holding), "plain"),
        deed,
        Button("Upkeep…", Start(holdings.WIZARD, holding.hero), style="primary", name=f"Upkeep of {holding.name}"),
    )


def _notes_card(holding: Holding) -> Card:
    field = Field("loremaster_notes", "The Loremaster's notes", "notes", holding.loremaster_notes)
    box = Input(field, EditHolding(holding=holding.id))
    return card("The Loremaster's notes", [(box,)], Text("players never see them", "small"), secret=True)


def _side_rows(game: SharedGame, holding: Holding) -> list[Row]:
    changing = [] if holding.destroyed else [asking("Change…", shares_form(game, holding), name="Change the shares")]
    ends = [loose_end_row(game, each, LOOSE_ENDS_TAB) for each in open_ends(game) if each.holding == holding.id]
    ends = [disaster_row(holding), *ends] if holding.troubles else ends
    adding = asking("Add…", new_loose_end_form(game, holding), name="Add a loose end")
    return [
        *outlook_rows(game, holding),
        (Divider(),),
        (Text("Who has a stake", "heading"), Across(tuple(changing), "right")),
        *stake_rows(game, holding),
        (Divider(),),
        (Text("Loose ends", "heading"), Across((adding,), "right")),
        *(ends or [note("None.")]),
    ]


def holding_page(game: SharedGame, holding: Holding) -> Page:
    told = story_of(holding)[::-1]
    older = [note(f"{len(told) - _LATEST_TOLD} earlier entries are on its deed.")] if told[_LATEST_TOLD:] else []
    now = [] if holding.destroyed else holdings.upkeep_rows(game, holding)
    title = "Treasure earned" if holding.destroyed else f"Treasure earned, and the next {YEARS_AHEAD} years"
    bands: tuple[Band, ...] = (
        () if holding.destroyed else (worth_card(game, holding), odds_card(game, holding)),
        (card("This phase", now),) if now else (),
        (
            story_card(game, holding, told[:_LATEST_TOLD], *older),
            card(title, _side_rows(game, holding), columns=(Column(), Column(weight=1)), span=5),
        ),
        (journal_card(game, to_holding(holding), holding.name), _notes_card(holding)),
    )
    tab = Tab("", tuple(filter(None, bands)))
    emblem = holdings.shield(game, holding, "medium")
    return Page(holding.name, _subtitle(game, holding), (tab,), _corner(game, holding), emblem=emblem)
