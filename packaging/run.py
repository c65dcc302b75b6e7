"""Run tor-desktop from a checkout, setting it up first if need be. Standard library only.

python3 packaging/run.py demo                  any tor-desktop command
python3 packaging/run.py test                  the tests; further words go to pytest
python3 packaging/run.py types                 mypy, with the PySide6 whose type stubs it is pinned to
python3 packaging/run.py bundle                build the self-contained program in dist/
python3 packaging/run.py installer ZIP         make the Windows installer from the Windows bundle, on Linux
python3 packaging/run.py try-installer SETUP   install, upgrade and uninstall with it, on Windows
python3 packaging/run.py benchmark             print the table of docs/speed.md
python3 packaging/run.py libraries             only install Qt's system libraries, on Linux
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
# Word: the extra of pyproject.toml that it needs, and what Python is to run.
TOOLS = {
    "test": ("test", ["-m", "pytest", "--numprocesses", "auto"]),
    "types": ("dev", ["-m", "mypy"]),
    "bundle": ("bundle", ["packaging/build_bundle.py"]),
    "installer": ("", ["packaging/windows_installer.py"]),
    "try-installer": ("", ["packaging/try_installer.py"]),
    "benchmark": ("", ["packaging/benchmark.py"]),
}

# Library: its package in Debian and Ubuntu.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
SCREEN_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libSM.so.6": "libsm6",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_libraries(*, for_screen: bool) -> None:
    wanted = QT_LIBRARIES | (SCREEN_LIBRARIES if for_screen else {})
    missing = {library: package for library, package in wanted.items() if not can_load(library)}
    if not missing:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"Qt needs these system libraries. Install them, then run this again: {' '.join(missing)}")
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing.values()]
    if os.geteuid() != 0:
        sys.exit(f"Qt needs some system libraries. Install them, then run this again:\n  sudo {' '.join(install)}")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def install_project(extra: str) -> None:
    """Install once for each version of pyproject.toml and each place that the checkout is moved to."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / (f"installed-{extra}" if extra else "installed")
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Setting up .venv; this is only needed once.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    target = f".[{extra}]" if extra else "."
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--editable", target], cwd=ROOT, check=True)
    for done in {stamp, VENV / "installed"}:
        done.write_text(fingerprint)


def needs_screen(word: str) -> bool:
    if word == "test":
        return bool(shutil.which("Xvfb") and shutil.which("xdotool"))
    # A bundle takes its copies of the screen's libraries from the system that builds it.
    return word in ("bundle", "libraries") or "DISPLAY" in os.environ


def main(words: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("tor-desktop needs Python 3.11 or later.")
    word = words[0] if words else ""
    extra, tool = TOOLS.get(word, ("", []))
    try:
        if sys.platform == "linux":
            install_system_libraries(for_screen=needs_screen(word))
        if word == "libraries":
            return 0
        install_project(extra)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")
    if tool:
        return subprocess.call([PROGRAMS / "python", *tool, *words[1:]], cwd=ROOT)
    return subprocess.call([PROGRAMS / "tor-desktop", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
