"""What each kind of sentence is to the story. Any other is a small step."""

from tor_desktop.rules.game import WOUNDING
from tor_desktop.rules.story import Sort

# Those that open a passage, and those that close one. All the steps between are folded into it.
BEGINNINGS = {
    "begin-phase": Sort.PHASE,
    "begin-training": Sort.PHASE,
    "begin-fight": Sort.FIGHT,
    "begin-council": Sort.MEETING,
    "begin-encounter": Sort.MEETING,
    "begin-endeavour": Sort.ENDEAVOUR,
    "begin-journey": Sort.JOURNEY,
}
ENDINGS = {
    "end-phase": Sort.PHASE,
    "end-training": Sort.PHASE,
    "end-fight": Sort.FIGHT,
    "end-council": Sort.MEETING,
    "end-encounter": Sort.MEETING,
    "end-endeavour": Sort.ENDEAVOUR,
    "end-journey": Sort.JOURNEY,
}
IMPORTING = "import-hero"
_SINGLE_ACTS = {
    Sort.JOURNAL: ("write-journal",),
    Sort.QUIET_YEAR: ("skip-years",),
    Sort.SESSION_END: ("end-sitting",),
    Sort.AWARD: ("award", "split-hoard", "gain-treasure", "take-find"),
    Sort.PAYMENT: ("pay", "give-treasure", "move-treasure"),
    Sort.JOINING: ("add-hero", "create-hero", IMPORTING),
    Sort.HERO: ("set-status", "bout-of-madness"),
    Sort.WOUND: (WOUNDING,),
    Sort.YEAR_END: ("end-year",),
    Sort.HOLDING: ("add-holding", "give-up-holding", "pass-holding", "set-shares", "improve-holding", "tell-story"),
    Sort.LOOSE_END: ("add-loose-end", "resolve-loose-end"),
    Sort.RULES: ("change-rules", "add-rule", "remove-rule", "reset-rule"),
    Sort.UPKEEP: ("holding-upkeep", "roll-holdings", "name-shortfall"),
    Sort.RANK: ("raise-skill", "raise-proficiency", "raise-weapon-skill", "train"),
    Sort.NEWS: (
        "raise-valour",
        "raise-wisdom",
        "raise-standard-of-living",
        "raise-standing",
        "raise-heir",
        "acquire-mount",
        "craft-item",
        "undertake",
        "settle-holding",
    ),
}
SINGLE_ACTS = {kind: sort for sort, kinds in _SINGLE_ACTS.items() for kind in kinds}
JOURNAL_KINDS = _SINGLE_ACTS[Sort.JOURNAL]
SORTS = BEGINNINGS | ENDINGS | SINGLE_ACTS
# What a phase is remembered by, the weightiest first.
NEWS_OF_A_PHASE = (Sort.UPKEEP, Sort.NEWS, Sort.RANK)
# Nothing in the rules ends these, so one may be left open while play goes on. It is known to go on by its own steps.
OWN_STEPS = {
    "council-roll": Sort.MEETING,
    "council-event": Sort.MEETING,
    "correct-council": Sort.MEETING,
    "observe": Sort.MEETING,
    "introduce": Sort.MEETING,
    "encounter-roll": Sort.MEETING,
    "correct-encounter": Sort.MEETING,
    "endeavour-roll": Sort.ENDEAVOUR,
    "correct-endeavour": Sort.ENDEAVOUR,
}
EASILY_LEFT_OPEN = frozenset(OWN_STEPS.values())
# Small steps which show that the company has turned from such a scene to something else.
MOVING_ON = ("rest", "pass-days", "move-company", "marching-test", "set-journey-day")


def kinds_of(sort: Sort, among: dict[str, Sort]) -> list[str]:
    return [kind for kind, each in among.items() if each is sort]
