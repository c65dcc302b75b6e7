import csv
import io
import stat

import pytest

from tests.table import dwarf

NAME = "=[url]<b>*A|B*"


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(name=NAME, treasure=10))
    table.do("award", NAME, treasure=7, reason='a "gift", freely given')
    return table


def test_bbcode_has_no_tag_but_ours(table, run):
    text = run("export", table.path, "--as", "bbcode", "--hero", NAME)
    assert "[url]" not in text
    assert text.replace("\u200b", "").startswith(f"[b]{NAME}[/b]")


def test_markdown_escapes_every_sign(table, run):
    assert run("export", table.path, "--as", "markdown", "--hero", NAME).startswith(r"## \=\[url\]\<b\>\*A\|B\*")


def test_a_step_is_quoted(table, run):
    text = run("export", table.path, "--as", "bbcode", "--step", 2)
    assert (text[:7], "7 Treasure" in text) == ("[quote]", True)


def test_the_ledger_adds_up_and_holds_no_formula(table, run):
    _, *rows = csv.reader(io.StringIO(run("export", table.path, "--as", "csv", "--ledger")))
    assert [row[2:5] for row in rows] == [[f"'{NAME}", "10", "10"], [f"'{NAME}", "7", "17"]]
    assert 'a "gift", freely given' in rows[1][5]


def test_the_chronicle_holds_no_formula(table, run):
    _, *rows = csv.reader(io.StringIO(run("export", table.path, "--as", "csv", "--chronicle")))
    assert [row[3][:2] for row in rows] == ["'="] * 2


def test_a_read_only_file_is_left_alone(table, run, tmp_path):
    (target := tmp_path / "kept.csv").write_text("mine")
    target.chmod(stat.S_IRUSR)
    assert "read-only" in run("export", table.path, "--as", "csv", "--ledger", "-o", target, status=1)
    assert target.read_text() == "mine"
