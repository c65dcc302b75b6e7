import unicodedata

import pytest

from tor_desktop.exchange.files import safe_file_name
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.rules.refusal import Refusal

CLEAN = '[[actions]]\ndo = "award"\nhero = "Náin"\nskill_points = 3\ncarried = true\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "orders.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_orders_file(path, "second-edition").actions

    return read


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n  "),
        unicodedata.normalize("NFD", CLEAN),
        '[[Actions]]\nDo = "AWARD"\nHero = " Náin "\nskill-points = "3"\ncarried = "Yes"',
    ],
)
def test_orders_as_people_save_them_equal_clean_ones(read, typed):
    assert read(typed) == read(CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no orders"),
        ("actions = 3", "holds no orders"),
        ("[[action]]\ndo = 'award'", "Did you mean actions"),
        (CLEAN + "oops", "not an orders file in TOML"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("award", "awrad"), "action 1: .*Did you mean award"),
        (CLEAN.replace("skill_points", "skil_points"), "Did you mean skill_points"),
        (CLEAN.replace("3", "-3"), "“skill_points” must be 0 or more, not “-3”"),
        (CLEAN.replace("3", "1.5"), "whole number"),
        (CLEAN.replace("3", "nan"), "whole number"),
        (CLEAN.replace("3", "9" * 5000), "not an orders file"),
        (CLEAN.replace("Náin", "N" * 121), "at most 120 characters"),
        (CLEAN.replace("Náin", "N\\u0000"), "U\\+0000"),
        (CLEAN + "Hero = 'Idunn'", "given twice"),
        ("[[actions]]\nhero = 'Náin'", "says what to do"),
        ("[[actions]]\ndo = 'raise-skill'", "“hero” and “skill” must be given"),
        ("a = " + "[" * 5000, "nested"),
        ("a" + ".a" * 50_000 + " = 1", "nested"),
        (CLEAN * 2001, "at most 2000"),
        ("#" * 2_000_001, "larger than"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_orders_are_refused_with_their_cause(read, content, cause):
    with pytest.raises(Refusal, match=f"orders.toml.*{cause}"):
        read(content)


@pytest.mark.parametrize(
    ("name", "safe"), [("Náin", "Náin"), ("../a/b", "a b"), ("CON", "_CON"), ("???", "Unnamed"), ("é" * 99, "é" * 60)]
)
def test_any_name_makes_a_safe_file_name(name, safe):
    assert safe_file_name(name) == safe
