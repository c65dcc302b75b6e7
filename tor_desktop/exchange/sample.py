"""The sample company, built by playing its history through the real actions."""

from pathlib import Path

from tor_desktop.campaign.documents import create_campaign
from tor_desktop.campaign.file_names import unused_path
from tor_desktop.campaign.rule_data import RESOURCES, manifest_of
from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange.files import make_folder
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line

HISTORY = ("heroes", "history")
YEARS_END = "years-end"


def sample_actions(edition: str, part: str) -> list[Action]:
    text = RESOURCES.joinpath(f"sample/{edition}/{part}.toml").read_text(encoding="utf-8")
    return read_orders(text, part, edition).actions


def play_sample(session: Session, part: str) -> list[Line]:
    """Each action is a step of its own, as if clicked."""
    return [line for action in sample_actions(session.edition.id, part) for line in session.commit([action])]


def create_sample(parent: Path, edition: str = DEFAULT_EDITION) -> Path:
    """In a new folder of its own, on the eve of its Year's End."""
    manifest = manifest_of(edition)
    name = manifest.sample.name
    year = manifest.sample.first_year
    folder = unused_path(parent / name)
    make_folder(folder)
    path = folder / f"{name}{SUFFIX}"
    create_campaign(path, edition, name=name, year=year, switched_on=manifest.usual_modules)
    with Session(path) as session:
        for part in HISTORY:
            play_sample(session, part)
    return path
