"""The sample company, built by playing its history through the real actions."""

from pathlib import Path

from tor_desktop.campaign.rule_data import RESOURCES, manifest_of
from tor_desktop.campaign.session import SUFFIX, Session, create_campaign
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange.files import unused_path
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import Refusal

NAME = "The Ford Company"
FIRST_YEAR = 2961
HISTORY = ("heroes", "history")
YEARS_END = "years-end"


def sample_actions(part: str) -> list[Action]:
    text = RESOURCES.joinpath(f"sample/{part}.toml").read_text(encoding="utf-8")
    return read_orders(text, part, DEFAULT_EDITION).actions


def play_sample(session: Session, part: str) -> list[Line]:
    """Each action is a step of its own, as if clicked."""
    return [line for action in sample_actions(part) for line in session.commit([action])]


def create_sample(parent: Path) -> Path:
    """In a new folder of its own, on the eve of its Year's End."""
    folder = unused_path(parent / NAME)
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise Refusal(f"{folder} cannot be created: {error.strerror}.") from error
    path = folder / f"{NAME}{SUFFIX}"
    modules = [key for key, module in manifest_of(DEFAULT_EDITION).modules.items() if module.default]
    create_campaign(path, DEFAULT_EDITION, name=NAME, year=FIRST_YEAR, switched_on=modules)
    with Session(path) as session:
        for part in HISTORY:
            play_sample(session, part)
    return path
