from collections import Counter
from itertools import combinations

import pytest

from matchmaking.algorithms.rotation.staying import Meeting, by_rota, winner_stays


@pytest.mark.parametrize("count", range(3, 9))
def test_a_rota_has_all_meet_before_any_meet_again(count):
    teams, past = range(1, count + 1), []
    for lap in (1, 2, 3):
        for _ in combinations(teams, 2):
            past.append(Meeting(by_rota(teams, past)))
            played = Counter(team for game in past for team in game.teams)
            assert max(played.values()) - min(played[team] for team in teams) <= 2
        assert Counter(frozenset(game.teams) for game in past) == dict.fromkeys(
            map(frozenset, combinations(teams, 2)), lap
        )


def test_the_winner_meets_whoever_has_waited_longest_and_a_draw_sends_off_whoever_was_on_longer():
    past = [Meeting((1, 2), 2)]
    assert winner_stays(range(1, 5), past, past[-1]) == (2, 3)
    past.append(Meeting((2, 3), 2))
    assert winner_stays(range(1, 5), past, past[-1]) == (2, 4)
    past.append(Meeting((2, 4)))
    assert winner_stays(range(1, 5), past, past[-1]) == (1, 3)
    assert winner_stays([1, 2, 4], past, past[-1]) == (1, 4)
    assert winner_stays([1], past, None) is None
