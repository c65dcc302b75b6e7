"""An open campaign: the one door through which the window and the command line change it."""

import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.dealings import dealings_in
from tor_desktop.campaign.documents import edition_of, game_of
from tor_desktop.campaign.past import last_act
from tor_desktop.campaign.playing import BY_A_CLICK, Delivery, play
from tor_desktop.campaign.story.reader import ChronicleStory
from tor_desktop.rules.action import Action
from tor_desktop.rules.chance import Dice
from tor_desktop.rules.game import BaseGame, LastAct, Line
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.progress import Progress, no_progress
from tor_desktop.rules.refusal import FileProblem, Refusal
from tor_desktop.rules.state import Campaign
from tor_desktop.store import history
from tor_desktop.store.backups import Occasion
from tor_desktop.store.changes import changes_between
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.hero_history import Carried, add_carried
from tor_desktop.store.pictures import drop_unused_pictures, put_pictures, read_picture

SUFFIX = ".tor"
# In the chronicle, in place of the name of an action.
TAKE_NEWER_COPY = "take-newer-copy"


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class _Spell(NamedTuple):
    """Typing that is going on in one box, and the step that holds it so far."""

    box: object
    step: int
    start: BaseGame


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _summary(acts: list[history.NewAct]) -> str:
    told = [act for act in acts if act.lines or act.changes]
    first = next((line.text for act in told for line in act.lines), told[0].order["do"])
    return f"{first} (and {len(told) - 1} more)" if len(told) > 1 else str(first)


