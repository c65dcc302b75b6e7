"""The command line. It loads Qt only to open a window, and reportlab only to print."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tor_desktop.campaign import overview
from tor_desktop.campaign.crash_log import report_crash
from tor_desktop.campaign.preferences import PaperSize, documents_folder, load_preferences
from tor_desktop.campaign.rule_data import find_edition, manifest_of
from tor_desktop.campaign.session import Session, create_campaign
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange import sample
from tor_desktop.exchange.files import safe_file_name, write_pdf
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import dotted, listed
from tor_desktop.sheet.cells import Paper
from tor_desktop.sheet.text import paper_text

Options = argparse.Namespace
Parser = argparse.ArgumentParser


def _new(options: Options) -> None:
    edition = find_edition(options.rules)
    offered = manifest_of(edition).modules | manifest_of(edition).settings
    on, off = (
        {find_key(name, offered, "module or setting") for names in given for name in names.split(",") if name.strip()}
        for given in (options.on, options.off)
    )
    if on & off:
        raise Refusal(f"{listed(sorted(on & off))} cannot be both on and off.")
    switched_on = [key for key, option in offered.items() if (option.default or key in on) and key not in off]
    name = options.name or options.campaign.stem[:120]
    create_campaign(options.campaign, edition, name=name, year=options.year, switched_on=switched_on)
    print(f"Created {options.campaign}: {edition}{f', with {listed(switched_on)}' if switched_on else ''}.")


def _apply(options: Options, session: Session) -> None:
    orders = read_orders_file(options.orders, session.edition.id)
    lines = (session.preview if options.dry_run else session.commit)(orders.actions, orders.locate)
    print("\n".join(line.text for line in lines) or "Nothing needed to change.")
    if options.dry_run:
        print("That was a dry run: nothing was changed.")


def _heroes(options: Options, session: Session) -> list[Hero]:
    return [session.game.hero(options.hero)] if options.hero is not None else list(session.game.state.heroes.values())


def _show(options: Options, session: Session) -> None:
    game, heroes = session.game, _heroes(options, session)
    if options.json:
        print(json.dumps(overview.describe(session, heroes), ensure_ascii=False, indent=2))
        return
    phase, late = parts.open_phase(game), listed(hero.name for hero in parts.late_heroes(game))
    doing = parts.phase_name(game, phase) if phase else "Adventuring"
    purse = f"{game.company.treasure} Treasure in the purse"
    print(dotted(game.company.name, str(game.company.year), doing, purse, late and f"still to finish: {late}"))
    for hero in heroes:
        print(f"\n{paper_text(session.edition.hero_paper(game, hero))}")


def _log(options: Options, session: Session) -> None:
    hero = _heroes(options, session)[0].id if options.hero is not None else ""
    for entry in session.chronicle(hero=hero, year=options.year):
        print(f"{entry.year}  {entry.text}")


def _print(session: Session, papers: list[Paper], path: Path, paper: PaperSize | None) -> None:
    from tor_desktop.pdf.document import render

    printed = render(papers, session.game.company, paper or load_preferences().paper or "a4")
    write_pdf(path, printed.data)
    print(f"Wrote {path}")
    if printed.warning:
        print(printed.warning, file=sys.stderr)


def _pdf(options: Options, session: Session) -> None:
    heroes = _heroes(options, session)
    if not heroes:
        raise Refusal("The company has no heroes to print yet.")
    _print(session, [session.edition.hero_paper(session.game, hero) for hero in heroes], options.output, options.paper)


def _report(options: Options, session: Session) -> None:
    phases = [
        phase for phase in session.phases() if not options.year or (phase.years_end and phase.year == options.year)
    ]
    if not phases:
        raise Refusal(
            f"No Year's End was played in {options.year}." if options.year else "No phase has been played yet."
        )
    _print(session, [session.edition.phase_report(session.game, phases[-1])], options.output, options.paper)


def _demo(options: Options) -> None:
    path = sample.create_sample(options.folder or documents_folder(), find_edition(options.rules))
    with Session(path) as session:
        print("\n".join(line.text for line in sample.play_sample(session, sample.YEARS_END)), end="\n\n")
        game, phase = session.game, session.phases()[-1]
        _print(
            session, [session.edition.phase_report(game, phase)], path.with_name(f"Year's End {phase.year}.pdf"), None
        )
        for hero in game.heroes:
            _print(
                session,
                [session.edition.hero_paper(game, hero)],
                path.with_name(f"{safe_file_name(hero.name)}.pdf"),
                None,
            )
    print(f"The campaign is {path}", flush=True)
    if _has_screen():
        _open_window(path)


def _has_screen() -> bool:
    if platform := os.environ.get("QT_QPA_PLATFORM"):
        return platform not in ("offscreen", "minimal")
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def _open_window(path: Path | None) -> None:
    if not (_has_screen() or os.environ.get("QT_QPA_PLATFORM")):
        raise Refusal("There is no screen to open the window on. See tor-desktop --help for what works without one.")
    try:
        from tor_desktop.ui.application import run
    except ImportError as error:
        raise Refusal(
            f"Qt cannot start ({error}). Run packaging/run.py, which names the libraries to install."
        ) from error
    run(path)


def _parser() -> tuple[Parser, list[str]]:
    about = (
        "An unofficial manager for The One Ring roleplaying game. With a CAMPAIGN alone, or nothing, the window opens."
    )
    parser = Parser("tor-desktop", usage="tor-desktop [CAMPAIGN]\n       tor-desktop COMMAND ...", description=about)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="tor-desktop")

    def command(name: str, run: Callable[[Options, Session], None], purpose: str, *, hero: bool = False) -> Parser:
        def on_campaign(options: Options) -> None:
            with Session(options.campaign) as session:
                run(options, session)

        added = commands.add_parser(name, help=purpose, description=purpose)
        added.add_argument("campaign", type=Path)
        added.set_defaults(run=on_campaign)
        if hero:
            added.add_argument("--hero", metavar="NAME")
        return added

    demo = commands.add_parser("demo", help="play the sample company's Year's End, print it and open it")
    demo.add_argument("folder", type=Path, nargs="?", help="where its own folder is made (default: your documents)")
    demo.add_argument("--rules", default=DEFAULT_EDITION, metavar="ID")
    demo.set_defaults(run=_demo)
    new = commands.add_parser("new", help="create a campaign")
    new.add_argument("campaign", type=Path)
    new.add_argument("--rules", default=DEFAULT_EDITION, metavar="ID")
    new.add_argument(
        "--with", dest="on", action="append", default=[], metavar="A,B", help="modules or settings to switch on"
    )
    new.add_argument("--without", dest="off", action="append", default=[], metavar="A,B")
    new.add_argument("--year", type=int)
    new.add_argument("--name", help="of the company (default: that of the file)")
    new.set_defaults(run=_new)
    apply = command("apply", _apply, "apply an orders file as one step, all or nothing")
    apply.add_argument("orders", type=Path)
    apply.add_argument("--dry-run", action="store_true")
    command("show", _show, "show the present state", hero=True).add_argument("--json", action="store_true")
    command("log", _log, "show the chronicle", hero=True).add_argument("--year", type=_year, default=0)
    command("undo", lambda _, session: print(f"Undone: {session.undo()}"), "take back the last step")
    command("redo", lambda _, session: print(f"Redone: {session.redo()}"), "bring back the last step undone")
    report = command("report", _report, "print the report of the latest phase, or of one Year's End")
    report.add_argument("--year", type=_year)
    for printing in (command("pdf", _pdf, "print the sheets of all heroes, or of one", hero=True), report):
        printing.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
        printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"))
    command("actions", lambda _, session: print(overview.action_manual(session)), "list every action, with its fields")
    return parser, list(commands.choices)


def _year(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 4):
        raise argparse.ArgumentTypeError(f"{text} is not a year")
    return int(text)


def _names_a_campaign(word: str, commands: list[str]) -> bool:
    """Any other lone word is a misspelt command."""
    return word not in commands and not word.startswith("-") and (Path(word).exists() or bool(Path(word).suffix))


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser, commands = _parser()
    try:
        if not words or (len(words) == 1 and _names_a_campaign(words[0], commands)):
            _open_window(Path(words[0]) if words else None)
        else:
            options = parser.parse_args(words)
            options.run(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"{refusal.message} [{refusal.kind}]", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(report_crash(error), file=sys.stderr)
        return 1
    return 0
