"""What an operator sees of background work, and which lane it takes."""

import threading
from datetime import timedelta
from io import StringIO

import pytest
from django.core.cache import caches
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from evenside.hosting import storage
from evenside.hosting.doctor import diagnose
from league.services.games import recompute_ratings
from league.work import chores, threads
from league.work.dispatch import dispatch
from ratings.models import PendingChange, Rating
from ratings.queries import backlog
from tests.support.leagues import ACTOR, START, add_history, play, settle


def output(*args):
    text = StringIO()
    call_command(*args, stdout=text, stderr=StringIO())
    return text.getvalue()


def test_readiness_and_the_doctor_show_rating_lag(client, mode):
    play(mode, "Ana", "Bo")
    PendingChange.objects.update(created_at=F("created_at") - timedelta(minutes=5))
    late = client.get("/readyz")
    assert (late.status_code, late.json()["status"], late.json()["leagues_behind"]) == (200, "lagging", 1)
    assert late.json()["rating_lag_seconds"] >= 300
    with pytest.raises(CommandError, match="Problems found"):
        output("doctor")

    settle()
    caught_up = {"status": "ok", "rating_lag_seconds": 0, "leagues_behind": 0, "waiting_jobs": 0}
    caught_up["job_lag_seconds"] = 0
    assert client.get("/readyz").json() == caught_up
    assert "All ratings are up to date" in output("doctor")


def test_verify_fails_on_damage_and_repairs_it(transactional_db, league):
    add_history(league, 10)
    assert "equal a replay" in output("verify")
    Rating.objects.update(rating=1)
    with pytest.raises(CommandError, match="crew differ from a replay"):
        output("verify", "--league", "crew")
    assert output("verify", "--repair").endswith("equal a replay.\n")
    assert not Rating.objects.filter(rating=1).exists()


def test_only_a_long_replay_takes_the_slow_lane(monkeypatch, league, mode):
    monkeypatch.setattr(backlog, "LONG_REPLAY_GAMES", 10)
    add_history(league, 20)
    lane_for = chores.all_chores()["ratings.catch_up"].lane_for
    play(mode, "Ana", "Bo")
    play(mode, "Ana", "Bo", played_at=START + timedelta(hours=17))
    assert lane_for(league.pk) == "ratings"
    play(mode, "Ana", "Bo", played_at=START)
    assert lane_for(league.pk) == "slow"
    settle()
    recompute_ratings(mode, ACTOR)
    assert lane_for(league.pk) == "slow"


def test_without_a_broker_long_work_leaves_room_for_brief_work(monkeypatch):
    release, brief_done = threading.Event(), threading.Event()

    def run(subject_id):
        release.wait(60) if subject_id else brief_done.set()

    chore = chores.Chore("test", lambda subject_id: "slow" if subject_id else "ratings", run, due=list)
    monkeypatch.setitem(chores.all_chores(), "test", chore)
    monkeypatch.setattr(threads, "due_work", list)
    runner = threads.ThreadRunner()
    runner.start()
    try:
        for subject_id in reversed(range(8)):
            dispatch("test", subject_id)
        assert brief_done.wait(30)
    finally:
        release.set()
        runner.stop()


def test_readiness_fails_while_results_cannot_be_stored(transactional_db, monkeypatch, client, api):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told that it is full.")
    api.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    assert api.post("uploads/", {"text": "x" * 100_000}).status_code == 500
    connection.close()
    full = client.get("/readyz")
    assert (full.status_code, full.json()["status"]) == (503, "cannot_write")

    caches["process"].clear()
    assert client.get("/readyz").status_code == 200
    monkeypatch.setattr(storage, "FULL_DISK_BYTES", 2**70)
    assert client.get("/readyz").status_code == 503


def test_the_doctor_names_a_clock_that_went_back(clock, league):
    clock.shift(timedelta(hours=-1))
    assert any("60 minutes ahead" in finding.text for finding in diagnose() if finding.level == "problem")
