"""PostgreSQL, Redis, gunicorn and Celery, each broken in turn while clients report results."""

import os
import signal
import subprocess
from contextlib import contextmanager

import pytest
import redis
from celery import Celery

from league.work.chores import LANES
from ratings.queries.backlog import LONG_REPLAY_GAMES
from tests.hosting.calls import ask
from tests.hosting.clients import Bot
from tests.support.leagues import NAMES
from tests.support.servers import Installation, Redis, free_port, need_program, stop, wait_until

pytestmark = pytest.mark.xdist_group("faults")

DATABASE = "faults"
OFFICIAL_ELO = "SELECT id FROM ratings_ladder WHERE system = 'elo' AND is_official"


class Site:
    def __init__(self, folder, postgres):
        self.postgres, self.redis, self.port = postgres, Redis(folder), free_port()
        self.installation = Installation(folder)
        self.installation.env |= {
            "DATABASE_URL": postgres.new_database(DATABASE),
            "REDIS_URL": self.redis.url,
            "EVENSIDE_LEASE_SECONDS": "2",
            "EVENSIDE_API_RATE": "1000000",
        }

    def start(self):
        self.redis.start()
        # Together, on an empty database: only one of them may migrate it.
        self.start_worker()
        self.start_web()
        self.large = Bot(self.installation, "large", LONG_REPLAY_GAMES + 100)
        self.small = Bot(self.installation, "small", 20)
        # Replayed a dozen times, so by the cheapest system. test_one_machine kills the default's replay.
        self.large.call("PATCH", "ratings/settings/", {"official_system": "elo"})
        wait_until(lambda: self.column(OFFICIAL_ELO), "Elo to take over")
        self.large.call("PATCH", "ratings/settings/", {"tracked": []})
        self.old_games = self.column(
            "SELECT g.id FROM league_game g JOIN league_league l ON l.id = league_id"
            " WHERE slug = 'large' ORDER BY sort_time"
        )

    def start_web(self):
        self.web = self.installation.serve("--processes", 2, port=self.port)

    def start_worker(self):
        self.worker = self.installation.start("worker", "--concurrency", 1)

    def column(self, query):
        with self.postgres.connect(DATABASE) as connection:
            return [row[0] for row in connection.execute(query)]

    def send(self, lane, *league_ids):
        with Celery(broker=self.redis.url, set_as_current=False) as app:
            for league_id in league_ids:
                app.send_task("ratings.catch_up", [league_id], queue=lane)

    def assert_celery_consumes(self):
        """A worker's own threads would hide a Celery that had not reconnected."""
        with redis.Redis.from_url(self.redis.url) as broker:
            for lane in LANES:
                self.send(lane, 0)
            wait_until(lambda: not any(map(broker.llen, LANES)), "Celery to take messages again")

    @contextmanager
    def stuck_replay(self):
        """Edit the first game, and hold its replay half-way by locking a forecast that it has to rewrite."""
        with self.postgres.connect(DATABASE) as holder:
            holder.execute("BEGIN")
            holder.execute(
                "SELECT FROM ratings_ratedgame WHERE game_id = %s FOR UPDATE", [self.old_games[700]]
            )
            self.large.flip(self.old_games[0])
            pid = holder.info.backend_pid
            blocked = f"SELECT pid FROM pg_stat_activity WHERE {pid} = ANY(pg_blocking_pids(pid))"
            wait_until(lambda: self.column(blocked), "the replay to reach the locked game")
            assert self.column("SELECT id FROM ratings_ladder WHERE progress > 0")
            yield
            holder.close()


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres_server):
    site = Site(tmp_path_factory.mktemp("site"), postgres_server)
    try:
        site.start()
        yield site
    finally:
        for process in [*site.installation.processes, *filter(None, [getattr(site.redis, "process", None)])]:
            stop(process)
    logs = "".join(process.log.read_text() for process in site.installation.processes)
    assert not any(secret in logs for secret in (postgres_server.PASSWORD, site.large.key, site.small.key))


def children(*pids):
    command = [need_program("pgrep"), "-P", ",".join(map(str, pids))]
    return [int(pid) for pid in subprocess.run(command, capture_output=True, check=False).stdout.split()]


def test_the_doctor_finds_every_lane_served(site):
    site.assert_celery_consumes()
    report = site.installation.run("doctor").stdout
    assert all(f"Workers on the {lane} lane: 1." in report for lane in LANES)


def test_the_web_server_is_killed(site):
    with site.small.reporting():
        stop(site.web)
        site.start_web()
    site.small.assert_all_is_well()


