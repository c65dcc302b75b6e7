"""What a power refuses, whom it credits, and how it is offered."""

import pytest

from tests.pages import tokens_of
from tests.powers.second_stage import Stage
from tests.table import barding, ecgalf, gismund
from tor_desktop.editions.second.views import fight, journeys
from tor_desktop.editions.second.views.powers import power_ways
from tor_desktop.editions.second.views.rolls import ability_form
from tor_desktop.editions.second.views.skirmish import strike_form
from tor_desktop.rules.play.scene import innermost_scene
from tor_desktop.sheet.forms import forms_in
from tor_desktop.views.play.powers import surroundings_cards


def game_of(stage):
    return stage.table.session.game


def cursed(stage, item, curse):
    return stage.do("set-curse", item=item, curse=curse, awake=True)


def test_malice_bars_hope_from_a_roll_of_its_own_weapon_on_the_sheet(make_table):
    stage = cursed(Stage(make_table, gear=["Sword", "Long sword", "Bow"]), "Sword", "Malice")
    game = game_of(stage)
    aud = game.hero("Aud")
    allowed = []
    for item in aud.gear:
        allowed.append(stage.allows("strike", weapon=strike_form(game, aud, item).action.weapon, hope=True))
        stage.tries("leave-fight")
    assert allowed == [False, True, True]
    assert stage.allows("roll", skill="Swords", weapon="Long sword", hope=True)
    assert not stage.allows("roll", skill="Swords", hope=True)
    assert stage.allows("roll", skill="Swords")
    stage.table.refuse("bad-input", "roll", "Aud", skill="Bows", weapon="Sword")


@pytest.mark.parametrize("spending", [{"hope": True}, {"magical": True}, {"supporter": "Cam"}])
def test_malice_on_an_artefact_bars_every_way_to_spend_hope(make_table, spending):
    stage = Stage(make_table).seat("Cam", skills={"Song": 1}).do("set-artefact", name="Harp", skills=["Song"])
    assert stage.allows("roll", skill="Song", **spending)
    cursed(stage, "Harp", "Malice")
    assert "Malice" in stage.table.refuse("not-allowed", "roll", "Aud", skill="Song", **spending)


def test_an_eye_fails_a_magical_success_under_ill_luck(make_table):
    stage = Stage(make_table).do("set-artefact", name="Harp", skills=["Song"])
    assert stage.roll("Song", magical=True, roll="eye", sixes=2).throw.degree == "extraordinary"
    cursed(stage, "Harp", "Ill-luck")
    assert stage.roll("Song", magical=True, roll="eye", sixes=2).throw.degree == "failure"
    assert stage.roll("Song", magical=True, roll=1).throw.success
    roll = stage.table.action("roll", hero="Aud", skill="Song", magical=True)
    assert "91.7%" in game_of(stage).fork().run(roll)[-1].text


@pytest.mark.parametrize(("around", "facing"), [((), ["Aud"]), (("Old Arnor",), ["Aud", "Bor"])])
def test_only_an_event_that_a_heros_virtue_made_milder_is_theirs_to_face(make_table, around, facing):
    stage = Stage(make_table, virtues=["Memory of Ancient Days"]).do("set-company", None, patron="Gilraen")
    stage.set_out(*around, land="dark", hunters=["Aud", "Bor"]).event(target=5)
    game = game_of(stage)
    offered = [each.action for each in forms_in(journeys.page(game, {})) if each.action.order_name() == "face-event"]
    # A line has the form twice: behind its chance, and behind More.
    assert [game.hero(action.hero).name for action in offered] == [name for name in facing for _ in range(2)]
    assert stage.allows("face-event", "Bor") == ("Bor" in facing)


def test_a_roll_made_again_is_credited_to_the_hero_whose_virtue_it_is(make_table):
    stage = Stage(make_table, virtues=["Foresight of their Kindred"]).do("roll", "Bor", skill="Awe")
    stage.do("roll-again", "Bor", power="Foresight of their Kindred")
    assert "Aud used Foresight of their Kindred for Bor, with 2 uses left." in stage.said


def test_a_power_that_would_give_nothing_is_refused(make_table):
    second = Stage(make_table, virtues=["A Hunter's Resolve"]).table
    first = make_table(ecgalf(name="Aud", virtues=["A Hunter's Resolve"]), rules="first-edition")
    for table in (first, second):
        assert "would do nothing" in table.refuse("not-allowed", "use-power", "Aud", power="A Hunter's Resolve")
        table.do("lose-endurance", "Aud", amount=1)
        assert "spent 1 Hope" in table.do("use-power", "Aud", power="A Hunter's Resolve")


def test_a_gift_to_the_company_is_one_line_and_shows_in_its_round(make_table):
    stage = Stage(make_table, virtues=["Royalty Revealed"]).fight()
    stage.task("rally-comrades", powers={"Royalty Revealed": True})
    assert "Royalty Revealed, for Aud and Bor: Inspired in the next round." in stage.said

    def inspired():
        return sum("Inspired" in token.states for token in tokens_of(fight.page(game_of(stage))).values())

    assert inspired() == 0
    stage.next_round()
    assert inspired() == 2


def test_a_power_with_no_offer_is_told_by_its_circumstance_and_its_rows_note(make_table):
    tread = {"when": {"rolls": ["Stealth"], "all_of": ["Forest"]}, "chosen": True, "limit": {"per": "day"}}
    figures = {"note": "+2d to Stealth.", "ordinary": True, "powers": {"tread": tread | {"roll": {"dice": 2}}}}
    stage = Stage(make_table).do("add-rule", None, table="virtues", name="Leaf-tread", figures=figures)
    game = game_of(stage.do("add-virtue", virtue="Leaf-tread"))
    labels = [field.label for field in ability_form(game, game.hero("Aud"), "stealth").fields.values()]
    assert "Leaf-tread (if Forest, 1 left): +2d to Stealth." in labels


