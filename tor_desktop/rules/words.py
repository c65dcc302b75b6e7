"""Small pieces of English for sentences and sheets."""

from collections.abc import Iterable, Mapping


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def dotted(*items: str) -> str:
    return " · ".join(item for item in items if item)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def spoken(key: str) -> str:
    """A field name or id as words: `skill_points` is "Skill points"."""
    return capitalised(key.replace("_", " ").replace("-", " "))


def sum_of(amount: int, currency: str) -> str:
    """A currency is the name of the hero's field that holds it."""
    if currency.endswith("_points"):
        return counted(amount, currency.removesuffix("s").replace("_", " "))
    return f"{amount} {spoken(currency)}"


def sums_of(amounts: Mapping[str, int]) -> str:
    return listed(sum_of(amount, currency) for currency, amount in amounts.items() if amount) or "nothing"


def quoted(value: object, longest: int = 60) -> str:
    text = str(value)
    return f"“{text if len(text) <= longest else text[:longest] + '…'}”"


def because(reason: str) -> str:
    """The end of a sentence."""
    return f": {reason.rstrip('.')}." if reason else "."
