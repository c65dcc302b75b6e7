"""The Material Design Icons, whose font serves the window and the paper alike."""

from fonticon_mdi6 import MDI6

FONT_FILE: str = MDI6.__font_file__


def glyph(icon: str) -> str:
    """The character of the icon with that name, such as "bow-arrow"."""
    # The package writes the font's name before it.
    return str(getattr(MDI6, icon.replace("-", "_")))[-1]
