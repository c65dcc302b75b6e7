import unicodedata

import pytest

from tests.table import dwarf
from tor_desktop.campaign.file_names import safe_file_name
from tor_desktop.exchange.orders_file import read_orders, read_orders_file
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


@pytest.fixture
def with_an_id(make_table, run, tmp_path):
    """Applies a file of awards of Treasure, and gives what was said and what the hero then has."""
    table = make_table(dwarf())

    def apply(*amounts, hero="Náin", status=0):
        lines = ", ".join(f'{{ do = "award", hero = "{hero}", treasure = {amount} }}' for amount in amounts)
        (tmp_path / "awards.toml").write_text(f'id = "autumn"\nactions = [{lines}]', encoding="utf-8")
        said = run("apply", table.path, tmp_path / "awards.toml", "--accept", status=status)
        table.session.refresh()
        return said, table["Náin"]["treasure"]

    return apply


@pytest.mark.parametrize("again", [(1, 10, 100), (10, 1, 100), (100, 10, 10), (10, 100, 10, 10)])
def test_a_file_with_an_id_pays_each_of_its_lines_once_wherever_they_stand(with_an_id, again):
    with_an_id(10, 100)
    assert with_an_id(*again, hero="nain")[1] == sum(again)
    assert "applied already" in with_an_id(*again, status=1)[0]


@pytest.mark.parametrize("again", [(10, 101), (1, 10), (10, 10)])
def test_a_file_with_an_id_is_refused_once_an_applied_line_has_changed_or_gone(with_an_id, again):
    with_an_id(10, 100)
    said, treasure = with_an_id(*again, status=1)
    assert ("changed or gone: “Náin got 100 Treasure.”" in said, treasure) == (True, 110)


AWARD = '[[actions]]\ndo = "award"\nreason = "the “wolves”\u00a0again"\ntreasure = 5\n'


@pytest.mark.parametrize("pasted", ["```toml\n{}```", "\n```\n{}```\n\n", "[code]{}[/code]"])
def test_a_fence_round_the_whole_file_changes_nothing(pasted):
    assert read_orders(pasted.format(AWARD), "it", "second-edition") == read_orders(AWARD, "it", "second-edition")


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (AWARD.replace('"award"', "“award”"), r"line 2 has a curly quotation mark \(“\). Type a straight one"),
        (AWARD.replace('"award"', '"award”'), r"line 2 has a curly quotation mark \(”\)"),
        (
            AWARD.replace("treasure = ", "treasure =\u00a0"),
            r"line 4 has a no-break space \(U\+00A0\). Type an ordinary",
        ),
        (AWARD.replace("do =", "\u00a0\u00a0do ="), "line 2 has a no-break space"),
        (AWARD.replace("[[", "[\u200b["), "line 1 has an invisible character"),
        (f"Here are my orders:\n```\n{AWARD}```", "a code fence .* Keep only the lines between"),
    ],
)
def test_what_a_forum_puts_in_is_named_with_its_cure(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        read_orders(pasted, "it", "second-edition")