class Session:
    """`game` is the campaign as last read or written; fork it for a what-if."""

    game: BaseGame

    def __init__(self, path: Path, dice: Dice | None = None, progress: Progress = no_progress) -> None:
        """`progress` is told how the upgrade of an older format is going."""
        self.path = path
        self.dice = dice or RandomDice()
        self.backup_problem = ""
        self._file = CampaignFile(path, progress)
        self._version = ""
        self._spell: _Spell | None = None
        self._picture = "", b""
        self.chronicle = Chronicle(self._file, lambda: self.game.state)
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
        except BaseException:
            vars(self).update(remembered)
            raise

    def refresh(self) -> bool:
        """Takes up what another program has written. Returns whether there was anything."""
        with self._transaction():
            return self._catch_up()

    def _catch_up(self) -> bool:
        if self._file.version() == self._version:
            return False
        self.edition = edition_of(self._file)
        game = game_of(self.edition, lambda table: self._file.documents(table, only_last=table == "phases"))
        game.last_act = cache(self._read_last_act)
        self._adopt(game)
        return True

    def _read_last_act(self) -> LastAct | None:
        with self._file.looking_back():
            return last_act(self._file, self.edition.id)

    def _adopt(self, game: BaseGame) -> None:
        self.game = game
        game.dealings_of = lambda hero: dealings_in(self.chronicle.changes(), game, hero)
        game.story = ChronicleStory(self.chronicle, game)
        self._version = self._file.version()
        self._spell = None
        self.to_undo = history.next_step(self._file, undone=False)
        self.to_redo = history.next_step(self._file, undone=True)

    def _require_current(self, *, as_seen: bool) -> None:
        if self._catch_up() and as_seen:
            raise Refusal("Another program has just changed the campaign, so that was not done. Look again, and retry.")

    def preview(self, actions: Sequence[Action], delivery: Delivery = BY_A_CLICK) -> list[Line]:
        """What a commit would say. It never rolls."""
        return [line for act in play(self.game.fork(), actions, delivery, self.chronicle.changes) for line in act.lines]

    def outcome(self, actions: Sequence[Action]) -> BaseGame:
        """The campaign as a commit would leave it, but for what its dice decide."""
        game = self.game.fork()
        play(game, actions, BY_A_CLICK, self.chronicle.changes)
        return game

    def commit(
        self, actions: Sequence[Action], delivery: Delivery = BY_A_CLICK, *, as_seen: bool = False
    ) -> list[Line]:
        """One step: all of it or none. With `as_seen` it is refused if the file has changed since it was last read."""
        if any(action.opens_years_end() for action in actions) and not self.game.refusal_of(*actions[:1]):
            self.back_up(Occasion.YEARS_END)
        with self._transaction(writing=True):
            self._require_current(as_seen=as_seen)
            return self._write_step(self.game, actions, delivery)

    def commit_with_picture(self, action: Action, picture: bytes) -> list[Line]:
        """The action names the picture by its id."""
        with self._transaction(writing=True):
            self._catch_up()
            lines = self._write_step(self.game, [action], BY_A_CLICK)
            put_pictures(self._file.database, [picture])
            drop_unused_pictures(self._file.database)
        return lines

    def map_picture(self, state: Campaign[Any, Any]) -> bytes:
        """That of the campaign in this state, if it has one. The latest is kept in memory."""
        key = atlas_of(state).picture
        if key and key != self._picture[0]:
            with self._transaction():
                self._picture = key, read_picture(self._file.database, key)
        return self._picture[1] if key else b""

    def commit_typing(self, action: Action, box: object) -> list[Line]:
        """For an action that gives the whole text of a box. Until the typing stops, it rewrites the same step."""
        with self._transaction(writing=True):
            self._require_current(as_seen=True)
            spell = self._spell if self._spell and self._spell.box == box else None
            start = spell.start if spell else self.game
            if spell:
                self._file.write_changes(history.changes_of(self._file, spell.step), forwards=False)
                history.remove_step(self._file, spell.step)
                self._adopt(start)
            lines = self._write_step(start, [action], BY_A_CLICK, spell.step if spell else None)
            if lines and self.to_undo:
                self._spell = _Spell(box, self.to_undo.id, start)
        return lines

    def stop_typing(self) -> None:
        self._spell = None

    def _write_step(
        self, start: BaseGame, actions: Sequence[Action], delivery: Delivery, number: int | None = None
    ) -> list[Line]:
        game = start.fork(self.dice)
        acts = play(game, actions, delivery, self.chronicle.changes)
        if not any(act.lines or act.changes for act in acts):
            return []
        # An order that did nothing is kept only if it must not be taken again.
        acts = [act for act in acts if act.lines or act.changes or act.ticket or delivery.origin.source]
        self._store(history.NewStep(_now(), start.company.year, _summary(acts), delivery.origin, number), acts)
        self._adopt(game.fork())
        return [line for act in acts for line in act.lines]

    def _store(self, step: history.NewStep, acts: list[history.NewAct]) -> None:
        self._file.write_changes([change for act in acts for change in act.changes], forwards=True)
        history.add_step(self._file, step, acts)

    def whole_state(self) -> Campaign[Any, Any]:
        """With every phase, and not only the latest."""
        return replace(self.game.state, phases={phase.id: phase for phase in self.chronicle.phases_as_written()})

    def start_anew(
        self, state: Campaign[Any, Any], carried: Carried, lines: list[Line], actions: Sequence[Action]
    ) -> list[Line]:
        """One step, in which a player's copy becomes a newer one and then takes the `actions` again.
        The `carried` history takes the place of the whole chronicle, until the step is undone.
        """
        with self._transaction(writing=True):
            self._require_current(as_seen=True)
            changes = changes_between(self.whole_state(), state)
            arrival = history.NewAct({"do": TAKE_NEWER_COPY}, changes, lines, [[] for _ in lines], notable=False)
            acts = [arrival, *play(self.game.with_state(state).fork(self.dice), actions, BY_A_CLICK, list)]
            history.forget_what_was_undone(self._file)
            first = add_carried(self._file.database, carried)
            self._store(history.NewStep(_now(), state.company.year, lines[0].text, history.Origin(), None, first), acts)
            if not actions:
                history.mark_sent(self._file)
            self._catch_up()
        return lines

    @property
    def has_unsent_orders(self) -> bool:
        """In a player's copy. To have undone what was sent is something to send too."""
        return not self.to_undo.sent if self.to_undo else bool(self.to_redo and self.to_redo.sent)

    def note_orders_sent(self) -> None:
        with self._transaction(writing=True):
            self._catch_up()
            history.mark_sent(self._file)
            self._adopt(self.game)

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
            self._file.write_changes(history.changes_of(self._file, step.id), forwards=forwards)
            history.mark_step(self._file, step.id, undone=not forwards)
            self._catch_up()
        return step.summary

    def store_upgrade(self) -> None:
        """A file of an older format is otherwise upgraded only along with its first change."""
        self._file.store_upgrade()

    def take_news_of_rescue(self) -> bool:
        """True once, after the file was replaced by one that lacks steps made here. A backup has them."""
        has_news = self._file.has_rescued_steps
        self._file.has_rescued_steps = False
        return has_news

    def save_copy(self, target: Path) -> None:
        self._file.copy_to(target)

    def back_up(self, occasion: Occasion) -> None:
        """A backup that cannot be made stops nobody's play; `backup_problem` says why."""
        self._note_backup(partial(self._file.back_up, occasion))

    @contextmanager
    def backing_up(self) -> Iterator[None]:
        """The backup of a campaign just opened, made on another thread while the block runs. That must not write."""
        with ThreadPoolExecutor(1) as thread:
            copying = thread.submit(self._file.back_up, Occasion.OPENING)
            yield
        self._note_backup(copying.result)

    def _note_backup(self, finish: Callable[[], None]) -> None:
        try:
            finish()
            self.backup_problem = ""
        except FileProblem as problem:
            self.backup_problem = problem.message
