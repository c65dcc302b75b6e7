"""Plain things in a hero's pack."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from tor_desktop.importers.document import MOST_ENTRIES
from tor_desktop.importers.intake import LONGEST_NAME, Intake
from tor_desktop.importers.word_lists import word_list
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.record import LARGEST_NUMBER, swapped
from tor_desktop.rules.state import Adventurer, Belonging
from tor_desktop.rules.words import dotted

A = TypeVar("A", bound=Adventurer)

_COUNTED = (
    re.compile(r"(?P<count>[1-9][0-9]{0,5}) ?(?:[xX] |× ?)(?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?: [xX]| ?×) ?(?P<count>[1-9][0-9]{0,5})"),
    re.compile(r"(?P<name>.+?) ?\([xX×]? ?(?P<count>[1-9][0-9]{0,2})\)"),
)
_BARE_NUMBER = re.compile(r"(?P<count>[1-9][0-9]{0,2}) (?P<name>(?P<word>[^\W\d]+).*)")


def _counted(line: str) -> re.Match[str] | None:
    """A bare number may be a length or a weight, as in "50 feet of rope", and then it stays in the name."""
    if marked := next(filter(None, (pattern.fullmatch(line) for pattern in _COUNTED)), None):
        return marked
    bare = _BARE_NUMBER.fullmatch(line)
    return bare if bare and fold(bare["word"]) not in word_list("measures")["words"] else None


def with_belonging(intake: Intake, hero: A, name: str, quantity: int, about: str = "") -> A:
    """Two entries for the same thing are added up."""
    if not quantity or len(hero.belongings) >= MOST_ENTRIES:
        intake.note("Belongings", dotted(f"{name} × {quantity}", about))
        return hero
    note = intake.remark_on(name, about)
    for same in hero.belongings:
        if (fold(same.name), same.note) == (fold(name), note):
            more = replace(same, quantity=min(LARGEST_NUMBER, same.quantity + quantity))
            return replace(hero, belongings=swapped(hero.belongings, same, more))
    items = (item for field in intake.game.hooks.item_fields for item in getattr(hero, field))
    new = Belonging(name=numbered(name, items), quantity=quantity, note=note)
    return replace(hero, belongings=(*hero.belongings, new))


def with_written_belongings(intake: Intake, hero: A, topic: str, lines: Iterable[str]) -> A:
    """A line that is too long for a name goes to the notes, under that `topic`."""
    for line in filter(None, (" ".join(each.split()) for each in lines)):
        if len(line) > LONGEST_NAME:
            intake.note(topic, line)
        elif counted := _counted(line):
            hero = with_belonging(intake, hero, counted["name"], int(counted["count"]))
        else:
            hero = with_belonging(intake, hero, line, 1)
    return hero
