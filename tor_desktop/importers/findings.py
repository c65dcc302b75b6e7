"""What a reader tells the user, and what the user can answer."""

from collections.abc import Mapping

from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Record
from tor_desktop.rules.terms import Term

# The answer that keeps a name as it is written. A culture then becomes one of the campaign's own.
AS_WRITTEN = "own"


class Finding(Record):
    topic: str
    text: str


class NameOf(Term):
    """What a name in the file stands for."""

    CULTURE = "culture", "culture"
    CALLING = "calling", "calling"
    LIVING = "living", "Standard of Living"
    VIRTUE = "virtue", "virtue"
    REWARD = "reward", "reward"
    GEAR = "gear", "type of gear"
    FEATURE = "feature", "feature"
    SPECIALITY = "speciality", "speciality"
    FLAW = "flaw", "flaw"
    # Here the name is a reward's, and the answer is one of the hero's items.
    BEARER = "bearer", "item that can bear it"


def name_key(kind: NameOf, written: str) -> str:
    return f"{kind.value}:{fold(written)}"


def typed_key(typed: str) -> str:
    """Of a name as the user gives it: "Féroce", or "reward:Féroce" for that kind only."""
    start, _, rest = typed.partition(":")
    kind = next((each for each in NameOf if each.value == fold(start)), None)
    return name_key(kind, rest) if kind and rest else fold(typed)


class Match(Record):
    """A name in the file that is not one of ours, and what it is taken for."""

    kind: NameOf
    written: str
    # One of the options.
    chosen: str
    options: tuple[tuple[str, str], ...]
    # Only for a culture, which is answered hero by hero.
    hero: str = ""

    @property
    def key(self) -> str:
        return name_key(self.kind, self.hero or self.written)


class Answers(Record):
    """`cultures` are by the hero's folded name, or under "" for any hero. `names` are by `typed_key`."""

    cultures: Mapping[str, str] = {}
    names: Mapping[str, str] = {}

    def for_name(self, kind: NameOf, written: str) -> str:
        return self.names.get(name_key(kind, written)) or self.names.get(fold(written), "")
