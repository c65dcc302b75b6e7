"""The shape of the first edition's rule data for play."""

from tor_desktop.rules.record import Count, Named, Record


class EncounterOutcome(Named):
    least: Count = 0


class EncounterRules(Record):
    bonus_skill: str
    observation_skills: tuple[str, ...]
    introductions: tuple[str, ...]
    # A hero whose own introduction fails with one of these is not heard.
    silencing: tuple[str, ...]
    # A failed introduction with one of these rules out the best outcome.
    mistrusted: tuple[str, ...]
    skills: tuple[str, ...]
    uses_of_a_skill: Count
    failures_past_tolerance: Count
    outcomes: dict[str, EncounterOutcome]
