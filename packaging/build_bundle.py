"""Build the self-contained program for this system in dist/, try it, and pack it. `run.py bundle` runs this."""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from disk_image import make_disk_image
from licences import gather_licences
from try_program import try_program

from tor_desktop import APP_NAME, VERSION

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build" / "bundle"
DIST = ROOT / "dist"
FOLDER = DIST / APP_NAME
MAC_APP = FOLDER / f"{APP_NAME}.app"
SYSTEM = {"win32": "windows", "darwin": "macos", "linux": "linux"}[sys.platform]
# By the names that a Mac's owner knows.
MAC_PROCESSORS = {"arm64": "apple-silicon", "x86_64": "intel"}


def freeze() -> set[Path]:
    """Returns the files that the bundle's code was taken from."""
    recipe = HERE / "bundle" / f"{APP_NAME}.spec"
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, recipe], check=True)
    sources = json.loads((WORK / APP_NAME / "sources.json").read_text(encoding="utf-8"))
    return set(map(Path, sources))


def finish_mac_app(licences: Path) -> Path:
    """Returns the program."""
    # The app has all that the folder had.
    shutil.rmtree(FOLDER)
    FOLDER.mkdir()
    (DIST / MAC_APP.name).rename(MAC_APP)
    # Only the app is dragged out of the image, so the licences go inside. That breaks its seal.
    shutil.copytree(licences, MAC_APP / "Contents" / "Resources" / "licences")
    subprocess.run(["codesign", "--force", "--sign", "-", MAC_APP], check=True)
    # With a broken seal, macOS calls a download "damaged" and offers no way to open it.
    subprocess.run(["codesign", "--verify", "--deep", "--strict", MAC_APP], check=True)
    return MAC_APP / "Contents" / "MacOS" / APP_NAME


def finish_folder(licences: Path) -> Path:
    """Returns the program."""
    shutil.copytree(HERE / "bundle" / SYSTEM, FOLDER, dirs_exist_ok=True)
    shutil.copytree(licences, FOLDER / "licences")
    if SYSTEM == "linux":
        # Most of an unstripped Python is symbols for a debugger.
        python = [*FOLDER.glob("_internal/libpython*"), *FOLDER.glob("_internal/python*/lib-dynload/*.so")]
        if python:
            subprocess.run(["strip", "--strip-debug", *python], check=True)
    return FOLDER / APP_NAME


def pack() -> Path:
    stem = DIST / f"{APP_NAME}-{VERSION}-{SYSTEM}"
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(stem), "zip", DIST, FOLDER.name))
    if SYSTEM == "linux":
        return Path(shutil.make_archive(f"{stem}-{platform.machine()}", "gztar", DIST, FOLDER.name))
    image = Path(f"{stem}-{MAC_PROCESSORS[platform.machine()]}.dmg")
    make_disk_image(FOLDER, image)
    return image


def main() -> None:
    sources = freeze()
    licences = WORK / "licences"
    shutil.rmtree(licences, ignore_errors=True)
    unlicensed = gather_licences(sources, licences)
    program = finish_mac_app(licences) if SYSTEM == "macos" else finish_folder(licences)
    # The page on installing is needed most when the window, and so the manual, will not open.
    shutil.copy(ROOT / "docs" / "install.md", FOLDER)
    try_program(program)
    if unlicensed:
        sys.exit(f"{FOLDER} runs, but is not packed, because no licence was found for: {', '.join(unlicensed)}")
    unpacked = sum(path.lstat().st_size for path in FOLDER.rglob("*"))
    archive = pack()
    print(f"{archive}: {archive.stat().st_size / 2**20:.0f} MiB, and {unpacked / 2**20:.0f} MiB unpacked")


if __name__ == "__main__":
    main()
