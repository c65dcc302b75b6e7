"""An adversary's figures, read from text as a book lays them out."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from tor_desktop.rules.dice import GANDALF
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.adversaries import Adversary, PlayTables, Weapon, kinds_of_foe
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, quoted, spoken

StatBlock = Annotated[str, Meta(max_length=4_000)]
AdversaryT = TypeVar("AdversaryT", bound=Adversary)
_LONGEST_NOTE = 1_000
_FIGURES = {
    "attributelevel": "level",
    "level": "level",
    "endurance": "endurance",
    "might": "might",
    "hate": "hate",
    "resolve": "hate",
    "parry": "parry",
    "shield": "shield",
    "armour": "armour",
    "armor": "armour",
    "vocation": "vocation",
}
_LABEL = re.compile(r"\b(attribute\s+level|level|endurance|might|hate|resolve|parry|shield|armou?r|vocation)\b", re.I)
# A figure may be below nought, have a second part as in 4+2 or 3d+4, or be a dash for none.
_FIGURE = r"(?:[-–−](?=\d))?\d{1,9}(?:d\b)?(?:\+\d{1,9}|\s\+\s\d{1,9})?|[-–—](?![\w-])"
_LABELS = rf"(?:{_LABEL.pattern}[\s:|*=]{{0,9}})+"
# Labels and then their figures: one beside its label, or a row of them under a row of labels.
_GROUP = re.compile(rf"(?P<labels>{_LABELS})(?P<figures>(?:\+?(?:{_FIGURE})[\s|*]{{0,9}})*)", re.I)
_FIRST_FIGURE = re.compile(rf"\battribute\s+level\b|{_LABEL.pattern}\W{{0,9}}\d", re.I)
_RANKED = r"(?<![\w-])((?:\d-|[12] ?(?=hand))?[^\W\d][^\d\n:,;.()/]{0,60}?)[:\s]{1,9}(\d{1,9})(?:d\b)?"
_AMOUNT = r"\d{1,9}|[-–—]"
# In brackets: its damage, any Edge, its Injury, and then any remarks.
_BRACKETS = rf"\(\s*({_AMOUNT})\s*[/,]\s*(?:([^\s/,()]{{1,9}})\s*[/,]\s*)?({_AMOUNT})([^()]{{0,120}})\)"
_ATTACK = re.compile(rf"{_RANKED}\s*{_BRACKETS}", re.I)
# Under the heading of its attacks, a name and a rank are enough.
_LISTED_ATTACK = re.compile(rf"{_RANKED}(?:\s*{_BRACKETS}|(?=[ \t\r]*(?:[,;.\n]|$)))", re.I)
_HEADINGS = re.compile(r"(?:combat\s+proficiencies|weapon\s+skills|attacks)\s*:?", re.I)
_ABILITIES = re.compile(r"(fell|special)\s+abilities\s*:?", re.I)
_MISSILES = re.compile(r"bow\b|sling|dart|javelin|thrown|\branged", re.I)
_MANNERS = re.compile(r"\b(favou?red|ranged|thrown|and)\b", re.I)
_GREAT_SIZE = re.compile(r"\bgreat\W{0,3}size\b", re.I)
_USUALLY_GIVEN = ("hate", "parry", "armour")
_MOST_UNREAD = 6


def _pattern_of(row: Named) -> re.Pattern[str]:
    """Any of its names, in whole words."""
    names = (r"\W{0,3}".join(re.findall(r"\w+", name)) or re.escape(name) for name in (row.name, *row.also))
    return re.compile(rf"\b(?:{'|'.join(names)})\b", re.I)


def _abilities_in(text: str, table: Mapping[str, Named]) -> list[str]:
    """A name has a capital or begins an item of a list, so “in spite of” names nothing."""

    def is_a_name(found: re.Match[str]) -> bool:
        return found[0][0].isupper() or bool(re.search(r"(^|[^\w ]|\band) *$", text[: found.start()]))

    return [key for key, row in table.items() if any(map(is_a_name, _pattern_of(row).finditer(text)))]


def _besides_abilities(note: str, table: Mapping[str, Named]) -> str:
    """The items of the note that name none of them."""
    for key in _abilities_in(note, table):
        note = _pattern_of(table[key]).sub(",", note)
    items = (each.strip(" .:") for each in re.split(r"(?:\band\s*)?[,;](?:\s*and\b)?", note))
    return ", ".join(each for each in items if fold(each) not in ("", "none"))


def _amount(text: str) -> int:
    return int(text) if text.isdecimal() else 0


class _Reader:
    """Each method takes what it understands out of the text, so that what is left can be named."""

    def __init__(self, tables: PlayTables, weapon: type[Weapon]) -> None:
        self._tables = tables
        self._usual = msgspec.structs.asdict(weapon())
        self.figures: dict[str, int] = {}
        self.attacks: list[dict[str, Any]] = []
        self.doubts: list[str] = []

    def read(self, body: str) -> None:
        before, *listing = _HEADINGS.split(body)
        parts = _ATTACK.sub(self._attack, before), *(_LISTED_ATTACK.sub(self._listed, each) for each in listing)
        rest = _GROUP.sub(self._group, "\n".join(parts))
        lines = (" ".join(line.split()).strip(" ,;.:/|") for line in _GREAT_SIZE.sub("", rest).splitlines())
        if unread := [quoted(line) for line in lines if re.search(r"\w", line)]:
            more = ["more"] if unread[_MOST_UNREAD:] else []
            self.doubts.append(f"Not read: {listed((*unread[:_MOST_UNREAD], *more))}.")

    def _group(self, found: re.Match[str]) -> str:
        keys = [_FIGURES[fold(label)] for label in _LABEL.findall(found["labels"])]
        figures = re.findall(_FIGURE, found["figures"], re.I)
        if not figures:
            return found[0]
        if len(keys) == 1 and figures[1:] and not figures[0][-1].isalnum():
            # The dash only parts the label from its figure.
            del figures[0]
        if len(figures) == 1:
            keys = keys[-1:]
        elif len(figures) == len(keys) - 1 and "parry" in keys:
            # A dash for no Parry is easily lost in copying.
            keys.remove("parry")
        elif len(figures) < len(keys):
            labels = listed(map(spoken, keys))
            raise Refusal(f"There are only {len(figures)} figures for {labels}. Write each after its name.")
        for key, figure in zip(keys, figures, strict=False):
            self._figure(key, figure)
        return f"\n{' '.join(figures[len(keys) :])}\n"

    def _figure(self, key: str, figure: str) -> None:
        numbers = [int(each) for each in re.findall(r"\d+", figure)]
        if key in self.figures:
            self.doubts.append(f"{spoken(key)} is given twice, and the first is taken.")
            return
        self.figures[key] = numbers[0] if figure[0].isdecimal() else 0
        if numbers and not figure[0].isdecimal():
            self.doubts.append(f"{spoken(key)} cannot be below 0, so {figure} is taken as 0.")
        elif numbers[1:] and key == "parry":
            self.figures["shield"] = numbers[1]
        elif numbers[1:]:
            self.doubts.append(f"The +{numbers[1]} of its {spoken(key)} is not kept; allow for it at the table.")

    def _keep(self, name: str, rank: str, remarks: str, **figures: object) -> str:
        """Notes one attack, and returns its name."""
        plain = re.sub(r"^(and|or)\s+", "", name.strip(" *"))
        attack = {
            "name": plain,
            "rank": int(rank),
            "ranged": bool(_MISSILES.search(f"{name} {remarks}")),
            "spear": "spear" in fold(name),
            "favoured": "*" in name or bool(re.search(r"favou?red", remarks, re.I)),
            **figures,
        }
        self.attacks.append({key: value for key, value in attack.items() if key in self._usual})
        lacking = (key for key in ("damage", "edge", "injury") if key in self._usual and key not in figures)
        if assumed := listed(f"{spoken(key)} {self._usual[key]}" for key in lacking):
            self.doubts.append(f"Assumed for {plain}: {assumed}.")
        return plain

    def _listed(self, found: re.Match[str]) -> str:
        if found[3]:
            return self._attack(found)
        if _LABEL.fullmatch(found[1].split()[-1]):
            return found[0]
        self._keep(found[1], found[2], "")
        return "\n"

    def _attack(self, found: re.Match[str]) -> str:
        name, rank, damage, edge, injury, remarks = found.groups()
        figures: dict[str, object] = {"damage": _amount(damage), "injury": _amount(injury)}
        unread = _MANNERS.sub("", remarks)
        if edge and "edge" in self._usual:
            # An Edge that is a rune is the foe's best face.
            figures["edge"] = int(edge) if edge.isdecimal() else GANDALF
        elif edge:
            unread = f"{edge} {unread}"
        if "special" in self._usual:
            patterns = {key: _pattern_of(row) for key, row in self._tables.combat.foe_specials.items()}
            figures["special"] = [key for key, pattern in patterns.items() if pattern.search(remarks)]
            for pattern in patterns.values():
                unread = pattern.sub("", unread)
        name = self._keep(name, rank, remarks, **figures)
        if words := " ".join(re.findall(r"\w+", unread)):
            self.doubts.append(f"Not read for {name}: {quoted(words)}.")
        return "\n"


def _name_and_body(text: str) -> tuple[str, str]:
    """The name is the first line, as far as any figure on it."""
    line, _, body = text.partition("\n")
    figure = _FIRST_FIGURE.search(line)
    end = figure.start() if figure else len(line)
    return line[:end].strip(" ,.:;"), f"{line[end:]}\n{body}"


def _kinds_in(name: str, tables: PlayTables) -> list[str]:
    """Those that a word of the name begins with, as “Orc guard” is one of the Orcs."""
    stems = {key: each.name.removesuffix("s") for key, each in kinds_of_foe(tables).items()}
    return [key for key, stem in stems.items() if re.search(rf"\b{re.escape(stem)}", name, re.I)]


def _made_from(fields: Mapping[str, Any], kind: type[AdversaryT]) -> AdversaryT:
    """Of those fields that the edition's adversary has."""
    try:
        return msgspec.convert({key: value for key, value in fields.items() if key in kind.__struct_fields__}, kind)
    except msgspec.ValidationError as error:
        field = spoken(str(error).rpartition(".")[2].strip("`"))
        raise Refusal(f"What the text gives for “{field}” is more or less than an adversary can have.") from None


