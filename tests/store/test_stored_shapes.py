from pathlib import Path

from tests.shapes import stored_shapes
from tor_desktop.store.migrations import MIGRATIONS
from tor_desktop.store.schema import FORMAT_VERSION


def test_no_stored_shape_or_action_changes_without_a_new_format():
    """docs/architecture.md says how to change the format."""
    pinned = Path(__file__).with_name(f"format-{FORMAT_VERSION}.txt").read_text(encoding="utf-8")
    assert stored_shapes() == pinned.splitlines()


def test_every_format_has_its_migration():
    assert list(MIGRATIONS) == list(range(2, FORMAT_VERSION + 1))
