"""Names as other tools and their users write them."""

import re
from collections.abc import Mapping

from tor_desktop.rules.names import HasName, fold, matches
from tor_desktop.rules.words import capitalised

_HUMP = re.compile(r"(?<=[a-z])[A-Z]")
_BRACKETED = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_ARTICLE = re.compile(r"(?i:the|an?) |(?:the|an?)(?=[A-Z])")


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
