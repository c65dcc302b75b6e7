"""From format 1 to format 2. The words that it looks for are those that format 1 wrote, which never change."""

import re
from typing import Any

Plain = dict[str, Any]
# Format 1 made a ticket for each line of an orders file from the file's id and the line's number.
_TICKET_FROM_AN_ID = re.compile(r"(.+) \d+")
_SECRET_ORDERS = ("set-adversary", "remove-adversary", "raise-eye", "reveal")
_SECRET_WORDS = ("Eye awareness", "Hunt threshold", "Adversaries ›", "Loremaster's notes", "The company is in ")


def document(rules: str, table: str, record: Plain) -> Plain:
    if table == "company":
        hero = record.pop("copy_for", "")
        record["copy"] = {"id": f"format 1 {hero}", "hero": hero} if hero else None
    return record


def order(rules: str, action: Plain) -> Plain:
    if action["do"] == "revert":
        # It repeated the changes of the step that it took back.
        action.pop("changes", None)
    if _TICKET_FROM_AN_ID.fullmatch(action.get("ticket", "")):
        del action["ticket"]
    return action


def act(row: Plain, action: Plain, changes: list[Plain]) -> Plain:
    from_an_id = _TICKET_FROM_AN_ID.fullmatch(row["ticket"] or "")
    return row | {"source": from_an_id and f"file {from_an_id[1]}", "sent": None, "withdraws": None}


def _is_about_adversaries(change: Plain) -> bool:
    return change["path"][:2] in (["house_rules", "adversaries"], ["kept_rows", "adversaries"])


def entry(row: Plain, action: Plain, changes: list[Plain]) -> Plain:
    if action["do"] == "write-journal":
        return row | {"secret": False}
    is_secret = (
        action["do"] in _SECRET_ORDERS
        or any(words in row["text"] for words in _SECRET_WORDS)
        or any(map(_is_about_adversaries, changes))
    )
    return row | {"secret": is_secret}
