"""The journal and the recap: editing, emphasis, links, and what players get of them."""

import pytest

from tests.chronicle.acts import revert, taken
from tests.paper import page_texts
from tor_desktop.campaign.journal import editing, rewriting
from tor_desktop.campaign.orders import filled
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.emphasis import with_emphasis
from tor_desktop.sheet.pages import Paper
from tor_desktop.sheet.text import paper_text
from tor_desktop.views.chronicle.journal import journal_card, linked
from tor_desktop.views.chronicle.last_time import last_time_card


def words_on(card):
    return paper_text(Paper("", "", (((card,),),)))


@pytest.fixture
def for_players(table, say, tmp_path):
    """All that players can be given, as one text."""

    def everything():
        book, own, copy = (tmp_path / name for name in ("book.pdf", "own.pdf", "own.tor"))
        say("pdf", "--parts", "annals,stories,accounts,lands", "-o", book)
        say("pdf", "--hero", "Náin", "--parts", "annals,stories,accounts", "-o", own)
        say("copy", "--hero", "Náin", "-o", copy)
        texts = [
            *page_texts(book),
            *page_texts(own),
            copy.read_bytes().decode(errors="ignore"),
            say("export", "--chronicle", "--as", "csv"),
            say("export", "--ledger", "--as", "csv"),
            say("export", "--recap", 1, "--as", "markdown"),
            words_on(last_time_card(table.session.game)),
        ]
        return "\n".join(texts)

    return everything


def test_players_get_only_the_latest_words_and_nothing_struck_out_or_secret(table, say, for_players):
    edited, struck, hidden = (taken(table, "write-journal", "Náin", text=each) for each in ("Wargs", "Trolls", "Bats"))
    table.do("write-journal", "Náin", text="Spiders", secret=True)
    table.do("add-loose-end", name="Dragons", secret=True)
    say("journal", edited, "--text", "Goblins")
    say("journal", edited, "--text", "Ravens", "--day", "Midsummer")
    say("journal", struck, "--remove")
    say("secret", hidden)
    say("journal", hidden, "--text", "Wights")
    given = for_players()
    assert [
        each for each in ("Wargs", "Goblins", "Trolls", "Bats", "Wights", "Spiders", "Dragons") if each in given
    ] == []
    assert ("Ravens" in given, "Midsummer" in given) == (True, True)
    assert "secret" in say("export", "--step", edited, "--as", "bbcode", status=1)
    assert all(each in say("log") for each in ("Wargs", "Goblins", "Trolls", "Ravens"))


def test_an_edit_is_not_reverted_since_that_would_quote_its_words(table, say):
    say("journal", taken(table, "write-journal", text="Wargs"), "--text", "Goblins")
    with pytest.raises(Refusal, match="changed no sheet"):
        revert(table.session, table.session.to_undo.id)


def test_an_edit_keeps_the_entrys_place_and_is_undone(table, say):
    first = taken(table, "write-journal", text="First", day="Spring")
    table.do("write-journal", text="Second")
    say("journal", first, "--text", "Foremost")
    story = say("log", "--story")
    assert story.index("Spring") < story.index("Foremost") < story.index("Second")
    table.session.undo()
    assert "First" in say("export", "--chronicle", "--as", "csv")


def test_a_player_edits_only_their_own_entry_and_sends_the_new_words(table, send_a_copy, for_players):
    table.do("write-journal", "Náin", text="The Loremaster's")
    player = send_a_copy()
    copy = player.session
    player.do("write-journal", text="Wargs")
    marks = player.deliver()
    theirs, own = copy.game.story.journal([], player.key)
    with pytest.raises(Refusal, match="You did not write"):
        editing(copy.chronicle, theirs.act)
    copy.commit(rewriting(copy.game, copy.chronicle, filled(editing(copy.chronicle, own.act), {"text": "Ravens"})))
    assert b"Wargs" not in players_orders(copy).data
    assert player.deliver() == marks
    for session in (copy, table.session):
        assert [each.tale for each in session.game.story.journal([], player.key)] == ["The Loremaster's", "Ravens"]
    assert "Wargs" not in for_players()


def edit_in_the_copy(player, text):
    copy = player.session
    (own,) = copy.game.story.journal([], player.key)
    copy.commit(rewriting(copy.game, copy.chronicle, filled(editing(copy.chronicle, own.act), {"text": text})))


