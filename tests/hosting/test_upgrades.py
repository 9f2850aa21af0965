"""What earlier releases stored, opened by this one. Only commands, the API and pages are used."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from operator import itemgetter

import pytest

from evenside import __version__
from league.sheets.writer import DETAILS
from tests.hosting.calls import Api
from tests.hosting.carrying_on import CarryingOn
from tests.hosting.meaning import differences, promised_of
from tests.hosting.owner import log_in, walk
from tests.hosting.samples import (
    MID_FLIGHT,
    SAMPLES,
    SLUG,
    WITHOUT_SESSIONS,
    Sample,
    database_of,
    is_behind,
    output_of_commands,
    read,
)
from tests.support.receivers import Receiver
from tests.support.servers import wait_until

PAGES_OF_PLAY = r"/(nights?|lobbies|rounds|queues|disputes|activity)/(\d+/)?(report/|screen/)?(\?|$)"
UNDER_WAY = {
    "0.1.0": {"open lobby": 2, "waiting player": 1},
    "0.1.0-mid-flight": {
        "open lobby": 10,
        "night": 3,
        "draft": 1,
        "unpublished round": 1,
        "pending report": 2,
        "disputed report": 1,
        "ready check": 1,
        "waiting player": 1,
    },
}
UNDER_WAY["0.2.0"] = UNDER_WAY["0.1.0"] | {"wait list": 1}
UNDER_WAY["0.2.0-mid-flight"] = UNDER_WAY["0.1.0-mid-flight"] | {
    "open lobby": 12,
    "court": 1,
    "wait list": 1,
    "cup": 1,
    "night": 4,
    "night without a bench": 1,
}
# Places in a queue are work in passing.
NOT_ARCHIVED = ("ready check", "waiting player")


def assert_same_answers(api, sample, answers, *, new_ids):
    old = deepcopy(answers)
    new = {path: sample.ask(api, path) for path in old}

    (log,) = (path for path in old if path.startswith("events/"))
    old[log] = [promised_of(event) for event in old[log]]
    assert old[log]
    for row in [*old[log], *old["modes/"]] if new_ids else []:
        del row["id"]

    if sample.version == "0.1.0":
        allow_for_the_first_release(old, new, answers[log])
    assert list(differences(old, new)) == []


def allow_for_the_first_release(old, new, events):
    # It counted a turn on the bench even if its game was voided.
    for lobby in (answer for path, answer in old.items() if path.startswith("lobbies/") and "?" not in path):
        if lobby["night"] and lobby["game"] and old[f"games/{lobby['game']}/"]["status"] == "voided":
            for row in old[f"nights/{lobby['night']}/recap/"]["standings"]:
                if row["name"] in lobby["bench"]:
                    del row["sat_out"]
    # It ordered a recap by wins and gains, and now it has the table's order.
    for recap in (each[path] for path in old if path.endswith("/recap/") for each in (old, new)):
        recap["standings"].sort(key=itemgetter("name"))
    # It had former names in the activity log alone.
    for event in events:
        if event["action"] == "player.changed" and "name" in event["before"]:
            (renamed,) = (player for player in old["players/"] if player["id"] == event["subject_id"])
            renamed["aliases"].append(event["before"]["name"])


def assert_pages_open(installation, server, answers):
    starts = [f"/leagues/{SLUG}/?mode={mode['slug']}" for mode in answers["modes/"]]
    pages = walk(installation, log_in(installation, server), starts, PAGES_OF_PLAY)
    shown = "".join(text for path, text in pages.items() if path not in starts)
    for path, lobby in answers.items():
        if path.startswith("lobbies/") and "?" not in path and lobby["status"] == "open":
            assert all(name in shown for team in lobby["teams"] for name in team["players"])


def ways_to_open():
    """Until a migration follows it, a sample is what today's code stores, and needs only one way each."""
    for name in SAMPLES:
        if is_behind(name):
            yield from ((name, "sqlite"), (name, "archive"))
            yield pytest.param(name, "postgres", marks=pytest.mark.xdist_group("postgres"))
        else:
            yield name, "archive" if name.endswith(MID_FLIGHT) else "sqlite"


