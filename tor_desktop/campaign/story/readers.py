"""Whom the story is told to."""

from typing import NamedTuple

from tor_desktop.store.story_rows import StoryEntry


class Readers(NamedTuple):
    are_players: bool = False
    # If they are told only of their own heroes, and of the whole company.
    heroes: frozenset[str] | None = None

    def may_read(self, entry: StoryEntry) -> bool:
        is_of_others = self.heroes is not None and entry.heroes and self.heroes.isdisjoint(entry.heroes.split())
        return not (is_of_others or (entry.secret and self.are_players))

    def may_know_of(self, hero: str) -> bool:
        return self.heroes is None or hero in self.heroes


THE_LOREMASTER = Readers()
THE_PLAYERS = Readers(are_players=True)
