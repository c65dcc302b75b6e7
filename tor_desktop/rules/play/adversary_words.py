"""An adversary's figures and attacks in words."""

import msgspec

from tor_desktop.rules.dice import EYE, GANDALF, face_name
from tor_desktop.rules.play.adversaries import Adversary, PlayTables, Weapon
from tor_desktop.rules.words import counted, dotted, listed


def attacks_text(kind: Adversary) -> str:
    return listed(f"{each.name} {each.rank} ({each.damage}/{each.injury})" for each in kind.attacks)


def _attack_as_read(kind: Adversary, attack: Weapon, tables: PlayTables) -> str:
    own = msgspec.structs.asdict(attack)
    edge = own.get("edge")
    best = face_name(GANDALF if kind.resolve else EYE)
    parts = (
        f"damage {attack.damage}",
        "" if edge is None else f"Edge {best if edge == GANDALF else edge}",
        f"Injury {attack.injury}",
        "favoured" if own.get("favoured") else "",
        "ranged" if attack.ranged else "",
        *(tables.combat.foe_specials[key].name for key in own.get("special", ())),
    )
    return f"{attack.name} {attack.rank}: {', '.join(filter(None, parts))}."


def as_read(kind: Adversary, doubts: list[str], tables: PlayTables) -> list[str]:
    """For whoever copied it to check. The lines are few, since a preview shows only its first ones."""
    figures = (
        f"Level {kind.level}",
        f"Endurance {kind.endurance}",
        f"Might {kind.might}" if kind.might > 1 else "",
        f"{kind.drive} {kind.hate}",
        f"Parry {kind.parry}{f'+{kind.shield}' if kind.shield else ''}",
        f"Armour {kind.armour}d",
        "great size" if kind.large else "",
        "" if kind.attacks else counted(0, "attack"),
        listed(tables.fell_abilities[key].name for key in kind.abilities),
    )
    attacks = " ".join(_attack_as_read(kind, each, tables) for each in kind.attacks)
    return list(filter(None, (f"{dotted(*figures)}.", attacks, " ".join(doubts))))
