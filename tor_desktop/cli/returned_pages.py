"""Taking in fillable sheets and worksheets on the command line."""

from collections.abc import Callable, Sequence
from functools import partial

from tor_desktop.campaign.session import Session
from tor_desktop.cli.campaigns import Options, commit, print_dry_run
from tor_desktop.cli.reviews import listing, require_no_marks
from tor_desktop.exchange.returned_sheet import ReturnedSheets
from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet
from tor_desktop.exchange.returns import NOTHING_TYPED, Returns
from tor_desktop.exchange.sheet_figures import Way
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed

_HOW_TO_CHOOSE = (
    "Give --keep N for the campaign's figure, --take N for the sheet's, or --add N for both changes. "
    "--accept applies the sheet's change in all the rest."
)


def _require_listed(skip: Sequence[int], numbers: Sequence[int]) -> None:
    for number in skip:
        if number not in numbers:
            raise Refusal(f"There is no {number} to skip; --dry-run lists what there is, with the numbers.")


def _as_chosen(options: Options, sheets: ReturnedSheets) -> ReturnedSheets:
    ways_of = {each.number: each.ways for each in sheets.changes if each.ways}
    chosen: dict[int, Way] = {}
    for way, numbers in ((Way.KEEP, options.keep), (Way.TAKE, options.take), (Way.ADD, options.add)):
        for number in numbers:
            if number not in ways_of:
                raise Refusal(f"There is no {number} with figures to choose from; --dry-run lists what there is.")
            if way not in ways_of[number]:
                offered = listed((each.label.lower() for each in ways_of[number]), "or")
                raise Refusal(f"In {number} you can choose only {offered}.")
            if chosen.setdefault(number, way) is not way:
                raise Refusal(f"Give {number} to only one of --keep, --take and --add.")
    accepted = {each.number: each.accepting for each in sheets.open_changes if each.accepting and options.accept}
    return sheets.choosing(accepted | chosen)


def _take_sheets(options: Options, session: Session, sheets: ReturnedSheets) -> None:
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
    elif sheets.open_changes:
        waiting = f"Not chosen yet: {listed(f'{each.number} ({each.label})' for each in sheets.open_changes)}."
        raise Refusal("\n".join((*told, waiting, _HOW_TO_CHOOSE)), Kind.PENDING)
    elif not sheets.actions():
        raise Refusal("\n".join(told))
    else:
        commit(session, sheets.actions(), sheets.delivery, as_seen=True)
        for change in sheets.changes:
            if change.remark:
                print(change.told)


def _take_worksheet(options: Options, session: Session, worksheet: ReturnedWorksheet, skip: Sequence[int]) -> None:
    if skip:
        _, everything = worksheet.plan()
        _require_listed(skip, [each.number for each in everything])
    plan, reviewed = worksheet.plan(skip)
    if options.dry_run:
        print_dry_run([listing(reviewed) or "Nothing would change."])
        return
    if not options.accept:
        require_no_marks(reviewed)
    left_out = [each for each in reviewed if each.is_left_out]
    if left_out and left_out == reviewed:
        raise Refusal(listing(left_out), Kind.NOT_ALLOWED)
    commit(session, plan.actions, plan.delivery, as_seen=True)
    if left_out:
        print(listing(left_out))


def _take_each(steps: Sequence[Callable[[], None]]) -> None:
    """One that is refused does not hold up the others, unless it only waits for a choice that they may count on."""
    refusals = []
    for step in steps:
        try:
            step()
        except Refusal as refusal:
            if refusal.kind is Kind.PENDING or len(steps) == 1:
                raise
            if refusal.kind is Kind.ALREADY_DONE:
                print(refusal.message)
            else:
                refusals.append(refusal.message)
    if refusals:
        raise Refusal("\n".join(refusals))


def take_returns(options: Options, session: Session, returns: Returns) -> None:
    """Worksheets come first, so that a purchase which is on the sheet too needs no correction."""
    sheets = returns.sheets
    if sheets and options.if_here is None and not options.dry_run:
        _take_sheets(options, session, sheets)
        return
    skip = () if sheets else options.skip
    if skip and len(returns.worksheets) > 1:
        raise Refusal("It has the worksheets of several heroes, so --skip cannot tell which is meant.")
    steps = [partial(_take_worksheet, options, session, each, skip) for each in returns.worksheets]
    if sheets:
        steps.append(partial(_take_sheets, options, session, sheets))
    _take_each(steps)
