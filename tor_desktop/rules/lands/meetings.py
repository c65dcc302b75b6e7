"""What is remembered of a council or an encounter."""

from collections.abc import Mapping

from tor_desktop.rules.company.calendar import due_in_words, read_due
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.gazetteer import record_of, remember_at, remember_with, tell_of
from tor_desktop.rules.lands.loose_ends import begin_loose_end
from tor_desktop.rules.lands.records import Person
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import Occasion, Scene
from tor_desktop.rules.record import Label, Remark
from tor_desktop.rules.words import capitalised, stopped


def remember_manner(game: SharedGame, name: str, manner: Mapping[str, str | int | tuple[str, ...]]) -> None:
    """So that the next meeting with them begins as this one did."""
    if name:
        game.change(record_of(game, name, Person, game.state.people), manner=dict(manner))


def _occasion_of(game: SharedGame, scene: Scene) -> Occasion:
    """One that was left open over a phase or the turn of a year belongs where it was last played."""
    now = Occasion.now(game)
    played = scene.last_played or now
    return now if (played.year, played.phases_begun) == (now.year, now.phases_begun) else played


class EndingAMeeting(TableAction):
    promised: Remark = ""
    was_promised: Remark = ""
    due: Label = ""
    # Unless it is given, `due` holds for both sides.
    their_due: Label | None = None

    def remember(self, game: SharedGame, scene: Scene, outcome: str) -> None:
        meeting = capitalised(scene.noun)
        played = _occasion_of(game, scene)
        if scene.audience:
            remember_with(game, scene.audience, f"{meeting}: {outcome}", played.year)
            remember_at(game, played.place, f"{meeting} with {scene.audience}", played.year)
        theirs = self.due if self.their_due is None else self.their_due
        promises = (
            (self.promised, "The company", self.due),
            (self.was_promised, scene.audience or "The audience", theirs),
        )
        for text, giver, typed in promises:
            if text:
                due = read_due(game, typed)
                end = begin_loose_end(game, f"{giver} promised: {text}", "promise")
                game.change(end, person=scene.audience, place=played.place, year=played.year, due=due)
                when = f" It is due by {due_in_words(game, due)}." if due else ""
                tell_of(game, end, f"{giver} promised: {stopped(text)}{when}")
