"""Whether a hero in a file is older or newer than the one here, so that old data never passes for new."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.returning import with_secrets_of
from tor_desktop.campaign.secrecy import public_record
from tor_desktop.campaign.session import Session
from tor_desktop.campaign.stamps import descends_from, has_what_was_undone
from tor_desktop.exchange.hero_differences import Difference, differences_between
from tor_desktop.exchange.import_hero import ImportHero, already_here
from tor_desktop.rules.state import Adventurer, Hero
from tor_desktop.store.changes import read_changes


class Relation(Enum):
    SAME = auto()
    NEWER = auto()
    OLDER = auto()
    BOTH_CHANGED = auto()
    # The file has changes that were made here and then undone.
    UNDONE = auto()
    # The file cannot show its age, as with one from another tool. Nothing has happened here since the last such file.
    DIFFERENT = auto()
    # The same, but the hero has been played here.
    UNKNOWN = auto()


_VERDICTS = {
    Relation.SAME: "{name} is already here, the same as in the file.",
    Relation.NEWER: "{name} is already here, and the file is newer.",
    Relation.OLDER: "The file is older than {name} here. To update would take back what has happened since.",
    Relation.BOTH_CHANGED: "{name} was changed both here and in the file. To update would undo the changes here.",
    Relation.UNDONE: "The file has changes to {name} that were undone here, or made in a copy of this campaign.",
    Relation.DIFFERENT: "{name} is already here, and the file differs.",
    Relation.UNKNOWN: "The file cannot show that it is newer than {name} here. To update may undo changes here.",
}

# An update leaves these as they are.
_OFF_THE_SHEET = (("focus",), ("loremaster_notes",))


class Comparison(NamedTuple):
    here: Hero
    relation: Relation
    # What an update would change.
    differences: list[Difference]

    @property
    def would_lose(self) -> bool:
        return self.relation not in (Relation.SAME, Relation.NEWER, Relation.DIFFERENT)

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.relation].format(name=self.here.name)


def _was_so_before(session: Session, here: Hero, arrival: Hero, unknown_to_it: Collection[str]) -> bool:
    """For a file whose stamps do not tell: whether the hero here was once just as it has them."""
    game = session.game
    unseen = {field: getattr(here, field) for field in ("id", "number", "stamps", *unknown_to_it)}

    def sheet(hero: Hero) -> Hero:
        alone: Hero = game.hooks.without_campaign_links(replace(hero, **unseen))
        return public_record(game.company.rules, alone)

    sent = sheet(arrival)
    return sent != sheet(here) and any(sheet(each) == sent for each in session.chronicle.earlier_versions(here))


def _turns_back_time(here: Hero, arrival: Hero) -> bool:
    revives = here.status != "active" and arrival.status == "active"
    is_younger = isinstance(here, Adventurer) and isinstance(arrival, Adventurer) and 0 < arrival.age < here.age
    return revives or (is_younger and arrival.id == here.id)


def _is_as_last_imported(session: Session, here: Hero) -> bool:
    """Whether nothing on the sheet has changed since a file last brought the hero."""
    _, latest_first = session.chronicle.rewind(about=here.id)
    for act in latest_first:
        if msgspec.json.decode(act.order)["do"] == ImportHero.order_name():
            return True
        paths = (change.path for change in read_changes(act.changes) if change.key == here.id)
        if any(path[:1] not in _OFF_THE_SHEET for path in paths):
            return False
    return False


def _relation(session: Session, here: Hero, arrival: Hero, unknown_to_it: Collection[str]) -> Relation:
    if descends_from(arrival, here):
        return Relation.UNDONE if has_what_was_undone(session.game.company, arrival, here) else Relation.NEWER
    if descends_from(here, arrival) or _was_so_before(session, here, arrival, unknown_to_it):
        return Relation.OLDER
    if arrival.id == here.id and arrival.stamps and here.stamps:
        return Relation.BOTH_CHANGED
    if _turns_back_time(here, arrival):
        return Relation.OLDER
    return Relation.DIFFERENT if _is_as_last_imported(session, here) else Relation.UNKNOWN


def _replaces_secrets(rules: str, here: Hero, updated: Hero) -> bool:
    """Secrets leave no stamp, so a file that has others than those here cannot show that its own are the newer."""
    return with_secrets_of(rules, updated, here) != updated and here != public_record(rules, here)


def compare(session: Session, update: ImportHero, unknown_to_it: Collection[str] = ()) -> Comparison | None:
    """None if the hero is not here. `unknown_to_it` are fields that the file's tool has no place for."""
    game = session.game
    if (here := already_here(game, update.arrival)) is None:
        return None
    updated = game.fork()
    updated.run(update)
    differences = differences_between(game, updated, here.id)
    for holding in update.holdings_left_out(game, here):
        differences.append(Difference("Holding", holding.name, "not in the file; it stays until it is given up here"))
    if not differences:
        return Comparison(here, Relation.SAME, [])
    relation = _relation(session, here, update.arrival, unknown_to_it)
    if relation is not Relation.OLDER and _replaces_secrets(game.company.rules, here, updated.hero(here.id)):
        relation = Relation.BOTH_CHANGED
    return Comparison(here, relation, differences)
