# The PyInstaller recipe. packaging/build_bundle.py runs it.
import re
import sys
import tomllib
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from tor_desktop import VERSION

ROOT = Path(SPECPATH).parent.parent
NAME = "tor-desktop"
ICON = str(ROOT / "resources" / "icons" / f"{NAME}.png")
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT, PACKAGING = SETTINGS["project"], SETTINGS["tool"]["setuptools"]
# Qt's plugins that would serve no purpose here, but bring large libraries with them.
UNUSED_PLUGINS = ("eglfs", "egldeviceintegrations", "linuxfb", "minimalegl", "vkkhrdisplay", "vnc", "plugins/generic")

# Editions and actions are imported by name, so no import statement leads to them.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "tor_desktop").rglob("*.py")
]
# tomli's compiled part is a module beside it, whose name differs from build to build.
modules += [file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name]
# The resources and the manual. Each one's __init__.py goes too, which makes its folder a package.
data = [
    (str(path), str(Path(*package.split("."), path.parent.relative_to(ROOT / folder))))
    for package, folder in PACKAGING["package-dir"].items()
    if package in PACKAGING["package-data"]
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and path.suffix != ".pyc"
]
# The libraries' licences are in their metadata.
licences = [
    each for needed in PROJECT["dependencies"] for each in copy_metadata(re.split("[<=>;]", needed)[0], recursive=True)
]
analysis = Analysis(
    ["launch.py"],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[*data, *licences],
    excludes=["PySide6.QtNetwork", "PySide6.QtDBus", "PIL._avif", "PIL.AvifImagePlugin", "numpy", "readline", "setuptools", "tkinter"],
)
binaries = [each for each in analysis.binaries if not any(word in Path(each[0]).as_posix().lower() for word in UNUSED_PLUGINS)]
datas = [each for each in analysis.datas if "translations" not in Path(each[0]).parts]
archive = PYZ(analysis.pure)


def program(name, *, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program(NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program(f"{NAME}-window", console=False))
folder = COLLECT(*programs, binaries, datas, name=NAME)

if sys.platform == "darwin":
    identifier = f"local.{NAME}"
    campaign = {
        "UTTypeIdentifier": f"{identifier}.campaign",
        "UTTypeDescription": f"{NAME} campaign",
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": ["tor"]},
    }
    opens = {"CFBundleTypeName": "Campaign", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [campaign["UTTypeIdentifier"]]}
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier=identifier,
        info_plist={"UTExportedTypeDeclarations": [campaign], "CFBundleDocumentTypes": [opens]},
    )
