"""The modules of actions that both editions of adventurers have."""

from tor_desktop.rules.adventurers import awards, belongings, condition, corrections, pool, ties
from tor_desktop.rules.company import calendar, members, options, purse, records, reminders, removal, shields, titles
from tor_desktop.rules.holdings import ownership, tending, upkeep, works
from tor_desktop.rules.lands import entries as land_entries
from tor_desktop.rules.lands import loose_ends, mapping, whereabouts
from tor_desktop.rules.phases import actions as phase_actions
from tor_desktop.rules.phases import quiet_years
from tor_desktop.rules.plans import actions as plan_actions
from tor_desktop.rules.play import (
    bestiary,
    fight_actions,
    onset,
    positions,
    preparing,
    pressing,
    ring_spending,
    roll_calls,
    skirmish,
    together,
)
from tor_desktop.rules.powers import actions as power_actions
from tor_desktop.rules.powers import fell
from tor_desktop.rules.rings import actions as ring_actions

SHARED_ACTION_MODULES = (
    awards,
    belongings,
    condition,
    corrections,
    pool,
    ties,
    plan_actions,
    skirmish,
    members,
    options,
    purse,
    records,
    titles,
    shields,
    reminders,
    removal,
    ownership,
    upkeep,
    tending,
    works,
    calendar,
    land_entries,
    loose_ends,
    mapping,
    whereabouts,
    phase_actions,
    quiet_years,
    bestiary,
    onset,
    positions,
    fight_actions,
    preparing,
    together,
    pressing,
    roll_calls,
    fell,
    ring_spending,
    ring_actions,
    power_actions,
)
