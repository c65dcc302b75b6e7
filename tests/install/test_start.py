"""Whole processes, as a player starts them."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tor_desktop.campaign.session import Session
from tor_desktop.cli.outcome import NoWindow, exit_status
from tor_desktop.editions.registry import EDITIONS

START = "from tor_desktop.cli.start import start; status = start()"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="screens are named by variables only on Linux")


@pytest.fixture
def home(tmp_path):
    return {"HOME": str(tmp_path), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}


def run(environment, *words, after="raise SystemExit(status)"):
    command = [sys.executable, "-c", f"{START}; {after}", *words]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=60)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@linux_only
@pytest.mark.parametrize(
    ("screen", "message"),
    [
        ({}, "There is no screen"),
        ({"DISPLAY": "not a display"}, "The window cannot be shown"),
        ({"WAYLAND_DISPLAY": "gone"}, "The window cannot be shown"),
        ({"QT_QPA_PLATFORM": "unheard-of"}, "The window cannot be shown"),
    ],
)
def test_with_no_usable_screen_it_says_so_and_ends(home, screen, message):
    ended = run(home | {"XDG_RUNTIME_DIR": home["HOME"]} | screen)
    assert ended.returncode == 1
    assert ended.stderr.splitlines()[-1].startswith(message)
    assert "[bad-input]" not in ended.stderr


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
def test_the_window_opens_on_an_x_server_and_answers_keys(home, sample):
    def eventually(happened):
        deadline = time.monotonic() + 30
        while not (result := happened()):
            assert window.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return result

    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=home, capture_output=True, encoding="utf-8").stdout.strip()

    server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with running(server, stdout=subprocess.PIPE, encoding="utf-8") as screen, Session(sample) as session:
        home["DISPLAY"] = f":{int(screen.stdout.readline())}"
        last = session.to_undo
        with running([sys.executable, "-c", START, sample], env=home) as window:
            found = eventually(lambda: xdotool("search", "--onlyvisible", "--name", session.game.company.name))
            xdotool("windowfocus", "--sync", found, "key", "ctrl+z")
            eventually(session.refresh)
        assert session.to_redo == last


def test_a_command_loads_neither_the_window_nor_paper_nor_another_edition(home, sample):
    loaded = set(run(home, "log", sample, after="import sys; print(*sys.modules, file=sys.stderr)").stderr.split())
    assert "tor_desktop.editions.second" in loaded
    assert not loaded & {"PySide6", "reportlab", "pypdfium2", "tor_desktop.editions.first"}


def test_each_edition_is_listed_under_its_own_id():
    assert [edition.id for edition in EDITIONS.values()] == list(EDITIONS)


def test_a_program_with_no_console_runs_to_its_end(monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    assert exit_status(print, ["words"]) == 0


def test_a_start_that_fails_with_no_console_is_told_in_a_box(monkeypatch):
    def fail(words):
        raise NoWindow("Qt cannot start.")

    told = []
    monkeypatch.setattr("tor_desktop.cli.alert.has_no_console", lambda: True)
    monkeypatch.setattr("tor_desktop.cli.alert.alert", told.append)
    assert (exit_status(fail, []), told) == (1, ["Qt cannot start."])


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has such names")
def test_a_device_is_no_place_for_a_campaign(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Choose another name" in run("new", "NUL", status=1)


@pytest.mark.parametrize("name", ["CON", "aux.tor", "Com1 .tor"])
def test_a_name_that_windows_keeps_for_a_device_is_refused_as_such(run, sample, tmp_path, monkeypatch, name):
    monkeypatch.setattr("tor_desktop.store.device_names.HAS_DEVICE_NAMES", True)
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    for words in (("new", name), ("copy", sample, "-o", name), ("pdf", sample, "-o", name.replace("tor", "pdf"))):
        assert f"{words[-1]} is a name that Windows keeps for a device" in run(*words, status=1)
    assert list(folder.iterdir()) == []
    assert "Created" in run("new", "Conquest.tor")
