"""Foes that are named for a secret person or place."""

import pytest

from tests.campaign.test_secrets_of_play import told_to_players
from tests.lands.company import FIRST, SECOND, meeting, seat
from tor_desktop.rules.lands.naming import secrets_within

HEROES = ("Ada", "Bo", "Cy")
ALERT = dict.fromkeys(HEROES, "success")


@pytest.fixture(params=[FIRST, SECOND])
def either(request, make_table):
    return seat(make_table, request.param)


def keep_foe(table, name, attack="Club"):
    table.do("copy-adversary", text=f"{name}\nLevel 4, Endurance 16\n{attack} 2 (4/14)")


def secrets(table):
    state = table.session.game.state
    return [each.name for each in (*state.people.values(), *state.places.values()) if each.secret]


@pytest.fixture(params=["prepared", "by hand"])
def ambushed(request, either):
    either.do("add-person", name="Zzvor", secret=True)
    either.do("add-place", name="Zzmint", secret=True)
    keep_foe(either, "Zzvor", "Axe of Zzmint")
    if request.param == "prepared":
        either.do("prepare-fight", title="Plan", ambushed="company", foes=[{"adversary": "Zzvor"}])
        either.do("begin-prepared", title="Plan")
    else:
        either.do("begin-fight", ambushed="company")
        assert "is a secret" in either.refuse("not-allowed", "add-foes", adversary="Zzvor")
        either.do("add-foes", adversary="Zzvor", overrule="They will meet him")
    return either


def test_an_ambush_that_is_never_sprung_reveals_nothing(ambushed, run):
    ambushed.do("ambush-roll", "Ada", roll="success")
    assert "zz" not in told_to_players(ambushed, run).lower()
    ambushed.do("end-fight")
    assert secrets(ambushed) == ["Zzvor", "Zzmint"]
    assert "zz" not in told_to_players(ambushed, run).lower()


@pytest.mark.parametrize("way", ["together", "one by one", "closing"])
def test_the_secret_is_revealed_as_the_ambush_is_sprung(ambushed, run, way):
    if way == "together":
        ambushed.do("roll-for-all", rolls=ALERT)
    elif way == "closing":
        ambushed.do("next-round", overrule="No time")
    else:
        for hero in HEROES:
            ambushed.do("ambush-roll", hero, roll="success")
    assert secrets(ambushed) == []
    assert "Zzvor joined the fight" in told_to_players(ambushed, run)
    ambushed.session.undo()
    assert secrets(ambushed) == ["Zzvor", "Zzmint"]


def test_a_further_secret_in_an_ambush_is_asked_about_too(ambushed):
    ambushed.do("add-person", name="Zzother", secret=True)
    keep_foe(ambushed, "Zzother")
    ambushed.do("add-foes", adversary="Zzvor")
    assert "Zzother is a secret" in ambushed.refuse("not-allowed", "add-foes", adversary="Zzother")


@pytest.mark.parametrize(
    ("secret", "text", "is_named"),
    [
        ("The grey pedlar", "Grey pedlar", True),
        ("The old mint", "Hammer of Old Mint", True),
        ("A grey pedlar", "The grey pedlar's dog", True),
        ("The Necromancer", "Necromancer's hound", True),
        ("The Hill", "Hill", True),
        ("The Hill", "The fight “Hill” began.", True),
        ("The Hill", "Troll of the Hill", True),
        ("The Hill", "Hill troll", False),
        ("The Shadow", "Ada gained 1 Shadow.", False),
        ("Theodric", "Odric", False),
    ],
)
def test_a_name_is_known_without_its_article(make_table, secret, text, is_named):
    table = seat(make_table, SECOND)
    table.do("add-person", name=secret, secret=True)
    assert secrets_within(table.session.game.state, text) == ([secret] if is_named else [])


def test_a_foe_or_a_meeting_without_the_article_is_refused(either):
    either.do("add-person", name="The grey pedlar", secret=True)
    keep_foe(either, "Grey pedlar")
    refusal = either.refuse("not-allowed", f"begin-{meeting(either)}", name="Grey pedlar")
    assert "The grey pedlar is a secret" in refusal
    either.do("begin-fight")
    assert "The grey pedlar is a secret" in either.refuse("not-allowed", "add-foes", adversary="Grey pedlar")


@pytest.mark.parametrize("name", ["Zzold mint", "Zzm"])
def test_the_name_of_a_fight_without_the_article_is_kept_from_players(either, run, name):
    either.do("add-place", name=f"The {name}", secret=True)
    either.do("begin-fight", name=name)
    assert "zz" not in told_to_players(either, run).lower()


def test_another_who_bears_the_bare_name_is_no_secret(either):
    either.do("add-person", name="The grey pedlar", secret=True)
    either.do("add-person", name="Grey pedlar")
    either.do(f"begin-{meeting(either)}", name="Grey pedlar")
    assert secrets(either) == ["The grey pedlar"]
    assert secrets_within(either.session.game.state, "Grey pedlar") == []
