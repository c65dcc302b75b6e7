"""Pages as a player gets them: with nothing to press that is the Loremaster's, and no place for a secret."""

from collections.abc import Collection

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.state import Company
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.commands import (
    ChooseMapPicture,
    Command,
    ImportHeroes,
    SeeAsPlayer,
    Start,
    TakeOrders,
    WriteCopies,
)
from tor_desktop.sheet.pages import Card, Page
from tor_desktop.views.adventurers.cards import CREATION, VETERAN
from tor_desktop.views.sieve import Sieve


class _ForASoloPlayer(Sieve):
    """They give their own awards, and begin their own phases."""

    hides_secrets = True

    @override
    def allows_other(self, command: Command) -> bool:
        return not isinstance(command, TakeOrders | WriteCopies)


class _ForACopy(_ForASoloPlayer):
    @override
    def allows(self, action: Action, keys: Collection[str] = ()) -> bool:
        return action.authority() in (Authority.CHOICE, Authority.SHEET)

    @override
    def allows_other(self, command: Command) -> bool:
        is_a_new_hero = isinstance(command, Start) and command.wizard in (CREATION, VETERAN)
        return super().allows_other(command) and not (
            is_a_new_hero or isinstance(command, ImportHeroes | ChooseMapPicture)
        )


def sieve_for(company: Company) -> Sieve | None:
    """None for a Loremaster's campaign."""
    if company.copy:
        return _ForACopy()
    return _ForASoloPlayer() if company.solo else None


def seen_by_the_loremaster(page: Page) -> Page:
    """A sheet of the public game as its player will see it, under a line that says so."""
    remark = Text("This is the sheet as its player sees it, without your secrets.", "strong")
    banner = Card("", ((remark, Button("Back to my own view", SeeAsPlayer(on=False), style="small")),))
    seen = _ForACopy().page(page)
    return replace(seen, tabs=tuple(replace(tab, bands=((banner,), *tab.bands)) for tab in seen.tabs))
