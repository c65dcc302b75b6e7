"""Making an old journal entry secret, or public again."""

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import quoted


class MarkJournal(Action, tag="mark-journal"):
    """It is no order, since only the chronicle can say what a step holds."""

    step: int
    text: str
    secret: bool

    def apply(self, game: BaseGame) -> None:
        others = tuple(step for step in game.company.secret_steps if step != self.step)
        game.change_company(secret_steps=(*others, self.step) if self.secret else others)
        game.say(f"{'Made secret' if self.secret else 'No longer secret'}: {self.text}", secret=True)


def marking(game: BaseGame, chronicle: Chronicle, step: int, *, secret: bool) -> MarkJournal:
    written = [entry for entry in chronicle.entries_of(step) if entry.kind == WriteJournal.order_name()]
    if not written:
        raise Refusal(f"Step {step} is no journal entry.", Kind.NOT_ALLOWED)
    if secret and all(entry.secret for entry in written):
        raise Refusal("That entry is secret already.", Kind.ALREADY_DONE)
    if not secret and step not in game.company.secret_steps:
        raise Refusal("Only an entry that was made secret afterwards can be made public again.", Kind.NOT_ALLOWED)
    return MarkJournal(step=step, text=quoted(written[0].text), secret=secret)
