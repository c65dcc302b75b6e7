"""What the second edition adds to the state of a fight."""

from typing import TYPE_CHECKING, Literal

from typing_extensions import override

from tor_desktop.editions.second.play.adversaries import Adversary
from tor_desktop.editions.second.play.tables import CombatRules
from tor_desktop.rules.play import fight, records
from tor_desktop.rules.terms import Term

if TYPE_CHECKING:
    from tor_desktop.rules.play.turns import Tactics


class CombatEffect(Term):
    """What can lie on a combatant, beyond what both editions know."""

    CHARGING = "charging", "Charging"
    # A foe whose charge was not avoided, and has struck.
    CHARGED_HOME = "charged-home", "Charged home"
    FAILED_TO_CHARGE = "failed-to-charge", "Failed to charge"
    MOUNT_NOT_CALMED = "mount-not-calmed", "Mount not calmed"
    FENDING_OFF = "fending-off", "Fending off"
    PUSHED_BACK = "pushed-back", "Pushed back"
    SEIZED = "seized", "Seized"
    RALLIED = "rallied", "Rallied"
    RALLYING = "rallying", "Rallying"
    # Last round's rally, once a new one has taken its place.
    STILL_RALLIED = "still-rallied", "Still rallied"
    # In the round that is its amount.
    INSPIRED = "inspired", "Inspired"
    PROTECTED = "protected", "Protected"
    AIMING = "aiming", "Aiming"
    WEARY_FOR_AN_ATTACK = "weary-for-an-attack", "Weary for an attack"
    ADVANTAGE = "advantage", "Advantage"
    LASTING_ADVANTAGE = "lasting-advantage", "Lasting advantage"
    UNHINDERED = "unhindered", "Unhindered"
    UNHINDERED_FOR_THE_FIGHT = "unhindered-for-the-fight", "Unhindered for the fight"


class Fighter(fight.Fighter):
    mount: str = ""
    saddle: Literal["", "riding", "dismounted", "bolted", "wounded"] = ""


class Foe(fight.Foe):
    kind: Adversary


class Blow(records.Blow):
    at_mount: bool = False
    # Whether its target was Weary before it landed.
    was_weary: bool = False


class Fight(fight.Fight[Fighter, Foe, Blow]):
    ground: str = ""
    # How often the riders have wheeled for another charge.
    wheels: int = 0
    # The song that has been struck up, and whether each singer's roll passed.
    song: str = ""
    singers: dict[str, bool] = {}

    foe_type = Foe
    own_effects = CombatEffect

    @override
    def tactics(self) -> "Tactics":
        from tor_desktop.editions.second.play.tactics import TACTICS

        return TACTICS

    @override
    def bar_to_stance(self, hero: str, stance: str, rules: CombatRules) -> str:
        if self.fighters[hero].saddle == "riding" and stance not in rules.riding_stances:
            return f"A rider cannot fight in {rules.stances[stance].name} stance."
        return ""
