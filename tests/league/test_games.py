import unicodedata
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from league.errors import Conflict, Refusal
from league.models import Event, Game, Player
from league.queries.games import all_results, result_of
from league.queries.leagues import find_mode
from league.results import GameResult, TeamResult
from league.services.games import edit_game, record_game, restore_game, void_game
from league.services.leagues import create_league, create_mode, update_league, update_mode
from league.services.players import create_player
from tests.support.leagues import ACTOR, START, play, result

BAD = {
    "Ana is on both sides": result("Ana Bo", "ANA Cy"),
    "twice in team 1": result("Ana Ana", "Bo Cy"),
    "Team 2 has no players": result("Ana", ""),
    "at least two teams": result("Ana"),
    "ranks contradict the scores": result("Ana", "Bo", scores=[3, 10], ranks=[1, 2]),
    "team 1 scored 10": result("Ana", "Bo", scores=[10, 3], ranks=[1, 1]),
    "ordinary number": result("Ana", "Bo", scores=[float("nan"), 1]),
    "no larger than": result("Ana", "Bo", scores=[10**400, 1]),
    "Say who won": result("Ana", "Bo", scores=[3, None]),
    "A rank runs from 1": result("Ana", "Bo", ranks=[0, 1]),
    "in the future": result("Ana", "Bo", played_at=timezone.now() + timedelta(days=2)),
    "9999": result("Ana", "Bo", played_at=datetime(9999, 12, 31, 23, 59)),
    "Is the year right": result("Ana", "Bo", played_at=date(25, 3, 1)),
    "null character": result("Ana", "Bo", notes="a\0b"),
    "at most 80 characters": result("Ana", "Bo", map="x" * 81),
    "cannot be the name of a stat": GameResult(
        (TeamResult(("Ana",), 1, None, ({"score": 1},)), TeamResult(("Bo",), 2))
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_names_its_cause_and_stores_nothing(mode, cause):
    events = Event.objects.count()
    with pytest.raises(Refusal, match=cause):
        record_game(mode, ACTOR, BAD[cause], create_players=True)
    assert (Game.objects.count(), Player.objects.count(), Event.objects.count()) == (0, 0, events)


def test_an_unknown_player_gets_a_suggestion(mode, players):
    with pytest.raises(Refusal, match=r"no player “Hanna” in Crew\. Did you mean Hana\?"):
        record_game(mode, ACTOR, result("Hanna", "Bo"))


def test_names_match_whatever_their_case_spacing_or_form(league, mode, players):
    jose = create_player(league, ACTOR, "José")
    teams = (TeamResult((unicodedata.normalize("NFD", "  JOSÉ "),), 1), TeamResult(("\uff42\uff4f",), 2))
    game = record_game(mode, ACTOR, GameResult(teams))
    assert [seat.player for seat in game.participations.all()] == [jose, players["Bo"]]


def test_an_id_cannot_put_a_player_on_both_sides(mode, players):
    with pytest.raises(Refusal, match="Ana is on both sides"):
        play(mode, "Ana", players["Ana"].reference)


def test_another_leagues_player_is_unknown_even_by_id(mode):
    stranger = create_player(create_league(ACTOR, "Other"), ACTOR, "Zed")
    with pytest.raises(Refusal, match="There is no player"):
        play(mode, "Ana", stranger.reference)


def test_the_mode_says_whether_high_or_low_wins(league, mode):
    golf = create_mode(league, ACTOR, "Golf", high_score_wins=False)
    for each, ranks in ((mode, [2, 2, 1]), (golf, [1, 1, 3])):
        game = play(each, "Ana", "Bo", "Cy", scores=[70, 70, 80])
        assert [team.rank for team in game.teams.all()] == ranks
    with pytest.raises(Conflict, match="games with scores"):
        update_mode(golf, ACTOR, high_score_wins=True)


def test_a_repeated_submission_is_one_game_but_a_rematch_is_two(mode, players):
    same = result("Ana", "Bo", scores=[10, 7])
    games = [record_game(mode, ACTOR, same, token=token) for token in ("a", "a", "b", "", "")]
    assert games[0] == games[1]
    assert Game.objects.count() == 4


def test_an_edit_logs_only_what_changed(mode, players):
    game = play(mode, "Ana", "Bo", played_at=START)
    edit_game(game, ACTOR, replace(result_of(game), map="Arena"))
    edit_game(game, ACTOR, result_of(game))
    event = Event.objects.get(action="game.edited")
    assert (event.actor, event.before, event.after) == ("Test", {"map": ""}, {"map": "Arena"})


def test_an_edit_from_a_stale_form_is_refused(mode):
    game = play(mode, "Ana", "Bo")
    edit_game(game, ACTOR, result("Bo", "Ana"), version=1)
    with pytest.raises(Conflict, match="Someone else changed"):
        edit_game(game, ACTOR, result("Ana", "Bo"), version=1)


def test_a_voided_game_comes_back_whole(mode):
    game = play(mode, "Ana Bo", "Cy", scores=[2.5, -1], played_at=START, notes="Close")
    before = list(all_results(mode))
    void_game(game, ACTOR)
    assert list(all_results(mode)) == []
    restore_game(game, ACTOR)
    assert list(all_results(mode)) == before


def test_times_keep_their_precision_when_the_time_zone_changes(db):
    league = create_league(ACTOR, "Kiwis", time_zone="Pacific/Auckland")
    # The clock time does not exist there: daylight saving skipped it.
    times = [date(2025, 3, 1), datetime(2025, 9, 28, 2, 30), datetime(2025, 10, 1, 20, tzinfo=UTC)]
    for played_at in times:
        last = play(find_mode(league), "Ana", "Bo", played_at=played_at)
    assert last.day == date(2025, 10, 2)
    update_league(league, ACTOR, time_zone="America/Lima")
    assert [game.played_at for game in all_results(find_mode(league))] == times


def test_a_game_known_only_by_its_day_follows_that_days_games(mode):
    play(mode, "Ana", "Bo", played_at=START)
    play(mode, "Eli", "Fay", played_at=START + timedelta(days=1))
    play(mode, "Cy", "Di", played_at=START.date())
    assert [game.teams[0].players[0] for game in all_results(mode)] == ["Ana", "Cy", "Eli"]
