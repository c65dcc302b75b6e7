"""Commands that write PDFs and text."""

import locale
import sys
from pathlib import Path

from tor_desktop.campaign.preferences import Look, PaperSize, documents_folder, load_preferences, paper_for
from tor_desktop.campaign.rule_data import find_edition
from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, game_at, heroes_in
from tor_desktop.cli.screen import has_screen, open_window
from tor_desktop.exchange import sample
from tor_desktop.exchange.files import make_folder, write_file
from tor_desktop.exchange.forum import paper_markup, sentences_markup
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.players import players_orders
from tor_desktop.exchange.print_job import BOOK, PARTS, PrintJob, last_years_end, select
from tor_desktop.exchange.spreadsheets import chronicle_csv, ledger_csv
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Phase


def _usual_paper() -> PaperSize:
    return load_preferences().paper or paper_for(locale.setlocale(locale.LC_CTYPE).partition("_")[2][:2])


def _print(selection: PrintJob, path: Path, size: PaperSize | None = None, look: Look = "plain") -> None:
    from tor_desktop.pdf.document import render

    printed = render([make() for make in selection.makers()], selection.game.company, size or _usual_paper(), look)
    write_file(path, printed.data)
    print(f"Wrote {path}")
    if printed.warning:
        print(printed.warning, file=sys.stderr)


def _print_each(selection: PrintJob, folder: Path, size: PaperSize | None = None, look: Look = "plain") -> None:
    make_folder(folder)
    for name, share in selection.for_each_player().items():
        _print(share, folder / f"{name}.pdf", size, look)


def _phase(session: Session, year: int | None) -> Phase:
    phases = [phase for phase in session.chronicle.phases() if not year or (phase.years_end and phase.year == year)]
    if not phases:
        raise Refusal(f"No Year's End was played in {year}." if year else "No phase has been played yet.")
    return phases[-1]


def pdf(options: Options, session: Session) -> None:
    game, among = game_at(options, session), {key: Named(name=name) for key, name in PARTS.items()}
    named = [find_key(name, among, "part") for name in options.parts.split(",") if name.strip()]
    chosen = [*named, *(BOOK if options.book else ())] or ["sheets"]
    phases = (
        list(game.state.phases.values()) if options.as_in else session.chronicle.phases() if "report" in chosen else []
    )
    heroes, phase = heroes_in(game, options), last_years_end(phases)
    selection = select(session, heroes, chosen, phase, game, options.as_in, is_a_players=options.hero is not None)
    if not selection.makers():
        raise Refusal("There is nothing of that kind to print yet.")
    (_print_each if options.each else _print)(selection, options.output, options.paper, options.style)


def report(options: Options, session: Session) -> None:
    _print(select(session, [], ["report"], _phase(session, options.year)), options.output, options.paper, options.style)


def _deliver(data: bytes, path: Path | None) -> None:
    if path:
        write_file(path, data)
        print(f"Wrote {path}")
    else:
        print(data.decode("utf-8-sig"), end="")


def export(options: Options, session: Session) -> None:
    game, edition, kind = session.game, session.edition, options.kind
    hero = game.hero(options.hero) if options.hero is not None else None
    if options.chronicle or options.ledger:
        if kind != "csv":
            raise Refusal("The chronicle and the ledger are exported --as csv.")
        data = (ledger_csv if options.ledger else chronicle_csv)(session, hero.id if hero else "")
    elif kind == "json" and hero:
        data = hero_file(game, hero)
    elif kind in ("json", "csv"):
        raise Refusal("--as json needs --hero; --as csv needs --chronicle or --ledger.")
    elif options.step:
        if not (sentences := [entry.text for entry in session.chronicle.entries() if entry.step == options.step]):
            raise Refusal(f"The chronicle has no step {options.step}.")
        data = sentences_markup(sentences, kind).encode()
    elif options.report:
        selection = select(session, heroes_in(game, options), ["report"], is_a_players=hero is not None)
        data = paper_markup(selection.report(_phase(session, options.year)), kind).encode()
    elif hero:
        data = paper_markup(edition.hero_paper(game, hero), kind).encode()
    else:
        raise Refusal("Say what to export: --hero, --report, --step, --chronicle or --ledger.")
    _deliver(data, options.output)


def orders(options: Options, session: Session) -> None:
    _deliver(players_orders(session), options.output)


def demo(options: Options) -> None:
    path = sample.create_sample(options.folder or documents_folder(), find_edition(options.rules))
    with Session(path) as session:
        print("\n".join(line.text for line in sample.play_sample(session, sample.YEARS_END)), end="\n\n")
        heroes, phase = session.game.heroes, _phase(session, None)
        title = "Year's End" if phase.years_end else "Report"
        _print(select(session, heroes, ["report"], phase), path.with_name(f"{title} {phase.year}.pdf"))
        _print(select(session, heroes, BOOK, phase), path.with_suffix(".pdf"))
        _print_each(select(session, heroes, ["sheets"]), path.parent)
    print(f"The campaign is {path}", flush=True)
    if has_screen():
        open_window(path)
