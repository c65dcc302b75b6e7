"""Every reward, enchanted quality, bane and curse of the second edition, played against its absence."""

import pytest

from tests.paper import page_texts
from tests.powers.second_stage import MISERABLE, WEARY, Stage
from tests.powers.walk import assert_changes, each_case
from tor_desktop.cli.main import main

ORC = {"kinds": ["Orcs"]}
# What each reward is put on, if not a sword.
BEARERS = {
    "Mail-shirt": [
        "close-fitting", "cunning-make", "ancient-close-fitting", "ancient-cunning-make", "mithril-armour",
        "rune-scored-armour",
    ],
    "Helm": ["rune-scored-helm"],
    "Shield": ["reinforced", "superior-reinforced-dwarven", "superior-reinforced", "rune-scored-shield"],
    "Bow": ["biting-dart", "hollow-steel", "straight-flight"],
}  # fmt: skip


def injury(stage, foe=(), roll=10):
    return stage.fight(foe=foe).attack(roll=roll).injury


def damage(stage, foe=()):
    return stage.fight(foe=foe).attack().damage


def parry(stage, foe=()):
    return stage.fight(foe=foe).attacked().pool.target


def hampered(pool):
    return pool.weary, pool.eye_fails


def printed(stage):
    path = stage.table.path
    main(["pdf", str(path), "--hero", "Aud", "--out", str(path.with_suffix(".pdf"))])
    return " ".join(page_texts(path.with_suffix(".pdf")))


def worn_out(stage):
    return stage.aud(**WEARY, **MISERABLE).fight()


def strikes_twice(stage):
    stage.fight(foe={"endurance": 4}, count=2).do("engage", foes=["Foe", "Foe 2"])
    return stage.attack().allows("attack", target="Foe 2")


def is_wounded_outright(stage):
    stage.do("add-virtue", virtue="Splitting Blow")
    return stage.fight(foe=ORC).attack(roll=10).foe["wounds"]


def company_after_a_hit(stage):
    stage.aud(endurance=10).do("lose-endurance", "Bor", amount=18).fight().attack(sixes=1)
    return stage["endurance"], stage.table["Bor"]["endurance"]


# A sword has Damage 4 and Injury 16. With a sword, a bow and a mail-shirt, Load is 13.
REWARDS = {
    "close-fitting": [(lambda s: s.fight().protection().bonus, 0, 2)],
    "cunning-make": [(lambda s: s["load"], 13, 11)],
    "fell": [(injury, 16, 18)],
    "grievous": [(damage, 4, 5)],
    "keen": [(lambda s: injury(s, roll=9), None, 16)],
    "reinforced": [(parry, 17, 18)],
    "ancient-close-fitting": [
        (lambda s: s.fight().protection().bonus, 0, 3),
        (lambda s: s.aud(valour=5).fight().protection().bonus, 0, 5),
    ],
    "ancient-cunning-make": [(lambda s: s["load"], 13, 10), (lambda s: s.aud(valour=5)["load"], 13, 8)],
    "superior-fell-elven": [(injury, 16, 20)],
    "superior-fell-numenorean": [
        (lambda s: injury(s.aud(valour=5)), 16, 18),
        (lambda s: injury(s.aud(valour=5), ORC), 16, 21),
    ],
    "superior-grievous-dwarven": [(damage, 4, 6)],
    "superior-grievous-numenorean": [
        (lambda s: damage(s.aud(valour=3)), 4, 5),
        (lambda s: damage(s.aud(valour=3), ORC), 4, 7),
    ],
    "superior-keen-dwarven": [(lambda s: injury(s, roll=8), None, 16)],
    "superior-keen-elven": [
        (lambda s: injury(s, roll=9), None, 16),
        (lambda s: injury(s.aud(valour=4), ORC, roll=6), None, 16),
    ],
    "superior-reinforced-dwarven": [(parry, 17, 19)],
    "superior-reinforced": [
        (lambda s: parry(s.aud(valour=4)), 17, 18),
        (lambda s: parry(s.aud(valour=4), ORC), 17, 21),
    ],
    "mithril-armour": [(lambda s: s["load"], 13, 7)],
    "biting-dart": [
        (lambda s: s.onset().attack("Bow").foe["hate"], 6, 5),
        (lambda s: s.onset(foe=ORC).attack("Bow").foe["hate"], 6, 3),
    ],
    "cleaving": [(strikes_twice, False, True)],
    "flame-of-hope": [(company_after_a_hit, (10, 10), (12, 12))],
    "foe-slaying": [
        (lambda s: s.fight(foe=ORC).attack(roll=10).foes_protection().ill_favoured, False, True),
        (is_wounded_outright, 0, 1),
    ],
    "gleam-of-terror": [(lambda s: s.fight().attack().foe["hate"], 6, 4)],
    "hammering": [
        (lambda s: s.fight(foe={"level": 2}).attack().allows("foe-attack", None, foe="Foe", target="Aud"), True, False)
    ],
    "hollow-steel": [(lambda s: s.onset().attack("Bow").allows("attack", target="Foe", weapon="Bow"), False, True)],
    "luminescence": [(lambda s: s.onset(foe=ORC, ambushed="company").allows("next-round", None), False, True)],
    "rune-scored-armour": [
        (lambda s: hampered(s.aud(endurance=12, **MISERABLE).fight().protection()), (True, True), (False, False))
    ],
    "rune-scored-helm": [(lambda s: hampered(worn_out(s).task("Rally Comrades").pool), (True, True), (False, False))],
    "rune-scored-weapon": [(lambda s: hampered(worn_out(s).attack().pool), (True, True), (False, False))],
    "rune-scored-shield": [(lambda s: s.fight().attacked().pool.weary, False, True)],
    "straight-flight": [(lambda s: s.onset().attack("Bow", modifier=-1).pool.size, 1, 2)],
}

