import pytest

from tests.support.queues import teams_of


@pytest.fixture
def blue(lobby):
    return teams_of(lobby)[0]


@pytest.fixture
def orange(lobby):
    return teams_of(lobby)[1]
