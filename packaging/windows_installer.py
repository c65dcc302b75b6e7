"""Make the Windows installer from the Windows zip file, and put it beside that. `run.py installer ZIP` runs this.

It needs the 64-bit NSIS, which Debian and Ubuntu package and NSIS's own download for Windows lacks.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tor_desktop import APP_NAME, VERSION

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources" / "icons" / f"{APP_NAME}.png"


def make_installer(archive: Path, scratch: Path) -> Path:
    installer = archive.with_name(f"{archive.stem}-setup.exe")
    shutil.unpack_archive(archive, scratch)
    icon = scratch / "icon.ico"
    with Image.open(ICON) as picture:
        picture.save(icon)
    settings = {
        "NAME": APP_NAME,
        "VERSION": VERSION,
        "ICON": icon,
        "BUNDLE": scratch / APP_NAME,
        "INSTALLER": installer,
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["makensis", "-V2", "-WX", *definitions, HERE / "bundle" / "installer.nsi"], check=True)
    return installer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path)
    archive = parser.parse_args().zip.resolve()
    # The installer shows this checkout's version, so the zip file must be of the same.
    expected = f"{APP_NAME}-{VERSION}-windows.zip"
    if archive.name != expected or not archive.is_file():
        sys.exit(f"Give the path of {expected}, which `run.py bundle` makes on Windows.")
    if not shutil.which("makensis"):
        sys.exit("NSIS is missing. On Debian or Ubuntu: sudo apt install nsis")
    with tempfile.TemporaryDirectory() as scratch:
        installer = make_installer(archive, Path(scratch))
    print(f"{installer}: {installer.stat().st_size / 2**20:.0f} MiB")


if __name__ == "__main__":
    main()
