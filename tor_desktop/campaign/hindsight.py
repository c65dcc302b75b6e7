"""Sentences that were public when they were written, and have become secret since."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import astuple, replace

from tor_desktop.rules.company.reminders import is_about_a_reminder
from tor_desktop.rules.game import OVERRULE, BaseGame, Line
from tor_desktop.rules.lands.naming import secrets_within, topics_within
from tor_desktop.rules.lands.records import Lore, lore_topic, lore_topics
from tor_desktop.rules.play.scene import scenes_in, scenes_under_way
from tor_desktop.rules.record import Record, Veilable
from tor_desktop.rules.state import COMPANY, Campaign, Company, Phase, records_in, reminder_topic

_TABLES_WITH_TOPICS = (COMPANY, "heroes", "places", "people", "loose_ends")


def _topics_in(record: Record) -> Iterator[tuple[str, bool]]:
    """Of the record and of all that is in its lists: each topic, and whether players are kept from it."""
    if isinstance(record, Veilable) and record.topic():
        yield record.topic(), record.is_secret()
    if isinstance(record, Lore):
        yield from ((lore_topic(name), record.secret) for name in record.former_names)
    for value in astuple(record):
        if isinstance(value, tuple) and value and isinstance(value[0], Record):
            for inner in value:
                yield from _topics_in(inner)


def _new_standings(before: Campaign[Any, Any], after: Campaign[Any, Any]) -> Iterator[tuple[str, bool]]:
    """A thing that has just come counts too: it may have been there before, in the open."""
    for table in _TABLES_WITH_TOPICS:
        old_records = records_in(before, table)
        new_records = records_in(after, table)
        for key, record in () if new_records is old_records else new_records.items():
            old = old_records.get(key)
            if old is not record:
                yield from Counter(_topics_in(record)) - Counter(_topics_in(old) if old else ())


def _is_secret_anywhere(state: Campaign[Any, Any], topic: str) -> bool:
    records = (record for table in _TABLES_WITH_TOPICS for record in records_in(state, table).values())
    return any((topic, True) in _topics_in(record) for record in records)


def note_new_secrets(game: BaseGame, before: Campaign[Any, Any]) -> None:
    """A topic that turns secret stays so even when its thing is gone, until the thing is made public again."""
    topics = dict.fromkeys(game.company.secret_topics)
    for topic, is_secret in _new_standings(before, game.state):
        if is_secret:
            topics[topic] = None
        elif topic in topics and not _is_secret_anywhere(game.state, topic):
            del topics[topic]
    for scene in (each for each in scenes_under_way(game) if each.topic()):
        if scene.is_secret():
            topics[scene.topic()] = None
        else:
            topics.pop(scene.topic(), None)
    if tuple(topics) != game.company.secret_topics:
        game.change_company(secret_topics=tuple(topics))


def _also_about(line: Line, topics: Iterable[str]) -> Line:
    return replace(line, topics=tuple(dict.fromkeys((*line.topics, *topics))))


def with_topics_of_overrules(game: BaseGame, lines: list[Line]) -> list[Line]:
    """An overrule quotes the rules that it set aside, which may name any place or person."""

    def with_topics(line: Line) -> Line:
        unwritten = (name for scene in scenes_under_way(game) for name in (scene.audience, scene.destination))
        named = topics_within(game.state, line.text, game.company.place, *unwritten)
        return _also_about(line, named)

    return [with_topics(line) if line.kind == OVERRULE else line for line in lines]


def with_topics_of_secrets(game: BaseGame, lines: list[Line]) -> list[Line]:
    """What is said at the table quotes the Loremaster's own words, which may name a secret."""

    def with_topics(line: Line) -> Line:
        named = lore_topics(*secrets_within(game.state, line.text, line.headline, line.tale))
        return _also_about(line, named)

    return list(map(with_topics, lines))


def with_topics_of_unseen_scenes(game: BaseGame, before: Campaign[Any, Any], lines: list[Line]) -> list[Line]:
    """What is said at the table while players are unaware of a scene is kept from them until they see it."""
    scenes = (*scenes_in(before.company.play), *scenes_under_way(game))
    unseen = [scene.topic() for scene in scenes if scene.is_secret()]
    return [_also_about(line, unseen) for line in lines]


def is_hidden(company: Company, topics: Iterable[str]) -> bool:
    return any(topic in company.secret_topics for topic in topics)


def without_hidden_deeds(company: Company, phase: Phase) -> Phase:
    """The deed of a reminder has that reminder's name for its text."""
    hidden = [
        deed for deed in phase.deeds if is_about_a_reminder(deed) and reminder_topic(deed.text) in company.secret_topics
    ]
    return replace(phase, deeds=tuple(deed for deed in phase.deeds if deed not in hidden))
