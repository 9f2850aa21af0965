import pytest

from league.errors import Refusal
from league.services.games import recompute_ratings
from league.services.leagues import update_mode
from ratings.models import PendingChange
from ratings.queries.constants import preset_settings, system_status
from ratings.queries.leaderboard import leaderboard
from ratings.queries.profiles import profiles_of
from ratings.sbipr.presets import COUNTER_STRIKE, FOOTBALL
from ratings.services.configuration import track_system, untrack_system, update_rating_settings
from tests.evenside.imports.helpers import bring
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


@pytest.mark.parametrize(
    "stats",
    ["goals assists saves", "kills deaths assists", "kills deaths assists damage", "kills damage rounds"],
)
def test_less_than_a_shooters_line_starts_no_grades(mode, stats):
    play_with_stats(mode, {"Ana": dict.fromkeys(stats.split(), 3), "Bo": {}})
    assert tracked(mode) == {"joint"}


def test_a_shooters_line_starts_grades_once_when_it_comes_with_a_game(mode):
    line = {"kills": 9, "deaths": 5, "damage": 900, "rounds": 20}
    update_mode(mode, ACTOR, stat_names=list(line))
    bring(
        mode,
        "game,played_at,team,player,rank,score,kills,deaths,damage,rounds\n1,,1,A,1,,3,,,\n1,,2,B,2,,,,,",
    )
    assert (mode.games.count(), tracked(mode)) == (1, {"joint"})

    play_with_stats(mode, {"Ana": line, "Bo": {}})
    assert mode.ladders.get(system="sbipr").settings == {"recipe": COUNTER_STRIKE}
    untrack_system(mode, ACTOR, "sbipr")
    play_with_stats(mode, {"Ana": line, "Bo": {}})
    assert tracked(mode) == {"joint"}


def test_a_file_of_shooters_lines_starts_grades(mode):
    bring(mode, "Match,Player,W/L,K,D,DMG,HS\n1,Ana,W,9,5,900,4\n1,Bo,L,5,9,500,1")
    assert tracked(mode) == {"joint", "sbipr"}


def test_grades_that_are_asked_for_suit_the_modes_stats(mode, players):
    play_with_stats(mode, {"Ana": {"laps": 3, "goals": 3}, "Bo": {"goals": 1}})
    assert profiles_of(mode, [players["Ana"].pk]) == {}
    track_system(mode, ACTOR, "sbipr")
    settle()
    assert mode.ladders.get(system="sbipr").settings == {"recipe": FOOTBALL}
    assert mode.stat_names == ["laps", "goals"]
    profiles = profiles_of(mode, [player.pk for player in players.values()])
    assert {player: each.features["goals"] for player, each in profiles.items()} == {
        players["Ana"].pk: 3,
        players["Bo"].pk: 1,
    }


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
