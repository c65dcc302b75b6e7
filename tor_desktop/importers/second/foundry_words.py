"""Foundry's effects as a player would say them."""

from tor_desktop.importers.matching import unhumped
from tor_desktop.importers.word_lists import word_list
from tor_desktop.rules.words import signed

_LONGEST_NAME = 40


def target_words(path: str) -> str:
    targets: dict[str, str] = word_list("foundry")["targets"]
    if path in targets:
        return targets[path]
    for pattern, words in targets.items():
        start = pattern.removesuffix("*")
        if start != pattern and path.startswith(start):
            name = path.removeprefix(start).partition(".")[0]
            return words.format(unhumped(name[:_LONGEST_NAME]))
    return "something that this sheet does not have"


def change_words(path: str, mode: str, amount: int | None) -> str:
    """Such as "+1 to Lore rolls"."""
    target = target_words(path)
    if amount is None:
        return f"a change to {target}"
    phrases = {
        "add": f"{signed(amount)} to {target}",
        "subtract": f"{signed(-amount)} to {target}",
        "multiply": f"{amount} times {target}",
        "downgrade": f"at most {amount} for {target}",
        "upgrade": f"at least {amount} for {target}",
        "override": f"a fixed {amount} for {target}",
    }
    return phrases.get(mode, f"a change to {target}")
