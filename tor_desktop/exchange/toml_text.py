"""Reading TOML as people bring it: typed by hand, or pasted from a forum."""

import re
from typing import Any

import tomli

from tor_desktop.rules.refusal import Refusal

LARGEST_FILE = 2_000_000
# tomli's time grows with the square of a dotted key's length.
MOST_DOTS_IN_A_KEY = 20
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,\[])(?:{_KEY_PART}){{{MOST_DOTS_IN_A_KEY}}}")
# Around the whole text. The line ends stay, so that lines keep their numbers.
_FENCE = re.compile(r"(?i)\A(\s*+)(?:```\w*+|\[code[^\]\n]*+\])|(?:```|\[/code\])\s*+\Z")
_QUOTE = "a curly quotation mark", 'Type a straight one (") in its place'
_SPACE = "a no-break space", "Type an ordinary space in its place"
# Characters that forums and word processors put in, each with what it is called and its cure.
_STRAYS = {
    **dict.fromkeys("“”„‘’«»", _QUOTE),
    **dict.fromkeys("\u00a0\u202f\u2007", _SPACE),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", ("an invisible character", "Type the line again")),
    **dict.fromkeys("–—−", ("a dash", "Type a hyphen (-) in its place")),
}


def _cause(text: str, error: tomli.TOMLDecodeError) -> str:
    # A closing quotation mark that is curly is noticed only at the end of its line.
    line = text.split("\n")[error.lineno - 1]
    culprit = text[error.pos : error.pos + 1]
    if culprit in ("", "\n"):
        culprit = next((letter for letter in reversed(line) if _STRAYS.get(letter) == _QUOTE), "")
    if culprit not in _STRAYS:
        fenced = "it has a code fence (```) among other text. Keep only the lines between the fences"
        return fenced if "```" in text else str(error)
    name, cure = _STRAYS[culprit]
    shown = f"U+{ord(culprit):04X}" if culprit.isspace() or not culprit.isprintable() else culprit
    return f"line {error.lineno} has {name} ({shown}). {cure}, there and wherever else it stands outside quoted text"


def read_toml(text: str, source: str, kind: str) -> dict[str, Any]:
    """A refusal says that the `source` is not that `kind` of file."""
    text = _FENCE.sub(r"\1", text)
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomli.loads(text)
    except RecursionError as error:
        raise Refusal(f"{source} is nested far more deeply than {kind} can be.") from error
    except tomli.TOMLDecodeError as error:
        raise Refusal(f"{source} is not {kind} in TOML: {_cause(text, error)}.") from error
    except ValueError as error:
        raise Refusal(f"{source} is not {kind} in TOML: {error}.") from error