def read_stat_block(
    text: str, tables: PlayTables, kind: type[AdversaryT], weapon: type[Weapon]
) -> tuple[AdversaryT, list[str]]:
    """The adversary, and sentences that say what was not read or was assumed.

    Its name comes first. Whatever follows the heading of its abilities is kept as its note.
    """
    head, *tail = _ABILITIES.split(text.strip(), maxsplit=1)
    abilities = tail[-1] if tail else ""
    name, body = _name_and_body(head)
    reader = _Reader(tables, weapon)
    reader.read(body)
    figures = reader.figures
    if not name:
        raise Refusal("Begin with the adversary's name.")
    if missing := [spoken(key) for key in ("level", "endurance") if key not in figures]:
        raise Refusal(
            f"The text gives no {listed(missing, 'or')}. Write each figure after its name, as in “Endurance 12”."
        )
    note = " ".join(abilities.split())
    if len(note) > _LONGEST_NOTE:
        raise Refusal(f"Its abilities take at most {_LONGEST_NOTE} characters, not {len(note)}.")
    fields = figures | {
        "name": name.capitalize() if name.isupper() else name,
        "resolve": bool(re.search(r"\bresolve\b", body, re.I)),
        "large": bool(_GREAT_SIZE.search(text)),
        "kinds": _kinds_in(name, tables),
        "attacks": reader.attacks,
        "abilities": _abilities_in(abilities, tables.fell_abilities),
        "note": note,
    }
    adversary = _made_from(fields, kind)
    lacking = (key for key in _USUALLY_GIVEN if key not in figures)
    assumed = listed(f"{spoken(key)} {getattr(adversary, key)}" for key in lacking)
    idle = _besides_abilities(note, tables.fell_abilities)
    doubts = (
        assumed and f"Assumed, since the text gives none: {assumed}.",
        *reader.doubts,
        idle and f"Only a note, which does nothing by itself: {quoted(idle)}.",
    )
    return adversary, list(filter(None, doubts))
