"""Reading a figure as a player writes it in a box."""

import re
import unicodedata
from typing import NamedTuple

from tor_desktop.rules.record import LARGEST_NUMBER
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted

_LONGEST = 30
_DASHES = str.maketrans("−–—", "---")
# In thousands, or plain. "1.000" and "12 100" could each be two things, and are neither.
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}| 0[0-9]{2})+|[0-9]+)"
_SUM = re.compile(rf"[+-]?{_NUMBER}(?:[+-]{_NUMBER})*")
_OUT_OF = re.compile(r"([0-9]+)/([0-9]+)")
_NO_FRACTION = re.compile(r"[.,]0{0,2}$")


class Figure(NamedTuple):
    amount: int
    # The sum as written, unless it is a bare number.
    written: str = ""

    @property
    def step(self) -> str:
        """The sum, if it begins with a sign: it is then added to what the box held."""
        return self.written if self.written.startswith(("+", "-")) else ""


def terms_in(written: str) -> list[int]:
    return [int(term) for term in re.findall("[+-]?[0-9]+", written)]


def read_figure(text: str) -> Figure:
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())
    plain = _NO_FRACTION.sub("", re.sub(r" ?([+/-]) ?", r"\1", plain))
    if len(plain) <= _LONGEST:
        if (share := _OUT_OF.fullmatch(plain)) and int(share[1]) <= int(share[2]):
            plain = share[1]
        if _SUM.fullmatch(plain):
            plain = re.sub("[, ]", "", plain)
            terms = terms_in(plain)
            amount = sum(terms)
            if max(map(abs, (amount, *terms))) > LARGEST_NUMBER:
                raise Refusal(f"{quoted(text)} is more than {LARGEST_NUMBER:,}.")
            return Figure(amount, "" if plain.isdigit() else plain)
    raise Refusal(f"{quoted(text)} is no whole number, nor a plain sum such as 80+10.")
