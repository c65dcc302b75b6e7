import pytest

from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal

THINGS = {"a": Named(name="Náin"), "b": Named(name="Mail-shirt", also=("Hauberk",)), "c": Named(name="Bjørn Łoś")}


@pytest.mark.parametrize(
    ("typed", "key"), [("nain", "a"), ("NA\u0301IN", "a"), (" mail shirt ", "b"), ("hauberk", "b"), ("bjorn los", "c")]
)
def test_names_match_whatever_their_case_accents_and_punctuation(typed, key):
    assert find_key(typed, THINGS, "thing") == key


def test_an_unknown_name_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match=r"no thing called “Male shirt”\. Did you mean Mail-shirt\?"):
        find_key("Male shirt", THINGS, "thing")


def test_a_name_that_fits_two_things_is_refused():
    with pytest.raises(Refusal, match="more than one thing: Náin and Nain"):
        find_key("nain", THINGS | {"d": Named(name="Nain")}, "thing")
