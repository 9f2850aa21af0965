"""Leagues take turns at jobs, leases outlive no step of the clock, and long writes come in parts."""

import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from league.errors import Conflict, LeagueGone
from league.models import Job, League, Lease
from league.queries.leagues import find_mode
from league.services import changes, deletion
from league.services.leagues import create_league
from league.work import deadlines, jobs, waiting
from league.work.leases import hold
from ratings.models import PendingChange
from tests.evenside.access.world import plant
from tests.support.leagues import ACTOR, play, settle
from tests.support.races import race


@pytest.fixture
def done(monkeypatch):
    """The names of the jobs that have been done, of the kinds "report" and "draw"."""
    names = []
    for kind, lane in (("report", "slow"), ("draw", "prompt")):
        monkeypatch.setitem(jobs._handlers, kind, lambda job, progress: names.append(job.params["name"]))
        monkeypatch.setitem(jobs._lanes, kind, lane)
    return names


def ask(league, kind, *names):
    return [jobs.request_job(league, kind, {"name": name}) for name in names]


def test_leagues_take_turns_whichever_job_a_message_names(league, done):
    *_, last = ask(league, "report", "a1", "a2", "a3")
    ask(create_league(ACTOR, "Second"), "report", "b1", "b2")
    ask(create_league(ACTOR, "Third"), "report", "c1")
    for _ in range(7):
        jobs.run_next_job(last.pk)
    assert done == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_a_league_fills_no_lane_and_its_reports_hold_up_none_of_its_rounds(league, done):
    ask(league, "report", "first", "second")
    [draw], [other] = ask(league, "draw", "own"), ask(create_league(ACTOR, "Second"), "report", "other")
    with hold(*jobs.turns()[0].lease):
        assert jobs.jobs_in_turn() == [draw.pk, other.pk]
        assert [jobs.lane_of(each.pk) for each in (draw, other)] == ["prompt", "slow"]


def test_readiness_tells_of_a_job_that_no_worker_takes(client, league, done):
    ask(league, "report", "first", "second")
    Job.objects.update(queued_at=timezone.now() - timedelta(minutes=2))
    late = client.get("/readyz").json()
    assert (late["status"], late["job_lag_seconds"] >= 120) == ("lagging", True)
    with hold(*jobs.turns()[0].lease):
        assert client.get("/readyz").json()["status"] == "ok"


def test_only_so_many_requests_wait_for_jobs(monkeypatch, league, done):
    [ours], [theirs] = ask(league, "report", "a"), ask(create_league(ACTOR, "Second"), "report", "b")
    monkeypatch.setitem(waiting._waiting, league.pk, waiting.MOST_OF_A_LEAGUE)
    with pytest.raises(Conflict, match="Try again"):
        waiting.wait_for(ours, 0)
    assert waiting.wait_for(theirs, 0) == theirs


def test_a_dead_workers_lease_does_not_outlast_a_clock_that_is_set_back(clock, league, mode):
    play(mode, "Ana", "Bo")
    Lease.objects.create(name=f"ratings:{league.pk}", expires_at=timezone.now() + timedelta(seconds=15))
    settle()
    assert PendingChange.objects.exists()
    clock.shift(timedelta(hours=-1))
    settle()
    assert not PendingChange.objects.exists()


def test_deadlines_count_after_the_clock_is_set_back(clock):
    clock.move_to(deadlines.STARTED_AT - timedelta(hours=1))
    assert deadlines.watched_since() < timezone.now() - timedelta(seconds=10)


def rows():
    ours = [
        model for model in apps.get_models() if model._meta.app_label in ("league", "matchmaking", "ratings")
    ]
    return {model._meta.label: model._base_manager.count() for model in ours if model.__name__ != "User"}


def test_a_deleted_league_is_shut_at_once_and_then_goes_in_parts(monkeypatch, client, league, mode):
    play(mode, "Ana", "Bo")
    settle()
    before, planted = rows(), plant("gone", "x")
    deletion.delete_league(planted.league)
    client.force_login(planted.users["owner"])
    assert "leaguex" not in client.get("/").text
    assert not planted.league.webhooks.exists()
    with pytest.raises(LeagueGone):
        play(find_mode(planted.league), "Ana", "Bo")

    monkeypatch.setattr(deletion, "ROWS_AT_ONCE", 100)
    changed = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        changed.append(context["cursor"].rowcount if sql.startswith("DELETE") else 0)
        return result

    with connection.execute_wrapper(count):
        settle()
    assert max(changed) == 100
    assert rows() == before
    assert create_league(ACTOR, "Again", slug="gone") in League.objects.all()


def test_a_write_waits_for_sqlites_lock(transactional_db, mode):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL keeps a line of its own.")
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.2, other.rollback).start()
        assert play(mode, "Ana", "Bo").pk


def test_the_next_writer_has_its_turn_before_the_work_that_follows_a_commit(transactional_db, league):
    was_free = []
    with changes.writing(league):
        transaction.on_commit(lambda: was_free.append(not changes._next_to_write.locked()))
    with pytest.raises(KeyError), changes.writing(league):
        raise KeyError
    assert (was_free, changes._next_to_write.locked()) == ([True], False)


def test_those_who_ask_for_one_job_at_once_share_it(transactional_db, league, done):
    asked = race(*[lambda: jobs.request_job(league, "test.report", {}).pk] * 8)
    assert set(asked) == {Job.objects.get().pk}
