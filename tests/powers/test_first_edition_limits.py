"""When a first-edition power does nothing, and when its uses come back."""

import pytest

from tests.powers.first_stage import EXTRAORDINARY, GREAT, MISS, PASS, RUNE, THE_EYE, Stage
from tor_desktop.rules.dice import EYE

ARROWS = "Númenórean Arrows"
UNDEAD_SLAYER = "Strength of Will, Wraith Bane"


def tries(s, power, order="use-power", **fields):
    """Whether Ada may call on it, outside a roll or in one."""
    named = {"power": power} if order == "use-power" else {"powers": {power: True}}
    return s.may(order, "Ada", **named, **fields)


def defies_spite(s):
    if not s.foe.readied:
        s.do("use-fell-ability", foe="Foe", ability="Spite")
    return tries(s, "Might of the Firstborn", **PASS)


@pytest.mark.parametrize(
    ("kind", "key", "play", "plain"),
    [
        ("blessings", "furious", lambda s: s.seat(weary=True).fight().attack().pool.weary, True),
        ("blessings", "furious", lambda s: s.seat(weary=True, wound="treated").roll("awe").pool.weary, True),
        ("blessings", "woodcrafty", lambda s: s.fight().amid("mountains").to_be_hit(), 12),
        ("blessings", "folk-of-the-dusk", lambda s: s.bonus("valour", "night"), 5),
        ("blessings", "fey-mood", lambda s: s.fight().attacking(using="Fey Mood").ada.shadow, 0),
        ("blessings", "fierce-folk", lambda s: s.may("lose-endurance", "Ada", amount=5, power="Fierce Folk"), False),
        ("blessings", "men-of-valour-and-wisdom", lambda s: s.seat(valour=4).roll("lore", feat=(EYE, 9)).total, 8),
        ("virtues", "swordmaster", lambda s: s.seat(gear=["Axe"]).fight("defensive").to_be_hit(), 15),
        ("virtues", "great-strength", lambda s: s.seat(gear=["Mail shirt", "Bow"]).fight().to_be_hit(), 12),
        ("virtues", "old-hatred", lambda s: s.seat(gear=["Bow"]).onset(kinds=["orcs"]).damage(), 5),
        ("virtues", "old-hatred", lambda s: s.fight(kinds=["wolves"]).damage(), 5),
        ("virtues", "stiff-neck-of-dwarves", lambda s: s.seat(shadow=3).roll("courtesy").total, 13),
        ("virtues", "shadow-bane", lambda s: s.fight("forward", resolve=True).attack().pool.size, 2),
        ("virtues", "fair-shot", lambda s: s.seat(gear=["Spear"]).fight().attack().pool.favoured, False),
        ("virtues", "small-folk", lambda s: s.fight(kinds=["small-foe"]).to_be_hit(), 12),
        ("virtues", "desperate-courage", lambda s: s.fight(level=5).to_be_hit(), 12),
        ("virtues", "shield-fighting", lambda s: s.seat(gear=["Sword", "Shield"]).fight().damage(feat=7), 5),
        ("virtues", "wood-elf-magic", lambda s: tries(s, "Elf-lights"), False),
        (
            "virtues",
            "wood-elf-magic",
            lambda s: tries(s.seat("Enchanted Sleep").onset(level=6), "Enchanted Sleep"),
            False,
        ),
        ("virtues", "woeful-foresight", lambda s: s.use("Woeful Foresight").phase().ada.experience, 0),
        (
            "virtues",
            "hound-of-mirkwood",
            lambda s: s.seat("Awe").fight().struck(feat=EYE, pips=(1,)).roll("awe").pool.favoured,
            False,
        ),
        (
            "virtues",
            "herbal-remedies",
            lambda s: (
                s.journey().amid("wild").do("lose-endurance", "Ada", amount=23).do("lose-endurance", "Ada").ada.weary
            ),
            True,
        ),
        (
            "virtues",
            "dauntless-guardians",
            lambda s: s.seat(UNDEAD_SLAYER).fight(kinds=["undead"], armour=1).foes_protection().size,
            1,
        ),
        (
            "virtues",
            "dauntless-guardians",
            lambda s: (
                s.seat(UNDEAD_SLAYER).rolling("valour", "undead", **GREAT).roll("wisdom", hero="Bo", **MISS).success
            ),
            False,
        ),
        ("virtues", "endurance-of-the-ranger", lambda s: s.seat(gear=["Coat of mail"]).figure("max_endurance"), 25),
        ("virtues", "elbereth-gilthoniel", lambda s: tries(s, "Elbereth Gilthoniel!", "roll", skill="awe"), False),
        (
            "virtues",
            "merchant-prince",
            lambda s: tries(s.rolling("lore", using="A scrivener"), "A page", "roll", skill="insight"),
            False,
        ),
        (
            "virtues",
            "old-songs-and-childrens-tales",
            lambda s: s.seat(skills={"lore": 3, "song": 2}).roll("lore").degree,
            "ordinary",
        ),
        ("virtues", "kings-guard", lambda s: s.seat("Shield-raising", gear=["Shield"]).fight().to_be_hit(), 14),
        (
            "virtues",
            "kings-guard",
            lambda s: (
                s.seat("Sword and Spear", gear=["Axe"], skills={"athletics": 1}).fight().riding().attack().pool.size
            ),
            1,
        ),
        (
            "virtues",
            "kings-guard",
            lambda s: s.seat("Horse-archery", gear=["Bow"]).fight().may("attack", "Ada", target="Foe"),
            False,
        ),
        (
            "virtues",
            "guard-of-the-tower",
            lambda s: s.seat("Shield-arm", gear=["Great axe", "Shield"]).fight("defensive").attacking().to_be_hit(),
            15,
        ),
        (
            "virtues",
            "artificer-of-eregion",
            lambda s: s.phase().may("undertake", "Ada", name="Enhance a Weapon", item="Sword"),
            False,
        ),
        (
            "virtues",
            "waybread-of-the-elves",
            lambda s: tries(s.seat(shadow=1).heal_corruption("craft", **PASS).do("end-phase"), "Waybread of the Elves"),
            False,
        ),
        ("rewards", "tower-shield", lambda s: s.fight().to_be_hit(), 15),
        ("rewards", "tower-shield", lambda s: s.seat(gear=["Great axe"]).fight().attacking().to_be_hit("Arrow"), 12),
        ("rewards", "giant-slaying-spear", lambda s: s.seat(gear=["Axe"]).fight(large=True).damage(weapon="Axe"), 5),
        ("rewards", "axe-of-the-azanulbizar", lambda s: s.fight(level=8).foes_protection().weary, False),
        ("rewards", "lucky-armour", lambda s: s.seat(gear=["Mail shirt"]).fight().protection().pool.favoured, False),
        ("rewards", "harp-of-the-halls", lambda s: s.fight().roll("song").pool.favoured, False),
        ("rewards", "helm-of-awe", lambda s: s.do("drop-item", "Ada", item="Gift").roll("awe").pool.favoured, False),
        ("rewards", "shield-of-the-citadel", lambda s: s.fight().struck(**GREAT).do("land-blow").ada.endurance, 16),
        ("rewards", "kings-blade", lambda s: (s.fight().pierces(using="King's Blade"), s.ada.hope), (False, 15)),
    ],
)
def test_a_power_does_nothing_while_its_condition_fails(make_table, kind, key, play, plain):
    assert play(Stage(make_table, kind, key)) == plain


