"""How a worksheet's purchases and incomes count, where a sheet that came before it has changed the same figure."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tor_desktop.exchange.both_pages import (
    Income,
    Likely,
    OnTheSheet,
    Purchase,
    amount_of,
    likely_on_the_sheet,
    price_of,
)
from tor_desktop.exchange.incoming_orders import Reviewed
from tor_desktop.exchange.worksheet_trial import Allowance, Trial
from tor_desktop.rules.words import listed, sum_of

_UNLESS_ALLOWED_FOR = "leave this out if the sheet's figure allows for that already"


@dataclass(frozen=True)
class Payments:
    """In one currency. Its rows propose what is likely, and to leave one out is to have it the other way."""

    currency: str
    struck_off: int
    gained: int
    # Of the row for what is not paid twice. The next is for what is paid besides.
    number: int
    # The same for incomes.
    income_number: int
    declined: Collection[int]
    # Those of the choices, by the numbers of their rows.
    labels: Mapping[int, str]

    def _likely(self, trial: Trial) -> Likely:
        own_ranks = trial.price_of_the_sheets_ranks()[self.currency]
        sheet = OnTheSheet(self.gained - self.struck_off, self.struck_off, self.gained, own_ranks)
        return likely_on_the_sheet(trial.purchases[self.currency], trial.incomes[self.currency], sheet)

    def _as_decided(self, number: int, likely: int, whole: int) -> int:
        amount = 0 if number in self.declined else likely
        if number + 1 in self.declined:
            amount += whole - likely
        return amount

    def allowance(self, trial: Trial) -> Allowance:
        likely = self._likely(trial)
        paid = price_of(trial.purchases[self.currency])
        income = amount_of(trial.incomes[self.currency])
        return Allowance(
            struck_off=self._as_decided(self.number, price_of(likely.purchases), paid),
            added=self._as_decided(self.income_number, amount_of(likely.incomes), income),
        )

    def _named(self, purchases: Sequence[Purchase]) -> str:
        names = listed(self.labels[each.number] for each in purchases)
        return f"{sum_of(price_of(purchases), self.currency)} for {names}"

    def _row(self, told: str, marks: list[str], number: int, about: Sequence[Purchase | Income]) -> Reviewed:
        return Reviewed(told, marks, number, about=tuple(each.number for each in about))

    def rows(self, trial: Trial, with_means: Trial, with_every_row: Trial) -> Iterator[Reviewed]:
        """The other two trials have all that the sheet struck off to spend, and the last leaves nothing out."""
        likely = self._likely(trial if self.number not in self.declined else with_means).purchases
        if likely and self.number not in self.declined:
            told = f"Not paid twice: {self._named(likely)}, which the player's sheet has struck off already."
            yield self._row(told, ["leave this out if the player spent that on something else"], self.number, likely)

        numbers = {each.number for each in likely}
        besides = [each for each in with_means.purchases[self.currency] if each.number not in numbers]
        if besides and self.number + 1 not in self.declined:
            told = f"Charged on top of the change on the player's sheet: {self._named(besides)}."
            yield self._row(told, [_UNLESS_ALLOWED_FOR], self.number + 1, besides)

        left_out = [each for each in self._likely(with_every_row).purchases if each.number in self.declined]
        if left_out and self.struck_off > price_of(likely):
            told = f"Still spent: {self._named(left_out)}, which the player's sheet has struck off."
            yield self._row(f"{told} To give that back, use Edit.", [], 0, left_out)

        yield from self._rows_of_incomes(trial, with_every_row)

    def _income_of(self, incomes: Sequence[Income]) -> str:
        return f"the income of {sum_of(amount_of(incomes), self.currency)}"

    def _rows_of_incomes(self, trial: Trial, with_every_row: Trial) -> Iterator[Reviewed]:
        number = self.income_number
        likely = self._likely(trial).incomes
        if likely and number not in self.declined:
            told = f"Not counted twice: {self._income_of(likely)}, which the player's sheet has added already."
            yield self._row(told, ["leave this out if the player gained that in another way"], number, likely)

        besides = [each for each in trial.incomes[self.currency] if each not in likely]
        if besides and number + 1 not in self.declined:
            told = f"Added on top of the change on the player's sheet: {self._income_of(besides)}."
            yield self._row(told, [_UNLESS_ALLOWED_FOR], number + 1, besides)

        if left_out := [each for each in self._likely(with_every_row).incomes if each.number in self.declined]:
            told = f"Still gained: {self._income_of(left_out)}, which the player's sheet has added."
            yield self._row(f"{told} To take that away, use Edit.", [], 0, left_out)
