import threading
from contextlib import contextmanager

import pytest

from league import right_of_way
from league.right_of_way import give_way, serving
from league.services.changes import writing

# Long enough that no test ends because it has run out.
AGES = 60


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(right_of_way, "GOES_FIRST_SECONDS", AGES)
    monkeypatch.setattr(right_of_way, "GOES_ON_SECONDS", -1)


@contextmanager
def another_request(*, is_write):
    """Yields what ends it."""
    begun, end = threading.Event(), threading.Event()

    def run():
        with serving(is_write=is_write):
            begun.set()
            end.wait(AGES)

    thread = threading.Thread(target=run)
    thread.start()
    begun.wait()
    yield end
    end.set()
    thread.join()


def waited_for(end):
    timer = threading.Timer(0.2, end.set)
    timer.start()
    give_way()
    timer.cancel()
    return end.is_set()


@pytest.mark.parametrize("own_is_write", [False, True])
@pytest.mark.parametrize("other_is_write", [False, True])
def test_long_work_waits_for_a_write_and_for_nothing_else(own_is_write, other_is_write):
    with another_request(is_write=other_is_write) as end, serving(is_write=own_is_write):
        assert waited_for(end) == other_is_write


@pytest.mark.parametrize(("constant", "seconds"), [("GOES_FIRST_SECONDS", 0), ("GOES_ON_SECONDS", AGES)])
def test_nobody_waits_for_an_old_write_and_a_young_request_for_nobody(monkeypatch, constant, seconds):
    monkeypatch.setattr(right_of_way, constant, seconds)
    with another_request(is_write=True) as end, serving(is_write=False):
        assert not waited_for(end)


def test_whoever_holds_the_lock_goes_on(league):
    with another_request(is_write=True) as end, serving(is_write=True), writing(league):
        assert not waited_for(end)


def test_whoever_has_waited_goes_on_for_as_long(monkeypatch):
    with serving(is_write=False):
        with another_request(is_write=True) as first:
            assert waited_for(first)
        stopped_at = right_of_way.monotonic() - 0.1
        monkeypatch.setattr(right_of_way, "monotonic", lambda: stopped_at)
        with another_request(is_write=True) as second:
            assert not waited_for(second)


def test_work_outside_a_request_never_waits():
    with another_request(is_write=True) as end:
        assert not waited_for(end)
