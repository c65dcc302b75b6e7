"""The shape of the second edition's rule data for play."""

from tor_desktop.rules.record import Count, Named, Record


class RollRules(Record):
    hope_dice: Count
    inspired_dice: Count
    item_dice: Count
    support_dice: Count
    focus_support_dice: Count
    swift_skills: tuple[str, ...]


class Corruption(Named):
    hope: Count = 0
    fatigue: Count = 0
