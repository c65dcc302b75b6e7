import pytest

from tests.paper import fill_in, tick


@pytest.fixture
def fillable(run, tmp_path):
    def make(table, part="sheets", size="a4"):
        run("pdf", table.path, "--fillable", "--parts", part, "--paper", size, "-o", tmp_path / "form.pdf")
        return tmp_path / "form.pdf"

    return make


@pytest.fixture
def pages(fillable, tmp_path):
    def filled_in(table, typed, ticked):
        tick(worksheet := fillable(table, "worksheets").rename(tmp_path / "phase.pdf"), ticked)
        fill_in(sheet := fillable(table).rename(tmp_path / "sheet.pdf"), typed)
        return sheet, worksheet

    return filled_in


@pytest.fixture
def take(run):
    def take(table, path, *flags, command="import", status=0):
        said = run(command, table.path, path, *flags, status=status)
        table.session.refresh()
        return said

    return take
