"""What the window does with files, the clipboard and old steps."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.playing import BY_A_CLICK, Delivery
from tor_desktop.campaign.revert.plan import plan_revert, reverts_for
from tor_desktop.campaign.secrecy import public_record
from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.forum import Markup, paper_markup, sentences_markup
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.importing import ATTACHMENT_SUFFIX, read_heroes
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.exchange.players_copy import players_orders, write_copy, write_players_copy
from tor_desktop.exchange.print_job import print_job
from tor_desktop.exchange.rules_file import read_rules_file, rules_file
from tor_desktop.exchange.spreadsheets import chronicle_csv, ledger_csv
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.phases.parts import need_latest_phase
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import card, heading
from tor_desktop.sheet.cells import Card, Column, Row, Text
from tor_desktop.sheet.commands import CopyText
from tor_desktop.sheet.forms import Field
from tor_desktop.ui import arrivals
from tor_desktop.ui.dialogs.decision import DecisionDialog, QuestionDialog
from tor_desktop.ui.dialogs.import_report import ImportReport
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.dialogs.orders import OrdersDialog
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.order_cards import outgoing_card

Commit = Callable[[Callable[[], list[Line]]], None]


class FileCommands:
    """Each raises a refusal if it cannot be done; `run` shows that."""

    def __init__(
        self, owner: QWidget, session: Session, host: PageHost, commit: Commit, tell: Callable[[str], None]
    ) -> None:
        self._owner = owner
        self._session = session
        self._host = host
        self._commit = commit
        self._tell = tell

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
        chosen, _ = QFileDialog.getSaveFileName(self._owner, "Save", str(suggested), f"*{suggested.suffix}")
        if chosen:
            write(Path(chosen))
            self._tell(f"Wrote {chosen}")

    def _save_data(self, name: str, kind: FileKind, data: bytes) -> None:
        suffix = ATTACHMENT_SUFFIX if kind is FileKind.HERO else kind.endings[0]
        self._save(name, suffix, lambda path: write_file(path, data, kind))

    def _save_for_whom(self, name: str, kind: FileKind, public: bytes, whole: bytes | None) -> None:
        """`whole` is the file with the Loremaster's secrets, if there are any."""
        if whole is None:
            self._save_data(name, kind, public)
            return
        rows = [
            (Text("For players", "strong"), Text("Your secrets are left out.")),
            (Text("With my secrets", "strong"), Text("For your own use, such as in another campaign of yours.")),
        ]
        ways = {
            "With my secrets…": partial(self._save_data, f"{name} (with secrets)", kind, whole),
            "For players…": partial(self._save_data, name, kind, public),
        }
        shown = card("", rows, columns=(Column(), Column(weight=1)), ruled=True)
        DecisionDialog(self._owner, self._host, "Who is the file for?", name, shown, ways).open()

    def _committing(self) -> Callable[[Sequence[Action], Delivery], None]:
        """For actions that are worked out from the campaign as it is now. They are refused if it changes meanwhile."""
        state = self._session.game.state

        def commit(actions: Sequence[Action], delivery: Delivery) -> None:
            if self._session.game.state != state:
                raise Refusal("Another program has changed the campaign meanwhile. Close this, and look again.")
            self._commit(lambda: self._session.commit(actions, delivery, as_seen=True))

        return commit

    def _decide(self, title: str, remark: str, shown: Card | list[Card], ways: Mapping[str, Sequence[Action]]) -> None:
        commit = self._committing()
        choices = {label: partial(commit, way, BY_A_CLICK) for label, way in ways.items()}
        DecisionDialog(self._owner, self._host, title, remark, shown, choices).open()

    def save_copy(self) -> None:
        self._save(f"{self._session.path.stem} copy", SUFFIX, partial(write_copy, self._session))

    def export_hero(self, hero: Hero) -> None:
        game = self._session.game
        has_secrets = hero != public_record(game.company.rules, hero)
        whole = hero_file(game, hero, with_secrets=True) if has_secrets else None
        self._save_for_whom(hero.name, FileKind.HERO, hero_file(game, hero), whole)

    def export_players_copy(self, hero: Hero) -> None:
        self._save(f"{hero.name}'s copy", SUFFIX, partial(write_players_copy, self._session, hero))

    def send_orders(self) -> None:
        outgoing = players_orders(self._session)
        save = partial(self._save_data, f"{outgoing.hero}'s orders", FileKind.ORDERS, outgoing.data)
        remark = "Save them as a file, and send that to your Loremaster. What you have sent before is not done twice."
        DecisionDialog(self._owner, self._host, "Your orders", remark, outgoing_card(outgoing), {"Save…": save}).open()

    def export_chronicle(self) -> None:
        public = chronicle_csv(self._session)
        whole = chronicle_csv(self._session, with_secrets=True)
        self._save_for_whom("Chronicle", FileKind.CSV, public, whole if whole != public else None)

    def export_ledger(self) -> None:
        self._save_data("Treasure ledger", FileKind.CSV, ledger_csv(self._session))

    def export_rules(self) -> None:
        company = self._session.game.company
        public = rules_file(company)
        whole = rules_file(company, with_secrets=True)
        self._save_for_whom(f"{company.name} house rules", FileKind.RULES, public, whole if whole != public else None)

    def take_in(self, path: Path, kind: FileKind) -> None:
        readers = {FileKind.ORDERS: self.take_orders, FileKind.RULES: self.import_rules}
        readers.get(kind, self.import_heroes)(path)

    def import_rules(self, path: Path | None = None) -> None:
        if path := path or self._ask_to_open("House rules", "House rules (*.toml *.txt)"):
            action = read_rules_file(path, self._session.game)
            rows = [(Text(line.text),) for line in self._session.preview([action])]
            shown = card("", rows, ruled=True, empty="They would change nothing.")
            self._decide(f"Rules in {path.name}", "They are laid over your own changes.", shown, {"Import": [action]})

    def take_orders(self, path: Path | None = None) -> None:
        if (path := path or self._ask_to_open("Orders", "Orders (*.toml *.txt)")) is None:
            return
        orders = read_orders_file(path, self._session.edition.id)
        commit = self._committing()
        OrdersDialog(
            self._owner, self._host.notifier, self._session, orders, lambda plan: commit(plan.actions, plan.delivery)
        ).open()

    def copy_paper(self, command: CopyText) -> None:
        if command.sentences:
            self.copy(sentences_markup(command.sentences, command.markup))
            return
        game = self._session.game
        job = print_job(self._session, game.heroes, ())
        paper = job.sheet(game.hero(command.hero)) if command.hero else job.report(need_latest_phase(game))
        self.copy(paper_markup(paper, command.markup))

    def copy_step(self, step: int, markup: Markup) -> None:
        self.copy(sentences_markup(self._session.chronicle.public_sentences(step), markup))

    def copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self._tell("Copied; paste it in your post.")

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
        session = self._session
        batch = read_heroes(source, session, cultures)
        if batch.questions and cultures:
            raise Refusal(f"Choose a culture for {listed(each.hero for each in batch.questions)}.")
        if batch.questions:
            why = batch.questions[0].why if len(batch.questions) == 1 else "The file does not tell for these heroes."
            fields = arrivals.culture_fields(session.game, batch)
            QuestionDialog(self._owner, "Which culture?", why, fields, partial(self._import, source)).open()
            return
        if not (batch.tool or any(batch.comparisons(session))):
            self._commit(lambda: session.commit(batch.actions(session.game, None), as_seen=True))
            return
        commit = self._committing()
        read = partial(read_heroes, source, session)
        ImportReport(
            self._owner, self._host, session, batch, cultures, read, lambda actions: commit(actions, BY_A_CLICK)
        ).open()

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
