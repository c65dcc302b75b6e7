"""Rumours, promises, debts and hooks."""

from tor_desktop.rules.action import Action
from tor_desktop.rules.company.calendar import due_in_words, moment_of, read_due
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import find_holding
from tor_desktop.rules.lands.entries import Writing, strike_out, tell_of_changes, write_fields
from tor_desktop.rules.lands.gazetteer import spelt_as_known, tell_of, write_down
from tor_desktop.rules.lands.records import LooseEnd, LooseEndKind
from tor_desktop.rules.lands.renaming import LONGEST_NAME
from tor_desktop.rules.names import find_key, numbered, require_unused
from tor_desktop.rules.record import Label, Name, Remark
from tor_desktop.rules.refusal import FieldRefusal, Kind
from tor_desktop.rules.words import quoted, shortened, stopped


def open_ends(game: SharedGame) -> list[LooseEnd]:
    """Those that are due soonest come first, and then the newest."""
    still_open = [each for each in game.state.loose_ends.values() if not each.resolved_in]
    moments = {each.id: moment_of(game, each.due) for each in still_open if each.due}
    dated = sorted((each for each in still_open if each.due), key=lambda each: moments[each.id])
    return [*dated, *(each for each in reversed(still_open) if not each.due)]


def all_ends(game: SharedGame) -> list[LooseEnd]:
    """The open ones, and then those that are tied up, the newest first."""
    tied_up = (each for each in reversed(game.state.loose_ends.values()) if each.resolved_in)
    return [*open_ends(game), *tied_up]


def begin_loose_end(game: SharedGame, text: str, kind: LooseEndKind) -> LooseEnd:
    """A text that is too long for a name is whole in the note."""
    name = shortened(text, LONGEST_NAME)
    end = LooseEnd(
        id="",
        number=0,
        name=numbered(name, game.state.loose_ends.values()),
        note="" if name == text else text,
        kind=kind,
        year=game.company.year,
    )
    return write_down(game, end)


def _find(game: SharedGame, name: str) -> LooseEnd:
    return game.state.loose_ends[find_key(name, game.state.loose_ends, "loose end")]


class LooseEndWriting(Writing):
    place: Label | None = None
    person: Label | None = None
    hero: Label | None = None
    holding: Label | None = None
    due: Label | None = None

    def write(self, game: SharedGame, end: LooseEnd, **more: object) -> LooseEnd:
        links = {
            "place": self.place and spelt_as_known(self.place, game.state.places),
            "person": self.person and spelt_as_known(self.person, game.state.people),
            "hero": self.hero and game.hero(self.hero).id,
            "holding": self.holding and find_holding(game, self.holding, None).id,
        }
        end = write_fields(game, end, self.written() | links | more)
        return end if self.due is None else game.change(end, due=read_due(game, self.due))


def _tell(game: SharedGame, end: LooseEnd, text: str) -> None:
    tell_of(game, end, text, *([game.hero(end.hero)] if end.hero else []))


class AddLooseEnd(LooseEndWriting, tag="add-loose-end"):
    """Note a rumour, promise, debt or hook, and whom it concerns. It may be `due` on a date, or by a year's end."""

    name: Remark
    kind: LooseEndKind = "hook"
    notable = True

    def apply(self, game: SharedGame) -> None:
        if not self.name:
            raise FieldRefusal("name", "must not be empty.")
        end = begin_loose_end(game, self.name, self.kind)
        whole = "\n".join(filter(None, (end.note, self.note)))
        end = self.write(game, end, note=whole)
        due = f", due {due_in_words(game, end.due)}" if end.due else ""
        _tell(game, end, f"A {end.kind}{due}: {stopped(end.name)}")


class EditLooseEnd(LooseEndWriting, tag="edit-loose-end"):
    """Change a `loose_end`. Empty text takes a link or a date off."""

    loose_end: Name
    name: Name | None = None
    kind: LooseEndKind | None = None
    is_correction = True

    def apply(self, game: SharedGame) -> None:
        old = _find(game, self.loose_end)
        if self.name:
            require_unused(self.name, (each for each in game.state.loose_ends.values() if each is not old), "loose end")
        tell_of_changes(game, old, self.write(game, old, name=self.name, kind=self.kind))


class ResolveLooseEnd(Action, tag="resolve-loose-end"):
    """Tie up a `loose_end`, with its `outcome`. `resolved = false` opens it again."""

    loose_end: Name
    outcome: Remark = ""
    resolved: bool = True
    notable = True

    def apply(self, game: SharedGame) -> None:
        end = _find(game, self.loose_end)
        if bool(end.resolved_in) == self.resolved:
            game.impossible(
                Kind.ALREADY_DONE, f"{quoted(end.name)} is {'tied up' if self.resolved else 'open'} already."
            )
        if self.resolved:
            game.change(end, resolved_in=game.company.year, outcome=self.outcome)
            _tell(game, end, f"Tied up: {stopped(end.name)} {self.outcome and stopped(self.outcome)}".strip())
        else:
            game.change(end, resolved_in=0, outcome="")
            _tell(game, end, f"Open again: {stopped(end.name)}")


class RemoveLooseEnd(Action, tag="remove-loose-end"):
    """Strike out a `loose_end` that was written by mistake."""

    loose_end: Name
    destroys = True

    def apply(self, game: SharedGame) -> None:
        strike_out(game, _find(game, self.loose_end))
