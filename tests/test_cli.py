import json
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.paper import page_texts
from tor_desktop.campaign.orders import actions_of
from tor_desktop.cli.main import main


def test_new_never_overwrites(run, tmp_path):
    path = tmp_path / "Ford.tor"
    run("new", path, "--year", 2970, "--without", "Mounts,holdings", "--with", "short-campaign")
    assert "never overwritten" in run("new", path, status=1)
    shown = json.loads(run("show", path, "--json"))
    assert [shown[key] for key in ("name", "year", "modules", "settings")] == [
        "Ford",
        2970,
        ["treasure-spending"],
        ["short-campaign"],
    ]


@pytest.mark.parametrize(
    "words", [("--year", 0), ("--with", "mounds"), ("--rules", "third"), ("--with", "mounts", "--without", "mounts")]
)
def test_a_bad_new_leaves_no_file(run, tmp_path, words):
    assert run("new", tmp_path / "x.tor", *words, status=1).endswith("[bad-input]\n")
    assert not (tmp_path / "x.tor").exists()


def test_apply_log_undo_and_redo(run, sample, orders):
    file = orders('{do = "begin-phase"}', '{do = "raise-standard-of-living", hero = "nain"}')

    def treasure():
        return json.loads(run("show", sample, "--json", "--hero", "NAIN"))["heroes"][0]["treasure"]

    assert "became Rich for 75" in run("apply", sample, file, "--dry-run")
    assert treasure() == 80
    run("apply", sample, file)
    assert treasure() == 5
    assert run("log", sample, "--hero", "nain").splitlines()[-1].startswith("2965  Náin became Rich")
    run("undo", sample)
    assert treasure() == 80
    run("redo", sample)
    assert re.search(r"Rich.*Awe +2.*Craft ★ +3", run("show", sample, "--hero", "Náin"), re.DOTALL)


def test_a_refusal_names_the_action_the_figures_and_its_kind(run, sample, orders):
    before = sample.read_bytes()
    file = orders('{do = "begin-phase"}', '{do = "raise-standard-of-living", hero = "Rosamund"}')
    expected = (
        "orders.toml, action 2 (raise-standard-of-living): Rich costs 75 Treasure; Rosamund has 30. [cannot-afford]\n"
    )
    assert run("apply", sample, file, status=1) == expected
    assert sample.read_bytes() == before


def test_pdf_and_report(run, sample, tmp_path):
    run("pdf", sample, "-o", tmp_path / "all.pdf", "--paper", "Letter")
    assert len(page_texts(tmp_path / "all.pdf")) == 5 + 1, "one hero has enough for a second page"
    run("report", sample, "-o", tmp_path / "all.pdf", "--year", 2962)
    assert "Good fortune, rating 7 → 6" in page_texts(tmp_path / "all.pdf")[0]
    assert "2963" in run("report", sample, "-o", tmp_path / "no.pdf", "--year", 2963, status=1)


def test_a_pdf_is_never_written_over_the_campaign_or_into_nowhere(run, sample, tmp_path):
    before = sample.read_bytes()
    assert "End it in .pdf" in run("pdf", sample, "-o", sample, status=1)
    assert "cannot be written" in run("pdf", sample, "-o", tmp_path / "no" / "x.pdf", status=1)
    assert sample.read_bytes() == before


def test_actions_lists_each_with_its_purpose(run, make_table):
    manual = run("actions", make_table(on=["councils", "corruption", "rings"]).path)
    for name, kind in actions_of("second-edition").items():
        assert f"\n{name}\n  {kind.__doc__.split()[0]}" in manual


def test_the_demo_plays_years_end_and_never_overwrites(run, tmp_path):
    assert "Náin became Rich for 75 Treasure" in run("demo", tmp_path)
    run("demo", tmp_path)
    for folder in ("The Ford Company", "The Ford Company 2"):
        assert len(list((tmp_path / folder).glob("*.pdf"))) == 7
    assert "80 → 8" in page_texts(tmp_path / "The Ford Company" / "Year's End 2965.pdf")[0]


def test_a_misspelt_command_is_a_usage_error(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["shwo"])
    assert stopped.value.code == 2


def test_an_unexpected_error_goes_to_the_log_not_the_user(run, sample, tmp_path, monkeypatch):
    monkeypatch.setattr("tor_desktop.cli.description.describe", lambda *_, **__: 1 / 0)
    assert "Traceback" not in run("show", sample, "--json", status=1)
    assert "ZeroDivisionError" in (tmp_path / "log" / "errors.log").read_text()


def test_show_loads_neither_qt_nor_reportlab(sample):
    code = f"import sys, tor_desktop.cli.main as cli; assert cli.main(['show', {str(sample)!r}]) == 0\n"
    code += "assert not {'PySide6', 'reportlab'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_the_version_is_that_of_the_project(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["--version"])
    assert (stopped.value.code, capsys.readouterr().out) == (0, f"tor-desktop {version('tor-desktop')}\n")


def test_one_pdf_each_makes_its_folder_but_not_for_nothing(run, sample, make_table, tmp_path):
    run("pdf", sample, "--each", "-o", tmp_path / "yule" / "sheets")
    assert len(list((tmp_path / "yule" / "sheets").glob("*.pdf"))) == 5
    assert "a folder is needed" in run("pdf", sample, "--each", "-o", sample, status=1)
    assert "nothing of that kind" in run("pdf", make_table().path, "--each", "-o", tmp_path / "none", status=1)
    assert not (tmp_path / "none").exists()
