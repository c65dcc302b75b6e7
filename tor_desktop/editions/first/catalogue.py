"""The modules whose actions the first edition has."""

from tor_desktop.editions.first.actions import advancement, creation, health, planning, sheet, sittings, undertakings
from tor_desktop.editions.first.play import (
    attacks,
    attempts,
    blows,
    combat,
    encounters,
    fatigue_tests,
    hazards,
    journeys,
    preparing,
    settling,
    strikes,
    tasks,
    together,
    using_powers,
)
from tor_desktop.rules.catalogue import SHARED_ACTION_MODULES

ACTION_MODULES = (
    *SHARED_ACTION_MODULES,
    advancement,
    creation,
    health,
    sheet,
    sittings,
    undertakings,
    planning,
    strikes,
    attacks,
    attempts,
    blows,
    combat,
    encounters,
    fatigue_tests,
    hazards,
    journeys,
    preparing,
    together,
    settling,
    tasks,
    using_powers,
)
