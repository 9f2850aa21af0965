"""Streaks, bests and head-to-head, against a plain reading of the games."""

import re
from datetime import timedelta
from itertools import permutations

import pytest

from league.services.games import edit_game, void_game
from league.services.leagues import create_mode
from ratings.queries.bests import bests_of
from ratings.queries.head_to_head import head_to_head
from ratings.queries.history import partners_and_rivals
from ratings.queries.ladders import official_ladder
from ratings.queries.leaderboard import leaderboard
from ratings.queries.results import results_of
from ratings.queries.tables import table_of
from ratings.queries.tallies import Scope
from tests.support.histories import add_mixed_history, counted_games, letter_of, team_of
from tests.support.leagues import ACTOR, START, add_history, play, result, settle


@pytest.fixture(params=[(True, 1), (False, 2)], ids=["high score wins", "low score wins"])
def played(request, league, mode):
    """A mode with a history, beside another whose games must not count."""
    high_score_wins, seed = request.param
    own = create_mode(league, ACTOR, name="Own", high_score_wins=high_score_wins, stat_names=["goals"])
    add_mixed_history(own, 35, seed)
    assert official_ladder(own).checkpoints.exists()
    play(mode, "Ana Bo", "Cy Di", scores=[99, 0])
    settle()
    return own


def bests(mode, player):
    return bests_of(mode, official_ladder(mode), player, results_of(mode, player))


def record_holder(figures, choose=max):
    """(value, game) of the first game with the best value."""
    best = choose((value for value, _ in figures), default=None)
    return next((figure for figure in figures if figure[0] == best), None)


def shown(best):
    return best and (best.value, best.game)


def test_streaks_and_bests_equal_a_search_of_every_game(played):
    history = counted_games(played)
    forecasts = {rated.game_id: rated for rated in official_ladder(played).rated_games.all()}
    for row in table_of(Scope(played.league, played)).rows:
        name, player = row.name, played.league.players.get(pk=row.id)
        own = [(game.pk, each, team) for game, each in history if (team := team_of(each, name))]
        letters, found = "".join(letter_of(each, name) for _, each, _ in own), bests(played, player)
        outcomes = [each.outcome for each in results_of(played, player)]
        assert list(map(outcomes.count, ["won", "drew", "lost"])) == [
            row.totals.won,
            row.totals.drawn,
            row.totals.lost,
        ]

        for run, pattern in ((found.winning_run, "W+"), (found.unbeaten_run, "[WD]+")):
            start, end = max(re.finditer(pattern, letters), key=lambda match: len(match[0])).span()
            assert (run.games, run.first_game, run.last_game) == (end - start, own[start][0], own[end - 1][0])

        ratings = [(forecasts[game].changes[row.id].rating, game) for game, each, _ in own if each.rated]
        assert shown(found.highest_rating) == record_holder(ratings)

        wins = [each for each, letter in zip(own, letters, strict=True) if letter == "W"]
        margins = [
            (min(abs(team.score - other.score) for other in each.teams if other is not team), game)
            for game, each, team in wins
            if team.score is not None
        ]
        assert shown(found.biggest_win) == record_holder([margin for margin in margins if margin[0]])

        upsets = sorted(
            (chance * len(each.teams), chance, game)
            for game, each, _ in wins
            if each.rated
            for players, chance in forecasts[game].odds.items()
            if row.id in players and chance < 0.9 / len(each.teams)
        )
        assert shown(found.biggest_upset) == (upsets[0][1:] if upsets else None)

        scores = [(team.score, game) for game, _, team in own if team.score is not None]
        assert shown(found.best_score) == record_holder(scores, max if played.high_score_wins else min)

        lines = [(dict(zip(team.players, team.stats, strict=False)).get(name), game) for game, _, team in own]
        goals = [(line["goals"], game) for line, game in lines if line]
        [stat] = found.stats
        assert (shown(stat.highest), shown(stat.lowest)) == (record_holder(goals), record_holder(goals, min))


def test_head_to_head_equals_a_count_of_every_game(played):
    history, ladder = counted_games(played)[::-1], official_ladder(played)
    ratings = {row.id: row.rating for row in leaderboard(played).rows}
    for player, other in list(permutations(played.league.players.all(), 2))[::3]:
        against, together = [], []
        for game, each in history:
            own, theirs = team_of(each, player.name), team_of(each, other.name)
            if own and own is theirs:
                rival = min((team for team in each.teams if team is not own), key=lambda team: team.rank)
                together.append((game.pk, letter_of(each, player.name), own.score, rival.score))
            elif own and theirs:
                letter = "DWL"[(own.rank < theirs.rank) - (own.rank > theirs.rank)]
                against.append((game.pk, letter, own.score, theirs.score))

        results = results_of(played, player)
        found, companies = (
            head_to_head(played, ladder, player, other, results),
            partners_and_rivals(player, results),
        )
        for meetings, rows, company in zip(
            (found.together, found.against), (together, against), companies, strict=True
        ):
            counts = [[row[1] for row in rows].count(letter) for letter in "WDL"]
            scored = [row[2:] for row in rows if row[2] is not None]
            assert [meetings.wins, meetings.draws, meetings.losses] == counts
            assert [meetings.scored, meetings.conceded] == (
                list(map(sum, zip(*scored, strict=True))) or [None, None]
            )
            assert meetings.last_games == [row[0] for row in rows[:5]]
            assert all(
                [each.wins, each.draws, each.losses] == counts for each in company if each.id == other.pk
            )
        assert (found.chance > 0.5) == (ratings[player.pk] > ratings[other.pk])


def test_a_record_can_be_read_while_ratings_lag_behind_an_edit(mode, players):
    game = play(mode, "Ana", "Bo")
    settle()
    edit_game(game, ACTOR, result("Bo", "Cy", "Ana", ranks=[2, 3, 1]))
    assert bests(mode, players["Ana"]).biggest_upset is None
    assert bests(mode, players["Cy"]).highest_rating is None


def test_old_records_follow_corrections_and_fall_to_new_games(mode, players):
    first, second, third = (
        play(mode, "Ana", "Bo", scores=[score, 0], played_at=START - timedelta(days=1))
        for score in (50, 40, 30)
    )
    add_history(mode, 100)
    assert official_ladder(mode).checkpoints.exists()

    def biggest_win():
        settle()
        return shown(bests(mode, players["Ana"]).biggest_win)

    assert biggest_win() == (50, first.pk)
    void_game(first, ACTOR)
    assert biggest_win() == (40, second.pk)
    edit_game(third, ACTOR, result("Ana", "Bo", scores=[45, 0], played_at=third.played_at))
    assert biggest_win() == (45, third.pk)
    newest = play(mode, "Ana", "Bo", scores=[46, 0])
    assert biggest_win() == (46, newest.pk)