def test_a_ready_check_runs_out_only_while_the_web_server_is_up(site):
    def let_it_run_out():
        site.column("UPDATE matchmaking_readycheck SET deadline = now() RETURNING id")
        undecided = "SELECT id FROM matchmaking_readycheck WHERE status = 'pending' AND deadline <= now()"
        wait_until(lambda: not site.column(undecided), "the worker to notice")
        return site.column("SELECT status FROM matchmaking_readycheck")

    def is_serving():
        return site.column(
            "SELECT 1 FROM evenside_cache WHERE cache_key LIKE '%serving%' AND expires > now()"
        )

    queue = site.small.call("POST", "queues/", {"name": "Duel", "team_size": 1, "ready_seconds": 3600})
    for name in NAMES[:2]:
        site.small.call("POST", f"queues/{queue['id']}/join/", {"player": name})
    wait_until(lambda: site.column("SELECT id FROM matchmaking_readycheck"), "the ready check")
    stop(site.web)
    try:
        wait_until(lambda: not is_serving(), "the server to be missed")
        assert let_it_run_out() == ["pending"]
    finally:
        site.start_web()
    wait_until(is_serving, "the server")
    assert let_it_run_out() == ["failed"]


def test_a_worker_is_killed_in_the_middle_of_a_replay(site):
    with site.large.reporting():
        with site.stuck_replay():
            stop(site.worker)
        site.large.wait_for_more_results()
        assert ask(f"{site.installation.url}/readyz").json()["rating_lag_seconds"] > 0
        site.start_worker()
    site.large.assert_all_is_well()


def test_only_the_process_that_runs_the_replay_is_killed(site):
    with site.large.reporting(), site.stuck_replay():
        for pid in children(*children(site.worker.pid)):
            os.kill(pid, signal.SIGKILL)
    site.large.assert_all_is_well()
    assert site.worker.poll() is None


def test_old_games_are_edited_during_a_replay(site):
    with site.large.reporting(), site.stuck_replay():
        # One that the replay has stored, one that it has read, and one that it has yet to reach.
        site.large.flip(site.old_games[100])
        site.large.call("DELETE", f"games/{site.old_games[800]}/")
        site.large.flip(site.old_games[-1])
    site.large.assert_all_is_well()


def test_long_replays_delay_no_other_league(site):
    with site.stuck_replay():
        # With one process to a lane, this would wait for ever behind a replay in the same lane.
        site.small.report()
        wait_until(site.small.is_up_to_date, "the other league's ratings")
        assert not site.large.is_up_to_date()
    wait_until(site.large.is_up_to_date, "the replay")


def test_redis_stops(site):
    with site.small.reporting():
        stop(site.redis.process)
        site.small.wait_for_more_results()
    site.small.assert_all_is_well()
    assert "Redis does not answer" in site.installation.run("doctor", check=False).stdout
    with site.small.reporting():
        site.redis.start()
    site.assert_celery_consumes()
    site.small.assert_all_is_well()


def test_redis_freezes(site):
    try:
        # The replay's task ends, and is acknowledged, while Redis is frozen.
        with site.small.reporting(), site.stuck_replay():
            site.redis.process.send_signal(signal.SIGSTOP)
            site.small.wait_for_more_results()
        wait_until(site.large.is_up_to_date, "the replay")
        site.small.assert_all_is_well()
    finally:
        site.redis.process.send_signal(signal.SIGCONT)
    site.assert_celery_consumes()


def test_redis_is_flushed_with_messages_waiting(site):
    os.killpg(site.worker.pid, signal.SIGSTOP)
    try:
        with redis.Redis.from_url(site.redis.url) as broker:
            with site.small.reporting():
                wait_until(lambda: broker.llen("ratings") > 3, "messages to pile up")
            broker.flushall()
    finally:
        os.killpg(site.worker.pid, signal.SIGCONT)
    site.small.assert_all_is_well()
    site.assert_celery_consumes()


def test_postgres_crashes_during_a_replay(site):
    url = site.installation.url
    with site.large.reporting():
        with site.stuck_replay():
            site.postgres.crash()
        try:
            assert (ask(f"{url}/healthz").status, ask(f"{url}/readyz").status) == (200, 503)
        finally:
            site.postgres.start()
    site.large.assert_all_is_well()


def test_tasks_are_delivered_twice_and_to_two_lanes(site):
    (league_id,) = site.column("SELECT id FROM league_league WHERE slug = 'small'")
    with site.small.reporting():
        for lane in ("ratings", "slow") * 3:
            site.send(lane, league_id, league_id)
            site.small.report()
    site.small.assert_all_is_well()


def test_two_workers_and_celerys_own_scheduler_all_sweep(site):
    second = site.installation.start("worker")
    beat = site.installation.start_module(
        "celery", "--app=evenside", "beat", "--scheduler=celery.beat:Scheduler"
    )
    with redis.Redis.from_url(site.redis.url) as broker, broker.monitor() as commands:
        wait_until(
            lambda: "league.sweep" in commands.next_command()["command"],
            "the scheduler's sweep",
            longest_pause=0,
        )
    wait_until(lambda: "Working on" in second.log.read_text(), "the second worker")
    with site.large.reporting():
        site.large.flip(site.old_games[0])
    site.large.assert_all_is_well()
    stop(beat)
    second.terminate()
    assert second.wait(30) == 0
