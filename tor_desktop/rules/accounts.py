"""The accounts of a hero or of the company's purse."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Posting(NamedTuple):
    """One sentence's worth of changes, by currency, and the balances that they left."""

    year: int
    cause: str
    changes: Mapping[str, int]
    balances: Mapping[str, int]
    # They are 0 for what the file does not tell of.
    step: int = 0
    act: int = 0
    # The cause in fewer words, if it has such a form.
    headline: str = ""
    is_reverted: bool = False
    is_amended: bool = False
    is_a_correction: bool = False
    can_be_amended: bool = False


class Ledger(NamedTuple):
    # By currency.
    opening: Mapping[str, int]
    postings: Sequence[Posting]

    @property
    def closing(self) -> Mapping[str, int]:
        return self.postings[-1].balances if self.postings else self.opening

    def up_to(self, year: int) -> "Ledger":
        return Ledger(self.opening, [each for each in self.postings if each.year <= year])

    def of_year(self, year: int) -> "Ledger":
        return Ledger(self.up_to(year - 1).closing, [each for each in self.postings if each.year == year])

    def latest(self, count: int) -> "Ledger":
        return Ledger(Ledger(self.opening, self.postings[:-count]).closing, self.postings[-count:])
