"""Store this version's sample database and archive: `python -m tests.hosting.samples`.

Run it at each release, and keep the older folders: the tests open every one.
"""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from evenside import __version__
from tests.support.servers import Installation

FOLDER = Path(__file__).parent / "stored"
SLUG, MODES = "sample", ("teams", "duels")
OWN_TABLES = ("evenside_", "league_", "matchmaking_", "ratings_")


def database_of(installation):
    home = Path(installation.env["EVENSIDE_HOME"])
    home.mkdir(parents=True, exist_ok=True)
    return closing(sqlite3.connect(home / "evenside.sqlite3"))


def facts_of(installation):
    """What a later version must still find: each mode's games and ratings, and every table's rows."""
    facts = {"games": {}, "ratings": {}}
    for mode in MODES:
        where = ("--league", SLUG, "--mode", mode)
        facts["games"][mode] = installation.run("export_games", *where).stdout
        for row in json.loads(installation.run("leaderboard", *where, "--format", "json").stdout):
            facts["ratings"] |= {
                f"{mode} {row['name']} {name}": row[name] for name in ("mean", "uncertainty", "games")
            }
    with database_of(installation) as database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}
    return facts | {
        "rows": {name: n for name, n in sorted(counts.items()) if n and name.startswith(OWN_TABLES)}
    }


def main():
    folder = FOLDER / __version__
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        original, restored = Installation(Path(scratch, "original")), Installation(Path(scratch, "restored"))
        original.run("migrate")
        original.run("shell", "--no-imports", "-c", "from tests.hosting.sample_league import build; build()")
        archive = Path(scratch, "archive.json")
        original.run("export_league", "--league", SLUG, "--output", archive)
        restored.run("import_league", archive)
        with database_of(original) as database:
            dump = "\n".join(database.iterdump())
        facts = {"database": facts_of(original), "archive": facts_of(restored)}
        files = {"database.sql": dump, "archive.json": archive.read_text(), "facts.json": json.dumps(facts)}
    for name, text in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
