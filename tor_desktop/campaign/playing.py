"""Running the actions of one step, and noting all that the chronicle will keep of each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from tor_desktop.campaign.dealings import dealings_in
from tor_desktop.campaign.hindsight import (
    note_new_secrets,
    with_topics_of_overrules,
    with_topics_of_secrets,
    with_topics_of_unseen_scenes,
)
from tor_desktop.campaign.journal import EditJournal
from tor_desktop.campaign.returning import with_secrets_of
from tor_desktop.campaign.revert.actions import Amend, Revert, Withdraw
from tor_desktop.campaign.secrecy import known_of
from tor_desktop.campaign.sentence_figures import figures_by_sentence
from tor_desktop.campaign.stamps import stamp
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.members import SetStatus
from tor_desktop.rules.game import BaseGame, Line
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.record import Record
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import TABLES, Campaign, Hero, records_in
from tor_desktop.store.changes import Change, changes_between
from tor_desktop.store.history import NewAct, Origin


def _as_it_is(index: int, refusal: Refusal) -> Refusal:
    return refusal


class Delivery(NamedTuple):
    """How the actions of a step arrived, if not by a click."""

    # Adds to a refusal which of the actions it is about.
    locate: Callable[[int, Refusal], Refusal] = _as_it_is
    origin: Origin = Origin()
    # A player's orders leave every secret of a hero as it is.
    is_a_players: bool = False


BY_A_CLICK = Delivery()


def _seen_to_change(before: Campaign[Any, Any], after: Campaign[Any, Any]) -> list[Record]:
    """The records of which a player would see that they have changed, as they were and as they are."""
    rules = after.company.rules
    seen: list[Record] = []
    for table in TABLES:
        old = records_in(before, table)
        new = records_in(after, table)
        for key in () if old is new else old | new:
            was, now = old.get(key), new.get(key)
            if was != now and (was and known_of(rules, was)) != (now and known_of(rules, now)):
                seen += filter(None, (was, now))
    return seen


def _stamp_heroes(game: BaseGame, before: Campaign[Any, Any], changed: list[Record]) -> None:
    """For a change to what travels in a hero file: the hero's holdings do, but not their place among others."""
    keys = [record.hero for record in changed if isinstance(record, Holding)]
    for key in dict.fromkeys(each.id for each in changed if isinstance(each, Hero) and each.id in game.state.heroes):
        old = before.heroes.get(key)
        alone = game.hooks.without_campaign_links
        if old is None or alone(old) != alone(replace(game.state.heroes[key], number=old.number)):
            keys.append(key)
    for key in dict.fromkeys(keys):
        # A holding may have a new keeper because its last was removed.
        if key in game.state.heroes:
            stamp(game, game.state.heroes[key])


def _keep_secrets(game: BaseGame, before: Campaign[Any, Any]) -> None:
    for key, known in before.heroes.items():
        if game.state.heroes.get(key, known) is not known:
            game.put(with_secrets_of(game.company.rules, game.state.heroes[key], known, by_one_action=True))


def _is_notable(action: Action, changes: list[Change], lines: list[Line]) -> bool:
    """Any action may end a hero's career, as a bout of madness does."""
    return (
        action.notable
        or any(change.table in ("phases", "holdings") for change in changes)
        or any(line.kind == SetStatus.order_name() for line in lines)
    )


def _play_one(game: BaseGame, action: Action, delivery: Delivery) -> NewAct:
    if game.company.copy and action.authority() is Authority.CAMPAIGN:
        raise Refusal(
            "That is the Loremaster's to do, in the campaign itself. This is a player's copy.", Kind.NOT_ALLOWED
        )
    before = game.state
    lines = with_topics_of_overrules(game, game.run(action))
    if isinstance(action, TableAction):
        lines = with_topics_of_secrets(game, lines)
        lines = with_topics_of_unseen_scenes(game, before, lines)
    if delivery.is_a_players:
        _keep_secrets(game, before)
    note_new_secrets(game, before)
    seen = _seen_to_change(before, game.state)
    is_public = seen or isinstance(action, TableAction)
    if game.state != before and not is_public:
        # What is said of a change that players cannot see is no more theirs than the change.
        lines = [replace(line, secret=True) for line in lines]
    if not action.brings_stamps:
        _stamp_heroes(game, before, seen)
    changes = changes_between(before, game.state)
    # In a player's copy each action gets a ticket, so that sending the orders twice does no harm.
    ticket = action.ticket or (game.new_id() if game.company.copy else "")
    return NewAct(
        order=to_builtins(replace(action, dice=game.last_dice, ticket=ticket)),
        changes=changes,
        lines=lines,
        figures=figures_by_sentence(lines, before, game.said_in, game.state),
        notable=_is_notable(action, changes, lines),
        ticket=ticket or None,
        reverts=action.step if isinstance(action, Revert) else None,
        withdraws=action.act if isinstance(action, Withdraw) else None,
        amends=action.act if isinstance(action, Amend | EditJournal) else None,
    )


def play(
    game: BaseGame, actions: Sequence[Action], delivery: Delivery, past: Callable[[], list[list[Change]]]
) -> list[NewAct]:
    """`past` reads the changes of each act that is in the chronicle."""
    played: list[NewAct] = []
    # An action must know of those before it in the step, which are not in the file yet.
    game.dealings_of = lambda hero: dealings_in((*past(), *(act.changes for act in played)), game, hero)
    for index, action in enumerate(actions):
        try:
            played.append(_play_one(game, action, delivery))
        except Refusal as refusal:
            if game.awaits_roll and refusal.kind != Kind.BAD_INPUT:
                refusal.message += " That may depend on a roll still to be made."
            raise delivery.locate(index, refusal) from None
    return played
