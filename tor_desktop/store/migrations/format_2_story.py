"""The headlines and tales of format 2, made from the sentences that format 1 wrote. Those never change."""

import re
from typing import Any

Plain = dict[str, Any]

_HOARD = re.compile(r"(?P<headline>A hoard of \d+ Treasure)(?: \([^)]*\))? was split: (?P<tale>.*)", re.DOTALL)
_UPKEEP = re.compile(
    r".*?'s holding (?P<name>.*), rating \d+, rolled [^:]*: (?P<outcome>disaster|good fortune|a shortfall)"
)
_UPKEEP_TALES = {
    "disaster": "Disaster struck {}.",
    "good fortune": "Good fortune came to {}.",
    "a shortfall": "{} had a lean year.",
}
_PRICE = re.compile(
    r" for \d+ (?:skill points?|adventure points?|advancement points?|Experience|Training Points?)", re.IGNORECASE
)
_DICE = re.compile(r" \([^()]*(?:typed in|rolled)[^()]*\)")


def retold(row: Plain, action: Plain) -> tuple[str, str]:
    """The headline and the tale of one sentence."""
    text = row["text"]
    if row["kind"] == "write-journal":
        return ", ".join(filter(None, ("Journal", action.get("day")))), action["text"]
    if hoard := _HOARD.fullmatch(text):
        return hoard["headline"], hoard["tale"]
    if upkeep := _UPKEEP.match(text):
        return "", _UPKEEP_TALES[upkeep["outcome"]].format(upkeep["name"])
    if row["kind"] in ("holding-upkeep", "roll-holdings", "skip-years", "overrule"):
        return "", ""
    plain = _DICE.sub("", _PRICE.sub("", text))
    return "", "" if plain == text else plain
