"""Commands that write PDFs."""

import locale
import sys
from pathlib import Path

from tor_desktop.campaign.rule_data import find_edition
from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, game_at, heroes_in
from tor_desktop.cli.screen import has_screen, open_window
from tor_desktop.exchange.file_kinds import FileKind, require_fitting_name
from tor_desktop.exchange.files import make_folder, write_file
from tor_desktop.exchange.print_job import (
    BOOK,
    HAS_SECRETS,
    PARTS,
    PLAYERS_BOOK,
    Audience,
    PrintJob,
    last_years_end,
    print_job,
)
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Phase
from tor_desktop.user.preferences import Look, PaperSize, documents_folder, load_preferences, paper_for


def _territory() -> str:
    """Its two-letter code, as in "en_US"."""
    if sys.platform == "win32":
        import ctypes

        # There the C library spells it out: "English_United States".
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    else:
        name = locale.setlocale(locale.LC_CTYPE)
    return name.partition("_")[2][:2]


def usual_paper() -> PaperSize:
    return load_preferences().paper or paper_for(_territory())


def _print(job: PrintJob, path: Path, size: PaperSize | None = None, look: Look = "plain") -> None:
    from tor_desktop.pdf.document import render

    require_fitting_name(path, FileKind.PDF)
    printed = render([make() for make in job.makers()], job.game.company, size or usual_paper(), look)
    write_file(path, printed.data, FileKind.PDF)
    print(f"Wrote {path}")
    if job.has_secrets:
        print(HAS_SECRETS, file=sys.stderr)
    if printed.warning:
        print(printed.warning, file=sys.stderr)


def _print_each(job: PrintJob, folder: Path, size: PaperSize | None = None, look: Look = "plain") -> None:
    make_folder(folder)
    for name, share in job.for_each_player().items():
        _print(share, folder / f"{name}.pdf", size, look)


def phase_of_the_year(session: Session, year: int | None) -> Phase:
    phases = [phase for phase in session.chronicle.phases() if not year or (phase.years_end and phase.year == year)]
    if not phases:
        raise Refusal(f"No Year's End was played in {year}." if year else "No phase has been played yet.")
    return phases[-1]


def pdf(options: Options, session: Session) -> None:
    game = game_at(options, session)
    among = {key: Named(name=name) for key, name in PARTS.items()}
    named = [find_key(name, among, "part") for name in options.parts.split(",") if name.strip()]
    is_a_players = options.hero is not None or game.company.copy is not None
    book = PLAYERS_BOOK if is_a_players or options.players else BOOK
    chosen = [*named, *(book if options.book else ())] or ["sheets"]
    if options.as_in:
        phases = list(game.state.phases.values())
    elif "report" in chosen:
        phases = session.chronicle.phases()
    else:
        phases = []
    heroes = heroes_in(game, options)
    phase = last_years_end(phases)
    audience = Audience.COMPANY if options.players else Audience.LOREMASTER
    audience = Audience.ONE_PLAYER if is_a_players else audience
    if options.fillable and (options.as_in or not {"sheets", "worksheets"} & set(chosen)):
        raise Refusal("--fillable is for sheets and worksheets, as they stand now.")
    job = print_job(session, heroes, chosen, phase, game, options.as_in, audience=audience, fillable=options.fillable)
    if not job.makers():
        raise Refusal("There is nothing of that kind to print yet.")
    (_print_each if options.each else _print)(job, options.output, options.paper, options.style)


def report(options: Options, session: Session) -> None:
    job = print_job(session, [], ["report"], phase_of_the_year(session, options.year))
    _print(job, options.output, options.paper, options.style)


def demo(options: Options) -> None:
    from tor_desktop.exchange import sample

    path = sample.create_sample(options.folder or documents_folder(), find_edition(options.rules))
    with Session(path) as session:
        print("\n".join(line.text for line in sample.play_sample(session, sample.YEARS_END)), end="\n\n")
        heroes = session.game.heroes
        phase = phase_of_the_year(session, None)
        title = "Year's End" if phase.years_end else "Report"
        _print(print_job(session, heroes, ["report"], phase), path.with_name(f"{title} {phase.year}.pdf"))
        _print(print_job(session, heroes, BOOK, phase, audience=Audience.LOREMASTER), path.with_suffix(".pdf"))
        _print_each(print_job(session, heroes, ["sheets"]), path.parent)
    print(f"The campaign is {path}", flush=True)
    if has_screen():
        open_window(path)
