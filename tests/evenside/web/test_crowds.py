"""A league's crowd is slowed down, and nobody else."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import fmean
from unittest.mock import patch

import pytest
from django.http import HttpResponse
from django.test import RequestFactory
from playwright.sync_api import expect

from evenside.web import crowds
from tests.support.leagues import play
from tests.support.servers import wait_until

PLAYER, ORGANIZER = RequestFactory().get("/"), RequestFactory().get("/", headers={"Cookie": "sessionid=x"})


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(crowds, "monotonic", lambda: now[0])
    monkeypatch.setattr(crowds, "_crowds", {})
    monkeypatch.setattr(crowds, "random", random.Random(1))
    return now


def poll(request=PLAYER, slug="crew"):
    return crowds.paced(request, slug, HttpResponse)


def pause(**who):
    """The mean that its pages are asked for just now."""
    with patch.object(crowds, "FASTER_BY", 0):
        return fmean(int(poll(**who).get("Retry-After", crowds.POLL_SECONDS)) for _ in range(2000))


@contextmanager
def being_answered(count, slug="crew"):
    begun, end = [], threading.Event()

    def answer():
        begun.append(1)
        end.wait(60)
        return HttpResponse()

    with ThreadPoolExecutor(count) as pool:
        for _ in range(count):
            pool.submit(crowds.paced, PLAYER, slug, answer)
        wait_until(lambda: len(begun) == count, "the polls to begin")
        try:
            yield
        finally:
            end.set()


def test_a_few_at_once_keep_their_pace_and_leave_nothing_behind():
    with being_answered(crowds.MANY - 1):
        assert pause() == crowds.POLL_SECONDS
    assert crowds._crowds == {}


def test_polls_that_pile_up_slow_their_own_crowd_until_it_has_calmed_down(clock):
    with being_answered(crowds.MANY):
        for _ in range(round(3 / crowds.SLOWER_BY)):
            assert poll().status_code == 200
    assert pause() == pytest.approx(2 + 3, abs=0.1)
    assert (pause(request=ORGANIZER), pause(slug="other")) == (2, 2)
    clock[0] += crowds.HALF_LIFE_SECONDS
    assert pause() == pytest.approx(2 + 1.5, abs=0.1)
    clock[0] += 10 * crowds.HALF_LIFE_SECONDS
    poll()
    assert crowds._crowds == {}


def test_a_pile_now_and_then_slows_nobody():
    for _ in range(20):
        with being_answered(crowds.MANY):
            for _ in range(5):
                poll()
        for _ in range(20):
            poll()
    assert pause() == 2


def test_a_crowd_never_has_all_the_threads_nor_waits_without_end():
    with being_answered(crowds.MOST):
        assert {poll().status_code for _ in range(1000)} == {204}
        assert (poll(ORGANIZER).status_code, poll(slug="other").status_code) == (200, 200)
    assert pause() == 2 + crowds.SLOWEST


def test_crowds_together_have_no_more_threads_than_one_and_a_lone_watcher_is_still_answered():
    with being_answered(crowds.MOST - 2), being_answered(2, "other"):
        assert (poll().status_code, poll(slug="other").status_code) == (204, 204)
        assert poll(slug="third").status_code == 200
    assert poll(slug="other").status_code == 200


def test_a_page_leaves_out_the_turns_that_it_is_asked_to_and_then_catches_up(
    monkeypatch, phone_of, owner, mode, players
):
    page = phone_of(owner, "games/")
    page.clock.install()
    page.reload()
    asked = []
    page.on("request", lambda request: "x-seen-revision" in request.headers and asked.append(request))
    crowds._crowds["crew", True] = crowds._Crowd(delay=4, since=1000)
    monkeypatch.setattr(crowds, "FASTER_BY", 0)
    with page.expect_response(lambda response: response.headers.get("retry-after") == "6") as answer:
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)
    answer.value.finished()
    wait_until(lambda: page.evaluate("restsUntil.live > Date.now()"), "the answer to be read")
    play(mode, "Ana", "Bo", scores=[17, 3])
    asked.clear()
    page.clock.run_for(4500)
    assert asked == []
    page.clock.resume()
    expect(page.locator("#live")).to_contain_text("17")
