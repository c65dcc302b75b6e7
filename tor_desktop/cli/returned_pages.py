"""Taking in fillable sheets and worksheets on the command line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.cli.campaigns import Options, backed_up, commit, print_dry_run
from tor_desktop.cli.reviews import has_marks, listing, require_no_marks
from tor_desktop.exchange.incoming_orders import Plan, Reviewed
from tor_desktop.exchange.returned_sheet import ReturnedSheets, TypedChange
from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet
from tor_desktop.exchange.returns import NOTHING_TYPED, Returns
from tor_desktop.exchange.sheet_figures import Way
from tor_desktop.rules.chance import NotedDice
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed

_HOW_TO_CHOOSE = (
    "Give --keep N for the campaign's figure, --take N for the sheet's, --add N for both changes, "
    "or --once N for paid once. "
    "--accept applies the sheet's change in all the rest."
)
_WILL_ASK = "As it is, the real run will stop to ask."


class _Preview(NamedTuple):
    """One page as the real run will find it."""

    heading: str
    rows: list[str]
    # What the Loremaster must answer first.
    question: str = ""


def _require_listed(skip: Sequence[int], numbers: Sequence[int]) -> None:
    for number in skip:
        if number not in numbers:
            raise Refusal(f"There is no {number} to skip; --dry-run lists what there is, with the numbers.")


def _as_chosen(options: Options, sheets: ReturnedSheets) -> ReturnedSheets:
    ways_of = {each.number: each.ways for each in sheets.changes if each.ways}
    chosen: dict[int, Way] = {}
    given = {Way.KEEP: options.keep, Way.TAKE: options.take, Way.ADD: options.add, Way.ONCE: options.once}
    for way, numbers in given.items():
        for number in numbers:
            if number not in ways_of:
                raise Refusal(f"There is no {number} with figures to choose from; --dry-run lists what there is.")
            if way not in ways_of[number]:
                offered = listed((each.label.lower() for each in ways_of[number]), "or")
                raise Refusal(f"In {number} you can choose only {offered}.")
            if chosen.setdefault(number, way) is not way:
                raise Refusal(f"Give {number} to only one of --keep, --take, --add and --once.")
    accepted = {each.number: each.accepting for each in _not_chosen(sheets) if each.accepting and options.accept}
    return sheets.choosing(accepted | chosen)


def _not_chosen(sheets: ReturnedSheets) -> list[TypedChange]:
    """Here nobody sees a guess before it is applied, so it too needs the Loremaster's word."""
    return [each for each in sheets.changes if each.is_open or each.is_a_guess]


def _question_of(sheets: ReturnedSheets) -> str:
    waiting = listed(f"{each.number} ({each.label})" for each in _not_chosen(sheets))
    return waiting and f"Not chosen yet: {waiting}.\n{_HOW_TO_CHOOSE}"


def _as_asked(options: Options, sheets: ReturnedSheets) -> ReturnedSheets:
    sheets = sheets.without(options.skip)
    _require_listed(options.skip, [each.number for each in sheets.changes])
    return _as_chosen(options, sheets)


def _take_sheets(options: Options, session: Session, sheets: ReturnedSheets) -> None:
    sheets = _as_asked(options, sheets)
    told = [each.told for each in sheets.changes]
    if not told:
        print(NOTHING_TYPED)
    elif question := _question_of(sheets):
        raise Refusal("\n".join((*told, question)), Kind.PENDING)
    elif not sheets.actions():
        raise Refusal("\n".join(told))
    else:
        commit(session, sheets.actions(), sheets.delivery, as_seen=True)
        for change in sheets.changes:
            if change.remark:
                print(change.told)


def _planned(worksheet: ReturnedWorksheet, skip: Sequence[int]) -> tuple[Plan, list[Reviewed]]:
    if skip:
        _, everything = worksheet.plan()
        _require_listed(skip, [each.number for each in everything])
    return worksheet.plan(skip)


def _take_worksheet(options: Options, session: Session, worksheet: ReturnedWorksheet, skip: Sequence[int]) -> None:
    plan, reviewed = _planned(worksheet, skip)
    if not options.accept:
        require_no_marks(reviewed)
    left_out = [each for each in reviewed if each.is_left_out]
    if left_out and (left_out == reviewed or not plan.actions):
        raise Refusal(listing(reviewed), Kind.NOT_ALLOWED)
    with backed_up(session):
        lines = session.commit(plan.actions, plan.delivery, as_seen=True)
    print("\n".join(line.text for line in worksheet.news_in(lines)) or "Nothing needed to change.")
    if notes := [each for each in reviewed if each.is_left_out or each.about]:
        print(listing(each._replace(marks=[]) if each.about else each for each in notes))


