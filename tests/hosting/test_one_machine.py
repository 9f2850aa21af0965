"""SQLite and no broker: the server does the background work itself."""

import sqlite3
from contextlib import closing

from league.queries.games import CHUNK
from ratings.queries.backlog import LONG_REPLAY_GAMES
from tests.hosting.calls import ask
from tests.hosting.clients import Bot
from tests.hosting.samples import WITHOUT_SESSIONS, database_of
from tests.support.servers import free_port, stop, wait_until


def query(installation, sql):
    with closing(sqlite3.connect(installation.folder / "home" / "evenside.sqlite3", timeout=30)) as database:
        return database.execute(sql).fetchall()


def test_the_server_is_killed_in_the_middle_of_a_replay(installation):
    def is_half_way():
        return query(installation, "SELECT 1 FROM ratings_ladder WHERE progress > 0")

    installation.env["EVENSIDE_LEASE_SECONDS"] = "2"
    bot, port = Bot(installation, "crew", LONG_REPLAY_GAMES + CHUNK), free_port()
    server = installation.serve(port=port)
    with bot.reporting():
        bot.flip(query(installation, "SELECT id FROM league_game ORDER BY sort_time")[0][0])
        wait_until(is_half_way, "the replay", longest_pause=0.05)
        stop(server)
        assert is_half_way()
        installation.serve(port=port)
    bot.assert_all_is_well()


def test_a_backup_taken_while_results_arrive_restores_whole(installation, tmp_path):
    installation.env["EVENSIDE_LEASE_SECONDS"] = "2"
    bot, backup = Bot(installation, "crew", 20), tmp_path / "copy.sqlite3"
    server = installation.serve()
    with bot.reporting():
        before = set(bot.acknowledged)
        assert installation.run("backup", backup).stdout == f"{backup}\n"
    assert "in use" in installation.run("restore", backup, "--replace", check=False).stderr
    stop(server)

    assert "--replace" in installation.run("restore", backup, check=False).stderr
    installation.run("restore", backup, "--replace")
    restored = {notes for (notes,) in query(installation, "SELECT notes FROM league_game WHERE notes != ''")}
    assert before <= restored < set(bot.acknowledged)
    assert "equal a replay" in installation.run("verify").stdout
    (kept,) = (tmp_path / "home" / "backups").glob("before-restore-*.sqlite3")
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute("SELECT count(*) FROM league_game").fetchone() == (
            20 + len(bot.acknowledged),
        )


def test_gunicorns_own_command_migrates_once_and_does_the_work(installation):
    with database_of(installation) as stored:
        stored.executescript(WITHOUT_SESSIONS)
    port = free_port()
    installation.url = f"http://127.0.0.1:{port}"
    installation.env["HOME"] = str(installation.folder)
    server = installation.start_module(
        "gunicorn", "evenside.wsgi", f"--bind=127.0.0.1:{port}", "--workers=2", "--timeout=120"
    )
    bot = Bot(installation, "crew", 20)
    wait_until(lambda: ask(f"{installation.url}/readyz").status == 200, "gunicorn")
    with bot.reporting():
        bot.report()
    bot.assert_all_is_well()
    assert "Traceback" not in server.log.read_text()
