"""What a click asks for."""

from typing import Literal

from tor_desktop.rules.action import Action
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.forms import Field, Form, View

# The page that every rule set has.
CHRONICLE = "chronicle"


class Do(View):
    """In a wizard the action waits in `slot` for Finish, replacing what was there; but a roll is made `at_once`."""

    actions: tuple[Action, ...]
    slot: str = ""
    at_once: bool = False


class Ask(View):
    form: Form
    slot: str = ""
    at_once: bool = False


class Quick(View):
    """Send a roll's form at once, with the options that have been set for it."""

    form: Form


class SetOption(View):
    """For the next quick roll. The field's value is its answer, and a blank one takes the option off."""

    field: Field


class SetEditing(View):
    """Switch a hero's sheet between Play and Edit."""

    on: bool


class Drop(View):
    """Take a wizard's choice back."""

    slot: str


class Pick(View):
    """One of the options of the dialog or wizard that shows it, which knows it by its key."""

    key: str


class Shuffle(View):
    """Let a wizard draw a choice by chance, and then show the `tab` with that key, if any."""

    what: str
    tab: str = ""


class Start(View):
    wizard: str
    hero: str = ""
    tab: str = ""
    # Those that it opens with, each after its slot.
    choices: tuple[tuple[str, Action], ...] = ()


class Go(View):
    """`page` is the name of one of the company's pages, or a hero's id."""

    page: str
    closeup: Closeup = Closeup()


ReadingTab = Literal["story", "steps", "ledgers"]


class Reading(View):
    """The chronicle, as it is being read. With no `year`, it is the latest in which anything happened."""

    tab: ReadingTab = "story"
    year: int = 0
    # The id of a hero; in the ledgers, that or the company's.
    hero: str = ""
    # What is searched for among the steps.
    words: str = ""
    # The figure that is charted, if not the first.
    figure: str = ""
    # How many more times than once the list has been filled.
    more: int = 0
    # The key of each passage that is unfolded, once for each time that its steps have been filled.
    unfolded: tuple[int, ...] = ()


class AmendAct(View):
    act: int


class EditEntry(View):
    """Of the journal."""

    act: int


class RevertStep(View):
    step: int


class OpenRecap(View):
    session: int


class SaveLedgers(View):
    """Those of one hero or of the purse, or else all."""

    owner: str = ""


class ShowTab(View):
    """Of the page in view, by its key."""

    tab: str


class Print(View):
    """`year` is for the campaign as an earlier year left it."""

    hero: str = ""
    parts: tuple[str, ...] = ("sheets",)
    year: int = 0
    # The only one whose deed is printed, if not all.
    holding: str = ""
    fillable: bool = False


class CopyText(View):
    """For a forum: some sentences, a step, a hero, or else the latest phase's report."""

    markup: Literal["markdown", "bbcode"]
    hero: str = ""
    sentences: tuple[str, ...] = ()
    step: int = 0


class SeeAsPlayer(View):
    """Show the sheets as their players see them, or as the Loremaster does."""

    on: bool


class TakeOrders(View):
    pass


class WriteCopies(View):
    """One for each player."""


class SendOrders(View):
    pass


class TakeNewerCopy(View):
    pass


class ImportHeroes(View):
    pass


class ChooseMapPicture(View):
    pass


class Menu(View):
    """Each item is a label, its command, and why it would be refused. An empty label is a separator."""

    items: "tuple[tuple[str, Command | None, str], ...]"


ChronicleCommand = AmendAct | EditEntry | RevertStep | OpenRecap | SaveLedgers
Navigation = Start | Go | Reading | ShowTab | SeeAsPlayer | SetEditing
FileCommand = Print | CopyText | TakeOrders | WriteCopies | SendOrders | TakeNewerCopy | ImportHeroes | ChooseMapPicture
Command = Do | Ask | Quick | SetOption | Drop | Pick | Shuffle | Navigation | FileCommand | ChronicleCommand | Menu
