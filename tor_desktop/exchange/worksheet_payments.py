"""How a worksheet's purchases are paid for, where a sheet that came before it has changed the same figure."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tor_desktop.exchange.both_pages import Purchase, likely_on_the_sheet, price_of
from tor_desktop.exchange.incoming_orders import Reviewed
from tor_desktop.exchange.worksheet_trial import Trial
from tor_desktop.rules.words import listed, sum_of


@dataclass(frozen=True)
class Payments:
    """In one currency. Its two rows propose what is likely, and to leave one out is to have it the other way."""

    currency: str
    struck_off: int
    # Of the row for what is not paid twice. The next is for what is paid besides.
    number: int
    declined: Collection[int]
    # Those of the choices, by the numbers of their rows.
    labels: Mapping[int, str]

    def _likely(self, trial: Trial) -> list[Purchase]:
        own_ranks = trial.price_of_the_sheets_ranks()[self.currency]
        return likely_on_the_sheet(trial.purchases[self.currency], self.struck_off, own_ranks)

    def refund(self, trial: Trial) -> int:
        likely = price_of(self._likely(trial))
        refund = 0 if self.number in self.declined else likely
        if self.number + 1 in self.declined:
            refund += price_of(trial.purchases[self.currency]) - likely
        return refund

    def _named(self, purchases: Sequence[Purchase]) -> str:
        names = listed(self.labels[each.number] for each in purchases)
        return f"{sum_of(price_of(purchases), self.currency)} for {names}"

    def _row(self, told: str, marks: list[str], number: int, purchases: Sequence[Purchase]) -> Reviewed:
        return Reviewed(told, marks, number, about=tuple(each.number for each in purchases))

    def rows(self, trial: Trial, with_means: Trial, with_every_row: Trial) -> Iterator[Reviewed]:
        """The other two trials have all that the sheet struck off to spend, and the last leaves nothing out."""
        likely = self._likely(trial if self.number not in self.declined else with_means)
        if likely and self.number not in self.declined:
            told = f"Not paid twice: {self._named(likely)}, which the player's sheet has struck off already."
            yield self._row(told, ["leave this out if the player spent that on something else"], self.number, likely)

        numbers = {each.number for each in likely}
        besides = [each for each in with_means.purchases[self.currency] if each.number not in numbers]
        if besides and self.number + 1 not in self.declined:
            told = f"Charged on top of the change on the player's sheet: {self._named(besides)}."
            mark = "leave this out if the sheet's figure allows for that already"
            yield self._row(told, [mark], self.number + 1, besides)

        left_out = [each for each in self._likely(with_every_row) if each.number in self.declined]
        if left_out and self.struck_off > price_of(likely):
            told = f"Still spent: {self._named(left_out)}, which the player's sheet has struck off."
            yield self._row(f"{told} To give that back, use Edit.", [], 0, left_out)