CURSES = {
    "weakening": [(lambda s: s.roll("Lore").pool.target, 17, 19)],
    # The sword has one enchanted quality, so her Shadow score of 2 meets her Hope.
    "shadow-taint": [(lambda s: s.aud(hope=2)["miserable"], False, True)],
    "curse-of-weakness": [(lambda s: "Tyrannical" in printed(s), False, True)],
    "ill-luck": [(lambda s: s.roll("Awe", roll="eye", tn=2).throw.success, True, False)],
    "ill-omen": [(lambda s: s.council().introduce().pool.size, 1, 0)],
    "malice": [(lambda s: s.fight().allows("attack", target="Foe", weapon="Sword", hope=True), True, False)],
}


def armed(make_table, key, *, bears):
    bearer = next((item for item, keys in BEARERS.items() if key in keys), "Sword")
    item = {"name": bearer, "rewards": [key], "banes": ["Orcs"]} if bears else bearer
    return Stage(make_table, gear=[item, *(other for other in ("Sword", "Bow") if other != bearer)])


def cursed(make_table, key, *, awake):
    def lay(table):
        table.do("set-curse", "Aud", item="Sword", curse=key, attribute="wits", awake=awake)

    return Stage(make_table, lay, gear=[{"name": "Sword", "rewards": ["Cleaving"]}, "Bow"])


def test_every_reward_and_curse_is_played(make_table):
    tables = make_table().session.game.tables
    assert sorted(REWARDS) == sorted(tables.rewards)
    assert sorted(CURSES) == sorted(tables.curses)


@each_case(REWARDS)
def test_a_reward_does_what_it_says(make_table, key, play, without, with_it):
    assert_changes(play, [armed(make_table, key, bears=bears) for bears in (False, True)], without, with_it)


@each_case(CURSES)
def test_a_curse_does_what_it_says_once_it_wakes(make_table, key, play, without, with_it):
    assert_changes(play, [cursed(make_table, key, awake=awake) for awake in (False, True)], without, with_it)


def test_every_bane_counts_against_its_own_kind_of_foe_alone(make_table):
    banes = {bane for make in make_table().session.game.tables.treasure.makes.values() for bane in make.banes}
    assert banes == {"orcs", "trolls", "wolves", "spiders", "evil-men", "undead"}
    for bane in banes:
        sword = {"name": "Sword", "rewards": ["superior-grievous-numenorean"], "banes": [bane]}
        stages = [Stage(make_table, gear=[sword], valour=3) for _ in range(2)]
        foes = [{"kinds": [bane]}, {"kinds": sorted(banes - {bane})}]
        assert list(map(damage, stages, foes)) == [7, 5]


@pytest.mark.parametrize(("weapon", "hate"), [("Sword", 4), ("Dagger", 6)])
def test_an_enchantment_works_only_with_its_own_weapon(make_table, weapon, hate):
    stage = Stage(make_table, gear=[{"name": "Sword", "rewards": ["Gleam of Terror"]}, "Dagger"])
    assert stage.fight().attack(weapon).foe["hate"] == hate
