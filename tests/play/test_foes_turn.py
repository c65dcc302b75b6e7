"""The foes' turn, pairing off, fell abilities, rolls of the whole company, and adversaries from a book."""

import pytest

from tests.chronicle.test_evenings import told
from tests.pages import tokens_of
from tests.table import LoadedDice, barding, dwarf, gismund
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.editions.first.views import fight as first_views
from tor_desktop.editions.first.views.fight_papers import fight_sheets
from tor_desktop.editions.second.views import fight as second_views
from tor_desktop.rules.story import Sort

FIRST = "first-edition"
SECOND = "second-edition"
BOTH = pytest.mark.parametrize("rules", [SECOND, FIRST])
CLUB = {"name": "Club", "rank": 1, "damage": 5, "injury": 14}
SLING = {"name": "Sling", "rank": 1, "damage": 2, "ranged": True}
# For the Shadow's servants the Eye always hits, and pierces. A 9 with a 5 and 5 hits both heroes, and does not pierce.
MISS = (1, 1)
PIERCE = (11, 1)


class Scene:
    def __init__(self, make_table, rules, count=1, close=True, onset=(), **foe):
        self.dice = LoadedDice()
        heroes = (barding(name="Ai"), barding(name="Bea"))
        if rules == FIRST:
            heroes = (gismund(name=name, weapon_skills={"Sword": 2}, gear=["Sword"]) for name in ("Ai", "Bea"))
        self.table = make_table(*heroes, rules=rules, dice=self.dice)
        self.do = self.table.do
        brute = {"name": "Brute", "level": 3, "endurance": 30, "hate": 3, "attacks": [CLUB]}
        self.do("set-adversary", adversary=brute | foe)
        self.do("begin-fight", **({"defending": "company"} if rules == FIRST else {}) | dict(onset))
        self.do("add-foes", adversary="Brute", count=count)
        if close:
            self.do("next-round", pair_off=True)

    def rolling(self, *faces):
        self.dice.faces += faces
        return self

    @property
    def fight(self):
        return self.table.session.game.company.play.fight

    @property
    def foe(self):
        return self.fight.foes["Brute"]

    def lost(self, name):
        return self.table[name]["max_endurance"] - self.table[name]["endurance"]

    def faces(self, name):
        return self.fight.fighters[self.table.session.game.hero(name).id].engaged

    def pool(self, do, hero=None, **fields):
        self.do(do, hero, **fields)
        return self.table.session.game.company.play.latest.throws[0].pool

    def foe_hits(self, roll="hit"):
        return self.do("foe-attack", foe="Brute", target="Ai", roll=roll, press_on=True)


@pytest.fixture
def scene(make_table):
    return lambda *terms, **foe: Scene(make_table, *terms, **foe)


@BOTH
def test_foes_pair_off_evenly_and_can_be_moved(scene, rules):
    s = scene(rules, 7)
    assert [len(s.faces(name)) for name in ("Ai", "Bea")] == [3, 3]
    assert "At most 3 foes" in s.table.refuse("not-allowed", "place-foe", "Ai", foe="Brute 7")
    s.do("place-foe", foe="Brute")
    s.do("place-foe", "Ai", foe="Brute 2")
    assert (s.faces("Ai"), s.faces("Bea")) == (("Brute 3", "Brute 5", "Brute 2"), ("Brute 4", "Brute 6"))
    s.do("next-round", pair_off=True)
    assert s.faces("Bea") == ("Brute 4", "Brute 6", "Brute 7")


@BOTH
def test_the_turn_lands_plain_hits_and_leaves_knockback_for_afterwards(scene, rules):
    s = scene(rules, 2, attacks=[CLUB | {"rank": 2}])
    s.rolling(9, 5, 5, 1, 1, 1).do("foes-turn")
    assert (s.lost("Ai"), s.lost("Bea"), s.fight.blows, s.dice.faces) == (5, 0, (), [])
    s.table.refuse("already-done", "foes-turn")
    s.table.refuse("wrong-time", "knock-back", "Bea")
    s.do("knock-back", "Ai")
    # Half of 5, rounded up; and the action is gone.
    assert s.lost("Ai") == 3
    s.table.refuse("already-done", "attack", "Ai", target="Brute")
    s.table.refuse("wrong-time", "knock-back", "Ai")


