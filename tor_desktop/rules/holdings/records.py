"""What is stored of a holding."""

from typing import Annotated, Literal

from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.record import SHORT_LIST, Entity, Label, Name, Portrait, Positive, Prose, Record, Remark


class Portion(Record):
    """One owner's part in a year's Treasure. Less may have `moved` than was `due`, if they could not pay."""

    shares: int
    due: int = 0
    moved: int = 0


class Upkeep(Record):
    """One year's roll for a holding. A preview has no faces."""

    year: int
    phase: int
    faces: tuple[int, ...]
    typed: bool
    rating: int
    new_rating: int
    earned: int = 0
    shortfall: int = 0
    unpaid: int = 0
    story: Remark = ""
    # By owner, if it had several.
    portions: dict[str, Portion] = {}

    @property
    def net(self) -> int:
        return self.earned - self.shortfall + self.unpaid


MilestoneKind = Literal["gained", "work", "mended", "settled", "hands"]


class Milestone(Record):
    """Something in a holding's story besides its yearly rolls."""

    year: int
    # How many rolls came before it.
    rolls: int
    kind: MilestoneKind
    text: str
    story: Remark = ""
    spent: int = 0


class Holding(Entity):
    name: Name
    # Its keeper, who also owns it unless it is the `company`'s or has `shares`.
    hero: str
    rating: int
    company: bool = False
    # By hero, or "company". One who is not in this file, as in a player's copy, is an `outsider`.
    shares: Annotated[dict[str, Positive], SHORT_LIST] = {}
    # In a player's copy: the name of the companion who really keeps it.
    kept_by: Label = ""
    homeland: bool = True
    yields_wealth: bool = True
    # The id of a listed kind, or else the group's own word.
    kind: Label = ""
    # Both by name.
    place: Label = ""
    steward: Label = ""
    note: Remark = ""
    loremaster_notes: Prose = ""
    arms: Arms = Arms()
    portrait: Portrait = b""
    # The trade that suits it, in an edition whose heroes have one.
    speciality: Label = ""
    # Numbers of the phases whose disasters are still to be dealt with.
    troubles: tuple[int, ...] = ()
    tended_in: int | None = None
    # The number of the last phase that had ended when it was gained: a late player owes that phase no roll for it.
    gained_after: int = 0
    destroyed: bool = False
    history: tuple[Upkeep, ...] = ()
    milestones: tuple[Milestone, ...] = ()

    @property
    def is_its_keepers(self) -> bool:
        """Whether nobody else has a part in it."""
        return not (self.company or self.shares)

    @property
    def treasure_brought(self) -> int:
        return sum(year.net for year in self.history)

    @property
    def treasure_put_in(self) -> int:
        return sum(each.spent for each in self.milestones)
