"""Names as other tools and their users write them."""

import re
from collections.abc import Mapping

from tor_desktop.rules.names import HasName, fold, matches
from tor_desktop.rules.words import capitalised

_HUMP = re.compile(r"(?<=[a-z])[A-Z]")
_BRACKETED = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_ARTICLE = re.compile(r"(?i:the|an?) |(?:the|an?)(?=[A-Z])")
_SEVERAL = (
    re.compile(r"(?P<count>[2-6]) ?(?:[xX] |× ?)(?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?: [xX]| ?×) ?(?P<count>[2-6])"),
    re.compile(r"(?P<name>.+?) ?\([xX×] ?(?P<count>[2-6])\)"),
)
_WITH_A_TAIL = re.compile(r"(?P<name>[^(\[]+?)(?: - | ?[:,–—] ?)(?P<tail>.+)")


def split_count(written: str) -> tuple[str, int]:
    """The name, and how many: "Grievous x2" is two."""
    found = next(filter(None, (pattern.fullmatch(written) for pattern in _SEVERAL)), None)
    return (found["name"], int(found["count"])) if found else (written, 1)


def split_tail(written: str) -> tuple[str, str]:
    """At a dash, colon or comma: "Prowess - Strength" has the tail "Strength"."""
    found = _WITH_A_TAIL.fullmatch(written)
    return (found["name"], found["tail"]) if found else (written, "")


def bare(written: str) -> str:
    """Without its asides: "KEEN (WEAPON)" is "KEEN"."""
    return " ".join(_BRACKETED.sub(" ", written).split()) or written


def asides(written: str) -> list[str]:
    return _BRACKETED.findall(written)


def unhumped(key: str) -> str:
    """An id as words: "oldLore" is "Old lore"."""
    return capitalised(_HUMP.sub(lambda hump: f" {hump[0].lower()}", key))


def _core(name: str) -> str:
    article = _ARTICLE.match(name)
    return fold(name[article.end() :] if article else name)


def known(written: str, table: Mapping[str, HasName]) -> str:
    """The key of the one row that is meant, or nothing."""
    short = _core(bare(written))
    found = (
        matches(written, table)
        or matches(bare(written), table)
        or [key for key, each in table.items() if _core(each.name) == short]
    )
    return found[0] if len(found) == 1 else ""


def mentions(text: str, name: str) -> bool:
    return fold(name) in fold(text)
