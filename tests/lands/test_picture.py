"""The group's own picture of the map."""

import io
import random
import sqlite3
from contextlib import closing

import pypdfium2
import pytest
from PIL import Image

from tests.lands.company import named
from tor_desktop.campaign.session import Session

FOUR_MEGABYTES = 4_000_000


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return [row[0] for row in database.execute(sql)]


def stored(path):
    return query(path, "select data from picture")


def in_use(path):
    with Session(path) as session:
        return session.map_picture(session.game.state)


@pytest.fixture
def take(second, run, tmp_path):
    def take(picture, name="map.png", status=0):
        picture.save(tmp_path / name)
        said = run("map", second.path, tmp_path / name, status=status)
        second.session.refresh()
        return said

    return take


def plain(colour, size=(300, 200)):
    return Image.new("RGB", size, colour)


def test_fifty_megapixels_are_stored_once_and_outside_the_history(second, take):
    take(Image.new("L", (10_000, 5_000), 200), "map.jpg")
    second.do("paint-hexes", terrain="Woods", hexes=["1,1"])
    second.do("edit-map", players_see_picture=True)
    (data,) = stored(second.path)
    with Image.open(io.BytesIO(data)) as picture:
        assert picture.width == pytest.approx(2 * picture.height, abs=2)
        assert picture.width >= 4_000
    assert len(data) <= FOUR_MEGABYTES
    assert max(query(second.path, "select length(changes) from act where changes like '%picture%'")) < 2_000


def test_a_noisy_picture_is_made_small_enough(second, take):
    size = 2_600, 2_400
    take(Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1])), "map.bmp")
    (data,) = stored(second.path)
    assert FOUR_MEGABYTES / 4 < len(data) <= FOUR_MEGABYTES
    assert second.path.stat().st_size < len(data) + 500_000


def test_undo_and_redo_bring_each_picture_back(second, take):
    take(plain("red"))
    red = in_use(second.path)
    take(plain("blue"))
    blue = in_use(second.path)
    seen = []
    for travel in (second.session.undo, second.session.undo, second.session.redo, second.session.redo):
        travel()
        seen.append(in_use(second.path))
    assert seen == [red, b"", red, blue]
    assert len({red, blue, b""}) == 3


def test_a_picture_that_comes_again_is_not_stored_again(second, take):
    take(plain("red"))
    assert "already" in take(plain("red"), status=1)
    second.do("edit-map", no_picture=True)
    assert in_use(second.path) == b""
    take(plain("red"))
    assert stored(second.path) == [in_use(second.path)]


def test_a_picture_that_nothing_can_bring_back_is_dropped(second, take):
    take(plain("red"))
    second.session.undo()
    take(plain("blue"))
    assert stored(second.path) == [in_use(second.path)]


def test_no_pin_is_left_below_a_lower_picture(second, take):
    second.do("add-place", name="Dale", at={"x": 50, "y": 4_000})
    take(plain("red", (300, 100)))
    assert named(second, "places")["Dale"]["at"] == {"x": 50, "y": 2_000}


def test_what_is_no_picture_changes_nothing(second, run, tmp_path):
    (tmp_path / "map.png").write_text("Here be dragons")
    before = second.path.read_bytes()
    for name in ("map.png", "missing.png"):
        assert name in run("map", second.path, tmp_path / name, status=1)
    assert second.path.read_bytes() == before


def test_a_newer_copy_brings_the_picture_once_it_is_shared(second, take, run, tmp_path):
    old, new = tmp_path / "old.tor", tmp_path / "new.tor"
    take(plain("red"))
    run("copy", second.path, "--hero", "Ada", "-o", old)
    assert stored(old) == []
    second.do("edit-map", players_see_picture=True)
    run("copy", second.path, "--hero", "Ada", "-o", new)
    run("import", old, new)
    assert stored(old) == [in_use(old)] == stored(second.path)


def test_a_new_picture_is_a_secret_though_the_last_was_shared(second, take, run, tmp_path):
    take(plain("red"))
    second.do("edit-map", players_see_picture=True)
    take(plain("blue"))
    run("copy", second.path, "--hero", "Ada", "-o", tmp_path / "copy.tor")
    assert stored(tmp_path / "copy.tor") == []


def test_the_picture_is_printed_only_once_it_is_shared(second, take, run, tmp_path):
    def pictures_printed():
        run("pdf", second.path, "--parts", "lands", "-o", tmp_path / "lands.pdf")
        with closing(pypdfium2.PdfDocument(tmp_path / "lands.pdf")) as document:
            return sum(1 for page in document for _ in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))

    take(plain("red"))
    assert pictures_printed() == 0
    second.do("edit-map", players_see_picture=True)
    assert pictures_printed() == 1
