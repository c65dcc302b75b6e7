"""An adversary's figures, read from text as a book lays them out."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from tor_desktop.rules.dice import GANDALF
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.adversaries import Adversary, PlayTables, kinds_of_foe
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import counted, dotted, listed, spoken

StatBlock = Annotated[str, Meta(max_length=4_000)]
Kind = TypeVar("Kind", bound=Adversary)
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
# A label; or a figure, which may be a dash for none, or a Parry with its shield, as in 4+2.
_PIECE = re.compile(rf"{_LABEL.pattern}|(\d{{1,9}})(?:\+(\d{{1,9}}))?|(?<!\S)([-–—])(?!\S)", re.I)
_FIRST_FIGURE = re.compile(rf"\battribute\s+level\b|{_LABEL.pattern}\W{{0,9}}\d", re.I)
_ATTACK = re.compile(r"([^\W\d][^\d\n:,;.()]{0,60}?)\s+(\d{1,9})\s*\(\s*(\d{1,9})\s*/([^()]{1,120})\)")
_HEADINGS = re.compile(r"(combat\s+proficiencies|weapon\s+skills|attacks)\s*:?", re.I)
_ABILITIES = re.compile(r"(fell|special)\s+abilities\s*:?", re.I)
_MISSILES = re.compile(r"bow\b|sling|dart|javelin|thrown|\branged", re.I)


def _figures(text: str) -> Iterator[tuple[str, int]]:
    """Labels take the figures in order, so it does not matter whether they stand beside them or in a row above."""
    waiting: list[str] = []
    for label, number, shield, _ in _PIECE.findall(text):
        if label:
            waiting.append(_FIGURES[fold(label)])
        elif waiting:
            key = waiting.pop(0)
            yield key, int(number or 0)
            if key == "parry" and shield:
                yield "shield", int(shield)


def _named_in(text: str, table: Mapping[str, Named]) -> list[str]:
    return [key for key, row in table.items() if any(fold(name) in fold(text) for name in (row.name, *row.also))]


def _attack(found: re.Match[str], tables: PlayTables) -> dict[str, Any]:
    """In brackets it has its damage, any Edge, its Injury, and then any special damage."""
    name, rank, damage, rest = found.groups()
    figures, _, specials = rest.partition(",")
    *edge, injury = (each.strip() for each in figures.split("/"))
    attack = {
        "name": name.strip(" *"),
        "rank": int(rank),
        "damage": int(damage),
        "injury": int(injury) if injury.isdecimal() else 0,
        "ranged": bool(_MISSILES.search(f"{name} {specials}")),
        "spear": "spear" in fold(name),
        "special": _named_in(specials, tables.combat.foe_specials),
        "favoured": "*" in name or "favoured" in fold(specials),
    }
    if edge:
        # An Edge that is a rune is the foe's best face.
        attack["edge"] = int(edge[0]) if edge[0].isdecimal() else GANDALF
    return attack


def _only(kind: type[msgspec.Struct], fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key in kind.__struct_fields__}


def read_stat_block(text: str, tables: PlayTables, kind: type[Kind], weapon: type[msgspec.Struct]) -> Kind:
    """Its name comes first. Whatever follows the heading of its abilities is kept as its note."""
    head, *tail = _ABILITIES.split(text.strip(), maxsplit=1)
    name, _, body = head.partition("\n")
    if start := _FIRST_FIGURE.search(name):
        name, body = name[: start.start()], f"{name[start.start() :]}\n{body}"
    body = _HEADINGS.sub("\n", body)
    figures = dict(_figures(_ATTACK.sub(" ", body)))
    if not (name := name.strip(" ,.:;")):
        raise Refusal("Begin with the adversary's name.")
    if missing := [spoken(key) for key in ("level", "endurance") if key not in figures]:
        raise Refusal(
            f"The text gives no {listed(missing, 'or')}. Write each figure after its name, as in “Endurance 12”."
        )
    note = " ".join(tail[-1].split()) if tail else ""
    if len(note) > _LONGEST_NOTE:
        raise Refusal(f"Its abilities take at most {_LONGEST_NOTE} characters, not {len(note)}.")
    singular = {
        key: Named(name=each.name.removesuffix("s"), also=each.also) for key, each in kinds_of_foe(tables).items()
    }
    fields = figures | {
        "name": name.capitalize() if name.isupper() else name,
        "resolve": bool(re.search(r"\bresolve\b", body, re.I)),
        "large": "greatsize" in fold(text),
        "kinds": [key for key, each in singular.items() if re.search(rf"\b{re.escape(each.name)}", name, re.I)],
        "attacks": [_only(weapon, _attack(each, tables)) for each in _ATTACK.finditer(body)],
        "abilities": _named_in(note, tables.fell_abilities),
        "note": note,
    }
    try:
        return msgspec.convert(_only(kind, fields), kind)
    except msgspec.ValidationError as error:
        field = str(error).rpartition(".")[2].strip("`")
        raise Refusal(
            f"What the text gives for “{spoken(field)}” is more or less than an adversary can have."
        ) from None


def attacks_text(kind: Adversary) -> str:
    return listed(f"{each.name} {each.rank} ({each.damage}/{each.injury})" for each in kind.attacks)


def as_read(kind: Adversary, tables: PlayTables) -> str:
    """For whoever copied it to check."""
    figures = (
        f"Level {kind.level}",
        f"Endurance {kind.endurance}",
        f"Might {kind.might}" if kind.might > 1 else "",
        f"{kind.drive} {kind.hate}",
        f"Parry {kind.parry}{f'+{kind.shield}' if kind.shield else ''}",
        f"Armour {kind.armour}d",
        attacks_text(kind) or counted(0, "attack"),
        listed(tables.fell_abilities[key].name for key in kind.abilities),
    )
    return f"{dotted(*figures)}."
