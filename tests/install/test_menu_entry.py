import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_names_the_program_wherever_it_is_and_can_be_removed(tmp_path):
    bundle, data = tmp_path / 'my "games" $5 100%', tmp_path / "share"
    shutil.copytree(ROOT / "packaging/bundle/linux", bundle)
    shutil.copytree(ROOT / "resources/icons", bundle / "_internal/tor_desktop/resources/icons")

    def installed(*words):
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_DATA_HOME": str(data)}
        subprocess.run([bundle / "add-to-menu.sh", *words], env=environment, check=True)
        return {path.name for path in data.rglob("tor-desktop.*")}

    assert installed() == {"tor-desktop.desktop", "tor-desktop.xml", "tor-desktop.svg"}
    lines = (data / "applications/tor-desktop.desktop").read_text().splitlines()
    # Escaped as the Desktop Entry Specification lays down for Exec.
    wanted = rf'Exec=env "{tmp_path}/my \\"games\\" \\$5 100%%/tor-desktop" %f'
    assert [line for line in lines if line.startswith("Exec")] == [wanted]
    assert installed("--remove") == set()
