"""Every virtue of the second edition, played against its absence."""

from tests.powers.second_stage import MISERABLE, WEARY, WOUND, Stage
from tests.powers.walk import assert_changes, each_case
from tests.table import LoadedDice

STORY_ONLY = {"art-of-disappearing"}
CHOICES = {
    "mastery": {"skills": ["Song", "Lore"]},
    "prowess": {"attribute": "wits"},
    "broken-spells": {"skills": ["Awe", "Athletics", "Craft"]},
    "beorns-enchantment": {"skills": ["Awe", "Song", "Hunting"]},
}

MORE_ENDURANCE = (lambda s: s["max_endurance"], 25, 26)
MORE_HOPE = (lambda s: s["max_hope"], 12, 13)
MORE_FELLOWSHIP = (lambda s: s.company["fellowship_rating"], 2, 3)
LESS_TIRED = (lambda s: s.mishap()["fatigue"], 2, 1)


def heavy_blow(stage):
    return stage.fight().attack(sixes=1).do("spend-icon", None, on="Heavy Blow").damage


def hope_dice(stage, *circumstances):
    """Song has no rank."""
    return stage.roll("Song", *circumstances, hope=True).pool.size


def inspired_by(power):
    return lambda s: s.call(power, "roll", skill="Song", hope=True).pool.size


def dying(stage):
    return stage.aud(wound=WOUND).do("take-wound")


def wound_days(stage, *faces):
    stage.table.session.dice = LoadedDice(*faces)
    return stage.do("take-wound")["wound"]["days"]


def war_cry(stage):
    return stage.fight(stance="forward").call("Baruk Khazâd!", "attack", target="Foe", roll=1)


def revealed(stage):
    return stage.fight().call("Royalty Revealed", "combat-task", task="Rally Comrades", roll="g")


def makes(power, **what):
    return lambda s: s.aud(gear=["Sword", "Mail-shirt"]).yule().allows("craft-item", power=power, **what)


def protects_for_free(hero, companion):
    def play(stage):
        stage.do("set-focus", focus=["Bor"]).fight().do("set-stance", hero, stance="defensive")
        return stage.task("Protect Companion", hero, companion=companion).allows("attack", hero, target="Foe")

    return play


def lured(stage):
    stage.onset(count=4).use("Elf-lights").next_round()
    return [sorted(foe["effects"]) for foe in stage.scene("fight")["foes"].values()]


def identified(stage):
    stage.do("set-artefact", "Bor", name="Ring", skills=["Lore"], known=False).phase()
    return stage.use("An artificer's eye", skill="Craft", roll="g").table.thing("Bor", "artefacts", "Ring")["known"]


def arrived(stage):
    """Tired by a forced march of two days."""
    return stage.set_out(hexes=3, forced=True).do("marching-test", "Bor", roll="g")


def half_forgotten(stage):
    before = stage.company["eye_awareness"]
    stage.council().call("Be half forgotten", "council-roll", skill="Awe", roll="g")
    return stage.scene("council")["limit"], stage.company["eye_awareness"] - before


def is_hit_after_foresight(stage):
    stage.fight().attacked(roll=9).tries("roll-again", power="Foresight of their Kindred", roll=1)
    return stage.throw.success


def shadow_and_dice(stage):
    dice = inspired_by("Desperate Courage")(stage)
    return stage["shadow"], dice


def hope_and_endurance(stage):
    return stage["hope"], stage["endurance"]


