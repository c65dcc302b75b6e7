"""Taking in the group's own picture as their map."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.pictures import as_jpeg, read_upright
from tor_desktop.rules.game import Line
from tor_desktop.rules.lands.picture import SetMapPicture
from tor_desktop.rules.lands.records import MAP_WIDTH, TALLEST_MAP
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.tables import SharedTables
from tor_desktop.store.pictures import id_of

LARGEST_STORED = 4_000_000
# Four bytes of memory each, while the map is in view.
_MOST_PIXELS = 16_000_000
_LONGEST_SIDE = 8_000
_QUALITIES = (85, 72, 60)
# By which its sides shrink, each time that no quality makes it small enough.
_SHRINKING = 0.8


class MapPicture(NamedTuple):
    data: bytes
    # In the units of a `Spot`.
    height: int


def _bounds(width: int, height: int) -> tuple[int, int]:
    share = min(1, (_MOST_PIXELS / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height))
    return max(1, round(width * share)), max(1, round(height * share))


def _small_enough(picture: Image.Image) -> bytes:
    while True:
        for quality in _QUALITIES:
            if len(data := as_jpeg(picture, quality)) <= LARGEST_STORED:
                return data
        picture = picture.resize((int(picture.width * _SHRINKING), int(picture.height * _SHRINKING)))


def read_map_picture(path: Path) -> MapPicture:
    picture = read_upright(path, _bounds)
    height = max(1, round(MAP_WIDTH * picture.height / picture.width))
    if height > TALLEST_MAP:
        most = TALLEST_MAP // MAP_WIDTH
        raise Refusal(f"{path.name} is more than {most} times as high as it is wide. Crop it first.")
    return MapPicture(_small_enough(picture), height)


def set_map_picture(session: Session, picture: MapPicture) -> list[Line]:
    if not isinstance(session.game.tables, SharedTables):
        raise Refusal("This rule set has no map.")
    return session.commit_with_picture(SetMapPicture(picture=id_of(picture.data), height=picture.height), picture.data)
