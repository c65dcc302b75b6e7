"""A hero's choices for a phase, to tick with a pencil or on a tablet."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.ranks import ability_name, next_price, rank_of
from tor_desktop.rules.dice import percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.tending import TendHolding, why_too_far
from tor_desktop.rules.holdings.upkeep import HoldingUpkeep
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import currency_name, dotted, sum_of
from tor_desktop.sheet.composed import (
    PHASE_NOTES,
    Choice,
    Composed,
    Heading,
    Line,
    Masthead,
    Panel,
    Prose,
    Tier,
    in_columns,
    keyed,
)
from tor_desktop.sheet.forms import Field
from tor_desktop.views.adventurers.open_choices import open_choices
from tor_desktop.views.emblems import hero_emblem

_WRITTEN = ("text", "suggest", "choice", "several", "number")


def blanks_for(order: Action, fields: Iterable[Field]) -> tuple[Field, ...]:
    """The fields of an order that a player answers in a word or two."""
    theirs = (each for each in fields if each.key.partition(".")[0] not in order.loremasters_fields)
    return tuple(each for each in theirs if each.kind in _WRITTEN)


def within_reach(game: SharedGame, hero: Adventurer, ability: str) -> tuple[int, str] | None:
    """The price of the next rank and its currency, if the hero can pay it."""
    price = next_price(game, hero, ability)
    return price if price and price[0] <= funds.available(game, hero, price[1]) else None


def _buying(game: SharedGame, hero: Adventurer, ability: str, choice: Choice) -> Choice:
    """The choice, with the rank that it is printed as bringing and the price."""
    rank = rank_of(game.tables, hero, ability) + 1
    price, currency = game.hooks.rank_price(game, hero, ability, rank)
    return replace(choice, pays=(currency, price), reaches=(ability, rank))


def rank_tiers(
    game: SharedGame, hero: Adventurer, title: str, abilities: Iterable[str], raising: Callable[[str], Action]
) -> list[Tier]:
    choices = []
    currency = ""
    for key in abilities:
        rank = rank_of(game.tables, hero, key)
        if price := within_reach(game, hero, key):
            currency = price[1]
            now, then = (percent(game.hooks.rank_chance(game, hero, key, each)[1]) for each in (rank, rank + 1))
            label = f"{ability_name(game.tables, key)} {rank + 1}"
            choices.append(_buying(game, hero, key, Choice(label, raising(key), str(price[0]), f"{now} → {then}")))
    if not (choices := open_choices(game, hero, choices)):
        return [Tier((Panel((Heading(title), Prose("", aside="Nothing is within reach."))),))]
    return [
        Tier((Panel((Heading(f"{title}, in {currency_name(currency)}"),)),), is_a_heading=True),
        in_columns(choices, 3),
    ]


def stature_tiers(
    game: SharedGame, hero: Adventurer, rewards: Iterable[Choice], virtues: Iterable[Choice]
) -> list[Tier]:
    """Valour with its rewards, and Wisdom with its virtues. A phase allows one of them all."""
    stature = game.tables.stature
    if any(deed.key in stature for deed in parts.deeds_of(game, hero, parts.ADVANCEMENT)):
        return []
    panels = []
    # A virtue takes more words to tell than a reward.
    for key, gift, offered, span in (("valour", "reward", rewards, 2), ("wisdom", "virtue", virtues, 3)):
        if (price := within_reach(game, hero, key)) and (choices := open_choices(game, hero, offered)):
            title = Heading(f"{stature[key].name} {getattr(hero, key) + 1}, with a {gift}", aside=str(price[0]))
            remark = Prose("", aside=f"In {currency_name(price[1])}. One reward or one virtue.")
            lines: tuple[Line, ...] = (title, remark, *(_buying(game, hero, key, each) for each in choices))
            panels.append(Panel(lines, span, runs_on=True, is_ruled=True))
    return [Tier(tuple(panels))] if panels else []


def _tending_label(game: SharedGame, hero: Adventurer, holding: Holding) -> str:
    if not why_too_far(game, holding, hero):
        return "Tend it"
    return f"Go to {holding.place} and tend it" if holding.place else "Go home and tend it"


def _holding_lines(game: SharedGame, hero: Adventurer, holding: Holding) -> Iterator[Line]:
    state = dotted(
        holding.place and f"at {holding.place}", f"rating {holding.rating}", "troubled" if holding.troubles else ""
    )
    yield Prose(holding.name, f", {state}")
    tend = TendHolding(holding=holding.id, hero=hero.id, go_there=True)
    if not parts.deeds_of(game, hero, parts.UNDERTAKING):
        label = _tending_label(game, hero, holding)
        yield from open_choices(game, hero, [Choice(label, tend, remark="as your undertaking")])
    is_due = status.is_roll_due(game, holding) or not parts.phase_of(game, hero)
    if is_due and holding.hero == hero.id and not holding.kept_by:
        die = Field("roll", "The Feat die, if you roll it", "dice")
        when = f"at {game.tables.phases.years_end_name}"
        yield Choice("Roll for it", HoldingUpkeep(holding=holding.id), remark=when, blanks=(die,))


def worksheet_paper(
    game: SharedGame,
    hero: Adventurer,
    ranks: Iterable[Tier],
    undertakings: Iterable[Choice],
    spends: Sequence[Line] = (),
    mounts: Sequence[Line] = (),
) -> Composed:
    """`spends` and `mounts` come with their own headings."""
    undertakings = open_choices(game, hero, undertakings)
    purse = dotted(*(sum_of(funds.available(game, hero, each), each) for each in reversed(game.hooks.currencies)))
    title = f"{hero.name}'s phase"
    how = "Tick what you choose. Each is within reach by itself, so add up the prices."
    masthead = Masthead(title, f"To spend: {purse}", how, hero_emblem(game.tables, hero))
    head = Tier((Panel((masthead,)),), has_a_rule_below=True)
    estate = [line for each in status.holdings_of(game, hero) for line in _holding_lines(game, hero, each)]
    left: list[Line] = [*spends, *([Heading("Holdings"), *estate] if estate else [])]
    right: list[Line] = []
    if undertakings and not parts.deeds_of(game, hero, parts.UNDERTAKING):
        # With no Treasure to spend there is room for the first of them on the left.
        moved = 0 if spends or mounts else max(0, (len(undertakings) - len(left)) // 2)
        left += [Heading("One undertaking"), *undertakings[:moved]] if moved else []
        right = [Heading("…or one of these" if moved else "One undertaking"), *undertakings[moved:]]
    columns = ((left, 3), (mounts, 2), (right, 3))
    panels = tuple(Panel(tuple(lines), span, runs_on=True, is_ruled=True) for lines, span in columns if lines)
    notes = Tier((Panel((Heading("Notes"),), is_ruled=True, spare=1, key=PHASE_NOTES),), grows=1)
    tiers = (head, *ranks, *([Tier(panels)] if panels else []), notes)
    return Composed(title, "", (), tiers=keyed(tiers))
