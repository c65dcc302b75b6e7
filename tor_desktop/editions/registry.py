"""Every rule set, by id."""

from tor_desktop.editions.second.edition import EDITION as SECOND

EDITIONS = {edition.id: edition for edition in (SECOND,)}
DEFAULT_EDITION = SECOND.id
