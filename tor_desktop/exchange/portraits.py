"""Making a portrait from a picture of the user's."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tor_desktop.exchange.pictures import as_jpeg, read_upright

_SIDE = 400
# A picture is kept this large until it has been cropped.
_SIDE_TO_CROP = 1_600


def portrait_of(picture: bytes, left: int, top: int, side: int) -> bytes:
    """That square of it, as a small JPEG."""
    with Image.open(BytesIO(picture)) as whole:
        square = whole.convert("RGB").crop((left, top, left + side, top + side))
    square.thumbnail((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    return as_jpeg(square)


def picture_from(path: Path) -> bytes:
    """A JPEG to crop a portrait from."""
    return as_jpeg(read_upright(path, lambda width, height: (_SIDE_TO_CROP, _SIDE_TO_CROP)))
