"""A player's own file, for heroes whom no Loremaster keeps in this program."""

from pathlib import Path

from tor_desktop.campaign.documents import create_campaign
from tor_desktop.campaign.file_names import unused_path
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.exchange.rules_file import read_rules_file
from tor_desktop.rules.refusal import Refusal

NAME = "My heroes"


def create_own_file(folder: Path, edition: str, *, house_rules: bool, rules_file: Path | None = None) -> Path:
    """A group's `rules_file` is laid over the usual house rules. Nothing is left behind if it is refused."""
    manifest = manifest_of(edition)
    path = unused_path(folder / f"{NAME}{SUFFIX}")
    switched_on = manifest.usual_modules if house_rules else []
    create_campaign(path, edition, name=NAME, year=None, switched_on=switched_on, solo=bool(manifest.blurb))
    if rules_file:
        try:
            with Session(path) as session:
                session.commit([read_rules_file(rules_file, session.game)])
        except Refusal:
            path.unlink()
            raise
    return path
