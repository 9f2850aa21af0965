import pytest

from evenside.presenters.explanations import explain_game
from evenside.presenters.games import view_games
from league.services.games import edit_game, void_game
from league.services.leagues import update_mode
from ratings.queries.ladders import official_ladder
from ratings.services.configuration import update_rating_settings
from tests.support.leagues import ACTOR, play, result, settle


def why(game):
    game.refresh_from_db()
    return explain_game(view_games([game])[0], official_ladder(game.mode))


@pytest.mark.parametrize("high_score_wins", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_a_narrow_win_by_the_favourite_costs_points_and_says_so(mode, order, high_score_wins):
    update_mode(mode, ACTOR, high_score_wins=high_score_wins)
    sign = 1 if high_score_wins else -1
    for margin in [5, 6, 7, 8, 9] * 3:
        play(mode, "Ana", "Bo", scores=[10 + sign * margin, 10])
    game = play(mode, *["Ana", "Bo"][::order], scores=[10 + sign, 10][::order])
    settle()
    explanation = why(game)
    expected = order * explanation.expected_margin
    assert 4 < expected < 9
    assert explanation.summary == f"Ana had been expected to win by {round(expected, 1):g}, and won by 1."
    assert "Ana won and went down. The game was closer than expected." in explanation.notes
    assert "Bo lost and went up. The game was closer than expected." in explanation.notes


def test_without_scores_it_speaks_of_the_odds(mode):
    update_rating_settings(mode, ACTOR, official_system="elo")
    games = [play(mode, "Ana Cy", "Bo Di") for _ in range(2)]
    upset, draw = play(mode, "Bo Di", "Ana Cy"), play(mode, "Bo Di", "Ana Cy", ranks=[1, 1])
    settle()
    assert why(games[0]).summary == "Blue had been given 50%, and won."
    # Elo's gap is 32 after one win and 61.06 after two.
    assert why(games[1]).summary == "Blue had been given 55%, and won."
    assert why(upset).summary == "Blue had been given 41%, and won."
    assert why(upset).notes == ["An upset moves ratings more than an expected win."]
    assert why(draw).summary == "Orange had been given 53%, and drew."


def test_a_free_for_all_names_the_favourite(mode):
    play(mode, "Ana", "Bo", "Cy")
    game = play(mode, "Cy", "Bo", "Ana")
    settle()
    assert why(game).summary.startswith("Cy had been given")
    assert "The favourite was Ana" in why(game).summary


def test_nothing_is_said_of_a_game_that_the_ratings_do_not_hold(mode):
    edited, voided, unrated = (
        play(mode, "Ana", "Bo"),
        play(mode, "Ana", "Cy"),
        play(mode, "Ana", "Bo", rated=False),
    )
    settle()
    edit_game(edited, ACTOR, result("Ana", "Cy"))
    void_game(voided, ACTOR)
    assert [why(game) for game in (edited, voided, unrated)] == [None] * 3
