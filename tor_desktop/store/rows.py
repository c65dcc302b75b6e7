"""How an order and a summary are cut down for the chronicle's tables."""

import hashlib
from typing import Any

import msgspec

_LONGEST_SUMMARY = 1_500
# Fields of an order that its changes repeat. Past this length, a digest is stored in their place.
_REPEATED_FIELDS = ("notes", "backstory", "looks", "loremaster_notes", "portrait", "arrival", "reversals")
_LONGEST_REPEATED = 80


def brief(summary: str) -> str:
    return summary if len(summary) <= _LONGEST_SUMMARY else f"{summary[:_LONGEST_SUMMARY]}…"


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def stored_order(order: dict[str, Any]) -> str:
    long = (field for field in _REPEATED_FIELDS if len(msgspec.json.encode(order.get(field))) > _LONGEST_REPEATED)
    return msgspec.json.encode(order | {field: f"digest {digest(order[field])}" for field in long}).decode()
