"""What a click on the sheet would roll, with the options that are set for the next roll."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.rules.dice import percent
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.play.records import Pool
from tor_desktop.rules.play.rolling import chance_of
from tor_desktop.rules.play.trials import Outlook, outlook
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.building import saying
from tor_desktop.sheet.cells import Across, Cell, Input, Pips, Text, Tip
from tor_desktop.sheet.commands import Quick
from tor_desktop.sheet.forms import Field, Form
from tor_desktop.sheet.pages import Card
from tor_desktop.sheet.quick import action_of, answered

Options = Mapping[str, Field]


def outlook_with(game: BaseGame, form: Form, options: Options) -> Outlook:
    """Dice that have been typed in would leave no chance to tell."""
    circumstances = {key: each for key, each in options.items() if each.kind not in ("throw", "dice")}
    try:
        return outlook(game, action_of(answered(form, circumstances)))
    except Refusal as refusal:
        return Outlook(None, refusal.message)


def chance_tip(pool: Pool | None) -> Tip | None:
    return saying(f"{percent(chance_of(pool))} at TN {pool.target}.") if pool else None


def _with_its_chance(game: BaseGame, tip: Tip, roll: Quick, options: Options) -> Tip:
    pool, refusal = outlook_with(game, roll.form, options)
    if pool:
        return replace(tip, rows=(("With Next roll", percent(chance_of(pool))), *tip.rows))
    return replace(tip, lines=(refusal, *tip.lines))


def with_next_chances(game: BaseGame, card: Card, options: Options) -> Card:
    """While anything is set for one roll only, the tip of each ability leads with the chance that this gives."""
    if all(each.stays for each in options.values()):
        return card

    def told(cell: Cell) -> Cell:
        match cell:
            case Text(tip=Tip() as tip, command=Quick() as roll) | Pips(tip=Tip() as tip, command=Quick() as roll):
                return replace(cell, tip=_with_its_chance(game, tip, roll, options))
            case Across():
                return replace(cell, cells=tuple(map(told, cell.cells)))
            case Input() if cell.instead:
                return replace(cell, instead=told(cell.instead))
        return cell

    return replace(card, rows=tuple(tuple(cell and told(cell) for cell in row) for row in card.rows))
