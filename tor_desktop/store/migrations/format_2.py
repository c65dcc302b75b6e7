"""From format 1 to format 2. The words that it looks for are those that format 1 wrote, which never change."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from tor_desktop.rules.names import fold
from tor_desktop.store.migrations import format_2_play, format_2_story

Plain = dict[str, Any]
NEW_TABLES = ("places", "people", "loose_ends", "maps")

# The start of the id that a player's copy is given.
COPY_OF_FORMAT_1 = "format 1 "
# Format 1 made a ticket for each line of an orders file from the file's id and the line's number.
_TICKET_FROM_AN_ID = re.compile(r"(.+) \d+")
_RING_ORDERS = ("add-ring", "remove-ring", "add-gleam", "remove-gleam", "delay-ring")
_SECRET_ORDERS = ("set-adversary", "remove-adversary", "raise-eye", "reveal", *_RING_ORDERS)
_SECRET_WORDS = ("Eye awareness", "Hunt threshold", "Adversaries ›", "Loremaster's notes", "The company is in ")
_NO_PUBLIC_FIGURES = ("number", "eye_gained")
# The keys of the figures that a hero file had by name, where the key is not simply the name in small letters.
_FIGURE_KEYS = {
    "Maximum Endurance": "max_endurance",
    "Maximum Hope": "max_hope",
    "Shield bonus": "shield",
    "Protection dice": "protection",
    "Useful items": "useful_item_slots",
    "Brawling dice": "brawling",
    "Damage rating": "damage",
    "Ranged Damage rating": "ranged_damage",
    "Dice against Fear": "fear_dice",
    "Piercing roll": "piercing",
    "Load when ridden": "carries_ridden",
    "Load when led": "carries_led",
}


def _way_of_training(detail: str) -> str:
    if detail == "bought outright":
        return "bought"
    return "boosted" if detail.endswith(", boosted") else "rolled"


def _join_goals_to_plans(hero: Plain) -> None:
    """What was typed by hand may be no table at all. That is for its reader to refuse."""
    goals = [{"kind": "goal", **goal} if isinstance(goal, dict) else goal for goal in hero.pop("goals")]
    if isinstance(plans := hero.get("plans", []), list):
        hero["plans"] = plans + goals


def document(rules: str, table: str, record: Plain) -> Plain:
    if table == "company":
        hero = record.pop("copy_for", "")
        record["copy"] = {"id": COPY_OF_FORMAT_1 + hero, "hero": hero} if hero else None
        format_2_play.company(record)
    if table == "heroes" and isinstance(record.get("goals"), list):
        _join_goals_to_plans(record)
    if table == "phases" and rules == "battle-game":
        for part in record["parts"].values():
            for deed in part["deeds"]:
                if deed["step"] == "training":
                    deed["way"] = _way_of_training(deed["detail"])
    return record


def order(rules: str, action: Plain) -> Plain:
    format_2_play.order(rules, action)
    return action


def figures(by_name: dict[str, int]) -> dict[str, int]:
    by_key = {}
    for label, total in by_name.items():
        item, _, name = label.rpartition("'s ")
        key = _FIGURE_KEYS.get(name) or name.lower().replace(" ", "_")
        by_key[f"{item}: {key}" if item else key] = total
    return by_key


def act(row: Plain, action: Plain) -> Plain:
    if action["do"] == "revert":
        # It repeated the changes of the step that it took back.
        action.pop("changes", None)
    from_an_id = _TICKET_FROM_AN_ID.fullmatch(row["ticket"] or "")
    if from_an_id:
        action.pop("ticket", None)
    return row | {"source": from_an_id and f"file {from_an_id[1]}", "sent": None, "withdraws": None, "amends": None}


def _is_about_adversaries(change: Plain) -> bool:
    return change["path"][:2] in (["house_rules", "adversaries"], ["kept_rows", "adversaries"])


def _is_secret(text: str, action: Plain, changes: list[Plain]) -> bool:
    if action["do"] == "write-journal":
        return False
    return (
        action["do"] in _SECRET_ORDERS
        or any(words in text for words in _SECRET_WORDS)
        or any(map(_is_about_adversaries, changes))
    )


def _kind(text: str, action: Plain, *, is_first: bool) -> str:
    if not is_first and text.startswith("Overruled: "):
        return "overrule"
    if not is_first and text.startswith("Those dice were rolled elsewhere"):
        return "dice-sent"
    return str(action["do"])


def _topic(action: Plain) -> str:
    if action["do"] in ("add-reminder", "advance-reminder", "remove-reminder"):
        return f"reminder:{fold(action['name'])}"
    if action["do"] == "set-artefact":
        return f"artefact:{fold(action['name'])}"
    if action["do"] == "adjust":
        return f"adjustment:{fold(action['label'])}"
    return ""


def _shifts(change: Plain) -> Iterator[tuple[str, int, int]]:
    """The whole numbers that it changed in a record: each field, before and after."""
    if change["table"] == "phases":
        return
    if len(change["path"]) == 1:
        candidates = [(change["path"][0], change.get("before"), change.get("after"))]
    elif not change["path"] and "before" not in change:
        candidates = [(field, 0, value) for field, value in change["after"].items()]
    else:
        return
    for field, before, after in candidates:
        if type(before) is int and type(after) is int and before != after and field not in _NO_PUBLIC_FIGURES:
            yield field, before, after


def _teller(rows: list[Plain], key: str, field: str) -> Plain:
    """The sentence that most likely tells of that figure of that record."""
    public = [row for row in rows if not row["secret"]] or rows
    about_it = [row for row in public if key in row["heroes"]] or public
    word = field.split("_")[0]
    naming_it = [row for row in about_it if word in row["text"].lower()]
    # Format 1 kept only the sum of an act's changes. If several sentences share in it, none of them is its cause.
    return public[0] if len(naming_it) > 1 else next(iter(naming_it), about_it[0])


def entries(rows: list[Plain], action: Plain, changes: list[Plain]) -> list[Plain]:
    for row in rows:
        row["secret"] = _is_secret(row["text"], action, changes)
        row["kind"] = _kind(row["text"], action, is_first=row is rows[0])
        row["topics"] = _topic(action)
        row["gist"] = ""
        row["headline"], row["tale"] = format_2_story.retold(row, action)
        row["figures"] = []
    if rows:
        for change in changes:
            for field, before, after in _shifts(change):
                _teller(rows, change["key"], field)["figures"].append([change["key"], field, before, after])
    return [row | {"figures": msgspec.json.encode(row["figures"]).decode()} for row in rows]
