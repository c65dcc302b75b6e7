"""What the board offers a hero, for the steps that the editions share."""

from tor_desktop.rules.adventurers.ranks import next_price
from tor_desktop.rules.company.reminders import is_about_a_reminder
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.state import Adventurer, Phase
from tor_desktop.rules.words import dotted, spoken
from tor_desktop.sheet.building import asking, captioned, card, note
from tor_desktop.sheet.cells import Button, Cell, Text
from tor_desktop.sheet.commands import Start
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.pages import Band, Row
from tor_desktop.views import board


def _can_advance(game: SharedGame, hero: Adventurer, *, several_ranks: bool) -> bool:
    tables = game.tables
    raised = {deed.key for deed in parts.deeds_of(game, hero, parts.ADVANCEMENT)}
    closed = (set() if several_ranks else raised) | (set(tables.stature) if raised & set(tables.stature) else set())
    at_hand = {currency: funds.available(game, hero, currency) for currency in game.hooks.currencies}
    prices = (next_price(game, hero, key) for key in tables.abilities if key not in closed)
    return any(price and price[0] <= at_hand[price[1]] for price in prices)


def prompt(
    game: SharedGame, hero: Adventurer, step: str, label: str, left: str, *, possible: bool
) -> tuple[Cell, bool]:
    """Loud while the step waits for the hero; afterwards a quiet way back in."""
    done = bool(parts.deeds_of(game, hero, step)) or step in parts.need_phase_of(game, hero).parts[hero.id].passed
    wizard = Start(board.WIZARD, hero.id, step)
    name = f"{spoken(step)} of {hero.name}"
    if done or not possible:
        return Button(f"{left or 'Choose'}…", wizard, style="quiet", name=name), False
    return captioned(Button(label, wizard, style="link", name=name), left), True


def advancement_prompt(game: SharedGame, hero: Adventurer, *, several_ranks: bool) -> tuple[Cell, bool]:
    points = (currency for currency in game.hooks.currencies if currency != "treasure")
    left = ", ".join(
        f"{funds.available(game, hero, currency)} {currency.removesuffix('_points')}" for currency in points
    )
    return prompt(
        game, hero, parts.ADVANCEMENT, "Spend…", left, possible=_can_advance(game, hero, several_ranks=several_ranks)
    )


def company_band(phase: Phase, own: list[Row], rest: Form | None) -> Band:
    """The edition's `own` rows, a `rest` if anyone needs one, and what became of the reminders."""
    worn = [(Text("Some are still worn or hurt"), asking("Rest…", rest, name="Rest the company"))] if rest else []
    news = (note(dotted(deed.text, deed.detail)) for deed in phase.deeds if is_about_a_reminder(deed))
    return (card("The company", (*own, *worn, *news)),)
