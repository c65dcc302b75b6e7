"""What each blessing of the first edition comes to: the moves, without it, and with it."""

from tests.powers.first_stage import PASS, RUNE, THE_EYE
from tor_desktop.rules.dice import EYE

BLESSINGS = {
    "stout-hearted": [(lambda s: s.roll("valour", feat=(1, 9)).success, False, True)],
    "furious": [(lambda s: s.seat(weary=True, wound="treated").fight().attack().pool.weary, True, False)],
    "redoubtable": [(lambda s: s.seat(gear=["Mail shirt"]).figure("fatigue"), 12, 6)],
    "folk-of-the-dusk": [
        (lambda s: s.bonus("awe", "forest"), 4, 7),
        (lambda s: s.bonus("lore", "underground"), 3, 5),
        (lambda s: s.bonus("travel", "night"), 5, 6),
    ],
    "hobbit-sense": [
        (lambda s: s.fellowship, 3, 4),
        (lambda s: s.roll("wisdom").pool.favoured, False, True),
    ],
    "woodcrafty": [(lambda s: s.fight().amid("forest").to_be_hit(), 12, 14)],
    "mountain-fighters": [(lambda s: s.fight().amid("mountains").to_be_hit(), 12, 14)],
    "foresight-of-their-kindred": [
        (lambda s: s.use("Foresight of their Kindred").may("invoke-trait", "Ada", trait="Foresighted"), False, True),
        (lambda s: s.seat(hope=5).may("draw-fellowship", "Ada"), True, False),
        (lambda s: s.price("valour", 3), 6, 9),
    ],
    "against-the-unseen": [
        (lambda s: s.roll("valour", "undead").success, False, True),
        (lambda s: s.seat(shadow=3).phase().may("undertake", "Ada", name="Heal Corruption"), True, False),
        (lambda s: s.price("sword", 3), 6, 9),
    ],
    "tenacious": [
        (lambda s: s.seat(hope=5).use("Tenacious").table.of("Ada", "hope", "experience"), (5, 0), (4, 1)),
    ],
    "fey-mood": [
        (lambda s: s.fight().attacking(using="Fey Mood", **THE_EYE).do("next-round").attack().pool.size, 2, 3),
        (lambda s: s.fight().attacking(using="Fey Mood", **RUNE).ada.shadow, 0, 1),
        (lambda s: s.fight().withstanding(using="Fey Mood", **RUNE).attack().pool.size, 2, 3),
    ],
    "faithful-beyond-fear": [
        (lambda s: s.bonus("valour"), 5, 6),
        (lambda s: s.fight().rolling("valour", **PASS).attack("feared-foe").pool.size, 2, 3),
    ],
    "fierce-folk": [
        (
            lambda s: (
                s.seat(endurance=5)
                .only_with_it("lose-endurance", "Ada", amount=5, power="Fierce Folk")
                .table.of("Ada", "endurance", "shadow")
            ),
            (5, 0),
            (5, 1),
        ),
        (lambda s: s.seat(endurance=6).fight().struck().may("land-blow", power="Fierce Folk"), False, True),
    ],
    "bree-blood": [
        (lambda s: s.roll("valour", "fell-ability").pool.target, 14, 16),
        (lambda s: s.roll("wisdom").pool.target, 14, 10),
    ],
    "men-of-valour-and-wisdom": [
        (lambda s: [s.price("wisdom", rank) for rank in range(2, 7)], [4, 6, 10, 16, 26], [6, 9, 14, 21, 32]),
        (lambda s: s.roll("lore", feat=(EYE, 9)).total, 8, 17),
        (lambda s: s.seat(valour=4).fight().attack(feat=(EYE, 9)).total, 8, 17),
    ],
    "shadow-sight": [
        (lambda s: s.roll("hunting", "sensing-evil").total, 13, 16),
        (lambda s: s.roll("wisdom", source="Blighted places").pool.favoured, False, True),
    ],
}
