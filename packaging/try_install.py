"""Try an installed tor-desktop as a player would meet it. As a command, it builds the wheel and tries that.

.venv/bin/python packaging/try_install.py
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import venv
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path

import pypdfium2

from tor_desktop import APP_NAME
from tor_desktop.editions.registry import EDITIONS

ROOT = Path(__file__).resolve().parent.parent
_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
# Folder of the checkout: its place in the wheel.
PACKAGES = {folder: package.replace(".", "/") for package, folder in _SETTINGS["package-dir"].items()}


def try_program(program: Path) -> None:
    """Plays each rule set's demo in an empty folder, with nothing on the path, and reads a hero back from its PDF."""
    subprocess.run([program, "--version"], check=True)
    for edition in EDITIONS:
        with tempfile.TemporaryDirectory() as folder:
            bare = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
            bare |= {"PATH": "", "HOME": folder, "USERPROFILE": folder, "QT_QPA_PLATFORM": "offscreen"}
            run = partial(subprocess.run, cwd=folder, env=bare, check=True, stdout=subprocess.DEVNULL)
            run([program, "demo", folder, "--rules", edition])
            [campaign] = Path(folder).glob("*/*.tor")
            book = campaign.with_suffix(".pdf")
            with closing(pypdfium2.PdfDocument(book)) as document:
                if campaign.stem not in document[0].get_textpage().get_text_range():
                    sys.exit(f"The book of the {edition} demo does not name its company.")
            run([program, "import", campaign, book, "--keep-both"])
        print(f"The {edition} demo runs.")


def build_wheel(scratch: Path) -> Path:
    """From a copy, so that nothing left in build/ can stand in for a missing file."""
    source = scratch / "source"
    for folder in PACKAGES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    files = (path.relative_to(source) for folder in PACKAGES for path in (source / folder).rglob("*") if path.is_file())
    wanted = {Path(PACKAGES[path.parts[0]], *path.parts[1:]).as_posix() for path in files}
    _pip("wheel", "--no-deps", "--wheel-dir", scratch, source)
    [wheel] = scratch.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        if missing := wanted - set(archive.namelist()):
            sys.exit(f"The wheel lacks {', '.join(sorted(missing))}")
    return wheel


def _pip(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *words], check=True)


def try_wheel(scratch: Path) -> None:
    """The new environment borrows this one's libraries, but not its link to the checkout, which is a .pth file."""
    home = scratch / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    _pip("--python", home, "install", "--no-deps", build_wheel(scratch))
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    try_program(Path(paths["scripts"], APP_NAME))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        try_wheel(Path(temporary))
