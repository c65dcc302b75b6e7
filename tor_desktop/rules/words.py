"""Small pieces of English for sentences and sheets."""

from collections.abc import Iterable, Mapping


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def hexes_in_words(number: int) -> str:
    return "1 hex" if number == 1 else f"{number} hexes"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def dotted(*items: str) -> str:
    return " · ".join(item for item in items if item)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def spoken(key: str) -> str:
    """A field name or id as words: `skill_points` is "Skill points"."""
    return capitalised(key.replace("_", " ").replace("-", " "))


def currency_name(currency: str, amount: int = 0) -> str:
    """A currency is the name of the hero's field that holds it. Points are plural, unless there is one."""
    if not currency.endswith("_points"):
        return spoken(currency)
    singular = currency.removesuffix("s").replace("_", " ")
    return singular if amount == 1 else f"{singular}s"


def sum_of(amount: int, currency: str) -> str:
    return f"{amount} {currency_name(currency, amount)}"


def sums_of(amounts: Mapping[str, int]) -> str:
    return listed(sum_of(amount, currency) for currency, amount in amounts.items() if amount) or "nothing"


def quoted(value: object, longest: int = 60) -> str:
    text = str(value)
    return f"“{text if len(text) <= longest else text[:longest] + '…'}”"


def shortened(name: str, longest: int) -> str:
    """At the end of a word, unless that would lose much that there is room for."""
    if len(name) <= longest:
        return name
    words = name[:longest].rpartition(" ")[0]
    start = words if 4 * len(words) >= 3 * longest else name[: longest - 1]
    return f"{start.rstrip(' ,;:')}…"


def because(reason: str) -> str:
    """The end of a sentence."""
    return f": {reason.rstrip('.')}." if reason else "."


def stopped(words: str) -> str:
    """With a full stop, unless it ends in a name that has a mark of its own, as Baruk Khazâd! has."""
    return words if words.endswith((".", "!", "?")) else f"{words}."
