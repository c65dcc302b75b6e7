"""What the window does with files, the clipboard and old steps."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from tor_desktop.campaign.restore import unused_path
from tor_desktop.campaign.revert import plan_revert, reverts_for
from tor_desktop.campaign.session import SUFFIX, Locate, Session
from tor_desktop.exchange.files import safe_file_name, write_file
from tor_desktop.exchange.forum import paper_markup, sentences_markup
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.import_hero import KEEP_BOTH, UPDATE, already_here
from tor_desktop.exchange.importing import ATTACHMENT_SUFFIX, read_heroes
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.exchange.players import players_orders, review, write_players_copy
from tor_desktop.exchange.rules_file import read_rules_file, rules_file
from tor_desktop.exchange.spreadsheets import chronicle_csv, ledger_csv
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.phases.parts import latest_phase
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import capitalised, counted, listed
from tor_desktop.sheet.cells import Card, Column, Row, Text
from tor_desktop.sheet.commands import CopyText
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.offers import card, heading
from tor_desktop.ui import arrivals
from tor_desktop.ui.dialogs.decision import DecisionDialog, QuestionDialog
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.host import PageHost

Commit = Callable[[Callable[[], list[Line]]], None]


class FileCommands:
    """Each raises a refusal if it cannot be done; `run` shows that."""

    def __init__(
        self, owner: QWidget, session: Session, host: PageHost, commit: Commit, tell: Callable[[str], None]
    ) -> None:
        self._owner, self._session, self._host, self._commit, self._tell = owner, session, host, commit, tell

    def run(self, command: Callable[[], object]) -> None:
        try:
            if self._host.finish_typing():
                command()
        except Refusal as refusal:
            show_message(self._owner, "That was not done", refusal.message)

    def _ask_to_open(self, title: str, kinds: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(
            self._owner, title, str(self._session.path.parent), f"{kinds};;All files (*)"
        )
        return Path(name) if name else None

    def _save(self, name: str, suffix: str, write: Callable[[Path], object]) -> None:
        suggested = unused_path(self._session.path.with_name(f"{safe_file_name(name)}{suffix}"))
        if chosen := QFileDialog.getSaveFileName(self._owner, "Save", str(suggested), f"*{Path(f'x{suffix}').suffix}")[
            0
        ]:
            write(Path(chosen))
            self._tell(f"Wrote {chosen}")

    def _save_data(self, name: str, suffix: str, data: bytes) -> None:
        self._save(name, suffix, lambda path: write_file(path, data))

    def _decide(
        self, title: str, remark: str, shown: Card | list[Card], ways: Mapping[str, Sequence[Action]], *locate: Locate
    ) -> None:
        def commit(actions: Sequence[Action]) -> None:
            self._commit(lambda: self._session.commit(actions, *locate, as_seen=True))

        DecisionDialog(
            self._owner, self._host, title, remark, shown, {label: partial(commit, way) for label, way in ways.items()}
        ).open()

    def save_copy(self) -> None:
        self._save(f"{self._session.path.stem} copy", SUFFIX, self._session.save_copy)

    def export_hero(self, hero: Hero) -> None:
        self._save_data(hero.name, ATTACHMENT_SUFFIX, hero_file(self._session.game, hero))

    def export_players_copy(self, hero: Hero) -> None:
        self._save(f"{hero.name}'s copy", SUFFIX, partial(write_players_copy, self._session, hero))

    def send_orders(self) -> None:
        data, game = players_orders(self._session), self._session.game
        self._save_data(f"{game.hero(game.company.copy_for).name}'s orders", ".toml", data)

    def export_chronicle(self) -> None:
        self._save_data("Chronicle", ".csv", chronicle_csv(self._session))

    def export_ledger(self) -> None:
        self._save_data("Treasure ledger", ".csv", ledger_csv(self._session))

    def export_rules(self) -> None:
        company = self._session.game.company
        self._save_data(f"{company.name} house rules", ".toml", rules_file(company))

    def import_rules(self) -> None:
        if path := self._ask_to_open("House rules", "House rules (*.toml *.txt)"):
            action = read_rules_file(path, self._session.game)
            rows = [(Text(line.text),) for line in self._session.preview([action])]
            shown = card("", rows, ruled=True, empty="They would change nothing.")
            self._decide(f"Rules in {path.name}", "They are laid over your own changes.", shown, {"Import": [action]})

    def copy_paper(self, command: CopyText) -> None:
        if command.sentences:
            self.copy(sentences_markup(command.sentences, command.markup))
            return
        game, edition = self._session.game, self._session.edition
        paper = (
            edition.hero_paper(game, game.hero(command.hero))
            if command.hero
            else edition.phase_report(game, latest_phase(game))
        )
        self.copy(paper_markup(paper, command.markup))

    def copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self._tell("Copied; paste it in your post.")

    def take_orders(self, path: Path | None = None) -> None:
        if (path := path or self._ask_to_open("Orders", "Orders (*.toml *.txt)")) is None:
            return
        orders = read_orders_file(path, self._session.edition.id)
        reviewed = review(self._session, orders)
        marked = sum(bool(each.marks) for each in reviewed)
        # What is marked comes first, so that no length of file can hide it.
        rows = [
            (Text(each.text), Text(capitalised(listed(each.marks)), "warning"))
            for each in sorted(reviewed, key=lambda each: not each.marks)
        ]
        shown = card(
            "", rows, columns=(Column(weight=5), Column(weight=2)), ruled=True, empty="They would change nothing."
        )
        remark = f"{counted(marked, 'order')} marked for your eye. " if marked else ""
        self._decide(
            f"Orders from {orders.heading.hero or 'no named hero'}",
            f"{remark}All of {path.name} is applied as one step.",
            shown,
            {"Apply": orders.actions},
            orders.locate,
        )

    def import_heroes(self, path: Path | None = None) -> None:
        if path := path or self._ask_to_open("A hero", "Heroes (*.json *.pdf *.txt)"):
            self._import(path, {})

    def paste_heroes(self) -> None:
        QuestionDialog(
            self._owner,
            "Import pasted text",
            "The text that Azrapse's builder saves, a share code or link of the TOR2e tracker, or a hero file's text.",
            [Field("text", "Text", "notes")],
            lambda answers: self._import(answers["text"].encode(errors="replace"), {}),
        ).open()

    def _import(self, source: Path | bytes, cultures: Mapping[str, str]) -> None:
        session, game = self._session, self._session.game
        batch = read_heroes(source, session, cultures)
        if batch.questions and cultures:
            raise Refusal(f"Choose a culture for {listed(each.hero for each in batch.questions)}.")
        if batch.questions:
            why = batch.questions[0].why if len(batch.questions) == 1 else "The file does not tell for these heroes."
            fields = arrivals.culture_fields(game, batch)
            QuestionDialog(self._owner, "Which culture?", why, fields, partial(self._import, source)).open()
            return
        known = [each.hero.name for each in batch.arrivals if already_here(game, each.hero)]
        if not (known or batch.tool):
            self._commit(lambda: session.commit(batch.actions(game, None), as_seen=True))
            return
        ways = {"Keep both": KEEP_BOTH, "Update": UPDATE} if known else {"Import": None}
        self._decide(
            *arrivals.headline(batch, known),
            arrivals.report_cards(session, batch),
            {label: batch.actions(game, way) for label, way in ways.items()},
        )

    def revert(self, step: int) -> None:
        plan = plan_revert(self._session.game, self._session.chronicle, step)
        possible = {
            "Revert": not plan.obstacle and [plan.alone],
            "Revert these too": plan.later and not plan.is_stuck and [*plan.later, plan.alone],
            "Waive the difference": plan.obstacle and plan.can_waive and [replace(plan.alone, waive=True)],
        }
        # With none, this is refused with the reason.
        ways = {label: way for label, way in possible.items() if way} or {
            "": reverts_for(plan, also=False, waive=False)
        }
        rows: list[Row] = [(Text(plan.obstacle, "warning"),)] if plan.obstacle else []
        for label, way in ways.items():
            rows += [heading(label), *((Text(line.text),) for line in self._session.preview(way))]
        self._decide(
            "Revert this step", "What came after it is kept. The revert is itself a step.", card("", rows), ways
        )
