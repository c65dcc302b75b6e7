"""How two versions of a hero differ, in the words of the sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import to_builtins

from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.action import PLAYERS_OWN_FIELDS
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.plans.costs import title_of
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import signed, spoken
from tor_desktop.store.changes import plain
from tor_desktop.store.rows import digest

_LONGEST_SHOWN = 120
# Fields that tie a hero to one campaign, and are no part of the sheet.
_BOOKKEEPING = ("id", "number", "stamps", "focus")
_LABELS = {"dormant": "Still to wake", "backstory": "Background story"}


class Difference(NamedTuple):
    label: str
    before: str
    after: str
    # What is on the earlier sheet and not on the later one, such as an item or a virtue.
    dropped: tuple[str, ...] = ()
    # The part of the sheet that it is in.
    field: str = ""

    @property
    def is_prose(self) -> bool:
        """Whether it is the hero's notes or portrait, which a sentence does not quote."""
        return self.field in PLAYERS_OWN_FIELDS

    @property
    def told(self) -> str:
        return f"{self.label}: {self.before or 'none'} → {self.after or 'none'}"


def _name_of(item: dict[str, Any]) -> str:
    if "figure" in item:
        return f"{item['label']} ({spoken(item['figure'])} {signed(item['amount'])})"
    return str(item.get("name", ""))


def _sheet(game: BaseGame, key: str) -> dict[str, Any]:
    """As `show --json` has it, with whatever else is stored."""
    hero = game.state.heroes[key]
    stored = {field: plain(value) for field, value in to_builtins(hero).items() if field not in _BOOKKEEPING}
    sheet: dict[str, Any] = stored | plain(EDITIONS[game.company.rules].describe_hero(game, hero))
    # A lost mount is stored, but not shown.
    shown = {_name_of(mount) for mount in sheet.get("mounts", ())}
    sheet["lost_mounts"] = [mount["name"] for mount in stored.get("mounts", ()) if mount["name"] not in shown]
    if isinstance(hero, Adventurer):
        sheet["plans"] = [title_of(of_adventurers(game), plan) for plan in hero.plans]
    sheet["portrait"] = sheet["portrait"] and f"picture {digest(sheet['portrait'])[:4]}"
    return sheet


def _shown(value: object) -> str:
    if isinstance(value, bool | None):
        return "yes" if value else ""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}… ({len(text)} characters)"


def _item_differences(label: str, before: list[Any], after: list[Any]) -> Iterator[Difference]:
    old = {_name_of(item): item for item in before}
    new = {_name_of(item): item for item in after}
    for name in old | new:
        if name not in new:
            yield Difference(label, name, "", (name,))
        elif name not in old:
            yield Difference(label, "", name)
        else:
            yield from _differences(f"{label}: {name}", old[name], new[name])


def _differences(label: str, before: Any, after: Any) -> Iterator[Difference]:
    if before == after:
        return
    if isinstance(before, dict) or isinstance(after, dict):
        old = before or {}
        new = after or {}
        for key in old | new:
            yield from _differences(f"{label}: {_LABELS.get(key) or spoken(key)}", old.get(key), new.get(key))
    elif isinstance(before, list) and isinstance(after, list):
        if any(isinstance(item, dict) for item in before + after):
            yield from _item_differences(label, before, after)
        else:
            dropped = Counter(map(str, before)) - Counter(map(str, after))
            yield Difference(label, _shown(before), _shown(after), tuple(dropped))
    elif _shown(before) or _shown(after):
        yield Difference(label, _shown(before), _shown(after))


def differences_between(before: BaseGame, after: BaseGame, key: str) -> list[Difference]:
    old = _sheet(before, key)
    new = _sheet(after, key)
    return [
        difference._replace(field=field)
        for field in old | new
        for difference in _differences(_LABELS.get(field) or spoken(field), old.get(field), new.get(field))
    ]
