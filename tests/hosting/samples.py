"""Databases and archives that each release stored, with what that release answered about them.

Run `python -m tests.hosting.samples` at each release, and keep what is stored: the tests open all of it.
It adds only what is missing. With `--program`, another checkout's manage.py does the work.

    VERSION/, VERSION-mid-flight/    an SQLite dump and an archive; in the first, also commands' output
    answers/SAMPLE.json.gz           what the release's API answered, for each of the two
    postgres/VERSION.sql.gz          the schema on PostgreSQL
"""

import argparse
import gzip
import hashlib
import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from evenside import __version__
from tests.hosting import mid_flight
from tests.hosting.calls import Api
from tests.support.servers import MANAGE, Installation, Postgres

FOLDER = Path(__file__).parent / "stored"
SAMPLES = sorted(path.parent.name for path in FOLDER.glob("*/database.sql.gz"))
SLUG, MODES, MID_FLIGHT = "sample", ("teams", "duels"), "-mid-flight"
DAY_AND_TIME = re.compile(r"\b(\d{4}-\d\d-\d\d)(?:([ T])(\d\d:\d\d:\d\d))?")
# Leaves any database with a migration to do.
WITHOUT_SESSIONS = "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions';"
# Making a sample takes less than this.
MAKING = timedelta(minutes=2)


def read(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes()).decode()


def is_behind(name):
    """Whether today's code has migrations that this sample lacks."""
    dump, files = read(f"{name}/database.sql"), MANAGE.parent.glob("*/migrations/0*.py")
    return any(f"'{file.parts[-3]}','{file.stem}'" not in dump for file in files)


def write(name, text):
    path = FOLDER / f"{name}.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def database_of(installation):
    installation.database.parent.mkdir(parents=True, exist_ok=True)
    return closing(sqlite3.connect(installation.database))


def shifted(text, made_at, past, future):
    """With its days and times moved: deadlines by `future`, and all else by `past`."""

    def move(match):
        day, separator, time = match.groups()
        if not time:
            return str(date.fromisoformat(day) + ((made_at + past).date() - made_at.date()))
        moment = datetime.fromisoformat(f"{day}T{time}Z")
        return f"{moment + (future if moment > made_at + MAKING else past):%Y-%m-%d{separator}%H:%M:%S}"

    return DAY_AND_TIME.sub(move, text)


def checksum_of(archive):
    """Written out again here, so that a change in the product's own cannot go unnoticed."""
    values = [archive["league"]]
    for table in archive["tables"]:
        values += [table["name"], table["fields"], *table["rows"]]
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode
    return hashlib.sha256("".join(map(encode, values)).encode()).hexdigest()


class Sample:
    """A stored sample, moved to the present so that its nights are live and its deadlines lie ahead.

    The joint system's stored state has times inside it that cannot be moved. So recompute a moved
    database's ratings before adding games to it, or they will differ a little from a replay.
    """

    def __init__(self, name="0.1.0", *, moved=True):
        self.name, self.version = name, name.removesuffix(MID_FLIGHT)
        dump = read(f"{name}/database.sql")
        last_event = re.findall(r'^INSERT INTO "league_event" .*', dump, re.MULTILINE)[-1]
        self.made_at = datetime.fromisoformat(DAY_AND_TIME.search(last_event)[0] + "Z")
        now = datetime.now(UTC).replace(microsecond=0) - timedelta(seconds=1)
        # Games of one day must not be spread over two.
        if (now - MAKING).date() != now.date():
            now -= MAKING
        self.future = now - self.made_at if moved else timedelta(0)
        # The other samples have games that are known only by their day, and ratings count the time between.
        self.past = self.future if name.endswith(MID_FLIGHT) else timedelta(days=self.future.days)
        self.dump = self.move(dump)

    def move(self, text):
        return shifted(text, self.made_at, self.past, self.future)

    def move_back(self, text):
        return shifted(text, self.made_at + self.past, -self.past, -self.future)

    def answers(self, source):
        return json.loads(self.move(read(f"answers/{self.name}.json")))[source]

    def ask(self, api, path):
        """A list is its rows, and the feed is without the events of opening the sample."""
        answer = api.get(path)
        if "results" not in answer:
            return answer
        rows = answer["results"] + (api.rows(answer["next"]) if answer.get("next") else [])
        if path.startswith("events/"):
            return [event for event in rows if event["at"].replace("T", " ")[:-1] in self.dump]
        return rows

    def load(self, installation, then=""):
        """As the release left it: the next command upgrades it."""
        installation.database.unlink(missing_ok=True)
        with database_of(installation) as database:
            database.executescript(f"PRAGMA synchronous=OFF;\n{self.dump}\n{then}")

    def load_on_postgres(self, installation, server):
        """Into the schema that the release made, so that none of today's code has a hand in it."""
        name = re.sub(r"\W", "_", f"sample_{self.name}")
        installation.env["DATABASE_URL"] = server.new_database(name)
        with (
            closing(sqlite3.connect(":memory:")) as source,
            server.connect(name) as target,
            target.transaction(),
        ):
            source.executescript(self.dump)
            target.execute("SET TIME ZONE 'UTC';\n" + read(f"postgres/{self.version}.sql"))
            tables = target.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
            for (table,) in tables:
                rows = source.execute(f'SELECT * FROM "{table}"')
                columns = ", ".join(f'"{column[0]}"' for column in rows.description)
                with target.cursor().copy(f'COPY "{table}" ({columns}) FROM STDIN') as copy:
                    for row in rows:
                        copy.write_row(row)
            for table, last in source.execute(
                "SELECT name, max(seq) FROM sqlite_sequence WHERE seq GROUP BY name"
            ):
                target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])

    def import_archive(self, installation):
        document = json.loads(read(f"{self.name}/archive.json"))
        assert checksum_of(document) == document["checksum"]
        document = json.loads(self.move(json.dumps(document)))
        path = installation.folder / "archive.json"
        path.write_text(json.dumps(document | {"checksum": checksum_of(document)}))
        return installation.run("import_league", path)


