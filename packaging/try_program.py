"""Use an installed tor-desktop as a player would, in an empty folder and with nothing on the path."""

import base64
import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image

from tor_desktop import APP_NAME
from tor_desktop.editions.registry import EDITIONS

# On Windows a program that cannot start shows a message and waits, so each run has a limit.
MOST_SECONDS = 120
# Without these, a program finds neither Windows nor a Linux screen.
INHERITED_VARIABLES = ("SYSTEMROOT", "TEMP", "DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
HOME_VARIABLES = ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA")
OFFSCREEN = {"QT_QPA_PLATFORM": "offscreen"}
# A window with text in it has hundreds, and an unpainted one has one or two.
FEWEST_COLOURS = 50
PORTRAIT_SIZE = (123, 77)


def try_program(program: Path) -> None:
    """Ends this process with a message at the first thing that does not work."""
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        print(_run(program, home, "--version").strip())
        campaigns = [_try_demo(program, home, edition) for edition in EDITIONS]
        _try_portrait(program, home, campaigns[0])
        _try_window(program, home, campaigns[0])


def _run(program: Path, home: Path, *words: str | Path, variables: dict[str, str] = OFFSCREEN) -> str:
    environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
    # X looks for its key in the home folder, which is about to change.
    environment.setdefault("XAUTHORITY", str(Path.home() / ".Xauthority"))
    environment |= dict.fromkeys(HOME_VARIABLES, str(home))
    environment |= {"PATH": "", **variables}
    command = " ".join(map(str, [program.name, *words]))
    try:
        ended = subprocess.run(
            [program, *words],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=MOST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        sys.exit(f"`{command}` did not end within {MOST_SECONDS} seconds.")
    if ended.returncode != 0:
        sys.exit(f"`{command}` ended with status {ended.returncode}.\n{ended.stderr}")
    return ended.stdout


def _try_demo(program: Path, home: Path, edition: str) -> Path:
    """Plays the demo and reads its heroes back from the PDF. Returns the campaign."""
    folder = home / edition
    folder.mkdir()
    _run(program, home, "demo", folder, "--rules", edition)
    [campaign] = folder.glob("*/*.tor")
    book = campaign.with_suffix(".pdf")
    with closing(pypdfium2.PdfDocument(book)) as document:
        if campaign.stem not in " ".join(document[0].get_textpage().get_text_range().split()):
            sys.exit(f"The book of the {edition} demo does not name its company.")
    _run(program, home, "import", campaign, book, "--keep-both")
    print(f"The {edition} demo runs.")
    return campaign


def _try_portrait(program: Path, home: Path, campaign: Path) -> None:
    """No command reads a picture file, but printing has Pillow decode whatever portrait is stored."""
    picture = BytesIO()
    Image.new("RGB", PORTRAIT_SIZE, "green").save(picture, "WEBP")
    portrait = base64.b64encode(picture.getvalue()).decode()
    hero = json.loads(_run(program, home, "show", campaign, "--json"))["heroes"][0]["name"]
    orders = home / "portrait.toml"
    orders.write_text(f'[[actions]]\ndo = "edit-hero"\nhero = "{hero}"\nportrait = "{portrait}"\n', encoding="utf-8")
    _run(program, home, "apply", campaign, orders)
    sheet = home / "sheet.pdf"
    _run(program, home, "pdf", campaign, "--hero", hero, "-o", sheet)
    with closing(pypdfium2.PdfDocument(sheet)) as document:
        parts = document[0].get_objects()
        sizes = [part.get_px_size() for part in parts if isinstance(part, pypdfium2.PdfImage)]
    if PORTRAIT_SIZE not in sizes:
        sys.exit("A WebP portrait is missing from the printed sheet.")
    print("A WebP portrait is decoded.")


def _try_window(program: Path, home: Path, campaign: Path) -> None:
    if sys.platform == "win32":
        # The one that the Start menu and a double click run.
        program = program.with_name(f"{APP_NAME}-window.exe")
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    screenshot = home / "window.png"
    variables = {"TOR_DESKTOP_SCREENSHOT": str(screenshot)}
    if not has_screen:
        variables |= OFFSCREEN
    _run(program, home, campaign, variables=variables)
    if not screenshot.is_file():
        sys.exit("The program ended without saving a picture of its window.")
    with Image.open(screenshot) as picture:
        # With more colours than it is asked for, this gives None.
        if picture.convert("RGB").getcolors(FEWEST_COLOURS) is not None:
            sys.exit("The window is blank.")
    print("The window opens on the screen." if has_screen else "The window opens offscreen.")
