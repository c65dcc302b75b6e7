"""Every blessing, drawback and patron's gift of the second edition, played against its absence."""

from tests.powers.second_stage import WOUND, Stage
from tests.powers.walk import assert_changes, each_case


def shadow_left(stage, **phase):
    return stage.aud(shadow=3).phase(**phase).do("remove-shadow", None, amount=3)["shadow"]


def parry_gained_in_a_forest(stage):
    return stage.fight("forest").attacked().pool.target - stage["parry"]


def attribute_points(stage):
    """Over the 14 of every set."""
    culture = stage["culture"]
    stage.do("create-hero", None, name="New", culture=culture, surprise=True)
    return sum(stage.table.of("New", "strength", "heart", "wits")) - 14


LIGHTER_ARMOUR = (lambda s: s.aud(gear=["Mail-shirt", "Helm"])["load"], 13, 7)
NO_GREAT_BOW = (lambda s: s.allows("set-gear", type="Great bow"), True, False)

# Each is played against the Woodmen or, for them, the Bardings.
CULTURES = {
    "bardings": [(lambda s: s.roll("Valour").pool.favoured, False, True)],
    "durins-folk": [LIGHTER_ARMOUR, NO_GREAT_BOW],
    "lindon": [(lambda s: s.magic("Awe"), False, True), (shadow_left, 0, 2)],
    "hobbits": [
        (lambda s: s.aud(gear=[]).roll("Wisdom").pool.favoured, False, True),
        (lambda s: s.aud(gear=[]).resist("Greed").pool.size, 3, 4),
        (lambda s: s.aud(gear=[]).allows("set-gear", type="Sword"), True, False),
    ],
    "bree": [(lambda s: s.company["fellowship_rating"], 2, 3)],
    # Heart is 4.
    "rangers": [(attribute_points, 0, 1), (lambda s: s.aud(hope=1).phase()["hope"], 5, 3)],
    "beornings": [
        (lambda s: s.aud(wound=WOUND).fight().attack().pool.favoured, False, True),
        (lambda s: s.aud(wound=WOUND).fight().protection().favoured, False, True),
    ],
    "mirkwood": [(lambda s: s.magic("Song", circumstances={"night": True}), False, True)],
    "woodmen": [(parry_gained_in_a_forest, 0, 2)],
    "nogrod": [
        LIGHTER_ARMOUR,
        NO_GREAT_BOW,
        (lambda s: s.seat("Cal", culture="Bardings").allows("set-focus", focus=["Cal"]), True, False),
    ],
    "rivendell": [(attribute_points, 0, 1), (lambda s: s.magic("Song"), False, True), (shadow_left, 0, 3)],
    "lorien": [
        (lambda s: s.magic("Song", circumstances={"forest": True}), False, True),
        (lambda s: s["useful_item_slots"], 1, 2),
    ],
}


def rating(stage):
    return stage.company["fellowship_rating"]


def favour_and_its_price(power, do, **fields):
    def play(stage):
        before = stage.fight().do("refresh-fellowship", None).company["fellowship"]
        stage.call(power, do, **fields)
        return stage.pool.favoured, before - stage.company["fellowship"]

    return play


def rating_gained_by_a_visit(stage):
    before = rating(stage.phase())
    return rating(stage.tries("undertake", None, name="Meet Patron")) - before


def brings_a_rumour(stage):
    return "rumour" in stage.phase().tries("undertake", None, name="Meet Patron").said


# Two heroes have a Fellowship rating of 2.
PATRONS = {
    "balin": [(rating, 2, 3), (favour_and_its_price("Balin", "attack", target="Foe"), (False, 0), (True, 1))],
    "bilbo": [(rating, 2, 4), (rating_gained_by_a_visit, 0, 1)],
    "cirdan": [
        (rating, 2, 3),
        (lambda s: s.roll("Lore", roll=1).tries("roll-again", power="Círdan", roll="g").throw.success, False, True),
        (brings_a_rumour, False, True),
    ],
    "gandalf": [
        (rating, 2, 4),
        (favour_and_its_price("Gandalf", "shadow-test", source="Greed"), (False, 0), (True, 1)),
    ],
    "gilraen": [
        (lambda s: s.set_out("old-arnor", land="dark").event().pool.favoured, False, True),
        (brings_a_rumour, False, True),
    ],
    "tom-bombadil": [(rating, 2, 4), (lambda s: s.use("Tom Bombadil and Goldberry").company["fellowship"], 2, 0)],
}


def test_every_culture_and_patron_is_played(make_table):
    tables = make_table().session.game.tables
    assert sorted(CULTURES) == sorted(tables.cultures)
    assert sorted(PATRONS) == sorted(tables.patrons)


@each_case(CULTURES)
def test_a_blessing_or_drawback_does_what_it_says(make_table, key, play, without, with_it):
    other = "bardings" if key == "woodmen" else "woodmen"
    assert_changes(play, [Stage(make_table, culture=culture) for culture in (other, key)], without, with_it)


@each_case(PATRONS)
def test_a_patron_gives_what_is_promised(make_table, key, play, without, with_it):
    patronised = Stage(make_table, lambda table: table.do("set-company", patron=key))
    assert_changes(play, (Stage(make_table), patronised), without, with_it)
