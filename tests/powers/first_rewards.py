"""What each reward and lasting undertaking of the first edition comes to: the moves, without it, and with it."""

from tests.powers.first_stage import EXTRAORDINARY, GREAT, MISS, PASS, RUNE, THE_EYE

ARROWS = "Númenórean Arrows"
BOWMAN = {"gear": ["Bow"]}


def shield_survives(s):
    s.fight().struck(called_shot="Break Shield", **GREAT)
    return not s.ada.gear[0].dropped


def protection_next_round(s):
    s.fight(kinds=["scaled"]).attacking(**RUNE).do("foe-protection", **PASS).do("next-round")
    return s.foes_protection(hero="Bo").size


def invokes(trait):
    return lambda s: s.undertaken().may("invoke-trait", "Ada", trait=trait)


# The Hobbits of the Anduin have three rewards that are the Shire's by another name.
_SURE_BOW = [
    (lambda s: s.onset().attack().total, 13, 16),
    (lambda s: s.seat(valour=5).onset().attack().total, 13, 18),
]
_LUCKY_ARMOUR = [(lambda s: s.fight().protection(feat=(1, 10)).success, False, True)]


def _piercing_blade(name):
    return [(lambda s: (s.fight().pierces(using=name, **GREAT), s.ada.hope), (False, 15), (True, 14))]


