"""An open campaign: the one door through which the window and the command line change it."""

import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.documents import edition_of, game_of, new_id, write_changes
from tor_desktop.campaign.revert import Revert
from tor_desktop.rules.action import Action
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.game import AnyGame, Line
from tor_desktop.rules.refusal import FileProblem, Kind, Refusal
from tor_desktop.store import backups, history
from tor_desktop.store.changes import Change, changes_between, read_changes
from tor_desktop.store.errors import DAMAGED, file_problem
from tor_desktop.store.file import CampaignFile

SUFFIX = ".tor"
Locate = Callable[[int, Refusal], Refusal]


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


def _as_it_is(index: int, refusal: Refusal) -> Refusal:
    return refusal


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Played(NamedTuple):
    action: Action
    lines: list[Line]
    changes: list[Change]

    def for_chronicle(self) -> history.NewAct:
        action = self.action
        notable = action.notable or any(change.table in ("phases", "holdings") for change in self.changes)
        reverts = action.step if isinstance(action, Revert) else None
        return history.NewAct(_json(action), _json(self.changes), notable, action.ticket or None, reverts, self.lines)


class Session:
    """`game` is the campaign as last read or written; fork it for a what-if."""

    game: AnyGame

    def __init__(self, path: Path, dice: Dice | None = None) -> None:
        self.path = path
        self.dice = dice or RandomDice()
        self._file = CampaignFile(path)
        self._version = self.backup_problem = ""
        self.chronicle = Chronicle(self._file, self._transaction)
        try:
            self.refresh()
        except Refusal:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    @contextmanager
    def _transaction(self, *, writing: bool = False) -> Iterator[None]:
        """If a write fails, even at its very end, the session is left as it was too."""
        remembered = dict(vars(self))
        try:
            with self._file.transaction(writing=writing):
                yield
        except BaseException as error:
            vars(self).update(remembered)
            if isinstance(error, msgspec.DecodeError):
                raise file_problem(self.path, f"{DAMAGED} ({error})") from error
            raise

    def refresh(self) -> bool:
        """Takes up what another program has written. Returns whether there was anything."""
        with self._transaction():
            return self._catch_up()

    def _catch_up(self) -> bool:
        if self._file.version() == self._version:
            return False
        self.edition = edition_of(self._file)
        self._adopt(game_of(self.edition, lambda table: self._file.documents(table, only_last=table == "phases")))
        return True

    def _adopt(self, game: AnyGame) -> None:
        self.game, self._version = game, self._file.version()
        self.to_undo = history.next_step(self._file, undone=False)
        self.to_redo = history.next_step(self._file, undone=True)

    def preview(self, actions: Sequence[Action], locate: Locate = _as_it_is) -> list[Line]:
        """What a commit would say. It never rolls."""
        return [line for lines in self.preview_each(actions, locate) for line in lines]

    def preview_each(self, actions: Sequence[Action], locate: Locate = _as_it_is) -> list[list[Line]]:
        with self._transaction() if any(action.ticket for action in actions) else nullcontext():
            return [played.lines for played in self._play(self.game.fork(), actions, locate)]

    def _play(self, game: AnyGame, actions: Sequence[Action], locate: Locate) -> list[_Played]:
        """An action whose ticket has been used is passed over; if all have been, that is a refusal."""
        used = [bool(action.ticket) and history.is_used(self._file, action.ticket) for action in actions]
        if used and all(used):
            raise Refusal("These orders have been applied already.", Kind.ALREADY_DONE)
        played = []
        for index, action in enumerate(actions):
            before = game.state
            try:
                lines = [] if used[index] else game.run(action)
            except Refusal as refusal:
                if game.awaits_roll and refusal.kind != Kind.BAD_INPUT:
                    refusal.message += " That may depend on a roll still to be made."
                raise locate(index, refusal) from None
            # In a player's copy each action gets a ticket, so that sending the orders twice does no harm.
            ticket = action.ticket or (new_id() if game.company.copy_for else "")
            played.append(
                _Played(replace(action, dice=game.last_dice, ticket=ticket), lines, changes_between(before, game.state))
            )
        return played

    def commit(self, actions: Sequence[Action], locate: Locate = _as_it_is, *, as_seen: bool = False) -> list[Line]:
        """One step: all of it or none. With `as_seen` it is refused if the file has changed since it was last read."""
        if any(action.opens_years_end() for action in actions) and not self.game.refusal_of(*actions[:1]):
            self.back_up(backups.YEARS_END)
        with self._transaction(writing=True):
            self._require_current(as_seen=as_seen)
            game = self.game.fork(self.dice)
            played = [each for each in self._play(game, actions, locate) if each.lines or each.changes]
            if not played:
                return []
            write_changes(self._file, [change for each in played for change in each.changes], forwards=True)
            said = [line for each in played for line in each.lines]
            more = f" (and {len(played) - 1} more)" if len(played) > 1 else ""
            summary = (said[0].text if said else played[0].action.order_name()) + more
            time = datetime.now(UTC).isoformat(timespec="seconds")
            history.add_step(self._file, time, self.game.company.year, summary, map(_Played.for_chronicle, played))
            self._adopt(game.fork())
        return said

    def back_up(self, occasion: str = backups.OPENING) -> None:
        """A backup that cannot be made stops nobody's play; `backup_problem` says why."""
        self._note_backup(lambda: self._file.back_up(occasion, self._stored_version()))

    @contextmanager
    def backing_up(self) -> Iterator[None]:
        """The backup of a campaign just read, made on another thread while the block runs. That must not write."""
        with ThreadPoolExecutor(1) as thread:
            copying = thread.submit(self._file.back_up, backups.OPENING, self._version)
            yield
        self._note_backup(copying.result)

    def _stored_version(self) -> str:
        with self._transaction():
            return self._file.version()

    def _note_backup(self, finish: Callable[[], None]) -> None:
        try:
            finish()
            self.backup_problem = ""
        except FileProblem as problem:
            self.backup_problem = problem.message

    def save_copy(self, target: Path) -> None:
        self._file.copy_to(target)

    def undo(self, *, as_seen: bool = False) -> str:
        return self._travel(forwards=False, as_seen=as_seen)

    def redo(self, *, as_seen: bool = False) -> str:
        return self._travel(forwards=True, as_seen=as_seen)

    def _travel(self, *, forwards: bool, as_seen: bool) -> str:
        """Returns the summary of the step."""
        with self._transaction(writing=True):
            self._require_current(as_seen=as_seen)
            if (step := self.to_redo if forwards else self.to_undo) is None:
                raise Refusal(f"There is nothing to {'redo' if forwards else 'undo'}.")
            stored = history.changes_of(self._file, step.id)
            write_changes(self._file, [each for text in stored for each in read_changes(text)], forwards=forwards)
            history.mark_step(self._file, step.id, undone=not forwards)
            self._catch_up()
        return step.summary

    def _require_current(self, *, as_seen: bool) -> None:
        if self._catch_up() and as_seen:
            raise Refusal("Another program has just changed the campaign, so that was not done. Look again, and retry.")