def surroundings(table):
    game = table.session.game
    return [row[0].label for card in surroundings_cards(game, innermost_scene(game)) for row in card.rows]


@pytest.mark.parametrize(("begin", "offered"), [
    (Stage.council, ["The Bree-land"]),
    (Stage.set_out, ["The Bree-land", "Old Arnor"]),
    (Stage.onset, ["Night", "Forest", "Underground", "A tight place", "The Bree-land"]),
])  # fmt: skip
def test_a_scene_offers_the_surroundings_that_can_matter_in_it(make_table, begin, offered):
    stage = Stage(make_table, virtues=["Durin's Way", "Shots in the Dark", "Strange as News from Bree"])
    begin(stage.do("set-company", None, patron="Gilraen"))
    assert surroundings(stage.table) == offered


def test_a_woodmans_forest_matters_in_a_fight_and_not_in_an_encounter(make_table):
    table = make_table(ecgalf(), rules="first-edition")
    table.do("begin-encounter")
    assert surroundings(table) == []
    table.do("begin-fight", defending="company")
    assert surroundings(table) == ["Forest"]


@pytest.mark.parametrize(("quality", "banes", "allowed"), [
    ("Foe-slaying", [], False),
    ("Foe-slaying", ["Spiders"], True),
    ("Foe-slaying", ["Trolls"], False),
    ("Foe-slaying", ["Trolls", "Undead"], True),
    ("Foe-slaying", ["Trolls", "Spiders"], False),
    ("Superior Keen (Elven)", [], False),
    ("Superior Keen (Elven)", ["Orcs", "Wolves"], False),
    ("Superior Fell (Númenórean)", ["Orcs"], False),
    ("Gleam of Terror", ["Orcs"], False),
    ("Cleaving", [], True),
])  # fmt: skip
def test_an_heirloom_has_the_banes_of_its_make(make_table, quality, banes, allowed):
    stage = Stage(make_table, virtues=["Heir of Arnor"])
    assert stage.allows("craft-item", power="Heir of Arnor", type="Sword", quality=quality, banes=banes) == allowed


def test_an_artificers_work_has_one_elven_bane(make_table):
    stage = Stage(make_table, virtues=["Artificer of Eregion"]).yule()
    forge = {"power": "Artificer of Eregion", "item": "Sword", "quality": "Foe-slaying"}
    allowed = [stage.allows("craft-item", **forge, banes=banes) for banes in ([], ["Trolls", "Orcs"], ["Orcs"])]
    assert allowed == [False, False, True]


def test_an_heirloom_is_offered_as_the_heros_best_weapon_with_real_banes(make_table):
    stage = Stage(make_table, virtues=["Heir of Arnor"], proficiencies={"Swords": 1, "Bows": 3})
    game = game_of(stage)
    (way,) = power_ways(game, game.hero("Aud")).values()
    fields = way.command.form.fields
    assert fields["type"].value == "bow"
    assert [name for _, name in fields["banes"].options] == [
        "Orcs",
        "Trolls",
        "Wolves",
        "Spiders",
        "Evil Men",
        "Undead",
    ]
    stage.table.refuse("bad-input", "set-gear", "Aud", type="Sword", banes=["No bigger than a Hobbit"])


def defying(make_table, rules, *abilities):
    virtue = ["Might of the Firstborn"]
    hero = (gismund if rules == "first-edition" else barding)(name="Ada", virtues=virtue, hope=5)
    table = make_table(hero, rules=rules)
    table.do("set-adversary", adversary={"name": "Foe", "hate": 2, "abilities": list(abilities)})
    table.do("begin-fight")
    table.do("add-foes", adversary="Foe")
    for ability in abilities:
        table.do("use-fell-ability", foe="Foe", ability=ability)
    return table


def foe_at(table):
    return table.session.game.company.play.fight.foes["Foe"]


@pytest.mark.parametrize(
    ("roll", "readied", "hate"), [("failure", ("spite",), 1), ("success", (), 2), ("great", (), 1)]
)
def test_first_edition_might_of_the_firstborn_takes_the_hate_only_on_a_great_success(make_table, roll, readied, hate):
    table = defying(make_table, "first-edition", "Spite")
    table.do("use-power", "Ada", power="Might of the Firstborn", roll=roll)
    assert (foe_at(table).readied, foe_at(table).hate) == (readied, hate)


@pytest.mark.parametrize("is_just_paid", [False, True])
def test_second_edition_might_of_the_firstborn_undoes_the_last_ability(make_table, is_just_paid):
    table = defying(make_table, "second-edition", "Slippery", "Spite")
    if not is_just_paid:
        table.do("set-stance", "Ada", stance="forward")
    table.do("use-power", "Ada", power="Might of the Firstborn")
    assert (foe_at(table).readied, foe_at(table).hate, table["Ada"]["hope"]) == (("slippery",), 0, 4)


def test_second_edition_might_of_the_firstborn_undoes_what_has_worked_at_once(make_table):
    table = defying(make_table, "second-edition", "Dreadful cry")
    assert "dread" in table.state["scenes"]["fight"]["fighters"]["Ada"]["effects"]
    table.do("use-power", "Ada", power="Might of the Firstborn")
    assert (table.state["scenes"]["fight"]["fighters"]["Ada"]["effects"], foe_at(table).hate) == ({}, 1)
