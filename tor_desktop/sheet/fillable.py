"""What a sheet needs besides when it is typed on, since a tablet has no margins to write in."""

from msgspec.structs import replace

from tor_desktop.rules.words import spoken
from tor_desktop.sheet.composed import BELONGINGS, Composed, Heading, Panel, Tier, is_for_a_pencil

_LINES = 2
# The keys of the lines for what a hero gains. They go under the tier that has the belongings.
GAINS = ("new_virtue", "new_reward", "new_flaw", "new_useful_item")


def _for_typing(panel: Panel) -> Panel:
    """Its empty rows are no fields, so they give way to lines that are."""
    lines = tuple(line for line in panel.lines if not is_for_a_pencil(line))
    return replace(panel, lines=lines, spare=max(panel.spare, _LINES))


def with_room_to_type(sheet: Composed) -> Composed:
    gains = Tier(tuple(Panel((Heading(spoken(key)),), is_ruled=True, spare=1, key=key) for key in GAINS), is_spare=True)
    tiers = []
    for tier in sheet.tiers:
        panels = tuple(_for_typing(each) if each.key else each for each in tier.panels)
        tiers.append(replace(tier, panels=panels))
        if any(each.key == BELONGINGS for each in panels):
            tiers.append(gains)
    return replace(sheet, tiers=tuple(tiers))
