"""Try an installed tor-desktop as a player would meet it.

.venv/bin/python packaging/try_install.py           builds the wheel, installs it and tries that
.venv/bin/python packaging/try_install.py PROGRAM   tries that program, such as a bundle's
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
from pathlib import Path

from try_program import try_program

from tor_desktop import APP_NAME

ROOT = Path(__file__).resolve().parent.parent
_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
# Folder of the checkout: its place in the wheel.
PACKAGES = {folder: package.replace(".", "/") for package, folder in _SETTINGS["package-dir"].items()}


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


def main(words: list[str]) -> None:
    if words:
        try_program(Path(words[0]).resolve())
        return
    with tempfile.TemporaryDirectory() as temporary:
        try_wheel(Path(temporary))


if __name__ == "__main__":
    main(sys.argv[1:])
