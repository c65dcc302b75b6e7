"""What each virtue of the first edition comes to: the moves, without it, and with it."""

from tests.powers.first_stage import EXTRAORDINARY, GREAT, MISS, PASS, RUNE, THE_EYE
from tor_desktop.editions.first.play.encounters import outcome_of, successes
from tor_desktop.rules.dice import EYE

DWARF = {"culture": "iron-hills"}
RIDER = {"skills": {"athletics": 1}}
BOWMAN = {"gear": ["Bow"]}
SHIELDED = {"gear": ["Sword", "Shield"]}


def learns(s, lesson, **phase):
    """The Experience that it costs, or None if it is refused."""
    s.phase(**phase)
    before = s.ada.experience
    if not s.may("undertake", "Ada", name="Deepen a Virtue", choice=lesson):
        return None
    return before - s.ada.experience


def enhanced(s, times):
    s.seat("Enhance Weapons")
    for _ in range(times):
        s.phase().only_with_it("undertake", "Ada", name="Enhance a Weapon", item="Sword").do("end-phase")
    return s


def outcome(s):
    return outcome_of(s.game, s.play.encounter)


def waybread(s, result):
    """The Hope that Bo can regain on the next journey."""
    s.seat(shadow=3, others={"hope": 1}).heal_corruption("craft", results=[result]).do("end-phase").journey()
    return sum(s.may("use-power", "Bo", power="Waybread of the Elves") for _ in range(8)), s.bo.hope


def omen_dice(s):
    s.use("Ill Omen", **GREAT).night()
    return [s.may("roll", "Ada", skill="awe", powers={"An omen's die": True}) and s.throw.pool.size for _ in range(3)]


def second_undertaking(s):
    return s.seat(shadow=3).heal_corruption("song").may("undertake", "Ada", name="Write a Letter")


def may_attack(s, **fields):
    return s.may("attack", "Ada", target="Foe", **fields)


MASTERIES = {
    "confidence": [
        (lambda s: s.figure("max_hope"), 15, 17),
        (lambda s: s.seat(hope=1).earned().ada.hope, 1, 15),
    ],
    "resilience": [
        (lambda s: s.figure("max_endurance"), 25, 27),
        (lambda s: s.seat(endurance=9).earned().ada.endurance, 9, 29),
    ],
    "dour-handed": [(lambda s: s.seat(**BOWMAN).onset().damage(**GREAT), 9, 10)],
    "fell-handed": [(lambda s: s.fight().damage(**GREAT), 9, 10)],
    "expertise": [
        (lambda s: s.seat("Awe").bonus("awe"), 4, 7),
        (lambda s: s.seat("Awe").price("awe", 3), 12, 9),
    ],
    "gifted": [(lambda s: s.seat("Body", favoured=["Awe"]).bonus("awe"), 7, 8)],
    "corruption-mastery": [(lambda s: s.seat("Sorcery").roll("wisdom", source="Sorcery").pool.size, 3, 4)],
    "fear-mastery": [(lambda s: s.roll("valour").pool.size, 2, 3)],
    "protection-mastery": [(lambda s: s.seat("Mail", gear=["Mail shirt"]).fight().protection().pool.size, 3, 4)],
    "skill-mastery": [(lambda s: s.seat("Awe", skills={"awe": 6}).roll("awe").pool.size, 6, 7)],
}

