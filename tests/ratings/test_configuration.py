import pytest

from league.errors import Refusal
from league.services.games import recompute_ratings
from ratings.models import PendingChange
from ratings.queries.constants import preset_settings, system_status
from ratings.queries.leaderboard import leaderboard
from ratings.queries.profiles import profiles_of
from ratings.sbipr.presets import FOOTBALL
from ratings.services.configuration import track_system, untrack_system, update_rating_settings
from tests.support.leagues import ACTOR, add_history, settle
from tests.support.stats import play_with_stats


def tracked(mode):
    return {ladder.system for ladder in mode.ladders.all()}


def test_the_old_ratings_stay_up_until_the_new_are_ready(mode):
    add_history(mode, 10)
    before = leaderboard(mode)
    update_rating_settings(mode, ACTOR, official_system="elo", tracked=[])
    meanwhile = leaderboard(mode)
    assert (meanwhile.system, meanwhile.rows, meanwhile.up_to_date) == ("joint", before.rows, False)
    settle()
    assert leaderboard(mode).system == "elo"
    update_rating_settings(mode, ACTOR, tracked=["bayes"])
    assert tracked(mode) == {"elo", "bayes"}


def test_saving_the_same_constants_replays_nothing(mode):
    track_system(mode, ACTOR, "joint", {"margins": True})
    assert not PendingChange.objects.exists()
    track_system(mode, ACTOR, "joint", {"margins": False})
    event = mode.league.events.first()
    assert (event.before, event.after) == ({"margins": True}, {"margins": False})
    assert PendingChange.objects.exists()


def test_recomputing_mends_a_damaged_rating(mode):
    add_history(mode, 10)
    before = leaderboard(mode).rows
    mode.ladders.get().ratings.update(rating=0)
    recompute_ratings(mode, ACTOR)
    settle()
    assert leaderboard(mode).rows == before


def test_usable_stats_start_sbipr_once(mode, players):
    play_with_stats(mode, {"Ana": {"laps": 3}, "Bo": {}})
    assert (tracked(mode), profiles_of(mode, [players["Ana"].pk])) == ({"joint"}, {})

    play_with_stats(mode, {"Ana": {"goals": 3}, "Bo": {"goals": 1}})
    settle()
    assert mode.ladders.get(system="sbipr").settings == {"recipe": FOOTBALL}
    assert mode.stat_names == ["laps", "goals"]
    profiles = profiles_of(mode, [player.pk for player in players.values()])
    assert {player: each.features["goals"] for player, each in profiles.items()} == {
        players["Ana"].pk: 3,
        players["Bo"].pk: 1,
    }

    untrack_system(mode, ACTOR, "sbipr")
    play_with_stats(mode, {"Ana": {"saves": 3}, "Bo": {}})
    assert tracked(mode) == {"joint"}


def test_a_new_recipe_takes_away_only_the_stats_that_no_game_has(mode):
    track_system(mode, ACTOR, "sbipr", preset_settings("sbipr", "counter_strike"))
    assert "flash_assists" in mode.stat_names
    play_with_stats(mode, {"Ana": {"kills": 3, "laps": 1}, "Bo": {}})
    track_system(mode, ACTOR, "sbipr", preset_settings("sbipr", "football"))
    assert mode.stat_names == ["kills", "assists", "laps", "goals", "saves"]


def test_a_recipe_whose_stat_the_mode_cannot_have_changes_nothing(mode):
    with pytest.raises(Refusal, match="cannot be the name of a stat"):
        track_system(mode, ACTOR, "sbipr", {"recipe": FOOTBALL | {"stats": [*FOOTBALL["stats"], "score"]}})
    assert tracked(mode) == {"joint"}


@pytest.mark.parametrize(
    ("system", "constants"),
    [("sbipr", {"recipe": FOOTBALL | {"parts": FOOTBALL["parts"][:1]}}), ("trueskill", {"beta": 2.5})],
)
def test_an_unticked_system_keeps_its_constants(mode, system, constants):
    track_system(mode, ACTOR, system, constants)
    update_rating_settings(mode, ACTOR, tracked=[])
    assert system not in tracked(mode)
    assert constants.items() <= system_status(mode, system).settings.items()
    update_rating_settings(mode, ACTOR, tracked=[system])
    assert mode.ladders.get(system=system).settings == constants

    track_system(mode, ACTOR, system, preset_settings(system, "defaults"))
    untrack_system(mode, ACTOR, system)
    assert track_system(mode, ACTOR, system).settings != constants
