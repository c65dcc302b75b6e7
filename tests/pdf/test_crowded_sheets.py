"""What gives way when a sheet is full, and what then stands overleaf."""

from tests.paper import page_texts
from tests.table import barding, gismund
from tor_desktop.exchange.pdf_forms import fields_in
from tor_desktop.pdf.cards import band_of
from tor_desktop.pdf.ink import Ink
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text


def printed(run, table, *flags):
    path = table.path.with_suffix(".pdf")
    run("pdf", table.path, "--paper", "letter", "-o", path, *flags)
    return path


def with_things(table, hero, count):
    for number in range(count):
        table.do("set-belonging", hero, name=f"Thing {number}")
    return table


def test_lines_to_type_on_give_way_before_anything_goes_overleaf(make_table, run):
    table = with_things(make_table(barding(notes="Owes Hob three")), "Idunn", 9)
    path = printed(run, table, "--fillable")
    (page,) = page_texts(path)
    assert ("Thing 8" in page, "Owes Hob three" in page, "notes" in fields_in(path.read_bytes())) == (True, True, True)


def test_lines_to_type_on_follow_their_list_overleaf(make_table, run):
    table = with_things(make_table(barding(notes="Owes Hob three", backstory="Born in Dale.")), "Idunn", 70)
    path = printed(run, table, "--fillable")
    first, second, third = page_texts(path)
    assert [page.count("Owes Hob three") for page in (first, second, third)] == [1, 0, 0]
    assert ("New virtue" in first, "New virtue" in second + third, third.startswith("Idunn")) == (False, True, True)
    assert {"belongings", "new_virtue", "notes"} <= fields_in(path.read_bytes()).keys()


def test_page_two_has_nothing_twice(make_table, run):
    notes = "\n".join(f"Note {number}." for number in range(30))
    table = make_table(
        gismund(notes=notes, titles=[f"Warden {n} " + "x" * 60 for n in range(8)]), rules="first-edition"
    )
    rest = " ".join(page_texts(printed(run, table))[1:])
    assert [rest.count(each) for each in ("Note 29.", "Warden 7", "Station")] == [1, 1, 1]


def test_a_virtue_held_often_has_one_card(make_table, run):
    table = make_table(barding(virtues=["Hardiness"] * 3))
    text = " ".join(page_texts(printed(run, table, "--parts", "cards")))
    assert (text.count("Hardiness"), "Hardiness × 3" in text) == (1, True)


def test_chat_text_is_cut_between_names(make_table, run):
    table = make_table(barding(features=[f"Feature {number} " + "x" * 50 for number in range(9)]))
    for number in range(60):
        table.do("set-belonging", "Idunn", name=f"Thing {number} of the long forgotten kings")
    text = run("export", table.path, "--as", "text", "--hero", "Idunn")
    assert (text.count("Further features"), "forgotten kings · …" in text) == (1, True)


def test_a_deed_stays_with_its_chart(sample, run, tmp_path):
    run("pdf", sample, "--parts", "cover,ledgers", "-o", tmp_path / "book.pdf")
    pages = page_texts(tmp_path / "book.pdf")
    deeds = [page.count("Let all who read") for page in pages]
    assert (deeds, sum(deeds)) == ([page.count("Treasure earned, and its chances") for page in pages], 4)


def test_a_last_row_is_not_alone_overleaf():
    def band(rows):
        return band_of(Ink("plain"), (card("Ledger", [(Text("A row"),)] * rows),), 500)

    _, overleaf = band(40).split(500, band(40).height - 2)
    assert overleaf.height >= band(3).height - 1
