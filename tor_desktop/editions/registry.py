"""Every rule set, by id."""

from tor_desktop.editions.battle.edition import EDITION as BATTLE
from tor_desktop.editions.first.edition import EDITION as FIRST
from tor_desktop.editions.second.edition import EDITION as SECOND

EDITIONS = {edition.id: edition for edition in (SECOND, FIRST, BATTLE)}
DEFAULT_EDITION = SECOND.id
