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
    folder = DIST / APP_NAME
    if system == "macos":
        # The app has all that the folder had. Papers go beside it: inside, they would break its seal.
        shutil.rmtree(folder)
        folder.mkdir()
        app = (DIST / f"{APP_NAME}.app").rename(folder / f"{APP_NAME}.app")
        program = app / "Contents" / "MacOS" / APP_NAME
    else:
        shutil.copytree(HERE / "bundle" / system, folder, dirs_exist_ok=True)
        program = folder / APP_NAME
    shutil.copytree(HERE / "bundle" / "licences", folder / "licences", dirs_exist_ok=True)
    # The page on installing is needed most when the window, and so the manual, will not open.
    for paper in (HERE.parent / "LICENSE", HERE.parent / "docs" / "install.md"):
        shutil.copy(paper, folder)
    try_program(program)
    # A zip file made here would lose links and the right to run.
    kind = "zip" if system == "windows" else "gztar"
    name = f"{APP_NAME}-{system}-{platform.machine().lower()}"
    archive = Path(shutil.make_archive(str(DIST / name), kind, DIST, folder.name))
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"{archive}: {archive.stat().st_size / 2**20:.0f} MiB, and {size / 2**20:.0f} MiB unpacked")


if __name__ == "__main__":
    main()
