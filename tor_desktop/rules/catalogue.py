"""The modules of actions that both editions of adventurers have."""

from tor_desktop.rules.adventurers import awards, belongings, condition, corrections, pool, ties
from tor_desktop.rules.company import members, options, purse, records, reminders, removal, shields
from tor_desktop.rules.holdings import ownership, upkeep
from tor_desktop.rules.phases import actions as phase_actions
from tor_desktop.rules.phases import quiet_years
from tor_desktop.rules.plans import actions as plan_actions
from tor_desktop.rules.play import fight_actions, ring_spending, skirmish
from tor_desktop.rules.powers import actions as power_actions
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
    shields,
    reminders,
    removal,
    ownership,
    upkeep,
    phase_actions,
    quiet_years,
    fight_actions,
    ring_spending,
    ring_actions,
    power_actions,
)
