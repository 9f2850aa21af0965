import pytest
from openskill.models import PlackettLuce

from ratings.systems.registry import create_system
from tests.ratings.systems.games import random_history


def test_a_history_is_rated_and_forecast_as_the_package_does():
    system, model = create_system("openskill"), PlackettLuce()
    ratings = {player: model.rating() for player in range(14)}
    for match in random_history(0, 60, 14):
        teams = [[ratings[player] for player in team] for team in match.lineup]
        if len(teams) == 2:
            assert system.win_chances(match.lineup) == pytest.approx(model.predict_win(teams))
        system.update(match)
        for team, rated in zip(match.lineup, model.rate(teams, [s.rank for s in match.sides]), strict=True):
            ratings.update(zip(team, rated, strict=True))
    for player, rating in ratings.items():
        skill = system.skill(player)
        assert (skill.mean, skill.uncertainty, skill.rating) == pytest.approx(
            (rating.mu, rating.sigma, rating.ordinal())
        )


def test_an_unbeatable_player_is_sure_to_come_first_of_many():
    system = create_system("openskill")
    system.start(0, 500, 1)
    assert system.win_chances([[0], [1], [2], [3]])[0] > 0.999