REWARDS = {
    "cunning-make": [(lambda s: s.seat(item="mail-shirt").figure("fatigue"), 14, 12)],
    "close-fitting": [(lambda s: s.fight().protection().total, 9, 10)],
    "reinforced": [
        (lambda s: s.seat(item="shield").fight().to_be_hit(), 14, 15),
        (shield_survives, False, True),
    ],
    "grievous": [(lambda s: s.seat(item="sword").fight().damage(), 5, 7)],
    "keen": [
        (lambda s: s.seat(item="sword").fight().pierces(feat=9), False, True),
        (lambda s: s.seat(item="axe").fight().pierces(feat=10), False, True),
    ],
    "fell": [(lambda s: s.seat(item="sword").fight().foes_protection().target, 16, 18)],
    "made-in-anvil-way": [
        (lambda s: s.seat(item="sword").fight().attack(pips=(4, 1, 5)).pips, (4, 1), (4, 5)),
        (lambda s: s.seat(item="mail-shirt").fight().protection(pips=(1, 2, 2, 5)).total, 10, 14),
    ],
    "enhanced": [(lambda s: s.fight().attack().total, 13, 14)],
    "dalish-longbow": [(lambda s: s.onset().foes_protection().ill_favoured, False, True)],
    "spear-of-king-bladorthin": [(lambda s: s.onset().attack().pool.favoured, False, True)],
    "tower-shield": [(lambda s: s.onset().to_be_hit("Arrow"), 18, 21)],
    "giant-slaying-spear": [(lambda s: s.fight(large=True).damage(), 9, 13)],
    "noble-armour": [
        (lambda s: s.encounter().bonus_dice(), 0, 1),
        (lambda s: s.tolerance(prize="wisdom"), 3, 6),
    ],
    "splitting-axe": [(lambda s: s.fight().foes_protection().size, 3, 2)],
    "axe-of-the-azanulbizar": [
        (
            lambda s: (
                s.fight(level=7)
                .attacking(**RUNE)
                .do("foe-protection", **PASS)
                .do("next-round")
                .do("next-round")
                .struck()
                .throw.pool.weary
            ),
            False,
            True,
        ),
    ],
    "dwarf-wrought-hauberk": [(lambda s: s.fight().protection(feat=1, bonus="hope").pool.bonus, 4, 7)],
    "helm-of-awe": [(lambda s: s.roll("awe").pool.favoured, False, True)],
    "ironfoot-hauberk": [
        (lambda s: s.journey().fatigue_test().pool.size, 2, 3),
        (
            lambda s: (s.journey().marching(using="Ironfoot Hauberk", **THE_EYE).play.journey.eyes, s.ada.hope),
            (1, 15),
            (0, 14),
        ),
    ],
    "worm-axe": [(protection_next_round, 3, 1)],
    "harp-of-the-halls": [
        (lambda s: s.earned().ada.standing, 0, 1),
        (lambda s: [s.roll(key).pool.favoured for key in ("song", "courtesy", "inspire")], [False] * 3, [True] * 3),
    ],
    "bitter-spear": [(lambda s: s.fight().foes_protection().target, 14, 18)],
    "spearmans-shield": [(lambda s: s.seat(gear=["Great spear"]).fight().attacking().to_be_hit(), 12, 13)],
    "woodland-bow": [(lambda s: s.onset().attacking().may("attack", "Ada", target="Foe"), False, True)],
    "wine-of-the-dark-mountains": [
        (lambda s: s.fight().use("Wine of the Dark Mountains").struck().do("land-blow").ada.endurance, 20, 24),
    ],
    "elven-cloak": [(lambda s: s.seat(skills={"stealth": 3}).trial("Elven Cloak"), None, (3, 14, True))],
    "bow-of-the-galadhrim": [
        (lambda s: s.figure("encumbrance"), 3, 1),
        (lambda s: s.onset().pierces(**EXTRAORDINARY), False, True),
    ],
    "elven-brooch": [
        (lambda s: s.roll("awe", using="Elven Brooch", **THE_EYE).success, False, True),
        (lambda s: s.seat(standing=3).winter_away().ada.standing, 2, 3),
    ],
    "bow-of-the-north-downs": _SURE_BOW,
    "bow-of-the-gladden": _SURE_BOW,
    "kings-blade": _piercing_blade("King's Blade"),
    "blade-of-the-gladden": _piercing_blade("Blade of the Gladden"),
    "lucky-armour": _LUCKY_ARMOUR,
    "armour-of-the-gladden": _LUCKY_ARMOUR,
    "barbed-fishing-spear": [
        (
            lambda s: s.journey(hunters=["Ada"]).amid("near-water").made("journey-task", skill="hunting").success,
            False,
            True,
        ),
    ],
    # Held in both hands, it does 7.
    "bearded-axe": [
        (
            lambda s: (s.fight(shield=2).damage(using="Hook the shield", **GREAT), s.attack(hero="Bo").pool.target),
            (11, 11),
            (7, 9),
        ),
        (
            lambda s: (
                s.fight()
                .attacking(using="Hook the weapon", **GREAT)
                .may("foe-attack", foe="Foe", target="Ada", attack="Blade")
            ),
            True,
            False,
        ),
    ],
    "feathered-armour": [(lambda s: s.roll("stealth").pool.favoured, False, True)],
    "shepherds-bow": [(lambda s: s.onset().damage(**GREAT), 9, 14)],
    "heirloom-of-lost-arnor": [(lambda s: s.earned().ada.standing, 0, 2)],
    "star-of-the-dunedain": [
        (lambda s: s.earned().ada.standing, 0, 1),
        (lambda s: s.seat(skills={"explore": 3}).trial("The Star of the Dúnedain"), None, (3, 14, True)),
    ],
    "numenorean-arrows": [
        (lambda s: (s.seat(**BOWMAN).onset().damage(using=ARROWS), s.foe.hate), (5, 5), (7, 4)),
        (
            lambda s: (
                s.seat(**BOWMAN)
                .fight("rearward", hate=0)
                .attacking(using=ARROWS)
                .may("foe-attack", foe="Foe", target="Bo")
            ),
            True,
            False,
        ),
        (
            lambda s: (
                s.seat(valour=1, **BOWMAN)
                .onset()
                .attacking(using=ARROWS, **MISS)
                .do("end-fight")
                .onset()
                .damage(using=ARROWS)
            ),
            5,
            6,
        ),
    ],
    "lesser-ring": [(lambda s: s.earned(attribute="wits").table.of("Ada", "wits", "permanent_shadow"), (3, 0), (4, 1))],
    "books-and-maps-of-forbidden-lore": [
        (lambda s: s.use("Books and Maps of Forbidden Lore", **PASS).roll("wisdom", hero="Bo").pool.target, 14, 12),
        (lambda s: s.phase().only_with_it("undertake", "Ada", name="Write Up Forbidden Lore").ada.experience, 0, 1),
    ],
    "spear-of-the-last-alliance": [
        (
            lambda s: (
                s.outnumbered()
                .attacking(using="Spear of the Last Alliance", **GREAT)
                .may("attack", "Ada", target="Foe 2"),
                s.ada.hope,
            ),
            (False, 15),
            (True, 14),
        ),
    ],
    "brazen-armour": [
        (lambda s: s.fight().protection().pool.size, 3, 4),
        (lambda s: s.fight().protection("Arrow").pool.size, 3, 2),
    ],
    "keening-bog-stone": [
        (lambda s: s.fight(kinds=["light-shunning"]).attacking().do("next-round").attacking().foe.hate, 5, 4),
    ],
    "serpent-scimitar": [(lambda s: s.fight(shield=2, parry=1).attack().pool.target, 12, 10)],
    "ancient-mail-from-gondor": [
        (
            lambda s: (
                s.fight("forward").may("combat-task", "Ada", task="rally-comrades")
                and s.may("attack", "Ada", target="Foe")
            ),
            False,
            True,
        ),
    ],
    "glinting-spear": [(lambda s: s.fight().riding().foes_protection("charging").target, 14, 18)],
    "horsetailed-helm": [
        (lambda s: s.earned().ada.standing, 0, 1),
        (lambda s: s.fight("forward").attacking(**RUNE).bonus_dice(), 0, 1),
        (lambda s: s.fight().riding().attacking(**RUNE).bonus_dice(), 0, 1),
    ],
    "great-forest-axe": [(lambda s: (s.seat(gear=["Shield"]).fight().damage(), s.to_be_hit()), (9, 12), (9, 14))],
    "heart-seeker": [(lambda s: s.fight(kinds=["evil-men"]).attacking(**RUNE).foe.wounds, 0, 1)],
    "spiral-armour": [(lambda s: s.fight().protection(feat=7, bonus="hope").pool.bonus, 4, 9)],
    "gatekeepers-lantern": [
        (
            lambda s: [
                foe.hate
                for foe in s.fight(count=2, kinds=["light-shunning"])
                .amid("dark")
                .do("next-round")
                .do("next-round")
                .play.fight.enemies
            ],
            [5, 5],
            [3, 3],
        ),
    ],
    "pipe-of-the-prancing-pony": [
        (lambda s: s.roll("riddle", "smoking").pool.favoured, False, True),
        (lambda s: s.seat(standing=4, treasure=10).winter_away().ada.treasure, 6, 8),
    ],
    "shield-of-the-first-men": [
        (
            lambda s: s.fight("forward").attacking(**RUNE).do("foe-protection", **PASS).struck(**PASS).throw.success,
            True,
            False,
        ),
    ],
    "horn-of-minas-anor": [
        (lambda s: s.fight(level=6).trial("Horn of Minas Anor"), None, (2, 16, False)),
        (
            lambda s: [
                s.fight().use("Horn of Minas Anor", **GREAT).struck("Fang", **MISS).throw.pool.bonus,
                *(s.do("next-round").struck("Fang", **MISS).throw.pool.bonus for _ in range(2)),
            ],
            [4, 4, 4],
            [0, 0, 4],
        ),
        (lambda s: s.fight().use("Horn of Minas Anor").may("attack", "Ada", target="Foe"), True, False),
    ],
    "shield-of-the-citadel": [(lambda s: s.fight().struck(**PASS).do("land-blow").ada.endurance, 20, 23)],
    "weapon-of-great-lineage": [
        (lambda s: s.fight(kinds=["orcs"]).struck().foe.endurance, 60, 57),
        (lambda s: s.seat(valour=5).fight(kinds=["evil-men"]).struck("Arrow").foe.endurance, 60, 55),
    ],
}

UNDERTAKINGS = {
    "drumming-up-support": [
        (lambda s: s.seat(standing=1, treasure=9).undertaken().tolerance(culture="mountain-hall"), 3, 4),
        (lambda s: s.seat(standing=1, treasure=9).undertaken().ada.treasure, 9, 5),
    ],
    "visit-the-sentinel-oak": [
        (lambda s: s.undertaken().journey().amid("mirkwood").fatigue_test().pool.target, 14, 12)
    ],
    "watch-upon-amon-sul": [
        (lambda s: s.seat(culture="rangers").undertaken().journey().fatigue_test("eriador").pool.target, 14, 12),
    ],
    "gather-firewood": [(invokes("Fire-making"), False, True)],
    "feast-in-the-great-clearing": [(invokes("Merry"), False, True)],
    "enter-wuduseld": [(invokes("Old lore"), False, True)],
}
