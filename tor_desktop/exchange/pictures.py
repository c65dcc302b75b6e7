"""Reading a picture of the user's, for a portrait or a map."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from tor_desktop.exchange.files import start_of
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed

_QUALITY = 85
_MOST_PIXELS = 250_000_000
FORMATS = {
    "JPEG": "*.jpg *.jpeg",
    "PNG": "*.png",
    "WEBP": "*.webp",
    "GIF": "*.gif",
    "BMP": "*.bmp",
    "TIFF": "*.tif *.tiff",
}
# What stands at the fifth byte of a picture in Apple's format.
_HEIC_MARKS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")

# Pillow's own limit would refuse a phone's largest photos. Ours is checked before anything is decoded.
Image.MAX_IMAGE_PIXELS = None


def _shrunk(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A JPEG is decoded at a fraction of its size, so even a huge one takes little time or memory."""
    picture.draft("RGB", size)
    if picture.mode not in ("RGB", "L"):
        picture = picture.convert("RGBA")
    picture.thumbnail(size, Image.Resampling.LANCZOS)
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")


def _why_unreadable(path: Path) -> str:
    if start_of(path)[4:].startswith(_HEIC_MARKS):
        return f"{path.name} is in the HEIC format, which cannot be read. Export it from your photo program as a JPEG."
    return f"{path.name} is not a picture in one of these formats: {listed(FORMATS, 'or')}."


def as_jpeg(picture: Image.Image, quality: int = _QUALITY) -> bytes:
    stored = BytesIO()
    picture.save(stored, "JPEG", quality=quality)
    return stored.getvalue()


def read_upright(path: Path, bounds: Callable[[int, int], tuple[int, int]]) -> Image.Image:
    """The picture, shrunk to the `bounds` for its size, and without the camera's metadata."""
    try:
        with Image.open(path, formats=list(FORMATS)) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise Refusal(
                    f"{path.name} has more than {_MOST_PIXELS // 1_000_000} megapixels. Make it smaller first."
                )
            return _shrunk(picture, bounds(*picture.size))
    except UnidentifiedImageError as error:
        raise Refusal(_why_unreadable(path)) from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise Refusal(f"{path.name} cannot be read: {cause}.") from error
