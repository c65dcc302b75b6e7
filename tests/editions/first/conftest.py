from functools import partial

import pytest


@pytest.fixture
def make_table(make_table):
    return partial(make_table, rules="first-edition")
