# The PyInstaller recipe. packaging/build_bundle.py runs it.
import json
import sys
import tomllib
from fnmatch import fnmatch
from importlib.metadata import files
from pathlib import Path

from tor_desktop import APP_NAME, VERSION
from tor_desktop.sheet.icons import FONT_FILE

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent
ICON = str(ROOT / "resources" / "icons" / f"{APP_NAME}.png")
PACKAGING = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
UNUSED_MODULES = [
    # The program is offline, and hashlib has its own SHA-256 and MD5. So OpenSSL stays out.
    "ssl",
    "_ssl",
    "_hashlib",
    "PySide6.QtNetwork",
    # Libraries import these only if they are there, or for work that we never ask of them.
    "PySide6.QtDBus",
    "PIL._avif",
    "PIL.AvifImagePlugin",
    "PIL._imagingtk",
    "_bz2",
    "_lzma",
    "_zstd",
    "numpy",
    "pydoc_data",
    "readline",
    "setuptools",
    "tkinter",
]
UNUSED_FILES = [
    # Mesa, which only OpenGL would need.
    "*/opengl32sw.dll",
    # Windows 10 and later use their own.
    "ucrtbase.dll",
    "api-ms-win-*.dll",
    # The window is in English.
    "pyside6/*translations/*",
]


def own_modules():
    """All of them, so that none is missed for being imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "tor_desktop").rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def compiled_tomli():
    """It is a module beside tomli, whose name differs from build to build."""
    return [file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name]


def own_data():
    """The resources and the manual. Each one's __init__.py goes too, which makes its folder a package."""
    for package in PACKAGING["package-data"]:
        folder = ROOT / PACKAGING["package-dir"][package]
        for path in folder.rglob("*"):
            if path.is_file() and path.suffix != ".pyc":
                yield str(path), str(Path(*package.split("."), path.parent.relative_to(folder)))


def without_unused(entries):
    def is_unused(name):
        return any(fnmatch(Path(name).as_posix().lower(), pattern) for pattern in UNUSED_FILES)

    return [(name, source, kind) for name, source, kind in entries if not is_unused(name)]


def program(name, *, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


def mac_app(folder):
    identifier = f"local.{APP_NAME}"
    campaign = {
        "UTTypeIdentifier": f"{identifier}.campaign",
        "UTTypeDescription": f"{APP_NAME} campaign",
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": ["tor"]},
    }
    opens = {
        "CFBundleTypeName": "Campaign",
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Owner",
        "LSItemContentTypes": [campaign["UTTypeIdentifier"]],
    }
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier=identifier,
        info_plist={"UTExportedTypeDeclarations": [campaign], "CFBundleDocumentTypes": [opens]},
    )


analysis = Analysis(
    ["launch.py"],
    pathex=[str(ROOT)],
    hookspath=[str(HERE / "hooks")],
    hiddenimports=[*own_modules(), *compiled_tomli()],
    datas=[*own_data(), (FONT_FILE, "fonticon_mdi6/fonts")],
    excludes=UNUSED_MODULES,
)
binaries = without_unused(analysis.binaries)
datas = without_unused(analysis.datas)
archive = PYZ(analysis.pure)

programs = [program(APP_NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program(f"{APP_NAME}-window", console=False))
collected = COLLECT(*programs, binaries, datas, name=APP_NAME)
if sys.platform == "darwin":
    mac_app(collected)

# Where all the code came from, so that its licences can be found.
code = [*analysis.scripts, *analysis.pure, *binaries]
sources = [source for _, source, kind in code if kind != "SYMLINK" and source and Path(source).is_file()]
Path(workpath, "sources.json").write_text(json.dumps(sources), encoding="utf-8")
