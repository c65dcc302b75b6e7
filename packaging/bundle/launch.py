"""What the bundle's programs run."""

import os
import sys

from tor_desktop.cli.start import start

# The bundle's libraries are found by now. A PDF viewer that we start must find the system's own.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

sys.exit(start())
