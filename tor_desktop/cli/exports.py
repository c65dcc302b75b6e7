"""Commands that write text, pictures and files for other programs."""

import sys
from pathlib import Path

from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, heroes_in
from tor_desktop.cli.printing import phase_of_the_year, usual_paper
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.forum import paper_markup, prose_markup, sentences_markup
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.outgoing_orders import FOR_CHECKING, NOT_SENT, NOTHING_STANDS, players_orders
from tor_desktop.exchange.print_job import (
    Audience,
    print_job,
)
from tor_desktop.exchange.recap import recap_of
from tor_desktop.exchange.spreadsheets import chronicle_csv, ledger_csv
from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import currency_name

EXPORTED = {
    "json": FileKind.HERO,
    "markdown": FileKind.MARKDOWN,
    "bbcode": FileKind.BBCODE,
    "csv": FileKind.CSV,
    "text": FileKind.TEXT,
    "png": FileKind.PICTURE,
}


def _deliver(data: bytes, kind: FileKind, path: Path | None) -> None:
    if path:
        write_file(path, data, kind)
        print(f"Wrote {path}")
    else:
        # The stream puts in the system's own line ends.
        print(data.decode("utf-8-sig").replace("\r\n", "\n"), end="")


def _as_markup(options: Options, session: Session, hero: Hero | None) -> str:
    if options.recap is not None:
        return prose_markup(recap_of(session, options.recap or session.game.company.sittings), options.kind)
    if options.step:
        return sentences_markup(session.chronicle.public_sentences(options.step), options.kind)
    audience = Audience.ONE_PLAYER if hero else Audience.COMPANY
    job = print_job(session, heroes_in(session.game, options), (), audience=audience)
    if options.report:
        return paper_markup(job.report(phase_of_the_year(session, options.year)), options.kind)
    if hero:
        return paper_markup(job.sheet_in_cards(hero), options.kind)
    raise Refusal("Say what to export: --hero, --report, --recap, --step, --chronicle or --ledger.")


def _accounts(session: Session, wanted: str | None) -> tuple[str, ...]:
    """By default the first that the rule set has, which is Treasure wherever there is any."""
    currencies = session.game.hooks.currencies
    if wanted is None:
        return currencies[:1]
    names = {key: Named(name=currency_name(key)) for key in (*currencies, "all")}
    key = find_key(wanted, names, "account")
    return (key,) if key in currencies else currencies


def _for_a_chat(options: Options, session: Session, hero: Hero | None) -> bytes:
    if hero is None or options.report or options.step or options.recap is not None:
        raise Refusal(f"--as {options.kind} is for one hero: give --hero, and nothing else to export.")
    sheet = print_job(session, [hero], (), audience=Audience.ONE_PLAYER).sheet(hero)
    if EXPORTED[options.kind] is FileKind.TEXT:
        from tor_desktop.exchange.chat import chat_text

        return chat_text(sheet).encode()
    if options.output is None:
        raise Refusal("A picture needs a file: give -o FILE.png.")
    from tor_desktop.pdf.picture import picture_of

    picture = picture_of(sheet, session.game.company, options.paper or usual_paper(), options.style)
    if picture.warning:
        print(picture.warning, file=sys.stderr)
    return picture.data


def export(options: Options, session: Session) -> None:
    kind = EXPORTED[options.kind]
    hero = session.game.hero(options.hero) if options.hero is not None else None
    key = hero.id if hero else ""
    if options.secrets and not (kind is FileKind.HERO or options.chronicle):
        raise Refusal("--secrets goes with --as json, or with --chronicle.")
    if options.of is not None and not options.ledger:
        raise Refusal("--of goes with --ledger.")
    if options.recap is not None and kind in (FileKind.HERO, FileKind.CSV):
        raise Refusal("--recap goes with --as bbcode or --as markdown.")
    if options.chronicle or options.ledger:
        if kind is not FileKind.CSV:
            raise Refusal("The chronicle and the ledger are exported --as csv.")
        if options.ledger:
            data = ledger_csv(session, key, _accounts(session, options.of))
        else:
            data = chronicle_csv(session, key, with_secrets=options.secrets)
    elif kind in (FileKind.TEXT, FileKind.PICTURE):
        data = _for_a_chat(options, session, hero)
    elif kind is FileKind.HERO and hero:
        data = hero_file(session.game, hero, with_secrets=options.secrets)
    elif kind in (FileKind.HERO, FileKind.CSV):
        raise Refusal("--as json needs --hero; --as csv needs --chronicle or --ledger.")
    else:
        data = _as_markup(options, session, hero).encode()
    _deliver(data, kind, options.output)


def orders(options: Options, session: Session) -> None:
    outgoing = players_orders(session)
    told = [f"{each.text} [{FOR_CHECKING}]" if each.is_marked else each.text for each in outgoing.told]
    told = told or [NOTHING_STANDS]
    told += [f"{text} [{NOT_SENT}]" for text in outgoing.left_out]
    _deliver(outgoing.data, FileKind.ORDERS, options.output)
    if options.output:
        session.note_orders_sent()
    # With no file named, standard output is the orders themselves.
    print(*told, sep="\n", file=sys.stdout if options.output else sys.stderr)
