"""Takes the place of PyInstaller's own hook, to leave out Qt's unused plugins.

They must go this early, or the libraries that only they need would be collected too.
"""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies  # type: ignore

# Each is a part of a plugin's path.
UNUSED_PLUGINS = (
    # Screens and input devices that no desktop has.
    "eglfs",
    "egldeviceintegrations",
    "linuxfb",
    "qminimal",
    "vkkhrdisplay",
    "qvnc",
    "generic/",
    "virtualkeyboard",
    # The window is drawn without the graphics card.
    "direct2d",
    "xcbglintegrations",
    "wayland-egl",
    "wayland-graphics-integration",
    # This one would bring all of GTK.
    "gtk3",
    # These would bring Qt's SVG library.
    "iconengines",
    "adwaita",
)


def is_used(plugin: Path) -> bool:
    if plugin.parent.name == "imageformats":
        # Portraits are stored as JPEG, and PNG needs no plugin.
        return "qjpeg" in plugin.name
    name = f"{plugin.parent.name}/{plugin.name}"
    return not any(part in name for part in UNUSED_PLUGINS)


hiddenimports, all_binaries, datas = add_qt6_dependencies(__file__)
binaries = [(source, place) for source, place in all_binaries if is_used(Path(source))]
