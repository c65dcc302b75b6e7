"""The other tools whose heroes can be read, and the rule set of each."""

from collections.abc import Callable
from dataclasses import dataclass

from tor_desktop.editions.registry import FIRST_EDITION, SECOND_EDITION
from tor_desktop.importers.document import Node
from tor_desktop.importers.first import azrapse
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.second import foundry, paper_form, tracker
from tor_desktop.rules.state import Adventurer


@dataclass(frozen=True)
class Tool:
    name: str
    rules: str
    read: Callable[[Node, Intake], Adventurer]
    # Fields of a hero that it knows nothing of, and which an update therefore leaves as they are.
    lacks: tuple[str, ...]
    # Lists in which an update keeps what the file does not name, since the tool cannot hold every such thing.
    partly_lacks: tuple[str, ...] = ()


_ONLY_OURS = ("player", "portrait", "arms", "plans", "pace", "backstory", "looks", "ties", "uses")
_MOUNTS_AND_STANDING = ("mounts", "standing", "standing_bought")
_LIFETIME_POINTS = ("skill_points_spent", "adventure_points_spent")

FOUNDRY = Tool(
    "Foundry VTT", SECOND_EDITION, foundry.read_hero, (*_ONLY_OURS, *_MOUNTS_AND_STANDING, "heir"), ("artefacts",)
)
TRACKER = Tool(
    "the TOR2e tracker",
    SECOND_EDITION,
    tracker.read_hero,
    (*_ONLY_OURS, *_MOUNTS_AND_STANDING, *_LIFETIME_POINTS, "title", "poison"),
    ("artefacts", "belongings"),
)
PAPER_FORM = Tool(
    "a fillable sheet",
    SECOND_EDITION,
    paper_form.read_hero,
    (*_ONLY_OURS, *_MOUNTS_AND_STANDING, *_LIFETIME_POINTS, "title", "poison", "heir", "status"),
    ("artefacts",),
)
AZRAPSE = Tool(
    "Azrapse's builder",
    FIRST_EDITION,
    azrapse.read_hero,
    (*_ONLY_OURS, "age", "background", "titles", "status", "poison"),
)