@pytest.mark.parametrize("text", ["Ravens", ""])
@pytest.mark.parametrize(
    "course",
    [
        "copy arrive edit",
        "copy edit arrive",
        "copy edit arrive copy",
        "copy edit copy arrive",
        "edit copy arrive",
        "arrive edit copy",
        "arrive edit copy copy",
    ],
)
def test_an_entry_that_was_sent_and_is_edited_around_a_newer_copy_arrives_once(table, send_a_copy, course, text):
    player = send_a_copy()
    player.do("write-journal", text="Wargs")
    sent = player.orders()
    steps = {
        "copy": player.update,
        "arrive": lambda: player.deliver(sent),
        "edit": lambda: edit_in_the_copy(player, text),
    }
    for step in course.split():
        steps[step]()
    wanted = [text] if text else []
    assert [each.tale for each in player.session.game.story.journal([], player.key)] == wanted
    player.deliver()
    player.update()
    for session in (player.session, table.session):
        assert [each.tale for each in session.game.story.journal([], player.key)] == wanted
    if text:
        assert players_orders(player.session).told == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((3,), "--text or --day"),
        ((1, "--text", "x"), "no journal entry"),
        ((9, "--remove"), "no step 9"),
        ((3, "--text", "x", "--nth", 2), "--nth"),
        ((3, "--text", "x" * 20_001), "ext"),
        ((3, "--day", "x" * 2_000), "ay"),
        ((3, "--text", " "), "--remove"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(table, say, words, message):
    table.do("write-journal", text="Wargs")
    assert message in say("journal", *words, status=1)
    assert table.session.to_undo.id == 3


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("a *b c* d", [("b c", False, True)]),
        ("**b**, _c_ and ***d***", [("b", True, False), ("c", False, True), ("d", True, True)]),
        ("2 * 3 * 4, 2*3*4 and old_man_willow", []),
        ("*never\nclosed*", []),
    ],
)
def test_emphasis(text, marked):
    words = with_emphasis(text)
    assert [
        (each.text, each.is_strong, each.is_emphatic) for each in words if each.is_strong or each.is_emphatic
    ] == marked


@pytest.fixture
def lands(table):
    table.do("add-place", name="Dale")
    table.do("add-person", name="Oswald, the Reeve")
    table.do("edit-hero", "Idunn", name="Idunn of Dale")
    return table


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("*Nain* met Oswald at the Smithy in Dale.", ["Nain", "Oswald", "Smithy", "Dale"]),
        ("Idunn of Dale, Idunn's horse", ["Idunn of Dale", "Idunn"]),
        ("A dale, a smithy and the Dalesmen", []),
    ],
)
def test_names_become_links(lands, text, links):
    words = linked(lands.session.game, text).words
    assert [each.text for each in words if each.command] == links
    assert "".join(each.text for each in words) == text.replace("*", "")


def test_each_page_has_the_entries_that_name_it_now(lands, say):
    names = ("Náin", "Smithy", "Dale", "Oswald")
    for name in names:
        lands.do("write-journal", text=f"News of {name}")
    say("journal", taken(lands, "write-journal", text="More of Dale"), "--text", "More of Oswald")
    game = lands.session.game
    for name in names:
        (link,) = linked(game, name).words
        shown = words_on(journal_card(game, link.command, name))
        assert [each for each in names if f"News of {each}" in shown] == [name]
        assert ("More of" in shown) == (name == "Oswald")


@pytest.mark.parametrize(
    ("markup", "wanted", "unwanted"),
    [("bbcode", "[i]very[/i] [b]cold[/b]", ("[url", "<img")), ("markdown", "*very* **cold**", (" [url", " <img"))],
)
def test_a_recap_has_the_forums_emphasis_and_no_other_markup(table, say, markup, wanted, unwanted):
    table.do("write-journal", text="It was *very* **cold** [url=x]here[/url] <img>")
    table.do("end-sitting")
    recap = say("export", "--recap", "--as", markup)
    assert wanted in recap
    assert [each for each in unwanted if each in recap] == []


def test_the_overview_has_a_kept_recap_until_the_story_goes_on(table, say):
    table.refuse("wrong-time", "write-recap", text="Too soon")
    table.do("write-journal", text="Wargs")
    table.do("end-sitting")
    assert "Wargs" in words_on(last_time_card(table.session.game))
    table.do("write-recap", text="An early draft")
    table.do("write-recap", text="We ran away")
    assert say("export", "--recap", "--as", "bbcode") == "We ran away\n"
    assert "We ran away" in words_on(last_time_card(table.session.game))
    table.do("write-journal", text="Ravens")
    shown = words_on(last_time_card(table.session.game))
    assert ("Ravens" in shown, "We ran away" in shown) == (True, False)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--recap", "--as", "bbcode"), "No session has ended"),
        (("--recap", 7, "--as", "bbcode"), "no session 7"),
        (("--recap", 1, "--as", "csv"), "--recap goes with"),
        (("--recap", 1, "--as", "json", "--hero", "Náin"), "--recap"),
        (("--recap", 1, "--as", "bbcode", "--secrets"), "--secrets goes with"),
    ],
)
def test_a_recap_that_cannot_be_given_is_refused(say, words, message):
    assert message in say("export", *words, status=1)
