import pytest

from matchmaking.algorithms.rotation import mixer, perfect


@pytest.fixture
def brief_search(monkeypatch):
    """For what must hold however early a search stops."""
    monkeypatch.setattr(mixer, "STEPS_A_ROUND", 12)
    monkeypatch.setattr(perfect, "MOST_STEPS", 10)
