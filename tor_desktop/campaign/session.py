"""An open campaign: the one door through which the window and the command line change it."""

import random
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import UNSET

from tor_desktop.campaign.changes import Change, changes_between, patched
from tor_desktop.campaign.reading import read
from tor_desktop.campaign.rule_data import manifest_of, tables_for
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Dice, Game, Line
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Campaign, Holding, Phase
from tor_desktop.sheet.wizard import AnyGame
from tor_desktop.store import history
from tor_desktop.store.errors import DAMAGED, file_problem
from tor_desktop.store.file import CampaignFile, create_file
from tor_desktop.store.schema import COMPANY

SUFFIX = ".tor"
Locate = Callable[[int, Refusal], Refusal]


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class _Heading(msgspec.Struct):
    rules: str


def _as_it_is(index: int, refusal: Refusal) -> Refusal:
    return refusal


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def create_campaign(path: Path, edition: str, *, name: str, year: object, switched_on: Sequence[str]) -> None:
    manifest = manifest_of(edition)
    fields = {"name": name, "rules": edition, "year": manifest.first_year if year is None else year}
    fields["modules"] = [key for key in manifest.modules if key in switched_on]
    fields["settings"] = [key for key in manifest.settings if key in switched_on]
    create_file(path, _json(read(fields, EDITIONS[edition].company_type)))


class Session:
    """`game` is the campaign as last read or written; fork it for a what-if."""

    game: AnyGame

    def __init__(self, path: Path, dice: Dice | None = None) -> None:
        self.path = path
        self.dice = dice or RandomDice()
        self._file = CampaignFile(path)
        self._version: object = None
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
        documents = self._file.documents
        company = next(iter(documents(COMPANY)), "")
        rules = msgspec.json.decode(company, type=_Heading).rules
        if rules not in EDITIONS:
            raise file_problem(self.path, f"uses the rules “{rules}”, which need a newer tor-desktop")
        self.edition = edition = EDITIONS[rules]

        def by_id(texts: list[str], kind: type) -> dict[str, Any]:
            records: list[Any] = [msgspec.json.decode(text, type=kind) for text in texts]
            return {record.id: record for record in records}

        state = Campaign(
            company=msgspec.json.decode(company, type=edition.company_type),
            heroes=by_id(documents("heroes"), edition.hero_type),
            holdings=by_id(documents("holdings"), Holding),
            phases=by_id(documents("phases", only_last=True), Phase),
        )
        self._adopt(Game(state, tables_for, edition.hooks, lambda: str(uuid.uuid4())))
        return True

    def _adopt(self, game: AnyGame) -> None:
        self.game, self._version = game, self._file.version()
        self.to_undo = history.next_step(self._file, undone=False)
        self.to_redo = history.next_step(self._file, undone=True)

    def preview(self, actions: Sequence[Action], locate: Locate = _as_it_is) -> list[Line]:
        """What a commit would say. It never rolls."""
        return [line for _, lines, _ in self._play(self.game.fork(), actions, locate) for line in lines]

    def _play(
        self, game: AnyGame, actions: Sequence[Action], locate: Locate
    ) -> list[tuple[Action, list[Line], list[Change]]]:
        played = []
        for index, action in enumerate(actions):
            before = game.state
            try:
                lines = game.run(action)
            except Refusal as refusal:
                if game.awaits_roll and refusal.kind != Kind.BAD_INPUT:
                    refusal.message += " That may depend on a roll still to be made."
                raise locate(index, refusal) from None
            changes = changes_between(before, game.state)
            played += [(action, lines, changes)] if lines or changes else []
        return played

    def commit(self, actions: Sequence[Action], locate: Locate = _as_it_is, *, as_seen: bool = False) -> list[Line]:
        """One step: all of it or none. With `as_seen` it is refused if the file has changed since it was last read."""
        with self._transaction(writing=True):
            self._require_current(as_seen=as_seen)
            game = self.game.fork(self.dice)
            played = self._play(game, actions, locate)
            if not played:
                return []
            self._write([change for _, _, changes in played for change in changes], forwards=True)
            acts = [
                history.StoredAct(
                    _json(action), _json(changes), [(line.year, line.text, line.heroes) for line in lines]
                )
                for action, lines, changes in played
            ]
            said = [line for _, lines, _ in played for line in lines]
            more = f" (and {len(played) - 1} more)" if len(played) > 1 else ""
            summary = (said[0].text if said else played[0][0].order_name()) + more
            history.add_step(self._file, datetime.now(UTC).isoformat(timespec="seconds"), summary, acts)
            self._adopt(game.fork())
        return said

    def _write(self, changes: list[Change], *, forwards: bool) -> None:
        documents: dict[tuple[str, str], Any] = {}
        for change in changes if forwards else reversed(changes):
            place = (change.table, change.key)
            if place not in documents:
                stored = self._file.document(*place)
                documents[place] = msgspec.json.decode(stored) if stored else UNSET
            # Through JSON, so that later patches cannot reach into the change's own copy.
            value = change.after if forwards else change.before
            documents[place] = patched(
                documents[place], change.path, value if value is UNSET else msgspec.json.decode(_json(value))
            )
        for (table, key), document in documents.items():
            if document is UNSET:
                self._file.delete_document(table, key)
            else:
                self._file.put_document(table, key, _json(document), document)
        self._file.mark_written()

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
            self._write(
                [each for text in stored for each in msgspec.json.decode(text, type=list[Change])], forwards=forwards
            )
            history.mark_step(self._file, step.id, undone=not forwards)
            self._catch_up()
        return step.summary

    def _require_current(self, *, as_seen: bool) -> None:
        if self._catch_up() and as_seen:
            raise Refusal("Another program has just changed the campaign, so that was not done. Look again, and retry.")

    def chronicle(self, *, hero: str = "", year: int = 0, limit: int | None = None) -> list[history.ChronicleEntry]:
        with self._transaction():
            return history.entries(self._file, hero=hero, year=year, limit=limit)

    def chronicle_years(self) -> list[int]:
        with self._transaction():
            return history.years(self._file)

    def phases(self) -> list[Phase]:
        with self._transaction():
            return [msgspec.json.decode(text, type=Phase) for text in self._file.documents("phases")]
