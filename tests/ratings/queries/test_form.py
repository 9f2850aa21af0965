from datetime import date, timedelta

import pytest

from league.queries.games import stored_teams
from league.services.games import void_game
from league.services.imports import import_games
from league.services.leagues import update_league
from ratings.queries import earlier
from ratings.queries.form import form_of
from ratings.queries.ladders import new_replay, official_ladder
from ratings.queries.leaderboard import leaderboard
from ratings.queries.results import FIRST_LOOK, results_for_form
from ratings.queries.streaks import Streak
from ratings.services.configuration import track_system
from ratings.services.table_rules import set_table_rules
from tests.support.histories import add_mixed_history, counted_games, letter_of, team_of
from tests.support.leagues import ACTOR, START, play, result, settle


def form(mode, name):
    settle()
    return form_by(official_ladder(mode), mode.league.players.get(name=name))


def form_by(ladder, player):
    mode = ladder.mode
    return form_of(mode, ladder, leaderboard(mode, ladder).row_of(player.pk), results_for_form(mode, player))


def replayed(ladder, games):
    """Ratings by player, after these games."""
    replay, teams = (
        new_replay(ladder.mode, ladder.system, ladder.settings),
        stored_teams([g.pk for g in games]),
    )
    for game in (game for game in games if game.rated):
        replay.play(game, teams[game.pk])
    return {player.pk: replay.system.skill(player.pk).rating for player in ladder.mode.league.players.all()}


@pytest.mark.parametrize("seed", range(2))
def test_form_equals_a_replay_up_to_their_latest_day(mode, seed):
    ladders = [track_system(mode, ACTOR, system) for system in ("elo", "trueskill", "glicko2", "bayes")]
    add_mixed_history(mode, 8, seed)
    history = counted_games(mode)
    games = [game for game, _ in history]
    for player in mode.league.players.all():
        own = [(game, letter_of(each, player.name)) for game, each in history if team_of(each, player.name)]
        letters, day = "".join(letter for _, letter in own), own[-1][0].day
        for ladder in ladders:
            found = form_by(ladder, player)
            shown = [(each.game, each.outcome[0].upper()) for each in found.results]
            assert shown == [(game.pk, letter) for game, letter in own[-5:]]
            assert found.streak.games == len(letters) - len(letters.rstrip(letters[-1]))
            now, then = (replayed(ladder, each) for each in (games, [g for g in games if g.day < day]))
            assert (found.day, found.gain or 0) == (day, pytest.approx(now[player.pk] - then[player.pk]))


def test_joint_counts_what_later_games_of_others_did(mode):
    set_table_rules(mode, ACTOR, rank_by="rating")
    play(mode, "Ana", "Bo", played_at=date(2025, 1, 1))
    play(mode, "Cy", "Di", played_at=date(2025, 1, 1))
    before = form(mode, "Bo")
    play(mode, "Bo", "Cy", played_at=date(2025, 1, 2))
    played = form(mode, "Bo")
    for _ in range(4):
        play(mode, "Cy", "Ana", played_at=date(2025, 1, 3))
    later = form(mode, "Bo")
    assert later.rating > played.rating
    assert later.gain == pytest.approx(later.rating - before.rating)
    assert later.place < before.place


def test_a_day_is_the_leagues_own(league, mode):
    update_league(league, ACTOR, time_zone="Pacific/Kiritimati")
    mode.league.refresh_from_db()
    midnight = START.replace(hour=10)
    play(mode, "Ana", "Bo", played_at=midnight - timedelta(minutes=1))
    before = form(mode, "Bo")
    for minutes in range(3):
        play(mode, "Bo", "Ana", played_at=midnight + timedelta(minutes=minutes))
    after = form(mode, "Bo")
    assert (before.places_moved, after.places_moved, after.day) == (None, 1, date(2025, 1, 2))
    assert after.gain == pytest.approx(after.rating - before.rating)


def test_nobody_has_form_without_a_game_that_counts(mode):
    set_table_rules(mode, ACTOR, counts_unrated=False)
    play(mode, "Ana", "Bo", rated=False)
    assert form(mode, "Ana") is None
    game = play(mode, "Ana", "Bo")
    assert form(mode, "Ana").streak == Streak("won", 1)
    void_game(game, ACTOR)
    assert form(mode, "Ana") is None


def test_a_long_streak_is_counted_to_its_start_and_a_distant_day_is_not_looked_up(mode, monkeypatch):
    set_table_rules(mode, ACTOR, rank_by="rating")
    monkeypatch.setattr(earlier, "MAX_GAMES_SINCE", FIRST_LOOK)
    wins = [result("Ana", "Bo", played_at=START + timedelta(minutes=n)) for n in range(1, FIRST_LOOK + 4)]
    import_games(mode, ACTOR, [result("Bo", "Ana", played_at=START), *wins], name="games.csv")
    found = form(mode, "Ana")
    assert found.streak == Streak("won", FIRST_LOOK + 3)
    assert (found.place, found.gain, found.places_moved) == (1, None, None)
