"""Install, use, upgrade and uninstall on Windows, for real. `run.py try-installer SETUP` runs this."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs
from try_program import try_program

from tor_desktop import APP_NAME, VERSION

if sys.platform != "win32":
    raise SystemExit("The installer can be tried only on Windows.")

import winreg

FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", APP_NAME)
PROGRAM = FOLDER / f"{APP_NAME}.exe"
WINDOW = FOLDER / f"{APP_NAME}-window.exe"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", f"{APP_NAME}.lnk")
# In the worst place that a player could choose.
CAMPAIGN = FOLDER / "Éowyn's company.tor"
BACKUP = platformdirs.user_data_path(APP_NAME, appauthor=False) / "backups" / "installer-trial"
SUFFIX_KEY = r"Software\Classes\.tor"
FILE_TYPE_KEY = rf"Software\Classes\{APP_NAME}.campaign"
UNINSTALL_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{APP_NAME}"
MOST_SECONDS = 120


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(fault)


def wait_for(happened: Callable[[], bool], fault: str) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    while not happened():
        require(time.monotonic() < deadline, fault)
        time.sleep(0.2)


def registry_value(key: str, name: str = "") -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return None


def installed_files() -> set[Path]:
    return set(FOLDER.rglob("*"))


def install(installer: Path) -> int:
    return subprocess.call([installer, "/S"], timeout=MOST_SECONDS)


def try_installing(installer: Path) -> None:
    require(install(installer) == 0, "The installer failed.")
    require(SHORTCUT.is_file(), "The Start menu has no entry.")
    require(registry_value(UNINSTALL_KEY, "DisplayVersion") == VERSION, "The list of apps lacks this version.")
    try_program(PROGRAM)
    subprocess.run([PROGRAM, "new", CAMPAIGN], stdout=subprocess.DEVNULL, check=True)
    print("It installs.")


def try_file_type() -> None:
    """Follows the registry as a double click does. Wine's own `start` does not look among one user's file types."""
    command = registry_value(rf"Software\Classes\{registry_value(SUFFIX_KEY)}\shell\open\command")
    if command is None:
        sys.exit("No program is registered for campaign files.")
    screenshot = FOLDER / "window.png"
    environment = os.environ | {"TOR_DESKTOP_SCREENSHOT": str(screenshot)}
    subprocess.run(command.replace("%1", str(CAMPAIGN)), env=environment, timeout=MOST_SECONDS, check=True)
    require(screenshot.is_file(), "A campaign file does not open the window.")
    screenshot.unlink()
    print("A campaign file opens the window.")


def is_running(program: Path) -> bool:
    try:
        program.open("ab").close()
    except PermissionError:
        return True
    return False


def try_upgrading(installer: Path) -> None:
    wanted = installed_files()
    stale = FOLDER / "_internal" / "from-an-older-version.dll"
    stale.touch()
    with subprocess.Popen([WINDOW]) as window:
        try:
            require(install(installer) != 0, "The installer ran while the window was open.")
        finally:
            window.kill()
    require(installed_files() == wanted | {stale}, "An installer that gave up has changed the files.")
    wait_for(lambda: not is_running(WINDOW), "The window does not close.")
    require(install(installer) == 0, "The upgrade failed.")
    require(installed_files() == wanted, f"An upgrade left or lost: {installed_files() ^ wanted}")
    print("An upgrade waits for the window to close, and leaves no old file.")


def try_uninstalling() -> None:
    BACKUP.parent.mkdir(parents=True, exist_ok=True)
    BACKUP.touch()
    subprocess.run(str(registry_value(UNINSTALL_KEY, "QuietUninstallString")), check=True)
    # The uninstaller hands over to a copy of itself, whose last act is this.
    wait_for(lambda: registry_value(UNINSTALL_KEY, "DisplayName") is None, "It stays in the list of apps.")
    require(installed_files() == {CAMPAIGN}, f"Only the campaign should be left, not: {installed_files()}")
    require(BACKUP.exists(), "The backups are gone.")
    require(not SHORTCUT.exists(), "The Start menu still has its entry.")
    require(not (registry_value(SUFFIX_KEY) or registry_value(FILE_TYPE_KEY)), "It still claims campaign files.")
    BACKUP.unlink()
    CAMPAIGN.unlink()
    FOLDER.rmdir()
    print("It uninstalls, and leaves campaigns and backups.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", type=Path)
    installer = parser.parse_args().setup.resolve()
    in_use = FOLDER.exists() or registry_value(FILE_TYPE_KEY) is not None
    require(not in_use, f"This would remove your own {APP_NAME}. Try the installer as another user.")
    with tempfile.TemporaryDirectory() as data:
        # Keeps the trial's campaign out of this user's recent files and backups.
        os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = data
        try_installing(installer)
        try_file_type()
        try_upgrading(installer)
    try_uninstalling()


if __name__ == "__main__":
    main()
