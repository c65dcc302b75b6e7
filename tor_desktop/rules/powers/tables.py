"""The shape of a power in the rule data. An edition extends each kind of effect with its own."""

from typing import ClassVar, Literal

from tor_desktop.rules.record import Count, Label, Named, Record, Remark, Signed

# A "turn" lasts until the hero next acts. "tomorrow" lasts through the coming night and the day after it.
Period = Literal[
    "turn", "round", "next-round", "fight", "scene", "day", "tomorrow", "sitting", "adventure", "year", "ever"
]
Moment = Literal["roll", "defence", "blow", "always", "use", "scene", "fight-end", "phase"]
# "item" and "shield" are what the power's weapon or armour, and the hero's shield, weigh.
Measure = Literal[
    "valour", "wisdom", "heart", "favoured-heart", "shadow", "successes", "icons",
    "item", "shield", "shield-parry", "damage-rating",
]  # fmt: skip


class Circumstance(Named):
    """Something that only the table can tell, unless the foe's kinds or someone's `kindred` show it."""

    about: Literal["surroundings", "roll", "foe", "audience", "hero"] = "surroundings"
    kindred: str = ""
    # Of one that is about the foe.
    can_be_a_bane: bool = True


class Conditions(Record):
    """What a power's `When` can name, besides skills, stances and the like."""

    rolls: dict[str, Named]
    facts: dict[str, Named]
    circumstances: dict[str, Circumstance]


class When(Record):
    """All that is given must hold."""

    rolls: tuple[str, ...] = ()
    all_of: tuple[str, ...] = ()
    any_of: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    foe_might_from: Count = 0
    foe_level_from: Count = 0
    foe_level_to: Count | None = None
    feat_die_from: Count = 0
    # The blow's damage is at least so many times the foe's Attribute level.
    damage_in_levels: Count = 0
    load_to: Count | None = None
    carrying: tuple[str, ...] = ()
    rank_within: str = ""
    focus_kindred: Label = ""
    learnt: Label = ""
    # Other powers of the same row: that last just now, that do not, or that is being used.
    during: tuple[Label, ...] = ()
    not_during: tuple[Label, ...] = ()
    using: Label = ""


class Cost(Record):
    hope: Count = 0
    shadow: Count = 0
    endurance: Count = 0
    fellowship: Count = 0
    all_fellowship: bool = False
    action: bool = False


class Limit(Record):
    """With no `uses` of its own, it has those that another power gives it."""

    per: Period = "adventure"
    uses: Count = 1
    times: Measure | None = None


class Trial(Record):
    """A roll that must succeed. Without a `tn` it has the usual one."""

    skills: tuple[str, ...] = ()
    tn: Count = 0
    against_level: bool = False


class RollEffects(Record):
    dice: Signed = 0
    bonus: Signed = 0
    tn: Signed = 0
    favoured: bool = False
    ill_favoured: bool = False
    succeeds: bool = False
    ignores_weary: bool = False
    eye_fails: bool = False
    # For a combat task.
    takes_no_action: bool = False
    in_any_stance: bool = False


class HitEffects(Record):
    damage: Signed = 0
    injury: Signed = 0
    pierces: bool = False
    wounds: bool = False
    protection_dice: Signed = 0
    protection_ill_favoured: bool = False
    wounds_if_ill_favoured: bool = False
    another_attack: bool = False
    knocks_back: bool = False


class GuardEffects(Record):
    """On a foe's attack at the hero."""

    parry: Signed = 0
    dice: Signed = 0
    weary: bool = False
    misses: bool = False
    softens: Count = 0
    strikes_back: Count = 0


class Gifts(Record):
    """What happens once, each time that the power works."""

    to: Literal["self", "company", "companion"] = "self"
    endurance: Count = 0
    hope: Signed = 0
    cures_poison: bool = False
    saves_life: bool = False
    takes_the_blow: bool = False
    drains_hate: Count = 0
    foils_ambush: bool = False
    # So many uses of another power of the same row.
    uses: Count = 0
    uses_of: Label = ""
    # Another power of the same row, which then lasts, or no longer does.
    begins: Label = ""
    ends: Label = ""


class Allowances(Record):
    """They hold whenever the power's condition does."""

    volleys: Count = 0
    close_fighters: Count = 0
    needs_in_front: Count | None = None

    # The kind of scene that each is for, if it is for only one.
    only_in: ClassVar[dict[str, str]] = dict.fromkeys(("volleys", "close_fighters", "needs_in_front"), "fight")


class SheetEffects(Record):
    """They hold while the power `lasts`."""

    max_endurance: Signed = 0
    max_hope: Signed = 0
    fellowship: Signed = 0


class Power(Record):
    """Each number among its effects is multiplied by `times`, and is then `at_least` the highest of those."""

    # If not that of its row.
    name: Label = ""
    # What a player reads where it is offered.
    offer: Remark = ""
    # Left out, it follows from the effects.
    at: Moment | None = None
    when: When = When()
    chosen: bool = False
    # It can be paid for several times over in one roll.
    repeats: bool = False
    cost: Cost = Cost()
    limit: Limit | None = None
    lasts: Period | None = None
    reach: Literal["self", "focus", "companions", "company"] = "self"
    trial: Trial | None = None
    times: tuple[Measure, ...] = ()
    at_least: tuple[Measure, ...] = ()
    roll: RollEffects = RollEffects()
    hit: HitEffects = HitEffects()
    guard: GuardEffects = GuardEffects()
    gives: Gifts = Gifts()
    allows: Allowances = Allowances()
    sheet: SheetEffects = SheetEffects()

    @property
    def moment(self) -> Moment:
        if self.at:
            return self.at
        if is_set(self.guard):
            return "defence"
        return "always" if is_set(self.allows) else "roll"

    @property
    def is_chosen(self) -> bool:
        return self.chosen or self.at == "use" or is_set(self.cost)


def is_set(effects: Record) -> bool:
    return effects != type(effects)()


FellMoment = Literal["attack", "guard", "protection", "use", "round"]


class FellWhen(Record):
    """It is held against the scene, the attack, and the hero whom the foe is fighting."""

    all_of: tuple[str, ...] = ()
    any_of: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


class FellAbility(Named):
    """A foe's power, with the same effects as a hero's. One that costs `hate` works once each time that it is paid."""

    works: FellMoment = "attack"
    when: FellWhen = FellWhen()
    hate: Count = 0
    # Its numbers are multiplied by the foe's Attribute level.
    by_level: bool = False
    roll: RollEffects = RollEffects()
    hit: HitEffects = HitEffects()
    guard: GuardEffects = GuardEffects()
    gives: Gifts = Gifts()
    # The Shadow that each hero whom it reaches must test against.
    dread: Count = 0

    @property
    def is_chosen(self) -> bool:
        return bool(self.hate) or self.works == "use"
