"""The modules whose actions the battle game has."""

from tor_desktop.editions.battle.actions import heroes, play, training
from tor_desktop.rules.company import members, options, records, removal, shields, titles
from tor_desktop.rules.rings import actions

# It has no Treasure, and no reminders that count Fellowship phases.
ACTION_MODULES = (
    heroes,
    play,
    training,
    members,
    options,
    records,
    titles,
    shields,
    removal,
    actions,
)
