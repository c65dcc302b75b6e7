"""What the Loremaster should notice about an order that came from someone else."""

from msgspec import to_builtins

from tor_desktop.exchange.orders_file import Orders, Terms
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.words import listed, spoken, sums_of
from tor_desktop.store.rows import digest


def marks_of(action: Action) -> list[str]:
    """Those that the action has by itself."""
    marks = [] if action.authority() is Authority.CHOICE else ["not a player's own choice"]
    if action.overrule:
        marks.append("overrules the rules")
    if action.dice:
        marks.append("dice rolled on the player's side")
    given = to_builtins(action)
    return marks + [f"{spoken(field).lower()} typed in" for field in action.loremasters_fields if field in given]


def marks_of_the_file(game: BaseGame, orders: Orders) -> list[str]:
    """Those that every order in it gets."""
    heading = orders.heading
    marks = []
    if orders.are_a_players and not heading.hero:
        marks.append("the file does not say whose it is")
    if heading.phase not in (None, parts.phases_begun(game)):
        marks.append(f"chosen in another phase{f', of {heading.year}' if heading.year else ''}")
    return marks


def _steps(terms: Terms) -> str:
    return listed(f"{spoken(what)} {spoken(str(step))}" for what, step in terms.reaches.items()) or "no rank"


def marks_of_the_terms(in_the_copy: Terms, here: Terms, notes_here: str) -> list[str]:
    marks = []
    if here.reaches != in_the_copy.reaches:
        marks.append(f"gives {_steps(here)}, where the player chose {_steps(in_the_copy)}")
    if here.paid != in_the_copy.paid:
        marks.append(f"costs {sums_of(here.paid)}, where the player paid {sums_of(in_the_copy.paid)}")
    if in_the_copy.notes_seen and digest(notes_here) not in in_the_copy.notes_seen:
        marks.append("replaces notes that have been changed here")
    return marks
