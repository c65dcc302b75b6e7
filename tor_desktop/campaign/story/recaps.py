"""A session's recap as it was kept, and whether players may still have it."""

import re
from collections.abc import Iterator, Mapping

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.story.kinds import JOURNAL_KINDS
from tor_desktop.rules.company.titles import WriteRecap, recap_topic
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.lands.naming import places_and_people
from tor_desktop.rules.names import fold
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.story import Recap, Span
from tor_desktop.store import history, story_rows
from tor_desktop.store.story_rows import StoryEntry


def _topics_that_it_may_name(game: BaseGame, text: str) -> Iterator[str]:
    """In full, or by any word of a place's or a person's name that has a capital, as “Ugo” does Ugo the Tall."""
    letters = fold(text)
    yield from (topic for topic in game.company.secret_topics if topic.partition(":")[2] in letters)
    words = set(map(fold, re.findall(r"\w+", text)))
    for entry in places_and_people(game.state):
        if any(word[0].isupper() and fold(word) in words for word in entry.name.removeprefix("The ").split()):
            yield entry.topic()


def _names_a_new_secret(chronicle: Chronicle, game: BaseGame, recap: StoryEntry) -> bool:
    secrets = set(game.company.secret_topics)
    named = secrets.intersection(_topics_that_it_may_name(game, recap.tale)) if secrets else set()
    return bool(named and named.difference(chronicle.secret_topics_at(recap.step)))


def kept_recap(chronicle: Chronicle, game: BaseGame, session: int, session_ends: Mapping[int, int]) -> Recap:
    """`session_ends` has the number of each session, by the entry that ended it."""
    begun = max((entry for entry, number in session_ends.items() if number < session), default=0)
    with chronicle.reading() as file:
        in_sight = history.entries_in_sight(file)
        kept = story_rows.last_of_topic(file, WriteRecap.order_name(), recap_topic(session), in_sight)
        if kept is None:
            return Recap()
        counts = story_rows.values_after(file, COMPANY, "sittings", Span(kept.id, in_sight.last))
        journal = {each.act for each in story_rows.entries_of_kinds(file, JOURNAL_KINDS, Span(begun, kept.id))}
    # Only a revert lowers the count, and then the number goes to another session.
    if any(count < session for count in counts.values()):
        return Recap()
    is_rewritten = any(each.amends in journal and each.act > kept.act for each in chronicle.amendments())
    return Recap(kept.tale, may_hold_secrets=is_rewritten or _names_a_new_secret(chronicle, game, kept))
