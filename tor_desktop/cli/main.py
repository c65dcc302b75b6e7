"""The commands and their options."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from tor_desktop import APP_NAME, VERSION
from tor_desktop.campaign.session import Session
from tor_desktop.cli import campaigns, description, printing
from tor_desktop.cli.campaigns import Options
from tor_desktop.cli.outcome import exit_status
from tor_desktop.cli.screen import open_window
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange.print_job import BOOK, PARTS
from tor_desktop.user.preferences import Look, PaperSize

Parser = argparse.ArgumentParser
_BAR_WIDTH = 30


class _Commands:
    """It starts with none. Each group imports its own modules, so that printing need not wait for them all."""

    def __init__(self) -> None:
        about = "An unofficial manager for The One Ring roleplaying game. With no command, the window opens."
        self.parser = Parser(
            "tor-desktop", usage="tor-desktop [CAMPAIGN]\n       tor-desktop COMMAND ...", description=about
        )
        self.parser.add_argument("--version", action="version", version=f"{APP_NAME} {VERSION}")
        self._commands = self.parser.add_subparsers(
            title="commands", metavar="COMMAND", required=True, prog="tor-desktop"
        )

    @property
    def names(self) -> list[str]:
        return list(self._commands.choices)

    def add_all(self) -> None:
        self._add_beginnings()
        self._add_changes()
        self._add_second_thoughts()
        self._add_views()
        self.add_printing()
        self._add_exports()

    def _add(self, name: str, run: Callable[[Options], None], purpose: str) -> Parser:
        added = self._commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(run=run)
        return added

    def _on_campaign(
        self, name: str, run: Callable[[Options, Session], None], purpose: str, *, hero: bool = False
    ) -> Parser:
        def opened(options: Options) -> None:
            with Session(options.campaign, progress=show_upgrade) as session:
                run(options, session)

        added = self._add(name, opened, purpose)
        added.add_argument("campaign", type=Path)
        if hero:
            added.add_argument("--hero", metavar="NAME")
        return added

    def _add_beginnings(self) -> None:
        demo = self._add("demo", printing.demo, "play the sample company's Year's End, print it and open it")
        demo.add_argument("folder", type=Path, nargs="?", help="where its own folder is made (default: your documents)")
        new = self._add("new", campaigns.new, "create a campaign")
        new.add_argument("campaign", type=Path)
        new.add_argument("--with", dest="on", action="append", default=[], metavar="A,B", help="modules or settings")
        new.add_argument("--without", dest="off", action="append", default=[], metavar="A,B")
        new.add_argument("--by-the-book", action="store_true", help="with no house rules but those given")
        new.add_argument("--player", action="store_true", help="for a player's own heroes, with no Loremaster's pages")
        new.add_argument("--year", type=int)
        new.add_argument("--name", help="of the company (default: that of the file)")
        for each in (demo, new):
            each.add_argument("--rules", default=DEFAULT_EDITION, metavar="ID")
        restore = self._add(
            "restore", campaigns.restore_backup, "list a campaign's backups, or restore one as a new file"
        )
        restore.add_argument("campaign", type=Path)
        restore.add_argument("number", type=int, nargs="?")

    def _add_changes(self) -> None:
        from tor_desktop.cli import house_rules, incoming
        from tor_desktop.exchange.import_hero import KEEP_BOTH, UPDATE

        apply = self._on_campaign(
            "apply", incoming.apply, "apply an orders file, all or nothing, or a filled worksheet, as one step"
        )
        apply.add_argument("orders", type=Path)
        apply.add_argument("--dry-run", action="store_true")
        apply.add_argument("--accept", action="store_true", help="apply a player's orders even if some are marked")
        apply.add_argument("--skip", type=int, action="append", default=[], metavar="N", help="leave out the Nth order")
        arrival = self._on_campaign(
            "import", incoming.import_heroes, "bring in heroes from a file of any kind, or a newer player's copy"
        )
        arrival.add_argument("file", type=Path, help="or - for standard input")
        arrival.add_argument(
            "--culture", action="append", default=[], metavar="[HERO=]CULTURE", help="where it cannot be told"
        )
        arrival.add_argument(
            "--match", action="append", default=[], metavar="THEIRS=OURS", help="for a name that is not known here"
        )
        arrival.add_argument("--dry-run", action="store_true")
        arrival.add_argument("--accept", action="store_true", help="with --update, even if that loses newer changes")
        arrival.add_argument(
            "--skip", type=int, action="append", default=[], metavar="N", help="leave out a fillable page's Nth change"
        )
        ways = {"--keep": "keep the campaign's figure", "--take": "take the sheet's", "--add": "apply both changes"}
        ways["--once"] = "count a worksheet's purchases once"
        for way, what in ways.items():
            arrival.add_argument(way, type=int, action="append", default=[], metavar="N", help=f"in change N, {what}")
        if_here = arrival.add_mutually_exclusive_group()
        for way in (UPDATE, KEEP_BOTH):
            if_here.add_argument(
                f"--{way}", dest="if_here", action="store_const", const=way, help="if the hero is already there"
            )
        atlas = self._on_campaign("map", incoming.take_map, "use a picture of your own as the map")
        atlas.add_argument("picture", type=Path)
        house_rules.add_options(self._on_campaign("rules", house_rules.run, house_rules.PURPOSE))
        self._on_campaign("undo", campaigns.undo, "take back the last step")
        self._on_campaign("redo", campaigns.redo, "bring back the last step undone")

    def _add_second_thoughts(self) -> None:
        from tor_desktop.cli import chronicle

        secret = self._on_campaign("secret", chronicle.mark_journal, "keep an old journal entry from players")
        journal = self._on_campaign("journal", chronicle.edit_journal, "change or strike out an old journal entry")
        revert = self._on_campaign("revert", chronicle.revert, "take back one old step, and keep what came after")
        amend = self._on_campaign("amend", chronicle.amend, "correct a figure in an old step, and keep what came after")
        for each in (secret, journal, revert, amend):
            each.add_argument("step", type=_step, help="its number in `log --steps`")
        secret.add_argument("--lift", action="store_true", help="let players see it again")
        words = journal.add_mutually_exclusive_group()
        words.add_argument("--text")
        words.add_argument("--remove", action="store_true")
        journal.add_argument("--day")
        amend.add_argument("figures", nargs="+", metavar="FIELD=VALUE", help="such as treasure=42, or roll=7")
        amend.add_argument("--dry-run", action="store_true")
        for each in (journal, amend):
            each.add_argument("--nth", type=int, metavar="N", help="which of them, if the step has several")
        for each in (revert, amend):
            each.add_argument("--reason", default="", help="for the ledger")
            ways = each.add_mutually_exclusive_group()
            ways.add_argument("--also", action="store_true", help="revert the later steps that stand in its way too")
            ways.add_argument("--waive", action="store_true", help="take back what can be, and let the rest stand")

    def _add_views(self) -> None:
        from tor_desktop.cli import chronicle

        show = self._on_campaign("show", campaigns.show, "show the present state", hero=True)
        show.add_argument("--json", action="store_true")
        show.add_argument("--as-player", action="store_true", help="without the Loremaster's secrets")
        show.add_argument("--as-in", type=_year, metavar="YEAR", help="as that year left it")
        self._on_campaign("plan", campaigns.plan, "show what is planned, and when it can be had", hero=True)
        log = self._on_campaign("log", chronicle.log, "show the chronicle", hero=True)
        log.add_argument("--year", type=_year, default=0)
        log.add_argument("--find", default="", metavar="WORDS")
        log.add_argument("--steps", action="store_true", help="with the number of each step")
        log.add_argument("--story", action="store_true", help="as the story has it, with small steps left out")
        ledger = self._on_campaign("ledger", chronicle.ledger, "show the accounts of points and Treasure", hero=True)
        ledger.add_argument("--year", type=_year, default=0)
        self._on_campaign(
            "actions",
            lambda _, session: print(description.action_manual(session)),
            "list every action, with its fields",
        )

    def add_printing(self) -> None:
        pdf = self._on_campaign("pdf", printing.pdf, "print sheets, or other parts, for all heroes or one", hero=True)
        pdf.add_argument("--parts", default="", metavar="A,B", help=f"any of {', '.join(PARTS)} (default: sheets)")
        pdf.add_argument("--book", action="store_true", help=f"the company book: {', '.join(BOOK)}")
        pdf.add_argument("--players", action="store_true", help="the players' edition, with none of your secrets")
        pdf.add_argument("--fillable", action="store_true", help="sheets and worksheets with fields, to import again")
        pdf.add_argument("--each", action="store_true", help="one PDF for each player, in the folder given as output")
        pdf.add_argument("--as-in", type=_year, metavar="YEAR", help="as that year left them")
        report = self._on_campaign(
            "report", printing.report, "print the report of the latest phase, or of one Year's End"
        )
        for each in (pdf, report):
            _add_looks(each, "plain")
            _add_output(each, is_required=True)
        _add_report_year(report)

    def _add_exports(self) -> None:
        from tor_desktop.cli import exports

        export = self._on_campaign(
            "export",
            exports.export,
            "write a hero, a report, a step or the chronicle as text, or a hero as a picture",
            hero=True,
        )
        _add_looks(export, "parchment")
        export.add_argument("--as", dest="kind", type=str.lower, choices=exports.EXPORTED, required=True)
        export.add_argument("--secrets", action="store_true", help="keep the Loremaster's, in a hero file or chronicle")
        what = export.add_mutually_exclusive_group()
        for flag in ("--report", "--chronicle", "--ledger"):
            what.add_argument(flag, action="store_true")
        what.add_argument("--recap", type=_step, nargs="?", const=0, metavar="SESSION", help="by default, of the last")
        export.add_argument("--of", metavar="ACCOUNT", help="with --ledger: a kind of points, or all")
        what.add_argument("--step", type=_step, help="such as a roll; its number in `log --steps`")
        _add_report_year(export)
        copy = self._on_campaign("copy", campaigns.copy, "save a copy; with --hero, that player's copy", hero=True)
        copy.add_argument("--each", action="store_true", help="every player's copy, in the folder given as output")
        orders = self._on_campaign(
            "orders", exports.orders, "write what was chosen in a player's copy as an orders file"
        )
        for each in (copy, export, orders):
            _add_output(each, is_required=each is copy)


def _add_looks(command: Parser, usual: Look) -> None:
    command.add_argument("--paper", type=str.lower, choices=get_args(PaperSize))
    command.add_argument("--style", type=str.lower, choices=get_args(Look), default=usual)


def _add_report_year(command: Parser) -> None:
    command.add_argument("--year", type=_year, help="of the Year's End to report")


def _add_output(command: Parser, *, is_required: bool) -> None:
    command.add_argument("-o", "--output", type=Path, required=is_required, metavar="FILE")


def show_upgrade(share: float) -> None:
    """A bar on the terminal, while a campaign of an older format is brought up to date."""
    if sys.stderr.isatty():
        bar = "#" * round(share * _BAR_WIDTH)
        print(f"\rUpgrading [{bar:{_BAR_WIDTH}}] {share:4.0%}", end="\n" if share == 1 else "", file=sys.stderr)


def _step(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise argparse.ArgumentTypeError(f"{text} is not the number of a step")
    return int(text)


def _year(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 4):
        raise argparse.ArgumentTypeError(f"{text} is not a year")
    return int(text)


def _names_a_campaign(word: str, commands: list[str]) -> bool:
    """Any other lone word is a misspelt command."""
    return word not in commands and not word.startswith("-") and (Path(word).exists() or bool(Path(word).suffix))


def _commands_for(words: list[str]) -> _Commands:
    commands = _Commands()
    commands.add_printing()
    if words and words[0] in commands.names:
        return commands
    commands = _Commands()
    commands.add_all()
    return commands


def run_command(words: list[str]) -> None:
    commands = _commands_for(words)
    if not words or (len(words) == 1 and _names_a_campaign(words[0], commands.names)):
        open_window(Path(words[0]) if words else None)
    else:
        options = commands.parser.parse_args(words)
        options.run(options)


def main(arguments: Sequence[str] | None = None) -> int:
    return exit_status(run_command, list(sys.argv[1:] if arguments is None else arguments))
