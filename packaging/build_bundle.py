"""Build the self-contained program for this system in dist/, try it, and pack it. `run.py bundle` runs this."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from try_install import try_program

from tor_desktop import APP_NAME

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"


def main() -> None:
    recipe, system = HERE / "bundle" / f"{APP_NAME}.spec", platform.system().lower().replace("darwin", "macos")
    places = ["--distpath", str(DIST), "--workpath", str(HERE.parent / "build" / "bundle")]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, recipe], check=True
    )
    if system == "macos":
        folder = DIST / f"{APP_NAME}.app"
        try_program(folder / "Contents" / "MacOS" / APP_NAME)
    else:
        folder = DIST / APP_NAME
        shutil.copytree(HERE / "bundle" / system, folder, dirs_exist_ok=True)
        shutil.copytree(HERE / "bundle" / "licences", folder / "licences", dirs_exist_ok=True)
        # The page on installing is needed most when the window, and so the manual, will not open.
        for paper in (HERE.parent / "LICENSE", HERE.parent / "docs" / "install.md"):
            shutil.copy(paper, folder)
        try_program(folder / APP_NAME)
    # A zip file made here would lose links and the right to run.
    kind = "zip" if system == "windows" else "gztar"
    name = f"{APP_NAME}-{system}-{platform.machine().lower()}"
    archive = Path(shutil.make_archive(str(DIST / name), kind, DIST, folder.name))
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"{archive}: {archive.stat().st_size / 2**20:.0f} MiB, and {size / 2**20:.0f} MiB unpacked")


if __name__ == "__main__":
    main()
