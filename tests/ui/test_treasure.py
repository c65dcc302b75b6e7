from tests.table import barding, dwarf


def test_a_hoard_takes_one_heros_typed_dice_and_its_find_shows_on_both_tabs(make_table, start):
    table = make_table(dwarf(), barding())
    table.do("set-find", name="Harp", skills=["Song"])
    app = start(table.path)
    app.click("Overview")
    app.click("Split a hoard…")
    app.choose("Size", "Greater hoard: 2d6 a hero")
    app.type("Treasure dice", "3 5")
    app.type("Feat dice for magic", "G 1 1 1")
    app.type("A d6 for each find", "1")
    app.click("Split")
    assert [app.hero(name).treasure - table[name]["treasure"] for name in ("Náin", "Idunn")] == [8, 8]
    page = next(iter(app.session.edition.pages(app.session.game))).build(app.session.game)
    for tab in (page.tabs[0], next(tab for tab in page.tabs if tab.title == "Magical treasure")):
        (found,) = (card for band in tab.bands for card in band if card.title == "Found, and not yet taken")
        assert ([cell.text for cell in found.aside], len(found.rows)) == (["your secret"], 1)