def year_end(s):
    return s.do("end-phase").phase(years_end=True)


# Each has the power's use, what does not bring it back, and what does.
@pytest.mark.parametrize(
    ("kind", "key", "begin", "use", "too_soon", "in_time"),
    [
        pytest.param(
            "virtues",
            "might-of-the-firstborn",
            lambda s: s.fight(abilities=["Spite"]),
            defies_spite,
            lambda s: s.attacking(),
            lambda s: s.do("next-round"),
            id="round",
        ),
        pytest.param(
            "rewards",
            "wine-of-the-dark-mountains",
            lambda s: s.fight(),
            lambda s: tries(s, "Wine of the Dark Mountains"),
            lambda s: s.do("next-round"),
            lambda s: s.do("end-fight").onset(),
            id="fight",
        ),
        pytest.param(
            "virtues",
            "traders-savvy",
            lambda s: s.encounter(),
            lambda s: tries(s, "Trader's Savvy"),
            lambda s: s.night(),
            lambda s: s.do("end-encounter").encounter(),
            id="scene",
        ),
        pytest.param(
            "virtues",
            "hunters-resolve",
            lambda s: s.seat(endurance=5),
            lambda s: tries(s, "A Hunter's Resolve"),
            lambda s: s.night("after-combat"),
            lambda s: s.night(),
            id="night",
        ),
        pytest.param(
            "virtues",
            "rumour-of-the-earth",
            lambda s: s.journey(),
            lambda s: tries(s, "Rumour of the Earth"),
            lambda s: s.marching(),
            lambda s: s.do("set-journey-day"),
            id="day on the road",
        ),
        pytest.param(
            "virtues",
            "old-songs-and-childrens-tales",
            lambda s: s.seat(hope=5),
            lambda s: s.ada.hope < s.rolling("lore", **RUNE).ada.hope,
            lambda s: s.night(),
            lambda s: s.do("end-sitting"),
            id="sitting",
        ),
        pytest.param(
            "blessings",
            "foresight-of-their-kindred",
            lambda s: s,
            lambda s: tries(s, "Foresight of their Kindred"),
            lambda s: s.do("end-sitting"),
            lambda s: s.phase().do("end-phase"),
            id="adventure",
        ),
        pytest.param(
            "virtues",
            "favour-of-the-lady",
            lambda s: s.phase(years_end=True),
            lambda s: tries(s.do("spend-hope", "Ada"), "Favour of the Lady"),
            lambda s: s.night("safe-night"),
            year_end,
            id="year",
        ),
    ],
)
def test_uses_refill_by_themselves(make_table, kind, key, begin, use, too_soon, in_time):
    stage = begin(Stage(make_table, kind, key))
    assert use(stage)
    assert not use(too_soon(stage))
    assert use(in_time(stage))