@BOTH
def test_the_turn_stops_at_a_hit_that_would_fell_and_then_goes_on(scene, rules):
    s = scene(rules, 2, attacks=[CLUB | {"rank": 2, "damage": 30}])
    s.rolling(9, 5, 5).do("foes-turn")
    assert (s.lost("Ai"), len(s.fight.blows)) == (0, 1)
    assert "Brute 2 rolled" in s.rolling(1, 1, 1).do("land-blow", knockback=True)
    assert (s.lost("Ai"), s.fight.pressing) == (15, "")


@BOTH
@pytest.mark.parametrize(("protection", "goes_on"), [("g", True), ("failure", False)])
def test_the_turn_stops_for_protection_and_stays_stopped_by_a_wound(scene, rules, protection, goes_on):
    s = scene(rules, 2)
    s.rolling(*PIERCE).do("foes-turn")
    assert [blow.landed for blow in s.fight.blows] == [True]
    s.rolling(*MISS).do("protection-roll", "Ai", roll=protection)
    assert s.fight.foes["Brute 2"].acted == goes_on


def test_might_is_attacks_and_a_foes_icons_are_spent_for_it(scene):
    s = scene(SECOND, might=2, attacks=[CLUB | {"rank": 2, "special": ["Pierce"]}])
    # A 5 is too low for Pierce, so it is a Heavy Blow of 3. An 8 is raised to 10.
    s.rolling(5, 6, 5, 8, 6, 5).do("foes-turn")
    assert (s.lost("Ai"), [blow.landed for blow in s.fight.blows]) == (5 + 3 + 5, [True])


def test_the_turn_waits_for_a_guardian(scene):
    s = scene(FIRST, 2)
    s.do("set-stance", "Bea", stance="defensive")
    s.do("combat-task", "Bea", task="Protect Companion", companion="Ai")
    s.do("foes-turn")
    assert not s.foe.acted
    s.rolling(*MISS).do("foe-attack", foe="Brute", target="Ai", protected=True, roll="miss", press_on=True)
    assert [foe.acted for foe in s.fight.enemies] == [1, 1]


@BOTH
def test_archers_stand_off_and_spread_their_shots(scene, rules):
    s = scene(rules, 3, attacks=[SLING, CLUB])
    s.do("pass-turn", who="Brute 3")
    said = s.rolling(*MISS * 2).do("foes-turn")
    assert (said.count("Sling against Ai"), said.count("Sling against Bea"), s.faces("Ai")) == (1, 1, ())


@BOTH
def test_a_foes_protection_is_rolled_at_once_unless_the_dice_are_real(scene, rules):
    s = scene(rules, 2)
    s.rolling(12, 1, 1, *MISS).do("attack", "Ai", target="Brute", press_on=True)
    assert s.foe.out.value == "slain"
    s.do("attack", "Bea", target="Brute 2", roll="g 1 1", press_on=True)
    assert [blow.landed for blow in s.fight.blows] == [True]


@BOTH
def test_abilities_that_cost_hate_work_once_for_each_payment(scene, rules):
    s = scene(rules, abilities=["Spite", "Crushing stroke", "Slippery", "Second wind"], hate=4)
    assert "would do nothing" in s.table.refuse("not-allowed", "use-fell-ability", foe="Brute", ability="Second wind")
    for ability in ("Spite", "Crushing stroke", "Slippery"):
        s.do("use-fell-ability", foe="Brute", ability=ability)
    assert "at 3d" in s.foe_hits()
    assert s.lost("Ai") == 5 + 3
    assert [s.pool("attack", name, target="Brute", roll="hit").size for name in ("Ai", "Bea")] == [1, 2]
    hurt = s.foe.endurance
    s.do("use-fell-ability", foe="Brute", ability="Second wind")
    assert (s.foe.endurance - hurt, s.foe.hate, s.foe.readied) == (3, 0, ())
    s.table.refuse("cannot-afford", "use-fell-ability", foe="Brute", ability="Spite")


def test_a_cancelled_ability_stays_paid_for(scene):
    s = scene(SECOND, abilities=["Spite"])
    s.do("use-fell-ability", foe="Brute", ability="Spite")
    s.do("use-fell-ability", foe="Brute", ability="Spite", cancel=True)
    assert ("at 1d" in s.foe_hits(), s.foe.hate) == (True, 2)


