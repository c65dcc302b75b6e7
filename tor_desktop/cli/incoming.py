"""Commands that bring orders and heroes into a campaign."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, backed_up, commit, print_dry_run
from tor_desktop.exchange.batch import Batch
from tor_desktop.exchange.comparison import Comparison
from tor_desktop.exchange.file_kinds import FileKind, kind_of
from tor_desktop.exchange.files import start_of
from tor_desktop.exchange.import_hero import KEEP_BOTH
from tor_desktop.exchange.importing import LARGEST_PDF, read_heroes
from tor_desktop.exchange.incoming_orders import OrdersPlan, Reviewed
from tor_desktop.exchange.newer_copy import NewerCopy
from tor_desktop.exchange.orders_file import Orders, read_orders_file
from tor_desktop.exchange.returns import NOTHING_TYPED, Returns, is_a_pdf, returns_in
from tor_desktop.importers.findings import AS_WRITTEN, name_key, typed_key
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, listed, quoted

if TYPE_CHECKING:
    from tor_desktop.exchange.returned_sheet import ReturnedSheets
    from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet

_NEED_AN_EYE = "The marked orders need the Loremaster's eye; --accept applies them, and --skip N leaves one out."


def _line(order: Reviewed) -> str:
    """With its place in the file, for --skip."""
    number = f"{order.number}. " if order.number else ""
    marks = f"[{'; '.join(order.marks)}] " if order.marks else ""
    return f"{number}{marks}{order.text}"


def _listing(reviewed: list[Reviewed]) -> str:
    return "\n".join(map(_line, reviewed))


def _apply_orders(options: Options, session: Session, orders: Orders, skip: Sequence[int] = ()) -> None:
    for number in skip:
        if not 1 <= number <= len(orders.orders):
            raise Refusal(
                f"{orders.source} has {counted(len(orders.orders), 'order')}, so there is no {number} to skip."
            )
    plan = OrdersPlan(session, orders, skip)
    reviewed = plan.review() if options.dry_run or orders.need_review else []
    if options.dry_run:
        print_dry_run([_listing(reviewed) or "Nothing would change."])
        return
    if any(each.marks for each in reviewed) and not options.accept:
        raise Refusal(f"{_listing(reviewed)}\n{_NEED_AN_EYE}", Kind.PENDING)
    commit(session, plan.actions, plan.delivery, as_seen=orders.need_review)
    if plan.remarks:
        print(_listing(plan.remarks))


def _require_listed(skip: Sequence[int], numbers: Sequence[int]) -> None:
    for number in set(skip) - set(numbers):
        raise Refusal(f"There is no {number} to skip; --dry-run lists what there is, with the numbers.")


def _as_chosen(options: Options, sheets: "ReturnedSheets") -> "ReturnedSheets":
    # Only now, so that the program starts without pdfium.
    from tor_desktop.exchange.sheet_figures import Way

    in_doubt = [each.number for each in sheets.changes if each.is_open]
    chosen = dict.fromkeys(options.take, Way.TAKE) | dict.fromkeys(options.counted, Way.KEEP)
    for number in chosen.keys() - in_doubt:
        raise Refusal(f"There is no {number} with figures to choose from; --dry-run lists what there is.")
    for number in set(options.take) & set(options.counted):
        raise Refusal(f"Give {number} to --take or to --counted, but not to both.")
    return sheets.choosing(dict.fromkeys(in_doubt if options.accept else (), Way.ADD) | chosen)


def _take_sheets(options: Options, session: Session, sheets: "ReturnedSheets") -> None:
    sheets = sheets.without(options.skip)
    _require_listed(options.skip, [each.number for each in sheets.changes])
    sheets = _as_chosen(options, sheets)
    told = [each.told for each in sheets.changes]
    if not told:
        print(NOTHING_TYPED)
    elif options.dry_run:
        print_dry_run(told)
    elif options.if_here is None:
        advice = "Give --update to apply what was typed, with --skip N to leave one out, or --keep-both."
        raise Refusal("\n".join((*told, advice)), Kind.ALREADY_DONE)
    elif any(each.is_open for each in sheets.changes):
        advice = "Give --accept to add the difference, --take N for the sheet's figure, or --counted N to keep yours."
        raise Refusal("\n".join((*told, advice)), Kind.PENDING)
    elif sheets.would_lose and not options.accept:
        advice = "Give --accept as well to update anyway, or --skip N to leave one out."
        raise Refusal("\n".join((*told, advice)), Kind.PENDING)
    elif not sheets.actions():
        raise Refusal("\n".join(told))
    else:
        commit(session, sheets.actions(), sheets.delivery, as_seen=True)
        print(*(f"{each.told}\n" for each in sheets.changes if each.remark), sep="", end="")


def _take_worksheet(options: Options, session: Session, worksheet: "ReturnedWorksheet", skip: Sequence[int]) -> None:
    if skip:
        _require_listed(skip, [each.number for each in worksheet.plan()[1]])
    plan, reviewed = worksheet.plan(skip)
    left_out = [each for each in reviewed if each.is_left_out]
    if options.dry_run:
        print_dry_run([_listing(reviewed) or "Nothing would change."])
    elif any(each.marks and not each.is_left_out for each in reviewed) and not options.accept:
        raise Refusal(f"{_listing(reviewed)}\n{_NEED_AN_EYE}", Kind.PENDING)
    elif left_out and left_out == reviewed:
        raise Refusal(_listing(left_out), Kind.NOT_ALLOWED)
    else:
        commit(session, *plan, as_seen=True)
        print(*(f"{_line(each)}\n" for each in left_out), sep="", end="")


def _take_returns(options: Options, session: Session, returns: Returns) -> None:
    """Worksheets come first, so that what is marked on the sheet too is paid for, and only once."""
    sheets = returns.sheets if returns.sheets and (returns.sheets.changes or not returns.worksheets) else None
    if sheets and options.if_here is None and not options.dry_run:
        _take_sheets(options, session, sheets)
        return
    skip = () if sheets else options.skip
    if skip and returns.worksheets[1:]:
        raise Refusal("It has the worksheets of several heroes, so --skip cannot tell which is meant.")
    steps: list[Callable[[], None]] = [
        partial(_take_worksheet, options, session, each, skip) for each in returns.worksheets
    ]
    steps += [partial(_take_sheets, options, session, sheets)] if sheets else []
    refusals = []
    for step in steps:
        try:
            step()
        except Refusal as refusal:
            # What waits for --accept holds up the rest, which may count on it.
            if refusal.kind is Kind.PENDING or not steps[1:]:
                raise
            if refusal.kind is Kind.ALREADY_DONE:
                print(refusal.message)
            else:
                refusals.append(refusal.message)
    if refusals:
        raise Refusal("\n".join(refusals))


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


def import_heroes(options: Options, session: Session) -> None:
    source = sys.stdin.buffer.read(LARGEST_PDF) if str(options.file) == "-" else options.file
    if isinstance(source, Path) and kind_of(start_of(source)) is FileKind.CAMPAIGN:
        _take_newer_copy(options, session)
        return
    if options.if_here != KEEP_BOTH and (returns := returns_in(source, session)):
        _take_returns(options, session, returns)
        return
    if options.skip:
        raise Refusal("--skip is for a fillable sheet or worksheet of a hero who is here.")
    if options.take or options.counted:
        raise Refusal("--take and --counted are for a fillable sheet of a hero who is here.")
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


def take_map(options: Options, session: Session) -> None:
    from tor_desktop.exchange.map_picture import read_map_picture, set_map_picture

    print("\n".join(line.text for line in set_map_picture(session, read_map_picture(options.picture))))
