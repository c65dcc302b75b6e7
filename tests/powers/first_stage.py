"""A first-edition hero who has one row of the rules, or lacks it, and the moves that show what it does.

Ada has Body 4 (favoured 7), Heart 5 (6), Wits 3 (5), Valour 2, Wisdom 3, 25 Endurance, 15 Hope, and 2 in every skill.
Unless a move names other dice they show 5, 4 and 4: 13 misses TN 14 by one, and hits a foe from any stance.
"""

from functools import cached_property

from tor_desktop.campaign.rule_data import tables_for
from tor_desktop.editions.first import gear
from tor_desktop.rules.dice import EYE, FEAT_SIDES, GANDALF
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Company

TABLES = tables_for(Company(name="Any", rules="first-edition", year=1, modules=("masteries",)))
PASS = {"feat": 9}
GREAT = {"feat": 7, "pips": (6, 4)}
EXTRAORDINARY = {"feat": 7, "pips": (6, 6)}
RUNE = {"feat": GANDALF}
THE_EYE = {"feat": EYE, "pips": (1, 1)}
MISS = {"feat": 1, "pips": (1, 1)}

# Their blessing does nothing away from the mountains.
_PLAIN_FOLK = "mountain-hall"
_HERO = {
    "culture": _PLAIN_FOLK, "calling": "Warden", "age": 30, "body": 4, "heart": 5, "wits": 3, "valour": 2, "wisdom": 3,
    "favoured_bonus": {"body": 3, "heart": 1, "wits": 2}, "features": ["Bold"],
    "skills": dict.fromkeys(TABLES.skills, 2),
    "weapon_skills": {key: 2 for key, skill in TABLES.weapon_skills.items() if not skill.cultural},
}  # fmt: skip
_FOE = {
    "name": "Foe", "level": 4, "endurance": 60, "hate": 5, "armour": 3,
    "attacks": [
        {"name": "Blade", "damage": 5, "injury": 14},
        {"name": "Arrow", "damage": 5, "injury": 14, "ranged": True},
        {"name": "Fang", "damage": 5, "injury": 14, "favoured": True},
    ],
}  # fmt: skip


class SetDice:
    """They show the faces that are given, in turn, and then the last of those again: a pool may be of any size."""

    def __init__(self):
        self.set()

    def set(self, feat=5, pips=(4,)):
        self.feat = [feat] if isinstance(feat, int) else list(feat)
        self.pips = list(pips)

    def roll(self, sides):
        faces = self.feat if sides == FEAT_SIDES else self.pips
        return faces.pop(0) if faces[1:] else faces[0]


