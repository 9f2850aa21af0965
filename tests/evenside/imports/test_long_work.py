"""Exports as jobs, files in parts, and writes whose hold on the lock does not grow with their size."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evenside.api.cups.views import CupViewSet
from evenside.models.files import FilePart
from evenside.transfer import downloads, files, uploads
from evenside.transfer.archive import restoring
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.writing import archive_of
from league.errors import Refusal
from league.models import Game, League, Lease, Player
from league.services.leagues import create_league
from league.services.roster import MAX_ROSTER, add_roster
from league.sheets.roster import RosterEntry
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_history, play, settle

EXPORTS = ("exports/games/", "exports/standings/?rank_by=rating", "exports/archive/")


def test_a_job_makes_a_large_export_once_for_each_state_of_the_league(
    transactional_db, monkeypatch, clock, league, mode
):
    add_history(mode, 6)
    api = LeagueAPI(league)
    direct = [api.get(path).getvalue() for path in EXPORTS]
    assert not league.jobs.exists()
    for size in ("SMALL_SEATS", "SMALL_PLAYERS"):
        monkeypatch.setattr(downloads, size, 1)
    monkeypatch.setattr(files, "PART_BYTES", 100)
    for _ in range(2):
        assert [api.get(path).getvalue() for path in EXPORTS] == direct
        assert league.files.count() == 3
    assert api.get("exports/standings/?rank_by=luck").status_code == 400

    play(mode, "Newcomer", "Ana")
    assert b"Newcomer" in api.get(EXPORTS[0]).getvalue()
    clock.shift(files.KEEP_FOR + timedelta(seconds=1))
    settle()
    assert not FilePart.objects.exists()
    assert b"Newcomer" in api.get(EXPORTS[0]).getvalue()


def test_a_preview_holds_no_lock_under_an_idempotency_key(transactional_db, monkeypatch, api):
    in_transaction, preview = [], uploads._preview

    def watched(*args):
        in_transaction.append(connection.in_atomic_block)
        return preview(*args)

    monkeypatch.setattr(uploads, "_preview", watched)
    for rows in (1, uploads.SMALL_FILE_BYTES // 30):
        text = "winner,loser,notes\n" + f"Ana,Bo,{'x' * 30}\n" * rows
        answer = api.post("uploads/", {"text": text}, headers={"Idempotency-Key": str(rows)}).json()
        assert answer["status"] in ("ready", "not_ready")
    assert in_transaction == [False, False]


def test_a_full_roster_takes_a_few_statements_whether_it_adds_or_changes(league):
    for guess in (1, -1):
        entries = [RosterEntry(f"P{n}", n, guess, discord_id=f"{2 + guess}{n}") for n in range(MAX_ROSTER)]
        with CaptureQueriesContext(connection) as queries:
            add_roster(league, ACTOR, entries)
        assert len(queries) < 50
    assert league.players.filter(first_guess=-1, discord_id__startswith="1").count() == MAX_ROSTER
    assert league.events.filter(action="player.changed", before__first_guess=1).count() == MAX_ROSTER


def test_a_roster_names_the_line_whose_id_is_taken_and_stores_nothing(league):
    add_roster(league, ACTOR, [RosterEntry("Ana", 1, steam_id="7")])
    with pytest.raises(Refusal, match="Line 2, Cy: Another player has that Steam id"):
        add_roster(league, ACTOR, [RosterEntry("Bo", 1), RosterEntry("Cy", 2, steam_id="7")])
    assert league.players.count() == 1


@pytest.fixture
def archive(mode):
    add_history(mode, 6)
    return read_archive(archive_of(mode.league).read())


def test_nothing_shows_of_an_archive_until_all_of_it_is_in(transactional_db, archive):
    empty, looks = create_league(ACTOR, "Empty"), set()

    def look(share):
        looks.add((connection.in_atomic_block, League.objects.count(), empty.players.count()))
        settle()

    restored = restoring.restore_into(empty, ACTOR, archive, look)
    assert looks == {(False, 2, 0)}
    assert (League.objects.get(slug="empty"), restored.games.count()) == (restored, 6)
    assert restored.events.filter(action="league.created").count() == 2
    call_command("verify", "--league", "empty")


def test_an_interrupted_restore_leaves_the_league_as_it_was_and_is_swept_away(archive):
    empty = create_league(ACTOR, "Empty")
    api, before = LeagueAPI(empty), (Game.objects.count(), Player.objects.count())

    def crash(share):
        if Game.objects.count() > before[0]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        restoring.restore_into(empty, ACTOR, archive, crash)
    assert json.loads(api.get("games/").content)["results"] == []
    Lease.objects.all().delete()
    settle()
    assert (Game.objects.count(), Player.objects.count(), League.with_hidden.count()) == (*before, 2)


def test_a_player_who_joins_during_a_restore_is_not_lost(archive):
    empty = create_league(ACTOR, "Empty")
    with pytest.raises(Refusal, match="no players or games"):
        restoring.restore_into(
            empty, ACTOR, archive, lambda share: add_roster(empty, ACTOR, [RosterEntry("Zed", 1)])
        )
    assert League.objects.get(slug="empty").players.get().name == "Zed"


def test_a_long_answer_is_built_outside_the_lock_and_again_if_that_was_cut_short(
    transactional_db, monkeypatch, api
):
    def crash(view, pk):
        raise RuntimeError(f"in a transaction: {connection.in_atomic_block}")

    def start(key):
        entry = {"name": "Cup", "format": "knockout", "entrants": [["Ana"], ["Bo"]], "create_players": True}
        return api.post("cups/", entry, headers={"Idempotency-Key": key})

    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="in a transaction: False"):
        patch.setattr(CupViewSet, "shown", crash)
        start("cut short")
    repeat = start("cut short")
    assert (repeat.status_code, repeat.json()["name"], len(api.get("cups/").json()["results"])) == (
        201,
        "Cup",
        1,
    )
    whole = start("whole").json()
    api.patch(f"cups/{whole['id']}/", {"name": "Renamed"})
    assert start("whole").json() == whole
