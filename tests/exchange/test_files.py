"""What is written replaces only a file of its own kind, and what is brought is told by its content."""

import io
import json

import pytest
from PIL import ExifTags, Image

from tests.other_tools import tracked
from tests.table import dwarf
from tor_desktop.exchange.file_kinds import FileKind, reader_for
from tor_desktop.exchange.portraits import picture_from, portrait_of
from tor_desktop.rules.refusal import Refusal

COMMANDS = {
    "hero.json": ("export", "--as", "json", "--hero", "Náin", "-o"),
    "hero.md": ("export", "--as", "markdown", "--hero", "Náin", "-o"),
    "hero.bbcode": ("export", "--as", "bbcode", "--hero", "Náin", "-o"),
    "ledger.csv": ("export", "--as", "csv", "--ledger", "-o"),
    "rules.toml": ("rules", "--export"),
    "sheet.pdf": ("pdf", "--hero", "Náin", "-o"),
}


@pytest.fixture
def write(make_table, run):
    campaign = make_table(dwarf()).path
    return lambda kind, path, status=0: run(COMMANDS[kind][0], campaign, *COMMANDS[kind][1:], path, status=status)


@pytest.mark.parametrize("kind", COMMANDS)
def test_only_a_file_of_the_same_kind_is_replaced(write, tmp_path, kind):
    target = tmp_path / "no ending"
    for other in COMMANDS:
        write(other, target)
        before = target.read_bytes()
        said = write(kind, target, status=int(other != kind))
        assert other == kind or ("another kind" in said and target.read_bytes() == before)
        target.unlink()
    for content in (b"Dear diary", b'[[actions]]\ndo = "add-hero"', b"PK\x03\x04", b'{"name": "Frodo"}'):
        (tmp_path / kind).write_bytes(content)
        assert "another kind" in write(kind, tmp_path / kind, status=1)
        assert (tmp_path / kind).read_bytes() == content


@pytest.mark.parametrize("name", ["notes.docx", "g.PNG", "ours.tor"])
@pytest.mark.parametrize("kind", COMMANDS)
def test_no_file_gets_a_content_that_its_name_belies(write, tmp_path, kind, name):
    assert "does not suit" in write(kind, tmp_path / name, status=1)
    assert not (tmp_path / name).exists()


def test_a_copy_leaves_the_files_beside_it_alone(sample, run, tmp_path):
    (tmp_path / "d.tor.part").write_text("A download")
    run("copy", sample, "-o", tmp_path / "d.tor")
    assert (tmp_path / "d.tor.part").read_text() == "A download"
    assert "does not suit" in run("copy", sample, "-o", tmp_path / "d.pdf", status=1)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('\ufeff# Mine\r\n[[Actions]]\r\ndo = "rest"', FileKind.ORDERS),
        ('```toml\nhero = "Gram"\nactions = []\n```', FileKind.ORDERS),
        ('rules = "second-edition"\n', FileKind.RULES),
        ("[mounts.types.destrier]\nprice = 25\n", FileKind.RULES),
        (json.dumps(tracked(notes="actions = none"), indent=1), FileKind.HERO),
        ("eyJuYW1lIjoiTsOhaW4ifQ==", FileKind.HERO),
        ("https://example.org/#import=eyJuYW1lIjoiTsOhaW4ifQ", FileKind.HERO),
    ],
)
def test_a_file_is_told_by_its_content(content, kind):
    assert reader_for(content.encode()) is kind


def test_a_command_names_the_kind_of_a_file_that_is_not_for_it(sample, run, orders):
    assert "It is an orders file, not a hero" in run("import", sample, orders('{ do = "rest" }'), status=1)


@pytest.mark.parametrize("ending", ["webp", "png", "gif", "bmp", "tif", "jpg"])
def test_a_portrait_is_read_from_each_format_that_is_offered(tmp_path, ending):
    Image.new("RGB", (900, 600), "red").save(tmp_path / f"face.{ending}")
    with Image.open(io.BytesIO(portrait_of(picture_from(tmp_path / f"face.{ending}"), 0, 0, 600))) as portrait:
        assert (portrait.format, portrait.size) == ("JPEG", (400, 400))
        assert portrait.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=6)


def test_a_photo_of_108_megapixels_is_taken_in_upright_and_without_its_metadata(tmp_path):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Home address"})
    Image.new("L", (12_000, 9_000)).save(tmp_path / "photo.jpg", exif=exif)
    stored = picture_from(tmp_path / "photo.jpg")
    with Image.open(io.BytesIO(stored)) as portrait:
        assert (portrait.size, b"Home address" in stored) == ((1200, 1600), False)


def test_a_picture_that_cannot_be_read_is_refused_with_its_cause(tmp_path):
    Image.new("1", (20_000, 13_000)).save(tmp_path / "huge.png")
    Image.effect_noise((300, 300), 50).save(tmp_path / "whole.png")
    (tmp_path / "half.png").write_bytes((tmp_path / "whole.png").read_bytes()[:20_000])
    (tmp_path / "phone.jpg").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    (tmp_path / "letter.png").write_text("Dear diary")
    causes = {
        "huge.png": "250 megapixels",
        "half.png": "cut short",
        "phone.jpg": "HEIC .* as a JPEG",
        "letter.png": "not a picture",
    }
    for name, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            picture_from(tmp_path / name)