class Stage:
    """A move that only prepares returns the stage; any other returns what came of it."""

    def __init__(self, make_table, kind, key, *, has=True):
        self.make_table = make_table
        self.kind = kind
        self.key = key
        self.has = has
        self.dice = SetDice()
        self.seat()

    def seat(self, learnt="", item=None, gear=("Sword",), others=(), **fields):
        """Before any other move. `learnt` goes with a virtue, `item` bears a reward, and `others` are Bo's fields."""
        self.learnt = learnt
        self.item = item
        self.gear = list(gear)
        self.others = dict(others)
        self.fields = fields
        return self

    def _row(self):
        if self.kind == "rewards":
            reward = TABLES.rewards[self.key]
            kind = self.item or next(key for key in TABLES.gear if gear.suits(TABLES, reward, key))
            beside = [] if "weapon" in TABLES.gear[kind].tags and self.gear == ["Sword"] else self.gear
            return {"gear": [{"name": "Gift", "type": kind, "rewards": [self.key] if self.has else []}, *beside]}
        if self.kind == "blessings" and self.has:
            culture = next(key for key, each in TABLES.cultures.items() if self.key in each.blessings)
            return {"culture": culture, "blessing": self.key}
        if self.kind == "blessings" and self.key in TABLES.cultures[_PLAIN_FOLK].blessings:
            return {"culture": "woodmen"}
        if self.kind == "virtues" and self.has:
            return {"virtues": [f"{self.key} ({self.learnt})"]}
        return {}

    @cached_property
    def table(self):
        table = self.make_table(rules="first-edition", dice=self.dice)
        plain = _HERO | {"gear": ["Sword"]}
        heroes = (
            _HERO | {"name": "Ada", "gear": self.gear} | self._row() | self.fields,
            plain | {"name": "Bo"} | self.others,
            plain | {"name": "Cy"},
        )
        table.session.commit([table.action("add-hero", **hero) for hero in heroes])
        return table

    # Any order.

    def do(self, order, hero=None, /, feat=5, pips=(4,), **fields):
        table = self.table
        self.dice.set(feat, pips)
        table.do(order, hero, **fields)
        return self

    def may(self, order, hero=None, /, **fields):
        try:
            self.do(order, hero, **fields)
        except Refusal as refusal:
            # With the row, only a rule may refuse: a misspelt name would prove nothing.
            if self.has and refusal.kind == "bad-input":
                raise
            return False
        return True

    def only_with_it(self, order, hero=None, /, **fields):
        """An order that must be refused without the row, and taken with it."""
        assert self.may(order, hero, **fields) == self.has
        return self

    def together(self, *orders):
        self.table.session.commit([self.table.action(order, **fields) for order, fields in orders])
        return self

    # What there is to see.

    @property
    def game(self):
        return self.table.session.game

    @property
    def ada(self):
        return self.game.hero("Ada")

    @property
    def bo(self):
        return self.game.hero("Bo")

    @property
    def play(self):
        return self.game.company.play

    @property
    def throw(self):
        return self.play.latest.throws[0]

    @property
    def foe(self):
        return self.play.fight.foes["Foe"]

    @property
    def fellowship(self):
        return self.game.hooks.company_figures(self.game)["fellowship"].total

    def figure(self, key):
        return self.game.hooks.figures(self.game, self.ada)[key].total

    def price(self, ability, rank):
        return self.game.hooks.rank_price(self.game, self.ada, ability, rank)[0]

    def bonus_dice(self, hero="Ada"):
        scene = self.play.fight or self.play.encounter or self.play.journey
        return scene.bonus_dice.get(self.game.hero(hero).id, 0)

    # Rolls and powers.

    def made(self, order, hero="Ada", /, where=(), using=None, **fields):
        """The throw of a roll `where` some circumstances hold, `using` a power if the hero has the row."""
        return self._making(order, hero, where, using, **fields).throw

    def _making(self, order, hero, where, using=None, **fields):
        if using and self.has:
            fields["powers"] = using if isinstance(using, dict) else {using: True}
        return self.do(order, hero, circumstances=dict.fromkeys(where, True), **fields)

    def roll(self, skill, *where, hero="Ada", **fields):
        return self.made("roll", hero, where, skill=skill, **fields)

    def bonus(self, skill, *where, **fields):
        """What 1 Hope adds to a roll that fails without it."""
        return self.roll(skill, *where, bonus="hope", **fields).pool.bonus

    def rolling(self, skill, *where, **fields):
        self.roll(skill, *where, **fields)
        return self

    def use(self, power, hero="Ada", **fields):
        return self.only_with_it("use-power", hero, power=power, **fields)

    def trial(self, power, **fields):
        """The dice, TN and outcome of the roll that a power allows. None if it is refused."""
        if not self.may("use-power", "Ada", power=power, **fields):
            return None
        return self.throw.pool.size, self.throw.pool.target, self.throw.success

    def amid(self, *where):
        return self.do("set-surroundings", circumstances=dict.fromkeys(where, True))

    # Fights.

    def onset(self, count=1, **foe):
        return self.together(
            ("set-adversary", {"adversary": _FOE | foe, "replaces": "Foe" if self.play.adversaries else None}),
            ("begin-fight", {"defending": "company"}),
            ("add-foes", {"adversary": "Foe", "count": count}),
        )

    def fight(self, stance="open", count=1, **foe):
        self.onset(count, **foe)
        return self.together(("next-round", {}), ("set-stance", {"hero": "Ada", "stance": stance}))

    def against_spite(self, **foe):
        """The foe has paid 1 of its 5 Hate for it."""
        return self.fight(abilities=["Spite"], **foe).do("use-fell-ability", foe="Foe", ability="Spite")

    def outnumbered(self, stance="open"):
        return self.fight(stance, count=2).do("engage", "Ada", foes=["Foe", "Foe 2"])

    def riding(self):
        return self.do("set-riding", "Ada")

    def attack(self, *where, hero="Ada", target="Foe", **fields):
        return self.made("attack", hero, where, target=target, **fields)

    def attacking(self, *where, **fields):
        self.attack(*where, **fields)
        return self

    def damage(self, *where, **fields):
        before = self.foe.endurance
        return before - self.attacking(*where, **fields).foe.endurance

    def pierces(self, *where, **fields):
        return bool(self.attacking(*where, **fields).play.fight.blows)

    def foes_protection(self, *where, **fields):
        """The pool that withstands a piercing hit."""
        return self.attacking(*where, **RUNE | fields).do("foe-protection", **PASS).throw.pool

    def task(self, task, **fields):
        self.made("combat-task", task=task, **fields)
        return self

    def struck(self, attack="Blade", foe="Foe", target="Ada", **fields):
        return self.do("foe-attack", foe=foe, target=target, attack=attack, **fields)

    def to_be_hit(self, attack="Blade", **fields):
        """The TN of a foe's attack: the stance's, and Parry."""
        return self.struck(attack, **MISS | fields).throw.pool.target

    def protection(self, attack="Blade", **fields):
        """Ada's throw against a piercing blow of Injury 14, which has cost her 5 Endurance."""
        self.struck(attack, feat=10).do("land-blow")
        return self.made("protection-roll", **fields)

    def withstanding(self, attack="Blade", **fields):
        self.protection(attack, **fields)
        return self

    # Other scenes, and time.

    def encounter(self, **terms):
        return self.do("begin-encounter", **terms)

    def tolerance(self, **terms):
        """Of an encounter with Ada alone."""
        if not self.play.encounter:
            self.encounter(heroes=["Ada"], **terms)
        return sum(amount for _, amount in self.play.encounter.parts)

    def introduced(self):
        return self.encounter().do("introduce", "Ada", skill="awe", feat=1)

    def speak(self, skill, *where, **fields):
        return self._making("encounter-roll", "Ada", where, skill=skill, **fields)

    def journey(self, **roles):
        """With four Fatigue tests at TN 14."""
        return self.together(("begin-journey", roles), ("add-leg", {"miles": 400}))

    def fatigue_test(self, *where, hero="Ada", **fields):
        return self.made("fatigue-test", hero, where, **fields)

    def marching(self, *where, **fields):
        self.fatigue_test(*where, **fields)
        return self

    def night(self, kind="road-night"):
        return self.do("rest", kind=kind)

    def phase(self, **terms):
        return self.do("begin-phase", **terms)

    def heal_corruption(self, skill, **fields):
        return self.phase().do("undertake", "Ada", name="heal-corruption", skill=skill, **fields)

    def winter_away(self):
        return self.phase(years_end=True).do("set-whereabouts", "Ada", at_home=False).do("end-phase")

    def earned(self, **fields):
        """Ada comes by the row in play, with a rank of Wisdom or Valour. Without it, she gets a plain one."""
        folk = next(key for key, each in TABLES.cultures.items() if self._is_open_to(each))
        self.fields = {"culture": folk, "experience": 30, "virtues": [], "gear": ["Sword"]} | self.fields
        self.phase()
        if self.kind == "virtues" and self.has:
            return self.do("raise-wisdom", "Ada", virtue=self.key, **fields)
        if self.kind == "virtues":
            return self.do("raise-wisdom", "Ada", virtue="fell-handed")
        if self.has:
            return self.do("raise-valour", "Ada", reward=self.key, **fields)
        return self.do("raise-valour", "Ada", reward="keen", item="Sword")

    def _is_open_to(self, culture):
        is_a_mastery = self.kind == "virtues" and TABLES.virtues[self.key].mastery
        return is_a_mastery or self.key in getattr(culture, self.kind)

    def undertaken(self):
        """The row is an undertaking, which Ada takes in a phase that then ends."""
        self.phase()
        if self.has:
            self.do("undertake", "Ada", name=self.key)
        return self.do("end-phase")
