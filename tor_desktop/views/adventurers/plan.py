"""A hero's plan: what comes next, what it costs, when it can be had, and the sheet that it leads to."""

from collections.abc import Iterable, Mapping
from itertools import chain

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.copying import culture_and_calling
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.career import Career
from tor_desktop.rules.dice import whole_percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import row
from tor_desktop.rules.plans.actions import AddingToPlan, DropFromPlan, MoveInPlan, SaveTreasure, SetPace
from tor_desktop.rules.plans.costs import Cost, aim_of, cost_of, in_all, ladder_of, step_before, title_of
from tor_desktop.rules.plans.forecast import MOST_PHASES, Forecast, Outlook, When, forecast_of
from tor_desktop.rules.plans.pace import Prospects, prospects_of
from tor_desktop.rules.record import HIGHEST_RANK, Named
from tor_desktop.rules.state import Adventurer, Plan
from tor_desktop.rules.words import counted, spoken, sum_of, sums_of
from tor_desktop.sheet.building import asking, captioned, card, changed_rows, menu, menu_item, note
from tor_desktop.sheet.cells import Across, Button, Cell, Divider, Input, Pips, Text, Wrap
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, form, plain_options
from tor_desktop.sheet.pages import Band, Card, Column, Paper, Row
from tor_desktop.views.emblems import hero_emblem

KEY = "plan"
# Of what a virtue or reward does, in a menu.
LONGEST_NOTE = 70
_COLUMNS = (Column(), Column("What", 4), Column("Price", 3), Column("When", 4), Column(align="right"))
_CHANGES = (Column("", 2), Column("Now", 3), Column("Then", 3))


def price_text(cost: Cost) -> str:
    price = sum_of(cost.amount, cost.currency)
    return price if cost.is_spent else f"{price} in hand"


def _phase_text(game: SharedGame, when: When) -> tuple[str, str]:
    """Its name, and how far off it is."""
    rules = game.tables.phases
    name = f"{rules.years_end_name} {when.year}" if when.years_end else f"A phase of {when.year}"
    return name, {0: "in this phase", 1: "the next phase"}.get(when.ahead, f"{when.ahead} phases from now")


def _when_cell(game: SharedGame, hero: Adventurer, outlook: Outlook) -> Cell:
    if hero.status != "active":
        return Text("–", "muted", name="No date")
    if outlook.when:
        name, distance = _phase_text(game, outlook.when)
        return captioned(Text(name, "strong"), distance)
    if outlook.obstacle:
        return Text(outlook.obstacle, "warning")
    return Text(f"Not within {MOST_PHASES} phases, at this pace", "muted")


def _entry_buttons(game: SharedGame, hero: Adventurer, place: int) -> Across:
    title = title_of(game, hero.plans[place])
    entry = aim_of(game, hero.plans[place])

    def moving(label: str, to: int) -> Button:
        move = MoveInPlan(hero=hero.id, entry=entry, place=to)
        if not 1 <= to <= len(hero.plans):
            refusal = f"{title} is at that end of the plan."
        else:
            obstacle = game.refusal_of(move)
            refusal = obstacle.message if obstacle else ""
        command = None if refusal else Do((move,))
        return Button(label, command, refusal, "small", name=f"{label}: {title}")

    drop = Button("Drop", Do((DropFromPlan(hero=hero.id, entry=entry),)), style="link", name=f"Drop {title}")
    return Across((moving("Sooner", place), moving("Later", place + 2), drop))


def _entries_card(game: SharedGame, hero: Adventurer, forecast: Forecast) -> Card:
    rows: list[Row] = [
        (
            Text(str(place + 1), "muted"),
            Text(title_of(game, outlook.plan), "strong"),
            Text(price_text(outlook.cost)),
            _when_cell(game, hero, outlook),
            _entry_buttons(game, hero, place),
        )
        for place, outlook in enumerate(forecast.outlooks)
    ]
    if rows:
        total = in_all(outlook.cost for outlook in forecast.outlooks)
        has = sums_of({currency: getattr(hero, currency) for currency in total})
        rows.append((Text(f"In all: {sums_of(total)}. {hero.name} has {has} in hand.", "strong"),))
    if hero.status != "active":
        rows.insert(0, note(f"{hero.name} is {hero.status}, so the plan has no dates."))
    empty = "Add what you hope for, in the order that you want it, and see when each can be had."
    return card("The plan", rows, columns=_COLUMNS, ruled=True, empty=empty)


def planning_item(game: SharedGame, hero: Adventurer, plan: Plan, action: Action, remark: str = "") -> list[Button]:
    """For a menu, with the price of the next step. There is none at the top of a ladder."""
    if ladder_of(plan):
        plan = replace(plan, rank=step_before(game.tables, hero, plan, hero.plans) + 1)
        if plan.rank > (len(game.tables.living) - 1 if plan.kind == "living" else HIGHEST_RANK):
            return []
    label = f"{aim_of(game, plan)}, for {price_text(cost_of(game, hero, plan, hero.plans))}"
    return [menu_item(f"{label} ({remark})" if remark else label, action)]


