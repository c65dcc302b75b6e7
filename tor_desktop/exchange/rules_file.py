"""A group's house rules as one TOML file: docs/house-rules.md has the format."""

from pathlib import Path
from typing import Any

import tomli_w
from msgspec.structs import replace

from tor_desktop.campaign.house_rules.actions import ChangeRules
from tor_desktop.campaign.house_rules.entries import NONE
from tor_desktop.campaign.house_rules.rulebook import Rulebook
from tor_desktop.campaign.house_rules.tree import SWITCHES
from tor_desktop.campaign.parsing import read
from tor_desktop.campaign.rule_data import find_edition, manifest_of
from tor_desktop.campaign.secrecy import public_company
from tor_desktop.exchange.files import as_text, read_file, refusals_within
from tor_desktop.exchange.toml_text import LARGEST_FILE, read_toml
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import quoted
from tor_desktop.store.changes import plain
from tor_desktop.store.migrations import UNSTATED, upgraded_order


def _spelt_out(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _spelt_out(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_spelt_out, value))
    return NONE if value is None else value


def _changed_places(company: Company) -> list[str]:
    book = Rulebook(company)
    shown = {section.key for section in book.sections()}
    return [each.place for each in book.changes() if each.path[0] in shown]


def _modules_to_send(company: Company) -> list[str]:
    """Those that the group chose to add, and those without which some change would wait."""
    usual = manifest_of(company.rules).usual_modules
    changed = _changed_places(company)
    return [
        module
        for module in company.modules
        if module not in usual
        or changed
        != _changed_places(replace(company, modules=tuple(each for each in company.modules if each != module)))
    ]


def rules_file(company: Company, *, with_secrets: bool = False) -> bytes:
    """Players take in the group's rules too, so the Loremaster's tables go only `with_secrets`."""
    company = company if with_secrets else public_company(company)
    switched_on = {"modules": _modules_to_send(company), "settings": company.settings}
    heading = {"rules": company.rules} | {kind: keys for kind, keys in switched_on.items() if keys}
    return tomli_w.dumps(heading | _spelt_out(plain(company.house_rules)), indent=2).encode()


def read_rules_file(path: Path, game: BaseGame) -> ChangeRules:
    data = read_file(path, LARGEST_FILE)
    with refusals_within(path.name):
        changes = read_toml(as_text(data), "It", "a file of house rules")
        heading = {fold(key): changes.pop(key) for key in list(changes) if fold(key) in ("rules", *SWITCHES)}
        if fold(str(rules := heading.pop("rules", game.company.rules))) != fold(game.company.rules):
            raise Refusal(f"It is for the rules {quoted(rules)}, and this campaign uses {game.company.rules}.")
        order = upgraded_order(UNSTATED, game.company.rules, {"do": ChangeRules.order_name(), "changes": changes})
        action = read(heading | {"changes": order["changes"]}, ChangeRules)
        # A file only ever switches on.
        action = replace(action, **{kind: (*getattr(game.company, kind), *getattr(action, kind)) for kind in heading})
        game.fork().run(action)
    return action


def edition_of_rules(path: Path) -> str | None:
    """If the file names one."""
    data = read_file(path, LARGEST_FILE)
    with refusals_within(path.name):
        changes = read_toml(as_text(data), "It", "a file of house rules")
        return next((find_edition(str(value)) for key, value in changes.items() if fold(key) == "rules"), None)
