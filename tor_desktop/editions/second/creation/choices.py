"""All that is chosen for a new hero."""

from typing import Annotated

from tor_desktop.editions.second.state import UsefulItem
from tor_desktop.rules.adventurers.interview import Answers
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Names, Ranks


class Choices(Answers):
    heir_of: Label = ""
    attribute_set: Count = 0
    bonus_attribute: Label = ""
    culture_skill: Label = ""
    major_proficiency: Label = ""
    minor_proficiency: Label = ""
    heritage: Label = ""
    proficiencies: Ranks = {}
    useful_items: Annotated[tuple[UsefulItem, ...], SHORT_LIST] = ()
    virtue_attribute: Label = ""
    virtue_skills: Names = ()
    mount_name: Label = ""
    heirlooms: Names = ()
    holdings: Names = ()
    mounts: Names = ()