@BOTH
def test_frenzy_bowling_over_and_marksmanship(scene, rules):
    s = scene(rules, abilities=["Frenzy", "Bowl over", "Marksman"], attacks=[CLUB, SLING])
    for ability in s.foe.kind.abilities:
        s.do("use-fell-ability", foe="Brute", ability=ability)
    assert "loses an action" in s.foe_hits()
    assert s.foe.readied == ("marksman",)
    assert s.pool("foe-attack", foe="Brute", target="Bea", attack="Sling", roll="hit").favoured
    assert s.fight.blows[0].injury == 14 + 2


@BOTH
def test_abilities_that_work_on_its_attacks_by_themselves(scene, rules):
    s = scene(rules, 2, abilities=["Pack hunter", "Night eyes", "Smells blood", "Grave chill", "Deep fangs"])
    hope = s.table["Ai"]["hope"]
    plain = s.pool("foe-attack", foe="Brute 2", target="Bea", roll="miss")
    s.do("place-foe", "Ai", foe="Brute 2")
    s.do("set-surroundings", circumstances={"night": True})
    s.do("lose-endurance", "Ai", amount=s.table["Ai"]["endurance"] - 1)
    helped = s.pool("foe-attack", foe="Brute", target="Ai", roll="hit, piercing")
    assert [(each.size, each.favoured) for each in (plain, helped)] == [(1, False), (3, True)]
    assert s.table["Ai"]["hope"] == hope - 1
    s.do("land-blow")
    assert ("Deep fangs", -1) in s.pool("protection-roll", "Ai", roll="success").dice


@BOTH
def test_abilities_that_guard_it_or_weaken_it(scene, rules):
    s = scene(rules, abilities=["Stony hide", "Scalding blood", "Hard to kill", "Sun-shy"])
    damage = 5 if rules == FIRST else 4
    s.do("attack", "Ai", target="Brute", roll="hit, piercing")
    assert (s.foe.endurance, s.lost("Ai")) == (30 - (damage - 2), 2)
    assert s.pool("foe-protection", roll="success").favoured
    s.do("next-round")
    assert s.foe.hate == 3
    s.do("set-surroundings", circumstances={"sunlight": True})
    s.do("next-round")
    assert s.foe.hate == 2


@BOTH
def test_a_dreadful_cry_is_faced_by_all(scene, rules):
    s = scene(rules, abilities=["Dreadful cry"])
    s.table.refuse("wrong-time", "face-dread", "Ai")
    s.do("use-fell-ability", foe="Brute", ability="Dreadful cry")
    s.do("roll-for-all", what="dread", rolls={"Ai": "failure", "bea": "success"})
    # A success turns away 1 in the second edition, and all in the first.
    assert [s.table[name]["shadow"] for name in ("Ai", "Bea")] == [2, 0 if rules == FIRST else 1]
    s.table.refuse("wrong-time", "roll-for-all", what="dread")


@BOTH
def test_one_hero_faces_the_dread_alone(scene, rules):
    s = scene(rules, abilities=["Dreadful cry"])
    s.do("use-fell-ability", foe="Brute", ability="Dreadful cry")
    s.do("face-dread", "Ai", roll="failure")
    assert [bool(each.effects) for each in s.fight.fighters.values()] == [False, True]
    assert s.table["Ai"]["shadow"] == 2


def test_the_ambush_is_rolled_for_all_or_for_none(scene):
    s = scene(SECOND, close=False, onset={"ambushed": "company"})
    assert s.table.refuse("bad-input", "roll-for-all", rolls={"Ai": "g", "Bea": "9 9"}).startswith("Bea: ")
    hope = s.table["Bea"]["hope"]
    s.rolling(1).do("roll-for-all", rolls={"Bea": "10 6"}, hope={"Bea": True})
    assert [bool(each.effects) for each in s.fight.fighters.values()] == [True, False]
    assert s.table["Bea"]["hope"] == hope - 1


def test_hope_that_a_hero_lacks_is_refused_before_anyone_rolls(scene):
    s = scene(FIRST, close=False, onset={"ambushed": "company"})
    s.do("edit-hero", "Bea", hope=0)
    assert "Bea has no Hope" in s.table.refuse("cannot-afford", "roll-for-all", hope={"Bea": True})


