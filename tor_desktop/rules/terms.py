"""Closed sets of ids. Code and the file know a member by its id; only users see its label."""

from collections.abc import Iterable
from enum import Enum
from typing import Self


class Term(Enum):
    """Each member is given as its id and its label."""

    _value_: str
    label: str

    def __new__(cls, key: str, label: str) -> Self:
        member = object.__new__(cls)
        member._value_ = key
        member.label = label
        return member

    def __str__(self) -> str:
        return self.label


class Condition(Term):
    """What a hero can be, by the rules of one edition or another."""

    DYING = "dying", "Dying"
    UNCONSCIOUS = "unconscious", "Unconscious"
    WOUNDED = "wounded", "Wounded"
    ILL_FAVOURED = "ill-favoured", "Ill-favoured"
    MISERABLE = "miserable", "Miserable"
    POISONED = "poisoned", "Poisoned"
    WEARY = "weary", "Weary"
    OVERLOADED = "overloaded", "Overloaded"
    DOWN = "down", "Down"
    WEAKENED = "weakened", "Weakened"


def labels_of(terms: Iterable[Term]) -> list[str]:
    return [term.label for term in terms]
