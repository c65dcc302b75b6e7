"""The parts of a hero's page that the editions share. `edit` is the edition's edit-hero for that hero."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.awards import SaveTreasure
from tor_desktop.rules.adventurers.belongings import RemoveVirtue, SetBelonging
from tor_desktop.rules.adventurers.condition import LoseEndurance, RegainEndurance
from tor_desktop.rules.adventurers.copying import calling_of, gifts_owed
from tor_desktop.rules.adventurers.corrections import MarkFavoured
from tor_desktop.rules.adventurers.pool import SetFocus
from tor_desktop.rules.adventurers.ranks import SaveFor, ability_name, plan_price, rank_of
from tor_desktop.rules.explained import Explained, FigureKey, FiguresByKey, maximum_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import holdings_of
from tor_desktop.rules.state import Adventurer, Belonging, Hero, Plan
from tor_desktop.rules.words import dotted, listed, spoken, sum_of
from tor_desktop.sheet.building import (
    SEPARATOR,
    asking,
    captioned,
    card,
    figure_text,
    forum_offers,
    menu,
    menu_item,
    menu_of,
    offer,
    saying,
)
from tor_desktop.sheet.cells import (
    Across,
    Band,
    Button,
    Card,
    Cell,
    Chip,
    Column,
    Input,
    Meter,
    Page,
    Row,
    Stack,
    Tab,
    Text,
    TextStyle,
    Tip,
)
from tor_desktop.sheet.commands import Ask, Command, Menu, Print, Start
from tor_desktop.sheet.forms import Field, Form, form, options_of, plain_options
from tor_desktop.views import board, holdings
from tor_desktop.views.adventurers.forms import adjusting, item_offers
from tor_desktop.views.company import status_offers
from tor_desktop.views.emblems import hero_emblem, looks_menu, looks_offers

ADVANCEMENT = "advancement"
CREATION = "creation"
VETERAN = "veteran"
# The columns of a card that writes out its traits.
IN_FULL = (Column(weight=2), Column(weight=7))


def number(hero: Adventurer, edit: Action, key: str, label: str, *, big: bool = False, tip: Tip | None = None) -> Input:
    return Input(Field(key, label, "number", getattr(hero, key)), edit, "big" if big else "body", tip=tip)


def derived(hero: Adventurer, figure: Explained, shown: str = "{}", style: TextStyle = "body") -> Text:
    return figure_text(figure, adjusting(figure, hero.adjustments, hero.id), shown, style)


def who_is(game: SharedGame, hero: Adventurer, member: str, living: str) -> str:
    age = f"age {hero.age}" if hero.age else ""
    player = hero.player and f"played by {hero.player}"
    return dotted(
        member, calling_of(game.tables, hero).name, age, living, player, "" if hero.status == "active" else hero.status
    )


def ability_row(
    game: SharedGame,
    hero: Adventurer,
    edit: Action,
    ability: str,
    tip: Tip,
    roll: Form | None = None,
    *,
    starred: bool = False,
) -> Row:
    """One that is `starred` rolls as if it were favoured, by a virtue or blessing."""
    name = ability_name(game.tables, ability)
    favoured = ability in game.hooks.favoured(game, hero)
    star = Input(Field("favoured", f"{name} is favoured", "star", favoured), MarkFavoured(hero=hero.id, skill=ability))
    field = Field(f"{game.tables.field_of(ability)}.{ability}", name, "rank", rank_of(game.tables, hero, ability))
    label = Text(name, "strong" if favoured else "body", tip, Ask(roll) if roll else None, name=f"Roll {name}")
    if starred and not favoured:
        names: tuple[Cell, ...] = (replace(label, style="strong", mark="star"),)
    else:
        names = (label, star) if favoured or ability in game.tables.favourable else (label,)
    return Across(names), Input(field, edit, tip=tip)


def counter(
    game: SharedGame, hero: Adventurer, edit: Action, key: str, less: tuple[str, Action], more: Action
) -> tuple[Cell, ...]:
    """Endurance or Hope, with its maximum and a button either side. `less` is a verb and its action."""
    label = spoken(key)
    lose = f"{less[0]} 1 {label}"
    regain = f"Regain 1 {label}"
    return (
        offer(game, "−", less[1], "small", name=lose, tip=saying(lose)),
        number(hero, edit, key, label, big=True),
        derived(hero, maximum_of(game.hooks.figures(game, hero), key), "/ {}", "muted"),
        offer(game, "+", more, "small", name=regain, tip=saying(regain)),
    )


def endurance_card(game: SharedGame, hero: Adventurer, edit: Action, meter: Meter, below: Row, *more: Field) -> Card:
    fields = (
        Field("amount", "Endurance lost", "number", required=True),
        Field("knockback", "Halve it by being knocked back", "toggle", False),
        *more,
    )
    hit = asking("Hit…", form(f"{hero.name} is hit", LoseEndurance(hero=hero.id), *fields))
    buttons = counter(
        game, hero, edit, "endurance", ("Lose", LoseEndurance(hero=hero.id)), RegainEndurance(hero=hero.id)
    )
    return card("Endurance", [(meter,), below], *buttons, lead=hit)


def stats_card(stats: Mapping[str, Sequence[Cell]], chips: Iterable[Chip], rolls: Mapping[str, Form] = {}) -> Card:
    """A click on the label of one of the `rolls` asks for it."""

    def caption(label: str) -> Text:
        return (
            Text(label, command=Ask(rolls[label]), align="centre", name=f"Roll {label}")
            if label in rolls
            else Text(label, align="centre")
        )

    stacks = tuple(Stack((Across(tuple(cells), "centre"), caption(label))) for label, cells in stats.items())
    return card(
        "", [stacks, (Across(tuple(chips), "centre"),)], columns=(Column(weight=1, align="centre"),) * len(stacks)
    )


def notes_band(hero: Hero, edit: Action) -> Band:
    def notes(title: str, key: str) -> Card:
        return card(title, [(Input(Field(key, title, "notes", getattr(hero, key)), edit),)])

    loremasters = notes("The Loremaster's notes", "loremaster_notes")
    return notes("Notes", "notes"), replace(loremasters, aside=(Text("never printed", "muted"),), secret=True)


def trait_row(name: str, kind: str, note: str, command: Command | None, *, in_full: bool) -> Row:
    """In full the note is written out; otherwise it is the tooltip."""
    title = Text(name, "strong" if in_full else "body", saying(note), command)
    return (title, Text(note, "muted")) if in_full else (title, Text(kind, "muted"))


def holdings_card(game: SharedGame, hero: Adventurer) -> Card:
    owned = holdings_of(game, hero)
    rows = [each for holding in owned for each in holdings.summary_rows(game, holding)]
    upkeep = [Button("Upkeep…", Start(holdings.WIZARD, hero.id), style="link")] if owned else []
    return card(
        "Holdings",
        rows,
        *upkeep,
        asking("Gain…", holdings.gain_form(game, hero)),
        empty="None yet; they are won in the story.",
    )


def belongings_card(game: SharedGame, hero: Adventurer) -> Card:
    def asked(item: Belonging | None) -> Form:
        return form(
            item.name if item else "Add a belonging",
            SetBelonging(hero=hero.id, name="", replaces=item.name if item else None),
            Field("name", "What", value=item.name if item else ""),
            Field("quantity", "How many", "number", item.quantity if item else 1),
            Field("note", "Note", value=item.note if item else ""),
        )

    rows: list[Row] = []
    for item in hero.belongings:
        ways = menu_of([asking("Edit…", asked(item)), *item_offers(game, hero, item.name, None)])
        count = Field("quantity", f"How many {item.name}", "number", item.quantity)
        rows.append(
            (
                Text(item.name, command=ways),
                Text(item.note, "muted"),
                Input(count, SetBelonging(hero=hero.id, name=item.name)),
            )
        )
    add = asking("Add…", asked(None), name="Add a belonging")
    columns = (Column(weight=2), Column(weight=3), Column(align="right"))
    return card("Belongings", rows, add, columns=columns, empty="Rope, letters, arrows: things with no rule or weight.")


def focus_names(game: SharedGame, hero: Adventurer) -> str:
    here = [game.hero(key).name for key in hero.focus if key in game.state.heroes]
    return listed(game.company.copy.focus if game.company.copy else here) or "nobody"


def focus_text(game: SharedGame, hero: Adventurer) -> Text:
    others = options_of({other.id: other for other in game.heroes if other.id != hero.id})
    asked = form(
        f"{hero.name}'s Fellowship focus",
        SetFocus(hero=hero.id),
        Field("focus", "Focus", "several", hero.focus, others),
    )
    names = focus_names(game, hero)
    return Text(names, "body" if hero.focus else "muted", command=Ask(asked), name=f"{asked.title}: {names}")


def _distance(price: int, currency: str, owned: int, promised: int) -> str:
    """`promised` is what the plans before this one will take."""
    if price > owned:
        return f"{sum_of(price - owned, currency)} short"
    short = price + promised - owned
    return f"{sum_of(short, currency)} short, after those above" if short > 0 else "ready to buy"


def plan_distance(game: SharedGame, hero: Adventurer, plan: Plan) -> str:
    price, currency = plan_price(game, hero, plan)
    earlier = (plan_price(game, hero, each) for each in hero.plans[: hero.plans.index(plan)])
    promised = sum(amount for amount, paid_in in earlier if paid_in == currency)
    return _distance(price, currency, getattr(hero, currency), promised)


def plans_card(game: SharedGame, hero: Adventurer, treasure_prices: Mapping[str, int]) -> Card:
    """`treasure_prices` are the things that Treasure could buy this hero."""
    tables = game.tables
    aims: list[tuple[str, str, Action]] = []
    for plan in hero.plans:
        drop: Action = SaveFor(hero=hero.id, skill=plan.ability, rank=0)
        aims.append((f"{ability_name(tables, plan.ability)} {plan.rank}", plan_distance(game, hero, plan), drop))
    for place, goal in enumerate(hero.goals):
        distance = _distance(goal.price, "treasure", hero.treasure, sum(each.price for each in hero.goals[:place]))
        aims.append((goal.name, distance, SaveTreasure(hero=hero.id, name=goal.name, price=0)))
    rows = [
        (captioned(Text(title), distance), offer(game, "Drop", drop, name=f"Drop {title}"))
        for title, distance, drop in aims
    ]
    what = Field("skill", "Rank in", "choice", next(iter(tables.abilities)), options_of(tables.abilities))
    rank = form(
        "Save for a rank",
        SaveFor(hero=hero.id, skill=""),
        what,
        Field("rank", "Rank", "number", hint="Blank for the next."),
    )
    ideas = Field(
        "name",
        "For",
        "suggest",
        "",
        plain_options(treasure_prices),
        sets={k: {"price": n} for k, n in treasure_prices.items()},
    )
    goods = form(
        "Save Treasure", SaveTreasure(hero=hero.id, name="", price=0), ideas, Field("price", "Price", "number")
    )
    ways = menu(
        "Mark…", (asking("A rank…", rank), asking("Something that Treasure buys…", goods)), "link", name="Mark a plan"
    )
    return card("Saving for", rows, ways, empty="Nothing marked.")


def shadow_path_row(game: SharedGame, hero: Adventurer, edit: Command, *, in_full: bool) -> list[Row]:
    path = calling_of(game.tables, hero).shadow_path
    flaws = ", ".join(hero.flaws)
    told = f"Shadow path. {f'Flaws: {flaws}.' if flaws else 'No flaws yet.'}"
    return (
        [trait_row(path or "Shadow path", flaws or "shadow path", told, edit, in_full=in_full)] if path or flaws else []
    )


def hero_buttons(hero: Adventurer, rests: Iterable[Button], award: Form) -> tuple[Cell, ...]:
    return (
        menu("Rest", rests, icon="bed"),
        asking("Award…", award, "plain", icon="treasure-chest"),
        Button("Advance…", Start(ADVANCEMENT, hero.id), icon="stairs-up"),
        Button("Print…", Print(hero.id), style="primary", icon="printer"),
    )


def hero_offers(
    game: SharedGame, hero: Adventurer, particulars: Form, award: Form, *in_play: Button
) -> tuple[Button, ...]:
    return (
        asking("Name and culture…", particulars),
        *looks_offers(game.tables, hero, particulars.action),
        asking("Award…", award),
        Button("Advance…", Start(ADVANCEMENT, hero.id)),
        Button("Fellowship phase…", Start(board.WIZARD, hero.id)),
        SEPARATOR,
        *in_play,
        SEPARATOR,
        menu("Copy for the forum", forum_offers(hero.id)),
        *status_offers(game, hero),
    )


def defence_stats(hero: Adventurer, found: FiguresByKey) -> dict[str, list[Cell]]:
    def with_bonus(key: FigureKey, shown: str, bonus: FigureKey) -> list[Cell]:
        return [
            derived(hero, found[key], shown, "big"),
            *([derived(hero, found[bonus], "+{}", "muted")] if found[bonus].total else []),
        ]

    return {"Parry": with_bonus("parry", "{}", "shield"), "Armour": with_bonus("protection", "{}d", "protection_bonus")}


def owed_rows(game: SharedGame, hero: Adventurer) -> list[Row]:
    owed = gifts_owed(game, hero)
    why = saying("Each rank of Valour brings a reward, and each rank of Wisdom a virtue.")
    return [(Text(f"Earned, and not on the sheet: {owed}", "small", why),)] if owed else []


def virtue_menu(hero: Adventurer, title: str) -> Menu:
    return menu_of([menu_item("Remove from the sheet", RemoveVirtue(hero=hero.id, virtue=title))])


def sheet_page(
    game: SharedGame,
    hero: Adventurer,
    who: str,
    particulars: Form,
    sheet: tuple[Band, ...],
    story: tuple[Band, ...],
    buttons: tuple[Cell, ...],
) -> Page:
    subtitle = Text(who, "muted", saying("Click to edit."), Ask(particulars))
    emblem = hero_emblem(game.tables, hero, "medium", looks_menu(game.tables, hero, particulars.action))
    return Page(
        hero.name, subtitle, (Tab("Sheet", sheet), Tab("Story", story, beside=True, beneath=1)), buttons, emblem=emblem
    )