def test_the_first_editions_ambush_waits_for_hope_and_keeps_the_other_dice(scene):
    s = scene(FIRST, close=False, onset={"ambushed": "company"})
    s.do("roll-for-all", skill="Song", rolls={"Ai": "5 2 2", "Bea": "great success"})
    assert not s.fight.alertness
    assert "The ambush fails" in s.do("settle-roll")
    assert list(s.fight.alertness.values()) == [0, 2]


@pytest.mark.parametrize(("rules", "views"), [(SECOND, second_views), (FIRST, first_views)])
def test_the_players_page_has_no_controls_and_none_of_a_foes_figures(scene, rules, views):
    s = scene(rules, endurance=777, hate=555, note="Fears bells", abilities=["Spite"])
    s.do("attack", "Ai", target="Brute", roll="hit")
    assert "Brute lost" in repr(public_game(s.table.session.game).company.play.latest)
    s.do("edit-foe", foe="Brute", hate=444)
    game = s.table.session.game
    public = public_game(game)
    page = views.for_players(public)
    # What is declared public is enough to draw the board.
    assert page.tabs[0].bands[0] == views.for_players(game).tabs[0].bands[0]
    assert tokens_of(views.page(game))["Brute"].drive.value == 444
    assert (tokens_of(page)["Brute"].meter, tokens_of(page)["Bea"].look) == (None, "acting")
    shown = repr((page, public.company.play.fight))
    for hero in game.heroes:
        shown = shown.replace(hero.id, "")
    secrets = ("777", str(s.foe.endurance), "555", "444", "bells", "Spite", "Do(", "Menu(", "SetOption(", "Ask(")
    assert [each for each in secrets if each in shown] == []


@BOTH
def test_every_stock_adversary_can_take_its_turn(make_table, rules):
    table = make_table(barding() if rules == SECOND else gismund(), rules=rules)
    tables = table.session.game.tables
    assert len(tables.adversaries) >= 12
    assert {key for kind in tables.adversaries.values() for key in kind.abilities} == set(tables.fell_abilities)
    begin = table.action("begin-fight", **({"defending": "foes"} if rules == FIRST else {}))
    for kind in tables.adversaries.values():
        orders = table.action("add-foes", adversary=kind.name), table.action("next-round"), table.action("foes-turn")
        assert f"{kind.name} rolls {kind.attacks[0].name}" in table.session.preview([begin, *orders])[-1].text


@pytest.mark.parametrize(
    "text",
    [
        "ORC GUARD\r\nATTRIBUTE LEVEL ENDURANCE MIGHT RESOLVE PARRY ARMOUR\r\n4 16 2 5 – 3\r\nCOMBAT PROFICIENCIES:"
        " Scimitar 3 (3/16), Short bow 2 (3/14, Pierce)\r\nFELL ABILITIES: Spite. Hates level 9 bells.",
        "Orc guard, level 4, Endurance: 16, Might 2, Resolve 5, Armor 3d; Scimitar 3 (3/16), Short bow 2 (3/14, pierce)"
        " Fell abilities: Spite. Hates level 9 bells.",
    ],
)
def test_an_adversary_is_copied_from_text(make_table, text):
    table = make_table(dwarf())
    table.do("copy-adversary", text=text)
    (kind,) = table.session.game.company.play.adversaries
    figures = kind.name, kind.level, kind.endurance, kind.might, kind.hate, kind.resolve, kind.parry, kind.armour
    assert figures == ("Orc guard", 4, 16, 2, 5, True, 0, 3)
    attacks = [(each.name, each.rank, each.damage, each.injury, each.ranged, each.special) for each in kind.attacks]
    assert attacks == [("Scimitar", 3, 3, 16, False, ()), ("Short bow", 2, 3, 14, True, ("pierce",))]
    assert (kind.kinds, kind.abilities, kind.note) == (("orcs",), ("spite",), "Spite. Hates level 9 bells.")


