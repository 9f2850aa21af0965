"""A rename leaves the old name as an alias that imports follow, and that anyone may take."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from evenside.tidying.aliases import add_alias, remove_alias
from evenside.transfer.archive.reading import checksum_of, read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.writing import archive_of
from league.errors import Refusal
from league.queries.players import find_player
from league.services.players import create_player, update_player
from tests.evenside.imports.helpers import bring, dated, history, names
from tests.support.leagues import ACTOR

OLD_SHEET = dated("2025-03-01,Tom,Bo", "2025-03-02,Bo,Tom")


@pytest.fixture
def baker(league, mode):
    bring(mode, OLD_SHEET)
    return update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")


def aliases(league):
    return list(league.aliases.values_list("name", "player__name", "is_former"))


def test_a_former_name_is_shown_and_can_be_removed(api, owner_client, league, mode, baker):
    assert api.get(f"players/{baker.pk}/").json()["aliases"] == ["Tom"]
    assert "Remove Tom" in owner_client.get(f"/leagues/crew/players/{baker.pk}/edit/").text
    assert api.post(f"players/{baker.pk}/remove-alias/", {"name": "tom"}).json()["aliases"] == []
    assert bring(mode, OLD_SHEET + "2025-04-01,Tom,Bo\n") == 1
    assert history(mode) == ["Tom Baker,Bo", "Bo,Tom Baker", "Tom,Bo"]


def test_nothing_without_a_preview_follows_a_former_name(league, baker):
    with pytest.raises(Refusal, match="no player"):
        find_player(league, "Tom")
    add_alias(baker, ACTOR, "Tom")
    assert find_player(league, "Tom") == baker


def test_anyone_may_take_a_former_name_and_the_old_sheet_still_adds_nothing(league, mode, baker):
    tom = create_player(league, ACTOR, "Tom")
    assert (aliases(league), bring(mode, OLD_SHEET)) == ([], 0)
    update_player(tom, ACTOR, name="Tom Cruz")
    update_player(baker, ACTOR, name="tom")
    update_player(baker, ACTOR, name="Tom")
    assert aliases(league) == [("Tom Baker", "Tom", True)]
    assert names(league) == ["Bo", "Tom", "Tom Cruz"]


@pytest.fixture
def as_it_was_stored(league, baker):
    """Former names were in the activity log alone."""
    bo = update_player(league.players.get(name="Bo"), ACTOR, name="Bob")
    update_player(bo, ACTOR, name="Robert")
    create_player(league, ACTOR, "Bob")
    add_alias(bo, ACTOR, "Rob")
    league.aliases.filter(is_former=True).delete()
    return [("Bo", "Robert", True), ("Rob", "Robert", False), ("Tom", "Tom Baker", True)]


def test_the_migration_finds_former_names_in_the_log(league, as_it_was_stored):
    import_module("league.migrations.0004_former_names").keep_former_names(apps, None)
    assert aliases(league) == as_it_was_stored


def restored(league, **changes):
    with archive_of(league) as file:
        document = json.load(file) | changes
    document["checksum"] = checksum_of(document)
    return restore_league(ACTOR, read_archive(json.dumps(document).encode()), "copy")


def test_an_older_archive_gains_them_too(league, as_it_was_stored):
    assert aliases(restored(league, version=2)) == as_it_was_stored


def test_a_removed_former_name_does_not_come_back_from_an_archive(league, baker):
    remove_alias(baker, ACTOR, "Tom")
    assert aliases(restored(league)) == []
