import os
import shutil
from pathlib import Path

import hypothesis
import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# On Windows that platform has no fonts but those of a folder, and warns if there is none.
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parent.parent / "resources" / "fonts")

from tests.format_1 import FORMAT_1
from tests.table import Table
from tor_desktop.cli.main import main
from tor_desktop.exchange.sample import create_sample

# Seeded, with no clock and nothing kept between runs.
hypothesis.settings.register_profile("tests", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("tests")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real preferences, logs or documents."""
    for kind in ("config", "log", "data"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda *_, kind=kind, **__: tmp_path / kind)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)


@pytest.fixture
def make_table(tmp_path):
    tables = []

    def make(*heroes, **options):
        tables.append(Table(tmp_path / f"campaign {len(tables)}.tor", heroes, **options))
        return tables[-1]

    yield make
    for table in tables:
        table.session.close()


@pytest.fixture(scope="session")
def sample_original(tmp_path_factory):
    return create_sample(tmp_path_factory.mktemp("sample"))


@pytest.fixture
def sample(sample_original, tmp_path):
    return shutil.copyfile(sample_original, tmp_path / "sample.tor")


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return run


@pytest.fixture
def orders(tmp_path):
    def write(*actions):
        path = tmp_path / "orders.toml"
        path.write_text(f"actions = [{', '.join(actions)}]", encoding="utf-8")
        return path

    return write


@pytest.fixture
def old_file(tmp_path):
    return lambda name: shutil.copyfile(FORMAT_1 / name, tmp_path / name)
