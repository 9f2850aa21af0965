from datetime import date

import pytest
from django.db.models import F

from league.services.games import void_game
from league.services.seasons import create_season
from ratings.models import LadderState, RatedGame, Rating, Standing
from ratings.queries.verification import differences
from tests.support.leagues import ACTOR, add_history, play, settle


@pytest.fixture
def rated(league, mode):
    create_season(league, ACTOR, name="Winter", starts_on=date(2025, 1, 1), ends_on=date(2025, 3, 1))
    add_history(league, 12)
    play(mode, "Ana Bo", "Cy Di")
    settle()
    return league


def test_ratings_that_caught_up_equal_the_replay(rated):
    assert differences(rated) == []


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda: Rating.objects.update(mean=F("mean") + 1e-5), "has mean"),
        (lambda: Rating.objects.update(wins=F("wins") + 1), "has wins"),
        (lambda: Rating.objects.first().delete(), "is missing"),
        (lambda: Standing.objects.update(first_rating=-1), "in season"),
        (lambda: RatedGame.objects.update(chances=[0.9, 0.1]), "has chances"),
        (lambda: RatedGame.objects.update(teams=[[], []]), "has teams"),
        (lambda: RatedGame.objects.last().delete(), "is missing"),
        (lambda: LadderState.objects.update(games=3), "do not stand at the last"),
    ],
)
def test_damage_is_found(rated, damage, expected):
    damage()
    assert expected in differences(rated)[0]


def test_a_voided_game_that_is_still_rated_is_found(rated):
    game = void_game(rated.games.latest("sort_time"), ACTOR)
    assert f"game {game.pk} is stored, but is not in the replay" in differences(rated)[0]
    settle()
    assert differences(rated) == []