CASES = {
    "confidence": [(lambda s: s["max_hope"], 12, 14)],
    "dour-handed": [
        # Damage 4, and Strength 5.
        (heavy_blow, 9, 10),
        (lambda s: s.fight().attack(roll=8, sixes=1).do("spend-icon", None, on="Pierce").injury, None, 16),
    ],
    "hardiness": [(lambda s: s["max_endurance"], 25, 27)],
    "mastery": [(lambda s: s.roll("Lore").pool.favoured, False, True)],
    "nimbleness": [(lambda s: s.fight().attacked().pool.target, 15, 16)],
    "prowess": [(lambda s: s.roll("Lore").pool.target, 17, 16)],
    "cram": [
        LESS_TIRED,
        # His Strength of 6, and her Wisdom of 3.
        (lambda s: s.do("lose-endurance", "Bor", amount=18).rest("short").table["Bor"]["endurance"], 16, 19),
    ],
    "dragon-slayer": [(lambda s: s.fight(foe={"might": 2}).attack().pool.favoured, False, True)],
    "dwarf-friend": [
        (lambda s: s.council(folk="Dwarves of Durin's Folk").introduce().pool.size, 1, 2),
        (protects_for_free("Aud", "Bor"), False, True),
        (protects_for_free("Bor", "Aud"), False, True),
    ],
    "fierce-shot": [(lambda s: s.onset().attack("Bow", roll=10).foes_protection().ill_favoured, False, True)],
    "high-destiny": [
        MORE_ENDURANCE,
        (lambda s: dying(s).use("High Destiny")["wound"]["dying"], True, False),
        (lambda s: dying(s).use("High Destiny")["max_hope"], 12, 13),
    ],
    "language-of-birds": [(lambda s: inspired_by("The Language of Birds")(s.set_out("outdoors")), 1, 2)],
    "baruk-khazad": [
        (lambda s: war_cry(s).pool.favoured, False, True),
        (lambda s: war_cry(s).allows("combat-task", task="Intimidate Foe"), False, True),
    ],
    "broken-spells": [(lambda s: s.magic("Craft"), False, True)],
    "dark-for-dark-business": [(lambda s: hope_dice(s, "night"), 1, 2), (lambda s: hope_dice(s, "underground"), 1, 2)],
    "durins-way": [(lambda s: s.fight("tight-place").attacked().pool.target, 15, 17)],
    "stone-hard": [MORE_ENDURANCE, (lambda s: s.fight().protection().favoured, False, True)],
    "untameable-spirit": [MORE_HOPE, (lambda s: s.resist("Sorcery").pool.size, 3, 4)],
    "ancient-fire": [
        MORE_ENDURANCE,
        (lambda s: s.do("suffer-harm", source="fire", grade="severe").pool.favoured, False, True),
        (lambda s: s.do("suffer-harm", source="poison", grade="moderate")["poison"], "moderate", None),
    ],
    "telchars-secrets": [
        (makes("Telchar's Secrets", quality="Mithril Armour", item="Mail-shirt"), False, True),
        (makes("Telchar's Secrets", name="Lamp", skill="Scan"), False, True),
    ],
    "against-the-unseen": [
        (lambda s: s.aud(culture="Men of Bree").resist("Dread").pool.favoured, False, True),
        (lambda s: s.resist("Dread", "spirit").pool.size, 2, 3),
    ],
    "deadly-archery": [
        (
            lambda s: s.fight().do("set-stance", stance="rearward", overrule="room").task("Prepare Shot").has_acted,
            True,
            False,
        )
    ],
    "elbereth": [MORE_HOPE, (inspired_by("Elbereth Gilthoniel!"), 1, 2)],
    "elvish-dreams": [(lambda s: s.aud(endurance=10).rest("short")["endurance"], 15, 25)],
    "gleam-of-wrath": [(lambda s: s.fight().attack(sixes=2).foe["hate"], 6, 3)],
    "memory-of-ancient-days": [
        (lambda s: s.set_out(land="wild").event().pool.favoured, False, True),
        (lambda s: s.set_out(scouts=["Bor"]).event(roll=5).allows("face-event"), False, True),
    ],
    # Wisdom 3 lures three foes of Might 1.
    "elf-lights": [(lured, [[]] * 4, [["surprised", "weary"]] * 3 + [[]])],
    "shots-in-the-dark": [(lambda s: s.fight("forest").attack(hope=True).pool.size, 3, 4)],
    "artificer-of-eregion": [
        (makes("Artificer of Eregion", quality="Luminescence", item="Sword", banes=["Orcs"]), False, True),
        (identified, False, True),
    ],
    "beauty-of-the-stars": [
        MORE_HOPE,
        (lambda s: s.council().introduce().scene("council")["limit"], 3, 4),
        (half_forgotten, (3, 0), (3, 1)),
    ],
    "might-of-the-firstborn": [
        (
            lambda s: (
                s.fight(foe={"abilities": ["Spite"]})
                .do("use-fell-ability", None, foe="Foe", ability="Spite")
                .allows("use-power", power="Might of the Firstborn")
            ),
            False,
            True,
        )
    ],
    "skill-of-the-eldar": [(lambda s: s.roll("Song", roll="g").pool.certain, False, True)],
    # Heart is 4.
    "favour-of-the-lady": [
        MORE_HOPE,
        (lambda s: s.aud(hope=1).phase().tries("double-recovery")["hope"], 5, 9),
    ],
    "lembas": [LESS_TIRED, (lambda s: s.aud(fatigue=5).rest("prolonged")["fatigue"], 5, 3)],
    "brave-at-a-pinch": [
        (lambda s: hope_dice(s.aud(**WEARY)), 1, 2),
        (lambda s: hope_dice(s.aud(**MISERABLE)), 1, 2),
        (lambda s: hope_dice(s.aud(wound=WOUND)), 1, 2),
    ],
    "small-folk": [
        (lambda s: s.fight().attacked().pool.target, 15, 17),
        (lambda s: s.fight().allows("set-stance", stance="rearward"), False, True),
    ],
    "sure-at-the-mark": [
        (lambda s: s.aud(gear=["Spear"]).onset().attack("Spear").pool.favoured, False, True),
        (lambda s: s.onset().attack("Thrown stone", roll="g").injury, None, 12),
    ],
    "three-is-company": [
        MORE_FELLOWSHIP,
        (lambda s: s.seat("Cal").allows("set-focus", focus=["Bor", "Cal"]), False, True),
    ],
    "tough-as-old-tree-roots": [
        (lambda s: wound_days(s, 7, 2), 7, 2),
        (lambda s: s.aud(endurance=10).rest("short")["endurance"], 15, 20),
    ],
    "bree-pony": [MORE_HOPE, (lambda s: s.aud(mounts=[{"type": "Pack-pony"}])["mounts"][0]["vigour"], 1, 4)],
    # Heart 4 is above Valour 2.
    "defiance": [MORE_ENDURANCE, (lambda s: s.aud(endurance=10).fight().end_fight()["endurance"], 10, 14)],
    "desperate-courage": [(shadow_and_dice, (0, 1), (1, 2))],
    "friendly-and-familiar": [
        (lambda s: s.council(attitude="reluctant").introduce().pool.size, 0, 2),
        (lambda s: s.council().introduce("Bor").scene("council")["limit"], 3, 4),
    ],
    "strange-as-news": [
        (lambda s: s.roll("Riddle", "bree-land").pool.size, 0, 1),
        (lambda s: "rumour" in s.phase().said, False, True),
    ],
    "art-of-smoking": [(lambda s: s.aud(hope=5).do("draw-fellowship")["hope"], 6, 7)],
    "endurance-of-the-ranger": [MORE_ENDURANCE, (lambda s: s.mishap()["fatigue"], 2, 0)],
    "foresight": [
        (
            lambda s: s.do("roll", "Bor", skill="Lore").allows("roll-again", power="Foresight of their Kindred"),
            False,
            True,
        ),
        (is_hit_after_foresight, True, False),
    ],
    "heir-of-arnor": [
        (makes("Heir of Arnor", name="Star", skill="Awe"), False, True),
        (makes("Heir of Arnor", type="Long sword", quality="Cleaving", rewards=["Keen", "Fell"]), False, True),
    ],
    "royalty-revealed": [
        (lambda s: revealed(s).has_acted, True, False),
        (lambda s: revealed(s).next_round().do("roll", "Bor", skill="Song", hope=True).pool.size, 1, 2),
    ],
    "strength-of-will": [(lambda s: s.resist("Dread").pool.size, 2, 3)],
    "ways-of-the-wild": [(lambda s: s.magic("Travel"), False, True)],
    "beorns-enchantment": [(lambda s: s.magic("Hunting"), False, True)],
    "brother-to-bears": [
        MORE_ENDURANCE,
        (lambda s: s.fight().attack("Unarmed").pool.size, 1, 2),
        (lambda s: s.fight().attack("Unarmed", roll="g").injury, None, 12),
    ],
    "great-strength": [(heavy_blow, 9, 11)],
    "skin-coat": [(lambda s: s.aud(gear=["Leather corslet"]).fight().protection().size, 2, 3)],
    "splitting-blow": [(lambda s: s.fight().attack(roll=10).foes_protection().ill_favoured, False, True)],
    "honey-cakes": [MORE_FELLOWSHIP, LESS_TIRED],
    "hunters-resolve": [
        (lambda s: hope_and_endurance(s.aud(endurance=10).use("A Hunter's Resolve")), (12, 10), (11, 14))
    ],
    "forest-harrier": [
        (lambda s: s.onset().attack("Bow").pool.favoured, False, True),
        (lambda s: s.fight().attack().pool.favoured, False, True),
    ],
    "herbal-remedies": [
        (lambda s: s.roll("Healing").pool.size, 0, 1),
        (lambda s: arrived(s).use("Herbal Remedies", roll="g")["fatigue"], 2, 1),
    ],
    "hound-of-mirkwood": [
        (lambda s: s.roll("Hunting").pool.size, 0, 1),
        (lambda s: s.fight().attacked().pool.size, 3, 2),
        (lambda s: s.fight().allows("set-stance", stance="rearward"), False, True),
        (lambda s: s.fight().pierced().use("The hound takes the blow").injury, 14, None),
    ],
    "natural-watchfulness": [
        (lambda s: s.magic("Scan"), False, True),
        (lambda s: s.set_out().event(target=3, roll=5).allows("face-event"), False, True),
    ],
    "staunching-song": [
        MORE_HOPE,
        (lambda s: s.do("take-wound", "Bor", roll=5).allows("healing-roll", patient="Bor", skill="Song"), False, True),
    ],
}


def with_virtue(make_table, key):
    return Stage(make_table, lambda table: table.do("add-virtue", "Aud", virtue=key, **CHOICES.get(key, {})))


def test_every_virtue_is_played_or_is_only_story(make_table):
    assert sorted([*CASES, *STORY_ONLY]) == sorted(make_table().session.game.tables.virtues)


@each_case(CASES)
def test_a_virtue_does_what_it_says(make_table, key, play, without, with_it):
    assert_changes(play, (Stage(make_table), with_virtue(make_table, key)), without, with_it)
