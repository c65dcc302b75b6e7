"""The second edition's usual fillable sheet, as players type into it."""

import pytest
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfgen.canvas import Canvas

from tor_desktop.exchange.importing import edition_of_heroes

# A Hobbit has Strength + 18 Endurance, Heart + 10 Hope and Wits + 12 Parry. Hardiness adds 2 Endurance.
POSY = {
    "Name": "Pósy Łuk",
    "Heroic Culture": "hobbits of the shire ",
    "Calling": "MESSENGER",
    "Age": "33",
    "Standard of Living": "Common",
    "Patron": "Bilbo",
    "Distinctive Features A": "Merry, inquisitive",
    "Strength Rating": "3",
    "Heart Rating": "6",
    "Wits Rating": "5",
    "Strength TN": "17",
    "Heart TN": "14",
    "Wits TN": "15",
    "Endurance": "23",
    "Hope": "16",
    "Parry 1": "17",
    "Current Endurance": "19",
    "Current Hope": "11",
    "Shadow Points": "2",
    "Shadow Scars": "1",
    "Valour": "2",
    "Wisdom": "1",
    "Treasure": "12",
    "Skill Points": "5",
    "Adventure Points": "3",
    "Wounded": True,
    "Injury": "4 days",
    "Stealth - Rank 1": True,
    "Stealth - Rank 3": True,
    "Stealth - Rank 4": False,
    "Bows - Rank 1": True,
    "Stealth - Favoured Skill": True,
    "Lore - Favoured Skill": False,
    "Virtues": "Hardiness",
    "War Gear 1": "Spear (Keen)",
    "Damage 1": "4",
    "Injury 1": "14/16",
    "Load 1": "3",
    "War Gear 2": "Bow",
    "Damage 2": "4",
    "Injury 2": "14",
    "Load 2": "2",
    "Notes 2": "Grandfather's",
    "Armour": "Leather shirt",
    "Protection 1": "1d",
    "Load 5": "3",
    "Shield": "Buckler",
    "Parry 2": "+1",
    "Load 7": "2",
    "Helm": "",
    "Rewards": "Keen\rGrievous (Bow)",
    "Travelling Gear": "Ash staff (Travel)\r2 candles",
}


@pytest.fixture
def form(tmp_path):
    def write(fields):
        canvas = Canvas(str(tmp_path / "form.pdf"))
        widgets = []
        for name, value in fields.items():
            is_a_box = isinstance(value, bool)
            widget = {"Type": PDFName("Annot"), "Subtype": PDFName("Widget"), "Rect": PDFArray([0, 0, 9, 9])}
            widget |= {"T": PDFString(name), "FT": PDFName("Btn" if is_a_box else "Tx")}
            widgets.append(
                PDFDictionary(widget | {"V": PDFName("Ja" if value else "Off") if is_a_box else PDFString(value)})
            )
            canvas._addAnnotation(widgets[-1])
        canvas.setCatalogEntry("AcroForm", PDFDictionary({"Fields": PDFArray(map(canvas._doc.Reference, widgets))}))
        canvas.showPage()
        canvas.save()
        return tmp_path / "form.pdf"

    return write


@pytest.fixture
def bring(make_table, run, form):
    def bring(fields, *flags, status=0, **options):
        table = make_table(**options)
        said = run("import", table.path, form(fields), *flags, status=status)
        table.session.refresh()
        return table, said

    return bring


def test_a_filled_sheet_becomes_a_hero(bring, form):
    table, said = bring(POSY)
    hero = table.session.game.hero("Pósy Łuk")
    assert edition_of_heroes(form(POSY)) == "second-edition"
    assert table.of(hero.name, "max_endurance", "max_hope", "parry", "virtues") == (23, 16, 17, ["Hardiness"])
    assert (hero.endurance, hero.hope, hero.shadow, hero.scars, hero.wound.days) == (19, 11, 2, 1, 4)
    assert (hero.skills, hero.proficiencies, hero.favoured) == ({"stealth": 3}, {"bows": 1}, ("stealth",))
    assert (hero.calling, hero.features, hero.adjustments) == ("messenger", ("Merry", "Inquisitive"), ())
    gear = {item.name: (item.rewards, item.own) for item in hero.gear}
    assert gear == {
        "Spear": (("keen",), {}),
        "Bow": (("grievous",), {}),
        "Leather shirt": ((), {}),
        "Buckler": ((), {}),
    }
    assert [(item.name, item.skill) for item in hero.useful_items] == [("Ash staff", "travel")]
    assert [(item.name, item.quantity) for item in hero.belongings] == [("candles", 2)]
    assert ("Patron: Bilbo" in hero.notes, "from a fillable sheet" in said) == (True, True)


def test_loose_typing_is_reported_and_kept(bring):
    table, said = bring(POSY | {"Treasure": "a few coins", "Hope": "17", "Virtues": "Hardiness, Confidence\rLucky"})
    hero = table.session.game.heroes[0]
    assert ("a few coins" in hero.notes, "17 there, 18 by the rules" in said) == (True, True)
    assert [held.id or held.own.name for held in hero.virtues] == ["hardiness", "confidence", "Lucky"]


@pytest.mark.parametrize(
    ("fields", "rules", "told"),
    [
        (dict.fromkeys(POSY, ""), "second-edition", "nothing is typed"),
        (POSY, "first-edition", "for the second edition"),
        ({"Surname": "Took"}, "second-edition", "no hero attached"),
    ],
)
def test_a_form_that_brings_no_hero_says_why(bring, fields, rules, told):
    table, said = bring(fields, status=1, rules=rules)
    assert (told in said, table.session.game.heroes) == (True, [])
