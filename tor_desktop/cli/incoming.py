"""Commands that bring orders, heroes and a map into a campaign."""

import sys
from collections.abc import Sequence
from pathlib import Path

from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, backed_up, commit, print_dry_run
from tor_desktop.cli.reviews import listing, require_no_marks
from tor_desktop.exchange.batch import Batch
from tor_desktop.exchange.comparison import Comparison
from tor_desktop.exchange.file_kinds import FileKind, kind_of
from tor_desktop.exchange.files import start_of
from tor_desktop.exchange.import_hero import KEEP_BOTH
from tor_desktop.exchange.importing import LARGEST_PDF, is_a_pdf, read_heroes
from tor_desktop.exchange.incoming_orders import OrdersPlan
from tor_desktop.exchange.newer_copy import NewerCopy
from tor_desktop.exchange.orders_file import Orders, read_orders_file
from tor_desktop.exchange.returns import Returns, returns_in
from tor_desktop.importers.findings import AS_WRITTEN, name_key, typed_key
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, listed, quoted


def _apply_orders(options: Options, session: Session, orders: Orders, skip: Sequence[int] = ()) -> None:
    for number in skip:
        if not 1 <= number <= len(orders.orders):
            raise Refusal(
                f"{orders.source} has {counted(len(orders.orders), 'order')}, so there is no {number} to skip."
            )
    plan = OrdersPlan(session, orders, skip)
    reviewed = plan.review() if options.dry_run or orders.need_review else []
    if options.dry_run:
        print_dry_run([listing(reviewed) or "Nothing would change."])
        return
    if not options.accept:
        require_no_marks(reviewed)
    commit(session, plan.actions, plan.delivery, as_seen=orders.need_review)
    if plan.remarks:
        print(listing(plan.remarks))


def _take_returns(options: Options, session: Session, returns: Returns) -> None:
    # Only now, so that the program starts without pdfium.
    from tor_desktop.cli.returned_pages import take_returns

    take_returns(options, session, returns)


def apply(options: Options, session: Session) -> None:
    if not is_a_pdf(options.orders):
        _apply_orders(options, session, read_orders_file(options.orders, session.edition.id), options.skip)
        return
    returns = returns_in(options.orders, session)
    if not (returns and returns.worksheets):
        raise Refusal(
            f"{options.orders.name} has no fillable worksheet with something ticked. A sheet goes to `import`."
        )
    _take_returns(options, session, returns._replace(sheets=None))


def _require_answers(batch: Batch) -> None:
    if batch.questions:
        can_be_own = any(each.own_name for each in batch.questions)
        own = f", or --culture {AS_WRITTEN} to keep it as written" if can_be_own else ""
        how = f"Give --culture CULTURE{own}. For one hero of several, give --culture HERO=CULTURE."
        raise Refusal("\n".join((*(each.why for each in batch.questions), how)), Kind.PENDING)


def _names_given(pairs: list[str]) -> dict[str, str]:
    names = {}
    for pair in pairs:
        theirs, _, ours = pair.rpartition("=")
        if not (theirs.strip() and ours.strip()):
            raise Refusal(f"--match takes THEIRS=OURS, such as Vivacité=Nimbleness, not {quoted(pair)}.")
        names[theirs] = ours.strip()
    return names


def _require_in_file(names: dict[str, str], batch: Batch) -> None:
    """A slip in --match would otherwise do nothing, unnoticed."""
    matches = [each for arrival in batch.arrivals for each in arrival.matches if each.written]
    keys = {key for each in matches for key in (fold(each.written), name_key(each.kind, each.written))}
    for theirs in names:
        if typed_key(theirs) not in keys:
            others = listed(dict.fromkeys(quoted(each.written) for each in matches))
            advice = f"These can be matched: {others}." if others else "All its names are known."
            raise Refusal(f"The file has no unknown name {quoted(theirs)}. {advice}")


def _print_reports(batch: Batch, game: BaseGame) -> None:
    if batch.tool:
        for arrival in batch.arrivals:
            print(f"{arrival.hero.name}, from {batch.tool}")
            for topic, text in arrival.report(game):
                print(f"  {topic}: {text}".replace("\n", "\n    "))
    unmatched = (each for each in batch.matches.values() if each.chosen == AS_WRITTEN and not each.hero)
    if unknown := [quoted(each.written) for each in unmatched]:
        print(f"To say which of ours is meant by {listed(unknown, 'or')}, give --match THEIRS=OURS.")
    if batch.remark:
        print(batch.remark)


def _told(comparisons: list[Comparison]) -> str:
    return "\n".join("\n  ".join((each.verdict, *(it.told for it in each.differences))) for each in comparisons)


def _take_newer_copy(options: Options, session: Session) -> None:
    newer = NewerCopy(session, options.file)
    told = [*newer.news(), *(f"Kept, and still to be sent: {each.text}" for each in newer.unsent if not each.obstacle)]
    if options.dry_run:
        print_dry_run([*told, *(f"Not kept: “{each.text}” {each.obstacle}" for each in newer.unsent if each.obstacle)])
        return
    with backed_up(session):
        arrival, *lost = newer.take()
    print(arrival.text, *told, *(line.text for line in lost), sep="\n")


def _take_heroes(options: Options, session: Session, source: Path | bytes) -> None:
    if options.skip:
        raise Refusal("--skip is for a fillable sheet or worksheet of a hero who is here.")
    if options.keep or options.take or options.add or options.once:
        raise Refusal("--keep, --take, --add and --once are for a fillable sheet of a hero who is here.")
    names = _names_given(options.match)
    batch = read_heroes(source, session, dict(each.rpartition("=")[::2] for each in options.culture), names)
    _require_answers(batch)
    _require_in_file(names, batch)
    _print_reports(batch, session.game)
    known = [] if options.if_here == KEEP_BOTH else list(filter(None, batch.comparisons(session)))
    if known and options.if_here is None:
        raise Refusal(f"{_told(known)}\nGive --update or --keep-both.", Kind.ALREADY_DONE)
    losing = [each for each in known if each.would_lose]
    actions = batch.actions(session.game, options.if_here)
    if options.dry_run:
        print_dry_run([*(each.verdict for each in losing), *(line.text for line in session.preview(actions))])
    elif losing and not options.accept:
        raise Refusal(f"{_told(losing)}\nGive --accept as well to update anyway.", Kind.PENDING)
    else:
        commit(session, actions, as_seen=True)


def import_heroes(options: Options, session: Session) -> None:
    source = sys.stdin.buffer.read(LARGEST_PDF) if str(options.file) == "-" else options.file
    if isinstance(source, Path) and kind_of(start_of(source)) is FileKind.CAMPAIGN:
        _take_newer_copy(options, session)
    elif options.if_here != KEEP_BOTH and (returns := returns_in(source, session)):
        _take_returns(options, session, returns)
    else:
        _take_heroes(options, session, source)


def take_map(options: Options, session: Session) -> None:
    from tor_desktop.exchange.map_picture import read_map_picture, set_map_picture

    print("\n".join(line.text for line in set_map_picture(session, read_map_picture(options.picture))))
