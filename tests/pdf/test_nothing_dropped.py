"""What a player or Loremaster needs reaches the page, and the text for a chat."""

import pytest

from tests.lands.company import spot
from tests.paper import page_texts, track_under
from tests.pdf.test_sheet import printed, text_of
from tests.table import barding, dwarf, gismund
from tor_desktop.exchange.print_job import Audience, print_job

HEROES = {"second-edition": dwarf(), "first-edition": gismund()}


def lacking(text, *facts):
    return [fact for fact in facts if fact not in text]


def cards_of(table):
    session = table.session
    (make,) = print_job(session, session.game.heroes, ["cards"]).makers()
    return {card.title: card for card in make().cards}


@pytest.mark.parametrize("rules", HEROES)
def test_page_one_has_the_heros_public_reminders_and_the_pool(make_table, rules):
    table = make_table(HEROES[rules], rules=rules)
    name = HEROES[rules]["name"]
    table.do("add-reminder", name, name="Blessed by Gandalf", note="+1d to Travel", until="next-phase")
    table.do("add-reminder", name, name="Followed", secret=True)
    table.do("spend-fellowship")
    first, *_ = page_texts(printed(table, "sheets"))
    facts = "Blessed by Gandalf. +1d to Travel · until the next phase", "Fellowship (1) 0", "Followed"
    assert lacking(first, *facts) == ["Followed"]


@pytest.mark.parametrize(
    ("rules", "weapon"),
    [("second-edition", "16/18 3 Swords"), ("first-edition", "16/18 3 Long sword")],
)
def test_many_weapons_leave_the_armour_on_page_one(make_table, rules, weapon):
    gear = [{"name": f"Long sword {number}", "type": "Long sword"} for number in range(30)]
    table = make_table(HEROES[rules] | {"gear": [*gear, "Leather shirt", "Buckler"]}, rules=rules)
    first, _ = page_texts(printed(table, "sheets"))
    assert lacking(first, "Leather shirt", "Buckler", f"{weapon} · one hand/two") == []


@pytest.mark.parametrize("rules", HEROES)
def test_a_blank_sheets_tracks_are_long_enough_and_nothing_ails_it(make_table, rules):
    data = printed(make_table(rules=rules), "blank")
    assert (track_under(data, "Endurance")[0], track_under(data, "Hope")[0]) == (40, 20)
    assert len(lacking(text_of(data), "Unconscious", "Ill-favoured")) == 2


def test_the_chat_text_and_the_cards_tell_what_ails_a_hero(make_table, run):
    features = [f"Feature {number} " + "x" * 50 for number in range(6)]
    table = make_table(barding(features=features, gear=["Sword"], shadow=15))
    table.do("set-curse", "Idunn", item="Sword", curse="Malice")
    assert "Malice" not in text_of(printed(table, "cards", "sheets"))
    table.do("set-curse", "Idunn", item="Sword", curse="Malice", awake=True)
    table.do("set-poison", "Idunn", grade="severe")
    table.do("take-wound", "Idunn", roll="eye")
    text = run("export", table.path, "--hero", "Idunn", "--as", "text")
    facts = "Dying", "Poisoned: severe", "Ill-favoured", "Valour 1*", "Curse: Malice, on Sword"
    assert lacking(text, *facts, *features) == []
    assert "Curse: Malice." in text_of(printed(table, "cards"))


@pytest.mark.parametrize(("rules", "reward"), [("second-edition", "Keen"), ("first-edition", "Grievous")])
def test_a_weapons_card_has_its_own_icon_and_its_name_once(make_table, rules, reward):
    gear = [{"name": name, "type": name, "rewards": [reward]} for name in ("Axe", "Bow", "Spear", "Sword")]
    cards = cards_of(make_table(HEROES[rules] | {"gear": gear}, rules=rules))
    assert [cards[each["name"]].icon for each in gear] == ["axe-battle", "bow-arrow", "spear", "sword"]
    assert cards["Axe"].kind == "War gear"


def test_only_the_loremasters_edition_has_secret_lands_and_never_the_notes(make_table):
    table = make_table(dwarf())
    table.do("add-place", name="Black Tarn", at=spot(4), secret=True, loremaster_notes="Unprintable")
    table.do("add-person", name="The Eel", place="Black Tarn", secret=True)
    table.do("add-loose-end", name="A drowned bell", person="The Eel", secret=True)
    facts = "Black Tarn (secret)", "People: The Eel", "At Black Tarn", "Loose ends: A drowned bell"
    assert lacking(text_of(printed(table, "overview", "lands")), *facts, "Unprintable") == ["Unprintable"]
    for data in (printed(table, "lands"), printed(table, "overview", "lands", audience=Audience.COMPANY)):
        assert len(lacking(text_of(data), "Tarn", "Eel", "bell")) == 3


def test_a_ledger_is_one_table_over_the_years(make_table):
    table = make_table(dwarf())
    for _ in range(3):
        table.do("award", treasure=5)
        table.do("skip-years")
    (text,) = page_texts(printed(table, "accounts"))
    assert (text.count("Brought forward"), text.count("Balance"), text.count("+5")) == (1, 1, 3)


def test_the_first_editions_aid_has_its_figures(make_table):
    (text,) = page_texts(printed(make_table(gismund(), rules="first-edition"), "aid", size="letter"))
    facts = "add the Encumbrance of your shield", "place costs 1 Hope", "a Success die shows a 6", "foe adds 4"
    assert lacking(text, *facts, "Knockback", "Two weapons") == []
