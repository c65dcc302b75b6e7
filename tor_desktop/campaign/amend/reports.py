"""A phase that is over, as amendments have since put it right."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.amend.stored import RecountedPart
from tor_desktop.rules.ledger import OTHER, unaccounted
from tor_desktop.rules.state import Deed, Part, Phase
from tor_desktop.store.changes import patched, plain, value_at
from tor_desktop.store.story_rows import StoryEntry

# With the first sentence of the amendment that recounted it.
Recounting = tuple[RecountedPart, StoryEntry]


def _recounted(part: Part, recount: RecountedPart) -> Part | None:
    """None unless the part has the figures that the recount began from, and still adds up afterwards."""
    document = plain(part)
    if not recount.is_sound or any(value_at(document, each.path) != each.before for each in recount.changes):
        return None
    for change in recount.changes:
        patched(document, change.path, plain(change.after))
    right = msgspec.convert(document, Part)
    return right if unaccounted(right) == unaccounted(part) else None


def _with_a_remark(part: Part, hero: str, said: StoryEntry) -> Part:
    """Players read a report, so it says no more of the amendment than the hero's player is told."""
    is_theirs = hero in said.heroes.split() and not said.secret
    remark = Deed(
        step=OTHER, key=OTHER, text="Amended since, and not counted here", detail=said.headline if is_theirs else ""
    )
    return replace(part, deeds=(*part.deeds, remark))


def as_recounted(phase: Phase, recountings: Iterable[Recounting]) -> Phase:
    """The oldest comes first. A part that cannot be recounted keeps its figures, and tells of the amendment."""
    parts = dict(phase.parts)
    for recount, said in recountings:
        if part := parts.get(recount.hero):
            parts[recount.hero] = _recounted(part, recount) or _with_a_remark(part, recount.hero, said)
    return replace(phase, parts=parts)