OF_WILDERLAND = {
    "birthright": [
        (lambda s: s.earned().ada.standard_of_living, "prosperous", "rich"),
        (lambda s: s.seat(standing=3).winter_away().ada.standing, 2, 3),
        (
            lambda s: (
                s.seat(standing=3, endurance=0, wound="untreated")
                .use("Birthright")
                .table.of("Ada", "endurance", "wound", "standing")
            ),
            (0, "untreated", 3),
            (1, "untreated", 0),
        ),
    ],
    "fierce-shot": [(lambda s: s.seat(gear=["Great bow"]).onset().damage(**GREAT), 11, 14)],
    "kings-men": [
        (lambda s: s.figure("max_endurance"), 25, 28),
        (lambda s: [s.price(each, 3) for each in ("sword", "long-sword", "spear", "great-bow")], [6] * 4, [5] * 4),
    ],
    "swordmaster": [
        (lambda s: s.fight("defensive").to_be_hit(), 15, 17),
        (lambda s: s.seat(gear=["Long sword"]).fight("defensive").to_be_hit(), 15, 18),
    ],
    "woeful-foresight": [
        (lambda s: s.figure("max_hope"), 15, 16),
        (lambda s: s.phase().ada.experience, 0, 1),
        (lambda s: s.may("use-power", "Ada", power="Woeful Foresight"), False, True),
    ],
    "brothers-to-bears": [
        (lambda s: s.figure("max_endurance"), 25, 28),
        (lambda s: (s.roll("awareness", "night").total, s.ada.hope), (13, 15), (17, 15)),
    ],
    "night-goer": [(lambda s: s.use("Night-goer").ada.hope, 15, 14)],
    "skin-coat": [
        (lambda s: (s.fight().protection(using={"Skin-Coat": 3}).pool.target, s.ada.endurance), (14, 20), (11, 17)),
    ],
    "great-strength": [(lambda s: s.seat(gear=["Mail shirt"]).fight().to_be_hit(), 12, 15)],
    "twice-baked-honey-cakes": [
        (lambda s: s.fellowship, 3, 4),
        (lambda s: s.seat(others={"wisdom": 1}).journey().fatigue_test(hero="Bo").pool.target, 14, 11),
    ],
    "broken-spells": [(lambda s: learns(s.seat("Secrecy", experience=5), "Opening and Shutting"), None, 1)],
    "durins-way": [(lambda s: s.fight().amid("underground").to_be_hit(), 12, 15)],
    "old-hatred": [
        (lambda s: s.fight(kinds=["orcs"]).damage(), 5, 8),
        (lambda s: s.seat(valour=5).fight().damage("orcs"), 5, 10),
    ],
    "ravens-of-the-mountain": [
        (lambda s: s.seat(skills={"courtesy": 3}).trial("Ravens of the Mountain"), None, (3, 14, True)),
    ],
    "stiff-neck-of-dwarves": [(lambda s: s.seat(shadow=2, permanent_shadow=1).roll("craft").total, 13, 16)],
    "sworn-allegiance": [
        (
            lambda s: s.seat(hope=5).do("set-focus", "Ada", focus=["Bo"]).do("end-sitting", focus_hope=True).ada.hope,
            6,
            7,
        ),
        (lambda s: s.seat(others=DWARF, **DWARF).do("set-focus", "Ada", focus=["Bo"]).fellowship, 3, 4),
    ],
    "dark-for-dark-business": [(lambda s: s.roll("awareness", "dark").pool.favoured, False, True)],
    "deep-songs": [
        (lambda s: s.seat(shadow=5).heal_corruption("song").ada.shadow, 5, 3),
        (lambda s: s.seat(shadow=5).heal_corruption("song", **PASS).do("end-phase").fellowship, 3, 4),
    ],
    "deadly-archery": [(lambda s: s.seat(**BOWMAN).onset().attack(bonus="hope", feat=1).pool.bonus, 4, 9)],
    "elvish-dreams": [(lambda s: s.seat(endurance=10).night().ada.endurance, 12, 15)],
    "shadow-bane": [(lambda s: s.fight("forward").attack().pool.size, 2, 3)],
    "speakers": [
        (lambda s: s.seat(skills={"insight": 1}).trial("The Speakers", skill="Insight"), None, (1, 14, False))
    ],
    "wood-elf-magic": [
        (lambda s: (s.seat(**BOWMAN).onset().pierces(using="Stinging Arrow"), s.ada.hope), (False, 15), (True, 14)),
        (lambda s: s.use("Far Arrow").ada.hope, 15, 14),
        (lambda s: s.seat("Elf-lights").use("Elf-lights").ada.hope, 15, 14),
        (
            lambda s: s.seat("Elf-lights, Enchanted Sleep").onset(level=5).use("Enchanted Sleep").foe.out.value,
            "",
            "down",
        ),
        (lambda s: learns(s.seat(experience=5), "Elf-lights"), None, 1),
    ],
    "call-of-mirkwood": [
        (lambda s: (s.roll("stealth", using="The Call of Mirkwood").success, s.ada.hope), (False, 15), (True, 14)),
        (lambda s: [s.seat(weary=True).roll(key).pool.weary for key in ("travel", "hunting")], [True] * 2, [False] * 2),
        (lambda s: s.tolerance(prize="wisdom", culture="lorien"), 3, 1),
    ],
    "waybread-of-the-elves": [
        (lambda s: waybread(s, "ordinary"), (0, 1), (3, 4)),
        (lambda s: waybread(s, "extraordinary"), (0, 1), (6, 7)),
    ],
    "favour-of-the-lady": [
        (lambda s: s.figure("max_hope"), 15, 17),
        (
            lambda s: (
                s.seat(hope=4)
                .phase(years_end=True)
                .use("Favour of the Lady")
                .table.of("Ada", "hope", "permanent_shadow")
            ),
            (4, 0),
            (17, 1),
        ),
    ],
    "art-of-disappearing": [(lambda s: s.use("Art of Disappearing").ada.hope, 15, 14)],
    "brave-at-a-pinch": [(lambda s: s.seat(weary=True).roll("awe", bonus="hope", pips=(3,)).total, 5, 15)],
    "fair-shot": [
        (lambda s: s.seat(**BOWMAN).onset().attack().pool.favoured, False, True),
        (lambda s: s.seat(gear=["Spear"]).onset().attack().pool.favoured, False, True),
    ],
    "tough-in-the-fibre": [
        (lambda s: s.seat(endurance=10).night("safe-night").ada.endurance, 17, 19),
        (lambda s: s.seat(endurance=10, wound="treated").night().ada.endurance, 11, 14),
        (lambda s: s.seat(endurance=10, wound="untreated").night().ada.endurance, 10, 12),
    ],
    "small-folk": [
        (lambda s: s.fight().to_be_hit(), 12, 14),
        (lambda s: s.earned().may("invoke-trait", "Ada", trait="Small"), False, True),
    ],
    "vexing-riddler": [
        (lambda s: s.roll("riddle", "riddling").pool.favoured, False, True),
        (lambda s: outcome(s.introduced().speak("riddle", "riddling", **PASS)), "A narrow success", "A success"),
    ],
    "hunters-resolve": [
        (
            lambda s: s.seat(endurance=10).use("A Hunter's Resolve").table.of("Ada", "endurance", "hope"),
            (10, 15),
            (16, 14),
        ),
    ],
    "herbal-remedies": [
        (lambda s: s.journey().amid("wild").do("lose-endurance", "Ada", amount=23).ada.weary, True, False),
        (
            lambda s: (
                s.seat("Poison Remedies")
                .do("set-poison", "Bo", grade="severe")
                .use("Poison Remedies", feat=8)
                .bo.poison
            ),
            "severe",
            None,
        ),
        (
            lambda s: (
                s.seat("Poison Remedies").do("set-poison", "Bo", grade="severe").trial("Poison Remedies"),
                s.ada.hope,
            ),
            (None, 15),
            ((2, 16, False), 14),
        ),
    ],
    "hound-of-mirkwood": [
        (lambda s: s.seat("Awe").figure("max_hope"), 15, 17),
        (lambda s: s.seat("Awe").roll("awe").pool.favoured, False, True),
        (lambda s: s.seat("Awe, Hunting").roll("hunting").pool.favoured, False, True),
        (lambda s: s.seat("Awe, Harass").fight().struck().throw.pool.weary, False, True),
        (
            lambda s: (
                s.seat("Awe, Protect", others={"endurance": 0}).fight().may("set-stance", "Ada", stance="rearward")
            ),
            False,
            True,
        ),
        (lambda s: s.seat("Awe").fight().struck(feat=EYE).trial("Heal the hound", feat=8), None, (2, 16, True)),
        (lambda s: learns(s.seat("Awe", experience=5), "Harass"), None, 2),
    ],
    "natural-watchfulness": [
        (lambda s: s.roll("awareness", "outdoors", **PASS).degree, "ordinary", "great"),
        (lambda s: s.seat(skills={"explore": 3}).trial("Natural Watchfulness"), None, (3, 14, True)),
    ],
    "staunching-song": [
        (
            lambda s: (
                s.seat(endurance=10, wound="untreated")
                .use("Staunching Song", **GREAT)
                .table.of("Ada", "endurance", "wound", "hope")
            ),
            (10, "untreated", 15),
            (16, "treated", 15),
        ),
        (
            lambda s: (
                s.seat(others={"endurance": 10, "wound": "untreated", "wisdom": 1})
                .use("Staunching Song for another", companion="Bo", **EXTRAORDINARY)
                .table.of("Bo", "endurance", "wound"),
                s.ada.hope,
            ),
            ((10, "untreated"), 15),
            ((19, "treated"), 14),
        ),
    ],
    "river-blooded": [
        (lambda s: s.roll("athletics", "boating", **MISS).success, False, True),
        (lambda s: s.bonus("awe", "dusky-river"), 4, 7),
    ],
    "bowman-of-the-guild": [
        (lambda s: s.earned().ada.standing, 0, 1),
        (lambda s: (s.seat(**BOWMAN).onset().damage(using="Bowman of the Guild"), s.ada.hope), (5, 15), (9, 14)),
    ],
    "merchant-prince": [
        (lambda s: s.rolling("courtesy", using="A page").roll("insight").pool.favoured, False, True),
        (lambda s: s.roll("healing", using="A physician").pool.favoured, False, True),
        (lambda s: s.journey().fatigue_test(using="A porter").pool.favoured, False, True),
        (lambda s: s.rolling("lore", using="A scrivener").roll("riddle").pool.favoured, False, True),
    ],
    "shield-fighting": [(lambda s: s.seat(**SHIELDED).fight().damage(feat=8), 5, 12)],
    "traders-savvy": [
        (lambda s: s.encounter().use("Trader's Savvy", skill="Song", **GREAT).tolerance(), 2, 4),
    ],
    "water-legs": [
        (lambda s: s.onset().amid("unsteady").bonus_dice(), 0, 1),
        (
            lambda s: (
                s.onset().do("advantage-roll", "Ada", **PASS).do("next-round").use("Water Legs").to_be_hit(),
                s.bonus_dice(),
            ),
            (12, 1),
            (15, 0),
        ),
    ],
}

