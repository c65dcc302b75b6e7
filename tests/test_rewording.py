"""No code reads the program's own English."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.sample import create_sample


def played(campaign, folder, *options):
    folder.mkdir()
    path = shutil.copyfile(campaign, folder / "campaign.tor")
    command = [sys.executable, "-B", "-m", "tests.rewording", path, *options]
    run = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def words_of(seen):
    """As a list, in which pytest can point to the first difference."""
    return re.split(r"(?<=[,\n])|\\n", str(seen))


@pytest.mark.parametrize("edition", EDITIONS)
def test_with_every_label_and_name_reworded_a_year_comes_out_the_same(edition, tmp_path):
    campaign = create_sample(tmp_path, edition)
    usual = played(campaign, tmp_path / "usual")
    assert usual["letters"] == 0

    reworded = played(campaign, tmp_path / "all", "--reworded")
    assert reworded["letters"] > 20_000
    for what in ("in the phase: state", "a year on: state", "chronicle"):
        assert words_of(reworded["seen"][what]) == words_of(usual["seen"][what]), what

    reworded = played(campaign, tmp_path / "most", "--reworded", "--but-for-items")
    for what, seen in usual["seen"].items():
        assert words_of(reworded["seen"][what]) == words_of(seen), what
