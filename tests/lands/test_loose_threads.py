"""What becomes of promises and shares when their people are renamed, removed or sent elsewhere."""

from tests.lands.company import gain_an_inn, meeting, named, part


def test_a_promise_follows_its_givers_new_name(either):
    either.do(f"begin-{meeting(either)}", name="Nob")
    part(either, was_promised="a pony", promised="to pay Nob")
    either.do("edit-person", person="Nob", name="Bob")
    assert set(named(either, "loose_ends")) == {"Bob promised: a pony", "The company promised: to pay Bob"}


def test_removing_a_hero_tells_of_their_open_loose_ends(second):
    gain_an_inn(second)
    second.do("add-loose-end", "Ada", name="A debt to Nob", holding="Kettle")
    second.do("add-loose-end", "Ada", name="Hunted", secret=True)
    second.do("add-loose-end", "Ada", name="Old news")
    second.do("resolve-loose-end", loose_end="Old news")
    _, *lines = second.session.commit([second.action("remove-hero", hero="Ada")])
    assert [(line.text, line.secret) for line in lines] == [
        ("Ada's loose end stays open, and is the company's now: A debt to Nob.", False),
        ("Ada's loose end stays open, and is the company's now: Hunted.", True),
    ]
    assert {(each.hero, each.holding) for each in second.session.game.state.loose_ends.values()} == {("", "")}


def test_a_hero_file_says_which_shares_it_has_left_behind(second, make_table, run, tmp_path):
    gain_an_inn(second, shares={"Ada": 3, "Bo": 1})
    run("export", second.path, "--hero", "Bo", "--as", "json", "-o", tmp_path / "hero.json")
    other = make_table()
    assert "share in Kettle" in run("import", other.path, tmp_path / "hero.json")
    assert "share in Kettle" in run("export", other.path, "--chronicle", "--as", "csv")
    second.do("edit-hero", "Bo", notes="Hums")
    assert "share in" not in run("import", second.path, tmp_path / "hero.json", "--update", "--accept")
