"""Commands that read the chronicle, or put an old step right."""

from collections.abc import Sequence

from tor_desktop.campaign.amend.plan import OldAct, amendable_acts
from tor_desktop.campaign.careers import corrections_of
from tor_desktop.campaign.journal import EditJournal, entries_in, marking, rewriting
from tor_desktop.campaign.orders import filled
from tor_desktop.campaign.revert.plan import plan_revert, reverts_for
from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.reader import ChronicleStory
from tor_desktop.campaign.story.readers import Readers
from tor_desktop.cli.campaigns import Options, commit, print_dry_run
from tor_desktop.rules.accounts import Ledger
from tor_desktop.rules.company.purse import is_company
from tor_desktop.rules.dice import faces_typed
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import find_key, fold, matches
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.words import currency_name, listed, quoted
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.text import paper_text
from tor_desktop.views.chronicle.annals import annals_paper
from tor_desktop.views.chronicle.ledgers import holders_of

# What a player would type, for a field of another name.
_OTHER_NAMES = {"treasure": "amount"}


def _figures_typed(words: Sequence[str]) -> dict[str, str]:
    pairs = [word.partition("=") for word in words]
    if wrong := [name for name, equals, value in pairs if not (name.strip() and equals and value.strip())]:
        raise Refusal(f"Give each figure as FIELD=VALUE, such as treasure=42. {quoted(wrong[0])} is not.")
    return {name.strip(): value.strip() for name, _, value in pairs}


def _field_called(name: str, old: OldAct) -> Field:
    fields = {field.key: field for field in old.fields}
    dice = [field for field in old.fields if field.kind == "dice"]
    if fold(name) == "roll" and len(dice) == 1:
        return dice[0]
    key = _OTHER_NAMES.get(fold(name), "")
    labels = {field.key: Named(name=field.label) for field in old.fields}
    if key not in fields and not matches(name, labels):
        raise Refusal(f"That step has no {quoted(name)}. It has {listed(field.label for field in old.fields)}.")
    return fields.get(key) or fields[find_key(name, labels, "figure")]


def _act_meant(options: Options, session: Session) -> OldAct:
    acts = amendable_acts(session.game, session.chronicle, options.step)
    numbered = dict(enumerate(acts, 1))
    if len(acts) > 1 or options.nth:
        if options.nth not in numbered:
            choices = (f"{number:3}  {act.first_line}" for number, act in numbered.items())
            raise Refusal("\n".join((f"Say with --nth which part of step {options.step} you mean:", *choices)))
        acts = [numbered[options.nth]]
    return OldAct(session.game, session.chronicle, acts[0])


def amend(options: Options, session: Session) -> None:
    typed = _figures_typed(options.figures)
    old = _act_meant(options, session)
    answers: dict[str, object] = {}
    for name, value in typed.items():
        field = _field_called(name, old)
        answers[field.key] = faces_typed(value) if field.kind == "dice" else value
    plan = old.plan(answers, options.reason)
    actions = reverts_for(plan.ways, also=options.also, waive=options.waive)
    if options.dry_run:
        print_dry_run(line.text for line in session.preview(actions))
    else:
        commit(session, actions, as_seen=True)
    for sentence in () if options.also else plan.unaffordable:
        print(f"At the time, this could not have been afforded. It is kept: {sentence}")


def revert(options: Options, session: Session) -> None:
    plan = plan_revert(session.game, session.chronicle, options.step)
    commit(session, reverts_for(plan, also=options.also, waive=options.waive, reason=options.reason), as_seen=True)


def _rewrite(session: Session, edits: Sequence[EditJournal]) -> None:
    commit(session, [each for edit in edits for each in rewriting(session.game, session.chronicle, edit)], as_seen=True)


def mark_journal(options: Options, session: Session) -> None:
    _rewrite(session, marking(session.chronicle, options.step, secret=not options.lift))


def edit_journal(options: Options, session: Session) -> None:
    entries = dict(enumerate(entries_in(session.chronicle, options.step), 1))
    if (entry := entries.get(options.nth or (1 if len(entries) == 1 else 0))) is None:
        raise Refusal(f"Step {options.step} has {len(entries)} of the journal's entries. Say which with --nth.")
    if options.text is None and options.day is None and not options.remove:
        raise Refusal("Give the new --text or --day, or --remove the entry.")
    if options.text is not None and not options.text.strip():
        raise Refusal("The new --text is blank. To strike the entry out, use --remove.")
    _rewrite(session, [filled(entry, {"text": "" if options.remove else options.text, "day": options.day})])


def log(options: Options, session: Session) -> None:
    hero = session.game.hero(options.hero).id if options.hero is not None else ""
    if options.story:
        if options.find or options.steps:
            raise Refusal("--find and --steps are for every step, and do not go with --story.")
        story = ChronicleStory(session.chronicle, session.game, Readers(heroes=frozenset([hero]) if hero else None))
        passages = (each for year in story.years() if options.year in (0, year) for each in story.passages(year))
        print(paper_text(annals_paper(session.game.company, passages)))
        return
    corrections = corrections_of(session.edition.id)
    for entry in session.chronicle.entries(hero=hero, year=options.year, words=options.find):
        step = f"{entry.step:5}  " if options.steps else ""
        print(f"{step}{entry.year}  {entry.text}{' [correction]' if entry.kind in corrections else ''}")


def _holder_called(game: BaseGame, name: str) -> str:
    return COMPANY if is_company(name) and COMPANY in holders_of(game) else game.hero(name).id


def ledger(options: Options, session: Session) -> None:
    game = session.game
    holders = holders_of(game)
    for owner in holders if options.hero is None else [_holder_called(game, options.hero)]:
        whole = game.story.ledger(owner)
        accounts = whole.of_year(options.year) if options.year else whole
        for currency in accounts.opening:
            _print_account(f"{holders[owner]}: {currency_name(currency)}", accounts, currency)


def _print_account(title: str, accounts: Ledger, currency: str) -> None:
    print(title)
    print(f"{'':19}{accounts.opening[currency]:6}  Brought forward")
    for each in accounts.postings:
        if change := each.changes.get(currency):
            print(f"{each.step or '':5}  {each.year:4} {change:+6} {each.balances[currency]:6}  {each.cause}")
    print(f"{'':19}{accounts.closing[currency]:6}  Balance\n")