def test_a_first_edition_adversary_has_a_shield_and_edges(make_table):
    table = make_table(gismund(), rules=FIRST)
    assert "no Endurance" in table.refuse("bad-input", "copy-adversary", text="Wight\nLevel 3")
    assert "“Level”" in table.refuse("bad-input", "copy-adversary", text="Wight\nLevel 300, Endurance 4")
    table.do(
        "copy-adversary", text="Wight\nLevel 3 Endurance 9 Parry 4+2\nBlade 2 (4/9/12, favoured), Claw 1 (3/Eye/10)"
    )
    (kind,) = table.session.game.company.play.adversaries
    assert (kind.parry, kind.shield) == (4, 2)
    assert [(each.edge, each.injury, each.favoured) for each in kind.attacks] == [(9, 12, True), (12, 10, False)]


@BOTH
def test_the_turn_does_not_stop_for_a_knockback_that_saves_nothing(scene, rules):
    s = scene(rules, attacks=[CLUB | {"rank": 2, "damage": 99}])
    s.rolling(9, 5, 5).do("foes-turn")
    assert (s.table["Ai"]["endurance"], s.fight.blows) == (0, ())


@BOTH
def test_words_of_a_blow_are_refused_for_protection(scene, rules):
    s = scene(rules)
    s.foe_hits("hit, piercing")
    for typed in ("pierces", "hit", "miss"):
        assert "if the armour holds" in s.table.refuse("bad-input", "protection-roll", "Ai", roll=typed)
    s.do("protection-roll", "Ai", roll="success")
    s.do("attack", "Ai", target="Brute", roll="hit, piercing")
    assert "if the armour holds" in s.table.refuse("bad-input", "foe-protection", roll="pierces")


@pytest.mark.parametrize("in_a_volley", [False, True])
def test_knockback_costs_a_surprised_hero_their_first_real_action(scene, in_a_volley):
    s = scene(SECOND, 1, not in_a_volley, {"ambushed": "company", "complete": True}, attacks=[SLING])
    s.do("foe-attack", foe="Brute", target="Ai", roll="hit")
    s.do("land-blow", knockback=True)
    while s.fight.round < 2:
        s.do("next-round")
    s.table.refuse("already-done", "attack", "Ai", target="Brute")
    s.do("attack", "Bea", target="Brute", roll="miss")
    s.do("next-round")
    s.do("attack", "Ai", target="Brute", roll="miss")


@BOTH
def test_knockback_after_passing_costs_the_next_action(scene, rules):
    s = scene(rules)
    s.do("pass-turn", who="Ai")
    s.foe_hits()
    s.do("knock-back", "Ai")
    s.do("next-round")
    s.table.refuse("already-done", "attack", "Ai", target="Brute")


@pytest.mark.parametrize(
    ("fates", "verdict", "tale"),
    [
        (("falls", "falls"), "lost", ""),
        (("falls", "flees"), "lost", "Bea fled."),
        (("flees", "flees"), "fled", "Ai and Bea fled."),
        (("falls", "stands"), "broken off", ""),
    ],
)
def test_the_story_says_how_a_fight_went_and_who_fled(scene, fates, verdict, tale):
    s = scene(SECOND, attacks=[CLUB | {"damage": 99}], might=2)
    for name, fate in zip(("Ai", "Bea"), fates, strict=True):
        if fate == "falls":
            s.do("foe-attack", foe="Brute", target=name, roll="hit", press_on=True)
        elif fate == "flees":
            s.do("set-stance", name, stance="defensive")
            assert "Escape from Brute" in s.do("attack", name, target="Brute", roll="success", escape=True)
    manner = {"lost": " in defeat", "fled": " in flight", "broken off": ", broken off"}[verdict]
    assert f"ended{manner} in round 1" in s.do("end-fight")
    (fight,) = (each for each in told(s.table) if each.sort is Sort.FIGHT)
    assert f"{verdict} in round 1" in fight.headline
    assert tale in fight.tale
    assert ("fled" in fight.tale) == bool(tale)


@pytest.mark.parametrize(("resolve", "face"), [(False, "Eye"), (True, "Gandalf")])
def test_the_fight_sheet_gives_a_foes_best_face_as_its_edge(scene, resolve, face):
    s = scene(FIRST, resolve=resolve, attacks=[CLUB | {"edge": 12}])
    assert f"Edge {face}" in repr(fight_sheets(s.table.session.game, with_foes=True))
