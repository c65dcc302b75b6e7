"""Pack the Mac app in a disk image, beside a link to drag it onto."""

import subprocess
import sys
import time
from pathlib import Path

from tor_desktop import APP_NAME

# hdiutil says "Resource busy" while the system's malware scanner looks at the new files.
ATTEMPTS = 6
SECONDS_BETWEEN_ATTEMPTS = 15


def make_disk_image(folder: Path, image: Path) -> None:
    (folder / "Applications").symlink_to("/Applications")
    options = ["-volname", APP_NAME, "-fs", "HFS+", "-format", "ULMO", "-ov"]
    for _ in range(ATTEMPTS):
        if subprocess.call(["hdiutil", "create", *options, "-srcfolder", folder, image]) == 0:
            return
        time.sleep(SECONDS_BETWEEN_ATTEMPTS)
    sys.exit(f"hdiutil could not make {image.name}.")
