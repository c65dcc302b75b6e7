"""The words in `resources/imports`."""

import re
from functools import cache
from typing import Any

import tomli

from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.importers.matching import bare
from tor_desktop.rules.names import fold

_PLURAL = re.compile(r"(?i)(?<=\w)s\b")


@cache
def word_list(name: str) -> dict[str, Any]:
    """Empty for a rule set that has none."""
    file = RESOURCES.joinpath(f"imports/{name}.toml")
    return tomli.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def _stem(name: str) -> str:
    return fold(_PLURAL.sub("", name))


@cache
def _ids_by_stem(rules: str, kind: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, names in word_list(rules).get(kind, {}).items():
        for stem in set(map(_stem, names)):
            found.setdefault(stem, []).append(key)
    return found


def translated(rules: str, kind: str, written: str) -> list[str]:
    """The ids of the rows that go by this name in another language."""
    return _ids_by_stem(rules, kind).get(_stem(bare(written)), [])