OF_THE_WEST = {
    "dauntless-guardians": [
        (lambda s: s.seat("Strength of Will").bonus("valour", "undead"), 5, 6),
        (
            lambda s: [
                s.seat("Strength of Will")
                .rolling("valour", "undead", **GREAT)
                .roll("valour", "undead", hero="Bo")
                .success,
                s.roll("valour", "undead", hero="Cy").success,
            ],
            [False, False],
            [True, False],
        ),
        (lambda s: s.seat("Strength of Will, Wraith Bane").fight(kinds=["undead"]).foes_protection().size, 3, 2),
    ],
    "endurance-of-the-ranger": [
        (lambda s: s.seat(gear=["Sword", "Mail shirt"]).figure("max_endurance"), 25, 28),
        (
            lambda s: [
                s.journey().marching(**EXTRAORDINARY).fatigue_test(hero="Bo").success,
                s.fatigue_test(hero="Cy").success,
                s.fatigue_test(hero="Bo").success,
            ],
            [False, False, False],
            [True, True, False],
        ),
    ],
    "royalty-revealed": [
        (lambda s: may_attack(s.fight("forward").task("intimidate-foe")), False, True),
        (lambda s: s.introduced().speak("song", using="Royalty Revealed", **PASS).throw.degree, "ordinary", "great"),
    ],
    "rumour-of-the-earth": [
        (lambda s: s.trial("Rumour of the Earth"), None, (2, 14, False)),
        (
            lambda s: (s.use("Rumour of the Earth", **PASS).use("Follow the clue").roll("explore").total, s.ada.hope),
            (13, 15),
            (17, 14),
        ),
    ],
    "ways-of-the-wild": [
        (lambda s: s.onset().amid("wild").do("next-round").bonus_dice(), 0, 1),
        (
            lambda s: s.journey(guide="Ada", scouts=["Bo"]).play.journey.roles_of(s.ada.id),
            ["guide"],
            ["guide", "hunter", "look-out"],
        ),
    ],
    "artificer-of-eregion": [
        (lambda s: learns(s.seat(experience=5), "Enhance Weapons"), None, 1),
        (lambda s: enhanced(s, 1).fight().attack().total, 13, 14),
        (lambda s: enhanced(s, 2).fight().attack().total, 13, 15),
        (
            lambda s: (
                s.seat("Enhance Weapons, Enchant Weapons").phase().may("undertake", "Ada", name="Enchant a Weapon")
            ),
            False,
            True,
        ),
    ],
    "beauty-of-the-stars": [
        (lambda s: s.figure("max_hope"), 15, 17),
        (lambda s: s.encounter().made("introduce", skill="courtesy").pool.size, 2, 3),
        (lambda s: successes(s.introduced().speak("song", **RUNE).play.encounter), 1, 2),
    ],
    "elbereth-gilthoniel": [
        (
            lambda s: (
                s.seat(others={"wound": "treated"}).roll("awe", using={"Elbereth Gilthoniel!": 2}).pool.size,
                s.ada.hope,
            ),
            (2, 15),
            (4, 13),
        ),
        (
            lambda s: (
                s.seat(wound="treated", others={"culture": "lorien"})
                .fight()
                .attacking(using="Elbereth Gilthoniel!")
                .attack(hero="Bo")
                .pool.size
            ),
            2,
            3,
        ),
    ],
    "might-of-the-firstborn": [
        (
            lambda s: (s.against_spite(level=6).trial("Might of the Firstborn", **PASS), s.foe.hate),
            (None, 4),
            ((2, 16, True), 5),
        ),
        (lambda s: s.against_spite().use("Might of the Firstborn", **GREAT).foe.readied, ("spite",), ()),
        # Against an ability that is only a note.
        (lambda s: s.fight().use("Might of the Firstborn", overrule="A noted one", **GREAT).foe.hate, 5, 4),
        (lambda s: s.against_spite().use("Might of the Firstborn", **MISS).ada.hope, 15, 14),
    ],
    "skill-of-the-eldar": [(lambda s: s.roll("lore", **RUNE).degree, "ordinary", "great")],
    "desperate-courage": [(lambda s: s.fight(level=6).to_be_hit(), 12, 15)],
    "friendly-and-inquisitive": [
        (lambda s: s.introduced().speak("persuade", trait="Bold", **PASS).ada.advancement_points, 0, 1),
        (lambda s: s.introduced().speak("song", trait="Bold", automatic=True).ada.advancement_points, 0, 1),
    ],
    "out-of-memory-and-old-tales": [
        (
            lambda s: (
                s.journey().do("plan-route", "Ada", **PASS).use("Out of Memory and Old Tales", **GREAT).bonus_dice()
            ),
            1,
            3,
        ),
    ],
    "big-and-the-little": [
        (lambda s: s.fellowship, 3, 4),
        (lambda s: s.seat(others={"culture": "hobbits"}).may("set-focus", "Ada", focus=["Bo", "Cy"]), False, True),
    ],
    "travellers-blessing": [
        (lambda s: s.journey().amid("to-sanctuary").fatigue_test().total, 13, 16),
        (second_undertaking, False, True),
    ],
}

