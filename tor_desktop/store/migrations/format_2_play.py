"""The scenes and adversaries of format 1, which had both editions' fields and kept effects under their labels."""

from typing import Any

Plain = dict[str, Any]
# By rule set and by kind of record: the other edition's fields, which this one never read.
_FOREIGN: dict[str, dict[str, tuple[str, ...]]] = {
    "first-edition": {
        "scene": ("song", "singers"),
        "fight": ("ground", "wheels"),
        "fighter": ("mount", "saddle"),
        "blow": ("at_mount", "was_weary"),
        "adversary": ("mounted", "charge"),
        "attack": ("special",),
    },
    "second-edition": {
        "scene": ("bonus_dice",),
        "fight": ("defending",),
        "fighter": ("role",),
        "blow": (),
        "adversary": ("vocation",),
        "attack": ("edge", "favoured"),
    },
}
_SCENES = ("council", "endeavour", "encounter", "journey", "fight")


def _strip(rules: str, kind: str, record: object) -> None:
    """What was typed by hand may be no table at all. That is for its reader to refuse."""
    if isinstance(record, dict):
        for field in _FOREIGN[rules][kind]:
            record.pop(field, None)


def _adversary(rules: str, adversary: object) -> None:
    _strip(rules, "adversary", adversary)
    attacks = adversary.get("attacks") if isinstance(adversary, dict) else None
    if isinstance(attacks, list):
        for attack in attacks:
            _strip(rules, "attack", attack)


def _rule_layer(rules: str, layer: object) -> None:
    rows = layer.get("adversaries") if isinstance(layer, dict) else None
    if isinstance(rows, dict):
        for adversary in rows.values():
            _adversary(rules, adversary)


def _effect_id(label: str) -> str:
    return label.lower().replace("'", "").replace(" ", "-")


def _fight(rules: str, fight: Plain) -> None:
    _strip(rules, "fight", fight)
    for fighter in fight["fighters"].values():
        _strip(rules, "fighter", fighter)
    for foe in fight["foes"].values():
        _adversary(rules, foe["kind"])
    for blow in fight["blows"]:
        _strip(rules, "blow", blow)
    for combatant in (*fight["fighters"].values(), *fight["foes"].values()):
        combatant["effects"] = {_effect_id(label): effect for label, effect in combatant["effects"].items()}


def company(record: Plain) -> None:
    rules = record["rules"]
    if rules not in _FOREIGN:
        return
    _rule_layer(rules, record.get("house_rules"))
    _rule_layer(rules, record.get("kept_rows"))
    play = record.get("play", {})
    for adversary in play.get("adversaries", ()):
        _adversary(rules, adversary)
    for scene in _SCENES:
        _strip(rules, "scene", play.get(scene))
        if "bonus_dice" in (play.get(scene) or {}):
            play[scene]["prepared"] = list(play[scene]["bonus_dice"])
    if play.get("fight"):
        _fight(rules, play["fight"])
    if "doubt" in play:
        play["pending_roll"] = play.pop("doubt")


def order(rules: str, action: Plain) -> None:
    if rules not in _FOREIGN:
        return
    if action.get("do") == "set-adversary":
        _adversary(rules, action.get("adversary"))
    if action.get("do") == "change-rules":
        _rule_layer(rules, action.get("changes"))