def output_of_commands(installation):
    games, ratings = {}, {}
    for mode in MODES:
        where = ("--league", SLUG, "--mode", mode)
        games[mode] = installation.run("export_games", *where).stdout
        for row in json.loads(installation.run("leaderboard", *where, "--format", "json").stdout):
            ratings |= {
                f"{mode} {row['name']} {name}": row[name] for name in ("mean", "uncertainty", "games")
            }
    return {"games": games, "ratings": ratings}


def _ask_everything(sample, api):
    answers = {}

    def keep(path):
        answers[path] = sample.ask(api, path)
        return answers[path]

    api.wait_for_ratings()
    for path in ("players/", "seasons/", "events/?after=0&limit=1000"):
        keep(path)
    for mode in keep("modes/"):
        query = f"/?mode={mode['slug']}"
        for path in ("games", "leaderboard", "wishes", "role-choices", "reports", "ready-checks"):
            keep(path + query)
        for path in ("matching/rules", "reports/rules", "ratings/settings"):
            keep(path + query)
        for path in ("table", "tiers"):
            keep(path + query)
        for path, detail in (("nights", "recap/"), ("rounds", ""), ("queues", "tickets/"), ("cups", "")):
            for row in keep(path + query):
                keep(f"{path}/{row['id']}/{detail}")
        for lobby in keep("lobbies" + query):
            keep(f"lobbies/{lobby['id']}/")
            if lobby["game"]:
                # A voided game is in no list.
                keep(f"games/{lobby['game']}/")
    return answers


@contextmanager
def _installation(program):
    with tempfile.TemporaryDirectory() as scratch, closing(Installation(Path(scratch))) as installation:
        installation.program = program
        yield installation


def _store_sample(name, program):
    with _installation(program) as installation:
        if name.endswith(MID_FLIGHT):
            mid_flight.build(installation, SLUG)
        else:
            installation.run("migrate")
            installation.run(
                "shell", "--no-imports", "-c", "from tests.hosting.sample_league import build; build()"
            )
            write(f"{name}/facts.json", json.dumps({"database": output_of_commands(installation)}))
        write(f"{name}/archive.json", installation.run("export_league", "--league", SLUG).stdout)
        with database_of(installation) as database:
            write(f"{name}/database.sql", "\n".join(database.iterdump()))


def _store_answers(name, program):
    sample, answers = Sample(name), {}
    for source, put in (("database", sample.load), ("archive", sample.import_archive)):
        with _installation(program) as installation:
            put(installation)
            api = Api(installation, SLUG)
            installation.serve()
            answers[source] = _ask_everything(sample, api)
    write(f"answers/{name}.json", sample.move_back(json.dumps(answers)))


def _store_schema(version, program):
    server = Postgres()
    server.start()
    try:
        with _installation(program) as installation:
            installation.env["DATABASE_URL"] = url = server.new_database("release")
            installation.run("migrate")
        command = [server.programs / "pg_dump", "--schema-only", "--no-owner", url]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    finally:
        server.crash()
        shutil.rmtree(server.folder)
    # Without what only psql, or only this version of PostgreSQL, would understand.
    kept = [line for line in lines if line and not line.startswith(("--", "\\", "SET ", "SELECT pg_catalog"))]
    write(f"postgres/{version}.sql", "\n".join(kept))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--program", type=Path, default=MANAGE)
    parser.add_argument("--version", default=__version__, help="That of the program.")
    options = parser.parse_args()
    for name in (options.version, options.version + MID_FLIGHT):
        if not (FOLDER / name).exists():
            _store_sample(name, options.program)
        if not (FOLDER / "answers" / f"{name}.json.gz").exists():
            _store_answers(name, options.program)
    if not (FOLDER / "postgres" / f"{options.version}.sql.gz").exists():
        _store_schema(options.version, options.program)


if __name__ == "__main__":
    main()
