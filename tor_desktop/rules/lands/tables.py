"""The rule data of lands and maps."""

from typing import Annotated

from msgspec import Meta

from tor_desktop.rules.record import Named, Positive, Record


class PlaceKind(Named):
    charge: str
    # Nobody lives there, and nothing is sold.
    is_wild: bool = False


class Terrain(Named):
    shade: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
    charge: str = ""
    # A road or a river, which is drawn over the ground.
    is_a_line: bool = False
    # What it is to travel over: hard or not in the second edition, and in the first a row of the journeys' terrains.
    hard: bool = False
    going: str = ""
    # It decides that, whatever ground lies under it.
    is_a_way: bool = False


class LandRules(Record):
    miles_a_hex: Positive
    # That of a hex which has not been painted.
    open_ground: str
    kinds: dict[str, PlaceKind]
    terrains: dict[str, Terrain]