def _rehearse_worksheet(
    options: Options, scratch: Session, worksheet: ReturnedWorksheet, skip: Sequence[int], *, is_alone: bool
) -> _Preview:
    name = worksheet.page.slip.name
    heading = f"{name}'s worksheet:"
    try:
        plan, reviewed = _planned(replace(worksheet, session=scratch), skip)
        scratch.commit(plan.actions, plan.delivery)
    except Refusal as refusal:
        if is_alone:
            raise
        return _Preview(heading, [refusal.message])
    rows = [listing(reviewed) or "Nothing would change."]
    if options.accept or not has_marks(reviewed):
        return _Preview(heading, rows)
    how = "--accept applies them, and --skip N leaves one out" if is_alone else "--accept applies them"
    return _Preview(heading, rows, f"The marked orders on {name}'s worksheet need the Loremaster's eye; {how}.")


def _preview_of_sheets(options: Options, scratch: Session, sheets: ReturnedSheets) -> _Preview:
    sheets = _as_asked(options, ReturnedSheets(scratch, sheets.pages))
    what = "The sheet" if len(sheets.pages) == 1 else "The sheets"
    heading = f"{what} (--skip, --keep, --take, --add and --once go by these numbers):"
    return _Preview(heading, [each.told for each in sheets.changes] or [NOTHING_TYPED], _question_of(sheets))


def _previews(
    options: Options, session: Session, returns: Returns, skip: Sequence[int], dice: NotedDice | None = None
) -> list[_Preview]:
    """Each page is judged by what the last has left, so the worksheets are taken in a copy that is thrown away."""
    is_alone = len(returns.worksheets) == 1 and not returns.sheets
    with TemporaryDirectory() as folder:
        session.save_copy(path := Path(folder, f"preview{SUFFIX}"))
        with Session(path, dice) as scratch:
            previews = [
                _rehearse_worksheet(options, scratch, each, skip, is_alone=is_alone) for each in returns.worksheets
            ]
            if returns.sheets:
                previews.append(_preview_of_sheets(options, scratch, returns.sheets))
    return previews


def _rows(previews: Sequence[_Preview]) -> list[str]:
    """Each page numbers its own, so several pages need their headings."""
    if len(previews) == 1:
        return previews[0].rows
    return [row for each in previews for row in (each.heading, *each.rows)]


def _questions(previews: Sequence[_Preview]) -> list[str]:
    return [each.question for each in previews if each.question]


def _ask_first(options: Options, session: Session, returns: Returns) -> None:
    """No page is stored while a later one has a question. The real run rolls as this one has, so it finds none."""
    dice = NotedDice((), session.dice)
    previews = _previews(options, session, returns, (), dice)
    if questions := _questions(previews):
        raise Refusal("\n".join((*_rows(previews), *questions)), Kind.PENDING)
    session.dice = NotedDice(tuple(dice.faces), session.dice)


def _take_each(session: Session, steps: Sequence[Callable[[], None]]) -> None:
    """A page that is refused is left out and named. The run is a refusal only if nothing was stored."""
    before = session.to_undo
    refusals = []
    for step in steps:
        try:
            step()
        except Refusal as refusal:
            if refusal.kind is Kind.ALREADY_DONE:
                print(refusal.message)
            else:
                refusals.append(refusal.message)
    if refusals and session.to_undo == before:
        raise Refusal("\n".join(refusals))
    for message in refusals:
        print(f"Left out: {message}")


def take_returns(options: Options, session: Session, returns: Returns) -> None:
    """Worksheets come first, so that a purchase which is on the sheet too needs no correction."""
    sheets = returns.sheets
    skip = () if sheets else options.skip
    if skip and len(returns.worksheets) > 1:
        raise Refusal("It has the worksheets of several heroes, so --skip cannot tell which is meant.")
    if options.dry_run:
        previews = _previews(options, session, returns, skip)
        questions = _questions(previews)
        print_dry_run([*_rows(previews), *([_WILL_ASK, *questions] if questions else [])])
        return
    if sheets and sheets.changes and options.if_here is None:
        advice = "Give --update to apply what was typed, with --skip N to leave one out, or --keep-both."
        rows = _rows(_previews(options, session, returns, skip))
        raise Refusal("\n".join((*rows, advice)), Kind.ALREADY_DONE)
    steps = [partial(_take_worksheet, options, session, each, skip) for each in returns.worksheets]
    if sheets:
        steps.append(partial(_take_sheets, options, session, sheets))
    if len(steps) == 1:
        steps[0]()
    else:
        _ask_first(options, session, returns)
        _take_each(session, steps)
