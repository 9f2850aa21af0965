"""A league as one JSON file."""

from collections.abc import Iterator
from typing import IO

from evenside.models.references import in_id_order
from evenside.transfer.archive.tables import FORMAT, LEAGUE_FIELDS, TABLES, VERSION, Checksum
from evenside.transfer.snapshots import snapshot_file
from league.models import League


def archive_of(league: League) -> IO[bytes]:
    """A temporary file with the league as it stood at one moment, for the caller to close."""
    return snapshot_file(lambda: _parts(league))


def _parts(league: League) -> Iterator[bytes]:
    league.refresh_from_db()
    checksum = Checksum()
    about = checksum.add({name: getattr(league, name) for name in LEAGUE_FIELDS})
    yield b'{"format":"%b","version":%d,\n"league":%b,\n"tables":[' % (FORMAT.encode(), VERSION, about)
    for number, table in enumerate(TABLES):
        fields = tuple(field.name for field in table.fields)
        heading = checksum.add(table.name), checksum.add(["id", *fields])
        yield (b"," if number else b"") + b'\n{"name":%b,"fields":%b,"rows":[' % heading
        for index, row in enumerate(in_id_order(table.rows_of(league), fields)):
            yield (b",\n" if index else b"\n") + checksum.add(row)
        yield b"]}"
    yield b'],\n"checksum":"%b"}\n' % str(checksum).encode()