def test_a_birthright_saves_one_life_only(make_table):
    stage = Stage(make_table, "virtues", "birthright").seat(endurance=0, wound="untreated").use("Birthright")
    stage.phase(years_end=True).do("end-phase").do("edit-hero", "Ada", endurance=0, wound="untreated")
    stage.table.refuse("already-done", "use-power", "Ada", power="Birthright")


@pytest.mark.parametrize(
    ("kind", "key", "begin", "look", "end", "during", "after"),
    [
        (
            "blessings",
            "fey-mood",
            lambda s: s.fight().attacking(using="Fey Mood", **THE_EYE).do("next-round"),
            lambda s: s.attack().pool.size,
            lambda s: s.do("end-fight").fight(),
            3,
            2,
        ),
        (
            "virtues",
            "master-of-doom",
            lambda s: s.use("Master of Doom").night(),
            lambda s: s.figure("max_endurance"),
            lambda s: s.phase(),
            29,
            25,
        ),
        (
            "virtues",
            "hound-of-mirkwood",
            lambda s: s.seat("Awe").fight().struck(feat=EYE).do("land-blow"),
            lambda s: s.roll("awe").pool.favoured,
            lambda s: s.use("Heal the hound", **PASS),
            False,
            True,
        ),
        (
            "virtues",
            "onward-into-battle",
            lambda s: s.fight().task("rally-comrades", **MISS).do("next-round"),
            lambda s: s.task("rally-comrades", **PASS).may("attack", "Ada", target="Foe"),
            lambda s: s.do("end-fight").fight(),
            False,
            True,
        ),
        (
            "virtues",
            "ill-omen",
            lambda s: s.use("Ill Omen", **EXTRAORDINARY).night(),
            lambda s: tries(s, "An omen's die", "roll", skill="awe"),
            lambda s: s.night(),
            True,
            False,
        ),
        (
            "rewards",
            "shield-of-the-first-men",
            lambda s: s.fight("forward", count=2).attacking(**RUNE).do("foe-protection", **PASS).do("next-round"),
            lambda s: s.struck(foe="Foe 2", **MISS).throw.pool.hopeless,
            lambda s: s.do("next-round").attacking(),
            True,
            False,
        ),
        (
            "rewards",
            "enhanced",
            lambda s: s.seat(item="sword", experience=30),
            lambda s: s.roll("sword").pool.bonus,
            lambda s: s.phase().do("raise-weapon-skill", "Ada", skill="Sword"),
            1,
            0,
        ),
        (
            "undertakings",
            "drumming-up-support",
            lambda s: s.seat(standing=1, treasure=9).undertaken(),
            lambda s: s.tolerance(culture="mountain-hall"),
            lambda s: s.do("end-encounter").phase().do("end-phase"),
            4,
            3,
        ),
    ],
)
def test_what_lasts_comes_to_an_end(make_table, kind, key, begin, look, end, during, after):
    stage = begin(Stage(make_table, kind, key))
    assert look(stage) == during
    assert look(end(stage)) == after


def test_a_weapon_is_enhanced_twice_at_most(make_table):
    twice = {"name": "Sword", "rewards": ["Enhanced", "Enhanced"]}
    stage = Stage(make_table, "virtues", "artificer-of-eregion").seat("Enhance Weapons", gear=[twice]).phase()
    stage.table.refuse("not-allowed", "undertake", "Ada", name="Enhance a Weapon", item="Sword")


def test_arrows_are_gathered_after_a_fight_but_for_a_miss_with_the_eye(make_table):
    stage = Stage(make_table, "rewards", "numenorean-arrows").seat(gear=["Bow"], valour=3)

    def shoot_all(*throws):
        stage.fight("rearward")
        for dice in throws:
            stage.attacking(using=ARROWS, **dice).do("next-round")
        stage.table.refuse("already-done", "attack", "Ada", target="Foe", powers={ARROWS: True})
        stage.do("end-fight")

    shoot_all(PASS, MISS, THE_EYE)
    shoot_all(PASS, MISS)
    stage.phase().do("end-phase")
    shoot_all(PASS, MISS, MISS)
