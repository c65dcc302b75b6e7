"""A fillable worksheet that has come back, as its player's orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from tor_desktop.campaign.orders import filled, read_order
from tor_desktop.exchange.files import refusals_within
from tor_desktop.exchange.orders_file import Heading, Order, Orders, Terms
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import Gap
from tor_desktop.rules.names import find_key, fold, matches
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted

# Orders that were sent say when. Those of a worksheet have no order in time, so all say this.
_SENT = "on a worksheet"


def _chosen(gap: Gap, text: str) -> str:
    """What follows a comma in an option only explains it."""
    options = {key: Named(name=label.partition(",")[0]) for key, label in gap.options.items() if label}
    return next(iter(matches(text, options)), None) or find_key(text, options, gap.key)


def _answer(gap: Gap, text: str) -> object:
    if gap.kind == "several":
        return [_chosen(gap, each) for each in text.split(",") if fold(each)]
    if gap.kind == "number":
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refusal(f"{quoted(text)} is no whole number.")
        return int(text)
    return _chosen(gap, text) if gap.kind == "choice" else text


def _orders(page: Returned, edition: str) -> Iterator[Order]:
    """To write beside a choice is to tick it."""
    number = 0
    for key, offer in page.slip.offers.items():
        written = [(gap, text) for name, gap in offer.gaps.items() if (text := page.typed.get(name))]
        if written or page.typed.get(key):
            with refusals_within(quoted(offer.label)):
                action = filled(
                    read_order(edition, offer.order), {gap.key: _answer(gap, text) for gap, text in written}
                )
            number += 1
            terms = Terms(paid=offer.paid, reaches=dict(offer.reaches))
            yield Order(number, replace(action, ticket=f"{page.slip.id} {key[:40]}"), terms)


def worksheet_orders(page: Returned, source: str, edition: str) -> Orders:
    slip = page.slip
    with refusals_within(source):
        if slip.rules != edition:
            raise Refusal(f"It is a worksheet for the rules {quoted(slip.rules)}, and this campaign uses {edition}.")
        orders = list(_orders(page, edition))
    heading = Heading(campaign=slip.campaign, hero=slip.name, sender=slip.hero, sent=_SENT, phase=slip.phase)
    return Orders(source, heading, orders)
