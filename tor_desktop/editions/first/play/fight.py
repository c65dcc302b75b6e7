"""What the first edition adds to the state of a fight."""

from typing import TYPE_CHECKING

from typing_extensions import override

from tor_desktop.editions.first.play.adversaries import Adversary
from tor_desktop.rules.play import fight
from tor_desktop.rules.play.records import Blow
from tor_desktop.rules.terms import Term

if TYPE_CHECKING:
    from tor_desktop.rules.play.turns import Tactics


class CombatEffect(Term):
    """What can lie on a combatant, beyond what both editions know."""

    # On a hero.
    MOUNTED = "mounted", "On horseback"
    FUMBLED = "fumbled", "Fumbled"
    IN_A_DUEL = "in-a-duel", "In a duel"
    EXPOSED = "exposed", "Exposed"
    SECOND_WEAPON_TO_COME = "second-weapon-to-come", "Second weapon to come"
    HEARTENED = "heartened", "Heartened"
    RALLIED = "rallied", "Rallied"
    EMBOLDENED = "emboldened", "Endurance to spare"
    UNSEEN = "unseen", "Unseen"
    PROTECTING = "protecting", "Protecting"
    FULL_DEFENCE = "full-defence", "Full defence"
    STANDING_GROUND = "standing-ground", "Standing ground"
    SHOT_PREPARED = "shot-prepared", "Shot prepared"
    SEEKING_A_MARK = "seeking-a-mark", "Seeking a mark"
    CHAMPIONS_FURY = "champions-fury", "Champion's fury"
    # On a foe.
    PUMMELLED = "pummelled", "Pummelled"
    MARKED = "marked", "Marked"
    HARRIED = "harried", "Harried"
    DISARMED = "disarmed", "Disarmed"
    MAIMED = "maimed", "Maimed"
    ARMOUR_BROKEN = "armour-broken", "Armour broken"
    SHIELD_BROKEN = "shield-broken", "Shield broken"
    FAILING = "failing", "Failing"
    DISMAYED = "dismayed", "No favoured skills"
    # Its Protection is held to the amount, in the last round of it.
    LAID_BARE = "laid-bare", "Laid bare"


class Fighter(fight.Fighter):
    role: str = ""


class Foe(fight.Foe):
    kind: Adversary


class Fight(fight.Fight[Fighter, Foe, Blow]):
    defending: fight.Side | None = None
    # Success dice that heroes have won for later rolls of the scene.
    bonus_dice: dict[str, int] = {}
    # Those who have rolled for them.
    prepared: tuple[str, ...] = ()

    foe_type = Foe
    own_effects = CombatEffect

    @override
    def tactics(self) -> "Tactics":
        from tor_desktop.editions.first.play.tactics import TACTICS

        return TACTICS
