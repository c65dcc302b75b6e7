"""A hero of the second edition, a companion, and short ways to put them through a scene."""

from tor_desktop.rules.refusal import Refusal

# As a Barding she has 25 Endurance, 12 Hope and Parry 15, and her target numbers are 15, 16 and 17.
AUD = {
    "name": "Aud", "culture": "Bardings", "calling": "Captain", "age": 30,
    "strength": 5, "heart": 4, "wits": 3, "valour": 2, "wisdom": 3,
    "skills": {"Awe": 1, "Athletics": 1, "Craft": 1},
    "proficiencies": {"Swords": 2, "Bows": 2},
}  # fmt: skip
# A Dwarf with 28 Endurance.
BOR = {
    "name": "Bor", "culture": "Dwarves of Durin's Folk", "calling": "Warden", "age": 70,
    "strength": 6, "heart": 3, "wits": 5, "valour": 1, "wisdom": 1, "gear": ["Axe"],
}  # fmt: skip
FOE = {
    "name": "Foe", "level": 4, "endurance": 30, "hate": 6, "armour": 2,
    "attacks": [
        {"name": "Blade", "rank": 3, "damage": 4, "injury": 14},
        {"name": "Sling", "rank": 3, "damage": 3, "injury": 12, "ranged": True},
    ],
}  # fmt: skip
GEAR = ("Sword", "Bow")
WOUND = {"severity": "severe", "days": 5}
MISERABLE = {"hope": 3, "shadow": 3}
WEARY = {"endurance": 3}


class SteadyDice:
    """Feat dice show `face`, and others 4, but for the Success dice that are to show `icons`."""

    face = 4
    icons = 0

    def roll(self, sides):
        if sides == 12:
            return {"eye": 11, "g": 12}.get(self.face, self.face)
        if sides == 6 and self.icons:
            self.icons -= 1
            return 6
        return min(4, sides)


class Stage:
    """`own` are fields of Aud's, and `equip` gives her the row once she is seated."""

    def __init__(self, make_table, equip=None, **own):
        self._make_table = make_table
        self._equip = equip
        self._own = own
        self._table = None
        self.dice = SteadyDice()

    def aud(self, **fields):
        """Comes first, if at all."""
        own = self._own | fields
        self._table = self._make_table(AUD | {"gear": GEAR} | own, BOR, dice=self.dice)
        if self._equip:
            self._equip(self._table)
        return self

    @property
    def table(self):
        return self._table or self.aud()._table

    def do(self, do, hero="Aud", /, *, roll=4, sixes=0, **fields):
        """Both Feat dice of a Favoured roll show the `roll`."""
        table = self.table
        self.dice.icons = sixes
        self.dice.face = roll
        self.said = table.do(do, hero, **fields)
        return self

    def allows(self, do, hero="Aud", /, **fields):
        try:
            self.do(do, hero, **fields)
        except Refusal:
            return False
        return True

    def tries(self, do, hero="Aud", /, **fields):
        self.allows(do, hero, **fields)
        return self

    def seat(self, name, **fields):
        return self.do("add-hero", None, **BOR | {"name": name} | fields)

    def use(self, power, **fields):
        """Nothing happens for a hero who lacks it."""
        return self.tries("use-power", power=power, **fields)

    def call(self, power, do, hero="Aud", /, **fields):
        """With the power, if the hero has it, and else without."""
        if not self.allows(do, hero, powers={power: True}, **fields):
            self.do(do, hero, **fields)
        return self

    def __getitem__(self, field):
        return self.table["Aud"][field]

    @property
    def company(self):
        return self.table.state

    @property
    def throw(self):
        return self.table.session.game.company.play.latest.throws[-1]

    @property
    def pool(self):
        return self.throw.pool

    def scene(self, kind):
        return self.company["scenes"][kind]

    def roll(self, skill, *circumstances, **fields):
        return self.do("roll", skill=skill, circumstances=dict.fromkeys(circumstances, True), **fields)

    def resist(self, source, *circumstances, **fields):
        return self.do("shadow-test", source=source, circumstances=dict.fromkeys(circumstances, True), **fields)

    def magic(self, skill, **fields):
        return self.allows("roll", skill=skill, magical=True, **fields)

    def onset(self, *surroundings, foe=(), count=1, **terms):
        self.do("set-adversary", None, adversary=FOE | dict(foe))
        self.do("begin-fight", None, **terms)
        self.do("add-foes", None, adversary="Foe", count=count)
        return self.around(*surroundings)

    def around(self, *surroundings):
        return self.do("set-surroundings", None, circumstances=dict.fromkeys(surroundings, True))

    def fight(self, *surroundings, stance="open", **terms):
        self.onset(*surroundings, **terms).next_round()
        return self if stance == "open" else self.do("set-stance", stance=stance)

    def end_fight(self):
        return self.do("edit-foe", None, foe="Foe", fled=True).do("end-fight", None)

    def next_round(self):
        return self.do("next-round", None)

    def attack(self, weapon="Sword", roll=5, **fields):
        """It hits, whatever the dice."""
        return self.do("attack", **{"target": "Foe", "tn": 1} | fields, weapon=weapon, roll=roll)

    def task(self, task, hero="Aud", **fields):
        return self.do("combat-task", hero, task=task, roll="g", **fields)

    def attacked(self, attack="Blade", roll=1, **fields):
        """Unless the dice are given, it misses."""
        return self.do("foe-attack", None, foe="Foe", target="Aud", attack=attack, roll=roll, **fields)

    def pierced(self):
        return self.attacked(roll=10).do("land-blow", None)

    def protection(self):
        return self.pierced().do("protection-roll", roll="g").pool

    def foes_protection(self):
        return self.do("foe-protection", None).pool

    @property
    def foe(self):
        return self.scene("fight")["foes"]["Foe"]

    @property
    def damage(self):
        return FOE["endurance"] - self.foe["endurance"]

    @property
    def injury(self):
        """Of the piercing blow that waits, if one does."""
        return next((blow["injury"] for blow in self.scene("fight")["blows"] if blow["landed"]), None)

    @property
    def has_acted(self):
        return bool(self.scene("fight")["fighters"]["Aud"]["acted"])

    def council(self, **terms):
        return self.do("begin-council", None, resistance=3, **terms)

    def introduce(self, hero="Aud", **fields):
        return self.do("council-roll", hero, skill="Awe", roll="g", **fields)

    def set_out(self, *surroundings, **terms):
        roles = {"guide": "Bor", "scouts": ["Aud"], "hunters": ["Bor"], "look_outs": ["Bor"], "hexes": 5}
        return self.do("begin-journey", None, **roles | terms).around(*surroundings)

    def event(self, target=1, **fields):
        """A d6 of 1 is the scouts'; 3 the look-outs'."""
        return self.do("marching-test", "Bor", roll=1).do("journey-event", None, target=target, **fields)

    def mishap(self):
        """It brings 2 Fatigue."""
        return self.set_out().event(roll=5).do("face-event", roll="g")

    def phase(self, **fields):
        return self.do("begin-phase", None, **fields)

    def yule(self):
        return self.phase(years_end=True)

    def rest(self, kind, **fields):
        return self.do("rest", None, kind=kind, **fields)
