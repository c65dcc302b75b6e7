"""What the group calls its sessions, adventures and years, and the recaps of its sessions."""

from typing import Annotated, Literal

from msgspec import Meta

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Label, Positive
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Company

Stretch = Literal["session", "adventure", "year"]
LONGEST_STORY = 20_000


def _key(stretch: Stretch, number: int) -> str:
    return f"{stretch} {number}"


def title_of(company: Company, stretch: Stretch, number: int) -> str:
    return company.titles.get(_key(stretch, number), "")


def set_title(game: BaseGame, stretch: Stretch, number: int, title: str) -> None:
    if title == title_of(game.company, stretch, number):
        return
    titles = game.company.titles | {_key(stretch, number): title}
    game.change_company(titles={key: each for key, each in titles.items() if each})
    called = f"is called “{title}”" if title else "has no title"
    # Players get the title itself. They do not get this sentence, so one that is changed leaves no trace.
    game.say(f"{stretch.capitalize()} {number} {called}.", secret=True, kind=GiveTitle.order_name())


def under_way(game: BaseGame, stretch: Stretch) -> int:
    """An adventure ends with the phase that follows it."""
    numbers = {"session": game.company.sittings + 1, "adventure": parts.phases_ended(game) + 1}
    return numbers.get(stretch, game.company.year)


def _require_begun(game: BaseGame, stretch: Stretch, number: int) -> None:
    if number > (latest := under_way(game, stretch)):
        raise Refusal(f"The company is only in {stretch} {latest}, not {number}.", Kind.WRONG_TIME)


class GiveTitle(Action, tag="give-title"):
    """Name a session, an adventure or a year: that with the `number`, or else the one under way."""

    title: Label
    of: Stretch = "session"
    number: Positive | None = None

    def apply(self, game: BaseGame) -> None:
        number = self.number or under_way(game, self.of)
        _require_begun(game, self.of, number)
        set_title(game, self.of, number, self.title)


def recap_topic(session: int) -> str:
    return f"recap:{session}"


class WriteRecap(Action, tag="write-recap"):
    """Keep the recap of a `session`, or else of the last that ended, in place of any earlier one."""

    text: Annotated[str, Meta(max_length=LONGEST_STORY)]
    session: Positive | None = None

    def apply(self, game: BaseGame) -> None:
        if not (session := self.session or game.company.sittings):
            game.impossible(Kind.WRONG_TIME, "No session has ended yet.")
        _require_begun(game, "session", session)
        what = "kept" if self.text.strip() else "dropped"
        game.say(f"The recap of session {session} is {what}.", topics=(recap_topic(session),), tale=self.text.strip())
