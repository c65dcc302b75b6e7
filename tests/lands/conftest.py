import pytest

from tests.lands.company import EDITIONS, FIRST, SECOND, seat


@pytest.fixture(params=EDITIONS)
def either(request, make_table):
    return seat(make_table, request.param)


@pytest.fixture
def first(make_table):
    return seat(make_table, FIRST)


@pytest.fixture
def second(make_table):
    return seat(make_table, SECOND)