OF_THE_SOUTH = {
    "horse-herd-of-the-riddermark": [
        (lambda s: s.phase().may("undertake", "Ada", name="Train your Horses"), False, True),
    ],
    "ominous-blessing": [
        (lambda s: (s.roll("awe", using="Ominous Blessing", **THE_EYE).success, s.ada.shadow), (False, 0), (True, 1)),
    ],
    "household-esquire": [
        (lambda s: s.onset().made("advantage-roll").pool.size, 2, 3),
        (lambda s: s.journey().made("plan-route").pool.size, 2, 3),
        (lambda s: s.encounter().made("observe", skill="insight").pool.size, 2, 3),
    ],
    "kings-guard": [
        (lambda s: s.seat("Shield-raising", **SHIELDED).fight().riding().to_be_hit(), 14, 16),
        (lambda s: s.seat("Sword and Spear", **RIDER).fight().riding().attack().pool.size, 1, 2),
        (lambda s: s.seat("Horse-archery", **RIDER, **BOWMAN).onset().riding().attack().pool.size, 1, 2),
        (lambda s: may_attack(s.seat("Horse-archery", **BOWMAN).fight("forward").riding()), False, True),
        (lambda s: learns(s.seat("Horse-archery", experience=5), "Sword and Spear"), None, 1),
    ],
    "master-of-doom": [
        (lambda s: s.use("Master of Doom").table.of("Ada", "max_hope", "max_endurance"), (15, 25), (13, 29)),
    ],
    "old-songs-and-childrens-tales": [
        (lambda s: s.roll("lore", **PASS).degree, "ordinary", "great"),
        (lambda s: s.seat(hope=5).rolling("travel", **RUNE).ada.hope, 5, 6),
    ],
    "secret-folk": [
        (lambda s: s.roll("stealth", "outdoors").total, 13, 16),
        (lambda s: s.roll("awareness", "treachery").total, 13, 17),
    ],
    "champion-of-the-hillmen": [
        (lambda s: s.price("awe", 3), 12, 9),
        (lambda s: s.seat(favoured=["Awe"]).price("awe", 3), 9, 8),
    ],
    "ill-omen": [(omen_dice, [False, False, False], [3, 3, False])],
    "wild-onset": [(lambda s: s.fight("forward").damage(**EXTRAORDINARY), 13, 19)],
    "captain-of-gondor": [
        (
            lambda s: (
                s.onset().do("assign-roles", captain="Ada").use("Captain of Gondor").bonus_dice("Cy"),
                s.ada.hope,
            ),
            (0, 15),
            (1, 14),
        ),
    ],
    "guard-of-the-tower": [
        (lambda s: s.earned(choice="Many Foes").ada.standing, 0, 1),
        (lambda s: s.seat("Many Foes", weary=True).outnumbered().attack().pool.weary, True, False),
        (lambda s: s.seat("Shield-arm", **SHIELDED).fight("defensive").to_be_hit(), 17, 19),
        (lambda s: s.seat("Sword-arm").fight("forward").damage(), 5, 9),
        (lambda s: learns(s.seat("Sword-arm", experience=5), "Shield-arm", years_end=True), None, 1),
    ],
    "onward-into-battle": [
        (lambda s: may_attack(s.fight().task("rally-comrades", **PASS)), False, True),
        (lambda s: s.fight().task("rally-comrades", **MISS).ada.hope, 15, 14),
    ],
    "over-dangerous-leagues": [
        (lambda s: s.figure("max_endurance"), 25, 28),
        (
            lambda s: (
                s.journey().marching(using="Over Dangerous Leagues", **EXTRAORDINARY).ada.hope,
                [s.fatigue_test().success for _ in range(3)],
            ),
            (15, [False, False, False]),
            (14, [True, True, False]),
        ),
    ],
    "piercing-sight": [
        (lambda s: s.introduced().speak("insight").throw.pool.size, 2, 3),
        (
            lambda s: (
                s.encounter().do("introduce", "Ada", skill="awe", **PASS).speak("riddle", **PASS).ada.advancement_points
            ),
            0,
            1,
        ),
    ],
}

VIRTUES = MASTERIES | OF_WILDERLAND | OF_THE_WEST | OF_THE_SOUTH
