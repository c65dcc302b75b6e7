"""The Fight page while no fight is under way."""

from tor_desktop.rules.play.bestiary import bestiary
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import counted
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Button, Meter, Stack, Text
from tor_desktop.sheet.commands import ShowTab
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.views.invitations import steps_card, tiles_card, way
from tor_desktop.views.play.adversaries import ADVERSARIES
from tor_desktop.views.play.rolls import named, opening_tile

_COLUMNS = (
    Column("Hero", 3),
    Column("Endurance", 3),
    Column("Hope", 1, "centre"),
    Column("Parry", 1, "centre"),
    Column("War gear", 6),
)


def _readiness(game: FightGame, hero: Adventurer) -> Row:
    figures = game.hooks.figures(game, hero)
    most = figures["max_endurance"].total
    carried = ", ".join(item.name for item in hero.gear if not item.dropped)
    return (
        named(game, hero, ", ".join(labels_of(game.hooks.conditions(game, hero)))),
        Stack((Text(f"{hero.endurance} / {most}"), Meter("Endurance", hero.endurance, most))),
        Text(str(hero.hope)),
        Text(str(figures["parry"].total + figures["shield"].total)),
        Text(carried or "Bare hands", "muted"),
    )


def before_a_fight(game: FightGame, opening: Form, prepared: Card) -> tuple[Band, ...]:
    ready = f"Write up foes of your own beforehand. The list has {counted(len(bestiary(game)), 'kind')}."
    tiles = (
        opening_tile(Fight, "Say who takes part, and whether either side is ambushed.", opening),
        way(Button("Prepare adversaries", ShowTab(ADVERSARIES)), "skull", ready),
    )
    steps = steps_card(
        "How a fight goes",
        ("Add the foes", "Pick their kinds, and how many. More can come later."),
        ("Loose volleys", "Bows and thrown weapons go first, until the sides close."),
        ("Fight by rounds", "Drag each hero to a stance, and roll. One click rolls for all the foes."),
        ("End it", "Wounds and lost Endurance stay with the heroes until they rest."),
    )
    rows = [_readiness(game, hero) for hero in game.heroes]
    company = [(card("How the company stands", rows, columns=_COLUMNS, ruled=True),)] if rows else []
    return (tiles_card(tiles),), (prepared,), (steps,), *company
