"""What the window does with files and the clipboard."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tor_desktop.campaign.playing import BY_A_CLICK
from tor_desktop.campaign.secrecy import public_record
from tor_desktop.campaign.session import SUFFIX
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.forum import paper_markup, sentences_markup
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.importing import read_heroes
from tor_desktop.exchange.players_copy import write_copy
from tor_desktop.exchange.print_job import print_job
from tor_desktop.exchange.returns import returns_in
from tor_desktop.exchange.rules_file import read_rules_file, rules_file
from tor_desktop.exchange.spreadsheets import chronicle_csv
from tor_desktop.rules.action import Action
from tor_desktop.rules.phases.parts import need_latest_phase
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.commands import (
    AmendAct,
    ChooseMapPicture,
    Command,
    CopyText,
    EditEntry,
    ImportHeroes,
    OpenRecap,
    RevertStep,
    SaveLedgers,
    SendOrders,
    TakeNewerCopy,
    TakeOrders,
    WriteCopies,
)
from tor_desktop.sheet.composed import Composed
from tor_desktop.sheet.pages import Card, Column
from tor_desktop.ui import arrivals
from tor_desktop.ui.desk import Desk
from tor_desktop.ui.dialogs.decision import DecisionDialog, QuestionDialog, paste_dialog
from tor_desktop.ui.dialogs.import_report import ImportReport
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.post_commands import PostCommands

if TYPE_CHECKING:
    from tor_desktop.ui.chronicle_commands import ChronicleCommands


class FileCommands(Desk):
    """Each raises a refusal if it cannot be done; `run` shows that."""

    @cached_property
    def post(self) -> PostCommands:
        return self._another(PostCommands)

    @cached_property
    def chronicle(self) -> "ChronicleCommands":
        from tor_desktop.ui.chronicle_commands import ChronicleCommands

        return self._another(ChronicleCommands)

    def run(self, command: Callable[[], object]) -> None:
        try:
            if self._host.finish_typing():
                command()
        except Refusal as refusal:
            show_message(self._owner, "That was not done", refusal.message)

    def follow(self, command: Command) -> None:
        match command:
            case CopyText():
                self.run(partial(self.copy_paper, command))
            case ImportHeroes():
                self.run(self.import_heroes)
            case ChooseMapPicture():
                from tor_desktop.ui.map_commands import MapCommands

                self.run(self._another(MapCommands).choose_picture)
            case TakeOrders():
                self.run(self.post.take_orders)
            case WriteCopies():
                self.run(self.post.write_copies)
            case SendOrders():
                self.run(self.post.send_orders)
            case TakeNewerCopy():
                self.run(self.post.take_newer_copy)
            case AmendAct() | EditEntry() | RevertStep() | OpenRecap() | SaveLedgers():
                self.run(partial(self.chronicle.follow, command))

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

    def export_chronicle(self) -> None:
        public = chronicle_csv(self._session)
        whole = chronicle_csv(self._session, with_secrets=True)
        self._save_for_whom("Chronicle", FileKind.CSV, public, whole if whole != public else None)

    def export_rules(self) -> None:
        company = self._session.game.company
        public = rules_file(company)
        whole = rules_file(company, with_secrets=True)
        self._save_for_whom(f"{company.name} house rules", FileKind.RULES, public, whole if whole != public else None)

    def take_in(self, path: Path, kind: FileKind) -> None:
        readers = {
            FileKind.ORDERS: self.post.take_orders,
            FileKind.RULES: self.import_rules,
            FileKind.CAMPAIGN: self.post.take_newer_copy,
        }
        readers.get(kind, self.import_heroes)(path)

    def import_rules(self, path: Path | None = None) -> None:
        if path := path or self._ask_to_open("House rules", "House rules (*.toml *.txt)"):
            action = read_rules_file(path, self._session.game)
            rows = [(Text(line.text),) for line in self._session.preview([action])]
            shown = card("", rows, ruled=True, empty="They would change nothing.")
            self._decide(f"Rules in {path.name}", "They are laid over your own changes.", shown, {"Import": [action]})

    def copy_paper(self, command: CopyText) -> None:
        if command.sentences or command.step:
            sentences = command.sentences or self._session.chronicle.public_sentences(command.step)
            self.copy(sentences_markup(sentences, command.markup))
            return
        game = self._session.game
        job = print_job(self._session, game.heroes, ())
        if command.hero:
            paper = job.sheet_in_cards(game.hero(command.hero))
        else:
            paper = job.report(game.story.as_amended(need_latest_phase(game)))
        self.copy(paper_markup(paper, command.markup))

    def _sheet(self, hero: Hero) -> Composed:
        return print_job(self._session, [hero], ()).sheet(hero)

    def _picture(self, hero: Hero) -> bytes:
        from tor_desktop.pdf.picture import picture_of

        return picture_of(self._sheet(hero), self._session.game.company, "a4", "parchment").data

    def copy_in_brief(self, hero: Hero) -> None:
        from tor_desktop.exchange.chat import chat_text

        self.copy(chat_text(self._sheet(hero)))

    def copy_picture(self, hero: Hero) -> None:
        QApplication.clipboard().setImage(QImage.fromData(self._picture(hero)))
        self._tell("Copied; paste it in your chat.")

    def save_picture(self, hero: Hero) -> None:
        self._save_data(hero.name, FileKind.PICTURE, self._picture(hero))

    def import_heroes(self, path: Path | None = None) -> None:
        if path := path or self._ask_to_open("A hero", "Heroes (*.json *.pdf *.txt)"):
            if returns := returns_in(path, self._session):
                self.post.take_returns(returns)
            else:
                self._import(path, {})

    def paste_heroes(self) -> None:
        paste_dialog(self._owner, self.import_pasted).open()

    def import_pasted(self, text: str) -> None:
        self._import(text.encode(errors="replace"), {})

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
        if not (batch.tool or batch.remark or any(batch.comparisons(session))):
            self._commit(lambda: session.commit(batch.actions(session.game, None), as_seen=True))
            return
        commit = self._committing()
        read = partial(read_heroes, source, session)
        ImportReport(
            self._owner, self._host, session, batch, cultures, read, lambda actions: commit(actions, BY_A_CLICK)
        ).open()
