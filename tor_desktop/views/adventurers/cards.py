"""The parts of a hero's page that the editions share. `edit` is the edition's edit-hero for that hero."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.belongings import RemoveVirtue, SetBelonging
from tor_desktop.rules.adventurers.condition import LoseEndurance, RegainEndurance
from tor_desktop.rules.adventurers.copying import calling_of, gifts_owed
from tor_desktop.rules.adventurers.corrections import MarkFavoured
from tor_desktop.rules.adventurers.pool import SetFocus
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.explained import Explained, FigureKey, FiguresByKey, maximum_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import holdings_of
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Adventurer, Belonging
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted, listed, spoken
from tor_desktop.sheet.building import (
    SEPARATOR,
    asking,
    card,
    figure_text,
    forum_offers,
    menu,
    menu_item,
    menu_of,
    offer,
    saying,
)
from tor_desktop.sheet.cells import Across, Button, Cell, Chip, Input, Meter, Pips, Stack, Text, TextStyle, Tip
from tor_desktop.sheet.commands import Ask, Command, Menu, Quick, Start
from tor_desktop.sheet.forms import Field, Form, form, options_of
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views import board, holdings
from tor_desktop.views.adventurers.forms import adjusting, item_offers
from tor_desktop.views.company import status_offers
from tor_desktop.views.emblems import looks_offers
from tor_desktop.views.holding_forms import gain_form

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
    roll: Form,
    *,
    starred: bool = False,
) -> Row:
    """One that is `starred` rolls as if it were favoured, by a virtue or blessing."""
    name = ability_name(game.tables, ability)
    favoured = ability in game.hooks.favoured(game, hero)
    marking = Field("favoured", f"{name} is favoured", "star", favoured)
    marked = Text("", mark="star", name=marking.label) if favoured else Text("")
    star = Input(marking, MarkFavoured(hero=hero.id, skill=ability), instead=marked)
    rank = rank_of(game.tables, hero, ability)
    field = Field(f"{game.tables.field_of(ability)}.{ability}", name, "rank", rank)
    label = Text(name, "strong" if favoured else "body", tip, Quick(roll), name=f"Roll {name}")
    if starred and not favoured:
        names: tuple[Cell, ...] = (replace(label, style="strong", mark="star"),)
    else:
        names = (label, star) if favoured or ability in game.tables.favourable else (label,)
    return Across(names), Input(field, edit, tip=tip, instead=Pips(rank, tip=tip, command=Quick(roll)))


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


def threshold(hero: Adventurer, figure: Explained, condition: Condition, at: str, now: Collection[Condition]) -> Text:
    """The figure `at` which a condition sets in. While that holds, it stands out."""
    if condition in now:
        return derived(hero, figure, f"Now {condition.label} ({at})", "link")
    return derived(hero, figure, f"{condition.label} at {at}", "muted")


def endurance_card(game: SharedGame, hero: Adventurer, edit: Action, meter: Meter, below: Row) -> Card:
    less = ("Lose", LoseEndurance(hero=hero.id))
    buttons = counter(game, hero, edit, "endurance", less, RegainEndurance(hero=hero.id))
    return card("Endurance", [(meter,), below], *buttons)


def stats_card(stats: Mapping[str, Sequence[Cell]], chips: Iterable[Chip]) -> Card:
    stacks = tuple(
        Stack((Across(tuple(cells), "centre"), Text(label, align="centre"))) for label, cells in stats.items()
    )
    columns = (Column(weight=1, align="centre"),) * len(stacks)
    return card("", [stacks, (Across(tuple(chips), "centre"),)], columns=columns)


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
        asking("Gain…", gain_form(game, hero)),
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


def shadow_path_row(game: SharedGame, hero: Adventurer, edit: Command, *, in_full: bool) -> list[Row]:
    path = calling_of(game.tables, hero).shadow_path
    flaws = ", ".join(hero.flaws)
    told = f"Shadow path. {f'Flaws: {flaws}.' if flaws else 'No flaws yet.'}"
    return (
        [trait_row(path or "Shadow path", flaws or "shadow path", told, edit, in_full=in_full)] if path or flaws else []
    )


def hero_offers(
    game: SharedGame, hero: Adventurer, particulars: Form, award: Form, *in_play: Button
) -> tuple[Button, ...]:
    return (
        asking("Name and culture…", particulars),
        *looks_offers(game.tables, hero, particulars.action),
        asking("Award…", award),
        Button("Advance…", Start(board.WIZARD, hero.id, parts.ADVANCEMENT)),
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