def ranks_menu(
    game: SharedGame, hero: Adventurer, label: str, adding: AddingToPlan, abilities: Iterable[str]
) -> Button:
    items = (planning_item(game, hero, Plan(ability=key), replace(adding, skill=key)) for key in abilities)
    return menu(label, chain(*items), "small")


def goal_offer(hero: Adventurer, ideas: Mapping[str, int]) -> Button:
    """`ideas` are things that Treasure could buy, with their prices."""
    sets = {name: {"price": price} for name, price in ideas.items()}
    what = Field("name", "For", "suggest", "", plain_options(ideas), sets=sets)
    price = Field("price", "Treasure", "number", required=True)
    return asking(
        "Something else…", form("Save Treasure", SaveTreasure(hero=hero.id, name="", price=0), what, price), "small"
    )


def _pace_card(game: SharedGame, hero: Adventurer, prospects: Prospects) -> Card:
    pace = prospects.pace
    awards = {currency: pace.awards.get(currency, 0) for currency in reversed(game.hooks.currencies)}
    setting = SetPace(hero=hero.id, awards=awards, phases=pace.phases)
    fields = [Field(f"awards.{key}", spoken(key), "number", each) for key, each in awards.items()]
    phases = Field("phases", "Phases in a year", "number", pace.phases)
    source = {
        "past": f"The average of {hero.name}'s {counted(prospects.adventures, 'adventure')} so far.",
        "usual": f"Our guess, until {hero.name} has had awards and a phase.",
        "set": "As you have set it.",
    }[prospects.source]
    rows: list[Row] = [note("Each adventure brings:")]
    rows += [(Text(field.label), Input(field, setting, "boxed")) for field in fields]
    rows += [(Divider(),), (Text(phases.label), Input(phases, setting, "boxed"))]
    rows.append((Text(source, "small"),))
    back = [Button("Go by the past", Do((SetPace(hero=hero.id),)), style="link")] if hero.pace else []
    return card("The pace", rows, *back, span=2)


def _beyond_the_skills(game: SharedGame, hero: Adventurer) -> dict[str, str]:
    tables = game.tables
    others = {key: each for key, each in tables.abilities.items() if key not in tables.skills}
    shown = {each.name: str(rank_of(tables, hero, key)) for key, each in others.items()}
    shown |= {figure.name: str(figure.total) for figure in game.hooks.figures(game, hero).values()}
    for _, item, figures in game.hooks.item_figures(game, hero):
        shown |= {f"{item.name}: {figure.name}": str(figure.total) for figure in figures.values()}
    return shown | {
        "Virtues": ", ".join(game.hooks.virtue_title(game, held) for held in hero.virtues),
        "Standard of Living": row(tables.living, hero.standard_of_living, Named).name,
    }


def _then_card(game: SharedGame, hero: Adventurer, forecast: Forecast) -> Card:
    old = _beyond_the_skills(game, hero)
    new = _beyond_the_skills(forecast.game, forecast.game.hero(hero.id))
    rows = changed_rows(old, new)
    whens = [outlook.when for outlook in forecast.outlooks if outlook.when]
    by = [Text(f"by {max(whens).year}", "muted")] if whens else []
    empty = "Only skills would change." if whens else "It is as it is now."
    return card("The sheet as it would then be", rows, *by, columns=_CHANGES, ruled=True, empty=empty, span=3)


def _skills_band(game: SharedGame, hero: Adventurer, later: SharedGame, *, on_paper: bool) -> Band:
    """The ranks to come are drawn in gold. On paper they are filled in."""
    then = later.hero(hero.id)
    favoured = later.hooks.favoured(later, then)
    rows: dict[str, list[Row]] = {}
    for key, skill in game.tables.skills.items():
        now = rank_of(game.tables, hero, key)
        rank = rank_of(game.tables, then, key)
        name = Text(skill.name, "strong" if rank > now else "body", mark="star" if key in favoured else "")
        _, chance = later.hooks.rank_chance(later, then, key, rank)
        pips = Pips(rank) if on_paper else Pips(now, rank - now)
        rows.setdefault(skill.attribute, []).append((name, Text(whole_percent(chance), "small"), pips))
    return tuple(card(f"{spoken(attribute)} skills, then", told) for attribute, told in rows.items())


def plan_bands(
    game: SharedGame, hero: Adventurer, career: Career, ways: Iterable[Button] = (), *, on_paper: bool = False
) -> tuple[Band, ...]:
    """`ways` are the edition's, to add to the plan."""
    prospects = prospects_of(game, hero, career)
    forecast = forecast_of(game, hero, prospects)
    if hero.status != "active":
        return ((_entries_card(game, hero, forecast),),)
    adding = [(card("Add to the plan", [(Wrap(offers),)]),)] if (offers := tuple(ways)) else []
    return (
        *adding,
        (_entries_card(game, hero, forecast),),
        (_pace_card(game, hero, prospects), _then_card(game, hero, forecast)),
        _skills_band(game, hero, forecast.game, on_paper=on_paper),
    )


def plan_paper(game: SharedGame, hero: Adventurer, career: Career) -> Paper:
    subtitle = culture_and_calling(game.tables, hero)
    bands = plan_bands(game, hero, career, on_paper=True)
    return Paper(f"{hero.name}'s plan", subtitle, (bands,), hero_emblem(game.tables, hero))
