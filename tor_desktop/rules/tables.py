"""The rule data that shared code reads. An edition's tables extend it."""

from tor_desktop.rules.record import Count, Name, Named, Record


class PhaseRules(Record):
    name: Name
    years_end_name: Name
    durations: tuple[Name, ...]
    years_end_duration: Name


class HoldingRules(Record):
    best_new_rating: Count
    best_rating: Count
    worst_rating: Count
    score_plus_rating: Count
    highest_lean_roll: Count
    good_fortune_step: Count
    disaster_step: Count
    tended_dice: Count


class SharedTables(Record):
    # All that the edition offers, whether on or off.
    modules: dict[str, Named]
    settings: dict[str, Named]
    phases: PhaseRules
    holdings: HoldingRules
