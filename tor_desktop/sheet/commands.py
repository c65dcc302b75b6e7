"""What a click asks for."""

from typing import Literal

from tor_desktop.rules.action import Action
from tor_desktop.sheet.forms import Form, View


class Do(View):
    """In a wizard the action waits in `slot` for Finish, replacing what was there; but a roll is made `at_once`."""

    actions: tuple[Action, ...]
    slot: str = ""
    at_once: bool = False


class Ask(View):
    form: Form
    slot: str = ""
    at_once: bool = False


class Drop(View):
    """Take a wizard's choice back."""

    slot: str


class Shuffle(View):
    """Let a wizard draw a choice by chance, and then show the `tab` with that key, if any."""

    what: str
    tab: str = ""


class Start(View):
    wizard: str
    hero: str = ""
    tab: str = ""


class Go(View):
    """`page` is the name of one of the company's pages, or a hero's id."""

    page: str


class ShowTab(View):
    """Of the page in view, by its key."""

    tab: str


class Print(View):
    """`year` is for the campaign as an earlier year left it."""

    hero: str = ""
    parts: tuple[str, ...] = ("sheets",)
    year: int = 0


class CopyText(View):
    """For a forum: some sentences, a hero, or else the latest phase's report."""

    markup: Literal["markdown", "bbcode"]
    hero: str = ""
    sentences: tuple[str, ...] = ()


class SeeAsPlayer(View):
    """Show the sheets as their players see them, or as the Loremaster does."""

    on: bool


class TakeOrders(View):
    pass


class ImportHeroes(View):
    pass


class Menu(View):
    """Each item is a label, its command, and why it would be refused. An empty label is a separator."""

    items: "tuple[tuple[str, Command | None, str], ...]"


Navigation = Start | Go | ShowTab | SeeAsPlayer
FileCommand = Print | CopyText | TakeOrders | ImportHeroes
Command = Do | Ask | Drop | Shuffle | Navigation | FileCommand | Menu