@pytest.mark.parametrize(("name", "kept_in"), list(ways_to_open()))
def test_a_stored_league_means_the_same_and_plays_on(request, installation, name, kept_in):
    sample, source = Sample(name), "archive" if kept_in == "archive" else "database"
    if kept_in == "archive":
        done = sample.import_archive(installation)
        assert "Left out" not in done.stdout + done.stderr
    elif kept_in == "postgres":
        sample.load_on_postgres(installation, request.getfixturevalue("postgres_server"))
    else:
        sample.load(installation)
    server, answers = installation.serve(), sample.answers(source)
    api = Api(installation, SLUG)
    api.wait_for_ratings()

    assert_same_answers(api, sample, answers, new_ids=kept_in == "archive")
    # PostgreSQL's rows are those of SQLite, and tests/evenside/access runs every page's queries on it.
    if kept_in == "sqlite" or (kept_in == "archive" and sample.version != __version__):
        assert_pages_open(installation, server, answers)

    if source == "database":
        # See `Sample`. The next test goes on from the stored state itself.
        for mode in answers["modes/"]:
            api.post(f"ratings/recompute/?mode={mode['slug']}")
    expected = {
        what: n for what, n in UNDER_WAY[name].items() if source == "database" or what not in NOT_ARCHIVED
    }
    assert CarryingOn(api, answers).to_the_end() == expected
    api.wait_for_ratings()
    assert "equal a replay" in installation.run("verify").stdout
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(MID_FLIGHT)])
def test_commands_print_the_same_and_every_system_goes_on_from_its_stored_state(
    installation, upgraded_database, tmp_path, name
):
    shutil.copy(upgraded_database(name), installation.database)
    found, facts = output_of_commands(installation), json.loads(read(f"{name}/facts.json"))["database"]
    for mode, text in facts["games"].items():
        # The file has since gained columns for what a game's own details say.
        old, new = (list(csv.DictReader(io.StringIO(each))) for each in (text, found["games"][mode]))
        assert [
            {name: row[name] for name in row if name in old[0] or name not in DETAILS} for row in new
        ] == old
    assert "yes,Arabia,A long one" in found["games"]["duels"]
    assert found["ratings"] == pytest.approx(facts["ratings"])

    # Undated, so that it follows the stored games whatever the clock says. This mode has every system.
    (tmp_path / "game.csv").write_text("game,played_at,team,player,rank,score\n1,,1,Cy,1,\n1,,2,Ana,2,\n")
    installation.run("import_games", tmp_path / "game.csv", "--league", SLUG, "--mode", "duels")
    assert "equal a replay" in installation.run("verify").stdout


def test_a_channel_goes_on_hearing_results(installation, upgraded_database):
    shutil.copy(upgraded_database(), installation.database)
    with Receiver().running() as discord:
        installation.env["DISCORD_API_URL"] = discord.url
        installation.serve()
        api = Api(installation, SLUG)
        api.post("games/", teams=[{"players": ["Ana"], "rank": 1}, {"players": ["Cy"], "rank": 2}])
        result = wait_until(lambda: [each for each in discord.heard if b"**Game" in each.raw], "the result")
    assert [each.path for each in result] == ["/api/webhooks/700000000000000001/old-token?wait=true"]
    assert api.get("discord/")["webhook_id"] == "700000000000000001"


def test_the_comparison_allows_additions_and_new_wording_and_nothing_else():
    old = {"teams": [{"rank": 1, "odds": 0.5}], "message": "Wait.", "matched_on": "Matched on SBATR."}
    same = {"teams": [{"rank": 1, "odds": 0.5, "map": ""}], "message": "Hold on.", "matched_on": "By SBATR."}
    assert list(differences(old, same)) == []
    for change in (
        {"teams": []},
        {"teams": [{"rank": 1}]},
        {"teams": [{"rank": True, "odds": 0.5}]},
        {"teams": [{"rank": 1, "odds": 0.501}]},
        {"message": ""},
        {"matched_on": "Matched on SBIPR."},
    ):
        assert len(list(differences(old, same | change))) == 1


def test_processes_that_start_together_back_up_once_and_migrate_once(
    installation, upgraded_database, tmp_path
):
    shutil.copy(upgraded_database(), installation.database)
    with database_of(installation) as stored:
        stored.executescript(WITHOUT_SESSIONS)
    commands = [installation.start("create_api_key", "--league", SLUG) for _ in range(2)]
    installation.serve()
    assert [command.wait(120) for command in commands] == [0, 0]

    (backup,) = (tmp_path / "home" / "backups").iterdir()
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    with closing(sqlite3.connect(backup)) as before, database_of(installation) as after:
        assert (before.execute(applied).fetchone(), after.execute(applied).fetchone()) == ((0,), (1,))
        assert before.execute("SELECT slug FROM league_league").fetchall() == [(SLUG,)]
        assert ("game_played_order",) in after.execute("SELECT idx FROM sqlite_stat1").fetchall()


def test_a_database_or_backup_from_a_newer_version_is_refused(installation, tmp_path):
    later = (
        "INSERT INTO django_migrations (app, name, applied) VALUES ('league', '9999_later', '2099-01-01');"
    )
    Sample().load(installation, then=later)
    installation.run("backup", tmp_path / "newer.sqlite3")
    for command in (["serve", "--port", 0], ["restore", tmp_path / "newer.sqlite3", "--replace"]):
        done = installation.run(*command, check=False)
        assert done.returncode == 1
        assert "from a newer version" in done.stderr
        assert "Traceback" not in done.stderr
