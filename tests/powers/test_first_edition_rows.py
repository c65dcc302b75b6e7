"""Every blessing, virtue and reward of the first edition changes some figure, roll or choice."""

import pytest

from tests.powers.first_blessings import BLESSINGS
from tests.powers.first_rewards import REWARDS, UNDERTAKINGS
from tests.powers.first_stage import TABLES, Stage
from tests.powers.first_virtues import VIRTUES
from tests.powers.walk import assert_changes, each_case

# Its one figure is for Eye Awareness, which the first edition's rules here do not have.
STORY_ONLY = {"virtues": {"grim-of-aspect"}}
CASES = {"blessings": BLESSINGS, "virtues": VIRTUES, "rewards": REWARDS, "undertakings": UNDERTAKINGS}


@pytest.fixture
def stages(make_table):
    return lambda kind, key: [Stage(make_table, kind, key, has=has) for has in (False, True)]


@pytest.mark.parametrize("kind", CASES)
def test_every_row_has_a_case_or_is_only_story(kind):
    rows = {key for key, row in getattr(TABLES, kind).items() if kind != "undertakings" or row.powers}
    played = {key for key, cases in CASES[kind].items() if cases}
    story = STORY_ONLY.get(kind, set())
    assert sorted([*played, *story]) == sorted(rows)


@each_case(BLESSINGS)
def test_a_blessing(stages, key, play, without, with_it):
    assert_changes(play, stages("blessings", key), without, with_it)


@each_case(VIRTUES)
def test_a_virtue(stages, key, play, without, with_it):
    assert_changes(play, stages("virtues", key), without, with_it)


@each_case(REWARDS)
def test_a_reward(stages, key, play, without, with_it):
    assert_changes(play, stages("rewards", key), without, with_it)


@each_case(UNDERTAKINGS)
def test_an_undertaking(stages, key, play, without, with_it):
    assert_changes(play, stages("undertakings", key), without, with_it)
